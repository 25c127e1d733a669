//! Puzzles that ask for a move with walls in hand, mined from close games.
//!
//! The network turns most positions away, in microseconds. The solver proves the rest.

use std::ops::RangeInclusive;

use super::Request;
use super::dice::Dice;
use super::games::Match;
use super::mix::sought_in;
use super::search::{FEW_MOVES, is_worth_asking};
use super::thumb::{Sought, Thumb};
use crate::analysis::decision::exposure;
use crate::analysis::explain::has_one_idea;
use crate::analysis::line::Ply;
use crate::analysis::motif::Motif;
use crate::analysis::threat::turns_behind;
use crate::analysis::walk::natural_moves;
use crate::engine::estimate;
use crate::evaluation::{chance_of_mover, likeliest_move};
use crate::game::{Move, Position};
use crate::jobs::Cancel;
use crate::puzzle::solved::{Solved, least_difficulty};
use crate::puzzle::{Ask, Puzzle, Question};
use crate::solver::lookahead::First;
use crate::solver::{Limits, Outcome, Solver};

/// What the solver may spend on the moves that hold, by the number of walls in hand.
const NODES: [u64; 9] = [0, 4_000, 10_000, 20_000, 40_000, 100_000, 200_000, 400_000, 800_000];
/// The margin, the line and the motifs may take so many times that.
const TIMES_FOR_THE_REST: u64 = 6;
/// Effort is counted in the solver's nodes.
const EFFORT_OF_A_POSITION: u64 = 40;
/// A slot lowers its sights after so many times [`NODES`] for its most walls, and this much more.
const PATIENCE: (u64, u64) = (100, 12_000_000);
/// Below this, a puzzle cannot both be in range and get past the network's first thought.
const EASIEST_SURPRISE: u16 = 1300;

pub(super) fn search(request: &Request, seed: u64, slot: u64, cancel: &Cancel) -> Option<Solved> {
    let mixed = sought_in(seed, slot);
    let plain = if mixed.are_walls == Some(false) { Sought::STEP } else { Sought::WALL };
    let is_easy = request.difficulty.as_ref().is_some_and(|it| *it.end() < EASIEST_SURPRISE);
    let sought = match request.motif {
        _ if request.asks() == Ask::Sequence => Sought::NOT_THE_SHORTEST_STEP,
        Some(Motif::KeepTheWall) if request.look_alike => Sought::WALL,
        Some(Motif::StrikeNow | Motif::TakeTheSlot | Motif::OneTwo | Motif::Seal)
            if request.look_alike =>
        {
            Sought::STEP
        }
        Some(Motif::KeepTheWall) => Sought::STEP,
        Some(Motif::TwoRoutes) => Sought::ANOTHER_STEP,
        Some(Motif::Detour) | None if !is_easy => mixed,
        Some(Motif::Detour) | None => plain,
        Some(_) => Sought::WALL,
    };
    let mut miner = Miner { request, dice: Dice::new(seed, slot), cancel, spent: 0 };
    let last_resort = (!request.has_fallback).then_some(Sought::ANY);
    let second = (sought == mixed && sought != plain).then_some(plain);
    [sought].into_iter().chain(second).chain(last_resort).find_map(|sought| miner.mine(sought))
}

enum Find {
    OneIdea(Solved),
    Intricate(Solved),
}

struct Miner<'a> {
    request: &'a Request,
    dice: Dice,
    cancel: &'a Cancel,
    spent: u64,
}

impl Miner<'_> {
    /// In both hands together.
    fn walls_wanted(&self) -> RangeInclusive<u8> {
        let least = if self.request.asks() == Ask::Sequence { 2 } else { 1 };
        let least = self.request.motif.map_or(least, |it| it.walls_needed().max(least));
        self.request.walls_in_hand.map_or(least..=4, |walls| walls..=walls)
    }

    fn mine(&mut self, sought: Sought) -> Option<Solved> {
        let (size, walls) = (self.request.size, self.walls_wanted());
        // Small boards have few puzzles, and another request may be quicker to meet.
        let is_small = size.width().min(size.height()) < 7;
        let haste = if is_small || self.request.has_fallback { 40 } else { 1 };
        let mut patience =
            self.spent + (PATIENCE.0 * NODES[usize::from(*walls.end())] + PATIENCE.1) / haste;
        let settles = self.spent + if is_small { 0 } else { self.patience_for_one_idea() };
        let mut intricate = None;
        while self.spent < patience && !self.cancel.is_cancelled() {
            let mut game = Match::close(&mut self.dice);
            let positions = game.positions(size, walls.clone());
            self.spent += u64::from(game.plies) * EFFORT_OF_A_POSITION;
            for position in positions {
                if self.spent >= patience || !self.looks_right(&position, sought) {
                    continue;
                }
                match self.prove(&position, sought, intricate.is_some()) {
                    Some(Find::OneIdea(solved)) => return Some(solved),
                    Some(Find::Intricate(solved)) => {
                        (intricate, patience) = (Some(solved), settles)
                    }
                    None => {}
                }
            }
        }
        intricate
    }

    /// For how long a sound puzzle is held back, in the hope of one that rests on a single idea. It
    /// is as much as leaves five puzzles a second.
    fn patience_for_one_idea(&self) -> u64 {
        match self.request.walls_in_hand {
            _ if self.request.asks() == Ask::Sequence => 0,
            None if self.request.motif.is_none() => 2_000_000,
            None | Some(..4) => 700_000,
            Some(_) => 0,
        }
    }

    /// By the network alone.
    fn looks_right(&self, position: &Position, sought: Sought) -> bool {
        let in_range =
            |it: &RangeInclusive<u16>| least_difficulty(position, self.request.asks()) < *it.end();
        let is_to_surprise = sought.defeats.contains(&Thumb::FirstThought);
        // Where the network is wrong, it is at least in some doubt.
        let (least, most) = if is_to_surprise { (0.05, 0.93) } else { (0.5, 0.4) };
        let fails = |thumb: &Thumb| {
            thumb.moves(position).iter().all(|&mv| chance_after(position, mv) < most)
        };
        let is_of_kind =
            |is_wall| is_to_surprise || likeliest_move(position).wall().is_some() == is_wall;
        let hand = position.walls_in_hand(position.mover());
        let defends = hand < position.walls_left() && turns_behind(position) <= 0;
        let is_quiet = || Ply::new(position, likeliest_move(position)).tempo <= 0;
        let may_show_its_motif = || match self.request.motif.filter(|_| !self.request.look_alike) {
            Some(Motif::OneTwo) => hand > 1 && is_quiet(),
            Some(Motif::TakeTheSlot | Motif::Seal) => hand < position.walls_left(),
            Some(Motif::TwoRoutes) => hand < position.walls_left() && has_a_safer_step(position),
            _ => true,
        };
        may_show_its_motif()
            && (defends || !sought.is_a_defence || *self.walls_wanted().end() < 2)
            && chance_of_mover(position) > least
            && sought.are_walls.is_none_or(is_of_kind)
            && sought.defeats.iter().all(fails)
            && self.request.difficulty.as_ref().is_none_or(in_range)
            && (!is_to_surprise || position.walls_left() < 2 || stands_a_search(position, sought))
            && (self.request.asks() != Ask::Sequence
                || sought == Sought::ANY
                || has_more_to_find(position))
    }

    fn prove(&mut self, position: &Position, sought: Sought, needs_one_idea: bool) -> Option<Find> {
        let nodes = NODES[usize::from(position.walls_left())];
        let limits = |nodes| Limits::default().nodes(nodes).cancel(self.cancel.clone());
        let solver = &mut Solver::new(limits(nodes));
        let is_met = self.is_met(position, sought, solver);
        self.spent += solver.nodes_spent() + EFFORT_OF_A_POSITION;
        is_met.filter(|&it| it)?;
        let solver = &mut Solver::new(limits(TIMES_FOR_THE_REST * nodes));
        let puzzle = Puzzle::new(*position, Question::new(self.request.asks(), None)?);
        let is_plain = self.patience_for_one_idea() > 0
            && puzzle.analyse(solver).is_ok_and(|it| has_one_idea(&it, solver));
        let solved = (is_plain || !needs_one_idea).then(|| Solved::new(puzzle, solver));
        self.spent += solver.nodes_spent();
        let solved = solved?.ok()?.claimed().filter(|it| self.request.is_met_by(it))?;
        let find = if is_plain { Find::OneIdea } else { Find::Intricate };
        is_worth_asking(&solved, sought != Sought::ANY).then(|| find(solved))
    }

    /// `None` if that is past the solver's limit.
    fn is_met(&self, position: &Position, sought: Sought, solver: &mut Solver) -> Option<bool> {
        let mover = position.mover();
        for mv in sought.defeats.iter().flat_map(|thumb| thumb.moves(position)) {
            if solver.outcome_for(&position.after(mv), mover).ok()? == Outcome::Win {
                return Some(false);
            }
        }
        if solver.outcome_for(position, mover).ok()? != Outcome::Win {
            return Some(false);
        }
        let holding = solver.holding_moves(position).ok()?;
        let are_few = holding.len() <= FEW_MOVES || sought == Sought::ANY;
        Some(are_few && sought.is_met_by(position, &holding))
    }
}

/// Whether a short search finds a win that is of the kind.
fn stands_a_search(position: &Position, sought: Sought) -> bool {
    let best = estimate(position, First::ANY, 24, &|| false);
    best.is_some_and(|it| {
        it.known.chance_for(position.mover()) > Some(0.5) && sought.is_met_by(position, &[it.mv()])
    })
}

/// Whether the step that the network likes leaves a wall less to gain than a shortest one does.
fn has_a_safer_step(position: &Position) -> bool {
    let (liked, shortest) = (likeliest_move(position), natural_moves(position));
    let is_safer = |&short: &Move| exposure(position, liked) < exposure(position, short);
    liked.wall().is_none() && !shortest.contains(&liked) && shortest.iter().any(is_safer)
}

fn chance_after(position: &Position, mv: Move) -> f32 {
    1.0 - chance_of_mover(&position.after(mv))
}

/// Whether, in the play that the network expects, the shortest step seems to fail a second time.
fn has_more_to_find(position: &Position) -> bool {
    let onward =
        |at: &Position| Some(at.after(likeliest_move(at))).filter(|it| it.winner().is_none());
    let mut turns = std::iter::successors(Some(*position), onward).step_by(2).skip(1).take(3);
    turns.any(|at| natural_moves(&at).into_iter().all(|mv| chance_after(&at, mv) < 0.4))
}
