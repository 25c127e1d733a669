//! The lesson on the rules.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;

use crate::game::Move;
use crate::training::Rules;
use crate::tui::frame::{Context, Key, Keys, Route, Screen};
use crate::tui::widgets::board::{Board, Split, WallKind};
use crate::tui::widgets::{MoveEntry, Scroll, facts, paragraphs, too_small};

pub(crate) struct RulesScreen {
    rules: Rules,
    entry: MoveEntry,
    /// Where it leads, once it is done or left.
    then: Route,
    scroll: Scroll,
}

impl RulesScreen {
    pub fn new(then: Route) -> RulesScreen {
        let (rules, entry, scroll) = Default::default();
        RulesScreen { rules, entry, then, scroll }
    }

    /// Goes to another rule, or else gives the way out of the lesson.
    fn turn(&mut self, by: isize) -> Option<Route> {
        let Some(rules) = self.rules.turned(by) else { return Some(self.then.clone()) };
        (self.rules, self.scroll) = (rules, Scroll::default());
        self.entry.clear();
        None
    }

    fn split(&self, area: Rect) -> Option<Split> {
        Split::new(area, self.rules.start().size(), false)
    }
}

impl Screen for RulesScreen {
    fn title(&self, _: &Context) -> String {
        self.rules.title()
    }

    fn keys(&mut self, keys: &mut Keys, cx: &mut Context) {
        let (start, board) = (self.rules.start(), self.split(cx.body).map(|it| it.board));
        if self.rules.made.is_some() {
            keys.go(Key::Enter, "go on", "go on to the next rule", || self.turn(1));
        } else if let Some(mv) = self.entry.keys(keys, start.pawn(start.mover()), board) {
            self.entry.settle(self.rules.play(mv));
        }
        keys.go('s', "skip", "skip this rule", || self.turn(1));
        if self.rules.turned(-1).is_some() {
            keys.go('u', "undo", "go back to the rule before", || self.turn(-1));
        }
        self.scroll.page_keys(keys);
        keys.go(Key::Esc, "leave", "leave the lesson", || self.then.clone());
    }

    fn view(&self, area: Rect, buf: &mut Buffer, cx: &Context) {
        let Some(Split { board: geometry, panel }) = self.split(area) else {
            return too_small(area, buf);
        };
        let (theme, start) = (&cx.theme, self.rules.start());
        let mut board = Board::of(&self.rules.position());
        match self.rules.made {
            Some(mv @ Move::Wall(wall)) if start.play(mv).is_err() => {
                board.walls.push((wall, WallKind::Refused))
            }
            Some(mv) => board.show_move(&start, mv),
            None => self.entry.preview(&mut board, Some(&start)),
        }
        board.draw(&geometry, buf, theme);
        let (prompt, how) = match self.rules.upshot() {
            Some(upshot) => (
                paragraphs(&format!("✓ {upshot}"), theme.good()),
                paragraphs("Press Enter to go on.", theme.accent()),
            ),
            None => (
                self.entry.lines("Your move", theme),
                paragraphs("Or click on the board.", theme.muted()),
            ),
        };
        let lines = facts::stacked([paragraphs(self.rules.text(), Style::new()), prompt, how]);
        self.scroll.draw(&lines, panel, buf, theme);
    }
}
