//! Words on the cause of an error, where walls decide.

use super::decisions::too_late;
use super::plans::{race_then, sprung, they, too_little};
use super::{Teller, Told};
use crate::analysis::explain::fact::{Fault, Trial};
use crate::analysis::ledger::{Ledger, meagre, turns_in_words};
use crate::analysis::line::Ply;
use crate::analysis::plan::WallPlan;
use crate::analysis::scene::Highlight;
use crate::analysis::threat::Threat;
use crate::game::{Move, Position, Wall};
use crate::text::spaced;

impl Teller<'_> {
    /// Why the player's move fails where walls decide.
    pub(super) fn error(&self, trial: &Trial, fault: &Fault) -> Told {
        let tried = trial.tried();
        let (mover, other, spent) = (tried.mover(), tried.mover().other(), tried.threat());
        let is_last = tried.after().walls_in_hand(mover) == 0;
        let which = if is_last { "the last wall" } else { "a wall" };
        let (cause, at, marks) = match fault {
            Fault::Allows { plan, guarded } => {
                let (name, later) = (plan.name(), plan.line.get(2).and_then(|it| it.wall()));
                let then = sprung(plan, &tried.before, they(plan));
                let cause = match (spent, guarded, later) {
                    (Some(_), Some(wall), _) if is_last => format!(
                        "it spends the last wall, which was {mover}'s only defence against {wall}."
                    ),
                    (.., Some(wall)) => format!(
                        "{mover} can still strike with {wall}, but {other} hits back with {name}. {then}"
                    ),
                    (Some(_), ..) => {
                        format!("it spends {which}, and allows {other}'s {name}. {then}")
                    }
                    (None, ..) => format!("it walks into {other}'s {name}. {then}"),
                };
                (cause, plan.last().0, plan.marks(Highlight::Feared))
            }
            Fault::HandsOverTheJump { .. } => {
                let cause = format!(
                    "by the colours of the pawns' squares the jump is {mover}'s, and any wall hands the jump to {other}. This one {}{}.",
                    turns_in_words(tried.tempo),
                    race_then(&tried.before, &[tried.mv])
                );
                (cause, 0, vec![Highlight::of(tried.mv)])
            }
            Fault::Spoils { plan, line } => {
                let first = plan.walls[0].1;
                let theirs = line.iter().skip(1).step_by(2).filter_map(|it| it.wall());
                let marks = theirs.map(Highlight::Feared).chain([Highlight::Wall(first.wall)]);
                (spoilt(plan, &tried.before, line), 0, marks.collect())
            }
            Fault::FallsShort { line } => {
                let after = tried.after();
                let first = match spent {
                    Some(wall) if wall.ledger.own > wall.ledger.theirs => format!(
                        "it spends {which}, lengthens {mover}'s own way, and {}",
                        turns_in_words(wall.turns())
                    ),
                    Some(wall) if wall.turns_the_race() => {
                        format!(
                            "it spends {which} and {}, which is not enough",
                            meagre(wall.turns())
                        )
                    }
                    Some(wall) => format!("it spends {which}, and {}", too_little(&wall)),
                    None => match line.get(1).and_then(|&it| Ply::new(&after, it).threat()) {
                        Some(wall) if wall.turns() > 0 => {
                            format!("it allows {other}'s {}, which {}", wall.wall, wall.deed())
                        }
                        _ if tried.tempo < 0 => format!(
                            "it comes no nearer home, and so {}",
                            turns_in_words(tried.tempo)
                        ),
                        _ => format!("it leaves {other} ahead on foot"),
                    },
                };
                let next = line.get(1).map(|&reply| (reply, after.after(reply)));
                let rest = match next.filter(|it| it.1.winner().is_none() && !is_last) {
                    None => format!("No wall follows{}", race_then(&tried.before, &[tried.mv])),
                    Some((reply, at)) => match Threat::best(&at, mover) {
                        Some(best) => {
                            format!("After {reply}, {mover}'s {} {}", best.wall, too_little(&best))
                                + ", and no wall gains more"
                        }
                        None => format!("After {reply}, no wall lengthens {other}'s route"),
                    },
                };
                let marks = spent.map(|it| it.marks(Highlight::Wall));
                (format!("{first}. {rest}."), 0, marks.unwrap_or_default())
            }
        };
        // The margin of best play would only be taken for that of the line which is shown.
        Told { text: format!("{} loses: {cause}", tried.mv), at: trial.at + at, marks }
    }
}

/// What becomes of a plan's first wall after `line`, which starts with the error.
fn spoilt(plan: &WallPlan, start: &Position, line: &[Move]) -> String {
    let (at, wall) = plan.walls[0];
    if at == 0
        && let Some(why) = too_late(&wall, line[0], line[1])
    {
        return format!("the wall comes too late. {why}.");
    }
    let there = start.after_all(line);
    let fate = |wall: Wall| match there.play(Move::Wall(wall)) {
        Ok(_) => {
            let ledger = Ledger::of(&there, wall);
            let own = format!(", as it lengthens {}'s own way", plan.side);
            meagre(ledger.turns()) + if ledger.own > plan.walls[0].1.ledger.own { &own } else { "" }
        }
        Err(_) => "is illegal".to_owned(),
    };
    format!(
        "it spoils {}, which {} in the line after {}. After {}, {}'s {} {}.",
        wall.wall,
        turns_in_words(wall.turns()),
        plan.line[0],
        spaced(line),
        plan.side,
        wall.wall,
        fate(wall.wall)
    )
}
