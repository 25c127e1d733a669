//! The parts that screens are made of.

pub(crate) mod board;
pub(crate) mod book_entry;
mod explanation;
pub(crate) mod facts;
mod field;
mod form;
pub(crate) mod legend;
mod list;
mod move_entry;
mod playout;
mod prose;
mod scene;

pub(crate) use explanation::{ExplanationAction, ExplanationView};
pub(crate) use field::{TextField, labelled};
pub(crate) use form::{Form, FormAction};
pub(crate) use list::{ListAction, Selection, cycled, list_and_details};
pub(crate) use move_entry::{EntryAction, MoveEntry};
pub(crate) use playout::{PlayoutAction, PlayoutView};
pub(crate) use prose::{
    Scroll, ScrollAction, centred, column, excerpt, first_rows, paragraphs, shortened, too_small,
    wrap,
};
pub(crate) use scene::SceneView;
