//! Seeded tests over random games and random texts.

use rand::rngs::Xoshiro256PlusPlus as Rng;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::game::{Game, Move, Position, Size, Square, Symmetry, Wall};

fn one_of<'a>(choices: &[&'a str], rng: &mut Rng) -> &'a str {
    choices[rng.random_range(0..choices.len())]
}

fn random_game(rng: &mut Rng) -> Game {
    let mut game = Game::new(Position::start());
    for ply in 0..rng.random_range(3..40) {
        let mut legal = game.position().legal_moves();
        // Only a pawn's move shows which way up the board is.
        let walks = ply == 0 || rng.random_bool(0.7);
        legal.retain(|mv| !walks || mv.wall().is_none());
        if !legal.is_empty() {
            game.play(legal[rng.random_range(0..legal.len())]).unwrap();
        }
    }
    game
}

fn spelt(mv: Move, notation: Notation) -> String {
    match (notation, mv) {
        (Notation::Glendenning, _) => Symmetry::SWAP.mv(mv, Size::STANDARD).to_string(),
        (Notation::Prefix, Move::Wall(wall)) => {
            format!("{}{}", wall.orientation.letter(), wall.anchor)
        }
        (Notation::UpperLeft, Move::Wall(Wall { anchor, orientation })) => {
            Wall::new(Square::new(anchor.column(), anchor.row() + 1), orientation).to_string()
        }
        _ => mv.to_string(),
    }
}

/// As someone might type it, with random wrapping, emphasis and comments.
fn typed(game: &Game, notation: Notation, rng: &mut Rng) -> String {
    let mut text = one_of(&["", "Club night\n", "[Event \"A\"]\n", "# note\n"], rng).to_owned();
    let is_numbered = rng.random_bool(0.5);
    for (ply, &mv) in game.moves().iter().enumerate() {
        if is_numbered && ply % 2 == 0 {
            text += &format!("{}. ", ply / 2 + 1);
        }
        let emphasis = one_of(&["", "", "", "", "*", "**", "_", "`", "**_"], rng);
        let glyph = one_of(&["", "", "", "", "!", "?!", "↷", " ∓", " $1"], rng);
        text += &format!(
            "{emphasis}{}{}{glyph}",
            spelt(mv, notation),
            String::from_iter(emphasis.chars().rev())
        );
        if rng.random_bool(0.2) {
            let variation = format!(" ({}\n{{too}})", spelt(mv, notation));
            let comments = [
                " {a\nb}",
                " (hm)",
                " # e4 {\n",
                " // so\n",
                " *slow*",
                " [%clk 0:01]",
                &variation,
            ];
            text += one_of(&comments, rng);
        }
        text += one_of(&[" ", " ", " ", " ", " ", ", ", "\t", "\n", ",\n"], rng);
    }
    text + one_of(&["", "1-0", "½–½", "White resigns"], rng)
}

#[test]
fn any_game_however_it_is_typed_reads_back_the_same_or_with_a_message() {
    let (mut same, mut told) = (0, 0);
    for (seed, notation) in (0..2000).zip(Notation::OF_TEXT.into_iter().cycle()) {
        let rng = &mut Rng::seed_from_u64(seed);
        let game = random_game(rng);
        let text = typed(&game, notation, rng);
        let given = Dialect {
            notation: Some(notation).filter(|&it| it == Notation::UpperLeft),
            hands: None,
        };
        let read = read_games(&text, given).unwrap_or_else(|fault| panic!("{text}\n{fault:?}"));
        match &read[..] {
            [only] if only.fault.is_none() && *only.sheet.game() == game => same += 1,
            _ => {
                let is_told = |it: &Recorded| it.fault.is_some() || !it.warnings.is_empty();
                assert!(read.iter().any(is_told), "{text}\n{read:?}");
                told += 1;
            }
        }
        for Recorded { sheet, .. } in read.iter().filter(|it| it.fault.is_none()) {
            let stored = sheet.to_text();
            assert_eq!(Scoresheet::read(&stored).as_ref(), Ok(sheet), "{text}\n{stored}");
            let imported = read_games(&stored, Dialect::default()).unwrap();
            assert_eq!(Vec::from_iter(imported.iter().map(|it| &it.sheet)), [sheet], "{stored}");
        }
    }
    assert!(same > 9 * told, "{same} read back, and {told} got a message");
}

#[test]
fn random_bytes_never_panic() {
    let mut refused = 0;
    for seed in 0..3000 {
        let rng = &mut Rng::seed_from_u64(seed);
        let mut bytes = typed(&random_game(rng), Notation::Modern, rng).into_bytes();
        for _ in 0..rng.random_range(1..bytes.len()) {
            let at = rng.random_range(0..bytes.len());
            bytes[at] = rng.random();
        }
        let text = String::from_utf8_lossy(&bytes);
        let read = read_games(&text, Dialect::default());
        refused += usize::from(read.is_err() || read.iter().flatten().any(|it| it.fault.is_some()));
        let _ = (read_position(&text, Dialect::default()), Scoresheet::read(&text));
    }
    assert!(refused > 2000, "{refused}");
}

/// No clock is needed: at this length, a reader that took quadratic time would not come to an end.
#[test]
fn a_long_run_of_any_piece_is_read_in_linear_time() {
    use rayon::prelude::*;
    let pieces = [
        "(",
        "(e2",
        "(e2\n",
        "(e2 {\n}",
        "{",
        "[",
        "[a \"",
        "*",
        "* ",
        "*a",
        "_",
        "`",
        "\"",
        " ",
        "\n",
        "1",
        "1.",
        "!",
        "v ",
        "v@",
        "a:",
        "Q",
        "Qa1 ",
        "#\n",
        "e2 ",
        "a1h\n\n",
        "white ",
        "http://a ",
        "[White \"a\"]\n",
        "[A \"a\"]\n",
        "a v b\n",
    ];
    pieces.par_iter().for_each(|piece| {
        let text = format!("e2 e8 e3\n{}", piece.repeat(500_000 / piece.len()));
        let first = read_games(&text, Dialect::default()).map(|mut games| games.remove(0));
        assert!(
            first.is_err() || first.is_ok_and(|it| it.sheet.game().moves().len() >= 3),
            "{piece:?}"
        );
    });
}
