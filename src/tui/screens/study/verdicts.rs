//! The analysis of the game on the board, and what is made of its errors.

use std::cell::{Ref, RefCell};
use std::rc::Rc;

use super::{Focus, Study};
use crate::analysis::judged_game::{Care, JudgedGame, Judging};
use crate::game::Side;
use crate::puzzle::pack::turning::Errors;
use crate::record::Place;
use crate::store::Shelved;
use crate::training::Plan;
use crate::tui::frame::{Context, Route, SaveTo};

/// Each deeper look has so many times the effort of the last.
const DEEPER: u16 = 4;
const MOST_EFFORT: u16 = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ForErrors {
    Learn,
    Queue,
    Pack,
}

pub(super) struct Verdicts {
    judging: Rc<RefCell<Judging>>,
    /// It takes the other's place once it is done.
    deeper: Option<Judging>,
    /// What the player has asked for before the analysis was done.
    pub awaited_for: Option<ForErrors>,
    /// Until the player steps, the board goes to the turning point once that is known.
    pub has_been_placed: bool,
    pub is_kept: bool,
}

impl Verdicts {
    pub fn new(game: &Shelved, judging: Option<Rc<RefCell<Judging>>>, cx: &Context) -> Verdicts {
        let kept = cx.shelf.analysis(game);
        let is_kept = kept.is_some() && judging.is_none();
        let start = || Judging::start(&game.sheet, Care::default(), &cx.jobs);
        let judging =
            judging.unwrap_or_else(|| Rc::new(kept.map_or_else(start, Judging::done).into()));
        Verdicts { judging, deeper: None, awaited_for: None, has_been_placed: false, is_kept }
    }

    pub fn judged(&self) -> Ref<'_, JudgedGame> {
        Ref::map(self.judging.borrow(), |judging| &judging.so_far)
    }

    pub fn is_done(&self) -> bool {
        self.judging.borrow().is_done()
    }

    pub fn is_busy(&self) -> bool {
        !self.is_done() || self.deeper.is_some()
    }

    pub fn status(&self) -> String {
        let judged = self.judged();
        let [white, black] = Side::BOTH.map(|side| judged.accuracy(side));
        match &self.deeper {
            _ if !self.is_done() => "analysing...".to_owned(),
            Some(_) => "looking deeper...".to_owned(),
            None if !judged.is_complete => "analysis cut short".to_owned(),
            None => format!("accuracy ≈ W {white} B {black}"),
        }
    }

    /// Where the story of the game is told.
    pub fn story_ply(&self) -> usize {
        let judged = self.judged();
        judged.turning_point().map_or(judged.game.moves().len(), |turn| turn.ply)
    }
}

impl Study {
    pub(super) fn follow_verdicts(&mut self, cx: &mut Context) -> Option<Route> {
        let verdicts = self.verdicts.as_mut()?;
        verdicts.judging.borrow_mut().update();
        verdicts.deeper.iter_mut().for_each(Judging::update);
        if let Some(deeper) = verdicts.deeper.take_if(|it| it.is_done()) {
            (*verdicts.judging.borrow_mut(), verdicts.is_kept) = (deeper, false);
        }
        if !verdicts.is_done() {
            return None;
        } else if !std::mem::replace(&mut verdicts.is_kept, true) {
            cx.shelf.keep_analysis(&self.game, &verdicts.judged());
        }
        let purpose = verdicts.awaited_for.take();
        if !verdicts.has_been_placed && self.entry.is_empty() && matches!(self.focus, Focus::Board)
        {
            let story = Place::on_main_line(verdicts.story_ply());
            self.go_to(story);
        }
        self.use_errors(purpose?, cx)
    }

    pub(super) fn hides_findings(&self) -> bool {
        let awaited_for = self.verdicts.as_ref().and_then(|it| it.awaited_for);
        self.is_quiet || [awaited_for, self.side_asked_for()].contains(&Some(ForErrors::Learn))
    }

    fn side_asked_for(&self) -> Option<ForErrors> {
        if let Focus::Side(purpose) = self.focus { purpose } else { None }
    }

    /// The analysis and the ply, where the board is on the game's own line.
    pub(super) fn in_game(&self) -> Option<(Ref<'_, JudgedGame>, usize)> {
        Some((
            self.verdicts.as_ref()?.judged(),
            self.place.main_ply().filter(|_| self.editor.is_none())?,
        ))
    }

    /// The same where the next move has a grade or is the turning point, unless that rests on an
    /// estimate which a proof has since overturned.
    pub(super) fn faulted(&self) -> Option<(Ref<'_, JudgedGame>, usize)> {
        self.in_game().filter(|(judged, ply)| {
            is_faulted(judged, *ply) && !self.hides_findings() && !self.is_cleared()
        })
    }

    /// Whether the game's next move is now proved to keep all that there was.
    pub(super) fn is_cleared(&self) -> bool {
        let live = self.live.as_ref().zip(self.tree().next_move(&self.place));
        live.is_some_and(|(live, played)| live.proves_sound(played))
    }

    pub(super) fn next_error(&self) -> Result<usize, &'static str> {
        let verdicts = self.verdicts.as_ref().ok_or("This is no game.")?;
        let (judged, from) = (verdicts.judged(), self.tree().departure(&self.place));
        let plies = (from + 1..judged.game.moves().len()).chain(0..=from);
        match plies.into_iter().find(|&ply| is_faulted(&judged, ply)) {
            Some(ply) if Some(ply) == self.place.main_ply() => Err("No other move has a grade."),
            None if verdicts.is_done() => Err("No move has a grade."),
            ply => ply.ok_or("No move has a grade so far."),
        }
    }

    pub(super) fn look_deeper(&mut self, cx: &mut Context) {
        self.dwelt_on = self.position();
        let Some(verdicts) = &mut self.verdicts else {
            return cx.notify("This position gets two minutes.");
        };
        let effort = verdicts.judged().effort * DEEPER;
        if verdicts.is_busy() {
            cx.notify("The game is still being analysed.");
        } else if effort > MOST_EFFORT {
            cx.notify("For a deeper look still, use qtempo import --effort N.");
        } else {
            verdicts.deeper = Some(Judging::start(
                &self.game.sheet,
                Care { effort, ..Care::default() },
                &cx.jobs,
            ));
            cx.notify(format!("The game is analysed again, at {effort} times the usual effort."));
        }
    }

    pub(super) fn take_side(&mut self, side: Side, cx: &mut Context) -> Option<Route> {
        let (mut sheet, purpose) = (self.game.sheet.clone(), self.side_asked_for());
        sheet.tags.set("You", side);
        self.rewrite(sheet, cx);
        self.keep(cx);
        (self.flipped, self.focus) = (side == Side::Black, Focus::Board);
        self.use_errors(purpose?, cx)
    }

    /// It first asks for the player's side, and waits for the analysis, where it must.
    pub(super) fn use_errors(&mut self, purpose: ForErrors, cx: &mut Context) -> Option<Route> {
        let (you, verdicts) = (self.game.sheet.tags.you(), self.verdicts.as_mut()?);
        if you.is_none() {
            self.focus = Focus::Side(Some(purpose));
            return None;
        } else if !verdicts.is_done() {
            verdicts.awaited_for = Some(purpose);
            return None;
        }
        let errors = Errors::of(&verdicts.judged(), &self.game.name(), you);
        if errors.all.is_empty() {
            cx.notify("You made no mistake here that the analysis has found.");
            return None;
        } else if purpose == ForErrors::Pack {
            errors.left_out().inspect(|it| cx.notify(it));
            let puzzles = Some(errors.proved).filter(|it| !it.is_empty())?;
            return Some(Route::Save { puzzles, target: SaveTo::Named("my-games") });
        }
        let queued = cx.trainer.queue(&errors.all, cx.now);
        if purpose == ForErrors::Queue {
            cx.notify(cx.trainer.save_warning().unwrap_or(queued));
            return None;
        }
        Some(Route::Aside { plan: Plan::Errors(errors.all), flipped: self.flipped })
    }
}

fn is_faulted(judged: &JudgedGame, ply: usize) -> bool {
    judged.graded(ply).is_some() || judged.turning_point().is_some_and(|turn| turn.ply == ply)
}
