//! Lines in and lines out, and the words that are commands.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

use crate::cli::input::TypedLine;
use crate::cli::{Done, Failure};
use crate::signals::{self, Signal};
use crate::text::listed;

/// The rest of a longer line is dropped. It is no answer either way.
const LONGEST_LINE: u64 = 1024;

/// A line of input: a command, or else text that may be an answer.
pub(super) enum Typed {
    Text(String),
    Hint,
    Skip,
    Reveal,
    Board,
    Undo,
    Try,
    Spar,
    Resign,
    Lesson,
    Walls,
    Rules,
    Help,
    Quit,
}

/// Each command's words, and what it does.
const WORDS: [(Typed, &[&str], &str); 13] = [
    (Typed::Hint, &["hint", "!"], "get a hint; the puzzle will come back in review"),
    (Typed::Skip, &["skip", "s", "next"], "go on without answering, or leave a game"),
    (Typed::Reveal, &["reveal", "r", "give up"], "give up and see the answer"),
    (Typed::Board, &["board", "p"], "repeat the position"),
    (Typed::Undo, &["undo", "u"], "take back your last move in a game"),
    (Typed::Try, &["try", "t"], "play the last puzzle that you answered against the solver"),
    (Typed::Spar, &["spar", "bot"], "play on from that puzzle against the bot"),
    (Typed::Resign, &["resign", "x"], "end a game against the bot, and see its analysis"),
    (Typed::Lesson, &["lesson", "l"], "read the lesson on the puzzle's idea"),
    (Typed::Walls, &["walls", "m"], "name each side's best wall, once the puzzle is answered"),
    (Typed::Rules, &["rules", "how"], "learn the rules, move by move"),
    (Typed::Help, &["help", "?"], "list these commands"),
    (Typed::Quit, &["quit", "q", "exit"], "stop"),
];

pub(super) fn help() -> [String; 13] {
    WORDS.map(|(_, words, help)| format!("{} or {}: {help}.", words[0], listed(&words[1..], "or")))
}

pub(super) struct Console {
    has_written: bool,
    /// Lines are read on a thread of their own, so that a signal can end the wait for one.
    requests: Sender<()>,
    lines: Receiver<Result<Option<TypedLine>, Failure>>,
    has_unsaved: Arc<AtomicBool>,
}

impl Console {
    pub fn new() -> Console {
        let ((requests, requested), (sender, lines)) = (mpsc::channel(), mpsc::channel());
        let (has_unsaved, interrupt) = (Arc::<AtomicBool>::default(), sender.clone());
        let is_needed = has_unsaved.clone();
        // A second Ctrl-C ends the program at once, whatever it is busy with.
        signals::listen(move |signal| match signal {
            Signal::End(end) if is_needed.fetch_and(!end.is_ctrl_c(), Ordering::SeqCst) => {
                interrupt.send(Err(Failure::Signalled(end))).is_ok()
            }
            _ => false,
        });
        let read =
            move |()| sender.send(TypedLine::read(&mut io::stdin().lock(), LONGEST_LINE)).ok();
        thread::spawn(move || requested.iter().try_for_each(read));
        Console { has_written: false, requests, lines, has_unsaved }
    }

    /// While there is, a signal fails the next read in place of ending the program.
    pub fn set_unsaved(&self, has_unsaved: bool) {
        self.has_unsaved.store(has_unsaved, Ordering::SeqCst);
    }

    pub fn is_interactive(&self) -> bool {
        io::stdin().is_terminal()
    }

    pub fn say(&mut self, line: impl Display) -> Done {
        self.has_written = true;
        Ok(writeln!(io::stdout(), "{line}")?)
    }

    /// Lines with a blank one before them. They are not wrapped, so that each reads as a whole.
    pub fn paragraph(&mut self, lines: impl IntoIterator<Item = impl Display>) -> Done {
        if self.has_written {
            self.say("")?;
        }
        lines.into_iter().try_for_each(|line| self.say(line))
    }

    /// The next line, trimmed, or `None` at the end of the input.
    pub fn line(&mut self) -> Result<Option<String>, Failure> {
        let _ = self.requests.send(());
        Ok(self.lines.recv().unwrap_or(Ok(None))?.map(|line| line.text))
    }

    /// The next line, which may be blank. `quit` and the end of the input are a [`Failure::Quit`].
    pub fn reply(&mut self) -> Result<Typed, Failure> {
        let line = self.line()?.ok_or(Failure::Quit)?;
        let word = line.to_lowercase();
        match WORDS.into_iter().find(|(_, words, _)| words.contains(&&*word)) {
            Some((Typed::Quit, ..)) => Err(Failure::Quit),
            Some((command, ..)) => Ok(command),
            None => Ok(Typed::Text(line)),
        }
    }

    /// The next [`Console::reply`] that is not blank.
    pub fn typed(&mut self) -> Result<Typed, Failure> {
        loop {
            match self.reply()? {
                Typed::Text(text) if text.is_empty() => {}
                typed => return Ok(typed),
            }
        }
    }
}
