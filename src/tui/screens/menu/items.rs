//! What each menu offers.

use strum::VariantArray;

use crate::store::Settings;
use crate::text::one_line;
use crate::training::{Experience, Plan, Standing};
use crate::tui::frame::{Context, Route};
use crate::tui::theme;

pub(super) enum Action {
    Go(Route),
    Toggle(fn(&mut Settings) -> &mut bool),
    Begin(Experience),
}

pub(super) struct Item {
    pub name: &'static str,
    /// A word or two beside the name.
    pub state: String,
    pub about: &'static str,
    pub action: Action,
}

impl Item {
    fn with(self, state: Option<String>) -> Item {
        Item { state: one_line(&state.unwrap_or_default()), ..self }
    }
}

fn go(name: &'static str, about: &'static str, route: Route) -> Item {
    Item { name, state: String::new(), about, action: Action::Go(route) }
}

/// `is_today_open` if the day's session is on the screen below.
pub(super) fn main(is_today_open: bool, standing: &Standing) -> Vec<Item> {
    let start = Route::Train(Plan::Today { more: standing.is_done() });
    let today = match is_today_open {
        true => go("Today", "back to your puzzle", Route::Back),
        false if standing.is_done() => go("Today", "keep going, with ten more puzzles", start),
        false => go("Today", "what is due, and ten new puzzles", start),
    };
    let due = (standing.due > 0).then(|| format!("{} due", standing.due));
    vec![
        today,
        go("Course", "the rules, the lessons and your own packs", Route::Course),
        go("Practise", "puzzles by idea or question, and the sprint", Route::Practice),
        go("Play", "a game against the bot", Route::SparTerms(None)),
        go("Games", "see why a game was lost, or study any position", Route::Games),
        go("Mistakes", "the puzzles that you missed", Route::Mistakes).with(due),
        go("Progress", "how you are doing, and what to practise", Route::Statistics),
        go("Settings", "theme, mouse, guided mode, count checks", Route::Settings),
    ]
}

pub(super) fn settings(cx: &Context) -> Vec<Item> {
    let switch = |name, about, setting: fn(&mut Settings) -> &mut bool| {
        let state = if *setting(&mut cx.settings.clone()) { "on" } else { "off" }.to_owned();
        Item { name, state, about, action: Action::Toggle(setting) }
    };
    let theme = cx.settings.theme.as_deref().unwrap_or(theme::DEFAULT);
    vec![
        go("Theme", "choose the colours", Route::Themes).with(Some(theme.to_owned())),
        switch("Mouse", "off leaves it to the terminal", |it| &mut it.mouse),
        switch("Guided mode", "give both distances before each verdict", |it| &mut it.guided),
        switch("Count checks", "a game pauses to ask who leads", |it| &mut it.count_checks),
    ]
}

pub(super) fn welcome() -> Vec<Item> {
    let item = |&experience: &Experience| {
        let (name, about) = experience.words();
        Item { name, state: String::new(), about, action: Action::Begin(experience) }
    };
    Experience::VARIANTS.iter().map(item).collect()
}

pub(super) fn strong_start() -> Vec<Item> {
    let games = Route::Instead(Route::NewGame.into());
    vec![
        go(
            "Find my level",
            "eight puzzles, from a middling one on",
            Route::Train(Plan::Today { more: false }),
        ),
        go("Bring a game", "paste one that you lost, and see why", games),
    ]
}
