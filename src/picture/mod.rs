//! Boards as SVG and PNG, and worksheets.

mod board;
mod lettering;
#[cfg(test)]
mod tests;
mod worksheet;

use std::path::Path;

use resvg::{tiny_skia, usvg};

pub(crate) use board::Figure;
pub(crate) use worksheet::{Task, Worksheet};

use crate::text::{fitted, printable};
use board::WOOD;
use lettering::{Align, Lettering};

const MARGIN: f32 = 16.0;
/// Pixels of a PNG for each unit of the drawing: sharp on a phone, and still a small file.
const PNG_SCALE: f32 = 2.0;
/// Characters. A longer title would push the board out of a chat's preview.
const LONGEST_TITLE: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Svg,
    Png,
}

impl Format {
    pub fn of(path: &Path) -> Option<Format> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "svg" => Some(Format::Svg),
            "png" => Some(Format::Png),
            _ => None,
        }
    }
}

/// One board, with words above and below it.
#[derive(Clone)]
pub(crate) struct Picture {
    pub figure: Figure,
    pub title: Option<String>,
    /// Each from a new line. Like the title, one that the font cannot write is not drawn.
    pub caption: Vec<String>,
    /// The author's, which only an SVG carries, as its description.
    pub remarks: Vec<String>,
}

impl Picture {
    pub fn bytes(&self, format: Format) -> Vec<u8> {
        match format {
            Format::Svg => self.svg().into_bytes(),
            Format::Png => png(&self.svg()).expect("the tests draw boards of every size"),
        }
    }

    /// The title and the lines of the caption that are not drawn.
    pub fn unwritable(&self) -> impl Iterator<Item = &String> {
        let title =
            self.title.iter().filter(|it| !lettering::can_write(&fitted(it, LONGEST_TITLE)));
        let caption = self.caption.iter().filter(|it| !lettering::can_write(it));
        title.chain(caption).filter(|it| !it.trim().is_empty())
    }

    fn svg(&self) -> String {
        let (mut lettering, (width, height)) = (Lettering::default(), self.figure.extent());
        let shown = fitted(self.title.as_deref().unwrap_or_default(), LONGEST_TITLE);
        let (mut body, mut y) = (String::new(), 0.0);
        let mut paragraph = |text: &str, size: f32, y: &mut f32, lettering: &mut Lettering| {
            for row in lettering::rows(text, size, width) {
                *y += 1.4 * size;
                body += &lettering.write(&row, (width / 2.0, *y - 0.4 * size), size, Align::Middle);
            }
        };
        if lettering::can_write(&shown) {
            paragraph(&shown, 22.0, &mut y, &mut lettering);
        }
        let board = format!(
            r#"<g transform="translate(0 {y})">{}</g>"#,
            self.figure.draw(&WOOD, &mut lettering)
        );
        y += height + 4.0;
        let caption = self.caption.iter().filter(|it| lettering::can_write(it));
        for line in self.figure.legend.in_words.iter().chain(caption) {
            paragraph(line, 17.0, &mut y, &mut lettering);
        }
        let (width, height) = (width + 2.0 * MARGIN, (y + 2.0 * MARGIN).ceil());
        let name = self.title.clone().unwrap_or_else(|| "A Quoridor position".to_owned());
        let words = [self.figure.in_words(), self.caption.clone(), self.remarks.clone()].concat();
        format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img">
<title>{}</title>
<desc>{}</desc>
{}
<rect width="{width}" height="{height}" fill="#fff"/>
<g transform="translate({MARGIN} {MARGIN})" fill="#222">{board}{body}</g>
</svg>
"##,
            escaped(&name),
            escaped(&words.join("\n")),
            lettering.definitions(),
        )
    }
}

fn png(svg: &str) -> Option<Vec<u8>> {
    let tree = usvg::Tree::from_str(svg, &Default::default(), &Default::default()).ok()?;
    let size = tree.size().to_int_size().scale_by(PNG_SCALE)?;
    let mut pixels = tiny_skia::Pixmap::new(size.width(), size.height())?;
    let scale = tiny_skia::Transform::from_scale(PNG_SCALE, PNG_SCALE);
    resvg::render(&tree, scale, &mut pixels.as_mut());
    pixels.encode_png().ok()
}

/// Anyone's text, fit to stand between tags or in a quoted attribute, in HTML and in XML.
fn escaped(text: &str) -> String {
    // Right-to-left text often has marks of direction, which `dir="auto"` makes needless.
    let text = text.replace(['\u{200e}', '\u{200f}', '\u{61c}'], "");
    // XML has no way to write these two.
    let text = printable(&text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    html_escape::encode_quoted_attribute(&text).into_owned()
}
