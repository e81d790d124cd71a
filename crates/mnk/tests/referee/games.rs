//! Games, move by move.

use mnk::{Game, Player, Reason, Rules, Status};
use rand::{RngExt, seq::IndexedRandom};

use crate::{plain::Plain, rng, under_each_rule};

/// Plays a move on both referees, and checks that they agree.
fn play_both(game: &mut Game, plain: &mut Plain, cell: mnk::Cell) {
    let at = cell.row() * plain.rules.cols() + cell.col();
    plain.cells[at] = game.to_move().number();
    let expected = match Player::from_number(plain.winner_after(at)) {
        Some(winner) => Status::Win(winner),
        None if game.history().len() + 1 == plain.cells.len() => Status::Draw,
        None => Status::Pending,
    };
    assert_eq!(game.play(cell), Ok(expected), "{game:?}");
}

fn undo_both(game: &mut Game, plain: &mut Plain) {
    if let Some(cell) = game.undo() {
        plain.cells[cell.row() * plain.rules.cols() + cell.col()] = 0;
    }
}

#[test]
fn every_game_of_tictactoe() {
    /// Counts nodes, draws, and each player's wins.
    fn walk(game: &mut Game, plain: &mut Plain, counts: &mut [u32; 4]) {
        counts[0] += 1;
        if game.status().is_over() {
            counts[1 + usize::from(game.winner().map_or(0, Player::number))] += 1;
        }
        for cell in game.legal_moves().to_vec() {
            play_both(game, plain, cell);
            walk(game, plain, counts);
            undo_both(game, plain);
        }
    }
    let mut counts = [0; 4];
    walk(&mut Game::new(Rules::TICTACTOE), &mut Plain::new(Rules::TICTACTOE), &mut counts);
    assert_eq!(counts, [549_946, 46_080, 131_184, 77_904]);
}

#[test]
fn random_games_with_undo_and_reset() {
    let mut rng = rng(1);
    let small = [
        "1,1,1", "1,9,3", "9,1,3", "4,4,1", "2,2,2", "3,7,3", "7,3,4", "6,7,4", "2,12,5", "9,9,5",
        "15,15,5",
    ];
    let large = ["1,255,255", "255,1,4", "255,255,5", "255,255,255"];
    for rules in small.into_iter().chain(large).flat_map(under_each_rule) {
        let (mut game, mut plain) = (Game::new(rules), Plain::new(rules));
        for step in 0..(3 * rules.area()).max(8000) {
            match game.legal_moves().choose(&mut rng) {
                Some(&cell) if rng.random_ratio(3, 4) => play_both(&mut game, &mut plain, cell),
                None if rng.random_ratio(1, 4) => {
                    game.reset();
                    plain = Plain::new(rules);
                }
                _ => undo_both(&mut game, &mut plain),
            }
            if rules.area() < 300 || step % 20_000 == 0 {
                check_views(&game, &plain);
            }
        }
    }
}

fn check_views(game: &Game, plain: &Plain) {
    assert_eq!(game.board().cells(), plain.cells);
    let mut legal = game.legal_moves().to_vec();
    legal.sort();
    let open = game
        .board()
        .iter()
        .enumerate()
        .filter(|&(at, _)| plain.is_playable(at) && !game.status().is_over());
    assert!(open.map(|(_, (cell, _))| cell).eq(legal));

    let line = game.winning_line();
    assert_eq!(!line.is_empty(), game.reason() == Some(Reason::Line));
    if !line.is_empty() {
        assert!(
            line.len() >= game.rules().k()
                && line.is_sorted()
                && line.contains(game.history().last().unwrap())
        );
        assert!(line.iter().all(|&cell| game.board().get(cell) == game.winner()));
    }
}

#[test]
fn a_run_of_255_is_counted() {
    let mut game = Game::new("2,255,255".parse().unwrap());
    // From both ends, so that the last stone joins two long runs.
    let columns = (0..127).chain((127..255).rev());
    game.play_all(columns.flat_map(|col| [(0, col), (1, col)]).take(509)).unwrap();
    assert_eq!((game.winner(), game.winning_line().len()), (Some(Player::One), 255));
}
