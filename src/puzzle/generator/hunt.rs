//! One slot's search: simulate a game, try races in its maze, and solve those that look right.

use super::deck::{self, Card, Race, Walls};
use super::dice::Dice;
use super::placement::{Placement, Spread, placements};
use super::simulation::{self, full_set};
use super::{Request, screening};
use crate::analysis::ledger::Ledger;
use crate::analysis::motif::{Motif, walks_can_meet};
use crate::game::{Position, Side};
use crate::puzzle::solved::{DIFFICULTY_SCALE, Solved, least_difficulty, least_surcharge};
use crate::puzzle::{Ask, Puzzle, Question};
use crate::solver::{self, Cancel, Count, Limits, Solver, Verdict};

/// Effort is counted in units of very roughly a microsecond.
mod effort {
    pub const GAME: u32 = 250;
    pub const PLACEMENT: u32 = 3;
    pub const RACE: u32 = 15;
    pub const WALL_SCAN: u32 = 40;
    /// By the number of walls in hand.
    pub const SOLVE: [u32; 5] = [100, 600, 10_000, 100_000, 400_000];
}

/// The solver's limit on one candidate, by the number of walls in hand.
const NODES: [u64; 5] = [0, 100_000, 300_000, 1_500_000, 4_000_000];
/// Placements tried in one maze before another is simulated.
const TRIES_PER_MAZE: usize = 60;
/// The widest margin of a puzzle that is not looking for one answer.
const CLOSE: i16 = 5;
/// How far above its least a difficulty may turn out: for pawns that never meet, and for any.
const PLAIN_SPREAD: u16 = 250;
const WIDEST_SPREAD: u16 = 1200;
/// The most moves that may hold in a `move` question.
const FEW_MOVES: usize = 3;

pub(super) fn hunt(request: &Request, seed: u64, slot: u64, cancel: &Cancel) -> Option<Solved> {
    let mut card = deck::deal(request, seed, slot);
    let mut dice = Dice::new(seed, slot);
    for round in 0..3 {
        let mut hunt =
            Hunt { request, card, is_picky: round < 2, dice: &mut dice, cancel, spent: 0 };
        if let Some(solved) = hunt.run() {
            return Some(solved);
        }
        card = card.relaxed(request);
    }
    None
}

struct Hunt<'a> {
    request: &'a Request,
    card: Card,
    /// Whether a puzzle must be a good one, and not only meet the request.
    is_picky: bool,
    dice: &'a mut Dice,
    cancel: &'a Cancel,
    spent: u32,
}

impl Hunt<'_> {
    fn run(&mut self) -> Option<Solved> {
        let easiest = DIFFICULTY_SCALE.start() + self.surcharge();
        if self.request.difficulty.as_ref().is_some_and(|range| *range.end() < easiest) {
            return None;
        }
        let patience = self.patience();
        while self.spent < patience && !self.cancel.is_cancelled() {
            let (on_board, in_hand) = self.wall_counts();
            self.spent += effort::GAME;
            let Some(game) = simulation::play(self.request.size, on_board, self.dice) else {
                continue;
            };
            let (card, ask) = (self.card, self.request.asks());
            let all = placements(&game, self.spread(), |at| could_suit(card, ask, at), self.dice);
            for placement in all.into_iter().take(TRIES_PER_MAZE) {
                self.spent += effort::PLACEMENT;
                let find = placement.race(&game).and_then(|race| self.examine(&race, in_hand));
                if find.is_some() || self.spent >= patience {
                    return find;
                }
            }
        }
        None
    }

    fn spread(&self) -> Spread {
        match self.request.motif {
            _ if self.card.race == Race::Drawn => Spread::HeldUp,
            Some(Motif::Sidestep) => Spread::NearlyHeldUp,
            _ if self.is_picky => Spread::Plausible,
            _ => Spread::Anywhere,
        }
    }

    /// The effort after which the card is given up.
    fn patience(&self) -> u32 {
        let walls = match self.card.walls {
            Walls::None => 0,
            _ => usize::from(self.walls_to_solve()),
        };
        let usual = 60_000 + 30 * effort::SOLVE[walls];
        match self.request.motif {
            None | Some(Motif::Count | Motif::Detour | Motif::Tie | Motif::Jump) => usual,
            Some(_) => usual + 200_000,
        }
    }

    fn walls_to_solve(&self) -> u8 {
        let needed = self.request.motif.map_or(0, Motif::walls_needed);
        self.request.walls_in_hand.unwrap_or(needed.max(1))
    }

    /// The walls on the board, and those in both hands together.
    fn wall_counts(&mut self) -> (u8, u8) {
        let set = full_set(self.request.size);
        let in_hand = match (self.request.walls_in_hand, self.request.asks()) {
            (Some(walls), _) => walls,
            (None, Ask::Projected | Ask::Wall) => self.dice.between(set.div_ceil(5), 3 * set / 5),
            _ if self.card.walls == Walls::None => 0,
            _ => self.walls_to_solve(),
        };
        let full = set.saturating_sub(in_hand);
        // Easy puzzles need sparse mazes, and small boards need every maze that they have.
        let hardest = self.request.difficulty.as_ref().map(|range| *range.end());
        let for_routes = hardest.map(|points| points.saturating_sub(self.surcharge()));
        let percent_sparse = match for_routes {
            Some(..800) => 100,
            Some(..1100) => 60,
            _ if set < 8 || !self.is_picky => 50,
            _ => 0,
        };
        if !self.dice.chance(percent_sparse) {
            return (full, in_hand);
        }
        let on_board = self.dice.between(0, full);
        // A middlegame keeps its whole set of walls.
        let is_middlegame = self.request.walls_in_hand.is_none() && self.card.walls == Walls::None;
        (on_board, if is_middlegame && in_hand > 0 { set - on_board } else { in_hand })
    }

    fn examine(&mut self, race: &Position, in_hand: u8) -> Option<Solved> {
        let projected = self.projected_if_suitable(race)?;
        let position = self.with_hands(race, projected, in_hand)?;
        let puzzle = Puzzle::new(position, self.question(&position, projected)?);

        let subject = puzzle.subject();
        let walls = usize::from(subject.walls_left());
        self.spent += effort::SOLVE[walls];
        let limits = Limits::default().nodes(NODES[walls]).cancel(self.cancel.clone());
        let solver = &mut Solver::new(limits);
        if walls > 0 && !self.walls_do_their_part(&subject, projected, solver)? {
            return None;
        }
        let mut solved = Solved::new(puzzle, solver).ok()?;
        solved.puzzle.claim = Some(solved.analysis.known.verdict()?.finish());
        let is_sound = solved.unfair.is_none() && self.request.is_met_by(&solved);
        (is_sound && self.is_worth_asking(&solved)).then_some(solved)
    }

    /// The verdict of a race without walls in hand, if it is of the card's kind.
    fn projected_if_suitable(&mut self, race: &Position) -> Option<Verdict> {
        let Card { race: kind, walls, score } = self.card;
        let ask = self.request.asks();
        let looks_right = match kind {
            Race::Apart => !walks_can_meet(race),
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
        let shows_motif = || {
            self.request.motif != Some(Motif::Sidestep)
                || screening::wants_to_sidestep(race, projected)
        };
        (is_of_kind && answers && shows_motif()).then_some(projected)
    }

    /// Whether the routes alone leave the difficulty within reach.
    fn could_be_in_range(&self, race: &Position) -> bool {
        let Some(range) = &self.request.difficulty else { return true };
        let least = least_difficulty(race, self.request.asks()) + self.surcharge();
        let is_plain = self.card.walls == Walls::None && self.card.race == Race::Apart;
        let most = least + if is_plain { PLAIN_SPREAD } else { WIDEST_SPREAD };
        least <= *range.end() && most >= *range.start()
    }

    /// The least difficulty that the card and the motif add to that of the routes.
    fn surcharge(&self) -> u16 {
        let Card { race, walls, .. } = self.card;
        let mut motifs = Vec::from_iter(self.request.motif);
        if race == Race::Drawn {
            // A pawn that could always afford to advance would get home.
            motifs.extend([Motif::Draw, Motif::Sidestep]);
        }
        motifs.extend((walls == Walls::Decide).then_some(Motif::LastWall));
        motifs.sort();
        motifs.dedup();
        let in_hand = if walls == Walls::None { 0 } else { self.walls_to_solve() };
        least_surcharge(&motifs, matches!(race, Race::Contact | Race::Drawn), in_hand)
    }

    /// The race with the walls dealt to the two hands, if they may do what the card says.
    fn with_hands(&mut self, race: &Position, projected: Verdict, total: u8) -> Option<Position> {
        let mover = race.mover();
        let trailer = projected.winner().map_or(mover, Side::other);
        let (holder, least) = match self.card.walls {
            Walls::None if self.request.asks() == Ask::Wall => (mover, 1),
            Walls::None => (mover, 0),
            // In a move question the wall is there to tempt the mover.
            Walls::Idle if matches!(self.request.asks(), Ask::Move | Ask::Play) => (mover, 1),
            Walls::Idle | Walls::Decide | Walls::Defend => (trailer, 1),
        };
        if self.card.walls != Walls::None {
            self.spent += effort::WALL_SCAN;
        }
        let deficit = -projected.score(trailer);
        let is_promising = match (self.card.walls, self.request.motif) {
            (Walls::None, _) => true,
            (Walls::Idle, _) => screening::best_gain(race, holder) <= 0,
            (Walls::Decide, Some(Motif::WaitingWall)) => screening::wants_to_pass(race, trailer),
            (Walls::Decide, _) => 2 * screening::best_gain(race, trailer) + 2 > deficit,
            (Walls::Defend, motif) => screening::needs_defence(race, motif?),
        };
        if !is_promising {
            return None;
        }
        let each = full_set(race.size()) / 2;
        let most = each.min(total - u8::from(self.card.walls == Walls::Defend));
        let held = self.dice.between(total.saturating_sub(each).max(least), most);
        Some(race.with_hand(holder, held).with_hand(holder.other(), total - held))
    }

    fn question(&mut self, position: &Position, projected: Verdict) -> Option<Question> {
        if self.request.asks() != Ask::Wall {
            return Question::new(self.request.asks(), None);
        }
        // The card's answer is the race after the wall. The wall must be one that a player
        // would think of, so it adds something to the other's route.
        self.spent += effort::WALL_SCAN;
        let before = projected.score(position.mover());
        let suits = |wall: &_| {
            let ledger = Ledger::of(position, *wall);
            ledger.theirs > 0 && is_wanted(self.card.score, before + 2 * ledger.turns())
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
        if changes_winner != (self.card.walls == Walls::Decide) {
            return Some(false);
        }
        let verdict = solver.verdict(position).ok()?;
        Some(match self.card.walls {
            Walls::Decide => is_wanted(self.card.score, verdict.score(mover)),
            Walls::Idle => verdict == projected,
            Walls::None | Walls::Defend => true,
        })
    }

    fn is_worth_asking(&self, solved: &Solved) -> bool {
        let (position, holding) = (&solved.puzzle.position, &solved.holding.moves);
        let has_a_point = match self.card.walls {
            Walls::Defend => holding.iter().all(|mv| mv.wall().is_some()),
            Walls::Idle => holding.iter().all(|mv| mv.wall().is_none()) || !self.is_picky,
            _ => !self.is_picky || screening::has_trap(position, holding),
        };
        match solved.puzzle.question {
            Question::Move => has_a_point && holding.len() <= FEW_MOVES,
            Question::Play => has_a_point && holding.len() < position.legal_moves().len(),
            _ => true,
        }
    }
}

fn is_wanted(target: Option<i16>, score: i16) -> bool {
    target.map_or(score.abs() <= CLOSE, |target| score == target)
}

/// Whether the count leaves the card's answer within reach.
fn could_suit(card: Card, ask: Ask, placement: Placement) -> bool {
    let counted = placement.count.finish().score(placement.mover);
    match (card.walls, card.race, card.score) {
        (_, Race::Drawn, _) => counted.abs() <= CLOSE,
        (Walls::Defend, ..) => (3..=7).contains(&counted),
        (Walls::Decide, Race::Contact, _) | (Walls::Decide, _, None) => counted.abs() <= CLOSE,
        (Walls::Decide, _, Some(score)) => counted.abs() <= CLOSE && counted * score < 0,
        _ if ask == Ask::Wall => (-3..=CLOSE).contains(&counted),
        (_, Race::Contact, Some(score)) => matches!(counted.abs_diff(score), 2 | 4),
        (_, _, score) => is_wanted(score, counted),
    }
}
