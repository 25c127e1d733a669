//! The moves in pairs with their grades, and under each pair its comments and variations.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position as Point, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::words::style_of;
use crate::analysis::judged_game::Graded;
use crate::game::Side;
use crate::record::{Place, Tree};
use crate::tui::theme::Theme;
use crate::tui::widgets::shortened;

/// The width of a move with its sign and its grade.
const COLUMN: usize = 11;
const INDENT: &str = "     ";

/// Some text, and where a click on it leads.
type Word = (Span<'static>, Option<Place>);

pub(super) struct MoveList {
    /// Those that show.
    rows: Vec<Vec<Word>>,
    area: Rect,
}

struct Writer<'a> {
    tree: &'a Tree,
    shown: &'a Place,
    theme: &'a Theme,
    width: usize,
    rows: Vec<Vec<Word>>,
    shown_row: usize,
}

impl MoveList {
    /// In a game that was played, the move that comes next is chosen, since the panel speaks of it.
    /// Elsewhere it is the one that was made last.
    pub fn new(
        tree: &Tree,
        shown: &Place,
        is_played: bool,
        grade: &dyn Fn(usize) -> Option<Graded>,
        area: Rect,
        theme: &Theme,
    ) -> MoveList {
        let mut writer =
            Writer { tree, shown, theme, width: area.width.into(), rows: Vec::new(), shown_row: 0 };
        let (game, mut is_apart) = (&tree.game, true);
        writer.comments(&Place::default());
        for (ply, mv) in game.moves().iter().enumerate() {
            let (place, is_white) = (
                Place::on_main_line(ply + usize::from(!is_played)),
                game.mover_at(ply) == Side::White,
            );
            if is_white || is_apart {
                let number = format!(
                    "{:>3}.{:gap$}",
                    game.move_number(ply),
                    "",
                    gap = if is_white { 0 } else { COLUMN }
                );
                writer.rows.push(vec![(Span::styled(number, theme.muted()), None)]);
            }
            let sign = if place == *shown && is_played { "▸" } else { " " };
            let (graded, name) = (grade(ply), mv.to_string());
            let glyph = graded.map(Graded::glyph).unwrap_or_default();
            let glyph = format!(" {glyph:room$}", room = COLUMN - 2 - name.len());
            writer.push(Span::styled(sign, theme.accent()), None);
            writer.push(Span::raw(name), Some(place));
            writer.push(Span::styled(glyph, style_of(graded.map(|it| it.grade), theme)), None);
            let rows = writer.rows.len();
            writer.comments(&Place::on_main_line(ply + 1));
            writer.variations(ply);
            is_apart = writer.rows.len() > rows;
        }
        if is_played && shown.main_ply() == Some(game.moves().len()) {
            writer.shown_row = writer.rows.len();
        }
        writer.variations(game.moves().len());
        let (height, Writer { mut rows, shown_row, .. }) = (usize::from(area.height), writer);
        rows.drain(..shown_row.saturating_sub(height / 2).min(rows.len().saturating_sub(height)));
        rows.truncate(height);
        MoveList { rows, area }
    }

    pub fn draw(self, buf: &mut Buffer) {
        for (words, row) in self.rows.into_iter().zip(self.area.rows()) {
            Line::from_iter(words.into_iter().map(|word| word.0)).render(row, buf);
        }
    }

    pub fn place_at(&self, point: Point) -> Option<Place> {
        let words = self
            .area
            .contains(point)
            .then(|| self.rows.get(usize::from(point.y - self.area.y)))??;
        let mut end = usize::from(self.area.x);
        let reaches = |word: &&Word| {
            end += word.0.width();
            end > point.x.into()
        };
        words.iter().find(reaches)?.1.clone()
    }
}

impl Writer<'_> {
    fn push(&mut self, mut span: Span<'static>, place: Option<Place>) {
        if place.as_ref() == Some(self.shown) {
            (span.style, self.shown_row) = (self.theme.selected(), self.rows.len() - 1);
        }
        self.rows.last_mut().expect("a row is begun").push((span, place));
    }

    fn begin_aside(&mut self) {
        self.rows.push(vec![(Span::raw(INDENT), None)]);
    }

    fn comments(&mut self, place: &Place) {
        for comment in self.tree.comments(place) {
            self.begin_aside();
            let text = shortened(comment, self.width.saturating_sub(INDENT.len()));
            self.push(Span::styled(text, self.theme.muted().italic()), None);
        }
    }

    /// Those that leave the main line after so many plies.
    fn variations(&mut self, ply: usize) {
        let turn = ply + self.tree.game.start().mover() as usize;
        for branch in self.tree.branches(&Place::on_main_line(ply)) {
            self.begin_aside();
            self.variation(&branch, turn);
        }
    }

    /// `turn` counts plies from White's move 1.
    fn variation(&mut self, first: &Place, turn: usize) {
        let (tree, muted, mut is_apart) = (self.tree, self.theme.muted(), true);
        self.word("(".into(), muted, None);
        for (ply, mv) in tree.line(first).game.moves().iter().enumerate() {
            let (turn, place) = (turn + ply, first.at(ply + 1));
            let dots = if turn % 2 == 0 { "." } else { "..." };
            let number = if turn % 2 == 0 || is_apart {
                format!("{}{dots}", turn / 2 + 1)
            } else {
                String::new()
            };
            let note = if tree.comments(&place).is_empty() { "" } else { "*" };
            self.word(format!("{number}{mv}{note}"), Style::new(), Some(place));
            let others = if ply > 0 { tree.branches(&first.at(ply)) } else { Vec::new() };
            others.iter().for_each(|other| self.variation(other, turn));
            is_apart = !others.is_empty();
        }
        let plies = tree.line(first).game.moves().len();
        tree.branches(&first.at(plies))
            .iter()
            .for_each(|other| self.variation(other, turn + plies));
        self.push(Span::styled(")", muted), None);
    }

    /// Adds a word to a variation, on a new row if it does not fit.
    fn word(&mut self, text: String, style: Style, place: Option<Place>) {
        let row = self.rows.last().map_or(&[][..], Vec::as_slice);
        if row.iter().map(|word| word.0.width()).sum::<usize>() + text.len() + 2 > self.width {
            self.begin_aside();
        } else if row.last().is_some_and(|word| ![INDENT, "("].contains(&&*word.0.content)) {
            self.push(Span::raw(" "), None);
        }
        self.push(Span::styled(text, style), place);
    }
}
