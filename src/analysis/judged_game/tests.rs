use proptest::prelude::*;

use std::time::Duration;

use super::*;
use crate::engine::{Effort, Engine, Level};
use crate::game::testing::{game, positions, recorded, seeded};
use crate::jobs::Cancel;
use crate::solver::{Limits, Solver};

const AMPLE: Duration = Duration::from_secs(3600);

fn judged(start: &str, moves: &str, limits: &Limits) -> JudgedGame {
    JudgedGame::new(&Scoresheet::of(game(start, moves)), AMPLE, limits)
}

#[test]
fn a_lost_win_is_a_mistake_and_a_lost_tempo_is_not() {
    let game = judged("/ / e4 e7 / 0 0 / 2", "d7 e5 c7 e6", &Limits::default());
    let [(0, ref mistake)] = Vec::from_iter(game.mistakes.clone())[..] else { panic!("{game:?}") };
    assert_eq!(mistake.effect(), "turns a win into a loss");
    assert_eq!(mistake.remedy(), "e6 would have held");
    assert_eq!(game.knowledge[4].verdict().unwrap().short(), "White by 5");
}

#[test]
fn a_game_out_of_reach_gets_estimates_and_none_of_the_words_of_a_proof() {
    // White walks backwards.
    let sheet = Scoresheet::read("[Position \"/ / e4 a6 / 5 5 / 1\"] e3 a5 e2 a4 0-1").unwrap();
    let game = JudgedGame::new(&sheet, AMPLE, &Limits::default().nodes(100));
    assert_eq!(game.proved_from(), 5);
    assert!(game.knowledge.iter().all(|known| matches!(known, Knowledge::Estimated(_))));
    let turn = game.turning_point().unwrap();
    assert_eq!(
        (turn.position.mover(), turn.is_proved, game.mistakes.len()),
        (Side::White, false, 0)
    );
    let story = game.story().join(" ");
    assert!(story.contains("probably") && story.contains("moves away from home"), "{story}");
    assert!(
        ["wins", "loses", "only", "mistake", "proved"].iter().all(|word| !story.contains(word)),
        "{story}"
    );
}

#[test]
fn the_turning_point_is_the_losers_last_mistake() {
    // Black gives the win away, gets it back, and gives it away again.
    let game = judged("/ / a5 i5 / 0 0 / 2", "h5 b5 g5 b6", &Limits::default());
    assert_eq!(game.mistakes.keys().collect::<Vec<_>>(), [&0, &1, &2]);
    assert_eq!(
        game.story().join(" "),
        "The game turned at Black's move 2, g5. That mistake turns a win into a loss: h4 would have held. \
         g5 comes no nearer home, so it costs 1 turn. It is Black by 1 after h4, and White by 1 after g5."
    );
    let lost = judged("/ / a7 i7 / 0 0 / 2", "i6 a8", &Limits::default());
    assert_eq!(
        (lost.turning_point(), lost.story()),
        (None, vec!["The game was already lost for Black at the start.".into()])
    );
}

#[test]
fn a_reason_names_the_wall_that_a_move_allows() {
    let start = "a2b8c2c6d1d8e2e5e7f1f6f8g5 / c1d6f7g6h4 / i4 d3 / 1 1 / 1";
    let [played, better, reply] = ["i5", "a6h", "h6h"].map(|mv| mv.parse::<Move>().unwrap());
    let reason = reason::compare(&game(start, "").position(), played, better, Some(reply));
    assert_eq!(
        reason,
        ["After i5, h6h adds 12 steps to White's route; a6h makes that wall illegal."]
    );
}

#[test]
fn resigning_a_won_game_is_said_first() {
    let game = judged("/ / e5 a8 / 0 0 / 1", "e6", &Limits::default());
    let resigned = |side| JudgedGame { resigned: Some(side), ..game.clone() }.story();
    assert_eq!(resigned(Side::White)[0], "White gave up a proved win.");
    assert_eq!(resigned(Side::Black), game.story());
}

#[test]
fn a_fragment_has_no_loser() {
    let sheet = Scoresheet::of(game("/ / e1 e9 / 10 10 / 1", "e2 e8 d7v"));
    let game = JudgedGame::new(&sheet, Duration::from_secs(1), &Limits::default().nodes(100));
    assert_eq!((game.loser(), game.turning_point()), (None, None));
    assert!(game.story()[0].starts_with("Neither side clearly stands lost"));
}

/// The figure in `docs/benchmarks.md`. Each game is judged as usual, and again with no solver.
#[test]
#[ignore = "a measurement, for a release build"]
fn doubts_against_proofs() {
    use rayon::prelude::*;
    let own = |seed: u64| {
        let effort = Effort { time: AMPLE, threads: 1, cancel: Cancel::default() };
        let mut engines =
            [1, 1 + seed % 2].map(|level| Engine::new(Level::new(level as u8).unwrap(), seed));
        let mut game = Game::new(Position::start());
        while game.position().winner().is_none() && game.moves().len() < 120 {
            let position = game.position();
            game.play(engines[position.mover() as usize].think(&position, &[], &effort).mv)
                .unwrap();
        }
        game
    };
    let games: Vec<Game> = match std::env::var("GAMES") {
        Ok(name) => {
            recorded(&name).lines().map(|moves| game("/ / e1 e9 / 10 10 / 1", moves)).collect()
        }
        Err(_) => (0..130).map(own).collect(),
    };
    let tally = |game: &Game| {
        let usual = JudgedGame::new(&Scoresheet::of(game.clone()), USUAL_TIME, &Limits::default());
        // The time that estimates get when the solver has used its own.
        let blind = JudgedGame::new(
            &Scoresheet::of(game.clone()),
            USUAL_TIME / 2,
            &Limits::default().nodes(0),
        );
        let plies = usual.proved_from()..blind.proved_from().min(game.moves().len());
        let count = |holds: &dyn Fn(Option<Flaw>, Option<Flaw>) -> bool| {
            plies.clone().filter(|&ply| holds(usual.flaw(ply), blind.flaw(ply))).count()
        };
        [
            usize::from(usual.turning_point().is_some()),
            usize::from(usual.turning_point().is_some_and(|turn| turn.is_proved)),
            count(&|_, _| true),
            count(&|proved, _| proved.is_some()),
            count(&|_, guessed| guessed.is_some()),
            count(&|proved, guessed| proved.is_some() && guessed.is_some()),
        ]
    };
    let sum = |a: [usize; 6], b: [usize; 6]| std::array::from_fn(|nth| a[nth] + b[nth]);
    let [turns, proved, moves, mistakes, doubts, real] =
        games.par_iter().map(tally).reduce(|| [0; 6], sum);
    println!("{} games: {turns} turning points, {proved} of them proved", games.len());
    println!("{moves} moves with {mistakes} mistakes: {doubts} called doubtful, {real} rightly");
    assert!(doubts > 0 && 5 * real >= 4 * doubts);
}

#[test]
fn winners_are_proved_where_margins_are_out_of_reach() {
    let game = judged("/ / e7 a8 / 10 0 / 1", "e8 a7 e9", &Limits::default().nodes(2000));
    assert_eq!(
        (game.knowledge[0].winner(), game.knowledge[0].verdict()),
        (Some(Side::White), None)
    );
    assert_eq!(game.knowledge[3].verdict().unwrap().short(), "White by 11");
}

proptest! {
    #![proptest_config(seeded(150))]

    /// However early the limits bite, what is said agrees with a solver that has none.
    #[test]
    fn a_judgement_is_never_false(
        start in positions(5, 3),
        choices in prop::collection::vec(0..1000_usize, 0..10),
        nodes in 0..3000_u64,
    ) {
        let mut played = Game::new(start);
        for choice in choices {
            let legal = played.position().legal_moves();
            let Some(&mv) = legal.get(choice % legal.len().max(1)) else { break };
            played.play(mv).unwrap();
        }
        let (positions, moves) = (played.positions(), played.moves().to_vec());
        let game = JudgedGame::new(&Scoresheet::of(played), Duration::from_millis(40), &Limits::default().nodes(nodes));
        prop_assert!(game.knowledge.iter().all(|known| known.chance().is_some()));
        prop_assert!(game.mistakes.keys().all(|&ply| game.is_proved(ply) && game.is_proved(ply + 1)));
        let truth = |position: &Position| Solver::new(Limits::default()).verdict(position).unwrap();
        for (ply, &played) in moves.iter().enumerate().skip(game.proved_from()) {
            let (position, mistake) = (&positions[ply], game.mistakes.get(&ply));
            let (verdict, proved) = (truth(position), game.knowledge[ply]);
            prop_assert_eq!(proved.outcome(Side::White), Some(verdict.outcome(Side::White)));
            prop_assert!(proved.verdict().is_none_or(|proved| proved == verdict));
            let holds = |mv: Move| {
                truth(&position.after(mv)).outcome(position.mover()) == verdict.outcome(position.mover())
            };
            prop_assert_eq!(mistake.is_none(), holds(played));
            if let Some(mistake) = mistake {
                prop_assert!(!mistake.holding.is_empty());
                prop_assert!(mistake.holding.iter().all(|&mv| holds(mv)));
            }
        }
    }
}
