use std::time::Duration;

use proptest::prelude::*;
use rayon::prelude::*;

use super::*;
use crate::game::testing::{
    position, positions, random_position, random_position_on, recorded, rows, seeded, vectors,
};
use crate::game::{Position, Side, Symmetry, Wall};
use crate::text::spaced;

#[path = "../../tests/referee/plain.rs"]
mod plain;
use plain::Plain;

fn solver() -> Solver {
    Solver::new(Limits::default())
}

fn verdict(position: &Position) -> Verdict {
    solver().verdict(position).unwrap()
}

fn agree(rows: &[Vec<String>]) {
    rows.par_iter().for_each(|row| {
        let (position, mut solver) = (position(&row[0]), solver());
        let (verdict, count) = (solver.verdict(&position).unwrap(), Count::of(&position));
        let found = [
            position.to_string(),
            verdict.finish().winner_key().to_owned(),
            verdict.margin().to_string(),
            count.finish().winner_key().to_owned(),
            count.finish().margin().to_string(),
            count.steps(Side::White).to_string(),
            count.steps(Side::Black).to_string(),
            spaced(solver.best_moves(&position).unwrap()),
        ];
        assert_eq!(found[..], row[..]);
        let line = solver.line(&position).unwrap();
        check_line(&position, &line, |at| solver.verdict(at).unwrap().score(Side::White));
    });
}

/// Every move is legal and best, and the line ends at home or on its first repetition.
fn check_line(start: &Position, line: &[Move], mut score: impl FnMut(&Position) -> i16) {
    let mut visited = vec![*start];
    for &mv in line {
        let last = visited[visited.len() - 1];
        assert!(!visited[..visited.len() - 1].contains(&last), "{start} goes on past a repetition");
        visited.push(last.play(mv).unwrap());
    }
    let expected = score(start);
    assert!(visited.iter().all(|position| score(position) == expected), "{start}: {line:?}");
    let end = visited.pop().unwrap();
    assert!(if expected == 0 { visited.contains(&end) } else { end.winner().is_some() }, "{start}");
}

#[test]
fn the_vectors_agree() {
    for name in ["examples.tsv", "races.tsv", "walls-in-hand.tsv"] {
        agree(&vectors(name));
    }
}

#[test]
#[ignore = "needs the recorded games"]
fn recorded_endgames_agree() {
    agree(&rows(&recorded("endgames.tsv")));
}

#[test]
fn published_start_positions_agree() {
    let solved = vectors("start-positions.tsv").into_par_iter().filter(|row| {
        let position = position(&row[0]);
        let required = position.walls_in_hand(Side::White) <= 2;
        let limits = Limits::default().nodes(if required { u64::MAX } else { 100_000 });
        let Ok(known) = Solver::new(limits).winner(&position) else { return false };
        assert_eq!(known.winner_key(), Some(&*row[1]), "{position}");
        true
    });
    let solved = solved.count();
    assert!(solved >= 33, "only {solved} were solved");
}

#[test]
fn the_empty_board_census_matches_the_published_one() {
    let (mut solver, mut wins, mut losses) = (solver(), 0, 0);
    let squares = Size::STANDARD.squares();
    for (white, black) in squares.flat_map(|white| squares.map(move |black| (white, black))) {
        for player in [1, 2] {
            if let Ok(position) =
                format!("/ / {white} {black} / 0 0 / {player}").parse::<Position>()
            {
                let outcome = solver.verdict(&position).unwrap().outcome(position.mover());
                (wins, losses) = (
                    wins + i32::from(outcome == Outcome::Win),
                    losses + i32::from(outcome == Outcome::Loss),
                );
            }
        }
    }
    assert_eq!((wins, losses), (5_760, 4_482));
}

#[test]
fn lines_are_natural() {
    for (text, line) in [
        ("/ / e3 e7 / 0 0 / 1", "e4 e6 e5 e4 e6 e3 e7 e2 e8 e1"),
        ("a5c4c5e4f5h5 / / d5 e5 / 0 0 / 1", "f5 g5 e5 g4 e6 g3 e7 g2 e8 g1"),
        // The wall is needed, but only to wait, so an idle one goes down at once.
        ("/ / e3 e7 / 1 0 / 1", "a1h e6 e4 e5 e6 e4 e7 e3 e8 e2 e9"),
        // This one cannot change the margin, so it stays in hand.
        ("/ / e7 i4 / 0 1 / 2", "i3 e8 i2 e9"),
    ] {
        assert_eq!(spaced(solver().line(&position(text)).unwrap()), line, "{text}");
    }
}

/// Compares everything that the solver says about several positions in one random maze.
fn referee(first: Position) {
    let (mut plain, mut solver) = (Plain::new(&first), solver());
    let lifted = Side::BOTH.into_iter().flat_map(|side| {
        first.size().squares().filter_map(move |square| first.with_pawn(side, square))
    });
    for (nth, position) in [first, first.passed()].into_iter().chain(lifted).enumerate() {
        let score = plain.score(&position);
        assert_eq!(solver.verdict(&position).unwrap().score(Side::White), score, "{position}");
        if nth % 8 < 2 {
            let mut moves = sorted(position.legal_moves());
            let outcome = |score: i16| {
                if position.mover() == Side::White { score.signum() } else { -score.signum() }
            };
            moves.retain(|&mv| outcome(plain.score(&position.after(mv))) == outcome(score));
            assert_eq!(solver.holding_moves(&position).unwrap(), moves, "{position}");
            moves.retain(|&mv| plain.score(&position.after(mv)) == score);
            assert_eq!(solver.best_moves(&position).unwrap(), moves, "{position}");
            check_line(&position, &solver.line(&position).unwrap(), |at| plain.score(at));
        }
    }
}

/// The longest side, the most walls in hand, and the mazes in a round.
const REFEREED: [(u8, u8, u64); 5] =
    [(11, 0, 100), (8, 1, 100), (6, 2, 150), (5, 3, 100), (4, 6, 100)];

/// The width, the most rows, the walls in hand, and the mazes in a round.
const REFEREED_WIDE: [(u8, u8, u8, u64); 5] =
    [(9, 9, 1, 4), (10, 6, 1, 6), (11, 11, 1, 4), (11, 4, 2, 8), (11, 3, 3, 4)];

fn referee_round(round: u64) {
    for (longest, in_hand, mazes) in REFEREED {
        let seeds = round * mazes..(round + 1) * mazes;
        seeds.into_par_iter().for_each(|seed| referee(random_position(seed, longest, in_hand)));
    }
    // A shift by one column wraps to the next row only on the widest boards.
    for (width, highest, in_hand, mazes) in REFEREED_WIDE {
        let seeds = round * mazes..(round + 1) * mazes;
        let draw = |seed| random_position_on(seed, [width..=width, 3..=highest], in_hand..=in_hand);
        seeds.into_par_iter().for_each(|seed| referee(draw(seed)));
    }
}

#[test]
fn the_plain_solver_agrees() {
    referee_round(0);
}

#[test]
#[ignore = "takes minutes"]
fn the_plain_solver_agrees_at_length() {
    (1..=200).for_each(referee_round);
}

#[test]
fn an_answer_survives_any_walls_outside_its_zone() {
    let walled = (0..3000).into_par_iter().map(|seed| {
        let start = random_position(seed, 6, 2);
        let (mover, mut solver) = (start.mover(), solver());
        let lead = solver.verdict(&start).unwrap().0.lead(mover);
        let mut walled = 0;
        // The two claims on either side of the verdict are the easiest to upset.
        for claim in [lead, lead + 1].map(|lead| Claim::that(mover, lead)) {
            let budget = &mut Budget::new(Limits::default());
            let answer = Search::new(claim).answer(&start, budget).unwrap();
            let mut position = start;
            for _ in 0..6 {
                let placer = position.with_hand(mover, 1);
                let outside: Vec<Wall> =
                    placer.legal_walls().filter(|&wall| !answer.zone.contains(wall)).collect();
                let Some(&wall) = outside.get(seed as usize % outside.len().max(1)) else { break };
                let placed = placer.after(Move::Wall(wall)).passed();
                position = placed.with_hand(mover, start.walls_in_hand(mover));
                let found = verdict(&position).0.lead(answer.favours);
                assert!(found >= claim.lead_of(answer.favours), "{start} became {position}");
                walled += 1;
            }
        }
        walled
    });
    assert!(walled.sum::<u32>() > 5000, "too few zones leave a wall out");
}

/// Follows the winner's perfect moves against every reply, and fails on a repetition.
fn finishes(position: &Position, winner: Side, path: &mut Vec<Position>, done: &mut Vec<Position>) {
    assert!(!path.contains(position), "{position} repeats");
    if done.contains(position) {
        return;
    }
    let moves = match position.winner() {
        Some(home) => return assert_eq!(home, winner),
        None if position.mover() == winner => {
            solver().perfect_move(position).unwrap().into_iter().collect()
        }
        None => position.legal_moves(),
    };
    path.push(*position);
    moves.into_iter().for_each(|mv| finishes(&position.after(mv), winner, path, done));
    done.extend(path.pop());
}

#[test]
fn a_winner_finishes_against_every_defence() {
    let contested = vectors("races.tsv").into_iter().filter(|row| row[1] != row[3]).step_by(4);
    let starts = contested
        .map(|row| position(&row[0]))
        .chain((0..150).map(|seed| random_position(seed, 5, 2)));
    for start in starts {
        if let Some(winner) = verdict(&start).winner() {
            finishes(&start, winner, &mut Vec::new(), &mut Vec::new());
        }
    }
}

#[test]
fn each_limit_stops_a_middlegame() {
    let cancel = Cancel::default();
    cancel.cancel();
    for (limits, stop) in [
        (Limits::default().time(Duration::from_millis(10)), Stop::Time),
        (Limits::default().nodes(1000), Stop::Nodes),
        (Limits::default().memory(100_000), Stop::Memory),
        (Limits::default().cancel(cancel), Stop::Cancelled),
    ] {
        let mut solver = Solver::new(limits);
        assert_eq!(solver.verdict(&Position::start()), Err(stop.into()));
        let race = Position::start().with_empty_hands();
        assert_eq!(solver.verdict(&race), Ok(projected(&race)));
    }
}

#[test]
fn the_winner_is_given_when_only_the_margin_is_out_of_reach() {
    let one_step_from_home = position("/ / e8 e5 / 10 10 / 1");
    let unsolved = Solver::new(Limits::default().nodes(50_000)).verdict(&one_step_from_home);
    assert_eq!(unsolved.unwrap_err().winner(), Some(Side::White));
}

#[test]
fn a_search_that_is_cut_short_or_short_of_memory_is_never_wrong() {
    let (mut solved, mut winners_only) = ([0; 2], 0);
    for seed in 0..300 {
        let position = random_position(seed, 5, 3);
        let exact = verdict(&position);
        let limits = [Limits::default().nodes(seed * 3), Limits::default().memory(400_000)];
        for (limits, solved) in limits.into_iter().zip(&mut solved) {
            match Solver::new(limits).verdict(&position).into() {
                Knowledge::Exact(found) => {
                    assert_eq!(found, exact, "{position}");
                    // A race without walls in hand meets no limit, and so shows nothing.
                    *solved += u32::from(position.walls_left() > 0);
                }
                Knowledge::Bounded(bounds) => {
                    let holds = |side| bounds.least_lead(side) <= exact.0.lead(side);
                    assert!(Side::BOTH.into_iter().all(holds), "{position}");
                    winners_only += u32::from(Knowledge::from(bounds).winner().is_some());
                }
            }
        }
    }
    assert!(solved[0] > 100 && solved[1] > 150 && winners_only > 5, "{solved:?} {winners_only}");
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn mirroring_keeps_the_verdict_and_swapping_swaps_it(position in positions(11, 1)) {
        let verdict = verdict(&position);
        prop_assert_eq!(solver().verdict(&Symmetry::MIRROR.position(&position)), Ok(verdict));
        let swapped = solver().verdict(&Symmetry::SWAP.position(&position)).unwrap();
        prop_assert_eq!(swapped.score(Side::Black), verdict.score(Side::White));
    }

    #[test]
    fn a_verdict_is_the_best_of_its_children(position in positions(9, 1)) {
        let mover = position.mover();
        let children = position.legal_moves().into_iter().map(|mv| verdict(&position.after(mv)).score(mover));
        prop_assert_eq!(children.max(), Some(verdict(&position).score(mover)));
    }
}
