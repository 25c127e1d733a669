//! What the analysis board shows.

use ratatui::text::{Line, Span};

use super::{Analyse, Mode};
use crate::game::Side;
use crate::tui::theme::Theme;
use crate::tui::widgets::board::Board;
use crate::tui::widgets::{facts, paragraphs};

impl Analyse {
    pub(super) fn board(&self) -> Board {
        let position = self.editor.position().ok();
        let mut board = Board::new(self.editor.setup().clone());
        match (&self.overlay, &position, self.editor.game().ok().and_then(|it| it.last_move())) {
            (Some(overlay), ..) => overlay.paint(&mut board),
            (_, Some(position), _) if self.paths => {
                let line =
                    self.live.as_ref().filter(|it| it.position == *position).map(|it| it.line());
                board.number_routes(position, &Side::BOTH, line.unwrap_or_default(), self.flipped)
            }
            (.., Some((before, mv))) => board.show_move(&before, mv),
            _ => {}
        }
        self.entry.preview(&mut board, position.as_ref().filter(|_| self.mode == Mode::Play));
        board
    }

    pub(super) fn panel(&self, width: u16, theme: &Theme) -> Vec<Line<'static>> {
        let state = match self.editor.position() {
            Ok(position) => {
                vec![facts::turn(&position, self.flipped, theme), facts::hands(&position, theme)]
            }
            Err(faults) => {
                faults.iter().map(|fault| Line::styled(format!("✗ {fault}"), theme.bad())).collect()
            }
        };
        let live = self.live.as_ref();
        facts::stacked([
            state,
            live.map(|live| live.summary(width, theme)).unwrap_or_default(),
            self.overlay.as_ref().map(|overlay| overlay.legend(theme)).unwrap_or_default(),
            self.controls(width, theme),
            live.map(|live| live.values(theme)).unwrap_or_default(),
            live.map(|live| live.reasons(theme)).unwrap_or_default(),
            live.map(|live| paragraphs(&live.position.to_string(), theme.muted()))
                .unwrap_or_default(),
        ])
    }

    fn controls(&self, width: u16, theme: &Theme) -> Vec<Line<'static>> {
        if let Some(field) = &self.typing {
            return vec![Line::styled("Position string:", theme.accent()), field.line(width, true)];
        }
        match self.mode {
            Mode::SetUp => self.entry.lines(&format!("Put {}, or a wall", self.held), theme),
            Mode::Play => {
                let mut lines = self.entry.lines("Type or click a move", theme);
                let pending = self.entry.pending(self.editor.setup().size);
                if let Some(value) = pending.and_then(|mv| self.live.as_ref()?.value_of(mv)) {
                    lines[0].spans.push(Span::styled(format!(" {}", value.short()), theme.muted()));
                }
                lines
            }
        }
    }
}
