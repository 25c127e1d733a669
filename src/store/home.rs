//! Where the user's files are.

use std::path::{Path, PathBuf};

use directories::ProjectDirs;

use super::{Log, Shelf};
use crate::training::{Progress, Trainer};

const VARIABLE: &str = "QTEMPO_HOME";

/// The user's directory. It need not exist until something is written there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Home(PathBuf);

impl Home {
    pub fn at(dir: impl Into<PathBuf>) -> Home {
        Home(dir.into())
    }

    /// `$QTEMPO_HOME`, or else the platform's place for settings, with its files brought up to date.
    pub fn open() -> Result<Home, String> {
        let chosen = std::env::var_os(VARIABLE).filter(|dir| !dir.is_empty()).map(Home::at);
        let usual =
            || ProjectDirs::from("", "", "quoridor-tempo").map(|it| Home::at(it.config_dir()));
        let lost = || format!("there is no home folder to keep your files in: set {VARIABLE}");
        chosen.or_else(usual).inspect(super::migration::run).ok_or_else(lost)
    }

    pub fn dir(&self) -> &Path {
        &self.0
    }

    pub fn config(&self) -> PathBuf {
        self.0.join("config.toml")
    }

    pub fn packs(&self) -> PathBuf {
        self.0.join("packs")
    }

    pub fn themes(&self) -> PathBuf {
        self.0.join("themes")
    }

    pub fn games(&self) -> Shelf {
        Shelf::at(self.0.join("games"))
    }

    pub fn log(&self) -> Log {
        Log::at(self.0.join("progress.jsonl"))
    }

    /// Reads the log, and returns what the player must be told of it. Training goes on whatever
    /// state the log is in.
    pub fn trainer(&self) -> (Trainer, Vec<String>) {
        let (log, mut progress) = (self.log(), Progress::default());
        let notices = log.read(|record| progress.apply(record)).unwrap_or_else(|fault| vec![fault]);
        (Trainer::new(progress, log), notices)
    }
}
