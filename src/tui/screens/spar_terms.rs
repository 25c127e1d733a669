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
use crate::tui::frame::{Context, Key, Keys, Route, Screen};
use crate::tui::widgets::{
    Selection, column, cycled, excerpt, facts, list_and_details, paragraphs,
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
    fn title(&self, _: &Context) -> String {
        "Play".to_owned()
    }

    fn keys(&mut self, keys: &mut Keys, cx: &mut Context) {
        keys.go(Key::Enter, "start", "start a new game", || {
            cx.terms = Some(match self.terms.start {
                Start::From(_) => Terms { level: self.terms.level, ..cx.terms.unwrap_or_default() },
                _ => self.terms,
            });
            Route::Instead(Route::Spar(self.terms).into())
        });
        if let Some(game) = &self.unfinished {
            let resume = || Route::Instead(Route::Resume(game.clone().into()).into());
            keys.go('g', "go on", "go on with the unfinished game", resume);
        }
        let is_clicked = self.selection.keys(keys, ROWS.len(), SparTerms::areas(cx.body)[0]);
        let is_on_level = matches!(ROWS[self.selection.0], Row::Level);
        // A click only ever goes on, so the levels must come round.
        if is_clicked && is_on_level && self.terms.level == Level::STRONGEST {
            self.terms.level = Level::new(1).unwrap_or(self.terms.level);
        } else if let Some(step) = Selection::change_keys(keys).or(is_clicked.then_some(1)) {
            self.change(step, cx);
        }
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
