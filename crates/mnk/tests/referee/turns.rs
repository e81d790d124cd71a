//! Passes, opening rules, and ends off the board.

use std::collections::BTreeMap;

use mnk::{
    Action, Cell, ErrorCode, Game, LiveGame, Move, Opening, Player, Reason, Rules, Seat, Status,
    Step, Turn,
    record::{self, Format, Options, Record},
};
use rand::{RngExt, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};
use serde_test::{Configure, Token};

use crate::{plain::Plain, plain_openings::Arbiter, rng, under_each_rule};

/// The status after some turns, of which only the last can end the game.
fn plain_status(rules: Rules, turns: &[Turn]) -> (Vec<u8>, Status) {
    let mut plain = Plain::new(rules);
    let mut winner = 0;
    for (ply, cell) in turns.iter().enumerate().filter_map(|(ply, it)| Some((ply, it.cell()?))) {
        let at = cell.row() * rules.cols() + cell.col();
        plain.cells[at] = 1 + ply as u8 % 2;
        winner = plain.winner_after(at);
    }
    let is_drawn = turns.ends_with(&[Turn::Pass; 2]) || !plain.cells.contains(&0);
    let unless_won = if is_drawn { Status::Draw } else { Status::Pending };
    (plain.cells, Player::from_number(winner).map_or(unless_won, Status::Win))
}

#[test]
fn random_games_with_passes_and_each_way_back() {
    let mut rng = rng(26);
    let games = ["3,3,3", "4,5,4", "6,6,5"].into_iter().flat_map(under_each_rule);
    for rules in games.filter(|rules| rules.rule() != mnk::Rule::Gravity) {
        let (mut game, mut turns) = (Game::new(rules), Vec::new());
        for _ in 0..1000 {
            match (game.legal_moves().choose(&mut rng), rng.random_range(0..20)) {
                (Some(&cell), ..12) => {
                    game.play(cell).unwrap();
                    turns.push(Turn::Stone(cell));
                }
                (Some(_), ..16) => {
                    game.pass_turn().unwrap();
                    turns.push(Turn::Pass);
                }
                (None, ..4) => {
                    assert_eq!(game.pass_turn().unwrap_err().code(), ErrorCode::GameOver);
                    game.reset();
                    turns.clear();
                }
                (_, ..18) => assert_eq!(game.undo_turn(), turns.pop()),
                _ => {
                    let last_stone = turns.iter().rposition(|&turn| turn != Turn::Pass);
                    assert_eq!(game.undo(), last_stone.and_then(|ply| turns[ply].cell()));
                    turns.truncate(last_stone.unwrap_or(turns.len()));
                }
            }
            assert_eq!((game.board().cells().to_vec(), game.status()), plain_status(rules, &turns));
            assert_eq!(game.to_move().number(), 1 + turns.len() as u8 % 2);
            assert!(game.turns().eq(turns.iter().copied()) && game.plies() == turns.len());
            assert_eq!(game.reason() == Some(Reason::Passes), turns.ends_with(&[Turn::Pass; 2]));
        }
        let stored = serde_json::to_string(&game).unwrap();
        assert_eq!(serde_json::from_str::<Game>(&stored).unwrap(), game);
    }
}

#[test]
fn a_refused_pass_changes_nothing() {
    let mut game = Game::new(Rules::CONNECT4);
    assert_eq!(game.pass_turn().unwrap_err().code(), ErrorCode::Breach);
    let mut game = Game::new(Rules::GOMOKU);
    assert_eq!(game.play(Move::PASS.by(Player::Two)).unwrap_err().code(), ErrorCode::WrongTurn);
    let error = game.play_all([Move::PASS, Move::new(0, 0), Move::PASS, Move::new(0, 0)]);
    assert_eq!((error.unwrap_err().ply(), game), (Some(4), Game::new(Rules::GOMOKU)));
}

/// Mostly near the centre, where the limits and the symmetries are.
fn any_action(rng: &mut Xoshiro256PlusPlus) -> Action {
    let reach = *[0, 1, 1, 2, 2, 3, 5, 8].choose(rng).unwrap();
    let [row, col] = [0; 2].map(|_| 7 + rng.random_range(-reach..=reach));
    let cell = Move::new(row, col);
    match rng.random_range(0..100) {
        ..35 => Action::Place(cell),
        35..60 => Action::Offer(cell),
        60..70 => Action::Choose(cell),
        70..85 => Action::Declare(rng.random_range(0..14)),
        85..99 => *[Action::Swap, Action::Keep, Action::AddTwo, Action::Pass].choose(rng).unwrap(),
        _ => *[Action::Resign, Action::Timeout, Action::AgreeDraw].choose(rng).unwrap(),
    }
}

/// In the order of `legal_actions`.
fn listable_actions() -> Vec<Action> {
    let mut actions = vec![Action::Swap, Action::Keep, Action::AddTwo];
    actions.extend((0..14).map(Action::Declare));
    for on_cell in [Action::Place, Action::Offer, Action::Choose] {
        actions.extend((0..225).map(|cell| on_cell(Move::new(cell / 15, cell % 15))));
    }
    actions
}

#[test]
fn random_actions_get_the_answer_of_a_plain_arbiter() {
    let mut rng = rng(27);
    let mut done = BTreeMap::new();
    for &opening in Opening::ALL.iter().cycle().take(160) {
        let mut live = LiveGame::new(Rules::RENJU, opening).unwrap();
        let mut arbiters = vec![Arbiter::new(opening)];
        while live.game().plies() < 8 {
            let mut arbiter = arbiters.last().unwrap().clone();
            let mut listed = Vec::new();
            if rng.random_ratio(1, 12) {
                listed = live.legal_actions();
                let mut allowed = listable_actions();
                allowed.retain(|&action| arbiter.allows(arbiter.to_act(), action));
                assert_eq!(listed, allowed);
            }
            let action = listed.choose(&mut rng).copied().unwrap_or_else(|| any_action(&mut rng));
            let seat = if rng.random_ratio(1, 5) { live.to_act().other() } else { live.to_act() };

            let before = live.clone();
            let is_done = live.act(seat, action).is_ok();
            assert_eq!(is_done, arbiter.allows(seat, action), "{seat:?} {action:?} {before:?}");
            if !is_done {
                assert_eq!(live, before);
                continue;
            }
            *done.entry((opening.as_str(), action.kind())).or_insert(0) += 1;
            arbiter.note(action);
            assert_eq!(live.to_act(), arbiter.to_act());
            assert_eq!(live.holder(Player::One), arbiter.black);
            assert_eq!(live.step() == Step::Over, arbiter.is_over());
            check_stored(&live);
            if arbiter.is_over() || rng.random_ratio(1, 8) {
                assert_eq!((live.undo(), &live), (Some(action), &before));
            } else {
                arbiters.push(arbiter);
            }
        }
    }
    for rare in [("swap2", "add-two"), ("taraguchi-10", "choose"), ("soosyrv-8", "choose")] {
        assert!(done.contains_key(&rare), "{rare:?}");
    }
}

fn check_stored(live: &LiveGame) {
    let facts = |live: &LiveGame| {
        let actions: Vec<_> = live.actions().map(|(_, action)| action).collect();
        (live.game().clone(), live.status(), live.reason(), live.to_act(), live.task(), actions)
    };
    for format in [Format::Json, Format::Sgf] {
        let written = Record::from(live).write(format).unwrap();
        let again = record::read_one(&written.text, &Options::new()).unwrap().resume().unwrap();
        assert_eq!(facts(&again), facts(live), "{}", written.text);
        assert!(written.dropped.is_empty());
    }
}

fn renju_after(opening: Opening, actions: &str) -> LiveGame {
    let mut live = LiveGame::new(Rules::RENJU, opening).unwrap();
    for word in actions.split(' ') {
        let action = Move::from_name(word, 15).map(Action::Place);
        live.act(live.to_act(), action.or(Action::from_parts(word, None, None)).unwrap()).unwrap();
    }
    live
}

#[test]
fn offers_are_symmetric_by_the_shape_of_the_stones() {
    // A square of four stones, whose axis does not go through the centre.
    let mut live = renju_after(Opening::Rif, "h8 h9 i9 keep i8");
    let mut offer = |name| live.act(Seat::First, Action::Offer(Move::from_name(name, 15).unwrap()));
    offer("g7").unwrap();
    assert_eq!(offer("j10").unwrap_err().to_string(), "the offer j10 is symmetric to g7");
    assert_eq!(offer("g7").unwrap_err().code(), ErrorCode::Breach);
    offer("g10").unwrap();
}

#[test]
fn a_refusal_says_what_is_due() {
    let refusal = |live: &LiveGame, action| {
        let error = live.clone().act(live.to_act(), action).unwrap_err();
        error.to_string()
    };
    let [centre, corner, near] = [(7, 7), (14, 0), (8, 6)].map(Move::from);
    let live = renju_after(Opening::Rif, "h8");
    assert_eq!(
        (live.step().as_str(), &*live.task()),
        ("place", "place stone 2 within the central 3x3")
    );
    let astray = refusal(&live, Action::Place(corner));
    assert_eq!(astray, "stone 2 must be within the central 3x3, and a1 is not");
    assert_eq!(refusal(&live, Action::Place(Move::PASS)), "nobody may pass during the opening");
    assert!(refusal(&live, Action::Place(centre)).contains("already taken"));

    let mut live = renju_after(Opening::Rif, "h8 h9 i9 keep i8");
    live.act(Seat::First, Action::Offer(near)).unwrap();
    assert_eq!(refusal(&live, Action::Offer(near)), "g7 is offered already");
    live.act(Seat::First, Action::Offer(Move::new(5, 6))).unwrap();
    assert_eq!(refusal(&live, Action::Choose(corner)), "a1 was not offered");
    assert!(refusal(&live, Action::Choose(centre)).contains("already taken"));
    live.act(Seat::First, Action::Resign).unwrap();
    assert_eq!(live.task(), "do nothing more");
}

#[test]
fn a_live_game_goes_on_from_a_plain_one() {
    let mut game = Game::new(Rules::CONNECT4);
    game.play_column(3).unwrap();
    let mut live = LiveGame::from(game);
    live.act(Seat::Second, Action::Place(Move::in_column(3))).unwrap();
    let seats = Vec::from_iter(live.actions().map(|(seat, _)| seat.number()));
    assert_eq!(seats, [1, 2]);
    assert_eq!(live.undo(), Some(Action::Place(Move::new(4, 3))));
    assert_eq!([1, 2, 3].map(Seat::from_number), [Some(Seat::First), Some(Seat::Second), None]);
}

#[test]
fn an_action_takes_only_its_own_parts() {
    let cell = Some(Move::new(7, 7));
    assert_eq!(Action::from_parts("declare", None, Some(3)).unwrap().count(), Some(3));
    for (kind, cell, count, takes) in [
        ("declare", None, None, "takes a count"),
        ("place", cell, Some(3), "takes a cell"),
        ("swap", cell, None, "takes no cell and no count"),
    ] {
        let error = Action::from_parts(kind, cell, count).unwrap_err();
        assert!(error.to_string().ends_with(takes), "{error}");
    }
}

#[test]
fn only_a_pass_raises_the_version_of_a_stored_game() {
    let mut game = Game::new(Rules::GOMOKU);
    let version = |game: &Game| serde_json::to_value(game).unwrap()["mnk"].clone();
    game.play((7, 7)).unwrap();
    assert_eq!(version(&game), 1);
    game.pass_turn().unwrap();
    assert_eq!(version(&game), 3);
    assert_eq!(serde_json::from_str::<Turn>(r#""pass""#).unwrap(), Turn::Pass);
    assert!(serde_json::from_str::<Turn>(r#""swap""#).is_err());
}

#[test]
fn a_binary_format_stores_a_pass_as_a_cell_that_no_board_has() {
    for (turn, row, col) in [(Turn::Pass, 255, 255), (Turn::Stone(Cell::new(1, 2)), 1, 2)] {
        let tokens = [Token::Tuple { len: 2 }, Token::U8(row), Token::U8(col), Token::TupleEnd];
        serde_test::assert_tokens(&turn.compact(), &tokens);
    }
}

#[test]
fn a_game_ends_off_the_board_by_colour() {
    let mut live = renju_after(Opening::Swap, "h8 h9 i9 swap");
    assert_eq!(live.act(Seat::First, Action::Timeout), Ok(Status::Win(Player::One)));
    assert_eq!(Record::from(&live).tag("result"), Some("B+T"));
    let late = live.act(Seat::First, Action::Place(Move::new(0, 0)));
    assert_eq!(late.unwrap_err().code(), ErrorCode::GameOver);
}

#[test]
fn the_first_three_stones_have_one_of_26_names() {
    let name = |cells: [Cell; 3]| {
        let mut game = Game::new(Rules::RENJU);
        game.play_all(cells).ok().and_then(|()| game.opening_name())
    };
    let near = || (4..11).flat_map(|row| (4..11).map(move |col| Cell::new(row, col)));
    let pairs = near().flat_map(|second| near().map(move |third| [Cell::new(7, 7), second, third]));
    let mut counts = BTreeMap::new();
    pairs.filter_map(name).for_each(|name| *counts.entry(name).or_insert(0) += 1);
    assert_eq!((counts.len(), counts.values().sum::<i32>()), (26, 8 * 23));

    for (moves, expected) in
        [("h8 h9 h10", "D1"), ("h8 h9 h6", "D11"), ("h8 i9 i7", "I7"), ("h8 g7 j10", "I13")]
    {
        let record = record::read_one(moves, &Options::new().game(Rules::RENJU)).unwrap();
        assert_eq!(record.replay().unwrap().opening_name().unwrap(), expected);
    }
}

#[test]
fn only_a_usual_start_of_five_in_a_row_has_a_name() {
    let name = |keys: &str| {
        let record = record::read_one(format!("{{{keys}}}"), &Options::new()).unwrap();
        record.replay().unwrap().opening_name()
    };
    assert_eq!(name(r#""game": "5,5,5", "moves": "c3 c4 d4""#).unwrap(), "D4");
    for unusual in [
        r#""game": "5,5,5", "moves": "a1 c4 d4""#,
        r#""game": "5,5,4", "moves": "c3 c4 d4""#,
        r#""game": "5,5,5", "moves": "c3 c4 d4", "to_move": 2"#,
        r#""game": "5,5,5", "moves": "c3 pass c4 d4""#,
        r#""game": "5,5,5", "moves": "c3 c4 d4", "board": "XO.../...../...../...../.....""#,
        r#""game": "2,5,5", "moves": "c1 c2 d1", "rule": "gravity""#,
    ] {
        assert_eq!(name(unusual), None, "{unusual}");
    }
}

#[test]
fn an_opening_rule_has_several_spellings_and_needs_room() {
    for name in ["Soosõrv-8", "SOOSORV 8", "soosyrv8"] {
        assert_eq!(name.parse(), Ok(Opening::Soosyrv8));
    }
    assert_eq!("Long Pro".parse(), Ok(Opening::LongPro));
    for (opening, least) in [(Opening::Pro, 9), (Opening::Swap2, 5)] {
        let fits = |side, k| LiveGame::new(Rules::new(side, side, k).unwrap(), opening).is_ok();
        assert_eq!([fits(least, 4), fits(least - 1, 4), fits(least, 3)], [true, false, false]);
    }
    for rules in [Rules::CONNECT4, Rules::TICTACTOE, Rules::new(7, 15, 5).unwrap()] {
        assert_eq!(LiveGame::new(rules, Opening::Pro).unwrap_err().code(), ErrorCode::BadGame);
    }
}
