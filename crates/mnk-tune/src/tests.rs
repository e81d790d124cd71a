//! Holds the trainer's network against the engine's, which is written apart from it.

use std::path::Path;

use mnk::{
    Limits,
    lab::{LINE_COUNT, LINE_UNIT, Model, NETWORK_HEADER, Row, SCORE_UNIT, WIDTH, Weights},
};

use crate::{
    files, games,
    gradient::add_gradient,
    samples::{samples, sigmoid},
};

const NETWORK: &[u8] = include_bytes!("../../mnk/src/judgement/network.bin");
const SHAPES: &str = "../mnk/src/judgement/shapes.txt";

fn shapes() -> Weights {
    files::shapes(Path::new(SHAPES)).unwrap()
}

fn rows() -> Vec<Row> {
    let (lines, heads) = NETWORK[NETWORK_HEADER.len()..].split_at(LINE_COUNT * WIDTH);
    let lines = lines.iter().map(|&byte| f32::from(byte as i8) / LINE_UNIT);
    let heads = heads.as_chunks().0.iter().copied().map(f32::from_le_bytes);
    lines.chain(heads).collect::<Vec<_>>().as_chunks().0.to_vec()
}

fn played(model: &Model) -> Vec<games::Played> {
    let play = |(seed, name)| {
        let start = games::opening(model, games::rules(name).unwrap(), seed);
        games::play([model; 2], start, &Limits::new().nodes(100))
    };
    (0..).zip(["15,15,5", "9,13,5/exact", "15,15,5/renju", "22,22,5/caro"]).map(play).collect()
}

#[test]
fn the_engine_computes_what_was_trained() {
    let [plain, model] = [None, Some(NETWORK)].map(|it| Model::new(&shapes(), it).unwrap());
    let (games, rows) = (played(&model), rows());
    let (mut samples, mut unused) = (samples(&games, &plain), rows.clone());
    assert!(samples.len() > 40);
    for sample in &mut samples {
        let cells = sample.game.moves.iter().map(|it| it.0);
        let glance = model.glances(sample.game.rules, cells).swap_remove(sample.ply).unwrap();
        sample.value = 1.0;
        let [value, policy] = add_gradient(&rows, std::slice::from_ref(sample), &mut unused);
        assert!(((-value).exp() - sigmoid(glance.score as f32 / SCORE_UNIT)).abs() < 0.005);

        let odds = |it: &(_, i16)| (f32::from(it.1) / SCORE_UNIT).exp();
        if let Some(first) = sample.moves.first() {
            let chosen = glance.moves.iter().find(|it| it.0 == first.0).unwrap();
            let chance = odds(chosen) / glance.moves.iter().map(odds).sum::<f32>();
            assert!(((-policy).exp() - chance).abs() < 0.01);
        }
    }
}
