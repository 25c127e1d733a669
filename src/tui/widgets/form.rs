//! The answer being typed, for the questions that are not answered with a move.

use ratatui::text::Line;

use super::field::prompted;
use crate::game::{PerSide, Side};
use crate::puzzle::Ask;
use crate::solver::Finish;
use crate::training::{Answer, Objection};
use crate::tui::frame::{Key, Keys};
use crate::tui::theme::Theme;

const MOST_DIGITS: usize = 3;

#[derive(Clone, Debug)]
pub(crate) enum Form {
    /// The inner `None` is a draw.
    Verdict {
        winner: Option<Option<Side>>,
        margin: String,
    },
    Steps {
        steps: PerSide<String>,
        focus: Side,
    },
    Wall {
        negative: bool,
        turns: String,
        leads: Option<bool>,
    },
}

impl Form {
    pub fn new(ask: Ask) -> Option<Form> {
        Some(match ask {
            Ask::Verdict | Ask::Projected => Form::Verdict { winner: None, margin: String::new() },
            Ask::Steps => Form::Steps { steps: PerSide::default(), focus: Side::White },
            Ask::Wall => Form::Wall { negative: false, turns: String::new(), leads: None },
            Ask::Move | Ask::Play | Ask::Sequence => return None,
        })
    }

    /// Gives the answer, or why there is none, once it is submitted. An empty one is ignored.
    pub fn keys(&mut self, keys: &mut Keys) -> Option<Result<Answer, Objection>> {
        if keys.pressed(Key::Enter, "answer", "give the answer") {
            return self.submit();
        }
        let number = match self {
            Form::Verdict { winner, margin } => {
                let results = [('w', Some(Side::White)), ('b', Some(Side::Black)), ('d', None)];
                let capitals = results.map(|(key, result)| (key.to_ascii_uppercase(), result));
                let named = keys.group(results, "", "White wins, Black wins, or a draw");
                *winner = named.or(keys.also(capitals)).or(*winner);
                if *winner == Some(None) {
                    margin.clear();
                }
                "the margin in plies; 9 will do for any larger one"
            }
            Form::Steps { focus, .. } => {
                if keys.any_of(
                    &[Key::Space, Key::Tab, ','.into()],
                    "",
                    "go to the other pawn's steps",
                ) {
                    *focus = focus.other();
                }
                *focus = keys.also([('w', Side::White), ('b', Side::Black)]).unwrap_or(*focus);
                "the number of steps"
            }
            Form::Wall { negative, leads, .. } => {
                let (signs, replies) = ([('-', true), ('+', false)], [('y', true), ('n', false)]);
                *negative = keys
                    .group(signs, "", "the wall costs turns, or gains them")
                    .unwrap_or(*negative);
                *leads =
                    keys.group(replies, "", "the mover leads the race after it, or not").or(*leads);
                "the number of turns"
            }
        };
        if let Some(digit) = keys.group(('0'..='9').zip('0'..='9'), "", number) {
            self.digits().filter(|digits| digits.len() < MOST_DIGITS)?.push(digit);
        }
        keys.shown_as("0-9");
        keys.on(Key::Backspace, "", "rub out", || self.erase());
        None
    }

    fn erase(&mut self) {
        match self {
            Form::Verdict { winner, margin } if margin.is_empty() => *winner = None,
            Form::Steps { steps, focus } if steps[*focus].is_empty() => *focus = Side::White,
            Form::Wall { leads: given @ Some(_), .. } => *given = None,
            Form::Wall { negative, turns, .. } if turns.is_empty() => *negative = false,
            _ => drop(self.digits().and_then(String::pop)),
        }
    }

    fn digits(&mut self) -> Option<&mut String> {
        match self {
            Form::Verdict { winner: Some(None), .. } => None,
            Form::Verdict { margin: digits, .. } | Form::Wall { turns: digits, .. } => Some(digits),
            Form::Steps { steps, focus } => Some(&mut steps[*focus]),
        }
    }

    /// A refused margin is rubbed out, so that the next digit takes its place.
    fn submit(&mut self) -> Option<Result<Answer, Objection>> {
        let objection = |cause| Err(Objection::new(cause));
        Some(match self {
            Form::Verdict { winner: None, margin } if margin.is_empty() => return None,
            Form::Verdict { winner: None, .. } => objection("Say who wins: w or b."),
            Form::Verdict { winner: Some(None), .. } => Ok(Answer::Verdict(Finish::DRAW)),
            Form::Verdict { winner: Some(Some(side)), margin } => match margin.parse() {
                Ok(plies) => Answer::win(*side, plies).inspect_err(|_| margin.clear()),
                Err(_) => Ok(Answer::Winner(*side)),
            },
            Form::Steps { steps, focus } if steps.white.is_empty() || steps.black.is_empty() => {
                *focus = if steps.white.is_empty() { Side::White } else { Side::Black };
                return None;
            }
            Form::Steps { steps, .. } => match (steps.white.parse(), steps.black.parse()) {
                (Ok(white), Ok(black)) => Ok(Answer::Steps(PerSide::new(white, black))),
                _ => objection("No route is as long as that."),
            },
            Form::Wall { turns, leads: None, .. } if turns.is_empty() => return None,
            Form::Wall { negative, turns, leads } => match (turns.parse::<i16>(), *leads) {
                (Err(_), _) => objection("Give the number of turns."),
                (_, None) => objection("Say if the mover leads after it: y or n."),
                (Ok(turns), Some(leads)) => {
                    Ok(Answer::Wall { turns: if *negative { -turns } else { turns }, leads })
                }
            },
        })
    }

    /// The fields, and a reminder of how to fill them in.
    pub fn lines(&self, winner_only: bool, theme: &Theme) -> [Vec<Line<'static>>; 2] {
        let field = |name: &str, text: &str, focused| prompted(name, text, focused, theme);
        let (fields, how): (_, &[&str]) = match self {
            Form::Verdict { winner, margin } => {
                let text = match winner {
                    None if margin.is_empty() => String::new(),
                    None => format!("? by {margin}"),
                    Some(None) => "Draw".to_owned(),
                    Some(Some(side)) if winner_only && margin.is_empty() => side.to_string(),
                    Some(Some(side)) => format!("{side} by {margin}"),
                };
                let how =
                    if winner_only { "w or b, then Enter" } else { "w or b, the margin, Enter" };
                (vec![field("Answer", &text, true)], &[how, "d and Enter for a draw"])
            }
            Form::Steps { steps, focus } => {
                let fields = Side::BOTH
                    .map(|side| field(&format!("{side}'s steps"), &steps[side], side == *focus));
                (fields.to_vec(), &["a number and Enter for each"])
            }
            Form::Wall { negative, turns, leads } => {
                let gained = format!("{}{turns}", if *negative { "-" } else { "" });
                let word = leads.map_or("", |it| if it { "yes" } else { "no" });
                let fields = vec![
                    field("Turns gained", &gained, turns.is_empty()),
                    field("Leads after it", word, !turns.is_empty()),
                ];
                (fields, &["a number, with - for a cost", "then y or n, and Enter"])
            }
        };
        [fields, how.iter().map(|it| Line::styled(it.to_string(), theme.muted())).collect()]
    }
}
