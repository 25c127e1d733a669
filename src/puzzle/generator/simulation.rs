//! Mazes from simulated games between two players of modest skill.
//!
//! The bot's low levels could build them too, but rare motifs then take up to twice as long to find.

use super::dice::Dice;
use super::games::full_set;
use crate::analysis::walk::natural_moves;
use crate::game::{Bits, Move, Orientation, PerSide, Position, Side, Size, Square, Wall};

/// Plays from the start until `walls` are on the board. `None` if the game ends first.
pub(super) fn play(size: Size, walls: u8, dice: &mut Dice) -> Option<Position> {
    let mut game = Position::start_on(size, walls.max(full_set(size)).div_ceil(2));
    let opening = 2 * dice.between(size.height() / 4, (size.height() - 2) / 2);
    let eagerness = 55 + dice.below(30);
    // Pawns that block each other could walk for ever.
    for ply in 0..=u8::MAX {
        if game.maze().wall_count() == u32::from(walls) {
            return Some(game);
        }
        let is_urgent = Side::BOTH.into_iter().any(|side| game.steps_home(side) <= 2);
        let wants_wall = is_urgent || (ply >= opening && dice.chance(eagerness));
        let wall = if wants_wall { choose_wall(&game, dice) } else { None };
        game = game.after(match wall {
            Some(wall) => Move::Wall(wall),
            None => dice.pick(&natural_moves(&game))?,
        });
        if game.winner().is_some() {
            break;
        }
    }
    None
}

/// Players like a wall that gains steps, that builds on what stands, and that is near a pawn.
fn choose_wall(game: &Position, dice: &mut Dice) -> Option<Wall> {
    let (mover, maze) = (game.mover(), game.maze());
    if game.walls_in_hand(mover) == 0 {
        return None;
    }
    let routes = PerSide::from_fn(|side| -> Bits {
        maze.route(side, game.pawn(side)).into_iter().chain([game.pawn(side)]).collect()
    });
    let appeal = |wall: Wall| {
        // Nobody sees every wall.
        if dice.chance(35) {
            return None;
        }
        let added = |side: Side| {
            if !wall.may_cut(routes[side]) {
                return Some(0);
            }
            let steps = maze.with(wall).steps_home(side, game.pawn(side))?;
            Some(i32::from(steps) + 1 - routes[side].len() as i32)
        };
        let gain = (added(mover.other())? - added(mover)?).min(3);
        let nearness =
            Side::BOTH.map(|side| wall.anchor.apart(game.pawn(side))).into_iter().min()?;
        let across = i32::from(wall.is_horizontal());
        let noise = dice.below(24) as i32;
        Some((10 * gain + support(game, wall) + 4 * across - i32::from(nearness) + noise, wall))
    };
    maze.free_walls().filter_map(appeal).max().map(|(_, wall)| wall)
}

/// How well a wall joins others into a barrier: best in line with one, then square to one.
/// One that lies side by side with another mostly repeats its work.
fn support(game: &Position, wall: Wall) -> i32 {
    let (along, across) = match wall.orientation {
        Orientation::Horizontal => ((1, 0), (0, 1)),
        Orientation::Vertical => ((0, 1), (1, 0)),
    };
    let stands = |orientation: Orientation, ahead: i8, aside: i8| {
        let column = wall.anchor.column().checked_add_signed(ahead * along.0 + aside * across.0);
        let row = wall.anchor.row().checked_add_signed(ahead * along.1 + aside * across.1);
        column.zip(row).is_some_and(|(column, row)| {
            column < game.width()
                && row < game.height()
                && game.maze().anchors(orientation).contains(Square::new(column, row))
        })
    };
    let at_end = |end: i8| {
        if stands(wall.orientation, 2 * end, 0) {
            9
        } else if (-1..=1).any(|aside| stands(wall.orientation.turned(), end, aside)) {
            6
        } else {
            0
        }
    };
    let doubled = [-1, 1].into_iter().any(|aside| stands(wall.orientation, 0, aside));
    at_end(-1) + at_end(1) - if doubled { 4 } else { 0 }
}
