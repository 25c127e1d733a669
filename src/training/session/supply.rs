//! The puzzles that a session has yet to ask, of which the next is kept ready.

use std::collections::VecDeque;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use rustc_hash::FxHashSet;

use super::Plan;
use super::preparation::{Order, Prepared, Setback, prepare};
use super::tour::Tour;
use crate::game::Symmetry;
use crate::jobs::{Job, Jobs};
use crate::puzzle::generator::ready_made;
use crate::puzzle::{Ask, Puzzle};
use crate::solver::Stop;
use crate::training::adaptive::sprint_requests;
use crate::training::exercise::Origin;
use crate::training::log_entry::{GENERATED, Mode};
use crate::training::{
    Attempt, Choice, Day, Exercise, Identity, Missed, NEW_PUZZLES, Progress, Series, Standing,
    today,
};

/// An endless session ends after so many puzzles in a row that could not be made.
const MOST_SETBACKS: u32 = 3;
/// After so many in a row that the player has seen, the choice is too narrow to do better.
const MOST_REPEATS: u32 = 5;

/// A puzzle that is planned. What it leaves open is decided as late as can be.
enum Item {
    OfPack(Series, usize),
    OfBook(Identity),
    /// A fresh puzzle like one that was missed again.
    FollowUp(Choice),
    Generated,
    /// A new puzzle of the day's session, at this place among them.
    OfToday(usize),
    OfGame(Box<Puzzle>),
}

enum State {
    Planned(Item),
    Running {
        job: Job<Prepared>,
        /// What to ask instead, should the player be ready first.
        stand_in: Option<Box<(Puzzle, Origin)>>,
    },
    Done(Prepared),
}

struct Slot {
    state: State,
    /// Its place in a pack, counted from one, in a session on that pack.
    place: Option<usize>,
}

pub(super) struct Supply {
    slots: VecDeque<Slot>,
    mode: Mode,
    /// What to generate once the slots run out, in a session without end.
    endless: Option<Choice>,
    /// Until it ends, it takes the place of generated puzzles.
    tour: Option<Tour>,
    /// The number of the last puzzle of a pack.
    pack_length: Option<usize>,
    asked: usize,
    generated: usize,
    setbacks: u32,
    repeats: u32,
    /// The ready-made puzzles that were taken. One that was skipped has left no entry.
    stood_in: FxHashSet<Identity>,
    rng: Xoshiro256PlusPlus,
}

/// Why there is no next puzzle.
pub(super) enum Shortage {
    Waiting,
    Finished,
    /// No puzzle fits the player's choice, for this reason.
    Failed(String),
}

fn planned(item: Item) -> Slot {
    Slot { state: State::Planned(item), place: None }
}

impl Supply {
    pub fn new(plan: &Plan, progress: &Progress, today: Day, seed: u64) -> Supply {
        let (mut endless, mut tour, mut pack_length) = (None, None, None);
        let asked = plan.answered_before(progress, today).len();
        let (mode, slots) = match plan {
            Plan::Train(choice) => {
                endless = Some(choice.clone());
                tour = (*choice == Choice::default()).then(|| Tour::new(progress)).flatten();
                (Mode::Train, VecDeque::new())
            }
            Plan::Today { more } => {
                tour = Tour::new(progress);
                let done = Standing::of(progress, today).done;
                let places = if *more { 0..NEW_PUZZLES } else { done..NEW_PUZZLES };
                let reviews = today::reviews(progress, today).into_iter().map(Item::OfBook);
                (Mode::Review, reviews.chain(places.map(Item::OfToday)).map(planned).collect())
            }
            Plan::Sprint => {
                endless = Some(Choice::default());
                (Mode::Sprint, VecDeque::new())
            }
            Plan::Review { ahead } => {
                let queue = progress.book().queue(today).into_iter();
                let due = queue.filter(|missed| *ahead || missed.due(today) <= today);
                (Mode::Review, due.map(|missed| planned(Item::OfBook(missed.id))).collect())
            }
            Plan::Retry(ids) => {
                let mut listed = FxHashSet::default();
                let ids = ids.iter().filter(|&&id| listed.insert(id));
                (Mode::Retry, ids.map(|&id| planned(Item::OfBook(id))).collect())
            }
            Plan::Errors(puzzles) => (
                Mode::Retry,
                puzzles.iter().map(|it| planned(Item::OfGame(it.clone().into()))).collect(),
            ),
            Plan::Check(puzzle) => (Mode::Check, [planned(Item::OfGame(puzzle.clone()))].into()),
            Plan::Pack(series) => {
                pack_length = Some(series.puzzles().len());
                let slot = |index| Slot {
                    place: Some(index + 1),
                    ..planned(Item::OfPack(series.clone(), index))
                };
                (Mode::Pack, series.remaining(progress).into_iter().map(slot).collect())
            }
        };
        let rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        Supply {
            slots,
            mode,
            endless,
            tour,
            pack_length,
            asked,
            generated: 0,
            setbacks: 0,
            repeats: 0,
            stood_in: FxHashSet::default(),
            rng,
        }
    }

    pub fn length(&self) -> Option<usize> {
        self.pack_length.or(self.endless.is_none().then_some(self.asked + self.slots.len()))
    }

    /// Whether the next puzzle depends on the answer to this one, and so cannot be made ahead.
    pub fn is_touring(&self) -> bool {
        self.tour.is_some()
    }

    /// Starts preparing the next puzzle, unless that has begun.
    pub fn prepare_next(&mut self, progress: &Progress, jobs: &Jobs) {
        self.settle_front(progress);
        let Some((order, origin)) = self.next_order(progress) else { return };
        let stand_in = self.stand_in(&order, progress).map(|it| Box::new((it, origin.clone())));
        let job = jobs.spawn(|cancel| prepare(order, origin, cancel));
        self.slots[0].state = State::Running { job, stand_in };
    }

    fn stand_in(&mut self, order: &Order, progress: &Progress) -> Option<Puzzle> {
        let Order::Generate { requests, .. } = order else { return None };
        let is_new = |puzzle: &Puzzle| {
            let id = Identity::of(puzzle);
            !progress.has_seen(id) && !self.stood_in.contains(&id)
        };
        ready_made(requests, is_new, &mut self.rng)
    }

    /// For a player who is waiting: gives up a slow search for a ready-made puzzle, if one fits.
    pub fn hurry(&mut self, jobs: &Jobs) {
        if let Some(Slot { state: State::Running { job, stand_in }, .. }) = self.slots.front_mut()
            && let Some((puzzle, origin)) = stand_in.take().map(|it| *it)
        {
            self.stood_in.insert(Identity::of(&puzzle));
            *job = jobs.spawn(|cancel| prepare(Order::Solve(Box::new(puzzle)), origin, cancel));
        }
    }

    /// Takes the next puzzle from its job, if `result` gets it.
    pub fn collect(&mut self, result: fn(&mut Job<Prepared>) -> Option<Prepared>) {
        if let Some(Slot { state, .. }) = self.slots.front_mut()
            && let State::Running { job, .. } = state
            && let Some(prepared) = result(job)
        {
            *state = State::Done(prepared);
        }
    }

    fn next_order(&mut self, progress: &Progress) -> Option<(Order, Origin)> {
        let State::Planned(item) = &self.slots.front()?.state else { return None };
        let mode = match item {
            Item::FollowUp(_) => Mode::FollowUp,
            Item::OfToday(_) => Mode::Today,
            _ => self.mode,
        };
        let solve = |puzzle: Puzzle, origin| Some((Order::Solve(Box::new(puzzle)), origin));
        if let (Item::Generated | Item::OfToday(_), Some(tour)) = (item, &mut self.tour) {
            let ask =
                if let Item::OfToday(at) = item { today::choice(*at, progress).ask } else { None };
            if let Some((puzzle, pack)) = tour.next(ask == Some(Ask::Move), progress) {
                return solve(puzzle, Origin::new(mode, pack));
            }
            self.tour = None;
        }
        let choice = match item {
            Item::OfPack(series, index) => {
                let told = series.announces(*index);
                let origin = Origin { told, ..Origin::new(mode, &series.name) };
                return solve(series.puzzles()[*index].clone(), origin);
            }
            Item::OfBook(id) => {
                let missed = progress.book().get(*id)?;
                return solve(disguised(missed, &mut self.rng), Origin::new(mode, missed.source()));
            }
            Item::OfGame(puzzle) if mode == Mode::Check => {
                return solve(*puzzle.clone(), Origin::new(mode, "sparring"));
            }
            // The game's analysis has shown the answer to whoever has looked.
            Item::OfGame(puzzle) => {
                return solve(*puzzle.clone(), Origin { told: true, ..Origin::new(mode, "game") });
            }
            Item::FollowUp(choice) => choice.clone(),
            Item::OfToday(place) => today::choice(*place, progress),
            Item::Generated => self.endless.clone()?,
        };
        let requests = match mode {
            Mode::Sprint => sprint_requests(self.generated),
            _ => choice.requests(progress, &mut self.rng),
        };
        self.generated += 1;
        let (told, chosen) = (choice.motif.is_some(), choice.motif);
        let origin = Origin { told, chosen, ..Origin::new(mode, GENERATED) };
        Some((Order::Generate { requests, seed: self.rng.random() }, origin))
    }

    /// Drops what has been dismissed since it was planned, and tops up a session without end.
    fn settle_front(&mut self, progress: &Progress) {
        let is_gone = |slot: &mut Slot| match slot.state {
            State::Planned(Item::OfBook(id)) => progress.book().get(id).is_none(),
            _ => false,
        };
        while self.slots.pop_front_if(is_gone).is_some() {}
        if self.slots.is_empty() && self.endless.is_some() {
            self.slots.push_back(planned(Item::Generated));
        }
    }

    /// The next puzzle with its number, or why there is none.
    pub fn take(
        &mut self,
        progress: &Progress,
        notices: &mut Vec<String>,
    ) -> Result<(Exercise, usize), Shortage> {
        loop {
            self.settle_front(progress);
            let (outcome, place) = match self.slots.pop_front() {
                None => return Err(Shortage::Finished),
                Some(Slot { state: State::Done(outcome), place }) => (outcome, place),
                Some(unready) => {
                    self.slots.push_front(unready);
                    return Err(Shortage::Waiting);
                }
            };
            let cause = match outcome {
                Ok(exercise) if self.is_needless_repeat(&exercise, progress) => {
                    self.repeats += 1;
                    if exercise.origin.mode == Mode::Today {
                        self.slots.push_front(planned(Item::OfToday(0)));
                    }
                    continue;
                }
                Ok(exercise) => {
                    (self.asked, self.setbacks, self.repeats) = (self.asked + 1, 0, 0);
                    return Ok((*exercise, place.unwrap_or(self.asked)));
                }
                Err(Setback::Unsolved(unsolved)) => {
                    let why = match unsolved.stop() {
                        Stop::Time => "not solved in time".to_owned(),
                        _ => unsolved.to_string(),
                    };
                    let which = place.map_or("A puzzle".to_owned(), |it| format!("Puzzle {it}"));
                    notices.push(format!("{which} was {why}, and is skipped unmarked."));
                    format!("the puzzles are {why}")
                }
                Err(Setback::NotFound(cause)) => cause,
            };
            self.setbacks += 1;
            if self.endless.is_some() && self.setbacks == MOST_SETBACKS {
                return Err(Shortage::Failed(cause));
            }
        }
    }

    /// The easiest puzzles are few, so the generator finds some of them twice.
    fn is_needless_repeat(&self, exercise: &Exercise, progress: &Progress) -> bool {
        (self.endless.is_some() || exercise.origin.mode == Mode::Today)
            && self.repeats < MOST_REPEATS
            && progress.has_seen(Identity::of(exercise.puzzle()))
    }

    /// Puts a fresh puzzle with the motif of `missed` next.
    pub fn follow_up(&mut self, missed: &Attempt) {
        // Motifs are in teaching order, so the last is the one that a puzzle turns on.
        let Some(&motif) = missed.motifs.last() else { return };
        let same_question = Choice { ask: Some(missed.ask), ..Choice::of_motif(motif) };
        let is_possible = same_question.check().is_ok();
        let choice = if is_possible { same_question } else { Choice::of_motif(motif) };
        self.slots.push_front(planned(Item::FollowUp(choice)));
    }
}

/// The puzzle mirrored or with the sides swapped, so that it does not look as it did last time
/// nor, where it has other looks, as it did at first. One from a game first comes as it was played.
fn disguised(missed: &Missed, rng: &mut Xoshiro256PlusPlus) -> Puzzle {
    let first = missed.puzzle();
    // A legend names squares and sides.
    if missed.is_untried() || !first.legend(&first.position).slots.is_empty() {
        return first;
    }
    let mut looks = Vec::from(Symmetry::ALL.map(|symmetry| first.transformed(symmetry)));
    for shown in missed.last_shown.clone().into_iter().chain([first.position.to_string()]) {
        let differs = |look: &Puzzle| look.position.to_string() != shown;
        if looks.iter().any(differs) {
            looks.retain(differs);
        }
    }
    looks.swap_remove(rng.random_range(0..looks.len() as u32) as usize)
}
