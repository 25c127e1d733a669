mod quality;

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use rayon::prelude::*;
use strum::VariantArray;

use super::{GaveUp, Request, many, one, position_identity};
use crate::analysis::ledger::Ledger;
use crate::analysis::motif::{Motif, walks_can_meet};
use crate::game::{Move, Position, Side, Size, Square};
use crate::jobs::Cancel;
use crate::puzzle::solved::Solved;
use crate::puzzle::{Ask, Question};
use crate::solver::{self, Count, Limits, Solver};

/// A pack, checked for what every pack promises.
fn pack(request: &Request, seed: u64, count: usize) -> Vec<Solved> {
    let mut pack = Vec::new();
    many(request, seed, count, &Cancel::default(), |solved| pack.push(solved)).unwrap();
    for solved in &pack {
        let fresh = Solved::new(solved.puzzle.clone(), &mut Solver::new(Limits::default()));
        assert_eq!(fresh.as_ref(), Ok(solved));
        assert_eq!(
            (solved.puzzle.claim, &solved.unfair),
            (Some(solved.analysis.verdict().finish()), &None)
        );
        assert_eq!(solved.puzzle.question.ask(), request.asks());
        assert_eq!(solved.puzzle.position.size(), request.size);
    }
    let different: HashSet<_> = pack.iter().map(|it| position_identity(&it.puzzle)).collect();
    assert_eq!((pack.len(), different.len()), (count, count));
    pack
}

static DEFAULT_MIX: LazyLock<Vec<Solved>> = LazyLock::new(|| pack(&Request::default(), 1, 600));

fn percent(pack: &[Solved], test: impl Fn(&Solved) -> bool) -> usize {
    100 * pack.iter().filter(|solved| test(solved)).count() / pack.len()
}

fn count_is_wrong(solved: &Solved) -> bool {
    Count::of(&solved.puzzle.position).finish() != solved.analysis.verdict().finish()
}

fn assert_cannot_be_guessed(pack: &[Solved]) {
    let mut answers = HashMap::new();
    for solved in pack {
        *answers
            .entry(solved.analysis.verdict().score(solved.puzzle.position.mover()))
            .or_insert(0) += 1;
    }
    assert!(answers.values().all(|&times| 4 * times <= pack.len()), "{answers:?}");
    assert!((25..=40).contains(&percent(pack, count_is_wrong)));
}

#[test]
fn the_default_mix_is_as_promised() {
    let pack = &*DEFAULT_MIX;
    assert_cannot_be_guessed(pack);
    let near_miss = |solved: &Solved| {
        let position = &solved.puzzle.position;
        !count_is_wrong(solved) && (walks_can_meet(position) || position.walls_left() > 0)
    };
    assert!(percent(pack, near_miss) >= 30);
    assert!(percent(pack, |it| (1..=5).contains(&it.analysis.verdict().margin())) >= 80);
    assert!(percent(pack, |it| it.analysis.verdict().winner().is_none()) <= 3);
    assert!((30..=36).contains(&percent(pack, |it| it.puzzle.position.walls_left() > 0)));
    assert!(percent(pack, |it| it.puzzle.position.walls_left() >= 2) >= 10);
    assert!((40..=60).contains(&percent(pack, |it| it.puzzle.position.mover() == Side::White)));
    for position in pack.iter().map(|solved| solved.puzzle.position) {
        assert!(position.walls_left() <= 3);
        assert_eq!(position.walls().len() + usize::from(position.walls_left()), 20);
    }
}

#[test]
fn small_packs_and_single_puzzles_have_the_mix_too() {
    for seed in 0..3 {
        assert_cannot_be_guessed(&pack(&Request::default(), seed, 10));
    }
    let single = |seed| one(&Request::default(), seed, &Cancel::default()).unwrap();
    assert_cannot_be_guessed(&(0..200).into_par_iter().map(single).collect::<Vec<_>>());
}

#[test]
fn a_seed_gives_the_same_pack_on_any_number_of_threads() {
    let on = |threads, count| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| pack(&Request::default(), 7, count))
    };
    let alone = on(1, 30);
    assert_eq!(on(5, 30), alone);
    assert_eq!(on(2, 12), alone[..12]);
    assert_eq!(one(&Request::default(), 7, &Cancel::default()).as_ref(), Ok(&alone[0]));
    assert_ne!(pack(&Request::default(), 8, 30)[1..], alone[..29]);
}

#[test]
fn a_seeds_pack_is_pinned() {
    let pack = pack(&Request::default(), 1, 5);
    let lines = pack.iter().map(|it| {
        format!(
            "{}: {}, {:?}, {}\n",
            it.puzzle.position,
            it.analysis.verdict(),
            it.motifs,
            it.difficulty
        )
    });
    insta::assert_snapshot!(String::from_iter(lines));
}

/// Checks a motif by its definition, with none of the classifier's code.
fn shows(solved: &Solved, motif: Motif) -> bool {
    let (position, verdict) = (solved.puzzle.position, solved.analysis.verdict());
    let along = position.along(&solved.analysis.line);
    let mut plies =
        along.windows(2).zip(&solved.analysis.line).map(|(pair, &mv)| (pair[0], mv, pair[1]));
    let gain = |before: &Position, mv| {
        let side = before.mover();
        i16::from(before.steps_home(side)) - i16::from(before.after(mv).steps_home(side))
    };
    let advances = |before: &Position| {
        let moves = before.pawn_moves().into_iter().map(Move::Pawn);
        Vec::from_iter(moves.filter(|&mv| gain(before, mv) > 0))
    };
    let mut solver = Solver::new(Limits::default());
    match motif {
        Motif::Count => !count_is_wrong(solved),
        Motif::Detour => Side::BOTH.into_iter().any(|side| {
            let goal = position.size().goal_row(side);
            let mut route = position.maze().route(side, position.pawn(side));
            route.insert(0, position.pawn(side));
            route.windows(2).any(|pair| pair[1].row().abs_diff(goal) > pair[0].row().abs_diff(goal))
        }),
        Motif::Tie => position.steps_home(Side::White) == position.steps_home(Side::Black),
        Motif::Jump => plies.any(|(before, mv, _)| gain(&before, mv) == 2),
        Motif::BlockedJump => plies.any(|(before, ..)| {
            let (from, over) = (before.pawn(before.mover()), before.pawn(before.mover().other()));
            let in_line = |to: &Square| to.column() == from.column() || to.row() == from.row();
            let is_straight_jump = |to: &Square| to.apart(from) == 2 && in_line(to);
            from.apart(over) == 1 && !before.pawn_moves().iter().any(is_straight_jump)
        }),
        Motif::Sidestep => plies.any(|(before, ..)| {
            let (best, advances) = (solver.best_moves(&before).unwrap(), advances(&before));
            !advances.is_empty() && advances.iter().all(|mv| !best.contains(mv))
        }),
        Motif::Railroad => plies.any(|(before, ..)| advances(&before).is_empty()),
        Motif::Draw => verdict.winner().is_none(),
        Motif::LastWall => verdict.winner() != solver::projected(&position).winner(),
        Motif::WaitingWall => plies.any(|(before, mv, _)| {
            let pass = before.with_empty_hands().passed();
            mv.wall().is_some() && solver::projected(&pass) == verdict
        }),
        Motif::KeepTheWall => {
            let fewer =
                position.with_hand(position.mover(), position.walls_in_hand(position.mover()) - 1);
            solved.holding.moves.iter().all(|mv| mv.wall().is_none())
                && solver.winner(&fewer).unwrap().winner() != verdict.winner()
        }
        Motif::TwoRoutes => {
            solved.holding.moves.iter().all(|mv| mv.wall().is_none())
                && advances(&position).iter().any(|mv| !solved.holding.moves.contains(mv))
        }
        Motif::StrikeNow | Motif::OneTwo | Motif::TakeTheSlot => {
            let walls: Option<Vec<_>> = solved.holding.moves.iter().map(|mv| mv.wall()).collect();
            walls.into_iter().flatten().any(|wall| match motif {
                Motif::StrikeNow => Ledger::of(&position, wall).turns() > 0,
                Motif::OneTwo => Ledger::of(&position, wall).turns() <= 0,
                _ => position.walls_in_hand(position.mover().other()) > 0,
            })
        }
        Motif::Seal | Motif::Gate => plies.any(|(before, mv, after)| {
            let Some(wall) = mv.wall() else { return false };
            before.passed().legal_walls().any(|feared| match motif {
                Motif::Gate => feared.crosses(wall),
                _ => after.maze().fits(feared) && after.shut_in_by(feared) == Some(before.mover()),
            })
        }),
    }
}

#[test]
fn every_motif_can_be_asked_for() {
    for &motif in Motif::VARIANTS {
        for solved in pack(&Request { motif: Some(motif), ..Request::default() }, 3, 1) {
            assert!(solved.motifs.contains(&motif));
            assert!(shows(&solved, motif), "{motif} in {}", solved.puzzle.position);
        }
    }
}

#[test]
fn every_kind_of_question_can_be_asked_for() {
    // Sequences are slow to find, and have a test of their own.
    for &ask in Ask::VARIANTS.iter().filter(|&&ask| ask != Ask::Sequence) {
        let pack = pack(
            &Request { ask: Some(ask), ..Request::default() },
            4,
            if ask.is_played() { 6 } else { 20 },
        );
        let mut affordable = 0;
        for Solved { puzzle, analysis, holding, .. } in &pack {
            let (verdict, holding) = (analysis.verdict(), &holding.moves);
            let (position, mover) = (&puzzle.position, puzzle.position.mover());
            match puzzle.question {
                Question::Steps => assert_eq!(position.walls_left(), 0),
                Question::Verdict => assert!(position.walls_left() <= 3),
                Question::Projected => assert!(position.walls_left() >= 4),
                Question::Wall(wall) => {
                    let after = solver::projected(&position.play(Move::Wall(wall)).unwrap());
                    let turns = Ledger::of(position, wall).turns();
                    assert_eq!(after.score(mover), verdict.score(mover) + 2 * turns);
                    affordable += usize::from(after.winner() == Some(mover));
                }
                Question::Move => assert!(
                    verdict.outcome(mover) >= crate::solver::Outcome::Draw && holding.len() <= 3
                ),
                Question::Play | Question::Sequence => {
                    assert!(holding.len() < position.legal_moves().len())
                }
            }
            assert_eq!(position.walls().len() + usize::from(position.walls_left()), 20);
        }
        assert!(ask != Ask::Wall || (7..=13).contains(&affordable), "{affordable}");
    }
}

#[test]
fn difficulty_can_be_asked_for_across_the_scale() {
    for least in (500..=2100).step_by(400) {
        let range = least..=least + 200;
        let request = Request { difficulty: Some(range.clone()), ..Request::default() };
        assert!(pack(&request, 5, 1).iter().all(|solved| range.contains(&solved.difficulty)));
    }
}

#[test]
fn walls_in_hand_can_be_asked_for() {
    for (ask, walls) in [(None, 0), (None, 1), (None, 2), (Some(Ask::Projected), 15)] {
        let request = Request { ask, walls_in_hand: Some(walls), ..Request::default() };
        assert!(pack(&request, 6, 6).iter().all(|it| it.puzzle.position.walls_left() == walls));
    }
}

#[test]
fn every_size_can_be_asked_for_with_every_kind_of_question() {
    for (width, height) in [(3, 3), (3, 11), (11, 3), (5, 5), (11, 11)] {
        for &ask in Ask::VARIANTS {
            let size = Size::new(width, height).unwrap();
            let request = Request { size, ask: Some(ask), ..Request::default() };
            // Moves are slow to find on a large board, and `play` is found as they are.
            match (ask, width.max(height)) {
                (Ask::Play | Ask::Sequence, 11) => {}
                (Ask::Move, 11) if width == 11 => {}
                (Ask::Sequence, _) | (Ask::Move, 11) => drop(pack(&request, 2, 1)),
                _ => drop(pack(&request, 2, 2)),
            }
        }
    }
}

#[test]
fn a_request_that_contradicts_itself_is_refused_with_its_cause() {
    let refusal = |ask, motif, walls_in_hand| {
        let request = Request { ask, motif, walls_in_hand, ..Request::default() };
        match one(&request, 0, &Cancel::default()) {
            Err(GaveUp::Impossible(cause)) => cause,
            other => panic!("{request}: {other:?}"),
        }
    };
    assert!(refusal(None, Some(Motif::Gate), Some(1)).contains("at least 2 walls"));
    assert!(refusal(Some(Ask::Verdict), Some(Motif::Seal), None).contains("ask a move"));
    assert!(refusal(Some(Ask::Projected), Some(Motif::LastWall), None).contains("no last-wall"));
    assert!(refusal(Some(Ask::Steps), Some(Motif::Jump), None).contains("count and detour"));
    assert!(refusal(Some(Ask::Wall), None, Some(0)).contains("needs a wall"));
    assert!(refusal(Some(Ask::Move), Some(Motif::WaitingWall), None).contains("any wall"));
    assert!(refusal(None, None, Some(9)).contains("at most 4"));
    assert!(refusal(Some(Ask::Move), None, Some(9)).contains("at most 8"));
    assert!(refusal(Some(Ask::Verdict), Some(Motif::OneTwo), None).contains("about a move"));
    assert!(refusal(Some(Ask::Projected), None, Some(21)).contains("only 20 walls"));
}

#[test]
fn a_request_that_finds_nothing_or_nothing_new_gives_up() {
    let tiny = Request { size: Size::new(3, 3).unwrap(), ..Request::default() };
    let too_hard = Request { difficulty: Some(2700..=2800), ..tiny.clone() };
    assert!(matches!(
        many(&too_hard, 0, 1, &Cancel::default(), drop),
        Err(GaveUp::NothingFound(_))
    ));
    let few = Request { ask: Some(Ask::Steps), ..tiny };
    assert!(matches!(many(&few, 0, 5000, &Cancel::default(), drop), Err(GaveUp::NothingNew(_))));
}

#[test]
fn a_cancelled_search_says_so() {
    let cancel = Cancel::default();
    cancel.cancel();
    assert_eq!(one(&Request::default(), 0, &cancel), Err(GaveUp::Cancelled));
}
