//! The terminal's bytes, read and cut into events. `crossterm`'s own reader never returns from a
//! closed terminal, stalls on a burst, and reads Esc before a mouse report as typed digits.

use std::fs::File;
use std::io::{self, Read};
use std::os::fd::AsFd;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;
use std::{iter, mem, thread};

use nix::sys::select::{FdSet, select};

use super::events::Event;
use super::job_control;
use crate::tui::frame::{Input, Key};

const ESC: u8 = 0x1b;
const PASTE: &[u8] = b"\x1b[200~";

/// Draws one glyph of ambiguous width at the start of row 2, and asks where the cursor then is.
pub(super) const WIDTH_QUESTION: &str = "\x1b[2;1H─\x1b[6n";
const WIDE_ANSWER: &[u8] = b"\x1b[2;3R";

/// Every event as it comes, up to an error.
pub(super) fn events() -> impl Iterator<Item = Event> {
    let (sender, chunks) = mpsc::channel();
    thread::spawn(move || read(&sender).or_else(|error| sender.send(Err(error))));
    let term = std::env::var("TERM").unwrap_or_default();
    let is_relayed = term.starts_with("tmux")
        || term.starts_with("screen")
        || std::env::var_os("TMUX").is_some();
    let mut decoder = Decoder { is_relayed, pending: Vec::new() };
    iter::from_fn(move || decoder.next_batch(&chunks)).flatten()
}

fn read(chunks: &Sender<io::Result<Vec<u8>>>) -> io::Result<()> {
    crate::signals::fail_reads_in_background()?;
    let mut terminal = match io::IsTerminal::is_terminal(&io::stdin()) {
        true => io::stdin().as_fd().try_clone_to_owned()?.into(),
        false => File::open("/dev/tty")?,
    };
    let mut buffer = vec![0; 1 << 16];
    loop {
        match await_input(&terminal).and_then(|()| terminal.read(&mut buffer)) {
            Ok(length @ 1..) => {
                chunks.send(Ok(buffer[..length].to_vec())).map_err(io::Error::other)?
            }
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            // The terminal is still there, so another job has it for now.
            _ if job_control::foreground().is_some() => thread::sleep(Duration::from_millis(50)),
            _ => return Err(io::Error::other("it was closed")),
        }
    }
}

/// Only the start of a read checks which job has the terminal. One that was left waiting would take
/// what is typed at the shell's prompt, if a wrapper stops a moment before this process does.
fn await_input(terminal: &File) -> io::Result<()> {
    let mut readable = FdSet::new();
    readable.insert(terminal.as_fd());
    Ok(select(None, &mut readable, None, None, None).map(drop)?)
}

#[derive(Default)]
struct Decoder {
    /// The start of an event.
    pending: Vec<u8>,
    /// tmux holds Esc back, and sends it with the next key as if that were typed with Alt. No screen
    /// has a use for Alt, so there they are two keys.
    is_relayed: bool,
}

impl Decoder {
    fn next_batch(&mut self, chunks: &Receiver<io::Result<Vec<u8>>>) -> Option<Vec<Event>> {
        let chunk = match self.patience().map(|patience| chunks.recv_timeout(patience)) {
            Some(Err(RecvTimeoutError::Timeout)) => {
                return Some(Vec::from_iter(self.end()));
            }
            Some(received) => received.ok()?,
            None => chunks.recv().ok()?,
        };
        Some(match chunk {
            Ok(bytes) => bytes.into_iter().flat_map(|byte| self.push(byte)).flatten().collect(),
            Err(error) => vec![Event::Failed(error)],
        })
    }

    /// How long to wait for the rest of an event.
    fn patience(&self) -> Option<Duration> {
        match &self.pending[..] {
            [] => None,
            [ESC] => Some(Duration::from_millis(25)),
            start if start.starts_with(PASTE) => Some(Duration::from_secs(10)),
            _ => Some(Duration::from_millis(500)),
        }
    }

    fn push(&mut self, byte: u8) -> [Option<Event>; 2] {
        if byte == ESC && !self.pending.starts_with(PASTE) {
            let before = self.end();
            self.pending.push(ESC);
            return [before, None];
        }
        let is_lone = self.is_relayed && self.pending == [ESC] && !b"[O".contains(&byte);
        let escape = if is_lone { self.end() } else { None };
        self.pending.push(byte);
        [escape, self.complete()]
    }

    fn complete(&mut self) -> Option<Event> {
        if self.pending == WIDE_ANSWER {
            self.pending.clear();
            return Some(Event::WideGlyphs);
        }
        match terminput::Event::parse_from(&self.pending) {
            Ok(None) => None,
            parsed => {
                self.pending.clear();
                terminput_crossterm::to_crossterm(parsed.ok()??).ok().map(Event::from)
            }
        }
    }

    /// Takes what is pending as all that there is. Only Esc means something then.
    fn end(&mut self) -> Option<Event> {
        (mem::take(&mut self.pending) == [ESC]).then_some(Event::Input(Input::Key(Key::Esc)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn inputs(bytes: &str) -> Vec<Input> {
        let mut decoder = Decoder::default();
        let input = |event| if let Event::Input(input) = event { Some(input) } else { None };
        let events = Vec::from_iter(bytes.bytes().flat_map(|byte| decoder.push(byte)).flatten());
        events.into_iter().chain(decoder.end()).filter_map(input).collect()
    }

    #[test]
    fn bytes_become_the_inputs_that_were_meant() {
        use Key::*;
        for (bytes, keys) in [
            (
                "é \r\n\t\x1b[Z\x7f\x08",
                &[Char('é'), Space, Enter, Enter, Tab, BackTab, Backspace, Backspace][..],
            ),
            ("\x1b\x1b\x1b[A\x1bOP\x1b[6~\x1b", &[Esc, Esc, Up, F1, PgDn, Esc]),
            ("A\x1bb\x1b\r\x1b\x03", &[Char('A'), Ctrl('c')]),
            ("\x1b[1;\x1b[<65;1;1M", &[WheelDown]),
        ] {
            assert_eq!(inputs(bytes), Vec::from_iter(keys.iter().copied().map(Input::Key)));
        }
        assert_eq!(inputs("\x1b\x1b[<35;12;5M"), [Input::Key(Esc), Input::Hover((11, 4).into())]);
        assert_eq!(inputs("\x1b[200~a\x1b[Ab\x1b[201~"), [Input::Paste("a\x1b[Ab".into())]);
    }
}
