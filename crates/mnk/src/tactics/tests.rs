//! Holds the incremental field against one built afresh, and its threats against the referee.

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};

use super::{Field, Threat};
use crate::{Cell, Game, Reason, Rule, Rules};

fn check(field: &Field, game: &mut Game) {
    let (fresh, mover) = (Field::of(game, || false).unwrap(), game.to_move());
    assert_eq!(field.hash(), fresh.hash(), "{game:?}");
    let mut wins = 0;
    for cell in game.legal_moves().to_vec() {
        let point = field.layout.point(cell);
        assert_eq!((field.layout.cell(point), field.shapes(point)), (cell, fresh.shapes(point)));
        for player in [mover, mover.opponent()] {
            let threat = field.threat(point, player);
            assert_eq!(threat, fresh.threat(point, player), "{game:?}");
            assert_eq!(field.fours(player).any(|four| four == point), threat.may_be_four());
        }
        game.play(cell).unwrap();
        assert_eq!(
            field.threat(point, mover) == Threat::Five,
            game.winner() == Some(mover),
            "{game:?}"
        );
        assert_eq!(
            field.is_forbidden(point),
            matches!(game.reason(), Some(Reason::Foul(_))),
            "{game:?}"
        );
        wins += usize::from(game.winner() == Some(mover));
        game.undo();
    }
    assert_eq!(field.count(mover, Threat::Five), wins);
}

#[test]
fn the_field_follows_random_play_and_undo() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(10);
    for name in ["3,3,3", "1,12,3", "12,1,4", "5,4,2", "6,7,4", "9,9,5", "9,11,7"] {
        for rules in Rule::ALL
            .iter()
            .filter(|&&rule| rule != Rule::Gravity)
            .filter_map(|&rule| name.parse::<Rules>().unwrap().with_rule(rule).ok())
        {
            let mut game = Game::new(rules);
            let mut field = Field::new(rules);
            for _ in 0..if rules.rule() == Rule::Renju { 2000 } else { 200 } {
                // Each player keeps to one half, so that long runs come about.
                let mut choices: Vec<Cell> =
                    (0..3).map(|_| *game.legal_moves().choose(&mut rng).unwrap()).collect();
                choices.sort_by_key(|cell| {
                    (cell.col() * 2 < rules.cols()) == (game.to_move().number() == 1)
                });
                if game.play(choices[0]).unwrap().is_over() {
                    game.undo();
                    for _ in 0..rng.random_range(0..=game.history().len()) {
                        game.undo();
                        field.undo();
                    }
                } else {
                    field.play(field.layout.point(choices[0]));
                }
                check(&field, &mut game);
            }
        }
    }
}
