//! Batch verdicts on one thread, beside a plain scan of every window and a sum of the same bytes.

use std::hint::black_box;

use mnk::{Game, Rules, batch};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::{playouts::play_out, rate};

pub(crate) fn run() {
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().expect("a thread");
    for rules in [Rules::TICTACTOE, Rules::GOMOKU] {
        let (cells, windows) = (boards(rules), windows(rules));
        let count = cells.len() / rules.area();
        let scan = || {
            cells
                .chunks(rules.area())
                .map(|board| plain(board, &windows, rules.k()))
                .collect::<Vec<_>>()
        };
        let judge = || batch::judge(rules, black_box(&cells)).expect("whole boards");
        assert!(judge().into_iter().map(|outcome| outcome as u8).eq(scan()));

        let scalar = rate(|| black_box(scan()).len());
        let ours = one_thread.install(|| rate(|| black_box(judge()).len()));
        let threaded = rate(|| black_box(judge()).len());
        let sum = rate(|| {
            black_box(black_box(&cells).iter().fold(0_u8, |sum, &cell| sum.wrapping_add(cell)));
            count
        });
        println!(
            "  {rules}: {:.1} million boards/s; {:.1}x the plain scan, {:.2}x the sum; {:.1} million on all cores",
            ours / 1e6,
            ours / scalar,
            ours / sum,
            threaded / 1e6,
        );
    }
}

/// 16 MB of positions from random games: half at their end, half at a random move.
fn boards(rules: Rules) -> Vec<u8> {
    let (mut game, mut rng, mut cells) =
        (Game::new(rules), Xoshiro256PlusPlus::seed_from_u64(2), Vec::new());
    while cells.len() < 16 << 20 {
        let length = play_out(&mut game, &mut rng);
        if rng.random() {
            (0..rng.random_range(0..=length)).for_each(|_| _ = game.undo());
        }
        cells.extend(game.board().cells());
    }
    cells
}

/// The first cell and the step of each window.
fn windows(rules: Rules) -> Vec<(usize, usize)> {
    let (rows, cols, reach) = (rules.rows(), rules.cols(), rules.k() - 1);
    let mut windows = Vec::new();
    for cell in 0..rules.area() {
        let (down, right, left) =
            (cell / cols + reach < rows, cell % cols + reach < cols, cell % cols >= reach);
        let steps = [(right, 1), (down, cols), (down && right, cols + 1), (down && left, cols - 1)];
        windows.extend(steps.into_iter().filter(|(fits, _)| *fits).map(|(_, step)| (cell, step)));
    }
    windows
}

fn plain(board: &[u8], windows: &[(usize, usize)], k: usize) -> u8 {
    let mut winners = 0;
    for &(first, step) in windows {
        if board[first] != 0 && (1..k).all(|n| board[first + n * step] == board[first]) {
            winners |= board[first];
        }
    }
    match winners {
        0 if board.contains(&0) => 0,
        0 => 3,
        3 => 4,
        winner => winner,
    }
}
