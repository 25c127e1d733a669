use std::cell::RefCell;
use std::thread;
use std::time::Duration;

use rayon::prelude::*;

use super::*;
use crate::evaluation::Estimate;
use crate::game::testing::{position, random_position, random_position_on};
use crate::game::{Ending, Game, Side};
use crate::jobs::Cancel;
use crate::solver::lookahead::{search, search_until};

const AMPLE: Duration = Duration::from_secs(3600);

fn effort(time: Duration, threads: usize) -> Effort {
    Effort::timed(time, threads, &Cancel::default())
}

fn check_lines(position: &Position, advice: &Advice) {
    let firsts: std::collections::HashSet<Move> = advice.lines.iter().map(Line::mv).collect();
    assert!((1..=3).contains(&advice.lines.len()) && firsts.len() == advice.lines.len());
    for line in &advice.lines {
        let end = line.moves.iter().try_fold(*position, |position, &mv| position.play(mv));
        assert!(end.is_ok(), "{position}: {line:?}");
    }
}

/// Whatever is called proved, of the position or after a line's move, is true.
fn check_proofs(position: &Position, advice: &Advice, solver: &mut Solver) {
    let lines = advice.lines.iter().map(|line| (position.after(line.mv()), line.known));
    for (position, known) in lines.chain([(*position, advice.known)]) {
        assert!(known.allows(solver.verdict(&position).unwrap().finish()), "{position}: {known}");
    }
}

fn engine(level: u8, seed: u64) -> Engine {
    Engine::new(Level::new(level).unwrap(), seed)
}

#[test]
fn every_level_moves_legally_on_every_board() {
    let sizes = (3..=11).flat_map(|width| (3..=11).map(move |height| (width, height)));
    sizes.collect::<Vec<_>>().into_par_iter().for_each(|(width, height)| {
        for level in 1..=5 {
            let (seed, mut engine) = (u64::from(level), engine(level, 1));
            let mut position = random_position_on(seed, [width..=width, height..=height], 0..=60);
            for _ in 0..4 {
                let advice = engine.think(&position, &[], &effort(Duration::from_millis(1), 1));
                check_lines(&position, &advice);
                position = position.play(advice.mv).unwrap();
                if position.winner().is_some() {
                    break;
                }
            }
        }
    });
}

#[test]
fn what_it_calls_proved_is_true_and_its_move_keeps_it() {
    let proofs = (0..600).into_par_iter().filter(|&seed| {
        let position = random_position(seed, 6, 3);
        let (mover, solver) = (position.mover(), &mut Solver::new(Limits::default()));

        let time = [Duration::ZERO, Duration::from_millis(2)][seed as usize % 2];
        let advice = engine(1 + (seed % 5) as u8, seed).think(
            &position,
            &[],
            &effort(time, 1 + seed as usize % 3),
        );
        check_proofs(&position, &advice, solver);
        let Some(outcome) = advice.known.outcome(mover) else {
            assert!(matches!(advice.known, Knowledge::Estimated(_)));
            return false;
        };
        assert_eq!(
            solver.outcome_for(&position.after(advice.mv), mover),
            Ok(outcome),
            "{position}"
        );
        true
    });
    let proofs = proofs.count();
    assert!((60..500).contains(&proofs), "{proofs} of 600 were proved");
}

#[test]
fn an_estimate_never_reads_as_a_proof() {
    for chance in [0.0, 0.001, 0.3, 0.5, 0.52, 0.9, 0.9999, 1.0] {
        let known = Knowledge::Estimated(Estimate::new(Side::White, chance));
        assert_eq!((known.winner(), known.verdict(), known.winner_key()), (None, None, None));
        assert!(known.chance().is_some_and(|chance| 0.0 < chance && chance < 1.0));
        let text = known.to_string();
        let is_claimed =
            ["win", "lose", "only", "mistake", "100%"].iter().any(|it| text.contains(it));
        assert!(text.contains("estimate") && !is_claimed, "{text}");
        assert!(serde_json::to_string(&known).is_err(), "an estimate must not reach the log");
    }
}

#[test]
fn a_step_from_home_is_proved_whatever_is_in_hand() {
    let advice =
        engine(5, 0).think(&position("b3g5 / d8 / e8 e9 / 7 6 / 1"), &[], &effort(AMPLE, 1));
    assert_eq!((advice.mv.to_string(), advice.known.winner()), ("f9".into(), Some(Side::White)));
}

#[test]
fn no_time_or_a_cancellation_still_gives_a_move_and_an_estimate() {
    for threads in [1, 2] {
        let (cancelled, later) = (effort(AMPLE, threads), effort(AMPLE, threads));
        cancelled.cancel.cancel();
        let switch = later.cancel.clone();
        thread::spawn(move || (thread::sleep(Duration::from_millis(20)), switch.cancel()));
        for effort in [
            effort(Duration::ZERO, threads),
            effort(Duration::from_millis(20), threads),
            cancelled,
            later,
        ] {
            let advice = engine(5, 0).think(&Position::start(), &[], &effort);
            assert!(Position::start().play(advice.mv).is_ok());
            assert!(matches!(advice.known, Knowledge::Estimated(_)));
        }
    }
}

#[test]
fn it_finishes_a_won_game_however_the_other_stalls() {
    let won = (0..300).into_par_iter().filter(|&seed| {
        let (start, mut engine) = (random_position(seed, 6, 3), engine(5, 0));
        if engine.solver.winner(&start).unwrap().winner() != Some(start.mover()) {
            return false;
        }
        let mut game = Game::new(start);
        while game.position().winner().is_none() {
            let (position, ply) = (game.position(), game.moves().len());
            let legal = position.legal_moves();
            let stall = legal[(seed as usize + ply * ply / 3) % legal.len().min(4)];
            let mv = if ply % 2 == 0 { engine.reply(&game, &effort(AMPLE, 1)) } else { stall };
            game.play(mv).unwrap();
            assert!(ply < 200, "{start}: {:?}", game.moves());
        }
        assert_eq!(game.ending(2), Some(Ending::Home(start.mover())));
        true
    });
    assert!(won.count() > 100);
}

/// Counts both routes, walks while it leads, and else places the wall that gains most, if one gains.
fn careful_beginner(position: &Position) -> Move {
    let score =
        |&mv: &Move| crate::solver::Count::of(&position.after(mv)).finish().score(position.mover());
    let (walls, steps): (Vec<Move>, _) =
        position.legal_moves().into_iter().partition(|mv| mv.wall().is_some());
    let step = steps.into_iter().max_by_key(score).unwrap();
    walls
        .into_iter()
        .max_by_key(score)
        .filter(|wall| score(&step) < 0 && score(wall) > score(&step))
        .unwrap_or(step)
}

/// The games out of 60 that the first of two players wins. Level 0 is the careful beginner.
fn wins(levels: [u8; 2]) -> usize {
    let won = (0..60).into_par_iter().filter(|&seed: &u64| {
        let mut engines =
            levels.map(|level| Level::new(level).map(|level| Engine::new(level, seed)));
        let (mut game, first) = (Game::new(Position::start()), Side::BOTH[seed as usize % 2]);
        let mut opener = engine(2, seed / 2);
        while game.position().winner().is_none() && game.moves().len() < 200 {
            let (position, effort) = (game.position(), effort(AMPLE, 1));
            let mv = match &mut engines[usize::from(position.mover() != first)] {
                _ if game.moves().len() < 8 => opener.think(&position, &[], &effort).mv,
                Some(engine) => engine.reply(&game, &effort),
                None => careful_beginner(&position),
            };
            game.play(mv).unwrap();
        }
        game.position().winner() == Some(first)
    });
    won.count()
}

#[test]
fn a_careful_beginner_beats_level_one_and_each_level_the_one_below() {
    let wins = [[0, 1], [2, 1], [3, 2], [4, 3]].map(wins);
    assert!(wins[0] >= 36 && wins[1..].iter().all(|&won| won >= 42), "{wins:?} of 60");
}

#[test]
fn a_repetition_changes_no_estimate_and_the_move_only_for_an_equal() {
    let effort = effort(AMPLE, 1);
    let changed = (0..120).into_par_iter().filter(|&seed| {
        let (position, mut engine) =
            (random_position_on(seed, [9..=9, 9..=9], 3..=12), engine(4, 0));
        let first = engine.think(&position, &[], &effort);
        let again = engine.think(&position, &[first.mv], &effort);
        assert_eq!((&again.known, &again.lines), (&first.known, &first.lines));
        let chance = |mv| {
            let after = Some(position.after(mv)).filter(|it| it.winner().is_none())?;
            estimate(&after, First::ANY, 400, &|| false)?.known.chance_for(position.mover())
        };
        assert!(again.mv == first.mv || chance(again.mv) > Some(0.4), "{position}");
        again.mv != first.mv
    });
    assert!(changed.count() > 10);
    let (win, mut engine) = (position("/ / e7 e8 / 10 10 / 1"), engine(3, 0));
    let first = engine.think(&win, &[], &effort);
    assert_eq!(engine.think(&win, &[first.mv], &effort), first);
}

#[test]
fn with_no_chance_left_it_keeps_the_margin() {
    let lost = position("a1a3b2c4c6d2e8f2g4g8h2 / b5d4d7f8g3g5h5h7 / f4 c4 / 1 0 / 1");
    let advice = engine(4, 1).think(&lost, &[], &effort(AMPLE, 1));
    let after = Solver::new(Limits::default()).verdict(&lost.after(advice.mv)).unwrap();
    assert_eq!(after.to_string(), "Black wins by 5");
}

/// A change to a search that moves a count shows here. Accept the new snapshot in the same commit.
#[test]
fn the_node_counts_of_a_fixed_suite() {
    let suite = [
        "/ / e3 e7 / 1 0 / 1",
        "/ / c1 c5 / 2 2 / 1 / 5x5",
        "b2b3b6d1d5 / b5c4d3d6e2f2f5 / a1 g6 / 1 1 / 2 / 7x7",
        "a2b8c2c6d1d8e2e5e7f1f6f8g5 / c1d6f7g6h4 / i4 d3 / 1 1 / 1",
        "a6b7c1c3d6e2e3f1f6h1 / a7b2b4c5c7f2g6 / i5 c6 / 1 2 / 2",
        "a5b4c6d3d4f3h2a2e6 / a6b6d7e4g3h3f7 / d4 f7 / 1 3 / 2",
        "a1a5b2b7d2d7e4e8f2f3f6h3 / a6b1b4 / g6 f6 / 2 3 / 1",
        "d3f3 / / e3 e7 / 9 9 / 1",
    ];
    let row = |text: &str| {
        let (position, solver) =
            (position(text), &mut Solver::new(Limits::default().nodes(200_000)));
        let winner = solver.winner(&position).map_or("unsolved".to_owned(), Knowledge::short);
        let mut graph = Graph::new(Network::built_in());
        graph.turn_to(&position);
        search(&mut graph, First::ANY, 2000);
        let (best, proof, nodes) =
            (graph.ranked(graph.root())[0], solver.nodes_spent(), graph.nodes().len());
        let verdict = solver.verdict(&position).map_or("unsolved".to_owned(), |it| it.to_string());
        format!(
            "{text}\n  solver {proof} ({winner}), {} ({verdict}), engine {nodes} ({} with {} visits)\n",
            solver.nodes_spent(),
            best.mv,
            best.visits
        )
    };
    insta::assert_snapshot!(suite.map(row).concat());
}

/// The wall that saves a game is often one that the network dislikes.
#[test]
fn what_the_search_proves_is_true_on_any_number_of_threads() {
    let sure = (0..900).into_par_iter().filter(|&seed| {
        let position = random_position_on(seed, [3..=6, 3..=6], 2..=4);
        let mut graph = Graph::new(Network::built_in());
        graph.turn_to(&position);
        search_until(&mut graph, First::ANY, 1000, 1 + seed as usize % 3, &|| false);
        let solver = &mut Solver::new(Limits::default());
        for (id, node) in (0..).zip(graph.nodes()).filter(|it| it.1.is_proved && it.1.visits > 1) {
            let position = graph.position(id);
            let outcome = if node.value.result > 0.0 { Outcome::Win } else { Outcome::Loss };
            assert_eq!(solver.outcome_for(position, position.mover()), Ok(outcome), "{position}");
        }
        graph.root().is_proved
    });
    assert!(sure.count() > 300);
}

#[test]
fn a_budget_in_nodes_gives_the_same_answer_whatever_came_before() {
    let nodes =
        |threads| Effort { budget: Budget::Nodes(1500), threads, cancel: Cancel::default() };
    let mut used = engine(5, 0);
    for position in (0..12).map(|seed| random_position_on(seed, [9..=9, 9..=9], 2..=14)) {
        used.think(&position, &[], &effort(Duration::from_millis(2), 1));
        let first = engine(5, 1).think(&position, &[], &nodes(1));
        assert_eq!(used.think(&position, &[], &nodes(3)), first, "{position}");
    }
}

#[test]
fn the_search_favours_the_proved_winner_where_a_quiet_wall_decides() {
    for text in ["a6b5c6d3e6f3f5h3 / a2a4c4e4 / e4 e6 / 4 4 / 1", "/ a2 / b1 a3 / 3 2 / 1 / 3x3"] {
        let mut graph = Graph::new(Network::built_in());
        graph.turn_to(&position(text));
        search(&mut graph, First::ANY, 20_000);
        assert!(graph.ranked(graph.root())[0].value.chance() > 0.5, "{text}");
    }
}

#[test]
fn pruning_keeps_all_that_is_known_below_the_root() {
    let (start, mut graph) =
        (position("d3f3 / / e3 e7 / 9 9 / 1"), Graph::new(Network::built_in()));
    graph.turn_to(&start);
    search(&mut graph, First::ANY, 3000);
    graph.turn_to(&start.after(graph.ranked(graph.root())[0].mv));
    let lines = |graph: &Graph| (best_lines(graph, Side::Black, None), graph.root().visits);
    let (before, nodes) = (lines(&graph), graph.nodes().len());
    graph.prune();
    assert!(lines(&graph) == before && before.1 > 500 && graph.nodes().len() < nodes);
}

#[test]
fn pondering_reports_true_lines_until_all_are_exact_or_it_is_cancelled() {
    (0..60).into_par_iter().for_each(|seed| {
        let (position, reports) = (random_position(seed, 5, 3), RefCell::new(Vec::new()));
        ponder(&position, AMPLE, 1, &Cancel::default(), |advice| reports.borrow_mut().push(advice));
        let (reports, solver) = (reports.into_inner(), &mut Solver::new(Limits::default()));
        for advice in &reports {
            check_lines(&position, advice);
            check_proofs(&position, advice, solver);
        }
        let last = reports.last().unwrap();
        assert!(solver.best_moves(&position).unwrap().contains(&last.mv), "{position}");
        assert_eq!(last.lines.len(), position.legal_moves().len().min(3), "{position}");
        assert!(last.lines.iter().all(|line| line.known.verdict().is_some()), "{position}");
    });
    let (cancel, reports) = (Cancel::default(), RefCell::new(0));
    ponder(&Position::start(), AMPLE, 2, &cancel, |advice| {
        assert!(matches!(advice.known, Knowledge::Estimated(_)) && advice.lines.len() == 3);
        *reports.borrow_mut() += 1;
        if *reports.borrow() == 2 {
            cancel.cancel();
        }
    });
    assert_eq!(reports.into_inner(), 2);
}
