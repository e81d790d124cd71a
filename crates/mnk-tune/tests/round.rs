//! Runs the round of tuning that `docs/engine.md` shows, for a second in place of minutes.

use std::{fs, path::Path, process::Command};

#[test]
fn the_documented_round_runs() {
    let (crate_root, folder) = (Path::new(env!("CARGO_MANIFEST_DIR")), env!("CARGO_TARGET_TMPDIR"));
    let calls = include_str!("../../../docs/engine.md").lines();
    let mut printed = String::new();
    for call in calls.filter_map(|line| line.strip_prefix("target/release/mnk-tune ")) {
        let call = call.split('#').next().unwrap().replace(" 300", " 1");
        let (args, file) = call.split_once('>').unwrap_or((&call, "score.txt"));
        let mut command = Command::new(env!("CARGO_BIN_EXE_mnk-tune"));
        command.current_dir(folder).args(args.split_whitespace());
        for (flag, small) in [
            ("--weights", crate_root.join("../mnk/src/judgement/shapes.txt").into_os_string()),
            ("--nodes", "200".into()),
        ] {
            if !args.contains(flag) {
                command.arg(flag).arg(small);
            }
        }
        command.args(args.starts_with("match").then_some("--pairs=2"));
        let output = command.output().unwrap();
        assert!(output.status.success(), "{call}: {output:?}");
        printed = String::from_utf8(output.stdout).unwrap();
        fs::write(Path::new(folder).join(file.trim()), &printed).unwrap();
    }
    assert!(printed.ends_with("of the points in 4 games\n"), "{printed}");
}
