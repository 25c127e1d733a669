//! The entries of the log. Their written form is promised for good: see `docs/reference.md`.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize};
use serde_with::{As, DefaultOnError, DisplayFromStr, Same, VecSkipError};

use super::slip::established;
use super::{Answer, Day, Experience, Mark, Slip};
use crate::analysis::motif::Motif;
use crate::game::{Move, PerSide, Wall};
use crate::puzzle::formula::Circuit;
use crate::puzzle::{Ask, Played, Puzzle, Question};
use crate::solver::Knowledge;

const VERSION: u32 = 1;
/// The source of every generated puzzle.
pub(super) const GENERATED: &str = "generated";

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub(crate) enum LogEntry {
    Attempt(Attempt),
    #[serde(rename = "distances")]
    Recount(Recount),
    Dismissed(Dismissed),
    Queued(Queued),
    Sprint(Sprint),
    #[serde(rename = "start")]
    Welcome(Welcome),
}

/// All that was true when a puzzle was answered or given up.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Attempt {
    pub time: i64,
    pub offset: i32,
    /// The hour at which the day turned. Entries that lack it keep the days that they had.
    #[serde(default, skip_serializing_if = "is_midnight")]
    pub day_starts: u8,
    #[serde(with = "As::<DisplayFromStr>")]
    pub id: Identity,
    pub mode: Mode,
    pub source: String,
    /// The player knew the idea in advance, so the overall rating leaves the attempt out.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub told: bool,
    /// The motif that was being practised. A look-alike does not have it among its `motifs`.
    #[serde(default, skip_serializing_if = "Option::is_none", with = "As::<DefaultOnError>")]
    pub chosen: Option<Motif>,
    /// As shown. It stays text until it is needed, since most never are.
    pub position: String,
    pub ask: Ask,
    #[serde(
        default,
        skip_serializing_if = "Option::is_none",
        with = "As::<Option<DisplayFromStr>>"
    )]
    pub wall: Option<Wall>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub circuit: Option<Box<Circuit>>,
    /// The player's move in a game, where a better one was asked for.
    #[serde(
        default,
        skip_serializing_if = "Option::is_none",
        with = "As::<Option<DisplayFromStr>>"
    )]
    pub played: Option<Move>,
    /// The distances that the player counted.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub steps: Option<PerSide<u8>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub answer: Option<Answer>,
    /// The winner alone, if the margin was past the solver's reach. Nothing, if a better move was
    /// judged by estimate.
    #[serde(rename = "verdict", default = "nothing", skip_serializing_if = "is_unproved")]
    pub known: Knowledge,
    pub mark: Mark,
    /// The likeliest first.
    #[serde(default, skip_serializing_if = "Vec::is_empty", deserialize_with = "known")]
    pub slips: Vec<Slip>,
    /// The likeliest slip is only a guess, and so stays out of the statistics. Entries from before
    /// this key lack it, and keep the figures that they had.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub guess: bool,
    pub hint: bool,
    #[serde(deserialize_with = "within_a_day")]
    pub seconds: f32,
    #[serde(deserialize_with = "known")]
    pub motifs: Vec<Motif>,
    pub difficulty: u16,
}

/// The answer to the question of the first run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Welcome {
    pub time: i64,
    pub offset: i32,
    pub experience: Experience,
}

/// The distances that the player gave after a wrong answer, and the slips that then fit.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Recount {
    pub time: i64,
    pub offset: i32,
    #[serde(with = "As::<DisplayFromStr>")]
    pub id: Identity,
    /// The `time` of that attempt.
    pub attempt: i64,
    pub steps: PerSide<u8>,
    #[serde(deserialize_with = "known")]
    pub slips: Vec<Slip>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Dismissed {
    pub time: i64,
    pub offset: i32,
    #[serde(with = "As::<DisplayFromStr>")]
    pub id: Identity,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Queued {
    pub time: i64,
    pub offset: i32,
    #[serde(with = "As::<DisplayFromStr>")]
    pub id: Identity,
    pub source: String,
    pub position: String,
    pub ask: Ask,
    #[serde(
        default,
        skip_serializing_if = "Option::is_none",
        with = "As::<Option<DisplayFromStr>>"
    )]
    pub wall: Option<Wall>,
    /// The player's move there, and whether it is only estimated to be an error.
    #[serde(
        default,
        skip_serializing_if = "Option::is_none",
        with = "As::<Option<DisplayFromStr>>"
    )]
    pub played: Option<Move>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub estimated: bool,
    /// The game and the move that it is from, and what happened there.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Sprint {
    pub time: i64,
    pub offset: i32,
    pub score: u32,
    pub attempts: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Mode {
    Train,
    /// A new puzzle of the day's session.
    Today,
    Pack,
    Sprint,
    Review,
    Retry,
    /// A fresh puzzle after a repeated miss.
    FollowUp,
    /// A count check in a sparring game.
    Check,
    /// One that a later version wrote.
    #[serde(other)]
    Other,
}

/// Why a line of the log is skipped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unreadable {
    Damaged,
    Newer,
}

#[derive(Serialize)]
struct Line<'a> {
    v: u32,
    #[serde(flatten)]
    entry: &'a LogEntry,
}

#[derive(Deserialize)]
struct Heading {
    v: u32,
    kind: String,
}

impl LogEntry {
    pub fn time(&self) -> i64 {
        match self {
            LogEntry::Attempt(Attempt { time, .. })
            | LogEntry::Recount(Recount { time, .. })
            | LogEntry::Dismissed(Dismissed { time, .. })
            | LogEntry::Queued(Queued { time, .. })
            | LogEntry::Sprint(Sprint { time, .. })
            | LogEntry::Welcome(Welcome { time, .. }) => *time,
        }
    }

    /// One line of JSON, without the line's end.
    pub fn to_line(&self) -> String {
        serde_json::to_string(&Line { v: VERSION, entry: self }).expect("an entry is plain data")
    }

    pub fn from_line(line: &str) -> Result<LogEntry, Unreadable> {
        fn read<'a, T: Deserialize<'a>>(line: &'a str) -> Result<T, Unreadable> {
            serde_json::from_str(line).map_err(|_| Unreadable::Damaged)
        }
        // Nearly every line starts so, and then need not be read twice.
        let entry = if line.starts_with(r#"{"v":1,"kind":"attempt","#) {
            LogEntry::Attempt(read(line)?)
        } else {
            let Heading { v, kind } = read(line)?;
            match (v, kind.as_str()) {
                (VERSION, "attempt") => LogEntry::Attempt(read(line)?),
                (VERSION, "distances") => LogEntry::Recount(read(line)?),
                (VERSION, "dismissed") => LogEntry::Dismissed(read(line)?),
                (VERSION, "queued") => LogEntry::Queued(read(line)?),
                (VERSION, "sprint") => LogEntry::Sprint(read(line)?),
                (VERSION, "start") => LogEntry::Welcome(read(line)?),
                _ => return Err(Unreadable::Newer),
            }
        };
        // What goes into the mistake book will be asked again, so it has to be a puzzle.
        let is_sound = match &entry {
            LogEntry::Attempt(attempt)
                if attempt.played.is_none() && is_unproved(&attempt.known) =>
            {
                false
            }
            LogEntry::Attempt(attempt) => attempt.is_success() || attempt.puzzle().is_some(),
            LogEntry::Queued(queued) => queued.puzzle().is_some(),
            LogEntry::Recount(_)
            | LogEntry::Dismissed(_)
            | LogEntry::Sprint(_)
            | LogEntry::Welcome(_) => true,
        };
        if is_sound { Ok(entry) } else { Err(Unreadable::Damaged) }
    }
}

impl Attempt {
    /// By its own clock.
    pub fn day(&self) -> Day {
        Day::at(self.time, self.offset, self.day_starts)
    }

    /// Right, and without a hint.
    pub fn is_success(&self) -> bool {
        self.mark.is_right() && !self.hint
    }

    /// It was asked as one of a chosen motif, and the idea fails in it.
    pub fn is_look_alike(&self) -> bool {
        self.chosen.is_some_and(|motif| !self.motifs.contains(&motif))
    }

    /// The slip, if there is no doubt of it.
    pub fn slip(&self) -> Option<Slip> {
        established(&self.slips, self.ask, self.steps.is_some())
    }

    /// The same, or else the best guess.
    pub fn likeliest_slip(&self) -> Option<Slip> {
        self.slips.first().copied()
    }

    /// Takes in distances that were given afterwards, if they are for this attempt.
    pub fn amend(&mut self, recount: &Recount) {
        if (recount.id, recount.attempt) == (self.id, self.time) {
            (self.steps, self.slips) = (Some(recount.steps), recount.slips.clone());
            self.guess = !self.slips.is_empty() && self.slip().is_none();
        }
    }

    /// The move that was the answer, or those of a game whose last move threw it away.
    pub(super) fn moves_to_reply_to(&self) -> Option<Vec<Move>> {
        match &self.answer {
            Some(Answer::Move(mv)) if self.played.is_none() => Some(vec![*mv]),
            Some(Answer::Play { moves, held: false }) => Some(moves.clone()),
            _ => None,
        }
    }

    /// The puzzle as it was shown.
    pub fn puzzle(&self) -> Option<Puzzle> {
        let played = self.played.map(|mv| Played { mv, is_proved: self.known.is_proved() });
        let puzzle = puzzle(&self.position, self.ask, self.wall, played)?;
        Some(Puzzle {
            circuit: self.circuit.clone().filter(|it| it.fits(&puzzle.position)),
            ..puzzle
        })
    }
}

impl Recount {
    /// The slip that they leave no doubt of.
    pub fn slip(&self) -> Option<Slip> {
        established(&self.slips, Ask::Verdict, true)
    }
}

impl Queued {
    pub fn puzzle(&self) -> Option<Puzzle> {
        let (title, note) = (self.title.clone(), self.note.clone());
        let played = self.played.map(|mv| Played { mv, is_proved: !self.estimated });
        Some(Puzzle { title, note, ..puzzle(&self.position, self.ask, self.wall, played)? })
    }
}

fn is_midnight(hour: &u8) -> bool {
    *hour == 0
}

/// A list of names, without those that a later version added.
fn known<'de, D: Deserializer<'de>, T: Deserialize<'de>>(from: D) -> Result<Vec<T>, D::Error> {
    As::<VecSkipError<Same>>::deserialize(from)
}

/// A damaged figure must not cost the answer, or spoil a sum.
fn within_a_day<'de, D: Deserializer<'de>>(from: D) -> Result<f32, D::Error> {
    f64::deserialize(from).map(|seconds| seconds.clamp(0.0, 86_400.0) as f32)
}

fn puzzle(position: &str, ask: Ask, wall: Option<Wall>, played: Option<Played>) -> Option<Puzzle> {
    let puzzle =
        Puzzle { played, ..Puzzle::new(position.parse().ok()?, Question::new(ask, wall)?) };
    let mut moves =
        puzzle.question.wall().map(Move::Wall).into_iter().chain(played.map(|it| it.mv));
    let is_sound =
        moves.all(|mv| puzzle.position.play(mv).is_ok()) && (played.is_none() || ask == Ask::Move);
    is_sound.then_some(puzzle)
}

fn nothing() -> Knowledge {
    Knowledge::NOTHING
}

fn is_unproved(known: &Knowledge) -> bool {
    !known.is_proved()
}

/// The same for a puzzle and its mirror images and side swaps, and short enough to fold over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Identity(u64);

impl Identity {
    /// FNV-1a, which unlike the standard library's hashers will never change.
    pub fn of(puzzle: &Puzzle) -> Identity {
        let mix = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        Identity(puzzle.identity().bytes().fold(0xcbf2_9ce4_8422_2325, mix))
    }
}

impl fmt::Display for Identity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl FromStr for Identity {
    type Err = std::num::ParseIntError;

    fn from_str(text: &str) -> Result<Identity, Self::Err> {
        u64::from_str_radix(text, 16).map(Identity)
    }
}

#[cfg(test)]
mod tests;
