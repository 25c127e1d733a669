//! The analysis of a game. It opens at once, and fills in as the game is judged.

mod chart;
#[cfg(test)]
mod tests;
mod view;

use std::cell::{Ref, RefCell};
use std::rc::Rc;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use crate::analysis::judged_game::{Flaw, JudgedGame, Judging, USUAL_TIME};
use crate::game::Side;
use crate::puzzle::Puzzle;
use crate::puzzle::pack::turning;
use crate::store::Shelved;
use crate::tui::frame::{Context, Input, Key, Keys, Route, SaveTo, Screen};
use crate::tui::theme::Theme;
use crate::tui::widgets::board::Split;
use crate::tui::widgets::{Scroll, ScrollAction, too_small};
use chart::Chart;
use view::Panel;

pub(crate) struct GameAnalysis {
    game: Shelved,
    judging: Rc<RefCell<Judging>>,
    /// The board shows the position after so many plies, and the move that came next.
    ply: usize,
    /// Until the player steps, the board goes to the turning point once that is known.
    has_stepped: bool,
    flipped: bool,
    paths: bool,
    scroll: Scroll,
}

#[derive(Clone, Copy)]
pub(crate) enum Action {
    Step(isize),
    NextFlaw,
    TurningPoint,
    Side(Side),
    Queue,
    SavePack,
    Keep,
    Paths,
    Flip,
    Scroll(ScrollAction),
}

/// The sign of a ply in the move list and under the chart. `turn` is that of the turning point.
fn mark(
    judged: &JudgedGame,
    ply: usize,
    turn: Option<usize>,
    theme: &Theme,
) -> Option<Span<'static>> {
    match judged.flaw(ply) {
        Some(Flaw::Mistake) => Some(Span::styled("✗", theme.bad())),
        None if turn != Some(ply) => None,
        _ => Some(Span::styled("?", theme.warning().bold())),
    }
}

impl GameAnalysis {
    pub fn start(game: Shelved, cx: &Context) -> GameAnalysis {
        let judging = Judging::start(&game.sheet, USUAL_TIME, &cx.jobs);
        GameAnalysis::new(game, Rc::new(judging.into()))
    }

    pub fn new(game: Shelved, judging: Rc<RefCell<Judging>>) -> GameAnalysis {
        let (ply, flipped) =
            (game.sheet.game().moves().len(), game.sheet.tags.you() == Some(Side::Black));
        let (has_stepped, paths, scroll) = Default::default();
        GameAnalysis { game, judging, ply, has_stepped, flipped, paths, scroll }
    }

    fn judged(&self) -> Ref<'_, JudgedGame> {
        Ref::map(self.judging.borrow(), |judging| &judging.so_far)
    }

    fn is_done(&self) -> bool {
        self.judging.borrow().is_done()
    }

    fn split(&self, area: Rect) -> Option<Split> {
        Split::new(area, self.game.sheet.game().start().size(), self.flipped)
    }

    /// Where the story of the game is told.
    fn story_ply(&self) -> usize {
        self.judged().turning_point().map_or(self.game.sheet.game().moves().len(), |turn| turn.ply)
    }

    fn go_to(&mut self, ply: usize) {
        self.ply = ply.min(self.game.sheet.game().moves().len());
        (self.has_stepped, self.scroll) = (true, Scroll::default());
    }

    /// The player's own errors. If there are none to give, the player is told why.
    fn puzzles(&self, cx: &mut Context) -> Option<Vec<Puzzle>> {
        let cause = match self.game.sheet.tags.you() {
            None => "First say which side was yours: w or b.",
            Some(_) if !self.is_done() => "The game is still being judged.",
            you => match turning::puzzles_of(&self.judged(), &self.game.name(), you) {
                none if none.is_empty() => {
                    "You made no proved mistake here, and the game did not turn against you."
                }
                puzzles => return Some(puzzles),
            },
        };
        cx.notify(cause);
        None
    }
}

impl Screen for GameAnalysis {
    type Action = Action;

    fn title(&self, _: &Context) -> String {
        self.game.name()
    }

    fn status(&self, cx: &Context) -> Line<'static> {
        let you = self
            .game
            .sheet
            .tags
            .you()
            .map(|side| format!("you were {side} · "))
            .unwrap_or_default();
        let judging = if self.is_done() { "" } else { "judging... · " };
        let plies = self.game.sheet.game().moves().len();
        Line::styled(format!("{judging}{you}ply {} of {plies}", self.ply), cx.theme.muted())
    }

    fn keys(&self, _: &Context) -> Keys<Action> {
        use Action::{Flip, Keep, NextFlaw, Paths, Queue, SavePack, Step, TurningPoint};
        let judged = self.judged();
        // A finished game is taken up from before its last move.
        let mut shown = judged.positions[..=self.ply].iter().rev();
        let position =
            shown.find(|it| it.winner().is_none()).copied().unwrap_or(judged.game.start());
        let analyse = Route::Analyse { position, flipped: self.flipped };
        let sides = [('w', Action::Side(Side::White)), ('b', Action::Side(Side::Black))];
        Keys::new()
            .group([(Key::Left, Step(-1)), (Key::Right, Step(1))], "step", "step through the game")
            .also([('h', Step(-1)), ('l', Step(1))])
            .also([(Key::Home, Step(isize::MIN)), (Key::End, Step(isize::MAX))])
            .when(!judged.noteworthy().is_empty(), |keys| {
                keys.on('n', NextFlaw, "next error", "go to the next mistake or doubtful move")
            })
            .on('R', Queue, "train", "add your errors to your review queue")
            .go(
                &['P'.into()],
                Route::SparTerms(Some(position)),
                "play on",
                "play from here against the bot",
            )
            .go(
                &['a'.into(), Key::Tab],
                analyse,
                "analyse",
                "open this position on the analysis board",
            )
            .on('t', TurningPoint, "turn", "go to the turning point")
            .on('S', SavePack, "to pack", "save your errors to a pack")
            .when(!self.game.sheet.is_sparring(), |keys| {
                keys.group(sides, "", "say which side was yours")
            })
            .when(self.game.number().is_none(), |keys| {
                keys.on('g', Keep, "keep", "add the game to My games")
            })
            .on('p', Paths, "paths", "number both shortest routes")
            .on('x', Flip, "flip", "turn the board round")
            .merge(self.scroll.keys(), Action::Scroll)
            .note("click", "", "go to that place in the chart")
    }

    fn act(&mut self, action: Action, cx: &mut Context) -> Option<Route> {
        match action {
            Action::Step(plies) => self.go_to(self.ply.saturating_add_signed(plies)),
            Action::NextFlaw => {
                let plies = self.judged().noteworthy();
                self.go_to(*plies.iter().find(|&&ply| ply > self.ply).or(plies.first())?);
            }
            Action::TurningPoint => self.go_to(self.story_ply()),
            Action::Side(side) => {
                let mut sheet = self.game.sheet.clone();
                sheet.tags.set("You", side);
                self.flipped = side == Side::Black;
                match self.game.number() {
                    Some(_) => _ = cx.shelf.update(&mut self.game, &sheet).map(|it| cx.notify(it)),
                    None => self.game.sheet = sheet,
                }
            }
            Action::Queue => {
                let puzzles = self.puzzles(cx)?;
                let queued = cx.trainer.queue(&puzzles, cx.now);
                cx.notify(cx.trainer.save_warning().unwrap_or(queued));
            }
            Action::SavePack => {
                return Some(Route::Save {
                    puzzles: self.puzzles(cx)?,
                    target: SaveTo::Named("my-games"),
                });
            }
            Action::Keep => {
                let (kept, _) = cx.shelf.list();
                cx.shelf.add(&mut self.game, &kept).inspect(|it| cx.notify(it));
                cx.notify(format!("It is game {} in My games.", self.game.number()?));
            }
            Action::Paths => self.paths = !self.paths,
            Action::Flip => self.flipped = !self.flipped,
            Action::Scroll(action) => self.scroll.act(action),
        }
        None
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> Option<Route> {
        let Input::Click(point) = input else { return None };
        let area = Panel::new(self.split(cx.body)?.panel).chart;
        let ply = Chart { judged: &self.judged(), area }.ply_at(point)?;
        self.go_to(ply);
        None
    }

    fn tick(&mut self, _: &mut Context) -> Option<Route> {
        self.judging.borrow_mut().update();
        if self.is_done() && !self.has_stepped {
            self.go_to(self.story_ply());
        }
        None
    }

    fn view(&self, area: Rect, buf: &mut Buffer, cx: &Context) {
        let Some(Split { board, panel }) = self.split(area) else { return too_small(area, buf) };
        let judged = &self.judged();
        self.board(judged).draw(&board, buf, &cx.theme);
        self.draw_panel(judged, panel, buf, &cx.theme);
    }
}
