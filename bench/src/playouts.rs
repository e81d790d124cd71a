//! Random games to the end on one thread, through the checked API, beside the `board-game` crate.

use std::hint::black_box;

use board_game::{board::Board, games::ttt::TTTBoard};
use mnk::{Game, Rules};
use peer_rand::SeedableRng as _;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::rate;

pub(crate) fn run() {
    // The peer takes an older `rand`, whose small generator is the same Xoshiro256++.
    let mut rng = peer_rand::rngs::SmallRng::seed_from_u64(1);
    let peer = rate(|| {
        let mut moves = 0;
        for _ in 0..1000 {
            let mut board = TTTBoard::default();
            while board.play_random_available_move(&mut rng).is_ok() {
                moves += 1;
            }
            black_box(board.outcome());
        }
        moves
    });
    println!("  board-game 3,3,3  {:6.1} million moves/s", peer / 1e6);

    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for name in ["3,3,3", "15,15,5", "200,200,5", "200,200,50"] {
        let mut game = Game::new(black_box(name).parse::<Rules>().expect("a valid game"));
        let ours = rate(|| {
            let mut moves = 0;
            while moves < 10_000 {
                moves += play_out(&mut game, &mut rng);
            }
            moves
        });
        println!("  mnk {name:<13} {:6.1} million moves/s  {:.2}x", ours / 1e6, ours / peer);
    }
}

/// Plays a new random game, and returns its length.
pub(crate) fn play_out(game: &mut Game, rng: &mut Xoshiro256PlusPlus) -> usize {
    game.reset();
    while let moves @ [_, ..] = game.legal_moves() {
        let cell = moves[rng.random_range(0..moves.len() as u32) as usize];
        game.play(cell).expect("a legal move");
    }
    black_box(game.status());
    game.history().len()
}
