//! The menus: the main one under today's state, the settings, and the question of the first run.

mod items;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span};

use crate::text::fitted;
use crate::training::{Experience, NEW_PUZZLES, Plan, Standing};
use crate::tui::frame::{Context, Key, Keys, Route, Screen};
use crate::tui::theme::Theme;
use crate::tui::widgets::{Selection, column, excerpt, paragraphs, wrap};
use items::{Action, Item};

const WIDTH: u16 = 72;
const TODAY: Route = Route::Train(Plan::Today { more: false });

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Main,
    /// The main one, over a session that Esc leads back to.
    Over {
        today: bool,
    },
    Settings,
    Welcome,
    StrongStart,
}

pub(crate) struct Menu {
    kind: Kind,
    selection: Selection,
}

impl Menu {
    pub fn new(kind: Kind) -> Menu {
        Menu { kind, selection: Selection::default() }
    }

    fn items(&self, cx: &Context) -> Vec<Item> {
        match self.kind {
            Kind::Main | Kind::Over { .. } => {
                items::main(self.kind == Kind::Over { today: true }, &standing(cx))
            }
            Kind::Settings => items::settings(cx),
            Kind::Welcome => items::welcome(),
            Kind::StrongStart => items::strong_start(),
        }
    }

    fn heading(&self, cx: &Context) -> Vec<Line<'static>> {
        let question = |text: &str| paragraphs(&format!("  {text}"), cx.theme.strong());
        let lines = match self.kind {
            Kind::Main | Kind::Over { .. } => today(&standing(cx), &cx.theme),
            Kind::Settings => return Vec::new(),
            Kind::Welcome => question(Experience::QUESTION),
            Kind::StrongStart => question("Where would you like to start?"),
        };
        [lines, vec![Line::default()]].concat()
    }

    /// The heading, if there is room for it, the rows, and what is said of the chosen one.
    fn areas(&self, rows: usize, cx: &Context) -> [Rect; 3] {
        let (area, rows) = (column(cx.body, WIDTH), rows as u16);
        let heading = wrap(&self.heading(cx), area.width).len() as u16;
        let heading = if heading + rows <= area.height { heading } else { 0 };
        Layout::vertical([
            Constraint::Length(heading),
            Constraint::Length(rows),
            Constraint::Fill(1),
        ])
        .areas(area)
    }
}

fn take(item: Item, cx: &mut Context) -> Option<Route> {
    match item.action {
        Action::Go(route) => Some(route),
        Action::Toggle(setting) => {
            cx.toggle(setting);
            None
        }
        Action::Begin(experience) => {
            cx.trainer.begin(experience, cx.now);
            Some(Route::Instead(Box::new(match experience {
                Experience::New => Route::Rules(TODAY.into()),
                Experience::KnowsTheRules => TODAY,
                Experience::PlaysALot => Route::StrongStart,
            })))
        }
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
    let score = (attempts > 0).then(|| format!(" {right} of {attempts} solved today").into());
    let days = standing.week.iter().map(|&(day, has_practised)| {
        let initial = day.date().strftime("%a").to_string()[..1].to_owned();
        if has_practised { dot(true) } else { Span::styled(initial + " ", theme.muted()) }
    });
    let streak = Span::from(format!(" {}", standing.streak_in_words()));
    vec![
        agenda,
        [label("")].into_iter().chain(dots).chain(score).collect(),
        [label("Week")].into_iter().chain(days).chain([streak]).collect(),
    ]
}

impl Screen for Menu {
    fn title(&self, _: &Context) -> String {
        if self.kind == Kind::Settings { "Settings" } else { "qtempo · a Quoridor trainer" }
            .to_owned()
    }

    fn status(&self, cx: &Context) -> Line<'static> {
        let rating = cx.trainer.progress().placed_rating().map(|it| format!("rating {it}"));
        Line::styled(rating.unwrap_or_default(), cx.theme.muted())
    }

    fn keys(&mut self, keys: &mut Keys, cx: &mut Context) {
        let mut items = self.items(cx);
        let is_entered = keys.pressed(Key::Enter, "open", "take the chosen row");
        let is_clicked = self.selection.keys(keys, items.len(), self.areas(items.len(), cx)[1]);
        let numbered = keys.group(('1'..).zip(0..items.len()), "", "take the row with that number");
        keys.shown_as(&format!("1-{}", items.len()));
        if let Some(row) = numbered.or((is_entered || is_clicked).then_some(self.selection.0)) {
            self.selection.0 = row;
            keys.route = take(items.swap_remove(row), cx);
        }
        keys.on('q', "quit", "quit", || cx.quit());
        match self.kind {
            Kind::Main => keys.note("esc", "", "stay here; q quits"),
            Kind::Over { .. } | Kind::Settings => {}
            Kind::Welcome | Kind::StrongStart => {
                keys.go(Key::Esc, "skip", "go straight to the puzzles", || TODAY)
            }
        }
    }

    fn view(&self, _: Rect, buf: &mut Buffer, cx: &Context) {
        let (items, theme) = (self.items(cx), &cx.theme);
        let [heading, list, below] = self.areas(items.len(), cx);
        excerpt(&self.heading(cx), heading, buf);
        let widest = |part: fn(&Item) -> &str| {
            items.iter().map(|it| part(it).chars().count()).max().unwrap_or(0)
        };
        let (names, states) = (widest(|it| it.name), widest(|it| &it.state).min(16));
        let is_beside = names + states + widest(|it| it.about) + 9 <= list.width.into();
        let row = |index: usize| {
            let Item { name, state, about, .. } = &items[index];
            Line::from(vec![
                Span::styled(format!("{}  ", index + 1), theme.accent()),
                Span::styled(format!("{name:names$}  "), theme.strong()),
                Span::styled(format!("{:states$}", fitted(state, states)), theme.warning()),
                Span::styled(
                    if is_beside { format!("  {about}") } else { String::new() },
                    theme.muted(),
                ),
            ])
        };
        self.selection.draw(items.len(), row, list, buf, theme);
        if !is_beside {
            let about = paragraphs(items[self.selection.0].about, theme.muted());
            let below = Rect { x: below.x + 2, width: below.width.saturating_sub(2), ..below };
            excerpt(&[vec![Line::default()], about].concat(), below, buf);
        }
    }
}
