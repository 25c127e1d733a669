//! Frames on their way to the terminal.

use std::fmt::Write;

use ratatui::buffer::{Buffer, Cell};
use ratatui::style::{Color, Modifier};

const MODIFIERS: [(Modifier, u8); 6] = [
    (Modifier::BOLD, 1),
    (Modifier::DIM, 2),
    (Modifier::ITALIC, 3),
    (Modifier::UNDERLINED, 4),
    (Modifier::REVERSED, 7),
    (Modifier::CROSSED_OUT, 9),
];

/// In the order of their codes.
const BASIC: [Color; 16] = {
    use Color::*;
    [
        Black,
        Red,
        Green,
        Yellow,
        Blue,
        Magenta,
        Cyan,
        Gray,
        DarkGray,
        LightRed,
        LightGreen,
        LightYellow,
        LightBlue,
        LightMagenta,
        LightCyan,
        White,
    ]
};

/// What turns one frame into the next. A frame of another size is first cleared away.
pub(super) fn changes(shown: &Buffer, next: &Buffer) -> String {
    if shown.area != next.area {
        return format!("\x1b[0m\x1b[2J{}", changes(&Buffer::empty(next.area), next));
    }
    let (mut text, mut cursor, mut style) = (String::new(), None, None);
    for (x, y, cell) in shown.diff(next) {
        if cursor != Some((x, y)) {
            let _ = write!(text, "\x1b[{};{}H", y + 1, x + 1);
        }
        if style.replace(cell.style()) != Some(cell.style()) {
            write_style(&mut text, cell);
        }
        text += cell.symbol();
        // Terminals disagree on the width of much that is not ASCII, so what follows is placed anew.
        cursor = cell.symbol().is_ascii().then_some((x + 1, y));
    }
    text.extend(style.map(|_| "\x1b[0m"));
    text
}

fn write_style(text: &mut String, cell: &Cell) {
    *text += "\x1b[0";
    for (_, code) in MODIFIERS.iter().filter(|(modifier, _)| cell.modifier.contains(*modifier)) {
        let _ = write!(text, ";{code}");
    }
    for (colour, layer) in [(cell.fg, 30), (cell.bg, 40), (cell.underline_color, 50)] {
        let _ = match (colour, BASIC.iter().position(|&basic| basic == colour)) {
            (Color::Rgb(r, g, b), _) => write!(text, ";{};2;{r};{g};{b}", layer + 8),
            (Color::Indexed(index), _) => write!(text, ";{};5;{index}", layer + 8),
            // A terminal with only these may not know the longer form. Underlines have no short one.
            (_, Some(index)) if layer < 50 => {
                write!(text, ";{}", layer + index % 8 + index / 8 * 60)
            }
            _ => Ok(()),
        };
    }
    text.push('m');
}

#[test]
fn basic_colours_get_their_short_codes_and_no_cell_depends_on_the_width_of_another() {
    use ratatui::style::Style;
    let shown = Buffer::empty(ratatui::layout::Rect::new(0, 0, 5, 1));
    let mut next = shown.clone();
    next.set_string(0, 0, "ab─c", Style::new().red().on_light_blue().bold());
    assert_eq!(changes(&shown, &next), "\x1b[1;1H\x1b[0;1;31;104mab─\x1b[1;4Hc\x1b[0m");
    assert_eq!(changes(&next, &next), "");
}
