//! What every screen is built on: its context, its keys, and the routes to other screens.

mod context;
mod keys;
mod route;
mod screen;

pub(crate) use context::{Context, Effect};
pub(crate) use keys::{Input, Key, KeyRow, Keys, key_bar};
pub(crate) use route::{Filed, Route, SaveTo};
pub(crate) use screen::Screen;
