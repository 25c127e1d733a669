//! Who made a pack or a puzzle, where it is from, and what it is about.

use crate::text::one_line;

/// The texts are the author's, and need `text::printable`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Credits {
    pub author: Option<String>,
    pub source: Option<String>,
    pub description: Option<String>,
}

impl Credits {
    /// "By the club. Source: the spring open". Safe to print.
    pub fn byline(&self) -> Option<String> {
        let author = self.author.iter().map(|it| format!("By {}", it.trim().trim_end_matches('.')));
        let source = self.source.iter().map(|it| format!("Source: {}", it.trim()));
        let line = Vec::from_iter(author.chain(source)).join(". ");
        (!line.is_empty()).then(|| one_line(&line))
    }

    /// The description and the byline, as far as there are any.
    pub fn lines(&self) -> impl Iterator<Item = String> {
        self.description.iter().map(|it| it.trim().to_owned()).chain(self.byline())
    }
}
