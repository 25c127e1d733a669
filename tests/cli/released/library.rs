//! A program that uses every export of the release at 511434c, as that release offered it.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::process::ExitCode;
use std::str::FromStr;
use std::time::Duration;

use quoridor_tempo::{
    Cancel, IllegalMove, Limits, Move, Pack, PackError, ParseError, Position, Puzzle, Side, Solver,
    Square, Unsolved, Verdict, Wall, run,
};
use serde::Serialize;
use serde::de::DeserializeOwned;

fn value<T: Copy + Eq + Hash + Debug + Display + Send + Sync>() {}
fn parsed<T: FromStr<Err = ParseError>>() {}
fn error<T: Error + Clone + Eq + Send + Sync + 'static>() {}
fn ordered<T: Ord>() {}
fn copied<T: Copy>() {}
fn stored<T: Serialize + DeserializeOwned>() {}
fn data<T: Clone + Debug + Eq + Send + Sync>() {}
fn setting<T: Clone + Debug + Default + Send + Sync + std::panic::UnwindSafe>() {}
fn shareable<T: Send + Sync + std::panic::UnwindSafe>() {}

/// These compile only while each type has the traits that it had.
const _: &[fn()] = &[
    value::<Move>,
    value::<Position>,
    value::<Side>,
    value::<Square>,
    value::<Verdict>,
    value::<Wall>,
    parsed::<Move>,
    parsed::<Position>,
    parsed::<Square>,
    parsed::<Wall>,
    error::<IllegalMove>,
    error::<PackError>,
    error::<ParseError>,
    error::<Unsolved>,
    copied::<Unsolved>,
    ordered::<Side>,
    ordered::<Wall>,
    stored::<Verdict>,
    data::<Pack>,
    data::<Puzzle>,
    setting::<Cancel>,
    setting::<Limits>,
    setting::<Pack>,
    shareable::<Solver>,
];
const _: fn() -> ExitCode = run;

/// And this only while its functions are `const`.
const fn constants(
    at: &Position,
    wall: Wall,
    verdict: Verdict,
    unsolved: &Unsolved,
) -> impl Debug + use<> {
    let square = (wall.square().column(), wall.square().row(), wall.is_horizontal());
    let board = (at.mover().other(), at.width(), at.height());
    (square, board, verdict.winner(), verdict.margin(), unsolved.winner())
}

#[test]
fn a_program_written_against_the_first_release_still_works() -> Result<(), Box<dyn Error>> {
    let pack = Pack::read(super::FIRST.path().join("home/packs/notepad.toml"))?;
    assert_eq!((pack.title(), pack.puzzles()[0].title()), (Some("From Notepad"), Some("The gap")));
    assert!(Pack::parse("club", "title =").unwrap_err().to_string().contains("club:1:"));

    let race: Position = pack.puzzles()[0].position();
    assert_eq!(race.to_string(), "/ / d3 d7 / 0 0 / 1");
    assert_eq!((race.pawn(Side::White), race.steps_home(Side::Black)), ("d3".parse()?, 6));
    let limits = Limits::default().time(Duration::from_secs(60)).memory(100_000_000);
    let mut solver = Solver::new(limits);
    let verdict = solver.verdict(&race)?;
    assert_eq!(serde_json::to_string(&verdict)?, r#"{"winner":"black","margin":1}"#);
    assert_eq!(verdict.to_string(), "Black wins by 1");
    assert_eq!(solver.best_moves(&race)?, ["c3".parse()?, "d4".parse()?, "e3".parse()?]);
    let end = solver.line(&race)?.into_iter().try_fold(race, |at, mv| at.play(mv))?;
    assert_eq!(end.winner(), Some(Side::Black));

    let (start, wall): (_, Wall) = (Position::start(), "e3h".parse()?);
    let walls = start.legal_moves().into_iter().filter(|mv| match mv {
        Move::Pawn(_) => false,
        Move::Wall(_) => true,
    });
    assert_eq!(walls.count(), 128);
    let walled = start.play(Move::Wall(wall))?;
    assert_eq!((walled.walls(), walled.walls_in_hand(Side::White)), (vec![wall], 9));
    assert!(walled.play(Move::Wall(wall)).is_err());

    let cancel = Cancel::default();
    cancel.cancel();
    let unsolved = Solver::new(Limits::default().cancel(cancel)).verdict(&start).unwrap_err();
    assert_eq!(
        format!("{:?}", constants(&race, wall, verdict, &unsolved)),
        "((4, 2, true), (Black, 9, 9), Some(Black), 1, None)"
    );
    Ok(())
}

#[test]
fn a_program_on_what_the_second_release_added_gets_the_same_results() -> Result<(), Box<dyn Error>>
{
    use quoridor_tempo::{IllegalPosition, Question, Setup, Stop};
    let _ = (data::<Setup>, error::<IllegalPosition>, copied::<Question>, copied::<Stop>);

    let (e3, e7) = (Square::at(4, 2).unwrap(), "e7".parse()?);
    let setup = Setup::new(9, 9).unwrap().pawn(Side::White, e3).pawn(Side::Black, e7);
    let setup = setup.wall(Wall::horizontal(e3)).wall(Wall::vertical(e7));
    let position = setup.walls_in_hand(Side::White, 9).mover(Side::Black).build()?;
    assert_eq!(position.to_string(), "e3 / e7 / e3 e7 / 9 0 / 2");

    let cancel = Cancel::default();
    cancel.cancel();
    let opening: Position = "/ / e1 e9 / 10 10 / 1".parse()?;
    let unsolved = Solver::new(Limits::default().threads(2).cancel(cancel)).verdict(&opening);
    assert_eq!(unsolved.unwrap_err().stop(), Stop::Cancelled);

    let pack = Pack::read(super::SECOND.path().join("home/packs/evening.toml"))?;
    let questions = Vec::from_iter(pack.puzzles().iter().map(Puzzle::question));
    assert_eq!(questions, [Question::Verdict, Question::Verdict, Question::Sequence]);
    Ok(())
}
