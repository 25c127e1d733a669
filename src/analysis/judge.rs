//! A game judged move by move.

use std::time::{Duration, Instant};

use crate::game::{Move, Position, Side};
use crate::solver::{self, Limits, Solver, Unsolved, Verdict};
use crate::text::some_moves;

/// The part of a game's time that goes to exact verdicts. The rest goes to winners alone: they
/// are all that a mistake needs, and can often be proved much further back.
const SHARE_FOR_MARGINS: f64 = 0.6;

/// What the solver proved of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Proved {
    Verdict(Verdict),
    /// The winner, but not the margin.
    Winner(Side),
}

impl Proved {
    /// `None` for a draw.
    pub const fn winner(self) -> Option<Side> {
        match self {
            Proved::Verdict(verdict) => verdict.winner(),
            Proved::Winner(side) => Some(side),
        }
    }

    pub const fn verdict(self) -> Option<Verdict> {
        match self {
            Proved::Verdict(verdict) => Some(verdict),
            Proved::Winner(_) => None,
        }
    }

    /// 1 if `side` wins, 0 for a draw, -1 if it loses.
    fn outcome(self, side: Side) -> i8 {
        self.winner().map_or(0, |winner| if winner == side { 1 } else { -1 })
    }
}

/// A position of the game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Moment {
    pub position: Position,
    pub projected: Verdict,
    /// `None` before the stretch that the solver reached.
    pub proved: Option<Proved>,
    /// The move played from here, if it was a mistake.
    pub mistake: Option<Mistake>,
}

/// A move that turned a win into a draw or a loss, or a draw into a loss.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Mistake {
    pub played: Move,
    /// Whether the mover had a win, and not a draw.
    pub had_win: bool,
    /// Whether the mover is left with a draw, and not a loss.
    pub left_draw: bool,
    /// Every move that would have held, pawn moves first. There is at least one.
    pub holding: Vec<Move>,
}

impl Mistake {
    /// "turns a win into a loss".
    pub fn effect(&self) -> String {
        let before = if self.had_win { "win" } else { "draw" };
        let after = if self.left_draw { "draw" } else { "loss" };
        format!("turns a {before} into a {after}")
    }

    /// "e4 or d3h would have held".
    pub fn remedy(&self) -> String {
        format!("{} would have held", some_moves(&self.holding))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct JudgedGame {
    pub moves: Vec<Move>,
    /// The start, and the position after each move: `moves[i]` is played from `moments[i]`.
    pub moments: Vec<Moment>,
}

impl JudgedGame {
    /// Plays legal `moves` from `start`, and solves backwards from the end for as long as `time`
    /// and the other `limits` allow.
    pub fn new(start: &Position, moves: &[Move], time: Duration, limits: &Limits) -> JudgedGame {
        let began = Instant::now();
        let moment = |position: Position| Moment {
            position,
            projected: solver::projected(&position),
            proved: None,
            mistake: None,
        };
        let moments = start.along(moves).into_iter().map(moment).collect();
        let mut game = JudgedGame { moves: moves.to_vec(), moments };
        let solver = |time| Solver::new(limits.clone().time(time));
        game.solve_backwards(solver(time.mul_f64(SHARE_FOR_MARGINS)), true);
        game.solve_backwards(solver(time.saturating_sub(began.elapsed())), false);
        game
    }

    /// Each mistake, with the ply from which it was played.
    pub fn mistakes(&self) -> impl Iterator<Item = (usize, &Mistake)> {
        let moments = self.moments.iter().enumerate();
        moments.filter_map(|(ply, moment)| Some((ply, moment.mistake.as_ref()?)))
    }

    /// The first ply from which every move has been judged: the number of moves, if none has.
    pub fn judged_from(&self) -> usize {
        self.moments.iter().position(|moment| moment.proved.is_some()).unwrap_or(self.moves.len())
    }

    fn solve_backwards(&mut self, mut solver: Solver, with_margins: bool) {
        let unsolved = self.moments.iter().take_while(|moment| moment.proved.is_none()).count();
        for ply in (0..unsolved).rev() {
            let Ok((proved, mistake)) = self.judge(ply, &mut solver, with_margins) else { return };
            (self.moments[ply].proved, self.moments[ply].mistake) = (Some(proved), mistake);
        }
    }

    fn judge(
        &self,
        ply: usize,
        solver: &mut Solver,
        with_margin: bool,
    ) -> Result<(Proved, Option<Mistake>), Unsolved> {
        let position = &self.moments[ply].position;
        let mover = position.mover();
        let after = self.moments.get(ply + 1).and_then(|next| next.proved);
        let after = after.map(|proved| proved.outcome(mover));
        let proved = if with_margin || position.winner().is_some() {
            Proved::Verdict(solver.verdict(position)?)
        } else if after == Some(1) {
            // The move that was played wins, so there is nothing to search for.
            Proved::Winner(mover)
        } else {
            match solver.outcome_for(position, mover)? {
                1 => Proved::Winner(mover),
                0 => Proved::Verdict(Verdict::DRAW),
                _ => Proved::Winner(mover.other()),
            }
        };
        let before = proved.outcome(mover);
        let Some(after) = after.filter(|&after| after < before) else { return Ok((proved, None)) };
        let mut holding = solver.holding_moves(position)?;
        holding.sort_by_key(|mv| mv.wall().is_some());
        let played = self.moves[ply];
        Ok((proved, Some(Mistake { played, had_win: before == 1, left_draw: after == 0, holding })))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::game::testing::{position, positions, seeded};

    const AMPLE: Duration = Duration::from_secs(3600);

    fn judged(start: &str, moves: &str, limits: &Limits) -> JudgedGame {
        let moves: Vec<Move> = moves.split_whitespace().map(|mv| mv.parse().unwrap()).collect();
        JudgedGame::new(&position(start), &moves, AMPLE, limits)
    }

    #[test]
    fn a_lost_win_is_a_mistake_and_a_lost_tempo_is_not() {
        let game = judged("/ / e4 e7 / 0 0 / 2", "d7 e5 c7 e6", &Limits::default());
        let [(0, mistake)] = game.mistakes().collect::<Vec<_>>()[..] else { panic!("{game:?}") };
        assert_eq!(mistake.effect(), "turns a win into a loss");
        assert_eq!(mistake.remedy(), "e6 would have held");
        assert_eq!(game.moments[4].proved.and_then(Proved::verdict).unwrap().short(), "White by 5");
    }

    #[test]
    fn a_game_out_of_reach_still_gets_its_projected_race() {
        let game = judged("/ / e1 e9 / 10 10 / 1", "e2 e8", &Limits::default().nodes(100));
        assert_eq!(game.judged_from(), 2);
        assert!(game.moments.iter().all(|moment| moment.proved.is_none()));
        assert_eq!(game.moments[2].projected.short(), "Black by 1");
    }

    #[test]
    fn winners_are_proved_where_margins_are_out_of_reach() {
        let game = judged("/ / e7 a8 / 10 0 / 1", "e8 a7 e9", &Limits::default().nodes(2000));
        assert_eq!(game.moments[0].proved, Some(Proved::Winner(Side::White)));
        assert_eq!(
            game.moments[3].proved.and_then(Proved::verdict).unwrap().short(),
            "White by 11"
        );
    }

    proptest! {
        #![proptest_config(seeded(150))]

        /// However early the limits bite, what is said agrees with a solver that has none.
        #[test]
        fn a_judgement_is_never_false(
            start in positions(5, 3),
            choices in prop::collection::vec(0..1000_usize, 0..10),
            nodes in 0..3000_u64,
        ) {
            let (mut at, mut moves) = (start, Vec::new());
            for choice in choices {
                let legal = at.legal_moves();
                let Some(&mv) = legal.get(choice % legal.len().max(1)) else { break };
                at = at.after(mv);
                moves.push(mv);
            }
            let game = JudgedGame::new(&start, &moves, AMPLE, &Limits::default().nodes(nodes));
            let truth = |position: &Position| Solver::new(Limits::default()).verdict(position).unwrap();
            for (ply, &played) in moves.iter().enumerate().skip(game.judged_from()) {
                let Moment { position, proved, mistake, .. } = &game.moments[ply];
                let (verdict, proved) = (truth(position), proved.unwrap());
                prop_assert_eq!(proved.winner(), verdict.winner());
                prop_assert!(proved.verdict().is_none_or(|proved| proved == verdict));
                let holds = |mv: Move| {
                    truth(&position.after(mv)).outcome(position.mover()) == verdict.outcome(position.mover())
                };
                prop_assert_eq!(mistake.is_none(), holds(played));
                if let Some(mistake) = mistake {
                    prop_assert!(!mistake.holding.is_empty());
                    prop_assert!(mistake.holding.iter().all(|&mv| holds(mv)));
                }
            }
        }
    }
}
