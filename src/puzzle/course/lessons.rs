//! Where the course teaches each idea.

use std::ops::Range;

use super::named;
use crate::analysis::motif::Motif;
use crate::puzzle::Ask;
use crate::puzzle::lesson::Page;
use crate::puzzle::pack::Pack;

/// Some pages of a pack's lesson.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Lesson {
    pub title: &'static str,
    pack: &'static str,
    pages: Range<usize>,
}

const ALL: Range<usize> = 0..usize::MAX;

impl Lesson {
    pub fn on(motif: Motif) -> Lesson {
        let (pack, pages) = match motif {
            Motif::Count => ("first-races", 0..1),
            Motif::Detour => ("counting-steps", ALL),
            Motif::Tie => ("plies-and-ties", ALL),
            Motif::Jump => ("contact", ALL),
            Motif::BlockedJump => ("blocked-jumps", ALL),
            Motif::Railroad => ("railroading", 0..1),
            Motif::Sidestep => ("railroading", 1..2),
            Motif::Draw => ("draws", ALL),
            Motif::LastWall => ("last-wall", 0..2),
            Motif::WaitingWall => ("waiting-sealing-gates", 0..1),
            Motif::Seal => ("waiting-sealing-gates", 1..2),
            Motif::Gate => ("waiting-sealing-gates", 2..4),
            Motif::StrikeNow => ("strike-now", ALL),
            Motif::KeepTheWall => ("keep-the-wall", ALL),
            Motif::TakeTheSlot => ("take-the-slot", ALL),
            Motif::TwoRoutes => ("two-routes", ALL),
            Motif::OneTwo => ("one-two", ALL),
        };
        Lesson { title: motif.name(), pack, pages }
    }

    /// For a kind of question that does not explain itself.
    pub fn on_asking(ask: Ask) -> Option<Lesson> {
        let (title, pack) = match ask {
            Ask::Wall => ("What a wall gains", "margin-as-budget"),
            Ask::Projected => ("The projected race", "middlegame"),
            Ask::Sequence => ("Sequences", "sequences"),
            Ask::Verdict | Ask::Steps | Ask::Move | Ask::Play => return None,
        };
        Some(Lesson { title, pack, pages: ALL })
    }

    /// What is shown unasked, before the idea's first puzzle.
    pub fn opening(&self) -> Vec<Page> {
        const MOST_PAGES: usize = 2;
        self.pages().into_iter().take(MOST_PAGES).collect()
    }

    pub fn pages(&self) -> Vec<Page> {
        let pack = named(self.pack).and_then(|it| Pack::parse(it.name, it.source).ok());
        let pages = pack.expect("the tests read every lesson").pages().into_iter();
        pages.take(self.pages.end).skip(self.pages.start).collect()
    }
}
