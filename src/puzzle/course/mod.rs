//! The course: the packs in `puzzles/`, built into the binary.

mod lessons;
#[cfg(test)]
mod notes;
#[cfg(test)]
mod tests;

pub(crate) use lessons::Lesson;

pub(crate) struct CoursePack {
    /// What the log and the command line call the pack. It never changes.
    pub name: &'static str,
    pub source: &'static str,
}

macro_rules! pack {
    ($number:literal, $name:literal) => {
        CoursePack {
            name: $name,
            source: include_str!(concat!("../../../puzzles/", $number, "-", $name, ".toml")),
        }
    };
}

/// Letter case does not matter.
pub(crate) fn named(name: &str) -> Option<&'static CoursePack> {
    packs().iter().find(|pack| pack.name.eq_ignore_ascii_case(name))
}

/// The packs in teaching order.
pub(crate) fn packs() -> &'static [CoursePack] {
    &[
        pack!("01", "first-races"),
        pack!("02", "counting-steps"),
        pack!("03", "plies-and-ties"),
        pack!("04", "margin-as-budget"),
        pack!("05", "mazes"),
        pack!("06", "contact"),
        pack!("07", "can-they-meet"),
        pack!("08", "blocked-jumps"),
        pack!("09", "railroading"),
        pack!("10", "free-turns"),
        pack!("11", "last-wall"),
        pack!("12", "strike-now"),
        pack!("13", "keep-the-wall"),
        pack!("14", "late-cage"),
        pack!("15", "take-the-slot"),
        pack!("16", "waiting-sealing-gates"),
        pack!("17", "two-routes"),
        pack!("18", "one-two"),
        pack!("19", "sequences"),
        pack!("20", "middlegame"),
        pack!("21", "wall-decisions"),
        pack!("22", "draws"),
        pack!("23", "other-boards"),
        pack!("24", "why-quoridor-is-hard"),
    ]
}
