//! Holds a judge that follows a field against one that sees its position afresh.

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};

use super::{
    Judge, MODEL, NETWORK,
    lines::{LINE_COUNT, LINES},
    network::Network,
    weights::Weights,
};
use crate::{Game, Rules, tactics::Field};

#[test]
fn the_judge_follows_random_play_and_undo() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(14);
    for rules in ["6,7,4", "9,12,5", "renju", "9,11,7"].map(|name| name.parse::<Rules>().unwrap()) {
        let (mut game, mut field) = (Game::new(rules), Field::new(rules));
        let (mut judge, mut scores) = (Judge::new(&MODEL, Some(&NETWORK), &field), Vec::new());
        for _ in 0..1000 {
            if game.status().is_over() || rng.random_bool(0.45) && !game.history().is_empty() {
                game.undo();
                field.undo();
                judge.retreat(&field);
            } else {
                let cell = *game.legal_moves().choose(&mut rng).unwrap();
                game.play(cell).unwrap();
                field.play(field.layout.point(cell));
            }
            if rng.random() {
                let fresh = Field::of(&game, || false).unwrap();
                let mut fresh_judge = Judge::new(&MODEL, Some(&NETWORK), &fresh);
                let (score, moves) = (judge.evaluate(&field), Vec::from_iter(field.candidates()));
                assert_eq!(score, fresh_judge.evaluate(&fresh), "{game:?}");
                assert_eq!(judge.policy(&field, &moves), fresh_judge.policy(&fresh, &moves));
                scores.push(score);
            }
        }
        assert!(scores.iter().any(|&score| score != scores[0]));
    }
}

#[test]
fn lines_share_a_number_where_they_cannot_differ() {
    let number = |cells: &str| {
        let codes = cells.chars().filter_map(|cell| ".XO#".find(cell));
        LINES.numbers[codes.rfold(0, |key, code| key << 2 | code)]
    };
    assert_eq!(number("..X. O..#"), number("#..O .X.."));
    assert_eq!(number("X.OX ...."), number("##OX ...."));
    assert_ne!(number("X.XX ...."), number("..XX ...."));
    assert!(LINES.numbers.iter().all(|&number| usize::from(number) < LINE_COUNT));
    assert!((0..).zip(&LINES.keys).all(|(at, &key)| LINES.numbers[usize::from(key)] == at));
    assert_eq!(LINES.keys.len(), LINE_COUNT);
}

#[test]
fn weights_of_another_version_or_length_are_refused() {
    let text = include_str!("shapes.txt");
    assert!(Weights::parse(text).is_some());
    assert!(Weights::parse(&text.replacen(" 1\n", " 2\n", 1)).is_none());
    assert!(Weights::parse(&text[..text.len() / 2]).is_none());

    let file = include_bytes!("network.bin");
    assert!(Network::parse(file).is_some());
    assert!(Network::parse(&[b"mnk-network 1", &file[13..]].concat()).is_none());
    assert!(Network::parse(&file[..file.len() - 1]).is_none());
}
