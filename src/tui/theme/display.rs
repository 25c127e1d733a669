//! What the terminal can show, and the last pass that fits each frame to it.

use ratatui::buffer::Buffer;
use ratatui::style::Color;
use unicode_width::UnicodeWidthStr;

use super::colour::{Depth, basic, in_palette};
use super::{Role, Theme};
use crate::game::Charset;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Display {
    pub depth: Depth,
    pub charset: Charset,
}

impl Display {
    /// The theme as the terminal can show it. Tiles need half blocks and at least 256 colours.
    pub fn adapt(self, mut theme: Theme) -> Theme {
        theme.tiles &= self.depth >= Depth::Palette && self.charset != Charset::Ascii;
        match self.depth {
            Depth::None => theme.colours.fill(Color::Reset),
            Depth::Basic => {
                theme.colours = theme.colours.map(basic);
                theme.colours[..=Role::Text as usize].fill(Color::Reset);
            }
            Depth::Palette | Depth::True => {}
        }
        theme
    }

    /// Screens draw in Unicode and true colour, and leave the rest to this.
    pub fn finish(self, buf: &mut Buffer) {
        for cell in &mut buf.content {
            if self.depth == Depth::Palette {
                (cell.fg, cell.bg) = (in_palette(cell.fg), in_palette(cell.bg));
            }
            if self.charset == Charset::Ascii && !cell.symbol().is_ascii() {
                cell.set_char(in_ascii(cell.symbol()));
            }
        }
    }
}

fn in_ascii(symbol: &str) -> char {
    match symbol.chars().next().unwrap_or(' ') {
        // A letter with a combining accent.
        letter if letter.is_ascii() && symbol.width() == 1 => letter,
        '▲' | '↑' => '^',
        '▼' | '↓' => 'v',
        '←' | '‹' | '↵' => '<',
        '→' | '›' | '▶' | '▸' => '>',
        '━' | '╺' => '=',
        '┃' | '│' => '|',
        '═' | '║' | '▄'..='▌' | '▀' | '▓' | '■' => '#',
        '╍' | '≈' => '~',
        '╏' | '▒' | '▪' => ':',
        '─' | '−' | '–' | '—' => '-',
        '·' | '…' | '░' => '.',
        '▁'..='▃' => '_',
        '○' => 'o',
        '●' => 'O',
        '✗' | '×' => 'x',
        '✓' | '\u{2500}'..='\u{257f}' => '+',
        '▍'..='▏' => '|',
        '↷' | '◆' | '•' | '\u{2801}'..='\u{28ff}' => '*',
        '‘' | '’' => '\'',
        '“' | '”' => '"',
        '\u{a0}' | '\u{2800}' => ' ',
        _ => '?',
    }
}
