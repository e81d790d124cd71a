//! Connect Four's book, as a solve uses it.

use mnk::{
    Game, Limits, Player, Rules,
    solve::{Options, Solution, solve},
};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};

/// A position with so many stones, by random moves, whose score the book gives without a search.
fn random_entry(stones: usize, rng: &mut impl RngExt) -> (Game, Solution) {
    let options = Options::new().shortest(true).limits(Limits::new().nodes(1));
    loop {
        let mut game = Game::new(Rules::CONNECT4);
        while game.history().len() < stones && !game.status().is_over() {
            game.play(*game.legal_moves().choose(rng).unwrap()).unwrap();
        }
        let stored = solve(&game, &options).unwrap();
        if stored.book && stored.plies.is_some() {
            return (game, stored);
        }
    }
}

#[test]
fn a_search_finds_the_scores_of_a_sample_again() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(27);
    let options = Options::new().shortest(true).limits(Limits::new().book(false).threads(1));
    for stones in [8, 8, 9, 9, 10, 10, 10, 10, 11, 11] {
        let (game, stored) = random_entry(stones, &mut rng);
        let found = solve(&game, &options).unwrap();
        assert_eq!((found.value, found.plies), (stored.value, stored.plies), "{}", game.board());
        assert!(!found.book);
    }
}

#[test]
fn a_solve_uses_it_unless_a_proof_is_wanted() {
    let game = Game::new(Rules::CONNECT4);
    let options = Options::new().limits(Limits::new().nodes(10));
    let [plain, proved] = [false, true].map(|it| solve(&game, &options.clone().proof(it)).unwrap());
    assert_eq!((plain.book, plain.value.winner()), (true, Some(Player::One)));
    assert_eq!((proved.book, proved.value.as_str()), (false, "unknown"));
}
