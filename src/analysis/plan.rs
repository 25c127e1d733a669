//! What a side's walls threaten: its proved win against a pawn that only races.
//!
//! Best play often hides the threat, since the loser steps round it, and then throws walls about to
//! narrow the margin. Here a wall goes down only where no step would keep the win.

use itertools::Itertools;

use super::line::{Ply, pawn_plies, plies};
use super::scene::Highlight;
use super::threat::Threat;
use crate::game::{Move, Position, Side, Wall};
use crate::solver::{Outcome, Solver, Unsolved, projected};

/// A threat that takes longer could not be seen from the start.
const MOST_PLIES: usize = 24;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct WallPlan {
    pub side: Side,
    /// It ends on the move with which the side takes the lead on foot.
    pub line: Vec<Move>,
    /// The side's, of which there is one at least, each with its place in the line.
    pub walls: Vec<(usize, Threat)>,
    pub end: Position,
}

impl WallPlan {
    /// How `side` wins after the moves of `opening`. `None` if it does not, or needs no wall.
    pub fn after(
        start: &Position,
        opening: &[Move],
        side: Side,
        solver: &mut Solver,
    ) -> Result<Option<WallPlan>, Unsolved> {
        let mut line = opening.to_vec();
        let mut end = start.after_all(&line);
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
        let own = plies(start, &line).into_iter().enumerate().filter(|it| it.1.mover() == side);
        let walls = Vec::from_iter(own.filter_map(|(at, ply)| Some((at, ply.threat()?))));
        Ok((!walls.is_empty()).then_some(WallPlan { side, line, walls, end }))
    }

    pub fn last(&self) -> (usize, Threat) {
        self.walls[self.walls.len() - 1]
    }

    pub fn threats(&self) -> Vec<Threat> {
        self.walls.iter().map(|it| it.1).collect()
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

/// What becomes of a plan against the move that meets it. The mover wins all along.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Parry {
    /// It ends when the plan is spent and the mover leads on foot, or at a wall that is ruled out.
    pub line: Vec<Move>,
    pub ruled_out: Option<Wall>,
}

impl Parry {
    /// Each of the plan's walls goes down once the mover has walked as far as it does in the plan.
    pub fn of(
        start: &Position,
        first: Move,
        plan: &WallPlan,
        solver: &mut Solver,
    ) -> Result<Parry, Unsolved> {
        let walked =
            |line: &[Move]| line.iter().step_by(2).filter(|it| it.wall().is_none()).count();
        let (mut line, mut walls) = (vec![first], plan.walls.iter().peekable());
        loop {
            let at = start.after_all(&line);
            let is_met = walls.peek().is_none() && leads_on_foot(&at, start.mover());
            if is_met || at.winner().is_some() || line.len() >= 2 * MOST_PLIES {
                return Ok(Parry { line, ruled_out: None });
            } else if at.mover() == start.mover() {
                line.push(plainest_win(&at, solver)?);
                continue;
            }
            match walls.next_if(|it| walked(&line) >= walked(&plan.line[..it.0])) {
                Some((_, it)) if at.play(Move::Wall(it.wall)).is_err() => {
                    return Ok(Parry { line, ruled_out: Some(it.wall) });
                }
                Some((_, it)) => line.push(Move::Wall(it.wall)),
                None => line.push(racing_move(&at)),
            }
        }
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
