//! Holds lemmas with pairs against minimax and against plain play, and forges some.

use mnk::{
    Board, Cell, Game, Limits, Move, Player, Rule, Rules,
    proof_bytes::{Answer, Changes, Record, Replies, Version},
    solve::{By, Options, solve},
    verify::{Guide, verify},
};
use rand::{SeedableRng, seq::IndexedRandom};

use crate::{
    minimax::{Minimax, random_position, under_each_rule},
    zones::{Rng, opening, pending, records, written, written_as},
};

type Pair = [u16; 2];

/// A lemma of a proof that has one part.
#[derive(Clone)]
struct Lemma {
    cells: Vec<u8>,
    cell: u16,
    pairs: Vec<Pair>,
    replies: Replies<usize>,
}

/// Of the mover's win.
fn proof_in_one_part(game: &Game, nodes: u64) -> Option<Vec<u8>> {
    let options = Options::new().proof(true).limits(Limits::new().nodes(nodes));
    let solution = solve(game, &options).unwrap();
    solution.proof.filter(|_| solution.value.winner() == Some(game.to_move()))
}

fn lemmas_of(game: &Game, nodes: u64) -> Vec<Lemma> {
    let Some(proof) = proof_in_one_part(game, nodes) else { return Vec::new() };
    let mut cells = vec![0; game.rules().area()];
    let mut lemmas = Vec::new();
    for (changes, record) in records(game, &proof).into_iter().flatten() {
        for (stone, changed) in (0..).zip(changes) {
            changed.into_iter().for_each(|cell| cells[usize::from(cell)] = stone);
        }
        if let Record::Lemma(cell, pairs, replies) = record {
            lemmas.push(Lemma { cells: cells.clone(), cell, pairs, replies });
        }
    }
    lemmas
}

/// The lemma's position, with each pair empty or split.
fn outcomes(lemma: &Lemma) -> Vec<Vec<u8>> {
    let mut all = vec![lemma.cells.clone()];
    for pair in &lemma.pairs {
        let played = |cells: &Vec<u8>| {
            [[0, 0], [1, 2], [2, 1]].map(|stones| {
                let mut cells = cells.clone();
                [cells[usize::from(pair[0])], cells[usize::from(pair[1])]] = stones;
                cells
            })
        };
        all = all.iter().flat_map(played).collect();
    }
    all
}

fn cell_of(game: &Game, number: u16) -> Cell {
    let cols = game.rules().cols() as u16;
    Cell::new((number / cols) as u8, (number % cols) as u8)
}

pub(crate) fn changes(from: &[u8], to: &[u8]) -> Changes {
    let become_ = |stone| {
        let numbers = 0..from.len() as u16;
        numbers
            .filter(|&it| to[usize::from(it)] == stone && from[usize::from(it)] != stone)
            .collect()
    };
    [0, 1, 2].map(become_)
}

/// The checker's verdict on the lemmas, with the last as the answer to `game`.
fn verdict(game: &Game, lemmas: &[Lemma]) -> Result<(), String> {
    let proof = written(game, game.to_move(), &[part(game, lemmas)]);
    verify(&proof).map(drop).map_err(|flaw| flaw.cause)
}

fn part(game: &Game, lemmas: &[Lemma]) -> Vec<(Changes, Record)> {
    let mut before = &vec![0; game.rules().area()];
    let mut part = Vec::new();
    for Lemma { cells, cell, pairs, replies } in lemmas {
        part.push((changes(before, cells), Record::Lemma(*cell, pairs.clone(), replies.clone())));
        before = cells;
    }
    let answer = Answer::Lemma(lemmas.len() - 1);
    part.push((changes(before, game.board().cells()), Record::Won(answer)));
    part
}

/// The same lemma with one more pair of empty cells, which lie near a stone. They are no longer listed.
fn with_random_pair(lemma: &Lemma, rules: Rules, rng: &mut Rng) -> Option<Lemma> {
    let cols = rules.cols() as u16;
    let is_near = |cell: u16, other: u16| {
        (cell / cols).abs_diff(other / cols).max((cell % cols).abs_diff(other % cols)) <= 2
    };
    let all = 0..rules.area() as u16;
    let stones = Vec::from_iter(all.clone().filter(|&it| lemma.cells[usize::from(it)] != 0));
    let is_free = |cell: &u16| !stones.contains(cell) && !lemma.pairs.concat().contains(cell);
    let near = all.filter(is_free).filter(|&cell| stones.iter().any(|&it| is_near(cell, it)));
    let mut pair: Pair = Vec::from_iter(near).sample_array(rng)?;
    pair.sort_unstable();
    let mut forged = lemma.clone();
    forged.pairs.push(pair);
    forged.replies.listed.retain(|(cell, _)| !pair.contains(cell));
    Some(forged)
}

fn is_leaf(lemma: &Lemma) -> bool {
    let Replies { rest, listed } = &lemma.replies;
    let mut answers = listed.iter().map(|(_, answer)| answer).chain([rest]);
    answers.all(|answer| !matches!(answer, Answer::Lemma(_)))
}

#[test]
fn minimax_wins_by_each_lemma_however_its_pairs_are_played() {
    let mut rng = Rng::seed_from_u64(31);
    let (mut found, mut accepted, mut refused) = (0, 0, 0);
    for rules in ["5,6,4", "7,7,5"].into_iter().flat_map(under_each_rule) {
        let games = Vec::from_iter((0..1500).filter_map(|_| random_position(rules, 12, &mut rng)));
        let proved = games.iter().map(|game| (game.to_move(), lemmas_of(game, 64)));
        for (hero, lemmas) in proved.filter(|(_, lemmas)| !lemmas.is_empty()).take(10) {
            let mut minimax = Minimax::default();
            let mut try_outcomes = |lemma: &Lemma| {
                for mut game in outcomes(lemma).iter().filter_map(|it| pending(rules, it, hero)) {
                    let cell = cell_of(&game, lemma.cell);
                    assert_eq!(minimax.after(&mut game, cell).0, Some(hero), "{game:?}");
                }
            };
            for lemma in lemmas.iter().filter(|lemma| !lemma.pairs.is_empty()) {
                try_outcomes(lemma);
                found += 1;
            }
            for lemma in lemmas.iter().filter(|it| is_leaf(it)).flat_map(|it| [it; 12]) {
                let Some(game) = pending(rules, &lemma.cells, hero) else { continue };
                let Some(forged) = with_random_pair(lemma, rules, &mut rng) else { continue };
                if verdict(&game, std::slice::from_ref(&forged)).is_ok() {
                    try_outcomes(&forged);
                    accepted += 1;
                } else {
                    refused += 1;
                }
            }
        }
    }
    assert!(found > 5 && accepted > 30 && refused > 200, "{found}, {accepted}, {refused}");
}

/// Plays the hero's move, which must be no foul.
fn play_own(game: &Game, cell: u16) -> Game {
    let mut after = game.clone();
    let status = after.play(cell_of(game, cell)).unwrap();
    assert_ne!(status.winner(), Some(game.to_move().opponent()), "{cell} in {game:?}");
    after
}

/// A cell on which the mover wins at once. It must be in line with their last move.
fn winning_cell(game: &mut Game, last: Cell) -> Option<Cell> {
    let is_in_line = |cell: &Cell| {
        let (rows, cols) = (cell.row().abs_diff(last.row()), cell.col().abs_diff(last.col()));
        rows.max(cols) < 5 && (rows == 0 || cols == 0 || rows == cols)
    };
    let mover = game.to_move();
    let cells = Vec::from_iter(game.legal_moves().iter().copied().filter(is_in_line));
    cells.into_iter().find(|&cell| {
        let wins = game.play(cell).unwrap().winner() == Some(mover);
        game.undo();
        wins
    })
}

/// The referee alone follows a line of fours. Each must leave a winning cell, and the last must leave two.
fn play_fours(mut game: Game, line: &[u16], mut last: Cell) {
    let hero = game.to_move();
    for &four in line {
        game = play_own(&game, four);
        last = cell_of(&game, four);
        if game.status().is_over() {
            return;
        }
        let mut passed = game.clone();
        passed.pass_turn().unwrap();
        let block = winning_cell(&mut passed, last).unwrap_or_else(|| panic!("no four: {game:?}"));
        if let Some(winner) = game.play(block).unwrap().winner() {
            return assert_eq!(winner, hero, "{game:?}");
        }
    }
    assert!(winning_cell(&mut game, last).is_some(), "{game:?}");
}

/// The referee alone follows a lemma whose answers are all fours, after its move on `last`. Every reply near a
/// stone is tried.
fn play_replies(game: &Game, lemma: &Lemma, last: Cell) {
    let hero = game.to_move().opponent();
    let is_near = |cell: Cell| {
        let distance =
            |other: Cell| cell.row().abs_diff(other.row()).max(cell.col().abs_diff(other.col()));
        game.board().iter().any(|(other, stone)| stone.is_some() && distance(other) <= 2)
    };
    for reply in (0..225).filter(|&it| game.board().get(cell_of(game, it)).is_none()) {
        if !is_near(cell_of(game, reply)) {
            continue;
        }
        let mut after = game.clone();
        if let Some(winner) = after.play(cell_of(game, reply)).unwrap().winner() {
            assert_eq!(winner, hero, "{after:?}");
        } else if let Some([a, b]) = lemma.pairs.iter().find(|pair| pair.contains(&reply)) {
            // The other outcomes are tried by the caller.
            play_own(&after, a + b - reply);
        } else {
            let listed = lemma.replies.listed.iter().find(|(cell, _)| *cell == reply);
            let Answer::Fours(line) = listed.map_or(&lemma.replies.rest, |(_, it)| it) else {
                panic!("{reply} is no foul in {game:?}");
            };
            play_fours(after, line, last);
        }
    }
}

/// X wins, and O gets fours to play on the way.
const FIGHT: &str = "g7 h6 f6 j6";

#[test]
fn black_wins_by_the_referee_however_pairs_are_played_on_a_roomy_board() {
    let mut rng = Rng::seed_from_u64(32);
    let (mut found, mut accepted, mut refused) = (0, 0, 0);
    for rule in [Rule::Renju, Rule::Exact] {
        let rules = Rules::GOMOKU.with_rule(rule).unwrap();
        let try_outcomes = |lemma: &Lemma| {
            for game in outcomes(lemma).iter().filter_map(|it| pending(rules, it, Player::One)) {
                play_replies(&play_own(&game, lemma.cell), lemma, cell_of(&game, lemma.cell));
            }
        };
        let lemmas = lemmas_of(&opening(rule, FIGHT), 100_000);
        for lemma in lemmas.iter().filter(|it| is_leaf(it) && it.pairs.len() == 1).take(6) {
            try_outcomes(lemma);
            found += 1;
            let game = pending(rules, &lemma.cells, Player::One).unwrap();
            for forged in (0..4).filter_map(|_| with_random_pair(lemma, rules, &mut rng)) {
                if verdict(&game, std::slice::from_ref(&forged)).is_ok() {
                    try_outcomes(&forged);
                    accepted += 1;
                } else {
                    refused += 1;
                }
            }
        }
    }
    assert!(found > 8 && accepted > 8 && refused > 8, "{found}, {accepted}, {refused}");
}

#[test]
fn a_guide_wins_against_an_opponent_who_plays_in_its_pairs() {
    let mut rng = Rng::seed_from_u64(33);
    for rule in [Rule::Free, Rule::Exact, Rule::Renju] {
        let start = opening(rule, FIGHT);
        let guide = Guide::read(&proof_in_one_part(&start, 100_000).unwrap()[..]).unwrap().unwrap();
        let lemmas = lemmas_of(&start, 100_000);
        // The replies that some lemma with this move has in a pair, and those that it lists.
        let replies_to = |cell| {
            let alike = lemmas.iter().filter(|lemma| cell_of(&start, lemma.cell) == cell);
            let listed = alike.clone().flat_map(|it| &it.replies.listed).map(|(reply, _)| *reply);
            Vec::from_iter(alike.flat_map(|lemma| lemma.pairs.concat()).chain(listed))
        };
        for _ in 0..100 {
            let mut game = start.clone();
            // The ends that a proof leaves to a line of fours are not in a guide.
            while let Some(cell) = guide.best(&game) {
                assert_eq!(game.play(cell).unwrap().winner(), None);
                let replies = replies_to(cell).into_iter().map(|reply| cell_of(&start, reply));
                let open = Vec::from_iter(replies.filter(|&it| game.board().get(it).is_none()));
                let reply = open.choose(&mut rng).or(game.legal_moves().choose(&mut rng));
                assert_eq!(game.play(*reply.unwrap()).unwrap().winner(), None);
            }
            let by_fours = solve(&game, &Options::new().by(By::Fours)).unwrap();
            assert_eq!(by_fours.found, Some(true), "{game:?}");
        }
    }
}

fn number(name: &str) -> u16 {
    let turn = Move::from_name(name, 15).unwrap();
    (turn.row() * 15 + turn.col()) as u16
}

/// X has f8, g8 and h8 besides these stones, and is to move.
fn with_three(rule: Rule, [own, opposing]: [&str; 2]) -> Game {
    let mut cells = [0; 225];
    for (stone, names) in [(1, "f8 g8 h8"), (1, own), (2, opposing)] {
        names.split_whitespace().for_each(|name| cells[usize::from(number(name))] = stone);
    }
    let board = Board::from_cells(15, 15, &cells).unwrap();
    Game::from_board(Rules::GOMOKU.with_rule(rule).unwrap(), &board, Some(Player::One)).unwrap()
}

/// X wins such a position by i8.
fn straight_four(game: &Game, pairs: &[[&str; 2]]) -> Lemma {
    let at_once = || Answer::Fours([].into());
    Lemma {
        cells: game.board().cells().to_vec(),
        cell: number("i8"),
        pairs: pairs.iter().map(|pair| pair.map(number)).collect(),
        replies: Replies { rest: at_once(), listed: vec![(number("e8"), at_once())] },
    }
}

#[test]
fn a_pair_must_harm_the_hero_in_none_of_its_outcomes() {
    use Rule::{Caro, Exact, Free, Renju};
    let fork = ["c13 d13 b12 b11", ""];
    let column = ["i11 i10", ""];
    let three = ["", "a2 b2 c2"];
    for (rule, stones, pair, cause) in [
        (Free, ["", ""], ["j8", "o1"], "do not win"),
        (Free, ["", ""], ["i8", "o1"], "not allowed"),
        (Free, ["", ""], ["h8", "o1"], "is taken"),
        (Free, ["", ""], ["o1", "a15"], "out of order"),
        (Free, ["", ""], ["d8", "o1"], ""),
        (Exact, ["", ""], ["d8", "o1"], "do not win"),
        (Caro, ["", ""], ["d8", "o1"], "do not win"),
        (Exact, fork, ["b13", "o1"], ""),
        (Renju, fork, ["b13", "o1"], "is a foul"),
        (Exact, column, ["i9", "o1"], ""),
        (Renju, column, ["i9", "o1"], "not allowed"),
        (Renju, three, ["d2", "e2"], ""),
        (Renju, three, ["d2", "o1"], "wins at once"),
        // X's stone on a2 would not close O's five, as O's own would.
        (Exact, ["", "b2 c2 d2 e2"], ["a2", "o1"], "wins at once"),
    ] {
        let game = with_three(rule, stones);
        let found = verdict(&game, &[straight_four(&game, &[pair])]).err().unwrap_or_default();
        assert!(found.contains(cause) && found.is_empty() == cause.is_empty(), "{pair:?}: {found}");
    }
}

#[test]
fn a_lemma_holds_where_each_of_its_pairs_is_empty_or_split() {
    let lemma = [straight_four(&with_three(Rule::Free, ["", ""]), &[["a1", "b1"]])];
    let holds = |stones| verdict(&with_three(Rule::Free, stones), &lemma).is_ok();
    assert_eq!([["", ""], ["a1", "b1"], ["b1", "a1"]].map(holds), [true; 3]);
    assert_eq!([["", "a1"], ["a1", ""], ["", "a1 b1"], ["a1 b1", ""]].map(holds), [false; 4]);
}

#[test]
fn an_answer_must_have_the_pairs_of_its_lemma() {
    let game = with_three(Rule::Free, ["", ""]);
    let pair = [["a1", "b1"]];
    let mut first = straight_four(&game, &pair);
    first.cell = number("o15");
    first.replies = Replies { rest: Answer::Lemma(0), listed: Vec::new() };
    let cause = |pairs| {
        let answer = straight_four(&with_three(Rule::Free, ["o15", ""]), pairs);
        verdict(&game, &[answer, first.clone()]).unwrap_err()
    };
    // With them, the check goes on to the replies.
    assert!(cause(&pair).contains("has no answer") && cause(&[]).contains("does not hold"));

    let mut citing = straight_four(&game, &pair);
    citing.replies.listed[0].1 = Answer::Cited;
    assert!(verdict(&game, &[citing]).unwrap_err().contains("neither mirror nor cite"));

    let parts = [part(&game, &[straight_four(&game, &pair)])];
    let flaw = verify(&written_as(Version::Parts, &game, Player::One, &parts)).unwrap_err();
    assert!(flaw.cause.contains("only version 4"));
}

#[test]
fn only_a_white_stone_that_may_matter_to_a_foul_is_fixed() {
    let holds_without_white = |own| {
        let lemma = straight_four(&with_three(Rule::Renju, [own, "i7"]), &[]);
        assert_eq!(
            verdict(&with_three(Rule::Renju, [own, "i7"]), std::slice::from_ref(&lemma)),
            Ok(())
        );
        verdict(&with_three(Rule::Renju, [own, ""]), &[lemma]).is_ok()
    };
    assert_eq!(["i6 i5", "i6 i5 i4"].map(holds_without_white), [true, false]);
}
