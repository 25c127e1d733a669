//! Simulated players, who meet the real generator, marking and rating.

use super::statistics::Statistics;
use super::testing::{DAY, GAP, attempt, now, trainer};
use super::{Answer, Choice, Command, Experience, Plan, Session, Slip, Trainer};
use crate::analysis::motif::Motif;
use crate::game::{PerSide, Side};
use crate::jobs::Jobs;
use crate::puzzle::solved::Solved;
use crate::solver::{Count, Finish};

const PUZZLES: u64 = 140;
/// The course's first pack, and time for the rating to settle.
const WARM_UP: usize = 60;

/// Mixed training, which returns each puzzle after the warm-up and whether it was solved.
fn train(player: impl FnMut(&Solved) -> Finish) -> (Trainer, Vec<(Solved, bool)>) {
    let (trainer, mut results) = train_on(Choice::default(), PUZZLES, player);
    (trainer, results.split_off(WARM_UP))
}

fn train_on(
    choice: Choice,
    puzzles: u64,
    player: impl FnMut(&Solved) -> Finish,
) -> (Trainer, Vec<(Solved, bool)>) {
    train_from(trainer(), choice, puzzles, player)
}

fn train_from(
    mut trainer: Trainer,
    choice: Choice,
    puzzles: u64,
    mut player: impl FnMut(&Solved) -> Finish,
) -> (Trainer, Vec<(Solved, bool)>) {
    let mut session =
        Session::new(Plan::Train(choice), trainer.progress(), now(0), 7, &Jobs::default());
    let mut results = Vec::new();
    for minute in 0..puzzles {
        session.obey(Command::Next, &mut trainer, now(60 * minute)).unwrap();
        session.wait(&mut trainer, || now(60 * minute));
        let solved = session.round().unwrap().exercise.solved.clone();
        session
            .obey(
                Command::Answer(Answer::Verdict(player(&solved))),
                &mut trainer,
                now(60 * minute + 30),
            )
            .unwrap();
        // Asked for the distances, these players have always counted them rightly.
        let steps = PerSide::from_fn(|side| solved.puzzle.position.steps_home(side));
        session
            .obey(Command::Answer(Answer::Steps(steps)), &mut trainer, now(60 * minute + 40))
            .unwrap();
        results.push((solved, session.round().unwrap().feedback.as_ref().unwrap().mark.is_right()));
    }
    (trainer, results)
}

/// One who solves a puzzle as often as the rating scale says. Chances are added up and not
/// drawn, so that a short run shows the trainer and not the dice.
fn of_strength(strength: f64) -> impl FnMut(&Solved) -> Finish {
    let mut credit = 0.5;
    move |solved| {
        let chance = 1.0 / (1.0 + 10f64.powf((f64::from(solved.difficulty) - strength) / 400.0));
        let loser = solved.analysis.verdict().winner().map_or(Side::White, Side::other);
        credit = credit % 1.0 + chance;
        if credit >= 1.0 {
            solved.analysis.verdict().finish()
        } else {
            Finish::new(Some(loser), 1).unwrap()
        }
    }
}

fn share(results: &[(Solved, bool)], counts: impl Fn(&(Solved, bool)) -> bool) -> f64 {
    results.iter().filter(|result| counts(result)).count() as f64 / results.len() as f64
}

fn settles_near_the_target(strength: f64) {
    let (trainer, results) = train(of_strength(strength));
    let (success, rating) = (share(&results, |result| result.1), trainer.progress().rating());
    assert!((0.68..=0.82).contains(&success), "{success}");
    assert!((f64::from(rating) - strength).abs() < 120.0, "{rating}");
}

#[test]
fn a_weak_player_settles_near_three_in_four() {
    settles_near_the_target(950.0);
}

#[test]
fn a_strong_player_settles_near_three_in_four() {
    settles_near_the_target(1800.0);
}

#[test]
fn one_who_plays_a_lot_is_placed_within_eight_puzzles() {
    for strength in [1250.0, 1550.0, 1850.0] {
        let mut regular = trainer();
        regular.begin(Experience::PlaysALot, now(0));
        let (regular, asked) = train_from(regular, Choice::default(), 8, of_strength(strength));
        let rating = regular.progress().placed_rating().unwrap();
        assert!(
            (f64::from(rating) - strength).abs() < 150.0 && asked[0].0.difficulty > 1300,
            "{rating}"
        );
    }
}

#[test]
fn one_who_always_misses_jumps_gets_more_of_them_and_is_told_so() {
    let has_jump = |solved: &Solved| solved.motifs.contains(&Motif::Jump);
    let mut otherwise = of_strength(1500.0);
    let (trainer, results) = train(|solved| match has_jump(solved) {
        true => Count::of(&solved.puzzle.position).finish(),
        false => otherwise(solved),
    });
    let equal = of_strength(trainer.progress().rating().into());
    let usual = train_on(Choice::default(), 90, equal).1.split_off(30);
    let [more, usual] = [results, usual].map(|results| share(&results, |it| has_jump(&it.0)));
    assert!(more > usual + 0.1, "{more} against {usual}");

    let statistics = Statistics::of(trainer.progress(), Default::default(), now(0).day());
    assert!(statistics.advice.starts_with("Practise jump puzzles"), "{}", statistics.advice);
    assert!(matches!(statistics.advised, Plan::Train(choice) if choice.motif == Some(Motif::Jump)));
    assert_eq!(statistics.slips[0].slip, Slip::MissedContact);
}

#[test]
fn one_who_calls_every_puzzle_of_the_motif_a_draw_gains_nothing() {
    let always_a_draw = |_: &Solved| Finish::new(None, 0).unwrap();
    let (trainer, results) = train_on(Choice::of_motif(Motif::Draw), 10, always_a_draw);
    assert!((0.4..=0.8).contains(&share(&results, |it| it.1)));
    assert_eq!((trainer.progress().rating(), trainer.progress().ratings.len()), (1000, 0));
}

#[test]
fn one_who_stays_away_has_a_less_certain_rating_that_moves_faster() {
    let back_after = |days| {
        let choice = Choice { difficulty: Some(700..=900), ..Choice::default() };
        let (mut trainer, _) = train_on(choice, 20, of_strength(1000.0));
        let before = Statistics::of(trainer.progress(), Default::default(), now(days * DAY).day());
        attempt(&mut trainer, GAP, "b1", days * DAY);
        (before.rating, before.deviation, trainer.progress().rating() - before.rating)
    };
    let (daily, absent) = (back_after(1), back_after(90));
    assert!(
        daily.0 == absent.0 && absent.1 > daily.1 + 40 && absent.2 > daily.2,
        "{daily:?} {absent:?}"
    );
}

#[test]
fn the_advice_names_the_motif_with_the_lowest_share_in_the_table() {
    let mut trainer = trainer();
    // Three in four of the hard ones with a jump, and none of three easy counts.
    for (column, typed) in [('b', "b1"), ('c', "b1"), ('d', "b1"), ('e', "w1")] {
        attempt(&mut trainer, &format!("/ / {column}3 {column}7 / 0 0 / 1"), typed, 0);
    }
    for row in 6..9 {
        attempt(&mut trainer, &format!("/ / a{row} i7 / 0 0 / 1"), "b1", 0);
    }
    let advice = Statistics::of(trainer.progress(), Default::default(), now(0).day()).advice;
    assert_eq!(advice, "Practise plain count puzzles, your weakest: 0 of 3 right.");
}
