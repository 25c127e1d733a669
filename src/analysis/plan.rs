//! What a side's walls threaten: its proved win against a pawn that only races.
//!
//! Best play often hides the threat, since the loser steps round it, and then throws walls about to
//! narrow the margin. Here a wall goes down only where no step would keep the win.

use itertools::Itertools;

use super::ledger::Ledger;
use super::line::{Ply, pawn_plies};
use super::scene::Highlight;
use super::threat::Threat;
use crate::game::{Move, Position, Side, Wall};
use crate::solver::{Outcome, Solver, Unsolved, projected};

/// A threat that takes longer could not be seen from the start.
const MOST_PLIES: usize = 24;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Plan {
    pub side: Side,
    /// It ends on the move with which the side takes the lead on foot.
    pub line: Vec<Move>,
    /// The side's, of which there is one at least, each with its place in the line.
    pub walls: Vec<(usize, Threat)>,
    pub end: Position,
}

impl Plan {
    /// How `side` wins after the moves of `opening`. `None` if it does not, or needs no wall.
    pub fn after(
        start: &Position,
        opening: &[Move],
        side: Side,
        solver: &mut Solver,
    ) -> Result<Option<Plan>, Unsolved> {
        let mut line = opening.to_vec();
        let mut end = line.iter().fold(*start, |at, &mv| at.after(mv));
        if solver.outcome_for(&end, side)? != Outcome::Win {
            return Ok(None);
        }
        while !leads_on_foot(&end, side) {
            let next = match end.mover() == side {
                _ if line.len() >= MOST_PLIES => return Ok(None),
                true => plainest_win(&end, solver)?,
                false => racing_move(&end),
            };
            line.push(next);
            end = end.after(next);
        }
        let threat = |(at, (before, mv)): (usize, (Position, &Move))| {
            let wall = mv.wall().filter(|_| before.mover() == side)?;
            Some((at, Threat { before, wall, ledger: Ledger::of(&before, wall) }))
        };
        let along = start.along(&line).into_iter().zip(&line).enumerate();
        let walls = Vec::from_iter(along.filter_map(threat));
        Ok((!walls.is_empty()).then_some(Plan { side, line, walls, end }))
    }

    pub fn last(&self) -> (usize, Threat) {
        self.walls[self.walls.len() - 1]
    }

    /// What its walls gain together.
    pub fn turns(&self) -> i16 {
        self.walls.iter().map(|(_, it)| it.turns()).sum()
    }

    /// "h4h + f4h".
    pub fn name(&self) -> String {
        self.walls.iter().map(|(_, it)| it.wall).join(" + ")
    }

    /// Its walls, and the way home that they leave.
    pub fn marks(&self, kind: fn(Wall) -> Highlight) -> Vec<Highlight> {
        let earlier = self.walls.iter().rev().skip(1).map(|(_, it)| kind(it.wall));
        self.last().1.marks(kind).into_iter().chain(earlier).collect()
    }
}

pub(crate) fn leads_on_foot(position: &Position, side: Side) -> bool {
    position.winner().or_else(|| projected(position).winner()) == Some(side)
}

/// What a move leaves of the race on foot, for the side that makes it.
fn race_after(ply: &Ply) -> i16 {
    match ply.after().winner() {
        Some(_) => i16::MAX,
        None => projected(&ply.after()).score(ply.mover()),
    }
}

/// The best move of the race on foot. Of equals, it takes the one that a wall hurts least.
pub(crate) fn racing_move(position: &Position) -> Move {
    let harm = |ply: &Ply| {
        let is_on = ply.after().winner().is_none();
        is_on
            .then(|| Threat::best(&ply.after(), ply.mover().other()))
            .flatten()
            .map(|it| it.turns())
    };
    let best = pawn_plies(position).max_set_by_key(|ply| (race_after(ply), ply.tempo));
    best.into_iter().min_by_key(harm).expect("a pawn always has a move").mv
}

/// For a mover that wins: the racing move if that does, and else the win that does most for the race.
pub(crate) fn plainest_win(position: &Position, solver: &mut Solver) -> Result<Move, Unsolved> {
    let step = racing_move(position);
    if solver.outcome_for(&position.after(step), position.mover())? == Outcome::Win {
        return Ok(step);
    }
    let wins = solver.holding_moves(position)?.into_iter().map(|mv| Ply::new(position, mv));
    Ok(wins.rev().max_by_key(race_after).expect("a won position has a winning move").mv)
}
