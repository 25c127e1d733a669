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
    Toggle(fn(&mut Settings) -> &mut bool),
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
        let groups = items::all(self.can_go_back, &standing(cx), cx);
        groups.into_iter().flat_map(|(_, items)| items).collect()
    }

    fn places(&self, cx: &Context) -> Places {
        Places::new(cx.body, &items::all(self.can_go_back, &standing(cx), cx), self.selection.0)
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
        let chosen = items[self.selection.0].action.clone();
        let across = [Key::Left, Key::Right].map(|key| (key, Action::OtherColumn));
        let letters = items.into_iter().map(|it| (it.key, it.action));
        let keys = Keys::new()
            .on(Key::Enter, chosen, "open", "open the chosen row")
            .merge(Selection::keys(), Action::Select)
            .group(across, "", "go to the other column")
            .group(letters, "", "open the row with that letter")
            .shown_as("a letter")
            .on('q', Action::Quit, "quit", "quit");
        match self.can_go_back {
            true => keys.go(&[Key::Esc], Route::Back, "back", "go back"),
            false => keys.on(Key::Esc, Action::Select(isize::MAX), "", "go to Quit"),
        }
    }

    fn act(&mut self, action: Action, cx: &mut Context) -> Option<Route> {
        match action {
            Action::Select(action) => self.selection.act(action, self.items(cx).len()),
            Action::OtherColumn => self.selection.0 = self.places(cx).across(self.selection.0)?,
            Action::Go(route) => return Some(route),
            Action::Toggle(setting) => {
                let had_mouse = cx.settings.mouse;
                cx.toggle(setting);
                cx.effects
                    .extend((cx.settings.mouse != had_mouse).then_some(Effect::Mouse(!had_mouse)));
            }
            Action::Quit => cx.quit(),
        }
        None
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> Option<Route> {
        let Input::Click(point) = input else { return None };
        let (index, _) = self.places(cx).items().find(|(_, place)| place.contains(point))?;
        self.selection.0 = index;
        self.act(self.items(cx).swap_remove(index).action, cx)
    }

    fn view(&self, _: Rect, buf: &mut Buffer, cx: &Context) {
        let (items, places, theme) = (self.items(cx), self.places(cx), &cx.theme);
        excerpt(&today(&standing(cx), theme), places.today, buf);
        let quiet = |words| Line::styled(format!("  {words}"), theme.muted());
        for (row, place) in places.rows {
            let is_chosen = row == Row::Item(self.selection.0);
            let line = match row {
                Row::Gap => continue,
                Row::Heading(heading) => quiet(heading),
                Row::Item(index) => Line::from(vec![
                    if is_chosen { "› " } else { "  " }.into(),
                    Span::styled(format!("{}  ", items[index].key), theme.accent()),
                    Span::styled(format!("{:14} ", items[index].name), theme.strong()),
                    Span::styled(&items[index].state, theme.muted()),
                ]),
            };
            line.render(place, buf);
            if is_chosen {
                buf.set_style(place, theme.selected());
            }
        }
        quiet(items[self.selection.0].about).render(places.about, buf);
    }
}
