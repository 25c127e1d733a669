//! The faults of one file together, of which a bounded number is shown.

use super::{Diagnostic, Severity, Source};
use crate::text::{counted, listed};

/// The most errors, and the most warnings, that are shown. The rest are counted.
const SHOWN: usize = 200;

/// Faults as they are found, in any order.
#[derive(Clone, Debug, Default)]
pub(crate) struct Diagnostics {
    errors: Earliest,
    warnings: Earliest,
}

/// Counts faults, and keeps the [`SHOWN`] that come first in the file, in its order.
#[derive(Clone, Debug, Default)]
struct Earliest {
    kept: Vec<Diagnostic>,
    count: usize,
}

impl Earliest {
    fn push(&mut self, fault: Diagnostic) {
        self.count += 1;
        let place = self.kept.partition_point(|kept| kept.start() <= fault.start());
        self.kept.insert(place, fault);
        self.kept.truncate(SHOWN);
    }
}

impl Diagnostics {
    pub fn push(&mut self, fault: Diagnostic) {
        match fault.severity {
            Severity::Error => self.errors.push(fault),
            Severity::Warning => self.warnings.push(fault),
        }
    }

    pub fn errors(&self) -> usize {
        self.errors.count
    }

    pub fn warnings(&self) -> usize {
        self.warnings.count
    }

    /// The faults in words, if there are any.
    pub fn located(&self, source: &Source) -> Option<Faults> {
        let mut shown = Vec::from_iter(self.errors.kept.iter().chain(&self.warnings.kept));
        let mut summary = source.summary(shown.first()?);
        if self.errors() > 1 {
            summary += &format!(" (and {})", counted(self.errors() - 1, "more error"));
        }
        shown.sort_by_key(|fault| fault.start());
        let mut parts: Vec<String> = shown.iter().map(|fault| source.render(fault)).collect();
        let hidden = [(self.errors(), "more error"), (self.warnings(), "more warning")];
        let hidden = hidden.into_iter().filter(|&(count, _)| count > SHOWN);
        let hidden = listed(hidden.map(|(count, noun)| counted(count - SHOWN, noun)), "and");
        if !hidden.is_empty() {
            parts.push(format!("note: {hidden} not shown"));
        }
        Some(Faults { summary, full: parts.join("\n\n") })
    }
}

impl FromIterator<Diagnostic> for Diagnostics {
    fn from_iter<I: IntoIterator<Item = Diagnostic>>(faults: I) -> Diagnostics {
        let mut all = Diagnostics::default();
        faults.into_iter().for_each(|fault| all.push(fault));
        all
    }
}

/// What is wrong with a file, safe to print. It displays in full, from `error:` on.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{full}")]
pub(crate) struct Faults {
    summary: String,
    full: String,
}

impl Faults {
    pub fn one(source: &Source, fault: &Diagnostic) -> Faults {
        Faults { summary: source.summary(fault), full: source.render(fault) }
    }

    /// A fault of a whole file, whose text is not at hand.
    pub fn of_file(name: &str, fault: &Diagnostic) -> Faults {
        Faults::one(&Source::new(name, ""), fault)
    }

    /// The first error on one line, as `file:line:column: cause`.
    pub fn summary(&self) -> &str {
        &self.summary
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn of_thousands_of_faults_the_earliest_are_shown_in_order() {
        let source = Source::new("a", &"x\n".repeat(5000));
        let faults = (0..5000).rev().map(|line| Diagnostic::error(2 * line..2 * line + 1, "bad"));
        let faults = faults.collect::<Diagnostics>().located(&source).unwrap();
        assert_eq!(faults.summary(), "a:1:1: bad (and 4999 more errors)");
        let full = faults.to_string();
        let places: Vec<&str> = full.lines().filter_map(|line| line.split("--> ").nth(1)).collect();
        assert_eq!(places, (1..=SHOWN).map(|line| format!("a:{line}:1")).collect::<Vec<_>>());
        assert!(full.ends_with("note: 4800 more errors not shown"));
    }
}
