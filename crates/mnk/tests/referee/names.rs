//! The words that the referee prints and reads: names, messages and JSON.

use std::hash::{BuildHasher, RandomState};

use mnk::{Board, Cell, Error, Foul, Game, Move, Player, Reason, Rule, Rules, Status, classic};
use serde_json::json;

fn from_cells(game: &str, cells: &[u8]) -> Result<Game, Error> {
    let rules: Rules = game.parse()?;
    Game::from_board(rules, &Board::from_cells(rules.rows(), rules.cols(), cells)?, None)
}

#[test]
fn names() {
    let rules: Vec<_> = Rule::ALL.iter().map(Rule::to_string).collect();
    assert_eq!(rules, ["free", "exact", "renju", "caro", "caro-exact", "gravity"]);
    for (name, rule) in [
        ("Freestyle", Rule::Free),
        ("free style", Rule::Free),
        ("standard", Rule::Exact),
        (" CARO_EXACT", Rule::CaroExact),
    ] {
        assert_eq!(name.parse(), Ok(rule));
    }
    let games = ["Tic-Tac-Toe", "tictactoe", "gomoku", "renju"].map(|name| name.parse().unwrap());
    assert_eq!([Rules::TICTACTOE, Rules::TICTACTOE, Rules::GOMOKU, Rules::RENJU], games);

    let fouls = [Foul::Overline, Foul::DoubleFour, Foul::DoubleThree];
    assert_eq!(fouls.map(|foul| foul.to_string()), ["overline", "double-four", "double-three"]);
    let reasons = [Reason::Line, Reason::Foul(Foul::Overline)];
    assert_eq!(reasons.map(Reason::as_str), ["line", "overline"]);
    let statuses = [Status::Pending, Status::Win(Player::Two), Status::Draw];
    assert_eq!(statuses.map(Status::as_str), ["pending", "win", "draw"]);
}

#[test]
fn messages_name_the_place_and_the_cause() {
    let long = "é".repeat(40).parse::<Rule>().unwrap_err();
    assert_eq!(long.to_string(), format!("\"{}\"... is not a rule", "é".repeat(32)));
    for (error, message) in [
        (from_cells("2,3,2", &[0; 5]).err(), "a 2x3 board has 6 cells, not 5"),
        (from_cells("2,3,2", &[0, 0, 0, 0, 0, 3]).err(), "cell [1, 2] holds 3, not 0, 1 or 2"),
        (
            from_cells("2,3,3", &[1, 1, 1, 2, 2, 2]).err(),
            "both players hold a line: X from a2 to c2, and O from a1 to c1",
        ),
        (classic::tictactoe([[-5, 7]]).err(), "move 1 (h8): [-5, 7] is off the 3x3 board"),
        (classic::tictactoe([[3, 0]]).err(), "move 1: [3, 0] is off the 3x3 board"),
        (classic::get_winner(&[0; 8]).err(), "8 cells do not make a square board"),
        ("\u{1b}".parse::<Rules>().err(), r#""\u{1b}" is not a game"#),
    ] {
        assert_eq!(error.unwrap().to_string(), message);
    }
    let why = from_cells("1,3,3", &[1, 1, 0]).unwrap().unreachable().unwrap();
    assert_eq!(why.to_string(), "X has 2 and O has 0, but X must have as many marks or one more");
}

#[test]
fn errors_and_moves_as_json() {
    let error = classic::tictactoe([[0, 0], [1, 1], [0, 0]]).unwrap_err();
    let expected = json!({
        "code": "occupied",
        "message": "move 3 (a3): [0, 0] is already taken by X",
        "ply": 3,
        "hint": "look for a repeated or mistyped move",
    });
    assert_eq!((json!(error), error.code().to_string()), (expected, "occupied".to_owned()));
    let moves = [Move::new(-1, 2), Move::new(3, 4).by(Player::Two)];
    assert_eq!(json!(moves), json!([[-1, 2], [3, 4, 2]]));
}

#[test]
fn games_print_and_hash_by_what_they_hold() {
    let empty = Game::new("2,3,3".parse().unwrap());
    let mut game = empty.clone();
    game.play(Cell::new(1, 2)).unwrap();
    assert_eq!(game.to_string(), "...\n..X");
    assert!(format!("{game:?}").contains(r#"board: ".../..X""#));
    assert_eq!(json!(game)["board"], json!(null));
    let hasher = RandomState::new();
    assert_ne!(hasher.hash_one(&game), hasher.hash_one(&empty));
}

#[test]
fn only_under_gravity_does_a_column_name_a_move() {
    let (falling, free) = (mnk::Rules::CONNECT4, mnk::Rules::GOMOKU);
    for name in ["4", "d", "D"] {
        assert_eq!(falling.move_named(name).unwrap(), mnk::Move::in_column(3));
        assert!(free.move_named(name).is_err());
    }
    assert_eq!(falling.move_named("d1").unwrap(), mnk::Move::new(5, 3));
    assert!(falling.move_named("abc").is_err());
}
