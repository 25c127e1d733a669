//! What a screen is: state, a key table, updates and a pure view.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position as Point, Rect};
use ratatui::text::Line;

use super::keys::Legend;
use super::{Context, Key, Keys};

/// What the player did.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Input {
    Key(Key),
    Paste(String),
    Click(Point),
    Hover(Point),
    /// Lines to scroll: positive is down.
    Wheel(i16),
}

pub(crate) trait Screen {
    type Action;

    /// The left of the top line.
    fn title(&self, cx: &Context) -> String;

    /// The right of the top line.
    fn status(&self, _cx: &Context) -> Line<'static> {
        Line::default()
    }

    /// The keys that work now. Esc closes the screen, and `?` opens the help, unless they are here.
    fn keys(&self, cx: &Context) -> Keys<Self::Action>;

    fn act(&mut self, action: Self::Action, cx: &mut Context);

    /// Input that the key table does not name: other keys, a paste and the mouse.
    fn input(&mut self, _input: Input, _cx: &mut Context) {}

    /// Whether a text field has the keyboard, so that `?` is text and F1 opens the help.
    fn is_typing(&self) -> bool {
        false
    }

    /// Runs on the top screen after every event, and before its first drawing: the place to start
    /// jobs and to collect their results.
    fn tick(&mut self, _cx: &mut Context) {}

    /// Draws all but the top line and the key bar. `area` is `cx.body`.
    fn view(&self, area: Rect, buf: &mut Buffer, cx: &Context);
}

/// A [`Screen`] without its type of action, so that screens can be stacked.
pub(super) trait Stacked {
    fn heading(&self, cx: &Context) -> (String, Line<'static>);
    fn legends(&self, cx: &Context) -> Vec<Legend>;
    fn handle(&mut self, input: Input, cx: &mut Context);
    fn refresh(&mut self, cx: &mut Context);
    fn draw(&self, buf: &mut Buffer, cx: &Context);
}

enum Routed<A> {
    Own(A),
    Help,
    Close,
}

/// The screen's own keys, and those that every screen has.
fn all_keys<S: Screen>(screen: &S, cx: &Context) -> Keys<Routed<S::Action>> {
    let is_free = |key| screen.keys(cx).action(key).is_none();
    let keys = Keys::new().merge(screen.keys(cx), Routed::Own);
    let keys = match screen.is_typing() {
        _ if !is_free(Key::F1) => keys,
        true => keys.on(Key::F1, Routed::Help, "help", "show this help"),
        false => {
            keys.on('?', Routed::Help, "help", "show this help").also([(Key::F1, Routed::Help)])
        }
    };
    keys.when(is_free(Key::Esc), |keys| keys.on(Key::Esc, Routed::Close, "back", "go back"))
}

impl<S: Screen> Stacked for S {
    fn heading(&self, cx: &Context) -> (String, Line<'static>) {
        (self.title(cx), self.status(cx))
    }

    fn legends(&self, cx: &Context) -> Vec<Legend> {
        all_keys(self, cx).legends()
    }

    fn handle(&mut self, input: Input, cx: &mut Context) {
        let routed = match input {
            Input::Key(key) => all_keys(self, cx).action(key),
            _ => None,
        };
        match routed {
            Some(Routed::Own(action)) => self.act(action, cx),
            Some(Routed::Help) => cx.open(super::help::Help::new(self.legends(cx))),
            Some(Routed::Close) => cx.close(),
            None => self.input(input, cx),
        }
    }

    fn refresh(&mut self, cx: &mut Context) {
        self.tick(cx);
    }

    fn draw(&self, buf: &mut Buffer, cx: &Context) {
        self.view(cx.body, buf, cx);
    }
}
