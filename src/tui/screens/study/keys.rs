//! The keys of the study board. The letters a to k and v, and the digits, are for typing moves.

use super::editor::Edit;
use super::moving::Step;
use super::verdicts::ForErrors;
use super::{Focus, Study};
use crate::game::Side;
use crate::tui::frame::{Key, Keys};
use crate::tui::widgets::{EntryAction, MoveEntry, ScrollAction};

#[derive(Clone)]
pub(crate) enum Action {
    Entry(EntryAction),
    Move(Step),
    Edit(Edit),
    Errors(ForErrors),
    Scroll(ScrollAction),
    ToggleSetUp,
    AskSide,
    Side(Side),
    Keep,
    Deeper,
    Quiet,
    Details,
    Walls,
    Lesson,
    Overlay,
    Paths,
    Flip,
    Copy,
    Save,
    Picture,
    Spar,
    TypePosition,
    TypeComment,
    FinishTyping,
    Cancel,
}

impl Study {
    pub(super) fn key_table(&self) -> Keys<Action> {
        use Action::*;
        let cancel = |keys: Keys<Action>| keys.on(Key::Esc, Cancel, "cancel", "leave it as it is");
        let keys = match (&self.focus, &self.editor) {
            (Focus::Side(_), _) => {
                let sides = [('w', Side(super::Side::White)), ('b', Side(super::Side::Black))];
                return cancel(Keys::new().group(
                    sides,
                    "White or Black",
                    "say which side was yours",
                ));
            }
            (Focus::Position(_) | Focus::Comment(_), _) => {
                return cancel(Keys::new().on(
                    Key::Enter,
                    FinishTyping,
                    "done",
                    "take what is typed",
                ));
            }
            (Focus::Board, Some(_)) => setting_up().merge(self.scroll.page_keys(), Scroll),
            (Focus::Board, None) => self.studying(),
        };
        keys.on(
            'o',
            Overlay,
            "overlay",
            "show who wins with a pawn on each square: White's, Black's, off",
        )
        .on('p', Paths, "paths", "number both shortest routes")
        .on('x', Flip, "flip", "turn the board round")
        .on('m', Walls, "best walls", "show each side's best wall, and the route that it leaves")
        .on('/', TypePosition, "", "type a position string, a QF code or moves; a paste works too")
        .on('y', Copy, "", "copy the position string")
        .on('@', Picture, "", "write a picture of the board, as PNG or SVG")
        .on('P', Spar, "", "play from here against the bot")
    }

    fn studying(&self) -> Keys<Action> {
        use Action::*;
        let (is_game, is_aside) = (self.verdicts.is_some(), self.is_aside());
        let lines = [('1', 0), ('2', 1), ('3', 2)].map(|(key, nth)| (key, Move(Step::Line(nth))));
        let label = |shows: bool, label| if shows { label } else { "" };
        let is_faulted = self.faulted().is_some();
        Keys::new()
            .when(self.entry.is_steered(), |keys| keys.merge(self.entry.keys(), Entry))
            .group(
                [(Key::Left, Move(Step::Back)), (Key::Right, Move(Step::On))],
                "step",
                "step through the moves",
            )
            .also([(Key::Home, Move(Step::Start)), (Key::End, Move(Step::End))])
            .on(
                ' ',
                Move(Step::Line(0)),
                if is_faulted { "better" } else { "best" },
                "play the best line, or the better one",
            )
            .when(self.entry.is_empty(), |keys| {
                keys.on(
                    '0',
                    Move(Step::MainLine),
                    label(is_aside, "main line"),
                    "return to the main line, which in a game is what was played",
                )
                .group(lines, "", "play the first, second or third line")
                .when(is_aside && !self.shows_details, |keys| {
                    keys.on(Key::Esc, Move(Step::MainLine), "", "leave the variation")
                })
            })
            .when(is_game, |keys| {
                keys.on(
                    'z',
                    Move(Step::Refutation),
                    label(is_faulted, "refutation"),
                    "play the game's move, and its refutation",
                )
                .on('n', Move(Step::NextError), "next", "go to the next graded move")
                .on(
                    'l',
                    Errors(ForErrors::Learn),
                    "learn",
                    "learn from your mistakes: find a better move for each",
                )
                .on(
                    'L',
                    Lesson,
                    "",
                    "read the lesson on the idea that the move missed",
                )
            })
            .on('w', Details, "why", "show the sums, every move's result and the reasons")
            .when(self.shows_details && self.entry.is_empty(), |keys| {
                keys.on(Key::Esc, Details, "back", "hide those again")
            })
            .on('X', Quiet, "hide", "hide all that the engine has found, or show it")
            .on('+', Deeper, "", "look deeper: at this position, and at the whole game")
            .when(!self.entry.is_steered(), |keys| {
                keys.merge(self.entry.keys().unlabelled(), Entry)
            })
            .on(';', TypeComment, "", "write a comment on this position")
            .on(Key::Del, Move(Step::Cut), "", "remove the variation from the last move on")
            .on('u', Move(Step::Undo), "undo", "undo the last change to the moves or the comments")
            .on('N', ToggleSetUp, "new position", "set up a position")
            .on('S', Save, "to a pack", "save the position to a pack")
            .on('M', Keep, "", "add it to Games, where every change is saved")
            .when(is_game, |keys| {
                keys.on(
                    'Z',
                    Errors(ForErrors::Queue),
                    "",
                    "add your errors to your review queue, to try later",
                )
                .on('Q', Errors(ForErrors::Pack), "", "save your proved errors to a pack")
                .when(!self.game.sheet.is_sparring(), |keys| {
                    keys.on('Y', AskSide, "", "say which side was yours")
                })
            })
            .merge(self.scroll.arrow_keys(), Scroll)
    }
}

fn setting_up() -> Keys<Action> {
    use Action::Edit as To;
    let hand = |side, [fewer, more]: [char; 2]| {
        [(fewer, To(Edit::Hand(side, -1))), (more, To(Edit::Hand(side, 1)))]
    };
    let resize = |columns, rows| To(Edit::Resize { columns, rows });
    Keys::new()
        .on('N', Action::ToggleSetUp, "done", "play moves from this position")
        .on('u', To(Edit::Undo), "undo", "undo the last change")
        .on('U', To(Edit::Redo), "", "redo it")
        .on('S', Action::Save, "save", "save the position to a pack")
        .merge(
            MoveEntry::steering_keys("put", "put the pawn there, or put down or lift the wall"),
            Action::Entry,
        )
        .on('O', To(Edit::OtherPawn), "", "pick up the other pawn; so does a click on it")
        .on('.', To(Edit::Mover), "", "give the move to the other side")
        .group(hand(Side::White, ['[', ']']), "", "fewer or more walls in White's hand")
        .group(hand(Side::Black, ['{', '}']), "", "fewer or more walls in Black's hand")
        .group([('<', resize(-1, 0)), ('>', resize(1, 0))], "", "a narrower or wider board")
        .group([('(', resize(0, -1)), (')', resize(0, 1))], "", "a lower or higher board")
        .on('*', To(Edit::Clear), "", "start again from an empty board")
}
