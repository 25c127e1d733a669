//! Routes as they are shown and named.

use super::line::plies;
use crate::game::{Bits, Direction, Maze, Move, Position, Side, Square};

/// A shortest route of `side`, without its first square. It keeps to `line` for as long as that
/// keeps to a shortest route, since of two equal routes one may lose.
pub(crate) fn along(position: &Position, side: Side, line: &[Move]) -> Vec<Square> {
    let (maze, distances) = (position.maze(), position.maze().distances(side));
    let (mut route, mut at) = (Vec::new(), position.pawn(side));
    let moves = plies(position, line);
    let pawn_moves = moves.iter().filter(|ply| ply.mover() == side && ply.mv.wall().is_none());
    let trodden = pawn_moves
        .flat_map(|ply| ply.is_jump().then(|| ply.other_pawn()).into_iter().chain([ply.landing()]));
    for square in trodden {
        if distances[square] >= distances[at] {
            break;
        }
        route.push(square);
        at = square;
    }
    route.extend(maze.route(side, at));
    route
}

/// The squares next to `from` that are one step nearer home for `side`.
pub(crate) fn next_squares(position: &Position, side: Side, from: Square) -> Vec<Square> {
    let (maze, distances) = (position.maze(), position.maze().distances(side));
    maze.neighbours(Bits::of(from)).filter(|&next| distances[next] < distances[from]).collect()
}

/// The first step of the route that `side` has in one maze, which is shut in another.
pub(crate) fn first_shut(
    open: &Maze,
    shut: &Maze,
    side: Side,
    at: &Position,
) -> Option<[Square; 2]> {
    let route = [vec![at.pawn(side)], open.route(side, at.pawn(side))].concat();
    route.windows(2).map(|it| [it[0], it[1]]).find(|&[from, to]| shut.heading(from, to).is_none())
}

/// "c5-c4-b4-b9": the first square, each at which the route turns, and the last.
pub(crate) fn by_corners(from: Square, route: &[Square]) -> String {
    let squares = [&[from], route].concat();
    let turns = squares.windows(3).filter(|it| it[0].heading(it[1]) != it[1].heading(it[2]));
    let corners = [from].into_iter().chain(turns.map(|it| it[1])).chain(route.last().copied());
    corners.map(|square| square.to_string()).collect::<Vec<_>>().join("-")
}

/// The squares that lead through `corners`, without the first. The error is the first leg that is
/// not straight and open.
pub(crate) fn through(position: &Position, corners: &[Square]) -> Result<Vec<Square>, [Square; 2]> {
    let mut route = Vec::new();
    for leg in corners.windows(2) {
        let walk = |way| {
            let step = |&at: &Square| position.maze().step(at, way);
            let squares = std::iter::successors(Some(leg[0]), step).skip(1);
            squares.take(leg[0].apart(leg[1]).into()).collect::<Vec<_>>()
        };
        let open = Direction::ALL.map(walk).into_iter().find(|it| it.last() == Some(&leg[1]));
        route.extend(open.ok_or([leg[0], leg[1]])?);
    }
    Ok(route)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::Analysis;
    use crate::game::testing::{position, random_position};

    #[test]
    fn of_two_equal_routes_it_takes_the_one_that_wins() {
        let fork = position("a3a5a7b2b4b6c5d3d6d8e2f3f8g2h3 / c3e1e3e5e7 / d4 e5 / 0 0 / 1");
        assert_eq!(along(&fork, Side::White, &[])[0].to_string(), "d5");
        assert_eq!(along(&fork, Side::White, &Analysis::of_race(&fork).line)[0].to_string(), "e4");
    }

    #[test]
    fn a_route_is_a_shortest_one_and_its_corners_lead_along_it() {
        for position in (0..500).map(|seed| random_position(seed, 9, 0)) {
            for side in Side::BOTH {
                let route = along(&position, side, &Analysis::of_race(&position).line);
                assert_eq!(route.len(), usize::from(position.steps_home(side)), "{position}");
                let named = by_corners(position.pawn(side), &route);
                let corners: Vec<Square> = named.split('-').map(|it| it.parse().unwrap()).collect();
                assert_eq!(through(&position, &corners), Ok(route), "{position}");
            }
        }
    }
}
