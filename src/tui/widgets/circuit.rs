//! A formula beside its board, with the gates lettered on it.

use ratatui::text::{Line, Span};

use super::board::{Board, Tone};
use super::paragraphs;
use crate::game::{Position, Side};
use crate::puzzle::formula::{Circuit, GateState};
use crate::tui::theme::Theme;

fn sign(state: GateState) -> (char, Tone) {
    match state {
        GateState::Free => ('?', Tone::Notice),
        GateState::Open => ('✓', Tone::Side(Side::White)),
        GateState::Shut => ('✗', Tone::Warning),
    }
}

/// Tints each gate, and letters it on a square that has nothing else to show.
pub(crate) fn letter(circuit: Option<&Circuit>, position: &Position, board: &mut Board) {
    for (name, gate) in circuit.iter().flat_map(|circuit| circuit.gates()) {
        let (sign, tone) = sign(gate.state(position));
        let squares = gate.shutting.squares();
        let square = squares.into_iter().find(|&square| board.is_bare(square));
        board.tints.splice(..0, squares.map(|square| (square, tone)));
        if let Some(square) = square {
            board.label(square, String::from_iter(name.chars().chain([sign]).take(3)), tone);
        }
    }
}

/// The formula, and each gate's state: with its two walls if `in_full`, and else all in one line.
pub(crate) fn lines(
    circuit: Option<&Circuit>,
    position: &Position,
    in_full: bool,
    theme: &Theme,
) -> Vec<Line<'static>> {
    let Some(circuit) = circuit else { return Vec::new() };
    let gates = circuit.gates().map(|(name, gate)| {
        let state = gate.state(position);
        let style = match state {
            GateState::Free => theme.accent(),
            GateState::Open => theme.good(),
            GateState::Shut => theme.bad(),
        };
        let walls = (in_full && state == GateState::Free).then(|| gate.choices(position));
        let state = Span::styled(format!("{name}\u{a0}{state}  "), style);
        Line::from(vec![state, Span::styled(walls.unwrap_or_default(), theme.muted())])
    });
    let gates =
        if in_full { gates.collect() } else { vec![gates.flat_map(|it| it.spans).collect()] };
    [paragraphs(&circuit.formula.to_string(), theme.strong()), gates].concat()
}
