//! The ways in which editors turn text into bytes.

use super::{Diagnostic, Faults, Source};

/// How a file was saved, so that it can be saved again in the same way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Encoding {
    units: Units,
    marked: bool,
    crlf: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Units {
    #[default]
    Utf8,
    Utf16LittleEndian,
    Utf16BigEndian,
}

impl Units {
    /// Without a byte-order mark, UTF-16 shows in the zero bytes of its first two characters.
    fn of(bytes: &[u8]) -> Units {
        match bytes {
            [0xff, 0xfe, ..] | [1..=0xff, 0, 1..=0xff, 0, ..] => Units::Utf16LittleEndian,
            [0xfe, 0xff, ..] | [0, 1..=0xff, 0, 1..=0xff, ..] => Units::Utf16BigEndian,
            _ => Units::Utf8,
        }
    }
}

impl Encoding {
    pub fn of(bytes: &[u8]) -> Encoding {
        let (text, _) = characters(bytes);
        let (marked, crlf) = (text.starts_with('\u{feff}'), text.contains("\r\n"));
        Encoding { units: Units::of(bytes), marked, crlf }
    }

    pub fn encode(self, text: &str) -> Vec<u8> {
        let mut text = if self.crlf { text.replace('\n', "\r\n") } else { text.to_owned() };
        if self.marked {
            text.insert(0, '\u{feff}');
        }
        match self.units {
            Units::Utf8 => text.into_bytes(),
            Units::Utf16LittleEndian => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Units::Utf16BigEndian => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        }
    }
}

/// The text, with U+FFFD for what cannot be decoded, and where the first of those is.
fn characters(bytes: &[u8]) -> (String, Option<usize>) {
    let unit = match Units::of(bytes) {
        Units::Utf16LittleEndian => u16::from_le_bytes,
        Units::Utf16BigEndian => u16::from_be_bytes,
        Units::Utf8 => {
            let damage = str::from_utf8(bytes).err().map(|fault| fault.valid_up_to());
            return (String::from_utf8_lossy(bytes).into_owned(), damage);
        }
    };
    let (pairs, odd_byte) = bytes.as_chunks();
    let decoded = char::decode_utf16(pairs.iter().map(|&pair| unit(pair))).map(Result::ok);
    let (mut text, mut damage) = (String::new(), None);
    for character in decoded.chain(odd_byte.iter().map(|_| None)) {
        if character.is_none() {
            damage.get_or_insert(text.len());
        }
        text.push(character.unwrap_or(char::REPLACEMENT_CHARACTER));
    }
    (text, damage)
}

/// Reads UTF-8 or UTF-16. Which older code page a file is in cannot be told, so those are refused.
pub(crate) fn decode(name: &str, bytes: &[u8]) -> Result<Source, Faults> {
    let (text, damage) = characters(bytes);
    let source = Source::new(name, &text);
    let Some(damage) = damage else { return Ok(source) };
    let at = Source::new(name, &text[..damage]).text().len();
    let span = at..at + char::REPLACEMENT_CHARACTER.len_utf8();
    let fault = Diagnostic::error(span, "this is not UTF-8 or UTF-16 text")
        .fix("save the file again, and choose UTF-8 as its encoding");
    Err(Faults::one(&source, &fault))
}

/// For files in which only ASCII has a meaning: what cannot be decoded becomes U+FFFD.
pub(crate) fn decode_lossy(name: &str, bytes: &[u8]) -> Source {
    Source::new(name, &characters(bytes).0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_reads_the_same_and_is_recognised() {
        let text = "a = 'é漢🙂'\nb\n";
        for units in [Units::Utf8, Units::Utf16LittleEndian, Units::Utf16BigEndian] {
            for (marked, crlf) in [(false, false), (false, true), (true, false), (true, true)] {
                let encoding = Encoding { units, marked, crlf };
                let bytes = encoding.encode(text);
                assert_eq!(decode("a", &bytes).unwrap().text(), text);
                assert_eq!(Encoding::of(&bytes), encoding);
            }
        }
    }

    #[test]
    fn damage_is_located() {
        let place = |bytes: &[u8]| decode("a", bytes).unwrap_err().summary().to_owned();
        assert_eq!(place(b"\xef\xbb\xbfx\r\ncaf\xe9"), "a:2:4: this is not UTF-8 or UTF-16 text");
        assert!(place(b"\xff\xfex\0\0\xd8y\0").starts_with("a:1:2:"));
        assert!(place(b"\xff\xfex\0y").starts_with("a:1:2:"));
        assert_eq!(decode_lossy("a", b"caf\xe9").text(), "caf\u{fffd}");
    }
}
