//! `mnk solve`, `mnk verify` and `mnk table`.

use serde_json::json;

use crate::Place;

#[test]
fn each_record_gets_a_result() {
    let input = "{\"moves\":[]}\n{\"moves\":[[5,5]]}\n{\"game\":\"9,9,5\",\"moves\":[]}\n{\"game\":\"40,40,5\",\"moves\":[]}\n";
    let run = Place::with(&[]).pipe(input, "solve - --all --nodes 3000 -f json");
    let results = run.json();
    assert_eq!(
        results.iter().map(|result| result["status"].clone()).collect::<Vec<_>>(),
        ["draw", "invalid", "unknown", "invalid"]
    );
    assert_eq!(results[0]["moves"][8], json!({"move": [2, 2], "status": "draw", "winner": null}));
    assert_eq!(
        [&results[2]["cannot_win"], &results[2]["halt"], &results[2]["nodes"]],
        [&json!([2]), &json!("nodes"), &json!(3000)]
    );
    assert_eq!((run.code, &results[3]["error"]["code"]), (1, &json!("too-large")));
}

#[test]
fn a_proof_is_written_checked_and_refused_when_cut() {
    let place = Place::with(&[("two.txt", "a1 b1\nb2 a1\n"), ("old", "old")]);
    assert_eq!(place.run("solve --moves 'a3 b3' --proof p").code, 0);
    assert!(
        place
            .run("verify p")
            .out
            .contains("p: Valid: 3,3,3 under the free rule, with X to move, is a win for X")
    );
    // Without a picture, the position is still named.
    assert!(place.run("verify p p").out.contains("rule, from XO./.../... with X to move"));
    assert!(place.run("verify p -f csv").out.ends_with(",XO./.../...,1\n"));

    let path = place.0.path().join("p");
    std::fs::write(&path, &std::fs::read(&path).unwrap()[..46]).unwrap();
    let run = place.run("verify p -f json");
    assert_eq!((run.code, &run.json()[0]["error"]["offset"]), (1, &json!(46)));
    assert_eq!([place.run("verify old").code, place.run("verify missing").code], [1, 2]);

    assert_eq!(place.run("solve two.txt --proof old").code, 2);
    assert_eq!(
        place.run("solve -g 9,9,5 --nodes 10 --proof old").err,
        "note: no proof was written\n"
    );
    assert_eq!(place.read("old"), "old");
}

#[test]
fn a_table_has_a_row_for_each_game() {
    let results = Place::with(&[]).run("table -m 1 -n 1-3 -k 2 -f json").json();
    let rows: Vec<_> =
        results.iter().map(|result| format!("{} {}", result["game"], result["status"])).collect();
    assert_eq!(rows, [r#""1,2,2" "draw""#, r#""1,3,2" "win""#]);
}

#[test]
fn the_value_is_printed_when_its_proof_cannot_be_written() {
    let full_disk = cfg!(target_os = "linux").then_some("/dev/full");
    for path in ["missing/p"].into_iter().chain(full_disk) {
        let run = Place::with(&[]).run(&format!("solve --moves 'a3 b3' -f json --proof {path}"));
        assert_eq!((run.code, &run.json()[0]["winner"]), (2, &json!(1)));
        assert!(run.err.contains("cannot write"), "{run:?}");
    }
}

const WON: &str = "-g gomoku --moves 'g7 a15 h7 o1' --threads 1";

#[test]
fn only_the_win_that_is_asked_for_is_reported() {
    let place = Place::with(&[]);
    let ask = |flags: &str| {
        let run = place
            .run(&format!("solve -g gomoku --moves 'g7 a15 h7 o1 h8 a1 h9 o15' {flags} -f json"));
        let result = &run.json()[0];
        (result["status"].clone(), result["found"].clone())
    };
    for flags in ["--by fours", "--by threats", "--within 3", "--by fours --within 3"] {
        assert_eq!(ask(flags), (json!("win"), json!(true)), "{flags}");
    }
    assert_eq!(ask("--within 2"), (json!("unknown"), json!(false)));
    assert!(place.run(&format!("solve {WON} --by fours")).out.contains("X has no such win."));

    let result = &place.run(&format!("solve {WON} --shortest --nodes 30000 -f json")).json()[0];
    let [least, most] =
        ["plies_at_least", "plies_at_most"].map(|key| result[key].as_u64().unwrap());
    assert!(3 < least && least < most && result.get("plies").is_none(), "{result}");
}

#[test]
fn a_solve_goes_on_from_its_folder_and_its_proof_is_played() {
    let place = Place::with(&[("parts/other.proof", "no proof")]);
    let solve = |flags: &str| place.run(&format!("solve {WON} --resume parts {flags} -f json"));
    let first = solve("");
    assert!(first.err.contains("other.proof is not used"), "{first:?}");
    assert_eq!(solve("--nodes 100 --proof p").json()[0]["winner"], 1);

    // The proof's position, and its mirror image.
    for flags in ["", "--moves 'i7 o15 h7 a1'"] {
        let choice = &place.run(&format!("best --proof p --nodes 1 {flags} -f json")).json()[0];
        assert_eq!([&choice["game"], &choice["winner"]], [&json!("15,15,5"), &json!(1)]);
    }
    let replies: String =
        ('a'..='o').flat_map(|col| [3, 13].map(|row| format!("{col}{row}\n"))).collect();
    let run = place.pipe(&replies, "play --proof p --level 1");
    assert!(run.out.contains("X wins"), "{run:?}");
    assert!(place.run("best --proof parts/other.proof").err.contains("is no valid proof"));
}

#[test]
fn connect_fours_first_moves_come_from_the_book_unless_it_is_refused() {
    let place = Place::with(&[]);
    let solved = &place.run("solve connect4 --all --shortest --nodes 1000 -f json").json()[0];
    let moves = solved["moves"].as_array().unwrap();
    let ends: Vec<_> = moves.iter().map(|it| json!([it["winner"], it["plies"]])).collect();
    let published = json!([[2, 40], [2, 42], [null, 42], [1, 41], [null, 42], [2, 42], [2, 40]]);
    assert_eq!((json!(ends), &solved["book"]), (published, &json!(true)));
    for command in ["solve", "best", "review"] {
        let call = format!("{command} connect4 --moves 4453 --nodes 1000 -f json");
        assert_eq!(place.run(&call).json()[0]["book"], true, "{command}");
        assert_eq!(place.run(&format!("{call} --no-book")).json()[0].get("book"), None);
    }
}

#[test]
fn a_proof_does_not_overwrite_a_game() {
    let place = Place::with(&[("mine.sgf", "(;B[hh])")]);
    assert_eq!(place.run("solve --proof mine.sgf").code, 2);
    assert_eq!(place.read("mine.sgf"), "(;B[hh])");
    assert_eq!([(); 2].map(|()| place.run("solve --proof draw.json").code), [0, 0]);
}

#[test]
fn an_answer_that_ignores_the_opening_rule_says_so() {
    let place = Place::with(&[]);
    let is_noted = |moves: &str| {
        let run = place.run(&format!("best --opening pro --moves '{moves}' --nodes 10"));
        run.err.contains("the opening is not over")
    };
    assert_eq!([is_noted("h8 h9"), is_noted("h8 h9 k8")], [true, false]);
}
