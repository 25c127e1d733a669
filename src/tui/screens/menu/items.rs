//! What the menu offers.

use super::Action;
use crate::store::Settings;
use crate::text::one_line;
use crate::training::{Choice, Plan, Standing};
use crate::tui::frame::{Context, Route};
use crate::tui::theme;

pub(super) struct Item {
    pub key: char,
    pub name: &'static str,
    /// A word or two beside the name.
    pub state: String,
    /// Shown while the item is chosen.
    pub about: &'static str,
    pub action: Action,
}

/// A heading, and the items under it.
pub(super) type Group = (&'static str, Vec<Item>);

impl Item {
    fn with(self, state: impl AsRef<str>) -> Item {
        Item { state: one_line(state.as_ref()), ..self }
    }
}

pub(super) fn all(can_go_back: bool, standing: &Standing, cx: &Context) -> [Group; 5] {
    let act = |key, name, about, action| Item { key, name, state: String::new(), about, action };
    let go = |key, name, about, route| act(key, name, about, Action::Go(route));
    let train = |key, name, about, plan| go(key, name, about, Route::Train(plan));
    let switch = |key, name, about, setting: fn(&mut Settings) -> &mut bool| {
        let state = if *setting(&mut cx.settings.clone()) { "on" } else { "off" };
        act(key, name, about, Action::Toggle(setting)).with(state)
    };
    let (today, agenda) = match standing.is_done() {
        true => ("Keep going", "Ten more puzzles, and a recap."),
        false => ("Today's session", "The reviews that are due, then ten new puzzles."),
    };
    let (mixed, review) = (Plan::Train(Choice::default()), Plan::Review { ahead: false });
    let due = (standing.due > 0).then(|| format!("{} due", standing.due));
    let best = cx.trainer.progress().best_sprint().map(|best| format!("best {best}"));
    let mut training = vec![
        train('d', today, agenda, Plan::Today { more: standing.is_done() }),
        train('t', "Train", "Who wins, and by how much, at your level and without end.", mixed),
        train('r', "Review", "The puzzles that you missed, as they come due.", review)
            .with(due.unwrap_or_default()),
        go('p', "Practice", "Choose the motif, the question or the difficulty.", Route::Practice),
        train('s', "Sprint", "Three minutes against the clock.", Plan::Sprint)
            .with(best.unwrap_or_default()),
    ];
    if can_go_back {
        training.insert(0, go('n', "Continue", "Back to where you were.", Route::Back));
    }
    let learning = vec![
        go('c', "Course", "Lessons and puzzles, in teaching order.", Route::Course),
        go('m', "Mistake book", "Browse, retry or export what you missed.", Route::Book),
        go('i', "Statistics", "How you are doing, and what to practise.", Route::Statistics),
        go('e', "Reading a race", "Steps, plies and the margin.", Route::Introduction),
    ];
    let games = vec![
        go('b', "Spar", "Play a game against the bot.", Route::SparTerms(None)),
        go('g', "My games", "Add a game, and see where it turned.", Route::Games),
    ];
    let making = vec![
        go(
            'a',
            "Study board",
            "Set up any position, try moves, and save it as a puzzle.",
            Route::LastPosition,
        ),
        go('y', "Your packs", "The packs that you have made or added.", Route::OwnPacks),
    ];
    let settings = vec![
        go('T', "Theme", "Choose the colours.", Route::Themes)
            .with(cx.settings.theme.as_deref().unwrap_or(theme::DEFAULT)),
        switch('G', "Guided mode", "Give both distances before each verdict.", |it| &mut it.guided),
        switch('C', "Count checks", "Sparring stops to ask for the race.", |it| {
            &mut it.count_checks
        }),
        switch('M', "Mouse", "Off leaves the mouse to the terminal.", |it| &mut it.mouse),
        act('q', "Quit", "Every answer is saved as it is given.", Action::Quit),
    ];
    [
        ("Train", training),
        ("Learn", learning),
        ("Games", games),
        ("Make", making),
        ("Settings", settings),
    ]
}
