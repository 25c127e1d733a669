use proptest::prelude::*;

use std::time::Duration;

use super::*;
use crate::engine::estimate;
use crate::game::testing::{game, positions, recorded, seeded};
use crate::solver::lookahead::First;
use crate::solver::{Limits, Solver};

const START: &str = "/ / e1 e9 / 10 10 / 1";

fn judged(start: &str, moves: &str) -> JudgedGame {
    JudgedGame::new(&Scoresheet::of(game(start, moves)), &Care::default())
}

#[test]
fn a_lost_win_is_a_mistake_and_a_lost_tempo_is_not() {
    let game = judged("/ / e4 e7 / 0 0 / 2", "d7 e5 c7 e6");
    let [(0, mistake)] = Vec::from_iter(game.mistakes())[..] else { panic!("{game:?}") };
    assert_eq!(mistake.effect(), "turns a win into a loss");
    assert_eq!(mistake.remedy(), "e6 would have held");
    assert_eq!(game.knowledge[4].verdict().unwrap().short(), "White by 5");
    let graded = Vec::from_iter((0..4).map(|ply| game.graded(ply).map(Graded::glyph)));
    assert_eq!(graded, [Some("??".to_owned()), None, None, None]);
    assert_eq!(
        Side::BOTH.map(|side| (game.accuracy(side), game.counts(side))),
        [(100, [0; 3]), (0, [0, 0, 1])]
    );
}

#[test]
fn a_game_out_of_reach_is_graded_by_estimate_the_same_on_any_number_of_threads_and_is_kept_whole() {
    // White throws two walls away.
    let sheet = Scoresheet::read("[Position \"/ / e3 e7 / 9 9 / 1\"] a8v e6 h8v e5 0-1").unwrap();
    let [game, again] =
        [1, 3].map(|threads| JudgedGame::new(&sheet, &Care { threads, ..Care::default() }));
    assert!(game == again && game.is_complete && game.proved_from() == 5);
    assert!(game.knowledge.iter().all(|known| matches!(known, Knowledge::Estimated(_))));
    let turn = game.turning_point().unwrap();
    assert_eq!(
        (game.game.mover_at(turn.ply), turn.is_proved, game.mistakes().count()),
        (Side::White, false, 0)
    );
    assert!(
        game.graded(turn.ply).unwrap().glyph().starts_with('≈') && game.looks[turn.ply].is_deep
    );
    assert!(game.accuracy(Side::White) < game.accuracy(Side::Black));
    let story = game.story().join(" ");
    assert!(story.contains("probably turned") && story.contains("was probably better"), "{story}");
    assert!(["wins", "loses", "proved"].iter().all(|word| !story.contains(word)), "{story}");

    let text = game.to_text(&sheet);
    assert_eq!(JudgedGame::from_text(&text, &sheet), Some(game));
    assert_eq!(JudgedGame::from_text(&text.replace("\"effort\":1", "\"effort\":2"), &sheet), None);
    assert_eq!(JudgedGame::from_text(&text, &Scoresheet::of(sheet.game().up_to(3))), None);
}

#[test]
fn the_turning_point_is_the_losers_last_mistake() {
    // Black gives the win away, gets it back, and gives it away again.
    let game = judged("/ / a5 i5 / 0 0 / 2", "h5 b5 g5 b6");
    assert_eq!(game.errors(), [0, 1, 2]);
    assert_eq!(
        game.story().join(" "),
        "The game turned at Black's move 2, g5. It is a blunder that turns a win into a loss: h4 would \
         have held. g5 comes no nearer home, so it costs 1 turn. h4 is a step nearer home."
    );
    let lost = judged("/ / a7 i7 / 0 0 / 2", "i6 a8");
    assert_eq!(
        (lost.turning_point(), lost.story()),
        (None, vec!["The game was already lost for Black at the start.".into()])
    );
}

#[test]
fn resigning_a_won_game_is_said_first() {
    let game = judged("/ / e5 a8 / 0 0 / 1", "e6");
    let resigned = |side| JudgedGame { resigned: Some(side), ..game.clone() }.story();
    assert_eq!(resigned(Side::White)[0], "White gave up a proved win.");
    assert_eq!(resigned(Side::Black), game.story());
}

#[test]
fn a_fragment_has_no_loser() {
    let sheet = Scoresheet::of(game("/ / e1 e9 / 10 10 / 1", "e2 e8 d7v"));
    let game = JudgedGame::new(
        &sheet,
        &Care { time: Some(Duration::from_millis(200)), ..Care::default() },
    );
    assert!(!game.is_complete);
    assert_eq!((game.loser(), game.turning_point()), (None, None));
    assert!(game.story()[0].starts_with("Neither side clearly stands lost"));
}

/// The figures in `docs/development.md`, from the recorded games.
#[test]
#[ignore = "a measurement"]
fn measure_estimates_against_proofs() {
    use rayon::prelude::*;
    let games = Vec::from_iter(recorded("human.txt").lines().map(|moves| game(START, moves)));
    let winners_chances = |game: &Game| {
        let mut solver = Solver::new(Limits::default().nodes(8_000_000));
        let positions =
            game.positions().into_iter().rev().filter(|it| (7..=10).contains(&it.walls_left()));
        let proved = positions.map_while(|it| Some((it, solver.winner(&it).ok()?.winner()?)));
        let chance = |(position, winner)| {
            estimate(&position, First::ANY, judging::LOOK, &|| false)?.known.chance_for(winner)
        };
        Vec::from_iter(proved.filter_map(chance))
    };
    let chances: Vec<f64> = games.par_iter().flat_map_iter(winners_chances).collect();
    let [favoured, far_off] = [|it: &&f64| **it > 0.5, |it: &&f64| **it <= 0.1]
        .map(|it| chances.iter().filter(it).count());
    println!("of {} winners, {favoured} are favoured and {far_off} get 10% or less", chances.len());
    for band in 5..10 {
        let given = |chance: &f64| chance.max(1.0 - chance);
        let here = Vec::from_iter(chances.iter().filter(|it| (10.0 * given(it)) as u8 == band));
        let mean = here.iter().map(|it| given(it)).sum::<f64>() / here.len() as f64;
        let won = here.iter().filter(|it| ***it > 0.5).count();
        println!("{} favourites were given {:.0}%, and {won} win", here.len(), 100.0 * mean);
    }
    assert!(chances.len() > 100);
}

#[test]
fn winners_are_proved_where_margins_are_out_of_reach() {
    let game = judged("/ / e7 a8 / 10 0 / 1", "e8 a7 e9");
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
        micros in 0..20_000_u64,
    ) {
        let mut played = Game::new(start);
        for choice in choices {
            let legal = played.position().legal_moves();
            let Some(&mv) = legal.get(choice % legal.len().max(1)) else { break };
            played.play(mv).unwrap();
        }
        let (positions, moves) = (played.positions(), played.moves().to_vec());
        let (sheet, time) = (Scoresheet::of(played), Some(Duration::from_micros(micros)));
        let game = JudgedGame::new(&sheet, &Care { time, threads: 1, ..Care::default() });
        let kept = JudgedGame::from_text(&game.to_text(&sheet), &sheet).unwrap();
        prop_assert_eq!((kept.story(), kept.errors()), (game.story(), game.errors()));
        prop_assert!(game.knowledge.iter().all(|known| known.chance().is_some()));
        prop_assert!(game.mistakes().all(|(ply, _)| game.is_proved(ply) && game.is_proved(ply + 1)));
        let truth = |position: &Position| Solver::new(Limits::default()).verdict(position).unwrap();
        for (ply, &played) in moves.iter().enumerate().skip(game.proved_from()) {
            let (position, mistake) = (&positions[ply], game.mistake(ply));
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
                prop_assert!(holds(game.better_line(ply).unwrap()[0]));
            }
        }
    }
}
