//! The checker accepts no proof of a wrong value.

use mnk::{
    Limits, Rule,
    solve::{Options, solve},
    verify::verify,
};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};

use crate::{empty, game, proved};

/// Adds a valid checksum, so that only the checker's reasoning stands in the way.
pub(crate) fn sealed(mut bytes: Vec<u8>) -> Vec<u8> {
    let sum = bytes
        .iter()
        .fold(0x811c_9dc5_u32, |hash, &byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193));
    bytes.extend(sum.to_le_bytes());
    bytes
}

#[test]
fn every_cut_and_every_changed_byte_is_refused() {
    let proof = proved(&empty("3,3,3"), Limits::new()).proof.unwrap();
    for at in 0..proof.len() {
        assert!(verify(&proof[..at]).unwrap_err().offset <= at);
        for bit in 0..8 {
            let mut altered = proof.clone();
            altered[at] ^= 1 << bit;
            assert!(verify(&altered).is_err(), "byte {at}");
        }
    }
    assert!(verify(&[&proof[..], &[0]].concat()).is_err());
}

#[test]
fn no_altered_proof_shows_a_wrong_value() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(9);
    let starts = [
        ("3,3,3", "a1"),
        ("3,3,3", "a1 b1"),
        ("3,4,3", "b2"),
        ("4,4,4", "b2 c2 b3 a1"),
        ("1,9,3", "e1"),
        ("2,7,5", "c1 a2 d1 b2"),
    ];
    let (mut accepted, mut refused) = (0, 0);
    for ((rules, moves), &rule) in starts.into_iter().flat_map(|start| {
        Rule::ALL.iter().filter(|&&rule| rule != Rule::Gravity).map(move |rule| (start, rule))
    }) {
        if rule == Rule::Renju && !rules.ends_with('5') {
            continue;
        }
        let mut proof = proved(&game(rules, rule, moves), Limits::new()).proof.unwrap();
        proof.truncate(proof.len() - 4);
        let lines: Vec<_> = proof.splitn(4, |&byte| byte == b'\n').collect();
        for _ in 0..1500 {
            let (mut position, mut claim, mut body) =
                (lines[1].to_vec(), lines[2], lines[3].to_vec());
            for _ in 0..rng.random_range(1..4) {
                let (mark, at) =
                    (rng.random_range(0..position.len()), rng.random_range(0..body.len().max(1)));
                match rng.random_range(0..12) {
                    0 => claim = [&b"X wins"[..], b"O wins", b"draw"].choose(&mut rng).unwrap(),
                    1 if !body.is_empty() => body[at] = rng.random_range(0..12),
                    2 => {
                        _ = body.splice(
                            at..body.len().min(at + rng.random_range(0..4)),
                            [rng.random_range(0..9)],
                        )
                    }
                    _ if b"XO.".contains(&position[mark]) => {
                        position[mark] = *b"XO.".choose(&mut rng).unwrap()
                    }
                    _ => {}
                }
            }
            match verify(&sealed([lines[0], &position, claim, &body].join(&b'\n'))) {
                Ok(claim) => {
                    assert_eq!(
                        claim.winner,
                        solve(&claim.game, &Options::new()).unwrap().value.winner(),
                        "{claim:?}"
                    );
                    accepted += usize::from(position != lines[1]);
                }
                Err(_) => refused += 1,
            }
        }
    }
    assert!(accepted > 100 && refused > 10_000, "{accepted} accepted, {refused} refused");
}

/// Each lemma, just outside the conditions under which it holds.
#[test]
fn each_lemma_has_its_bounds() {
    let (pairing, steal): (&[u8], &[u8]) = (&[5, 2, 0, 1], &[6]);
    let cases: [(_, _, &[&[u8]], _); _] = [
        ("1,2,2 free .. X", "draw", &[steal, pairing], None),
        ("1,2,2 exact .. X", "draw", &[steal, pairing], Some("stealing")),
        ("1,3,2 free ..O X", "draw", &[steal], Some("stealing")),
        ("1,2,2 free .. X", "X wins", &[steal], Some("stealing")),
        ("1,2,2 free .. X", "O wins", &[pairing], Some("blocking does not win")),
        ("1,2,2 free .. X", "draw", &[pairing], Some("does not fit")),
        ("1,3,2 free ... X", "draw", &[steal, pairing], Some("holds no pair")),
        ("1,3,2 free ... X", "draw", &[steal, &[5, 4, 0, 1, 1, 2]], Some("not disjoint")),
        ("1,3,2 free ... X", "draw", &[steal, &[5, 2, 1, 1]], Some("not disjoint")),
        // The potential is 1/2, and the middle cell adds as much.
        ("1,3,2 free ... X", "draw", &[steal, &[4]], Some("too high")),
        ("1,7,5 renju ....... O", "draw", &[&[4]], Some("forbidden")),
        ("1,3,2 free ... X", "X wins", &[&[3, 1, 1]], None),
        ("1,3,2 free ... X", "X wins", &[&[3, 1, 0]], Some("fours do not win")),
        ("1,5,2 free ....O X", "X wins", &[&[3, 1, 1]], Some("fours do not win")),
        ("1,3,2 free X.. O", "X wins", &[&[2, 0, 0]], Some("the reply b1 has no answer")),
        ("1,3,2 free ... X", "X wins", &[&[7]], Some("not proved before")),
        // O has two turns, so the one window is not live and needs no pair.
        ("1,3,3 free ... O", "draw", &[&[5, 0], steal], None),
        // The second reply mirrors the first, which counts only if that was kept.
        ("1,5,2 free ..X.. O", "X wins", &[&[2, 0, 2, 1, 129, 3, 3, 7]], None),
        ("1,5,2 free ..X.. O", "X wins", &[&[2, 0, 2, 1, 1, 3, 3, 7]], Some("not proved before")),
        ("1,3,2 free X.. X", "X wins", &[&[1, 1]], None),
        ("1,3,2 free X.. O", "O wins", &[&[1, 2, 2, 0, 1, 1]], Some("the game is lost")),
        ("1,2,2 free X. O", "O wins", &[&[1, 1]], Some("the game is drawn")),
        ("2,3,2 free XX./... O", "O wins", &[], Some("the game is lost")),
        ("2,3,2 free X../... X b2", "X wins", &[], None),
        ("2,3,2 free ... X", "draw", &[], Some("no valid position")),
        ("2,3,2 free .../... X a1 b1", "draw", &[], Some("no valid position")),
        ("1,3,2 free X.. O", "draw", &[&[5, 2, 0, 1]], Some("not disjoint and empty")),
        ("1,3,2 free X.. O", "draw", &[&[5, 2, 1, 0]], Some("not disjoint and empty")),
        ("1,3,2 free X.. O", "draw", &[&[5, 1, 1]], Some("one cell")),
        ("2,3,3 free OOX/X.X O", "X wins", &[&[2, 0, 0]], Some("the reply b1 has no answer")),
    ];
    for (position, claim, steps, cause) in cases {
        let header = format!("mnk-proof 1\n{position}\n{claim}\n");
        let flaw = verify(&sealed([header.as_bytes(), &steps.concat()].concat())).err();
        assert_eq!(flaw.is_some(), cause.is_some(), "{position}: {flaw:?}");
        assert!(
            flaw.iter().zip(cause).all(|(flaw, cause)| flaw.cause.contains(cause)),
            "{position}: {flaw:?}"
        );
    }
}

#[test]
fn a_claim_counts_its_steps_and_a_later_version_is_named() {
    let proof =
        |version| sealed(format!("mnk-proof {version}\n1,2,2 free .. X\ndraw\n\x06\x04").into());
    assert_eq!(verify(&proof(1)).unwrap().steps, 2);
    assert!(verify(&proof(5)).unwrap_err().cause.contains("only versions 1 to 4"));
}

#[test]
fn cells_with_high_numbers_are_written_and_read() {
    let proof =
        proved(&game("32,32,4", Rule::Free, "z4 a32 aa4 a30"), Limits::new()).proof.unwrap();
    assert!(proof.contains(&242));
    assert_eq!(verify(&proof).unwrap().winner, Some(mnk::Player::One));
}

/// Above 20x20 the solver takes its wins by fours from the line patterns, and not from bit sets.
#[test]
fn wins_on_a_large_board_have_valid_proofs_under_every_rule() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(22);
    for &rule in Rule::ALL.iter().filter(|&&rule| rule != Rule::Gravity) {
        let (rules, mut long_wins) =
            (mnk::Rules::new(22, 22, 5).unwrap().with_rule(rule).unwrap(), 0);
        for _ in 0..40 {
            let mut game = mnk::Game::new(rules);
            (0..26).for_each(|_| _ = game.play([(); 2].map(|()| rng.random_range(1..9))));
            let options = Options::new().proof(true).limits(Limits::new().nodes(600));
            let solution = solve(&game, &options).unwrap();
            if let Some(proof) = solution.proof {
                let claim = verify(&proof).unwrap_or_else(|flaw| panic!("{flaw}: {game:?}"));
                assert_eq!(claim.winner, solution.value.winner());
                long_wins += usize::from(solution.line.len() > 4);
            }
        }
        assert!(long_wins >= 8, "{rule}: {long_wins}");
    }
}

/// Each rule of version 2, just outside the conditions under which it holds. O is to move.
#[test]
fn each_rule_of_zones_has_its_bounds() {
    // The answers: a win at once, by a four on a cell, and the three that only a listed reply can have.
    let (now, by, foul, mirror, cited) =
        (&[4, 0][..], |cell| [4, 1, cell], &[1][..], &[2][..], &[3][..]);
    let cases: [(_, &[&[u8]], _); _] = [
        ("1,5,3 free .XX..", &[now, &[0]], Some("has no answer")),
        ("1,5,3 free .XX..", &[now, &[2, 0], now, &[3], now], None),
        ("1,5,3 free .XX..", &[now, &[2, 0], now, &[0], now], Some("listed twice")),
        ("1,5,3 free .XX..", &[now, &[2, 0], now, &[3], foul], Some("is no foul")),
        ("1,5,3 free .XX..", &[now, &[2, 0], now, &[3], cited], Some("no part proves")),
        ("1,5,3 free .XX..", &[now, &[2, 0], now, &[3], mirror], Some("mirrors no other")),
        ("1,4,3 free .XX.", &[now, &[2, 0], now, &[3], mirror], None),
        ("1,4,3 free .XX.", &[now, &[2, 0], mirror, &[3], mirror], Some("mirrors no other")),
        ("1,4,3 free .XX.", &[cited, &[0]], Some("only a listed reply")),
        ("1,4,3 free .XX.", &[&[5, 0], &[0]], Some("not in this part")),
        ("1,4,3 free .XX.", &[&by(0), &[0]], Some("go on after")),
        ("1,4,3 free .XX.", &[now, &[1, 4], now], Some("no cell 4")),
        ("1,7,3 free .XX..OO", &[now, &[2, 0], now, &[3], now], Some("wins at once")),
        ("1,6,3 exact .XX..X", &[now, &[2, 0], now, &[3], now], None),
        ("1,5,3 exact .XX.X", &[now, &[2, 0], now, &[3], now], Some("fours do not win")),
        // One more stone in the lower row would give O a threat, and so a move to spare.
        (
            "2,5,3 free ..X../O...X",
            &[&by(1), &[4, 0], &by(3), &[1], now, &[3], now, &[4], &by(1)],
            Some("has no answer"),
        ),
    ];
    for (position, replies, cause) in cases {
        let cells = position.rsplit(' ').next().unwrap().replace('/', "");
        let mut part = vec![0];
        for mark in ['X', 'O'] {
            part.push(cells.matches(mark).count() as u8);
            part.extend(cells.match_indices(mark).map(|(cell, _)| cell as u8));
        }
        part.extend([&[3][..], &replies.concat()].concat());
        let header = format!("mnk-proof 2\n{position} O\nX wins\n");
        let length = (part.len() as u32).to_le_bytes();
        let flaw = verify(&sealed([header.as_bytes(), &length, &part, &[0; 4]].concat())).err();
        assert_eq!(flaw.is_some(), cause.is_some(), "{position}: {flaw:?}");
        assert!(
            flaw.iter().zip(cause).all(|(flaw, cause)| flaw.cause.contains(cause)),
            "{position}: {flaw:?}"
        );
    }
}

#[test]
fn a_proof_in_parts_is_of_a_pending_game_and_names_the_byte_of_its_flaw() {
    let flaw = |position: &str| {
        let header = format!("mnk-proof 2\n{position}\nO wins\n");
        let part = [4, 0, 0, 0, 0, 0, 0, 9, 0, 0, 0, 0];
        let flaw = verify(&sealed([header.as_bytes(), &part].concat())).unwrap_err();
        (flaw.offset - header.len(), flaw.cause)
    };
    assert_eq!(flaw("1,4,2 free X..O X"), (8, "9 is not a record".to_owned()));
    assert!(flaw("1,4,2 free X..O X b1").1.contains("a game that goes on"));
}
