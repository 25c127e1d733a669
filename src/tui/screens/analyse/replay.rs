//! A judged game, stepped through with a chart of its margin.

use std::cell::{Ref, RefCell};
use std::rc::Rc;

use ratatui::text::{Line, Span};

use crate::analysis::judged_game::{JudgedGame, Judging};
use crate::analysis::line::numbered_from;
use crate::game::{Game, Position, Side};
use crate::solver::{Knowledge, projected};
use crate::tui::frame::{Key, Keys};
use crate::tui::theme::Theme;
use crate::tui::widgets::paragraphs;

/// The least margin that fills each row of the chart, outward from the middle.
const LEVELS: [i16; 3] = [1, 3, 7];
const LABEL_WIDTH: usize = 4;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Step {
    By(isize),
    NextMistake,
}

pub(super) struct Replay {
    judging: Rc<RefCell<Judging>>,
    /// The game's number in its file.
    pub number: usize,
    ply: usize,
    /// Whether to go to the first mistake once the game is judged, as nobody has stepped yet.
    seeks_a_mistake: bool,
}

impl Replay {
    pub fn new(judging: Rc<RefCell<Judging>>, number: usize) -> Replay {
        Replay { judging, number, ply: 0, seeks_a_mistake: true }
    }

    pub fn judged(&self) -> Ref<'_, JudgedGame> {
        Ref::map(self.judging.borrow(), |judging| &judging.so_far)
    }

    /// Takes in what has been judged. True if that has moved the board.
    pub fn update(&mut self) -> bool {
        let is_judged = self.judging.borrow_mut().update();
        let moves = is_judged && std::mem::take(&mut self.seeks_a_mistake);
        if moves {
            let first = self.judged().mistakes.keys().next().copied();
            self.ply = first.unwrap_or(0);
        }
        moves
    }

    pub fn keys(&self) -> Keys<Step> {
        let far = [(Key::Home, Step::By(isize::MIN)), (Key::End, Step::By(isize::MAX))];
        Keys::new()
            .group(
                [(Key::Left, Step::By(-1)), (Key::Right, Step::By(1))],
                "step",
                "step through the game",
            )
            .also([('h', Step::By(-1)), ('l', Step::By(1))])
            .also(far)
            .when(self.has_mistakes(), |keys| {
                keys.on('n', Step::NextMistake, "next mistake", "go to the next mistake")
            })
    }

    pub fn has_mistakes(&self) -> bool {
        !self.judged().mistakes.is_empty()
    }

    pub fn step(&mut self, step: Step) {
        let judged = self.judged();
        let mut mistakes = judged.mistakes.range(self.ply + 1..).chain(&judged.mistakes);
        let ply = match step {
            Step::By(plies) => self.ply.saturating_add_signed(plies).min(judged.game.moves().len()),
            Step::NextMistake => mistakes.next().map_or(self.ply, |(&ply, _)| ply),
        };
        drop(judged);
        (self.ply, self.seeks_a_mistake) = (ply, false);
    }

    /// The game up to the position on the board.
    pub fn shown(&self) -> Game {
        self.judged().game.up_to(self.ply)
    }

    pub fn progress(&self) -> String {
        format!("ply {} of {}", self.ply, self.judged().game.moves().len())
    }

    /// What was played from here, and whether it was a mistake.
    pub fn comment(&self, theme: &Theme) -> Vec<Line<'static>> {
        let JudgedGame { game, mistakes, .. } = &*self.judged();
        let Some(&mv) = game.moves().get(self.ply) else {
            return paragraphs("The record ends here.", theme.muted());
        };
        let name = numbered_from(&game.start(), self.ply, &[mv]);
        match mistakes.get(&self.ply) {
            Some(mistake) => paragraphs(
                &format!("✗ Next came {name}, which {}. {}.", mistake.effect(), mistake.remedy()),
                theme.bad(),
            ),
            None => paragraphs(&format!("Next came {name}."), theme.base()),
        }
    }

    /// The whole game, with White's lead upward. Where a column must stand for several plies it
    /// shows the one on the board, or else a mistake, or else the last.
    pub fn chart(&self, width: u16, theme: &Theme) -> Vec<Line<'static>> {
        let JudgedGame { game, knowledge, mistakes } = &*self.judged();
        let (positions, plies) = (game.positions(), Vec::from_iter(0..knowledge.len()));
        let room = usize::from(width).saturating_sub(LABEL_WIDTH).max(1);
        let columns = plies.chunks(plies.len().div_ceil(room)).filter_map(|plies| {
            let &ply =
                plies.iter().max_by_key(|&ply| (*ply == self.ply, mistakes.contains_key(ply)))?;
            Some((ply, bar(&positions[ply], knowledge[ply])))
        });
        let columns: Vec<(usize, Bar)> = columns.collect();
        let row = |label: String, cell: &dyn Fn(usize, Bar) -> Span<'static>| {
            let label = Span::styled(format!("{label:LABEL_WIDTH$}"), theme.muted());
            let cells = columns.iter().map(|&(ply, bar)| cell(ply, bar));
            Line::from_iter([label].into_iter().chain(cells))
        };
        let bars = |side: Side, level: i16| {
            let initial = if side == Side::White { 'W' } else { 'B' };
            row(format!("{initial}{level}+"), &|_, (for_white, shade)| {
                let score = if side == Side::White { for_white } else { -for_white };
                Span::styled(if score >= level { shade } else { " " }, theme.accent())
            })
        };
        let axis = row(String::new(), &|ply, _| match mistakes.get(&ply) {
            _ if ply == self.ply => Span::styled("◆", theme.strong()),
            Some(_) => Span::styled("✗", theme.bad()),
            None => Span::styled("─", theme.muted()),
        });
        let mut lines: Vec<Line> =
            LEVELS.iter().rev().map(|&level| bars(Side::White, level)).collect();
        lines.push(axis);
        lines.extend(LEVELS.map(|level| bars(Side::Black, level)));
        lines.push(Line::styled("█ exact ▒ winner only ░ projected", theme.muted()));
        lines
    }
}

/// White's margin, and the shade that says how well it is known.
type Bar = (i16, &'static str);

fn bar(position: &Position, known: Knowledge) -> Bar {
    match (known.verdict(), known.winner()) {
        (Some(verdict), _) => (verdict.score(Side::White), "█"),
        (None, Some(winner)) => (if winner == Side::White { 1 } else { -1 }, "▒"),
        (None, None) => (projected(position).score(Side::White), "░"),
    }
}
