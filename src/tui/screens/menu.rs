//! The menu.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use crate::store::Settings;
use crate::text::one_line;
use crate::training::{Choice, Plan};
use crate::tui::frame::{Context, Effect, Input, Key, Keys, Route, Screen};
use crate::tui::theme::{self};
use crate::tui::widgets::{ListAction, Selection, column};

const WIDTH: u16 = 66;

#[derive(Clone)]
pub(crate) enum Action {
    Select(ListAction),
    Go(Route),
    ToggleGuided,
    ToggleChecks,
    ToggleMouse,
    Quit,
}

/// A key, a name, a word on it, and what it does.
type Item = (char, &'static str, String, Action);

pub(crate) struct Menu {
    can_go_back: bool,
    selection: Selection,
}

impl Menu {
    pub fn new(can_go_back: bool) -> Menu {
        Menu { can_go_back, selection: Selection::default() }
    }

    fn items(&self, cx: &Context) -> Vec<Item> {
        let (progress, settings) = (cx.trainer.progress(), &cx.settings);
        let due = match progress.book().due_count(cx.now.day()) {
            0 => "nothing due".to_owned(),
            due => format!("{due} due"),
        };
        let best = progress.best_sprint().map(|best| format!("three minutes; your best is {best}"));
        let sprint = best.as_deref().unwrap_or("three minutes against the clock");
        let guided = if settings.guided { "on: both distances before each verdict" } else { "off" };
        let checks =
            if settings.count_checks { "on: sparring stops to ask for the race" } else { "off" };
        let theme = settings.theme.as_deref().unwrap_or(theme::DEFAULT);
        let (go, train) = (Action::Go, |plan| Action::Go(Route::Train(plan)));
        let mixed = train(Plan::Train(Choice::default()));
        let items = [
            ('n', "Continue", "back to where you were", go(Route::Back)),
            ('t', "Train", "who wins, and by how much, at your level", mixed),
            ('r', "Review", &due, train(Plan::Review { ahead: false })),
            ('c', "Course", "lessons and puzzles, in teaching order", go(Route::Course)),
            ('p', "Practice", "choose the motif, question or difficulty", go(Route::Practice)),
            ('s', "Sprint", sprint, train(Plan::Sprint)),
            ('b', "Spar", "play a game against the bot", go(Route::SparTerms(None))),
            ('g', "My games", "add a game, and see where it turned", go(Route::Games)),
            ('y', "Your packs", "the packs that you have added", go(Route::OwnPacks)),
            ('m', "Mistake book", "browse, retry or export what you missed", go(Route::Book)),
            ('i', "Statistics", "how you are doing, and what to practise", go(Route::Statistics)),
            ('a', "Analysis board", "set up any position", go(Route::LastAnalysis)),
            ('e', "Reading a race", "steps, plies and the margin", go(Route::Introduction)),
            ('T', "Theme", theme, go(Route::Themes)),
            ('G', "Guided mode", guided, Action::ToggleGuided),
            ('C', "Count checks", checks, Action::ToggleChecks),
            ('M', "Mouse", if settings.mouse { "on" } else { "off" }, Action::ToggleMouse),
            ('q', "Quit", "", Action::Quit),
        ];
        let items = items.into_iter().skip(usize::from(!self.can_go_back));
        items.map(|(key, name, detail, action)| (key, name, one_line(detail), action)).collect()
    }
}

impl Screen for Menu {
    type Action = Action;

    fn title(&self, _: &Context) -> String {
        "qtempo · Quoridor endgames".to_owned()
    }

    fn status(&self, cx: &Context) -> Line<'static> {
        Line::styled(format!("rating {}", cx.trainer.progress().rating()), cx.theme.muted())
    }

    fn keys(&self, cx: &Context) -> Keys<Action> {
        let items = self.items(cx);
        let keys = Keys::new()
            .on(Key::Enter, items[self.selection.0].3.clone(), "open", "open the chosen row")
            .merge(Selection::keys(), Action::Select)
            .group(items.into_iter().map(|it| (it.0, it.3)), "", "open the row with that letter")
            .shown_as("a letter")
            .on('q', Action::Quit, "quit", "quit");
        match self.can_go_back {
            true => keys.go(&[Key::Esc], Route::Back, "back", "go back"),
            false => keys.on(Key::Esc, Action::Select(ListAction::LAST), "", "go to Quit"),
        }
    }

    fn act(&mut self, action: Action, cx: &mut Context) -> Option<Route> {
        let Settings { guided, mouse, count_checks, .. } = cx.settings;
        match action {
            Action::Select(action) => self.selection.act(action, self.items(cx).len()),
            Action::Go(route) => return Some(route),
            Action::ToggleGuided => cx.change_settings(|settings| settings.guided = !guided),
            Action::ToggleChecks => {
                cx.change_settings(|settings| settings.count_checks = !count_checks)
            }
            Action::ToggleMouse => {
                cx.change_settings(|settings| settings.mouse = !mouse);
                cx.effects.push(Effect::Mouse(!mouse));
            }
            Action::Quit => cx.quit(),
        }
        None
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> Option<Route> {
        let mut items = self.items(cx);
        let row = self.selection.click(&input, column(cx.body, WIDTH), items.len())?;
        self.act(items.swap_remove(row).3, cx)
    }

    fn view(&self, area: Rect, buf: &mut Buffer, cx: &Context) {
        let items = self.items(cx);
        let row = |index: usize| {
            let (key, name, detail, _) = &items[index];
            Line::from(vec![
                Span::styled(format!("{key}  "), cx.theme.accent()),
                Span::styled(format!("{name:17}"), cx.theme.strong()),
                Span::styled(detail.clone(), cx.theme.muted()),
            ])
        };
        self.selection.draw(items.len(), row, column(area, WIDTH), buf, &cx.theme);
    }
}
