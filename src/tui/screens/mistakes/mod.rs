//! The mistake book: a list with a board, filters, and what can be done with an entry.

#[cfg(test)]
mod tests;

use std::path::PathBuf;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;
use strum::VariantArray;

use crate::analysis::motif::Motif;
use crate::puzzle::pack::MAX_PUZZLES;
use crate::store::{file, packs};
use crate::text::{counted, listed};
use crate::training::{Filter, Identity, Missed, Plan, Slip};
use crate::tui::frame::{Context, Key, Keys, Route, Screen};
use crate::tui::widgets::board::{Board, Split};
use crate::tui::widgets::{
    Selection, TextField, book_entry, centred, excerpt, facts, list_and_details, too_small,
};

const ROW_LINES: u16 = 2;

pub(crate) struct Mistakes {
    filter: Filter,
    /// What the filter admits, the newest first.
    listed: Vec<Identity>,
    selection: Selection,
    prompt: Option<Prompt>,
}

enum Prompt {
    Dismiss,
    Export(TextField),
}

impl Mistakes {
    pub fn new(cx: &Context) -> Mistakes {
        let (filter, listed, selection) = Default::default();
        let mut screen = Mistakes { filter, listed, selection, prompt: None };
        screen.relist(cx);
        screen
    }

    fn relist(&mut self, cx: &Context) {
        let mistakes = cx.trainer.progress().book().list(self.filter);
        self.listed = mistakes.into_iter().map(|missed| missed.id).collect();
        self.selection.0 = self.selection.0.min(self.listed.len().saturating_sub(1));
    }

    fn at<'a>(&self, index: usize, cx: &'a Context) -> Option<&'a Missed> {
        cx.trainer.progress().book().get(*self.listed.get(index)?)
    }

    fn chosen<'a>(&self, cx: &'a Context) -> Option<&'a Missed> {
        self.at(self.selection.0, cx)
    }

    /// Goes on to the next value that leaves something in the list, and after the last to any.
    fn cycle<T: Copy + Ord>(
        &mut self,
        values: &[T],
        current: Option<T>,
        with: impl Fn(Option<T>) -> Filter,
        cx: &Context,
    ) {
        let mut later = values.iter().copied().filter(|&value| Some(value) > current);
        let next = later.find(|&value| cx.trainer.progress().book().has_any(with(Some(value))));
        (self.filter, self.selection) = (with(next), Selection(0));
        self.relist(cx);
    }

    fn dismiss(&mut self, cx: &mut Context) {
        cx.trainer.dismiss(self.listed[self.selection.0], cx.now);
        if !cx.trainer.progress().book().has_any(self.filter) {
            self.filter = Filter::default();
        }
        self.prompt = None;
        self.relist(cx);
    }

    fn list_keys(&mut self, keys: &mut Keys, cx: &Context) {
        let Some(missed) = self.chosen(cx) else { return };
        let filter = self.filter;
        keys.go(Key::Enter, "why", "read the explanation", || Route::Missed(missed.clone().into()));
        if cx.trainer.progress().book().due_count(cx.now.day()) > 0 {
            let review = || Route::Train(Plan::Review { ahead: false });
            keys.go('n', "next due", "be asked those that are due", review);
        }
        keys.go('t', "try again", "try it again, mirrored or with the sides swapped", || {
            Route::Train(Plan::Retry(vec![missed.id]))
        });
        keys.on('f', "filter", "list one motif only; again for the next", || {
            self.cycle(Motif::VARIANTS, filter.motif, |motif| Filter { motif, ..filter }, cx)
        });
        keys.on('F', "", "list one slip only; again for the next", || {
            self.cycle(Slip::VARIANTS, filter.slip, |slip| Filter { slip, ..filter }, cx)
        });
        keys.on('d', "remove", "take it out of the book and out of review", || {
            self.prompt = Some(Prompt::Dismiss)
        });
        keys.on('S', "save", "save the listed puzzles as a pack", || {
            self.prompt = Some(Prompt::Export(TextField::default()))
        });
        keys.go('T', "try all", "try every listed puzzle again", || {
            Route::Train(Plan::Retry(self.listed.clone()))
        });
        let list = self.layout(cx).map_or(Rect::ZERO, |(_, [list, _])| list);
        self.selection.keys_of_tall_rows(keys, self.listed.len(), list, ROW_LINES);
    }

    fn export(&self, name: &str, cx: &Context) -> Result<String, String> {
        if name.is_empty() {
            return Err("the file needs a name".to_owned());
        }
        let (path, pack) = (file_named(name), cx.trainer.progress().book().export(self.filter));
        if pack.puzzles.is_empty() {
            return Err("a pack holds only what is proved, and these are estimated".to_owned());
        }
        packs::create(&path, &pack).map_err(|cause| cause.to_string())?;
        let saved =
            format!("Saved {} to {}", counted(pack.puzzles.len(), "puzzle"), path.display());
        Ok(match self.listed.len() - pack.puzzles.len() {
            0 => saved,
            left if pack.puzzles.len() < MAX_PUZZLES => {
                format!("{saved}. A pack holds only what is proved, so it leaves out {left}.")
            }
            left => format!("{saved}. A pack holds no more, so it leaves out {left}."),
        })
    }

    /// The board of the chosen entry, and the places of the list and of the details.
    fn layout(&self, cx: &Context) -> Option<(Split, [Rect; 2])> {
        let split = Split::new(cx.body, self.chosen(cx)?.puzzle().position.size(), false)?;
        let most = split.panel.height / 2 / ROW_LINES * ROW_LINES;
        let lines = self.listed.len() * usize::from(ROW_LINES);
        Some((split, list_and_details(split.panel, lines, most)))
    }

    fn details(&self, missed: &Missed, width: u16, cx: &Context) -> Vec<Line<'static>> {
        let question = |text: String| Line::styled(text, cx.theme.warning());
        match &self.prompt {
            Some(Prompt::Dismiss) => {
                vec![question("Take this puzzle out of the book and out of review?".to_owned())]
            }
            Some(Prompt::Export(field)) => {
                let puzzles = counted(self.listed.len(), "puzzle");
                vec![
                    question(format!("Save {puzzles} as a pack, in the file:")),
                    field.line(width, true),
                ]
            }
            None => {
                let position = missed.puzzle().position;
                let mut board = vec![facts::turn(&position, false, &cx.theme)];
                board.extend(
                    (position.walls_left() > 0).then(|| facts::hands(&position, &cx.theme)),
                );
                facts::stacked([
                    board,
                    book_entry::answer(missed, &cx.theme),
                    book_entry::standing(missed, cx),
                ])
            }
        }
    }
}

/// As a shell would read the name, and with `.toml` if it has no ending.
fn file_named(name: &str) -> PathBuf {
    let path = file::typed_path(name);
    let path = if path.extension().is_none() { path.with_extension("toml") } else { path };
    std::path::absolute(&path).unwrap_or(path)
}

impl Screen for Mistakes {
    fn title(&self, _: &Context) -> String {
        let names = [self.filter.motif.map(Motif::name), self.filter.slip.map(Slip::name)];
        match listed(names.into_iter().flatten(), "and") {
            none if none.is_empty() => "Mistakes".to_owned(),
            filters => format!("Mistakes · {filters}"),
        }
    }

    fn status(&self, _: &Context) -> Line<'static> {
        match self.listed.len() {
            0 => Line::default(),
            all => format!("{} of {all}", self.selection.0 + 1).into(),
        }
    }

    fn keys(&mut self, keys: &mut Keys, cx: &mut Context) {
        match &mut self.prompt {
            None => return self.list_keys(keys, cx),
            Some(Prompt::Dismiss) => {
                keys.on(Key::Enter, "dismiss", "dismiss the puzzle", || self.dismiss(cx))
            }
            Some(Prompt::Export(field)) => {
                let is_confirmed = keys.pressed(Key::Enter, "save", "write a new file");
                field.keys(keys);
                let name = is_confirmed.then(|| field.text().trim().to_owned());
                match name.map(|name| self.export(&name, cx)) {
                    Some(Ok(done)) => {
                        cx.notify(done);
                        self.prompt = None;
                    }
                    Some(Err(cause)) => cx.notify(format!("Not saved: {cause}.")),
                    None => {}
                }
            }
        }
        keys.on(Key::Esc, "cancel", "leave it", || self.prompt = None);
    }

    fn view(&self, area: Rect, buf: &mut Buffer, cx: &Context) {
        let Some(missed) = self.chosen(cx) else {
            let text =
                "The book is empty. Puzzles that you miss, give up or take a hint on come here.";
            return centred(&[text.into()], area, buf);
        };
        let Some((split, [list, details])) = self.layout(cx) else { return too_small(area, buf) };
        let (puzzle, theme) = (missed.puzzle(), &cx.theme);
        let board = Board::of(&puzzle.position).marking(puzzle.question.wall());
        board.draw(&split.board, buf, theme);
        let row = |index| {
            self.at(index, cx).map(|it| book_entry::row(it, list.width, theme)).unwrap_or_default()
        };
        self.selection.draw(self.listed.len(), row, list, buf, theme);
        excerpt(&self.details(missed, details.width, cx), details, buf);
    }
}
