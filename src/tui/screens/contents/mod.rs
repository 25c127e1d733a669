//! A pack's list of puzzles, from which each can be tried, edited, moved or removed.

#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::path::PathBuf;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use crate::puzzle::Puzzle;
use crate::puzzle::pack::Pack;
use crate::puzzle::pack::revise::{Change, Listed};
use crate::store::packs::{self, Changed};
use crate::text::fitted;
use crate::training::{Plan, Series, on_paper};
use crate::tui::frame::{Context, Filed, Key, Keys, Route, SaveTo, Screen};
use crate::tui::widgets::board::{Board, Split};
use crate::tui::widgets::{
    Selection, excerpt, facts, legend, list_and_details, paragraphs, too_small,
};

pub(crate) struct Contents {
    series: Series,
    file: Option<PathBuf>,
    tag: Option<String>,
    /// The places of the puzzles that have the tag. There is at least one.
    listed: Vec<usize>,
    selection: Selection,
    /// What can be undone, the latest last, each with the row that was chosen before it.
    done: Vec<(Changed, usize)>,
    /// The file may have changed since it was read.
    is_stale: bool,
}

/// Each holds two texts of the file.
const MOST_UNDONE: usize = 20;

impl Contents {
    pub fn new(series: Series, file: Option<PathBuf>) -> Contents {
        let (tag, listed, selection, done) = Default::default();
        let mut screen = Contents { series, file, tag, listed, selection, done, is_stale: false };
        screen.relist();
        screen
    }

    fn relist(&mut self) {
        let puzzles = self.series.puzzles();
        self.tag.take_if(|tag| !puzzles.iter().any(|puzzle| puzzle.has_tag(tag)));
        let has_tag =
            |&place: &usize| self.tag.as_ref().is_none_or(|it| puzzles[place].has_tag(it));
        self.listed = (0..puzzles.len()).filter(has_tag).collect();
        self.selection.0 = self.selection.0.min(self.listed.len() - 1);
    }

    fn chosen(&self) -> (usize, &Puzzle) {
        let place = self.listed[self.selection.0];
        (place, &self.series.puzzles()[place])
    }

    fn filed(&self) -> Option<Box<Filed>> {
        let (place, puzzle) = self.chosen();
        let listed = Listed { place, puzzle: puzzle.clone() };
        Some(Filed { file: self.file.clone()?, listed }.into())
    }

    fn change(&mut self, change: impl FnOnce(Listed) -> Change, cx: &mut Context) -> Option<()> {
        let Filed { file, listed } = *self.filed()?;
        self.is_stale = true;
        let changed =
            packs::change(&file, &change(listed)).map_err(|error| cx.notify(error)).ok()?;
        self.remember(changed);
        Some(())
    }

    fn remember(&mut self, changed: Changed) {
        self.done.drain(..self.done.len().saturating_sub(MOST_UNDONE - 1));
        self.done.push((changed, self.selection.0));
    }

    fn move_by(&mut self, rows: isize, cx: &mut Context) -> Option<()> {
        let row = self.selection.0.checked_add_signed(rows)?;
        let other = *self.listed.get(row)?;
        self.change(|listed| Change::Swap(listed, other), cx).map(|()| self.selection.0 = row)
    }

    fn next_tag(&mut self) {
        let tags = self.series.puzzles().iter().flat_map(|puzzle| &puzzle.tags);
        let tags: BTreeSet<_> = tags.map(|tag| Some(tag.trim().to_lowercase())).collect();
        self.tag = tags.into_iter().find(|tag| *tag > self.tag).flatten();
        self.selection.0 = 0;
        self.relist();
    }

    /// The board, and the places of the list and of the details.
    fn layout(&self, area: Rect) -> Option<(Split, [Rect; 2])> {
        let split = Split::new(area, self.chosen().1.position.size(), false)?;
        Some((split, list_and_details(split.panel, self.listed.len(), split.panel.height * 3 / 5)))
    }
}

impl Screen for Contents {
    fn title(&self, _: &Context) -> String {
        let tag = self.tag.as_ref().map(|tag| format!(" tagged {tag}"));
        format!("Puzzles{} · {}", tag.unwrap_or_default(), self.series.title)
    }

    fn status(&self, _: &Context) -> Line<'static> {
        format!("{} of {}", self.selection.0 + 1, self.listed.len()).into()
    }

    fn keys(&mut self, keys: &mut Keys, cx: &mut Context) {
        let (place, &Puzzle { position, .. }) = self.chosen();
        let list = self.layout(cx.body).map_or(Rect::ZERO, |(_, [list, _])| list);
        keys.go(Key::Enter, "try", "try this puzzle", || Route::Aside {
            plan: Plan::Pack(self.series.only(vec![place])),
            flipped: false,
        });
        if let Some((changed, row)) =
            self.done.pop_if(|_| keys.pressed('u', "undo", "undo the last change"))
        {
            match changed.undo() {
                Ok(_) => (self.selection.0, self.is_stale) = (row, true),
                Err(error) => cx.notify(error),
            }
        }
        if self.file.is_some() {
            keys.go('e', "edit", "change its question, title, hint, note or tags", || {
                self.is_stale = true;
                let puzzles = vec![self.chosen().1.clone()];
                Some(Route::Save { puzzles, target: SaveTo::InPlaceOf(self.filed()?) })
            });
            keys.go('a', "study", "change its position on the study board", || {
                self.is_stale = true;
                self.filed().map(Route::Rework)
            });
            keys.group([('K', -1), ('J', 1)], "move", "move it up or down the list")
                .and_then(|rows| self.move_by(rows, cx));
            if keys.any_of(&['d'.into(), Key::Del], "remove", "remove it from the pack")
                && self.change(Change::Remove, cx).is_some()
            {
                cx.notify(format!("Removed puzzle {}. Press u to bring it back.", place + 1));
            }
        } else {
            let apart = || Route::Position { position, flipped: false };
            keys.go('a', "study", "open it on the study board", apart);
        }
        if self.series.puzzles().iter().any(|puzzle| !puzzle.tags.is_empty()) {
            keys.on('f', "filter", "list one tag only; again for the next", || self.next_tag());
        }
        self.selection.keys(keys, self.listed.len(), list);
    }

    fn tick(&mut self, cx: &mut Context) -> Option<Route> {
        if let Some(edit) = cx.pack_edit.take() {
            self.remember(edit);
        }
        let file = self.file.as_ref().filter(|_| std::mem::take(&mut self.is_stale))?;
        match Pack::read(file) {
            Ok(pack) => self.series = Series::new(&self.series.name, pack),
            Err(fault) => cx.notify(fault.summary()),
        }
        self.relist();
        None
    }

    fn view(&self, area: Rect, buf: &mut Buffer, cx: &Context) {
        let Some((split, [list, details])) = self.layout(area) else { return too_small(area, buf) };
        let ((_, puzzle), theme) = (self.chosen(), &cx.theme);
        let mut board = Board::of(&puzzle.position).marking(puzzle.question.wall());
        legend::letter(&puzzle.legend(&puzzle.position), &mut board);
        board.draw(&split.board, buf, theme);
        let digits = self.series.puzzles().len().to_string().len();
        let row = |index: usize| {
            let (place, room) =
                (self.listed[index], usize::from(list.width).saturating_sub(digits + 3));
            let puzzle = &self.series.puzzles()[place];
            let name = match puzzle.title() {
                Some(title) => Span::raw(fitted(title, room)),
                None => Span::styled(puzzle.question.ask().to_string(), theme.muted()),
            };
            Line::from(vec![Span::styled(format!("{:>digits$} ", place + 1), theme.muted()), name])
        };
        self.selection.draw(self.listed.len(), row, list, buf, theme);
        let lines = [
            paragraphs(&on_paper::question(puzzle), theme.strong()),
            vec![facts::hands(&puzzle.position, theme)],
            paragraphs(&puzzle.afterword().join("\n"), theme.muted()),
        ];
        excerpt(&lines.concat(), details, buf);
    }
}
