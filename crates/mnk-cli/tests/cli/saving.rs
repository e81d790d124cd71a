//! `mnk play --save`, which must lose nothing.

use crate::Place;

const START: &str = "(;GM[4]FF[4]CA[UTF-8]MNK[1]SZ[15]PB[Ann];B[hh]C[A?]LB[ig:A]";

#[test]
fn a_loaded_game_keeps_all_that_it_held() {
    let place = Place::with(&[("g.sgf", &format!("{START}(;W[ig]BL[5])(;W[aa]C[no]))"))]);
    for (typed, rest) in [
        ("a1\n", "(;W[ig]BL[5];B[ao])(;W[aa]C[no]))"),
        ("undo\nundo\na15\n", "(;W[aa]C[no])(;W[ig]BL[5];B[ao]))"),
        ("undo\n", "(;)(;W[aa]C[no])(;W[ig]BL[5];B[ao]))"),
    ] {
        let run = place.pipe(typed, "play g.sgf --save g.sgf --engine none");
        assert_eq!((run.code, place.read("g.sgf")), (0, format!("{START}{rest}\n")));
    }
    assert_eq!(place.0.path().read_dir().unwrap().count(), 1);

    place.pipe("b2\nnew\na3\n", "play --save two.json --engine none");
    assert!(
        place
            .read("two.json")
            .contains(r#""moves":[[0,0]],"variations":[{"parent":0,"ply":0,"moves":[[1,1]]}]"#)
    );
}

#[test]
fn what_a_save_would_lose_is_kept_beside_it() {
    for (name, old, args) in [
        ("g.sgf", "(;B[hh])", "--save g.sgf"),
        ("g.json", r#"{"moves": [], "rating": 9}"#, "g.json --save g.json"),
        ("g.json", r#"{"club": "Leeds", "games": [{"moves": []}]}"#, "g.json --save g.json"),
        ("g.json", r#"{"moves": [{"cell": "b2", "ms": 40}]}"#, "g.json --save g.json"),
        ("g.sgf", "# adjourned\n(;B[hh])", "g.sgf --save g.sgf"),
        ("g.psq", "Piskvorky 15x15, 0:0, 0\n8,8,0\n-1\n", "g.psq --save g.psq"),
    ] {
        let (place, copy) = (Place::with(&[(name, old)]), name.replace('.', ".old-1."));
        let run = place.pipe("a1\n", &format!("play --engine none {args}"));
        assert!(run.code == 0 && run.err.contains(&copy), "{run:?}");
        assert!(place.read(&copy) == old && place.read(name) != old);
    }
}

#[test]
fn a_failed_save_is_a_failed_run() {
    let place = Place::with(&[]);
    assert_eq!(place.pipe("a1\n", "play --save missing/g.json").code, 2);
    assert_eq!(place.pipe("a1\nsave missing/g.json\n", "play --engine none").code, 2);
    assert_eq!(place.pipe("a1\nsave missing/g.json\nsave g.json\n", "play --engine none").code, 0);
}

#[test]
fn a_result_stays_with_the_line_that_had_it() {
    let place = Place::with(&[]);
    place.pipe("b2\nb1\nresign\n", "play --engine none --save g.sgf");
    place.pipe("quit\n", "play g.sgf --engine none --save g.sgf");
    assert!(place.read("g.sgf").contains("RE[W+R]"));
    place.pipe("a1\n", "play g.sgf --engine none --save g.sgf");
    let saved = place.read("g.sgf");
    assert!(!saved.contains("RE[") && saved.contains("C[The result here was W+R.];B"), "{saved}");
}
