//! Why a move is illegal, in words for the player who tried it.

use super::setup::misfit;
use super::{Bits, Move, Position, SetupError, Square, Wall};

/// Why a move may not be played. Its message names the cause.
///
/// ```
/// use quoridor_tempo::Position;
/// let refusal = Position::start().play("e5".parse()?).unwrap_err();
/// assert_eq!(refusal.to_string(), "White cannot reach e5 from e1 in one move");
/// # Ok::<(), quoridor_tempo::ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct IllegalMove(String);

impl Position {
    /// The position after a move.
    ///
    /// # Errors
    /// If the rules forbid the move.
    pub fn play(&self, mv: Move) -> Result<Position, IllegalMove> {
        objection(self, mv).map_or_else(|| Ok(self.after(mv)), Err)
    }
}

fn objection(position: &Position, mv: Move) -> Option<IllegalMove> {
    let cause = match (position.winner(), mv) {
        (Some(winner), _) => Some(format!("the game is over: {winner} is home")),
        (None, Move::Pawn(to)) => to_landing(position, to),
        (None, Move::Wall(wall)) => to_wall(position, wall),
    };
    cause.map(IllegalMove)
}

fn to_landing(position: &Position, to: Square) -> Option<String> {
    if position.pawn_moves().contains(&to) {
        return None;
    }
    let (mover, from, other) = (
        position.mover(),
        position.pawn(position.mover()),
        position.pawn(position.mover().other()),
    );
    let in_contact = position.maze().neighbours(Bits::of(from)).contains(other);
    let beside_other = position.maze().neighbours(Bits::of(other)).contains(to);
    Some(if !position.size().contains(to) {
        format!("{to} is off the {} board", position.size())
    } else if to == from {
        format!("{mover} is on {to} already, and there is no pass")
    } else if to == other {
        format!("{} stands on {to}", mover.other())
    } else if from.apart(to) == 1 {
        format!("a wall stands between {from} and {to}")
    } else if in_contact && beside_other {
        format!("the jump over {other} goes straight on, since nothing closes the square behind")
    } else if from.apart(other) == 1 && other.apart(to) == 1 {
        format!("a wall stops the jump from {from} to {to}")
    } else {
        format!("{mover} cannot reach {to} from {from} in one move")
    })
}

fn to_wall(position: &Position, wall: Wall) -> Option<String> {
    if position.walls_in_hand(position.mover()) == 0 {
        return Some(format!("{} has no walls in hand", position.mover()));
    }
    match misfit(position.maze(), wall) {
        Some(SetupError::WallRepeated(_)) => Some(format!("wall {wall} is there already")),
        Some(fault) => Some(fault.to_string()),
        None => position.shut_in_by(wall).map(|side| {
            let goal = position.size().goal_row(side) + 1;
            format!("wall {wall} would leave {side} no route to row {goal}")
        }),
    }
}
