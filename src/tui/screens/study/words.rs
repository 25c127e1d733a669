//! What the panel says of the position on the board. One result leads.

use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::live::Live;
use super::{Focus, Study};
use crate::analysis::judged_game::{Grade, JudgedGame};
use crate::analysis::line::numbered_from;
use crate::engine;
use crate::game::{Position, Side};
use crate::solver::{Count, Knowledge, projected};
use crate::text::{counted, listed, spaced};
use crate::tui::theme::Theme;
use crate::tui::widgets::{facts, paragraphs, shortened};

pub(super) fn style_of(grade: Option<Grade>, theme: &Theme) -> Style {
    if grade >= Some(Grade::Mistake) { theme.bad() } else { theme.warning().bold() }
}

/// "≈ 61%" for the mover, or "wins by 3".
fn worth(known: Knowledge, mover: Side) -> String {
    let verb = if known.winner() == Some(mover) { "wins" } else { "loses" };
    match (known, known.verdict().map(|it| it.margin())) {
        (Knowledge::Estimated(estimate), _) => format!("≈ {}%", estimate.percent(mover)),
        (_, Some(0)) => "draws".to_owned(),
        (_, Some(margin)) => format!("{verb} by {margin}"),
        _ => verb.to_owned(),
    }
}

fn best_first(mut lines: Vec<engine::Line>, mover: Side) -> Vec<engine::Line> {
    let chance = |line: &engine::Line| line.known.chance_for(mover).unwrap_or(0.0);
    lines.sort_by(|a, b| chance(b).total_cmp(&chance(a)));
    lines
}

impl Study {
    /// The best that is known of the position. On the game's own line an estimate is that of the
    /// analysis, which has hindsight, and which the grades and the chart go by.
    pub(super) fn known(&self) -> Knowledge {
        let live = self.live.as_ref().map_or(Knowledge::NOTHING, Live::known);
        match self.in_game().map(|(judged, ply)| judged.knowledge[ply]) {
            _ if let Some(winner) = self.position().and_then(|it| it.winner()) => {
                Knowledge::won_by(winner)
            }
            Some(judged)
                if live.verdict().is_none() && (judged.is_proved() || !live.is_proved()) =>
            {
                judged
            }
            _ => live,
        }
    }

    /// The lines that show, the best first. Where the next move is faulted, it is the last.
    pub(super) fn lines(&self) -> Vec<engine::Line> {
        let live = self.live.as_ref().map_or(&[][..], Live::lines);
        let Some((judged, ply)) = self.faulted() else { return self.with_hindsight(live) };
        let proved = |line: engine::Line| {
            let known =
                self.live.as_ref().and_then(|it| it.after(line.mv())).filter(Knowledge::is_proved);
            engine::Line { known: known.unwrap_or(line.known), ..line }
        };
        let played = proved(engine::Line {
            known: judged.knowledge[ply + 1],
            moves: judged.played_line(ply),
        });
        let moves = judged.better_line(ply).unwrap_or(&played.moves).to_vec();
        let better = proved(engine::Line { known: judged.knowledge[ply].without_margin(), moves });
        let mover = judged.game.mover_at(ply);
        let is_other = |line: &&engine::Line| ![better.mv(), played.mv()].contains(&line.mv());
        // A higher estimate from a search without hindsight would only seem to beat the better move.
        let is_in_order = |line: &&engine::Line| {
            line.known.is_proved() || line.known.chance_for(mover) <= better.known.chance_for(mover)
        };
        let other = live.iter().filter(is_other).find(is_in_order).cloned();
        let mut lines = best_first([better].into_iter().chain(other).collect(), mover);
        lines.push(played);
        lines
    }

    /// The game's own move has the analysis's estimate, which the headline and the chart go by.
    fn with_hindsight(&self, live: &[engine::Line]) -> Vec<engine::Line> {
        let in_game = self.in_game().filter(|(judged, ply)| {
            !self.known().is_proved() && judged.played(*ply).is_some() && !live.is_empty()
        });
        let Some((judged, ply)) = in_game else { return live.to_vec() };
        let played =
            engine::Line { known: judged.knowledge[ply + 1], moves: judged.played_line(ply) };
        let mover = judged.game.mover_at(ply);
        if played.known.chance_for(mover).is_none() || live.iter().any(|it| it.known.is_proved()) {
            return live.to_vec();
        }
        let others = live.iter().filter(|it| it.mv() != played.mv()).cloned();
        let mut lines = best_first(others.chain([played.clone()]).collect(), mover);
        lines.truncate(live.len());
        lines
    }

    pub(super) fn text(&self, width: u16, theme: &Theme) -> Vec<Line<'static>> {
        let Some(position) = self.position() else {
            let faults = self.setup().check().err().unwrap_or_default();
            return faults.iter().map(|it| Line::styled(format!("✗ {it}"), theme.bad())).collect();
        };
        let state =
            vec![facts::turn(&position, self.flipped, theme), facts::hands(&position, theme)];
        let comments = self.tree().comments(&self.place).join("\n");
        let comments =
            paragraphs(if self.editor.is_none() { &comments } else { "" }, Style::new().italic());
        let legend = self.overlay.as_ref().map(|overlay| overlay.legend(theme)).unwrap_or_default();
        if let Some((text, _)) = self.best_walls() {
            let walls =
                [paragraphs("The best walls", theme.accent()), paragraphs(&text, theme.base())];
            return facts::stacked([state, walls.concat(), race(&position, theme)]);
        }
        if self.hides_findings() {
            let note = match self.focus {
                _ if self.is_quiet => "The engine is hidden: X shows it.",
                Focus::Side(_) => "",
                _ => "Looking for your errors...",
            };
            return facts::stacked([state, comments, legend, paragraphs(note, theme.muted())]);
        }
        let (rows, faulted) = (self.rows(&position, width, theme), self.faulted());
        let mut blocks = match &faulted {
            Some((judged, ply)) => {
                vec![fault(judged, *ply, self.game.sheet.tags.you(), theme), rows, comments, legend]
            }
            None => vec![
                [self.standing(theme), state].concat(),
                self.story(theme),
                rows,
                comments,
                legend,
            ],
        };
        let sums =
            faulted.as_ref().and_then(|(judged, ply)| judged.comparison(*ply)).map(|it| it.sums());
        if self.shows_details {
            blocks.push(paragraphs(&sums.unwrap_or_default().join("\n"), theme.base()));
        }
        if self.shows_details || self.verdicts.is_none() {
            let live = self.live.as_ref();
            blocks.extend([
                race(&position, theme),
                live.map(|live| live.values(theme)).unwrap_or_default(),
                live.map(|live| live.reasons(theme)).unwrap_or_default(),
                self.verdicts
                    .as_ref()
                    .filter(|it| it.is_done())
                    .map(|it| counts(&it.judged(), theme))
                    .unwrap_or_default(),
                paragraphs(&format!("Position: {position}"), theme.muted()),
            ]);
        }
        facts::stacked(blocks)
    }

    /// Who stands better, in one line.
    fn standing(&self, theme: &Theme) -> Vec<Line<'static>> {
        match self.known() {
            _ if self.position().is_some_and(|it| it.winner().is_some()) => Vec::new(),
            Knowledge::Estimated(estimate) => {
                vec![Line::styled(format!("≈ {}", estimate.in_brief()), theme.accent())]
            }
            known if known.is_proved() => vec![Line::styled(known.to_string(), theme.accent())],
            _ => vec![Line::styled("Thinking...", theme.muted())],
        }
    }

    /// At the game's end, how it went. And where a proof has overturned a grade, that.
    fn story(&self, theme: &Theme) -> Vec<Line<'static>> {
        let Some((judged, ply)) = self.in_game() else { return Vec::new() };
        let is_done = self.verdicts.as_ref().is_some_and(|it| it.is_done());
        match judged.played(ply) {
            Some(mv) if judged.graded(ply).is_some() => paragraphs(
                &format!("The estimate faulted {mv}, but it is now proved to throw nothing away."),
                theme.warning(),
            ),
            None if is_done => {
                let story = judged.story().into_iter().next().unwrap_or_default();
                [
                    paragraphs(&format!("{} {story}", self.game.sheet.ending()), theme.base()),
                    counts(&judged, theme),
                ]
                .concat()
            }
            _ => Vec::new(),
        }
    }

    /// A row for each line, with what it is worth to the mover.
    fn rows(&self, position: &Position, width: u16, theme: &Theme) -> Vec<Line<'static>> {
        let (lines, is_faulted) = (self.lines(), self.faulted().is_some());
        let played = self.in_game().and_then(|(judged, ply)| judged.played(ply));
        let worths = Vec::from_iter(lines.iter().map(|line| worth(line.known, position.mover())));
        let column = worths.iter().map(|it| it.chars().count()).max().unwrap_or(0);
        let row = |(nth, (line, worth)): (usize, (&engine::Line, &String))| {
            let is_played = Some(line.mv()) == played;
            let style = match nth {
                _ if is_played && is_faulted => theme.bad(),
                0 => theme.good(),
                _ => theme.strong(),
            };
            let (start, tag) =
                (format!("{worth:<column$} "), if is_played { " played" } else { "" });
            let room = usize::from(width)
                .saturating_sub(column + 4 + line.mv().to_string().len().max(3) + tag.len());
            let rest = (0..line.moves.len()).rev().map(|plies| spaced(&line.moves[1..=plies]));
            let rest = rest.into_iter().find(|it| it.len() <= room).unwrap_or_default();
            Line::from(vec![
                Span::styled(format!("{} ", nth + 1), theme.accent().not_bold()),
                start.into(),
                Span::styled(format!("{:<3} ", line.mv().to_string()), style),
                Span::styled(format!("{rest:<room$}"), theme.muted()),
                Span::styled(tag, style.not_bold()),
            ])
        };
        lines.iter().zip(&worths).enumerate().map(row).collect()
    }

    /// Where the player types, with any refusal under it.
    pub(super) fn prompt(&self, width: u16, theme: &Theme) -> Vec<Line<'static>> {
        let heading = |text| Line::styled(text, theme.accent());
        let invitation = match (&self.focus, &self.editor) {
            (Focus::Position(field), _) => {
                return vec![heading("Position string:"), field.line(width, true)];
            }
            (Focus::Comment(field), _) => {
                return vec![heading("Your comment:"), field.line(width, true)];
            }
            (Focus::Side(_), _) => return vec![heading("Which side was yours? w or b")],
            (_, Some(editor)) => format!("Put {}, or a wall", editor.held),
            _ => "Try a move".to_owned(),
        };
        let mut lines = self.entry.lines(&invitation, theme);
        let pending = self
            .entry
            .pending(self.setup().size)
            .filter(|_| self.editor.is_none() && !self.hides_findings());
        let known = pending.and_then(|mv| self.live.as_ref()?.after(mv)).zip(self.position());
        let remark = match known {
            Some((known, position)) => format!(" {}", worth(known, position.mover())),
            None if self.entry.is_empty() && self.has_lessons() => "  or l to learn".to_owned(),
            None => String::new(),
        };
        let room = usize::from(width).saturating_sub(lines[0].width());
        lines[0].push_span(Span::styled(
            format!(" {}", shortened(&remark, room.saturating_sub(1))),
            theme.muted(),
        ));
        lines
    }

    fn has_lessons(&self) -> bool {
        let verdicts = self.verdicts.as_ref().filter(|it| it.is_done() && self.editor.is_none());
        let you = self.game.sheet.tags.you();
        verdicts.map(|it| it.judged()).is_some_and(|judged| {
            judged
                .errors()
                .into_iter()
                .any(|ply| you.is_none_or(|you| you == judged.game.mover_at(ply)))
        })
    }
}

/// A graded move, what it gave away, and why.
fn fault(judged: &JudgedGame, ply: usize, you: Option<Side>, theme: &Theme) -> Vec<Line<'static>> {
    let (graded, mv) = (judged.graded(ply), judged.game.moves()[ply]);
    let style = style_of(graded.map(|it| it.grade), theme);
    let name = numbered_from(&judged.game.start(), ply, &[mv]);
    let glyph = graded.map(|it| format!(" {}", it.glyph())).unwrap_or_default();
    let is_turn = judged.turning_point().is_some_and(|turn| turn.ply == ply);
    let mover = judged.game.mover_at(ply);
    let is_yours = you.map(|you| you == mover);
    let whose = if is_yours == Some(true) { "Your".to_owned() } else { format!("{mover}'s") };
    let heading = Line::from(vec![
        Span::styled(format!("{whose} {name}{glyph}"), style),
        Span::styled(if is_turn { " ·\u{a0}turning\u{a0}point" } else { "" }, theme.strong()),
    ]);
    let mut judgement = judged.judgement(ply) + ".";
    judgement[..1].make_ascii_uppercase();
    let cause = judged.comparison(ply).map(|it| it.cause());
    let advice = cause.as_ref().filter(|_| is_yours != Some(false)).map(|it| {
        it.habit.advice() + if it.habit.motif().is_some() { " (L\u{a0}lesson)" } else { "" }
    });
    [
        vec![heading],
        paragraphs(&judgement, style.not_bold()),
        paragraphs(&cause.map(|it| it.text).unwrap_or_default(), theme.base()),
        paragraphs(&advice.unwrap_or_default(), theme.accent().not_bold()),
    ]
    .concat()
}

/// The count and, with walls in hand, the projected race.
fn race(position: &Position, theme: &Theme) -> Vec<Line<'static>> {
    if position.winner().is_some() {
        return Vec::new();
    }
    let count = Count::of(position);
    let [white, black] = Side::BOTH.map(|side| count.steps(side));
    let mut text = format!("Count: {}, steps W {white} B {black}", count.finish().short());
    if position.walls_left() > 0 {
        text += &format!("\nProjected race: {}", projected(position).short());
    }
    paragraphs(&text, theme.muted())
}

fn counts(judged: &JudgedGame, theme: &Theme) -> Vec<Line<'static>> {
    let of = |side: Side| {
        let graded = Grade::ALL.into_iter().zip(judged.counts(side)).rev().filter(|it| it.1 > 0);
        let graded = listed(graded.map(|(grade, count)| counted(count, &grade.to_string())), "and");
        let graded = if graded.is_empty() { "no error found" } else { &graded };
        Line::styled(format!("{side} ≈ {}: {graded}", judged.accuracy(side)), theme.muted())
    };
    Side::BOTH.map(of).into()
}
