//! Who would win with one pawn on each square.

use ratatui::text::Line;

use super::live::solver;
use crate::game::{Position, Side, Square};
use crate::jobs::{Job, Jobs};
use crate::solver::Verdict;
use crate::tui::theme::Theme;
use crate::tui::widgets::board::{Board, Tone};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Subject {
    pub position: Position,
    pub pawn: Side,
    /// Whether the walls in hand are left out, because the position itself is not solved.
    pub projected: bool,
}

pub(super) struct Overlay {
    pub subject: Subject,
    verdicts: Vec<(Square, Verdict)>,
    job: Job<(Square, Verdict)>,
}

impl Overlay {
    pub fn start(subject: Subject, jobs: &Jobs) -> Overlay {
        let Subject { position, pawn, projected } = subject;
        let position = if projected { position.with_empty_hands() } else { position };
        let job = jobs.stream(move |cancel, emit| {
            let mut solver = solver(cancel);
            // The squares near the pawn matter most, if the time should run out.
            let mut squares: Vec<Square> = position.size().squares().collect();
            squares.sort_by_key(|square| square.apart(position.pawn(pawn)));
            for square in squares {
                if let Some(Ok(verdict)) =
                    position.with_pawn(pawn, square).map(|it| solver.verdict(&it))
                {
                    emit((square, verdict));
                }
            }
        });
        Overlay { subject, verdicts: Vec::new(), job }
    }

    pub fn collect(&mut self) {
        self.verdicts.extend(std::iter::from_fn(|| self.job.poll()));
    }

    pub fn paint(&self, board: &mut Board) {
        let own_square = self.subject.position.pawn(self.subject.pawn);
        for &(square, verdict) in self.verdicts.iter().filter(|entry| entry.0 != own_square) {
            let Some(winner) = verdict.winner() else {
                board.label(square, "=", Tone::Neutral);
                continue;
            };
            let initial = if winner == Side::White { 'W' } else { 'B' };
            let margin =
                if verdict.margin() < 100 { verdict.margin().to_string() } else { "++".into() };
            board.label(square, format!("{initial}{margin}"), Tone::Side(winner));
        }
    }

    pub fn legend(&self, theme: &Theme) -> Vec<Line<'static>> {
        let Subject { pawn, projected, .. } = self.subject;
        let what = if projected { "the projected race" } else { "the verdict" };
        vec![Line::styled(
            format!("Each square shows {what} with {pawn}'s pawn there. W3 is White by 3."),
            theme.muted(),
        )]
    }
}
