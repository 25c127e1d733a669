//! A player's strength on the scale of puzzle difficulty, by Glicko-2.

use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2_rating_period};

use super::Attempt;

const START: f64 = 1000.0;
/// A difficulty is an estimate, so it counts as an opponent whose rating is not quite known.
const PUZZLE_DEVIATION: f64 = 80.0;
/// Each attempt is a rating period of its own, which is short: the usual 0.06 would be jumpy.
const VOLATILITY: f64 = 0.04;

#[derive(Clone, Copy, Debug)]
pub(super) struct Rating(Glicko2Rating);

impl Default for Rating {
    fn default() -> Rating {
        Rating::around(START, 350.0)
    }
}

impl Rating {
    fn around(rating: f64, deviation: f64) -> Rating {
        Rating(Glicko2Rating { rating, deviation, volatility: VOLATILITY })
    }

    /// The first guess at a motif's rating, from the overall one.
    pub fn for_new_motif(self) -> Rating {
        Rating::around(self.0.rating, self.0.deviation.max(200.0))
    }

    pub fn points(self) -> i32 {
        self.0.rating.round() as i32
    }

    pub fn deviation(self) -> i32 {
        self.0.deviation.round() as i32
    }

    /// A right answer after a hint counts as half a success.
    pub fn update(&mut self, attempt: &Attempt) {
        let outcome = match (attempt.mark.is_right(), attempt.hint) {
            (true, false) => Outcomes::WIN,
            (true, true) => Outcomes::DRAW,
            (false, _) => Outcomes::LOSS,
        };
        // Far beyond this gap the expected score rounds to 0 or 1, and the method divides by zero.
        let own = self.0.rating;
        let difficulty = f64::from(attempt.difficulty).clamp(own - 2000.0, own + 2000.0);
        let puzzle = Rating::around(difficulty, PUZZLE_DEVIATION).0;
        self.0 = glicko2_rating_period(&self.0, &[(puzzle, outcome)], &Glicko2Config::new());
    }
}
