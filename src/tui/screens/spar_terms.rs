//! The choices before a sparring game.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::engine::Level;
use crate::game::{Position, Side};
use crate::store::Shelved;
use crate::text::counted;
use crate::training::{Start, Terms};
use crate::tui::frame::{Context, Input, Key, Keys, Route, Screen};
use crate::tui::widgets::{
    ListAction, Selection, column, cycled, excerpt, facts, list_and_details, paragraphs,
};

#[derive(Clone, Copy)]
enum Row {
    Start,
    Side,
    Level,
    Checks,
}

const ROWS: [Row; 4] = [Row::Start, Row::Side, Row::Level, Row::Checks];

pub(crate) struct SparTerms {
    terms: Terms,
    /// What the first row goes through.
    starts: Vec<Start>,
    unfinished: Option<Shelved>,
    selection: Selection,
}

#[derive(Clone, Copy)]
pub(crate) enum Action {
    Select(ListAction),
    Change(isize),
    Play,
}

impl SparTerms {
    pub fn new(from: Option<Position>, cx: &Context) -> SparTerms {
        let middlegames = (0..Start::MOST_WALLS).map(Start::Middlegame);
        let starts =
            from.map(Start::From).into_iter().chain([Start::Opening]).chain(middlegames).collect();
        let usual = cx.terms.unwrap_or_else(|| Terms::to_suit(cx.trainer.progress()));
        let terms =
            from.map_or(usual, |from| Terms { start: Start::From(from), side: None, ..usual });
        let unfinished = from.is_none().then(|| cx.shelf.unfinished()).flatten();
        SparTerms { terms, starts, unfinished, selection: Selection::default() }
    }

    fn side(&self) -> Side {
        match (self.terms.side, self.terms.start) {
            (Some(side), _) => side,
            (None, Start::From(position)) => position.mover(),
            (None, _) => Side::White,
        }
    }

    fn change(&mut self, step: isize, cx: &mut Context) {
        match ROWS[self.selection.0] {
            Row::Start => {
                let index = self.starts.iter().position(|&it| it == self.terms.start).unwrap_or(0);
                self.terms.start = self.starts[cycled(index, step, self.starts.len())];
            }
            Row::Side => self.terms.side = Some(self.side().other()),
            Row::Level => {
                let next = self.terms.level.number().checked_add_signed(step as i8);
                self.terms.level = next.and_then(Level::new).unwrap_or(self.terms.level);
            }
            Row::Checks => cx.toggle(|settings| &mut settings.count_checks),
        }
    }

    /// A row's name, its value, and a word on that.
    fn row(&self, row: Row, cx: &Context) -> (&'static str, String, String) {
        let Terms { start, level, .. } = self.terms;
        match (row, start) {
            (Row::Start, Start::Opening) => ("Start", "the opening".into(), "A whole game, with ten walls each.".into()),
            (Row::Start, Start::From(position)) => ("Start", "this position".into(), position.to_string()),
            (Row::Start, Start::Middlegame(walls)) => (
                "Start",
                format!("a middlegame, {} in hand", counted(walls, "wall")),
                "A close position in which you are to move. With eight walls in both hands together, a game takes about five minutes.".into(),
            ),
            (Row::Side, _) => ("You play", self.side().to_string(), "The board is turned so that you run up.".into()),
            (Row::Level, _) => ("Level", format!("{}: {}", level.number(), level.summary()), "From 1, for a beginner, to 5.".into()),
            (Row::Checks, _) => (
                "Count checks",
                if cx.settings.count_checks { "on" } else { "off" }.into(),
                "Up to three times a game, it pauses to ask who would win if no more walls went down. The answers count like any other.".into(),
            ),
        }
    }

    fn areas(area: Rect) -> [Rect; 2] {
        list_and_details(column(area, 74), ROWS.len(), area.height)
    }
}

impl Screen for SparTerms {
    type Action = Action;

    fn title(&self, _: &Context) -> String {
        "Play".to_owned()
    }

    fn keys(&self, _: &Context) -> Keys<Action> {
        let mut keys = Keys::new().on(Key::Enter, Action::Play, "start", "start a new game");
        if let Some(game) = self.unfinished.clone() {
            let resume = Route::Instead(Route::Resume(game.into()).into());
            keys = keys.go(&['g'.into()], resume, "go on", "go on with the unfinished game");
        }
        keys.merge(Selection::keys(), Action::Select)
            .merge(Selection::change_keys(), Action::Change)
    }

    fn act(&mut self, action: Action, cx: &mut Context) -> Option<Route> {
        match action {
            Action::Select(action) => self.selection.act(action, ROWS.len()),
            Action::Change(step) => self.change(step, cx),
            Action::Play => {
                cx.terms = Some(match self.terms.start {
                    Start::From(_) => {
                        Terms { level: self.terms.level, ..cx.terms.unwrap_or_default() }
                    }
                    _ => self.terms,
                });
                return Some(Route::Instead(Route::Spar(self.terms).into()));
            }
        }
        None
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> Option<Route> {
        let row = self.selection.click(&input, SparTerms::areas(cx.body)[0], ROWS.len())?;
        // A click only ever goes on, so the levels must come round.
        if matches!(ROWS[row], Row::Level) && self.terms.level == Level::STRONGEST {
            self.terms.level = Level::new(1)?;
            return None;
        }
        self.act(Action::Change(1), cx)
    }

    fn view(&self, area: Rect, buf: &mut Buffer, cx: &Context) {
        let (theme, [list, detail]) = (&cx.theme, SparTerms::areas(area));
        let row = |index: usize| {
            let (name, value, _) = self.row(ROWS[index], cx);
            Line::from(vec![
                Span::styled(format!("{name:14}"), theme.strong()),
                format!("‹ {value} ›").into(),
            ])
        };
        self.selection.draw(ROWS.len(), row, list, buf, theme);
        let unfinished = self.unfinished.as_ref().map(|game| {
            let plies = counted(game.sheet.game().moves().len(), "ply");
            format!("{} is unfinished, after {plies}. Press g to go on with it.", game.name())
        });
        let lines = facts::stacked([
            paragraphs(&self.row(ROWS[self.selection.0], cx).2, Style::new()),
            paragraphs(&unfinished.unwrap_or_default(), theme.accent()),
        ]);
        excerpt(&lines, detail, buf);
    }
}
