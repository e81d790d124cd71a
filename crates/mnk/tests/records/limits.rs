//! Input that is huge, deep, slow or mangled.

use std::io::{self, Read};

use mnk::record::{self, Format, Options, Reader, Verdict};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};

use crate::{boards, with_game};

#[test]
fn past_the_limits_the_refusal_is_clear() {
    let options = Options::new();
    assert_eq!(boards("[".repeat(100_000), &options), ["too-large"]);
    assert_eq!(boards("(;".repeat(100_001), &options), ["too-large"]);
    assert_eq!(boards(format!("(;SZ[52]AB{})", "[aa:ZZ]".repeat(101)), &options), ["too-large"]);
    assert_eq!(boards("X/".repeat(600_000), &options), ["too-large"]);
    let long_line = format!("[[0,0]]\n[{}]\n[[2,2]]\n", "0,".repeat(5 << 20));
    assert_eq!(boards(long_line, &options), ["X../.../...", "too-large", ".../.../..X"]);

    let mut codes = Vec::new();
    for batch in Reader::new(b"(;C[".chain(io::repeat(b'a')), options) {
        batch.unwrap().for_each(|entry| codes.push(entry.record.unwrap_err().code()));
    }
    assert_eq!(codes, [mnk::ErrorCode::TooLarge]);
}

#[test]
fn a_long_line_of_joined_moves_is_read_in_one_pass() {
    let record = record::read_one("a1".repeat(1 << 20), &Options::new()).unwrap();
    assert_eq!(record.moves().len(), 1 << 20);
}

#[test]
fn a_long_line_of_named_records_is_read_in_one_pass() {
    let named: Vec<_> = (0..400_000).map(|n| format!(r#""g{n}":{{"moves":[[0,3]]}}"#)).collect();
    let text = format!(r#"{{"game":"1,4,2",{}}}"#, named.join(","));
    assert!(boards(text, &Options::new()) == vec!["...X"; named.len()]);
}

#[test]
fn deep_variations_need_no_stack() {
    let depth = 90_000;
    let text = format!("(;{}{})", "(;B[aa])(;W[bb]".repeat(depth), ")".repeat(depth));
    let record = record::read_one(text, &Options::new()).unwrap();
    assert_eq!(record.write(Format::Sgf).unwrap().text.matches("W[bb]").count(), depth);
}

#[test]
fn long_inputs_keep_their_order_and_lines() {
    for (open, record, close) in [
        ("", "{\"moves\": [[0,0]]}\r\n", ""),
        ("[", "{\"moves\":\n[[0,0]]},\n", "]"),
        ("", "X........\n", ""),
        ("", "X..\n...\n...\n\n", ""),
        ("", "x,b,b,b,b,b,b,b,b,\"é\nè\"\n", ""),
        ("", "1. a3\n", ""),
        ("", "(;SZ[3]\n;B[aa])\n", ""),
        ("", "Piskvorky 3x3, 0:0, 0\n1,1\n-1\n", ""),
    ] {
        let count = 300_000 / record.len();
        let (text, mut lines) = (format!("{open}{}{close}", record.repeat(count)), Vec::new());
        for batch in Reader::new(text.as_bytes(), with_game("3,3,3")) {
            batch.unwrap().for_each(|entry| {
                assert_eq!(entry.record.unwrap().replay().unwrap().to_string(), "X..\n...\n...");
                lines.push(entry.line);
            });
        }
        let height = record.matches('\n').count();
        assert!(lines.into_iter().eq((0..count).map(|index| 1 + index * height)), "{record}");
    }
}

#[test]
fn mangled_input_never_panics() {
    let samples = [
        r#"{"mnk":1,"game":"3,3,3","board":["X..","...","..."],"moves":[[1,1,2],"a1"],"comments":{"1":"é\n"},"variations":[{"parent":0,"ply":1,"moves":[[2,2]]}]}"#,
        "[{\"moves\": [{\"row\": 0, \"col\": 1}]},\n {\"board\": \"X........\"}]\n",
        "b = np.array([[1., 0, 0], /* c */\n [0, 2, 0], # d\n [0, 0, 0]], dtype='i1')",
        "(;CA[GBK]SZ[5:4]KROW[3]AB[aa:bb]PL[W]C[a\\]b];W[cc](;B[dd]C[x])(;B[]))\n(;B[aa])",
        "Piskvorky 15x15, 11:11, 0\n8,8,0\n9,9\na\nb\n-1\n0,Cup\n",
        "    a   b   c\n  ┌───┬───┬───┐\n3 │ X │   │ O │\n  ├───┼───┼───┤\n2 │   │ X │   │\n1 │   │   │   │\n",
        "T\nid;a;b;c;d;e;f;g;h;i;note\n1;X;;;;O;;;;;\"a\"\"\nb\"\n;;\n",
        "game,ply,row,col,player\n1,1,0,0,X\n1,2,1,1,O\n",
        "mnk,game,board,moves,comment\n1,\"3,3,3\",X../.../...,b2,'=x\n",
        "1. a1 b2\n2. c3 1-0\n\n0,0, -1,1\nX O\n---\n O \n",
    ];
    let pieces: Vec<_> =
        "[ ] ( ) { } \" ' \\ , ; : = | / - # 0 9 99999999999999999999 X a é ─ \n \t \r \0"
            .split(' ')
            .chain([" ", ""])
            .collect();
    let formats = [
        Format::Json,
        Format::Sgf,
        Format::Psq,
        Format::Csv,
        Format::Moves,
        Format::Board,
        Format::Openings,
    ];
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(5);
    let mut valid = 0;
    for round in 0..60_000 {
        let mut bytes = samples[round % samples.len()].as_bytes().to_vec();
        for _ in 0..rng.random_range(1..6) {
            let start = rng.random_range(0..=bytes.len());
            let end = (start + [0, 1, 1, 5, 30].choose(&mut rng).unwrap()).min(bytes.len());
            bytes.splice(start..end, pieces.choose(&mut rng).unwrap().bytes());
        }
        let options = if rng.random() { Options::new() } else { with_game("3,3,3") };
        for record in
            record::read(&bytes, &options.format(formats.get(rng.random_range(0..30)).copied()))
        {
            record.iter().for_each(|record| _ = record.write(formats[round / 10 % 5]));
            let verdict = Verdict::new(record);
            valid += usize::from(verdict.game().is_ok());
            serde_json::to_string(&verdict).unwrap();
        }
    }
    assert!(valid > 5000, "only {valid} samples stayed valid");
}

#[test]
fn a_wrapper_of_any_length_is_read_a_record_at_a_time() {
    let (record, count) = (format!(r#"{{"moves": [[0, 3]], "id": "{}"}}"#, "a".repeat(1000)), 9000);
    let listed = vec![&*record; count].join(",\n");
    let named: Vec<_> = (0..count).map(|number| format!(r#""g{number}": {record}"#)).collect();
    for (text, after) in [
        (
            format!(r#"{{"game": "1,4,2", "by": {{"a": 1}}, "games": [{listed}], "count": 9}}"#),
            vec![],
        ),
        (
            format!(r#"{{"game": "1,4,2", "data": {{"a": [{listed}], "b": [{record}]}}}}"#),
            vec!["...X"],
        ),
        (format!(r#"{{"game": "1,4,2", {}, "bad": {{}}}}"#, named.join(",")), vec!["syntax"]),
        (format!(r#"{{"game": "1,4,2", "games": [{listed}], "rule": "exact"}}"#), vec!["syntax"]),
        (format!("{{\"game\": \"1,4,2\", \"games\": [{listed}]}}\n[[0, 3]]"), vec!["off-board"]),
        (format!(r#"{{"game": "1,4,2", "games": [{listed}"#), vec!["syntax"]),
    ] {
        let results = boards(&text, &Options::new());
        assert!(results[..count].iter().all(|board| board == "...X"), "{}", &text[..50]);
        assert_eq!(results[count..], after, "{}", &text[..50]);
    }
    assert_eq!(boards(format!(r#"{{"moves": [{listed}]}}"#), &Options::new()), ["too-large"]);
}
