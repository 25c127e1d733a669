//! Words on a decision about walls, and on a move that gets it wrong.

use super::phrases::result_for;
use super::{Teller, Told};
use crate::analysis::cause::Comparison;
use crate::analysis::decision::{Ambush, Decision, takes_the_slot};
use crate::analysis::explain::fact::Trial;
use crate::analysis::ledger::{Ledger, meagre, turns_in_words};
use crate::analysis::line::{Ply, side_with_the_jump};
use crate::analysis::scene::Highlight;
use crate::analysis::threat::Threat;
use crate::analysis::walk::natural_moves;
use crate::game::{Move, Position, Wall};
use crate::text::spaced;

fn threat_of(ply: &Ply) -> Option<Threat> {
    let wall = ply.mv.wall()?;
    Some(Threat { before: ply.before, wall, ledger: Ledger::of(&ply.before, wall) })
}

/// "after b5 h4, White's h3h sends Black round by e4 and gains 2 turns".
fn sprung(Ambush { walk, threat }: &Ambush) -> String {
    // Only a wall that is proved to refute the walk is told of without a gain.
    let deed = if threat.turns() > 0 {
        threat.deed()
    } else {
        "gains no turn, but is the refutation".to_owned()
    };
    format!("after {}, {}'s {} {deed}", spaced(walk), threat.before.mover(), threat.wall)
}

/// How a wall that is right now fares a turn later, if it is then worse.
fn too_late(wall: &Threat, step: Move, reply: Move) -> Option<String> {
    let (other, later) = (wall.victim(), wall.before.after(step).after(reply));
    if later.winner().is_some() {
        return Some(format!("{other} gets home"));
    }
    match (later.play(Move::Wall(wall.wall)), reply.wall()) {
        (Err(_), Some(theirs)) if takes_the_slot(&wall.before, theirs, wall.wall) => {
            Some(format!("{other}'s {reply} takes the slot that {} needs", wall.wall))
        }
        (Err(_), _) => Some(format!("{other}'s {reply} makes {} illegal", wall.wall)),
        (Ok(_), _) => {
            let ledger = Ledger::of(&later, wall.wall);
            let deed = if ledger.theirs == 0 && reply.wall().is_none() {
                "walks past it to"
            } else {
                "plays"
            };
            (ledger.turns() < wall.turns()).then(|| {
                format!("{other} {deed} {reply}, and {} then {}", wall.wall, meagre(ledger.turns()))
            })
        }
    }
}

impl Teller<'_> {
    /// "White" at the start, and "after 2... h4, White" further down the line.
    fn whose_turn(&self, at: usize) -> String {
        let mover = self.plies[at].mover();
        at.checked_sub(1)
            .map_or(mover.to_string(), |it| format!("After {}, {mover}", self.played(it)))
    }

    pub(super) fn decision(&self, at: usize, decision: &Decision) -> Told {
        let (ply, who) = (self.plies[at], self.whose_turn(at));
        let (mv, mover, other) = (ply.mv, ply.mover(), ply.mover().other());
        let own = mv.wall().map_or(Highlight::Square(ply.landing()), Highlight::Wall);
        let (text, mut marks) = match decision {
            Decision::Keep => {
                let (need, marks) = self.need_of_the_wall(at);
                (
                    format!(
                        "{who} must keep the wall and walk: {mv} holds, and no wall does. {need}"
                    ),
                    marks,
                )
            }
            Decision::TwoRoutes(ambush) => {
                let rest = match Threat::best(&ply.after(), other).map(|it| it.turns()) {
                    Some(turns @ 1..) => format!("{other}'s best wall {}", turns_in_words(turns)),
                    _ => format!("no wall of {other}'s gains a turn"),
                };
                let text = format!(
                    "{who} must look beyond the shortest step: {}. {mv} keeps a second route \
                     within reach, and after it {rest}.",
                    sprung(ambush)
                );
                (text, ambush.threat.marks(Highlight::Feared))
            }
            Decision::Strike => {
                let wall = threat_of(&ply).expect("a strike is a wall");
                let late = natural_moves(&ply.before).into_iter().find_map(|step| {
                    let replies = natural_moves(&ply.before.after(step)).into_iter();
                    Some((step, replies.filter_map(|it| too_late(&wall, step, it)).next()?))
                });
                let late = late
                    .map_or("It cannot wait: no pawn move holds".to_owned(), |(step, why)| {
                        format!("It cannot wait: after {step}, {why}")
                    });
                let text = format!("{who} must strike now: {mv} {}. {late}.", wall.deed());
                (text, vec![Highlight::Lane(other, wall.detour())])
            }
            Decision::Slot(feared) => {
                let (wall, cost) = (feared.threat.wall, turns_in_words(ply.tempo));
                let how = if mv.wall().is_some_and(|it| it.crosses(wall)) {
                    "crosses"
                } else {
                    "overlaps"
                };
                let text = format!(
                    "{who} must stop {wall}: {}. {mv} {how} it, so it takes that slot, and {cost}.",
                    sprung(feared)
                );
                (text, feared.threat.marks(Highlight::Feared))
            }
            Decision::Seal(feared) => {
                let (wall, cost) = (feared.threat.wall, turns_in_words(ply.tempo));
                let text = format!(
                    "{who} must stop {wall}: {}. {mv} {cost} and closes that back way, so {wall} \
                     would shut {mover} in and is illegal.",
                    sprung(feared)
                );
                (text, feared.threat.marks(Highlight::Feared))
            }
            Decision::OneTwo(second) => {
                let text = format!(
                    "{who} has a one-two: {mv} {}, but prepares {}. As the pawns stand, that wall {} by itself, and with {mv} down it {}.",
                    meagre(ply.tempo),
                    second.wall,
                    meagre(Ledger::of(&ply.before, second.wall).turns()),
                    second.deed()
                );
                (text, second.marks(Highlight::Wall))
            }
            Decision::Wait => {
                let jump = match self.plies[at..].iter().any(Ply::is_jump) {
                    true => {
                        format!(", so it hands the jump to {}", side_with_the_jump(&ply.after()))
                    }
                    false => format!(", so {other} has to move first"),
                };
                let text = format!(
                    "{who} would like to pass, and waits with {mv}. A wall leaves the pawn where it \
                     is{jump}."
                );
                (text, Vec::new())
            }
        };
        marks.push(own);
        Told { text, at, marks }
    }

    /// What a wall that is kept at ply `at` is needed for, as a sentence.
    fn need_of_the_wall(&self, at: usize) -> (String, Vec<Highlight>) {
        let (ply, mover) = (self.plies[at], self.plies[at].mover());
        let now = Threat::best(&ply.before, mover).map_or(-1, |it| it.turns());
        let is_own_wall = |it: &Ply| it.mover() == mover && it.mv.wall().is_some();
        let placed = self.plies[at..].iter().position(is_own_wall).and_then(|plies| {
            let walk = self.analysis.line[at..at + plies].to_vec();
            Some(Ambush { walk, threat: threat_of(&self.plies[at + plies])? })
        });
        let on_foot = |side| Ambush::all(&ply.before, &[ply.mv], side).into_iter().next();
        let is_better = |it: &Ambush| it.threat.turns() > now.max(0) && it.walk.len() <= 8;
        if let Some(later) = placed.clone().filter(is_better).or(on_foot(mover).filter(is_better)) {
            let now = match now {
                1.. => format!("The best wall now {}", meagre(now)),
                _ => "No wall gains a turn yet".to_owned(),
            };
            return (
                format!("{now}, but {}.", sprung(&later)),
                later.threat.marks(Highlight::Wall),
            );
        }
        match (on_foot(mover.other()).filter(|it| it.threat.turns() > 0), placed) {
            (Some(feared), _) => (
                format!("It is needed in reserve, as there is danger ahead: {}.", sprung(&feared)),
                feared.threat.marks(Highlight::Feared),
            ),
            (None, Some(Ambush { threat, .. })) => (
                format!("It is needed later, and in the line goes down as {}.", threat.wall),
                vec![Highlight::Wall(threat.wall)],
            ),
            (None, None) => {
                (format!("With one wall fewer, no move of {mover}'s would hold."), Vec::new())
            }
        }
    }

    /// Why the player's move fails where walls decide. `missed` is what the line's move is for.
    pub(super) fn error(&self, trial: &Trial, missed: Option<&Decision>, better: &[Move]) -> Told {
        let plies = self.plies_of(trial);
        let (tried, good) = (plies[trial.at], Ply::new(&plies[trial.at].before, better[0]));
        let cause = missed.and_then(|it| cause_of_error(&plies[trial.at..], &good, it));
        let (text, marks) = match cause {
            Some((cause, marks)) => {
                let result = match trial.known.winner() {
                    None => "only draws".to_owned(),
                    Some(_) => result_for(tried.mover(), trial.known),
                };
                (format!("{} {result}: {cause}.", tried.mv), marks)
            }
            None => {
                let cause = Comparison::new(&tried.before, &trial.line[trial.at..], better).cause();
                (cause.text, cause.marks)
            }
        };
        Told { text, at: trial.at, marks }
    }
}

/// As a clause, where the decision that was missed accounts for the first of `plies`.
fn cause_of_error(
    plies: &[Ply],
    good: &Ply,
    missed: &Decision,
) -> Option<(String, Vec<Highlight>)> {
    let (tried, mover) = (plies[0], plies[0].mover());
    let spent = threat_of(&tried);
    let is_legal = |at: &Position, wall: Wall| at.play(Move::Wall(wall)).is_ok();
    let which = if tried.after().walls_in_hand(mover) == 0 { "the last wall" } else { "a wall" };
    Some(match (missed, spent) {
        (Decision::Slot(feared) | Decision::Seal(feared), _) => {
            let Threat { wall, .. } =
                Some(feared.threat).filter(|it| is_legal(&tried.after(), it.wall))?;
            let text = match spent {
                Some(_) if tried.after().walls_in_hand(mover) == 0 => {
                    format!(
                        "it spends the last wall, which was {mover}'s only defence against {wall}"
                    )
                }
                _ => format!("it does nothing to rule out {}'s {wall}", mover.other()),
            };
            (text, vec![Highlight::Feared(wall)])
        }
        (Decision::Strike, None) => {
            let (wall, reply) = (threat_of(good)?, plies.get(1)?.mv);
            let text = format!("the wall comes too late. {}", too_late(&wall, tried.mv, reply)?);
            let theirs = reply.wall().map(Highlight::Feared);
            (text, wall.marks(Highlight::Wall).into_iter().chain(theirs).collect())
        }
        (Decision::Strike, Some(spent)) if spent.turns() < good.tempo => (
            format!(
                "it {}, where {} {}",
                meagre(spent.turns()),
                good.mv,
                turns_in_words(good.tempo)
            ),
            spent.marks(Highlight::Wall),
        ),
        (Decision::Keep, Some(spent)) => (
            format!("it spends {which} too soon, and {}", meagre(spent.turns())),
            spent.marks(Highlight::Wall),
        ),
        (Decision::TwoRoutes(Ambush { walk, threat }), None) if walk[0] == tried.mv => (
            format!("it walks into {}'s {}, which {}", mover.other(), threat.wall, threat.deed()),
            threat.marks(Highlight::Feared),
        ),
        _ => return None,
    })
}
