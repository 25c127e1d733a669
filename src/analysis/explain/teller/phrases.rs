//! The phrases and marks that several reasons share.

use super::Teller;
use crate::analysis::explain::fact::Trial;
use crate::analysis::ledger::{Ledger, turns_in_words};
use crate::analysis::line::{Ply, PlyKind, colours_in_words, numbered_from, pawn_plies};
use crate::analysis::route::{self, next_squares};
use crate::analysis::scene::Highlight;
use crate::game::{Position, Side, Square};
use crate::solver::Knowledge;
use crate::text::listed;

/// A sentence takes no further setback once it has this many clauses. More would not be read.
const MOST_DEEDS: usize = 3;

/// "a tempo" or "2 tempi".
pub(super) fn tempi(tempo: i16) -> String {
    if tempo.abs() == 1 { "a tempo".into() } else { format!("{} tempi", tempo.abs()) }
}

/// "wins by 3", "loses" or "draws", as `side` sees it.
pub(super) fn result_for(side: Side, known: Knowledge) -> String {
    let margin = known.verdict().map(|it| format!(" by {}", it.margin())).unwrap_or_default();
    match known.winner() {
        None => "draws".into(),
        Some(winner) if winner == side => format!("wins{margin}"),
        Some(_) => format!("loses{margin}"),
    }
}

const LEAVES_ITS_ROUTE: &str = "does best to leave its route";

/// The move at ply `at`, with its number.
pub(super) fn named(plies: &[Ply], at: usize) -> String {
    numbered_from(&plies[0].before, at, &[plies[at].mv])
}

/// The route that `side` has after ply `at`.
pub(super) fn route_after(plies: &[Ply], at: usize, side: Side) -> Vec<Square> {
    let rest: Vec<_> = plies[at + 1..].iter().map(|ply| ply.mv).collect();
    route::along(&plies[at].after(), side, &rest)
}

/// The squares that each pawn walks over in some plies.
pub(super) fn lanes(plies: &[Ply]) -> [Highlight; 2] {
    Side::BOTH.map(|side| {
        let own = plies.iter().filter(|ply| ply.mover() == side && ply.mv.wall().is_none());
        Highlight::Lane(side, own.map(Ply::landing).collect())
    })
}

/// The last wall or jump before ply `at`, each of which hands the jump over.
pub(super) fn last_handover(plies: &[Ply], at: usize) -> Option<usize> {
    plies[..at].iter().rposition(|ply| ply.kind != PlyKind::Step)
}

/// Where the mover would turn, if the other pawn stands there and can only be jumped straight.
pub(super) fn turn_denied(ply: &Ply) -> Option<Vec<Square>> {
    let is_straight = pawn_plies(&ply.before).any(|option| option.kind == PlyKind::Jump);
    (ply.is_held_up() && is_straight)
        .then(|| next_squares(&ply.before, ply.mover(), ply.other_pawn()))
}

/// A setback at ply `at`: who does what.
fn setback(plies: &[Ply], at: usize, victim: Side) -> Vec<(Side, String)> {
    let (ply, other) = (&plies[at], victim.other());
    let (mv, blocked) = (ply.mv, ply.other_pawn());
    let deed = match (ply.kind, ply.mover() == victim) {
        (PlyKind::Wall(_), true) => (victim, format!("spends a turn on {mv}")),
        (PlyKind::Wall(Ledger { theirs: 0, .. }), false) => (other, format!("places {mv}")),
        (PlyKind::Wall(_), false) => {
            (other, format!("places {mv}, which {}", turns_in_words(ply.tempo)))
        }
        (_, false) => (other, format!("jumps to {mv}")),
        _ if turn_denied(ply).is_some() => {
            let has_jumped_there = plies[..at].last().is_some_and(Ply::is_leap);
            let taken =
                (!has_jumped_there).then(|| (other, format!("takes the junction {blocked}")));
            let escape = if ply.is_jump() { "overshoots" } else { "backs off" };
            return taken
                .into_iter()
                .chain([(victim, format!("cannot turn there and {escape} to {mv}"))])
                .collect();
        }
        _ if ply.is_held_up() => (other, format!("blocks {victim}'s way on {blocked}")),
        _ => (victim, format!("{LEAVES_ITS_ROUTE} with {mv}")),
    };
    vec![deed]
}

pub(super) fn jumps_gained(plies: &[Ply], side: Side) -> usize {
    plies.iter().filter(|ply| ply.is_leap_of(side)).count()
}

/// "the same colour with White to move".
fn colours(position: &Position) -> String {
    format!("{} with {} to move", colours_in_words(position), position.mover())
}

/// Why the mover at ply `at`, where the pawns touch, has the jump. It is a sentence without its full
/// stop.
pub(super) fn colour_rule(plies: &[Ply], at: usize) -> String {
    let (start, jumper) = (&plies[0].before, plies[at].mover());
    match last_handover(plies, at).map(|last| (plies[last], named(plies, last))) {
        None => format!("The pawns stand on {}, so {jumper} has the jump", colours(start)),
        Some((ply, name)) if ply.is_jump() => {
            format!("A jump keeps the pawn on its colour, so {name} hands the jump to {jumper}")
        }
        Some((_, name)) => format!("The wall {name} has handed the jump to {jumper}"),
    }
}

impl Trial {
    /// The move that it tries, with its number.
    pub(super) fn name(&self) -> String {
        named(&self.plies, self.at)
    }

    /// The later plies that go against the side that tries it: what is done to that side or, if
    /// nothing is, what it gives up to avoid that.
    pub(super) fn setbacks(&self) -> Vec<usize> {
        let (plies, victim) = (&self.plies, self.tried().mover());
        let is_setback = |ply: &Ply| match ply.mover() == victim {
            true => ply.tempo < 0,
            false => ply.tempo > 0 || ply.mv.wall().is_some(),
        };
        let is_chosen = |&at: &usize| plies[at].mover() == victim && !plies[at].is_blocked();
        let (chosen, forced): (Vec<usize>, _) =
            (self.at + 1..plies.len()).filter(|&at| is_setback(&plies[at])).partition(is_chosen);
        if forced.is_empty() { chosen } else { forced }
    }

    /// The colour rule, if a jump is the first of them.
    pub(super) fn rule_behind(&self) -> Option<String> {
        let jump = self.setbacks().first().copied().filter(|&at| self.plies[at].is_leap())?;
        Some(match last_handover(&self.plies, jump) {
            last if self.at > 0 && last.is_none_or(|last| last < self.at) => {
                let (now, jumper) = (self.tried().before, self.plies[jump].mover());
                let [white, black] = Side::BOTH.map(|side| now.pawn(side));
                format!(
                    "White on {white} and Black on {black} stand on {}, so {jumper} has the jump",
                    colours(&now)
                )
            }
            _ => colour_rule(&self.plies, jump),
        })
    }

    /// That rule, if there is one, with a clause that starts with "after" or "if".
    pub(super) fn by_the_rule(&self, clause: &str) -> String {
        match self.rule_behind() {
            Some(rule) => format!("{rule}: {clause}."),
            None => format!("{}{}.", clause[..1].to_uppercase(), &clause[1..]),
        }
    }

    /// The move that it tries, and the first thing that goes against it.
    pub(super) fn marks(&self) -> Vec<Highlight> {
        let tried = self.tried();
        let mut marks =
            vec![tried.mv.wall().map_or(Highlight::Trap(tried.landing()), Highlight::Wall)];
        if let Some(&at) = self.setbacks().first() {
            let (ply, is_own) = (self.plies[at], self.plies[at].mover() == tried.mover());
            marks.push(match ply.mv.wall() {
                Some(wall) if is_own => Highlight::Wall(wall),
                Some(wall) => Highlight::Feared(wall),
                None if is_own && ply.is_held_up() => Highlight::Square(ply.other_pawn()),
                None if is_own => Highlight::Square(ply.landing()),
                None => Highlight::Landing(ply.mover(), ply.landing()),
            });
            marks.extend(lanes(&self.plies[self.at..at]));
        }
        marks
    }
}

impl Teller<'_> {
    /// What goes against the mover of a trial: "Black jumps to c5 and ...".
    pub(super) fn punishment(&self, trial: &Trial) -> Option<String> {
        let plies = &trial.plies;
        let (victim, other) = (plies[trial.at].mover(), plies[trial.at].mover().other());
        let (mut deeds, mut told, mut last) = (Vec::<(Side, String)>::new(), 0, trial.at);
        for at in trial.setbacks() {
            if told > 0 && deeds.len() >= MOST_DEEDS {
                break;
            } else if plies[at].is_leap() && plies.get(at + 1).is_some_and(Ply::is_leap) {
                let [own, theirs] =
                    [victim, other].map(|side| jumps_gained(&plies[trial.at..], side));
                let score =
                    if own == theirs { "evenly".to_owned() } else { format!("{theirs} to {own}") };
                deeds.push((other, format!("trades jumps {score} with {victim}")));
                last = at + 1;
                continue;
            }
            let mut setback = setback(plies, at, victim);
            let leaves = |deed: &(Side, String)| deed.1.starts_with(LEAVES_ITS_ROUTE);
            if leaves(&setback[0]) && deeds.iter().any(leaves) {
                // The further steps of a long way round are no news.
                continue;
            }
            if at > last + setback.len() {
                let turn =
                    (at + 1 - setback.len() + usize::from(plies[0].mover() == Side::Black)) / 2 + 1;
                setback[0].1 += &format!(" on move {turn}");
            }
            deeds.extend(setback);
            (told, last) = (told + 1, at);
        }
        deeds.dedup();
        if told == 0 {
            deeds.clear();
        }
        let is_missed = |holds: &dyn Fn(&Ply) -> bool| {
            let [main, side] = [&self.plies, plies].map(|it| it.iter().skip(trial.at).any(holds));
            self.plies.starts_with(&plies[..trial.at]) && main && !side
        };
        if deeds.is_empty() && is_missed(&|it| it.is_leap_of(victim)) {
            deeds.push((victim, "misses its jump".to_owned()));
        } else if deeds.is_empty() && is_missed(&|it| it.mover() == other && it.is_held_up()) {
            deeds.push((victim, format!("no longer gets in {other}'s way")));
        }
        let clause = |run: &[(Side, String)]| {
            format!("{} {}", run[0].0, listed(run.iter().map(|it| &it.1), "and"))
        };
        let clauses: Vec<String> = deeds.chunk_by(|a, b| a.0 == b.0).map(clause).collect();
        (!clauses.is_empty()).then(|| clauses.join(", then "))
    }

    /// "Black jumps to c5, so it is Black by 1".
    pub(super) fn upshot(&self, trial: &Trial) -> String {
        let result = format!("it is {}", trial.known.short());
        self.punishment(trial).map_or(result.clone(), |it| format!("{it}, so {result}"))
    }
}
