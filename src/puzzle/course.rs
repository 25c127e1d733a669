//! The course: the packs in `puzzles/`, built into the binary.

pub(crate) struct CoursePack {
    /// What the log and the command line call the pack. It never changes.
    pub name: &'static str,
    pub source: &'static str,
}

/// The packs in teaching order.
pub(crate) fn packs() -> &'static [CoursePack] {
    &[CoursePack { name: "first-races", source: include_str!("../../puzzles/01-first-races.toml") }]
}
