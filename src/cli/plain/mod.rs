//! `--plain`: a session as lines of text, for screen readers and scripts.

mod console;
mod page;

use std::ops::ControlFlow;

use super::failure::notice;
use super::{Failure, Look, Outcome};
use crate::game::{Charset, Position};
use crate::puzzle::Ask;
use crate::solver::Cancel;
use crate::store::{Home, Settings};
use crate::training::{Answer, Next, Now, PRIMER, Plan, Playout, Session, Trainer};
use console::{Command, Console, Typed};

/// Runs `plan` until it ends, the player quits or the input does.
pub(super) fn run(plan: Plan, guided: bool, look: Look) -> Outcome {
    let home = Home::locate().map_err(Failure::Fault)?;
    let (settings, fault) = Settings::load(&home);
    let (trainer, notices) = home.trainer();
    warn(fault.into_iter().chain(notices));
    let guided = guided || settings.guided;
    let session = start(plan, guided, &trainer);
    let (console, charset) = (Console::new(), look.charset());
    let mut sitting = Sitting { console, charset, trainer, session, playground: None };
    while let Some(replay) = sitting.run()? {
        sitting.session = start(replay, guided, &sitting.trainer);
    }
    Ok(())
}

pub(super) fn warn(warnings: impl IntoIterator<Item = String>) {
    warnings.into_iter().for_each(|text| notice(format_args!("warning: {text}")));
}

fn start(plan: Plan, guided: bool, trainer: &Trainer) -> Session {
    Session::new(plan, guided, trainer.progress(), Now::read(), Session::fresh_seed())
}

/// `Break` when the player has quit.
type Step = Result<ControlFlow<()>, Failure>;
const GO_ON: Step = Ok(ControlFlow::Continue(()));
const QUIT: Step = Ok(ControlFlow::Break(()));

struct Sitting {
    console: Console,
    charset: Charset,
    trainer: Trainer,
    session: Session,
    /// Where `try` starts: at the last puzzle that was answered.
    playground: Option<Position>,
}

impl Sitting {
    /// Runs the session, and returns the replay of its misses if the player asks for it.
    fn run(&mut self) -> Result<Option<Plan>, Failure> {
        let is_first_run = self.trainer.progress().attempts() == 0;
        if is_first_run && matches!(self.session.plan(), Plan::Train(_)) {
            self.console.paragraph(PRIMER)?;
        }
        if let Some(lesson) = self.session.lesson() {
            self.console.paragraph([self.session.title(), lesson.trim_matches('\n')])?;
        }
        let has_quit = self.ask_all()?.is_break();
        let recap = self.session.recap();
        let misses = recap.missed().filter(|_| !has_quit);
        self.console.paragraph(recap.lines().into_iter().chain(misses))?;
        let Some(replay) = recap.replay().filter(|_| !has_quit) else { return Ok(None) };
        self.console.say("Type r to replay the misses, or anything else to stop.")?;
        let wanted = |line: &str| ["r", "replay"].contains(&&*line.to_lowercase());
        Ok(self.console.line()?.is_some_and(|line| wanted(&line)).then_some(replay))
    }

    fn ask_all(&mut self) -> Step {
        let mut is_first = true;
        loop {
            let next = self.session.advance_and_wait(&mut self.trainer, Now::read);
            warn(self.session.take_notices());
            match next {
                Next::Puzzle => {}
                Next::Failed(cause) => return Err(Failure::Fault(cause)),
                Next::Finished | Next::Waiting => return GO_ON,
            }
            if std::mem::take(&mut is_first) {
                self.console.paragraph(["Type help for the commands, or quit to stop."])?;
            }
            let step = self.ask()?;
            warn(self.trainer.save_warning().filter(|_| !self.is_open()));
            if step.is_break() || self.explain()?.is_break() {
                return QUIT;
            }
        }
    }

    /// Asks the puzzle until it is marked or skipped.
    fn ask(&mut self) -> Step {
        let Some(exercise) = self.session.round().map(|it| it.exercise.clone()) else {
            return GO_ON;
        };
        let question = page::question(&self.session, self.charset, Now::read());
        self.console.paragraph(&question)?;
        if exercise.ask() == Ask::Play {
            self.console.say(page::request(&self.session))?;
            return self.play_out(Playout::new(exercise.position()), true);
        }
        let mut request = String::new();
        while self.is_open() {
            if request != page::request(&self.session) {
                request = page::request(&self.session);
                self.console.say(&request)?;
            }
            let typed = self.console.typed()?;
            if self.session.tick(&mut self.trainer, Now::read()) {
                return GO_ON;
            }
            match typed {
                Typed::Command(Command::Quit) => return QUIT,
                Typed::Command(Command::Skip) => return GO_ON,
                Typed::Command(Command::Board) => self.console.paragraph(&question)?,
                Typed::Command(Command::Try) => {
                    if self.try_it()?.is_break() {
                        return QUIT;
                    }
                    self.console.paragraph(&question)?;
                    request.clear();
                }
                Typed::Command(command) => self.obey(command)?,
                Typed::Text(text) => self.answer(exercise.ask(), &text)?,
            }
        }
        GO_ON
    }

    fn is_open(&self) -> bool {
        self.session.round().is_some_and(|round| round.feedback.is_none())
    }

    fn answer(&mut self, ask: Ask, text: &str) -> Outcome {
        let wants_steps = self.session.wants_steps();
        let taken =
            Answer::read(if wants_steps { Ask::Steps } else { ask }, text).and_then(|answer| {
                match answer {
                    Answer::Steps(steps) if wants_steps => self.session.give_steps(steps),
                    answer => self.session.answer(answer, &mut self.trainer, Now::read())?,
                }
                Ok(())
            });
        taken.or_else(|objection| self.console.say(objection))
    }

    /// The commands that mean the same wherever they are typed.
    fn obey(&mut self, command: Command) -> Outcome {
        match command {
            Command::Hint if self.is_open() => {
                self.session.take_hint();
                self.session.tick(&mut self.trainer, Now::read());
                let hint = self.session.round().and_then(|round| round.hint.as_deref());
                self.console.say(format_args!("Hint: {}", hint.unwrap_or_default()))
            }
            Command::Reveal if self.is_open() => {
                self.session.give_up(&mut self.trainer, Now::read());
                Ok(())
            }
            Command::Help => self.console.paragraph(Command::help()),
            _ => self.console.say("That command does nothing here."),
        }
    }

    /// Gives the mark and the explanation. A person gets time to read them; a script needs none.
    fn explain(&mut self) -> Step {
        let Some(round) = self.session.round().filter(|it| it.feedback.is_some()) else {
            return GO_ON;
        };
        let is_sprint = matches!(self.session.plan(), Plan::Sprint);
        self.playground = Some(round.exercise.playground(0));
        self.console.paragraph(page::result(round, self.trainer.progress()))?;
        if !is_sprint {
            self.console.paragraph(page::explanation(&round.exercise))?;
        }
        while self.console.is_interactive() && !is_sprint {
            self.console.say("Press Enter to go on, or type try to play out your own idea.")?;
            let Some(line) = self.console.line()? else { return QUIT };
            match Command::read(&line) {
                Some(Command::Quit) => return QUIT,
                Some(Command::Try) if self.try_it()?.is_break() => return QUIT,
                Some(Command::Try) => {}
                None | Some(Command::Skip) => break,
                Some(command) => self.obey(command)?,
            }
        }
        GO_ON
    }

    fn try_it(&mut self) -> Step {
        let Some(start) = self.playground else {
            self.console.say("There is nothing to try until a puzzle has been answered.")?;
            return GO_ON;
        };
        self.console.paragraph(page::board(&start, None, self.charset))?;
        self.console
            .say(format_args!("You play {}, unmarked. Type skip to stop.", start.mover()))?;
        self.play_out(Playout::new(start), false)
    }

    /// Plays until the game ends without a mistake to take back, or the player leaves it.
    fn play_out(&mut self, mut playout: Playout, is_question: bool) -> Step {
        loop {
            match self.console.typed()? {
                Typed::Command(Command::Quit) => return QUIT,
                Typed::Command(Command::Skip) => return GO_ON,
                Typed::Command(Command::Reveal) if is_question => {
                    self.session.give_up(&mut self.trainer, Now::read());
                    return GO_ON;
                }
                Typed::Command(Command::Board) => {
                    self.console.paragraph(page::board(&playout.position(), None, self.charset))?;
                }
                Typed::Command(Command::Undo) => {
                    let done = if playout.undo() { "Taken back." } else { "Nothing to take back." };
                    self.console
                        .say(format_args!("{done} {}", page::pawns(&playout.position())))?;
                }
                Typed::Command(Command::Hint | Command::Reveal) if !is_question => {
                    self.console.say("Type skip to go back to the puzzle first.")?;
                }
                Typed::Command(command) => self.obey(command)?,
                Typed::Text(text) => match make_move(&mut playout, &text) {
                    Err(cause) => self.console.say(cause)?,
                    Ok(()) => {
                        if let Some(answer) = playout.answer().filter(|_| is_question) {
                            let marked =
                                self.session.answer(answer, &mut self.trainer, Now::read());
                            marked.map_err(Failure::fault)?;
                        }
                        self.console.say(page::reply(&playout))?;
                        if playout.ending().is_some()
                            && !playout.remark().is_some_and(|it| it.is_mistake)
                        {
                            return GO_ON;
                        }
                    }
                },
            }
        }
    }
}

/// Plays a typed move and the solver's reply.
fn make_move(playout: &mut Playout, text: &str) -> Result<(), String> {
    let mv = text.parse().map_err(|fault| format!("{fault}"))?;
    let job = playout.play(mv).map_err(|fault| fault.to_string())?;
    let job = job.ok_or("The game is drawn. Type undo or skip.")?;
    playout.deliver(job.run(&Cancel::default()));
    Ok(())
}
