//! Words on walls in hand.

use super::phrases::{added, lengthens, route_after, setbacks};
use super::{Teller, Told};
use crate::analysis::explain::fact::Trial;
use crate::analysis::ledger::{Ledger, turns_in_words};
use crate::analysis::line::{Ply, side_with_the_jump};
use crate::analysis::route::by_corners;
use crate::analysis::scene::Highlight;
use crate::game::{Move, Position, Side, Wall};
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

/// What a wall touches. One that touches nothing is walked round in a step or two.
fn supports(position: &Position, wall: Wall) -> Vec<String> {
    let is_edge = |(x, y): (u8, u8)| x % position.width() == 0 || y % position.height() == 0;
    let edge = crossings(wall).into_iter().any(is_edge).then(|| "the edge".to_owned());
    let touches = |other: &Wall| crossings(*other).iter().any(|it| crossings(wall).contains(it));
    let walls = position.walls().into_iter().filter(touches).map(|it| it.to_string());
    walls.chain(edge).collect()
}

fn wall_of(ply: &Ply) -> (Wall, Ledger) {
    let wall = ply.mv.wall().expect("the fact is about a wall");
    (wall, Ledger::of(&ply.before, wall))
}

impl Teller<'_> {
    pub(super) fn ledger(&self, at: usize) -> Told {
        let ply = self.plies[at];
        let ((wall, ledger), placer) = (wall_of(&ply), ply.mover());
        let (other, played) = (placer.other(), self.played(at));
        let route = |side| route_after(&self.plies, at, side);
        let named = |side| by_corners(ply.before.pawn(side), &route(side));
        let supports = supports(&ply.before, wall);
        let effect = match ledger {
            Ledger::IDLE => added(placer, ledger),
            Ledger { theirs: 0, .. } => {
                format!("only {} ({})", added(placer, ledger), named(placer))
            }
            Ledger { theirs, own } => {
                let joins = (theirs > 1 && !supports.is_empty())
                    .then(|| format!("joins {}, and ", listed(supports, "and")));
                let own = (own > 0).then(|| format!(", but adds {own} to {placer}'s own"));
                format!(
                    "{}{} ({}){}",
                    joins.unwrap_or_default(),
                    lengthens(&ply),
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
        Told { text, at, marks: routes.chain([Highlight::Wall(wall)]).collect() }
    }

    /// "if White only walks".
    fn if_unwalled(&self, at: usize) -> String {
        let mover = self.plies[at].mover();
        match at {
            0 | 1 => format!("if {mover} only walks"),
            _ => format!("if {mover} only walks after {}", self.played(at - 1)),
        }
    }

    pub(super) fn unwalled(&self, trial: &Trial) -> Told {
        let cause =
            self.punishment(trial, trial.at).map(|it| format!("{it}, so ")).unwrap_or_default();
        let (condition, race) = (self.if_unwalled(trial.at), trial.known.short());
        let clause = format!("{condition}, {cause}the projected race is {race}");
        Told {
            text: self.by_the_rule(trial, &clause),
            at: trial.at,
            marks: self.marks_of(trial).split_off(1),
        }
    }

    pub(super) fn threat(&self, trial: &Trial, blow: usize, only_walks: bool) -> Told {
        let plies = self.plies_of(trial);
        let (victim, (feared, _)) = (plies[trial.at].mover(), wall_of(&plies[blow]));
        let route = route_after(&plies, blow, victim);
        let last = self.name(blow - 1, plies[blow - 1].mv);
        let when = match only_walks {
            true => format!("{}, then after {last}", self.if_unwalled(trial.at)),
            false if blow == trial.at + 1 => format!("after {last}"),
            false => format!("after {} and later {last}", self.tried(trial)),
        };
        let text = format!(
            "{} threatens {feared}: {when} that wall {} ({}), and best play makes it {}.",
            victim.other(),
            lengthens(&plies[blow]),
            by_corners(plies[blow].before.pawn(victim), &route),
            trial.known.short()
        );
        Told {
            text,
            at: blow,
            marks: vec![Highlight::Feared(feared), Highlight::Route(victim, route)],
        }
    }

    pub(super) fn cure(&self, at: usize, feared: Wall) -> Told {
        let ply = self.plies[at];
        let ((wall, ledger), after, played) = (wall_of(&ply), ply.after(), self.played(at));
        let mut marks = vec![Highlight::Feared(feared), Highlight::Wall(wall)];
        let deed = match after.maze().fits(feared).then(|| after.shut_in_by(feared)).flatten() {
            Some(side) => {
                marks.push(Highlight::Route(side, route_after(&self.plies, at, side)));
                let whose =
                    if side == ply.mover() { "its own".to_owned() } else { format!("{side}'s") };
                format!(
                    "closes {whose} detour. Now {feared} would cut {side}'s last route, so it is illegal"
                )
            }
            None if feared.crosses(wall) => {
                format!(
                    "lies harmlessly across the slot of {feared}. Walls cannot cross, so {feared} no longer fits"
                )
            }
            None => format!("takes up the room that {feared} needs, so that no longer fits"),
        };
        let text = format!(
            "{}'s {played} {deed}. Placing {wall} {}.",
            ply.mover(),
            turns_in_words(ledger.turns())
        );
        Told { text, at, marks }
    }

    pub(super) fn waiting(&self, at: usize) -> Told {
        let ply = self.plies[at];
        let ((wall, ledger), placer) = (wall_of(&ply), ply.mover());
        let text = format!(
            "So {placer} waits with {}, which {}. A wall leaves the pawn on its colour and passes the turn, so it hands the jump to {}.",
            self.played(at),
            added(placer, ledger),
            side_with_the_jump(&ply.after())
        );
        Told { text, at, marks: vec![Highlight::Wall(wall)] }
    }

    pub(super) fn timing(&self, trial: &Trial) -> Told {
        let (ply, plies) = (self.plies[trial.at], self.plies_of(trial));
        let (placer, name, result) = (ply.mover(), self.tried(trial), trial.known.short());
        let (wall, ledger) = wall_of(&ply);
        let later = plies.get(trial.at + 2).map(|it| it.before);
        let worth_later =
            later.map(|it| it.play(ply.mv).ok().map(|_| Ledger::of(&it, wall).theirs));
        let cause = match worth_later {
            None if plies.last().is_some_and(|it| it.mover() != placer) => {
                format!("{} is home, and ", placer.other())
            }
            Some(None) => format!("{wall} is no longer legal after the reply, and "),
            Some(Some(steps))
                if steps < ledger.theirs && plies[trial.at + 1].mv.wall().is_none() =>
            {
                let adds = if steps == 0 {
                    "nothing".to_owned()
                } else {
                    format!("only {}", counted(steps, "step"))
                };
                format!(
                    "{} moves on to {}, where {wall} adds {adds}, and ",
                    placer.other(),
                    plies[trial.at + 1].landing()
                )
            }
            _ => self
                .punishment(trial, trial.at + 1)
                .map(|it| format!("{it}, and "))
                .unwrap_or_default(),
        };
        let text = if trial.known == self.analysis.known {
            format!(
                "{placer} need not place {wall} at once: after {name} it still holds the wall, and it is {result} too."
            )
        } else if trial.known.winner() == self.analysis.known.winner() {
            format!(
                "Placing it now matters only to the margin: after the best pawn move, {name}, it is {result}."
            )
        } else {
            format!(
                "The wall cannot wait. After the best pawn move, {name}, {cause}it is {result}."
            )
        };
        Told {
            text,
            at: trial.at,
            marks: vec![Highlight::Wall(wall), Highlight::Square(plies[trial.at].landing())],
        }
    }

    pub(super) fn too_soon(&self, trial: &Trial) -> Told {
        let plies = self.plies_of(trial);
        let (wall, early) = wall_of(&plies[trial.at]);
        let (placer, name) = (self.plies[trial.at].mover(), self.tried(trial));
        let (other, route) = (placer.other(), route_after(&plies, trial.at, placer.other()));
        let text = match (1..wall_of(&self.plies[trial.at + 2]).1.theirs).contains(&early.theirs) {
            true => format!(
                "{placer} first lets {other} commit itself. A turn sooner, {name} only {}, since {other} can still go {}; then it is {}.",
                added(placer, early),
                by_corners(plies[trial.at].other_pawn(), &route),
                trial.known.short()
            ),
            false => format!(
                "The wall must wait its turn: after {name} {}.",
                self.upshot(trial, trial.at + 1)
            ),
        };
        Told {
            text,
            at: trial.at,
            marks: vec![Highlight::Wall(wall), Highlight::Route(other, route)],
        }
    }

    pub(super) fn toothless(&self, holder: Side) -> Told {
        let at = usize::from(self.plies[0].mover() != holder);
        let when = if at == 0 { String::new() } else { format!("After {}, ", self.played(0)) };
        let turns = self.plies.iter().filter(|ply| ply.mover() == holder);
        let ledgers =
            turns.flat_map(|ply| ply.before.legal_walls().map(|it| Ledger::of(&ply.before, it)));
        let best = match ledgers.map(Ledger::turns).max() {
            Some(0) => {
                "The best adds one step net, which only pays for the turn that it takes".to_owned()
            }
            _ => format!("No legal one adds more to {}'s route than to {holder}'s", holder.other()),
        };
        let text =
            format!("{when}{holder} never has a wall that gains a turn in this line. {best}.");
        Told { text, at, marks: Vec::new() }
    }

    pub(super) fn lure(&self, trial: &Trial) -> Told {
        let plies = self.plies_of(trial);
        let (holder, (_, ledger)) = (plies[trial.at].mover(), wall_of(&plies[trial.at]));
        let sequel = match trial.known == self.analysis.known {
            true if setbacks(&plies, trial.at + 1, holder).is_empty() => {
                "It does no better than the line".to_owned()
            }
            _ => format!("But then {}", self.upshot(trial, trial.at + 1)),
        };
        let text = format!(
            "{holder}'s best wall by the ledger, {}, {}. {sequel}.",
            self.tried(trial),
            added(holder, ledger)
        );
        Told { text, at: trial.at, marks: self.marks_of(trial) }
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
