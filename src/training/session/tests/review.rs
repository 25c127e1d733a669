//! Mistakes coming back.

use super::*;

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
fn an_export_holds_no_more_than_a_pack_may_and_leaves_out_the_oldest() {
    use crate::puzzle::pack::MAX_PUZZLES;
    let mut progress = Progress::default();
    for number in 0..=MAX_PUZZLES {
        let position = RACES[usize::from(number > 0)];
        let line = format!(
            r#"{{"v":1,"kind":"queued","time":0,"offset":0,"id":"{number:x}","source":"game","position":"{position}","ask":"verdict"}}"#
        );
        progress.apply(crate::training::LogEntry::from_line(&line).unwrap());
    }
    let puzzles = progress.book().export(Filter::default()).puzzles;
    assert_eq!(puzzles.len(), MAX_PUZZLES);
    assert!(puzzles.iter().all(|puzzle| puzzle.position == position(RACES[1])));
}
