use super::*;
use crate::game::testing::position;
use crate::puzzle::Question;

const PACK: &str = "\
# The file's own.
[[puzzle]]
moves = 'e2' # one move
note = '''
# no comment'''
# answer = 'draw'

# A section.

# On the second.
[[puzzle]]
white = 'e3' # near
black = 'e7'
# Black has just moved.
to_move = 'white'
[puzzle.answer]
winner = 'black'
margin = 1
# On the third.
[[puzzle]]
title = 'Last'   # stays
moves = 'e2 e8'";
const INLINE: &str = "puzzle = [ # all\n  { moves = 'e2' }, # one\n  { moves = 'd1' } # two\n]";

fn listed(text: &str, place: usize) -> Listed {
    Listed { place, puzzle: Pack::parse("a", text).unwrap().puzzles.remove(place) }
}

fn revised(text: &str, change: Change) -> String {
    let new = revise(&Source::new("a", text), &change).unwrap().text;
    let sorted = |text| itertools::sorted(comments(text)).collect::<Vec<_>>();
    assert_eq!(sorted(&new), sorted(text), "{new}");
    new
}

fn other() -> Puzzle {
    let note = Some("A \"gap\"\nof three".to_owned());
    Puzzle { note, ..Puzzle::new(position("/ / e3 e6 / 0 0 / 1"), Question::Move) }
}

#[test]
fn a_puzzle_moves_with_its_own_comments() {
    let moved = revised(PACK, Change::Swap(listed(PACK, 0), 1));
    assert!(moved.starts_with("# The file's own.\n# On the second.\n[[puzzle]]\nwhite"), "{moved}");
    assert!(moved.contains("margin = 1\n\n# A section.\n\n[[puzzle]]\nmoves = 'e2' #"), "{moved}");
    assert!(moved.contains("'''\n# answer = 'draw'\n# On the third."), "{moved}");
}

#[test]
fn an_edit_writes_only_the_keys_that_differ() {
    let last = listed(PACK, 2);
    let renamed =
        Puzzle { title: Some("New".into()), hint: Some("Look.".into()), ..last.puzzle.clone() };
    assert_eq!(
        revised(PACK, Change::Replace(last, renamed.into())),
        PACK.replace("'Last'", "\"New\"") + "\nhint = \"Look.\""
    );
}

#[test]
fn every_change_to_every_puzzle_keeps_every_comment() {
    for (text, count) in [(PACK, 3), (INLINE, 2), (&format!("{PACK}\n# end\n"), 3)] {
        let puzzles = |change| Pack::parse("a", &revised(text, change)).unwrap().puzzles;
        assert_eq!(puzzles(Change::Add(vec![other(), other()]))[count..], [other()]);
        for place in 0..count {
            let (chosen, next) = (listed(text, place), (place + 1) % count);
            assert_eq!(puzzles(Change::Replace(chosen.clone(), other().into()))[place], other());
            assert_eq!(puzzles(Change::Swap(chosen.clone(), next))[next], chosen.puzzle);
            let left = puzzles(Change::Remove(chosen.clone()));
            assert!(left.len() == count - 1 && !left.contains(&chosen.puzzle));
        }
    }
}

#[test]
fn a_puzzle_can_be_added_to_a_pack_that_has_none() {
    for text in ["", "title = 'x' # a", "puzzle = []"] {
        let added = revised(text, Change::Add(vec![other()]));
        assert_eq!(Pack::parse("a", &added).unwrap().puzzles, [other()]);
    }
}

#[test]
fn what_would_go_wrong_is_refused() {
    let refusal = |text, change| revise(&Source::new("a", text), &change).err().unwrap();
    assert!(matches!(refusal(INLINE, Change::Remove(listed(PACK, 1))), Refusal::Outdated));
    let single = "[[puzzle]]\nmoves = 'e2'";
    assert!(matches!(refusal(single, Change::Remove(listed(single, 0))), Refusal::LastPuzzle));
    let interleaved = "[[puzzle]]\nmoves = 'e2'\n[[board]]\nmoves = 'f1'\n[puzzle.in_hand]\nwhite = 0\n\
                       [[puzzle]]\nmoves = 'd1'";
    assert!(matches!(
        refusal(interleaved, Change::Remove(listed(interleaved, 0))),
        Refusal::Unusual
    ));
}
