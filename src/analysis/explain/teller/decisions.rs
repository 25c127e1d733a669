//! Words on a decision about walls.

use super::plans::{race_then, way_past};
use super::{Teller, Told};
use crate::analysis::cause::kept_for;
use crate::analysis::decision::{Ambush, Decision, takes_the_slot};
use crate::analysis::ledger::{Ledger, meagre, turns_in_words};
use crate::analysis::line::{Ply, side_with_the_jump};
use crate::analysis::scene::Highlight;
use crate::analysis::threat::Threat;
use crate::game::Move;
use crate::text::spaced;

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
pub(super) fn too_late(wall: &Threat, step: Move, reply: Move) -> Option<String> {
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
        let (text, mut marks) = match decision {
            Decision::Keep => {
                let (wall, why) = kept_for(&self.plies[at..]).unzip();
                let why = why.map_or(
                    format!("With one wall fewer, no move of {mover}'s would hold"),
                    |it| format!("In best play it goes on {it}"),
                );
                let text = format!(
                    "{who} must keep the wall and walk: {mv} holds, and no wall does. {why}."
                );
                (text, Vec::from_iter(wall.map(Highlight::Wall)))
            }
            Decision::TwoRoutes(ambush) => {
                let rest = match Threat::best(&ply.after(), other).map(|it| it.turns()) {
                    Some(turns @ 1..) => format!("{other}'s best wall {}", turns_in_words(turns)),
                    _ => format!("no wall of {other}'s gains a turn"),
                };
                let way = way_past(&ply, &[ambush.threat])
                    .map_or(format!("{mv} keeps a second route within reach"), |it| it.text);
                let text = format!(
                    "{who} must step with care: {}. {way}, and then {rest}.",
                    sprung(ambush)
                );
                (text, ambush.threat.marks(Highlight::Feared))
            }
            Decision::Strike => {
                let wall = ply.threat().expect("a strike is a wall");
                let [from, to] = wall.gap().expect("it lengthens the route");
                let late = wall.too_late().and_then(|[step, reply]| {
                    Some(format!("It cannot wait: after {step}, {}", too_late(&wall, step, reply)?))
                });
                let jump = self.next_leap(at + 1, mover).map(|it| {
                    format!("A wall also hands the jump to {mover}, who takes it at {}", it.mv)
                });
                let text = format!(
                    "{who} must strike now: {mv} shuts the gap from {from} to {to}, which {}{}. {}.",
                    wall.deed(),
                    race_then(&ply.before, &[mv]),
                    late.or(jump).unwrap_or("No pawn move holds".to_owned())
                );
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
        marks.push(Highlight::of(mv));
        Told { text, at, marks }
    }
}
