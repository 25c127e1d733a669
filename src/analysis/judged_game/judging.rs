//! How a game's effort is spent. Each stage leaves a whole judgement, which the next one improves.
//!
//! Every budget is in nodes, and every piece of work is done by one thread from a known state. So
//! the judgement depends neither on the machine nor on how many pieces run side by side.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use itertools::Itertools;

use super::{Grade, JudgedGame, Look};
use crate::engine::estimate;
use crate::jobs::{Cancel, Job, Jobs};
use crate::record::Scoresheet;
use crate::solver::lookahead::First;
use crate::solver::{Limits, Solver, budget};

// The playouts for a position: at first sight, for every move, and for one about to be faulted.
const GLANCE: u32 = 150;
pub(super) const LOOK: u32 = 8_000;
pub(crate) const DEEP_LOOK: u32 = 50_000;
/// A longer game gets no more playouts in all than one of so many plies.
const PLIES_IN_FULL: usize = 120;
const MOST_DEEP_LOOKS: usize = 48;
/// A deep look may well find that a move which seems to give so much away is a mistake.
const SUSPECT: f64 = 0.6 * Grade::Mistake.least_loss();
/// Four games may be judged at once, and each has graphs besides.
const SOLVERS_MEMORY: usize = 80_000_000;

/// What a game's judgement may cost.
#[derive(Clone, Debug)]
pub(crate) struct Care {
    /// It multiplies every budget.
    pub effort: u16,
    pub time: Option<Duration>,
    pub threads: usize,
    pub cancel: Cancel,
}

impl Default for Care {
    fn default() -> Care {
        Care {
            effort: 1,
            time: None,
            threads: rayon::current_num_threads(),
            cancel: Cancel::default(),
        }
    }
}

impl JudgedGame {
    /// However soon it is stopped, every position gets a proof or an estimate.
    pub fn new(sheet: &Scoresheet, care: &Care) -> JudgedGame {
        Judge::new(care, &|_| {}).run(JudgedGame::unjudged(sheet, care.effort))
    }
}

struct Judge<'a> {
    care: &'a Care,
    began: Instant,
    report: &'a dyn Fn(&JudgedGame),
}

impl<'a> Judge<'a> {
    fn new(care: &'a Care, report: &'a dyn Fn(&JudgedGame)) -> Judge<'a> {
        Judge { care, began: Instant::now(), report }
    }

    fn should_stop(&self) -> impl Fn() -> bool + Sync + use<'a> {
        let (care, began) = (self.care, self.began);
        move || care.cancel.is_cancelled() || care.time.is_some_and(|time| began.elapsed() >= time)
    }

    fn run(&self, mut judged: JudgedGame) -> JudgedGame {
        let (care, game, effort) = (self.care, judged.game.clone(), u32::from(self.care.effort));
        let solver = &mut Solver::new(Limits::default().memory(SOLVERS_MEMORY));
        // Under a time limit the proofs leave half of it for the estimates.
        let proofs_by = care.time.unwrap_or(Duration::MAX) / 2;
        let began = self.began;
        let limits = move |nodes: u64| {
            let limits = Limits::default().time(proofs_by.saturating_sub(began.elapsed()));
            limits.nodes(nodes * u64::from(effort)).cancel(care.cancel.clone())
        };
        let _ = judged.proofs.prove_winners(&game, solver.within(limits(budget::FIRST_REMEDIES)));
        let unproved = Vec::from_iter((0..judged.proved_from()).rev());
        let share = |playouts: u32| {
            let plies = unproved.len().max(PLIES_IN_FULL);
            (playouts as usize * PLIES_IN_FULL / plies) as u32
        };
        self.look(&mut judged, &unproved, share(GLANCE), || {});

        let (mut proofs, mut were_proofs_cut) = (judged.proofs.clone(), false);
        self.look(&mut judged, &unproved, effort * share(LOOK), || {
            let _ = proofs.prove_winners(&game, solver.within(limits(budget::WINNERS_OF_A_GAME)));
            let _ = proofs.complete_remedies(&game, solver.within(limits(budget::REMEDIES)));
            let _ = proofs.prove_margins(&game, solver.within(limits(budget::MARGINS_OF_A_GAME)));
            were_proofs_cut = began.elapsed() >= proofs_by;
        });
        judged.proofs = proofs;
        judged.work_backwards();

        let mut left = MOST_DEEP_LOOKS;
        while !self.should_stop()() {
            let suspects = Vec::from_iter(suspects(&judged).take(left));
            if suspects.is_empty() {
                break;
            }
            left -= suspects.len();
            self.look(&mut judged, &suspects, effort * DEEP_LOOK, || {});
        }
        judged.is_complete = !self.should_stop()() && !were_proofs_cut;
        judged
    }

    /// Searches some positions for the best move besides the one that was played, side by side with
    /// each other and with some work `besides`. A search that is cut short replaces none.
    fn look(
        &self,
        judged: &mut JudgedGame,
        plies: &[usize],
        playouts: u32,
        besides: impl FnOnce() + Send,
    ) {
        let (should_stop, next, (sender, looks)) =
            (&self.should_stop(), &AtomicUsize::new(0), mpsc::channel());
        let (game, positions) = (&judged.game.clone(), &judged.positions.clone());
        let is_glance = playouts <= GLANCE;
        let work = move |sender: mpsc::Sender<_>| {
            while let Some(&ply) = plies.get(next.fetch_add(1, Ordering::Relaxed)) {
                let barred = game.moves().get(ply..=ply).unwrap_or_default();
                let other =
                    estimate(&positions[ply], First::Besides(barred), playouts, should_stop);
                if is_glance || !should_stop() {
                    let _ = sender.send((ply, other));
                }
            }
        };
        // The graphs grow with the effort, so fewer of them fit in the memory.
        let threads = self.care.threads.min(usize::from(20 / self.care.effort).clamp(1, 6));
        thread::scope(|scope| {
            for sender in vec![sender.clone(); threads - 1] {
                scope.spawn(move || work(sender));
            }
            scope.spawn(move || (besides(), work(sender)));
            let mut reported = Instant::now();
            for (ply, other) in looks {
                let is_deep = playouts == u32::from(self.care.effort) * DEEP_LOOK;
                judged.looks[ply] = Look { other, is_deep };
                if reported.elapsed() > Duration::from_millis(200) {
                    judged.work_backwards();
                    (self.report)(judged);
                    reported = Instant::now();
                }
            }
        });
        judged.work_backwards();
        (self.report)(judged);
    }
}

/// The positions that need a deep look, those of the worst moves first. It may clear a move, and
/// put the blame on another.
fn suspects(judged: &JudgedGame) -> impl Iterator<Item = usize> {
    let turn = judged.turning_point().map(|turn| turn.ply);
    let plies = (0..judged.game.moves().len())
        .filter(move |&ply| Some(ply) == turn || judged.loss(ply) >= SUSPECT);
    let worst_first = plies.sorted_by(|&a, &b| judged.loss(b).total_cmp(&judged.loss(a)));
    worst_first.flat_map(|ply| judged.lacking_depth(ply)).unique()
}

/// A game that is being judged in the background.
pub(crate) struct Judging {
    pub so_far: JudgedGame,
    job: Option<Job<JudgedGame>>,
}

impl Judging {
    /// Its job has a switch of its own, in place of that of `care`.
    pub fn start(sheet: &Scoresheet, care: Care, jobs: &Jobs) -> Judging {
        let so_far = JudgedGame::unjudged(sheet, care.effort);
        let unjudged = so_far.clone();
        let job = jobs.stream(move |cancel, emit| {
            let care = Care { cancel: cancel.clone(), ..care };
            emit(Judge::new(&care, &|so_far| emit(so_far.clone())).run(unjudged));
        });
        Judging { so_far, job: Some(job) }
    }

    pub fn done(judged: JudgedGame) -> Judging {
        Judging { so_far: judged, job: None }
    }

    /// Takes in what has been judged since the last call.
    pub fn update(&mut self) {
        self.take(Job::poll);
    }

    pub fn wait(&mut self) -> &JudgedGame {
        self.take(Job::wait);
        &self.so_far
    }

    fn take(&mut self, next: fn(&mut Job<JudgedGame>) -> Option<JudgedGame>) {
        while let Some(so_far) = self.job.as_mut().and_then(next) {
            self.so_far = so_far;
        }
        self.job.take_if(|job| job.is_over());
    }

    pub fn is_done(&self) -> bool {
        self.job.is_none()
    }
}
