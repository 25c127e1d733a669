//! A sparring game and its analysis, in lines of text.

use std::io;

use super::console::{Typed, Word};
use super::{GO_ON, QUIT, Sitting, Step, page, start, warn};
use crate::analysis::judged_game::{Care, JudgedGame};
use crate::cli::import::report;
use crate::cli::{Done, Look};
use crate::game::Position;
use crate::jobs::{Cancel, Jobs};
use crate::puzzle::Ask;
use crate::puzzle::pack::turning::Errors;

use crate::store::Shelved;
use crate::text::counted;
use crate::training::{Answer, Now, Plan, Session, Sparring, Start, Terms};

/// Plays a new game on these terms, or else the one that is `resumed`.
pub(in crate::cli) fn spar(
    terms: Terms,
    resumed: Option<Shelved>,
    with_checks: bool,
    look: Look,
) -> Done {
    // A session with nothing to ask, in whose place each count check will stand.
    let mut sitting = Sitting::open(Plan::Retry(Vec::new()), false, look)?;
    sitting.settings.count_checks &= with_checks;
    let outcome = sitting.spar(resumed.unwrap_or_else(|| new_game(terms))).map(drop);
    sitting.close(outcome)
}

fn new_game(terms: Terms) -> Shelved {
    Shelved::new(terms.scoresheet(Now::read().day(), Session::fresh_seed(), &Cancel::default()))
}

impl Sitting {
    pub(super) fn spar_from(&mut self, position: Position) -> Step {
        self.spar(new_game(Terms { start: Start::From(position), ..Terms::default() }))
    }

    fn spar(&mut self, mut stored: Shelved) -> Step {
        let mut sparring =
            Sparring::new(stored.sheet.clone(), Session::fresh_seed(), &Jobs::default());
        let (player, level) = (sparring.playout.player, sparring.level.number());
        self.console.paragraph([format!("Sparring: you play {player} against level {level}.")])?;
        self.show_board(&sparring.playout)?;
        self.console.say(format_args!(
            "{} Or type hint, undo, resign, board or help.",
            Answer::form(Ask::Move)
        ))?;
        loop {
            self.store(&mut stored, &mut sparring);
            if let Some(mv) = sparring.playout.wait() {
                self.store(&mut stored, &mut sparring);
                self.console.say(format_args!("{} plays {mv}.", player.other()))?;
            }
            if let Some(result) = sparring.playout.result() {
                self.console.say(result)?;
                return self.analyse(&stored, &sparring);
            }
            if self.check_count(&mut sparring)?.is_break() {
                return self.leave(&stored).and(QUIT);
            }
            self.console.say(page::your_move(&sparring.playout))?;
            match self.console.typed()? {
                Typed::Word(Word::Skip) => return self.leave(&stored).and(GO_ON),
                Typed::Word(Word::Quit) => return self.leave(&stored).and(QUIT),
                Typed::Word(Word::Resign) => sparring.playout.resign(),
                Typed::Word(Word::Hint) if let Some(hint) = sparring.hint() => {
                    self.console.say(format_args!("Hint: {}", hint.text))?
                }
                typed => _ = self.take_turn(typed, &mut sparring.playout)?,
            }
        }
    }

    fn store(&mut self, stored: &mut Shelved, sparring: &mut Sparring) {
        warn(self.shelf.update(stored, sparring.sheet()));
        warn(self.shelf.save_warning());
        self.guard_unsaved();
    }

    fn leave(&mut self, stored: &Shelved) -> Done {
        match stored.is_saved() {
            true => self.console.say("The game is kept. To go on with it: qtempo spar --resume"),
            false => Ok(()),
        }
    }

    fn check_count(&mut self, sparring: &mut Sparring) -> Step {
        let due = self.settings.count_checks.then(|| sparring.take_check(self.trainer.progress()));
        let Some(plan) = due.flatten() else { return GO_ON };
        if self.ask_aside(plan)?.is_break() {
            return QUIT;
        }
        self.console.paragraph(["Back to the game."]).and(GO_ON)
    }

    fn analyse(&mut self, stored: &Shelved, sparring: &Sparring) -> Step {
        if sparring.playout.game.moves().is_empty() {
            return GO_ON;
        }
        self.console.paragraph(["Analysing the game..."])?;
        let judged = JudgedGame::new(&stored.sheet, &Care::default());
        self.shelf.keep_analysis(stored, &judged);
        self.console.say("")?;
        report::analysis(&mut io::stdout(), &stored.sheet, &judged)?;
        let puzzles = Errors::of(&judged, &stored.name(), Some(sparring.playout.player)).all;
        if puzzles.is_empty() {
            return GO_ON;
        }
        let errors = counted(puzzles.len(), "error");
        self.console.paragraph([format!("Type l to learn from your {errors} now, r to leave that to your review queue, or anything else to go on.")])?;
        let typed = self.console.line()?.unwrap_or_default().to_lowercase();
        let learns = ["l", "learn"].contains(&&*typed);
        if learns || ["r", "review"].contains(&&*typed) {
            let queued = self.trainer.queue(&puzzles, Now::read());
            self.guard_unsaved();
            self.console.say(self.trainer.save_warning().unwrap_or(queued))?;
        }
        if learns { self.ask_aside(Plan::Errors(puzzles)) } else { GO_ON }
    }

    /// Asks some puzzles, and comes back to the session that was interrupted.
    fn ask_aside(&mut self, plan: Plan) -> Step {
        let aside = start(plan, self.settings.guided, &self.trainer);
        let interrupted = std::mem::replace(&mut self.session, aside);
        let step = self.ask_all();
        self.session = interrupted;
        step
    }
}
