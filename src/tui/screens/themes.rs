//! The theme picker. The whole screen is the preview.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::game::{Position, Side};
use crate::source::Faults;
use crate::text::one_line;
use crate::tui::frame::{Context, Key, Keys, Route, Screen};
use crate::tui::theme::{self, Theme};
use crate::tui::widgets::board::{Board, Split};
use crate::tui::widgets::{Selection, excerpt, facts, list_and_details, paragraphs, too_small};

const SAMPLE: &str = "a3c3d6f6h4 / b5e3e8g2 / d5 f8 / 1 0 / 1";
const SAMPLE_WALL: &str = "b7h";

pub(crate) struct Themes {
    themes: Vec<(String, Result<Theme, Faults>)>,
    selection: Selection,
    before: Theme,
    sample: Position,
}

impl Themes {
    pub fn new(cx: &Context) -> Themes {
        let folder = cx.home.themes();
        let names = theme::names(&folder);
        let current = cx.settings.theme.as_deref().unwrap_or(theme::DEFAULT).trim().to_lowercase();
        let selection = Selection(names.iter().position(|name| *name == current).unwrap_or(0));
        Themes {
            themes: names.iter().map(|name| (name.clone(), theme::load(name, &folder))).collect(),
            selection,
            before: cx.theme.clone(),
            sample: SAMPLE.parse().unwrap_or_else(|_| Position::start()),
        }
    }

    fn split(&self, area: Rect) -> Option<(Split, [Rect; 2])> {
        let split = Split::new(area, self.sample.size(), false)?;
        let most = split.panel.height.div_ceil(2);
        Some((split, list_and_details(split.panel, self.themes.len(), most)))
    }
}

impl Screen for Themes {
    fn title(&self, _: &Context) -> String {
        "Theme".to_owned()
    }

    fn keys(&mut self, keys: &mut Keys, cx: &mut Context) {
        if let (name, Ok(_)) = &self.themes[self.selection.0] {
            keys.go(Key::Enter, "keep", "keep this theme, and save the choice", || {
                cx.change_settings(|settings| settings.theme = Some(name.clone()));
                Route::Back
            });
        }
        let list = self.split(cx.body).map_or(Rect::ZERO, |(_, [list, _])| list);
        self.selection.keys(keys, self.themes.len(), list);
        keys.go(Key::Esc, "cancel", "go back to the theme that you had", || {
            cx.theme = self.before.clone();
            Route::Back
        });
    }

    fn tick(&mut self, cx: &mut Context) -> Option<Route> {
        let chosen = self.themes[self.selection.0].1.clone();
        cx.theme = chosen.map_or_else(|_| self.before.clone(), |theme| cx.display.adapt(theme));
        None
    }

    fn view(&self, area: Rect, buf: &mut Buffer, cx: &Context) {
        let Some((split, [list, detail])) = self.split(area) else { return too_small(area, buf) };
        let theme = &cx.theme;
        let mut board = Board::of(&self.sample).marking(SAMPLE_WALL.parse().ok());
        board.number_routes(&self.sample, &Side::BOTH, &[], false);
        board.draw(&split.board, buf, theme);

        let row = |index: usize| {
            let (name, read) = &self.themes[index];
            let flaw = Span::styled(if read.is_ok() { "" } else { "  ✗ faulty" }, theme.bad());
            Line::from(vec![one_line(name).into(), flaw])
        };
        self.selection.draw(self.themes.len(), row, list, buf, theme);
        let about = match &self.themes[self.selection.0].1 {
            Ok(chosen) => paragraphs(&chosen.description, Style::new()),
            Err(faults) => paragraphs(faults.summary(), theme.bad()),
        };
        let samples = [
            ("✓ A right answer", theme.good()),
            ("≈ Half right, or a hint", theme.warning()),
            ("✗ A wrong answer", theme.bad()),
            ("A quiet remark", theme.muted()),
        ];
        let samples = samples.map(|(text, style)| Line::styled(text, style)).to_vec();
        excerpt(&facts::stacked([about, samples]), detail, buf);
    }
}
