//! What to look for next time. A reason says why one move wins, and a habit how such moves are found.
//!
//! A habit is advice, and so states nothing of the position.

use strum::EnumMessage;

use super::motif::Motif;

/// The comment on each is the advice that a player reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumMessage)]
#[cfg_attr(test, derive(strum::VariantArray))]
pub(crate) enum Habit {
    /// find the gap on their route that one wall shuts. If their next step passes it, wall now
    StrikeNow,
    /// try your wall at each of their next steps, and place it at the one where it gains most
    StrikeLater,
    /// if their walls would eat your lead, first gain those turns with a wall of your own
    StrikeFirst,
    /// before you put off your best wall, see if a wall of theirs could block or forbid it
    WhoIsFirst,
    /// count their ways round your best wall. Shut the short one first, and place that wall next
    OneTwo,
    /// before you spend your last wall, see if you need it to stop or to answer theirs
    KeepAnAnswer,
    /// find their worst wall for you, and try each wall that crosses or overlaps it
    TakeTheSlot,
    /// see which way round their best wall leaves you. Shut that way, and theirs is illegal
    Seal,
    /// see if their walls can shut your route ahead of you. If so, step toward the other route
    SafeStep,
    /// if a wall could shut your short way, get through the gap before you stop to wall
    GetThrough,
    /// before you place a wall, see what their best wall does to you with yours down
    KeepAWayOpen,
    /// if you want two moves, try both orders, and see what they can do in between
    TryBothOrders,
    /// if the side that steps first gives up the jump, pass the turn with an idle wall
    Wait,
    /// if the routes meet and the jump is theirs, place a wall now: it hands the jump to you
    WinTheJump,
    /// check the pawns' colours. If they differ, the jump is the mover's, and else the other's
    SeeTheColours,
    /// a wall hands the jump over. If the jump is yours, take it first, and wall later
    JumpFirst,
    /// a wall hands the jump over. Before you place one, see where the pawns meet and who jumps
    WatchTheJump,
    /// see if your pawn can get to a junction of their route first, and block it
    BlockWithThePawn,
    /// before you move, find the gaps on your route that they can shut, and count the way round
    WatchTheirWalls,
    /// walk their route, and find where a wall or two of yours would send them furthest round
    LookAhead,
    /// if a wall gains no turn and stops no wall, keep it and walk
    KeepAnIdleWall,
    /// count each wall: the steps that it adds to their route, less yours, less 1
    CompareWalls,
    /// count each way home before you step, and again after every wall
    CountAgain,
    /// in a maze, start from the gaps to the goal row, and trace each back to the pawn
    TraceBack,
    /// count the race on foot, then add each side's best wall, placed where it gains most
    CountBothWalls,
    /// weigh the walls in hand too. Do not spend yours for less than theirs can gain later
    CountTheHands,
}

impl Habit {
    /// The idea whose lesson teaches it, where one does.
    pub const fn motif(self) -> Option<Motif> {
        use Habit::*;
        Some(match self {
            StrikeNow | StrikeFirst | WhoIsFirst => Motif::StrikeNow,
            StrikeLater | KeepAnAnswer | KeepAnIdleWall => Motif::KeepTheWall,
            OneTwo => Motif::OneTwo,
            TakeTheSlot => Motif::TakeTheSlot,
            Seal => Motif::Seal,
            SafeStep | GetThrough | KeepAWayOpen => Motif::TwoRoutes,
            Wait | WinTheJump => Motif::WaitingWall,
            BlockWithThePawn => Motif::Railroad,
            TraceBack => Motif::Detour,
            SeeTheColours | JumpFirst | WatchTheJump => Motif::Jump,
            WatchTheirWalls | LookAhead | CompareWalls | CountAgain | CountBothWalls
            | CountTheHands | TryBothOrders => {
                return None;
            }
        })
    }

    /// A sentence that fits three rows of the narrowest panel.
    pub fn advice(self) -> String {
        format!("Next time: {}.", self.get_documentation().unwrap_or_default())
    }
}

#[cfg(test)]
mod tests {
    use strum::VariantArray;

    use super::*;

    #[test]
    fn advice_is_short_and_names_no_side() {
        for advice in Habit::VARIANTS.iter().map(|it| it.advice()) {
            assert!((40..=102).contains(&advice.len()) && advice.is_ascii(), "{advice}");
            assert!(!advice.contains("White") && !advice.contains("Black"), "{advice}");
        }
    }
}
