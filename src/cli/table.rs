//! Rows of text in aligned columns.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use crate::text::one_line;

/// Writes rows of any text safely. A column that is empty below its heading is left out.
pub(super) fn write<const N: usize>(
    out: &mut impl Write,
    headings: [&str; N],
    rows: impl IntoIterator<Item = [String; N]>,
) -> io::Result<()> {
    let rows: Vec<[String; N]> =
        rows.into_iter().map(|row| row.map(|cell| one_line(&cell))).collect();
    let widths: [Option<usize>; N] = std::array::from_fn(|column| {
        let widest = rows.iter().map(|row| row[column].width()).max().filter(|&width| width > 0);
        widest.map(|width| width.max(headings[column].width()))
    });
    for row in [&headings.map(str::to_owned)].into_iter().chain(&rows) {
        let padded = |(cell, width): (&String, Option<usize>)| {
            Some(format!("{cell}{}", " ".repeat(width? + 2 - cell.width())))
        };
        let line: String = row.iter().zip(widths).filter_map(padded).collect();
        writeln!(out, "{}", line.trim_end())?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::fitted;

    #[test]
    fn wide_characters_keep_the_columns_straight() {
        let mut out = Vec::new();
        let rows = [[&fitted("終盤の練習", 8), "", "1"], ["é\n", "", "2"]];
        write(&mut out, ["Title", "Unused", "N"], rows.map(|row| row.map(str::to_owned))).unwrap();
        assert_eq!(String::from_utf8(out).unwrap(), "Title    N\n終盤...  1\né        2\n");
    }
}
