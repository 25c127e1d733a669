//! What the words say that a wall gains, counted again on the board from the words alone.

use rayon::prelude::*;

use super::*;
use crate::game::Square;
use crate::game::testing::random_position_on;

/// The turns that a wall gains for `side`, by walking both routes before and after.
fn gain(at: &Position, side: Side, wall: Move) -> Option<i16> {
    let at = if at.mover() == side { *at } else { at.passed() }.with_hand(side, 1);
    let lead =
        |it: &Position| i16::from(it.steps_home(side.other())) - i16::from(it.steps_home(side));
    Some(lead(&at.play(wall).ok()?) - lead(&at) - 1)
}

/// The figure of "gains 2 turns", "only breaks even" or "costs 1 turn", if the words start so.
fn figure(words: &[&str]) -> Option<i16> {
    match words {
        ["gains", "only", turns, ..] | ["gains", turns, ..] => turns.parse().ok(),
        ["costs" | "wastes", turns, ..] => Some(-turns.parse::<i16>().ok()?),
        ["breaks", "even", ..] | ["only", "breaks", "even", ..] => Some(0),
        ["sends", _, "round", "by", _, "and", rest @ ..]
        | ["sends", _, "back", "round", "by", _, "and", rest @ ..] => figure(rest),
        _ => None,
    }
}

/// Checks "after b5 h4, White's h3h gains 2 turns" and "White's best wall now, a3h, gains 1 turn",
/// and gives the number of such claims.
fn check(Reason { text, scene, .. }: &Reason) -> usize {
    let plain = text.replace([',', '.', ':'], "").replace("'s", "");
    let words: Vec<&str> = plain.split(' ').collect();
    let side = |word: &str| Side::BOTH.into_iter().find(|it| it.to_string() == word);
    let claim = |from: usize| {
        let start = scene.after(scene.marked_at);
        let (at, rest) = match &words[from..] {
            ["after", rest @ ..] => {
                let walk: Vec<Move> = rest.iter().map_while(|it| it.parse().ok()).collect();
                side(rest.get(walk.len()).filter(|_| !walk.is_empty())?)?;
                let at = walk.iter().try_fold(start, |at, &mv| at.play(mv));
                (at.ok(), rest[walk.len()..].to_vec())
            }
            [who, "best", "wall", "now", rest @ ..] => (Some(start), [&[*who], rest].concat()),
            _ => return None,
        };
        let (side, wall) = (side(rest[0])?, rest.get(1)?.parse().ok()?);
        let said = figure(&rest[2..])?;
        assert_eq!(at.and_then(|at| gain(&at, side, wall)), Some(said), "{}: {text}", scene.start);
        Some(())
    };
    (0..words.len()).filter_map(claim).count()
}

/// Checks "gain 5 turns, so on foot it is then Black by 1" against the end of the reason's line.
fn check_plan(Reason { text, scene, .. }: &Reason) -> usize {
    let Some((deed, race)) = text.split_once(" on foot it is then ") else { return 0 };
    if text.contains("strike now") || text.contains("No wall follows") {
        return 0;
    }
    // A wall that hands the jump over is the loser's, and its line goes on to show the jump.
    let is_losers = text.contains("any wall hands the jump");
    let along = scene.start.along(&scene.line);
    let end = along[if is_losers { 1 } else { scene.line.len() }];
    let verdict = Solver::new(Limits::default()).verdict(&end.with_empty_hands()).unwrap();
    assert_eq!(race, verdict.short() + ".", "{}: {text}", scene.start);
    let side = if is_losers { scene.start.mover() } else { verdict.winner().unwrap() };
    let walls =
        along.iter().zip(&scene.line).filter(|it| it.0.mover() == side && it.1.wall().is_some());
    let gained: i16 = walls.map(|(at, &wall)| gain(at, side, wall).unwrap()).sum();
    let said = deed.rsplit(". ").next().unwrap().replace([',', ';'], "");
    let said =
        said.replace("gain ", "gains ").replace("cost ", "costs ").replace("break ", "breaks ");
    let words = Vec::from_iter(said.split(' '));
    let said = (0..words.len()).find_map(|from| figure(&words[from..]));
    assert_eq!(said, Some(gained), "{}: {text}", scene.start);
    1
}

/// Checks "shuts the gap from g5 to g6" and "takes the route a5-a1, which that wall leaves open".
fn check_ways(Reason { text, scene, .. }: &Reason) -> usize {
    let start = scene.after(scene.marked_at);
    let word_after = |lead: &str| text.split_once(lead)?.1.split([' ', ',']).next();
    let square = |word: &str| word.parse::<Square>().unwrap();
    if let Some(from) = word_after("shuts the gap from ") {
        let to = word_after(&format!("gap from {from} to ")).unwrap();
        let [open, shut] = [start, scene.after(scene.marked_at + 1)]
            .map(|at| at.maze().heading(square(from), square(to)).is_some());
        assert!(open && !shut, "{}: {text}", scene.start);
        return 1;
    }
    let Some(corners) = word_after("takes the route ") else { return 0 };
    let (mover, stepped) = (start.mover(), scene.after(scene.marked_at + 1));
    let corners = Vec::from_iter(corners.split('-').map(square));
    let feared = scene.marks.iter().filter_map(|mark| match mark {
        Highlight::Feared(wall) => Some(*wall),
        _ => None,
    });
    let maze = feared.fold(*start.maze(), |maze, wall| maze.with(wall));
    let squares = [vec![corners[0]], route::through(&stepped, &corners).unwrap()].concat();
    assert!(maze != *start.maze() && corners[0] == stepped.pawn(mover), "{}: {text}", scene.start);
    assert!(squares.windows(2).all(|it| maze.heading(it[0], it[1]).is_some()), "{text}");
    assert_eq!(squares.len() - 1, usize::from(stepped.steps_home(mover)), "{text}");
    assert!(start.size().goal(mover).contains(squares[squares.len() - 1]), "{text}");
    1
}

/// Checks "f7 is as short" against every other pawn move.
fn check_pace(Reason { text, scene, .. }: &Reason) -> usize {
    let Some((before, _)) = text.split_once(" is as short") else { return 0 };
    let start = scene.after(scene.marked_at);
    let left = |to: Square| start.after(Move::Pawn(to)).steps_home(start.mover());
    let step = before.rsplit(' ').next().unwrap().parse().unwrap();
    let as_short = start.pawn_moves().into_iter().filter(|&to| left(to) <= left(step));
    let as_short = Vec::from_iter(as_short.map(left));
    assert!(as_short.len() > 1 && as_short.iter().all(|&it| it == left(step)), "{start}: {text}");
    1
}

#[test]
fn a_step_is_not_called_as_short_as_a_jump() {
    let explanation = explained("a4c4d5d7e2e3f1f8g3g4h1h6 / c7d1d4e4e6f4g7 / i5 h5 / 0 1 / 1");
    let text = &explanation.reasons[0].text;
    assert!(text.contains("i6 passes up the jump to g5"), "{text}");
}

#[test]
fn a_race_that_a_wall_in_hand_will_change_is_said_to_be_on_foot() {
    let explanation = explained("a1a6b4b5d2d5f5 / c1c3 / a5 b4 / 1 2 / 1 / 7x7");
    let Reason { text, scene, .. } = &explanation.reasons[0];
    assert!(text.ends_with("gains 3 turns, which makes it White by 5 on foot."), "{text}");
    let end = scene.after(scene.line.len());
    let verdict = |at| Solver::new(Limits::default()).verdict(&at).unwrap().short();
    assert_eq!([end.with_empty_hands(), end].map(verdict), ["White by 5", "White by 3"]);
}

#[test]
fn a_trap_is_named_with_the_route_that_avoids_it() {
    let explanation = explained("a3b1c4d2e5e7f2f4f6f8g5h2h4h6 / c3c5c7d4d8 / e7 b5 / 0 1 / 1");
    assert_eq!(
        explanation.reasons[0].text,
        "White leads on foot, but d7 leads into a trap: once White is on d8, Black's c8h sends \
         White back round by h7 and gains 5 turns. f7 costs 2 turns and takes the route f7-h7-h9, \
         which that wall leaves open."
    );
    assert_eq!(check_ways(&explanation.reasons[0]), 1);
}

#[test]
fn with_walls_in_hand_there_are_four_short_reasons_at_most_and_each_gain_is_true_and_in_turns() {
    let claims = |seed| {
        let start = random_position_on(seed, [5..=9, 5..=9], 1..=3);
        let solver = &mut Solver::new(Limits::default());
        let mut explanation = Explanation::of(Analysis::of(&start, solver).unwrap(), solver);
        explanation.reply_to(
            &[start.legal_moves()[seed as usize % 2 % start.legal_moves().len()]],
            solver,
        );
        let page = page(&explanation);
        assert!(explanation.reasons.len() <= 4 && !page.contains(" adds "), "{page}");
        assert!(explanation.reasons.iter().all(|it| sentences(&it.text).len() <= 2), "{page}");
        [check, check_plan, check_ways, check_pace]
            .map(|check| explanation.reasons.iter().map(check).sum::<usize>())
    };
    let sum = |a: [usize; 4], b: [usize; 4]| std::array::from_fn(|kind| a[kind] + b[kind]);
    let claims = (0..500).into_par_iter().map(claims).reduce(|| [0; 4], sum);
    assert!(claims[0] > 100 && claims[1] > 10 && claims[2] > 5 && claims[3] > 0, "{claims:?}");
}
