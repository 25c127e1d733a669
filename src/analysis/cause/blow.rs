//! The walls that matter in a line of play, and what each is for.

use itertools::Itertools;

use crate::analysis::line::Ply;
use crate::analysis::scene::Highlight;
use crate::analysis::threat::Threat;
use crate::game::{Side, Wall};
use crate::text::counted;

/// What lies more plies ahead says little of the first move.
pub(super) const HORIZON: usize = 14;

/// A wall of a line that gains a turn or more.
pub(super) struct Blow {
    /// Its place in the line.
    pub at: usize,
    pub threat: Threat,
    /// The walls of the line that are down by then, after its first move.
    earlier: Vec<(Side, Wall)>,
}

impl Blow {
    /// The first of those of `side` that gain most.
    pub fn hardest(line: &[Ply], side: Side) -> Option<Blow> {
        Blow::all(line, side).into_iter().rev().max_by_key(Blow::gain)
    }

    pub fn all(line: &[Ply], side: Side) -> Vec<Blow> {
        let blow = |(at, ply): (usize, &Ply)| {
            let earlier =
                line[..at].iter().skip(1).filter_map(|it| Some((it.mover(), it.mv.wall()?)));
            Some(Blow { at, threat: ply.threat()?, earlier: earlier.collect() })
        };
        let own = line
            .iter()
            .take(HORIZON)
            .enumerate()
            .filter(|it| it.1.mover() == side && it.1.tempo > 0);
        own.filter_map(blow).collect()
    }

    pub fn gain(&self) -> i16 {
        self.threat.turns() + 1
    }

    /// The more walls it takes, the harder it is to follow.
    pub fn intricacy(&self) -> i16 {
        2 * (self.earlier.len() as i16 - 1).max(0)
    }

    /// As the answer to the first move of its line.
    pub fn suffered(&self, line: &[Ply]) -> String {
        let (played, placer, wall, deed) =
            (line[0].mv, self.threat.before.mover(), self.threat.wall, self.threat.deed());
        let own = self.earlier.iter().filter(|it| it.0 == placer).map(|it| it.1);
        let first = Some(own.map(|it| it.to_string()).join(", ")).filter(|it| !it.is_empty());
        match first {
            _ if self.at == 1 => format!("{played} allows {wall}, which {deed}."),
            Some(first) => format!(
                "In the line after {played}, {placer} places {first} and then {wall}, which {deed}."
            ),
            None => format!(
                "In the line after {played}, {placer} waits and then places {wall}, which {deed}."
            ),
        }
    }

    pub fn marks(&self, kind: fn(Wall) -> Highlight) -> Vec<Highlight> {
        let earlier =
            self.earlier.iter().map(|&(side, wall)| match side == self.threat.before.mover() {
                true => kind(wall),
                false => Highlight::Wall(wall),
            });
        self.threat.marks(kind).into_iter().chain(earlier).collect()
    }
}

/// What the wall at a place in a line is for: what it gains, the wall that it stops, or the one that
/// it prepares. `None` if none of that can be counted.
pub(crate) fn purpose(line: &[Ply], at: usize) -> Option<String> {
    let (ply, threat) = (&line[at], line[at].threat()?);
    let (side, other) = (ply.mover(), ply.mover().other());
    if ply.tempo > 0 {
        return Some(threat.deed());
    }
    let turns = |it: Option<Threat>| it.map_or(0, |it| it.turns());
    let stopped = Threat::gaining(&ply.before, other)
        .filter(|it| it.turns() > turns(Threat::gaining(&ply.after(), other)));
    let prepared = Threat::gaining(&ply.after(), side)
        .filter(|it| it.turns() > turns(Threat::gaining(&ply.before, side)));
    let followed = Blow::hardest(&line[at..], side);
    match (stopped, prepared, followed) {
        (Some(feared), ..) => {
            let (wall, after) = (feared.wall, ply.after());
            let worth = format!("{other}'s {wall}, worth {}", counted(feared.turns(), "turn"));
            Some(match after.maze().fits(wall).then(|| after.shut_in_by(wall)) {
                None => format!("takes the slot of {worth}"),
                Some(Some(pawn)) => format!("shuts {pawn}'s other way and so rules out {worth}"),
                Some(None) => format!("blunts {worth}"),
            })
        }
        (_, Some(next), _) => {
            Some(format!("threatens {}, worth {}", next.wall, counted(next.turns(), "turn")))
        }
        (.., Some(next)) => Some(format!(
            "prepares {}, worth {} later on",
            next.threat.wall,
            counted(next.threat.turns(), "turn")
        )),
        _ => None,
    }
}

/// For a line that starts with a step: "a1h, which then …", of the next wall of that side's.
pub(crate) fn kept_for(line: &[Ply]) -> Option<(Wall, String)> {
    let mut own = line.iter().enumerate().step_by(2).skip(1);
    let (at, wall) = own.find_map(|(at, ply)| Some((at, ply.mv.wall()?)))?;
    Some((wall, format!("{wall} later, which then {}", purpose(line, at)?)))
}
