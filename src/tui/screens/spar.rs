//! A game against the bot. It is stored after every move.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;

use crate::game::Side;
use crate::jobs::Job;
use crate::record::Scoresheet;
use crate::store::Shelved;
use crate::training::{Command, Hint, Sparring, Terms};
use crate::tui::frame::{Context, Key, Keys, Route, Screen};
use crate::tui::widgets::board::Split;
use crate::tui::widgets::{MoveEntry, PlayoutView, Scroll, centred, facts, paragraphs, too_small};

/// The wait for the position that a new game starts from.
pub(crate) struct Preparing(Job<Scoresheet>);

impl Preparing {
    pub fn new(terms: Terms, cx: &mut Context) -> Preparing {
        let (today, seed) = (cx.now.day(), cx.next_seed());
        Preparing(cx.jobs.spawn(move |cancel| terms.scoresheet(today, seed, cancel)))
    }
}

impl Screen for Preparing {
    fn title(&self, _: &Context) -> String {
        "Play".to_owned()
    }

    fn keys(&mut self, _: &mut Keys, _: &mut Context) {}

    fn tick(&mut self, _: &mut Context) -> Option<Route> {
        Some(Route::Instead(Route::Resume(Shelved::new(self.0.poll()?).into()).into()))
    }

    fn view(&self, area: Rect, buf: &mut Buffer, cx: &Context) {
        centred(&paragraphs("Finding a close position...", cx.theme.muted()), area, buf);
    }
}

pub(crate) struct Spar {
    sparring: Sparring,
    stored: Shelved,
    view: PlayoutView,
    is_resigning: bool,
    hint: Option<Hint>,
    flipped: bool,
    scroll: Scroll,
}

impl Spar {
    pub fn new(stored: Shelved, cx: &mut Context) -> Spar {
        let sparring = Sparring::new(stored.sheet.clone(), cx.next_seed(), &cx.jobs);
        let flipped = sparring.playout.player == Side::Black;
        let (view, is_resigning, hint, scroll) = Default::default();
        Spar { sparring, stored, view, is_resigning, hint, flipped, scroll }
    }

    fn split(&self, area: Rect) -> Option<Split> {
        Split::new(area, self.sparring.playout.game.start().size(), self.flipped)
    }

    fn store(&mut self, cx: &mut Context) {
        cx.shelf.update(&mut self.stored, self.sparring.sheet()).inspect(|it| cx.notify(it));
    }

    fn analysis(&self) -> Route {
        Route::Instead(Route::Game(self.stored.clone().into()).into())
    }

    fn panel(&self, width: u16, cx: &Context) -> Vec<Line<'static>> {
        let (playout, theme) = (&self.sparring.playout, &cx.theme);
        let position = playout.game.position();
        let last = playout.game.last_move().filter(|(before, _)| before.mover() != playout.player);
        let last = last.map(|(before, mv)| format!("{} played {mv}.", before.mover()));
        let prompt = match playout.result() {
            Some(result) => [
                paragraphs(&result, theme.strong()),
                paragraphs(
                    "Press Enter for the analysis, l to learn from your mistakes, or t for a rematch.",
                    theme.accent(),
                ),
            ]
            .concat(),
            None if self.is_resigning => {
                paragraphs("Resign this game? Enter resigns, and Esc plays on.", theme.warning().bold())
            }
            None if playout.is_waiting() => paragraphs("The bot is thinking...", theme.muted()),
            None => self.view.prompt(playout, theme),
        };
        facts::stacked([
            vec![facts::turn(&position, self.flipped, theme), facts::hands(&position, theme)],
            [paragraphs(&last.unwrap_or_default(), theme.base()), prompt].concat(),
            self.hint.iter().flat_map(|hint| paragraphs(&hint.text, theme.warning())).collect(),
            PlayoutView::latest_moves(playout, width, theme),
            if playout.game.moves().len() < 2 { MoveEntry::how(theme) } else { Vec::new() },
        ])
    }
}

impl Screen for Spar {
    fn title(&self, _: &Context) -> String {
        format!("Play · you are {}", self.sparring.playout.player)
    }

    fn status(&self, cx: &Context) -> Line<'static> {
        Line::styled(format!("level {}", self.sparring.level.number()), cx.theme.muted())
    }

    fn keys(&mut self, keys: &mut Keys, cx: &mut Context) {
        if self.is_resigning {
            keys.go(Key::Enter, "resign", "resign, and see the analysis", || {
                self.sparring.playout.resign();
                self.store(cx);
                self.analysis()
            });
            return keys
                .on(Key::Esc, "play on", "go on with the game", || self.is_resigning = false);
        }
        let is_over = self.sparring.playout.is_over();
        if is_over {
            keys.go(Key::Enter, "analysis", "see where the game turned", || self.analysis());
            keys.go('l', "learn", "learn from your mistakes: find a better move for each", || {
                Route::Instead(Route::Learn(self.stored.clone().into()).into())
            });
            keys.go('t', "rematch", "play again from the same start, with the other side", || {
                Route::Instead(Route::Spar(self.sparring.rematch()).into())
            });
        }
        let (board, playout) = (self.split(cx.body).map(|it| it.board), &mut self.sparring.playout);
        match keys.while_seen(board.is_some(), |keys| self.view.keys(keys, playout, board)) {
            Some(Command::Answer(answer)) => self.view.entry.settle(playout.answer(answer)),
            Some(Command::Undo) => playout.undo(),
            _ => {}
        }
        if !is_over {
            let help = "show a good move, and any wall to fear";
            keys.on('!', "hint", help, || self.hint = self.sparring.hint());
            keys.on('r', "resign", "resign the game", || self.is_resigning = true);
        }
        keys.on('x', "flip", "turn the board round", || self.flipped = !self.flipped);
        self.scroll.page_keys(keys);
        if !keys.has_row_for(Key::Esc) {
            keys.go(Key::Esc, "leave", "leave; the game can be resumed", || Route::Back);
        }
    }

    fn tick(&mut self, cx: &mut Context) -> Option<Route> {
        self.sparring.playout.update();
        self.hint.take_if(|hint| hint.position != self.sparring.playout.game.position());
        self.store(cx);
        let is_free = cx.settings.count_checks && !self.is_resigning;
        let plan = is_free.then(|| self.sparring.take_check(cx.trainer.progress()))??;
        self.view.entry.clear();
        Some(Route::Aside { plan, flipped: self.flipped })
    }

    fn view(&self, area: Rect, buf: &mut Buffer, cx: &Context) {
        let Some(Split { board, panel }) = self.split(area) else { return too_small(area, buf) };
        let mut shown = self.view.board(&self.sparring.playout);
        if let Some(hint) = &self.hint {
            shown.advise(hint.mv);
            shown.highlight(&hint.feared, self.flipped);
        }
        shown.draw(&board, buf, &cx.theme);
        self.scroll.draw(&self.panel(panel.width, cx), panel, buf, &cx.theme);
    }
}
