//! Programs that follow the library's docs of each release.

use std::error::Error;
use std::time::Duration;

use quoridor_tempo::{Cancel, Limits, Move, Pack, Position, Puzzle, Side, Solver, Square, Wall};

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
        (unsolved.winner(), verdict.winner(), verdict.margin()),
        (None, Some(Side::Black), 1)
    );
    assert_eq!((wall.square().column(), wall.is_horizontal(), race.width()), (4, true, 9));
    Ok(())
}

#[test]
fn a_program_on_what_the_second_release_added_gets_the_same_results() -> Result<(), Box<dyn Error>>
{
    use quoridor_tempo::{Question, Setup, Stop};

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
