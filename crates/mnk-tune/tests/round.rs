//! The commands of `docs/dev/training.md` that need no fit, at their smallest.

use std::{fs, path::Path, process::Command};

fn tune(folder: &Path, args: &str) -> String {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("../mnk/src");
    let output = Command::new(env!("CARGO_BIN_EXE_mnk-tune"))
        .current_dir(folder)
        .args(args.split(' ').chain(["--milliseconds", "1", "--game", "9,9,5/exact"]))
        .args(["--shapes".into(), source.join("judgement/shapes.txt")])
        .args(["--knobs".into(), source.join("lookahead/knobs.txt")])
        .args(["--network".into(), source.join("judgement/network.bin")])
        .output()
        .unwrap();
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

#[test]
fn a_seed_decides_the_games_and_the_solver_labels_some_moves() {
    let folder = tempfile::tempdir().unwrap();
    let play = |seed| {
        tune(folder.path(), &format!("play games.txt --count 40 --nodes 30 --seed {seed}"));
        fs::read_to_string(folder.path().join("games.txt")).unwrap()
    };
    let games = play(1);
    assert_eq!(games.lines().count(), 40);
    assert!(games.contains(":29000"));
    assert!(play(1) == games && play(2) != games);
}

#[test]
fn knobs_are_tuned_and_play_a_match() {
    let folder = tempfile::tempdir().unwrap();
    let tune = |args| tune(folder.path(), args);
    tune("knobs turned --batches 1 --batch 2");
    let games = fs::read_to_string(folder.path().join("turned/games-000.txt")).unwrap();
    assert_eq!(games.lines().count(), 4);
    let result = tune("match turned/knobs.txt --pairs 1 --threads 2");
    assert!(result.contains("of the points in 2 games"), "{result}");
    assert!(tune("samples turned/knobs.txt").contains("knobs.txt:1 is nothing to learn from"));
}
