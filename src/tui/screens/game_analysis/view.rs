//! What the analysis of a game shows.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span};

use super::chart::Chart;
use super::{GameAnalysis, mark};
use crate::analysis::judged_game::{Flaw, JudgedGame};
use crate::analysis::line::numbered_from;
use crate::game::{Move, Side};
use crate::solver::{Knowledge, projected};
use crate::tui::theme::Theme;
use crate::tui::widgets::board::{Board, Tone};
use crate::tui::widgets::{excerpt, facts, paragraphs};

/// The parts of the panel, from the top.
pub(super) struct Panel {
    text: Rect,
    moves: Rect,
    pub chart: Rect,
    legend: Rect,
}

impl Panel {
    pub fn new(area: Rect) -> Panel {
        let (moves, chart) = match area.height {
            ..14 => (0, 0),
            14..20 => (1, 3),
            20..28 => (2, 5),
            28..34 => (4, 7),
            34.. => (7, 11),
        };
        let gap = u16::from(area.height >= 28);
        let lengths = [gap, moves, gap, chart, chart.min(1)].map(Constraint::Length);
        let [text, _, moves, _, chart, legend] =
            Layout::vertical([&[Constraint::Fill(1)], &lengths[..]].concat()).areas(area);
        Panel { text, moves, chart, legend }
    }
}

impl GameAnalysis {
    /// The position before the chosen move, with that move and a better one.
    pub(super) fn board(&self, judged: &JudgedGame) -> Board {
        let position = &judged.positions[self.ply];
        let (mut board, tone) = (Board::of(position), Tone::Side(position.mover()));
        if self.paths {
            board.number_routes(position, &Side::BOTH, &[], self.flipped);
        }
        let better = judged.better(self.ply).filter(|_| judged.noteworthy().contains(&self.ply));
        let flaw = judged.flaw(self.ply);
        match judged.played(self.ply) {
            Some(Move::Wall(wall)) if better.is_some() && flaw != Some(Flaw::Mistake) => {
                board.doubted = Some(wall)
            }
            Some(Move::Wall(wall)) => board.preview = Some((wall, flaw != Some(Flaw::Mistake))),
            Some(Move::Pawn(to)) if flaw == Some(Flaw::Mistake) => {
                board.label(to, "✗", Tone::Neutral)
            }
            Some(Move::Pawn(to)) if better.is_some() => board.label(to, "?", Tone::Neutral),
            Some(Move::Pawn(to)) => board.cursor = Some(to),
            None => {}
        }
        match better {
            Some(Move::Wall(wall)) => board.marked = vec![wall],
            Some(Move::Pawn(to)) => board.label(to, "◆", tone),
            None => {}
        }
        board
    }

    pub(super) fn draw_panel(
        &self,
        judged: &JudgedGame,
        area: Rect,
        buf: &mut Buffer,
        theme: &Theme,
    ) {
        let Panel { text, moves, chart, legend } = Panel::new(area);
        self.scroll.draw(&self.text(judged, text.height > 14, theme), text, buf, theme);

        let (game, turn) = (&judged.game, judged.turning_point().map(|turn| turn.ply));
        let marks = |ply| mark(judged, ply, turn, theme);
        let rows = facts::marked_moves(
            &game.start(),
            game.moves(),
            self.ply + 1,
            marks,
            moves.width,
            theme,
        );
        let chosen =
            rows.iter().position(|row| row.iter().any(|span| span.style == theme.selected()));
        let height = usize::from(moves.height);
        let first = chosen.unwrap_or(rows.len()).saturating_sub(height.saturating_sub(1) / 2);
        excerpt(&rows[first.min(rows.len().saturating_sub(height))..], moves, buf);

        Chart { judged, area: chart }.draw(self.ply, buf, theme);
        let key = match legend.width {
            ..56 => "█ ✗ proved   ⣿ ? estimated",
            56.. => "█ proved   ✗ mistake      ⣿ estimated   ? doubtful",
        };
        excerpt(&[Line::styled(format!("  {key}"), theme.muted())], legend, buf);
    }

    /// At the turning point, the story of the game. Elsewhere, what is known of the chosen move.
    fn text(&self, judged: &JudgedGame, is_roomy: bool, theme: &Theme) -> Vec<Line<'static>> {
        let (ply, position) = (self.ply, &judged.positions[self.ply]);
        let turn = judged.turning_point().map(|turn| turn.ply);
        let style = match judged.flaw(ply) {
            Some(Flaw::Mistake) => theme.bad(),
            _ if turn.is_none() && judged.played(ply).is_none() => theme.strong(),
            _ => theme.warning().bold(),
        };
        let is_story = ply == self.story_ply();
        let mut sentences = match judged.played(ply) {
            _ if !self.has_stepped => vec!["Looking for the turning point...".to_owned()],
            _ if is_story => judged.story(),
            Some(mv) if judged.flaw(ply).is_some() => {
                [vec![format!("{}, {mv}.", judged.game.move_name(ply))], judged.criticism(ply)]
                    .concat()
            }
            _ => Vec::new(),
        };
        let is_faulted = !sentences.is_empty();
        let headline = sentences
            .drain(..sentences.len().min(1))
            .flat_map(|it| paragraphs(&it, style))
            .collect();
        let comment = [headline, paragraphs(&sentences.join(" "), theme.base())].concat();

        let standing = match judged.knowledge[ply] {
            _ if position.winner().is_some() => String::new(),
            Knowledge::Estimated(estimate) => format!("{estimate}."),
            known if judged.is_proved(ply) => format!("Proved: {known}."),
            _ => String::new(),
        };
        let race = (position.walls_left() > 0 && position.winner().is_none())
            .then(|| format!("Projected race: {}.", projected(position).short()));
        let next = match judged.played(ply) {
            _ if is_faulted => String::new(),
            Some(mv) => format!("Played: {}", numbered_from(&judged.game.start(), ply, &[mv])),
            None => self.game.sheet.ending(),
        };
        let side = Line::from(vec![
            Span::styled("Which side was yours? ", theme.accent()),
            "w or b".into(),
        ]);
        let facts = [
            vec![facts::turn(position, self.flipped, theme), facts::hands(position, theme)],
            paragraphs(&standing, theme.base()),
            paragraphs(&race.unwrap_or_default(), theme.base()),
        ];
        let blocks = [
            Vec::from_iter(self.game.sheet.tags.you().is_none().then_some(side)),
            comment,
            facts.concat(),
            paragraphs(&next, theme.strong()),
        ];
        if is_roomy || !is_faulted {
            facts::stacked(blocks)
        } else {
            [blocks[0].clone(), facts::stacked(blocks.into_iter().skip(1))].concat()
        }
    }
}
