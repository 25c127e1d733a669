//! Each kind of reason, held to the plain referee with real moves.

use std::collections::{BTreeMap, HashSet};

use rayon::prelude::*;
use strum::VariantNames;

use super::super::fact::{Fact, Fault, Trial};
use super::super::{finder, teller};
use super::sentences;
use crate::analysis::Analysis;
use crate::analysis::decision::{Ambush, Decision};
use crate::analysis::line::{Ply, in_contact, pawn_plies, plies, side_with_the_jump};
use crate::analysis::motif::Motif;
use crate::analysis::plan::WallPlan;
use crate::analysis::route;
use crate::analysis::scene::Highlight;
use crate::game::testing::{position, random_position, random_position_on, vectors};
use crate::game::{Move, Position, Side};
use crate::solver::referee::Plain;
use crate::solver::{Limits, Solver};

struct Judge<'a> {
    referee: Plain,
    analysis: &'a Analysis,
    plies: Vec<Ply>,
}

impl Judge<'_> {
    fn score(&mut self, position: &Position, side: Side) -> i16 {
        self.referee.score(position) * if side == Side::White { 1 } else { -1 }
    }

    /// For the side that makes it.
    fn worth(&mut self, ply: &Ply) -> i16 {
        self.score(&ply.after(), ply.mover())
    }

    fn best(&mut self, options: impl Iterator<Item = Ply>) -> Option<i16> {
        options.map(|ply| self.worth(&ply)).max()
    }

    /// Checks that a trial is legal, leaves the line where it says, and is best play for its result
    /// from there on, with the mover's hand emptied if it is `disarmed`. Gives that result and the
    /// line's, for the mover.
    fn trial(&mut self, trial: &Trial, disarmed: bool) -> [i16; 2] {
        let (start, mover) = (self.analysis.position, self.plies[trial.at].mover());
        trial.line().iter().try_fold(start, |at, &mv| at.play(mv)).unwrap();
        assert_eq!(trial.line()[..trial.at], self.analysis.line[..trial.at]);
        let claimed = trial.known.verdict().unwrap().score(mover);
        for at in &start.along(&trial.line())[trial.at + usize::from(!disarmed)..] {
            let at = if disarmed { at.with_hand(mover, 0) } else { *at };
            assert_eq!(self.score(&at, mover), claimed);
        }
        [claimed, self.score(&start, mover)]
    }

    fn tried(&self, trial: &Trial) -> Ply {
        Ply::new(&self.plies[trial.at].before, trial.tried().mv)
    }

    /// The trial is the best of the pawn moves that are `among`.
    fn best_of(&mut self, trial: &Trial, among: fn(&Ply) -> bool) -> [i16; 2] {
        let (scores, tried) = (self.trial(trial, false), self.tried(trial));
        assert!(among(&tried));
        assert_eq!(self.best(pawn_plies(&tried.before).filter(among)), Some(scores[0]));
        let is_as_good = |judge: &mut Judge, ply: &Ply| among(ply) && judge.worth(ply) == scores[0];
        assert!(
            pawn_plies(&tried.before).all(|it| it.tempo <= tried.tempo || !is_as_good(self, &it))
        );
        scores
    }

    fn walls(position: &Position) -> impl Iterator<Item = Ply> {
        position.legal_walls().map(|wall| Ply::new(position, Move::Wall(wall)))
    }

    fn check(&mut self, fact: &Fact) {
        let (start, plies) = (self.analysis.position, self.plies.clone());
        let is_worse = |[tried, best]: [i16; 2]| tried < best;
        match fact {
            Fact::Count | Fact::Steps => {
                for side in Side::BOTH {
                    let route = route::along(&start, side, &self.analysis.line);
                    let squares = [vec![start.pawn(side)], route].concat();
                    assert!(
                        squares.windows(2).all(|it| start.maze().heading(it[0], it[1]).is_some())
                    );
                    assert_eq!(squares.len() - 1, usize::from(start.steps_home(side)));
                }
            }
            Fact::Tally | Fact::Race => {
                let sign = |ply: &Ply| if ply.mover() == Side::White { 2 } else { -2 };
                let shift: i16 = plies.iter().map(|ply| sign(ply) * ply.tempo).sum();
                let by_count = self.analysis.count().finish().score(Side::White);
                assert_eq!(by_count + shift, self.score(&start, Side::White));
            }
            Fact::FreeTurns(turns) => {
                let winner = self.analysis.known.winner().unwrap();
                self.spend(&start, winner, i16::from(*turns), &mut HashSet::new());
            }
            Fact::Jump(at) => {
                assert!(plies[*at].is_jump() && (0..=1).contains(&plies[*at].tempo));
                assert_eq!(self.worth(&plies[*at]), self.score(&start, plies[*at].mover()));
            }
            Fact::Dodge(trial) => {
                self.best_of(trial, |ply| ply.mv.wall().is_none() && !in_contact(&ply.after()));
                assert!(plies[trial.at + 1].is_jump());
            }
            Fact::NearMiss(at) => {
                assert!(in_contact(&plies[*at].before));
                assert!(pawn_plies(&plies[*at].before).all(|ply| ply.tempo <= 0));
                assert_eq!(
                    self.score(&start, Side::White),
                    self.analysis.count().finish().score(Side::White)
                );
            }
            Fact::HeldUp(at) => {
                let ply = plies[*at];
                assert!(pawn_plies(&ply.before).all(|it| it.tempo < 0));
                let next =
                    route::next_squares(&ply.before, ply.mover(), ply.before.pawn(ply.mover()));
                assert_eq!(next, [ply.other_pawn()]);
            }
            Fact::Trap(trial) => {
                assert!(is_worse(self.trial(trial, false)) && self.tried(trial).tempo >= 0)
            }
            Fact::GiveWay(trial) => {
                assert!(
                    is_worse(self.best_of(trial, |ply| ply.tempo >= 0))
                        && plies[trial.at].tempo < 0
                )
            }
            Fact::GoesFirst(trial) => assert!(self.best_of(trial, |ply| ply.tempo >= 0)[0] < 0),
            Fact::Standoff(trials) => {
                assert_eq!(self.score(&start, Side::White), 0);
                assert!(plies.iter().any(|ply| ply.before == plies.last().unwrap().after()));
                trials.iter().for_each(|trial| self.check(&Fact::GoesFirst(trial.clone())));
            }
            Fact::Ledger => {
                assert_eq!(self.worth(&plies[0]), self.score(&start, plies[0].mover()))
            }
            Fact::Decision(at, decision) => self.decision(&plies[*at], decision),
            Fact::Error { trial, fault } => {
                let ([got, best], tried) = (self.trial(trial, false), self.tried(trial));
                assert!(got < 0 && best >= 0);
                let (mover, line) = (tried.mover(), fact.line().unwrap());
                assert_eq!(line[trial.at], tried.mv);
                let end = line.iter().try_fold(start, |at, &mv| at.play(mv)).unwrap();
                assert!(self.score(&end, mover) < 0);
                match fault {
                    Fault::Allows { plan, .. } => self.plan(&tried.before, plan),
                    Fault::Spoils { plan, .. } => self.plan(&tried.before, plan),
                    Fault::HandsOverTheJump { .. } => {
                        assert!(self.score(&tried.before.with_empty_hands(), mover) > 0);
                        assert!(self.score(&tried.after().with_empty_hands(), mover) < 0);
                        assert!(tried.tempo >= 0 && side_with_the_jump(&tried.after()) != mover);
                    }
                    Fault::FallsShort { .. } => {
                        assert!(self.score(&tried.after().with_empty_hands(), mover) < 0)
                    }
                }
            }
            Fact::Attack { plan, is_kept } => {
                assert!(self.score(&start.with_empty_hands(), start.mover()) <= 0);
                self.plan(&start, plan);
                is_kept.then(|| self.decision(&plies[0], &Decision::Keep));
            }
            Fact::Defence { feared, parry, is_kept } => {
                let (mover, hand) = (start.mover(), start.walls_in_hand(start.mover()));
                assert!(self.score(&start.with_empty_hands(), mover) > 0);
                self.plan(&start.with_hand(mover, hand - u8::from(*is_kept)), feared);
                if let Some(parry) = parry {
                    let end = parry.line.iter().try_fold(start, |at, &mv| at.play(mv)).unwrap();
                    assert!(start.along(&parry.line).iter().all(|at| self.score(at, mover) > 0));
                    assert_eq!(parry.line[0], plies[0].mv);
                    match parry.ruled_out {
                        Some(wall) => assert!(
                            end.walls_in_hand(feared.side) > 0
                                && end.play(Move::Wall(wall)).is_err()
                        ),
                        None => assert!(self.score(&end.with_empty_hands(), mover) > 0),
                    }
                }
                is_kept.then(|| self.decision(&plies[0], &Decision::Keep));
            }
            Fact::BestWalls => assert!(start.walls_left() > 0),
            Fact::Leapfrog(run) => {
                assert!(plies[run.start - 1].is_jump());
                for at in run.clone() {
                    self.check(&Fact::Jump(at));
                    assert_eq!(plies[at].tempo, 1);
                }
            }
            Fact::Toothless(holder) => {
                for ply in plies.iter().filter(|ply| ply.mover() == *holder) {
                    assert!(Judge::walls(&ply.before).all(|wall| wall.tempo <= 0));
                }
            }
            Fact::Lure(trial) => {
                self.trial(trial, false);
                let tried = self.tried(trial);
                for ply in plies.iter().filter(|ply| ply.mover() == tried.mover()) {
                    assert!(Judge::walls(&ply.before).all(|wall| wall.tempo <= tried.tempo));
                }
            }
            Fact::Refuted(trial) => assert!(is_worse(self.trial(trial, false))),
            Fact::Upheld(trial) => {
                let [got, best] = self.trial(trial, false);
                assert!(got >= 0 && got.signum() == best.signum());
            }
            Fact::Steering | Fact::Lead => unreachable!("not of a verdict"),
        }
    }

    /// From its first wall on, its side wins all along, and at its end leads on foot.
    fn plan(&mut self, start: &Position, plan: &WallPlan) {
        let end = plan.line.iter().try_fold(*start, |at, &mv| at.play(mv)).unwrap();
        assert!(end == plan.end && self.score(&end.with_empty_hands(), plan.side) > 0);
        for at in &start.along(&plan.line)[plan.walls[0].0..] {
            assert!(self.score(at, plan.side) > 0);
        }
    }

    fn decision(&mut self, ply: &Ply, decision: &Decision) {
        let (at, mover) = (ply.before, ply.mover());
        let had = self.score(&at, mover).signum();
        let mut holds = |position: &Position| self.score(position, mover).signum() == had;
        let holding =
            Vec::from_iter(at.legal_moves().into_iter().filter(|&mv| holds(&at.after(mv))));
        assert!(had >= 0 && holding.contains(&ply.mv));
        let is_alike = |mv: &Move| mv.wall().is_some() == ply.mv.wall().is_some();
        assert!(holding.iter().all(is_alike) || *decision == Decision::Wait);
        let mut springs = |Ambush { walk, threat }: &Ambush| {
            let line = [&walk[..], &[Move::Wall(threat.wall)]].concat();
            !holds(&line.iter().try_fold(at, |at, &mv| at.play(mv)).unwrap())
        };
        match decision {
            Decision::TwoRoutes(ambush) => assert!(springs(ambush) && ply.mv.wall().is_none()),
            Decision::Slot(ambush) | Decision::Seal(ambush) => {
                let feared = ambush.threat.wall;
                assert!(springs(ambush));
                assert!(holding.iter().all(|&mv| at.after(mv).play(Move::Wall(feared)).is_err()));
                let is_sealed = ply.after().maze().fits(feared)
                    && ply.after().shut_in_by(feared) == Some(mover);
                assert_eq!(is_sealed, matches!(decision, Decision::Seal(_)));
            }
            Decision::Keep => assert!(!holds(&at.with_hand(mover, at.walls_in_hand(mover) - 1))),
            Decision::Strike => assert!(ply.tempo > 0),
            Decision::OneTwo(_) => {
                assert!(ply.tempo <= 0 && !holds(&ply.after().with_hand(mover, 0)))
            }
            Decision::Wait => assert!(
                ply.tempo <= 0 && holds(&at.after_pure_pass()) && !holds(&at.with_hand(mover, 0))
            ),
        }
    }

    /// Every way to spend the turns that are `left`, and to overspend them.
    fn spend(
        &mut self,
        at: &Position,
        winner: Side,
        left: i16,
        seen: &mut HashSet<(Position, i16)>,
    ) {
        assert_eq!(self.score(at, winner) > 0, left >= 0, "{at} with {left} left");
        if left >= 0 && at.winner().is_none() && seen.insert((*at, left)) {
            for ply in pawn_plies(at).filter(|ply| ply.mover() == winner || ply.tempo >= 0) {
                self.spend(&ply.after(), winner, left + ply.tempo.min(0), seen);
            }
        }
    }
}

/// The kinds of fact that were checked in a position.
fn check(position: &Position) -> Vec<&'static str> {
    let solver = &mut Solver::new(Limits::default());
    let analysis = Analysis::of(position, solver).unwrap();
    let mut facts = finder::find(&analysis, solver);
    let moves = position.legal_moves();
    let tried = [moves[0], moves[moves.len() / 2]];
    facts.extend(tried.iter().filter_map(|&mv| finder::reply(&analysis, &[mv], solver)));
    let plies = plies(position, &analysis.line);
    let mut judge = Judge { referee: Plain::new(position), analysis: &analysis, plies };
    for (fact, reason) in facts.iter().zip(teller::tell(&analysis, &facts)) {
        let check = std::panic::AssertUnwindSafe(|| judge.check(fact));
        assert!(std::panic::catch_unwind(check).is_ok(), "{position}: {fact:?}");
        let (text, scene) = (&reason.text, &reason.scene);
        assert!(text.is_ascii() && text.ends_with('.') && text.len() <= 300, "{position}: {text}");
        assert!(scene.marked_at <= scene.line.len());
        assert!(sentences(text).len() <= 2, "{position}: {text}");
        for mark in &scene.marks {
            if let Highlight::Route(side, route) = mark {
                assert!(
                    position.size().goal(*side).contains(*route.last().unwrap()),
                    "{position}: {text}"
                );
            }
        }
        if let (Fact::GiveWay(trap), true) = (fact, text.contains("neither jumped")) {
            let (mover, later) = (judge.plies[trap.at].mover(), &judge.plies[trap.at..]);
            assert!(later.iter().all(|ply| ply.mover() == mover || !ply.is_jump()), "{position}");
        }
        // Whoever a reason says has the jump is to move at some meeting of its line.
        let met =
            self::plies(position, &scene.line).into_iter().filter(|ply| in_contact(&ply.before));
        let jumpers: Vec<Side> = met.map(|ply| ply.mover()).collect();
        for side in
            Side::BOTH.into_iter().filter(|side| text.contains(&format!("{side} has the jump")))
        {
            assert!(jumpers.contains(&side), "{position}: {text}");
        }
    }
    let kind = |fact: &Fact| match fact {
        Fact::Decision(_, decision) => vec![fact.into(), decision.motif().name()],
        Fact::Attack { is_kept: true, .. } => vec![fact.into(), Motif::KeepTheWall.name()],
        Fact::Attack { plan, .. } if plan.walls.len() > 1 && plan.walls[0].0 == 0 => {
            vec![fact.into(), Motif::OneTwo.name()]
        }
        _ => vec![fact.into()],
    };
    facts.iter().flat_map(kind).collect()
}

#[test]
fn every_kind_of_reason_is_true_with_real_moves() {
    let races = (0..1200).map(|seed| random_position(seed, 7, 0));
    let walled = (0..700).map(|seed| random_position_on(seed, [4..=5, 4..=6], 1..=2));
    // Draws and runs of jumps are rare in random mazes.
    let is_rich = |row: &Vec<String>| row[1] == "draw" || in_contact(&position(&row[0]));
    let rich = vectors("races.tsv").into_iter().filter(is_rich);
    let all: Vec<Position> = races.chain(walled).chain(rich.map(|row| position(&row[0]))).collect();
    let mut seen = BTreeMap::new();
    for kind in all.par_iter().flat_map(check).collect::<Vec<_>>() {
        *seen.entry(kind).or_insert(0) += 1;
    }
    println!("{seen:?}");
    // The tests of the other questions have these.
    let elsewhere = ["Steps", "Ledger", "Steering", "Lead"];
    for kind in Fact::VARIANTS.iter().filter(|kind| !elsewhere.contains(kind)) {
        assert!(seen.get(kind) >= Some(&3), "{kind} in {seen:?}");
    }
    for motif in [
        Motif::StrikeNow,
        Motif::KeepTheWall,
        Motif::TakeTheSlot,
        Motif::Seal,
        Motif::TwoRoutes,
        Motif::OneTwo,
        Motif::WaitingWall,
    ] {
        assert!(seen.contains_key(motif.name()), "{motif} in {seen:?}");
    }
}

#[test]
fn with_walls_in_both_hands_a_quoted_result_is_the_solvers() {
    let generated = (0..520).map(|seed| random_position_on(seed, [5..=7, 5..=7], 2..=3));
    let reported = position("a5b4c6d3d4f3h2a2e6 / a6b6d7e4g3h3f7 / d4 f7 / 1 3 / 2");
    let quotes = |start: &Position| {
        let solver = &mut Solver::new(Limits::default());
        let analysis = Analysis::of(start, solver).unwrap();
        let mut facts = finder::find(&analysis, solver);
        let moves = start.legal_moves().into_iter().step_by(60);
        facts.extend(moves.filter_map(|mv| finder::reply(&analysis, &[mv], solver)));
        let mut checked = 0;
        for (fact, reason) in facts.iter().zip(teller::tell(&analysis, &facts)) {
            let Some(trial) = fact.trial() else { continue };
            let (along, text) = (start.along(&trial.line()), &reason.text);
            let after = &along[trial.at + 1];
            assert_eq!(
                solver.winner(after).unwrap().winner(),
                trial.known.winner(),
                "{start}: {text}"
            );
            if let Some(quoted) = trial.known.verdict() {
                assert_eq!(solver.verdict(after), Ok(quoted), "{start}: {text}");
            }
            checked += 1;
        }
        checked
    };
    let all: Vec<Position> = generated.chain([reported]).collect();
    assert!(all.par_iter().map(quotes).sum::<usize>() > 400);
}

#[test]
fn steps_never_change_who_has_the_jump_and_all_else_does() {
    let mut meetings = 0;
    for position in (0..2000).map(|seed| random_position(seed, 7, 2)) {
        let jumper = side_with_the_jump(&position);
        if in_contact(&position) {
            assert_eq!(jumper, position.mover());
            meetings += 1;
        }
        for ply in position.legal_moves().into_iter().map(|mv| Ply::new(&position, mv)) {
            let is_step = ply.mv.wall().is_none() && !ply.is_jump();
            assert_eq!(
                side_with_the_jump(&ply.after()) == jumper,
                is_step,
                "{position}: {}",
                ply.mv
            );
        }
    }
    assert!(meetings > 100, "{meetings}");
}

#[test]
fn the_lead_after_a_wall_and_the_steering_are_the_referees() {
    let mut leads = [0, 0];
    for position in (0..300).map(|seed| random_position_on(seed, [4..=7, 4..=7], 4..=4)) {
        let (race, mut referee) = (Analysis::of_race(&position), Plain::new(&position));
        let mut winner = |it: &Position| match referee.score(&it.with_empty_hands()) {
            0 => None,
            score => Some(if score > 0 { Side::White } else { Side::Black }),
        };
        let steering =
            super::Explanation::of_projected(&position, race.clone()).reasons.pop().unwrap().text;
        let result =
            winner(&position).map_or("it is a draw".to_owned(), |side| format!("{side} wins"));
        assert!(steering.contains(&result), "{position}: {steering}");
        let Some(wall) = Judge::walls(&position).max_by_key(|ply| ply.tempo) else { continue };
        let explanation = super::Explanation::of_wall(&position, wall.mv.wall().unwrap(), &race);
        let is_leading = winner(&wall.after()) == Some(position.mover());
        assert_eq!(explanation.reasons[1].text.contains("leads after"), is_leading, "{position}");
        leads[usize::from(is_leading)] += 1;
    }
    assert!(leads.iter().all(|&times| times > 50), "{leads:?}");
}
