//! Reading a file without trusting it to be short, or to be a file.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::mpsc;
use std::time::Duration;

use super::{Diagnostic, Faults, Source};

/// How long a named pipe may take to get a writer.
const PIPE_PATIENCE: Duration = Duration::from_secs(2);

/// Reads and decodes a file of at most `max_bytes`.
pub(crate) fn read(path: &Path, max_bytes: u64) -> Result<Source, Faults> {
    decode(&path.display().to_string(), &read_bytes(path, max_bytes)?)
}

/// Reads UTF-8, or the UTF-16 that a byte-order mark announces.
pub(crate) fn decode(name: &str, bytes: &[u8]) -> Result<Source, Faults> {
    let (text, _, is_damaged) = encoding_rs::UTF_8.decode(bytes);
    let source = Source::new(name, &text);
    if !is_damaged {
        return Ok(source);
    }
    let mut damage = source.text().match_indices(char::REPLACEMENT_CHARACTER);
    let span = damage.next().map(|(at, mark)| at..at + mark.len());
    let fault = Diagnostic::error(span, "this is not UTF-8 or UTF-16 text")
        .fix("save the file again, and choose UTF-8 as its encoding");
    Err(Faults::one(&source, &fault))
}

/// For files in which only ASCII has a meaning: what cannot be decoded becomes U+FFFD.
pub(crate) fn decode_lossy(name: &str, bytes: &[u8]) -> Source {
    Source::new(name, &encoding_rs::UTF_8.decode(bytes).0)
}

pub(crate) fn read_bytes(path: &Path, max_bytes: u64) -> Result<Vec<u8>, Faults> {
    let name = path.display().to_string();
    let failed = |error| unreadable(&name, &error);
    let metadata = path.metadata().map_err(failed)?;
    if metadata.is_dir() {
        return Err(Faults::of_file(
            &name,
            &Diagnostic::error(None, "this is a folder, not a file"),
        ));
    }
    if metadata.len() > max_bytes {
        return Err(too_large(&name, max_bytes));
    }
    let file = if metadata.is_file() { File::open(path) } else { open_pipe(path) };
    read_stream(&name, file.map_err(failed)?, max_bytes)
}

/// Reads to the end, but stops as soon as there is more than `max_bytes`.
pub(crate) fn read_stream(name: &str, from: impl Read, max_bytes: u64) -> Result<Vec<u8>, Faults> {
    let mut bytes = Vec::new();
    from.take(max_bytes + 1).read_to_end(&mut bytes).map_err(|error| unreadable(name, &error))?;
    if bytes.len() as u64 > max_bytes { Err(too_large(name, max_bytes)) } else { Ok(bytes) }
}

/// Opening a pipe blocks until it has a writer, which may be never.
fn open_pipe(path: &Path) -> io::Result<File> {
    let (sender, opened) = mpsc::channel();
    let path = path.to_owned();
    std::thread::Builder::new().spawn(move || sender.send(File::open(path)))?;
    let silent = |_| Err(io::Error::other("it is a pipe that nothing writes to"));
    opened.recv_timeout(PIPE_PATIENCE).unwrap_or_else(silent)
}

fn unreadable(name: &str, error: &io::Error) -> Faults {
    let cause = match error.kind() {
        io::ErrorKind::NotFound => "there is no such file".to_owned(),
        _ => format!("cannot read the file: {error}"),
    };
    Faults::of_file(name, &Diagnostic::error(None, cause))
}

fn too_large(name: &str, max_bytes: u64) -> Faults {
    let limit = match max_bytes >> 20 {
        0 => format!("{} kB", max_bytes >> 10),
        megabytes => format!("{megabytes} MB"),
    };
    let fault = Diagnostic::error(None, format!("the file is larger than the limit of {limit}"));
    Faults::of_file(name, &fault.fix("if it is the file that you meant, split or shorten it"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_marked_encoding_reads_the_same() {
        let marked = "\u{feff}a = 'é漢🙂'\r\nb\r\n";
        let wide = [u16::to_le_bytes, u16::to_be_bytes];
        let wide = wide.map(|order| marked.encode_utf16().flat_map(order).collect::<Vec<u8>>());
        for bytes in [marked.as_bytes(), &marked.as_bytes()[3..], &wide[0], &wide[1]] {
            assert_eq!(decode("a", bytes).unwrap().text(), "a = 'é漢🙂'\nb\n");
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
