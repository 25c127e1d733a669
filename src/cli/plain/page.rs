//! A puzzle, its result and its explanation as lines of text.

use crate::analysis::line::numbered;
use crate::game::{Charset, Position, Side, Wall, diagram, in_words};
use crate::puzzle::Ask;

use crate::puzzle::lesson::{self, Page};
use crate::text::{counted, listed, one_line, printable, spaced};
use crate::training::{Answer, Exercise, Now, Playout, Progress, Round, Session};

/// The position drawn, in words and as a string.
pub(super) fn board(position: &Position, marked: Option<Wall>, charset: Charset) -> Vec<String> {
    let mut lines = vec![diagram(position, marked, charset)];
    lines.extend(in_words(position));
    lines.push(format!("Position: {position}"));
    lines
}

pub(super) fn lesson(page @ Page { text, scene, .. }: &Page, charset: Charset) -> Vec<String> {
    let shown = scene.iter().flat_map(|it| {
        [board(&it.start, None, charset), page.legend(&it.start).in_words, lesson::in_words(it)]
    });
    shown.flatten().chain([printable(text).trim_matches('\n').to_owned()]).collect()
}

pub(super) fn question(session: &Session, charset: Charset, now: Now) -> Vec<String> {
    let Some(round @ Round { exercise, number, .. }) = session.round() else { return Vec::new() };
    let of = session.length().map(|length| format!(" of {length}")).unwrap_or_default();
    let puzzle = if session.title().ends_with(['?', '!', '.']) { " Puzzle" } else { ", puzzle" };
    let mut heading = format!("{}{puzzle} {number}{of}", session.title());
    let label = exercise.label().filter(|&label| label != session.title()).map(str::to_owned);
    if let Some(name) = exercise.title().or(label) {
        heading += &format!(": {name}");
    }
    if let Some(left) = session.time_left(now) {
        heading += &format!(", {} left", counted(left.as_secs_f32().ceil(), "second"));
    }
    [vec![heading], Vec::from_iter(exercise.description()), position(round, charset)].concat()
}

/// The board of a round as it stands now.
pub(super) fn position(round: &Round, charset: Charset) -> Vec<String> {
    let (position, puzzle) = (round.position(), round.exercise.puzzle());
    let mut lines = board(&position, puzzle.question.wall(), charset);
    lines.extend(puzzle.legend(&position).in_words);
    lines
}

/// The state of the board's named slots, if it has any.
pub(super) fn gates(round: &Round) -> Option<String> {
    let slots = round.exercise.puzzle().legend(&round.position()).slots;
    let states = slots.iter().map(|slot| format!("{} {}", slot.name, slot.state));
    (!slots.is_empty()).then(|| format!("Gates: {}.", listed(states, "and")))
}

/// What is to be typed now.
pub(super) fn request(round: &Round) -> String {
    let (exercise, form) = (&round.exercise, Answer::form(round.asks()));
    if round.is_counting_steps() {
        format!("First the distances. {form}")
    } else if exercise.is_winner_only() {
        format!("{} Type w or b, or d for a draw.", exercise.prompt())
    } else {
        format!("{} {form}", exercise.prompt())
    }
}

pub(super) fn result(round: &Round, progress: &Progress) -> Vec<String> {
    let Some(feedback) = &round.feedback else { return Vec::new() };
    let mut lines = vec![format!("{}. {}.", feedback.mark.name(), feedback.truth)];
    lines.extend(Some(feedback.comment.clone()).filter(|comment| !comment.is_empty()));
    let motifs =
        Some(&feedback.motifs).filter(|it| !it.is_empty()).map(|it| format!("Motifs: {it}."));
    let rating = feedback.rating_change.map(|by| format!("Rating {} ({by:+}).", progress.rating()));
    let review = feedback.review.as_ref().map(|review| format!("This one is {review}."));
    lines.push(spaced([motifs, rating, review].into_iter().flatten()));
    lines
}

pub(super) fn explanation(exercise: &Exercise) -> Vec<String> {
    let analysis = &exercise.explanation.analysis;
    let reasons = exercise.explanation.as_list().map(|(number, text)| number + &text);
    let mut lines: Vec<String> = reasons.collect();
    if exercise.ask() != Ask::Steps {
        lines.push(format!("Line: {}", numbered(&analysis.position, &analysis.line)));
    }
    let note = exercise.note().map(|note| format!("Note: {}", note.trim()));
    lines.extend(note.or(exercise.explanation.habit.map(|it| it.advice())));
    lines.extend(exercise.puzzle().afterword().iter().map(|line| one_line(line)));
    lines
}

/// What an undo will come to.
pub(super) fn undoing(playout: &Playout) -> String {
    let done = if playout.undone() == playout.game { "Nothing to take back" } else { "Taken back" };
    let position = playout.undone().position();
    let [white, black] = Side::BOTH.map(|side| position.pawn(side));
    format!("{done}. White is on {white} and Black on {black}.")
}

pub(super) fn your_move(playout: &Playout) -> &'static str {
    match playout.may_skip_walk() {
        true => {
            "Your move. Only walking is left: to skip it, type the result on foot, as in Black by 3."
        }
        false => "Your move.",
    }
}

/// What came of the player's last move.
pub(super) fn reply(playout: &Playout) -> String {
    let has_replied = playout.game.position().mover() == playout.player;
    let reply = playout.game.moves().last().filter(|_| has_replied);
    let reply = reply.map(|mv| format!("{} plays {mv}.", playout.player.other()));
    let what_next = match (playout.has_erred(), playout.is_over()) {
        (true, _) => Some("Type undo to take it back, or skip to go on.".to_owned()),
        (false, false) => Some(your_move(playout).to_owned()),
        (false, true) => None,
    };
    let remark = playout.remark.as_ref().map(|remark| remark.text.clone());
    spaced([remark, reply, playout.result(), what_next].into_iter().flatten())
}
