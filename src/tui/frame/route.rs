//! Where a screen can send the player.

use std::cell::RefCell;
use std::rc::Rc;

use crate::analysis::judged_game::Judging;
use crate::game::Position;
use crate::puzzle::Puzzle;
use crate::training::{Missed, Plan, Recap};

/// Unless it says otherwise, each opens a screen on top of the one that returns it.
#[derive(Clone)]
pub(crate) enum Route {
    /// To the screen below, or to the menu if there is none.
    Back,
    /// Leaves every screen, and starts a session.
    Train(Plan),
    /// Takes the place of the session's screen. `failure` is why the session could not go on.
    Recap {
        plan: Plan,
        recap: Box<Recap>,
        failure: Option<String>,
    },
    Menu,
    /// On the keys of the screen that it is opened from.
    Help,
    Page {
        title: String,
        text: String,
    },
    Introduction,
    Course,
    OwnPacks,
    Practice,
    Book,
    Missed(Box<Missed>),
    Statistics,
    Themes,
    Analyse {
        position: Position,
        flipped: bool,
    },
    /// The analysis board as it was left.
    LastAnalysis,
    /// The game that has this number in its file. Whoever opens it may keep a share, to read the
    /// judgement afterwards.
    Replay {
        judging: Rc<RefCell<Judging>>,
        number: usize,
    },
    Save {
        puzzles: Vec<Puzzle>,
        pack: &'static str,
    },
    TryIt {
        start: Position,
        flipped: bool,
    },
}
