//! Holds the manual to the screens: its pictures are drawn here, and its table of keys is checked.

use std::fs;
use std::path::Path;

use itertools::Itertools;
use ratatui::buffer::{Buffer, Cell};
use ratatui::style::{Color, Modifier};

use super::{DOORS, furnish};
use crate::puzzle::pack::Pack;
use crate::record::Scoresheet;
use crate::store::Shelved;
use crate::training::{Choice, Plan, Series};
use crate::tui::frame::{Context, Route};
use crate::tui::testing::{Harness, PLAIN};
use crate::tui::theme::{self, Depth, Display};

/// A cell, in the picture's units.
const CELL: (usize, usize) = (10, 20);
const SEALABLE: &str = "a2b8c2c6d1d8e2e5e7f1f6f8g5 / c1d6f7g6h4 / i4 d3 / 1 1 / 1";

/// Its ink and its ground.
fn colours(cell: &Cell) -> [String; 2] {
    let mut colours = [cell.fg, cell.bg].map(|colour| match colour {
        Color::Rgb(..) => colour.to_string(),
        _ => panic!("the dark theme has a colour for everything"),
    });
    colours.rotate_left(cell.modifier.contains(Modifier::REVERSED).into());
    colours
}

/// Blocks are drawn as rectangles, since fonts leave gaps between them.
fn svg(buf: &Buffer) -> String {
    let (width, height) =
        (CELL.0 * usize::from(buf.area.width), CELL.1 * usize::from(buf.area.height));
    let (mut grounds, mut letters) = (String::new(), String::new());
    for (row, cells) in buf.content.chunks(buf.area.width.into()).enumerate() {
        for (half, block) in ["▀", "▄"].into_iter().enumerate() {
            let ground = |cell: &Cell| {
                colours(cell)[usize::from(![block, "█"].contains(&cell.symbol()))].clone()
            };
            let (mut x, y) = (0, CELL.1 * row + half * CELL.1 / 2);
            for (length, fill) in cells.iter().map(ground).dedup_with_count() {
                grounds +=
                    &format!("<path d=\"M{x} {y}h{}v10H{x}\" fill=\"{fill}\"/>", length * CELL.0);
                x += length * CELL.0;
            }
        }
        let written = cells.iter().enumerate().filter(|(_, cell)| !" ▀▄█".contains(cell.symbol()));
        // Each word has its own place, so that a font of another width cannot shift a row.
        let word = |(nth, (at, cell)): &(usize, (usize, &Cell))| {
            (at - nth, colours(cell)[0].clone(), cell.modifier.contains(Modifier::BOLD))
        };
        for ((_, ink, is_bold), run) in &written.enumerate().chunk_by(word) {
            let (places, text): (Vec<_>, String) =
                run.map(|(_, (at, cell))| (at * CELL.0, cell.symbol())).unzip();
            let (y, weight) =
                (CELL.1 * row + 15, if is_bold { " font-weight=\"bold\"" } else { "" });
            let (x, text) = (places[0], html_escape::encode_text(&text));
            letters += &format!("<text x=\"{x}\" y=\"{y}\" fill=\"{ink}\"{weight}>{text}</text>");
        }
        letters += "\n";
        grounds += "\n";
    }
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\">\n\
         <g shape-rendering=\"crispEdges\">\n{grounds}</g>\n\
         <g font-family=\"DejaVu Sans Mono, Menlo, Consolas, monospace\" font-size=\"16.6\">\n{letters}</g>\n</svg>\n"
    )
}

#[test]
fn the_pictures_are_of_todays_screens() {
    let puzzle = |position: &str, ask: &str| {
        let text = format!("title = 'Puzzles'\n[[puzzle]]\nposition = '{position}'\nask = '{ask}'");
        Route::Aside {
            plan: Plan::Pack(Series::new("puzzles", Pack::parse("puzzles", &text).unwrap())),
            flipped: false,
        }
    };
    let game = format!(
        "[White \"Home\"]\n[Black \"Away\"]\n[Position \"{SEALABLE}\"]\ni5 h6h i4 e3 i3 f3 h3 g3 0-1"
    );
    let pictures = [
        ("rules", Route::Rules(Route::Back.into()), "se6h\n"),
        ("count", Route::Train(Plan::Train(Choice::default())), ""),
        ("jump", puzzle("/ / e3 e7 / 0 0 / 1", "verdict"), "w1\n"),
        (
            "walls",
            puzzle("a2a7b1b5c2c7d1d5e8f2f3h2 / a5c3d7e2e4e6 / a7 b5 / 1 1 / 1", "move"),
            "b4v\nm",
        ),
        ("trainer", puzzle(SEALABLE, "move"), "i5\n "),
        ("study", Route::Game(Shelved::new(Scoresheet::read(&game).unwrap()).into()), ""),
    ];
    for (name, route, keys) in pictures {
        let open = |cx: &mut Context| {
            cx.theme = theme::load("dark", &cx.home.themes()).unwrap();
            route
        };
        let mut harness = Harness::hurried(Display { depth: Depth::True, ..PLAIN }, open);
        keys.chars().for_each(|key| _ = harness.settle().write(&key.to_string()));
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("docs/pictures/{name}.svg"));
        let drawn = svg(&harness.settle().buffer());
        if std::env::var("INSTA_UPDATE").is_ok_and(|it| it == "always") {
            fs::write(&path, &drawn).unwrap();
        }
        let kept = fs::read_to_string(path).unwrap().replace("\r\n", "\n");
        assert!(kept == drawn, "{name}.svg no longer shows this:\n{}", harness.screen());
    }
}

#[test]
fn each_key_has_one_row_in_the_reference_which_has_the_word_that_every_screen_gives_it() {
    let reference = include_str!("../../../docs/reference.md");
    let table = reference.split("## Keys").nth(1).and_then(|it| it.split("\n## ").next()).unwrap();
    let rows =
        Vec::from_iter(table.lines().filter_map(|row| row.strip_prefix("| ")?.split_once(" | ")));
    // These spell an answer, or are named in words.
    let is_typed = |keys: &str| ["w b d", "y n", "- +", "?"].contains(&keys);
    let mut seen = Vec::new();
    for door in DOORS {
        let mut harness = Harness::hurried(PLAIN, furnish);
        door.chars().for_each(|key| _ = harness.settle().write(&key.to_string()));
        for row in harness.app.key_rows().into_iter().filter(|it| !is_typed(&it.keys)) {
            for key in row.keys.split(' ').filter(|it| it.len() == 1) {
                let found =
                    Vec::from_iter(rows.iter().filter(|row| row.0.contains(&format!("`{key}`"))));
                let word = row.label.split(' ').next().unwrap_or_default();
                assert!(
                    matches!(found[..], [row] if row.1.contains(word)),
                    "{key} {word} after {door:?}: {found:?}"
                );
                seen.push(key.to_owned());
            }
        }
    }
    assert!(seen.iter().unique().count() > 45, "{seen:?}");
}
