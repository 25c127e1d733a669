//! What an answer leaves behind: its mark, its slip, the rating and the entry.

use super::*;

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
    assert!(feedback.rating_change.is_none() && desk.trainer.progress().rating() < 1000);

    desk.say("b1");
    let [LogEntry::Attempt(attempt)] = &desk.journal.entries()[..] else { panic!() };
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
        assert_eq!((counted(desk.trainer.progress()), desk.journal.entries().len()), (vec![], 1));
        for _ in 0..2 {
            desk.give(Answer::Steps(PerSide::new(steps[0], steps[1])));
        }
        assert!(desk.round().feedback.as_ref().unwrap().comment.contains(words));
        assert_eq!(desk.round().exercise.explanation.reasons[0].topic, topic);

        let mut reread = Progress::default();
        let lines = desk.journal.entries().into_iter().map(|entry| entry.to_line());
        lines.for_each(|line| reread.apply(LogEntry::from_line(&line).unwrap()));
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
    assert_eq!((desk.journal.entries().len(), desk.due()), (3, 0));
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
        |it: &LogEntry| matches!(it, LogEntry::Attempt(it) if it.mark == Mark::GaveUp && it.hint);
    assert_eq!(Vec::from_iter(desk.journal.entries().iter().map(is_given_up)), [true; 3]);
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
    assert_eq!((desk.trainer.save_warning(), desk.journal.entries().len()), (None, 2));
}

#[test]
fn a_clock_that_jumps_back_spoils_neither_the_time_taken_nor_the_review() {
    let mut desk = Desk::on(&[GAP]);
    let last_year = Now { time: now(0).time - 365 * DAY as i64, offset: -43_200, ..now(7) };
    desk.obey(Command::Reveal, last_year);
    let [LogEntry::Attempt(attempt)] = &desk.journal.entries()[..] else { panic!() };
    assert_eq!((attempt.seconds, desk.due()), (7.0, 1));
}

#[test]
fn a_hinted_puzzle_stays_open_under_another_session_and_is_logged_once() {
    for is_answered in [true, false] {
        let mut desk = Desk::on(&[GAP]);
        desk.obey(Command::Hint, now(0));
        let plan = Plan::Check(Puzzle::new(position(RACES[0]), Question::Verdict).into());
        let check = Session::new(plan, desk.trainer.progress(), now(0), 1, &Jobs::default());
        let under = std::mem::replace(&mut desk.session, check);
        desk.next();
        desk.solve();
        assert_eq!(desk.journal.entries().len(), 1);
        desk.session = under;
        match is_answered {
            true => _ = desk.solve(),
            false => _ = desk.review(),
        }
        assert_eq!(desk.journal.entries().len(), 2);
        desk.trainer.close().unwrap();
        let [_, LogEntry::Attempt(hinted)] = &desk.journal.entries()[..] else { panic!() };
        assert_eq!((hinted.hint, hinted.mark == Mark::GaveUp), (true, !is_answered));
    }
}
