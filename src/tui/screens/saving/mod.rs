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

#[derive(Clone, Copy)]
pub(crate) enum Action {
    Save,
    Row(isize),
    Ask(isize),
}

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
    type Action = Action;

    fn title(&self, _: &Context) -> String {
        match &self.target {
            SaveTo::InPlaceOf(filed) => format!("Edit puzzle {}", filed.listed.place + 1),
            _ => format!("Save {}", counted(self.puzzles.len(), "puzzle")),
        }
    }

    fn keys(&self, _: &Context) -> Keys<Action> {
        let others = [(Key::Down, 1), (Key::Up, -1), (Key::BackTab, -1)];
        Keys::new()
            .on(Key::Enter, Action::Save, "save", "write the pack, which keeps its comments")
            .when(self.draft.is_some(), |keys| {
                keys.on(Key::Tab, Action::Row(1), "next row", "go to another row")
                    .also(others.map(|(key, by)| (key, Action::Row(by))))
            })
            .when(self.rows()[self.focus] == Row::Ask, |keys| {
                let arrows = [(Key::Left, Action::Ask(-1)), (Key::Right, Action::Ask(1))];
                keys.group(arrows, "question", "choose the question").also([(' ', Action::Ask(1))])
            })
    }

    fn act(&mut self, action: Action, _: &mut Context) -> Option<Route> {
        let rows = self.rows().len();
        (self.is_waiting, self.fault) = (matches!(action, Action::Save), None);
        match action {
            Action::Row(by) => self.focus = cycled(self.focus, by, rows),
            Action::Ask(by) => self.draft.as_mut()?.next_ask(by),
            Action::Save => {}
        }
        None
    }

    fn input(&mut self, input: Input, _: &mut Context) -> Option<Route> {
        self.is_waiting &= matches!(input, Input::Hover(_));
        match self.rows()[self.focus] {
            Row::Pack => self.pack.input(&input),
            Row::Ask => {}
            Row::Wall => self.draft.as_mut()?.wall.input(&input),
            Row::Words(index) => self.draft.as_mut()?.words[index].input(&input),
        }
        None
    }

    fn is_typing(&self) -> bool {
        true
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
