//! The list of the course's packs, or of the user's own.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::reading::Reading;
use super::widgets::{ListAction, Selection, centred, column, excerpt, paragraphs};
use super::{Context, Input, Job, Key, Keys, Screen, Theme};
use crate::puzzle::pack::PackError;
use crate::store::packs::{self, Installed};
use crate::text::one_line;
use crate::training::{Plan, Series};

const BAR: usize = 10;
const NO_PACKS: &str = "You have added no packs yet.\n\n\
                        `qtempo pack new FILE` starts one, and `qtempo pack add FILE` puts it here.";

enum Entry {
    Sound { series: Series, solved: usize },
    Broken { name: String, fault: PackError },
}

/// A pack as it comes from its file, or `None` after the last.
type Read = Option<(String, Result<Series, PackError>)>;

pub(super) struct Packs {
    title: &'static str,
    entries: Vec<Entry>,
    when_empty: String,
    reading: Option<Job<Read>>,
    selection: Selection,
}

#[derive(Clone, Copy)]
pub(super) enum Action {
    Select(ListAction),
    Open,
}

impl Entry {
    fn sound(series: Series, cx: &Context) -> Entry {
        Entry::Sound { solved: series.solved(cx.trainer.progress()), series }
    }

    fn row(&self, theme: &Theme) -> Line<'static> {
        match self {
            Entry::Sound { series, solved } => {
                let length = series.puzzles().len();
                let filled =
                    (BAR * solved).div_ceil(length.max(1)).min(BAR - usize::from(*solved < length));
                let sign = if *solved == length { "✓" } else { " " };
                Line::from(vec![
                    Span::styled(format!("{sign} {}", "■".repeat(filled)), theme.good()),
                    Span::styled("·".repeat(BAR - filled), theme.muted()),
                    format!("{solved:>4}/{length:<4}").into(),
                    Span::styled(format!(" {}", series.title), theme.strong()),
                ])
            }
            Entry::Broken { name, .. } => Line::from(vec![
                Span::styled(format!("{:22}", "✗ cannot be read"), theme.bad()),
                one_line(name).into(),
            ]),
        }
    }
}

impl Packs {
    /// Opens on the first pack that is not solved to the end.
    pub fn course(cx: &Context) -> Packs {
        let entries: Vec<Entry> = Series::course().map(|series| Entry::sound(series, cx)).collect();
        let is_open = |it: &Entry| matches!(it, Entry::Sound { series, solved } if *solved < series.puzzles().len());
        let selection = Selection(entries.iter().position(is_open).unwrap_or(0));
        Packs { title: "Course", entries, when_empty: String::new(), reading: None, selection }
    }

    /// Reads them in the background, since one may be large.
    pub fn installed(cx: &Context) -> Packs {
        let folder = cx.home.packs();
        let (files, when_empty) = match packs::installed(&folder) {
            Ok(files) => (files, NO_PACKS.to_owned()),
            Err(error) => (Vec::new(), format!("Cannot read {}: {error}", folder.display())),
        };
        let reading = cx.jobs.stream(move |cancel, emit| {
            for file @ Installed { name, .. } in files.iter().take_while(|_| !cancel.is_cancelled())
            {
                emit(Some((name.clone(), file.read().map(|pack| Series::new(name, pack)))));
            }
            emit(None);
        });
        Packs {
            title: "Your packs",
            entries: Vec::new(),
            when_empty,
            reading: Some(reading),
            selection: Selection::default(),
        }
    }

    /// The list, and under it a few lines on the chosen pack.
    fn areas(&self, area: Rect) -> [Rect; 2] {
        let area = column(area, 74);
        let rows = self.entries.len().min(usize::from(area.height - area.height / 4)) as u16;
        Layout::vertical([Constraint::Length(rows), Constraint::Fill(1)]).spacing(1).areas(area)
    }
}

impl Screen for Packs {
    type Action = Action;

    fn title(&self, _: &Context) -> String {
        self.title.to_owned()
    }

    fn status(&self, cx: &Context) -> Line<'static> {
        let counts = self.entries.iter().map(|entry| match entry {
            Entry::Sound { series, solved } => (*solved, series.puzzles().len()),
            Entry::Broken { .. } => (0, 0),
        });
        let (solved, all) = counts.fold((0, 0), |sum, it| (sum.0 + it.0, sum.1 + it.1));
        let text = match self.reading {
            Some(_) => "reading...".to_owned(),
            None if all == 0 => String::new(),
            None => format!("{solved} of {all} solved"),
        };
        Line::styled(text, cx.theme.muted())
    }

    fn keys(&self, _: &Context) -> Keys<Action> {
        Keys::new().when(!self.entries.is_empty(), |keys| {
            keys.on(
                Key::Enter,
                Action::Open,
                "open",
                "play the pack from where you stopped, or see its faults",
            )
            .merge(Selection::keys(), Action::Select)
        })
    }

    fn act(&mut self, action: Action, cx: &mut Context) {
        match (action, self.entries.get(self.selection.0)) {
            (Action::Select(action), _) => self.selection.act(action, self.entries.len()),
            (Action::Open, Some(Entry::Sound { series, .. })) => {
                cx.train(Plan::Pack(series.clone()))
            }
            (Action::Open, Some(Entry::Broken { name, fault })) => {
                cx.open(Reading::new(format!("{name} · faults"), fault.to_string()));
            }
            (Action::Open, None) => {}
        }
    }

    fn input(&mut self, input: Input, cx: &mut Context) {
        if self.selection.input(&input, self.areas(cx.body)[0], self.entries.len()) {
            self.act(Action::Open, cx);
        }
    }

    fn tick(&mut self, cx: &mut Context) {
        while let Some(read) = self.reading.as_ref().and_then(Job::poll) {
            match read {
                Some((_, Ok(series))) => self.entries.push(Entry::sound(series, cx)),
                Some((name, Err(fault))) => self.entries.push(Entry::Broken { name, fault }),
                None => self.reading = None,
            }
        }
    }

    fn view(&self, area: Rect, buf: &mut Buffer, cx: &Context) {
        let ([list, detail], theme) = (self.areas(area), &cx.theme);
        self.selection.draw(
            self.entries.len(),
            |index| self.entries[index].row(theme),
            list,
            buf,
            theme,
        );
        let lines = match self.entries.get(self.selection.0) {
            Some(Entry::Sound { series, .. }) => {
                let lesson = series.lesson().unwrap_or_default();
                let opening = lesson.trim().split("\n\n").next().unwrap_or_default();
                paragraphs(&one_line(opening), theme.muted())
            }
            Some(Entry::Broken { fault, .. }) => {
                paragraphs(fault.summary(), theme.bad().not_bold())
            }
            None if self.reading.is_some() => return,
            None => return centred(&paragraphs(&self.when_empty, Style::new()), area, buf),
        };
        excerpt(&lines, detail, buf);
    }
}
