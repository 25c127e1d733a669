//! The question of the first run, and the rules, in lines of text.

use strum::VariantArray;

use super::console::Typed;
use super::{Sitting, page, start};
use crate::cli::Done;
use crate::puzzle::Ask;
use crate::training::{Answer, Experience, Now, Plan, Rules};

impl Sitting {
    pub(super) fn welcome(&mut self) -> Done {
        let is_the_day = matches!(self.session.plan(), Plan::Today { .. });
        if !(self.is_new && is_the_day && self.console.is_interactive()) {
            return Ok(());
        }
        let answers = (1..)
            .zip(Experience::VARIANTS)
            .map(|(number, it)| format!("{number}: {}. {}", it.words().0, it.words().1));
        self.console.paragraph([Experience::QUESTION.to_owned()].into_iter().chain(answers))?;
        self.console.say("Type 1, 2 or 3, or press Enter to skip this.")?;
        let Typed::Text(line) = self.console.reply()? else { return Ok(()) };
        let chosen =
            line.parse().ok().and_then(|it: usize| Experience::VARIANTS.get(it.checked_sub(1)?));
        let Some(&experience) = chosen else { return Ok(()) };
        self.trainer.begin(experience, Now::read());
        self.session = start(self.session.plan().clone(), self.settings.guided, &self.trainer);
        match experience {
            Experience::New => self.rules(),
            Experience::KnowsTheRules => Ok(()),
            Experience::PlaysALot => self.console.say("To bring a game, run: qtempo import FILE"),
        }
    }

    pub(super) fn rules(&mut self) -> Done {
        let mut next = Some(Rules::default());
        while let Some(mut task) = next {
            let board = page::board(&task.start(), None, self.charset);
            self.console.paragraph(
                [vec![task.title()], board, vec![task.text().replace("\n\n", "\n")]].concat(),
            )?;
            while task.made.is_none() {
                let tried = match self.console.typed()? {
                    Typed::Skip => break,
                    Typed::Text(text) => match Answer::read(Ask::Move, &text) {
                        Ok(Answer::Move(mv)) => task.play(mv).map_err(|it| it.to_string()),
                        _ => Err(Answer::form(Ask::Move).to_owned()),
                    },
                    _ => Err("Type a move, or skip, or quit.".to_owned()),
                };
                tried.or_else(|objection| self.console.say(objection))?;
            }
            task.upshot().map_or(Ok(()), |upshot| self.console.say(upshot))?;
            next = task.turned(1);
        }
        Ok(())
    }
}
