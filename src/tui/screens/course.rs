//! The course: the rules, its packs, and then the user's own.

use std::path::PathBuf;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use crate::jobs::Job;
use crate::puzzle::lesson::Page;
use crate::puzzle::pack::PackError;
use crate::store::packs::{self, Installed};
use crate::text::{fitted, one_line};
use crate::training::{Plan, Series};
use crate::tui::frame::{Context, Key, Keys, Route, Screen};
use crate::tui::theme::Theme;
use crate::tui::widgets::{Selection, column, excerpt, list_and_details, paragraphs};

const BAR: usize = 10;
const RULES: &str =
    "How pawns step and jump, where walls may go, and what e3h means. You make each move.";

enum Row {
    Rules,
    Sound { series: Series, solved: usize, file: Option<PathBuf> },
    Broken { name: String, fault: PackError },
}

pub(crate) struct Course {
    entries: Vec<Row>,
    reading: Option<Job<(Installed, Result<Series, PackError>)>>,
    selection: Selection,
    /// A pack may have been changed since it was read.
    is_stale: bool,
}

impl Row {
    fn sound(series: Series, file: Option<PathBuf>, cx: &Context) -> Row {
        Row::Sound { solved: series.solved(cx.trainer.progress()), series, file }
    }

    /// How many puzzles are solved, and how many there are.
    fn counts(&self) -> (usize, usize) {
        match self {
            Row::Sound { series, solved, .. } => (*solved, series.puzzles().len()),
            Row::Rules | Row::Broken { .. } => (0, 0),
        }
    }

    /// One of the user's packs also shows its name, since two may have one title.
    fn row(&self, width: u16, theme: &Theme) -> Line<'static> {
        match self {
            Row::Rules => Line::styled(format!("{:22}The rules", ""), theme.strong()),
            Row::Sound { series, solved, file } => {
                let name = match file {
                    Some(_) => format!("  yours: {}", fitted(&series.name, 24)),
                    None => String::new(),
                };
                let room = usize::from(width).saturating_sub(BAR + 14 + name.width());
                let length = series.puzzles().len();
                let filled =
                    (BAR * solved).div_ceil(length.max(1)).min(BAR - usize::from(*solved < length));
                let sign = if *solved == length { "✓" } else { " " };
                Line::from(vec![
                    Span::styled(format!("{sign} {}", "■".repeat(filled)), theme.good()),
                    Span::styled("·".repeat(BAR - filled), theme.muted()),
                    format!("{solved:>4}/{length:<4}").into(),
                    Span::styled(format!(" {}", fitted(&series.title, room)), theme.strong()),
                    Span::styled(name, theme.muted()),
                ])
            }
            Row::Broken { name, .. } => Line::from(vec![
                Span::styled(format!("{:22}", "✗ cannot be read"), theme.bad()),
                one_line(name).into(),
            ]),
        }
    }
}

impl Course {
    /// Opens on the first pack that is not solved to the end. The user's own are read in the background,
    /// since one may be large.
    pub fn new(cx: &mut Context) -> Course {
        let course = Series::course().map(|series| Row::sound(series, None, cx));
        let entries = Vec::from_iter([Row::Rules].into_iter().chain(course));
        let open = entries.iter().map(Row::counts).position(|(solved, all)| solved < all);
        let folder = cx.home.packs();
        let files = packs::installed(&folder)
            .map_err(|it| cx.notify(format!("Cannot read {}: {it}", folder.display())));
        let files = files.unwrap_or_default();
        let reading = cx.jobs.stream(move |cancel, emit| {
            for file in files.iter().take_while(|_| !cancel.is_cancelled()) {
                emit((file.clone(), file.read().map(|pack| Series::new(&file.name, pack))));
            }
        });
        Course {
            entries,
            reading: Some(reading),
            selection: Selection(open.unwrap_or(0)),
            is_stale: false,
        }
    }

    /// The list, and under it a few lines on the chosen pack.
    fn areas(&self, area: Rect) -> [Rect; 2] {
        let area = column(area, 74);
        list_and_details(area, self.entries.len(), area.height - area.height / 4)
    }
}

impl Screen for Course {
    fn title(&self, _: &Context) -> String {
        "Course".to_owned()
    }

    fn status(&self, cx: &Context) -> Line<'static> {
        let counts = self.entries.iter().map(Row::counts);
        let (solved, all) = counts.fold((0, 0), |sum, it| (sum.0 + it.0, sum.1 + it.1));
        let text = match self.reading {
            Some(_) => "reading...".to_owned(),
            None if all == 0 => String::new(),
            None => format!("{solved} of {all} solved"),
        };
        Line::styled(text, cx.theme.muted())
    }

    fn keys(&mut self, keys: &mut Keys, cx: &mut Context) {
        let is_opened = keys.pressed(
            Key::Enter,
            "open",
            "play the pack from where you stopped, or see its faults",
        );
        let is_listed =
            keys.pressed('v', "view puzzles", "list its puzzles, to try one or to change them");
        let is_clicked = self.selection.keys(keys, self.entries.len(), self.areas(cx.body)[0]);
        let row =
            self.entries.get(self.selection.0).filter(|_| is_opened || is_listed || is_clicked);
        keys.route = row.map(|row| match row {
            Row::Sound { series, file, .. } if is_listed => {
                self.is_stale = true;
                Route::Contents { series: series.clone(), file: file.clone() }
            }
            Row::Sound { series, .. } => Route::Train(Plan::Pack(series.clone())),
            Row::Broken { name, fault } => Route::Read {
                title: format!("{name} · faults"),
                pages: vec![Page::of_text(fault.to_string())],
            },
            Row::Rules => Route::Rules(Route::Back.into()),
        });
    }

    fn tick(&mut self, cx: &mut Context) -> Option<Route> {
        if self.is_stale {
            *self = Course { selection: self.selection, ..Course::new(cx) };
        }
        while let Some((file, read)) = self.reading.as_mut().and_then(Job::poll) {
            self.entries.push(match read {
                Ok(series) => Row::sound(series, Some(file.path), cx),
                Err(fault) => Row::Broken { name: file.name, fault },
            });
        }
        self.reading.take_if(|job| job.is_over());
        None
    }

    fn view(&self, area: Rect, buf: &mut Buffer, cx: &Context) {
        let ([list, detail], theme) = (self.areas(area), &cx.theme);
        let row = |index: usize| self.entries[index].row(list.width, theme);
        self.selection.draw(self.entries.len(), row, list, buf, theme);
        let lines = match self.entries.get(self.selection.0) {
            Some(Row::Sound { series, .. }) => {
                let lesson =
                    series.lesson().into_iter().next().map(|page| page.text).unwrap_or_default();
                let opening = lesson.trim().split("\n\n").next().unwrap_or_default();
                paragraphs(&fitted(opening, 2000), theme.muted())
            }
            Some(Row::Broken { fault, .. }) => paragraphs(fault.summary(), theme.bad().not_bold()),
            Some(Row::Rules) => paragraphs(RULES, theme.muted()),
            None => return,
        };
        excerpt(&lines, detail, buf);
    }
}
