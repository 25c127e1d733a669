//! The user's directory: settings, installed packs and the log.

mod home;
mod lock;
mod log;
mod migration;
pub(crate) mod packs;
mod settings;

pub(crate) use home::Home;
pub(crate) use log::Log;
pub(crate) use settings::Settings;
