//! The user's directory: settings, installed packs, games and the log.

pub(crate) mod file;
mod games;
mod home;
mod lock;
mod log;
mod migration;
pub(crate) mod packs;
mod settings;

pub(crate) use games::{Shelf, Shelved};
pub(crate) use home::Home;
pub(crate) use log::{Log, rescue};
pub(crate) use settings::Settings;
