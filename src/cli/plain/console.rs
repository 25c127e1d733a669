//! Lines in and lines out, and the words that are commands.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};

use crate::cli::input::Line;
use crate::cli::{Done, Failure};

/// The rest of a longer line is dropped. It is no answer either way.
const LONGEST_LINE: u64 = 1024;

/// A word that is no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Word {
    Hint,
    Skip,
    Reveal,
    Board,
    Undo,
    Try,
    Spar,
    Resign,
    Help,
    Quit,
}

/// Each command's words, of which the help shows the first two, and what it does.
const WORDS: [(Word, &[&str], &str); 10] = [
    (Word::Hint, &["hint", "!"], "get a hint; the puzzle will come back in review"),
    (Word::Skip, &["skip", "s", "next"], "go on without answering, or leave a game"),
    (Word::Reveal, &["reveal", "r", "give up"], "give up and see the answer"),
    (Word::Board, &["board", "p"], "repeat the position"),
    (Word::Undo, &["undo", "u"], "take back your last move in a game"),
    (Word::Try, &["try", "t"], "play the last puzzle that you answered against the solver"),
    (Word::Spar, &["spar", "bot"], "play on from that puzzle against the bot"),
    (Word::Resign, &["resign", "x"], "end a game against the bot, and see its review"),
    (Word::Help, &["help", "?"], "list these commands"),
    (Word::Quit, &["quit", "q", "exit"], "stop"),
];

impl Word {
    pub fn read(line: &str) -> Option<Word> {
        let line = line.to_lowercase();
        WORDS.iter().find(|(_, words, _)| words.contains(&&*line)).map(|row| row.0)
    }

    pub fn help() -> impl Iterator<Item = String> {
        WORDS.iter().map(|(_, words, help)| format!("{} or {}: {help}.", words[0], words[1]))
    }
}

pub(super) enum Typed {
    Word(Word),
    Text(String),
}

pub(super) struct Console {
    has_written: bool,
}

impl Console {
    pub fn new() -> Console {
        Console { has_written: false }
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
        Ok(Line::read(&mut io::stdin().lock(), LONGEST_LINE)?.map(|line| line.text))
    }

    /// The next line that is not blank. The end of the input is a `quit`.
    pub fn typed(&mut self) -> Result<Typed, Failure> {
        while let Some(line) = self.line()? {
            if !line.is_empty() {
                return Ok(Word::read(&line).map_or(Typed::Text(line), Typed::Word));
            }
        }
        Ok(Typed::Word(Word::Quit))
    }
}
