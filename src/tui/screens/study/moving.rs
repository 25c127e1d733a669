//! Going about in the game's tree, and changing it. A step that has nothing to do says why.

use super::{Focus, Study};
use crate::game::Move;
use crate::record::{Place, Scoresheet, Tree};
use crate::tui::frame::Context;
use crate::tui::widgets::Scroll;

/// A line is added to the tree for so many plies at most.
const LONGEST_LINE: usize = 12;

pub(super) enum Step {
    Back,
    On,
    Start,
    End,
    MainLine,
    NextError,
    /// One of the lines that show, counted from zero.
    Line(usize),
    Refutation,
    Cut,
    Undo,
}

impl Study {
    pub(super) fn step(&mut self, step: Step, cx: &mut Context) {
        match self.place_after(step, cx) {
            Ok(place) => self.go_to(place),
            Err(why_not) => cx.notify(why_not),
        }
    }

    fn place_after(&mut self, step: Step, cx: &mut Context) -> Result<Place, String> {
        let (tree, here) = (self.tree(), &self.place);
        let onward =
            |place: Place| tree.next_move(here).map(|_| place).ok_or("This line ends here.");
        Ok(match step {
            Step::Back => tree.before(here).ok_or("This is the start.")?,
            Step::Start => {
                tree.before(here).map(|_| Place::default()).ok_or("This is the start.")?
            }
            Step::On | Step::Line(0) if let Some(next) = self.next_followed() => next,
            Step::On => onward(here.at(here.ply + 1))?,
            Step::End => onward(here.at(tree.line(here).game.moves().len()))?,
            Step::MainLine if !self.is_aside() => return Err("This is the main line.".into()),
            Step::MainLine => {
                Place::on_main_line(tree.departure(self.followed.first().unwrap_or(here)))
            }
            Step::NextError => Place::on_main_line(self.next_error()?),
            Step::Line(_) | Step::Refutation if self.hides_findings() => {
                return Err("The engine's lines are hidden. Press X to show them.".into());
            }
            Step::Line(nth) => {
                let line =
                    self.lines().into_iter().nth(nth).ok_or("There is no such line here.")?;
                self.follow(&line.moves, 1, cx)?
            }
            Step::Refutation => {
                let line = self.faulted().map(|(judged, ply)| judged.played_line(ply));
                let why_not =
                    "The move that comes next has no grade, so there is nothing to refute.";
                self.follow(&line.ok_or(why_not)?, 2, cx)?
            }
            Step::Cut if here.main_ply().is_some() && self.verdicts.is_some() => {
                return Err("The moves of the game stay. Only a variation can be removed.".into());
            }
            Step::Cut => {
                self.change(cx, |tree, here| Ok(tree.cut(here).ok_or("This is the start.")?))?
            }
            Step::Undo => {
                let (tree, place) = self.undone.pop().ok_or("There is nothing to undo.")?;
                self.store(tree, cx);
                place
            }
        })
    }

    pub(super) fn go_to(&mut self, place: Place) {
        if !self.followed.iter().skip(1).any(|it| *it == place) {
            self.followed.clear();
        }
        (self.place, self.scroll) = (place, Scroll::default());
        self.verdicts.iter_mut().for_each(|it| it.has_been_placed = true);
        self.entry.clear();
    }

    /// Whether the board is in a variation, or in a line that has yet to leave the game's.
    pub(super) fn is_aside(&self) -> bool {
        self.place.main_ply().is_none() || self.verdicts.is_some() && !self.followed.is_empty()
    }

    fn next_followed(&self) -> Option<Place> {
        self.followed.iter().skip_while(|it| **it != self.place).nth(1).cloned()
    }

    /// Adds a line from here for the steps to follow, and gives the place so many plies into it.
    fn follow(&mut self, line: &[Move], plies: usize, cx: &mut Context) -> Result<Place, String> {
        self.followed = self.add_line(line, cx)?;
        Ok(self.followed[plies.min(self.followed.len() - 1)].clone())
    }

    /// Gives this place, and those along the line.
    fn add_line(&mut self, line: &[Move], cx: &mut Context) -> Result<Vec<Place>, String> {
        let is_open = self.verdicts.is_none();
        self.change(cx, |tree, here| {
            let mut places = vec![here.clone()];
            for &mv in line.iter().take(LONGEST_LINE) {
                places.push(tree.play(&places[places.len() - 1], mv, is_open)?);
            }
            Ok(places)
        })
    }

    /// A variation of the player's own makes a game worth keeping.
    pub(super) fn try_move(&mut self, mv: Move, cx: &mut Context) -> Result<(), String> {
        let changes = self.undone.len();
        let place = self.add_line(&[mv], cx)?.remove(1);
        self.go_to(place);
        if self.undone.len() > changes && self.verdicts.is_some() {
            self.keep(cx);
        }
        Ok(())
    }

    pub(super) fn comment(&mut self, text: &str, cx: &mut Context) {
        self.focus = Focus::Board;
        let changes = self.undone.len();
        let _ = self.change(cx, |tree, here| {
            tree.comment(here, text);
            Ok(here.clone())
        });
        if self.undone.len() > changes {
            self.keep(cx);
        }
    }

    fn change<T>(
        &mut self,
        cx: &mut Context,
        change: impl FnOnce(&mut Tree, &Place) -> Result<T, String>,
    ) -> Result<T, String> {
        let mut tree = self.tree().clone();
        let result = change(&mut tree, &self.place)?;
        if tree != *self.tree() {
            self.undone.push((self.tree().clone(), self.place.clone()));
            self.store(tree, cx);
        }
        Ok(result)
    }

    fn store(&mut self, tree: Tree, cx: &mut Context) {
        self.followed.clear();
        self.rewrite(Scoresheet { tree, ..self.game.sheet.clone() }, cx);
    }

    /// A game that is kept is written at every change.
    pub(super) fn rewrite(&mut self, sheet: Scoresheet, cx: &mut Context) {
        match self.game.is_kept() {
            true => _ = cx.shelf.update(&mut self.game, &sheet).inspect(|it| cx.notify(it)),
            false => self.game.sheet = sheet,
        }
    }

    /// Adds the game to Games, unless it is there.
    pub(super) fn keep(&mut self, cx: &mut Context) {
        if !self.game.is_kept() {
            // Undoing must not put another position in the place of the game.
            let start = self.tree().game.start();
            self.undone.retain(|(tree, _)| tree.game.start() == start);
            cx.shelf.add(&mut self.game, &[]);
            self.game
                .number()
                .inspect(|number| cx.notify(format!("It is now game {number} in Games.")));
            self.verdicts.iter_mut().for_each(|it| it.is_kept = false);
        }
    }
}
