//! Whether a line of bare moves is a game, or the rest of the one before it. The rules decide, and
//! where they allow both, the layout does and the user is told.

use super::{Dialect, Word, Written};
use crate::source::Diagnostic;

/// Plies. A longer game is not tried with the next line, so that reading takes linear time.
const LONGEST_JOINED: usize = 400;

/// What the layout says of moves that follow a game without a result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Join {
    /// A number or a tag opens a new game.
    #[default]
    Never,
    /// A blank line, prose or a label stands between.
    Unlikely,
    NextLine,
    /// The file is in columns, but prose stands between.
    Likely,
    /// The line before ends in a comma or a backslash.
    Wrapped,
}

#[derive(Default)]
pub(super) struct Games<'a> {
    pub all: Vec<Written<'a>>,
    given: Dialect,
    /// How many of the last games would be legal as one.
    chain: usize,
    /// The last game has proved to run over several lines.
    is_joined: bool,
}

impl<'a> Games<'a> {
    pub fn in_dialect(given: Dialect) -> Games<'a> {
        Games { given, ..Games::default() }
    }

    pub fn push(&mut self, mut game: Written<'a>, join: Join) {
        let tried = if join == Join::Never { [0, 0] } else { [self.chain, self.chain.min(1)] };
        let reach = tried.map(|games| (self.plies_after(games, &game), games));
        let (going_on, games) = reach.into_iter().max().unwrap_or_default();
        let (plies, alone) = (game.moves.len(), game.legal_plies(&game.moves, self.given));
        let (can_go_on, can_start) = (going_on > 0 && going_on == plies, alone == plies);
        let is_expected = matches!(join, Join::Likely | Join::Wrapped);
        let joins = match (can_go_on, can_start) {
            (true, true) => is_expected || join == Join::NextLine && self.is_joined,
            (false, true) => false,
            // A faulty line belongs where more of it is legal.
            (_, false) => going_on > alone || is_expected && self.chain > 0,
        };
        let ambiguity = (can_go_on && can_start && join != Join::Wrapped).then(|| {
            let cause = match joins {
                true => "this line is taken to go on with the game before it, but could start one",
                false => "this line is taken as a new game, but could go on with the one before it",
            };
            let fix = "number the moves, or end each game with its result, such as 1-0 or *";
            Diagnostic::warning(game.moves[0].span.clone(), cause).fix(fix)
        });
        if joins {
            // A line that could start a game proves nothing about the lines before the last.
            let first = self.all.len() - if can_start { 1 } else { games.max(1) };
            let rest = self.all.split_off(first + 1);
            let whole = &mut self.all[first];
            rest.into_iter().chain([game]).for_each(|part| whole.append(part, |span| span));
            whole.ambiguity = whole.ambiguity.take().or(ambiguity);
            self.chain = 1;
        } else {
            game.ambiguity = ambiguity;
            self.all.push(game);
            self.chain = if can_go_on { games + 1 } else { 1 };
        }
        self.is_joined = joins;
    }

    /// How many moves of `next` are legal after those of the last so many games.
    fn plies_after(&self, games: usize, next: &Written) -> usize {
        let earlier = &self.all[self.all.len() - games..];
        let before: usize = earlier.iter().map(|game| game.moves.len()).sum();
        let Some(first) = earlier.first().filter(|_| before <= LONGEST_JOINED) else { return 0 };
        let parts = earlier.iter().chain([next]);
        let moves: Vec<Word> = parts.flat_map(|game| game.moves.iter().cloned()).collect();
        first.legal_plies(&moves, self.given).saturating_sub(before)
    }
}
