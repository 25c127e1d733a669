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

pub(crate) use explanation::ExplanationView;
pub(crate) use field::{TextField, labelled};
pub(crate) use form::Form;
pub(crate) use list::{Selection, cycled, list_and_details};
pub(crate) use move_entry::MoveEntry;
pub(crate) use playout::PlayoutView;
pub(crate) use prose::{
    Scroll, centred, column, excerpt, first_rows, paragraphs, shortened, too_small, wrap,
};
pub(crate) use scene::SceneView;
