//! The form that adds puzzles to a new or existing pack.

use std::path::{Path, PathBuf};

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use crate::puzzle::Puzzle;
use crate::store::packs;
use crate::text::counted;
use crate::tui::frame::{Context, Input, Key, Keys, Route, Screen};
use crate::tui::widgets::{TextField, column, excerpt, facts, paragraphs};

const LABELS: [&str; 3] = ["Pack", "Title", "Note"];
const LABEL_WIDTH: u16 = 9;
const FORM_WIDTH: u16 = 76;

#[derive(Clone, Copy)]
pub(crate) enum Action {
    Save,
    Field(isize),
}

pub(crate) struct Saving {
    puzzles: Vec<Puzzle>,
    /// The pack and, for a single puzzle, its title and note.
    fields: Vec<TextField>,
    focus: usize,
    fault: Option<String>,
}

impl Saving {
    pub fn new(puzzles: Vec<Puzzle>, pack: &str) -> Saving {
        let mut fields = vec![TextField::new(pack)];
        if let [puzzle] = &puzzles[..] {
            fields.extend(
                [&puzzle.title, &puzzle.note]
                    .map(|text| TextField::new(text.as_deref().unwrap_or(""))),
            );
        }
        Saving { puzzles, fields, focus: 0, fault: None }
    }

    fn text(&self, field: usize) -> Option<String> {
        Some(self.fields.get(field)?.text().trim().to_owned()).filter(|text| !text.is_empty())
    }

    /// A bare name is one of the user's own packs. Anything that looks like a file is that file.
    fn path(&self, cx: &Context) -> Option<PathBuf> {
        let name = self.text(0)?;
        let is_file =
            name.contains(std::path::is_separator) || name.to_lowercase().ends_with(".toml");
        Some(if is_file {
            packs::typed_path(&name)
        } else {
            cx.home.packs().join(format!("{name}.toml"))
        })
    }

    /// Puzzles leave the list as they are written, so that a second try does not repeat them.
    fn append(&mut self, path: &Path, cx: &Context) -> Result<usize, String> {
        let own = cx.home.packs();
        if path.parent() == Some(&own) {
            std::fs::create_dir_all(&own).map_err(|error| format!("{}: {error}", own.display()))?;
        }
        if self.fields.len() > 1 {
            (self.puzzles[0].title, self.puzzles[0].note) = (self.text(1), self.text(2));
        }
        let mut total = 0;
        while let Some(puzzle) = self.puzzles.first() {
            total = packs::append_puzzle(path, puzzle).map_err(|fault| fault.to_string())?;
            self.puzzles.remove(0);
        }
        Ok(total)
    }
}

impl Screen for Saving {
    type Action = Action;

    fn title(&self, _: &Context) -> String {
        format!("Save {}", counted(self.puzzles.len(), "puzzle"))
    }

    fn keys(&self, _: &Context) -> Keys<Action> {
        let others = [(Key::Down, 1), (Key::Up, -1), (Key::BackTab, -1)];
        Keys::new().on(Key::Enter, Action::Save, "save", "add to the pack").when(
            self.fields.len() > 1,
            |keys| {
                keys.on(Key::Tab, Action::Field(1), "next field", "go to another field")
                    .also(others.map(|(key, by)| (key, Action::Field(by))))
            },
        )
    }

    fn act(&mut self, action: Action, cx: &mut Context) -> Option<Route> {
        match (action, self.path(cx)) {
            (Action::Field(by), _) => {
                self.focus =
                    (self.focus + self.fields.len()).saturating_add_signed(by) % self.fields.len();
            }
            (Action::Save, None) => self.fault = Some("The pack needs a name.".into()),
            (Action::Save, Some(path)) => match self.append(&path, cx) {
                Ok(total) => {
                    cx.notify(format!(
                        "Saved. {} now has {}.",
                        path.display(),
                        counted(total, "puzzle")
                    ));
                    return Some(Route::Back);
                }
                Err(fault) => self.fault = Some(format!("Not saved: {fault}")),
            },
        }
        None
    }

    fn input(&mut self, input: Input, _: &mut Context) -> Option<Route> {
        self.fields[self.focus].input(&input);
        None
    }

    fn is_typing(&self) -> bool {
        true
    }

    fn view(&self, area: Rect, buf: &mut Buffer, cx: &Context) {
        let (area, theme) = (column(area, FORM_WIDTH), &cx.theme);
        let field = |(index, field): (usize, &TextField)| {
            let focused = index == self.focus;
            let label = format!("{:6}{}  ", LABELS[index], if focused { "›" } else { " " });
            let mut line = field.line(area.width.saturating_sub(LABEL_WIDTH), focused);
            line.spans.insert(
                0,
                Span::styled(label, if focused { theme.accent() } else { theme.muted() }),
            );
            line
        };
        let advice = "A name, such as club, is one of your own packs and shows in the menu. A path, \
                      or a name that ends in .toml, is that file. A new pack is made if there is \
                      none; one that exists is added to, and keeps its comments.";
        let lines = facts::stacked([
            self.fields.iter().enumerate().map(field).collect::<Vec<Line>>(),
            paragraphs(self.fault.as_deref().unwrap_or(""), theme.bad()),
            paragraphs(advice, theme.muted()),
        ]);
        excerpt(&lines, area, buf);
    }
}
