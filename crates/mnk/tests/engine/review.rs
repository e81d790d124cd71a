//! Reviews, against plain minimax and on games with known mistakes.

use std::collections::HashMap;

use mnk::{
    Game, Limits, Player, Rule, Rules,
    record::{self, Format, Node, Options, Record},
    review::{Mistake, Review, review},
};
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};

/// 1, 0 or -1 for the player to move.
fn minimax(game: &mut Game, known: &mut HashMap<Vec<u8>, i32>) -> i32 {
    if game.status().is_over() {
        return game.winner().map_or(0, |winner| if winner == game.to_move() { 1 } else { -1 });
    }
    if let Some(&value) = known.get(game.board().cells()) {
        return value;
    }
    let mut best = -1;
    for cell in game.legal_moves().to_vec() {
        game.play(cell).unwrap();
        best = best.max(-minimax(game, known));
        game.undo();
    }
    known.insert(game.board().cells().to_vec(), best);
    best
}

#[test]
fn on_small_boards_every_mark_is_exact() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(16);
    let sizes = ["3,3,3", "3,4,3"].map(|name| name.parse::<Rules>().unwrap());
    for rules in sizes.iter().flat_map(|it| Rule::ALL.iter().flat_map(|&rule| it.with_rule(rule))) {
        let mut known = HashMap::new();
        for length in (2..13).cycle().take(33) {
            let mut game = Game::new(rules);
            for _ in 0..length {
                game.legal_moves().choose(&mut rng).copied().map(|cell| game.play(cell));
            }
            let reviewed = review(&Record::from(&game), &Limits::new().nodes(1 << 30)).unwrap();
            game.reset();
            for entry in &reviewed.moves {
                let before = minimax(&mut game, &mut known);
                let mut after = |cell| {
                    let mut game = game.clone();
                    game.play(cell).unwrap();
                    -minimax(&mut game, &mut known)
                };
                let mistake = match after(entry.cell) {
                    value if value == before => None,
                    -1 => Some(Mistake::Loses),
                    _ => Some(Mistake::MissesWin),
                };
                let better = entry.better.map(&mut after);
                assert_eq!(
                    (entry.mistake, better),
                    (mistake, mistake.and(Some(before))),
                    "{game:?}"
                );
                assert!(entry.proved && entry.score.is_none());
                assert_eq!(entry.misses_win(), before == 1 && mistake.is_some());
                game.play(entry.cell).unwrap();
            }
        }
    }
}

fn reviewed(text: &str, rules: Rules) -> Review {
    let record = record::read_one(text, &Options::new().game(rules)).unwrap();
    review(&record, &Limits::new().nodes(30_000)).unwrap()
}

#[test]
fn an_ignored_four_is_marked_although_the_position_before_is_open() {
    let review = reviewed("h8 g8 i8 i9 j8 j7 k8 a1 l8", Rules::GOMOKU);
    let entry = &review.moves[7];
    assert_eq!((entry.mistake, review.decided), (Some(Mistake::Loses), Some(8)));
    assert_eq!(entry.better.unwrap().name(15), "l8");
    assert!(review.moves[0].score.is_some() && review.moves[8].score.is_none());
    assert!(review.to_string().contains("Move 8: O played a1 (?) in place of l8 (!)"));
    assert!(review.nodes <= 30_000);
}

#[test]
fn a_foul_loses_and_a_resigned_game_says_how_it_stands() {
    let blunder = reviewed("f8 a1 g8 a15 h7 o1 h6 o15 h8", Rules::RENJU);
    assert_eq!(blunder.game().winner(), Some(Player::Two));
    assert!(blunder.to_string().contains("A foul (double-three), which loses"), "{blunder}");
    let resigned = reviewed("h8 a1 i8 a15 j8 o1 1-0", Rules::GOMOKU).to_string();
    assert!(resigned.contains("At the end, X has a forced win"), "{resigned}");
}

#[test]
fn notes_join_what_the_record_held_and_replace_earlier_ones() {
    let game =
        "(;SZ[3]KROW[3]PB[<b>];B[bb];W[bc]C[hm]TE[1](;B[aa];W[cc];B[ab];W[ac])(;B[cc]C[mine]))";
    let sgf = |record: &Record| record.write(Format::Sgf).unwrap().text;
    let first = reviewed(game, Rules::TICTACTOE);
    let text = sgf(&first.annotated());
    assert!(text.contains("C[hm\n[mnk\\] Loses the game.") && text.contains("C[mine]"), "{text}");
    assert_eq!((text.matches("BM[2]").count(), text.matches("TE[1]").count()), (1, 1));
    assert_eq!(sgf(&reviewed(&text, Rules::TICTACTOE).annotated()), text);

    // A better line that someone has commented on stays, even if no review would add it.
    let theirs = game.replace("(;B[cc]C[mine])", "(;B[cc]MNKL[1]C[mine])(;B[ca]MNKL[1])");
    let text = sgf(&reviewed(&theirs, Rules::TICTACTOE).annotated());
    assert!(text.contains("C[mine]") && !text.contains("(;B[ca]"), "{text}");

    let [puzzle] = &first.puzzles()[..] else { panic!("X missed one win") };
    let solution = puzzle.tree().children(Node::ROOT).last().unwrap();
    assert_eq!(puzzle.replay().unwrap().to_string(), "X..\n.X.\n.OO");
    assert_eq!(puzzle.replay_at(solution).unwrap().history(), [mnk::Cell::new(2, 0)]);
    let named = reviewed(&game.replace("PB", "PW"), Rules::TICTACTOE).svg();
    assert!(named.contains("&lt;b&gt;") && !named.contains("<b>"));
}

#[test]
fn any_number_of_earlier_lines_go_but_one_that_was_played_stays() {
    // At a pass over their siblings for each, these would take minutes.
    let earlier = "(;W[cc]MNKL[1])".repeat(50_000);
    let game = |lines| format!("(;SZ[3]KROW[3];B[bb](;W[aa]MNKL[1]){lines}(;W[ca]C[mine]))");
    let sgf = |lines| {
        let annotated = reviewed(&game(lines), Rules::TICTACTOE).annotated();
        annotated.write(Format::Sgf).unwrap().text
    };
    let text = sgf(earlier.as_str());
    assert!(text.contains("(;W[aa]") && text.contains("C[mine]") && !text.contains("W[cc]"));
    assert_eq!(text, sgf(""));
}
