//! What each version of a stored format looks like. The files beside this one are never edited.

use std::time::Duration;

use mnk::{
    Game, Player, Rule,
    record::{self, Format, Options},
    solve::{Parts, Value, solve_in_parts},
    verify::verify,
};

#[test]
fn records_of_version_1_open_whole() {
    let (json, sgf, csv) =
        (include_str!("record-1.json"), include_str!("record-1.sgf"), include_str!("record-1.csv"));
    for text in [json, sgf, csv] {
        let record = record::read_one(text, &Options::new()).unwrap();
        let (game, rules) = (record.replay().unwrap(), record.rules());
        assert_eq!((rules.to_string().as_str(), rules.rule()), ("7,9,4", Rule::Exact));
        assert!(game.to_string().starts_with("X........\n.O.......\n..O......\n...X.....\n"));
        assert_eq!(
            (game.history().len(), record.tag("white"), record.tag("result")),
            (2, Some("=Second"), Some("B+R"))
        );
        let again = record.write(Format::Sgf).unwrap().text;
        assert!(again.contains("C[start]"));
        assert!(
            text == csv || again.contains("SO[club]") && again.contains("C[main])(;B[ee];W[ff])")
        );
    }
    assert_eq!(serde_json::from_str::<Game>(json).unwrap().to_move(), Player::Two);
}

#[test]
fn markup_of_version_1_opens_whole() {
    let record = record::read_one(include_str!("markup-1.json"), &Options::new()).unwrap();
    let text = record.write(Format::Sgf).unwrap().text;
    assert!(text.ends_with("(;B[hh]BL[9.5]LB[aa:A][bb:B])(;B[aa]BM[1]))\n"), "{text}");
}

#[test]
fn proofs_of_version_1_hold() {
    assert_eq!(verify(include_bytes!("win-1.proof")).unwrap().winner, Some(Player::One));
    assert_eq!(verify(include_bytes!("draw-1.proof")).unwrap().winner, None);
}

#[test]
fn proofs_of_version_2_hold() {
    let claim = verify(include_bytes!("win-2.proof")).unwrap();
    assert_eq!((claim.winner, claim.steps), (Some(Player::One), 122));
    let claim = verify(include_bytes!("win-2-free.proof")).unwrap();
    assert_eq!((claim.winner, claim.steps), (Some(Player::One), 73));
}

#[test]
fn proofs_of_version_4_hold() {
    let claim = verify(include_bytes!("win-4.proof")).unwrap();
    assert_eq!((claim.winner, claim.steps), (Some(Player::One), 5058));
    let claim = verify(include_bytes!("win-4-exact.proof")).unwrap();
    assert_eq!((claim.winner, claim.steps), (Some(Player::Two), 130));
}

#[test]
fn records_of_version_2_and_proofs_of_version_3_hold_gravity() {
    let (json, sgf, csv) =
        (include_str!("record-2.json"), include_str!("record-2.sgf"), include_str!("record-2.csv"));
    for text in [json, sgf, csv] {
        let game = record::read_one(text, &Options::new()).unwrap().replay().unwrap();
        assert_eq!(game.rules(), mnk::Rules::CONNECT4);
        assert!(game.to_string().ends_with("...O...\n..OXX.."));
    }
    let claim = verify(include_bytes!("win-3.proof")).unwrap();
    assert_eq!((claim.winner, claim.steps), (Some(Player::One), 247));
}

#[test]
fn records_of_version_3_hold_passes_and_openings() {
    let (json, sgf, csv) =
        (include_str!("record-3.json"), include_str!("record-3.sgf"), include_str!("record-3.csv"));
    for text in [json, sgf, csv] {
        let live = record::read_one(text, &Options::new()).unwrap().resume().unwrap();
        assert_eq!((live.game().plies(), live.game().history().len()), (6, 5));
        assert_eq!(live.reason(), Some(mnk::Reason::Resignation));
        let opening = (live.opening(), live.holder(Player::One), live.offers().len());
        assert!(text == csv || opening == (Some(mnk::Opening::Soosyrv8), mnk::Seat::Second, 2));
    }
}

#[test]
fn notes_of_version_1_shorten_a_solve() {
    let nodes = |files: Vec<Vec<u8>>| {
        let mut parts = Parts {
            files,
            refuse: &mut |_, cause| panic!("{cause}"),
            keep: &mut |_, _| {},
            every: Duration::from_secs(1000),
        };
        let game = Game::new("4,7,4".parse().unwrap());
        let solution = solve_in_parts(&game, &Default::default(), &mut parts, &mut |_| {}).unwrap();
        assert_eq!(solution.value, Value::Draw);
        solution.nodes
    };
    assert!(nodes(vec![include_bytes!("draw-1.notes").to_vec()]) < nodes(Vec::new()));
}

#[test]
fn a_puzzle_keeps_its_kind_and_its_solutions() {
    let record = record::read_one(include_str!("puzzle-1.sgf"), &Options::new()).unwrap();
    assert_eq!((record.tag("MNKK"), record.tag("MNKG")), (Some("fours"), Some("easy")));
    assert_eq!(record.replay().unwrap().to_string(), "...\nXXO\n.O.");
    let tree = record.tree();
    assert_eq!(tree.children(record::Node::ROOT).filter_map(|node| tree.move_at(node)).count(), 2);
}
