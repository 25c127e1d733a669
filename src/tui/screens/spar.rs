//! A game against the bot. It is stored after every move.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;

use crate::game::Side;
use crate::jobs::Job;
use crate::record::Scoresheet;
use crate::store::Shelved;
use crate::training::{Hint, Sparring, Terms};
use crate::tui::frame::{Context, Input, Key, Keys, Route, Screen};
use crate::tui::widgets::board::Split;
use crate::tui::widgets::{
    MoveEntry, PlayoutAction, PlayoutView, Scroll, ScrollAction, centred, facts, paragraphs,
    too_small,
};

pub(crate) enum Spar {
    Preparing(Job<Scoresheet>),
    Playing(Box<Table>),
}

pub(crate) struct Table {
    sparring: Sparring,
    stored: Shelved,
    view: PlayoutView,
    is_resigning: bool,
    hint: Option<Hint>,
    flipped: bool,
    scroll: Scroll,
}

#[derive(Clone, Copy)]
pub(crate) enum Action {
    Play(PlayoutAction),
    AskToResign(bool),
    Resign,
    Analyse,
    Learn,
    Hint,
    Rematch,
    Flip,
    Scroll(ScrollAction),
}

impl Spar {
    pub fn new(terms: Terms, cx: &mut Context) -> Spar {
        let (today, seed) = (cx.now.day(), cx.next_seed());
        Spar::Preparing(cx.jobs.spawn(move |cancel| terms.scoresheet(today, seed, cancel)))
    }

    pub fn resumed(stored: Shelved, cx: &mut Context) -> Spar {
        let sparring = Sparring::new(stored.sheet.clone(), cx.next_seed(), &cx.jobs);
        let flipped = sparring.playout.player == Side::Black;
        let (view, is_resigning, hint, scroll) = Default::default();
        Spar::Playing(Box::new(Table {
            sparring,
            stored,
            view,
            is_resigning,
            hint,
            flipped,
            scroll,
        }))
    }
}

impl Table {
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
    type Action = Action;

    fn title(&self, _: &Context) -> String {
        match self {
            Spar::Preparing(_) => "Play".to_owned(),
            Spar::Playing(table) => {
                format!("Play · you are {}", table.sparring.playout.player)
            }
        }
    }

    fn status(&self, cx: &Context) -> Line<'static> {
        let Spar::Playing(table) = self else { return Line::default() };
        Line::styled(format!("level {}", table.sparring.level.number()), cx.theme.muted())
    }

    fn keys(&self, _: &Context) -> Keys<Action> {
        let Spar::Playing(table) = self else { return Keys::new() };
        if table.is_resigning {
            return Keys::new()
                .on(Key::Enter, Action::Resign, "resign", "resign, and see the analysis")
                .on(Key::Esc, Action::AskToResign(false), "play on", "go on with the game");
        }
        let is_over = table.sparring.playout.is_over();
        let keys = Keys::new()
            .when(is_over, |keys| {
                keys.on(Key::Enter, Action::Analyse, "analysis", "see where the game turned")
                    .on(
                        'l',
                        Action::Learn,
                        "learn",
                        "learn from your mistakes: find a better move for each",
                    )
                    .on(
                        't',
                        Action::Rematch,
                        "rematch",
                        "play again from the same start, with the other side",
                    )
            })
            .merge(table.view.keys(&table.sparring.playout), Action::Play)
            .when(!is_over, |keys| {
                keys.on('!', Action::Hint, "hint", "show a good move, and any wall to fear").on(
                    'r',
                    Action::AskToResign(true),
                    "resign",
                    "resign the game",
                )
            })
            .on('x', Action::Flip, "flip", "turn the board round")
            .merge(table.scroll.page_keys(), Action::Scroll);
        keys.unless_bound(Key::Esc, |keys| {
            keys.go(&[Key::Esc], Route::Back, "leave", "leave; the game can be resumed")
        })
    }

    fn act(&mut self, action: Action, cx: &mut Context) -> Option<Route> {
        let Spar::Playing(table) = self else { return None };
        match action {
            Action::Play(action) => {
                let board = table.split(cx.body)?.board;
                let command = table.view.act(action, &table.sparring.playout, &board)?;
                table.view.send(command, &mut table.sparring.playout);
            }
            Action::AskToResign(asked) => table.is_resigning = asked,
            Action::Resign => {
                table.sparring.playout.resign();
                table.store(cx);
                return Some(table.analysis());
            }
            Action::Analyse => return Some(table.analysis()),
            Action::Learn => {
                return Some(Route::Instead(Route::Learn(table.stored.clone().into()).into()));
            }
            Action::Hint => table.hint = table.sparring.hint(),
            Action::Rematch => {
                return Some(Route::Instead(Route::Spar(table.sparring.rematch()).into()));
            }
            Action::Flip => table.flipped = !table.flipped,
            Action::Scroll(action) => table.scroll.act(action),
        }
        None
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> Option<Route> {
        let Spar::Playing(table) = self else { return None };
        let board = table.split(cx.body).filter(|_| !table.is_resigning)?.board;
        let mv = table.view.input(&input, &table.sparring.playout, &board)?;
        table.view.entry.settle(table.sparring.playout.play(mv));
        None
    }

    fn tick(&mut self, cx: &mut Context) -> Option<Route> {
        if let Spar::Preparing(job) = self {
            *self = Spar::resumed(Shelved::new(job.poll()?), cx);
        }
        let Spar::Playing(table) = self else { return None };
        table.sparring.playout.update();
        table.hint.take_if(|hint| hint.position != table.sparring.playout.game.position());
        table.store(cx);
        let is_free = cx.settings.count_checks && !table.is_resigning;
        let plan = is_free.then(|| table.sparring.take_check(cx.trainer.progress()))??;
        table.view.entry.clear();
        Some(Route::Aside { plan, flipped: table.flipped })
    }

    fn view(&self, area: Rect, buf: &mut Buffer, cx: &Context) {
        let Spar::Playing(table) = self else {
            let waiting = paragraphs("Finding a close position...", cx.theme.muted());
            return centred(&waiting, area, buf);
        };
        let Some(Split { board, panel }) = table.split(area) else { return too_small(area, buf) };
        let mut shown = table.view.board(&table.sparring.playout);
        if let Some(hint) = &table.hint {
            shown.advise(hint.mv);
            shown.highlight(&hint.feared, table.flipped);
        }
        shown.draw(&board, buf, &cx.theme);
        table.scroll.draw(&table.panel(panel.width, cx), panel, buf, &cx.theme);
    }
}
