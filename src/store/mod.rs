//! The user's directory: settings, installed packs and the log.

pub(crate) mod packs;
