use super::*;
use crate::evaluation::{Handicap, chance, evaluate};
use crate::solver::{Limits, Solver};

const BUILT_IN: &[u8] = Network::BUILT_IN_BYTES;

fn samples() -> Vec<Sample> {
    let terms = Terms { most_walls: 5, playouts: 100 };
    (0..20).flat_map(|seed| games::game(Network::built_in(), seed, terms)).collect()
}

#[test]
fn the_built_in_weights_come_back_from_the_learner_as_they_were() {
    assert!(Weights::of(Network::built_in()).to_bytes() == BUILT_IN && BUILT_IN.len() < 2_000_000);
}

#[test]
fn samples_have_legal_moves_and_true_labels_and_read_back() {
    let mut errors = Vec::new();
    for sample in samples() {
        let position = sample.position;
        assert!(sample.moves.iter().all(|&(mv, _)| position.play(mv).is_ok()));
        assert_eq!(Sample::parse(&sample.to_string()).unwrap().to_string(), sample.to_string());
        if position.walls_left() <= 2 {
            let outcome = Solver::new(Limits::default()).outcome_for(&position, position.mover());
            errors.push((sample.chance - f32::from(outcome.unwrap() as u8) / 2.0).abs());
        }
    }
    assert!(errors.len() > 50 && errors.iter().sum::<f32>() < 0.06 * errors.len() as f32);
}

#[test]
fn training_lowers_the_loss_and_the_engine_sees_what_was_learnt() {
    let (samples, rng) = (samples(), &mut Rng::seed_from_u64(1));
    let mut learner = Learner::new(Weights::random(rng));
    let before = learner::loss(&learner.mean.network(), samples.iter());
    learner.train(|| &samples[rng.random_range(0..samples.len())], 64, 0.004, 0.0);
    let network = Network::from_bytes(&learner.mean.to_bytes()).unwrap();
    let after = learner::loss(&network, samples.iter());
    assert!(
        after.value < 0.3 * before.value && after.moves < 0.5 * before.moves,
        "{before:?} {after:?}"
    );
    let error = |it: &Sample| {
        (chance(evaluate(&network, &it.position, Handicap::NONE).log_odds) - it.chance).abs()
    };
    assert!(samples.iter().map(error).sum::<f32>() < 0.15 * samples.len() as f32);
}

#[test]
fn a_run_goes_on_from_its_files_and_names_one_that_is_damaged() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, bytes: &[u8]| fs::write(folder.path().join(name), bytes).unwrap();
    write("weights.bin", BUILT_IN);
    write("0.tsv", b"/ / e3 e7 / 0 0 / 1\t0\t-0.1\te4 3\n");
    fit(folder.path(), 1, |news| panic!("{news}")).unwrap();
    let fault = || fit(folder.path(), 1, drop).unwrap_err().to_string();
    write("0.tsv", b"oops\n");
    assert!(fault().contains("0.tsv"));
    write("weights.bin", &BUILT_IN[1..]);
    assert!(fault().contains("weights.bin"));
}
