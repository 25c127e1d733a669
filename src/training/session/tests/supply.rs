//! Which puzzle each kind of session asks next.

use super::*;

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
fn right_answers_shorten_and_end_the_first_pack_for_good() {
    let mut desk = Desk::new(Plan::Train(Choice::default()));
    let mut sources = Vec::new();
    for _ in 0..14 {
        desk.start(Plan::Train(Choice::default()));
        sources.push(desk.round().exercise.origin.source.clone());
        desk.solve();
    }
    assert_eq!(sources, [&["first-races"; 11][..], &["generated"; 3]].concat());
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
    assert_eq!((desk.round().number, desk.session.length()), (5, Some(11)));
    for _ in 0..7 {
        desk.obey(Command::Reveal, now(desk.seconds));
        desk.next();
    }
    let lines = desk.session.recap().lines();
    assert_eq!((desk.session.stage(), &*lines[0]), (&Stage::Finished, "Today's session is done."));
    assert_eq!(lines.last().unwrap(), "Streak: 2 days. Tomorrow: 7 reviews, then 10 new.");
    let lessons = desk.session.recap().lessons();
    let has_misses =
        |(_, lines): &&(_, Vec<String>)| lines.iter().any(|it| it.contains(" right. "));
    assert_eq!(Vec::from_iter(lessons.iter().filter(has_misses).map(|it| it.0)), ["To work on"]);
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
fn a_player_who_is_ready_before_a_slow_puzzle_gets_a_new_ready_made_one() {
    let choice = Choice { ask: Some(Ask::Sequence), ..Choice::default() };
    let mut desk = Desk::new(Plan::Train(choice));
    desk.next();
    let first = desk.round().exercise.puzzle().clone();
    let request = Request { ask: Some(Ask::Sequence), ..Request::default() };
    let is_first = |it: &Puzzle| it.identity() == first.identity();
    assert!(ready_made(&[request], is_first, &mut Xoshiro256PlusPlus::seed_from_u64(0)).is_some());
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
    assert_eq!(desk.journal.entries(), []);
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
    assert_eq!((desk.next(), desk.journal.entries().len()), (Stage::Finished, 18));
    assert_eq!(desk.session.recap().lines()[0], "Time is up. You scored 17: a personal best.");

    desk.start(Plan::Sprint);
    desk.solve();
    desk.session.update(&mut desk.trainer, now(1000));
    assert_eq!(desk.session.stage(), &Stage::Finished);
    assert_eq!(desk.session.recap().lines()[0], "Time is up. You scored 1; your best is 17.");
    assert_eq!(desk.trainer.progress().best_sprint(), Some(17));
}

#[test]
fn a_resumed_day_remembers_its_misses_and_its_rating() {
    let mut desk = Desk::new(Plan::Today { more: false });
    desk.next();
    desk.obey(Command::Reveal, now(0));
    desk.next();
    desk.solve();
    let said = |desk: &Desk| {
        let recap = desk.session.recap();
        (recap.lines(), recap.lessons(), Vec::from_iter(recap.missed()))
    };
    let before = said(&desk);
    desk.start(Plan::Today { more: false });
    assert_eq!((before.2.len(), said(&desk)), (1, before));
}

#[test]
fn a_first_day_has_a_jump_and_a_wall_to_place_within_four_puzzles_or_six_after_a_miss() {
    for (missed, puzzles) in [(None, 4), (Some(0), 6), (Some(2), 6)] {
        let mut desk = Desk::new(Plan::Today { more: false });
        let mut met = Vec::new();
        for nth in 0..puzzles {
            desk.next();
            met.extend(desk.round().exercise.solved.motifs.clone());
            if missed == Some(nth) {
                desk.obey(Command::Reveal, now(desk.seconds));
            } else {
                desk.solve();
            }
        }
        assert!(met.contains(&Motif::Jump) && met.contains(&Motif::StrikeNow), "{met:?}");
    }
}
