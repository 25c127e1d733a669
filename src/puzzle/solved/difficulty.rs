//! An estimate of how hard a puzzle is for a person, in rating points.
//!
//! It is a sum of whole numbers, so that it is the same on every machine. The weights are
//! judgement: they have not been fitted to players' results.

use std::ops::RangeInclusive;

use super::Solved;
use crate::analysis::Analysis;
use crate::analysis::ledger::Ledger;
use crate::analysis::motif::{Motif, RouteShape, walks_can_meet};
use crate::engine::Level;
use crate::evaluation::{Handicap, Network, evaluate};
use crate::game::{Move, Position, Side, Symmetry};
use crate::puzzle::{Ask, Question};
use crate::solver::{Count, Verdict};

/// Every estimate lies in this range.
pub(crate) const DIFFICULTY_SCALE: RangeInclusive<u16> = 400..=2800;

/// For a race in which contact moves the result by two plies.
const ONE_TEMPO: u16 = 220;

/// The scale in three named parts.
pub(crate) const LEVELS: [(&str, RangeInclusive<u16>); 3] = [
    ("easy", *DIFFICULTY_SCALE.start()..=999),
    ("medium", 1000..=1499),
    ("hard", 1500..=*DIFFICULTY_SCALE.end()),
];

pub(super) fn estimate(Solved { puzzle, analysis, motifs, holding, turns, .. }: &Solved) -> u16 {
    let position = &puzzle.position;
    let race = || of_race(analysis) + motifs.iter().copied().map(of_motif).sum::<u16>();
    let choice = || match position.walls_left() {
        0 => race() + of_finding(position, &holding.moves) / 2,
        walls => of_hands_to_play(walls) + of_finding(position, &holding.moves),
    };
    let beyond_routes = match puzzle.question {
        Question::Steps => 0,
        Question::Verdict | Question::Projected => race(),
        Question::Wall(wall) if position.play(Move::Wall(wall)).is_ok() => {
            let ledger = Ledger::of(position, wall);
            race() + 25 * u16::from(ledger.theirs.min(6) + ledger.own.min(6))
        }
        Question::Wall(_) => race(),
        Question::Move | Question::Play => choice(),
        Question::Sequence => {
            let later = turns.iter().flatten().skip(1).filter(|turn| turn.takes_finding);
            choice() + 80 * later.take(4).count() as u16
        }
    };
    (least_difficulty(position, puzzle.question.ask()) + beyond_routes).min(*DIFFICULTY_SCALE.end())
}

/// The part of the estimate that needs no solver: the kind of question, and tracing both routes.
pub(crate) fn least_difficulty(position: &Position, ask: Ask) -> u16 {
    let base = match ask {
        Ask::Steps | Ask::Move => 400,
        Ask::Verdict | Ask::Play | Ask::Sequence => 450,
        Ask::Projected => 480,
        Ask::Wall => 600,
    };
    let routes = Side::BOTH.map(|side| of_route(RouteShape::of(position, side)));
    base + routes[0] + routes[1] + 5 * position.maze().wall_count().min(30) as u16
}

/// The least that is added to [`least_difficulty`] for a position with these features.
pub(crate) fn least_added_difficulty(
    ask: Ask,
    motifs: &[Motif],
    contact_matters: bool,
    walls_in_hand: u8,
) -> u16 {
    if ask.is_played() && walls_in_hand > 0 {
        return of_hands_to_play(walls_in_hand);
    }
    let contact = if contact_matters { ONE_TEMPO } else { 0 };
    motifs.iter().copied().map(of_motif).sum::<u16>() + contact + of_hands(walls_in_hand)
}

fn of_route(route: RouteShape) -> u16 {
    let points = |number: u8, cap: u8, each: u16| u16::from(number.min(cap)) * each;
    points(route.steps, 30, 12)
        + points(route.turns, 10, 16)
        + points(route.retreats, 4, 15)
        + points(route.lures, 4, 25)
}

fn of_race(analysis: &Analysis) -> u16 {
    let position = &analysis.position;
    // In a close race, a slip of one step changes the winner and not only the margin.
    let closeness = match analysis.known.verdict().map(Verdict::margin) {
        Some(0 | 1) => 80,
        Some(3) => 50,
        Some(5 | 7) => 25,
        _ => 0,
    };
    let counted = Count::of(position).finish().score(Side::White);
    let contact = match counted.abs_diff(analysis.projected.score(Side::White)) {
        0 if walks_can_meet(position) => 90,
        0 => 0,
        1 | 2 => ONE_TEMPO,
        _ => 340,
    };
    closeness + contact + of_hands(position.walls_left())
}

fn of_hands(walls: u8) -> u16 {
    170 * u16::from(walls.min(4))
}

fn of_hands_to_play(walls: u8) -> u16 {
    50 * u16::from(walls.min(8))
}

const fn of_motif(motif: Motif) -> u16 {
    match motif {
        Motif::Count | Motif::Detour | Motif::Tie => 0,
        Motif::Jump => 30,
        Motif::BlockedJump => 90,
        Motif::Railroad | Motif::LastWall => 170,
        Motif::Sidestep | Motif::WaitingWall | Motif::Seal | Motif::Gate => 200,
        Motif::Draw => 250,
        // These come only with a move to find, and that is measured.
        Motif::StrikeNow
        | Motif::KeepTheWall
        | Motif::TakeTheSlot
        | Motif::TwoRoutes
        | Motif::OneTwo => 0,
    }
}

/// How often the bot's first four levels miss the moves that hold, and how far down the network ranks
/// the first of them. Ties would part mirror images, so all are measured on the same one.
fn of_finding(position: &Position, holding: &[Move]) -> u16 {
    let turn = Symmetry::ALL.into_iter().min_by_key(|it| it.position(position).to_string());
    let (turn, size) = (turn.unwrap_or(Symmetry::IDENTITY), position.size());
    let position = &turn.position(position);
    let holding = Vec::from_iter(holding.iter().map(|&mv| turn.mv(mv, size)));
    let missed = |level: Level| 100 - level.percent_to_find(position, &holding);
    let by_levels: u16 = (1..=4).filter_map(Level::new).map(missed).sum();
    let scores = evaluate(Network::built_in(), position, Handicap::NONE).scores;
    let best = holding.iter().map(|&mv| scores.of(mv)).fold(f32::MIN, f32::max);
    let rank = 1 + scores.all().filter(|&(_, score)| score > best).count();
    3 * by_levels / 2 + 110 * rank.ilog2() as u16
}
