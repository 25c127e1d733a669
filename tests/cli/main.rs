//! Tests that drive the real program.

mod generate;
mod import;
mod pack;
mod plain;
mod progress;
mod pty;
mod solve;
mod support;
mod terminal;
