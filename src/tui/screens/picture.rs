//! The form that writes a picture of the study board.

use std::path::PathBuf;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use crate::picture::{Figure, Format, Picture};
use crate::solver::Verdict;
use crate::store::file::{self, SaveError};
use crate::tui::frame::{Context, Key, Keys, Route, Screen};
use crate::tui::widgets::{TextField, column, excerpt, facts, labelled, paragraphs};

pub(crate) struct PictureForm {
    figure: Figure,
    verdict: Option<Verdict>,
    shows_verdict: bool,
    name: TextField,
    /// The file that the player has been warned is there already.
    warned_of: Option<PathBuf>,
    fault: Option<String>,
}

impl PictureForm {
    pub fn new(figure: Figure, verdict: Option<Verdict>) -> PictureForm {
        let name = TextField::suggesting("position.png");
        PictureForm { figure, verdict, shows_verdict: false, name, warned_of: None, fault: None }
    }

    fn write(&mut self) -> Result<PathBuf, String> {
        let mut path = file::typed_path(self.name.text().trim());
        if path.extension().is_none() {
            path.set_extension("png");
        }
        let format = Format::of(&path).ok_or("The name must end in .png or .svg.")?;
        let verdict =
            self.verdict.filter(|_| self.shows_verdict).map(|it| format!("{it} with best play."));
        let (figure, caption) = (self.figure.clone(), Vec::from_iter(verdict));
        let bytes = Picture { figure, title: None, caption, remarks: Vec::new() }.bytes(format);
        let write =
            if self.warned_of.take() == Some(path.clone()) { file::replace } else { file::create };
        match write(&path, &bytes) {
            Ok(()) => Ok(std::path::absolute(&path).unwrap_or(path)),
            Err(error @ SaveError::Exists(_)) => {
                self.warned_of = Some(path);
                Err(format!("{error}. Press Enter again to replace it."))
            }
            Err(error) => Err(format!("Not saved: {error}.")),
        }
    }
}

impl Screen for PictureForm {
    fn title(&self, _: &Context) -> String {
        "Picture".to_owned()
    }

    fn keys(&mut self, keys: &mut Keys, cx: &mut Context) {
        keys.go(Key::Enter, "save", "write the file", || {
            let path = self.write().map_err(|fault| self.fault = Some(fault)).ok()?;
            cx.notify(format!("Wrote {}", file::shown(&path)));
            Some(Route::Back)
        });
        if self.verdict.is_some() {
            let help = "show the verdict under the board, or hide it";
            keys.on(Key::Tab, "verdict", help, || self.shows_verdict = !self.shows_verdict);
        }
        self.name.keys(keys);
    }

    fn view(&self, area: Rect, buf: &mut Buffer, cx: &Context) {
        let (area, theme) = (column(area, 76), &cx.theme);
        let verdict = match self.verdict {
            Some(verdict) if self.shows_verdict => format!("shown: {verdict}"),
            Some(_) => "hidden".to_owned(),
            None => "not solved".to_owned(),
        };
        let advice = "A name that ends in .png suits a chat, and one in .svg a document.";
        let lines = facts::stacked([
            vec![
                self.name.row("File", area.width, true, theme),
                labelled("Verdict", verdict.into(), false, theme),
            ],
            paragraphs(self.fault.as_deref().unwrap_or_default(), theme.bad()),
            paragraphs(advice, theme.muted()),
        ]);
        excerpt(&lines, area, buf);
    }
}
