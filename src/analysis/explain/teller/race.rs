//! Words on the race as a whole: the routes, the count and the result.

use itertools::Itertools;

use super::phrases::{result_for, tempi};
use super::{Teller, Told};
use crate::analysis::explain::fact::Trial;
use crate::analysis::ledger::turns_in_words;
use crate::analysis::line::{Ply, PlyKind};
use crate::analysis::route::{along, by_corners};
use crate::analysis::scene::Highlight;
use crate::game::Side;
use crate::text::{counted, listed};

/// A tally names no more moves than this.
const MOST_SHIFTS: usize = 3;

impl Teller<'_> {
    /// Both routes, followed by `more`.
    fn routes(&self, more: &str) -> Told {
        let position = &self.analysis.position;
        let routes = Side::BOTH.map(|side| (side, along(position, side, &self.analysis.line)));
        let [white, black] = routes
            .each_ref()
            .map(|(side, route)| (route.len(), by_corners(position.pawn(*side), route)));
        let steps = counted(white.0, "step");
        let text = format!(
            "White needs {steps} ({}) and Black {} ({}). {more}",
            white.1, black.0, black.1
        );
        Told {
            text,
            at: 0,
            marks: routes.map(|(side, route)| Highlight::Route(side, route)).into(),
        }
    }

    fn unmarked(&self, text: String) -> Told {
        Told { text, at: 0, marks: Vec::new() }
    }

    pub(super) fn steps(&self) -> Told {
        self.routes("Steps go by the walls alone, as if the other pawn were not there.")
    }

    pub(super) fn count(&self) -> Told {
        let (count, mover) = (self.analysis.count(), self.analysis.position.mover());
        let [first, second] = [mover, mover.other()].map(|side| count.arrival_ply(side));
        let race = match count.steps(mover) == count.steps(mover.other()) {
            true => format!("Equal routes go to the mover, on ply {first} against {second}"),
            false => format!(
                "{mover} moves first, so that is ply {first} against {}'s {second}",
                mover.other()
            ),
        };
        let (by_count, projected) = (count.finish(), self.analysis.projected);
        let is_plain = !self.plies.iter().any(Ply::is_event);
        let result = if is_plain && !self.analysis.pawns_meet() {
            format!("{}, and the pawns do not meet", by_count.short())
        } else if self.analysis.position.walls_left() > 0 && projected.finish() != by_count {
            format!(
                "the count says {}, and with no wall in hand their meeting would make it {}",
                by_count.short(),
                projected.short()
            )
        } else {
            format!("the count says {}", by_count.short())
        };
        self.routes(&format!("{race}: {result}."))
    }

    pub(super) fn tally(&self) -> Told {
        let shifts: Vec<(usize, &Ply)> =
            self.plies.iter().enumerate().filter(|(_, ply)| ply.tempo != 0).collect();
        let phrase = |side: Side, tempo: i16| {
            format!("{side} {} {}", if tempo > 0 { "gains" } else { "loses" }, tempi(tempo))
        };
        let events = if shifts.len() <= MOST_SHIFTS {
            let each = shifts
                .iter()
                .map(|(_, it)| format!("{} with {}", phrase(it.mover(), it.tempo), it.mv));
            listed(each, "and")
        } else {
            let net = |side| {
                shifts.iter().filter(|(_, ply)| ply.mover() == side).map(|(_, ply)| ply.tempo).sum()
            };
            let each = Side::BOTH.map(|side| match net(side) {
                0 => format!("{side} breaks even"),
                net => phrase(side, net),
            });
            format!("Over the whole line, on balance, {}", listed(each, "and"))
        };
        let (by_count, verdict) =
            (self.analysis.count().finish().short(), self.analysis.known.short());
        self.unmarked(match by_count == verdict {
            true => format!("{events}. So the count holds: {verdict}."),
            false => format!("{events}. A tempo is two plies, so {by_count} becomes {verdict}."),
        })
    }

    pub(super) fn free_turns(&self, turns: u8) -> Told {
        let winner = self.analysis.known.winner().expect("only a winner has turns to spare");
        let loser = winner.other();
        self.unmarked(match turns {
            0 => format!("A margin of 1 leaves no turn to spare: if {loser} walks on, {winner} cannot waste one and still win."),
            _ => format!(
                "The margin buys {}: if {loser} walks on, {winner} can waste so much and still win, but no more.",
                counted(turns, "free turn")
            ),
        })
    }

    pub(super) fn steering(&self) -> Told {
        let race = "If no more walls go down";
        let Some(leader) = self.analysis.projected.winner() else {
            return self.unmarked(format!("{race} it is a draw, so a win takes a wall."));
        };
        let trailer = leader.other();
        self.unmarked(match self.analysis.position.walls_in_hand(trailer) {
            0 => format!("{race} {leader} wins, and {trailer} has none left to change that."),
            _ => format!(
                "{race} {leader} wins, so {leader} wants {trailer} to run out of walls. {trailer} must change the race with one."
            ),
        })
    }

    /// The sum comes out exactly, since each turn gained moves the count by two plies.
    pub(super) fn race(&self) -> Told {
        let (count, mover) = (self.analysis.count(), self.analysis.position.mover());
        let opening = format!(
            "{mover} needs {} and {} {}, so the count says {}.",
            counted(count.steps(mover), "step"),
            mover.other(),
            count.steps(mover.other()),
            count.finish().short()
        );
        let is_wall = |ply: &&Ply| ply.mv.wall().is_some();
        let first = self.plies.iter().find(is_wall).map_or(mover, Ply::mover);
        let walls = [first, first.other()].into_iter().filter_map(|side| {
            let own =
                Vec::from_iter(self.plies.iter().filter(is_wall).filter(|it| it.mover() == side));
            let worth = turns_in_words(own.iter().map(|ply| ply.tempo).sum());
            let named = own.iter().map(|ply| ply.mv).join(" + ");
            (!own.is_empty()).then(|| format!("{side}'s {named} {worth}"))
        });
        let is_blocked = |side| {
            let own = self.plies.iter().filter(|it| it.mover() == side && !is_wall(it));
            own.filter(|it| it.tempo < 0).all(Ply::is_held_up)
        };
        let on_foot = |are_leaps: bool| {
            let plies = self.plies.iter().filter(|ply| !is_wall(ply) && ply.is_leap() == are_leaps);
            let net: i16 =
                plies.map(|it| if it.mover() == mover { it.tempo } else { -it.tempo }).sum();
            let (gainer, turns) = (if net > 0 { mover } else { mover.other() }, net.unsigned_abs());
            let turns = counted(turns, "turn");
            (net != 0).then(|| match are_leaps {
                true => format!("jumping gains {gainer} {turns}"),
                false if is_blocked(gainer.other()) => {
                    format!("{} loses {turns} to the pawn in its way", gainer.other())
                }
                false => format!("{} loses {turns} by leaving its route", gainer.other()),
            })
        };
        let pawns = [true, false].into_iter().filter_map(on_foot);
        let events = Some(listed(walls.chain(pawns), "and")).filter(|it| !it.is_empty());
        let events = events.unwrap_or("nothing changes that".to_owned());
        let result = self.analysis.known.short();
        let text = match self.analysis.known.verdict() {
            Some(_) => format!("{opening} In best play {events}, so it is {result}."),
            None => {
                format!("{opening} It is {result}, by an unknown margin: in one line {events}.")
            }
        };
        Told { text, ..self.routes("") }
    }

    pub(super) fn upheld(&self, trial: &Trial) -> Told {
        let tried = trial.tried();
        let text = format!(
            "Your {} {}. The reasons that follow are about another way, {}.",
            tried.mv,
            result_for(tried.mover(), trial.known),
            self.played(0)
        );
        Told { text, at: 0, marks: vec![Highlight::of(tried.mv)] }
    }

    pub(super) fn refuted(&self, trial: &Trial) -> Told {
        let tried = trial.tried();
        let (mv, mover) = (tried.mv, tried.mover());
        let cost = match tried.kind {
            PlyKind::Wall(_) if tried.tempo > 0 => {
                format!(", although it {}", turns_in_words(tried.tempo))
            }
            PlyKind::Wall(_) => format!(": it {}", turns_in_words(tried.tempo)),
            _ if tried.tempo < 0 => {
                format!(": it leaves the shortest route, which costs {}", tempi(tried.tempo))
            }
            _ => String::new(),
        };
        let result = match trial.known.winner() {
            None => "only draws".to_owned(),
            Some(_) => result_for(mover, trial.known),
        };
        let then = match self.punishment(trial) {
            Some(punishment) => trial.by_the_rule(&format!("after {mv}, {punishment}")),
            None => {
                let [own, theirs] = [mover, mover.other()].map(|it| tried.after().steps_home(it));
                format!(
                    "{mover} then needs {} and {} {theirs}, with {1} to move.",
                    counted(own, "step"),
                    mover.other()
                )
            }
        };
        Told { text: format!("{mv} {result}{cost}. {then}"), at: trial.at, marks: trial.marks() }
    }
}
