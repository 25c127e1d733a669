use resvg::tiny_skia::Pixmap;
use resvg::usvg::roxmltree::Document;

use super::*;
use crate::game::testing::position;
use crate::puzzle::pack::Pack;

const AWKWARD: &str = "</title><script>a</script> & \"q\" ]]> 漢\u{ffff}\x1b";

fn picture(text: &str) -> Picture {
    Picture { figure: Figure::new(position(text)), title: None, caption: vec![], remarks: vec![] }
}

fn pixels(picture: &Picture) -> Pixmap {
    Pixmap::decode_png(&picture.bytes(Format::Png)).unwrap()
}

/// The box around the pixels in which two pictures differ, in units of the drawing.
fn difference(one: &Picture, other: &Picture) -> [u32; 4] {
    let (one, other) = (pixels(one), pixels(other));
    let differing = (0..).zip(one.pixels().iter().zip(other.pixels())).filter(|(_, (a, b))| a != b);
    let points = differing.map(|(at, _)| (at % one.width() / 2, at / one.width() / 2));
    points.fold([u32::MAX, u32::MAX, 0, 0], |[left, top, right, bottom], (x, y)| {
        [left.min(x), top.min(y), right.max(x), bottom.max(y)]
    })
}

#[test]
fn a_wall_lies_between_its_four_squares_either_way_up() {
    for flipped in [false, true] {
        let turned = |text| {
            let mut picture = picture(text);
            picture.figure.flipped = flipped;
            picture
        };
        let empty = turned("/ / c3 e9 / 0 0 / 1");
        // The pawn's two places are the wall's opposite corners.
        let [left, top, right, bottom] = difference(&empty, &turned("/ / d4 e9 / 0 0 / 1"));
        let [x, y] = [(left + right) / 2, (top + bottom) / 2];
        let across = difference(&empty, &turned("c3 / / c3 e9 / 0 0 / 1"));
        assert_eq!(across, [x - 44, y - 4, x + 45, y + 5]);
        let upright = difference(&empty, &turned("/ c3 / c3 e9 / 0 0 / 1"));
        assert_eq!(upright, [x - 4, y - 44, x + 5, y + 45]);
        assert_eq!(x < 260 && y > 300, !flipped);
    }
}

#[test]
fn the_hands_and_the_mover_show_on_boards_of_every_shape_without_a_font() {
    for size in ["3x3", "3x11", "11x3", "11x11"] {
        let board = |rest: &str| picture(&format!("/ / a1 b3 / {rest} / {size}"));
        let plain = pixels(&board("0 0 / 1"));
        for rest in ["1 0 / 1", "0 10 / 1", "0 0 / 2"] {
            assert!(pixels(&board(rest)) != plain, "{rest} on {size}");
        }
        assert!(!board("0 0 / 1").svg().contains("<text"));
    }
}

#[test]
fn an_authors_words_stay_text_in_svg_and_html() {
    let (title, remarks) = (Some(AWKWARD.to_owned()), vec![AWKWARD.to_owned()]);
    let picture = Picture { title, remarks, ..picture("/ / e3 e7 / 0 0 / 1") };
    let svg = picture.svg();
    let document = Document::parse(&svg).unwrap();
    let text = |tag| document.descendants().find(|it| it.has_tag_name(tag))?.text();
    let kept = AWKWARD.replace(['\u{ffff}', '\x1b'], "\u{fffd}");
    assert_eq!((text("title"), text("script")), (Some(&*kept), None));
    assert!(text("desc").unwrap().ends_with(&kept) && pixels(&picture).width() > 1000);

    let keys = |keys: &[&str]| {
        String::from_iter(keys.iter().map(|key| format!("{key} = '<script>{key}\"&'\n")))
    };
    let credits = ["author", "source", "description"];
    let text = format!(
        "{}{}[[board]]\nmoves = 'e2'\n{}[[puzzle]]\nmoves = 'e2'\n{}{}",
        keys(&["lesson"]),
        keys(&credits),
        keys(&["text"]),
        keys(&["title", "hint", "note", "tags"]),
        keys(&credits),
    );
    let pack = Pack::parse("a", &text).unwrap();
    let task =
        Task { number: 1, puzzle: &pack.puzzles[0], solved: None, reasons: vec![], advice: None };
    let html = Worksheet { title: AWKWARD, pack: &pack, tasks: vec![task] }.html();
    assert!(!html.contains("<script") && !html.contains('\x1b') && !html.contains("http"));
    for key in ["lesson", "text", "title", "hint", "note", "tags"].iter().chain(&credits) {
        assert!(html.contains(&format!("&lt;script&gt;{key}&quot;&amp;")), "{key}");
    }
}
