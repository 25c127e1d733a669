//! What makes the puzzles worth asking: they are like real play, and nothing gives them away.

use itertools::Itertools;

use super::*;
use crate::analysis::explain::has_one_idea;
use crate::analysis::threat::turns_behind;
use crate::analysis::walk::{is_a_walk, natural_moves};
use crate::puzzle::generator::game_pool::GamePool;
use crate::puzzle::generator::request::SLOTS_OF_A_MIX;

fn answer(solved: &Solved) -> i16 {
    solved.analysis.verdict().score(solved.puzzle.position.mover())
}

/// What a player sees without thinking: the count, the side to move, the two hands, and the words of
/// the hint without its figures. The question's own words are the same for all.
fn signs(solved: &Solved) -> [String; 5] {
    let (position, mover) = (solved.puzzle.position, solved.puzzle.position.mover());
    let solver = &mut Solver::new(Limits::default());
    let hint = solved.puzzle.explain(solved.analysis.clone(), solver).hint;
    [
        Count::of(&position).finish().score(mover).to_string(),
        mover.to_string(),
        position.walls_in_hand(mover).to_string(),
        position.walls_in_hand(mover.other()).to_string(),
        hint.replace(|it: char| it.is_ascii_digit(), ""),
    ]
}

/// The percentage of right answers by the best table from some of the signs to the answer. Each
/// puzzle is answered by a table of the others, and by the count where they have nothing to say.
fn best_guess(pack: &[Solved]) -> usize {
    let signs: Vec<_> = pack.par_iter().map(signs).collect();
    let answers: Vec<i16> = pack.iter().map(answer).collect();
    let right_by = |used: Vec<usize>| {
        let key = |index: usize| used.iter().map(|&sign| &signs[index][sign]).collect_vec();
        let groups = (0..pack.len()).into_group_map_by(|&index| key(index));
        let is_right = |index: &usize| {
            let counted: i16 = signs[*index][0].parse().unwrap();
            let others = groups[&key(*index)].iter().filter(|&other| other != index);
            let votes = others.map(|&other| answers[other]).counts().into_iter();
            let favourite = votes.max_by_key(|&(it, votes)| (votes, it == counted, it));
            favourite.map_or(counted, |it| it.0) == answers[*index]
        };
        (0..pack.len()).filter(is_right).count()
    };
    100 * (0..5).powerset().map(right_by).max().unwrap() / pack.len()
}

#[test]
fn no_table_of_the_count_the_hands_and_the_hint_does_much_better_than_the_count() {
    let (by_table, by_count) =
        (best_guess(&DEFAULT_MIX), 100 - percent(&DEFAULT_MIX, count_is_wrong));
    assert!(by_table <= by_count + 5, "{by_table}% against {by_count}%");
}

#[test]
fn one_wall_in_hand_does_not_give_the_answer_away() {
    let pack = pack(&Request { walls_in_hand: Some(1), ..Request::default() }, 1, 300);
    assert!(best_guess(&pack) < 55, "{}%", best_guess(&pack));
    let leader_holds = |solved: &Solved| {
        let position = &solved.puzzle.position;
        Count::of(position).finish().winner().is_some_and(|it| position.walls_in_hand(it) > 0)
    };
    assert!(percent(&pack, leader_holds) >= 5);
}

#[test]
fn the_tables_do_find_a_tell() {
    let has_tell = |it: &&Solved| count_is_wrong(it) == (it.puzzle.position.walls_left() > 0);
    let is_close = |it: &&Solved| !count_is_wrong(it) || answer(it).abs() == 1;
    let telling = DEFAULT_MIX.iter().filter(has_tell).filter(is_close).cloned().collect_vec();
    assert!(best_guess(&telling) > 100 - percent(&telling, count_is_wrong) + 5);
}

#[test]
fn contact_seldom_decides_between_pawns_that_start_far_apart() {
    let is_far = |it: &Position| it.pawn(Side::White).apart(it.pawn(Side::Black)) >= 5;
    let far = DEFAULT_MIX.iter().filter(|it| is_far(&it.puzzle.position)).cloned().collect_vec();
    let by_contact =
        |it: &Solved| it.analysis.projected.finish() != Count::of(&it.puzzle.position).finish();
    assert!(far.len() >= 150 && percent(&far, by_contact) <= 5, "{}%", percent(&far, by_contact));
}

#[test]
fn most_of_the_default_mix_stood_on_the_board_in_a_game() {
    let (request, runs) = (Request::default(), 5);
    let mut played = HashSet::new();
    for run in 0..runs {
        let mut pool = GamePool::of_run(&request, 1, run as u64);
        played.extend((0..).map_while(|index| pool.game(index).map(<[_]>::to_vec)).flatten());
    }
    let mined =
        percent(&DEFAULT_MIX[..runs * SLOTS_OF_A_MIX], |it| played.contains(&it.puzzle.position));
    assert!(mined >= 60, "{mined}%");
}

#[test]
fn no_rule_of_thumb_solves_a_set_of_moves_and_often_only_a_pawn_move_holds() {
    fn wall_by(position: &Position, worth: fn(Ledger) -> i16, least: i16) -> Option<Move> {
        let all = position.legal_walls().map(|wall| (worth(Ledger::of(position, wall)), wall));
        all.max().filter(|it| it.0 >= least).map(|it| Move::Wall(it.1))
    }
    let players: [fn(&Position) -> Option<Move>; 4] = [
        |it| wall_by(it, |ledger| ledger.theirs.into(), 1),
        |it| natural_moves(it).pop(),
        |it| wall_by(it, Ledger::turns, 1).or(natural_moves(it).pop()),
        |it| Some(crate::evaluation::likeliest_move(it)),
    ];
    for (walls_in_hand, seed) in [(None, 1), (Some(1), 551), (Some(2), 552)] {
        let pack =
            pack(&Request { ask: Some(Ask::Move), walls_in_hand, ..Request::default() }, seed, 10);
        let scores = players.map(|player| {
            percent(&pack, |it| {
                player(&it.puzzle.position).is_some_and(|mv| it.holding.moves.contains(&mv))
            })
        });
        assert!(scores.iter().all(|&it| it <= 45), "{walls_in_hand:?}: {scores:?}");
        assert!(percent(&pack, |it| it.holding.moves.iter().all(|mv| mv.wall().is_none())) >= 25);
    }
}

#[test]
fn easy_moves_are_not_all_of_one_kind() {
    let easy = Request { ask: Some(Ask::Move), difficulty: Some(700..=1100), ..Request::default() };
    let steps = percent(&pack(&easy, 1, 10), |it| it.holding.moves[0].wall().is_none());
    assert!((30..=70).contains(&steps), "{steps}%");
}

#[test]
fn a_sequence_has_two_moves_or_more_to_find_and_then_a_walk() {
    let pack = pack(&Request { ask: Some(Ask::Sequence), ..Request::default() }, 4, 2);
    for Solved { puzzle, analysis, turns, .. } in pack {
        let (turns, along) = (turns.unwrap(), puzzle.position.along(&analysis.line));
        let finds = turns.iter().filter(|turn| turn.takes_finding).collect_vec();
        assert!((2..=4).contains(&puzzle.position.walls_left()));
        assert!(finds.len() >= 2 && finds.iter().all(|turn| (1..=3).contains(&turn.holding.len())));
        assert_eq!(
            is_a_walk(
                &along[2 * turns.len()],
                along[0].mover(),
                &mut Solver::new(Limits::default())
            ),
            Ok(true)
        );
    }
}

#[test]
fn a_look_alike_does_not_have_the_motif() {
    for motif in [Motif::Tie, Motif::Jump, Motif::Draw, Motif::LastWall] {
        let request = Request { motif: Some(motif), look_alike: true, ..Request::default() };
        for solved in pack(&request, 3, 3) {
            let position = &solved.puzzle.position;
            assert!(!solved.motifs.contains(&motif), "{motif} in {position}");
            assert!(walks_can_meet(position) || position.walls_left() > 0, "{motif}: {position}");
        }
    }
}

#[test]
fn most_moves_rest_on_one_idea_and_some_are_defences() {
    let pack = pack(&Request { ask: Some(Ask::Move), ..Request::default() }, 1, 10);
    let is_plain = |it: &Solved| has_one_idea(&it.analysis, &mut Solver::new(Limits::default()));
    assert!(percent(&pack, is_plain) >= 90);
    assert!(percent(&pack, |it| turns_behind(&it.puzzle.position) <= 0) >= 20);
}
