//! The parts that screens are made of.

mod field;
mod list;
mod move_entry;
mod prose;

pub(crate) use field::TextField;
pub(crate) use list::{ListAction, Selection};
pub(crate) use move_entry::{EntryAction, MoveEntry};
pub(crate) use prose::{
    Scroll, ScrollAction, centred, column, excerpt, paragraphs, too_small, wrap,
};
