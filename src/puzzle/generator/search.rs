//! One slot's search: positions from games, or else composed ones, held against its target.

use itertools::Itertools;

use super::dice::Dice;
use super::game_pool::GamePool;
use super::mix::{self, Race, Target, Walls};
use super::{Request, choices, screening};
use crate::analysis::ledger::Ledger;
use crate::analysis::motif::{Motif, walks_can_meet};
use crate::analysis::sequence::Turn;
use crate::analysis::walk::natural_moves;
use crate::game::{Position, Side};
use crate::jobs::Cancel;
use crate::puzzle::solved::{DIFFICULTY_SCALE, Solved, least_added_difficulty, least_difficulty};
use crate::puzzle::{Ask, Puzzle, Question};
use crate::solver::{self, Count, Limits, Outcome, Solver, Verdict};

/// Effort is counted in units of very roughly a microsecond.
pub(super) mod effort {
    pub const MAZE: u32 = 250;
    pub const PLACEMENT: u32 = 3;
    pub const RACE: u32 = 15;
    pub const WALL_SCAN: u32 = 40;
    /// By the number of walls in hand.
    pub const SOLVE: [u32; 5] = [100, 600, 5_000, 20_000, 400_000];
}

/// The solver's limit on one candidate, by the number of walls in hand.
const NODES: [u64; 5] = [0, 100_000, 300_000, 1_500_000, 4_000_000];
/// A verdict that takes more is beyond a person too, and would slow the default mix.
const NODES_OF_A_VERDICT: [u64; 5] = [0, 20_000, 30_000, 60_000, 2_000_000];
/// The widest margin of a puzzle that is not looking for one answer.
const CLOSE: i16 = 5;
/// How far above its least a difficulty may turn out: for pawns that never meet, and for any.
const PLAIN_SPREAD: u16 = 250;
const WIDEST_SPREAD: u16 = 1200;
/// The most moves that may hold where one has to be found.
pub(super) const FEW_MOVES: usize = 3;
/// The most turns of a sequence.
const FEW_TURNS: usize = 5;
/// Between pawns so far apart, contact seldom decides a real game.
const FAR_APART: u8 = 5;

/// What the slots of one run find, each in its turn. The first that finds nothing ends it.
pub(super) fn run<'a>(
    request: &'a Request,
    seed: u64,
    number: u64,
    cancel: &'a Cancel,
) -> impl Iterator<Item = Option<Solved>> + 'a {
    let length = request.slots_of_a_run() as u64;
    let mut pool = GamePool::of_run(request, seed, number);
    let finds = (number * length..(number + 1) * length)
        .map(move |slot| search(request, seed, slot, &mut pool, cancel));
    finds.take_while_inclusive(Option::is_some)
}

fn search(
    request: &Request,
    seed: u64,
    slot: u64,
    pool: &mut GamePool,
    cancel: &Cancel,
) -> Option<Solved> {
    if request.is_about_a_choice() {
        return choices::search(request, seed, slot, cancel);
    }
    let mut target = mix::target_of(request, seed, slot);
    let mut dice = Dice::new(seed, slot);
    let rounds_for_a_good_one = if request.insists_on_a_move_to_find() { 12 } else { 2 };
    let settles = !(request.has_fallback && request.asks().is_played());
    for round in 0..rounds_for_a_good_one + u8::from(settles) {
        let must_be_good = round < rounds_for_a_good_one;
        let mut search =
            Search { request, target, must_be_good, dice: &mut dice, cancel, spent: 0 };

        if let Some(solved) = search.run((round == 0).then_some(pool)) {
            return Some(solved);
        }

        if round + 2 >= rounds_for_a_good_one {
            target = target.relaxed(request);
        } else if request.difficulty.is_some() {
            // The target's walls in hand may be too many or too few for the difficulty.
            target = mix::target_of(request, seed.wrapping_add(u64::from(round) + 1), slot);
        }
    }
    None
}

pub(super) struct Search<'a> {
    pub request: &'a Request,
    pub target: Target,
    /// Whether a puzzle must be a good one, and not only meet the request.
    pub must_be_good: bool,
    pub dice: &'a mut Dice,
    pub cancel: &'a Cancel,
    pub spent: u32,
}

impl Search<'_> {
    fn run(&mut self, pool: Option<&mut GamePool>) -> Option<Solved> {
        if self.most_for_routes().is_some_and(|points| points < *DIFFICULTY_SCALE.start()) {
            return None;
        }
        let mined = pool.filter(|_| self.is_worth_mining()).and_then(|it| self.mine(it));
        mined.or_else(|| self.compose())
    }

    /// The most difficulty that the request leaves for tracing the routes.
    pub fn most_for_routes(&self) -> Option<u16> {
        Some(self.request.difficulty.as_ref()?.end().saturating_sub(self.added_difficulty()))
    }

    /// With no wall to place, a move that is not the natural one steps off the route.
    pub fn wants_a_sidestep(&self) -> bool {
        let is_a_choice = self.request.asks().is_played() && self.target.walls == Walls::None;
        self.must_be_good && is_a_choice && self.target.race == Race::Contact
    }

    /// The walls in hand by which effort is allowed. A draw with many is all but unknown, and the
    /// dearest thing to prove, so it gets little.
    pub fn depth(&self, walls_in_hand: u8) -> usize {
        walls_in_hand.min(if self.target.race == Race::Drawn { 3 } else { u8::MAX }).into()
    }

    /// The puzzle, if the position makes a good one. `projected` is its race's verdict.
    pub fn examine(&mut self, position: &Position, projected: Verdict) -> Option<Solved> {
        let puzzle = Puzzle::new(*position, self.question(position, projected)?);
        let walls = self.depth(puzzle.subject().walls_left());
        let nodes = if self.request.asks().is_played() { NODES } else { NODES_OF_A_VERDICT };
        let limits = Limits::default().nodes(nodes[walls]).cancel(self.cancel.clone());
        let solver = &mut Solver::new(limits);
        let find = self.solve(puzzle, projected, solver);
        self.spent += effort::SOLVE[0] + solver.nodes_spent() as u32;
        find
    }

    fn solve(&self, puzzle: Puzzle, projected: Verdict, solver: &mut Solver) -> Option<Solved> {
        let subject = puzzle.subject();
        let is_choice = self.must_be_good && self.request.asks().is_played();
        if is_choice
            && self.target.is_a_surprise
            && screening::is_first_thought_right(&subject, projected)
        {
            return None;
        }
        if is_choice && !has_a_move_to_find(&subject, puzzle.question, solver)?
            || subject.walls_left() > 0 && !self.walls_do_their_part(&subject, projected, solver)?
        {
            return None;
        }
        let solved = Solved::new(puzzle, solver).ok()?.claimed()?;
        let is_defended = self.target.walls != Walls::Defend
            || solved.holding.moves.iter().all(|mv| mv.wall().is_some());
        let is_sound = solved.puzzle.claim.is_some() && self.request.is_met_by(&solved);
        (is_sound && is_defended && is_worth_asking(&solved, self.must_be_good)).then_some(solved)
    }

    /// The verdict of a race without walls in hand, if it is of the target's kind.
    pub fn projected_if_suitable(&mut self, race: &Position) -> Option<Verdict> {
        let Target { race: kind, walls, score, .. } = self.target;
        let ask = self.request.asks();
        let looks_right = match kind {
            Race::Apart => !walks_can_meet(race),
            Race::Contact if self.target.is_at_close_quarters => {
                race.pawn(Side::White).apart(race.pawn(Side::Black)) < FAR_APART
                    && walks_can_meet(race)
            }
            Race::NearMiss | Race::Contact => walks_can_meet(race),
            Race::Counted | Race::Drawn | Race::Any => true,
        };
        if !looks_right || !self.could_be_in_range(race) {
            return None;
        }
        self.spent += effort::RACE;
        let (projected, count) = (solver::projected(race), Count::of(race).finish());
        let is_of_kind = match kind {
            Race::Apart | Race::NearMiss | Race::Counted => projected.finish() == count,
            Race::Contact => projected.finish() != count && projected.winner().is_some(),
            Race::Drawn => projected.winner().is_none(),
            Race::Any => true,
        };
        let is_the_answer = matches!(walls, Walls::None | Walls::Idle) && ask != Ask::Wall;
        let answers = !is_the_answer || is_wanted(score, projected.score(race.mover()));
        let shows_motif = || match self.request.motif {
            Some(Motif::Sidestep) => {
                screening::wants_to_sidestep(race, projected) != self.request.look_alike
            }
            Some(Motif::Tie) => race.steps_home(Side::White) == race.steps_home(Side::Black),
            _ => !self.wants_a_sidestep() || screening::wants_to_sidestep(race, projected),
        };
        (is_of_kind && answers && shows_motif()).then_some(projected)
    }

    /// Whether the routes alone leave the difficulty within reach.
    fn could_be_in_range(&self, race: &Position) -> bool {
        let Some(range) = &self.request.difficulty else { return true };
        let least = least_difficulty(race, self.request.asks()) + self.added_difficulty();
        let is_plain = self.target.walls == Walls::None && self.target.race == Race::Apart;
        let most = least + if is_plain { PLAIN_SPREAD } else { WIDEST_SPREAD };
        least <= *range.end() && most >= *range.start()
    }

    /// The least difficulty that the target and the motif add to that of the routes.
    fn added_difficulty(&self) -> u16 {
        let Target { race, walls, in_hand, .. } = self.target;
        let mut motifs = Vec::from_iter(self.request.motif.filter(|_| !self.request.look_alike));
        if race == Race::Drawn {
            // A pawn that could always afford to advance would get home.
            motifs.extend([Motif::Draw, Motif::Sidestep]);
        }
        motifs.extend((walls == Walls::Decide).then_some(Motif::LastWall));
        motifs.sort();
        motifs.dedup();
        let contact_matters = matches!(race, Race::Contact | Race::Drawn);
        least_added_difficulty(self.request.asks(), &motifs, contact_matters, in_hand)
    }

    /// Whether, by its ledger, one wall of `holder` is likely to do what the target says.
    pub fn could_do_their_part(
        &mut self,
        race: &Position,
        projected: Verdict,
        holder: Side,
    ) -> bool {
        if self.target.walls != Walls::None {
            self.spent += effort::WALL_SCAN;
        }
        match (self.target.walls, self.request.motif) {
            (Walls::None, _) => true,
            (Walls::Defend, _) => screening::needs_a_gate(race),
            (Walls::Idle, _) => screening::best_gain(race, holder) <= 0,
            (Walls::Decide, Some(Motif::WaitingWall)) => screening::wants_to_pass(race, holder),
            (Walls::Decide, _) => {
                // A wall may gain a turn more by waiting for its moment.
                let most = projected.score(holder) + 2 * screening::best_gain(race, holder) + 2;
                most >= self.target.score.map_or(1, i16::abs)
            }
        }
    }

    fn question(&mut self, position: &Position, projected: Verdict) -> Option<Question> {
        if self.request.asks() != Ask::Wall {
            return Question::new(self.request.asks(), None);
        }
        // The target's answer is the race after the wall. The wall must be one that a player
        // would think of, so it adds something to the other's route.
        self.spent += effort::WALL_SCAN;
        let before = projected.score(position.mover());
        let suits = |wall: &_| {
            let ledger = Ledger::of(position, *wall);
            ledger.theirs > 0 && is_wanted(self.target.score, before + 2 * ledger.turns())
        };
        let walls: Vec<_> = position.legal_walls().filter(suits).collect();
        self.dice.pick(&walls).map(Question::Wall)
    }

    /// `None` if the position is past the solver's limit.
    fn walls_do_their_part(
        &self,
        position: &Position,
        projected: Verdict,
        solver: &mut Solver,
    ) -> Option<bool> {
        let mover = position.mover();

        let changes_winner = solver.outcome_for(position, mover).ok()? != projected.outcome(mover);
        if changes_winner != (self.target.walls == Walls::Decide) {
            return Some(false);
        }
        let verdict = solver.verdict(position).ok()?;
        Some(match self.target.walls {
            Walls::Decide if self.request.asks().is_played() && self.target.score.is_none() => true,
            Walls::Decide => is_wanted(self.target.score, verdict.score(mover)),
            Walls::Idle => verdict == projected,
            Walls::None | Walls::Defend => true,
        })
    }
}

pub(super) fn is_worth_asking(solved: &Solved, must_be_good: bool) -> bool {
    let (position, holding) = (&solved.puzzle.position, &solved.holding.moves);
    match (solved.puzzle.question, &solved.turns) {
        (Question::Move, _) => holding.len() <= FEW_MOVES,
        (Question::Play, _) => holding.len() < position.legal_moves().len(),
        (Question::Sequence, None) => false,
        (Question::Sequence, Some(turns)) => {
            let finds: Vec<&Turn> = turns.iter().filter(|turn| turn.takes_finding).collect();
            let are_few = finds.iter().all(|turn| turn.holding.len() <= FEW_MOVES);
            !must_be_good || finds.len() > 1 && are_few && turns.len() <= FEW_TURNS
        }
        _ => true,
    }
}

/// Whether the mover has something to keep, which no natural move does and few others do. `None`
/// if that is past the solver's limit.
fn has_a_move_to_find(
    position: &Position,
    question: Question,
    solver: &mut Solver,
) -> Option<bool> {
    let mover = position.mover();
    let had = solver.outcome_for(position, mover).ok()?;
    if had == Outcome::Loss {
        return Some(false);
    }
    for mv in natural_moves(position) {
        if solver.outcome_for(&position.after(mv), mover).ok()? == had {
            return Some(false);
        }
    }
    Some(question == Question::Play || solver.holding_moves(position).ok()?.len() <= FEW_MOVES)
}

fn is_wanted(target: Option<i16>, score: i16) -> bool {
    target.map_or(score.abs() <= CLOSE, |target| score == target)
}

/// Whether the count, as the mover's margin, leaves the target's answer within reach.
pub(super) fn could_suit(target: Target, ask: Ask, counted: i16) -> bool {
    match (target.walls, target.race, target.score) {
        (_, Race::Drawn, _) => counted.abs() <= CLOSE,
        (Walls::Defend, ..) => (3..=7).contains(&counted),
        (Walls::Decide, Race::Counted, None) if ask.is_played() => counted < 0,
        (Walls::Decide, Race::Contact, _) | (Walls::Decide, _, None) => counted.abs() <= CLOSE,
        (Walls::Decide, _, Some(score)) => {
            is_wanted(target.overturned, counted.abs()) && counted * score < 0
        }
        _ if ask == Ask::Wall => (-3..=CLOSE).contains(&counted),
        (_, Race::Contact, Some(score)) => matches!(counted.abs_diff(score), 2 | 4),
        (_, _, score) => is_wanted(score, counted),
    }
}
