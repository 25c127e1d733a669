//! Words on what walls threaten: the mover's own plan, the one that it must meet, and the cause of
//! an error.

use itertools::Itertools;

use super::decisions::{threat_of, too_late};
use super::{Teller, Told};
use crate::analysis::Analysis;
use crate::analysis::cause::purpose;
use crate::analysis::explain::fact::{Fault, Trial};
use crate::analysis::ledger::{Ledger, meagre, turns_in_words};
use crate::analysis::line::{Ply, plies};
use crate::analysis::plan::Plan;
use crate::analysis::scene::Highlight;
use crate::analysis::threat::{Threat, short_of};
use crate::game::{Move, Position, Square, Wall};
use crate::solver::Count;
use crate::text::{counted, spaced};

/// "If White races on to h5, the two send White round by c4 and gain 5 turns, which makes the race
/// Black by 1." `subject` names the walls.
fn sprung(plan: &Plan, start: &Position, subject: &str) -> String {
    let (victim, (_, last)) = (plan.side.other(), plan.last());
    let s = if plan.walls.len() == 1 { "s" } else { "" };
    let gain = match plan.turns() {
        0 => format!("only break{s} even"),
        turns @ 1.. => format!("gain{s} {}", counted(turns, "turn")),
        turns => format!("cost{s} {}", counted(-turns, "turn")),
    };
    let way = last.way_round().map(|it| format!("send{s} {victim} round by {it} and "));
    let deed = format!("{subject} {}{gain}", way.unwrap_or_default());
    let text = format!("{deed}{}.", race_then(start, &plan.line));
    match last.before.pawn(victim) {
        square if square != start.after(plan.line[0]).pawn(victim) => {
            format!("If {victim} races on to {square}, {text}")
        }
        _ => text.strip_prefix("th").map_or(text.clone(), |rest| format!("Th{rest}")),
    }
}

/// ", so the race is then Black by 1", with all that the pawns gain or lose on the way: in the plies
/// of `line` from `start`, and in the race after them.
pub(super) fn race_then(start: &Position, line: &[Move]) -> String {
    let race = Analysis::of_race(&line.iter().fold(*start, |at, &mv| at.after(mv)));
    let all = plies(start, line).into_iter().chain(plies(&race.position, &race.line));
    let shifts = all.filter(|it| it.mv.wall().is_none() && it.tempo != 0).map(|it| {
        let how = if it.is_leap() { "jump to" } else { "detour by" };
        format!("{}'s {how} {}", it.mover(), it.mv)
    });
    let link = match Vec::from_iter(shifts) {
        shifts if shifts.is_empty() => ", so".to_owned(),
        shifts if shifts.len() <= 2 => format!("; with {},", shifts.join(" and ")),
        _ => "; with the pawns' jumps and detours,".to_owned(),
    };
    format!("{link} the race is then {}", race.projected.short())
}

/// What takes a race on foot from the side that the count gives it to.
fn contact(race: &Analysis) -> Option<String> {
    let winner = race.projected.winner();
    let is_counted = winner.is_some_and(|it| Count::of(&race.position).finish().score(it) > 0);
    let plies = plies(&race.position, &race.line);
    let jump = plies.iter().find(|it| it.is_leap() && Some(it.mover()) == winner);
    (!is_counted).then(|| match jump {
        Some(jump) => format!("{}'s jump to {}", jump.mover(), jump.mv),
        None => "the pawns in each other's way".to_owned(),
    })
}

/// The square at which a plan's first wall shuts the short way round its others.
fn way_shut(plan: &Plan) -> Option<Square> {
    let (victim, first) = (plan.side.other(), plan.walls[0].1);
    let open = plan.walls[1..].iter().fold(*first.before.maze(), |maze, it| maze.with(it.1.wall));
    let from = plan.last().1.before.pawn(victim);
    let route = [vec![from], open.route(victim, from)].concat();
    let is_shorter = route.len() <= usize::from(plan.last().1.after().steps_home(victim));
    let shut = route.windows(2).find(|it| plan.end.maze().heading(it[0], it[1]).is_none());
    shut.filter(|_| is_shorter).map(|step| step[0])
}

fn they(plan: &Plan) -> &'static str {
    match plan.walls.len() {
        1 => "that wall",
        2 => "the two",
        _ => "those walls",
    }
}

/// "gains only 1 turn", and what the mover is short of if that is more.
fn too_little(wall: &Threat) -> String {
    short_of(wall)
        .map_or(turns_in_words(wall.turns()), |needs| format!("{}, {needs}", meagre(wall.turns())))
}

impl Teller<'_> {
    /// The mover trails on foot, and its first move starts a plan that changes that.
    pub(super) fn attack(&self, plan: &Plan, is_kept: bool) -> Told {
        let (ply, start) = (self.plies[0], &self.analysis.position);
        let (mv, mover) = (ply.mv, ply.mover());
        let later = plan.walls.iter().filter(|it| it.0 > 0).map(|it| it.1.wall).join(" + ");
        let text = match threat_of(&ply) {
            Some(_) if later.is_empty() => format!(
                "{mover} trails on foot, and one wall turns that. {}",
                sprung(plan, start, &mv.to_string())
            ),
            Some(first) => {
                let needs =
                    if plan.walls.len() == 2 { "has a one-two" } else { "needs several walls" };
                let helps = match way_shut(plan) {
                    Some(square) => format!("shuts the way round {later} at {square}"),
                    None => format!("prepares {later}"),
                };
                let then = sprung(plan, start, they(plan));
                format!("{mover} {needs}: {mv} {}, but {helps}. {then}", too_little(&first))
            }
            None => {
                let now = match Threat::best(start, mover).filter(|it| it.turns() > 0) {
                    Some(best) if short_of(&best).is_some() => {
                        format!("the best wall now {}", too_little(&best))
                    }
                    Some(best) if is_kept => format!("{} at once would be too soon", best.wall),
                    Some(_) => format!("{later} can wait"),
                    None => "no wall gains a turn yet".to_owned(),
                };
                let must = if is_kept { "must keep the wall and play" } else { "first plays" };
                format!("{mover} {must} {mv}: {now}. {}", sprung(plan, start, &later))
            }
        };
        Told { text, at: plan.last().0, marks: plan.marks(Highlight::Wall) }
    }

    /// The mover leads on foot, and its first move meets the plan that would change that.
    pub(super) fn defence(&self, feared: &Plan, is_kept: bool) -> Told {
        let (ply, mover, other) = (self.plies[0], self.plies[0].mover(), feared.side);
        let (mv, name) = (ply.mv, feared.name());
        let walls = |side| {
            let own = self.plies.iter().filter(move |it| it.mover() == side);
            Vec::from_iter(own.filter_map(threat_of))
        };
        let told = |walls: &[Threat]| {
            let turns = walls.iter().map(Threat::turns).sum();
            (walls.iter().map(|it| it.wall).join(" + "), turns)
        };
        let deed = match (mv.wall(), ply.tempo) {
            _ if is_kept => format!("{mv} keeps the wall as an answer"),
            (Some(_), _) => {
                let purpose = purpose(&self.plies, 0).unwrap_or(turns_in_words(ply.tempo));
                format!("{mv} gets in first: it {purpose}")
            }
            (None, 0..) => format!("{mv} is as short, and safer"),
            (None, _) => format!("{mv} spends some of that lead to keep clear"),
        };
        let mut feared_walls = feared.walls.iter().map(|it| it.1.wall);
        let ruled_out = feared_walls.find(|&it| ply.after().play(Move::Wall(it)).is_err());
        let (own, theirs) = (walls(mover), walls(other));
        let answers = &own[usize::from(mv.wall().is_some())..];
        let later = (2..self.plies.len()).step_by(2);
        let guard =
            later.filter_map(|at| Some((self.plies[at].mv, purpose(&self.plies, at)?))).next();
        let sequel = match (ruled_out.filter(|_| mv.wall().is_some()), told(answers), told(&theirs))
        {
            (Some(wall), ..) => format!("it rules {wall} out"),
            (_, (walls, turns @ 1..), _) => {
                format!(
                    "in best play {mover} hits back with {walls}, which {}",
                    turns_in_words(turns)
                )
            }
            _ if let Some((wall, purpose)) = guard => format!("in best play {wall} then {purpose}"),
            _ if theirs.is_empty() => format!("in best play {other} then places no wall"),
            (.., (walls, turns)) if turns < feared.turns() => {
                format!("in best play {other}'s {walls} then {}", meagre(turns))
            }
            _ => format!("in best play it is still {}", self.analysis.known.short()),
        };
        let lead = contact(&Analysis::of_race(&ply.before)).map(|it| format!(" thanks to {it}"));
        let risk = if is_kept { "with a wall fewer would lose to" } else { "racing on allows" };
        let text = format!(
            "{mover} leads on foot{}, but {risk} {other}'s {name}, which {}. {deed}, and {sequel}.",
            lead.unwrap_or_default(),
            turns_in_words(feared.turns())
        );
        let own = mv.wall().map_or(Highlight::Square(ply.landing()), Highlight::Wall);
        let marks = feared.walls.iter().map(|it| Highlight::Feared(it.1.wall)).chain([own]);
        Told { text, at: 0, marks: marks.collect() }
    }

    /// Why the player's move fails where walls decide.
    pub(super) fn error(&self, trial: &Trial, fault: &Fault) -> Told {
        let tried = self.plies_of(trial)[trial.at];
        let (mover, other, spent) = (tried.mover(), tried.mover().other(), threat_of(&tried));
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
                    Some(wall) => format!("it spends {which}, and {}", too_little(&wall)),
                    None => match line.get(1).and_then(|&it| threat_of(&Ply::new(&after, it))) {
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
fn spoilt(plan: &Plan, start: &Position, line: &[Move]) -> String {
    let (at, wall) = plan.walls[0];
    if at == 0
        && let Some(why) = too_late(&wall, line[0], line[1])
    {
        return format!("the wall comes too late. {why}.");
    }
    let there = line.iter().fold(*start, |at, &mv| at.after(mv));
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
