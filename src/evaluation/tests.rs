use super::*;
use crate::game::Symmetry;
use crate::game::testing::{position, random_position_on};

fn of(position: &Position) -> Evaluation {
    evaluate(Network::built_in(), position, Handicap::NONE)
}

#[test]
fn the_vector_and_the_scalar_path_agree_to_the_bit_on_every_legal_move() {
    for position in (0..500).map(|seed| random_position_on(seed, [3..=11, 3..=11], 0..=20)) {
        let (chosen, plain) =
            (of(&position), evaluate_inline(Network::built_in(), &position, Handicap::NONE));
        let moves = |it: &Evaluation| Vec::from_iter(it.scores.all());
        assert_eq!(
            (chosen.log_odds, moves(&chosen)),
            (plain.log_odds, moves(&plain)),
            "{position}"
        );
        let (legal, mut ranked) = (position.legal_moves(), Vec::new());
        chosen.scores.likeliest(1.0, usize::MAX, |mv, chance| ranked.push((mv, chance)));
        assert!(
            legal.len() == ranked.len()
                && legal.iter().all(|&mv| ranked.iter().any(|it| it.0 == mv))
        );
        assert!(ranked.is_sorted_by(|a, b| a.1 >= b.1) && moves(&chosen).len() == legal.len());
        assert!((ranked.iter().map(|it| it.1).sum::<f32>() - 1.0).abs() < 0.001);
    }
}

/// Either changes only which of two equal routes is traced, unless both pawns are in the middle.
#[test]
fn a_side_swap_and_a_mirror_image_get_much_the_same_value() {
    let mean_difference = |symmetry: Symmetry| {
        let positions = (0..500).map(|seed| random_position_on(seed, [9..=9, 9..=9], 0..=20));
        let value = |position: &Position| chance(of(position).log_odds);
        positions.map(|it| (value(&it) - value(&symmetry.position(&it))).abs()).sum::<f32>() / 500.0
    };
    let [swap, mirror] = [Symmetry::SWAP, Symmetry::MIRROR].map(mean_difference);
    assert!(swap < 0.01 && mirror < 0.01, "{swap} and {mirror}");
}

#[test]
fn a_plain_position_gets_its_plain_value_and_move() {
    for (text, chances) in [
        ("/ / e1 e9 / 10 10 / 1", 0.35..0.65),
        ("/ / b7 h8 / 3 0 / 1", 0.95..1.0),
        ("/ / b7 h8 / 3 0 / 2", 0.0..0.05),
        ("/ / e4 e6 / 10 0 / 1", 0.9..1.0),
    ] {
        let value = chance(of(&position(text)).log_odds);
        assert!(chances.contains(&value), "{text}: {value}");
    }
    assert_eq!(likeliest_move(&position("/ / b7 h8 / 0 0 / 1")).to_string(), "b8");
}
