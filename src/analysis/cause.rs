//! Why one move is worse than another, found by following the play after each.
//!
//! Which cause matters most is a guess. What is said of it can be counted on the board, and so is
//! exact even where the judgement of the move is an estimate.

use super::ledger::{Ledger, turns_in_words};
use super::line::{Ply, PlyKind, plies};
use super::scene::Highlight;
use crate::game::{Move, Position, Side, Square, Wall};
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
    /// About the plies of the race that it accounts for, and more if it is plain to see.
    weight: i16,
}

/// A move with its refutation, and a better move with the play that follows.
pub(crate) struct Comparison {
    worse: Vec<Ply>,
    good: Vec<Ply>,
    mover: Side,
}

fn within_sight(position: &Position, line: &[Move]) -> Vec<Ply> {
    plies(position, &line[..line.len().min(HORIZON)])
}

impl Comparison {
    /// Each line is legal, and starts with its own move.
    pub fn new(position: &Position, worse: &[Move], good: &[Move]) -> Comparison {
        let [worse, good] = [worse, good].map(|line| within_sight(position, line));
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
            let own = self.good.iter().take_while(|ply| ply.mv != Move::Wall(wall)).step_by(2);
            own.skip(1).find(|ply| {
                effect(&ply.before.passed(), wall).is_some() && effect(&ply.after(), wall).is_none()
            })
        };
        let remedy = match (effect(&bad.after(), wall), effect(&fine.after(), wall)) {
            _ if fine.after().winner().is_some() => return None,
            _ if !fine.after().maze().fits(wall) => format!("{better} takes that slot first."),
            (Some(_), None) => {
                format!("After {better} that wall is illegal, as it would shut a pawn in.")
            }
            (Some(now), Some(less)) if less.theirs + 2 <= now.theirs => match less.theirs {
                0 => format!("After {better} it would add nothing."),
                steps => format!("After {better} it would add only {steps}."),
            },
            _ if let Some(guard) = in_time() => {
                format!("{better} is in time for {}, which rules that wall out.", guard.mv)
            }
            _ => {
                let most =
                    self.good.iter().skip(1).step_by(2).map(|ply| ledger(ply).theirs).max()?;
                let added =
                    if most == 0 { "a step".to_owned() } else { format!("more than {most}") };
                let text = format!(
                    "{} In the line after {better}, no wall of {}'s adds {added}.",
                    blow.suffered(&self.worse),
                    self.mover.other()
                );
                let weight = 2 * (blow.gain() - rest) - 2;
                return (weight > 0).then(|| Cause {
                    text,
                    marks: blow.marks(Highlight::Feared),
                    weight,
                });
            }
        };
        let text = format!("{} {remedy}", blow.suffered(&self.worse));
        Some(Cause { text, marks: blow.marks(Highlight::Feared), weight: 2 * blow.gain() + 3 })
    }

    /// A wall of the mover's own that the worse move lets slip.
    fn missed_wall(&self) -> Option<Cause> {
        let blow = Blow::hardest(&self.good, self.mover)?;
        let ([played, better], wall, other) = (self.moves(), blow.wall, self.mover.other());
        let rest = Blow::hardest(&self.worse, self.mover).map_or(0, |it| it.gain());
        let hit = blow.deed();
        let need = match (blow.at, better) {
            (0, _) => format!("{wall} {hit}."),
            (_, Move::Wall(_)) => format!("{better} prepares {wall}, which {hit}."),
            _ => format!("After {better}, {} has {wall} to come, which {hit}.", self.mover),
        };
        let for_mover = |at: Position| if at.mover() == self.mover { at } else { at.passed() };
        let spoiler =
            self.worse.iter().take(4).take_while(|ply| ply.mv != Move::Wall(wall)).find(|ply| {
                let [before, after] =
                    [ply.before, ply.after()].map(|it| effect(&for_mover(it), wall));
                ply.mv.wall().is_some() && before.is_some() && after.is_none()
            });
        let next = self.worse.get(1).filter(|it| blow.at == 0 && it.after().winner().is_none());
        let later = next.and_then(|reply| Some((reply.mv, effect(&reply.after(), wall)?.theirs)));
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
            _ if played.wall().is_some() && blow.at == 0 => match ledger(&self.worse[0]).theirs {
                0 => (format!("{played} adds nothing."), 1),
                steps => (format!("{played} adds {steps}{}.", own_cost(&self.worse[0])), 0),
            },
            _ if self.worse[0].after().walls_in_hand(self.mover) == 0 => {
                (format!("{played} spends the last wall too soon."), 2)
            }
            (_, Some((reply, steps))) if steps + 2 <= blow.ledger.theirs => {
                let added = if steps == 0 { "nothing".to_owned() } else { format!("only {steps}") };
                (format!("After {played} and {reply} it is too late: it would add {added}."), 3)
            }
            _ if self.worse.iter().all(|ply| ply.mv != Move::Wall(wall)) => {
                (format!("In the line after {played} it never goes down."), -3)
            }
            _ => return None,
        };
        let weight = 2 * (blow.gain() - rest) + plainness;
        (weight > 0).then(|| Cause { text: format!("{need} {loss}"), marks, weight })
    }

    /// A place that both sides want, whatever a wall there adds at once.
    fn lost_slot(&self) -> Option<Cause> {
        let ([played, better], other) = (self.moves(), self.mover.other());
        let theirs = self.worse.iter().take(4).skip(1).step_by(2).filter_map(|ply| ply.mv.wall());
        let wall = theirs.into_iter().find(|&wall| !self.good[0].after().maze().fits(wall))?;
        let text =
            format!("After {played}, {other} gets {wall} in. {better} takes that slot first.");
        Some(Cause { text, marks: vec![Highlight::Feared(wall)], weight: 4 })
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
        let later = self.good.iter().step_by(2).skip(1).filter(|ply| ply.mv.wall().is_some());
        let later = later
            .max_by_key(|ply| ply.tempo)
            .filter(|ply| ply.mv != bad.mv || ply.tempo > bad.tempo);
        let instead = match later {
            _ if better.wall().is_some() => deed(&self.good[0]),
            Some(ply) if ply.tempo > 0 => {
                format!(
                    "{better} keeps it for {} later, which then {}.",
                    ply.mv,
                    turns_in_words(ply.tempo)
                )
            }
            Some(ply) => format!("{better} keeps it for {} later.", ply.mv),
            None => format!("{better} keeps it in hand."),
        };
        let added = match spent.theirs {
            0 => "nothing".to_owned(),
            steps => counted(steps, "step"),
        };
        let other = self.mover.other();
        let text = format!(
            "{} spends {which} and adds {added} to {other}'s route{}. {instead}",
            bad.mv,
            own_cost(bad)
        );
        let marks = Vec::from_iter(later.and_then(|ply| ply.mv.wall()).map(Highlight::Wall));
        Some(Cause { text, marks, weight: 3 - 2 * spent.turns() })
    }

    /// A jump that one line has and the other lacks.
    fn jump(&self) -> Option<Cause> {
        let ([played, better], other) = (self.moves(), self.mover.other());
        let (text, ply) = match (leap(&self.worse, other), leap(&self.good, self.mover)) {
            (Some(ply), _) if leap(&self.good, other).is_none() => {
                (format!("{} In the line after {better} it does not.", jumped(played, ply)), ply)
            }
            (_, Some(ply)) if leap(&self.worse, self.mover).is_none() => {
                let gain = if ply.mv == better { deed(ply) } else { jumped(better, ply) };
                (format!("{gain} In the line after {played} that jump is gone."), ply)
            }
            _ => return None,
        };
        Some(Cause { text, marks: vec![Highlight::Landing(ply.mover(), ply.landing())], weight: 3 })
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
            weight: 0,
        }
    }
}

/// What is wrong with the first move of a line, in words that give no better move away.
pub(crate) fn refutation(position: &Position, line: &[Move]) -> Cause {
    let (line, other) = (within_sight(position, line), position.mover().other());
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
    Cause { text, marks, weight: 0 }
}

/// A wall of a line that gains a turn or more.
struct Blow {
    /// Its place in the line.
    at: usize,
    ply: Ply,
    wall: Wall,
    ledger: Ledger,
}

impl Blow {
    /// The first of those of `side` that gain most.
    fn hardest(line: &[Ply], side: Side) -> Option<Blow> {
        let blow = |(at, &ply): (usize, &Ply)| {
            Some(Blow { at, ply, wall: ply.mv.wall()?, ledger: ledger(&ply) })
        };
        let own = line.iter().enumerate().filter(|it| it.1.mover() == side && it.1.tempo > 0);
        own.filter_map(blow).rev().max_by_key(Blow::gain)
    }

    fn gain(&self) -> i16 {
        self.ledger.turns() + 1
    }

    fn victim(&self) -> Side {
        self.ply.mover().other()
    }

    fn detour(&self) -> Vec<Square> {
        self.ply.after().maze().route(self.victim(), self.ply.other_pawn())
    }

    /// "sends Black round by a5, 6 steps further".
    fn deed(&self) -> String {
        let (victim, steps) = (self.victim(), self.ledger.theirs);
        let short = self.ply.before.maze().route(victim, self.ply.other_pawn());
        let aside = |square: &Square| short.iter().map(|it| it.apart(*square)).min();
        match self.detour().into_iter().rev().max_by_key(aside).filter(|it| aside(it) > Some(1)) {
            Some(square) => format!("sends {victim} round by {square}, {steps} steps further"),
            None => format!("adds {steps} steps to {victim}'s route"),
        }
    }

    /// As the answer to the first move of its line.
    fn suffered(&self, line: &[Ply]) -> String {
        let (played, placer, wall, deed) = (line[0].mv, self.ply.mover(), self.wall, self.deed());
        let first = line[1..self.at].iter().step_by(2).rfind(|ply| ply.mv.wall().is_some());
        match first {
            _ if self.at == 1 => format!("{played} allows {wall}, which {deed}."),
            Some(first) => format!("{played} allows {} and then {wall}, which {deed}.", first.mv),
            None => format!("After {played}, {placer} waits and then has {wall}, which {deed}."),
        }
    }

    fn marks(&self, kind: fn(Wall) -> Highlight) -> Vec<Highlight> {
        vec![kind(self.wall), Highlight::Lane(self.victim(), self.detour())]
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
    format!("After {first}, {} gets to jump to {}, and gains a turn.", jump.mover(), jump.mv)
}

fn own_cost(ply: &Ply) -> String {
    match ledger(ply).own {
        0 => String::new(),
        own => format!(", and {own} to {}'s own", ply.mover()),
    }
}

/// What a move does to the count, as a sentence.
fn deed(ply: &Ply) -> String {
    let (mv, worth) = (ply.mv, turns_in_words(ply.tempo));
    let deed = match (ply.kind, ply.tempo) {
        (PlyKind::Wall(Ledger::IDLE), _) => "lengthens no route".to_owned(),
        (PlyKind::Wall(Ledger { theirs, .. }), _) => {
            format!(
                "adds {} to {}'s route{}",
                counted(theirs, "step"),
                ply.mover().other(),
                own_cost(ply)
            )
        }
        (_, 0) => return format!("{mv} is a step nearer home."),
        (_, 1..) => "jumps toward home".to_owned(),
        (_, -1) => "comes no nearer home".to_owned(),
        _ => "moves away from home".to_owned(),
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
            "12 steps further. After a6h that wall is illegal, as it would shut a pawn in."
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
            "h1h spends the last wall and adds nothing to Black's route. e4 keeps it in hand."
        );
        assert_eq!(
            cause("/ / e4 e6 / 0 0 / 1", "e5 e4", "d4 e5").text,
            "After e5, Black gets to jump to e4, and gains a turn. In the line after d4 it does not."
        );
        assert_eq!(
            cause("/ / a5 i5 / 0 0 / 1", "b5 i4", "a6 i4").text,
            "b5 comes no nearer home, so it costs 1 turn. a6 is a step nearer home."
        );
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
