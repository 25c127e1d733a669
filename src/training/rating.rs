//! A player's strength on the scale of puzzle difficulty, by Glicko-2.

use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2_rating_period};

use super::{Attempt, Day};

const START: f64 = 1000.0;
const START_OF_A_REGULAR: f64 = 1500.0;
/// Less than the usual 350, with which one early miss would cost some 400 points.
const START_DEVIATION: f64 = 200.0;
/// A difficulty is an estimate, so it counts as an opponent whose rating is not quite known.
const PUZZLE_DEVIATION: f64 = 80.0;
const VOLATILITY: f64 = 0.06;
/// What a day away adds to the square of the deviation. Half a year undoes all that was known.
const VARIANCE_A_DAY: f64 = 200.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Rating {
    glicko: Glicko2Rating,
    /// The day of its latest answer.
    day: Option<Day>,
}

impl Default for Rating {
    fn default() -> Rating {
        Rating::around(START, START_DEVIATION)
    }
}

impl Rating {
    fn around(rating: f64, deviation: f64) -> Rating {
        Rating { glicko: Glicko2Rating { rating, deviation, volatility: VOLATILITY }, day: None }
    }

    /// The first guess at a player who plays a lot.
    pub fn of_a_regular() -> Rating {
        Rating::around(START_OF_A_REGULAR, START_DEVIATION)
    }

    /// The first guess at a motif's rating, from the overall one.
    pub fn for_new_motif(self) -> Rating {
        Rating::around(self.glicko.rating, START_DEVIATION)
    }

    pub fn points(self) -> i32 {
        self.glicko.rating.round() as i32
    }

    pub fn deviation(self) -> i32 {
        self.glicko.deviation.round() as i32
    }

    /// The rating as it stands on a day: less certain for each whole day without an answer.
    pub fn on(mut self, today: Day) -> Rating {
        let away = self.day.map_or(0, |last| (today.since(last) - 1).max(0));
        let variance = self.glicko.deviation.powi(2) + VARIANCE_A_DAY * f64::from(away);
        self.glicko.deviation = variance.sqrt();
        Rating { glicko: bounded(self.glicko), day: self.day.max(Some(today)) }
    }

    /// A right answer after a hint counts as half a success.
    pub fn update(&mut self, attempt: &Attempt, day: Day) {
        let outcome = match (attempt.mark.is_right(), attempt.hint) {
            (true, false) => Outcomes::WIN,
            (true, true) => Outcomes::DRAW,
            (false, _) => Outcomes::LOSS,
        };
        let puzzle = bounded(Rating::around(attempt.difficulty.into(), PUZZLE_DEVIATION).glicko);
        *self = self.on(day);
        let results = [(puzzle, outcome)];
        self.glicko = bounded(glicko2_rating_period(&self.glicko, &results, &Glicko2Config::new()));
    }
}

/// Left to itself, a long run of upsets feeds the volatility until the rating is nonsense.
fn bounded(Glicko2Rating { rating, deviation, volatility }: Glicko2Rating) -> Glicko2Rating {
    Glicko2Rating {
        rating: rating.clamp(100.0, 3200.0),
        deviation: deviation.min(START_DEVIATION),
        volatility: volatility.min(2.0 * VOLATILITY),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::training::testing::FIXTURE;
    use crate::training::{LogEntry, Mark};

    #[test]
    fn thousands_of_upsets_leave_a_rating_that_still_finds_its_level() {
        let Ok(LogEntry::Attempt(mut attempt)) =
            LogEntry::from_line(FIXTURE.lines().next().unwrap())
        else {
            panic!()
        };
        let mut rating = Rating::default();
        let mut play = |rounds, results: [(Mark, u16); 2]| {
            for result in results.into_iter().cycle().take(rounds) {
                (attempt.mark, attempt.difficulty) = result;
                rating.update(&attempt, attempt.day());
            }
            rating.points()
        };
        assert!((100..=3200).contains(&play(20_000, [(Mark::Right, u16::MAX), (Mark::Wrong, 0)])));
        let settled = play(200, [(Mark::Right, 1300), (Mark::Wrong, 1300)]);
        assert!((1250..=1350).contains(&settled), "{settled}");
    }
}
