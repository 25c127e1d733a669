//! Text that wraps, and scrolls when it is long.

use std::cell::{Cell, RefCell};
use std::ops::Range;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::Widget;
use unicode_truncate::UnicodeTruncateStr;
use unicode_width::UnicodeWidthStr;

use crate::text::{one_line, printable, rows};
use crate::tui::frame::{Key, Keys};
use crate::tui::theme::Theme;

/// Anyone's text, as safe lines of one style.
pub(crate) fn paragraphs(text: &str, style: Style) -> Vec<Line<'static>> {
    printable(text).trim_end().lines().map(|line| Line::styled(line.to_owned(), style)).collect()
}

/// Anyone's text on one line, with an ellipsis if it takes more than `room`.
pub(crate) fn shortened(text: &str, room: usize) -> String {
    match one_line(text) {
        whole if whole.width() <= room => whole,
        long => format!("{}…", long.unicode_truncate(room.saturating_sub(1)).0),
    }
}

/// The lines, broken between words. A line that fits keeps its spacing, so tables survive.
pub(crate) fn wrap(lines: &[Line<'static>], width: u16) -> Vec<Line<'static>> {
    let width = usize::from(width.max(2));
    let broken = |line: &Line<'static>| match line.width() <= width {
        true => vec![line.clone()],
        false => rows(&line.to_string(), width).into_iter().map(|row| part(line, row)).collect(),
    };
    lines.iter().flat_map(broken).collect()
}

/// Some bytes of a line, in their styles.
fn part(line: &Line, bytes: Range<usize>) -> Line<'static> {
    let mut end = 0;
    let within = |span: &Span| {
        let start = end;
        end += span.content.len();
        let [from, to] = [bytes.start, bytes.end].map(|at| at.clamp(start, end) - start);
        Span::styled(span.content[from..to].to_owned(), line.style.patch(span.style))
    };
    line.spans.iter().map(within).collect()
}

/// The middle of `area`, no wider than text is comfortable to read.
pub(crate) fn column(area: Rect, width: u16) -> Rect {
    let top = u16::from(area.height >= 20) + area.height.saturating_sub(26) / 6;
    let area = Rect { y: area.y + top, height: area.height - top, ..area };
    area.centered_horizontally(Constraint::Length(width.min(area.width)))
}

/// A short message in the middle of `area`.
pub(crate) fn centred(lines: &[Line<'static>], area: Rect, buf: &mut Buffer) {
    let text = Text::from(wrap(lines, area.width)).centered();
    let height = u16::try_from(text.height()).unwrap_or(u16::MAX);
    text.render(area.centered_vertically(Constraint::Length(height)), buf);
}

/// As much of a text as fits.
pub(crate) fn excerpt(lines: &[Line<'static>], area: Rect, buf: &mut Buffer) {
    let rows = first_rows(lines, area.width, area.height.into());
    rows.iter().zip(area.rows()).for_each(|(line, row)| line.render(row, buf));
}

/// The start of [`wrap`]'s result, at a cost that does not grow with the rest.
pub(crate) fn first_rows(lines: &[Line<'static>], width: u16, most: usize) -> Vec<Line<'static>> {
    // Four bytes a column, and a row more so that the last one breaks where it would have.
    let enough = 4 * usize::from(width) * (most + 1);
    let start =
        |line: &Line<'static>| match line.spans.iter().map(|it| it.content.len()).sum::<usize>() {
            bytes if bytes > enough => part(line, 0..line.to_string().floor_char_boundary(enough)),
            _ => line.clone(),
        };
    lines.iter().flat_map(|line| wrap(&[start(line)], width)).take(most).collect()
}

/// What stands in for a screen that does not fit.
pub(crate) fn too_small(area: Rect, buf: &mut Buffer) {
    let message = "This window is too small. Please enlarge it: 80x24 fits everything.";
    centred(&[message.into()], area, buf);
}

/// How far a text is scrolled.
#[derive(Default)]
pub(crate) struct Scroll {
    offset: usize,
    /// The largest offset and the height, as last drawn: only drawing knows how the text wraps.
    extent: Cell<(usize, u16)>,
    wrapped: RefCell<Vec<Wrapped>>,
}

/// A line as it was last wrapped. A lesson or a note may be long, and is drawn at every key.
struct Wrapped {
    line: Line<'static>,
    width: u16,
    rows: Vec<Line<'static>>,
}

impl Scroll {
    /// The page keys alone, for a screen whose arrows do something else.
    pub fn page_keys(&mut self, keys: &mut Keys) {
        self.by(keys.group(self.pages(), self.label(), "scroll long text by a page"));
        self.by(keys.wheel(2));
    }

    /// With the arrows, for a screen whose letters do something else.
    pub fn arrow_keys(&mut self, keys: &mut Keys) {
        self.by(keys.group([(Key::Up, -1), (Key::Down, 1)], self.label(), "scroll long text"));
        self.by(keys.also(self.pages()).or(keys.wheel(2)));
    }

    pub fn keys(&mut self, keys: &mut Keys) {
        self.arrow_keys(keys);
        self.by(keys.also([('k', -1), ('j', 1)]));
    }

    fn pages(&self) -> [(Key, isize); 2] {
        let page = self.extent.get().1.max(3) as isize - 2;
        [(Key::PgUp, -page), (Key::PgDn, page)]
    }

    fn label(&self) -> &'static str {
        if self.extent.get().0 > 0 { "scroll" } else { "" }
    }

    fn by(&mut self, lines: Option<isize>) {
        let (Some(lines), (last, _)) = (lines, self.extent.get()) else { return };
        self.offset = self.offset.min(last).saturating_add_signed(lines).min(last);
    }

    /// Wraps and draws the lines. If they do not fit, the last row says so.
    pub fn draw(&self, lines: &[Line<'static>], area: Rect, buf: &mut Buffer, theme: &Theme) {
        let mut wrapped = self.wrapped.borrow_mut();
        rewrap(&mut wrapped, lines, area.width);
        let lines: Vec<_> = wrapped.iter().flat_map(|it| &it.rows).collect();
        let overflows = lines.len() > usize::from(area.height) && area.height > 1;
        let height = area.height - u16::from(overflows);
        let last = lines.len().saturating_sub(height.into());
        self.extent.set((last, height));
        let offset = self.offset.min(last);
        for (line, row) in lines.into_iter().skip(offset).zip(Rect { height, ..area }.rows()) {
            line.render(row, buf);
        }
        if overflows {
            // The page keys scroll on every screen, and the arrows may be entering a move.
            let sign = if offset < last { "pgdn: more" } else { "pgup: more" };
            let row = Rect { y: area.y + height, height: 1, ..area };
            Line::styled(sign, theme.accent()).right_aligned().render(row, buf);
        }
    }
}

/// Wraps only the lines between those that the two texts start and end with.
fn rewrap(wrapped: &mut Vec<Wrapped>, lines: &[Line<'static>], width: u16) {
    let is_same = |(old, line): &(&Wrapped, &Line)| old.width == width && old.line == **line;
    let head = wrapped.iter().zip(lines).take_while(is_same).count();
    let ends = wrapped[head..].iter().rev().zip(lines[head..].iter().rev());
    let tail = ends.take_while(is_same).count();
    let anew = |line: &Line<'static>| Wrapped {
        line: line.clone(),
        width,
        rows: wrap(std::slice::from_ref(line), width),
    };
    wrapped.splice(head..wrapped.len() - tail, lines[head..lines.len() - tail].iter().map(anew));
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rows(text: &str, width: u16) -> Vec<String> {
        wrap(&paragraphs(text, Style::new()), width).iter().map(Line::to_string).collect()
    }

    #[test]
    fn a_long_text_is_wrapped_again_only_for_a_new_width() {
        let text = |top: &str| paragraphs(&format!("{top}\n{}", "word ".repeat(999)), Style::new());
        let mut wrapped = Vec::new();
        rewrap(&mut wrapped, &text("a"), 20);
        let rows = wrapped[1].rows.as_ptr();
        rewrap(&mut wrapped, &text("b\nc"), 20);
        assert_eq!((wrapped[1].line.to_string(), wrapped[2].rows.as_ptr()), ("c".to_owned(), rows));
        rewrap(&mut wrapped, &text("b"), 30);
        assert_eq!(wrapped[1].rows, wrap(&text("b"), 30)[1..]);
        assert_eq!(first_rows(&text("b"), 30, 4), wrap(&text("b"), 30)[..4]);
    }

    #[test]
    fn text_breaks_between_words_and_inside_long_ones() {
        assert_eq!(rows("one two three\n\na  b", 7), ["one two", "three", "", "a  b"]);
        assert_eq!(rows("then 2... e4", 10), ["then", "2... e4"]);
        assert_eq!(rows("White 1, Black 0", 15), ["White 1,", "Black 0"]);
        assert_eq!(rows("漢字漢字 x", 5), ["漢字", "漢字", "x"]);
    }
}
