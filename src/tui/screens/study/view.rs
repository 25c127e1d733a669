//! Where the parts of the study board lie, and what is drawn on the board.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};

use super::buttons::Buttons;
use super::chart::Chart;
use super::move_list::MoveList;
use super::{Focus, Study};
use crate::game::Side;
use crate::record::Place;
use crate::solver::Knowledge;
use crate::tui::frame::{Context, Input, Keys};
use crate::tui::theme::Theme;
use crate::tui::widgets::board::{Board, Split};
use crate::tui::widgets::{excerpt, too_small, wrap};

/// The bar, and a gap.
const BAR_WIDTH: u16 = 2;

/// The parts of the panel: the bar on the left, and the others from the top.
struct Parts {
    bar: Rect,
    text: Rect,
    prompt: Rect,
    moves: Rect,
    chart: Rect,
    buttons: Option<Buttons>,
}

impl Study {
    pub(super) fn split(&self, area: Rect) -> Option<Split> {
        Split::new(area, self.setup().size, self.flipped)
    }

    /// The words get their room first, and the list and the chart shrink for them.
    fn parts(&self, Split { board, panel }: Split, theme: &Theme) -> Parts {
        let [bar, panel] =
            Layout::horizontal([Constraint::Length(BAR_WIDTH), Constraint::Fill(1)]).areas(panel);
        let beside =
            Rect { y: board.area().y, height: board.area().height.saturating_sub(1), ..bar };
        let bar = if bar.y < board.area().bottom() { beside } else { bar };
        let has_buttons = self.editor.is_some() && matches!(self.focus, Focus::Board);
        let (buttons, panel) = Buttons::under(panel)
            .filter(|_| has_buttons)
            .map_or((None, panel), |it| (Some(it.0), it.1));
        let prompt = wrap(&self.prompt(panel.width, theme), panel.width).len() as u16;
        let (moves, chart) = match panel.height {
            _ if self.editor.is_some() || self.shows_details => (0, 0),
            ..12 => (1, 0),
            12..20 => (2, 3),
            20..28 => (4, 4),
            28..34 => (7, 6),
            34.. => (11, 8),
        };
        let chart = if self.verdicts.is_some() && !self.hides_findings() { chart } else { 0 };
        let moves = if self.tree().game.moves().is_empty() && self.tree().notes.is_empty() {
            0
        } else {
            moves
        };
        let wanted = if self.verdicts.is_some() {
            wrap(&self.text(panel.width, theme), panel.width).len() as u16
        } else {
            0
        };
        let short = (wanted + prompt + moves + chart).saturating_sub(panel.height);
        let (moves, chart) = match short {
            ..3 => (moves - short.min(moves.saturating_sub(1)), chart),
            _ => (moves.min((moves + chart).saturating_sub(short).max(1)), 0),
        };
        let gap = u16::from(panel.height >= 28);
        let lengths = [prompt, gap, moves, gap, chart].map(Constraint::Length);
        let [text, prompt, _, moves, _, chart] =
            Layout::vertical([&[Constraint::Fill(1)], &lengths[..]].concat()).areas(panel);
        Parts { bar, text, prompt, moves, chart, buttons }
    }

    fn move_list(&self, area: Rect, theme: &Theme) -> MoveList {
        let judged = self.verdicts.as_ref().map(|it| it.judged());
        let grade = |ply| judged.as_ref().filter(|_| !self.hides_findings())?.graded(ply);
        MoveList::new(self.tree(), &self.place, judged.is_some(), &grade, area, theme)
    }

    /// A click on a button stands for its key, and one on the moves or the chart goes there.
    pub(super) fn click_on_panel(&mut self, keys: &mut Keys, cx: &Context) {
        let Some(point) = keys.click() else { return };
        let Some(parts) = self.split(cx.body).map(|it| self.parts(it, &cx.theme)) else { return };
        let in_chart = || {
            let judged = self.verdicts.as_ref()?.judged();
            Chart { judged: &judged, area: parts.chart }.ply_at(point).map(Place::on_main_line)
        };
        let place = self.move_list(parts.moves, &cx.theme).place_at(point).or_else(in_chart);
        place.into_iter().for_each(|place| self.go_to(place));
        if let Some(key) = parts.buttons.and_then(|it| it.key_at(point)) {
            keys.input = Some(Input::Key(key.into()));
        }
    }

    pub(super) fn draw(&self, area: Rect, buf: &mut Buffer, theme: &Theme) {
        let Some(split) = self.split(area) else { return too_small(area, buf) };
        self.board().draw(&split.board, buf, theme);
        let Parts { bar, text, prompt, moves, chart, buttons } = self.parts(split, theme);
        if !self.hides_findings() {
            draw_bar(self.known(), self.flipped, bar, buf, theme);
        }
        self.scroll.draw(&self.text(text.width, theme), text, buf, theme);
        excerpt(&self.prompt(prompt.width, theme), prompt, buf);
        self.move_list(moves, theme).draw(buf);
        if let Some(verdicts) = &self.verdicts {
            Chart { judged: &verdicts.judged(), area: chart }.draw(
                self.tree().departure(&self.place),
                buf,
                theme,
            );
        }
        buttons.inspect(|buttons| buttons.draw(buf, theme));
    }

    fn board(&self) -> Board {
        let (position, mut board) = (self.position(), Board::new(self.setup()));
        let best = self.lines().into_iter().next().filter(|_| !self.hides_findings());
        match (&self.overlay, position) {
            (Some(overlay), _) => overlay.paint(&mut board),
            _ if let Some((_, marks)) = self.best_walls() => board.highlight(&marks, self.flipped),
            (_, Some(position)) if self.shows_paths => {
                let line = best.map(|it| it.moves).unwrap_or_default();
                board.number_routes(&position, &Side::BOTH, &line, self.flipped);
            }
            _ if self.editor.is_some() => {}
            _ => {
                let faulted = self.faulted();
                faulted
                    .as_ref()
                    .and_then(|(judged, ply)| judged.played(*ply))
                    .inspect(|&mv| board.doubt(mv));
                best.inspect(|line| board.advise(line.mv()));
                match faulted.and_then(|(judged, ply)| judged.comparison(ply)) {
                    Some(comparison) => board.highlight(&comparison.cause().marks, self.flipped),
                    None => {
                        _ = self
                            .tree()
                            .game_at(&self.place)
                            .last_move()
                            .inspect(|it| board.show_move(&it.0, it.1))
                    }
                }
            }
        }
        self.entry.preview(&mut board, position.as_ref().filter(|_| self.editor.is_none()));
        board
    }
}

/// Each side's chance, from its own end of the board. It is solid only where it is proved.
fn draw_bar(known: Knowledge, flipped: bool, area: Rect, buf: &mut Buffer, theme: &Theme) {
    let near = if flipped { Side::Black } else { Side::White };
    let Some(chance) = known.chance_for(near) else { return };
    let rows = (chance * f64::from(area.height)).round() as u16;
    let rows =
        if known.is_proved() { rows } else { rows.max(1).min(area.height.saturating_sub(1)) };
    for (nth, row) in (0..).zip(area.rows().rev()) {
        let side = if nth < rows { near } else { near.other() };
        let symbol = match side {
            Side::White if known.is_proved() => "█",
            Side::White => "▓",
            Side::Black => "░",
        };
        buf.set_stringn(row.x, row.y, symbol, 1, theme.side(side));
    }
}
