//! Who would win with one pawn on each square.

use ratatui::text::Line;

use super::live::limits;
use crate::game::{Position, Side, Square};
use crate::jobs::{Job, Jobs};
use crate::solver::{Solver, Verdict};
use crate::tui::theme::Theme;
use crate::tui::widgets::board::{Board, Tone};

#[derive(Clone, Copy, PartialEq, Eq)]
struct Subject {
    position: Position,
    pawn: Side,
    /// Whether the walls in hand are left out, because the position itself is not solved.
    projected: bool,
}

pub(super) struct Overlay {
    subject: Subject,
    verdicts: Vec<(Square, Verdict)>,
    job: Job<(Square, Verdict)>,
}

impl Overlay {
    /// Keeps `slot` at work on one side's pawn in a position, and takes in its news.
    pub fn follow(
        slot: &mut Option<Overlay>,
        wanted: Option<(Position, Side)>,
        is_solved: bool,
        jobs: &Jobs,
    ) {
        let subject = wanted.map(|(position, pawn)| Subject {
            position,
            pawn,
            projected: !is_solved && position.walls_left() > 0,
        });
        if slot.as_ref().map(|overlay| overlay.subject) != subject {
            *slot = subject.map(|subject| Overlay::start(subject, jobs));
        }
        if let Some(Overlay { verdicts, job, .. }) = slot {
            verdicts.extend(std::iter::from_fn(|| job.poll()));
        }
    }

    fn start(subject: Subject, jobs: &Jobs) -> Overlay {
        let Subject { position, pawn, projected } = subject;
        let position = if projected { position.with_empty_hands() } else { position };
        let job = jobs.stream(move |cancel, emit| {
            let mut solver = Solver::new(limits(cancel));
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
