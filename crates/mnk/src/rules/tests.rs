//! Holds what the solver and the checker take for granted about fouls against the whole test for one.

use std::array::from_fn;

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};

use super::{Board, Cell, DIRECTIONS, Effect, Player, foul, foul_and_grounds};

const SIDE: usize = 11;
const MIDDLE: Cell = Cell::new(5, 5);

/// Black has most of the stones, so that fouls are common. The middle is empty.
fn crowded(rng: &mut impl RngExt) -> Board {
    let (black, white) = (rng.random_range(0.15..0.5), rng.random_range(0.0..0.15));
    let cells: [u8; SIDE * SIDE] = from_fn(|_| match rng.random::<f64>() {
        chance if chance < black => 1,
        chance if chance < black + white => 2,
        _ => 0,
    });
    let mut board = Board::from_cells(SIDE, SIDE, &cells).unwrap();
    board.set(MIDDLE, None);
    board
}

fn is_plainly_allowed(board: &Board) -> bool {
    let effect = |(down, right): (i32, i32)| {
        let steps = [-5, -4, -3, -2, -1, 1, 2, 3, 4, 5];
        Effect::among(steps.map(|step| board.at(5 + step * down, 5 + step * right) == 1))
    };
    Effect::is_plainly_allowed(DIRECTIONS.map(effect))
}

#[test]
fn a_verdict_on_a_foul_rests_on_its_grounds_alone() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(33);
    let (mut fouls, mut plain) = (0, 0);
    for _ in 0..3000 {
        let board = crowded(&mut rng);
        let Ok((verdict, grounds)) = foul_and_grounds(&board, MIDDLE) else { continue };
        assert_eq!(Ok(verdict), foul(&board, MIDDLE), "{board}");
        if is_plainly_allowed(&board) {
            assert_eq!((verdict, grounds.len()), (None, 0), "{board}");
            plain += 1;
        }
        fouls += usize::from(verdict.is_some());

        let mut changed = board.clone();
        for (cell, stone) in board.iter() {
            let choices = match (verdict, stone) {
                _ if cell == MIDDLE || grounds.contains(&cell) => continue,
                (Some(_), _) => &[None, Some(Player::One), Some(Player::Two)][..],
                (None, Some(Player::One)) => continue,
                (None, _) => &[None, None, None, Some(Player::Two)],
            };
            changed.set(cell, *choices.choose(&mut rng).unwrap());
        }
        let is_foul = foul(&changed, MIDDLE).unwrap().is_some();
        assert_eq!(is_foul, verdict.is_some(), "{board}\n\n{changed}");
    }
    assert!(fouls > 300 && plain > 300, "{fouls} fouls, and {plain} plain moves");
}
