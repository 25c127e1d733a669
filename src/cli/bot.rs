//! `qtempo bot`: a move for any position.

use std::io::{self, Write};
use std::num::NonZeroU8;
use std::time::Duration;

use super::json::Object;
use super::{Done, json, positions, seconds};
use crate::engine::{Advice, Budget, Effort, Engine, Level, Line};
use crate::game::{Move, Position};
use crate::jobs::Cancel;
use crate::solver::{Knowledge, Verdict};
use crate::text::listed;
use crate::training::Session;

const EXAMPLES: &str = "\
Examples:
  qtempo bot 'd3f3 / / e3 e7 / 9 9 / 1'
  qtempo bot --json --level 3 --time-limit 0.5 < positions.txt";

/// Choose a move in any position, by a proof or else by an estimate
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Args {
    #[command(flatten)]
    positions: positions::Args,
    /// Think about a position for at most this long
    #[arg(long, value_name = "SECONDS", default_value = "1", value_parser = seconds::parse)]
    time_limit: Duration,
    /// Think for so many nodes in place of a time, and answer the same on every machine
    #[arg(long, value_name = "N", conflicts_with = "time_limit", value_parser = clap::value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// The threads to think on [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroU8>,
    /// From 1, for a beginner, to 5, the full strength
    #[arg(long, value_name = "N", default_value = "5", value_parser = level)]
    level: Level,
    /// The same seed gives the same moves at levels 1 to 4 [default: a random one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
}

pub(super) fn level(text: &str) -> Result<Level, &'static str> {
    text.trim().parse().ok().and_then(Level::new).ok_or("expected a level from 1 to 5")
}

pub(super) fn run(args: Args) -> Done {
    let threads = args.threads.map_or_else(rayon::current_num_threads, |it| it.get().into());
    let budget = args.nodes.map_or(Budget::Time(args.time_limit), Budget::Nodes);
    let effort = Effort { budget, threads, cancel: Cancel::default() };
    let mut engine = Engine::new(args.level, args.seed.unwrap_or_else(Session::fresh_seed));
    // Another program may be playing a game through the pipe. These are our moves in its last maze.
    let mut played: Vec<(Position, Move)> = Vec::new();
    positions::answer_each(&args.positions, |position| {
        played.retain(|(earlier, _)| earlier.maze() == position.maze());
        let tried = Vec::from_iter(played.iter().filter(|it| it.0 == *position).map(|it| it.1));
        let advice = engine.think(position, &tried, &effort);
        played.extend((!tried.contains(&advice.mv)).then_some((*position, advice.mv)));
        match args.positions.json {
            true => json::write_line(&mut io::stdout(), &object(position, &advice)),
            false => writeln!(io::stdout(), "{}", in_words(position, &advice)),
        }
    })
}

fn object(position: &Position, Advice { mv, known, lines }: &Advice) -> Object {
    let line = |line: &Line| {
        Object::default()
            .with("move", line.mv().to_string())
            .with("estimate", line.known.chance())
            .with("winner", line.known.winner_key())
            .with("line", json::names(&line.moves))
    };
    Object::default()
        .with("position", position.to_string())
        .with("move", mv.to_string())
        .with("estimate", known.chance())
        .with("winner", known.winner_key())
        .with("margin", known.verdict().map(Verdict::margin))
        .with("lines", Vec::from_iter(lines.iter().map(line)))
}

fn in_words(position: &Position, Advice { mv, known, lines }: &Advice) -> String {
    let mover = position.mover();
    let others = lines.iter().filter_map(|line| match (line.known, known) {
        (Knowledge::Estimated(estimate), Knowledge::Estimated(_)) if line.mv() != *mv => {
            Some(format!("{} {}%", line.mv(), estimate.percent(mover)))
        }
        _ => None,
    });
    match listed(others, "and") {
        // A side that is lost plays for a mistake, which may widen the margin.
        _ if known.winner() == Some(mover.other()) => {
            format!("{mover} tries {mv}. {known} against the best defence.")
        }
        none if none.is_empty() => format!("{mover} plays {mv}. {known}."),
        others => format!(
            "{mover} plays {mv}. {known}.\n  {mover}'s estimated chances after other moves: {others}."
        ),
    }
}
