//! The course: the packs in `puzzles/`, built into the binary.

#[cfg(test)]
mod notes;
#[cfg(test)]
mod tests;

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

/// The packs in teaching order.
pub(crate) fn packs() -> &'static [CoursePack] {
    &[
        pack!("01", "first-races"),
        pack!("02", "counting-steps"),
        pack!("03", "plies-and-ties"),
        pack!("04", "margin-as-budget"),
        pack!("05", "mazes"),
        pack!("06", "contact"),
        pack!("07", "blocked-jumps"),
        pack!("08", "railroading"),
        pack!("09", "last-wall"),
        pack!("10", "middlegame"),
        pack!("11", "waiting-sealing-gates"),
        pack!("12", "draws"),
        pack!("13", "other-boards"),
    ]
}
