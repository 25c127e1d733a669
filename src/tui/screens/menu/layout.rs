//! Where the menu's parts go: two columns where they fit, and else one that scrolls.

use ratatui::layout::{Constraint, Layout, Rect};

use super::items::{Group, Item};
use crate::tui::widgets::column;

const COLUMN_WIDTH: u16 = 34;
/// Today's state, with a blank row under it.
const TODAY_HEIGHT: u16 = 5;
/// The first group of the second column.
const SECOND_COLUMN: Group = Group::Games;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Row {
    Heading(Group),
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
    pub fn new(area: Rect, items: &[Item], chosen: usize) -> Places {
        let count = if area.width >= 2 * COLUMN_WIDTH { 2 } else { 1 };
        let mut columns: Vec<Vec<Option<Row>>> = vec![Vec::new()];
        for (index, item) in items.iter().enumerate() {
            let is_first = index == 0 || items[index - 1].group != item.group;
            if is_first && count > 1 && item.group == SECOND_COLUMN {
                columns.push(Vec::new());
            }
            let last = columns.len() - 1;
            let rows = &mut columns[last];
            if is_first {
                rows.extend(rows.first().map(|_| None));
                rows.push(Some(Row::Heading(item.group)));
            }
            rows.push(Some(Row::Item(index)));
        }
        let tallest = columns.iter().map(Vec::len).max().unwrap_or(0) as u16;
        let has_room = area.height >= TODAY_HEIGHT + tallest.min(10) + 2;
        let heights = [u16::from(has_room) * TODAY_HEIGHT, tallest.min(area.height), 2];
        let [today, body, about] = Layout::vertical([
            Constraint::Length(heights[0]),
            Constraint::Max(heights[1]),
            Constraint::Length(heights[2]),
        ])
        .areas(column(area, 2 * COLUMN_WIDTH));
        let (width, height) = (body.width / count, usize::from(body.height));
        let mut rows = Vec::new();
        for (entries, x) in columns.into_iter().zip((body.x..).step_by(width.max(1).into())) {
            let at = entries.iter().position(|&row| row == Some(Row::Item(chosen))).unwrap_or(0);
            let first = at.saturating_sub(height / 2).min(entries.len().saturating_sub(height));
            let places = Rect { x, width: width.saturating_sub(1), ..body }.rows();
            rows.extend(
                entries[first..].iter().zip(places).filter_map(|(row, at)| Some(((*row)?, at))),
            );
        }
        Places { today, rows, about: about.rows().next_back().unwrap_or_default() }
    }

    /// The item in the other column that is nearest to the chosen one.
    pub fn across(&self, chosen: usize) -> Option<usize> {
        let items = || {
            self.rows.iter().filter_map(|&(row, at)| match row {
                Row::Item(index) => Some((index, at)),
                Row::Heading(_) => None,
            })
        };
        let (_, from) = items().find(|&(index, _)| index == chosen)?;
        let others = items().filter(|(_, at)| at.x != from.x);
        others.min_by_key(|(_, at)| at.y.abs_diff(from.y)).map(|(index, _)| index)
    }
}
