//! An explanation beside its board, with the line to step through and the routes to overlay.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::board::{Board, Split};
use super::{Scroll, ScrollAction, excerpt, facts, paragraphs, too_small, wrap};
use crate::analysis::Analysis;
use crate::analysis::explain::Explanation;
use crate::analysis::line::{Ply, PlyKind};
use crate::game::{Position, Side};
use crate::puzzle::Question;
use crate::training::playground;
use crate::tui::frame::{Key, Keys, Route};
use crate::tui::theme::Theme;

#[derive(Clone, Copy, Debug)]
pub(crate) enum ExplanationAction {
    Step(isize),
    Routes,
    Scroll(ScrollAction),
}

/// Whose routes show, in the order in which the key goes through them.
const OVERLAYS: [&[Side]; 4] = [&[], &Side::BOTH, &[Side::White], &[Side::Black]];

pub(crate) struct ExplanationView {
    explanation: Explanation,
    question: Question,
    /// The plies of the line that the board has played.
    played: usize,
    overlay: usize,
    scroll: Scroll,
}

impl ExplanationView {
    pub fn new(explanation: Explanation, question: Question) -> ExplanationView {
        ExplanationView { explanation, question, played: 0, overlay: 0, scroll: Scroll::default() }
    }

    /// The position on the board.
    pub fn position(&self) -> Position {
        self.last_ply().map_or(self.explanation.analysis.position, |ply| ply.after())
    }

    fn last_ply(&self) -> Option<Ply> {
        let Analysis { position, line, .. } = &self.explanation.analysis;
        let (&mv, earlier) = line[..self.played].split_last()?;
        Some(Ply::new(position.along(earlier).last()?, mv))
    }

    pub fn keys(&self) -> Keys<ExplanationAction> {
        use ExplanationAction::{Routes, Step};
        Keys::new()
            .group([(Key::Left, Step(-1)), (Key::Right, Step(1))], "step", "step through the line")
            .also([('h', Step(-1)), ('l', Step(1))])
            .also([(Key::Home, Step(isize::MIN)), (Key::End, Step(isize::MAX))])
            .on('p', Routes, "paths", "number both shortest routes; again for one at a time")
    }

    /// The ways on from the position that shows, and the keys that scroll.
    pub fn onward_keys(&self, flipped: bool) -> Keys<ExplanationAction> {
        let start = playground(self.question, &self.explanation, self.played);
        let last = self.last_ply().filter(|ply| ply.after().winner().is_some());
        let position = last.map_or_else(|| self.position(), |ply| ply.before);
        let (try_it, analyse) =
            (Route::TryIt { start, flipped }, Route::Analyse { position, flipped });
        Keys::new()
            .go(&['t'.into()], try_it, "try it", "try your own idea against the solver, from here")
            .go(&['a'.into()], analyse, "analyse", "open this position on the analysis board")
            .go(
                &['P'.into()],
                Route::SparTerms(Some(position)),
                "play on",
                "play from here against the bot",
            )
            .merge(self.scroll.keys(), ExplanationAction::Scroll)
    }

    pub fn act(&mut self, action: ExplanationAction) {
        match action {
            ExplanationAction::Step(plies) => {
                self.played = self
                    .played
                    .saturating_add_signed(plies)
                    .min(self.explanation.analysis.line.len());
            }
            ExplanationAction::Routes => self.overlay = (self.overlay + 1) % OVERLAYS.len(),
            ExplanationAction::Scroll(action) => self.scroll.act(action),
        }
    }

    /// Draws the board and the explanation, with three blocks of the screen's own: above all,
    /// before the sentences, and below all.
    pub fn draw(
        &self,
        [above, preface, below]: [Vec<Line<'static>>; 3],
        flipped: bool,
        area: Rect,
        buf: &mut Buffer,
        theme: &Theme,
    ) {
        let Explanation { analysis: Analysis { position, line, .. }, sentences, .. } =
            &self.explanation;
        let Some(Split { board, panel }) = Split::new(area, position.size(), flipped) else {
            return too_small(area, buf);
        };
        self.board(flipped).draw(&board, buf, theme);
        let mut caption = vec![self.caption(flipped, theme)];
        if position.walls_left() > 0 {
            caption.push(facts::hands(&self.position(), theme));
        }
        let caption = wrap(&caption, panel.width);
        excerpt(&caption, panel, buf);
        let taken = (caption.len() as u16 + u16::from(panel.height > 22)).min(panel.height);
        let text = Rect { y: panel.y + taken, height: panel.height - taken, ..panel };
        let lines = facts::stacked([
            above,
            self.table(flipped, panel.width, theme),
            preface,
            paragraphs(&sentences.join(" "), Style::new()),
            facts::moves(position, line, self.played, panel.width, theme),
            below,
        ]);
        self.scroll.draw(&lines, text, buf, theme);
    }

    fn board(&self, flipped: bool) -> Board {
        let position = self.position();
        let mut board = Board { marked: self.question.wall(), ..Board::of(&position) };
        board.number_shortest_routes(&position, OVERLAYS[self.overlay], flipped);
        if let Some(ply) =
            self.last_ply().filter(|ply| self.overlay == 0 || ply.mv.wall().is_some())
        {
            board.show_move(&ply.before, ply.mv);
        }
        board
    }

    /// What the board shows. It stays in sight however far the text is scrolled.
    fn caption(&self, flipped: bool, theme: &Theme) -> Line<'static> {
        let Some(ply) = self.last_ply() else {
            return facts::turn(&self.position(), flipped, theme);
        };
        let event = match ply.kind {
            _ if ply.after().winner().is_some() => ", home",
            PlyKind::Jump | PlyKind::DiagonalJump => ", a jump",
            PlyKind::Step | PlyKind::Wall(_) => "",
        };
        Line::from(vec![
            Span::styled(
                format!("Ply {}/{}: ", self.played, self.explanation.analysis.line.len()),
                theme.accent(),
            ),
            Span::styled(format!("{} {}{event}", ply.mover(), ply.mv), theme.strong()),
        ])
    }

    /// Both distances, and the plies of arrival by the count and by best play.
    fn table(&self, flipped: bool, width: u16, theme: &Theme) -> Vec<Line<'static>> {
        let analysis = &self.explanation.analysis;
        let (count, arrivals) = (analysis.count(), analysis.arrivals());
        let is_wide = width >= 34;
        let outcome = match self.question {
            Question::Wall(_) if is_wide => "with wall",
            Question::Wall(_) => "walled",
            Question::Steps | Question::Projected => "on foot",
            _ if analysis.known.verdict().is_none() => {
                if is_wide {
                    "this line"
                } else {
                    "line"
                }
            }
            _ if is_wide => "best play",
            _ => "best",
        };
        let row = |[steps, count, outcome]: [&str; 3]| match is_wide {
            true => format!("{steps:>7}   {count:8}{outcome}"),
            false => format!("{steps:>6} {count:7}{outcome}"),
        };
        let heading = format!("       {}", row(["steps", "count", outcome]));
        let sides = Side::BOTH.map(|side| {
            let by_count = format!("ply {}", count.arrival_ply(side));
            let by_play =
                arrivals.map_or("never".to_owned(), |plies| format!("ply {}", plies[side]));
            let cells =
                row([&format!("{}  ", count.steps(side)), &format!("{by_count:6} "), &by_play]);
            Line::from(vec![facts::side_name(side, flipped, theme), cells.into()])
        });
        [Line::styled(heading, theme.muted())].into_iter().chain(sides).collect()
    }
}
