//! Each chart of the statistics screen, with its heading and labels.

use ratatui::text::{Line, Span};

use super::charts::{bar, columns, curve};
use crate::text::counted;
use crate::training::Day;
use crate::training::statistics::{Statistics, percent};
use crate::tui::theme::Theme;

/// Every line is styled span by span, since two are joined to make a row.
pub(super) struct Panels<'a> {
    pub statistics: &'a Statistics,
    pub today: Day,
    pub width: u16,
    pub theme: &'a Theme,
}

impl Panels<'_> {
    fn heading(&self, title: &str, detail: String) -> Line<'static> {
        self.at_both_ends(Span::styled(title.to_owned(), self.theme.strong()), detail, self.width)
    }

    fn at_both_ends(&self, left: Span<'static>, right: String, width: u16) -> Line<'static> {
        let room = usize::from(width).saturating_sub(left.width() + 1);
        Line::from(vec![left, Span::styled(format!(" {right:>room$}"), self.theme.muted())])
    }

    pub fn rating(&self, height: u16) -> Vec<Line<'static>> {
        let Statistics { ratings, rating, is_placed, .. } = self.statistics;
        if !is_placed {
            return vec![self.heading("Rating", "shown once you have tried eight".to_owned())];
        }
        let detail = format!("over {}", counted(ratings.len(), "first attempt"));
        let chart = curve(ratings, [self.width, height], self.theme.accent(), self.theme.muted());
        [vec![self.heading(&format!("Rating {rating}"), detail)], chart].concat()
    }

    /// Bars a day, with a label under each end.
    fn by_day(
        &self,
        values: &[u64],
        pitch: u16,
        height: u16,
        ends: [String; 2],
    ) -> Vec<Line<'static>> {
        let mut lines = columns(values, pitch, height, self.theme.accent(), self.theme.muted());
        let ([first, last], width) = (ends, values.len() as u16 * pitch - u16::from(pitch > 1));
        lines.push(self.at_both_ends(Span::styled(first, self.theme.muted()), last, width));
        lines
    }

    pub fn days(&self, height: u16) -> Vec<Line<'static>> {
        let shown = (self.width / 2).max(2);
        let attempts = self.statistics.calendar(self.today, shown.into());
        let attempts: Vec<u64> = attempts.into_iter().map(u64::from).collect();
        let most = attempts.iter().max().unwrap_or(&0);
        let heading = self.heading("Days practised", format!("up to {}", counted(most, "puzzle")));
        let ends = [format!("{} ago", counted(shown - 1, "day")), "today".to_owned()];
        [vec![heading], self.by_day(&attempts, 2, height, ends)].concat()
    }

    pub fn due(&self, height: u16) -> Vec<Line<'static>> {
        let due = self.statistics.due.map(|count| count as u64);
        let heading = self.heading("Reviews due", format!("{} today, {} tomorrow", due[0], due[1]));
        let ends = ["today".to_owned(), format!("in {} days", due.len() - 1)];
        let pitch = (self.width / due.len() as u16).max(1);
        [vec![heading], self.by_day(&due, pitch, height, ends)].concat()
    }

    pub fn motifs(&self) -> Vec<Line<'static>> {
        const NAME: usize = 14;
        /// What a figure takes after its bar, or in a column of its own.
        const FIGURE: usize = 5;
        let (theme, motifs) = (self.theme, &self.statistics.motifs);
        let has_counts = self.width >= 50;
        let tried =
            |text: String| if has_counts { format!("{text:>FIGURE$}  ") } else { String::new() };
        let room = usize::from(self.width)
            .saturating_sub(NAME + 2 * FIGURE + 1 + tried(String::new()).len());
        let (right_bar, time_bar) = (room - room * 2 / 5, room * 2 / 5);
        let titles = format!("{}{:<2$} time", tried("tried".into()), "right", right_bar + FIGURE);
        let name = Span::styled(format!("{:NAME$}", "Motifs"), theme.strong());
        let heading = Line::from(vec![name, Span::styled(titles, theme.muted())]);
        let slowest = motifs.iter().map(|row| row.seconds).fold(1.0, f64::max);
        let rows = motifs.iter().map(|row| {
            let right = percent(row.correct, row.attempts);
            let ink = if right >= 60 { theme.good() } else { theme.bad() };
            let name = format!("{:NAME$}{}", row.motif.name(), tried(row.attempts.to_string()));
            let mut line = Line::from(name);
            line.spans.extend(bar(f64::from(right) / 100.0, right_bar, ink, theme.muted()));
            line.push_span(format!("{right:>4}% "));
            line.spans.extend(bar(row.seconds / slowest, time_bar, theme.accent(), theme.muted()));
            line.push_span(format!("{:>4.0}s", row.seconds));
            line
        });
        [heading].into_iter().chain(rows).collect()
    }

    /// The accuracy game by game, and the score against each level.
    pub fn games(&self) -> Vec<Line<'static>> {
        let (games, theme) = (&self.statistics.games, self.theme);
        let shown =
            &games.accuracy[games.accuracy.len().saturating_sub(usize::from(self.width / 2))..];
        let mut lines = Vec::new();
        if let Some(last) = shown.last() {
            lines.push(self.heading("Accuracy by game", format!("last ≈ {last}")));
            let shown = Vec::from_iter(shown.iter().map(|&it| u64::from(it)));
            lines.extend(columns(&shown, 2, 2, theme.accent(), theme.muted()));
        }
        lines.extend(games.levels.iter().map(|it| {
            let drawn = if it.drawn > 0 { format!(", {} drawn", it.drawn) } else { String::new() };
            self.heading(
                &format!("Level {}", it.level),
                format!("{} won{drawn}, {} lost", it.won, it.lost),
            )
        }));
        lines
    }

    pub fn slips(&self) -> Vec<Line<'static>> {
        const SHOWN: usize = 4;
        const NAME: usize = 24;
        let slips = &self.statistics.slips;
        let Some(commonest) = slips.first() else { return Vec::new() };
        let room = usize::from(self.width).saturating_sub(NAME + 10);
        let rows = slips.iter().take(SHOWN).map(|row| {
            let mut line = Line::from(format!("{:NAME$}", row.slip.name()));
            let share = f64::from(row.count) / f64::from(commonest.count);
            line.spans.extend(bar(share, room, self.theme.warning(), self.theme.muted()));
            line.push_span(format!("{:>5}{:>5}", row.count, row.recent));
            line
        });
        [self.heading("Slips", "in all, and in the last 100".to_owned())]
            .into_iter()
            .chain(rows)
            .collect()
    }
}
