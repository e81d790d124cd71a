//! Passes and opening rules in files.

use mnk::{
    Action, Opening, Player, Rule, Status, Step,
    record::{self, Format, Options, Record, Verdict},
};
use serde_json::{Value, json};

use crate::with_game;

fn one(input: impl AsRef<[u8]>) -> Record {
    record::read_one(input, &with_game("gomoku")).unwrap()
}

fn turns(record: &Record) -> String {
    record.replay().unwrap().turns().map(|turn| turn.name(15)).collect::<Vec<_>>().join(" ")
}

fn verdict(record: Record) -> Value {
    serde_json::to_value(Verdict::new(Ok(record))).unwrap()
}

#[test]
fn a_pass_is_read_in_every_form() {
    let forms = [
        "h8 pass i9",
        "h8 -- i9",
        "H8, Pass, I9",
        "1. h8 -- 2. i9",
        "1. h8 2.-- 3. i9",
        "h8\npass\ni9\n",
        "1 h8 pass\n2 i9\n",
        "7,7 pass 6,8",
        r#"[[7,7],"pass",[6,8]]"#,
        r#"["h8","pass","i9"]"#,
        r#"{"moves":[{"player":"X","move":"h8"},{"player":"O","move":"pass"},[6,8]]}"#,
        "move\nh8\npass\ni9\n",
        "row,col\n7,7\npass,\n6,8\n",
        "moves\nh8 pass i9\n",
        "(;B[hh];W[];B[ig])",
        "(;B[hh];W[tt];B[ig])",
        "[Black \"a\"]\n\n1. h8 -- 2. i9",
    ];
    for form in forms {
        let record = one(form);
        assert_eq!((turns(&record).as_str(), record.moves().len()), ("h8 pass i9", 2), "{form}");
    }
    assert_eq!(turns(&one([3, 112, 0xf0, 98])), "h8 pass i9");
    for form in ["pass h8", "1. -- h8", r#"["pass",[7,7]]"#, "(;B[];W[hh])"] {
        assert_eq!(turns(&one(form)), "pass h8", "{form}");
    }
    for form in ["h8--i9", "h8 - i9", "h8 --- i9"] {
        assert_eq!(turns(&one(form)), "h8 i9", "{form}");
    }
}

#[test]
fn a_pass_survives_each_format_that_holds_it() {
    for moves in ["h8 pass i9", "1. pass", "1. pass h8", "1. pass pass", "h8 pass pass"] {
        let record = one(moves);
        for format in [Format::Json, Format::Sgf, Format::Csv, Format::Moves] {
            let text = format.header().to_owned() + &record.write(format).unwrap().text;
            assert_eq!(turns(&one(&text)), turns(&record), "{text}");
        }
        assert!(record.write(Format::Json).unwrap().text.starts_with(r#"{"mnk":3,"#));
        assert!(record.write(Format::Psq).is_err());
    }
    let in_a_variation = one("(;B[hh](;W[aa])(;W[]C[why not];B[bb]))");
    let json = in_a_variation.write(Format::Json).unwrap().text;
    let sgf = one(json).write(Format::Sgf).unwrap().text;
    assert!(sgf.contains("MNK[3]") && sgf.contains("(;W[]C[why not];B[bb])"), "{sgf}");
}

#[test]
fn passes_that_are_no_turns_do_not_count() {
    let cases = [
        ("h8 pass pass i9", "h8 i9"),
        ("h8 pass pass pass i9", "h8 pass i9"),
        ("h8 pass pass pass pass", "h8 pass pass"),
        ("(;B[hh];W[]C[kept];B[];W[ig])", "h8 i9"),
        ("(;B[hh];B[];W[ig])", "h8 i9"),
        ("(;B[hh];W[];W[ig])", "h8 i9"),
        ("(;W[];B[hh])", "h8"),
    ];
    for (form, expected) in cases {
        assert_eq!(turns(&one(form)), expected, "{form}");
    }
    assert!(one(cases[3].0).write(Format::Json).unwrap().text.contains(r#"{"1":"kept"}"#));
    let error = one("h8\npass\npass\nh8\n").replay().unwrap_err();
    assert_eq!((error.ply(), error.line()), (Some(2), Some(4)));

    let won = record::read_one("(;SZ[3]KROW[1];B[aa];W[];B[])", &Options::new()).unwrap();
    assert_eq!(won.replay().unwrap().winner(), Some(Player::One));
    let late = one(r#"{"game":"3,3,1","moves":[[0,0],"pass"]}"#);
    assert_eq!(verdict(late)["error"]["code"], "game-over");
    assert_eq!(verdict(one("h8 pass pass"))["reason"], "passes");
}

#[test]
fn words_name_an_opening_rule_and_imply_a_rule() {
    let cases = [
        ("Soosõrv-8", Rule::Renju, Some(Opening::Soosyrv8)),
        ("Taraguchi 10", Rule::Renju, Some(Opening::Taraguchi10)),
        ("Renju (Yamaguchi rule)", Rule::Renju, Some(Opening::Yamaguchi)),
        ("RIF", Rule::Renju, Some(Opening::Rif)),
        ("Gomoku - Swap 2", Rule::Exact, Some(Opening::Swap2)),
        ("Freestyle Swap2", Rule::Free, Some(Opening::Swap2)),
        ("caro, long-pro", Rule::Caro, Some(Opening::LongPro)),
        ("Super Taraguchi-10", Rule::Renju, None),
        ("Sakata", Rule::Renju, None),
        ("Japanese", Rule::Free, None),
    ];
    for (words, rule, opening) in cases {
        let record = one(format!("(;RU[{words}];B[hh])"));
        for format in [Format::Json, Format::Sgf] {
            let written = record.write(format).unwrap();
            let again = one(&written.text);
            assert_eq!(
                (again.rules().rule(), again.opening()),
                (rule, opening),
                "{}",
                written.text
            );
            assert!(written.dropped.is_empty(), "{words}");
        }
    }
    let bare = record::read_one("h8", &Options::new().opening(Opening::Rif)).unwrap();
    assert_eq!(bare.rules(), mnk::Rules::RENJU);
    assert_eq!(one(r#"{"opening":"the knight's","moves":[]}"#).opening(), None);
    assert!(record::read_one(r#"{"mnk":3,"opening":"?","moves":[]}"#, &Options::new()).is_err());
}

#[test]
fn a_breach_leaves_the_verdict_unless_it_is_strict() {
    let breach = |keys: &str| {
        let found = verdict(one(format!("{{{keys}}}")));
        assert_eq!(found["status"], "pending");
        found["breach"]["ply"].as_u64()
    };
    let rif = r#""opening":"rif","moves":"h8 h9 h7 h6 i9""#;
    let taraguchi = r#""opening":"taraguchi-10","moves":"h8 h9 h7 h6 a1""#;
    let cases = [
        (r#""opening":"pro","moves":"h8 h9 j10""#.to_owned(), Some(3)),
        (r#""opening":"pro","moves":"h8 h9 k10""#.to_owned(), None),
        (r#""opening":"swap","moves":"h8 pass i9""#.to_owned(), Some(2)),
        (r#""opening":"swap","to_move":2,"moves":"h8""#.to_owned(), Some(1)),
        (rif.to_owned(), None),
        (format!(r#"{rif},"offers":["i9","i8"]"#), None),
        (format!(r#"{rif},"offers":["i9","g9"]"#), Some(5)),
        (format!(r#"{rif},"offers":["i9"]"#), Some(5)),
        (format!(r#"{rif},"offers":["i7","i8"]"#), Some(5)),
        (format!(r#"{rif},"offers":["i9","i8","i7"]"#), Some(5)),
        (format!(r#"{rif},"offers":["i9","h8"]"#), Some(5)),
        (taraguchi.to_owned(), None),
        (format!(r#"{taraguchi},"choices":["keep","keep","keep","swap"]"#), Some(5)),
    ];
    for (keys, ply) in cases {
        assert_eq!(breach(&keys), ply, "{keys}");
    }
    let strict = Verdict::new(Ok(one("(;RU[RIF];B[aa])"))).strict();
    assert_eq!(strict.game().unwrap_err().code().as_str(), "breach");
}

#[test]
fn a_database_gives_the_swaps_and_the_offers() {
    let record = one("<database><rules><rule id='7' name='Soosyrv-8' category='1'/></rules>\
        <tournaments><tournament id='1' name='T' start='0000-00-00'/></tournaments><games>\
        <game rule='7' tournament='1' swap='-R' alt='i8,j9'><move>h8 h9 h7 h6 i9 -- a1</move></game>\
        </games></database>");
    assert_eq!((record.opener(), record.tag("date")), (Some(Player::Two), None));
    assert_eq!(turns(&record), "h8 h9 h7 h6 i9 pass a1");
    let live = record.resume().unwrap();
    assert_eq!((live.declared(), live.offers().len()), (Some(3), 3));
    let json: Value = serde_json::from_str(&record.write(Format::Json).unwrap().text).unwrap();
    assert_eq!(json["choices"], json!(["keep", "swap"]));
    assert_eq!(json["offers"], json!([[6, 8], [7, 8], [6, 9]]));
    assert_eq!(verdict(record)["opening_name"], "D8");

    let named_gomoku = "<database><rules><rule id='1' name='Gomoku style' category='1'/></rules>\
        <games><game rule='1'/></games></database>";
    assert_eq!(one(named_gomoku).rules().rule(), Rule::Renju);
}

#[test]
fn a_club_file_gives_the_swap_and_the_other_offers() {
    for others in ["5A[J6，i7]", "5A[jf][ig]"] {
        let record = one(format!("(;SW[True]{others};B[hh];W[hg];B[hi];W[hj];B[ih])"));
        let offers: Vec<_> = record.offers().iter().map(|mv| (mv.row(), mv.col())).collect();
        assert_eq!((record.opener(), offers), (Some(Player::Two), vec![(7, 8), (5, 9), (6, 8)]));
    }
}

#[test]
fn playok_goes_by_seat() {
    let tags = "[Black \"first\"]\n[White \"second\"]\n[Result \"1-0\"]\n[GameType \"61,15\"]\n\n";
    let cases = [
        ("1. h8 h9 2. i8 white 3. -- g10 4. -- j8", "h8 h9 i8 g10 pass j8", Player::One),
        ("1. h8 h9 2. i8 black 3. g10 j8", "h8 h9 i8 g10 j8", Player::Two),
        ("1. h8 h9 2. i8 a1 3. a2 -- 4. black g10", "h8 h9 i8 a1 a2 g10", Player::One),
        ("1. h8 h9 2. i8 a1 3. a2 -- 4. white -- 5. g10", "h8 h9 i8 a1 a2 g10", Player::Two),
        ("1. h8 h9 2. i8 black", "h8 h9 i8", Player::Two),
    ];
    for (moves, played, first_seat) in cases {
        let record = one(format!("{tags}{moves} 1-0"));
        assert_eq!((turns(&record).as_str(), record.opener()), (played, Some(first_seat)));
        assert_eq!(record.stated_result(), Some(Status::Win(first_seat)));
        assert_eq!(record.tag("black") == Some("first"), first_seat == Player::One);
        assert_eq!((record.rules().rule(), record.opening()), (Rule::Exact, Some(Opening::Swap2)));
        assert_eq!(verdict(record)["breach"], Value::Null);
    }
}

#[test]
fn a_swap_keeps_its_place_after_one_that_the_record_left_out() {
    let mut live = one(r#"{"opening": "taraguchi-10", "moves": "h8 h9"}"#).resume().unwrap();
    let silent = Record::from(&live);
    assert_eq!(silent.opener(), None);

    live.act(live.to_act(), Action::Swap).unwrap();
    let stored = Record::from(&live).write(Format::Json).unwrap().text;
    assert!(stored.contains(r#""choices":["keep","swap"]"#), "{stored}");
    let again = one(stored).resume().unwrap();
    assert_eq!((again.step(), again.to_act()), (Step::Place, live.to_act()));
}

#[test]
fn offers_stand_for_their_declaration_only_once_they_are_all_there() {
    let resumed =
        |keys: &str| one(format!(r#"{{"opening": "yamaguchi", {keys}}}"#)).resume().unwrap();
    let played = resumed(r#""moves": "h8 h9 i9 i8 g7", "offers": ["g7", "g10"]"#);
    assert_eq!((played.declared(), played.step()), (Some(2), Step::Play));
    assert_eq!(resumed(r#""moves": "h8 h9 i9 i8 g7""#).declared(), None);
    assert_eq!(resumed(r#""moves": "h8 h9 i9", "offers": ["g7"]"#).step(), Step::Declare);
}

#[test]
fn a_single_offer_is_not_taraguchis_ten() {
    let keys = r#""opening": "taraguchi-10", "moves": "h8 h9 i9 i8 g7", "offers": ["g7"]"#;
    assert_eq!(one(format!("{{{keys}}}")).resume().unwrap().declared(), None);
}
