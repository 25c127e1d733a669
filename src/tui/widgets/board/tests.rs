use std::collections::HashSet;

use super::*;
use crate::game::testing::position;
use crate::game::{Charset, Maze, Size};
use crate::tui::testing::{PLAIN, text_of};
use crate::tui::theme::{self, Depth, Display, Role};

fn drawn(board: &Board, height: u16, flipped: bool, theme: &Theme) -> (Geometry, Buffer) {
    let geometry =
        Split::new(Rect::new(3, 2, 120, height), board.setup.size, flipped).unwrap().board;
    let mut buf = Buffer::empty(geometry.area());
    board.draw(&geometry, &mut buf, theme);
    (geometry, buf)
}

#[test]
fn a_board_in_lines_shows_every_kind_of_mark() {
    let position = position("a2c2 / d3 / b1 c4 / 1 1 / 1 / 5x5");
    let mut board = Board::of(&position);
    let walls = [("a4h", WallKind::Marked), ("d1v", WallKind::Refused), ("a3v", WallKind::Preview)];
    board.walls = walls.map(|(wall, kind)| (wall.parse().unwrap(), kind)).into();
    board.cursor = "a1".parse().ok();
    board.number_routes(&position, &Side::BOTH, &[], false);
    let theme = PLAIN.adapt(Theme::default());
    let text = |height| text_of(&drawn(&board, height, false, &theme).1);
    insta::assert_snapshot!(format!("{}\n\n{}", text(10), text(6)));
}

#[test]
fn every_square_and_wall_can_be_clicked_where_it_is_drawn() {
    let size = Size::new(4, 5).unwrap();
    let (theme, empty) = (Theme::default(), Board::of(&Position::start_on(size, 1)));
    for (height, flipped) in
        [10, 12, 17, 22, 32].into_iter().flat_map(|it| [(it, false), (it, true)])
    {
        let (geometry, _) = drawn(&empty, height, flipped, &theme);
        for square in size.squares() {
            assert_eq!(geometry.hit(geometry.centre(square)), Some(Move::Pawn(square)));
        }
        for wall in Maze::empty(size).free_walls() {
            let board = empty.clone().marking(Some(wall));
            let (_, buf) = drawn(&board, height, flipped, &theme);
            let colour = theme[Role::MarkedWall];
            let painted =
                buf.area.positions().filter(|&it| [buf[it].fg, buf[it].bg].contains(&colour));
            let hits: HashSet<_> = painted.filter_map(|point| geometry.hit(point)).collect();
            assert!(hits.contains(&Move::Wall(wall)), "{wall} at height {height}: {hits:?}");
            assert!(hits.iter().all(|hit| hit.wall().is_some()), "{wall}: {hits:?}");
        }
    }
}

#[test]
fn two_walls_in_a_line_stay_two() {
    let theme = Theme::default();
    let board = Board::of(&position("a2c2 / / b1 c4 / 0 0 / 1 / 5x5"));
    let (geometry, buf) = drawn(&board, 12, false, &theme);
    let y = geometry.centre("a3".parse().unwrap()).y + 1;
    let row = (buf.area.left()..buf.area.right())
        .map(|x| if buf[(x, y)].fg == theme[Role::Wall] { '#' } else { ' ' });
    assert_eq!(String::from_iter(row).trim(), "####### #######");
}

#[test]
fn a_second_label_never_hides_a_wall() {
    let theme = Theme::default();
    let mut board = Board::of(&position("a2 / / d1 d4 / 0 0 / 1 / 5x5"));
    let walled = |board: &Board, height| {
        let (_, buf) = drawn(board, height, false, &theme);
        buf.content.iter().filter(|cell| [cell.fg, cell.bg].contains(&theme[Role::Wall])).count()
    };
    let heights = [10, 12, 17, 22, 27];
    let bare = heights.map(|height| walled(&board, height));
    Side::BOTH
        .into_iter()
        .for_each(|side| board.number_route(side, &["a3".parse().unwrap()], false));
    assert_eq!(heights.map(|height| walled(&board, height)), bare);
}

#[test]
fn the_largest_board_fits_the_standard_window_at_full_scale() {
    let split = Split::new(Rect::new(1, 1, 78, 22), Size::new(11, 11).unwrap(), false).unwrap();
    assert!(!split.board.is_compact() && split.panel.width >= 28, "{split:?}");
}

#[test]
fn the_two_colours_differ_on_every_row_in_every_theme() {
    let (board, nowhere) =
        (Board::of(&position("/ / a3 e3 / 0 0 / 1 / 5x5")), tempfile::tempdir().unwrap());
    for name in theme::names(nowhere.path()) {
        for (depth, charset) in [Depth::None, Depth::Basic, Depth::Palette, Depth::True]
            .into_iter()
            .flat_map(|depth| [(depth, Charset::Unicode), (depth, Charset::Ascii)])
        {
            let display = Display { depth, charset };
            let theme = display.adapt(theme::load(&name, nowhere.path()).unwrap());
            let (geometry, mut buf) = drawn(&board, 12, false, &theme);
            display.finish(&mut buf);
            for row in 0..5 {
                let [b, c, d] =
                    [1, 2, 3].map(|column| &buf[geometry.centre(Square::new(column, row))]);
                assert!(b != c && b == d, "{name}, {display:?}, row {row}");
            }
        }
    }
}

#[test]
fn walls_in_hand_are_stacked_at_their_owners_end() {
    let (board, theme) =
        (Board::of(&position("/ / e1 e9 / 2 12 / 1")), PLAIN.adapt(Theme::default()));
    let stacks = |flipped| {
        let text = text_of(&drawn(&board, 20, flipped, &theme).1);
        text.lines()
            .map(|row| row.chars().skip(38).collect::<String>())
            .collect::<Vec<_>>()
            .concat()
    };
    assert_eq!(stacks(false), format!("{}12╺━╺━", "╺━".repeat(7)));
    assert_eq!(stacks(true), format!("╺━╺━12{}", "╺━".repeat(7)));
}
