use super::*;
use crate::game::testing::game;

fn cause(start: &str, worse: &str, good: &str) -> Cause {
    let [worse, good] = [worse, good].map(|moves| game(start, moves));
    Comparison::new(&worse.start(), worse.moves(), good.moves()).cause()
}

#[test]
fn a_wall_that_a_move_allows_is_named_and_drawn_with_its_detour() {
    let start = "a2b8c2c6d1d8e2e5e7f1f6f8g5 / c1d6f7g6h4 / i4 d3 / 1 1 / 1";
    let Cause { text, marks, .. } = cause(start, "i5 h6h", "a6h");
    assert!(text.starts_with("i5 allows h6h, which sends White round by "), "{text}");
    assert!(text.ends_with(
        "and gains 11 turns. After a6h that wall is illegal, as it would shut a pawn in."
    ));
    let [Highlight::Feared(wall), Highlight::Lane(Side::White, route)] = &marks[..] else {
        panic!()
    };
    let steps = game(start, "i5 h6h").position().steps_home(Side::White);
    assert_eq!((wall.to_string(), route.len()), ("h6h".to_owned(), steps.into()));
}

#[test]
fn a_slot_that_is_given_up_is_named() {
    let start = "a6b7c1c3d6e2e3f1f6h1 / a7b2b4c5c7f2g6 / i5 c6 / 1 2 / 2";
    let text = cause(start, "b6 g8h", "h8h").text;
    assert!(
        text.starts_with("h8h ") && text.ends_with("After b6, White's g8h takes that slot."),
        "{text}"
    );
}

#[test]
fn a_wasted_wall_a_jump_and_a_lost_turn_each_get_their_own_words() {
    assert_eq!(
        cause("/ / e3 a7 / 1 0 / 1", "h1h a6", "e4 a6").text,
        "h1h spends the last wall for no gain. e4 keeps it for now."
    );
    assert_eq!(
        cause("/ / e4 e6 / 0 0 / 1", "e5 e4", "d4 e5 d5 e4 d6 e3 d7 e2").text,
        "In the line after e5, Black jumps to e4 and gains a turn. In the line after d4 it does not."
    );
    assert_eq!(
        cause("/ / a5 i5 / 0 0 / 1", "b5 i4", "a6 i4").text,
        "b5 comes no nearer home, so it costs 1 turn. a6 is a step nearer home."
    );
}

#[test]
fn a_jump_is_not_denied_of_a_line_that_is_cut_short() {
    let text = cause("/ / e4 e6 / 0 0 / 1", "e5 e4", "f4").text;
    assert_eq!(
        text,
        "The difference lies past the next few moves. The two lines start e5 e4, and f4."
    );
}

#[test]
fn without_a_plain_cause_both_lines_are_shown_up_to_where_they_part() {
    assert_eq!(
        cause("/ / a5 i5 / 1 1 / 1", "a6 i4 b6", "a6 i4 a7").text,
        "After a6 i4 b6 the race on foot is Black by 1, and White holds 1 wall to Black's 1. \
             After a6 i4 a7 the race on foot is White by 1, and White holds 1 wall to Black's 1."
    );
}

#[test]
fn a_wall_in_place_of_the_step_through_a_gap_gets_that_advice() {
    let Cause { text, habit, .. } = cause("/ / a3 e7 / 1 1 / 1", "h1h a3h", "a4 e6");
    assert!(text.contains("a3h") && text.contains("gains 1 turn"), "{text}");
    assert_eq!(habit, Habit::GetThrough, "{text}");
}

#[test]
fn a_wall_is_not_said_to_be_kept_by_a_line_that_places_it_next() {
    assert_eq!(
        cause("/ / e4 e7 / 1 1 / 1", "a3h e6", "e5 d7 a3h").text,
        "The order matters: the better line has e5 first, and a3h only then. At once, a3h leaves Black time for e6."
    );
}

#[test]
fn two_lines_that_come_to_the_same_count_are_not_given_as_a_reason() {
    let text = cause("/ / a5 i5 / 1 1 / 1", "c1h i4", "d1h i4").text;
    assert_eq!(
        text,
        "The difference lies past the next few moves. The two lines start c1h i4, and d1h i4."
    );
}
