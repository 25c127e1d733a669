//! Words on what happens where the pawns meet.

use std::ops::Range;

use super::phrases::{is_held_up, lanes, last_handover, route_after, setbacks, tempi, turn_denied};
use super::{Teller, Told};
use crate::analysis::explain::fact::Trial;
use crate::analysis::line::{Ply, PlyKind, numbered_from, pawn_plies};
use crate::analysis::scene::Mark;
use crate::game::{Maze, Square, Wall};
use crate::solver::Count;
use crate::text::{counted, listed};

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
    fn approach(&self, text: String, at: usize, mark: Mark) -> Told {
        let from = last_handover(&self.plies, at).map_or(0, |last| last + 1);
        let marks = [mark].into_iter().chain(lanes(&self.plies[from..at])).collect();
        Told { text, at: from, marks }
    }

    pub(super) fn jump(&self, at: usize) -> Told {
        let ply = self.plies[at];
        let (jumper, other, over) = (ply.mover(), ply.mover().other(), ply.other_pawn());
        let (rule, played) = (self.colour_rule(&self.plies, at), self.played(at));
        let meeting = match at == 0 {
            true => format!("The pawns touch, and {jumper} is to move, so it has the jump"),
            false if self.plies[at - 1].kind != PlyKind::Step => rule,
            false => format!("The routes meet on {over}. {rule}"),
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
        self.approach(text, at, Mark::Landing(jumper, ply.landing()))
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
            marks: jumps.iter().map(|it| Mark::Landing(it.mover(), it.landing())).collect(),
        }
    }

    pub(super) fn dodge(&self, trial: &Trial) -> Told {
        let tried = self.plies_of(trial)[trial.at];
        let (mover, name) = (tried.mover(), self.tried(trial));
        let result = trial.known.short();
        let text = match (trial.known == self.analysis.known, tried.tempo) {
            (true, -1) => format!(
                "{mover} can dodge that jump with {name}, but the step aside costs the same tempo: it is {result} either way."
            ),
            (true, _) => {
                format!("{mover} can dodge that jump with {name}, but it is {result} either way.")
            }
            (false, _) => format!(
                "Keeping out of reach would cost {mover} more: after {name} it is {result}."
            ),
        };
        Told { text, at: trial.at, marks: vec![Mark::Square(tried.landing())] }
    }

    pub(super) fn near_miss(&self, at: usize) -> Told {
        let ply = self.plies[at];
        let when = at
            .checked_sub(1)
            .map_or("at the start".into(), |it| format!("after {}", self.played(it)));
        let jumps: Vec<Ply> = pawn_plies(&ply.before).filter(Ply::is_jump).collect();
        let why = match listed(jumps.iter().map(Ply::landing), "or") {
            _ if jumps.is_empty() => "it has no square to land on".to_owned(),
            landings => format!("a jump to {landings} would not cover two steps of its route"),
        };
        let text = format!(
            "The pawns touch {when}, and {} has the jump. But {why}, so the count holds.",
            ply.mover()
        );
        let marks = jumps.iter().map(|jump| Mark::Landing(ply.mover(), jump.landing())).collect();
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
        let text = format!(
            "{cause}, so no pawn move brings {mover} nearer home: {} costs {}.",
            self.played(at),
            tempi(ply.tempo)
        );
        let landing = match ply.is_jump() {
            true => Mark::Landing(mover, ply.landing()),
            false => Mark::Lane(mover, vec![ply.landing()]),
        };
        Told {
            text,
            at,
            marks: turns.into_iter().flatten().map(Mark::Square).chain([landing]).collect(),
        }
    }

    pub(super) fn trap(&self, trial: &Trial) -> Told {
        let (ply, tried) = (self.plies[trial.at], self.plies_of(trial)[trial.at]);
        let (mover, name, upshot) =
            (ply.mover(), self.tried(trial), self.upshot(trial, trial.at + 1));
        let opening = match ply.tempo {
            0.. => format!(
                "{mover} could go by {} or by {}, and must choose with care",
                ply.mv, tried.mv
            ),
            _ if tried.is_jump() => format!("{mover} could jump toward home"),
            _ if pawn_plies(&ply.before).filter(|it| it.tempo >= 0).count() > 1 => {
                format!("The best of {mover}'s shortest ways home runs through {}", tried.landing())
            }
            _ => format!("{mover}'s way home runs through {}", tried.landing()),
        };
        let text =
            format!("{opening}. {}", self.by_the_rule(trial, &format!("after {name} {upshot}")));
        Told { text, at: trial.at, marks: self.marks_of(trial) }
    }

    pub(super) fn give_way(&self, trap: &Trial) -> Told {
        let (at, ply) = (trap.at, self.plies[trap.at]);
        let (mover, other) = (ply.mover(), ply.mover().other());
        let trap_plies = self.plies_of(trap);
        // Where the pawn would have been jumped or blocked.
        let scene_of_it =
            setbacks(&trap_plies, at + 1, mover).first().map(|&it| trap_plies[it].other_pawn());
        let reaches = |side, square: Square| {
            self.plies[at..].iter().position(|it| it.mover() == side && it.landing() == square)
        };
        let lets_pass = scene_of_it.filter(|&square| {
            reaches(other, square)
                .is_some_and(|first| reaches(mover, square).is_none_or(|own| first < own))
        });
        let own_jump = self.plies[at + 1..].iter().find(|it| it.is_jump() && it.tempo > 0);
        let later = &self.plies[at + 1..];
        let is_blocked = |side, ply: &Ply| ply.mover() == side && is_held_up(ply);
        let blocks = later.iter().find(|ply| is_blocked(other, ply));
        let gain = if let Some(jump) = own_jump.filter(|it| it.mover() == mover) {
            format!(", and later jumps to {} itself", jump.mv)
        } else if let Some(block) = blocks {
            format!(", and later takes {} itself, in {other}'s way", block.other_pawn())
        } else if let Some(square) = lets_pass {
            format!(", and lets {other} pass {square} first")
        } else if later.iter().any(|ply| is_blocked(mover, ply)) {
            String::new()
        } else if later.iter().all(|ply| ply.mover() == mover || !ply.is_jump()) {
            ", and is then neither jumped nor blocked".to_owned()
        } else if trap_plies[at..].iter().any(|ply| is_blocked(mover, ply)) {
            ", and is then never blocked".to_owned()
        } else {
            String::new()
        };
        let balance = format!(
            "That costs {}, but is cheaper: it is {} and not {}",
            tempi(ply.tempo),
            self.analysis.known.short(),
            trap.known.short()
        );
        let leaves = if ply.is_jump() { "jumps off" } else { "steps off" };
        let text =
            format!("So {mover} {leaves} its route with {}{gain}. {balance}.", self.played(at));
        let marks = vec![Mark::Trap(trap_plies[at].landing()), Mark::Square(ply.landing())];
        Told { text, at, marks }
    }

    pub(super) fn standoff(&self, trials: &[Trial]) -> Told {
        let tried: Vec<Ply> = trials.iter().map(|trial| self.plies_of(trial)[trial.at]).collect();
        let way = |ply: &Ply| [vec![ply.landing()], route_after(&[*ply], 0, ply.mover())].concat();
        let mut marks: Vec<Mark> = tried.iter().map(|ply| Mark::Trap(ply.landing())).collect();
        let fate = |trial: &Trial| match self.rule_behind(trial) {
            Some(_) => "after which it is jumped and loses",
            None if self.loses_the_plain_race(trial) => "which loses the plain race",
            None => "which loses",
        };
        let cause = match &tried[..] {
            [white, black] => {
                let shared = way(white).into_iter().find(|square| way(black).contains(square));
                marks.extend(shared.map(Mark::Square));
                let standoff = match shared {
                    Some(square) => format!(
                        "Both ways home run through {square}, and neither pawn can afford to make for it"
                    ),
                    None => "Neither pawn can afford to set off".to_owned(),
                };
                format!(
                    "{standoff}. White may not go to {}, {}, nor Black to {}, {}",
                    white.landing(),
                    fate(&trials[0]),
                    black.landing(),
                    fate(&trials[1])
                )
            }
            [only] => format!(
                "{} may not go on to {}, which loses, but it can keep {} from getting home",
                only.mover(),
                only.landing(),
                only.mover().other()
            ),
            _ => "Neither side can force its way home".to_owned(),
        };
        let at = trials.iter().map(|trial| trial.at).min().unwrap_or(0);
        let when =
            at.checked_sub(1).map(|last| format!("After {} it is a standoff. ", self.played(last)));
        Told {
            text: format!("{}{cause}. So the line repeats.", when.unwrap_or_default()),
            at,
            marks,
        }
    }

    /// Whether nothing more happens in a trial than that the count runs out.
    fn loses_the_plain_race(&self, trial: &Trial) -> bool {
        let plies = self.plies_of(trial);
        plies[trial.at + 1..].iter().all(|ply| ply.tempo == 0 && ply.mv.wall().is_none())
    }

    pub(super) fn goes_first(&self, trial: &Trial) -> Told {
        let tried = self.plies_of(trial)[trial.at];
        let (mover, other, name) = (tried.mover(), tried.mover().other(), self.tried(trial));
        let count = Count::of(&tried.after());
        let upshot = match self.loses_the_plain_race(trial) {
            true => format!(
                "it no longer holds {other} back. {other} is to move and needs {} to {mover}'s {}, so it is {}",
                counted(count.steps(other), "step"),
                count.steps(mover),
                trial.known.short()
            ),
            false => self.upshot(trial, trial.at + 1),
        };
        let clause = format!("if {mover} goes first with {name}, {upshot}");
        Told { text: self.by_the_rule(trial, &clause), at: trial.at, marks: self.marks_of(trial) }
    }
}
