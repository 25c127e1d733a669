use proptest::prelude::*;

use strum::VariantArray;

use super::Motif::{self, *};
use super::{Analysis, RouteShape, walks_can_meet};
use crate::game::testing::{position, positions, seeded};
use crate::game::{Position, Side, Symmetry};
use crate::solver::{self, Limits, Solver};

fn motifs(position: &Position) -> Vec<Motif> {
    let solver = &mut Solver::new(Limits::default());
    Analysis::of(position, solver).unwrap().motifs(solver).unwrap()
}

#[test]
fn clean_examples_have_their_motifs_and_no_others() {
    let cases: &[(&str, &[Motif])] = &[
        ("/ / c6 g5 / 0 0 / 1", &[Count]),
        ("/ / c5 g5 / 0 0 / 2", &[Count, Tie]),
        ("c5 / b5d5 / c5 h7 / 0 0 / 1", &[Count, Detour]),
        ("/ / e3 e7 / 0 0 / 1", &[Jump]),
        ("e3 / / e4 e5 / 0 0 / 2", &[BlockedJump]),
        ("a5c4c5e4f5h5 / / d5 e5 / 0 0 / 1", &[Jump, Railroad]),
        ("f1h1 / / e8 e2 / 1 0 / 1", &[LastWall]),
        ("/ / e3 e7 / 1 0 / 1", &[LastWall, WaitingWall]),
        ("a3a5b4b6c3c5d6e1e4f6g1g4g5h7 / c4d3d5e7h2h4 / f5 f6 / 0 0 / 1", &[BlockedJump, Sidestep]),
        ("a2b8c2c6d1d8e2e5e7f1f6f8g5 / c1d6f7g6h4 / i4 d3 / 1 1 / 1", &[LastWall, Seal]),
        ("a8c6c8d1e3e8f1f7g8h1 / b5d2d7e4e6f2f4g6 / f8 d5 / 1 1 / 1", &[LastWall, Seal, Gate]),
    ];
    for (text, expected) in cases {
        assert_eq!(motifs(&position(text)), *expected, "{text}");
    }
}

#[test]
fn a_draw_is_no_tie() {
    let drawn = "a2b1b6d5f8g1h3 / a1a4b3c5c8e3e8f2f5f7g4h2h4 / h3 h2 / 0 0 / 1";
    let motifs = motifs(&position(drawn));
    assert!(motifs.contains(&Draw) && !motifs.contains(&Tie) && !motifs.contains(&Count));
}

#[test]
fn keys_read_back_and_are_what_serde_writes() {
    for &motif in Motif::VARIANTS {
        assert_eq!(motif.to_string().to_uppercase().parse(), Ok(motif));
        assert_eq!(serde_json::to_value(motif).unwrap(), motif.to_string());
    }
    assert!(Motif::VARIANTS.is_sorted());
    assert!("fork".parse::<Motif>().is_err());
}

#[test]
fn a_route_out_of_a_pocket_has_a_retreat_and_a_lure() {
    // c5 c4 b4, and straight up. From c4 the step up is open, but leads back in.
    let shape = RouteShape::of(&position("c5 / b5d5 / c5 h7 / 0 0 / 1"), Side::White);
    assert_eq!(shape, RouteShape { steps: 7, retreats: 1, turns: 3, lures: 1 });
}

#[test]
fn walks_meet_only_if_they_come_to_one_place_at_one_time() {
    assert!(walks_can_meet(&position("/ / e3 e7 / 0 0 / 1")));
    assert!(!walks_can_meet(&position("/ / d3 e7 / 0 0 / 1")));
    assert!(!walks_can_meet(&position("/ / e6 e4 / 0 0 / 1")));
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn motifs_are_true_and_the_same_in_every_image(position in positions(6, 2)) {
        let found = motifs(&position);
        prop_assert!(!found.is_empty());
        for symmetry in Symmetry::ALL {
            prop_assert_eq!(&motifs(&symmetry.position(&position)), &found);
        }
        let verdict = Solver::new(Limits::default()).verdict(&position).unwrap();
        let (count, projected) = (solver::Count::of(&position), solver::projected(&position));
        prop_assert_eq!(found.contains(&Count), verdict.finish() == count.finish() && verdict == projected);
        prop_assert_eq!(found.contains(&LastWall), verdict != projected);
        prop_assert_eq!(found.contains(&Draw), verdict.winner().is_none());
        prop_assert!(!found.contains(&Tie) || verdict.score(position.mover()) == 1);
        prop_assert!(found.iter().all(|motif| motif.walls_needed() <= position.walls_left()));
    }
}
