use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::*;
use crate::analysis::explain::Topic;
use crate::analysis::motif::Motif;
use crate::game::testing::position;
use crate::game::{PerSide, Position, Side};
use crate::puzzle::generator::{Request, from_stock};
use crate::puzzle::pack::Pack;
use crate::puzzle::{Ask, Puzzle, Question};
use crate::solver::Stop;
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
        let session = Session::new(plan, trainer.progress(), now(0), 1, &Jobs::default());
        Desk { trainer, journal, session, seconds: 0 }
    }

    fn on(positions: &[&str]) -> Desk {
        let mut desk = Desk::new(Plan::Pack(series(positions)));
        desk.next();
        desk
    }

    fn start(&mut self, plan: Plan) -> Stage {
        let now = now(self.seconds);
        self.session =
            Session::new(plan, self.trainer.progress(), now, self.seconds, &Jobs::default());
        self.next()
    }

    fn review(&mut self) -> Stage {
        self.start(Plan::Review { ahead: false })
    }

    fn next(&mut self) -> Stage {
        self.obey(Command::Next, now(self.seconds));
        self.session.wait(&mut self.trainer, || now(self.seconds));
        self.session.stage().clone()
    }

    fn obey(&mut self, command: Command, now: Now) {
        self.session.obey(command, &mut self.trainer, now).unwrap();
    }

    fn round(&self) -> &Round {
        self.session.round().unwrap()
    }

    fn shown(&self) -> Position {
        self.round().exercise.position()
    }

    fn give(&mut self, answer: Answer) -> Feedback {
        self.seconds += 10;
        self.obey(Command::Answer(answer), now(self.seconds));
        self.round().feedback.clone().unwrap()
    }

    fn say(&mut self, typed: &str) -> Feedback {
        self.give(Answer::read(Ask::Verdict, typed).unwrap())
    }

    fn solve(&mut self) -> Feedback {
        self.give(Answer::Verdict(self.round().exercise.solved.analysis.verdict().finish()))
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
        "You said White by 1. That may be the count with contact missed, or a route miscounted by a step."
    );
    assert_eq!(feedback.review.as_deref(), Some("back in review tomorrow"));
    assert!(feedback.rating_change.unwrap() < 0);

    desk.say("b1");
    let [Record::Attempt(attempt)] = &desk.journal.records()[..] else { panic!() };
    assert_eq!((&*attempt.position, attempt.seconds, &*attempt.source), (GAP, 10.0, "club"));
    assert_eq!((attempt.likeliest_slip(), attempt.slip()), (Some(Slip::MissedContact), None));
}

#[test]
fn a_guess_stays_out_of_the_statistics_until_the_distances_settle_it() {
    let counted = |progress: &Progress| Vec::from_iter(progress.slips.clone());
    for (steps, slip, words, topic) in [
        (
            [6, 6],
            Slip::WrongJumper,
            "Both distances were right. That is the jump given",
            Topic::Contact,
        ),
        ([6, 7], Slip::Miscount, "You miscounted: Black has 6 steps to go, not 7.", Topic::Count),
    ] {
        let mut desk = Desk::on(&[GAP]);
        assert!(
            desk.say("w3").comment.contains("That may be the jump given to the wrong side, or")
        );
        assert_eq!((counted(desk.trainer.progress()), desk.journal.records().len()), (vec![], 1));
        for _ in 0..2 {
            desk.give(Answer::Steps(PerSide::new(steps[0], steps[1])));
        }
        assert!(desk.round().feedback.as_ref().unwrap().comment.contains(words));
        assert_eq!(desk.round().exercise.explanation.reasons[0].topic, topic);

        let mut reread = Progress::default();
        let lines = desk.journal.records().into_iter().map(|record| record.to_line());
        lines.for_each(|line| reread.apply(Record::from_line(&line).unwrap()));
        for progress in [desk.trainer.progress(), &reread] {
            assert_eq!((counted(progress), progress.attempts()), (vec![(slip, 1)], 1));
            assert_eq!(progress.book().all().next().unwrap().attempt().unwrap().slip(), Some(slip));
        }
    }
}

#[test]
fn guided_mode_locates_a_miscount() {
    let mut desk = Desk::new(Plan::Pack(series(&[GAP])));
    desk.session.guided = true;
    desk.next();
    assert_eq!(desk.round().asks(), Ask::Steps);
    desk.obey(Command::Answer(Answer::Steps(PerSide::new(6, 7))), now(0));
    assert_eq!(desk.round().asks(), Ask::Verdict);
    let comment = desk.say("w3").comment;
    assert_eq!(comment, "You said White by 3. You miscounted: Black has 6 steps to go, not 7.");
}

#[test]
fn half_right_hinted_and_given_up_all_come_back_but_a_skip_leaves_no_trace() {
    let mut desk = Desk::on(&[RACES[0], RACES[1], RACES[2], GAP]);
    assert_eq!(desk.say("w1").mark, Mark::Half);
    desk.next();
    desk.obey(Command::Hint, now(desk.seconds));
    assert_eq!(desk.solve().mark, Mark::Right);
    desk.next();
    desk.obey(Command::Reveal, now(30));
    desk.next();
    assert_eq!(desk.next(), Stage::Finished);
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
    desk.obey(Command::Hint, now(desk.seconds));
    assert_eq!(desk.round().hint.as_deref(), Some("See a7"));
    desk.solve();
    assert_eq!(desk.review(), Stage::Finished);
    assert_eq!(desk.session.recap().lines(), ["Nothing is due. The next review is tomorrow."]);

    let mut last = position(RACES[0]);
    for _ in 0..10 {
        assert_eq!(desk.start(Plan::Review { ahead: true }), Stage::Asking);
        assert!(desk.shown() != last && desk.shown() != position(RACES[0]));
        last = desk.shown();
        desk.obey(Command::Hint, now(desk.seconds));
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
    desk.session.update(&mut desk.trainer, now(desk.seconds));
    desk.session.supply.collect(Job::wait);
    desk.say("d");
    desk.next();
    let exercise = &desk.round().exercise;
    assert_eq!(exercise.label(), Some("A fresh puzzle, or a look-alike"));
    assert_eq!((exercise.origin.chosen, exercise.origin.told), (Some(Motif::Jump), true));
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
    assert_eq!(desk.start(desk.session.recap().replay().unwrap()), Stage::Asking);
    assert!(desk.solve().review.unwrap().starts_with("fixed"));
    assert_eq!((desk.next(), desk.session.recap().replay().is_some()), (Stage::Finished, false));
    let [missed] = desk.trainer.progress().book().list(Filter::default())[..] else { panic!() };
    assert!(missed.fixed && missed.attempt().unwrap().mark == Mark::Wrong);
    assert_eq!(missed.puzzle().position, position(GAP));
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
    assert_eq!((desk.due(), desk.review()), (1, Stage::Asking));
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
    let hint = |desk: &mut Desk| desk.obey(Command::Hint, now(0));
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
    for (index, puzzle) in Series::course().next().unwrap().puzzles().iter().enumerate() {
        desk.start(Plan::Train(Choice::default()));
        assert_eq!((desk.shown(), desk.round().exercise.title()), (puzzle.position, None));
        // A run of three would skip ahead.
        if index % 3 == 2 {
            desk.say("d")
        } else {
            desk.solve()
        };
    }
    desk.next();
    let exercise = &desk.round().exercise;
    assert_eq!((&*exercise.origin.source, exercise.ask()), ("generated", Ask::Verdict));
}

#[test]
fn a_few_right_answers_end_the_first_pack_for_good() {
    let mut desk = Desk::new(Plan::Train(Choice::default()));
    let mut sources = Vec::new();
    for _ in 0..8 {
        desk.start(Plan::Train(Choice::default()));
        sources.push(desk.round().exercise.origin.source.clone());
        desk.solve();
    }
    assert_eq!(sources, [&["first-races"; 5][..], &["generated"; 3]].concat());
}

#[test]
fn a_day_is_its_reviews_and_ten_new_puzzles_and_goes_on_where_it_was_left() {
    let mut desk = Desk::on(&[GAP]);
    desk.say("w1");
    desk.seconds += DAY;
    desk.start(Plan::Today { more: false });
    assert_eq!((desk.round().exercise.label(), desk.session.length()), (Some("Review"), Some(11)));
    for _ in 0..4 {
        desk.solve();
        desk.next();
    }
    desk.start(Plan::Today { more: false });
    assert_eq!(desk.session.length(), Some(7));
    for _ in 0..7 {
        desk.obey(Command::Reveal, now(desk.seconds));
        desk.next();
    }
    let lines = desk.session.recap().lines();
    assert_eq!((desk.session.stage(), &*lines[0]), (&Stage::Finished, "Today's session is done."));
    assert_eq!(lines.last().unwrap(), "Streak: 2 days. Tomorrow: 7 reviews, then 10 new.");
    assert!(desk.session.recap().learnt()[0].contains(" right. "));
    assert_eq!(desk.start(Plan::Today { more: false }), Stage::Finished);
    assert_eq!(desk.start(Plan::Today { more: true }), Stage::Asking);
}

#[test]
fn a_generated_puzzle_that_was_seen_before_is_passed_over() {
    let plan = Plan::Train(Choice { difficulty: Some(700..=1200), ..Choice::default() });
    let mut desk = Desk::new(Plan::Sprint);
    desk.start(plan.clone());
    let first = desk.shown();
    desk.obey(Command::Reveal, now(0));
    // The same seed, and so the same puzzle, unless it is passed over.
    desk.start(plan);
    assert_ne!(desk.shown(), first);
}

#[test]
fn a_player_who_is_ready_before_a_slow_puzzle_gets_a_new_one_from_stock() {
    let choice = Choice { ask: Some(Ask::Sequence), ..Choice::default() };
    let mut desk = Desk::new(Plan::Train(choice));
    desk.next();
    let first = desk.round().exercise.puzzle().clone();
    let request = Request { ask: Some(Ask::Sequence), ..Request::default() };
    let is_first = |it: &Puzzle| it.identity() == first.identity();
    assert!(from_stock(&[request], is_first, &mut Xoshiro256PlusPlus::seed_from_u64(0)).is_some());
    for _ in 0..5 {
        assert_eq!(desk.next(), Stage::Asking);
        assert!(!is_first(desk.round().exercise.puzzle()));
    }
}

#[test]
fn a_choice_is_kept_to_or_refused_with_its_reason() {
    let choice = Choice { ask: Some(Ask::Move), walls_in_hand: Some(1), ..Choice::default() };
    let mut desk = Desk::new(Plan::Train(choice));
    desk.next();
    assert_eq!((desk.round().exercise.ask(), desk.shown().walls_left()), (Ask::Move, 1));
    let impossible = Choice { ask: Some(Ask::Wall), walls_in_hand: Some(0), ..Choice::default() };
    let refusal = Stage::Failed("a wall question needs a wall in hand".to_owned());
    assert_eq!(desk.start(Plan::Train(impossible)), refusal);
}

#[test]
fn a_puzzle_that_is_not_solved_is_skipped_unmarked_with_the_true_reason() {
    let mut desk = Desk::new(Plan::Pack(series(&[RACES[0], RACES[1], GAP])));
    for give_up in [
        |_: &mut Job<_>| Some(Err(preparation::Setback::Unsolved(Stop::Time.into()))),
        |_: &mut Job<_>| Some(Err(preparation::Setback::Unsolved(Stop::Memory.into()))),
    ] {
        desk.session.supply.prepare_next(desk.trainer.progress(), &Jobs::default());
        desk.session.supply.collect(give_up);
        desk.session.move_on(&mut desk.trainer, now(0));
    }
    assert_eq!((desk.next(), desk.round().number), (Stage::Asking, 3));
    assert_eq!(
        desk.session.take_notices(),
        [
            "Puzzle 1 was not solved in time, and is skipped unmarked.",
            "Puzzle 2 was not solved within the memory limit, and is skipped unmarked."
        ]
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
    let late = Answer::Verdict(desk.round().exercise.solved.analysis.verdict().finish());
    desk.obey(Command::Answer(late), now(181));
    assert_eq!((desk.next(), desk.journal.records().len()), (Stage::Finished, 18));
    assert_eq!(desk.session.recap().lines()[0], "Time is up. You scored 17: a personal best.");

    desk.start(Plan::Sprint);
    desk.solve();
    desk.session.update(&mut desk.trainer, now(1000));
    assert_eq!(desk.session.stage(), &Stage::Finished);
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
    desk.obey(Command::Reveal, last_year);
    let [Record::Attempt(attempt)] = &desk.journal.records()[..] else { panic!() };
    assert_eq!((attempt.seconds, desk.due()), (7.0, 1));
}
