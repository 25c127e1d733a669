//! Words on what happens where the pawns meet.

use std::ops::Range;

use super::phrases::{
    colour_rule, jumps_gained, lanes, last_handover, route_after, tempi, turn_denied,
};
use super::{Teller, Told};
use crate::analysis::explain::fact::Trial;
use crate::analysis::line::{Ply, PlyKind, numbered_from, pawn_plies};
use crate::analysis::route::{by_corners, next_squares};
use crate::analysis::scene::Highlight;
use crate::game::{Maze, Square, Wall};
use crate::text::listed;

/// For a sentence that starts with no name.
fn uncapitalised(sentence: &str) -> String {
    sentence[..1].to_lowercase() + &sentence[1..]
}

/// What closes the square behind the other pawn, which stands next to the mover.
fn closer_of_jump(ply: &Ply) -> Option<String> {
    let (from, over, maze) = (ply.before.pawn(ply.mover()), ply.other_pawn(), ply.before.maze());
    let heading = maze.heading(from, over).filter(|&heading| maze.step(over, heading).is_none())?;
    let closes = |wall: &Wall| Maze::empty(maze.size()).with(*wall).step(over, heading).is_none();
    Some(match maze.size().beside(over, heading) {
        Some(_) => format!("wall {}", maze.walls().into_iter().find(closes)?),
        None => "edge".to_owned(),
    })
}

impl Teller<'_> {
    /// Both pawns' ways to the meeting at ply `at`, from where the colours last changed hands.
    fn approach(&self, text: String, at: usize, mark: Highlight) -> Told {
        let from = last_handover(&self.plies, at).map_or(0, |last| last + 1);
        let marks = [mark].into_iter().chain(lanes(&self.plies[from..at])).collect();
        Told { text, at: from, marks }
    }

    pub(super) fn jump(&self, at: usize) -> Told {
        let ply = self.plies[at];
        let (jumper, other, over) = (ply.mover(), ply.mover().other(), ply.other_pawn());
        let (rule, played) = (colour_rule(&self.plies, at), self.played(at));
        let meeting = match at == 0 {
            true => format!("The pawns touch, and {jumper} is to move, so it has the jump"),
            false if self.plies[at - 1].kind != PlyKind::Step => rule,
            false => format!("The routes meet on {over}, and {}", uncapitalised(&rule)),
        };
        let worth = match ply.tempo {
            0 => format!("is only one step along {jumper}'s route, and gains nothing"),
            _ => format!("covers two steps of {jumper}'s route, and gains a tempo"),
        };
        let text = match closer_of_jump(&ply) {
            None => format!("{meeting}: {played} {worth}."),
            Some(closer) => {
                format!(
                    "{meeting}. The {closer} behind {other} turns it diagonal: {played} {worth}."
                )
            }
        };
        self.approach(text, at, Highlight::Landing(jumper, ply.landing()))
    }

    pub(super) fn leapfrog(&self, run: Range<usize>) -> Told {
        let jumps = &self.plies[run.clone()];
        let text = format!(
            "A jump keeps the pawn on its colour, so each one hands the next to the other side, and the pawns leapfrog: {}. Each of these jumps gains a tempo.",
            numbered_from(&self.analysis.position, run.start, &self.analysis.line[run.clone()])
        );
        Told {
            text,
            at: run.start,
            marks: jumps.iter().map(|it| Highlight::Landing(it.mover(), it.landing())).collect(),
        }
    }

    pub(super) fn dodge(&self, trial: &Trial) -> Told {
        let tried = trial.tried();
        let (mover, name) = (tried.mover(), trial.name());
        let result = trial.known.short();
        let text = match (trial.known == self.analysis.known, tried.tempo) {
            (true, -1) => format!(
                "{mover} can dodge that jump with {name}, but the step aside costs the same tempo: it is {result} either way."
            ),
            (true, _) => {
                format!("{mover} can dodge that jump with {name}, but it is {result} either way.")
            }
            (false, _) if trial.rule_behind().is_some() => {
                format!(
                    "Keeping away only puts the jump off, and costs {mover} more: after {name} it is {result}."
                )
            }
            (false, _) => {
                format!("Keeping away would cost {mover} more: after {name} it is {result}.")
            }
        };
        Told { text, at: trial.at, marks: vec![Highlight::Square(tried.landing())] }
    }

    pub(super) fn near_miss(&self, at: usize) -> Told {
        let ply = self.plies[at];
        let when = at
            .checked_sub(1)
            .map_or("at the start".into(), |it| format!("after {}", self.played(it)));
        let jumps: Vec<Ply> = pawn_plies(&ply.before).filter(Ply::is_jump).collect();
        let why = match listed(jumps.iter().map(Ply::landing), "or") {
            _ if jumps.is_empty() => "it has no square to land on".to_owned(),
            landings => {
                format!("a jump to {landings} does not run along its route and gains nothing")
            }
        };
        let text = format!(
            "The pawns touch {when}, and {} has the jump. But {why}, so the count holds.",
            ply.mover()
        );
        let marks =
            jumps.iter().map(|jump| Highlight::Landing(ply.mover(), jump.landing())).collect();
        Told { text, at, marks }
    }

    pub(super) fn held_up(&self, at: usize) -> Told {
        let ply = self.plies[at];
        let (mover, other, over) = (ply.mover(), ply.mover().other(), ply.other_pawn());
        let stands = match at.checked_sub(1) {
            Some(last) => format!("After {}, {other} stands on {over}", self.played(last)),
            None => format!("{other} stands on {over}"),
        };
        let turns = turn_denied(&ply);
        let cause = match &turns {
            Some(turns) => format!(
                "{stands}, where {mover} must turn to {}. With no wall behind {other}, a jump goes straight on",
                listed(turns, "or")
            ),
            None => format!(
                "{stands}, {mover}'s next square, and the walls leave no jump along the route"
            ),
        };
        let deed = if ply.is_jump() { "the jump" } else { "the step" };
        // In a draw no later reason tells how the side that waits came by the jump.
        let is_drawn = self.analysis.known.winner().is_none();
        let handover = if is_drawn && ply.is_jump() {
            format!(", and hands the next jump to {other}")
        } else {
            String::new()
        };
        let text = format!(
            "{cause}, so no pawn move brings {mover} nearer home: {deed} {} costs {}{handover}.",
            self.played(at),
            tempi(ply.tempo)
        );
        let landing = match ply.is_jump() {
            true => Highlight::Landing(mover, ply.landing()),
            false => Highlight::Lane(mover, vec![ply.landing()]),
        };
        Told {
            text,
            at,
            marks: turns.into_iter().flatten().map(Highlight::Square).chain([landing]).collect(),
        }
    }

    pub(super) fn trap(&self, trial: &Trial) -> Told {
        let (ply, tried) = (self.plies[trial.at], trial.tried());
        let (mover, name, upshot) = (ply.mover(), trial.name(), self.upshot(trial));
        let opening = match ply.tempo {
            0.. => format!(
                "{} and {name} are equally short, but {mover} must choose with care",
                self.played(trial.at)
            ),
            _ if tried.is_jump() => format!("{mover} could jump toward home"),
            _ if next_squares(&ply.before, mover, ply.before.pawn(mover)).len() > 1 => {
                format!("{mover} has a shortest way home through {}", tried.landing())
            }
            _ => format!("{mover}'s way home runs through {}", tried.landing()),
        };
        let text = format!("{opening}. {}", trial.by_the_rule(&format!("after {name} {upshot}")));
        Told { text, at: trial.at, marks: trial.marks() }
    }

    pub(super) fn give_way(&self, trap: &Trial) -> Told {
        let (at, ply) = (trap.at, self.plies[trap.at]);
        let (mover, played, later) = (ply.mover(), self.played(at), &self.plies[at + 1..]);
        let trap_square = trap.tried().landing();
        let mut marks = vec![Highlight::Trap(trap_square), Highlight::Square(ply.landing())];
        let treads = |square| later.iter().any(|it| it.mover() == mover && it.landing() == square);
        let route = route_after(&self.plies, at, mover);
        let deed = if ply.is_jump() {
            format!("jumps off its route with {played}")
        } else if treads(ply.before.pawn(mover)) || treads(trap_square) {
            format!("waits with {played}")
        } else if route.contains(&trap_square) {
            format!("keeps away with {played}")
        } else {
            let corners = by_corners(ply.landing(), &route);
            marks = vec![
                Highlight::Route(mover, [vec![ply.landing()], route].concat()),
                Highlight::Trap(trap_square),
            ];
            format!("takes a longer route with {played} ({corners})")
        };
        let text = format!(
            "So {mover} {deed}, at a cost of {}{}. That is cheaper: it is {} and not {}.",
            tempi(ply.tempo),
            self.gain_of_giving_way(trap).map(|gain| format!(", and {gain}")).unwrap_or_default(),
            self.analysis.known.short(),
            trap.known.short()
        );
        Told { text, at, marks }
    }

    /// How the line goes better than the trap for the side that stays out of it.
    fn gain_of_giving_way(&self, trap: &Trial) -> Option<String> {
        let (mover, later) = (self.plies[trap.at].mover(), &self.plies[trap.at + 1..]);
        let (other, tried) = (mover.other(), trap.tried().mv);
        let reaches =
            |side, square| later.iter().position(|it| it.mover() == side && it.landing() == square);
        // Where the pawn would have been jumped or blocked, if both come by there all the same.
        let meeting = trap.setbacks().first().map(|&it| trap.plies[it].other_pawn());
        let follows = |&square: &Square| {
            reaches(other, square).zip(reaches(mover, square)).is_some_and(|(a, b)| a < b)
        };
        let is_blocked = |side, ply: &Ply| ply.mover() == side && ply.is_held_up();
        let [own, theirs] = [mover, other].map(|side| jumps_gained(later, side));
        let [own_in_trap, theirs_in_trap] =
            [mover, other].map(|side| jumps_gained(&trap.plies[trap.at..], side));
        let leap = later.iter().find(|ply| ply.is_leap_of(mover));
        if let Some(jump) = leap.filter(|_| own_in_trap == 0) {
            Some(format!(
                "later gains a tempo back by jumping to {}, a jump that it does not get after {tried}",
                jump.mv
            ))
        } else if let Some(block) = later.iter().find(|ply| is_blocked(other, ply)) {
            Some(format!("later takes {} itself, in {other}'s way", block.other_pawn()))
        } else if let Some(square) = meeting.filter(follows) {
            Some(format!("lets {other} pass {square} first"))
        } else if later.iter().all(|ply| {
            // To a reader, a wall in the way blocks as a pawn does.
            let hinders = ply.is_jump() || ply.mv.wall().is_some();
            !is_blocked(mover, ply) && (ply.mover() == mover || !hinders)
        }) {
            Some("is then neither jumped nor blocked".to_owned())
        } else {
            let is_better = own + theirs_in_trap > theirs + own_in_trap;
            is_better.then(|| {
                format!(
                    "the jumps that follow go {own} to {theirs} for {mover}, against {own_in_trap} to {theirs_in_trap} after {tried}"
                )
            })
        }
    }
}
