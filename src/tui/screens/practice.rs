//! Choosing what to practise: a motif, a kind of question, a difficulty, walls in hand.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use strum::VariantArray;

use crate::analysis::motif::Motif;
use crate::puzzle::Ask;
use crate::puzzle::solved::LEVELS;
use crate::training::{Choice, Plan};
use crate::tui::frame::{Context, Key, Keys, Route, Screen};
use crate::tui::widgets::{
    Selection, column, cycled, excerpt, facts, list_and_details, paragraphs,
};

const HANDS: [u8; 9] = [0, 1, 2, 3, 4, 5, 6, 7, 8];

/// Each row's name, what it is when nothing is chosen, and the number of its choices.
const ROWS: [(&str, &str, usize); 5] = [
    ("Idea", "any", Motif::VARIANTS.len()),
    ("Question", "the usual one", Ask::VARIANTS.len()),
    ("Difficulty", "fitted to your rating", LEVELS.len()),
    ("Walls in hand", "any", HANDS.len()),
    ("Clock", "none", 1),
];

#[derive(Default)]
pub(crate) struct Practice {
    /// For each row, zero for no choice, or the choice's place counted from one.
    chosen: [usize; ROWS.len()],
    selection: Selection,
}

impl Practice {
    fn pick<T: Clone>(&self, row: usize, choices: &[T]) -> Option<T> {
        choices.get(self.chosen[row].checked_sub(1)?).cloned()
    }

    fn choice(&self) -> Choice {
        Choice {
            motif: self.pick(0, Motif::VARIANTS),
            ask: self.pick(1, Ask::VARIANTS),
            difficulty: self.pick(2, &LEVELS).map(|(_, range)| range),
            walls_in_hand: self.pick(3, &HANDS),
        }
    }

    fn is_sprint(&self) -> bool {
        self.chosen[ROWS.len() - 1] > 0
    }

    fn areas(area: Rect) -> [Rect; 2] {
        list_and_details(column(area, 66), ROWS.len(), area.height)
    }
}

impl Screen for Practice {
    fn title(&self, _: &Context) -> String {
        "Practise".to_owned()
    }

    fn keys(&mut self, keys: &mut Keys, cx: &mut Context) {
        if self.is_sprint() || self.choice().check().is_ok() {
            let plan = if self.is_sprint() { Plan::Sprint } else { Plan::Train(self.choice()) };
            keys.go(Key::Enter, "start", "start practising", || Route::Train(plan));
        }
        let is_clicked = self.selection.keys(keys, ROWS.len(), Practice::areas(cx.body)[0]);
        if let Some(step) = Selection::change_keys(keys).or(is_clicked.then_some(1)) {
            let row = self.selection.0;
            self.chosen[row] = cycled(self.chosen[row], step, ROWS[row].2 + 1);
        }
    }

    fn view(&self, area: Rect, buf: &mut Buffer, cx: &Context) {
        let (choice, theme, [list, detail]) = (self.choice(), &cx.theme, Practice::areas(area));
        let values = [
            choice.motif.map(|motif| motif.name().to_owned()),
            choice.ask.map(|ask| ask.to_string()),
            self.pick(2, &LEVELS)
                .map(|(name, it)| format!("{name}, {} to {}", it.start(), it.end())),
            choice.walls_in_hand.map(|walls| walls.to_string()),
            self.is_sprint().then(|| "a sprint of three minutes".to_owned()),
        ];
        let row = |index: usize| {
            let (name, unset, _) = ROWS[index];
            let value = format!("‹ {} ›", values[index].as_deref().unwrap_or(unset));
            Line::from(vec![Span::styled(format!("{name:15}"), theme.strong()), value.into()])
        };
        self.selection.draw(ROWS.len(), row, list, buf, theme);
        if self.is_sprint() {
            let best = cx.trainer.progress().best_sprint().map(|it| format!(" Your best is {it}."));
            let text = format!(
                "A sprint asks races that get harder, whatever is chosen above.{}",
                best.unwrap_or_default()
            );
            return excerpt(&paragraphs(&text, Style::new()), detail, buf);
        }
        let contradiction = choice.check().err().map(|cause| format!("✗ {cause}"));
        let lines = facts::stacked([
            paragraphs(&contradiction.unwrap_or_default(), theme.bad()),
            paragraphs(choice.motif.map_or("", Motif::summary), Style::new()),
            paragraphs(choice.ask.map_or("", Ask::summary), Style::new()),
        ]);
        excerpt(&lines, detail, buf);
    }
}
