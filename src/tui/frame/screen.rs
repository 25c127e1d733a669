//! What a screen is: state, a key table, updates and a pure view.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position as Point, Rect};
use ratatui::text::Line;

use super::Route;
use super::context::Context;
use super::keys::{Binding, Key, Keys, Legend};

/// What the player did.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Input {
    Key(Key),
    Paste(String),
    Click(Point),
    Hover(Point),
}

pub(crate) trait Screen {
    type Action
    where
        Self: Sized;

    /// The left of the top line.
    fn title(&self, cx: &Context) -> String;

    /// The right of the top line.
    fn status(&self, _cx: &Context) -> Line<'static> {
        Line::default()
    }

    /// The keys that work now. Esc closes the screen, and `?` opens the help, unless they are here.
    fn keys(&self, cx: &Context) -> Keys<Self::Action>
    where
        Self: Sized;

    /// This and the other updates return where to go, or `None` to stay.
    fn act(&mut self, action: Self::Action, cx: &mut Context) -> Option<Route>
    where
        Self: Sized;

    /// Input that the key table does not name: other keys, a paste and the mouse.
    fn input(&mut self, _input: Input, _cx: &mut Context) -> Option<Route> {
        None
    }

    /// Whether a text field has the keyboard, so that `?` is text and F1 opens the help.
    fn is_typing(&self) -> bool {
        false
    }

    /// Runs on the top screen after every event, and before its first drawing: the place to start
    /// jobs and to collect their results.
    fn tick(&mut self, _cx: &mut Context) -> Option<Route> {
        None
    }

    /// Draws all but the top line and the key bar. `area` is `cx.body`.
    fn view(&self, area: Rect, buf: &mut Buffer, cx: &Context);
}

/// A [`Screen`]'s keys without their type of action, so that screens can be stacked.
pub(crate) trait Stacked: Screen {
    fn legends(&self, cx: &Context) -> Vec<Legend>;
    fn handle(&mut self, input: Input, cx: &mut Context) -> Option<Route>;
}

/// The screen's own keys, and those that every screen has.
fn all_keys<S: Screen>(screen: &S, cx: &Context) -> Keys<S::Action> {
    let help = &[Key::Char('?'), Key::F1][usize::from(screen.is_typing())..];
    screen
        .keys(cx)
        .unless_bound(Key::F1, |keys| keys.go(help, Route::Help, "help", "show this help"))
        .unless_bound(Key::Esc, |keys| keys.go(&[Key::Esc], Route::Back, "back", "go back"))
}

impl<S: Screen> Stacked for S {
    fn legends(&self, cx: &Context) -> Vec<Legend> {
        all_keys(self, cx).legends()
    }

    fn handle(&mut self, input: Input, cx: &mut Context) -> Option<Route> {
        let Input::Key(key) = input else { return self.input(input, cx) };
        match all_keys(self, cx).binding(key) {
            Some(Binding::Act(action)) => self.act(action, cx),
            Some(Binding::Go(route)) => Some(route),
            None => self.input(input, cx),
        }
    }
}
