//! The menu.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::analyse::Analyse;
use super::context::Effect;
use super::mistakes::Mistakes;
use super::packs::Packs;
use super::practice::Practice;
use super::reading::Reading;
use super::stats::Stats;
use super::themes::Themes;
use super::widgets::{ListAction, Selection, column};
use super::{Context, Input, Key, Keys, Screen, theme};
use crate::training::{Choice, Plan};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Item {
    Continue,
    Train,
    Review,
    Course,
    Practice,
    Sprint,
    Packs,
    Mistakes,
    Stats,
    Analyse,
    Introduction,
    Theme,
    Guided,
    Mouse,
    Quit,
}

/// Each item with its key and its name.
const ITEMS: [(Item, char, &str); 15] = [
    (Item::Continue, 'n', "Continue"),
    (Item::Train, 't', "Train"),
    (Item::Review, 'r', "Review"),
    (Item::Course, 'c', "Course"),
    (Item::Practice, 'p', "Practice"),
    (Item::Sprint, 's', "Sprint"),
    (Item::Packs, 'y', "Your packs"),
    (Item::Mistakes, 'm', "Mistake book"),
    (Item::Stats, 'i', "Statistics"),
    (Item::Analyse, 'a', "Analysis board"),
    (Item::Introduction, 'e', "Reading a race"),
    (Item::Theme, 'T', "Theme"),
    (Item::Guided, 'G', "Guided mode"),
    (Item::Mouse, 'M', "Mouse"),
    (Item::Quit, 'q', "Quit"),
];

#[derive(Clone, Copy)]
pub(super) enum Action {
    Select(ListAction),
    Choose(Item),
}

pub(super) struct Menu {
    items: &'static [(Item, char, &'static str)],
    selection: Selection,
}

impl Menu {
    pub fn over_a_session() -> Menu {
        Menu { items: &ITEMS, selection: Selection::default() }
    }

    /// With nothing to go back to.
    pub fn alone() -> Menu {
        Menu { items: &ITEMS[1..], selection: Selection::default() }
    }

    fn list_area(area: Rect) -> Rect {
        column(area, 66)
    }
}

impl Item {
    fn choose(self, cx: &mut Context) {
        match self {
            Item::Continue => cx.close(),
            Item::Train => cx.train(Plan::Train(Choice::default())),
            Item::Review => cx.train(Plan::Review { ahead: false }),
            Item::Course => cx.open(Packs::course(cx)),
            Item::Practice => cx.open(Practice::default()),
            Item::Sprint => cx.train(Plan::Sprint),
            Item::Packs => cx.open(Packs::installed(cx)),
            Item::Mistakes => cx.open(Mistakes::new(cx)),
            Item::Stats => cx.open(Stats::new(cx)),
            Item::Analyse => cx.open(Analyse::resumed(cx)),
            Item::Introduction => cx.open(Reading::introduction()),
            Item::Theme => cx.open(Themes::new(cx)),
            Item::Guided => {
                let guided = !cx.settings.guided;
                cx.change_settings(|settings| settings.guided = guided);
            }
            Item::Mouse => {
                let mouse = !cx.settings.mouse;
                cx.change_settings(|settings| settings.mouse = mouse);
                cx.effects.push(Effect::Mouse(mouse));
            }
            Item::Quit => cx.quit(),
        }
    }

    fn detail(self, cx: &Context) -> String {
        let progress = cx.trainer.progress();
        let text = match self {
            Item::Continue => "back to where you were",
            Item::Train => "who wins, and by how much, at your level",
            Item::Review => match progress.book().due_count(cx.now.day()) {
                0 => "nothing due",
                due => return format!("{due} due"),
            },
            Item::Course => "lessons and puzzles, in teaching order",
            Item::Practice => "choose the motif, question or difficulty",
            Item::Sprint => match progress.best_sprint() {
                Some(best) => return format!("three minutes; your best is {best}"),
                None => "three minutes against the clock",
            },
            Item::Packs => "the packs that you have added",
            Item::Mistakes => "browse, retry or export what you missed",
            Item::Stats => "how you are doing, and what to practise",
            Item::Analyse => "set up any position",
            Item::Introduction => "steps, plies and the margin",
            Item::Theme => cx.settings.theme.as_deref().unwrap_or(theme::DEFAULT),
            Item::Guided if cx.settings.guided => "on: both distances before each verdict",
            Item::Mouse if cx.settings.mouse => "on",
            Item::Guided | Item::Mouse => "off",
            Item::Quit => "",
        };
        crate::text::one_line(text)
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

    fn keys(&self, _: &Context) -> Keys<Action> {
        let letters = self.items.iter().map(|&(item, key, _)| (key, Action::Choose(item)));
        let (first, selected) = (self.items[0].0, self.items[self.selection.0].0);
        let keys = Keys::new()
            .on(Key::Enter, Action::Choose(selected), "open", "open the chosen row")
            .merge(Selection::keys(), Action::Select)
            .group(letters, "", "open the row with that letter")
            .shown_as("a letter")
            .on('q', Action::Choose(Item::Quit), "quit", "quit");
        match first {
            Item::Continue => keys.on(Key::Esc, Action::Choose(first), "back", "go back"),
            _ => keys.on(Key::Esc, Action::Select(ListAction::LAST), "", "go to Quit"),
        }
    }

    fn act(&mut self, action: Action, cx: &mut Context) {
        match action {
            Action::Select(action) => self.selection.act(action, self.items.len()),
            Action::Choose(item) => item.choose(cx),
        }
    }

    fn input(&mut self, input: Input, cx: &mut Context) {
        if self.selection.input(&input, Menu::list_area(cx.body), self.items.len()) {
            self.items[self.selection.0].0.choose(cx);
        }
    }

    fn view(&self, area: Rect, buf: &mut Buffer, cx: &Context) {
        let row = |index: usize| {
            let (item, key, name) = self.items[index];
            Line::from(vec![
                Span::styled(format!("{key}  "), cx.theme.accent()),
                Span::styled(format!("{name:17}"), cx.theme.strong()),
                Span::styled(item.detail(cx), cx.theme.muted()),
            ])
        };
        self.selection.draw(self.items.len(), row, Menu::list_area(area), buf, &cx.theme);
    }
}
