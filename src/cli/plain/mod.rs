//! `--plain`: a session as lines of text, for screen readers and scripts.

mod console;
mod first_run;
mod page;
mod sparring;

use itertools::Itertools;

use super::failure::warn;
use super::{Done, Failure, Look};
use crate::analysis::threat::best_walls;
use crate::game::{Charset, Position};
use crate::jobs::Jobs;
use crate::puzzle::Ask;
use crate::puzzle::lesson::Page;
use crate::store::{self, Home, Settings, Shelf};
use crate::training::{
    Answer, Command, Now, PRIMER, Plan, Playout, Round, Session, Stage, Trainer,
};
use console::{Console, Typed};
pub(super) use sparring::spar;

/// Runs `plan` until it ends, the player quits or the input does.
pub(super) fn run(plan: Plan, guided: bool, look: Look) -> Done {
    let mut sitting = Sitting::open(plan, guided, look)?;
    let outcome = sitting.run_all();
    sitting.close(outcome)
}

fn start(plan: Plan, guided: bool, trainer: &Trainer) -> Session {
    let mut session = Session::new(
        plan,
        trainer.progress(),
        Now::read(),
        Session::fresh_seed(),
        &Jobs::default(),
    );
    session.guided = guided;
    session
}

/// For a step that is followed by something even if the player quits in it.
fn has_quit(step: Done) -> Result<bool, Failure> {
    match step {
        Err(Failure::Quit) => Ok(true),
        step => step.map(|()| false),
    }
}

struct Sitting {
    console: Console,
    charset: Charset,
    shelf: Shelf,
    settings: Settings,
    trainer: Trainer,
    session: Session,
    /// Where `try` starts: at the last puzzle that was answered.
    playground: Option<Position>,
    /// Nothing had been logged when it began.
    is_new: bool,
}

impl Sitting {
    fn open(plan: Plan, guided: bool, look: Look) -> Result<Sitting, Failure> {
        let home = Home::open()?;
        let (mut settings, fault) = Settings::load(&home);
        let (is_new, (trainer, notices)) = (home.is_new(), home.trainer());
        warn(fault.into_iter().chain(notices));
        settings.guided |= guided;
        let session = start(plan, settings.guided, &trainer);
        let (console, charset) = (Console::new(), look.charset());
        Ok(Sitting {
            console,
            charset,
            shelf: home.games(),
            settings,
            trainer,
            session,
            playground: None,
            is_new,
        })
    }

    /// What is left unsaved matters more than any other failure.
    fn close(mut self, outcome: Done) -> Done {
        store::close(&mut self.trainer, &mut self.shelf).map_err(Failure::Fault).and(outcome)
    }

    fn guard_unsaved(&self) {
        self.console.set_unsaved(self.trainer.has_unsaved() || self.shelf.save_warning().is_some());
    }

    fn run_all(&mut self) -> Done {
        self.welcome()?;
        while let Some(next) = self.run()? {
            self.session = start(next, self.settings.guided, &self.trainer);
        }
        Ok(())
    }

    /// Runs the session, and returns the next if the player asks for one.
    fn run(&mut self) -> Result<Option<Plan>, Failure> {
        let is_first_run = self.trainer.progress().attempts() == 0;
        if is_first_run && matches!(self.session.plan(), Plan::Train(_) | Plan::Today { .. }) {
            self.console.paragraph(PRIMER)?;
        }
        if let Some(standing) = self.session.recap().standing.as_ref().filter(|it| !it.is_done()) {
            self.console.paragraph([format!("Today: {}", standing.agenda())])?;
        }
        self.teach((self.session.title().to_owned(), self.session.lesson()))?;
        let has_quit = has_quit(self.ask_all())?;
        let recap = self.session.recap();
        self.console.paragraph(recap.lines())?;
        if has_quit {
            return Ok(None);
        }
        let lessons = recap.lessons().into_iter().flat_map(|(heading, lines)| {
            lines.into_iter().map(move |line| format!("{heading}: {line}"))
        });
        lessons.chain(recap.missed()).try_for_each(|line| self.console.say(line))?;
        let more = recap.standing.as_ref().map(|_| Plan::Today { more: true });
        let offers =
            [("replay", "replay the misses", recap.replay()), ("keep going", "keep going", more)];
        let offers = offers.into_iter().filter_map(|(word, aim, plan)| Some((word, aim, plan?)));
        let offers: Vec<_> = offers.collect();
        if offers.is_empty() {
            return Ok(None);
        }
        let ways =
            offers.iter().map(|(word, aim, _)| format!("{} to {aim}", &word[..1])).join(", ");
        self.console.say(format_args!("Type {ways}, or anything else to stop."))?;
        let typed = self.console.line()?.unwrap_or_default().to_lowercase();
        Ok(offers
            .into_iter()
            .find(|(word, ..)| typed == *word || typed == word[..1])
            .map(|it| it.2))
    }

    fn teach(&mut self, (title, pages): (String, Vec<Page>)) -> Done {
        let mut title = Some(title);
        for page in pages {
            self.console
                .paragraph(title.take().into_iter().chain(page::lesson(&page, self.charset)))?;
        }
        Ok(())
    }

    fn ask_all(&mut self) -> Done {
        let mut is_first = !matches!(self.session.plan(), Plan::Check(_));
        loop {
            self.send(Command::Next)?;
            warn(self.session.take_notices());
            match self.session.stage() {
                Stage::Asking => {}
                Stage::Failed(cause) => return Err(Failure::fault(cause)),
                _ => return Ok(()),
            }
            if std::mem::take(&mut is_first) {
                self.console.paragraph(["Type help for the commands, or quit to stop."])?;
            }
            // A script has no use for a lesson.
            if self.console.is_interactive()
                && let Some(lesson) = self.session.take_introduction(self.trainer.progress())
            {
                self.teach(lesson)?;
            }
            let has_quit = has_quit(self.ask())?;
            warn(self.trainer.save_warning().filter(|_| !self.is_open()));
            if has_quit {
                return Err(Failure::Quit);
            }
            self.explain()?;
        }
    }

    /// Sends a command and waits for what comes of it. False after an objection, which is shown.
    fn send(&mut self, command: Command) -> Result<bool, Failure> {
        let obeyed = self.session.obey(command, &mut self.trainer, Now::read());
        self.session.wait(&mut self.trainer, Now::read);
        self.guard_unsaved();
        obeyed.map_or_else(|objection| self.console.say(objection).map(|()| false), |()| Ok(true))
    }

    /// Asks the puzzle until it is marked or skipped.
    fn ask(&mut self) -> Done {
        let question = page::question(&self.session, self.charset, Now::read());
        self.console.paragraph(&question)?;
        let mut request = String::new();
        while let (Stage::Asking, Some(round)) = (self.session.stage(), self.session.round()) {
            if request != page::request(round) {
                request = page::request(round);
                self.console.say(&request)?;
            }
            match (self.console.typed()?, &round.playout) {
                (Typed::Skip, _) => return Ok(()),
                (Typed::Reveal, _) => _ = self.send(Command::Reveal)?,
                (Typed::Hint, _) if self.is_open() => {
                    self.send(Command::Hint)?;
                    if let Some(hint) = self.session.round().and_then(|round| round.hint.as_ref()) {
                        self.console.say(format_args!("Hint: {hint}"))?;
                    }
                }
                (Typed::Board, None) => self.console.paragraph(&question)?,
                (Typed::Board, Some(_)) => {
                    self.console.paragraph(page::position(round, self.charset))?;
                }
                (Typed::Undo, Some(playout)) => {
                    self.console.say(page::undoing(playout))?;
                    self.send(Command::Undo)?;
                }
                (word @ (Typed::Try | Typed::Spar), None) => {
                    self.play_on(word)?;
                    self.console.paragraph(&question)?;
                    request.clear();
                }
                (Typed::Text(text), _) => match Answer::read(round.asks(), &text) {
                    Ok(answer) => self.answer(answer)?,
                    Err(objection) => self.console.say(objection)?,
                },
                (word, _) => self.help_with(word)?,
            }
        }
        Ok(())
    }

    fn is_open(&self) -> bool {
        self.session.round().is_some_and(|round| round.feedback.is_none())
    }

    /// A game goes on until it ends without a mistake to take back.
    fn answer(&mut self, answer: Answer) -> Done {
        if !self.send(Command::Answer(answer))? {
            return Ok(());
        }
        if let Some(tried) = self.session.round().and_then(|it| it.tries.as_ref()?.tried.as_ref()) {
            let again = if tried.is_good { "" } else { " Try again, or type reveal." };
            self.console.say(format_args!("{}{again}", tried.text))?;
        } else if let Some(round @ Round { playout: Some(playout), .. }) = self.session.round() {
            self.console.say(page::reply(playout))?;
            page::gates(round).map_or(Ok(()), |gates| self.console.say(gates))?;
            if playout.is_over() && !playout.has_erred() {
                self.send(Command::Reveal)?;
            }
        }
        Ok(())
    }

    /// Answers a word that has no other meaning where it is typed.
    fn help_with(&mut self, word: Typed) -> Done {
        match word {
            Typed::Help => self.console.paragraph(console::help()),
            Typed::Rules => has_quit(self.rules()).map(drop),
            Typed::Lesson if let Some(lesson) = self.session.look_up() => self.teach(lesson),
            Typed::Walls if let Some(round) = self.session.round().filter(|_| !self.is_open()) => {
                let position = round.exercise.position();
                self.console.say(best_walls(&position, position.mover()).0)
            }
            _ => self.console.say("That command does nothing here."),
        }
    }

    /// Gives the mark and the explanation. A person gets time to read them; a script needs none.
    fn explain(&mut self) -> Done {
        let Some(round) = self.session.round().filter(|it| it.feedback.is_some()) else {
            return Ok(());
        };
        let is_sprint = matches!(self.session.plan(), Plan::Sprint);
        self.playground = Some(round.exercise.playground());
        self.console.paragraph(page::result(round, self.trainer.progress()))?;
        if !is_sprint {
            self.console.paragraph(page::explanation(&round.exercise))?;
        }
        while self.console.is_interactive() && !is_sprint {
            let would_take_steps = self.session.round().is_some_and(Round::would_take_steps);
            if would_take_steps {
                self.console.say("To tell which slip it was, type the distances that you had counted, White's first.")?;
            }
            self.console.say("Press Enter to go on, or type try to play out your own idea.")?;
            match self.console.reply()? {
                Typed::Text(line)
                    if would_take_steps && line.contains(|c: char| c.is_ascii_digit()) =>
                {
                    self.take_steps(&line)?
                }
                Typed::Text(_) | Typed::Skip => break,
                word @ (Typed::Try | Typed::Spar) => self.play_on(word)?,
                word => self.help_with(word)?,
            }
        }
        Ok(())
    }

    fn take_steps(&mut self, line: &str) -> Done {
        match Answer::read(Ask::Steps, line) {
            Ok(steps) => _ = self.send(Command::Answer(steps))?,
            Err(objection) => return self.console.say(objection),
        }
        warn(self.trainer.save_warning());
        let feedback = self.session.round().and_then(|round| round.feedback.as_ref());
        feedback.map_or(Ok(()), |feedback| self.console.say(&feedback.comment))
    }

    /// Plays on from the last puzzle that was answered: against the solver, or against the bot.
    fn play_on(&mut self, word: Typed) -> Done {
        let Some(start) = self.playground else {
            return self.console.say("There is nothing to try until a puzzle has been answered.");
        };
        match word {
            Typed::Spar => self.spar_from(start),
            _ => self.try_it(start),
        }
    }

    fn try_it(&mut self, start: Position) -> Done {
        self.console.paragraph(page::board(&start, None, self.charset))?;
        self.console
            .say(format_args!("You play {}, unmarked. Type skip to stop.", start.mover()))?;
        let mut playout = Playout::new(start, &Jobs::default());
        while !playout.is_over() || playout.has_erred() {
            match self.console.typed()? {
                Typed::Skip => break,
                Typed::Hint | Typed::Reveal => {
                    self.console.say("Type skip to go back to the puzzle first.")?;
                }
                typed => {
                    if self.take_turn(typed, &mut playout)? {
                        playout.wait();
                        self.console.say(page::reply(&playout))?;
                    }
                }
            }
        }
        Ok(())
    }

    /// Does what is typed in any game. True if that was a move or a result, and it was taken.
    fn take_turn(&mut self, typed: Typed, playout: &mut Playout) -> Result<bool, Failure> {
        match typed {
            Typed::Board => self.show_board(playout)?,
            Typed::Undo => {
                self.console.say(page::undoing(playout))?;
                playout.undo();
            }
            Typed::Text(text) => {
                match Answer::read(Ask::Play, &text).and_then(|it| playout.answer(it)) {
                    Ok(()) => return Ok(true),
                    Err(objection) => self.console.say(objection)?,
                }
            }
            word => self.help_with(word)?,
        }
        Ok(false)
    }

    fn show_board(&mut self, playout: &Playout) -> Done {
        self.console.paragraph(page::board(&playout.game.position(), None, self.charset))
    }
}
