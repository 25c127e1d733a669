//! Frames on their way to the terminal.

use std::io::{self, Write};

/// Holds a frame back, so that it arrives in one piece. It also gives the first sixteen colours their
/// basic codes: `crossterm` writes them as `38;5;N`, which a terminal with only those may not know.
#[derive(Default)]
pub(super) struct Frames(Vec<u8>);

impl Write for Frames {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        let frame = with_basic_codes(&String::from_utf8_lossy(&self.0));
        self.0.clear();
        let mut out = io::stdout().lock();
        out.write_all(frame.as_bytes())?;
        out.flush()
    }
}

fn with_basic_codes(frame: &str) -> String {
    let mut pieces = frame.split("\x1b[");
    let mut rewritten = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let end = piece.find(|c: char| !c.is_ascii_digit() && c != ';').unwrap_or(piece.len());
        let (codes, rest) = piece.split_at(end);
        rewritten += "\x1b[";
        match rest.starts_with('m') && codes.contains("8;5;") {
            true => rewritten += &basic(&Vec::from_iter(codes.split(';'))).join(";"),
            false => rewritten += codes,
        }
        rewritten += rest;
    }
    rewritten
}

fn basic(codes: &[&str]) -> Vec<String> {
    let taken = match codes {
        [] => return Vec::new(),
        ["38" | "48" | "58", "2", _, _, _, ..] => 5,
        ["38" | "48" | "58", "5", _, ..] => 3,
        _ => 1,
    };
    let first = match (&codes[..taken], codes[taken - 1].parse::<u8>()) {
        ([layer @ ("38" | "48"), _, _], Ok(colour @ ..16)) => {
            let black = if *layer == "38" { 30 } else { 40 };
            (black + colour % 8 + colour / 8 * 60).to_string()
        }
        (others, _) => others.join(";"),
    };
    [vec![first], basic(&codes[taken..])].concat()
}

#[test]
fn only_the_first_sixteen_colours_are_rewritten() {
    assert_eq!(
        with_basic_codes("\x1b[38;5;1;48;5;12m38;5;1m\x1b[38;2;38;5;1;48;5;16m\x1b[38;5H"),
        "\x1b[31;104m38;5;1m\x1b[38;2;38;5;1;48;5;16m\x1b[38;5H"
    );
}
