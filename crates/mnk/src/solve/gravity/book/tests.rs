//! A test here that called `solve` would compile all searches a second time. Those are in `tests/solver/book.rs`.

use super::{
    BOOK,
    entries::{Book, Entry, MOST_STONES, key},
    maker::{MOST_BYTES, after_each_move, early_positions},
    score,
    writing::{ALL_THROUGH, file_within},
};
use crate::{Board, Game, Rules, solve::gravity::score::Bounds};

const FILE: &[u8] = include_bytes!("book.bin");

fn entries(book: &Book) -> Vec<(u64, Entry)> {
    book.keys.iter().copied().zip(book.entries.iter().copied()).collect()
}

/// The scores that the book or the rules give the moves, for the player who makes them.
fn scores_of_moves(game: &Game) -> Vec<Option<i32>> {
    let of_move = |after: Game| match after.winner() {
        Some(_) => Some(Bounds::of(game).at_most),
        None => score(&after).map(|score| -score),
    };
    after_each_move(game).map(of_move).collect()
}

/// The position that a key stands for.
fn position(key: u64) -> Game {
    let stones = (key.ilog2() as usize - 7) / 2;
    let shape = format!("{:b}", key >> stones);
    let mut colours = (0..stones).rev().map(|bit| key >> bit & 1 == 1);
    let mut rows = [[0; 7]; 6];
    for (col, column) in shape[1..].split_terminator('0').enumerate() {
        for row in rows.iter_mut().rev().take(column.len()) {
            let is_movers = colours.next().unwrap();
            row[col] = if is_movers == stones.is_multiple_of(2) { 1 } else { 2 };
        }
    }
    let board = Board::from_cells(6, 7, rows.as_flattened()).unwrap();
    Game::from_board(Rules::CONNECT4, &board, None).unwrap()
}

#[test]
fn each_entry_agrees_with_its_moves() {
    for (stored, entry) in entries(&BOOK) {
        let game = position(stored);
        assert_eq!(key(&game), Some(stored));
        let moves = scores_of_moves(&game);
        let best = moves.iter().flatten().copied().max();
        if moves.contains(&None) {
            assert!(best <= Some(entry.score.into()), "{}", game.board());
        } else {
            assert_eq!(best, Some(entry.score.into()), "{}", game.board());
        }
    }
}

#[test]
fn it_holds_every_early_position_within_its_size() {
    let positions = early_positions();
    assert_eq!(positions[ALL_THROUGH].len(), 91_295);
    assert!(positions.iter().flatten().all(|game| score(game).is_some()));
    assert!(FILE.len() <= MOST_BYTES);
}

#[test]
fn a_smaller_file_gives_up_the_quickest_late_entries() {
    let entry = |score, effort| Entry { score, effort };
    let late = 1 << (2 * MOST_STONES);
    let all = vec![(late + 1, entry(-18, 5)), (late, entry(3, 1)), (200, entry(18, 0))];
    let whole = file_within(usize::MAX, all.clone());
    let kept = |file: &[u8]| {
        let entries = entries(&Book::from_bytes(file).unwrap());
        entries.into_iter().map(|(key, it)| (key, it.score, it.effort)).collect::<Vec<_>>()
    };
    assert_eq!(kept(&whole), [(200, 18, 0), (late, 3, 1), (late + 1, -18, 5)]);
    assert_eq!(kept(&file_within(whole.len() - 1, all)), [(200, 18, 0), (late + 1, -18, 5)]);
    assert!(Book::from_bytes(&whole[..whole.len() - 1]).is_none());
}

#[test]
fn it_holds_no_other_game() {
    assert_eq!(score(&Game::new("7,6,4".parse().unwrap())), None);
}
