use proptest::prelude::*;

use super::testing::{drawn, position, positions, recorded, seeded, vectors};
use super::*;

fn perft(position: &Position, depth: u8) -> usize {
    let moves = position.legal_moves();
    match depth {
        1 => moves.len(),
        _ => moves.iter().map(|&mv| perft(&position.after(mv), depth - 1)).sum(),
    }
}

#[test]
fn perft_matches_the_published_counts() {
    assert_eq!([1, 2, 3].map(|depth| perft(&Position::start(), depth)), [131, 16_677, 2_062_264]);
}

#[test]
fn legal_moves_match_the_vectors() {
    for row in vectors("legal-moves.tsv") {
        let mut moves: Vec<_> =
            position(&row[0]).legal_moves().iter().map(Move::to_string).collect();
        moves.sort();
        assert_eq!(moves.join(" "), row[1], "{}", row[0]);
    }
}

#[test]
#[ignore = "needs the recorded games"]
fn recorded_games_replay() {
    for game in recorded("human.txt").lines().chain(recorded("engine.txt").lines()) {
        let mut moves = game.split_whitespace().map(|mv| mv.parse().unwrap());
        let end = moves.try_fold(Position::start(), |position, mv| position.play(mv));
        assert!(end.is_ok(), "{game}: {end:?}");
    }
}

#[test]
fn reading_forgives_case_and_spacing() {
    let clean = "d4f4h7 / a2a8 / e4 e6 / 7 8 / 2";
    for untidy in
        ["H7 D4,F4/A8A2/E4E6/7,8/2/9X9", "\u{feff} d4h f4hh7 /a2v a8/ e4\te6 / 7  8 / Black \r"]
    {
        assert_eq!(position(untidy).to_string(), clean);
    }
}

#[test]
fn an_illegal_position_is_refused_with_its_cause() {
    for (text, cause) in [
        ("e4 / e4 / e1 e9 / 0 0 / 1", "walls e4h and e4v cross"),
        ("e4f4 / / e1 e9 / 0 0 / 1", "walls e4h and f4h overlap"),
        ("/ e4e5 / e1 e9 / 0 0 / 1", "walls e4v and e5v overlap"),
        ("e4e4 / / e1 e9 / 0 0 / 1", "wall e4h is given twice"),
        ("i4 / / e1 e9 / 0 0 / 1", "wall i4h is off the 9x9 board"),
        ("/ k11 / e1 e9 / 0 0 / 1 / 11x11", "wall k11v is off the 11x11 board"),
        ("a1 / b1 / a1 e9 / 0 0 / 1", "White has no route to row 9"),
        ("/ / e9 e8 / 0 0 / 1", "White is already home on row 9, so the game is over"),
        ("/ / e4 e4 / 0 0 / 1", "both pawns are on e4"),
        ("/ / e4 j4 / 0 0 / 1", "Black's square j4 is off the 9x9 board"),
        ("/ / e0 e4 / 0 0 / 1", "pawns: \"e0\" is off the board"),
        ("/ / e1 e9 / 0 51 / 1", "walls in hand: \"0 51\" is not two numbers from 0 to 50"),
        ("/ / e1 e9 / 0 0 / 3", "player to move: \"3\" is not a player: 1 is White and 2 is Black"),
        ("/ / a1 a2 / 0 0 / 1 / 2x9", "size: \"2x9\" is not a board size from 3x3 to 11x11"),
    ] {
        assert_eq!(text.parse::<Position>().unwrap_err().to_string(), cause);
    }
}

#[test]
fn an_illegal_move_is_refused_with_its_cause() {
    for (text, mv, cause) in [
        ("e4 / / e4 e9 / 0 0 / 1", "e5", "a wall stands between e4 and e5"),
        ("/ / e4 e5 / 0 0 / 1", "e5", "Black stands on e5"),
        ("e5 / / e4 e5 / 0 0 / 1", "e6", "a wall stops the jump from e4 to e6"),
        (
            "/ / e4 e5 / 0 0 / 1",
            "d5",
            "the jump over e5 goes straight on, since nothing closes the square behind",
        ),
        ("/ / e4 e5 / 0 1 / 1", "a1h", "White has no walls in hand"),
        ("a1 / / a1 e5 / 1 0 / 1", "b1v", "wall b1v would leave White no route to row 9"),
    ] {
        assert_eq!(position(text).play(mv.parse().unwrap()).unwrap_err().to_string(), cause);
    }
}

#[test]
fn a_diagram_shows_each_wall_as_its_own_piece() {
    let board = diagram(&position("a2c2 / b1 / c1 a2 / 0 0 / 1 / 5x3"), None, Charset::Ascii);
    let lines = [
        " 3  .   .   .   .   .",
        "   ======= =======",
        " 2  B   . | .   .   .",
        "          |",
        " 1  .   . | W   .   .",
        "    a   b   c   d   e",
    ];
    assert_eq!(board, lines.join("\n"));
}

proptest! {
#![proptest_config(seeded(500))]

#[test]
fn notation_round_trips(position in positions(11, 20)) {
    prop_assert_eq!(position.to_string().parse(), Ok(position));
    for mv in position.legal_moves() {
        prop_assert_eq!(mv.to_string().parse(), Ok(mv));
    }
}

#[test]
fn play_accepts_exactly_the_legal_moves(position in positions(11, 2)) {
    let legal = position.legal_moves();
    for square in Size::new(11, 11).unwrap().squares() {
        let walls = Orientation::BOTH.map(|way| Move::Wall(Wall::new(square, way)));
        for mv in walls.into_iter().chain([Move::Pawn(square)]) {
            prop_assert_eq!(position.play(mv).is_ok(), legal.contains(&mv));
        }
    }
}

#[test]
fn a_symmetry_undoes_itself(position in positions(11, 4)) {
    for symmetry in Symmetry::ALL {
        prop_assert_eq!(symmetry.position(&symmetry.position(&position)), position);
    }
}

}

#[test]
fn whatever_is_read_as_a_position_is_legal() {
    let wild = "[a-l0-9hv ,é]{0,8}/.{0,4}/[a-k][0-9] [a-k][0-9]{1,2}/[0-9] [0-9]/[12](/.{0,5})?";
    let close = "([a-i][1-9]h? ?){0,6}/([a-i][1-9]v?,?){0,6}/[a-j][1-9] [a-j][1-9]/[0-9] [0-9]/[12](/[7-9]x9)?";
    let texts = [drawn(wild, 500), drawn(close, 2000)].concat();
    let read: Vec<Position> = texts.iter().filter_map(|text| text.parse().ok()).collect();
    read.iter().for_each(|read| assert_eq!(read.setup().check(), Ok(*read)));
    assert!((100..2000).contains(&read.len()), "{} were read", read.len());
}

#[test]
fn floods_side_by_side_find_what_each_finds_alone() {
    for position in (0..300).map(|seed| testing::random_position(seed, 11, 0)) {
        let (maze, side) = (position.maze(), position.mover());
        let walls = Vec::from_iter(maze.free_walls().zip(position.size().squares().cycle()));
        for walls in walls.chunks(FLOODS) {
            let found = maze.steps_home_past_each(side, position.pawn(side), walls);
            for (nth, &(wall, other)) in walls.iter().enumerate() {
                let alone =
                    |from| maze.with(wall).steps_home(side, from).unwrap_or(Distances::NO_ROUTE);
                assert_eq!([found[0][nth], found[1][nth]], [position.pawn(side), other].map(alone));
                assert_eq!(Wall::from_bit(wall.bit() as u8), wall);
            }
        }
    }
}
