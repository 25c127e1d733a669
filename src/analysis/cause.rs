//! Why one move is worse than another, found by following the play after each.
//!
//! Which cause matters most is a guess. What is said of it can be counted on the board, and so is
//! exact even where the judgement of the move is an estimate.

use itertools::Itertools;

use super::ledger::{Ledger, meagre, turns_in_words};
use super::line::{Ply, PlyKind, plies};
use super::motif::Motif;
use super::scene::Highlight;
use super::threat::Threat;
use crate::game::{Move, Position, Side, Wall};
use crate::solver::projected;
use crate::text::{counted, spaced};

/// What lies more plies ahead says little of the first move.
const HORIZON: usize = 14;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Cause {
    /// One sentence or two.
    pub text: String,
    /// For the position before the move.
    pub marks: Vec<Highlight>,
    /// The decision that was got wrong, where one fits.
    pub idea: Option<Motif>,
    /// About the plies of the race that it accounts for, and more if it is plain to see.
    weight: i16,
}

/// A move with its refutation, and a better move with the play that follows.
pub(crate) struct Comparison {
    worse: Vec<Ply>,
    good: Vec<Ply>,
    mover: Side,
}

impl Comparison {
    /// Each line is legal, and starts with its own move.
    pub fn new(position: &Position, worse: &[Move], good: &[Move]) -> Comparison {
        let [worse, good] = [worse, good].map(|line| plies(position, line));
        Comparison { worse, good, mover: position.mover() }
    }

    pub fn cause(&self) -> Cause {
        let causes = [
            self.lost_slot(),
            self.lost_turn(),
            self.jump(),
            self.spent_wall(),
            self.missed_wall(),
            self.allowed_wall(),
        ];
        causes.into_iter().flatten().max_by_key(|it| it.weight).unwrap_or_else(|| self.parting())
    }

    /// What each move does to the count, and the race after it.
    pub fn sums(&self) -> Vec<String> {
        let sum = |ply: &Ply| {
            let (deed, race) = (deed(ply), projected(&ply.after()).short());
            let walls =
                if ply.after().walls_left() > 0 { "If no more walls go down, it" } else { "It" };
            format!("{deed} {walls} is then {race}.")
        };
        vec![sum(&self.worse[0]), sum(&self.good[0])]
    }

    fn moves(&self) -> [Move; 2] {
        [self.worse[0].mv, self.good[0].mv]
    }

    /// A wall of the other's that the better move would have ruled out or blunted.
    fn allowed_wall(&self) -> Option<Cause> {
        let blow = Blow::hardest(&self.worse, self.mover.other())?;
        let (better, wall, [bad, fine]) =
            (self.good[0].mv, blow.wall, [self.worse[0], self.good[0]]);
        let rest = Blow::hardest(&self.good, self.mover.other()).map_or(0, |it| it.gain());
        let in_time = || {
            let own = self
                .good
                .iter()
                .take(blow.at)
                .take_while(|ply| ply.mv != Move::Wall(wall))
                .step_by(2);
            own.skip(1).find(|ply| {
                effect(&ply.before.passed(), wall).is_some() && effect(&ply.after(), wall).is_none()
            })
        };
        let by_a_step = better.wall().is_none().then_some(Motif::TwoRoutes);
        let (remedy, idea) = match (effect(&bad.after(), wall), effect(&fine.after(), wall)) {
            _ if fine.after().winner().is_some() => return None,
            _ if !fine.after().maze().fits(wall) => {
                (format!("{better} takes that slot first."), Some(Motif::TakeTheSlot))
            }
            (Some(_), None) => (
                format!("After {better} that wall is illegal, as it would shut a pawn in."),
                by_a_step.or(Some(Motif::Seal)),
            ),
            (Some(now), Some(less)) if less.turns() + 2 <= now.turns().min(blow.ledger.turns()) => {
                (format!("After {better} it {}.", meagre(less.turns())), by_a_step)
            }
            _ if let Some(guard) = in_time() => (
                format!(
                    "{better} is in time for {}'s own {}, which rules {wall} out.",
                    self.mover, guard.mv
                ),
                None,
            ),
            _ => {
                self.good.get(blow.at)?;
                let theirs = self.good.iter().skip(1).step_by(2);
                let gained = match theirs.map(|ply| ledger(ply).turns()).max()? {
                    most if most >= blow.ledger.turns() => return None,
                    ..1 => "a turn".to_owned(),
                    most => format!("more than {}", counted(most, "turn")),
                };
                let text = format!(
                    "{} In the line after {better}, no wall of {}'s gains {gained}.",
                    blow.suffered(&self.worse),
                    self.mover.other()
                );
                let (marks, weight) = (blow.marks(Highlight::Feared), 2 * (blow.gain() - rest) - 2);
                return (weight > 0).then_some(Cause { text, marks, idea: None, weight });
            }
        };
        let text = format!("{} {remedy}", blow.suffered(&self.worse));
        Some(Cause {
            text,
            marks: blow.marks(Highlight::Feared),
            idea,
            weight: 2 * blow.gain() + 3,
        })
    }

    /// A wall of the mover's own that the worse move lets slip.
    fn missed_wall(&self) -> Option<Cause> {
        let blow = Blow::hardest(&self.good, self.mover)?;
        let ([played, better], wall, other) = (self.moves(), blow.wall, self.mover.other());
        let rest = Blow::hardest(&self.worse, self.mover).map_or(0, |it| it.gain());
        let hit = blow.threat().deed();
        let need = match (blow.at, better) {
            (0, _) => format!("{wall} {hit}."),
            (_, Move::Wall(_)) => format!("{better} prepares {wall}, which {hit}."),
            _ => format!(
                "In the line after {better}, {} later places {wall}, which {hit}.",
                self.mover
            ),
        };
        let for_mover = |at: Position| if at.mover() == self.mover { at } else { at.passed() };
        let spoiler =
            self.worse.iter().take(4).take_while(|ply| ply.mv != Move::Wall(wall)).find(|ply| {
                let [before, after] =
                    [ply.before, ply.after()].map(|it| effect(&for_mover(it), wall));
                let is_a_cause = ply.mv == played || ply.mover() == other;
                is_a_cause && ply.mv.wall().is_some() && before.is_some() && after.is_none()
            });
        let next = self.worse.get(1).filter(|it| blow.at == 0 && it.after().winner().is_none());
        let later = next.and_then(|reply| Some((reply.mv, effect(&reply.after(), wall)?.turns())));
        let mut marks = blow.marks(Highlight::Wall);
        let (loss, plainness) = match (spoiler, later) {
            (Some(ply), _) => {
                let how = if ply.after().maze().fits(wall) {
                    "makes it illegal"
                } else {
                    "takes that slot"
                };
                marks.extend(ply.mv.wall().filter(|_| ply.mover() == other).map(Highlight::Feared));
                match ply.mv == played {
                    true => (format!("{played} {how}."), 1),
                    false => (
                        format!("After {played}, {}'s {} {how}.", ply.mover(), ply.mv),
                        4 + 2 * rest,
                    ),
                }
            }
            _ if played.wall().is_some()
                && blow.at == 0
                && self.worse[0].tempo < blow.ply.tempo =>
            {
                let turns = self.worse[0].tempo;
                (format!("{played} {}.", meagre(turns)), i16::from(turns < 0))
            }
            _ if blow.at > 0 && self.worse[0].after().walls_in_hand(self.mover) == 0 => {
                (format!("{played} spends the last wall too soon."), 2)
            }
            (_, Some((reply, turns))) if turns + 2 <= blow.ledger.turns() => {
                (format!("After {played} and {reply} it is too late: it {}.", meagre(turns)), 3)
            }
            _ if self.worse.len() > blow.at + 2
                && self.worse.iter().all(|ply| ply.mv != Move::Wall(wall)) =>
            {
                (format!("In the line after {played} it never goes down."), -3)
            }
            _ => return None,
        };
        let weight = 2 * (blow.gain() - rest) + plainness;
        let idea = match (blow.at, better.wall(), played.wall()) {
            (0, ..) => Some(Motif::StrikeNow),
            (_, Some(_), _) => (self.good[0].tempo <= 0).then_some(Motif::OneTwo),
            (_, None, spent) => spent.and(Some(Motif::KeepTheWall)),
        };
        (weight > 0).then(|| Cause { text: format!("{need} {loss}"), marks, idea, weight })
    }

    /// A place that both sides want, whatever a wall there adds at once.
    fn lost_slot(&self) -> Option<Cause> {
        let ([played, better], other) = (self.moves(), self.mover.other());
        let theirs = self.worse.iter().enumerate().take(4).skip(1).step_by(2);
        let mut walls = theirs.filter_map(|(at, ply)| Some((at, ply.mv.wall()?)));
        let (at, wall) = walls.find(|it| !self.good[0].after().maze().fits(it.1))?;
        let [harm, good] = [(&self.worse, at), (&self.good, 0)].map(|(line, at)| purpose(line, at));
        let text = format!(
            "In the line after {played}, {other} gets {wall} in{}. {better} takes that slot first{}.",
            harm.map(|it| format!(", which {it}")).unwrap_or_default(),
            good.map(|it| format!(", and {it}")).unwrap_or_default()
        );
        Some(Cause {
            text,
            marks: vec![Highlight::Feared(wall)],
            idea: Some(Motif::TakeTheSlot),
            weight: 4,
        })
    }

    /// A wall that gains nothing, where it could have stayed in hand or gone elsewhere.
    fn spent_wall(&self) -> Option<Cause> {
        let (bad, better) = (&self.worse[0], self.good[0].mv);
        let PlyKind::Wall(spent) = bad.kind else { return None };
        if spent.turns() > 0 || better.wall().is_some() && self.good[0].tempo <= bad.tempo {
            return None;
        }
        let which =
            if bad.after().walls_in_hand(self.mover) == 0 { "the last wall" } else { "a wall" };
        let own = self.good.iter().enumerate().take(HORIZON).step_by(2).skip(1);
        let later = own.filter(|it| it.1.mv.wall().is_some()).max_by_key(|it| it.1.tempo);
        let later = later.filter(|(_, ply)| ply.mv != bad.mv || ply.tempo > bad.tempo);
        let instead = match later.map(|(at, ply)| (ply.mv, purpose(&self.good, at))) {
            _ if better.wall().is_some() => {
                purpose(&self.good, 0).map_or(deed(&self.good[0]), |it| format!("{better} {it}."))
            }
            Some((wall, Some(purpose))) => {
                format!("{better} keeps it for {wall} later, which then {purpose}.")
            }
            _ => match Blow::hardest(&self.worse, self.mover.other()) {
                Some(blow) => blow.suffered(&self.worse),
                None => format!("{better} keeps it in hand."),
            },
        };
        let later = later.map(|it| it.1).filter(|it| instead.contains(&it.mv.to_string()));
        let text = format!("{} spends {which} and {}. {instead}", bad.mv, meagre(spent.turns()));
        let idea = better.wall().is_none().then_some(Motif::KeepTheWall);
        let marks = Vec::from_iter(later.and_then(|ply| ply.mv.wall()).map(Highlight::Wall));
        Some(Cause { text, marks, idea, weight: 3 - 2 * spent.turns() })
    }

    /// A jump that one line has and the other lacks.
    fn jump(&self) -> Option<Cause> {
        let ([played, better], other) = (self.moves(), self.mover.other());
        // A line that is cut short says nothing of what does not happen in it.
        let lacks = |line: &[Ply], side| {
            let is_long =
                line.len() > HORIZON / 2 || line[line.len() - 1].after().winner().is_some();
            is_long && !line.iter().any(|ply| ply.mover() == side && ply.is_leap())
        };
        let (text, ply) = match (leap(&self.worse, other), leap(&self.good, self.mover)) {
            (Some(ply), _) if lacks(&self.good, other) => {
                (format!("{} In the line after {better} it does not.", jumped(played, ply)), ply)
            }
            (_, Some(ply)) if lacks(&self.worse, self.mover) => {
                let gain = if ply.mv == better { deed(ply) } else { jumped(better, ply) };
                (format!("{gain} In the line after {played} that jump is gone."), ply)
            }
            _ => return None,
        };
        let marks = vec![Highlight::Landing(ply.mover(), ply.landing())];
        Some(Cause { text, marks, idea: Some(Motif::Jump), weight: 3 })
    }

    fn lost_turn(&self) -> Option<Cause> {
        let (bad, fine) = (&self.worse[0], &self.good[0]);
        let lost = fine.tempo - bad.tempo;
        (bad.mv.wall().is_none() && bad.tempo < 0 && lost > 0).then(|| Cause {
            text: format!("{} {}", deed(bad), deed(fine)),
            marks: vec![Highlight::Lane(
                self.mover,
                bad.before.maze().route(self.mover, bad.before.pawn(self.mover)),
            )],
            idea: None,
            weight: 2 - 2 * bad.tempo,
        })
    }

    /// Where no one move is to blame: both lines, up to where the race and the hands part most.
    fn parting(&self) -> Cause {
        let [own, other] = [self.mover, self.mover.other()];
        let worth = |at: &Position| {
            let walls = i16::from(at.walls_in_hand(own)) - i16::from(at.walls_in_hand(other));
            projected(at).score(own) + 4 * walls
        };
        let apart = |&ply: &usize| {
            (worth(&self.good[ply].after()) - worth(&self.worse[ply].after())).min(4)
        };
        let last =
            (0..self.worse.len().min(self.good.len()).min(6)).rev().max_by_key(apart).unwrap_or(0);
        let last = if apart(&last) > 0 { last } else { 5 };
        let told = |line: &[Ply]| {
            let line = &line[..line.len().min(last + 1)];
            let end = line[line.len() - 1].after();
            let hands = format!(", with walls {} to {}", end.hands().white, end.hands().black);
            let hands = if end.walls_left() == 0 { "" } else { &hands };
            format!(
                "After {} the race is {}{hands}.",
                spaced(line.iter().map(|it| it.mv)),
                projected(&end).short()
            )
        };
        Cause {
            text: format!("{} {}", told(&self.worse), told(&self.good)),
            marks: Vec::new(),
            idea: None,
            weight: 0,
        }
    }
}

#[cfg(feature = "program")]
/// What is wrong with the first move of a line, in words that give no better move away.
pub(crate) fn refutation(position: &Position, line: &[Move]) -> Cause {
    let (line, other) = (plies(position, line), position.mover().other());
    let (text, marks) = match (Blow::hardest(&line, other), leap(&line, other), line.get(1)) {
        (Some(blow), ..) => (blow.suffered(&line), blow.marks(Highlight::Feared)),
        (_, Some(ply), _) => {
            (jumped(line[0].mv, ply), vec![Highlight::Landing(other, ply.landing())])
        }
        (.., Some(reply)) => {
            let mark = reply.mv.wall().map_or(Highlight::Trap(reply.landing()), Highlight::Feared);
            (format!("{} {other} answers {}.", deed(&line[0]), reply.mv), vec![mark])
        }
        _ => (deed(&line[0]), Vec::new()),
    };
    Cause { text, marks, idea: None, weight: 0 }
}

/// A wall of a line that gains a turn or more.
struct Blow {
    /// Its place in the line.
    at: usize,
    ply: Ply,
    wall: Wall,
    ledger: Ledger,
    /// The walls of the line that are down by then, after its first move.
    earlier: Vec<(Side, Wall)>,
}

impl Blow {
    /// The first of those of `side` that gain most.
    fn hardest(line: &[Ply], side: Side) -> Option<Blow> {
        let blow = |(at, &ply): (usize, &Ply)| {
            let earlier =
                line[..at].iter().skip(1).filter_map(|it| Some((it.mover(), it.mv.wall()?)));
            Some(Blow {
                at,
                ply,
                wall: ply.mv.wall()?,
                ledger: ledger(&ply),
                earlier: earlier.collect(),
            })
        };
        let own = line
            .iter()
            .take(HORIZON)
            .enumerate()
            .filter(|it| it.1.mover() == side && it.1.tempo > 0);
        own.filter_map(blow).rev().max_by_key(Blow::gain)
    }

    fn gain(&self) -> i16 {
        self.ledger.turns() + 1
    }

    fn threat(&self) -> Threat {
        Threat { before: self.ply.before, wall: self.wall, ledger: self.ledger }
    }

    /// As the answer to the first move of its line.
    fn suffered(&self, line: &[Ply]) -> String {
        let (played, placer, wall, deed) =
            (line[0].mv, self.ply.mover(), self.wall, self.threat().deed());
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

    fn marks(&self, kind: fn(Wall) -> Highlight) -> Vec<Highlight> {
        let earlier = self.earlier.iter().map(|&(side, wall)| match side == self.ply.mover() {
            true => kind(wall),
            false => Highlight::Wall(wall),
        });
        self.threat().marks(kind).into_iter().chain(earlier).collect()
    }
}

/// What the wall at a place in a line is for: what it gains, the wall that it stops, or the one that
/// it prepares. `None` if none of that can be counted.
pub(super) fn purpose(line: &[Ply], at: usize) -> Option<String> {
    let (ply, wall) = (&line[at], line[at].mv.wall()?);
    let (side, other) = (ply.mover(), ply.mover().other());
    if ply.tempo > 0 {
        return Some(Threat { before: ply.before, wall, ledger: ledger(ply) }.deed());
    }
    let best = |at: &Position, side| Threat::best(at, side).filter(|it| it.turns() > 0);
    let turns = |it: Option<Threat>| it.map_or(0, |it| it.turns());
    let stopped =
        best(&ply.before, other).filter(|it| it.turns() > turns(best(&ply.after(), other)));
    let prepared =
        best(&ply.after(), side).filter(|it| it.turns() > turns(best(&ply.before, side)));
    let followed = Blow::hardest(&line[at..], side);
    match (stopped, prepared, followed) {
        (Some(feared), ..) => Some(format!(
            "guards against {other}'s {}, worth {}",
            feared.wall,
            counted(feared.turns(), "turn")
        )),
        (_, Some(next), _) => {
            Some(format!("threatens {}, worth {}", next.wall, counted(next.turns(), "turn")))
        }
        (.., Some(next)) => Some(format!(
            "in its line leads to {side}'s {}, worth {}",
            next.wall,
            counted(next.ledger.turns(), "turn")
        )),
        _ => None,
    }
}

fn ledger(ply: &Ply) -> Ledger {
    if let PlyKind::Wall(ledger) = ply.kind { ledger } else { Ledger::IDLE }
}

/// What a wall would do for the mover, whatever is in hand. `None` if it would be illegal.
fn effect(position: &Position, wall: Wall) -> Option<Ledger> {
    let is_legal = position.maze().fits(wall) && position.shut_in_by(wall).is_none();
    is_legal.then(|| Ledger::of(position, wall))
}

fn leap(line: &[Ply], side: Side) -> Option<&Ply> {
    line.iter().take(HORIZON / 2).find(|ply| ply.mover() == side && ply.is_leap())
}

fn jumped(first: Move, jump: &Ply) -> String {
    format!("In the line after {first}, {} jumps to {} and gains a turn.", jump.mover(), jump.mv)
}

/// What a move does to the count, as a sentence.
fn deed(ply: &Ply) -> String {
    let (mv, worth) = (ply.mv, turns_in_words(ply.tempo));
    let deed = match (ply.kind, ply.tempo) {
        (PlyKind::Wall(Ledger::IDLE), _) => "lengthens no route",
        (PlyKind::Wall(_), _) => return format!("{mv} {worth}."),
        (_, 0) => return format!("{mv} is a step nearer home."),
        (_, 1..) => "jumps toward home",
        (_, -1) => "comes no nearer home",
        _ => "moves away from home",
    };
    format!("{mv} {deed}, so it {worth}.")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::testing::game;

    fn cause(start: &str, worse: &str, good: &str) -> Cause {
        let [worse, good] = [worse, good].map(|moves| game(start, moves));
        Comparison::new(&worse.start(), worse.moves(), good.moves()).cause()
    }

    #[test]
    fn a_wall_that_a_move_allows_is_named_and_drawn_with_its_detour() {
        let start = "a2b8c2c6d1d8e2e5e7f1f6f8g5 / c1d6f7g6h4 / i4 d3 / 1 1 / 1";
        let Cause { text, marks, .. } = cause(start, "i5 h6h", "a6h");
        assert!(text.starts_with("i5 allows h6h, which sends White round by "), "{text}");
        assert!(text.ends_with(
            "and gains 11 turns. After a6h that wall is illegal, as it would shut a pawn in."
        ));
        let [Highlight::Feared(wall), Highlight::Lane(Side::White, route)] = &marks[..] else {
            panic!()
        };
        let steps = game(start, "i5 h6h").position().steps_home(Side::White);
        assert_eq!((wall.to_string(), route.len()), ("h6h".to_owned(), steps.into()));
    }

    #[test]
    fn a_slot_that_is_given_up_is_named() {
        let start = "a6b7c1c3d6e2e3f1f6h1 / a7b2b4c5c7f2g6 / i5 c6 / 1 2 / 2";
        let text = cause(start, "b6 g8h", "h8h").text;
        assert!(
            text.starts_with("h8h ") && text.ends_with("After b6, White's g8h takes that slot."),
            "{text}"
        );
    }

    #[test]
    fn a_wasted_wall_a_jump_and_a_lost_turn_each_get_their_own_words() {
        assert_eq!(
            cause("/ / e3 a7 / 1 0 / 1", "h1h a6", "e4 a6").text,
            "h1h spends the last wall and costs 1 turn. e4 keeps it in hand."
        );
        assert_eq!(
            cause("/ / e4 e6 / 0 0 / 1", "e5 e4", "d4 e5 d5 e4 d6 e3 d7 e2").text,
            "In the line after e5, Black jumps to e4 and gains a turn. In the line after d4 it does not."
        );
        assert_eq!(
            cause("/ / a5 i5 / 0 0 / 1", "b5 i4", "a6 i4").text,
            "b5 comes no nearer home, so it costs 1 turn. a6 is a step nearer home."
        );
    }

    #[test]
    fn a_jump_is_not_denied_of_a_line_that_is_cut_short() {
        let text = cause("/ / e4 e6 / 0 0 / 1", "e5 e4", "f4").text;
        assert!(text.starts_with("After e5") && !text.contains("does not"), "{text}");
    }

    #[test]
    fn without_a_plain_cause_both_lines_are_shown_up_to_where_they_part() {
        assert_eq!(
            cause("/ / a5 i5 / 1 1 / 1", "a6 i4 b6", "a6 i4 a7").text,
            "After a6 i4 b6 the race is Black by 1, with walls 1 to 1. \
             After a6 i4 a7 the race is White by 1, with walls 1 to 1."
        );
    }
}
