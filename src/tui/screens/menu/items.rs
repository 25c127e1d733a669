//! What the menu offers.

use strum::Display;

use super::Action;
use crate::text::one_line;
use crate::training::{Choice, Plan, Standing};
use crate::tui::frame::{Context, Route};
use crate::tui::theme;

#[derive(Clone, Copy, PartialEq, Eq, Display)]
pub(super) enum Group {
    Train,
    Learn,
    Games,
    Make,
    Settings,
}

pub(super) struct Item {
    pub group: Group,
    pub key: char,
    pub name: &'static str,
    /// A word or two beside the name.
    pub state: String,
    /// Shown while the item is chosen.
    pub about: &'static str,
    pub action: Action,
}

impl Item {
    fn with(self, state: impl AsRef<str>) -> Item {
        Item { state: one_line(state.as_ref()), ..self }
    }
}

pub(super) fn all(can_go_back: bool, standing: &Standing, cx: &Context) -> Vec<Item> {
    use Group::{Games, Learn, Make, Settings, Train};
    let (progress, settings) = (cx.trainer.progress(), &cx.settings);
    let act = |group, key, name, about, action| Item {
        group,
        key,
        name,
        state: String::new(),
        about,
        action,
    };
    let go = |group, key, name, about, route| act(group, key, name, about, Action::Go(route));
    let train = |key, name, about, plan| go(Train, key, name, about, Route::Train(plan));
    let on = |is_on| if is_on { "on" } else { "off" };
    let today = match standing.is_done() {
        true => {
            train('d', "Keep going", "Ten more puzzles, and a recap.", Plan::Today { more: true })
        }
        false => train(
            'd',
            "Today's session",
            "The reviews that are due, then ten new puzzles.",
            Plan::Today { more: false },
        ),
    };
    let due = (standing.due > 0).then(|| format!("{} due", standing.due));
    let best = progress.best_sprint().map(|best| format!("best {best}"));
    let items = [
        go(Train, 'n', "Continue", "Back to where you were.", Route::Back),
        today,
        train(
            't',
            "Train",
            "Who wins, and by how much, at your level and without end.",
            Plan::Train(Choice::default()),
        ),
        train(
            'r',
            "Review",
            "The puzzles that you missed, as they come due.",
            Plan::Review { ahead: false },
        )
        .with(due.unwrap_or_default()),
        go(
            Train,
            'p',
            "Practice",
            "Choose the motif, the question or the difficulty.",
            Route::Practice,
        ),
        train('s', "Sprint", "Three minutes against the clock.", Plan::Sprint)
            .with(best.unwrap_or_default()),
        go(Learn, 'c', "Course", "Lessons and puzzles, in teaching order.", Route::Course),
        go(Learn, 'm', "Mistake book", "Browse, retry or export what you missed.", Route::Book),
        go(Learn, 'i', "Statistics", "How you are doing, and what to practise.", Route::Statistics),
        go(Learn, 'e', "Reading a race", "Steps, plies and the margin.", Route::Introduction),
        go(Games, 'b', "Spar", "Play a game against the bot.", Route::SparTerms(None)),
        go(Games, 'g', "My games", "Add a game, and see where it turned.", Route::Games),
        go(
            Make,
            'a',
            "Analysis board",
            "Set up any position, and save it as a puzzle.",
            Route::LastAnalysis,
        ),
        go(Make, 'y', "Your packs", "The packs that you have made or added.", Route::OwnPacks),
        go(Settings, 'T', "Theme", "Choose the colours.", Route::Themes)
            .with(settings.theme.as_deref().unwrap_or(theme::DEFAULT)),
        act(
            Settings,
            'G',
            "Guided mode",
            "Give both distances before each verdict.",
            Action::ToggleGuided,
        )
        .with(on(settings.guided)),
        act(
            Settings,
            'C',
            "Count checks",
            "Sparring stops to ask for the race.",
            Action::ToggleChecks,
        )
        .with(on(settings.count_checks)),
        act(Settings, 'M', "Mouse", "Off leaves the mouse to the terminal.", Action::ToggleMouse)
            .with(on(settings.mouse)),
        act(Settings, 'q', "Quit", "Every answer is saved as it is given.", Action::Quit),
    ];
    items.into_iter().skip(usize::from(!can_go_back)).collect()
}
