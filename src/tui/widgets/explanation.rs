//! An explanation beside its board: one reason at a time, with its marks and its line.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::board::{Board, Split};
use super::{
    SceneView, Scroll, cycled, excerpt, facts, first_rows, legend, paragraphs, too_small, wrap,
};
use crate::analysis::explain::Explanation;
use crate::analysis::scene::Highlight;
use crate::analysis::threat::best_walls;
use crate::game::Side;
use crate::puzzle::{Puzzle, Question};
use crate::training::playground;
use crate::tui::frame::{Key, Keys, Route};
use crate::tui::theme::Theme;

/// Whose routes show, in the order in which the key goes through them.
const OVERLAYS: [&[Side]; 4] = [&[], &Side::BOTH, &[Side::White], &[Side::Black]];

pub(crate) struct ExplanationView {
    explanation: Explanation,
    puzzle: Puzzle,
    /// The reason that shows, and its scene.
    reason: usize,
    scene: SceneView,
    overlay: usize,
    /// Each side's best wall shows in place of the reason.
    shows_walls: bool,
    pub scroll: Scroll,
}

impl ExplanationView {
    pub fn new(explanation: Explanation, puzzle: &Puzzle) -> ExplanationView {
        let (scene, scroll) =
            (SceneView::new(explanation.reasons[0].scene.clone()), Scroll::default());
        let puzzle = puzzle.clone();
        ExplanationView {
            explanation,
            puzzle,
            reason: 0,
            scene,
            overlay: 0,
            shows_walls: false,
            scroll,
        }
    }

    pub fn keys(&mut self, keys: &mut Keys) {
        if self.explanation.reasons.len() > 1 {
            keys.on(' ', "reason", "show the next reason", || self.turn(1));
            keys.on(Key::Backspace, "", "show the reason before", || self.turn(-1));
        }
        self.scene.keys(keys);
        if keys.pressed(
            'p',
            "paths",
            "number the routes that the line takes; again for one at a time",
        ) {
            self.overlay = cycled(self.overlay, 1, OVERLAYS.len());
        }
        if self.scene.position().walls_left() > 0 {
            let help = "show each side's best wall, and the route that it leaves";
            keys.on('m', "best walls", help, || self.shows_walls = !self.shows_walls);
        }
    }

    /// The ways on from the position that shows.
    pub fn onward_keys(&self, keys: &mut Keys, flipped: bool) {
        keys.go('a', "study", "try your own ideas on the study board, from here", || {
            let SceneView { scene, played } = &self.scene;
            let position = playground(self.puzzle.question, &scene.start, &scene.line, *played);
            Route::Position { position, flipped }
        });
        keys.go('P', "play on", "play from here against the bot", || {
            let last = self.scene.last_ply().filter(|ply| ply.after().winner().is_some());
            Route::SparTerms(Some(last.map_or_else(|| self.scene.position(), |ply| ply.before)))
        });
    }

    fn turn(&mut self, step: isize) {
        let reasons = &self.explanation.reasons;
        self.reason = cycled(self.reason, step, reasons.len());
        self.scene = SceneView::new(reasons[self.reason].scene.clone());
        (self.overlay, self.shows_walls, self.scroll) = Default::default();
    }

    /// Draws the board and the explanation, with three blocks of the screen's own: above all,
    /// after the line, and below all.
    pub fn draw(
        &self,
        [above, note, below]: [Vec<Line<'static>>; 3],
        flipped: bool,
        area: Rect,
        buf: &mut Buffer,
        theme: &Theme,
    ) {
        let size = self.explanation.analysis.position.size();
        let Some(Split { board, panel }) = Split::new(area, size, flipped) else {
            return too_small(area, buf);
        };
        self.board(flipped).draw(&board, buf, theme);
        let caption = wrap(&[self.scene.caption(flipped, theme)], panel.width);
        excerpt(&caption, panel, buf);
        let taken = (caption.len() as u16 + u16::from(panel.height > 22)).min(panel.height);
        let text = Rect { y: panel.y + taken, height: panel.height - taken, ..panel };

        // Where slots are named, the note has the reason that matters, so it leads if there is room.
        let named = self.puzzle.legend(&self.scene.position());
        let leading = if named.slots.is_empty() { 0 } else { 2 };
        let extras = [legend::lines(&named, false, theme), note];
        let opening = |leading: usize| {
            let blocks = [std::slice::from_ref(&above), &extras[..leading], &[self.reason(theme)]];
            facts::stacked(blocks.concat())
        };
        let height =
            |lines: &[Line<'static>]| first_rows(lines, panel.width, text.height.into()).len();
        let leaves_room = |&leading: &usize| height(&opening(leading)) + 3 <= text.height.into();
        let leading = (1..=leading).rev().find(leaves_room).unwrap_or(0);
        let (first, note) = (opening(leading), facts::stacked(extras[leading..].to_vec()));
        // The line gets the rows that are left in sight, less a gap and the sign that there is more.
        let left = usize::from(text.height).saturating_sub(height(&first) + 2).max(1);
        let line = self.scene.moves(panel.width, left, theme);
        let table = self.table(flipped, panel.width, theme);
        self.scroll.draw(&facts::stacked([first, line, note, table, below]), text, buf, theme);
    }

    fn reason(&self, theme: &Theme) -> Vec<Line<'static>> {
        if let Some((text, _)) = self.best_walls() {
            return [paragraphs("The best walls", theme.accent()), paragraphs(&text, Style::new())]
                .concat();
        }
        let Explanation { reasons, analysis, habit, .. } = &self.explanation;
        let name = match reasons.len() {
            1 => "Reason".to_owned(),
            all => format!("Reason {} of {all}", self.reason + 1),
        };
        let mut heading = Line::from(Span::styled(name, theme.accent()));
        if !analysis.line.starts_with(&self.scene.scene.line) {
            heading.push_span(Span::styled(" · a side line", theme.muted()));
        }
        // An author's note gives a habit of its own.
        let habit = habit.filter(|_| self.reason == 0 && self.puzzle.note.is_none());
        let advice =
            paragraphs(&habit.map(|it| it.advice()).unwrap_or_default(), theme.accent().not_bold());
        [vec![heading], paragraphs(&reasons[self.reason].text, Style::new()), advice].concat()
    }

    fn best_walls(&self) -> Option<(String, Vec<Highlight>)> {
        let position =
            Some(self.scene.position()).filter(|it| self.shows_walls && it.winner().is_none())?;
        Some(best_walls(&position, self.puzzle.position.mover()))
    }

    fn board(&self, flipped: bool) -> Board {
        let (mut board, position) = (self.scene.board(flipped), self.scene.position());
        if let Some((_, marks)) = self.best_walls() {
            board = Board::of(&position);
            board.highlight(&marks, flipped);
        }
        if self.overlay > 0 {
            (board.labels, board.tints) = Default::default();
            board.number_routes(&position, OVERLAYS[self.overlay], self.scene.rest(), flipped);
        }
        legend::letter(&self.puzzle.legend(&position), &mut board);
        board.marking(self.puzzle.question.wall())
    }

    /// Both distances, and the plies of arrival by the count and by best play.
    fn table(&self, flipped: bool, width: u16, theme: &Theme) -> Vec<Line<'static>> {
        let analysis = &self.explanation.analysis;
        // Its figures are those of the main line.
        if !analysis.known.is_proved() || !analysis.line.starts_with(&self.scene.scene.line) {
            return Vec::new();
        }
        let (count, arrivals) = (analysis.count(), analysis.arrivals());
        let is_wide = width >= 34;
        let (long, short) = match self.puzzle.question {
            Question::Wall(_) => ("with wall", "walled"),
            question if question.ask().is_about_projected_race() => ("on foot", "on foot"),
            _ if analysis.known.verdict().is_none() => ("this line", "line"),
            _ => ("best play", "best"),
        };
        let outcome = if is_wide { long } else { short };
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
            Line::from(vec![
                facts::side_name(side, flipped, theme).style(theme.muted()),
                Span::styled(cells, theme.muted()),
            ])
        });
        [Line::styled(heading, theme.muted())].into_iter().chain(sides).collect()
    }
}
