//! A sparring game and its analysis, in lines of text.

use std::io;

use super::console::Typed;
use super::{Sitting, has_quit, page, start, warn};
use crate::analysis::judged_game::{Care, JudgedGame};
use crate::cli::import::report;
use crate::cli::{Done, Failure, Look};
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
    let outcome = sitting.spar(resumed.unwrap_or_else(|| new_game(terms)));
    sitting.close(outcome)
}

fn new_game(terms: Terms) -> Shelved {
    Shelved::new(terms.scoresheet(Now::read().day(), Session::fresh_seed(), &Cancel::default()))
}

impl Sitting {
    pub(super) fn spar_from(&mut self, position: Position) -> Done {
        self.spar(new_game(Terms { start: Start::From(position), ..Terms::default() }))
    }

    fn spar(&mut self, mut stored: Shelved) -> Done {
        let mut sparring =
            Sparring::new(stored.sheet.clone(), Session::fresh_seed(), &Jobs::default());
        let (player, level) = (sparring.playout.player, sparring.level.number());
        self.console.paragraph([format!("Sparring: you play {player} against level {level}.")])?;
        self.show_board(&sparring.playout)?;
        self.console.say(format_args!(
            "{} Or type hint, undo, resign, board or help.",
            Answer::form(Ask::Move)
        ))?;
        let has_quit = has_quit(self.play(&mut stored, &mut sparring))?;
        if let Some(result) = sparring.playout.result() {
            self.console.say(result)?;
            return self.analyse(&stored, &sparring);
        } else if stored.is_saved() {
            self.console.say("The game is kept. To go on with it: qtempo spar --resume")?;
        }
        if has_quit { Err(Failure::Quit) } else { Ok(()) }
    }

    /// Until the game has a result, or the player leaves it.
    fn play(&mut self, stored: &mut Shelved, sparring: &mut Sparring) -> Done {
        loop {
            self.store(stored, sparring);
            if let Some(mv) = sparring.playout.wait() {
                self.store(stored, sparring);
                self.console
                    .say(format_args!("{} plays {mv}.", sparring.playout.player.other()))?;
            }
            if sparring.playout.result().is_some() {
                return Ok(());
            }
            if self.settings.count_checks
                && let Some(check) = sparring.take_check(self.trainer.progress())
            {
                self.ask_aside(check)?;
                self.console.paragraph(["Back to the game."])?;
            }
            self.console.say(page::your_move(&sparring.playout))?;
            match self.console.typed()? {
                Typed::Skip => return Ok(()),
                Typed::Resign => sparring.playout.resign(),
                Typed::Hint if let Some(hint) = sparring.hint() => {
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

    fn analyse(&mut self, stored: &Shelved, sparring: &Sparring) -> Done {
        if sparring.playout.game.moves().is_empty() {
            return Ok(());
        }
        self.console.paragraph(["Analysing the game..."])?;
        let judged = JudgedGame::new(&stored.sheet, &Care::default());
        self.shelf.keep_analysis(stored, &judged);
        self.console.say("")?;
        report::analysis(&mut io::stdout(), &stored.sheet, &judged)?;
        let puzzles = Errors::of(&judged, &stored.name(), Some(sparring.playout.player)).all;
        if puzzles.is_empty() {
            return Ok(());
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
        if learns { self.ask_aside(Plan::Errors(puzzles)) } else { Ok(()) }
    }

    /// Asks some puzzles, and comes back to the session that was interrupted.
    fn ask_aside(&mut self, plan: Plan) -> Done {
        let aside = start(plan, self.settings.guided, &self.trainer);
        let interrupted = std::mem::replace(&mut self.session, aside);
        let asked = self.ask_all();
        self.session = interrupted;
        asked
    }
}
