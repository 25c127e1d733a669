//! Lines in and lines out, and the words that are commands.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};

use crate::cli::input::Line;
use crate::cli::{Failure, Outcome};

/// The rest of a longer line is dropped. It is no answer either way.
const LONGEST_LINE: u64 = 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Command {
    Hint,
    Skip,
    Reveal,
    Board,
    Undo,
    Try,
    Help,
    Quit,
}

/// Each command's words, of which the help shows the first two, and what it does.
const COMMANDS: [(Command, &[&str], &str); 8] = [
    (Command::Hint, &["hint", "!"], "get a hint; the puzzle will come back in review"),
    (Command::Skip, &["skip", "s", "next"], "go on without answering, or leave a game"),
    (Command::Reveal, &["reveal", "r", "give up"], "give up and see the answer"),
    (Command::Board, &["board", "p"], "repeat the position"),
    (Command::Undo, &["undo", "u"], "take back your last move in a game"),
    (Command::Try, &["try", "t"], "play the last puzzle that you answered against the solver"),
    (Command::Help, &["help", "?"], "list these commands"),
    (Command::Quit, &["quit", "q", "exit"], "stop"),
];

impl Command {
    pub fn read(line: &str) -> Option<Command> {
        let line = line.to_lowercase();
        COMMANDS.iter().find(|(_, words, _)| words.contains(&&*line)).map(|row| row.0)
    }

    pub fn help() -> impl Iterator<Item = String> {
        COMMANDS.iter().map(|(_, words, help)| format!("{} or {}: {help}.", words[0], words[1]))
    }
}

pub(super) enum Typed {
    Command(Command),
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

    pub fn say(&mut self, line: impl Display) -> Outcome {
        self.has_written = true;
        Ok(writeln!(io::stdout(), "{line}")?)
    }

    /// Lines with a blank one before them. They are not wrapped, so that each reads as a whole.
    pub fn paragraph(&mut self, lines: impl IntoIterator<Item = impl Display>) -> Outcome {
        if self.has_written {
            self.say("")?;
        }
        lines.into_iter().try_for_each(|line| self.say(line))
    }

    /// The next line, trimmed, or `None` at the end of the input.
    pub fn line(&mut self) -> Result<Option<String>, Failure> {
        Ok(Line::read(LONGEST_LINE)?.map(|line| line.text()))
    }

    /// The next line that is not blank. The end of the input is a `quit`.
    pub fn typed(&mut self) -> Result<Typed, Failure> {
        while let Some(line) = self.line()? {
            if !line.is_empty() {
                return Ok(Command::read(&line).map_or(Typed::Text(line), Typed::Command));
            }
        }
        Ok(Typed::Command(Command::Quit))
    }
}
