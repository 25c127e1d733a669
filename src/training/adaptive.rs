//! What to ask the generator for, so that the player succeeds about three times in four.

use std::ops::RangeInclusive;

use itertools::Itertools;
use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;

use super::Progress;
use crate::analysis::motif::Motif;
use crate::puzzle::Ask;
use crate::puzzle::generator::Request;
use crate::puzzle::solved::DIFFICULTY_SCALE;

/// A player this far above a puzzle is expected to solve it 75% of the time: 400 log10(3).
const EDGE: i32 = 191;
/// The difficulties that the generator finds readily.
const PLENTIFUL: RangeInclusive<i32> = 550..=2100;
/// Two walls and two moves to find make no puzzle much easier than this.
const EASY_SEQUENCE: i32 = 1150;
/// How far from the target a puzzle may be: at first, and if none turns up.
const TOLERANCES: [i32; 2] = [120, 350];
/// Motifs that fall short by less than this in all get less than the full share: it may be luck.
const FULL_DEFICIT: i32 = 120;
/// The most of mixed training that goes to weak motifs.
const PERCENT_ON_WEAKNESS: u32 = 40;
/// Of a chosen motif's puzzles, those in which the idea fails.
const PERCENT_LOOK_ALIKES: u32 = 40;

/// What the player asks to train. What is left open adapts; the default is mixed training.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Choice {
    pub ask: Option<Ask>,
    pub motif: Option<Motif>,
    pub difficulty: Option<RangeInclusive<u16>>,
    pub walls_in_hand: Option<u8>,
}

impl Choice {
    pub fn of_motif(motif: Motif) -> Choice {
        Choice { motif: Some(motif), ..Choice::default() }
    }

    /// Why no puzzle can fit, if the choice contradicts itself.
    pub fn check(&self) -> Result<(), String> {
        self.request().check().map_err(|cause| cause.to_string())
    }

    pub(super) fn title(&self) -> String {
        self.motif.map_or("Train".to_owned(), |motif| format!("Train: {}", motif.name()))
    }

    fn request(&self) -> Request {
        let Choice { ask, motif, difficulty, walls_in_hand } = self.clone();
        Request { ask, motif, difficulty, walls_in_hand, ..Request::default() }
    }

    /// Requests to try in turn. Each meets the choice, and each is easier to fill than the last.
    pub(super) fn requests(
        &self,
        progress: &Progress,
        rng: &mut Xoshiro256PlusPlus,
    ) -> Vec<Request> {
        let mut requests = Vec::new();
        if self.motif.is_none() && rng.random_range(0..100) < PERCENT_ON_WEAKNESS {
            requests.extend(self.on_a_weakness(progress, rng).into_iter().flatten());
        }
        let plain = self.at_level(progress);
        if self.motif.is_some() && rng.random_range(0..100) < PERCENT_LOOK_ALIKES {
            let alike =
                |it: &Request| Request { look_alike: true, has_fallback: true, ..it.clone() };
            requests.extend(plain.iter().map(alike));
        }
        requests.extend(plain);
        requests
    }

    fn at_level(&self, progress: &Progress) -> Vec<Request> {
        if self.difficulty.is_some() {
            return vec![self.request()];
        }
        let skill = self.motif.and_then(|motif| progress.skills.get(&motif));
        let rating = skill.map_or(progress.rating(), |skill| skill.rating.points());
        // Puzzles at even odds tell most about a player who has yet to be placed.
        let edge =
            if progress.is_a_regular() && progress.placed_rating().is_none() { 0 } else { EDGE };
        near(&self.request(), rating - edge + correction(progress) + head_start(progress))
    }

    /// The weaker a motif, the likelier it is to be picked.
    fn on_a_weakness(
        &self,
        progress: &Progress,
        rng: &mut Xoshiro256PlusPlus,
    ) -> Option<Vec<Request>> {
        let ask = Some(self.request().asks());
        let narrowed = |motif| Choice { motif: Some(motif), ask, ..self.clone() };
        let skills = progress.skills.iter().filter(|&(&motif, _)| narrowed(motif).check().is_ok());
        let weak = skills.filter_map(|(&motif, it)| Some((motif, it.deficit(progress.rating())?)));
        let weak = Vec::from_iter(weak.sorted_by_key(|&(_, deficit)| -deficit));
        let total: i32 = weak.iter().map(|(_, deficit)| deficit).sum();
        let mut pick = rng.random_range(0..total.max(FULL_DEFICIT));
        let (motif, _) = weak.into_iter().find(|(_, deficit)| {
            pick -= deficit;
            pick < 0
        })?;
        Some(narrowed(motif).at_level(progress))
    }
}

/// Points to add while the latest first attempts run above the target, or to take off while they
/// run below it. A rating lags behind a player who is learning, and the puzzles that turn up lean
/// to the common side of a range of difficulty.
fn correction(progress: &Progress) -> i32 {
    const LATEST: usize = 36;
    let (per_success, per_miss) = (9, -27);
    let latest = progress.first_results.iter().rev().take(LATEST);
    latest.map(|&success| if success { per_success } else { per_miss }).sum()
}

/// Points to add while a new player is on a run. Easy puzzles move a rating so little that a strong
/// player would be kept at them for days.
fn head_start(progress: &Progress) -> i32 {
    const NEW_FOR: usize = 30;
    const PER_SUCCESS: i32 = 60;
    let results = &progress.first_results;
    let run = results.iter().rev().take_while(|&&success| success).count();
    if results.len() < NEW_FOR { PER_SUCCESS * run.saturating_sub(3) as i32 } else { 0 }
}

/// `request` at about a difficulty, then less nearly, and last at any.
fn near(request: &Request, target: i32) -> Vec<Request> {
    let floor = if request.asks() == Ask::Sequence { EASY_SEQUENCE } else { *PLENTIFUL.start() };
    let target = target.clamp(floor, *PLENTIFUL.end());
    let (easiest, hardest) = DIFFICULTY_SCALE.into_inner();
    let on_scale = |points: i32| points.clamp(easiest.into(), hardest.into()) as u16;
    let ranges = TOLERANCES.map(|off| Some(on_scale(target - off)..=on_scale(target + off)));
    let ranges = ranges.into_iter().chain([None]);
    let narrowed = |difficulty: Option<_>| Request {
        has_fallback: difficulty.is_some(),
        difficulty,
        ..request.clone()
    };
    ranges.map(narrowed).collect()
}

/// For a sprint's puzzle, counted from zero: a race that is a little harder than the last.
pub(super) fn sprint_requests(number: usize) -> Vec<Request> {
    const FIRST: i32 = 650;
    const RISE: i32 = 50;
    let race = Request { walls_in_hand: Some(0), ..Request::default() };
    near(&race, FIRST + RISE * number.min(100) as i32)
}
