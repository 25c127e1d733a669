//! The user's directory: settings, installed packs, games and the log.

pub(crate) mod file;
mod games;
mod home;
mod lock;
mod log;
mod opening;
pub(crate) mod packs;
mod settings;

pub(crate) use games::{Shelf, Shelved};
pub(crate) use home::Home;
pub(crate) use log::{Log, rescue};
pub(crate) use settings::Settings;

use crate::training::Trainer;

/// Makes a last try at all that is unsaved, and says what is left and where a copy of it is.
pub(crate) fn close(trainer: &mut Trainer, shelf: &mut Shelf) -> Result<(), String> {
    match (trainer.close().map_err(rescue), shelf.close()) {
        (Err(answers), Err(games)) => Err(format!("{answers}\nerror: {games}")),
        (answers, games) => answers.and(games),
    }
}
