//! Tests of the screens around the puzzles, and of all the screens together.

mod manual;

use std::collections::BTreeSet;
use std::fs;
use std::time::Duration;

use insta::assert_snapshot;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use ratatui::style::Color;

use super::frame::{Effect, Input, Key};
use super::testing::{Harness, PLAIN};
use super::theme::Role;
use super::*;
use crate::analysis::motif::Motif;
use crate::jobs::Jobs;
use crate::training::testing::{GAP, attempt, now};
use crate::training::{Choice, Plan, Start, Terms};

const COLOURFUL: Display = Display { depth: Depth::True, ..PLAIN };

/// Every kind of question, on small and large boards, with awkward text.
const PACK: &str = r#"
title = "Pâté 漢字\u001b[2J"
lesson = "A lesson.\n\n\tIts second paragraph."
puzzle = [
  { position = "/ / b1 b3 / 0 0 / 1 / 3x3", title = "漢字 e\u0301", note = "\u0007" },
  { position = "/ / b1 c4 / 1 0 / 1 / 4x5", ask = "play" },
  { position = "a10 / j1 / k2 a11 / 0 0 / 2 / 11x11", ask = "steps" },
  { position = "/ / a1 k3 / 5 5 / 1 / 11x3", ask = "wall", wall = "j2h" },
  { position = "/ / a1 c11 / 9 9 / 2 / 3x11", ask = "projected" },
  { position = "/ / e3 e7 / 1 0 / 1", ask = "move" },
  { position = "/ / c1 c5 / 1 1 / 1 / 5x5", ask = "sequence" },
]"#;

fn install(cx: &Context, folder: &str, name: &str, text: &str) {
    let folder = cx.home.dir().join(folder);
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join(name), text).unwrap();
}

fn furnish(cx: &mut Context) {
    install(cx, "packs", "all-kinds.toml", PACK);
    install(cx, "packs", "broken.toml", "[[puzzle]]\nposition = 'e4 / e4 / e1 e9 / 0 0 / 1'");
    install(cx, "themes", "faulty.toml", "wall = 'reddish'");
    install(
        cx,
        "games",
        "game-1.txt",
        &format!("[White \"漢\\u001b[2J\"]\n[Position \"{GAP}\"]\ne4 d7 e5 d6"),
    );
    attempt(&mut cx.trainer, GAP, "w1", 0);
    cx.now = now(3 * 24 * 3600);
}

#[test]
fn only_a_first_run_opens_on_the_introduction() {
    let train = |_: &mut Context| Route::Train(Plan::Train(Choice::default()));
    let mut first = Harness::new(train);
    assert_snapshot!(first.screen());
    first.press(Key::Enter).expect("Who wins, and by how much?");
    Harness::new(|cx| {
        furnish(cx);
        train(cx)
    })
    .expect("Who wins, and by how much?");
}

#[test]
fn a_newcomer_makes_each_move_of_the_rules_and_then_learns_the_count() {
    let mut harness = Harness::new(|_| Route::Welcome);
    assert_snapshot!("welcome", harness.screen());
    harness.write("1d1\n").expect("d1 is a legal move, but try e2.");
    for mv in "e2 e6h d6v e4 f6h e6v b8v e6 d5 e9".split(' ') {
        harness.write(&format!("{mv}\n")).expect("✓").write("\n");
    }
    harness.expect("Reading a race").write("\nw1\n").expect("That may be steps or");
    assert!(!harness.screen().contains("rating"));
    harness.write("?R").expect("The rules, 1 of 10").press(Key::Esc).expect("puzzle 1 of 10");
}

#[test]
fn the_first_question_can_be_skipped_and_a_regular_can_bring_a_game() {
    let mut skipped = Harness::new(|_| Route::Welcome);
    skipped.press(Key::Esc).expect("Reading a race");
    let mut regular = Harness::new(|_| Route::Welcome);
    regular.write("32").expect("Paste a game");
    assert_eq!(regular.cx().trainer.progress().rating(), 1500);
}

#[test]
fn an_idea_is_introduced_before_its_first_puzzle_and_its_lesson_is_a_key_away() {
    let mut harness = Harness::new(|cx| {
        attempt(&mut cx.trainer, "/ / a7 i6 / 0 0 / 1", "w7", 0);
        Route::Train(Plan::Train(Choice::of_motif(Motif::Draw)))
    });
    harness.expect("A new idea: ").write("s").expect("puzzle 1").write("L").expect("· lesson");
    let mut review = Harness::new(furnish);
    review.write("6nL").expect("Jump · lesson");
}

#[test]
fn today_leads_back_to_the_open_puzzle_and_a_game_has_a_hint_and_a_rematch() {
    let mut harness = Harness::new(furnish);
    let puzzle = harness.write("1").screen();
    assert_eq!(harness.press(Key::Esc).expect("back to your puzzle").write("1").screen(), puzzle);
    let start = Start::From("/ / a8 i7 / 0 0 / 1".parse().unwrap());
    let mut game = Harness::new(|_| Route::Spar(Terms { start, ..Terms::default() }));
    game.write("!").expect("a9 looks best").write("a9\nt").expect("you are Black");
}

#[test]
fn the_menu_and_its_help() {
    let mut harness = Harness::new(furnish);
    assert_snapshot!("menu", harness.screen());
    assert_snapshot!("help", harness.write("6n?").screen());
    harness.press(Key::Esc).expect("Review · puzzle 1 of 1").press(Key::Ctrl('c'));
    assert_eq!(harness.effects(), [Effect::Quit]);
}

#[test]
fn a_broken_pack_shows_its_fault_and_hides_no_other() {
    let mut harness = Harness::new(furnish);
    // The fault starts with its file, whose folder differs from run to run.
    let screen = harness.press('2').press(Key::End).screen();
    assert_snapshot!(screen.split_once(&*std::env::temp_dir().to_string_lossy()).unwrap().0);
    harness.write("\n").expect("cross").press(Key::Esc).write("k\n").expect("A lesson.");
    harness.write("\nL").expect("Its second paragraph.");
}

#[test]
fn the_course_starts_at_its_first_puzzle() {
    Harness::new(|_| {}).press('2').expect("0 of ").write("\n\n\n").expect("puzzle 1 of");
}

#[test]
fn a_contradictory_practice_does_not_start() {
    let mut harness = Harness::new(furnish);
    assert_snapshot!(harness.write("3").press(Key::Left).write("jjj \n").screen());
    harness.write("kkk  ").write("\n").expect("Train: Plain count");
}

#[test]
fn a_theme_is_previewed_and_then_kept_or_dropped() {
    let mut harness = Harness::hurried(COLOURFUL, furnish);
    let background = |harness: &mut Harness| harness.buffer()[(0, 0)].bg;
    assert_ne!(background(harness.write("81j")), Color::Reset);
    assert_eq!(background(harness.press(Key::Esc)), Color::Reset);
    harness.press('1').press(Key::End).press(Key::Enter).expect("faulty  ✗ faulty");
    harness.write("kkk\n").expect("wood");
    let home = harness.cx().home.clone();
    let next_run =
        Context::new(home, crate::training::testing::trainer(), COLOURFUL, Jobs::new(|| {}));
    assert_eq!(next_run.theme[Role::Background], background(&mut harness));
}

#[test]
fn a_flag_is_not_saved_along_with_a_setting() {
    let mut harness = Harness::new(|cx| cx.settings.mouse = false);
    let (saved, _) = crate::store::Settings::load(&harness.write("83").cx().home);
    assert!(saved.guided && saved.mouse);
}

#[test]
fn each_kind_of_terminal_gets_only_what_it_can_show() {
    let shown = |display| {
        let mut harness = Harness::hurried(display, furnish);
        let screens = ["81", "j", "j", "j"].map(|key| harness.write(key).buffer().content);
        screens.concat()
    };
    let colours =
        |depth| shown(Display { depth, ..PLAIN }).into_iter().flat_map(|it| [it.fg, it.bg]);
    assert!(colours(Depth::None).all(|it| it == Color::Reset));
    assert!(colours(Depth::Basic).all(|it| !matches!(it, Color::Rgb(..) | Color::Indexed(_))));
    assert!(colours(Depth::Palette).all(|it| matches!(it, Color::Reset | Color::Indexed(_))));
    let ascii = shown(Display { charset: Charset::Ascii, ..COLOURFUL });
    assert!(ascii.iter().all(|cell| cell.symbol().is_ascii()));
    assert_snapshot!(
        Harness::hurried(Display { charset: Charset::Ascii, ..PLAIN }, furnish)
            .write("81")
            .screen()
    );
}

/// The way from the menu to each screen.
const DOORS: [&str; 35] = [
    "1",
    "1rm",
    "2",
    "2k\n",
    "2jjjjjjjjjjjjjjjjjjjjjjj\ns",
    "2v",
    "2jjjjjjjjjjjjjjjjjjjjjjjjv",
    "2jjjjjjjjjjjjjjjjjjjjjjjjve",
    "2jjjjjjjjjjjjjjjjjjjjjjjjva",
    "2jjjjjjjjjjjjjjjjjjjjjjjj\n\n",
    "2jjjjjjjjjjjjjjjjjjjjjjjj\n\ns",
    "2jjjjjjjjjjjjjjjjjjjjjjjj\n\nssp",
    "2jjjjjjjjjjjjjjjjjjjjjjjj\n\nsss",
    "2jjjjjjjjjjjjjjjjjjjjjjjj\n\nsssssr",
    "2jjjjjjjjjjjjjjjjjjjjjjjj\n\nrsssssss",
    "3",
    "3\n",
    "3jjjj \n\n",
    "4",
    "4\n",
    "5",
    "5N",
    "5\n",
    "5B",
    "6",
    "6\n",
    "6\na",
    "6\naS",
    "6\na@",
    "6n",
    "6nr\n",
    "7",
    "8",
    "81",
    "?",
];

fn random_input(rng: &mut Xoshiro256PlusPlus, harness: &mut Harness) -> Input {
    use Key::*;
    let area = harness.buffer().area;
    let mut pick = |length: usize| rng.random_range(0..length as u32) as usize;
    let point =
        (pick(usize::from(area.width) + 1) as u16, pick(usize::from(area.height) + 1) as u16)
            .into();
    let editing = [Tab, BackTab, Backspace, Del, Ctrl('u'), F1];
    let named =
        [&[Enter; 3][..], &editing, &[Left, Right, Up, Down, Home, End, PgUp, PgDn]].concat();
    let offered: Vec<char> = harness.app.key_rows().iter().flat_map(|it| it.keys.chars()).collect();
    let pastes = [GAP, "e3h", "k11", "\x1b[2J\n漢", "", "/ / a1 c3 / 1 1 / 2 / 3x3"];
    match pick(100) {
        0..2 => Input::Key(Esc),
        2..32 => Input::Key(named[pick(named.len())]),
        32..57 => Input::Key(offered[pick(offered.len())].into()),
        57..78 => Input::Key(char::from(b' ' + pick(95) as u8).into()),
        78..90 => Input::Click(point),
        90..95 => Input::Hover(point),
        95..98 => Input::Key([WheelUp, WheelDown][pick(2)]),
        _ => Input::Paste(pastes[pick(pastes.len())].to_owned()),
    }
}

#[test]
fn random_input_at_any_size_never_panics() {
    let mut titles = BTreeSet::new();
    for (seed, door) in (0..).zip(DOORS.iter().cycle().take(3 * DOORS.len() / 2)) {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let display = [COLOURFUL, Display { charset: Charset::Ascii, depth: Depth::Basic }]
            [seed as usize % 2];
        let mut harness = Harness::hurried(display, furnish);
        for key in door.chars() {
            harness.settle().write(&key.to_string());
        }
        for step in 0..200 {
            match rng.random_range(0..40) {
                _ if step < 2 => drop(harness.resize([1, 300][step], [1, 100][step])),
                0 => drop(harness.resize(rng.random_range(1..=300), rng.random_range(1..=100))),
                1..=3 => drop(harness.resize(rng.random_range(28..90), rng.random_range(8..30))),
                _ if step == 2 => drop(harness.resize(80, 24)),
                _ => {}
            }
            let is_typing = harness.app.key_rows().iter().any(|it| it.keys == "f1");
            let input = match random_input(&mut rng, &mut harness) {
                // It would save to a file of a random name, anywhere.
                Input::Key(Key::Enter) if is_typing => Input::Key(Key::Esc),
                input => input,
            };
            harness.cx().now.steady += Duration::from_secs(1);
            let screen = harness.input(input).screen();
            assert_eq!(harness.screen(), screen, "listing the keys has changed the screen");
            assert!(!screen.contains(|c: char| c.is_control() && c != '\n'), "{screen:?}");
            assert!(display.charset == Charset::Unicode || screen.is_ascii(), "{screen}");
            titles.extend(
                screen
                    .lines()
                    .next()
                    .and_then(|it| it.split_whitespace().next())
                    .map(str::to_owned),
            );
        }
    }
    let expected = "Train Review Course Practise Sprint Mistakes Progress Settings Theme Help qtempo Study Play Games Game Today Puzzles Edit Save Picture Why The";
    for title in expected.split(' ') {
        assert!(titles.contains(title), "{title} in {titles:?}");
    }
}
