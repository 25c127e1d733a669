//! The question of the first run, and the rules, in lines of text.

use strum::VariantArray;

use super::console::{Typed, Word};
use super::{GO_ON, QUIT, Sitting, Step, page, start};
use crate::puzzle::Ask;
use crate::training::{Answer, Experience, Now, Plan, Rules};

impl Sitting {
    pub(super) fn welcome(&mut self) -> Step {
        let is_the_day = matches!(self.session.plan(), Plan::Today { .. });
        if !(self.is_new && is_the_day && self.console.is_interactive()) {
            return GO_ON;
        }
        let answers = (1..)
            .zip(Experience::VARIANTS)
            .map(|(number, it)| format!("{number}: {}. {}", it.words().0, it.words().1));
        self.console.paragraph([Experience::QUESTION.to_owned()].into_iter().chain(answers))?;
        self.console.say("Type 1, 2 or 3, or press Enter to skip this.")?;
        let Some(line) = self.console.line()?.filter(|it| Word::read(it) != Some(Word::Quit))
        else {
            return QUIT;
        };
        let chosen =
            line.parse().ok().and_then(|it: usize| Experience::VARIANTS.get(it.checked_sub(1)?));
        let Some(&experience) = chosen else { return GO_ON };
        self.trainer.begin(experience, Now::read());
        self.session = start(self.session.plan().clone(), self.settings.guided, &self.trainer);
        match experience {
            Experience::New => self.rules(),
            Experience::KnowsTheRules => GO_ON,
            Experience::PlaysALot => {
                self.console.say("To bring a game, run: qtempo import FILE").and(GO_ON)
            }
        }
    }

    pub(super) fn rules(&mut self) -> Step {
        let mut next = Some(Rules::default());
        while let Some(mut task) = next {
            let board = page::board(&task.start(), None, self.charset);
            self.console.paragraph(
                [vec![task.title()], board, vec![task.text().replace("\n\n", "\n")]].concat(),
            )?;
            while task.made.is_none() {
                let tried = match self.console.typed()? {
                    Typed::Word(Word::Quit) => return QUIT,
                    Typed::Word(Word::Skip) => break,
                    Typed::Word(_) => Err("Type a move, or skip, or quit.".to_owned()),
                    Typed::Text(text) => match Answer::read(Ask::Move, &text) {
                        Ok(Answer::Move(mv)) => task.play(mv).map_err(|it| it.to_string()),
                        _ => Err(Answer::form(Ask::Move).to_owned()),
                    },
                };
                tried.or_else(|objection| self.console.say(objection))?;
            }
            task.upshot().map_or(Ok(()), |upshot| self.console.say(upshot))?;
            next = task.turned(1);
        }
        GO_ON
    }
}
