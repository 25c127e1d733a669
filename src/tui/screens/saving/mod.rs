//! The form that adds puzzles to a pack, or rewrites one that is in it.

mod draft;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;

use crate::puzzle::pack::revise::Change;
use crate::puzzle::{Ask, Puzzle};
use crate::store::{file, packs};
use crate::text::counted;
use crate::tui::frame::{Context, Input, Key, Keys, Route, SaveTo, Screen};
use crate::tui::widgets::{TextField, column, cycled, excerpt, facts, labelled, paragraphs};
use draft::Draft;

const FORM_WIDTH: u16 = 76;
const WORDS: [&str; 4] = ["Title", "Hint", "Note", "Tags"];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Row {
    Pack,
    Ask,
    Wall,
    Words(usize),
}

pub(crate) struct Saving {
    puzzles: Vec<Puzzle>,
    target: SaveTo,
    pack: TextField,
    /// Where there is only one puzzle.
    draft: Option<Draft>,
    focus: usize,
    /// Enter was pressed before the solver had checked the question.
    is_waiting: bool,
    fault: Option<String>,
}

impl Saving {
    pub fn new(puzzles: Vec<Puzzle>, target: SaveTo, cx: &Context) -> Saving {
        let (name, filed) = match &target {
            SaveTo::Last => (cx.home.last_pack().unwrap_or("my-puzzles".to_owned()), None),
            SaveTo::Named(name) => (name.to_string(), None),
            SaveTo::InPlaceOf(filed) => (String::new(), Some(filed.listed.puzzle.clone())),
        };
        let draft = (puzzles.len() == 1).then(|| Draft::new(puzzles[0].clone(), filed));
        let pack = TextField::suggesting(&name);
        Saving { puzzles, target, pack, draft, focus: 0, is_waiting: false, fault: None }
    }

    fn rows(&self) -> Vec<Row> {
        let pack = (!matches!(self.target, SaveTo::InPlaceOf(_))).then_some(Row::Pack);
        let of_draft = self.draft.iter().flat_map(|draft| {
            let wall = (draft.ask == Ask::Wall).then_some(Row::Wall);
            [Row::Ask].into_iter().chain(wall).chain((0..WORDS.len()).map(Row::Words))
        });
        pack.into_iter().chain(of_draft).collect()
    }

    /// What was done, or why nothing was.
    fn write(&self, mut puzzles: Vec<Puzzle>, cx: &mut Context) -> Result<String, String> {
        let unsaved = |error| format!("Not saved: {error}.");
        if let SaveTo::InPlaceOf(filed) = &self.target {
            let change = Change::Replace(filed.listed.clone(), puzzles.remove(0).into());
            cx.pack_edit = Some(packs::change(&filed.file, &change).map_err(unsaved)?);
            return Ok(format!("Saved puzzle {}.", filed.listed.place + 1));
        }
        let (typed, offered) = (self.pack.text().trim(), puzzles.len());
        if typed.is_empty() {
            return Err("The pack needs a name.".to_owned());
        }
        let path = packs::destination(&cx.home, &file::typed_path(typed)).map_err(unsaved)?;
        let changed = packs::change(&path, &Change::Add(puzzles)).map_err(unsaved)?;
        if offered == 1 && changed.counts[0] == changed.counts[1] {
            return Err("Not saved: the pack has this puzzle already, or its mirror image.".into());
        }
        if matches!(self.target, SaveTo::Last) {
            // The next run may start in another folder.
            let is_own = path.parent() == Some(&cx.home.packs());
            let file = std::path::absolute(&path).unwrap_or(path).display().to_string();
            cx.home.note_last_pack(if is_own { typed } else { &file });
        }
        Ok(changed.in_words(offered))
    }

    fn advice(&self) -> &'static str {
        match self.rows()[self.focus] {
            Row::Pack => {
                "A name, such as club, is one of your own packs and shows in the menu. A path, or a \
                 name that ends in .toml, is that file. A new pack is made if there is none."
            }
            Row::Ask => "The arrows ← and → choose the kind of question.",
            Row::Wall => "A wall that the mover could place.",
            Row::Words(0) => "The title shows with the question.",
            Row::Words(1) => "The hint shows on request.",
            Row::Words(2) => "The note shows after the answer.",
            Row::Words(_) => "Words of your own to find the puzzle by, separated by commas.",
        }
    }
}

impl Screen for Saving {
    fn title(&self, _: &Context) -> String {
        match &self.target {
            SaveTo::InPlaceOf(filed) => format!("Edit puzzle {}", filed.listed.place + 1),
            _ => format!("Save {}", counted(self.puzzles.len(), "puzzle")),
        }
    }

    fn keys(&mut self, keys: &mut Keys, _: &mut Context) {
        let rows = self.rows();
        let is_saved = keys.pressed(Key::Enter, "save", "write the pack, which keeps its comments");
        let mut has_moved = false;
        if let Some(draft) = &mut self.draft {
            let others = [(Key::Down, 1), (Key::Up, -1), (Key::BackTab, -1)];
            let tab = keys.group([(Key::Tab, 1)], "next row", "go to another row");
            let arrows = [(Key::Left, -1), (Key::Right, 1)];
            if let Some(by) = tab.or(keys.also(others)) {
                (self.focus, has_moved) = (cycled(self.focus, by, rows.len()), true);
            } else if rows[self.focus] == Row::Ask
                && let Some(by) =
                    keys.group(arrows, "question", "choose the question").or(keys.also([(' ', 1)]))
            {
                draft.next_ask(by);
                has_moved = true;
            }
        }
        if is_saved || has_moved {
            (self.is_waiting, self.fault) = (is_saved, None);
        }
        self.is_waiting &= matches!(keys.typed(), None | Some(Input::Hover(_)));
        match (rows[self.focus], &mut self.draft) {
            (Row::Pack, _) | (_, None) => self.pack.keys(keys),
            (Row::Ask, _) => {}
            (Row::Wall, Some(draft)) => draft.wall.keys(keys),
            (Row::Words(index), Some(draft)) => draft.words[index].keys(keys),
        }
    }

    fn tick(&mut self, cx: &mut Context) -> Option<Route> {
        self.draft.iter_mut().for_each(|draft| draft.tick(&cx.jobs));
        let puzzles = match &self.draft {
            _ if !self.is_waiting => return None,
            Some(draft) => draft.finished()?.map(|puzzle| vec![puzzle]),
            None => Ok(self.puzzles.clone()),
        };
        self.is_waiting = false;
        let done = puzzles.and_then(|puzzles| self.write(puzzles, cx));
        cx.notify(done.map_err(|fault| self.fault = Some(fault)).ok()?);
        Some(Route::Back)
    }

    fn view(&self, area: Rect, buf: &mut Buffer, cx: &Context) {
        let (area, theme) = (column(area, FORM_WIDTH), &cx.theme);
        let row = |(index, row): (usize, Row)| {
            let is_focused = index == self.focus;
            let text = |label, field: &TextField| field.row(label, area.width, is_focused, theme);
            match (row, &self.draft) {
                (Row::Pack, _) | (_, None) => text("Pack", &self.pack),
                (Row::Ask, Some(draft)) => {
                    labelled("Question", format!("‹ {} ›", draft.ask).into(), is_focused, theme)
                }
                (Row::Wall, Some(draft)) => text("Wall", &draft.wall),
                (Row::Words(index), Some(draft)) => text(WORDS[index], &draft.words[index]),
            }
        };
        let waiting =
            if self.is_waiting { "It will be saved as soon as it is solved." } else { "" };
        let lines = facts::stacked([
            self.rows().into_iter().enumerate().map(row).collect::<Vec<Line>>(),
            paragraphs(self.fault.as_deref().unwrap_or(waiting), theme.bad()),
            self.draft.as_ref().map(|draft| draft.standing(theme)).unwrap_or_default(),
            paragraphs(self.advice(), theme.muted()),
        ]);
        excerpt(&lines, area, buf);
    }
}
