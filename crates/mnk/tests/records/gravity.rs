//! Games under gravity, in the forms that people have them.

use mnk::{
    Rules,
    record::{self, Format, Options, Record},
};

use crate::{boards, with_game};

const PLAYED: &str = "......./......./......./......./...O.../..OXX..";

#[test]
fn columns_are_read_in_each_notation() {
    let forms = [
        "4453",
        "4 4 5 3",
        "ddec",
        "D D E C",
        "1. d d 2. e c",
        "d1 d2 e1 c1",
        "[3,3,4,2]",
        r#"["d","d","e1","c"]"#,
        r#"{"moves":"4453"}"#,
        r#"{"moves":[3,[4,3],"e",2]}"#,
        "4453 -2",
        "moves\n4453",
        "game,moves\nconnect4,4453",
        "# a game\n4453",
        "1 2 3 4 5 6 7\n.......\n.......\n.......\n.......\n...O...\n..OXX..",
    ];
    for form in forms {
        assert_eq!(boards(form, &with_game("connect4")), [PLAYED], "{form}");
    }
    assert_eq!(boards("4444444\n8\n11\n", &with_game("connect4"))[..2], ["occupied", "off-board"]);
    assert_eq!(boards("d2", &with_game("connect4")), ["floating"]);
    let wide = Options::new().game(Rules::new(2, 12, 4).unwrap()).rule(mnk::Rule::Gravity);
    assert_eq!(boards("12 1 12", &wide), ["...........X/O..........X"]);
    let from_board =
        Record::from_parts(Some(&PLAYED.replace("OXX", ".X.")), Some("53"), &with_game("connect4"));
    assert_eq!(
        from_board.unwrap().replay().unwrap().board().to_string().replace('\n', "/"),
        PLAYED
    );
}

#[test]
fn public_collections_need_no_flag() {
    let cells = |marks: [&str; 3], order: fn(usize) -> usize| {
        let flat = PLAYED.replace('/', "").into_bytes();
        (0..42)
            .map(|at| marks[".XO".find(char::from(flat[order(at)])).unwrap()])
            .collect::<Vec<_>>()
            .join(",")
    };
    let (flat, uci) =
        (cells(["0", "1", "2"], |at| at), cells(["b", "x", "o"], |at| (5 - at % 6) * 7 + at / 6));
    let header: Vec<_> =
        (0..42_u8).map(|at| format!("{}{}", char::from(b'a' + at / 6), at % 6 + 1)).collect();
    let forms = [
        "4453 -2".to_owned(),
        format!("{uci},win"),
        format!("{},class\n{uci},draw\n", header.join(",")),
        format!(",{},class,note\n0,{uci},draw,\"a, b\"\n,,,\n", header.join(",")),
        format!("7,{uci},loss,"),
        format!(r#"{{"board":[{flat}],"mark":1,"step":4}}"#),
        format!(r#"{{"board":[{flat}],"mark":1,"rows":6,"columns":7,"inarow":4}}"#),
        format!(
            r#"{{"observation":{{"board":[{flat}],"mark":1}},"configuration":{{"rows":6,"columns":7,"inarow":4}}}}"#
        ),
    ];
    for form in forms {
        assert_eq!(boards(&form, &Options::new()), [PLAYED], "{form}");
        assert_eq!(record::read_one(&form, &Options::new()).unwrap().rules(), Rules::CONNECT4);
    }
    let rows = [(format!("{uci},b,win"), 43), (uci[2..].to_owned(), 41), (flat.clone(), 0)];
    for (row, count) in rows {
        let error = record::read_one(row, &Options::new().format(Format::Uci)).unwrap_err();
        assert!(error.to_string().contains(&format!("{count} cells")), "{error}");
    }
    let second =
        record::read_one(format!(r#"{{"board":[{flat}],"mark":2}}"#), &Options::new()).unwrap();
    assert_eq!(second.replay().unwrap().to_move(), mnk::Player::Two);
}

#[test]
fn what_is_written_has_version_2_or_only_columns() {
    let record = record::read_one("1212", &with_game("connect4")).unwrap();
    let text = |format| record.write(format).map(|it| it.text);
    assert!(text(Format::Json).unwrap().starts_with(r#"{"mnk":2,"#));
    assert!(text(Format::Sgf).unwrap().contains("MNK[2]"));
    assert!(text(Format::Csv).unwrap().starts_with("2,"));
    assert!(text(Format::Psq).is_err());
    assert_eq!(text(Format::Moves).unwrap(), "1. a b a b\n");
    assert_eq!(boards("1. a b a b\n", &with_game("6,7,4")), ["bad-game"]);
}

#[test]
fn a_full_column_and_a_board_of_connect_fours_shape_are_named() {
    let read = |text: &str, options| mnk::record::read_one(text, &options);
    let overfull = read("4444444", crate::with_game("connect4")).unwrap().replay().unwrap_err();
    assert!(overfull.to_string().ends_with("so its column is full"), "{overfull}");
    let unnamed = read(&["......."; 6].join("\n"), Default::default()).unwrap_err();
    assert!(unnamed.hint().unwrap().contains("connect4"));
}
