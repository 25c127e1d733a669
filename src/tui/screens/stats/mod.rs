//! The statistics screen: charts of the log, and what to practise next.

mod charts;
mod panels;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Rect};
use ratatui::text::{Line, Span};

use crate::training::Day;
use crate::training::statistics::Statistics;
use crate::tui::frame::{Context, Key, Keys, Route, Screen};
use crate::tui::widgets::Scroll;
use crate::tui::widgets::facts::stacked;
use panels::Panels;

const WIDEST: u16 = 132;
/// A narrower window gets one column.
const TWO_COLUMNS: u16 = 76;
const GUTTER: u16 = 3;

pub(crate) struct Stats {
    statistics: Statistics,
    today: Day,
    scroll: Scroll,
}

impl Stats {
    pub fn new(cx: &Context) -> Stats {
        let today = cx.now.day();
        let statistics = Statistics::of(cx.trainer.progress(), cx.shelf.figures(), today);
        Stats { statistics, today, scroll: Scroll::default() }
    }

    fn charts(&self, area: Rect, cx: &Context) -> Vec<Line<'static>> {
        let is_wide = area.width >= TWO_COLUMNS;
        let width = if is_wide { (area.width - GUTTER) / 2 } else { area.width };
        let panels =
            Panels { statistics: &self.statistics, today: self.today, width, theme: &cx.theme };
        // The rows that headings, labels and gaps leave, shared among the three charts.
        let room = area.height.saturating_sub(11).clamp(10, 26);
        let bars = room / 5;
        let left = stacked([panels.rating(room - 2 * bars), panels.days(bars), panels.due(bars)]);
        let right = stacked([panels.games(), panels.motifs(), panels.slips()]);
        if self.statistics.attempts == 0 {
            panels.games()
        } else if is_wide {
            side_by_side(left, right, width + GUTTER)
        } else {
            stacked([left, right])
        }
    }
}

fn side_by_side(
    mut left: Vec<Line<'static>>,
    right: Vec<Line<'static>>,
    at: u16,
) -> Vec<Line<'static>> {
    left.resize(left.len().max(right.len()), Line::default());
    for (line, beside) in left.iter_mut().zip(right) {
        line.push_span(" ".repeat(usize::from(at).saturating_sub(line.width())));
        line.spans.extend(beside.spans);
    }
    left
}

impl Screen for Stats {
    fn title(&self, _: &Context) -> String {
        "Progress".to_owned()
    }

    fn keys(&mut self, keys: &mut Keys, _: &mut Context) {
        let advised = || Route::Train(self.statistics.advised.clone());
        keys.go(Key::Enter, "practise this", "start what the first line advises", advised);
        self.scroll.keys(keys);
    }

    fn view(&self, area: Rect, buf: &mut Buffer, cx: &Context) {
        let area = area.centered_horizontally(Constraint::Length(area.width.min(WIDEST)));
        let top = u16::from(area.height > 26);
        let area = Rect { y: area.y + top, height: area.height - top, ..area };
        let drill = if self.statistics.games.habit.is_some() { " Enter drills it." } else { "" };
        let advice = Span::styled(format!("{}{drill}", self.statistics.advice), cx.theme.accent());
        let summary = vec![advice.into(), self.statistics.headline().into()];
        let charts = self.charts(area, cx);
        self.scroll.draw(&stacked([summary, charts]), area, buf, &cx.theme);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::training::testing::{DAY, GAP, attempt, now, trainer_with_history};
    use crate::tui::testing::Harness;

    fn after_two_days() -> Harness {
        Harness::new(|cx| {
            (cx.trainer, cx.now) = (trainer_with_history(), now(DAY));
            Route::Statistics
        })
    }

    #[test]
    fn every_chart_fits_the_usual_window() {
        insta::assert_snapshot!(after_two_days().screen());
    }

    #[test]
    fn one_key_starts_what_is_advised() {
        after_two_days().expect("Practise plain count").write("\n").expect("Train: Plain count");
        let mut with_one_miss = Harness::new(|cx| {
            attempt(&mut cx.trainer, GAP, "w1", 0);
            cx.now = now(DAY);
            Route::Statistics
        });
        with_one_miss.expect("Review your mistakes").write("\n").expect("puzzle 1 of 1");
    }

    #[test]
    fn a_narrow_window_scrolls_to_the_last_chart() {
        let mut harness = after_two_days();
        harness.resize(40, 16).expect("Rating");
        (0..4).fold(&mut harness, |it, _| it.press(Key::PgDn)).expect("contact missed");
    }

    #[test]
    fn the_charts_stay_inside_a_window_of_any_size() {
        let mut harness = after_two_days();
        for (width, height) in (1..140).flat_map(|width| [1, 7, 24, 60].map(|it| (width, it))) {
            let screen = harness.resize(width, height).screen();
            if width < 32 || height < 10 {
                assert!(!screen.contains("Progress"), "{screen}");
                continue;
            }
            assert!(screen.contains("Reviews due") || screen.contains("pgdn: more"), "{screen}");
            let (buffer, cx) = (harness.buffer(), harness.cx());
            let is_blank = |x, y| buffer[(x, y)].symbol() == " ";
            assert!((0..height).all(|y| is_blank(0, y) && is_blank(width - 1, y)), "{screen}");
            // A chart that is too wide would be wrapped, and so fall apart.
            let area = Rect { width: cx.body.width.min(WIDEST), ..cx.body };
            let widest = Stats::new(cx).charts(area, cx).iter().map(Line::width).max().unwrap();
            assert!(width < 40 || widest <= area.width.into(), "{widest} in {screen}");
        }
    }

    #[test]
    fn a_new_player_is_told_where_to_start() {
        Harness::new(|_| Route::Statistics).expect("No attempts yet").expect("Start with");
    }
}
