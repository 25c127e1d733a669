//! Tests that drive the real program.

mod bot;
mod generate;
mod import;
mod layout;
mod pack;
mod plain;
mod progress;
#[cfg(unix)]
mod pty;
mod released;
mod solve;
mod support;
mod terminal;
