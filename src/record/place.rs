//! Moving about in a game's tree, and adding to it.

use super::tree::{DEEPEST, Note, Tree};
use crate::game::{Game, Move, Position};

/// A position of a tree. In a variation it is at least one move in.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Place {
    /// For each variation on the way here, the ply of its note and its place among that ply's.
    branches: Vec<(usize, usize)>,
    /// The plies of the innermost line that are played.
    pub ply: usize,
}

impl Place {
    pub fn on_main_line(ply: usize) -> Place {
        Place { branches: Vec::new(), ply }
    }

    pub fn main_ply(&self) -> Option<usize> {
        self.branches.is_empty().then_some(self.ply)
    }

    /// Another place of the same line.
    pub fn at(&self, ply: usize) -> Place {
        Place { ply, ..self.clone() }
    }
}

impl Tree {
    fn variation(&self, (ply, index): (usize, usize)) -> Option<&Tree> {
        if let Note::Variation(line) = self.notes.get(&ply)?.get(index)? {
            Some(line)
        } else {
            None
        }
    }

    /// The plies of this line that are played where one of its variations starts.
    fn start_of(&self, branch: (usize, usize)) -> Option<usize> {
        let goes_on = self.variation(branch)?.game.start().mover() == self.game.mover_at(branch.0);
        Some(branch.0 - usize::from(!goes_on))
    }

    /// The innermost line of a place.
    pub fn line(&self, place: &Place) -> &Tree {
        let inner = |line, &branch| Tree::variation(line, branch).expect("a place is of its tree");
        place.branches.iter().fold(self, inner)
    }

    fn line_mut(&mut self, place: &Place) -> &mut Tree {
        place.branches.iter().fold(self, |line, (ply, index)| {
            match line.notes.get_mut(ply).map(|notes| &mut notes[*index]) {
                Some(Note::Variation(inner)) => inner,
                _ => unreachable!("a place is of its tree"),
            }
        })
    }

    /// The innermost line up to a place.
    pub fn game_at(&self, place: &Place) -> Game {
        self.line(place).game.up_to(place.ply)
    }

    pub fn position(&self, place: &Place) -> Position {
        self.game_at(place).position()
    }

    pub fn next_move(&self, place: &Place) -> Option<Move> {
        self.line(place).game.moves().get(place.ply).copied()
    }

    /// Where the variation of a place leaves the line around it.
    fn outside(&self, place: &Place) -> Option<Place> {
        let mut outer = place.clone();
        let branch = outer.branches.pop()?;
        Some(outer.at(self.line(&outer).start_of(branch)?))
    }

    pub fn before(&self, place: &Place) -> Option<Place> {
        let outside = self.outside(place).filter(|_| place.ply == 1);
        outside.or_else(|| Some(place.at(place.ply.checked_sub(1)?)))
    }

    /// The ply of the main line that a place is at, or has left it at.
    pub fn departure(&self, place: &Place) -> usize {
        self.outside(place).map_or(place.ply, |outer| self.departure(&outer))
    }

    /// The places one move into each variation that starts at a place.
    pub fn branches(&self, place: &Place) -> Vec<Place> {
        let line = self.line(place);
        let notes = line.notes.range(place.ply..=place.ply + 1);
        let all = notes.flat_map(|(&ply, notes)| (0..notes.len()).map(move |index| (ply, index)));
        let here = all.filter(|&branch| line.start_of(branch) == Some(place.ply));
        here.map(|branch| Place { branches: [&place.branches[..], &[branch]].concat(), ply: 1 })
            .collect()
    }

    /// Goes on by a move, which makes a variation unless the tree has it. A move after the end of
    /// the main line lengthens that only if it `is_open`.
    pub fn play(&mut self, place: &Place, mv: Move, is_open: bool) -> Result<Place, String> {
        let mut game = Game::new(self.position(place));
        game.play(mv).map_err(|cause| cause.to_string())?;
        let next = self.next_move(place);
        let mut branches = self.branches(place).into_iter();
        if next == Some(mv) {
            return Ok(place.at(place.ply + 1));
        } else if let Some(known) = branches.find(|it| self.line(it).game.moves()[0] == mv) {
            return Ok(known);
        }
        let line = self.line_mut(place);
        if next.is_none() && (is_open || place.main_ply().is_none()) {
            line.game.play(mv).map_err(|cause| cause.to_string())?;
            return Ok(place.at(place.ply + 1));
        } else if place.branches.len() >= DEEPEST {
            return Err(format!("a record cannot hold variations more than {DEEPEST} deep"));
        }
        let ply = place.ply + usize::from(next.is_some());
        let notes = line.notes.entry(ply).or_default();
        notes.push(Note::Variation(Tree::of(game)));
        Ok(Place { branches: [&place.branches[..], &[(ply, notes.len() - 1)]].concat(), ply: 1 })
    }

    /// Removes the move that leads to a place, and the rest of its line. It gives the place before.
    pub fn cut(&mut self, place: &Place) -> Option<Place> {
        let before = self.before(place)?;
        let line = self.line_mut(&before);
        match place.branches.get(before.branches.len()) {
            Some((ply, index)) => _ = line.notes.get_mut(ply)?.remove(*index),
            None => {
                // The other moves at that point are kept under the one that goes.
                let is_other = |&(index, _): &(usize, &Note)| {
                    line.start_of((place.ply, index)) == Some(before.ply)
                };
                let notes = line.notes.get(&place.ply).into_iter().flatten().enumerate();
                let others = Vec::from_iter(notes.filter(is_other).map(|it| it.1.clone()));
                line.game = line.game.up_to(before.ply);
                line.notes.split_off(&place.ply);
                line.notes.entry(before.ply).or_default().extend(others);
            }
        }
        line.notes.retain(|_, notes| !notes.is_empty());
        Some(before)
    }

    /// The words of the comments at a place.
    pub fn comments(&self, place: &Place) -> Vec<&str> {
        let notes = self.line(place).notes.get(&place.ply).into_iter().flatten();
        notes.filter_map(Note::words).collect()
    }

    /// Rewrites the last comment of a place, or removes it if the text is blank.
    pub fn comment(&mut self, place: &Place, text: &str) {
        let line = self.line_mut(place);
        let notes = line.notes.entry(place.ply).or_default();
        let new = Some(text.trim()).filter(|it| !it.is_empty());
        let last = notes.iter().rposition(|note| note.words().is_some());
        if last.is_none_or(|last| notes[last].words() != new) {
            notes.splice(
                last.map_or(notes.len()..notes.len(), |it| it..it + 1),
                new.map(Note::in_braces),
            );
        }
        line.notes.retain(|_, notes| !notes.is_empty());
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::game::testing::seeded;
    use crate::record::Scoresheet;

    #[test]
    fn removing_a_move_keeps_the_other_moves_at_that_point() {
        let mut sheet = Scoresheet::read("1. e2 e8 (1... d9 {mine} 2. e3) 2. e3").unwrap();
        let place = sheet.tree.cut(&Place::on_main_line(2)).unwrap();
        let again = Scoresheet::read(&sheet.to_text()).unwrap();
        let [other] = &again.tree.branches(&place)[..] else { panic!("{}", sheet.to_text()) };
        assert_eq!((again.tree.comments(other), again.game().moves().len()), (vec!["mine"], 1));
    }

    proptest! { #![proptest_config(seeded(200))]

        #[test]
        fn whatever_is_added_or_cut_reads_back_and_leaves_the_game_alone(
            deeds in prop::collection::vec((0..9_u8, 0..6_usize, "[ -~é]{0,8}"), 0..40),
        ) {
            let mut sheet = Scoresheet::read("1. e2 e8 {idea} 2. e3!? (2. d2 e7) e7 # end").unwrap();
            let (game, mut place) = (sheet.game().clone(), Place::default());
            for (deed, nth, text) in deeds {
                let tree = &mut sheet.tree;
                let position = tree.position(&place);
                match (deed, position.legal_moves().get(nth)) {
                    (..5, Some(&mv)) => {
                        let next = tree.play(&place, mv, false).unwrap();
                        prop_assert_eq!(tree.position(&next), position.after(mv));
                        prop_assert_eq!(tree.before(&next), Some(place));
                        place = next;
                    }
                    (5, _) if place.main_ply().is_none() => place = tree.cut(&place).unwrap(),
                    (6, _) => tree.comment(&place, &text),
                    _ => place = tree.before(&place).unwrap_or(place),
                }
            }
            prop_assert_eq!(sheet.game(), &game);
            prop_assert_eq!(Scoresheet::read(&sheet.to_text()).unwrap(), sheet);
        }
    }
}
