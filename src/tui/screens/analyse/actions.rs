//! The keys of the analysis board, mode by mode.

use super::editor::Edit;
use super::{Analyse, Mode};
use crate::game::Side;
use crate::tui::frame::{Key, Keys};
use crate::tui::widgets::{EntryAction, MoveEntry, ScrollAction};

#[derive(Clone, Copy)]
pub(crate) enum Action {
    Entry(EntryAction),
    Edit(Edit),
    Scroll(ScrollAction),
    NextMode,
    OtherPawn,
    PlayBest,
    Undo,
    Redo,
    Overlay,
    Paths,
    Flip,
    Copy,
    Save,
    Picture,
    Spar,
    StartTyping,
    FinishTyping,
    CancelTyping,
}

impl Analyse {
    pub(super) fn actions(&self) -> Keys<Action> {
        use Action::*;
        if self.typing.is_some() {
            return Keys::new()
                .on(Key::Enter, FinishTyping, "set up", "set up the position that is typed")
                .on(Key::Esc, CancelTyping, "cancel", "leave the board as it is");
        }
        let next_mode = match self.next_mode() {
            Mode::Play => "play",
            Mode::SetUp => "set up",
        };
        let keys = Keys::new().on(
            Key::Tab,
            NextMode,
            next_mode,
            "switch between playing moves and setting up",
        );
        let keys = keys
            .when(self.mode == Mode::Play, |keys| {
                keys.on('.', PlayBest, "best", "play the solver's move")
            })
            .on('u', Undo, "undo", "undo the last move or change")
            .on('r', Redo, "", "redo it")
            .on(
                't',
                StartTyping,
                "",
                "type a position string, a QF code or moves; a paste works too",
            )
            .on(
                'o',
                Overlay,
                "overlay",
                "show who wins with a pawn on each square: White's, Black's, off",
            )
            .on('s', Save, "save", "save the position to a pack")
            .when(self.mode == Mode::SetUp, set_up);
        keys.when(self.mode == Mode::Play, |keys| keys.merge(MoveEntry::keys(), Entry))
            .on('P', Spar, "play on", "play from here against the bot")
            .on('y', Copy, "copy", "copy the position string")
            .on('S', Picture, "picture", "write a picture of the board, as PNG or SVG")
            .on('p', Paths, "paths", "number both shortest routes")
            .on('x', Flip, "flip", "turn the board round")
            .merge(self.scroll.page_keys(), Scroll)
    }
}

fn set_up(keys: Keys<Action>) -> Keys<Action> {
    let hand = |side, [fewer, more]: [char; 2]| {
        [(fewer, Action::Edit(Edit::Hand(side, -1))), (more, Action::Edit(Edit::Hand(side, 1)))]
    };
    let resize = |columns, rows| Action::Edit(Edit::Resize { columns, rows });
    let entry = MoveEntry::keys_to("put", "put the pawn there, or put down or lift the wall");
    keys.merge(entry, Action::Entry)
        .on('w', Action::OtherPawn, "", "pick up the other pawn; so does a click on it")
        .on('m', Action::Edit(Edit::Mover), "", "give the move to the other side")
        .group(hand(Side::White, ['[', ']']), "", "fewer or more walls in White's hand")
        .group(hand(Side::Black, ['{', '}']), "", "fewer or more walls in Black's hand")
        .group([('<', resize(-1, 0)), ('>', resize(1, 0))], "", "a narrower or wider board")
        .group([('-', resize(0, -1)), ('+', resize(0, 1))], "", "a lower or higher board")
        .on('n', Action::Edit(Edit::Clear), "", "start again from an empty board")
}
