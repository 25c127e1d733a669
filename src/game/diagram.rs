//! A position as text: drawn, or in words.

use super::{Orientation, Position, Side, Square, Wall};
use crate::text::{counted, listed};

/// Which characters a drawing may use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Charset {
    #[default]
    Unicode,
    Ascii,
}

/// The board, a line a row and a line between rows. A `marked` wall is drawn apart from the rest.
pub(crate) fn diagram(position: &Position, marked: Option<Wall>, charset: Charset) -> String {
    let (empty, placed, proposed) = match charset {
        // Unlike the plain lines and dots, these are one cell wide under East Asian settings too.
        Charset::Unicode => ('∙', ['▬', '▮'], ['╍', '╏']),
        Charset::Ascii => ('.', ['=', '|'], ['#', '#']),
    };
    let (width, height) = (usize::from(position.width()), usize::from(position.height()));
    let mut grid = vec![vec![' '; 4 * width]; 2 * height - 1];
    let centre = |square: Square| {
        (2 * (height - 1 - usize::from(square.row())), 4 * usize::from(square.column()) + 1)
    };
    for square in position.size().squares() {
        let (line, x) = centre(square);
        grid[line][x] = match square {
            _ if square == position.pawn(Side::White) => 'W',
            _ if square == position.pawn(Side::Black) => 'B',
            _ => empty,
        };
    }
    let walls = position.walls().into_iter().map(|wall| (wall, placed));
    let marked = marked.filter(|wall| wall.is_on(position.size()));
    for (wall, [across, upright]) in walls.chain(marked.map(|wall| (wall, proposed))) {
        let (line, x) = centre(wall.anchor);
        match wall.orientation {
            Orientation::Horizontal => grid[line - 1][x - 1..x + 6].fill(across),
            Orientation::Vertical => (line - 2..=line).for_each(|y| grid[y][x + 2] = upright),
        }
    }
    let mut lines: Vec<String> = Vec::new();
    for (line, cells) in grid.iter().enumerate() {
        let label = if line % 2 == 0 { (height - line / 2).to_string() } else { String::new() };
        lines.push(format!("{label:>2} {}", String::from_iter(cells)).trim_end().to_owned());
    }
    let letters = (0..position.width()).map(|column| Square::new(column, 0).column_letter());
    lines.push(letters.fold(" ".to_owned(), |line, letter| format!("{line}   {letter}")));
    lines.join("\n")
}

/// The position as sentences, for a screen reader.
pub(crate) fn in_words(position: &Position) -> Vec<String> {
    let size = position.size();
    let mut sentences =
        vec![format!("The board is {} wide and {} high.", size.width(), size.height())];
    for side in Side::BOTH {
        let hand = match position.walls_in_hand(side) {
            0 => "no walls".to_owned(),
            walls => counted(walls, "wall"),
        };
        let (pawn, goal) = (position.pawn(side), size.goal_row(side) + 1);
        sentences.push(format!("{side} is on {pawn}, runs to row {goal} and has {hand} in hand."));
    }
    let (horizontal, vertical): (Vec<Wall>, Vec<Wall>) =
        position.walls().into_iter().partition(|wall| wall.is_horizontal());
    if horizontal.is_empty() && vertical.is_empty() {
        sentences.push("There are no walls on the board.".to_owned());
    }
    for (name, walls) in [("Horizontal", horizontal), ("Vertical", vertical)] {
        if !walls.is_empty() {
            sentences.push(format!("{name} walls: {}.", listed(walls, "and")));
        }
    }
    sentences.push(format!("{} is to move.", position.mover()));
    sentences
}
