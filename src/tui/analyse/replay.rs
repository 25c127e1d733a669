//! A judged game, stepped through with a chart of its margin.

use ratatui::text::{Line, Span};

use crate::analysis::judge::{JudgedGame, Moment, Proved};
use crate::analysis::line::numbered_from;
use crate::game::{Move, Position, Side};
use crate::tui::widgets::paragraphs;
use crate::tui::{Key, Keys, Theme};

/// The least margin that fills each row of the chart, outward from the middle.
const LEVELS: [i16; 3] = [1, 3, 7];
const LABEL_WIDTH: usize = 4;

#[derive(Clone, Copy, Debug)]
pub(in crate::tui) enum Step {
    By(isize),
    NextMistake,
}

pub(super) struct Replay {
    pub game: JudgedGame,
    /// The game's number in its file.
    pub number: usize,
    ply: usize,
}

impl Replay {
    /// Starts just before the first mistake, if there is one.
    pub fn new(game: JudgedGame, number: usize) -> Replay {
        let ply = game.mistakes().next().map_or(0, |(ply, _)| ply);
        Replay { game, number, ply }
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
        self.game.mistakes().next().is_some()
    }

    pub fn step(&mut self, step: Step) {
        let mistakes = || self.game.mistakes().map(|(ply, _)| ply);
        self.ply = match step {
            Step::By(plies) => self.ply.saturating_add_signed(plies).min(self.game.moves.len()),
            Step::NextMistake => {
                mistakes().find(|&ply| ply > self.ply).or(mistakes().next()).unwrap_or(self.ply)
            }
        };
    }

    pub fn position(&self) -> Position {
        self.game.moments[self.ply].position
    }

    pub fn last_move(&self) -> Option<(Position, Move)> {
        let ply = self.ply.checked_sub(1)?;
        Some((self.game.moments[ply].position, self.game.moves[ply]))
    }

    pub fn progress(&self) -> String {
        format!("ply {} of {}", self.ply, self.game.moves.len())
    }

    /// What was played from here, and whether it was a mistake.
    pub fn comment(&self, theme: &Theme) -> Vec<Line<'static>> {
        let Some(&mv) = self.game.moves.get(self.ply) else {
            return paragraphs("The record ends here.", theme.muted());
        };
        let name = numbered_from(&self.game.moments[0].position, self.ply, &[mv]);
        match &self.game.moments[self.ply].mistake {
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
        let moments: Vec<(usize, &Moment)> = self.game.moments.iter().enumerate().collect();
        let room = usize::from(width).saturating_sub(LABEL_WIDTH).max(1);
        let columns = moments.chunks(moments.len().div_ceil(room)).filter_map(|plies| {
            plies.iter().max_by_key(|(ply, moment)| (*ply == self.ply, moment.mistake.is_some()))
        });
        let row = |label: String, cell: &dyn Fn(usize, &Moment) -> Span<'static>| {
            let label = Span::styled(format!("{label:LABEL_WIDTH$}"), theme.muted());
            let cells = columns.clone().map(|&(ply, moment)| cell(ply, moment));
            Line::from_iter([label].into_iter().chain(cells))
        };
        let bars = |side: Side, level: i16| {
            let initial = if side == Side::White { 'W' } else { 'B' };
            row(format!("{initial}{level}+"), &|_, moment| {
                Span::styled(bar(moment, side, level), theme.accent())
            })
        };
        let axis = row(String::new(), &|ply, moment| match moment.mistake {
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

fn bar(moment: &Moment, side: Side, level: i16) -> &'static str {
    let (score, shade) = match moment.proved {
        Some(Proved::Verdict(verdict)) => (verdict.score(side), "█"),
        Some(Proved::Winner(winner)) => (i16::from(winner == side), "▒"),
        None => (moment.projected.score(side), "░"),
    };
    if score >= level { shade } else { " " }
}
