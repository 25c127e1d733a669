use std::time::Duration;

use proptest::prelude::*;
use rayon::prelude::*;

use super::moves::sorted;
use super::referee::Plain;
use super::*;
use crate::game::testing::{
    position, positions, random_position, random_position_on, recorded, rows, seeded, vectors,
};
use crate::game::{Bits, Position, Side, Size, Symmetry, Wall};
use crate::jobs::Cancel;
use crate::text::spaced;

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
        let limits = Limits::default().nodes(match position.walls_in_hand(Side::White) {
            ..=2 => u64::MAX,
            3..=4 => 600_000,
            _ => 100_000,
        });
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
    // Of several threads, and a table so small that it must replace, each is used half of the time.
    let variant = first.walls().len();
    let limits = Limits::default()
        .threads([1, 3][variant % 2])
        .memory([usize::MAX, 300_000][variant / 2 % 2]);
    let (mut plain, mut solver) = (Plain::new(&first), Solver::new(limits));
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
    referee_contacts(0);
}

/// The loser's way on is a sideways jump, and a wall on its real route must still be tried.
#[test]
fn a_wall_on_the_losers_route_counts_where_the_loser_would_jump() {
    for (text, best) in
        [("c3 / d1e1 / d2 e2 / 0 1 / 2", "d5h"), ("a3c3 / c2d1e1e4 / d2 e2 / 0 1 / 2 / 6x5", "d4h")]
    {
        assert!(solver().best_moves(&position(text)).unwrap().contains(&best.parse().unwrap()));
        referee(position(text));
    }
}

/// Pawns side by side near a goal row are rare among random positions, and are where proofs slip.
fn referee_contacts(round: u64) {
    let compared = (250 * round..250 * (round + 1)).into_par_iter().map(|seed| {
        let maze = random_position_on(seed, [4..=6, 4..=6], 1..=1);
        let (mut plain, mut compared) = (Plain::new(&maze), 0);
        for white in maze.size().squares() {
            for black in maze.maze().neighbours(Bits::of(white)) {
                let apart = maze.with_pawn(Side::White, white);
                let Some(placed) = apart.and_then(|it| it.with_pawn(Side::Black, black)) else {
                    continue;
                };
                for position in [placed, placed.passed()] {
                    let (score, mut best) =
                        (plain.score(&position), sorted(position.legal_moves()));
                    best.retain(|&mv| plain.score(&position.after(mv)) == score);
                    assert_eq!(solver().best_moves(&position).unwrap(), best, "{position}");
                    compared += 1;
                }
            }
        }
        compared
    });
    assert!(compared.sum::<u32>() > 5000);
}

#[test]
#[ignore = "takes minutes"]
fn the_plain_solver_agrees_at_length() {
    for round in 1..=200 {
        referee_round(round);
        referee_contacts(round);
        eprintln!("round {round} agrees");
    }
}

#[test]
fn a_proof_holds_against_its_squares_and_any_walls_outside_its_zone() {
    let checked = (0..3000).into_par_iter().map(|seed| {
        let (longest, in_hand) = [(7, 1), (5, 2), (4, 4)][seed as usize % 3];
        let start = random_position(seed, longest, in_hand);
        let (mover, mut referee) = (start.mover(), Plain::new(&start));
        let lead = verdict(&start).0.lead(mover);
        let (mut walled, mut lifted) = (0, 0);
        // The two claims on either side of the verdict are the easiest to upset.
        for claim in [lead, lead + 1].map(|lead| Claim::that(mover, lead)) {
            let proof = solver().prove(&start, claim).unwrap();
            assert!(proof.lead >= claim.lead_of(proof.favours), "{start}");
            let promised = Finish::from_lead(proof.favours, proof.lead).score(proof.favours);
            let (mut position, sign) = (start, if proof.favours == Side::White { 1 } else { -1 });
            for _ in 0..5 {
                for moved in
                    proof.against.filter_map(|at| position.with_pawn(proof.favours.other(), at))
                {
                    assert!(sign * referee.score(&moved) >= promised, "{start} became {moved}");
                    lifted += 1;
                }
                let placer = position.with_hand(mover, 1);
                let outside: Vec<Wall> =
                    placer.legal_walls().filter(|&wall| !proof.zone.contains(wall)).collect();
                let Some(&wall) = outside.get(seed as usize % outside.len().max(1)) else { break };
                position = placer
                    .after(Move::Wall(wall))
                    .passed()
                    .with_hand(mover, start.walls_in_hand(mover));
                walled += 1;
            }
        }
        [walled, lifted]
    });
    let [walled, lifted] = checked.reduce(|| [0; 2], |a, b| [a[0] + b[0], a[1] + b[1]]);
    assert!(walled > 5000 && lifted > 50_000, "only {walled} walls and {lifted} squares");
}

#[test]
fn the_answers_do_not_depend_on_the_threads() {
    let mut shared = 0;
    for seed in 0..25 {
        let position = random_position_on(seed, [6..=7, 6..=7], 3..=3);
        let [alone, together] = [1, 4].map(|threads| {
            let mut solver = Solver::new(Limits::default().threads(threads));
            let verdict = solver.verdict(&position);
            shared += u32::from(threads > 1 && solver.budget.nodes() > 5 * team::NODES_ALONE);
            (verdict, solver.best_moves(&position), solver.line(&position))
        });
        assert_eq!(alone, together, "{position}");
    }
    assert!(shared >= 5, "only {shared} searches were long enough to be shared");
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
            vec![solver().perfect_move(position).unwrap()]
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
                known => {
                    assert!(known.allows(exact.finish()), "{position}");
                    winners_only += u32::from(known.winner().is_some());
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
