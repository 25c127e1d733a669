//! Words as outlines, from a font that is built in, so that a picture needs none to be installed.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use ttf_parser::{Face, GlyphId, OutlineBuilder};

static FONT: LazyLock<Face> = LazyLock::new(|| {
    Face::parse(dejavu::sans::regular(), 0).expect("the font is built in, and the tests read it")
});

#[derive(Clone, Copy)]
pub(super) enum Align {
    Start,
    Middle,
    End,
}

/// Remembers the letters that were used, whose outlines a document gives once.
#[derive(Default)]
pub(super) struct Lettering(BTreeSet<GlyphId>);

impl Lettering {
    /// `y` is that of the baseline.
    pub fn write(&mut self, text: &str, (x, y): (f32, f32), size: f32, align: Align) -> String {
        let x = x - width(text, size) * f32::from(align as u8) / 2.0;
        let scale = size / f32::from(FONT.units_per_em());
        let (mut letters, mut along) = (String::new(), 0);
        for glyph in text.chars().map(glyph) {
            if FONT.glyph_bounding_box(glyph).is_some() {
                self.0.insert(glyph);
                letters += &format!(r##"<use href="#g{}" x="{along}"/>"##, glyph.0);
            }
            along += advance(glyph);
        }
        format!(r#"<g transform="matrix({scale:.5} 0 0 -{scale:.5} {x:.1} {y:.1})">{letters}</g>"#)
    }

    pub fn definitions(&self) -> String {
        let outline = |&glyph: &GlyphId| {
            let mut path = PathData::default();
            FONT.outline_glyph(glyph, &mut path);
            format!(r#"<path id="g{}" d="{}"/>"#, glyph.0, path.0)
        };
        format!("<defs>{}</defs>", String::from_iter(self.0.iter().map(outline)))
    }
}

/// Whether the font has every letter, and they can simply be set side by side from the left.
pub(super) fn can_write(text: &str) -> bool {
    let is_simple = |c| !matches!(c, '\u{590}'..='\u{fff}' | '\u{fb1d}'..='\u{feff}');
    !text.trim().is_empty() && text.chars().all(|c| is_simple(c) && FONT.glyph_index(c).is_some())
}

/// A line, broken into rows that are no wider than `room`.
pub(super) fn rows(line: &str, size: f32, room: f32) -> Vec<String> {
    let broken = |columns| {
        Vec::from_iter(crate::text::rows(line, columns).into_iter().map(|row| line[row].to_owned()))
    };
    let fits = |rows: &Vec<String>| rows.iter().all(|row| width(row, size) <= room);
    (2..=(2.5 * room / size) as usize).rev().map(broken).find(fits).unwrap_or_default()
}

pub(super) fn width(text: &str, size: f32) -> f32 {
    let units: u32 = text.chars().map(glyph).map(advance).sum();
    units as f32 * size / f32::from(FONT.units_per_em())
}

fn glyph(letter: char) -> GlyphId {
    FONT.glyph_index(letter).unwrap_or_default()
}

fn advance(glyph: GlyphId) -> u32 {
    FONT.glyph_hor_advance(glyph).unwrap_or_default().into()
}

#[derive(Default)]
struct PathData(String);

impl OutlineBuilder for PathData {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0 += &format!("M{x} {y}");
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0 += &format!("L{x} {y}");
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0 += &format!("Q{x1} {y1} {x} {y}");
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0 += &format!("C{x1} {y1} {x2} {y2} {x} {y}");
    }

    fn close(&mut self) {
        self.0.push('Z');
    }
}
