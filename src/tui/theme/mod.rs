//! Themes: a colour for each role, and the styles that screens make of them.

mod colour;
mod display;
mod file;
#[cfg(test)]
mod tests;

use std::ops::Index;

use ratatui::style::{Color, Style};
use strum::VariantNames;

use crate::game::Side;
pub(crate) use colour::{Depth, ink_on, mix};
pub(crate) use display::Display;
pub(crate) use file::{DEFAULT, load, names};

/// Its names are the keys of a theme file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Role {
    Background,
    Text,
    Muted,
    Accent,
    Good,
    Bad,
    Warning,
    Board,
    Square,
    WhiteGoal,
    BlackGoal,
    Wall,
    MarkedWall,
    Cursor,
    White,
    Black,
    WhiteRoute,
    BlackRoute,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Theme {
    pub description: String,
    colours: [Color; Role::VARIANTS.len()],
    tiles: bool,
}

impl Index<Role> for Theme {
    type Output = Color;

    fn index(&self, role: Role) -> &Color {
        &self.colours[role as usize]
    }
}

impl Theme {
    /// Whether the board is painted, rather than drawn with lines.
    pub fn has_tiles(&self) -> bool {
        self.tiles
    }

    /// A colour of the board for use on the screen's background, against which it was not chosen.
    pub fn on_screen(&self, role: Role) -> Color {
        match (self[role], self[Role::Background]) {
            (Color::Rgb(..), Color::Reset) => self[Role::Warning],
            (colour, _) => colour,
        }
    }

    /// The dark square that goes with a light one.
    pub fn shaded(&self, role: Role) -> Color {
        mix(self[role], Color::Rgb(0, 0, 0), 22)
    }

    pub fn base(&self) -> Style {
        Style::new().fg(self[Role::Text]).bg(self[Role::Background])
    }

    pub fn strong(&self) -> Style {
        Style::new().fg(self[Role::Text]).bold()
    }

    pub fn muted(&self) -> Style {
        Style::new().fg(self[Role::Muted])
    }

    /// Keys, prompts and headings.
    pub fn accent(&self) -> Style {
        Style::new().fg(self[Role::Accent]).bold()
    }

    pub fn good(&self) -> Style {
        Style::new().fg(self[Role::Good]).bold()
    }

    pub fn bad(&self) -> Style {
        Style::new().fg(self[Role::Bad]).bold()
    }

    pub fn warning(&self) -> Style {
        Style::new().fg(self[Role::Warning])
    }

    /// The chosen row of a list, or the move that the board shows.
    pub fn selected(&self) -> Style {
        self.accent().reversed()
    }

    /// Sets the sides apart in text and charts, where white or black might not show.
    pub fn side(&self, side: Side) -> Style {
        if side == Side::White { self.strong() } else { self.accent() }
    }
}
