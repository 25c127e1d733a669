//! Words on walls in hand.

use super::phrases::route_after;
use super::{Teller, Told};
use crate::analysis::explain::fact::Trial;
use crate::analysis::ledger::{Ledger, turns_in_words};
use crate::analysis::route::by_corners;
use crate::analysis::scene::Highlight;
use crate::analysis::threat::{Threat, best_walls};
use crate::game::{Move, Side, Wall, WallSet};
use crate::solver::Count;
use crate::text::{counted, listed};

/// The three crossings of the grooves that a wall lies on, counted from the corner by a1.
fn crossings(wall: Wall) -> [(u8, u8); 3] {
    let (x, y) = (wall.square().column() + 1, wall.square().row() + 1);
    if wall.is_horizontal() {
        [(x - 1, y), (x, y), (x + 1, y)]
    } else {
        [(x, y - 1), (x, y), (x, y + 1)]
    }
}

/// "joins c3h and the edge". A wall that touches nothing is walked round in a step.
fn joins(&Threat { before, wall, ledger }: &Threat) -> Option<String> {
    let is_edge = |(x, y): (u8, u8)| x % before.width() == 0 || y % before.height() == 0;
    let edge = crossings(wall).into_iter().any(is_edge).then(|| "the edge".to_owned());
    let touches = |other: &Wall| crossings(*other).iter().any(|it| crossings(wall).contains(it));
    let walls = before.walls().into_iter().filter(touches).map(|it| it.to_string());
    let supports = Some(listed(walls.chain(edge), "and")).filter(|it| !it.is_empty());
    supports.filter(|_| ledger.theirs > 1).map(|it| format!("joins {it}"))
}

impl Teller<'_> {
    pub(super) fn ledger(&self) -> Told {
        let threat = self.plies[0].threat().expect("the fact is about a wall");
        let (Threat { before, wall, ledger }, played) = (threat, self.played(0));
        let (placer, other) = (before.mover(), threat.victim());
        let route = |side| route_after(&self.plies, 0, side);
        let named = |side| by_corners(before.pawn(side), &route(side));
        let effect = match ledger {
            Ledger::IDLE => "lengthens no route".to_owned(),
            Ledger { theirs: 0, own } => {
                format!(
                    "only adds {} to {placer}'s own route ({})",
                    counted(own, "step"),
                    named(placer)
                )
            }
            Ledger { own, .. } => {
                let joins = joins(&threat).map(|it| it + ", and ");
                let own = (own > 0).then(|| format!(", but adds {own} to {placer}'s own"));
                format!(
                    "{}turns {other}'s {} into {} ({}){}",
                    joins.unwrap_or_default(),
                    counted(before.steps_home(other), "step"),
                    threat.after().steps_home(other),
                    named(other),
                    own.unwrap_or_default()
                )
            }
        };
        let sum = match ledger {
            Ledger { theirs, own: 0 } => format!("{theirs} - 1"),
            Ledger { theirs, own } => format!("{theirs} - {own} - 1"),
        };
        let text = format!(
            "{placer}'s wall {played} {effect}. It takes a turn to place, so in all it {} ({sum}).",
            turns_in_words(ledger.turns())
        );
        let lengthened =
            [(other, ledger.theirs), (placer, ledger.own)].into_iter().filter(|it| it.1 > 0);
        let routes = lengthened.map(|(side, _)| Highlight::Route(side, route(side)));
        Told { text, at: 0, marks: routes.chain([Highlight::Wall(wall)]).collect() }
    }

    pub(super) fn best_walls(&self) -> Told {
        let position = &self.analysis.position;
        let (text, marks) = best_walls(position, position.mover());
        Told { text, at: 0, marks }
    }

    pub(super) fn toothless(&self, holder: Side) -> Told {
        let at = usize::from(self.plies[0].mover() != holder);
        let when = if at == 0 { String::new() } else { format!("After {}, ", self.played(0)) };
        let turns = self.plies.iter().filter(|ply| ply.mover() == holder);
        let ledgers =
            turns.flat_map(|ply| ply.before.legal_walls().map(|it| Ledger::of(&ply.before, it)));
        let best = match ledgers.map(Ledger::turns).max() {
            Some(0) => "The best only breaks even",
            _ => "Each would cost a turn or more",
        };
        let now = self.plies[at].before;
        let shuts_in = |wall: &Wall| now.shut_in_by(*wall) == Some(holder.other());
        let illegal = WallSet::free_in(now.maze())
            .walls(now.maze())
            .find(shuts_in)
            .map(|wall| format!(", and {wall} would shut {} in, which is illegal", holder.other()));
        let text = format!(
            "{when}{holder} never has a wall that gains a turn in this line. {best}{}.",
            illegal.unwrap_or_default()
        );
        Told { text, at, marks: Vec::new() }
    }

    pub(super) fn lure(&self, trial: &Trial) -> Told {
        let (holder, turns) = (trial.tried().mover(), trial.tried().tempo);
        let sequel = match trial.known == self.analysis.known {
            true if trial.setbacks().is_empty() => "It does no better than the line".to_owned(),
            _ => format!("But then {}", self.upshot(trial)),
        };
        let text = format!(
            "{holder}'s best wall in this line, {}, {}. {sequel}.",
            trial.name(),
            turns_in_words(turns)
        );
        Told { text, at: trial.at, marks: trial.marks() }
    }

    pub(super) fn lead(&self) -> Told {
        let (ply, before, after) =
            (self.plies[0], self.analysis.projected.short(), self.analysis.known);
        let (placer, by_count) = (ply.mover(), Count::of(&ply.after()).finish());
        let change = match before == after.short() {
            true => format!("stays {before}"),
            false => format!("goes from {before} to {}", after.short()),
        };
        let leads = if after.winner() == Some(placer) { "leads" } else { "does not lead" };
        let contact = (by_count.short() != after.short()).then(|| {
            format!(" The count there says {}, but contact changes it.", by_count.short())
        });
        let text = format!(
            "The projected race {change}, so {placer} {leads} after the wall.{}",
            contact.unwrap_or_default()
        );
        let routes =
            Side::BOTH.map(|side| Highlight::Route(side, route_after(&self.plies, 0, side)));
        Told {
            text,
            at: 1,
            marks: routes.into_iter().chain(Move::wall(ply.mv).map(Highlight::Wall)).collect(),
        }
    }
}
