//! Where a screen can send the player.

use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Rc;

use crate::analysis::judged_game::Judging;
use crate::game::Position;
use crate::picture::Figure;
use crate::puzzle::Puzzle;
use crate::puzzle::lesson::Page;
use crate::puzzle::pack::revise::Listed;
use crate::solver::Verdict;
use crate::store::Shelved;
use crate::training::{Missed, Plan, Recap, Series, Terms};

/// Unless it says otherwise, each opens a screen on top of the one that returns it.
#[derive(Clone)]
pub(crate) enum Route {
    /// To the screen below, or to the menu if there is none.
    Back,
    /// Closes the screen, and goes on from the one below.
    Instead(Box<Route>),
    /// Leaves every screen, and starts a session.
    Train(Plan),
    /// A session of one question, which leads back to the screen that it is opened from.
    Aside {
        plan: Plan,
        flipped: bool,
    },
    /// Takes the place of the session's screen. `failure` is why the session could not go on.
    Recap {
        plan: Plan,
        recap: Box<Recap>,
        failure: Option<String>,
    },
    /// Over a session, which may be the day's.
    Menu {
        over_today: bool,
    },
    Settings,
    /// The question of the first run.
    Welcome,
    /// What a player who plays a lot is offered next.
    StrongStart,
    /// The lesson on the rules, and where it leads.
    Rules(Box<Route>),
    /// On the keys of the screen that it is opened from.
    Help,
    Read {
        title: String,
        pages: Vec<Page>,
    },
    /// The same, where a puzzle waits below.
    Introduce {
        title: String,
        pages: Vec<Page>,
    },
    Course,
    /// A pack's list of puzzles, which can be changed if it has a file.
    Contents {
        series: Series,
        file: Option<PathBuf>,
    },
    /// The study board, on a puzzle that it then saves in place.
    Rework(Box<Filed>),
    Practice,
    Mistakes,
    Missed(Box<Missed>),
    Statistics,
    Themes,
    /// The study board, on a position.
    Position {
        position: Position,
        flipped: bool,
    },
    /// The study board as it was left.
    LastPosition,
    /// The choices before a sparring game, which may be from this position.
    SparTerms(Option<Position>),
    Spar(Terms),
    Resume(Box<Shelved>),
    Games,
    /// The same, on the form that adds one.
    NewGame,
    /// The study board, on a game.
    Game(Box<Shelved>),
    /// The same, by way of the player's errors in it.
    Learn(Box<Shelved>),
    /// The study board on a game that is already being judged. Whoever opens it may keep a share, to read the
    /// judgement afterwards.
    ImportedGame {
        game: Box<Shelved>,
        judging: Rc<RefCell<Judging>>,
    },
    Save {
        puzzles: Vec<Puzzle>,
        target: SaveTo,
    },
    /// The form that writes a picture. It shows the `verdict` only on request.
    Picture {
        figure: Box<Figure>,
        verdict: Option<Verdict>,
    },
}

/// Where puzzles are to be saved.
#[derive(Clone)]
pub(crate) enum SaveTo {
    /// A pack of the player's choice, for which the last one is offered.
    Last,
    /// The same, with this name offered.
    Named(&'static str),
    InPlaceOf(Box<Filed>),
}

/// A puzzle in a pack file.
#[derive(Clone)]
pub(crate) struct Filed {
    pub file: PathBuf,
    pub listed: Listed,
}
