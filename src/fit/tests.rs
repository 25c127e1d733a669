use super::*;
use crate::evaluation::{Handicap, chance, evaluate};
use crate::solver::{Limits, Solver};

fn samples() -> Vec<Sample> {
    (0..6).flat_map(|seed| games::game(Network::built_in(), seed, 5)).collect()
}

#[test]
fn the_built_in_weights_come_back_from_the_learner_as_they_were() {
    let bytes = include_bytes!("../evaluation/weights.bin");
    assert!(Learner::from_bytes(bytes).to_bytes() == bytes);
}

#[test]
fn samples_have_legal_moves_and_true_labels_and_read_back() {
    let mut proved = 0;
    for sample in samples() {
        let (position, mirrored) = (sample.position, sample.mirrored());
        assert!(mirrored.visits.iter().all(|&(mv, _)| mirrored.position.play(mv).is_ok()));
        assert_eq!(Sample::parse(&sample.to_string()).unwrap().to_string(), sample.to_string());
        if position.walls_left() <= 1 {
            let outcome = Solver::new(Limits::default()).outcome_for(&position, position.mover());
            assert!(
                (2.0 * sample.chance - f32::from(outcome.unwrap() as u8)).abs() < 0.5,
                "{position}"
            );
            proved += 1;
        }
    }
    assert!(proved > 0);
}

#[test]
fn training_lowers_the_loss_and_the_engine_sees_what_was_learnt() {
    let (samples, rng) = (samples(), &mut Rng::seed_from_u64(1));
    let mut learner = Learner::new(rng);
    let before = learner.loss(&samples);
    learner.train(&samples, 30_000, 2.0 * RATE, rng);
    let after = learner.loss(&samples);
    assert!(
        after.value < 0.7 * before.value && after.policy < 0.8 * before.policy,
        "{before:?} {after:?}"
    );
    let network = Network::from_bytes(&learner.to_bytes());
    let error = |it: &Sample| {
        (chance(evaluate(&network, &it.position, Handicap::NONE).log_odds) - it.chance).abs()
    };
    assert!(samples.iter().map(error).sum::<f32>() < 0.15 * samples.len() as f32);
}

#[test]
fn a_run_goes_on_from_its_files_and_names_one_that_is_damaged() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, bytes: &[u8]| fs::write(folder.path().join(name), bytes).unwrap();
    write("0.bin", include_bytes!("../evaluation/weights.bin"));
    write("0.tsv", b"/ / e3 e7 / 0 0 / 1\t0\te4 3\n");
    fit(folder.path(), 1, |news| panic!("{news}")).unwrap();
    assert!(folder.path().join("weights.bin").is_file());
    write("0.tsv", b"oops\n");
    assert!(fit(folder.path(), 1, drop).unwrap_err().to_string().contains("0.tsv"));
}
