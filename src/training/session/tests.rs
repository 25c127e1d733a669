use super::*;
use crate::analysis::motif::Motif;
use crate::game::testing::position;
use crate::game::{Position, Side};
use crate::puzzle::pack::Pack;
use crate::puzzle::{Puzzle, Question};
use crate::training::testing::{DAY, GAP, Memory, attempt, now, series, trainer};
use crate::training::{Feedback, Filter, Mark, Slip};

/// White by 7, 5 and 3, and none is its own mirror image.
const RACES: [&str; 3] = ["/ / a7 i6 / 0 0 / 1", "/ / a6 i6 / 0 0 / 1", "/ / a5 i6 / 0 0 / 1"];

/// A trainer, its journal, a session and a clock.
struct Desk {
    trainer: Trainer,
    journal: Memory,
    session: Session,
    seconds: u64,
}

impl Desk {
    fn new(plan: Plan) -> Desk {
        let journal = Memory::default();
        let trainer = Trainer::new(Progress::default(), journal.clone());
        let session = Session::new(plan, false, trainer.progress(), now(0), 1);
        Desk { trainer, journal, session, seconds: 0 }
    }

    fn on(positions: &[&str]) -> Desk {
        let mut desk = Desk::new(Plan::Pack(series(positions)));
        desk.next();
        desk
    }

    fn start(&mut self, plan: Plan) -> Next {
        let now = now(self.seconds);
        self.session = Session::new(plan, false, self.trainer.progress(), now, self.seconds);
        self.next()
    }

    fn review(&mut self) -> Next {
        self.start(Plan::Review { ahead: false })
    }

    fn next(&mut self) -> Next {
        self.session.advance_and_wait(&mut self.trainer, || now(self.seconds))
    }

    fn round(&self) -> &Round {
        self.session.round().unwrap()
    }

    fn shown(&self) -> Position {
        self.round().exercise.position()
    }

    fn give(&mut self, answer: Answer) -> Feedback {
        self.seconds += 10;
        self.session.answer(answer, &mut self.trainer, now(self.seconds)).unwrap();
        self.round().feedback.clone().unwrap()
    }

    fn say(&mut self, typed: &str) -> Feedback {
        self.give(Answer::read(Ask::Verdict, typed).unwrap())
    }

    fn solve(&mut self) -> Feedback {
        self.give(Answer::Verdict(self.round().exercise.solved.verdict))
    }

    fn due(&self) -> usize {
        self.trainer.progress().book().due_count(now(self.seconds).day())
    }
}

#[test]
fn a_wrong_answer_is_recorded_diagnosed_and_scheduled() {
    let mut desk = Desk::on(&[GAP]);
    let feedback = desk.say("w1");
    assert_eq!((feedback.mark, &*feedback.truth), (Mark::Wrong, "Black wins by 1"));
    assert_eq!(
        feedback.comment,
        "You said White by 1. That is probably the plain count, with contact missed."
    );
    assert_eq!(feedback.review.as_deref(), Some("back in review tomorrow"));
    assert!(feedback.rating_change.unwrap() < 0);

    desk.say("b1");
    let [Record::Attempt(attempt)] = &desk.journal.records()[..] else { panic!() };
    assert_eq!((&*attempt.position, attempt.seconds, &*attempt.source), (GAP, 10.0, "club"));
    assert_eq!(attempt.slip(), Some(Slip::MissedContact));
}

#[test]
fn one_slip_alone_is_named_without_doubt() {
    let comment = Desk::on(&[GAP]).say("w3").comment;
    assert_eq!(comment, "You said White by 3. That is the jump given to the wrong side.");
}

#[test]
fn guided_mode_locates_a_miscount() {
    let mut desk = Desk::on(&[GAP]);
    desk.session.set_guided(true);
    assert!(desk.session.wants_steps());
    desk.session.give_steps(PerSide::new(6, 7));
    assert!(!desk.session.wants_steps());
    let comment = desk.say("w3").comment;
    assert_eq!(comment, "You said White by 3. You miscounted: Black has 6 steps to go, not 7.");
}

#[test]
fn half_right_hinted_and_given_up_all_come_back_but_a_skip_leaves_no_trace() {
    let mut desk = Desk::on(&[RACES[0], RACES[1], RACES[2], GAP]);
    assert_eq!(desk.say("w1").mark, Mark::Half);
    desk.next();
    desk.session.take_hint();
    assert_eq!(desk.solve().mark, Mark::Right);
    desk.next();
    desk.session.give_up(&mut desk.trainer, now(30));
    desk.next();
    assert_eq!(desk.next(), Next::Finished);
    assert_eq!((desk.journal.records().len(), desk.due()), (3, 0));
    assert_eq!(
        desk.session.recap().lines()[..2],
        ["0 of 3 right, at 10 s a puzzle.", "1 puzzle skipped."]
    );
    desk.seconds += DAY;
    assert_eq!(desk.due(), 3);
}

#[test]
fn only_a_first_attempt_moves_the_rating() {
    let mut desk = Desk::on(&[RACES[0], "/ / i7 a6 / 0 0 / 1"]);
    desk.say("b1");
    let rating = desk.trainer.progress().rating();
    desk.next();
    assert_eq!((desk.solve().rating_change, desk.trainer.progress().rating()), (None, rating));
}

#[test]
fn a_review_is_labelled_disguised_and_without_the_authors_words() {
    let text =
        format!("[[puzzle]]\nposition = '{}'\ntitle = 'T'\nhint = 'See a7'\nnote = 'a8'", RACES[0]);
    let mut desk = Desk::new(Plan::Pack(Series::new("club", Pack::parse("club", &text).unwrap())));
    desk.next();
    desk.session.take_hint();
    assert_eq!(desk.round().hint.as_deref(), Some("See a7"));
    desk.solve();
    assert_eq!(desk.review(), Next::Finished);
    assert_eq!(desk.session.recap().lines(), ["Nothing is due. The next review is tomorrow."]);

    let mut last = position(RACES[0]);
    for _ in 0..10 {
        assert_eq!(desk.start(Plan::Review { ahead: true }), Next::Puzzle);
        assert!(desk.shown() != last && desk.shown() != position(RACES[0]));
        last = desk.shown();
        desk.session.take_hint();
        let Round { exercise, hint, .. } = desk.round();
        assert_eq!(
            (exercise.label(), exercise.title(), exercise.note()),
            (Some("Review"), None, None)
        );
        assert_ne!(hint.as_deref(), Some("See a7"));
        desk.solve();
    }
}

#[test]
fn a_position_that_is_its_own_mirror_image_comes_back_with_the_sides_swapped() {
    for seconds in 0..8 {
        let mut desk = Desk::on(&[GAP]);
        desk.say("w1");
        desk.seconds += DAY + seconds;
        desk.review();
        assert_eq!(desk.shown().mover(), Side::Black);
    }
}

#[test]
fn intervals_grow_after_successes() {
    let mut desk = Desk::on(&[GAP]);
    desk.say("w1");
    let mut intervals = Vec::new();
    for _ in 0..5 {
        let mut days = 0;
        while desk.due() == 0 {
            (desk.seconds, days) = (desk.seconds + DAY, days + 1);
        }
        intervals.push(days);
        desk.review();
        desk.solve();
    }
    assert!(intervals[0] == 1 && intervals.is_sorted_by(|a, b| a < b), "{intervals:?}");
}

#[test]
fn a_repeated_miss_is_followed_by_a_fresh_puzzle_of_its_motif() {
    let mut desk = Desk::on(&[GAP, RACES[0]]);
    desk.say("w1");
    desk.next();
    desk.say("b1");
    desk.seconds += DAY;
    desk.review();
    // The next review is ready already, as it would be behind the screen.
    let ready = desk.session.job(desk.trainer.progress()).unwrap().run(&Cancel::default());
    desk.session.deliver(ready);
    desk.say("d");
    desk.next();
    let exercise = &desk.round().exercise;
    assert_eq!(exercise.label(), Some("A fresh puzzle"));
    assert!(exercise.solved.motifs.contains(&Motif::Jump));
    desk.say("d");
    desk.next();
    assert_eq!((desk.round().exercise.label(), desk.session.length()), (Some("Review"), Some(3)));
}

#[test]
fn replaying_a_miss_fixes_it_and_keeps_the_first_result() {
    let mut desk = Desk::on(&[GAP, RACES[0]]);
    desk.say("w1");
    desk.next();
    desk.solve();
    assert_eq!(desk.start(desk.session.recap().replay().unwrap()), Next::Puzzle);
    assert!(desk.solve().review.unwrap().starts_with("fixed"));
    assert_eq!((desk.next(), desk.session.recap().replay().is_some()), (Next::Finished, false));
    let [mistake] = desk.trainer.progress().book().list(Filter::default())[..] else { panic!() };
    assert!(mistake.fixed && mistake.attempt().unwrap().mark == Mark::Wrong);
    assert_eq!(mistake.puzzle().position, position(GAP));
}

#[test]
fn the_book_filters_exports_and_forgets_what_is_dismissed() {
    let mut trainer = trainer();
    attempt(&mut trainer, GAP, "w1", 0);
    attempt(&mut trainer, RACES[0], "w3", 0);
    let book = trainer.progress().book();
    let listed = |motif, slip| {
        Vec::from_iter(book.list(Filter { motif, slip }).iter().map(|it| it.puzzle().position))
    };
    assert_eq!(listed(None, None), [position(RACES[0]), position(GAP)]);
    assert_eq!(listed(Some(Motif::Jump), None), [position(GAP)]);
    assert_eq!(listed(None, Some(Slip::WrongUnit)), [position(RACES[0])]);
    let pack = book.export(Filter::default());
    assert_eq!(Pack::parse("mine", &pack.to_toml()).unwrap().puzzles, pack.puzzles);

    let id = book.list(Filter::default())[0].id;
    trainer.dismiss(id, now(60));
    assert_eq!(trainer.progress().book().due_count(now(DAY).day()), 1);
    attempt(&mut trainer, RACES[0], "w3", 90);
    assert_eq!(trainer.progress().book().due_count(now(DAY).day()), 2);
}

#[test]
fn a_puzzle_queued_from_a_game_is_due_at_once() {
    let mut desk = Desk::new(Plan::Sprint);
    desk.trainer.queue(&[Puzzle::new(position(RACES[0]), Question::Verdict)], now(0));
    assert_eq!((desk.due(), desk.review()), (1, Next::Puzzle));
    desk.solve();
    assert_eq!(desk.due(), 0);
}

#[test]
fn queuing_again_neither_restarts_reviews_nor_undoes_a_dismissal() {
    let mut desk = Desk::new(Plan::Sprint);
    let puzzles = RACES.map(|text| Puzzle::new(position(text), Question::Verdict));
    assert_eq!(desk.trainer.queue(&puzzles, now(0)), "Added 3 puzzles to your review queue.");
    desk.review();
    desk.solve();
    desk.trainer.dismiss(Identity::of(&puzzles[2]), now(20));
    assert_eq!(
        desk.trainer.queue(&puzzles, now(0)),
        "Added 0 puzzles to your review queue, and left out 3 that it has had before."
    );
    assert_eq!(desk.due(), 1);
}

#[test]
fn leaving_a_puzzle_after_a_hint_gives_it_up() {
    let mut desk = Desk::on(&RACES);
    let hint = |desk: &mut Desk| {
        desk.session.take_hint();
        desk.session.tick(&mut desk.trainer, now(0));
    };
    // By skipping it, by starting another session, and by quitting.
    hint(&mut desk);
    desk.next();
    hint(&mut desk);
    desk.start(Plan::Pack(series(&[GAP])));
    hint(&mut desk);
    drop(desk.trainer);
    let is_given_up =
        |it: &Record| matches!(it, Record::Attempt(it) if it.mark == Mark::GaveUp && it.hint);
    assert_eq!(Vec::from_iter(desk.journal.records().iter().map(is_given_up)), [true; 3]);
}

#[test]
fn a_pack_resumes_where_the_player_stopped() {
    let mut desk = Desk::on(&RACES);
    desk.say("b1");
    let mut resume = || {
        desk.start(Plan::Pack(series(&RACES)));
        desk.solve();
        (desk.round().number, series(&RACES).solved(desk.trainer.progress()))
    };
    assert_eq!([resume(), resume(), resume(), resume()], [(2, 1), (3, 2), (1, 3), (1, 3)]);
}

#[test]
fn mixed_training_goes_through_the_first_pack_and_on_to_generated_verdicts() {
    let mut desk = Desk::new(Plan::Sprint);
    for puzzle in Series::course().next().unwrap().puzzles() {
        desk.start(Plan::Train(Choice::default()));
        assert_eq!((desk.shown(), desk.round().exercise.title()), (puzzle.position, None));
        desk.solve();
    }
    desk.next();
    let exercise = &desk.round().exercise;
    assert_eq!((&*exercise.origin.source, exercise.ask()), ("generated", Ask::Verdict));
}

#[test]
fn a_generated_puzzle_that_was_seen_before_is_passed_over() {
    let plan = Plan::Train(Choice { difficulty: Some(700..=1200), ..Choice::default() });
    let mut desk = Desk::new(Plan::Sprint);
    desk.start(plan.clone());
    let first = desk.shown();
    desk.session.give_up(&mut desk.trainer, now(0));
    // The same seed, and so the same puzzle, unless it is passed over.
    desk.start(plan);
    assert_ne!(desk.shown(), first);
}

#[test]
fn a_choice_is_kept_to_or_refused_with_its_reason() {
    let choice = Choice { ask: Some(Ask::Move), walls_in_hand: Some(1), ..Choice::default() };
    let mut desk = Desk::new(Plan::Train(choice));
    desk.next();
    assert_eq!((desk.round().exercise.ask(), desk.shown().walls_left()), (Ask::Move, 1));
    let impossible = Choice { ask: Some(Ask::Wall), walls_in_hand: Some(0), ..Choice::default() };
    let refusal = Next::Failed("a wall question needs a wall in hand".to_owned());
    assert_eq!(desk.start(Plan::Train(impossible)), refusal);
}

#[test]
fn a_puzzle_that_is_not_solved_in_time_is_skipped_unmarked() {
    let mut desk = Desk::new(Plan::Pack(series(&["/ / e1 e9 / 10 10 / 1", GAP])));
    let cancel = Cancel::default();
    cancel.cancel();
    let prepared = desk.session.job(desk.trainer.progress()).unwrap().run(&cancel);
    desk.session.deliver(prepared);
    assert_eq!((desk.next(), desk.round().number), (Next::Puzzle, 2));
    assert_eq!(
        desk.session.take_notices(),
        ["Puzzle 1 was not solved in time, and is skipped unmarked."]
    );
    assert_eq!(desk.journal.records(), []);
}

#[test]
fn a_sprint_gets_harder_ends_on_time_and_keeps_the_best() {
    let mut desk = Desk::new(Plan::Sprint);
    let mut difficulties = Vec::new();
    for _ in 0..17 {
        desk.next();
        difficulties.push(desk.round().exercise.solved.difficulty);
        desk.solve();
    }
    assert!(difficulties[..3].iter().max() < difficulties[14..].iter().min(), "{difficulties:?}");
    desk.next();
    assert_eq!(desk.session.time_left(now(170)), Some(Duration::from_secs(10)));
    let late = Answer::Verdict(desk.round().exercise.solved.verdict);
    desk.session.answer(late, &mut desk.trainer, now(181)).unwrap();
    assert_eq!((desk.next(), desk.journal.records().len()), (Next::Finished, 18));
    assert_eq!(desk.session.recap().lines()[0], "Time is up. You scored 17: a personal best.");

    desk.start(Plan::Sprint);
    desk.solve();
    assert!(desk.session.tick(&mut desk.trainer, now(1000)));
    assert_eq!(desk.session.recap().lines()[0], "Time is up. You scored 1; your best is 17.");
    assert_eq!(desk.trainer.progress().best_sprint(), Some(17));
}

#[test]
fn answers_that_could_not_be_saved_go_in_when_there_is_room() {
    let mut desk = Desk::on(&RACES);
    desk.journal.set_full(true);
    desk.solve();
    assert_eq!(
        desk.trainer.save_warning().unwrap(),
        "Progress is not being saved: the disk is full"
    );
    desk.journal.set_full(false);
    desk.next();
    desk.solve();
    assert_eq!((desk.trainer.save_warning(), desk.journal.records().len()), (None, 2));
}

#[test]
fn a_clock_that_jumps_back_spoils_neither_the_time_taken_nor_the_review() {
    let mut desk = Desk::on(&[GAP]);
    let last_year = Now { time: now(0).time - 365 * DAY as i64, offset: -43_200, ..now(7) };
    desk.session.give_up(&mut desk.trainer, last_year);
    let [Record::Attempt(attempt)] = &desk.journal.records()[..] else { panic!() };
    assert_eq!((attempt.seconds, desk.due()), (7.0, 1));
}
