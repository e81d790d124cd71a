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
