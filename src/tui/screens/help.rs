//! The help: the keys of the screen that it was opened from, and the signs on a board.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use crate::text::spaced;
use crate::tui::frame::{Context, Key, KeyRow, Keys, Route, Screen};
use crate::tui::widgets::{Scroll, column, wrap};

const SIGNS: [(&str, &str); 7] = [
    ("◆", "a square to notice, or the better step"),
    ("✗", "a square or a wall to fear"),
    ("?", "a move that is found wanting"),
    ("↷", "where a jump lands"),
    ("w b", "the way that White or Black would walk"),
    ("•", "the square that a pawn has just left"),
    ("▪ ·", "without colours: a dark and a light square, or ● ○ on a goal row"),
];

pub(crate) struct Help {
    rows: Vec<KeyRow>,
    scroll: Scroll,
}

impl Help {
    pub fn new(mut rows: Vec<KeyRow>) -> Help {
        let mut everywhere = Keys::default();
        everywhere.note("ctrl-c", "", "quit at once; every answer is saved as it is given");
        if cfg!(unix) {
            everywhere.note("ctrl-z", "", "suspend, until the shell's fg");
        }
        rows.extend(everywhere.rows);
        Help { rows, scroll: Scroll::default() }
    }
}

impl Screen for Help {
    fn title(&self, _: &Context) -> String {
        "Help".to_owned()
    }

    fn keys(&mut self, keys: &mut Keys, _: &mut Context) {
        self.scroll.keys(keys);
        let rules = || Route::Instead(Route::Rules(Route::Back.into()).into());
        keys.go('R', "the rules", "learn the rules", rules);
        if keys.any_of(&[Key::Esc, Key::Enter, Key::F1, Key::Char('?')], "back", "go back") {
            keys.route = Some(Route::Back);
        }
    }

    fn view(&self, area: Rect, buf: &mut Buffer, cx: &Context) {
        let (area, theme) = (column(area, 76), &cx.theme);
        let indent = self.rows.iter().map(|it| it.keys.width()).max().unwrap_or(0) + 2;
        let mut lines = vec![
            Line::styled("New to Quoridor? R teaches the rules and the notation.", theme.strong()),
            Line::default(),
        ];
        for KeyRow { keys, aliases, help, .. } in &self.rows {
            let mut text = Line::from(*help);
            if !aliases.is_empty() {
                text.push_span(Span::styled(format!(" (also {})", spaced(aliases)), theme.muted()));
            }
            let rows = wrap(&[text], area.width.saturating_sub(indent as u16));
            for (index, mut row) in rows.into_iter().enumerate() {
                let keys = if index == 0 { keys } else { "" };
                row.spans.insert(0, Span::styled(format!("{keys:indent$}"), theme.accent()));
                lines.push(row);
            }
        }
        lines.extend([Line::default(), Line::styled("On a board", theme.strong())]);
        lines.extend(SIGNS.map(|(sign, meaning)| {
            Line::from(vec![
                Span::styled(format!("{sign:indent$}"), theme.accent()),
                meaning.into(),
            ])
        }));
        self.scroll.draw(&lines, area, buf, theme);
    }
}
