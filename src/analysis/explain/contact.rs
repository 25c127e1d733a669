//! Sentences on what happens where the pawns meet.

use super::narrator::{Narrator, falls_short, for_mover, pawn_plies};
use crate::analysis::line::{Ply, PlyKind, in_contact, plies};
use crate::game::{Bits, Move, Square};
use crate::text::listed;

/// The most plies of a refutation that fit in a sentence.
const LONGEST_REFUTATION: usize = 8;

/// With walls in hand each side question is dear, so only the first plies are searched for one.
const PLIES_SEARCHED_WITH_WALLS: usize = 4;

fn tempo_change(tempo: i16) -> String {
    match tempo {
        1.. => "gains a tempo".into(),
        0 => "gains nothing".into(),
        -1 => "costs a tempo".into(),
        _ => format!("costs {} tempi", -tempo),
    }
}

/// The squares next to `from` that are one step nearer home for the mover of `ply`.
fn next_squares(ply: &Ply, from: Square) -> Vec<Square> {
    let maze = ply.before.maze();
    let distances = maze.distances(ply.mover());
    maze.neighbours(Bits::of(from)).filter(|&next| distances[next] < distances[from]).collect()
}

/// Whether the other pawn stands on the mover's only next square.
fn is_in_the_way(ply: &Ply) -> bool {
    next_squares(ply, ply.before.pawn(ply.mover())) == [ply.before.pawn(ply.mover().other())]
}

/// What closes the square behind the other pawn, which stands next to the mover.
fn closer_of_jump(ply: &Ply) -> Option<&'static str> {
    let (from, over) = (ply.before.pawn(ply.mover()), ply.before.pawn(ply.mover().other()));
    let maze = ply.before.maze();
    let heading = maze.heading(from, over)?;
    match (maze.step(over, heading), maze.size().beside(over, heading)) {
        (Some(_), _) => None,
        (None, Some(_)) => Some("The wall"),
        (None, None) => Some("The board's edge"),
    }
}

impl Narrator<'_> {
    pub(super) fn jump(&mut self, at: usize) {
        let ply = self.plies[at];
        let (jumper, other) = (ply.mover(), ply.mover().other());
        let (played, change) = (self.played(at), tempo_change(ply.tempo));
        let closing = at.checked_sub(1).filter(|&previous| {
            let previous = &self.plies[previous];
            ply.tempo > 0 && previous.kind == PlyKind::Step && !in_contact(&previous.before)
        });
        if let Some(previous) = closing {
            self.say(format!("{other} closes the gap with {}.", self.played(previous)));
        }
        let over = ply.before.pawn(other);
        match closer_of_jump(&ply) {
            Some(closer) => self.say(format!(
                "{closer} behind {other} turns {jumper}'s jump diagonal, and {played} {change}."
            )),
            None if ply.tempo < 0 && is_in_the_way(&ply) => {
                let turns = listed(next_squares(&ply, over), "or");
                self.say(format!(
                    "{other} stands on {over}, where {jumper} needs to turn to {turns}."
                ));
                self.say(format!("A jump must go straight on, so {played} {change}."));
            }
            None if ply.tempo == 0 => self.say(format!(
                "{jumper} jumps with {played}, but that is only one step nearer home and {change}."
            )),
            None => self.say(format!("{jumper} jumps with {played}, which {change}.")),
        }
        match closing {
            Some(previous) => self.keeping_away(previous),
            None if ply.tempo < 0 => {
                self.plain_walk(at);
                self.other_ways(at);
            }
            None => {}
        }
    }

    /// Why the pawns meet and nothing comes of it.
    pub(super) fn near_miss(&mut self) {
        let Some(at) = self.plies.iter().position(|ply| in_contact(&ply.before)) else { return };
        let (before, mover) = (self.plies[at].before, self.plies[at].mover());
        let when = at
            .checked_sub(1)
            .map_or("At the start".into(), |at| format!("After {}", self.played(at)));
        match pawn_plies(&before).filter(Ply::is_jump).max_by_key(|jump| jump.tempo) {
            None => self.say(format!("{when} {mover} has no square to jump to.")),
            // Nobody is tempted by a jump that leads backward.
            Some(jump) if (-1..=0).contains(&jump.tempo) => self.say(format!(
                "{when} {mover} could jump to {}, but that {}.",
                jump.mv,
                tempo_change(jump.tempo)
            )),
            Some(_) => {}
        }
    }

    /// What else a pawn could do where every move loses ground.
    fn other_ways(&mut self, at: usize) {
        let Ply { before, mv, .. } = self.plies[at];
        if pawn_plies(&before).any(|option| option.tempo >= 0) {
            return;
        }
        match pawn_plies(&before).count() {
            1 => self.say(format!("{} has no other pawn move.", before.mover())),
            _ => self.compare(
                at,
                pawn_plies(&before).filter(|option| option.mv != mv).collect(),
                "Another pawn move",
            ),
        }
    }

    /// Why the side that closed the gap did not stay out of reach.
    fn keeping_away(&mut self, at: usize) {
        let before = self.plies[at].before;
        let away: Vec<Ply> = pawn_plies(&before).filter(|ply| !in_contact(&ply.after())).collect();
        if away.is_empty() {
            return self
                .say(format!("{} had no pawn move that kept out of reach.", before.mover()));
        }
        self.compare(at, away, "Keeping away");
    }

    /// How the best of `options` does against the line's move at ply `at`.
    fn compare(&mut self, at: usize, options: Vec<Ply>, name: &str) {
        let before = self.plies[at].before;
        let Some(best) = self.best_of(&before, options.iter().map(|ply| ply.mv)) else { return };
        let is_aside = |ply: &Ply| ply.kind == PlyKind::Step && ply.tempo == -1;
        let mut named = options.iter().filter(|ply| best.moves.contains(&ply.mv));
        let dodge = if named.all(is_aside) { "Stepping aside" } else { name };
        let moves = listed(best.moves.iter().map(|&mv| self.name(at, &[mv])), "or");
        self.say(match best.verdict == self.verdict {
            true => format!(
                "{dodge} does not help: {moves} {} as well.",
                for_mover(&before, best.verdict)
            ),
            false => format!("{dodge} is worse: {moves} {}.", falls_short(&before, best.verdict)),
        });
    }

    /// A plain step that gets no nearer home.
    pub(super) fn step_off_route(&mut self, at: usize) {
        let ply = self.plies[at];
        let (mover, other) = (ply.mover(), ply.mover().other());
        if is_in_the_way(&ply) && pawn_plies(&ply.before).all(|option| option.tempo < 0) {
            let over = ply.before.pawn(other);
            self.say(format!("{other} stands on {over}, {mover}'s next square, and no jump gets {mover} nearer home."));
        }
        let way = if ply.tempo == -1 { "aside" } else { "back" };
        self.say(format!(
            "{mover} steps {way} with {}, which {}.",
            self.played(at),
            tempo_change(ply.tempo)
        ));
        self.plain_walk(at);
    }

    /// How walking on would fail, at a ply where the line does something else.
    fn plain_walk(&mut self, at: usize) {
        let before = self.plies[at].before;
        let forward = pawn_plies(&before).filter(|ply| ply.tempo >= 0).map(|ply| ply.mv);
        if let Some(best) = self.best_of(&before, forward)
            && best.verdict != self.verdict
        {
            let refutation = self.refutation(at, best.moves[0]);
            self.say(format!("Walking on {}: {refutation}.", falls_short(&before, best.verdict)));
        }
    }

    /// The first place, before ply `until`, where it matters which shortest route a pawn takes.
    pub(super) fn choice_of_route(&mut self, until: usize) {
        let dear = self.facts.position.walls_left() > 0;
        for at in 0..until.min(if dear { PLIES_SEARCHED_WITH_WALLS } else { usize::MAX }) {
            let Ply { before, mv, .. } = self.plies[at];
            for option in pawn_plies(&before).filter(|option| option.tempo == 0 && option.mv != mv)
            {
                let Some(other) = self.best_of(&before, [option.mv]) else { return };
                if other.verdict != self.verdict {
                    let (played, result) = (self.played(at), falls_short(&before, other.verdict));
                    let refutation = self.refutation(at, option.mv);
                    return self.say(format!(
                        "{}'s route matters: {} is as short as {played}, but {result}{}.",
                        before.mover(),
                        self.name(at, &[option.mv]),
                        if refutation == self.name(at, &[option.mv]) {
                            String::new()
                        } else {
                            format!(" ({refutation})")
                        },
                    ));
                }
            }
        }
    }

    /// `mv` at ply `at`, and best play up to the first jump or wall if that comes soon.
    fn refutation(&mut self, at: usize, mv: Move) -> String {
        let after = self.plies[at].before.after(mv);
        let line = self.solver.line(&after).unwrap_or_default();
        let blow = plies(&after, &line)
            .iter()
            .take(LONGEST_REFUTATION - 1)
            .position(|ply| ply.kind != PlyKind::Step);
        self.name(at, &[&[mv], &line[..blow.map_or(0, |index| index + 1)]].concat())
    }
}
