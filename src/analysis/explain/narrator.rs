//! Goes through a line and gathers the sentences for it.

use super::free_turns;
use crate::analysis::Analysis;
use crate::analysis::line::{Ply, PlyKind, numbered_from, plies};
use crate::game::{Move, Position};
use crate::solver::{Outcome, Solver, Verdict};
use crate::text::counted;

/// A line may have many turning points; more than a few are better seen on the board.
const MOST_EVENTS: usize = 4;
const MOST_EVENTS_IN_A_DRAW: usize = 2;

pub(super) struct Narrator<'a> {
    pub facts: &'a Analysis,
    pub verdict: Verdict,
    pub plies: Vec<Ply>,
    pub solver: &'a mut Solver,
    sentences: Vec<String>,
}

/// Some of the mover's options: those that do best among them, and how well.
pub(super) struct Alternatives {
    pub moves: Vec<Move>,
    pub verdict: Verdict,
}

impl<'a> Narrator<'a> {
    pub fn new(facts: &'a Analysis, verdict: Verdict, solver: &'a mut Solver) -> Narrator<'a> {
        Narrator {
            facts,
            verdict,
            plies: plies(&facts.position, &facts.line),
            solver,
            sentences: Vec::new(),
        }
    }

    pub fn tell(mut self) -> Vec<String> {
        self.summary();
        let is_event = |ply: &Ply| ply.kind != PlyKind::Step || ply.tempo != 0;
        let events: Vec<usize> =
            (0..self.plies.len()).filter(|&at| is_event(&self.plies[at])).collect();
        let drawn = self.verdict.winner().is_none();
        let (told, untold) = events.split_at(events.len().min(if drawn {
            MOST_EVENTS_IN_A_DRAW
        } else {
            MOST_EVENTS
        }));
        self.choice_of_route(events.first().copied().unwrap_or(self.plies.len()));
        for &at in told {
            match self.plies[at].kind {
                PlyKind::Wall(ledger) => self.wall(at, ledger),
                PlyKind::Step => self.step_off_route(at),
                PlyKind::Jump | PlyKind::DiagonalJump => self.jump(at),
            }
        }
        if !self.plies.iter().any(|ply| ply.is_jump() || ply.tempo != 0) {
            self.near_miss();
        }
        let shifts = untold.iter().filter(|&&at| self.plies[at].tempo != 0).count();
        if drawn {
            self.say("Neither side can force its way home first, and the line repeats.".into());
        } else if shifts > 0 {
            self.say(format!(
                "Later in the line, a tempo is won or lost on {}.",
                counted(shifts, "more move")
            ));
        }
        self.walls_kept();
        let free_turns = free_turns::sentence(self.facts, self.verdict, self.solver);
        self.sentences.extend(free_turns);
        self.sentences
    }

    fn summary(&mut self) {
        let (Analysis { position, projected, .. }, verdict) = (self.facts, self.verdict);
        let projected = *projected;
        let count = self.facts.count();
        let by_count = count.finish();
        let mover = position.mover();
        if projected.finish() != by_count {
            let on_foot = if position.walls_left() > 0 { "on foot " } else { "" };
            self.say(format!(
                "The count says {}, but {on_foot}contact makes it {}.",
                by_count.short(),
                projected.short()
            ));
        } else if position.walls_left() == 0 {
            self.say(match self.facts.pawns_meet() {
                true => {
                    "The pawns stand next to each other in this line, but the count holds.".into()
                }
                false => "The pawns do not meet in this line, and the count holds.".into(),
            });
        }
        if position.walls_left() > 0 {
            let (walls, s) = if position.walls_left() == 1 { ("wall", "s") } else { ("walls", "") };
            let effect = match verdict == projected {
                true if self.facts.line.iter().any(|mv| mv.wall().is_some()) => "cancel out".into(),
                true => format!("change{s} nothing"),
                false => format!("make{s} it {}", verdict.short()),
            };
            self.say(match projected.finish() == by_count {
                true => format!(
                    "On foot it is {}, and the {walls} in hand {effect}.",
                    projected.short()
                ),
                false => format!("The {walls} in hand {effect}."),
            });
        }
        if [verdict, projected].map(Verdict::finish) == [by_count; 2]
            && count.steps(mover) == count.steps(mover.other())
        {
            self.say("Equal routes go to the side to move, by 1.".into());
        }
    }

    pub fn say(&mut self, sentence: String) {
        self.sentences.push(sentence);
    }

    /// Moves that start at ply `at` of the line, with their numbers.
    pub fn name(&self, at: usize, moves: &[Move]) -> String {
        numbered_from(&self.facts.position, at, moves)
    }

    /// The move that the line plays at ply `at`, with its number.
    pub fn played(&self, at: usize) -> String {
        self.name(at, &[self.plies[at].mv])
    }

    /// The best of `moves`. `None` if there are none, or if the solver ran out.
    pub fn best_of(
        &mut self,
        position: &Position,
        moves: impl IntoIterator<Item = Move>,
    ) -> Option<Alternatives> {
        let mut valued = Vec::new();
        for mv in moves {
            valued.push((mv, self.solver.verdict(&position.after(mv)).ok()?));
        }
        let verdict = valued
            .iter()
            .map(|&(_, verdict)| verdict)
            .max_by_key(|verdict| verdict.score(position.mover()))?;
        let mut moves: Vec<Move> = valued
            .into_iter()
            .filter(|option| option.1 == verdict)
            .map(|option| option.0)
            .collect();
        moves.sort_by_cached_key(Move::to_string);
        Some(Alternatives { moves, verdict })
    }
}

/// The mover's pawn moves, described.
pub(super) fn pawn_plies(position: &Position) -> impl Iterator<Item = Ply> {
    position.pawn_moves().into_iter().map(|to| Ply::new(position, Move::Pawn(to)))
}

/// "wins by 3", "loses by 1" or "draws", as the mover of `position` sees `verdict`.
pub(super) fn for_mover(position: &Position, verdict: Verdict) -> String {
    match verdict.winner() {
        None => "draws".into(),
        Some(winner) if winner == position.mover() => format!("wins by {}", verdict.margin()),
        Some(_) => format!("loses by {}", verdict.margin()),
    }
}

/// The same for a move that does worse than the best.
pub(super) fn falls_short(position: &Position, verdict: Verdict) -> String {
    match verdict.outcome(position.mover()) {
        Outcome::Win => format!("wins by only {}", verdict.margin()),
        Outcome::Draw => "only draws".into(),
        Outcome::Loss => for_mover(position, verdict),
    }
}
