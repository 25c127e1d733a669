//! `qtempo completions`.

use super::{Failure, Look, Outcome};

#[derive(clap::Args, Default)]
pub(super) struct Args {}

pub(super) fn run(_: Args, _: Look) -> Outcome {
    Err(Failure::fault("not built yet"))
}
