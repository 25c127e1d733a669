//! A game judged move by move, backwards from its end.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use super::judge::{Judgement, Mistake, judge};
use crate::game::{Game, Position};
use crate::solver::{Job, Jobs, Knowledge, Limits, Outcome, Solver, Unsolved};

/// The part of a game's time that goes to winners. They are all that a mistake needs, and can be
/// proved much further back than the margins, which get the rest.
const SHARE_FOR_WINNERS: f64 = 0.85;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct JudgedGame {
    pub game: Game,
    /// Of the start, and of the position after each move.
    pub knowledge: Vec<Knowledge>,
    /// By the number of plies played before each.
    pub mistakes: BTreeMap<usize, Mistake>,
}

impl JudgedGame {
    fn unjudged(game: Game) -> JudgedGame {
        let knowledge = vec![Knowledge::NOTHING; game.moves().len() + 1];
        JudgedGame { game, knowledge, mistakes: BTreeMap::new() }
    }

    /// Judges for as long as `time` and the other `limits` allow.
    pub fn new(game: Game, time: Duration, limits: &Limits) -> JudgedGame {
        let mut judged = JudgedGame::unjudged(game);
        judged.solve_backwards(time, limits, &|_| {});
        judged
    }

    /// The first ply from which every move has been judged: the number of moves, if none has.
    pub fn judged_from(&self) -> usize {
        let unknown = self.knowledge.iter().take_while(|&&it| it == Knowledge::NOTHING);
        unknown.count().min(self.game.moves().len())
    }

    fn solve_backwards(&mut self, time: Duration, limits: &Limits, report: &dyn Fn(Judged)) {
        let (positions, solver) = (self.game.positions(), &mut Solver::new(limits.clone()));

        let began = Instant::now();
        for (share, with_margin) in [(SHARE_FOR_WINNERS, false), (1.0, true)] {
            solver.within(limits.clone().time(time.mul_f64(share).saturating_sub(began.elapsed())));
            for (ply, &position) in positions.iter().enumerate().rev() {
                let Ok(judged) = self.judge_ply(ply, position, with_margin, solver) else { break };
                report(judged.clone());
                self.note(judged);
            }
        }
    }

    fn judge_ply(
        &self,
        ply: usize,
        position: Position,
        with_margin: bool,
        solver: &mut Solver,
    ) -> Result<Judged, Unsolved> {
        let mover = position.mover();
        let after = self.knowledge.get(ply + 1).copied().unwrap_or(Knowledge::NOTHING);
        let knowledge = if with_margin || position.walls_left() == 0 || position.winner().is_some()
        {
            Knowledge::Exact(solver.verdict(&position)?)
        } else if after.outcome(mover) == Some(Outcome::Win) {
            after.before_a_move_by(mover)
        } else {
            solver.winner(&position)?
        };
        let judgement = match self.game.moves().get(ply) {
            Some(&played) if !self.mistakes.contains_key(&ply) => {
                judge(position, played, [knowledge, after], solver)?
            }
            _ => Judgement::Sound,
        };
        Ok(Judged { ply, knowledge, judgement })
    }

    fn note(&mut self, Judged { ply, knowledge, judgement }: Judged) {
        self.knowledge[ply] = knowledge;
        if let Judgement::Mistake(mistake) = judgement {
            self.mistakes.insert(ply, mistake);
        }
    }
}

/// A position of the game, and the move played from it.
#[derive(Clone)]
struct Judged {
    ply: usize,
    knowledge: Knowledge,
    judgement: Judgement,
}

/// A game that is being judged in the background.
pub(crate) struct Judging {
    pub so_far: JudgedGame,
    job: Job<Judged>,
}

impl Judging {
    pub fn start(game: Game, time: Duration, jobs: &Jobs) -> Judging {
        let so_far = JudgedGame::unjudged(game);
        let mut working = so_far.clone();
        let job = jobs.stream(move |cancel, emit| {
            working.solve_backwards(
                time,
                &Limits::default().on_every_core().cancel(cancel.clone()),
                emit,
            )
        });
        Judging { so_far, job }
    }

    /// Takes in what has been judged since the last call. True once that is all.
    pub fn update(&mut self) -> bool {
        std::iter::from_fn(|| self.job.poll()).for_each(|judged| self.so_far.note(judged));
        self.job.is_over()
    }

    pub fn wait(&mut self) -> &JudgedGame {
        std::iter::from_fn(|| self.job.wait()).for_each(|judged| self.so_far.note(judged));
        &self.so_far
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::game::testing::{game, positions, seeded};
    use crate::game::{Move, Side};

    const AMPLE: Duration = Duration::from_secs(3600);

    fn judged(start: &str, moves: &str, limits: &Limits) -> JudgedGame {
        JudgedGame::new(game(start, moves), AMPLE, limits)
    }

    #[test]
    fn a_lost_win_is_a_mistake_and_a_lost_tempo_is_not() {
        let game = judged("/ / e4 e7 / 0 0 / 2", "d7 e5 c7 e6", &Limits::default());
        let [(0, ref mistake)] = Vec::from_iter(game.mistakes.clone())[..] else {
            panic!("{game:?}")
        };
        assert_eq!(mistake.effect(), "turns a win into a loss");
        assert_eq!(mistake.remedy(), "e6 would have held");
        assert_eq!(game.knowledge[4].verdict().unwrap().short(), "White by 5");
    }

    #[test]
    fn a_game_out_of_reach_is_left_unjudged() {
        let game = judged("/ / e1 e9 / 10 10 / 1", "e2 e8", &Limits::default().nodes(100));
        assert_eq!(game.judged_from(), 2);
        assert_eq!(game.knowledge, [Knowledge::NOTHING; 3]);
    }

    #[test]
    fn winners_are_proved_where_margins_are_out_of_reach() {
        let game = judged("/ / e7 a8 / 10 0 / 1", "e8 a7 e9", &Limits::default().nodes(2000));
        assert_eq!(
            (game.knowledge[0].winner(), game.knowledge[0].verdict()),
            (Some(Side::White), None)
        );
        assert_eq!(game.knowledge[3].verdict().unwrap().short(), "White by 11");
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
            let mut played = Game::new(start);
            for choice in choices {
                let legal = played.position().legal_moves();
                let Some(&mv) = legal.get(choice % legal.len().max(1)) else { break };
                played.play(mv).unwrap();
            }
            let (positions, moves) = (played.positions(), played.moves().to_vec());
            let game = JudgedGame::new(played, AMPLE, &Limits::default().nodes(nodes));
            let truth = |position: &Position| Solver::new(Limits::default()).verdict(position).unwrap();
            for (ply, &played) in moves.iter().enumerate().skip(game.judged_from()) {
                let (position, mistake) = (&positions[ply], game.mistakes.get(&ply));
                let (verdict, proved) = (truth(position), game.knowledge[ply]);
                prop_assert_eq!(proved.outcome(Side::White), Some(verdict.outcome(Side::White)));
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
