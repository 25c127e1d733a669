//! The keys of the study board. The letters a to k and v, and the digits, are for typing moves.

use super::moving::Step;
use super::setting_up::is_a_position;
use super::verdicts::ForErrors;
use super::{Focus, Study};
use crate::analysis::motif::Motif;
use crate::game::Side;
use crate::picture::Figure;
use crate::puzzle::course::Lesson;
use crate::tui::frame::{Context, Input, Key, Keys, Route};
use crate::tui::widgets::{Scroll, TextField};

impl Study {
    pub(super) fn key_table(&mut self, keys: &mut Keys, cx: &mut Context) {
        match (&keys.input, &mut self.focus) {
            (Some(Input::Paste(text)), Focus::Board | Focus::Position(_))
                if is_a_position(text) =>
            {
                keys.route = self.load(text, cx);
            }
            (_, Focus::Board) => return self.board_keys(keys, cx),
            (_, Focus::Side(_)) => {
                let sides = [('w', Side::White), ('b', Side::Black)];
                let side = keys.group(sides, "White or Black", "say which side was yours");
                keys.route = side.and_then(|side| self.take_side(side, cx));
            }
            (_, Focus::Position(field) | Focus::Comment(field)) => {
                let is_done = keys.pressed(Key::Enter, "done", "take what is typed");
                field.keys(keys);
                match is_done.then(|| field.text().to_owned()) {
                    Some(text) if matches!(self.focus, Focus::Comment(_)) => {
                        self.comment(&text, cx)
                    }
                    Some(text) => keys.route = self.load(&text, cx),
                    None => {}
                }
            }
        }
        keys.on(Key::Esc, "cancel", "leave it as it is", || self.focus = Focus::Board);
    }

    fn board_keys(&mut self, keys: &mut Keys, cx: &mut Context) {
        self.click_on_panel(keys, cx);
        match self.editor {
            Some(_) => self.setting_up_keys(keys, cx),
            None => self.studying_keys(keys, cx),
        }
        let help = "show who wins with a pawn on each square: White's, Black's, off";
        keys.on('o', "overlay", help, || {
            let next = |side| (side == Side::White).then_some(Side::Black);
            self.overlaid_pawn = self.overlaid_pawn.map_or(Some(Side::White), next);
        });
        keys.on('p', "paths", "number both shortest routes", || {
            (self.shows_paths, self.overlaid_pawn) = (!self.shows_paths, None)
        });
        keys.on('x', "flip", "turn the board round", || self.flipped = !self.flipped);
        let help = "show each side's best wall, and the route that it leaves";
        keys.on('m', "best walls", help, || self.shows_walls = !self.shows_walls);
        keys.on('/', "", "type a position string, a QF code or moves; a paste works too", || {
            let written = self.position().map(|position| position.to_string());
            self.focus = Focus::Position(TextField::new(&written.unwrap_or_default()));
        });
        if keys.pressed('y', "", "copy the position string")
            && let Some(position) = self.playable(cx)
        {
            cx.copy(position.to_string(), &format!("To copy it yourself:\n{position}"));
        }
        keys.go('@', "", "write a picture of the board, as PNG or SVG", || {
            let figure = Figure { flipped: self.flipped, ..Figure::new(self.playable(cx)?) };
            Some(Route::Picture { figure: figure.into(), verdict: self.verdict() })
        });
        keys.go('P', "", "play from here against the bot", || {
            Some(Route::SparTerms(Some(self.playable(cx)?)))
        });
    }

    fn setting_up_keys(&mut self, keys: &mut Keys, cx: &mut Context) {
        keys.go('N', "done", "play moves from this position", || self.toggle_setting_up(cx));
        self.editor.iter_mut().for_each(|editor| editor.undo_keys(keys));
        keys.go('S', "save", "save the position to a pack", || self.save_as_puzzle(cx));
        let board = self.split(cx.body).map(|it| it.board);
        let Some(editor) = &mut self.editor else { return };
        if let Some(mv) = self.entry.putting_keys(keys, editor.setup().pawns[editor.held], board) {
            self.entry.settle(editor.put(mv));
        }
        editor.keys(keys);
        self.scroll.page_keys(keys);
    }

    fn entry_keys(&mut self, keys: &mut Keys, cx: &mut Context) {
        let (setup, board) = (self.setup(), self.split(cx.body).map(|it| it.board));
        if let Some(mv) = self.entry.keys(keys, setup.pawns[setup.mover], board) {
            let taken = self.try_move(mv, cx);
            self.entry.settle(taken);
        }
    }

    /// Gives the step through the game's tree that is asked for.
    fn step_keys(&self, keys: &mut Keys) -> Option<Step> {
        let (is_aside, is_faulted) = (self.is_aside(), self.faulted().is_some());
        let arrows = [(Key::Left, Step::Back), (Key::Right, Step::On)];
        let mut step = keys
            .group(arrows, "step", "step through the moves")
            .or(keys.also([(Key::Home, Step::Start), (Key::End, Step::End)]));
        let label = if is_faulted { "better" } else { "best" };
        keys.on(' ', label, "play the best line, or the better one", || step = Some(Step::Line(0)));
        if self.entry.is_empty() {
            let label = if is_aside { "main line" } else { "" };
            let help = "return to the main line, which in a game is what was played";
            keys.on('0', label, help, || step = Some(Step::MainLine));
            let nth = keys.group(('1'..='3').zip(0..), "", "play the first, second or third line");
            step = step.or(nth.map(Step::Line));
            if is_aside && !self.shows_details {
                keys.on(Key::Esc, "", "leave the variation", || step = Some(Step::MainLine));
            }
        }
        if self.verdicts.is_some() {
            let label = if is_faulted { "refutation" } else { "" };
            let help = "play the game's move, and its refutation";
            keys.on('z', label, help, || step = Some(Step::Refutation));
            keys.on('n', "next", "go to the next graded move", || step = Some(Step::NextError));
        }
        step
    }

    fn studying_keys(&mut self, keys: &mut Keys, cx: &mut Context) {
        let (is_game, is_steered) = (self.verdicts.is_some(), self.entry.is_steered());
        if is_steered {
            self.entry_keys(keys, cx);
        }
        self.step_keys(keys).into_iter().for_each(|step| self.step(step, cx));
        if is_game {
            keys.go('l', "learn", "learn from your mistakes: find a better move for each", || {
                self.use_errors(ForErrors::Learn, cx)
            });
            keys.go('L', "", "read the lesson on the idea that the move missed", || {
                let idea = self.faulted().and_then(|(judged, ply)| judged.idea(ply));
                let lesson = Lesson::on(idea.unwrap_or(Motif::StrikeNow));
                Route::Read { title: format!("{} · lesson", lesson.title), pages: lesson.pages() }
            });
        }
        let may_hide = self.shows_details && self.entry.is_empty();
        if keys.pressed('w', "why", "show the sums, every move's result and the reasons")
            || may_hide && keys.pressed(Key::Esc, "back", "hide those again")
        {
            (self.shows_details, self.scroll) = (!self.shows_details, Scroll::default());
        }
        let help = "hide all that the engine has found, or show it";
        keys.on('X', "hide", help, || self.is_quiet = !self.is_quiet);
        let help = "look deeper: at this position, and at the whole game";
        keys.on('+', "", help, || self.look_deeper(cx));
        if !is_steered {
            // The key bar has better uses than these rows.
            let first = keys.rows.len();
            self.entry_keys(keys, cx);
            keys.rows[first..].iter_mut().for_each(|row| row.label = "");
        }
        keys.on(';', "", "write a comment on this position", || {
            let last = self.tree().comments(&self.place).pop();
            self.focus = Focus::Comment(TextField::new(last.unwrap_or_default()));
        });
        let help = "remove the variation from the last move on";
        keys.on(Key::Del, "", help, || self.step(Step::Cut, cx));
        let help = "undo the last change to the moves or the comments";
        keys.on('u', "undo", help, || self.step(Step::Undo, cx));
        keys.go('N', "new position", "set up a position", || self.toggle_setting_up(cx));
        keys.go('S', "to a pack", "save the position to a pack", || self.save_as_puzzle(cx));
        keys.on('M', "", "add it to Games, where every change is saved", || {
            match self.game.is_kept() {
                true => cx.notify("It is in Games, with every change."),
                false => self.keep(cx),
            }
        });
        if is_game {
            let help = "add your errors to your review queue, to try later";
            keys.go('Z', "", help, || self.use_errors(ForErrors::Queue, cx));
            let help = "save your proved errors to a pack";
            keys.go('Q', "", help, || self.use_errors(ForErrors::Pack, cx));
            if !self.game.sheet.is_sparring() {
                keys.on('Y', "", "say which side was yours", || self.focus = Focus::Side(None));
            }
        }
        self.scroll.arrow_keys(keys);
    }
}
