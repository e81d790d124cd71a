//! Holds the zone lemma against plain minimax, and forges proofs that rest on it.

use mnk::{
    Board, Cell, Game, Limits, Move, Player, Rule, Rules,
    proof_bytes::{
        Answer, Changes, PartReader, PartWriter, Record, Replies, Version, Writer, parts_of,
    },
    solve::{By, Options, PartSizes, solve},
    verify::{Guide, verify},
};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};

use crate::minimax::{Minimax, random_position, under_each_rule};

pub(crate) type Rng = Xoshiro256PlusPlus;

/// Quick wins then have several parts.
pub(crate) const SMALL_PARTS: PartSizes = PartSizes { kept_work: 100, spread_work: 50, lemmas: 20 };

pub(crate) fn opening(rule: Rule, moves: &str) -> Game {
    let mut game = Game::new(Rules::GOMOKU.with_rule(rule).unwrap());
    game.play_all(moves.split(' ').map(|name| Move::from_name(name, 15).unwrap())).unwrap();
    game
}

/// A proof in parts, if the search for wins has one soon.
pub(crate) fn proof(game: &Game, nodes: u64) -> Option<Vec<u8>> {
    let options =
        Options::new().proof(true).part_sizes(SMALL_PARTS).limits(Limits::new().nodes(nodes));
    solve(game, &options).unwrap().proof.filter(|proof| parts_of(proof).next().is_some())
}

fn guide(proof: &[u8]) -> Guide {
    Guide::read(proof).unwrap().unwrap()
}

pub(crate) fn pending(rules: Rules, cells: &[u8], mover: Player) -> Option<Game> {
    let board = Board::from_cells(rules.rows(), rules.cols(), cells).unwrap();
    Game::from_board(rules, &board, Some(mover)).ok().filter(|game| !game.status().is_over())
}

/// Whether the guide has a move here. It must then win.
fn is_covered(guide: &Guide, game: &mut Game, minimax: &mut Minimax) -> bool {
    let Some(cell) = guide.best(game) else { return false };
    let winner = minimax.after(game, cell).0;
    assert_eq!(winner, Some(game.to_move()), "{cell:?} in {game:?}, from {:?}", guide.claim());
    true
}

/// Each pending position in which the attacker, who is to move, has the cells that are the bits of `own`.
fn around(rules: Rules, attacker: Player, own: usize) -> Vec<Game> {
    let position = |others: usize| {
        let stone = |at: usize| match (own >> at & 1, others >> at & 1) {
            (1, _) => attacker.number(),
            (_, 1) => attacker.opponent().number(),
            _ => 0,
        };
        pending(rules, &(0..rules.area()).map(stone).collect::<Vec<_>>(), attacker)
    };
    (0..1 << rules.area()).filter(|others| others & own == 0).filter_map(position).collect()
}

/// Proves each of the positions that is won, and tries its lemmas on all. Counts where they applied.
fn try_lemmas(games: &mut [Game], minimax: &mut Minimax) -> usize {
    let mut covered = 0;
    for place in 0..games.len() {
        let (winner, plies) = minimax.value(&mut games[place]);
        if winner != Some(games[place].to_move()) || plies == 1 {
            continue;
        }
        let Some(proof) = proof(&games[place], 300) else { continue };
        let guide = guide(&proof);
        // A shorter proof is only a line of fours.
        if guide.claim().steps > 3 {
            for game in &mut *games {
                covered += usize::from(is_covered(&guide, game, minimax));
            }
        }
    }
    covered
}

/// Each lemma is tried on every way to place the defender's stones around the attacker's. Renju has no board
/// this small that can be won, so it is left to the next test.
#[test]
fn zones_hold_in_every_position_of_small_boards() {
    for (name, most_stones) in [("3,3,3", 3), ("1,12,3", 2), ("3,4,3", 1)] {
        for rules in under_each_rule(name) {
            let mut minimax = Minimax::default();
            let placings =
                (0..1_usize << rules.area()).filter(|own| own.count_ones() <= most_stones);
            let attackers = [Player::One, Player::Two].into_iter().cycle();
            let mut covered = 0;
            for (own, attacker) in placings.zip(attackers) {
                covered += try_lemmas(&mut around(rules, attacker, own), &mut minimax);
            }
            assert!(covered >= 20, "{rules} {}: {covered}", rules.rule());
        }
    }
}

/// Takes up to three of the opponent's stones away, or adds them. Most are near the last one.
pub(crate) fn stirred(game: &Game, attacker: Player, rng: &mut Rng) -> Option<Game> {
    let (rules, mut cells) = (game.rules(), game.board().cells().to_vec());
    let anchor = game.legal_moves().choose(rng)?;
    for _ in 0..rng.random_range(1..=3) {
        let [row, col] =
            [anchor.row(), anchor.col()].map(|at| (at + rng.random_range(0..7)).saturating_sub(3));
        let cell = &mut cells[row.min(rules.rows() - 1) * rules.cols() + col.min(rules.cols() - 1)];
        if *cell != attacker.number() {
            *cell ^= attacker.opponent().number();
        }
    }
    pending(rules, &cells, game.to_move())
}

/// Crowded boards, where the opponent has fours to answer with and Black has fouls.
fn crowded_wins(count: usize, rng: &mut Rng) -> Vec<(Game, Vec<u8>)> {
    let mut wins = Vec::new();
    for rules in ["4,5,3", "5,6,4", "7,7,5"].into_iter().flat_map(under_each_rule) {
        let games =
            std::iter::repeat_with(|| random_position(rules, 10, rng)).take(150 * count).flatten();
        let has_lemmas = |(game, proof): &(Game, Vec<u8>)| {
            records(game, proof)
                .iter()
                .flatten()
                .any(|(_, record)| matches!(record, Record::Lemma(..)))
        };
        let proved = games.filter_map(|game| Some((game.clone(), proof(&game, 64)?)));
        wins.extend(proved.filter(has_lemmas).take(count));
    }
    wins
}

#[test]
fn zones_hold_on_crowded_boards_under_every_rule() {
    let (mut rng, mut covered) = (Rng::seed_from_u64(15), [0; Rule::Gravity as usize]);
    for (game, proof) in crowded_wins(6, &mut rng) {
        let (guide, mut minimax) = (guide(&proof), Minimax::default());
        let attacker = guide.claim().winner.unwrap();
        assert_eq!(minimax.value(&mut game.clone()).0, Some(attacker));
        for mut game in
            (0..25).filter_map(|_| stirred(&game, attacker, &mut rng)).collect::<Vec<_>>()
        {
            if game.to_move() != attacker {
                game.play(*game.legal_moves().choose(&mut rng).unwrap()).unwrap();
            }
            covered[game.rules().rule() as usize] +=
                usize::from(is_covered(&guide, &mut game, &mut minimax));
        }
    }
    assert!(covered.iter().all(|&count| count >= 10), "{covered:?}");
}

/// Minimax is out of reach here, so the referee judges games against an opponent who likes fours.
#[test]
fn a_guide_wins_on_a_large_board_whatever_stones_its_zones_allow() {
    let mut rng = Rng::seed_from_u64(16);
    for &rule in Rule::ALL.iter().filter(|&&rule| rule != Rule::Gravity) {
        let start = opening(rule, "g7 l3 h6 m3 h7 n4 i9 l4");
        let (guide, mut games) = (guide(&proof(&start, 200_000).unwrap()), 0);
        for mut game in
            (0..40).filter_map(|_| stirred(&start, Player::One, &mut rng)).collect::<Vec<_>>()
        {
            games += usize::from(guide.best(&game).is_some());
            while !game.status().is_over()
                && (!game.history().is_empty() || guide.best(&game).is_some())
            {
                let fours = || solve(&game, &Options::new().by(By::Fours)).unwrap().best;
                game.play(fours().or(guide.best(&game)).unwrap_or_else(|| panic!("{game:?}")))
                    .unwrap();
                let near = |cell: &&Cell| {
                    let last = game.history()[game.history().len() - 1];
                    cell.row().abs_diff(last.row()).max(cell.col().abs_diff(last.col())) < 3
                        || cell.row() > 9 && cell.col() > 9
                };
                let replies: Vec<_> = game.legal_moves().iter().filter(near).copied().collect();
                replies.choose(&mut rng).map(|&reply| game.play(reply));
            }
            assert!(game.history().is_empty() || game.winner() == Some(Player::One), "{game:?}");
        }
        assert!(games >= 5, "{rule}: {games}");
    }
}

pub(crate) fn records(game: &Game, proof: &[u8]) -> Vec<Vec<(Changes, Record)>> {
    let read = |part| {
        let mut reader = PartReader::new(part, game.rules().area());
        std::iter::from_fn(|| reader.record().unwrap()).collect()
    };
    parts_of(proof).map(read).collect()
}

pub(crate) fn written(game: &Game, attacker: Player, parts: &[Vec<(Changes, Record)>]) -> Vec<u8> {
    written_as(Version::Pairs, game, attacker, parts)
}

pub(crate) fn written_as(
    version: Version,
    game: &Game,
    attacker: Player,
    parts: &[Vec<(Changes, Record)>],
) -> Vec<u8> {
    let mut out = Writer::new(version, game, Some(attacker));
    for records in parts {
        let mut part = PartWriter::default();
        records.iter().for_each(|(changes, record)| part.record(changes, record));
        out.part(&part.bytes);
    }
    out.part(&[]);
    out.finish()
}

#[test]
fn a_part_reads_back_far_lemmas_and_long_lines() {
    let (mut part, none) = (PartWriter::default(), Changes::default());
    for _ in 0..0x1_0203 {
        part.record(
            &none,
            &Record::Lemma(0, vec![], Replies { rest: Answer::Foul, listed: vec![] }),
        );
    }
    let lemmas = [0, 0xbf, 0xc0, 0x102, 0xffff, 0x1_0000, 0x1_0102]
        .map(|back| Answer::Lemma(part.lemmas - 1 - back));
    let lines = [31, 32, 90].map(|length| Answer::Fours((0..length).collect()));
    let listed: Vec<_> = (0..).zip(lemmas.into_iter().chain(lines)).collect();
    let wanted = format!("{listed:?}");
    part.record(&none, &Record::Lost(Replies { rest: Answer::Foul, listed }));

    let mut reader = PartReader::new(&part.bytes, 90);
    let Some((_, Record::Lost(read))) = std::iter::from_fn(|| reader.record().unwrap()).last()
    else {
        panic!("the last record is lost");
    };
    assert_eq!(format!("{:?}", read.listed), wanted);
}

/// Adds an opposing stone to every position of a proof, which leaves each zone that holds it too small.
#[test]
fn no_forged_proof_shows_a_wrong_win() {
    let (mut rng, mut accepted, mut refused) = (Rng::seed_from_u64(17), 0, 0);
    for (game, proof) in crowded_wins(3, &mut rng) {
        let (attacker, mut minimax) = (verify(&proof).unwrap().winner.unwrap(), Minimax::default());
        for _ in 0..60 {
            let (mut parts, mut cells) = (records(&game, &proof), game.board().cells().to_vec());
            let empty = *game.legal_moves().choose(&mut rng).unwrap();
            let empty = (empty.row() * game.rules().cols() + empty.col()) as u16;
            if rng.random() {
                cells[usize::from(empty)] = attacker.opponent().number();
                for (changes, _) in parts.iter_mut().flatten() {
                    changes[usize::from(attacker.opponent().number())].push(empty);
                }
            }
            for (_, record) in parts.iter_mut().flatten() {
                let (Record::Lemma(_, _, replies) | Record::Lost(replies)) = record else {
                    continue;
                };
                replies.listed.retain(|&(cell, _)| {
                    cells[usize::from(cell)] == 0 && rng.random_range(0..12) > 0
                });
                for (_, answer) in
                    replies.listed.iter_mut().filter(|_| rng.random_range(0..20) == 0).take(1)
                {
                    *answer =
                        [Answer::Foul, Answer::Mirror, Answer::Cited, Answer::Fours([].into())]
                            [usize::from(empty % 4)]
                        .clone();
                }
            }
            let Some(mut forged) = pending(game.rules(), &cells, game.to_move()) else { continue };
            if verify(&written(&forged, attacker, &parts)).is_ok() {
                assert_eq!(minimax.value(&mut forged).0, Some(attacker), "{forged:?}");
                accepted += 1;
            } else {
                refused += 1;
            }
        }
    }
    assert!(accepted > 200 && refused > 200, "{accepted} accepted, {refused} refused");
}

#[test]
fn a_proof_in_parts_needs_every_part_every_byte_and_each_reply_in_a_zone() {
    let game = opening(Rule::Free, "g7 a15 h7 o1");
    let proof = proof(&game, 100_000).unwrap();
    let parts = || records(&game, &proof);
    assert!(parts().len() > 2 && written(&game, Player::One, &parts()) == proof);
    let cause = |parts: &[_]| verify(&written(&game, Player::One, parts)).unwrap_err().cause;
    for place in [0, parts().len() - 1] {
        let mut parts = parts();
        parts.remove(place);
        assert!(cause(&parts).contains("no part proves"));
    }
    let mut parts = parts();
    for (_, record) in parts.iter_mut().flatten() {
        if let Record::Lemma(_, _, replies) = record {
            replies.listed.pop();
        }
    }
    assert!(cause(&parts).contains("has no answer"));
    for at in (0..proof.len()).step_by(proof.len() / 20) {
        let mut altered = proof.clone();
        altered[at] ^= 4;
        assert!(verify(&altered).is_err() && verify(&proof[..at]).is_err());
    }
}

/// X has the gaps c1 and g1, so one listed reply is enough. It must be the lower, in whatever order the stones come.
#[test]
fn of_two_threats_the_one_with_the_lower_gap_is_fixed() {
    let game =
        pending("1,9,3".parse().unwrap(), &[1, 1, 0, 0, 0, 0, 0, 1, 1], Player::Two).unwrap();
    for stones in [[0, 1, 7, 8], [7, 8, 0, 1], [0, 8, 7, 1]] {
        let holds_with = |reply| {
            let at_once = || Answer::Fours([].into());
            let record =
                Record::Lost(Replies { rest: at_once(), listed: vec![(reply, at_once())] });
            let part = vec![([vec![], stones.to_vec(), vec![]], record)];
            verify(&written(&game, Player::One, &[part])).is_ok()
        };
        assert_eq!([2, 6].map(holds_with), [true, false], "{stones:?}");
    }
}
