//! Words on what walls threaten: the mover's own plan, and the one that it must meet.

use itertools::Itertools;

use super::{Teller, Told};
use crate::analysis::Analysis;
use crate::analysis::cause::{kept_for, purpose};
use crate::analysis::ledger::{meagre, turns_in_words};
use crate::analysis::line::{Ply, pawn_plies, plies};
use crate::analysis::plan::{Parry, WallPlan, leads_on_foot};
use crate::analysis::route::{by_corners, first_shut};
use crate::analysis::scene::Highlight;
use crate::analysis::threat::{Threat, turns_behind};
use crate::game::{Move, Position, Square};
use crate::solver::Count;
use crate::text::counted;

/// "If White follows its route to h5, the two send White round by c4 and gain 5 turns, so
/// on foot it is then Black by 1." `subject` names the walls.
pub(super) fn sprung(plan: &WallPlan, start: &Position, subject: &str) -> String {
    let victim = plan.side.other();
    let text = format!("{subject} {}{}.", harm(plan, start), race_then(start, &plan.line));
    match plan.last().1.before.pawn(victim) {
        square if square != start.after(plan.line[0]).pawn(victim) => {
            let end = if turns_it_back(plan, start) { "it has gone too far: " } else { "" };
            format!("If {victim} follows its route to {square}, {end}{text}")
        }
        _ => text.strip_prefix("th").map_or(text.clone(), |rest| format!("Th{rest}")),
    }
}

/// "send White back round by c4 and gain 5 turns".
fn harm(plan: &WallPlan, start: &Position) -> String {
    let (victim, s) = (plan.side.other(), if plan.walls.len() == 1 { "s" } else { "" });
    let gain = match plan.turns() {
        0 => format!("only break{s} even"),
        turns @ 1.. => format!("gain{s} {}", counted(turns, "turn")),
        turns => format!("cost{s} {}", counted(-turns, "turn")),
    };
    let back = if turns_it_back(plan, start) { "back " } else { "" };
    let way =
        plan.last().1.way_round().map(|it| format!("send{s} {victim} {back}round by {it} and "));
    let wait = is_for_the_jump(plan).then(|| format!(", but change{s} who jumps"));
    format!("{}{gain}{}", way.unwrap_or_default(), wait.unwrap_or_default())
}

/// Whether the plan's walls send the other pawn back over a square that it has just left.
fn turns_it_back(plan: &WallPlan, start: &Position) -> bool {
    let ((at, last), victim) = (plan.last(), plan.side.other());
    let trodden = Vec::from_iter(start.along(&plan.line[..at]).iter().map(|it| it.pawn(victim)));
    last.detour().first().is_some_and(|square| trodden.contains(square))
}

/// Where a step leaves the mover, if all of `walls` go down.
pub(in crate::analysis::explain) struct WayPast {
    /// "a5 costs 1 turn and takes the route a5-a1, which those walls leave open".
    pub text: String,
    /// The walls make it no longer.
    pub is_clear: bool,
    pub mark: Highlight,
}

/// What a step costs, against the quickest that the mover has.
fn pace(step: &Ply) -> String {
    let quickest = pawn_plies(&step.before).max_by_key(|it| it.tempo).unwrap_or(*step);
    match step.tempo {
        ..0 => turns_in_words(step.tempo),
        tempo if tempo < quickest.tempo => format!("passes up the jump to {}", quickest.mv),
        0 => "is as short".to_owned(),
        _ => "jumps".to_owned(),
    }
}

/// `None` unless that way is shorter than the one which the last of the walls leaves.
pub(in crate::analysis::explain) fn way_past(step: &Ply, walls: &[Threat]) -> Option<WayPast> {
    let (mover, from) = (step.mover(), step.mv.wall().is_none().then(|| step.landing())?);
    let maze = walls.iter().fold(*step.before.maze(), |maze, it| maze.with(it.wall));
    let detour = walls.last()?.after().steps_home(mover);
    let steps = maze.steps_home(mover, from).filter(|&steps| steps < detour)?;
    let (route, is_clear) = (maze.route(mover, from), steps == step.after().steps_home(mover));
    let corners = by_corners(from, &route);
    let way = match (is_clear, walls.len()) {
        (true, 1) => format!("takes the route {corners}, which that wall leaves open"),
        (true, _) => format!("takes the route {corners}, which those walls leave open"),
        (false, _) => format!("stays nearer the way round, {corners}"),
    };
    let mark = Highlight::Lane(mover, [vec![from], route].concat());
    Some(WayPast { text: format!("{} {} and {way}", step.mv, pace(step)), is_clear, mark })
}

/// ", so on foot it is then Black by 1", with all that the pawns gain or lose on the way: in
/// the plies of `line` from `start`, and in the race after them. Walls may be left in hand, so
/// without "on foot" it would pass for a verdict.
pub(super) fn race_then(start: &Position, line: &[Move]) -> String {
    let race = Analysis::of_race(&start.after_all(line));
    let all = plies(start, line).into_iter().chain(race.plies());
    let shift = |it: &Ply| match it.mover() {
        side if it.is_leap() => format!("{side}'s jump to {}", it.mv),
        side if it.is_held_up() => {
            format!("{}'s pawn in {side}'s way on {}", side.other(), it.other_pawn())
        }
        side => format!("{side}'s detour by {}", it.mv),
    };
    let shifts = Vec::from_iter(all.filter(|it| it.mv.wall().is_none() && it.tempo != 0));
    let link = match &shifts[..] {
        [] => ", so".to_owned(),
        [_] | [_, _] => format!("; with {},", shifts.iter().map(shift).join(" and ")),
        [first, ..] => format!("; with {} and the contact after it,", shift(first)),
    };
    format!("{link} on foot it is then {}", race.projected.short())
}

/// What takes a race on foot from the side that the count gives it to.
pub(super) fn contact(race: &Analysis) -> Option<String> {
    let winner = race.projected.winner();
    let is_counted = winner.is_some_and(|it| Count::of(&race.position).finish().score(it) > 0);
    let plies = race.plies();
    let jump = plies.iter().find(|it| it.is_leap() && Some(it.mover()) == winner);
    (!is_counted).then(|| match jump {
        Some(jump) => format!("{}'s jump to {}", jump.mover(), jump.mv),
        None => "the pawns in each other's way".to_owned(),
    })
}

/// The other side's best wall, if the step takes its sting out and the plan gains nothing by waiting.
pub(in crate::analysis::explain) fn escaped(step: &Ply, plan: &WallPlan) -> Option<Threat> {
    let is_as_good_now = Threat::gaining(&step.before, plan.side)?.turns() >= plan.turns();
    let (other, after) = (plan.side.other(), step.after());
    let left = Threat::gaining(&after, other).map_or(0, |it| it.turns());
    Threat::gaining(&step.before, other).filter(|it| is_as_good_now && it.turns() > left)
}

/// Whether a plan's walls gain nothing, and the race after them has a jump for their side.
pub(super) fn is_for_the_jump(plan: &WallPlan) -> bool {
    plan.turns() <= 0
        && Analysis::of_race(&plan.end).plies().iter().any(|it| it.is_leap_of(plan.side))
}

/// The jump by which the other side keeps the lead on foot, although the wall takes it by the count.
pub(in crate::analysis::explain) fn jump_given(wall: &Threat) -> Option<Ply> {
    let race = Analysis::of_race(&wall.after());
    let is_lost = !wall.falls_short() && race.projected.winner() == Some(wall.victim());
    race.plies().into_iter().find(|it| is_lost && it.is_leap_of(wall.victim()))
}

/// The step at which a plan's first wall shuts the short way round its others.
fn way_shut(plan: &WallPlan) -> Option<[Square; 2]> {
    let (victim, first) = (plan.side.other(), plan.walls[0].1);
    let open = plan.walls[1..].iter().fold(*first.before.maze(), |maze, it| maze.with(it.1.wall));
    let last = plan.last().1;
    let steps = open.steps_home(victim, last.before.pawn(victim))?;
    first_shut(&open, plan.end.maze(), victim, &last.before)
        .filter(|_| steps < last.after().steps_home(victim))
}

pub(super) fn they(plan: &WallPlan) -> &'static str {
    match plan.walls.len() {
        1 => "that wall",
        2 => "the two",
        _ => "those walls",
    }
}

/// "gains only 1 turn", and what the mover is short of if that is more.
pub(super) fn too_little(wall: &Threat) -> String {
    if !wall.falls_short() {
        return turns_in_words(wall.turns());
    }
    let (side, needed) = (wall.before.mover(), turns_behind(&wall.before));
    format!("{}, where {side} needs to gain {needed}", meagre(wall.turns()))
}

impl Teller<'_> {
    /// The mover trails on foot, and its first move starts a plan that changes that.
    pub(super) fn attack(&self, plan: &WallPlan, is_kept: bool) -> Told {
        let (ply, start) = (self.plies[0], &self.analysis.position);
        let (mv, mover) = (ply.mv, ply.mover());
        let later = plan.walls.iter().filter(|it| it.0 > 0).map(|it| it.1.wall).join(" + ");
        let text = match ply.threat() {
            Some(_) if later.is_empty() => format!(
                "{mover} trails on foot, and one wall turns that. {}",
                sprung(plan, start, &mv.to_string())
            ),
            Some(first) => {
                let needs = match turns_behind(start) {
                    turns @ 1.. => format!("needs to gain {}", counted(turns, "turn")),
                    _ => "trails on foot".to_owned(),
                };
                let means = if plan.walls.len() == 2 { "a one-two" } else { "several walls" };
                let shuts = match way_shut(plan) {
                    _ if first.turns() > 0 && first.too_late().is_some() => {
                        format!("{} while it still can", turns_in_words(first.turns()))
                    }
                    Some([from, to]) => format!("shuts the way out, from {from} to {to}"),
                    None => meagre(first.turns()),
                };
                let then = sprung(plan, start, they(plan));
                format!(
                    "{mover} {needs}, and has {means}: first {mv} {shuts}, and then comes {later}. {then}"
                )
            }
            None => {
                let now = match Threat::gaining(start, mover) {
                    _ if let Some(feared) = escaped(&ply, plan) => format!(
                        "that blunts {}'s {}, which {} now",
                        mover.other(),
                        feared.wall,
                        turns_in_words(feared.turns())
                    ),
                    Some(best) if let Some(jump) = jump_given(&best) => format!(
                        "{} at once {}, but lets {} jump to {}",
                        best.wall,
                        turns_in_words(best.turns()),
                        jump.mover(),
                        jump.mv
                    ),
                    Some(best) if best.falls_short() => {
                        format!("the best wall now {}", too_little(&best))
                    }
                    Some(best) if is_kept && leads_on_foot(&best.after(), mover) => format!(
                        "{} at once {}, too little while {} can hit back",
                        best.wall,
                        turns_in_words(best.turns()),
                        mover.other()
                    ),
                    Some(best) if is_kept => {
                        format!(
                            "{} at once {}, and that does not win",
                            best.wall,
                            turns_in_words(best.turns())
                        )
                    }
                    Some(best) => format!("the best wall now {}", meagre(best.turns())),
                    None => "no wall gains a turn yet".to_owned(),
                };
                let must = if is_kept { "must keep the wall, and" } else { "first" };
                let goes = if ply.tempo < 0 { "steps aside to" } else { "walks on to" };
                format!("{mover} {must} {goes} {mv}: {now}. {}", sprung(plan, start, &later))
            }
        };
        Told { text, at: plan.last().0, marks: plan.marks(Highlight::Wall) }
    }

    /// The mover leads on foot, and its first move meets the plan that would change that.
    pub(super) fn defence(&self, feared: &WallPlan, parry: Option<&Parry>, is_kept: bool) -> Told {
        let (ply, mover, other) = (self.plies[0], self.plies[0].mover(), feared.side);
        let mv = ply.mv;
        let way = way_past(&ply, &feared.threats()).filter(|_| !is_kept);
        let deed = match (mv.wall(), ply.tempo) {
            _ if is_kept => format!("So {mv} keeps one in hand"),
            _ if let Some(way) = &way => way.text.clone(),
            (Some(_), _) => {
                let purpose = purpose(&self.plies, 0).unwrap_or(turns_in_words(ply.tempo));
                format!("{mv} gets in first: it {purpose}")
            }
            (None, 0..) => format!("{mv} {}", pace(&ply)),
            (None, tempo) => format!("{mv} {} to keep clear", turns_in_words(tempo)),
        };
        let sequel = match parry {
            _ if way.as_ref().is_some_and(|it| it.is_clear) => String::new(),
            Some(parry) => format!(", and {}", parried(&ply.before, feared, parry)),
            None => kept_for(&self.plies).map(|it| format!(" for {}", it.1)).unwrap_or_default(),
        };
        let lead = contact(&Analysis::of_race(&ply.before)).map(|it| format!(" thanks to {it}"));
        let (at, last) = feared.last();
        let risk = match is_kept {
            true => "needs a wall in reserve".to_owned(),
            false if turns_it_back(feared, &ply.before) => {
                format!("{} leads into a trap", feared.line[0])
            }
            false => format!("racing on with {} fails", feared.line[0]),
        };
        let when = (at > 1).then(|| format!("once {mover} is on {}, ", last.before.pawn(mover)));
        let text = format!(
            "{mover} leads on foot{}, but {risk}: {}{other}'s {} {}. {deed}{sequel}.",
            lead.unwrap_or_default(),
            when.unwrap_or_default(),
            feared.name(),
            harm(feared, &ply.before),
        );
        let feared = feared.walls.iter().map(|it| Highlight::Feared(it.1.wall));
        let marks = feared.chain(way.map(|it| it.mark)).chain([Highlight::of(mv)]).collect();
        Told { text, at: 0, marks }
    }
}

/// What the feared walls come to in the line that meets them.
fn parried(start: &Position, feared: &WallPlan, Parry { line, ruled_out }: &Parry) -> String {
    let (mover, plies) = (start.mover(), plies(start, line));
    let walls = |from| {
        let walls = Vec::from_iter(plies.iter().skip(from).step_by(2).filter_map(Ply::threat));
        let turns = walls.iter().map(Threat::turns).sum::<i16>();
        (!walls.is_empty()).then(|| (walls.iter().map(|it| it.wall).join(" + "), turns))
    };
    let race = || Analysis::of_race(&start.after_all(line)).projected.short();
    match (ruled_out, walls(1), walls(2)) {
        (Some(wall), _, None) if start.after_all(line).maze().fits(*wall) => {
            format!("{wall} would then shut a pawn in, which is illegal")
        }
        (Some(wall), _, None) => format!("{wall} then has no room"),
        (Some(wall), ..) if line.iter().step_by(2).any(|it| it.wall() == Some(*wall)) => {
            format!("{mover} then places {wall} itself")
        }
        (Some(wall), _, Some((own, _))) => format!("{mover}'s {own} then rules {wall} out"),
        (_, None, _) => format!("{mover} is home before such a wall is due"),
        (_, Some(_), Some((own, turns @ 1..))) => {
            format!(
                "{mover}'s own {own} then {}, which makes it {} on foot",
                turns_in_words(turns),
                race()
            )
        }
        (_, Some((theirs, turns)), own) if turns < feared.turns() => {
            let after = own.map(|it| format!("after {mover}'s {}, ", it.0)).unwrap_or_default();
            format!("{after}{}'s {theirs} then {}", feared.side, meagre(turns))
        }
        (_, Some((theirs, _)), own) => {
            let and = own.map(|it| format!(" and {mover}'s {}", it.0)).unwrap_or_default();
            format!("even after {theirs}{and} the race on foot is {}", race())
        }
    }
}
