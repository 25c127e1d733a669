//! The study board: a game or a position, with the engine looking on and any move to try.

mod buttons;
mod chart;
mod editor;
mod keys;
mod live;
mod move_list;
mod moving;
mod overlay;
mod setting_up;
mod verdicts;
mod view;
mod words;

#[cfg(test)]
mod tests;

use std::cell::RefCell;
use std::rc::Rc;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;

use crate::analysis::judged_game::Judging;
use crate::analysis::scene::Highlight;
use crate::analysis::threat::best_walls;
use crate::game::{Game, Position, Side};
use crate::puzzle::{Puzzle, Question};
use crate::record::{Place, Scoresheet, Tree};
use crate::solver::Verdict;
use crate::store::Shelved;
use crate::text::counted;
use crate::tui::frame::{Context, Filed, Keys, Route, SaveTo, Screen};
use crate::tui::widgets::{MoveEntry, Scroll, TextField};
use editor::Editor;
use live::Live;
use overlay::Overlay;
use verdicts::{ForErrors, Verdicts};

/// What has the keyboard.
enum Focus {
    Board,
    Position(TextField),
    Comment(TextField),
    /// The question which side was the player's, and what it is asked for.
    Side(Option<ForErrors>),
}

pub(crate) struct Study {
    game: Shelved,
    /// The board shows this position, before any move that comes next.
    place: Place,
    /// The places of the engine's line that is being stepped through, from where it was asked for.
    followed: Vec<Place>,
    /// The tree before each change, with the place that was shown.
    undone: Vec<(Tree, Place)>,
    /// A game that was played has these. Without them, the main line is the player's to make.
    verdicts: Option<Verdicts>,
    /// There while a position is being set up.
    editor: Option<Editor>,
    focus: Focus,
    entry: MoveEntry,
    live: Option<Live>,
    overlay: Option<Overlay>,
    overlaid_pawn: Option<Side>,
    /// The position that the player has asked for a longer look at.
    dwelt_on: Option<Position>,
    /// Nothing shows that the engine has found.
    is_quiet: bool,
    shows_details: bool,
    shows_paths: bool,
    shows_walls: bool,
    flipped: bool,
    scroll: Scroll,
    /// The puzzle that saving replaces.
    reworked: Option<Box<Filed>>,
}

impl Study {
    fn new(game: Shelved, verdicts: Option<Verdicts>) -> Study {
        Study {
            place: Place::on_main_line(game.sheet.game().moves().len()),
            flipped: game.sheet.tags.you() == Some(Side::Black),
            game,
            followed: Vec::new(),
            undone: Vec::new(),
            verdicts,
            editor: None,
            focus: Focus::Board,
            entry: MoveEntry::default(),
            live: None,
            overlay: None,
            overlaid_pawn: None,
            dwelt_on: None,
            is_quiet: false,
            shows_details: false,
            shows_paths: false,
            shows_walls: false,
            scroll: Scroll::default(),
            reworked: None,
        }
    }

    pub fn of_position(position: Position, flipped: bool) -> Study {
        // With nothing on the board yet, the first thing to do is to set something up.
        let is_blank = position.with_empty_hands() == Position::start_on(position.size(), 0);
        let editor = is_blank.then(|| Editor::new(position.setup()));
        Study {
            editor,
            flipped,
            ..Study::new(Shelved::new(Scoresheet::of(Game::new(position))), None)
        }
    }

    pub fn reworking(filed: Box<Filed>) -> Study {
        let position = filed.listed.puzzle.position;
        let editor = Some(Editor::new(position.setup()));
        Study { editor, reworked: Some(filed), ..Study::of_position(position, false) }
    }

    /// Opens on what the board last held, so that leaving it loses nothing.
    pub fn resumed(cx: &Context) -> Study {
        let mut study = Study::of_position(Position::start().with_empty_hands(), false);
        study
            .editor
            .iter_mut()
            .zip(cx.last_studied.clone())
            .for_each(|(editor, setup)| editor.replace(setup));
        study
    }

    /// A game that is kept already opens as that one, with its notes and its analysis.
    pub fn of_game(
        mut game: Shelved,
        judging: Option<Rc<RefCell<Judging>>>,
        cx: &mut Context,
    ) -> Study {
        let kept = if game.number().is_none() { cx.shelf.list().0 } else { Vec::new() };
        if kept.iter().any(|it| it.sheet.covers(&game.sheet)) {
            cx.shelf.add(&mut game, &kept).inspect(|it| cx.notify(it));
        }
        let verdicts = Verdicts::new(&game, judging, cx);
        Study::new(game, Some(verdicts))
    }

    /// It goes on to the player's errors as soon as they are known, and shows none of them first.
    pub fn for_learning(game: Shelved, cx: &mut Context) -> Study {
        let mut study = Study::of_game(game, None, cx);
        study.verdicts.iter_mut().for_each(|it| it.awaited_for = Some(ForErrors::Learn));
        study
    }

    fn tree(&self) -> &Tree {
        &self.game.sheet.tree
    }

    /// `None` while an illegal one is set up.
    fn position(&self) -> Option<Position> {
        self.editor
            .as_ref()
            .map_or(Some(self.tree().position(&self.place)), |it| it.setup().check().ok())
    }

    /// The position, if a game can go on from it. Otherwise the player is told.
    fn playable(&self, cx: &mut Context) -> Option<Position> {
        let refuse =
            |faults: Vec<_>| cx.notify(format!("This is no position to play from: {}.", faults[0]));
        self.setup().check().map_err(refuse).ok()
    }

    /// Each side's best wall, while they are asked for.
    fn best_walls(&self) -> Option<(String, Vec<Highlight>)> {
        let position = self.position().filter(|it| self.shows_walls && it.winner().is_none())?;
        Some(best_walls(&position, position.mover()))
    }

    fn verdict(&self) -> Option<Verdict> {
        self.live.as_ref()?.known().verdict()
    }

    fn save_as_puzzle(&self, cx: &mut Context) -> Option<Route> {
        let position = self.playable(cx)?;
        if let Some(filed) = self.reworked.clone() {
            let puzzles = vec![Puzzle { position, ..filed.listed.puzzle.clone() }];
            let save = Route::Save { puzzles, target: SaveTo::InPlaceOf(filed) };
            return Some(Route::Instead(save.into()));
        }
        // A trainer could not check the verdict of a position that is not solved here.
        let question = self.verdict().map_or(Question::Projected, |_| Question::Verdict);
        Some(Route::Save { puzzles: vec![Puzzle::new(position, question)], target: SaveTo::Last })
    }
}

impl Screen for Study {
    fn title(&self, _: &Context) -> String {
        let name = match (&self.verdicts, &self.reworked) {
            (Some(_), _) => self.game.name(),
            (_, Some(filed)) => format!("Study board · puzzle {}", filed.listed.place + 1),
            _ => "Study board".to_owned(),
        };
        match (&self.editor, self.game.sheet.tags.you()) {
            (Some(_), _) => format!("{name} · setting up"),
            (_, Some(side)) => format!("{name} · you were {side}"),
            _ => name,
        }
    }

    fn status(&self, cx: &Context) -> Line<'static> {
        let setup = self.setup();
        let text = match &self.verdicts {
            Some(verdicts) if self.editor.is_none() && !self.hides_findings() => verdicts.status(),
            _ => format!("{} placed · {}", counted(setup.walls.len(), "wall"), setup.size),
        };
        Line::styled(text, cx.theme.muted())
    }

    fn keys(&mut self, keys: &mut Keys, cx: &mut Context) {
        self.key_table(keys, cx);
    }

    fn tick(&mut self, cx: &mut Context) -> Option<Route> {
        if self.verdicts.is_none() {
            cx.last_studied = Some(self.setup());
        }
        if let Some(route) = self.follow_verdicts(cx) {
            return Some(route);
        }
        let position = self.position().filter(|it| it.winner().is_none());
        let is_busy = self.verdicts.as_ref().is_some_and(Verdicts::is_busy);
        let time = live::time_for(is_busy, position.is_some() && position == self.dwelt_on);
        Live::follow(&mut self.live, position, time, &cx.jobs);
        let is_solved = self.verdict().is_some();
        Overlay::follow(&mut self.overlay, position.zip(self.overlaid_pawn), is_solved, &cx.jobs);
        None
    }

    fn view(&self, area: Rect, buf: &mut Buffer, cx: &Context) {
        self.draw(area, buf, &cx.theme);
    }
}
