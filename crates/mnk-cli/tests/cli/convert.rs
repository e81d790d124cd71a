//! `mnk convert` and `mnk show`, which write files.

use crate::Place;

const SGF: &str = "(;SZ[15]PB[Ann];B[hh]C[centre];W[ig])\n(;SZ[15];B[aa])\n";

#[test]
fn it_says_what_it_drops_and_splits_into_a_folder() {
    let place = Place::with(&[("in.sgf", SGF), ("out/in.psq", "keep")]);
    let run = place.run("convert in.sgf --to psq -o out/");
    assert_eq!((run.code, run.err.as_str()), (0, "note: dropped comments from 1 record\n"));
    assert_eq!(place.read("out/in.psq"), "keep");
    assert_eq!(
        place.read("out/in-2.psq"),
        "Piskvorky 15x15, 0:0, 0\n8,8,0\n9,7,0\nhomo-1\nhomo-2\n-1\n# black: Ann\n"
    );
    assert_eq!(place.read("out/in-3.psq"), "Piskvorky 15x15, 0:0, 0\n1,1,0\nhomo-1\nhomo-2\n-1\n");
}

#[test]
fn a_proof_becomes_a_tree_of_its_first_moves() {
    let place = Place::with(&[("in.sgf", SGF)]);
    let solve = "solve gomoku --moves 'h8 a1 i8 a2 c13 a3' --threads 1 --proof x.proof";
    assert_eq!(place.run(solve).code, 0);
    assert_eq!(place.run("convert x.proof --depth 3 -o tree.sgf").code, 0);
    let tree = place.read("tree.sgf");
    assert!(tree.contains("strategy by which X wins") && tree.contains(";W[]C[Any other move."));
    assert_eq!(place.run("judge tree.sgf").code, 0);
    let first = place.run("convert x.proof --depth 1 --to sgf").out;
    assert_eq!([";B[", ";W["].map(|turn| first.matches(turn).count()), [1, 0]);

    // A draw is a strategy for each player.
    assert_eq!(place.run("solve 3,3,3 --moves b2 --proof draw.proof").code, 0);
    let trees = place.run("convert draw.proof --depth 2 --to sgf").out;
    let [of_x, of_o] = trees.lines().collect::<Vec<_>>()[..] else { panic!("{trees}") };
    assert_eq!([of_x, of_o].map(|tree| tree.matches(";W[").count()), [8, 1]);

    let proof = std::fs::read(place.0.path().join("x.proof")).unwrap();
    std::fs::write(place.0.path().join("cut.proof"), &proof[..proof.len() - 9]).unwrap();
    for (args, cause) in [
        ("cut.proof -o tree.sgf", "cut short"),
        ("in.sgf --depth 2 -o tree.sgf", "--depth is for a proof"),
        ("x.proof --to sgf -o x.proof --force", "not overwritten"),
    ] {
        let run = place.run(&format!("convert {args}"));
        assert!(run.code == 2 && run.err.contains(cause), "{run:?}");
    }
    assert_eq!(place.read("tree.sgf"), tree);
}

#[test]
fn an_input_is_not_overwritten_by_accident() {
    let broken = format!("{SGF}(;B[");
    let place = Place::with(&[("d/in.sgf", SGF), ("broken.sgf", &broken)]);
    for args in
        ["convert d/in.sgf -o d/../d/in.sgf", "convert d -o d/in.sgf", "show d/in.sgf -o d/in.sgf"]
    {
        assert_eq!((place.run(args).code, place.read("d/in.sgf").as_str()), (2, SGF), "{args}");
    }
    assert_eq!(
        (place.run("convert broken.sgf -o broken.sgf --force").code, place.read("broken.sgf")),
        (1, broken)
    );
    assert_eq!(place.run("convert d/in.sgf -o d/in.sgf --force").code, 0);
    assert!(place.read("d/in.sgf").starts_with("(;GM[4]"));
}

#[test]
fn a_failed_run_leaves_an_earlier_file_whole() {
    let place = Place::with(&[("in.sgf", SGF), ("old.svg", "old"), ("old.json", "old")]);
    assert_eq!(place.run("show in.sgf -o old.svg").code, 2);
    assert_eq!(place.run("convert missing.sgf -o old.json").code, 2);
    assert_eq!(place.run("convert in.sgf missing.sgf -o old.json").code, 2);
    assert_eq!(place.run("show in.sgf missing.sgf -f text -o old.svg").code, 2);
    for name in ["d.png", "d.PDF", "d.sgf"] {
        let run = place.run(&format!("show --moves b2 -o {name}"));
        assert!(run.code == 2 && run.err.contains("text or SVG"), "{run:?}");
    }
    assert_eq!([place.read("old.svg"), place.read("old.json")], ["old", "old"]);
    assert_eq!(place.0.path().read_dir().unwrap().count(), 3);
}

#[cfg(unix)]
#[test]
fn a_signal_or_a_full_disk_leaves_an_earlier_file_and_no_draft() {
    use std::{io::Write, process::Command, thread, time::Duration};

    let place = Place::with(&[("old.json", "old")]);
    let files = || place.0.path().read_dir().unwrap().count();
    let in_shell = |setup: &str| {
        let mut command = Command::new("sh");
        let script = format!("{setup}; exec \"$0\" convert - -o old.json");
        command.args(["-c", &script, env!("CARGO_BIN_EXE_mnk")]);
        place.prepare(command)
    };
    let games = "a1 b2\n".repeat(50_000);
    let signalled = |setup: &str, signal: &str| {
        let mut child = in_shell(setup).spawn().unwrap();
        child.stdin.as_mut().unwrap().write_all(games.as_bytes()).unwrap();
        while files() == 1 {
            thread::sleep(Duration::from_millis(5));
        }
        Command::new("sh")
            .args(["-c", &format!("kill -{signal} {}", child.id())])
            .status()
            .unwrap();
        child
    };
    for signal in ["INT", "TERM"] {
        let mut child = signalled("true", signal);
        let _open = child.stdin.take();
        assert_eq!(child.wait().unwrap().code(), Some(130));
        assert_eq!((files(), place.read("old.json").as_str()), (1, "old"));
    }

    // A limit on the size of files makes writes fail as a full disk does.
    let run = crate::finish(in_shell("trap '' XFSZ; ulimit -f 8"), &games);
    assert!(run.code == 2 && run.err.contains("cannot write"), "{run:?}");
    assert_eq!((files(), place.read("old.json").as_str()), (1, "old"));

    // As under nohup.
    assert!(signalled("trap '' HUP", "HUP").wait().unwrap().success());
    assert_eq!(place.read("old.json").lines().count(), 50_000);
}

#[test]
fn tabs_are_read_in_a_folder_and_commas_are_not_written_under_their_name() {
    let place = Place::with(&[("d/in.TSV", "X\tX\tX\n\tO\t\nO\t\t\n")]);
    assert_eq!(place.run("judge d -f ab").out, "A\n");
    assert!(place.run("convert d -o out.tsv").err.contains("suggests no format"));
}

#[test]
fn show_draws_any_ply() {
    let place = Place::with(&[]);
    assert!(place.run("show --moves 'b2 a1 c3' --ply 1").out.contains("2  . (X) .\n1  .  .  ."));
    assert_eq!(place.run("show --moves b2 --ply 2").code, 1);
    assert_eq!(place.run("show -g renju --moves 'f8 a1 g8 a3 h7 a5 h6 a7' -o p.svg").code, 0);
    let image = place.read("p.svg");
    assert_eq!(
        (image.matches("r=\"18\"").count(), image.matches("<title>double-three</title>").count()),
        (8, 1)
    );
}

#[test]
fn show_writes_a_page_on_which_names_stay_text() {
    let games = "(;SZ[9]PB[<script>&];B[aa];W[cc])(;SZ[9];B[bb])";
    let place = Place::with(&[("games.sgf", games)]);
    assert_eq!(place.run("show games.sgf -o sheet.html").code, 0);
    let page = place.read("sheet.html");
    assert!(page.starts_with("<!DOCTYPE html>") && page.ends_with("</html>\n"));
    assert_eq!(page.matches("<svg").count(), 2);
    assert!(page.contains("&lt;script&gt;&amp;") && !page.contains("<script"));
}

#[cfg(unix)]
#[test]
fn standard_output_by_name_is_appended_to() {
    let place = Place::with(&[("log", "before\n")]);
    let mut command = place.command("convert --moves 'a1 b2' --to moves -o /dev/stdout");
    command.stdout(std::fs::File::options().append(true).open(place.0.path().join("log")).unwrap());
    assert_eq!(
        (crate::finish(command, "").code, place.read("log").as_str()),
        (0, "before\na1 b2\n")
    );
}

/// `script` gives the command a terminal.
#[cfg(target_os = "linux")]
#[test]
fn data_on_a_terminal_holds_no_escape_codes() {
    let place = Place::with(&[("\x1b[1m.sgf", "(;PB[a\x1b[2Jb\u{9b}c];B[hh])")]);
    for args in [
        "convert . -t csv",
        "convert . -t sgf -o /dev/tty",
        "convert .",
        "judge . -f csv",
        "best . -l 1 -f csv",
    ] {
        let mut command = std::process::Command::new("script");
        command.args(["-qec", &format!("'{}' {args}", env!("CARGO_BIN_EXE_mnk")), "/dev/null"]);
        let out = crate::finish(place.prepare(command), "").out;
        assert!(out.contains("\\u") && !out.contains(['\x1b', '\u{9b}']), "{args}: {out:?}");
    }
    assert!(place.run("convert . -t csv").out.contains("a\x1b[2Jb"));
}

#[test]
fn what_show_prints_is_read_back_in_its_own_game() {
    let named = r#"{"game": "5,5,3", "black": "Bo Wood", "moves": "a1 e5 b1 e4 c1"}"#;
    let place = Place::with(&[("named.json", named)]);
    let shown = |arguments: &str| place.run(&format!("show {arguments}")).out;
    for arguments in [
        "connect4 1212121",
        "4,4,3 'a1 d4 b1 d3 c1'",
        "4,4,3 'a1 d4 b1'",
        "4,4,4 'a1 a2 b1 b2 c1 c2 d1'",
        "9,9,5 --rule exact 'a1 a2 b1 b2 c1 c2 d1 d2 e1'",
        "named.json",
        "'a3 a2 b3 b2 c3'",
    ] {
        let facts = |run: crate::Run| {
            let keys = ["game", "rule", "status", "winner"];
            Vec::from_iter(run.json().iter().map(|verdict| keys.map(|key| verdict[key].clone())))
        };
        let original = facts(place.run(&format!("judge {arguments} -f json")));
        assert_eq!(facts(place.pipe(&shown(arguments), "judge -f json")), original, "{arguments}");
    }
    let mixed = [shown("4,4,3 a1"), shown("b2")].join("\n");
    assert_eq!(place.pipe(&mixed, "judge -f json").json()[0]["error"]["code"], "ambiguous");
}
