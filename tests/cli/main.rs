//! Tests that drive the real program.

mod bot;
mod club;
mod generate;
mod import;
mod inputs;
mod layout;
mod limits;
mod manual;
mod merge;
mod pack;
mod plain;
mod progress;
#[cfg(unix)]
mod pty;
mod released;
mod solve;
mod spar;
mod support;
mod terminal;
