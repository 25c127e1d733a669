//! The menu, under today's state.

mod items;
mod layout;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use crate::store::Settings;
use crate::training::{NEW_PUZZLES, Standing};
use crate::tui::frame::{Context, Effect, Input, Key, Keys, Route, Screen};
use crate::tui::theme::Theme;
use crate::tui::widgets::{ListAction, Selection, excerpt};
use items::Item;
use layout::{Places, Row};

#[derive(Clone)]
pub(crate) enum Action {
    Select(ListAction),
    OtherColumn,
    Go(Route),
    ToggleGuided,
    ToggleChecks,
    ToggleMouse,
    Quit,
}

pub(crate) struct Menu {
    can_go_back: bool,
    selection: Selection,
}

impl Menu {
    pub fn new(can_go_back: bool) -> Menu {
        Menu { can_go_back, selection: Selection::default() }
    }

    fn items(&self, cx: &Context) -> Vec<Item> {
        items::all(self.can_go_back, &standing(cx), cx)
    }

    fn places(&self, cx: &Context) -> Places {
        Places::new(cx.body, &self.items(cx), self.selection.0)
    }
}

fn standing(cx: &Context) -> Standing {
    Standing::of(cx.trainer.progress(), cx.now.day())
}

/// What is left of the day, the day so far, and the week.
fn today(standing: &Standing, theme: &Theme) -> Vec<Line<'static>> {
    let label = |text: &str| Span::styled(format!("  {text:7}"), theme.muted());
    let dot = |is_done| match is_done {
        true => Span::styled("● ", theme.good()),
        false => Span::styled("· ", theme.muted()),
    };
    let mut agenda =
        Line::from(vec![label("Today"), Span::styled(standing.agenda(), theme.strong())]);
    if standing.is_done() {
        agenda.push_span(format!(" {}", standing.tomorrow_in_words()));
    }
    let dots = (0..NEW_PUZZLES).map(|place| dot(place < standing.done));
    let Standing { attempts, right, .. } = *standing;
    let score = (attempts > 0).then(|| format!(" {right} of {attempts} right today").into());
    let days = standing.week.iter().map(|&(day, has_practised)| {
        let initial = day.date().strftime("%a").to_string()[..1].to_owned();
        if has_practised { dot(true) } else { Span::styled(initial + " ", theme.muted()) }
    });
    let streak = Span::from(format!(" {}", standing.streak_in_words()));
    vec![
        Line::default(),
        agenda,
        [label("")].into_iter().chain(dots).chain(score).collect(),
        [label("Week")].into_iter().chain(days).chain([streak]).collect(),
    ]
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
            .on(Key::Enter, items[self.selection.0].action.clone(), "open", "open the chosen row")
            .merge(Selection::keys(), Action::Select)
            .group(
                [(Key::Left, Action::OtherColumn), (Key::Right, Action::OtherColumn)],
                "",
                "go to the other column",
            )
            .group(
                items.into_iter().map(|it| (it.key, it.action)),
                "",
                "open the row with that letter",
            )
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
            Action::OtherColumn => self.selection.0 = self.places(cx).across(self.selection.0)?,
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
        let Input::Click(point) = input else { return None };
        let clicked = self.places(cx).rows.into_iter().find(|(_, place)| place.contains(point));
        let (Row::Item(index), _) = clicked? else { return None };
        self.selection.0 = index;
        self.act(self.items(cx).swap_remove(index).action, cx)
    }

    fn view(&self, _: Rect, buf: &mut Buffer, cx: &Context) {
        let (items, places, theme) = (self.items(cx), self.places(cx), &cx.theme);
        excerpt(&today(&standing(cx), theme), places.today, buf);
        for (row, place) in places.rows {
            match row {
                Row::Heading(group) => {
                    Line::styled(format!("  {group}"), theme.muted()).render(place, buf)
                }
                Row::Item(index) => {
                    let (Item { key, name, state, .. }, is_chosen) =
                        (&items[index], index == self.selection.0);
                    Line::from(vec![
                        if is_chosen { "› " } else { "  " }.into(),
                        Span::styled(format!("{key}  "), theme.accent()),
                        Span::styled(format!("{name:14} "), theme.strong()),
                        Span::styled(state.as_str(), theme.muted()),
                    ])
                    .render(place, buf);
                    if is_chosen {
                        buf.set_style(place, theme.selected());
                    }
                }
            }
        }
        Line::styled(format!("  {}", items[self.selection.0].about), theme.muted())
            .render(places.about, buf);
    }
}
