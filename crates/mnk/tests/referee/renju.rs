//! Forbidden moves.

use mnk::{Board, Cell, ErrorCode, Foul, Game, Move, Player, Reason, Rule, Rules};
use rand::RngExt;

use crate::{plain::Plain, rng};

fn position(black: &str, white: &str) -> Game {
    let mut cells = [0; 225];
    for (names, player) in [(black, 1), (white, 2)] {
        for mv in names.split_whitespace().map(|name| Move::from_name(name, 15).unwrap()) {
            cells[(mv.row() * 15 + mv.col()) as usize] = player;
        }
    }
    Game::from_board(Rules::RENJU, &Board::from_cells(15, 15, &cells).unwrap(), Some(Player::One))
        .unwrap()
}

#[test]
fn what_black_at_h8_does() {
    let foul = |foul| Some(Reason::Foul(foul));
    for (black, white, reason) in [
        ("f8 g8 h9 h10", "", foul(Foul::DoubleThree)),
        ("f8 g8 h9 h10", "h11", None),
        ("e8 f8 g8 h9 h10", "", None),
        ("e8 f8 g8 h9 h10 h11", "d8 h12", foul(Foul::DoubleFour)),
        ("h5 h7 h9 h11", "", foul(Foul::DoubleFour)),
        ("f8 g8 i8 j8 k8", "", foul(Foul::Overline)),
        ("f8 g8 i8 j8 k8 h9 h10 h11 h12", "", Some(Reason::Line)),
        // The row's only straight four is at g8, which makes five in the column.
        ("f8 i8 h7 h9 g4 g5 g6 g7", "g3", None),
        // Here g8 would be a double four.
        ("f8 i8 h7 h9 g4 g5 g6", "", None),
    ] {
        let mut game = position(black, white);
        game.play((7, 7)).unwrap();
        assert_eq!(game.reason(), reason, "{black}");
        assert_eq!(
            game.winner(),
            reason.map(|reason| if reason == Reason::Line { Player::One } else { Player::Two })
        );
        game.undo();
        assert_eq!(game.reason(), None);
    }
}

#[test]
fn only_a_pending_game_of_renju_has_forbidden_cells() {
    let game = position("f8 g8 h9 h10", "");
    assert_eq!(game.forbidden().len(), 1);
    assert_eq!(Game::from_board(Rules::GOMOKU, game.board(), None).unwrap().forbidden(), []);
    assert_eq!(position("f8 g8 h9 h10", "a1 b1 c1 d1 e1").forbidden(), []);
}

#[test]
fn forbidden_cells_match_the_definition_on_crowded_boards() {
    let (mut rng, rules) =
        (rng(3), "11,11,5".parse::<Rules>().unwrap().with_rule(Rule::Renju).unwrap());
    let mut fouls = 0;
    for _ in 0..1000 {
        let share = rng.random_range(15..40);
        let cell = |_| {
            [(share, 1), (share + 4, 2), (100, 0)]
                .iter()
                .find(|(limit, _)| rng.random_range(0..100) < *limit)
                .unwrap()
                .1
        };
        let plain = Plain { rules, cells: (0..121).map(cell).collect() };
        let game = Game::from_board(rules, &Board::from_cells(11, 11, &plain.cells).unwrap(), None);
        let Some(game) = game.ok().filter(|game| !game.status().is_over()) else { continue };
        let foul = |at: usize| {
            Some((Cell::new(at as u8 / 11, at as u8 % 11), plain.with(at, 1).foul(at)?))
        };
        let expected: Vec<_> =
            (0..121).filter(|&at| plain.cells[at] == 0).filter_map(foul).collect();
        assert_eq!(game.forbidden(), expected, "{game:?}");
        fouls += expected.len();
    }
    assert!(fouls > 500, "only {fouls} fouls were tried");
}

#[test]
fn a_lattice_of_threes_is_refused_and_not_followed_for_ever() {
    // In this repeating pattern, each three's test leads on to further threes.
    let tile = [[1, 1, 0, 0, 0, 0], [0, 1, 0, 1, 0, 0], [1, 0, 0, 0, 1, 0]];
    let cells: Vec<_> = (0..3600).map(|at| tile[at / 60 % 3][at % 6]).collect();
    let rules = "60,60,5".parse::<Rules>().unwrap().with_rule(Rule::Renju).unwrap();
    let mut game =
        Game::from_board(rules, &Board::from_cells(60, 60, &cells).unwrap(), Some(Player::One))
            .unwrap();
    let before = game.clone();
    assert_eq!(game.play((30, 32)).unwrap_err().code(), ErrorCode::TooLarge);
    assert_eq!(game, before);
}
