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
        pack!("12", "late-cage"),
        pack!("13", "middlegame"),
        pack!("14", "waiting-sealing-gates"),
        pack!("15", "sequences"),
        pack!("16", "draws"),
        pack!("17", "other-boards"),
        pack!("18", "why-quoridor-is-hard"),
    ]
}
