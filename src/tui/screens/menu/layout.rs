//! Where the menu's parts go: two columns where they fit, and else one that scrolls.

use ratatui::layout::{Constraint, Layout, Rect};

use super::items::Group;
use crate::tui::widgets::{Selection, column};

const COLUMN_WIDTH: u16 = 34;
/// Today's state, with a blank row under it.
const TODAY_HEIGHT: u16 = 5;
/// The groups in the first of two columns.
const LEFT_GROUPS: usize = 2;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Row {
    Gap,
    Heading(&'static str),
    /// Its index among the items.
    Item(usize),
}

pub(super) struct Places {
    pub today: Rect,
    /// Those that are in sight.
    pub rows: Vec<(Row, Rect)>,
    pub about: Rect,
}

impl Places {
    pub fn new(area: Rect, groups: &[Group], chosen: usize) -> Places {
        let mut numbered = (0..).map(Row::Item);
        let groups = Vec::from_iter(groups.iter().map(|(heading, items)| {
            let items = numbered.by_ref().take(items.len());
            Vec::from_iter([Row::Heading(heading)].into_iter().chain(items))
        }));
        let columns = match area.width >= 2 * COLUMN_WIDTH {
            true => vec![&groups[..LEFT_GROUPS], &groups[LEFT_GROUPS..]],
            false => vec![&groups[..]],
        };
        let columns = Vec::from_iter(columns.iter().map(|groups| groups.join(&Row::Gap)));
        let tallest = columns.iter().map(Vec::len).max().unwrap_or(0) as u16;
        let has_room = area.height >= TODAY_HEIGHT + tallest.min(10) + 2;
        let [today, body, about] = Layout::vertical([
            Constraint::Length(u16::from(has_room) * TODAY_HEIGHT),
            Constraint::Max(tallest.min(area.height)),
            Constraint::Length(2),
        ])
        .areas(column(area, 2 * COLUMN_WIDTH));
        let (width, mut rows) = (body.width / columns.len() as u16, Vec::new());
        for (entries, x) in columns.into_iter().zip((body.x..).step_by(width.max(1).into())) {
            let at = entries.iter().position(|&row| row == Row::Item(chosen)).unwrap_or(0);
            let first = Selection(at).first_shown(body.height, entries.len());
            let places = Rect { x, width: width.saturating_sub(1), ..body }.rows();
            rows.extend(entries.into_iter().skip(first).zip(places));
        }
        Places { today, rows, about: about.rows().next_back().unwrap_or_default() }
    }

    /// The items that are in sight.
    pub fn items(&self) -> impl Iterator<Item = (usize, Rect)> {
        self.rows.iter().filter_map(|&(row, at)| match row {
            Row::Item(index) => Some((index, at)),
            Row::Gap | Row::Heading(_) => None,
        })
    }

    /// The item in the other column that is nearest to the chosen one.
    pub fn across(&self, chosen: usize) -> Option<usize> {
        let (_, from) = self.items().find(|&(index, _)| index == chosen)?;
        let others = self.items().filter(|(_, at)| at.x != from.x);
        others.min_by_key(|(_, at)| at.y.abs_diff(from.y)).map(|(index, _)| index)
    }
}
