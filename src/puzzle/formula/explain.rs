//! Explains a position by its formula game. The solver's own line goes for the margin, and may
//! never touch a gate.

use super::game::{Claims, UNCLAIMED, with};
use super::{Circuit, Gate};
use crate::analysis::Analysis;
use crate::analysis::explain::{Explanation, Reason, Topic};
use crate::analysis::scene::{Highlight, Scene};
use crate::game::{Move, Position, Side};
use crate::solver::{Count, Solver};
use crate::text::{counted, listed};

/// One way in which the formula game goes, up to where no claim can change the value.
struct Continuation {
    claims: Vec<(Side, usize)>,
    line: Vec<Move>,
    end: Position,
    winner: Side,
}

impl Circuit {
    /// `None` where the board does not follow the formula, as an author's own may not: the solver
    /// checks the winner after each claim that is named.
    pub(in crate::puzzle) fn explain(
        &self,
        analysis: &Analysis,
        solver: &mut Solver,
    ) -> Option<Explanation> {
        let (start, mover) = (analysis.position, analysis.position.mover());
        let (claims, winner) = (self.claims_in(&start), analysis.known.winner()?);
        let firsts = self
            .choices(claims)
            .into_iter()
            .map(|first| self.continuation(start, Some(first), solver));
        let mut continuations: Vec<Continuation> = firsts.collect::<Option<_>>()?;
        continuations.sort_by_key(|continuation| continuation.winner != winner);
        let main = match continuations.is_empty() {
            true => self.continuation(start, None, solver)?,
            false => continuations.remove(0),
        };
        // The second reason gives the count as the cause, so it has to be that.
        if main.winner != winner || Count::of(&main.end).finish().winner() != Some(winner) {
            return None;
        }
        let race = Analysis::of_winner(&main.end, solver).ok()?;
        let line = [&main.line[..], &race.line].concat();
        let reason = |text, continuation: &Continuation, line: &[Move]| {
            let marks =
                continuation.line.iter().filter_map(|mv| mv.wall()).map(Highlight::Wall).collect();
            let scene =
                Scene { start, line: line.to_vec(), marked_at: continuation.line.len(), marks };
            Reason { text, scene, topic: Topic::Walls }
        };
        let [white, black] = Side::BOTH.map(|side| main.end.steps_home(side));
        let opening = match main.claims.is_empty() {
            true => format!("The formula is {} whatever is claimed now.", winner == Side::White),
            false => format!("{winner} wins the formula game. {}", self.tell(&main)),
        };
        let race = format!(
            "With the gates so, White needs {} and Black {black}, and {winner} wins the race.",
            counted(white, "step")
        );
        let mut reasons = vec![reason(opening, &main, &line), reason(race, &main, &line)];
        reasons.extend(continuations.iter().map(|continuation| {
            let name = &self.formula.names()[continuation.claims[0].1];
            let result = match (mover == winner, continuation.winner == mover) {
                (true, true) => "wins too",
                (true, false) => "loses",
                _ => "loses too",
            };
            reason(
                format!("Claiming {name} first {result}. {}", self.tell(continuation)),
                continuation,
                &continuation.line,
            )
        }));
        let hint = match main.claims.is_empty() {
            true => "See what the gates make of the formula.".to_owned(),
            false => format!("Play the formula game in your head. {mover} claims next."),
        };
        Some(Explanation {
            habit: None,
            analysis: Analysis { known: analysis.known.without_margin(), line, ..analysis.clone() },
            reasons,
            hint,
        })
    }

    fn gate_of(&self, variable: usize) -> Option<Gate> {
        self.gates.get(&self.formula.names()[variable]).map(|&shutting| Gate { shutting })
    }

    /// A variable without a gate can never be made true.
    fn claims_in(&self, position: &Position) -> Claims {
        self.formula.free(UNCLAIMED).fold(UNCLAIMED, |claims, variable| {
            let holder = self.gate_of(variable).map_or(Some(Side::Black), |it| it.holder(position));
            holder.map_or(claims, |side| with(claims, side, variable))
        })
    }

    /// The free variables that can still change the value.
    fn choices(&self, claims: Claims) -> Vec<usize> {
        self.formula.free(claims).filter(|&it| self.formula.turns_on(claims, it)).collect()
    }

    /// After the `first` claim, each side makes one that wins if it can.
    fn continuation(
        &self,
        start: Position,
        first: Option<usize>,
        solver: &mut Solver,
    ) -> Option<Continuation> {
        let (mut end, mut next) = (start, first);
        let (mut claims, mut line) = (Vec::new(), Vec::new());
        let mut winner = self.formula.winner_from(self.claims_in(&end), end.mover());
        while let Some(variable) = next {
            let mv = Move::Wall(self.gate_of(variable)?.claim(end.mover()));
            claims.push((end.mover(), variable));
            line.push(mv);
            end = end.play(mv).ok()?;
            let made = self.claims_in(&end);
            let before =
                std::mem::replace(&mut winner, self.formula.winner_from(made, end.mover()));
            // With a `!`, the only winning claim may be one that changes nothing, which is not told.
            if line.len() > 1 && winner != before {
                return None;
            }
            solver.winner(&end).ok()?.winner().filter(|&proved| proved == winner)?;
            let (choices, winning) =
                (self.choices(made), self.formula.winning_claims(made, end.mover()));
            next = choices.iter().find(|it| winning.contains(it)).or(choices.first()).copied();
        }
        Some(Continuation { claims, line, end, winner })
    }

    fn tell(&self, Continuation { claims, line, winner, .. }: &Continuation) -> String {
        let deeds = claims.iter().zip(line).map(|(&(side, variable), mv)| {
            let verb = if side == Side::White { "opens" } else { "shuts" };
            format!("{side} {verb} {} with {mv}", self.formula.names()[variable])
        });
        format!("{}. The formula is then {}.", listed(deeds, "and"), *winner == Side::White)
    }
}
