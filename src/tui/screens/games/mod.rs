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
use crate::tui::widgets::{ListAction, Selection, TextField, column, excerpt, facts, paragraphs};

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

impl Games {
    pub fn adding() -> Games {
        Games { form: Some(AddForm::default()), ..Games::default() }
    }
}

impl AddForm {
    fn walls_each(&self) -> u8 {
        self.dialect.hands.unwrap_or(Position::start().hands()).white
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Action {
    Select(ListAction),
    Open,
    Analyse,
    Copy,
    Remove,
    ToggleForm,
    ToggleNotation,
    Hands(i8),
    Add,
}

impl Games {
    fn games(&self) -> &[Shelved] {
        self.list.as_deref().unwrap_or_default()
    }

    fn chosen(&self) -> Option<&Shelved> {
        self.games().get(self.selection.0)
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
    type Action = Action;

    fn title(&self, _: &Context) -> String {
        if self.form.is_some() { "Games · add" } else { "Games" }.to_owned()
    }

    fn status(&self, cx: &Context) -> Line<'static> {
        Line::styled(counted(self.games().len(), "game"), cx.theme.muted())
    }

    fn keys(&self, _: &Context) -> Keys<Action> {
        use Action::*;
        if self.form.is_some() {
            return Keys::new()
                .on(Key::Enter, Add, "add", "add the moves, or the file, that is typed")
                .on(
                    Key::Tab,
                    ToggleNotation,
                    "walls",
                    "say whether walls are named by their upper left square",
                )
                .group(
                    [(Key::Up, Hands(1)), (Key::Down, Hands(-1))],
                    "hands",
                    "say how many walls each side began with",
                )
                .on(Key::Esc, ToggleForm, "cancel", "go back to the list");
        }
        let resumes = self.chosen().map(|game| Sparring::can_resume(&game.sheet));
        let keys = match resumes {
            None => Keys::new(),
            Some(false) => {
                Keys::new().on(Key::Enter, Open, "analysis", "see where the game turned")
            }
            Some(true) => Keys::new().on(Key::Enter, Open, "resume", "go on with the game").on(
                'a',
                Analyse,
                "study",
                "analyse it so far",
            ),
        };
        keys.on('N', ToggleForm, "new game", "add a game or a file; a paste works here too")
            .go(
                &['B'.into()],
                Route::LastPosition,
                "empty board",
                "set up any position on the study board",
            )
            .when(resumes.is_some(), |keys| {
                keys.merge(Selection::keys(), Select)
                    .on('y', Copy, "copy", "copy the game's record")
                    .on('d', Remove, "remove", "move the game to a folder of removed ones")
            })
    }

    fn act(&mut self, action: Action, cx: &mut Context) -> Option<Route> {
        match action {
            Action::Select(action) => self.selection.act(action, self.games().len()),
            Action::Open | Action::Analyse => {
                let game = Box::new(self.chosen()?.clone());
                self.list = None;
                let resumes = matches!(action, Action::Open) && Sparring::can_resume(&game.sheet);
                return Some(if resumes { Route::Resume(game) } else { Route::Game(game) });
            }
            Action::Copy => {
                let game = self.chosen()?;
                let file = shown(&cx.shelf.path(game.number()?));
                cx.copy(game.sheet.to_text(), &format!("The record is also in\n{file}"));
            }
            Action::Remove => {
                match cx.shelf.remove(self.chosen()?.number()?) {
                    Ok(path) => {
                        cx.notify(format!("Removed. To bring it back, add {}", path.display()))
                    }
                    Err(cause) => cx.notify(format!("Not removed: {cause}")),
                }
                self.list = None;
            }
            Action::ToggleForm => self.form = self.form.take().xor(Some(AddForm::default())),
            Action::ToggleNotation => {
                let notation = &mut self.form.as_mut()?.dialect.notation;
                *notation = notation.xor(Some(Notation::UpperLeft));
            }
            Action::Hands(step) => {
                let form = self.form.as_mut()?;
                let walls = form.walls_each().saturating_add_signed(step).min(MAX_WALLS_IN_HAND);
                form.dialect.hands = Some(PerSide::new(walls, walls));
            }
            Action::Add => {
                let typed = self.form.as_ref()?.field.text().to_owned();
                return self.add(Some(&typed).filter(|it| !it.trim().is_empty())?, cx);
            }
        }
        None
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> Option<Route> {
        let is_editable =
            |text: &str| text.len() <= LONGEST_EDITED && !text.trim().contains(['\n', '\r']);
        match (&input, &mut self.form) {
            (Input::Paste(text), form) if form.is_none() || !is_editable(text) => {
                self.add(text, cx)
            }
            (_, Some(form)) => {
                form.field.input(&input);
                None
            }
            (_, None) => {
                let len = self.games().len();
                self.selection.click(&input, column(cx.body, WIDTH), len)?;
                self.act(Action::Open, cx)
            }
        }
    }

    fn is_typing(&self) -> bool {
        self.form.is_some()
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
