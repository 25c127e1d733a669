//! The screens. None knows another: each names where to go next with a `Route`.

pub(super) mod contents;
pub(super) mod course;
pub(super) mod games;
pub(super) mod help;
pub(super) mod menu;
pub(super) mod missed;
pub(super) mod mistakes;
pub(super) mod pages;
pub(super) mod picture;
pub(super) mod practice;
pub(super) mod puzzle;
pub(super) mod recap;
pub(super) mod rules;
pub(super) mod saving;
pub(super) mod spar;
pub(super) mod spar_terms;
pub(super) mod stats;
pub(super) mod study;
pub(super) mod themes;
