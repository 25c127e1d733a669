//! Where the user's files are.

use std::path::{Path, PathBuf};

use super::{Log, Shelf, file};
use crate::source;
use crate::training::{Now, Progress, Trainer};

const LAST_PACK: &str = "last-pack";

/// The user's directory. It need not exist until something is written there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Home(PathBuf);

impl Home {
    pub fn at(dir: impl Into<PathBuf>) -> Home {
        Home(dir.into())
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

    /// Where packs that were removed or replaced are kept.
    pub fn removed(&self) -> PathBuf {
        self.0.join("removed")
    }

    /// The pack that the study board last saved to, as it would be typed.
    pub fn last_pack(&self) -> Option<String> {
        let noted = source::read(&self.0.join(LAST_PACK), 4096).ok()?;
        Some(noted.text().trim().to_owned()).filter(|name| !name.is_empty())
    }

    /// If this fails, the name just has to be typed again.
    pub fn note_last_pack(&self, name: &str) {
        let _ = std::fs::create_dir_all(&self.0);
        let _ = file::replace(&self.0.join(LAST_PACK), format!("{name}\n").as_bytes());
    }

    pub fn themes(&self) -> PathBuf {
        self.0.join("themes")
    }

    pub fn games(&self) -> Shelf {
        Shelf::at(self.0.join("games"))
    }

    /// Whether nothing has been logged here yet.
    pub fn is_new(&self) -> bool {
        !self.log().path().exists()
    }

    pub fn log(&self) -> Log {
        Log::at(self.0.join("progress.jsonl"))
    }

    /// Reads the log, and returns what the player must be told of it. Training goes on whatever
    /// state the log is in.
    pub fn trainer(&self) -> (Trainer, Vec<String>) {
        let (log, now) = (self.log(), Now::read());
        let (entries, notices) =
            log.read(now.time).unwrap_or_else(|fault| (Vec::new(), vec![fault]));
        let notices = notices.into_iter().chain(Now::zone_fault()).collect();
        (Trainer::new(Progress::of(entries, now.time), log), notices)
    }
}
