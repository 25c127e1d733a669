//! Why one move is worse than another, found by following the play after each.
//!
//! Which cause matters most is a guess. What is said of it can be counted on the board, and so is
//! exact even where the judgement of the move is an estimate.

mod blow;
#[cfg(test)]
mod tests;

use super::habit::Habit;
use super::ledger::{Ledger, meagre, turns_in_words};
use super::line::{Ply, PlyKind, plies};
use super::scene::Highlight;
use crate::game::{Move, Position, Side, Wall};
use crate::solver::projected;
use crate::text::{counted, spaced};
use blow::{Blow, HORIZON};
pub(crate) use blow::{kept_for, purpose};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Cause {
    /// One sentence or two.
    pub text: String,
    /// For the position before the move.
    pub marks: Vec<Highlight>,
    /// What would have found the better move.
    pub habit: Habit,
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
        let causes =
            [self.time_given(), self.lost_slot(), self.lost_turn(), self.jump(), self.spent_wall()];
        // Of equals the last is taken, which is the soonest wall.
        let blows = |line, side| Blow::all(line, side).into_iter().rev();
        let missed = blows(&self.good, self.mover).map(|blow| self.missed_wall(&blow));
        let allowed = blows(&self.worse, self.mover.other()).map(|blow| self.allowed_wall(&blow));
        let causes = causes.into_iter().chain(missed).chain(allowed).flatten();
        causes.max_by_key(|it| it.weight).unwrap_or_else(|| self.parting())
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
    fn allowed_wall(&self, blow: &Blow) -> Option<Cause> {
        let (better, wall, [bad, fine]) =
            (self.good[0].mv, blow.threat.wall, [self.worse[0], self.good[0]]);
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
        let by_a_step = |habit| match (better, bad.mv) {
            (Move::Pawn(_), Move::Pawn(_)) => Habit::SafeStep,
            (Move::Pawn(_), Move::Wall(_)) => Habit::GetThrough,
            _ => habit,
        };
        let (remedy, habit) = match (effect(&bad.after(), wall), effect(&fine.after(), wall)) {
            _ if fine.after().winner().is_some() => return None,
            _ if better == Move::Wall(wall) => {
                (format!("{} has to place {wall} itself.", self.mover), Habit::TakeTheSlot)
            }
            _ if !fine.after().maze().fits(wall) => {
                (format!("{better} takes that slot first."), Habit::TakeTheSlot)
            }
            (Some(_), None) => (
                format!("After {better} that wall is illegal, as it would shut a pawn in."),
                by_a_step(Habit::Seal),
            ),
            (Some(now), Some(less)) if less.turns() + 2 <= now.turns().min(blow.threat.turns()) => {
                (
                    match less.turns() {
                        ..1 => format!(
                            "After {better} that wall would gain {} nothing.",
                            self.mover.other()
                        ),
                        turns => format!("After {better} that wall {}.", meagre(turns)),
                    },
                    by_a_step(Habit::WatchTheirWalls),
                )
            }
            _ if let Some(guard) = in_time() => (
                format!(
                    "{better} is in time for {}'s own {}, which rules {wall} out.",
                    self.mover, guard.mv
                ),
                Habit::WatchTheirWalls,
            ),
            _ => {
                self.good.get(blow.at)?;
                let theirs = self.good.iter().skip(1).step_by(2);
                let gained =
                    match theirs.map(|ply| ply.threat().map_or(0, |it| it.turns())).max()? {
                        most if most >= blow.threat.turns() => return None,
                        ..1 => "a turn".to_owned(),
                        most => format!("more than {}", counted(most, "turn")),
                    };
                let text = format!(
                    "{} In the line after {better}, no wall of {}'s gains {gained}.",
                    blow.suffered(&self.worse),
                    self.mover.other()
                );
                let (marks, weight) = (
                    blow.marks(Highlight::Feared),
                    2 * (blow.gain() - rest) - 2 - blow.intricacy(),
                );
                return (weight > 0).then_some(Cause {
                    text,
                    marks,
                    habit: Habit::WatchTheirWalls,
                    weight,
                });
            }
        };
        let is_invited = blow.at == 1
            && bad.mv.wall().is_some()
            && effect(&bad.before.passed(), wall)
                .is_some_and(|it| it.turns() + 2 <= blow.threat.turns());
        let text = match is_invited {
            true => format!(
                "{} shuts {}'s own other way, so that {wall} {}. {remedy}",
                bad.mv,
                self.mover,
                blow.threat.deed()
            ),
            false => format!("{} {remedy}", blow.suffered(&self.worse)),
        };
        let habit = if is_invited { Habit::KeepAWayOpen } else { habit };
        Some(Cause {
            text,
            marks: blow.marks(Highlight::Feared),
            habit,
            weight: 2 * blow.gain() + 3 - blow.intricacy(),
        })
    }

    /// A wall of the mover's own that the worse move lets slip.
    fn missed_wall(&self, blow: &Blow) -> Option<Cause> {
        let ([played, better], wall, other) = (self.moves(), blow.threat.wall, self.mover.other());
        let rest = Blow::hardest(&self.worse, self.mover).map_or(0, |it| it.gain());
        let hit = blow.threat.deed();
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
                    "shuts the other way, so that it is illegal"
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
                && self.worse[0].tempo < blow.threat.turns() =>
            {
                let turns = self.worse[0].tempo;
                (format!("{played} {}.", meagre(turns)), i16::from(turns < 0))
            }
            _ if blow.at > 0 && self.worse[0].after().walls_in_hand(self.mover) == 0 => {
                (format!("{played} spends the last wall too soon."), 2)
            }
            (_, Some((reply, turns))) if turns + 2 <= blow.threat.turns() => {
                (format!("After {played} and {reply} it is too late: it {}.", meagre(turns)), 3)
            }
            // What the other side does with the turn is plainer, where it can be told.
            _ if self.worse.len() > blow.at + 2
                && self.reply().is_none()
                && self.worse.iter().all(|ply| ply.mv != Move::Wall(wall)) =>
            {
                (format!("In the line after {played} that wall is never placed."), -3)
            }
            _ => return None,
        };
        let weight = 2 * (blow.gain() - rest) + plainness - blow.intricacy();
        let habit = match (blow.at, better.wall(), played.wall()) {
            (0, _, Some(_)) if spoiler.is_none() && self.worse[0].tempo > 0 => Habit::CompareWalls,
            (0, ..) if spoiler.is_some() => Habit::WhoIsFirst,
            (0, ..) => Habit::StrikeNow,
            (_, Some(_), _) if self.good[0].tempo <= 0 => Habit::OneTwo,
            (_, None, Some(_)) => Habit::StrikeLater,
            _ => Habit::LookAhead,
        };
        (weight > 0).then(|| Cause { text: format!("{need} {loss}"), marks, habit, weight })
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
            habit: Habit::TakeTheSlot,
            weight: 4,
        })
    }

    /// A wall that gains nothing, where it could have stayed in hand or gone elsewhere.
    fn spent_wall(&self) -> Option<Cause> {
        let (bad, better) = (&self.worse[0], self.good[0].mv);
        let PlyKind::Wall(spent) = bad.kind else { return None };
        if let Some(cause) = self.wrong_order() {
            return Some(cause);
        } else if spent.turns() > 0 || better.wall().is_some() && self.good[0].tempo <= bad.tempo {
            return None;
        }
        let which =
            if bad.after().walls_in_hand(self.mover) == 0 { "the last wall" } else { "a wall" };
        let later = kept_for(&self.good[..self.good.len().min(HORIZON)]);
        let (instead, habit, later) = match (better.wall(), later) {
            (Some(_), _) => {
                let purpose = purpose(&self.good, 0).map(|it| format!("{better} {it}."));
                (purpose.unwrap_or(deed(&self.good[0])), Habit::CompareWalls, None)
            }
            (None, Some((wall, text))) => {
                (format!("{better} keeps it for {text}."), Habit::KeepAnIdleWall, Some(wall))
            }
            (None, None) => (format!("{better} keeps it for now."), Habit::KeepAnIdleWall, None),
        };
        let (reply, feared) = self.reply().unzip();
        let reply = reply.map(|it| format!(", and {it}")).unwrap_or_default();
        let gain = if spent.turns() < -1 { "and lengthens its own way" } else { "for no gain" };
        let text = format!("{} spends {which} {gain}{reply}. {instead}", bad.mv);
        let marks =
            later.map(Highlight::Wall).into_iter().chain(feared.into_iter().flatten()).collect();
        Some(Cause { text, marks, habit, weight: 3 - 2 * spent.turns() })
    }

    /// A wall that the better line places too, on its next turn.
    fn wrong_order(&self) -> Option<Cause> {
        let ([played, better], reply) = (self.moves(), self.worse.get(1)?);
        self.good.get(2).filter(|it| it.mv == played)?;
        let meanwhile = self.reply().map_or_else(
            || format!("leaves {} time for {}", reply.mover(), reply.mv),
            |(text, _)| text,
        );
        let text = format!(
            "The order matters: the better line has {better} first, and {played} only then. At once, {played} {meanwhile}."
        );
        let mark = reply.mv.wall().map_or(Highlight::Trap(reply.landing()), Highlight::Feared);
        Some(Cause { text, marks: vec![mark], habit: Habit::TryBothOrders, weight: 2 })
    }

    /// "leaves Black time for e5h, which …": a wall that only the worse line has.
    fn reply(&self) -> Option<(String, Vec<Highlight>)> {
        let mut theirs = self.worse.iter().enumerate().take(4).skip(1).step_by(2);
        theirs.find_map(|(at, ply)| {
            let is_new = self.good.iter().all(|it| it.mv != ply.mv);
            let (wall, why) = (ply.mv.wall().filter(|_| is_new)?, purpose(&self.worse, at)?);
            let text = format!("leaves {} time for {wall}, which {why}", ply.mover());
            Some((text, vec![Highlight::Feared(wall)]))
        })
    }

    /// What each side does with the turn, where nothing plainer accounts for the loss.
    fn time_given(&self) -> Option<Cause> {
        let ((reply, marks), [played, better]) = (self.reply()?, self.moves());
        let instead = match purpose(&self.good, 0) {
            Some(purpose) => format!("{better} comes first, and {purpose}."),
            None => format!("In the line after {better} that wall is not placed."),
        };
        let text = format!("{played} {reply}. {instead}");
        let is_long = self.good.len() > HORIZON / 2 || better.wall().is_some();
        is_long.then_some(Cause { text, marks, habit: Habit::WatchTheirWalls, weight: 0 })
    }

    /// A jump that one line has and the other lacks.
    fn jump(&self) -> Option<Cause> {
        let ([played, better], other) = (self.moves(), self.mover.other());
        // A line that is cut short says nothing of what does not happen in it.
        let lacks = |line: &[Ply], side| {
            let is_long =
                line.len() > HORIZON / 2 || line[line.len() - 1].after().winner().is_some();
            is_long && !line.iter().any(|ply| ply.is_leap_of(side))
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
        Some(Cause { text, marks, habit: Habit::WatchTheJump, weight: 3 })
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
            habit: Habit::CountAgain,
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
            let hands = match [own, other].map(|side| end.walls_in_hand(side)) {
                [0, 0] => String::new(),
                [ours, theirs] => {
                    format!(", and {own} holds {} to {other}'s {theirs}", counted(ours, "wall"))
                }
            };
            format!(
                "{} the race on foot is {}{hands}.",
                spaced(line.iter().map(|it| it.mv)),
                projected(&end).short()
            )
        };
        let [bad, fine] = [&self.worse, &self.good].map(|it| it[last.min(it.len() - 1)].after());
        let is_of_hands = projected(&bad).score(own) >= projected(&fine).score(own);
        if worth(&bad) >= worth(&fine) {
            let [worse, good] =
                [&self.worse, &self.good].map(|line| spaced(line.iter().take(4).map(|it| it.mv)));
            let text = format!(
                "The difference lies past the next few moves. The two lines start {worse}, and {good}."
            );
            return Cause { text, marks: Vec::new(), habit: Habit::WatchTheirWalls, weight: 0 };
        }
        let lead = if is_of_hands { "It costs walls, not steps: after" } else { "After" };
        Cause {
            text: format!("{lead} {} After {}", told(&self.worse), told(&self.good)),
            marks: Vec::new(),
            habit: if is_of_hands { Habit::CountTheHands } else { Habit::CountBothWalls },
            weight: 0,
        }
    }
}

/// What is wrong with the first move of a line, in words that give no better move away.
pub(crate) fn refutation(position: &Position, line: &[Move]) -> (String, Vec<Highlight>) {
    let (line, other) = (plies(position, line), position.mover().other());
    match (Blow::hardest(&line, other), leap(&line, other), line.get(1)) {
        (Some(blow), ..) => (blow.suffered(&line), blow.marks(Highlight::Feared)),
        (_, Some(ply), _) => {
            (jumped(line[0].mv, ply), vec![Highlight::Landing(other, ply.landing())])
        }
        (.., Some(reply)) => {
            let mark = reply.mv.wall().map_or(Highlight::Trap(reply.landing()), Highlight::Feared);
            (format!("{} {other} answers {}.", deed(&line[0]), reply.mv), vec![mark])
        }
        _ => (deed(&line[0]), Vec::new()),
    }
}

/// What a wall would do for the mover, whatever is in hand. `None` if it would be illegal.
fn effect(position: &Position, wall: Wall) -> Option<Ledger> {
    let is_legal = position.maze().fits(wall) && position.shut_in_by(wall).is_none();
    is_legal.then(|| Ledger::of(position, wall))
}

fn leap(line: &[Ply], side: Side) -> Option<&Ply> {
    line.iter().take(HORIZON / 2).find(|ply| ply.is_leap_of(side))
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
