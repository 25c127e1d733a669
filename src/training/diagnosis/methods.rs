//! The faulty methods, each carried out on a position.

use super::Slip;
use crate::analysis::line::{PlyKind, plies};
use crate::game::{Maze, Move, PerSide, Position, Side, Square};
use crate::solver::{self, Count, Finish, Limits, Solver};

/// The answers that someone who makes `slip` would give, where `truth` is the right one. They may
/// have seen the contact or only counted, so a slip of counting is made on both results.
pub(super) fn answers(slip: Slip, position: &Position, truth: Finish) -> Vec<Finish> {
    let (count, projected) = (Count::of(position).finish(), solver::projected(position).finish());
    match slip {
        Slip::MissedContact if count != projected => vec![count],
        Slip::IgnoredWall if projected != truth => vec![projected],
        Slip::MissedContact | Slip::IgnoredWall | Slip::WrongLedger => Vec::new(),
        Slip::WrongJumper => {
            let plies = plies(position, &race_line(position));
            let jumps = plies.iter().filter(|ply| ply.kind == PlyKind::Jump && ply.tempo > 0);
            jumps.map(|jump| with_tempo(position, jump.before.mover().other())).collect()
        }
        Slip::DeniedJump => {
            let seen = [position.along(&race_line(position)), plain_walk(position)].concat();
            let denied = seen.into_iter().filter(is_denied_a_jump);
            denied.map(|at| with_tempo(position, at.mover())).collect()
        }
        Slip::WrongUnit => {
            // The free turns, the loser's steps to go at the end, and the lead in steps at the start.
            let steps = Side::BOTH.map(|side| position.steps_home(side));
            let halves = [truth, count].into_iter().flat_map(|finish| {
                [finish.margin() / 2, finish.margin().div_ceil(2)].map(|it| (finish.winner(), it))
            });
            let figures = halves.chain([(count.winner(), steps[0].abs_diff(steps[1]))]);
            figures.filter_map(|(winner, figure)| Finish::new(winner, figure)).collect()
        }
        // A step more or less on either route moves the result by two plies.
        Slip::Miscount => {
            let decided = [truth, count].into_iter().filter(|finish| finish.winner().is_some());
            let scores = decided.flat_map(|it| [-2, 2].map(|plies| it.score(Side::White) + plies));
            scores.filter_map(of_score).collect()
        }
        Slip::WrongMover => {
            let passed = position.passed();
            let on_foot = (projected == truth).then(|| solver::projected(&passed).finish());
            on_foot.into_iter().chain([Count::of(&passed).finish()]).collect()
        }
    }
}

fn of_score(for_white: i16) -> Option<Finish> {
    let winner = if for_white > 0 { Side::White } else { Side::Black };
    Finish::new(Some(winner), u8::try_from(for_white.unsigned_abs()).ok()?)
}

/// The count, with a step taken off the route of `jumper`.
fn with_tempo(position: &Position, jumper: Side) -> Finish {
    let mut steps = PerSide::from_fn(|side| position.steps_home(side));
    steps[jumper] = (steps[jumper] - 1).max(1);
    Count::new(steps, position.mover()).finish()
}

fn race_line(position: &Position) -> Vec<Move> {
    Solver::new(Limits::default()).line(&position.with_empty_hands()).unwrap_or_default()
}

/// The positions as each pawn follows its route, until one is home or stands in the other's way.
fn plain_walk(start: &Position) -> Vec<Position> {
    let mut routes =
        PerSide::from_fn(|side| start.maze().route(side, start.pawn(side)).into_iter());
    let step = |at: &Position| at.play(Move::Pawn(routes[at.mover()].next()?)).ok();
    std::iter::successors(Some(*start), step).collect()
}

/// Whether the mover faces the other pawn, and but for a wall would gain by jumping it.
fn is_denied_a_jump(position: &Position) -> bool {
    let (mover, maze) = (position.mover(), position.maze());
    let (from, over) = (position.pawn(mover), position.pawn(mover.other()));
    let open = Maze::empty(position.size());
    let distances = maze.distances(mover);
    let gains = |square| distances[square].saturating_add(2) <= distances[from];
    let behind = open.heading(from, over).and_then(|heading| open.step(over, heading));
    let goal = position.size().goal_row(mover);
    let looks_nearer =
        |square: Square| square.row().abs_diff(goal) < from.row().abs_diff(goal) || gains(square);
    let landings = position.pawn_moves();
    position.winner().is_none()
        && behind.is_some_and(|behind| looks_nearer(behind) && !landings.contains(&behind))
        && !landings.into_iter().any(gains)
}
