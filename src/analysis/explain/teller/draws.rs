//! Words on a race that never ends.

use super::phrases::{route_after, turn_denied};
use super::{Teller, Told};
use crate::analysis::explain::fact::Trial;
use crate::analysis::line::Ply;
use crate::analysis::route::along;
use crate::analysis::scene::Highlight;
use crate::game::{Side, Square};
use crate::solver::Count;
use crate::text::counted;

/// Where the mover of a trial is first kept from turning.
fn junction_lost(trial: &Trial) -> Option<Square> {
    let mut own = trial.plies[trial.at..].iter().step_by(2);
    own.find(|ply| turn_denied(ply).is_some()).map(Ply::other_pawn)
}

/// Whether nothing more happens in a trial than that the count runs out.
fn loses_the_plain_race(trial: &Trial) -> bool {
    trial.plies[trial.at + 1..].iter().all(|ply| ply.tempo == 0 && ply.mv.wall().is_none())
}

impl Teller<'_> {
    pub(super) fn standoff(&self, trials: &[Trial]) -> Told {
        let tried: Vec<Ply> = trials.iter().map(Trial::tried).collect();
        let shared = self.shared_square(&tried);
        let is_jumped = |nth: usize| trials[nth].rule_behind().is_some();
        let runner = (0..trials.len()).find(|&nth| {
            trials.len() == 2 && is_jumped(nth) && loses_the_plain_race(&trials[1 - nth])
        });
        let junction = runner.and_then(|nth| junction_lost(&trials[nth]));
        let cause = match (runner, &tried[..]) {
            (Some(nth), _) => {
                let (runner, waiter) = (tried[nth].mover(), tried[1 - nth].mover());
                let blocked = junction
                    .map(|square| format!(", finds {waiter} on {square} when it must turn there,"));
                format!(
                    "{waiter} would lose a plain race, so it lies in wait with the jump: if {runner} goes on to {}, it is jumped{} and loses",
                    tried[nth].landing(),
                    blocked.unwrap_or_default()
                )
            }
            (None, [white, black]) => format!(
                "Whoever goes on first loses: White by entering {}, and Black by entering {}",
                white.landing(),
                black.landing()
            ),
            (None, [only]) => format!(
                "{} loses if it goes on to {}, but it can keep {} from getting home",
                only.mover(),
                only.landing(),
                only.mover().other()
            ),
            (None, _) => "Neither side can force its way home".to_owned(),
        };
        let ways = match (junction, shared) {
            (Some(square), _) => {
                format!("Both pawns are heading for the junction {square}, and the line repeats. ")
            }
            (None, Some(square)) => {
                format!("Both ways home run through {square}, and the line repeats. ")
            }
            (None, None) => "The line repeats. ".to_owned(),
        };
        let marks = tried
            .iter()
            .map(|ply| Highlight::Trap(ply.landing()))
            .chain(junction.or(shared).map(Highlight::Square));
        // Best seen at a moment when both squares are empty.
        let is_clear = |ply: &Ply| {
            tried
                .iter()
                .all(|it| Side::BOTH.iter().all(|&side| ply.before.pawn(side) != it.landing()))
        };
        let clearest =
            trials.iter().map(|trial| trial.at).min_by_key(|&at| (!is_clear(&self.plies[at]), at));
        Told { text: format!("{ways}{cause}."), at: clearest.unwrap_or(0), marks: marks.collect() }
    }

    /// A square at the standoff that is on a shortest route of each pawn.
    fn shared_square(&self, tried: &[Ply]) -> Option<Square> {
        let [white, black] = tried else { return None };
        let ahead =
            |ply: &Ply| [vec![ply.landing()], route_after(&[*ply], 0, ply.mover())].concat();
        let whole = |side| along(&self.analysis.position, side, &self.analysis.line);
        let first_of =
            |one: Vec<Square>, other: Vec<Square>| one.into_iter().find(|it| other.contains(it));
        first_of(ahead(white), ahead(black))
            .or_else(|| first_of(ahead(black), whole(Side::White)))
            .or_else(|| first_of(ahead(white), whole(Side::Black)))
    }

    pub(super) fn goes_first(&self, trial: &Trial) -> Told {
        let tried = trial.tried();
        let (mover, other, name) = (tried.mover(), tried.mover().other(), trial.name());
        let count = Count::of(&tried.after());
        let upshot = match loses_the_plain_race(trial) {
            true => format!(
                "it no longer holds {other} back. {other} is to move and needs {} to {mover}'s {}, so it is {}",
                counted(count.steps(other), "step"),
                count.steps(mover),
                trial.known.short()
            ),
            false => self.upshot(trial),
        };
        let clause = format!("if {mover} goes first with {name}, {upshot}");
        Told { text: trial.by_the_rule(&clause), at: trial.at, marks: trial.marks() }
    }
}
