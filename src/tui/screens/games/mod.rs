//! Games: those that were added, and those against the bot.

mod adding;

use itertools::Itertools;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use unicode_truncate::{Alignment, UnicodeTruncateStr};

use crate::game::{MAX_WALLS_IN_HAND, PerSide, Position};
use crate::record::{Dialect, Notation, Scoresheet};
use crate::store::Shelved;
use crate::store::file::shown;
use crate::text::{counted, one_line};
use crate::training::Sparring;
use crate::tui::frame::{Context, Input, Key, Keys, Route, Screen};
use crate::tui::widgets::{Selection, TextField, column, excerpt, facts, paragraphs};

const WIDTH: u16 = 78;
/// A longer paste is added at once, since it could not be edited in one line.
const LONGEST_EDITED: usize = 200;

const SITES: &str = "\
Board Game Arena: save the replay page, and give its file.
barricade.gg: its JSON record, or its moves. A link holds none.
wallz.gg: copy the move list.
playquoridor.online: copy the move list, and choose upper-left walls.
Also a QF code, or a link with the moves in it.";

#[derive(Default)]
pub(crate) struct Games {
    /// `None` until it is read, and again once another screen may have changed it.
    list: Option<Vec<Shelved>>,
    selection: Selection,
    form: Option<AddForm>,
}

#[derive(Default)]
struct AddForm {
    field: TextField,
    dialect: Dialect,
    fault: Option<String>,
}

impl AddForm {
    fn walls_each(&self) -> u8 {
        self.dialect.hands.unwrap_or(Position::start().hands()).white
    }

    /// Gives the text to add, once there is one.
    fn keys(&mut self, keys: &mut Keys) -> Option<String> {
        if keys.pressed(Key::Enter, "add", "add the moves, or the file, that is typed") {
            return Some(self.field.text().to_owned()).filter(|it| !it.trim().is_empty());
        }
        keys.on(
            Key::Tab,
            "walls",
            "say whether walls are named by their upper left square",
            || {
                self.dialect.notation = self.dialect.notation.xor(Some(Notation::UpperLeft));
            },
        );
        let arrows = [(Key::Up, 1), (Key::Down, -1)];
        if let Some(step) = keys.group(arrows, "hands", "say how many walls each side began with") {
            let walls = self.walls_each().saturating_add_signed(step).min(MAX_WALLS_IN_HAND);
            self.dialect.hands = Some(PerSide::new(walls, walls));
        }
        if let Some(Input::Paste(text)) = &keys.input
            && (text.len() > LONGEST_EDITED || text.trim().contains(['\n', '\r']))
        {
            return Some(text.clone());
        }
        self.field.keys(keys);
        None
    }
}

impl Games {
    pub fn adding() -> Games {
        Games { form: Some(AddForm::default()), ..Games::default() }
    }

    fn games(&self) -> &[Shelved] {
        self.list.as_deref().unwrap_or_default()
    }

    fn chosen(&self) -> Option<&Shelved> {
        self.games().get(self.selection.0)
    }

    /// The chosen game's analysis, or else the game itself if it can be resumed.
    fn open(&mut self, may_resume: bool) -> Option<Route> {
        let game = Box::new(self.chosen()?.clone());
        self.list = None;
        let resumes = may_resume && Sparring::can_resume(&game.sheet);
        Some(if resumes { Route::Resume(game) } else { Route::Game(game) })
    }

    fn list_keys(&mut self, keys: &mut Keys, cx: &mut Context) {
        match self.chosen().map(|game| Sparring::can_resume(&game.sheet)) {
            Some(true) => {
                keys.go(Key::Enter, "resume", "go on with the game", || self.open(true));
                keys.go('a', "study", "analyse it so far", || self.open(false));
            }
            Some(false) => {
                keys.go(Key::Enter, "analysis", "see where the game turned", || self.open(false))
            }
            None => {}
        }
        let help = "add a game or a file; a paste works here too";
        keys.on('N', "new game", help, || self.form = Some(AddForm::default()));
        keys.go('B', "empty board", "set up any position on the study board", || {
            Route::LastPosition
        });
        let len = self.games().len();
        if len > 0 && self.selection.keys(keys, len, column(cx.body, WIDTH)) {
            keys.route = self.open(true);
        }
        let Some((game, number)) = self.chosen().and_then(|it| Some((it, it.number()?))) else {
            return;
        };
        keys.on('y', "copy", "copy the game's record", || {
            let file = shown(&cx.shelf.path(number));
            cx.copy(game.sheet.to_text(), &format!("The record is also in\n{file}"));
        });
        keys.on('d', "remove", "move the game to a folder of removed ones", || {
            match cx.shelf.remove(number) {
                Ok(path) => cx.notify(format!("Removed. To bring it back, add {}", path.display())),
                Err(cause) => cx.notify(format!("Not removed: {cause}")),
            }
            self.list = None;
        });
    }

    /// A single game opens at once.
    fn add(&mut self, typed: &str, cx: &mut Context) -> Option<Route> {
        let dialect = self.form.as_ref().map(|form| form.dialect).unwrap_or_default();
        let kept = self.list.take().unwrap_or_default();
        let added = adding::add(typed, dialect, &kept, cx);
        let mut added =
            added.map_err(|fault| self.form.get_or_insert_default().fault = Some(fault)).ok()?;
        (self.form, self.selection) = (None, Selection::default());
        if added.len() > 1 {
            let is_new = |number: &u32| kept.iter().all(|old| old.number() != Some(*number));
            let new = added.iter().filter_map(Shelved::number).filter(is_new).unique().count();
            let of_all =
                if new < added.len() { format!(" of {}", added.len()) } else { String::new() };
            cx.notify(format!("Added {}{of_all}.", counted(new, "new game")));
            return None;
        }
        added.pop().map(|game| Route::Game(game.into()))
    }
}

/// How it went for the player, or for the sides.
fn result(sheet: &Scoresheet) -> String {
    match (sheet.winner(), sheet.tags.you()) {
        (Some(winner), Some(you)) => if winner == you { "you won" } else { "you lost" }.to_owned(),
        (Some(winner), None) => format!("{winner} won"),
        (None, _) if Sparring::can_resume(sheet) => "to resume".to_owned(),
        (None, _) if sheet.is_sparring() || sheet.is_drawn() => "drawn".to_owned(),
        (None, _) => "no result".to_owned(),
    }
}

impl Screen for Games {
    fn title(&self, _: &Context) -> String {
        if self.form.is_some() { "Games · add" } else { "Games" }.to_owned()
    }

    fn status(&self, cx: &Context) -> Line<'static> {
        Line::styled(counted(self.games().len(), "game"), cx.theme.muted())
    }

    fn keys(&mut self, keys: &mut Keys, cx: &mut Context) {
        match (&mut self.form, keys.input.clone()) {
            (Some(form), _) => {
                keys.route = form.keys(keys).and_then(|text| self.add(&text, cx));
                keys.on(Key::Esc, "cancel", "go back to the list", || self.form = None);
            }
            (None, Some(Input::Paste(text))) => keys.route = self.add(&text, cx),
            (None, _) => self.list_keys(keys, cx),
        }
    }

    fn tick(&mut self, cx: &mut Context) -> Option<Route> {
        if self.list.is_none() {
            let (games, faults) = cx.shelf.list();
            if let Some(first) = faults.first() {
                cx.notify(format!("{} cannot be read. {first}", counted(faults.len(), "game")));
            }
            self.selection.0 = self.selection.0.min(games.len().saturating_sub(1));
            self.list = Some(games);
        }
        None
    }

    fn view(&self, area: Rect, buf: &mut Buffer, cx: &Context) {
        let (area, theme, games) = (column(area, WIDTH), &cx.theme, self.games());
        if let Some(form @ AddForm { field, dialect, fault }) = &self.form {
            let mut line = field.line(area.width.saturating_sub(2), true);
            line.spans.insert(0, Span::styled("› ", theme.accent()));
            let walls = if dialect.notation.is_some() {
                "upper-left, as on playquoridor.online"
            } else {
                "as the record shows"
            };
            let lines = facts::stacked([
                [
                    paragraphs("Paste a game, or type the name of its file.", theme.strong()),
                    vec![line],
                ]
                .concat(),
                paragraphs(
                    &format!(
                        "Walls: ‹ {walls} ›\nHands at the start: ‹ {} each ›",
                        form.walls_each()
                    ),
                    Style::new(),
                ),
                paragraphs(fault.as_deref().unwrap_or_default(), theme.bad()),
                paragraphs(SITES, theme.muted()),
            ]);
            return excerpt(&lines, area, buf);
        } else if games.is_empty() {
            let text = "No games yet. Paste one here, or press N to add a file. B opens an empty board. Your games against the bot will be here too.";
            return excerpt(
                &facts::stacked([
                    paragraphs(text, theme.strong()),
                    paragraphs(SITES, theme.muted()),
                ]),
                area,
                buf,
            );
        }
        let row = |index: usize| {
            let (number, sheet) = (games[index].number(), &games[index].sheet);
            let cell = |text: &str, width| {
                format!("{}  ", one_line(text).unicode_pad(width, Alignment::Left, true))
            };
            Line::from(vec![
                Span::styled(format!("{:>3}  ", number.unwrap_or(0)), theme.muted()),
                Span::styled(cell(&sheet.title(), 32), theme.strong()),
                cell(&result(sheet), 10).into(),
                Span::styled(cell(&counted(sheet.game().moves().len(), "ply"), 9), theme.muted()),
                Span::styled(cell(&sheet.tags.date().unwrap_or_default(), 10), theme.muted()),
            ])
        };
        self.selection.draw(games.len(), row, area, buf, theme);
    }
}
