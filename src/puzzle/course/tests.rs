use std::collections::HashMap;
use std::path::Path;
use std::sync::LazyLock;

use rayon::prelude::*;
use strum::VariantArray;

use super::{Lesson, notes, packs};
use crate::analysis::motif::Motif;
use crate::game::Move;
use crate::game::testing::position;
use crate::puzzle::lesson::Page;
use crate::puzzle::pack::Pack;
use crate::puzzle::solved::Solved;
use crate::puzzle::{Ask, Puzzle, Question};
use crate::solver::{Limits, Solver};
use crate::text::spaced;

static PACKS: LazyLock<Vec<Pack>> = LazyLock::new(|| {
    packs().iter().map(|pack| Pack::parse(pack.name, pack.source).unwrap()).collect()
});

static COURSE: LazyLock<Vec<Solved>> =
    LazyLock::new(|| PACKS.par_iter().flat_map(|pack| pack.puzzles.clone()).map(solve).collect());

fn solve(puzzle: Puzzle) -> Solved {
    Solved::new(puzzle, &mut Solver::new(Limits::default())).unwrap()
}

/// Fails with every puzzle that has a fault.
#[track_caller]
fn assert_faultless(mut fault: impl FnMut(&'static Solved) -> Option<String>) {
    let named = |it: &'static Solved| fault(it).map(|why| format!("{:?}: {why}", it.puzzle.title));
    let faults: Vec<String> = COURSE.iter().filter_map(named).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn every_file_in_the_folder_is_in_the_course() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("puzzles");
    assert_eq!(folder.read_dir().unwrap().count(), packs().len());
}

#[test]
fn the_course_opens_with_twenty_races_and_covers_everything() {
    let is_race = |it: &Puzzle| it.question == Question::Verdict && it.position.walls_left() == 0;
    assert!(PACKS[0].puzzles.len() == 20 && PACKS[0].puzzles.iter().all(is_race));
    assert!(COURSE.len() >= 120);
    for &motif in Motif::VARIANTS {
        assert!(COURSE.iter().any(|solved| solved.motifs.contains(&motif)), "{motif}");
    }
    for &ask in Ask::VARIANTS {
        assert!(COURSE.iter().any(|solved| solved.puzzle.question.ask() == ask), "{ask}");
    }
}

#[test]
fn every_pack_has_a_lesson_that_fits_and_every_puzzle_a_title_and_a_note() {
    assert!(packs().iter().all(|pack| pack.source.is_ascii()));
    for pack in PACKS.iter() {
        let lines = pack.lesson.iter().flat_map(|lesson| lesson.lines());
        assert!(lines.filter(|line| line.starts_with(' ')).all(|line| line.len() <= 72));
        assert!(!pack.boards.is_empty());
        assert!(pack.title.is_some());
        assert!(pack.puzzles.iter().all(|it| it.title.is_some() && it.note.is_some()));
    }
}

#[test]
fn every_idea_has_a_lesson_and_each_pack_on_one_has_only_puzzles_of_it() {
    let on_asking = Ask::VARIANTS.iter().filter_map(|&ask| Lesson::on_asking(ask));
    for lesson in Motif::VARIANTS.iter().map(|&it| Lesson::on(it)).chain(on_asking) {
        assert!(!lesson.pages().is_empty(), "{lesson:?}");
    }
    let of_pack = |name: &str| {
        let pack = &PACKS[packs().iter().position(|it| it.name == name).unwrap()];
        Vec::from_iter(COURSE.iter().filter(|it| pack.puzzles.contains(&it.puzzle)))
    };
    for motif in Motif::VARIANTS.iter().filter(|it| it.is_a_decision()) {
        let puzzles = of_pack(&motif.to_string());
        assert!(
            puzzles.len() >= 9 && puzzles.iter().all(|it| it.motifs.contains(motif)),
            "{motif}"
        );
    }
    assert!(
        of_pack("wall-decisions")
            .iter()
            .all(|it| (5..=8).contains(&it.puzzle.position.walls_left()))
    );
}

#[test]
fn every_answer_is_the_solvers() {
    assert_faultless(|it| {
        (it.puzzle.claim != Some(it.analysis.verdict().finish()))
            .then(|| it.analysis.verdict().to_string())
    });
}

#[test]
fn every_question_is_fair() {
    assert_faultless(|solved| solved.unfair.clone());
}

#[test]
fn no_position_comes_twice_even_mirrored() {
    let mut seen = HashMap::new();
    assert_faultless(|solved| {
        let identity = Puzzle::new(solved.puzzle.position, Question::Verdict).identity();
        seen.insert(identity, solved.puzzle.title()).map(|first| format!("repeats {first:?}"))
    });
}

#[test]
fn no_title_names_a_side_or_a_result() {
    assert_faultless(|solved| {
        let title = solved.puzzle.title()?.to_lowercase();
        let telling = ["white", "black", "win", "wins", "lose", "loses", "draw", "tie"];
        telling.into_iter().find(|word| title.split(' ').any(|it| it == *word)).map(str::to_owned)
    });
}

#[test]
fn every_claim_in_a_note_is_true_and_no_reason_repeats_it() {
    let mut claims = 0;
    assert_faultless(|solved| {
        let (note, solver) = (solved.puzzle.note.as_ref()?, &mut Solver::new(Limits::default()));
        let made = match notes::check(note, solved) {
            Ok(made) => made,
            Err(fault) => return Some(fault),
        };
        claims += made.len();
        let reasons = solved.puzzle.explain(solved.analysis.clone(), solver).reasons;
        let said = spaced(reasons.iter().map(|reason| &reason.text)).to_lowercase();
        let words: Vec<&str> = note.split(' ').collect();
        // A verdict is news if it is that of a move which no reason tries.
        let facts =
            made.into_iter().filter(|claim| claim.contains([' ', '-']) && !claim.contains(" by "));
        let mut phrases = facts.chain(words.windows(5).map(spaced));
        phrases.find(|it| said.contains(&it.to_lowercase())).map(|it| format!("repeats {it:?}"))
    });
    assert!(claims >= 20, "only {claims} claims use the wording that is checked");
}

#[test]
fn every_claim_in_a_lesson_is_true() {
    let (mut claims, mut faults) = (0, Vec::new());
    for pack in PACKS.iter() {
        // Words that come without a board may not be about one.
        let words = pack.lesson.iter().flat_map(|lesson| lesson.split([' ', '\n', '.', ',']));
        assert!(words.into_iter().all(|word| word.parse::<Move>().is_err()), "{:?}", pack.title);
        for Page { text, scene, .. } in &pack.boards {
            let start = scene.as_ref().unwrap().start;
            let question =
                if start.walls_left() > 4 { Question::Projected } else { Question::Play };
            match notes::check(text, &solve(Puzzle::new(start, question))) {
                Ok(made) if made.is_empty() => {
                    faults.push(format!("nothing is checked in {text:?}"))
                }
                Ok(made) => claims += made.len(),
                Err(fault) => faults.push(fault),
            }
        }
    }
    assert!(faults.is_empty() && claims >= 80, "{claims} claims\n{}", faults.join("\n"));
}

#[test]
fn an_opening_that_can_be_shut_elsewhere_is_taught_as_no_gate() {
    let false_gate = position("a3 / b2d2 / c1 a5 / 1 1 / 1 / 5x5");
    let mut pages = PACKS.iter().flat_map(|pack| &pack.boards);
    let page = pages.find(|page| page.scene.as_ref().is_some_and(|it| it.start == false_gate));
    assert!(page.unwrap().text.ends_with("it is White by 5. After c2v it is Black by 5."));
    assert!(PACKS[19].boards[0].text.contains("wants the other side's walls spent"));
}

#[test]
fn the_check_of_notes_catches_each_kind_of_falsehood() {
    let solved = solve(Puzzle::new(position("a4 / / e3 e6 / 1 0 / 1"), Question::Play));
    let pairs = [
        ("Try d3 e5 d4.", "Try e4 e5 e5."),
        ("See the line e4 e5 e6.", "See the line d3 e5 d4."),
        ("It is White by 1.", "It is White by 3."),
        ("The count says Black by 1.", "The count says White by 1."),
        ("After a1h it is Black by 5.", "After a1h it is White by 1."),
        ("Black needs 5.", "Both need 5 steps."),
        ("White goes e3-e9 (6).", "White goes e3-a3-a9 (10)."),
        ("The wall e1h adds 1.", "The wall e1h adds 2."),
        ("So e1h gains 0 turns.", "So e1h gains 1 turn."),
        ("Only e4 holds.", "Only e4 or d3 holds."),
        ("So White has the jump.", "So Black has the jump."),
        ("They are on different colours.", "They are on the same colour."),
        ("And b4h is illegal.", "And c4h is illegal."),
        ("Look at i9 and a4h.", "Look at b4h."),
    ];
    for (truth, falsehood) in pairs {
        assert!(!notes::check(truth, &solved).unwrap().is_empty());
        assert!(notes::check(falsehood, &solved).is_err(), "{falsehood}");
    }
}
