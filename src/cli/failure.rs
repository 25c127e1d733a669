//! How a command fails, and what it says on standard error.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use crate::signals::End;
use crate::store::file::SaveError;
use crate::text::printable;

/// How a command, or a step of one, went.
pub(super) type Done = Result<(), Failure>;

#[derive(Debug)]
pub(super) enum Failure {
    /// A fault in the input or the surroundings, with its cause and its place. Exit status 1.
    Fault(String),
    /// Faults that the command has already described. Exit status 1.
    Reported,
    /// Flags that do not go together. Exit status 2.
    Usage(String),
    /// The player typed `quit`, or the answers ran out. Exit status 0.
    Quit,
    /// Ctrl-C ended the work early. Exit status 130, as a shell would give.
    Interrupted,
    /// A signal asked for the end, and all has been saved since.
    Signalled(End),
    /// Standard output could not be written. Map an error on any other file to a `Fault`.
    Output(io::Error),
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Failure {
        Failure::Output(error)
    }
}

impl From<String> for Failure {
    fn from(cause: String) -> Failure {
        Failure::Fault(cause)
    }
}

impl From<SaveError> for Failure {
    fn from(error: SaveError) -> Failure {
        Failure::fault(error)
    }
}

impl Failure {
    pub fn fault(cause: impl Display) -> Failure {
        Failure::Fault(cause.to_string())
    }

    pub fn report(self) -> ExitCode {
        let (cause, status) = match self {
            // The reader has seen enough, as with `| head`.
            Failure::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => (None, 0),
            Failure::Output(error) => (Some(format!("cannot write the output: {error}")), 1),
            Failure::Fault(cause) => (Some(cause), 1),
            Failure::Reported => (None, 1),
            Failure::Quit => (None, 0),
            Failure::Interrupted => (None, 130),
            Failure::Signalled(end) => {
                end.obey();
                (None, 1)
            }
            Failure::Usage(cause) => (Some(cause), 2),
        };
        if let Some(cause) = cause {
            notice(format_args!("error: {cause}"));
        }
        ExitCode::from(status)
    }
}

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic if that is closed.
pub(super) fn notice(message: impl Display) {
    let _ = try_notice(message);
}

pub(super) fn warn(warnings: impl IntoIterator<Item = String>) {
    warnings.into_iter().for_each(|text| notice(format_args!("warning: {text}")));
}

/// A [`notice`] for a loop that has to end when nobody reads them any more.
pub(super) fn try_notice(message: impl Display) -> io::Result<()> {
    writeln!(io::stderr(), "{}", printable(&message.to_string()))
}
