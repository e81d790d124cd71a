//! What is written reads back the same.

use mnk::{
    Board, Game, Player, Rule, Rules,
    draw::Text,
    record::{self, Format, Options, Record},
};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};

fn read(text: &str, options: &Options) -> Record {
    let mut records = record::read(text, options);
    assert_eq!(records.len(), 1, "{text}");
    records.remove(0).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

fn through(record: &Record, format: Format, options: &Options) -> Record {
    read(&(format.header().to_owned() + &record.write(format).unwrap().text), options)
}

fn random_game(rng: &mut Xoshiro256PlusPlus, from_board: bool) -> Game {
    let (rows, cols) = (
        *[1, 2, 3, 3, 4, 9, 15, 30].choose(rng).unwrap(),
        *[1, 2, 3, 3, 5, 9, 15, 28].choose(rng).unwrap(),
    );
    let rules = Rules::new(rows, cols, rng.random_range(1..=rows.max(cols).min(6))).unwrap();
    let rules = rules.with_rule(*Rule::ALL.choose(rng).unwrap()).unwrap_or(rules);
    let cells: Vec<_> =
        (0..rules.area()).map(|_| *[0, 0, 0, 0, 1, 2].choose(rng).unwrap()).collect();
    let first = Player::from_number(rng.random_range(0..3));
    let set_up = Game::from_board(rules, &Board::from_cells(rows, cols, &cells).unwrap(), first);
    let mut game = set_up.ok().filter(|_| from_board).unwrap_or(Game::new(rules));
    for _ in 0..rng.random_range(0..40) {
        if let Some(&cell) = game.legal_moves().choose(rng) {
            game.play(cell).unwrap();
        }
    }
    game
}

#[test]
fn random_games_through_every_format() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(6);
    for round in 0..1500 {
        let game = random_game(&mut rng, round % 2 == 0);
        let (record, told) = (Record::from(&game), Options::new().game(game.rules()));
        for format in [Format::Json, Format::Sgf, Format::Csv] {
            assert_eq!(
                through(&record, format, &Options::new()).replay().unwrap(),
                game,
                "{format}"
            );
        }
        for format in [Format::Psq, Format::Moves].into_iter().filter(|_| round % 2 == 1) {
            if (format, game.rules().rule()) == (Format::Psq, Rule::Gravity) {
                continue;
            }
            assert_eq!(through(&record, format, &told).replay().unwrap(), game, "{format}");
        }
        assert_eq!(
            read(&serde_json::to_string(&game).unwrap(), &Options::new()).replay().unwrap(),
            game
        );
        if game.rules().rows().min(game.rules().cols()) > 1 {
            assert_eq!(read(&Text::new(&game).to_string(), &told).board(), Some(game.board()));
        }
    }
}

fn random_text(rng: &mut Xoshiro256PlusPlus) -> String {
    let pieces = [
        "a", "1", "]", "[", "\\", "\"", "'", ",", ";", "(", ")", "=", "\n", " ", "#", "é", "黑",
        "😀",
    ];
    (0..rng.random_range(1..6)).map(|_| *pieces.choose(rng).unwrap()).collect()
}

fn sgf_value(text: &str) -> String {
    text.replace('\\', "\\\\").replace(']', "\\]")
}

fn random_tree(rng: &mut Xoshiro256PlusPlus, mut ply: usize, out: &mut String) {
    for _ in 0..rng.random_range(1..4) {
        *out += &format!(";{}[{}a]", ["B", "W"][ply % 2], rng.random_range('a'..='o'));
        if rng.random() {
            *out += &format!("C[{}]", sgf_value(&random_text(rng)));
        }
        if rng.random_bool(0.3) {
            *out += &format!("BL[1.5]DO[]LB[aa:A][bb:{}]", sgf_value(&random_text(rng)));
        }
        ply += 1;
    }
    for _ in 0..if ply < 6 { *[0, 2, 3].choose(rng).unwrap() } else { 0 } {
        out.push('(');
        random_tree(rng, ply, out);
        out.push(')');
    }
}

#[test]
fn names_comments_and_variations_survive() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(7);
    for _ in 0..500 {
        let name = random_text(&mut rng);
        let mut text = format!(
            "(;GM[4]FF[4]CA[UTF-8]MNK[1]SZ[15]RU[renju]SO[club]PB[{}]RE[W+R]C[root]",
            sgf_value(&name)
        );
        random_tree(&mut rng, 0, &mut text);
        text += ")\n";
        let record = read(&text, &Options::new());
        let written = through(&record, Format::Json, &Options::new()).write(Format::Sgf).unwrap();
        assert_eq!((written.text, written.dropped), (text, vec![]));
        let table = through(&record, Format::Csv, &Options::new());
        assert_eq!((table.tag("black"), table.tag("result")), (Some(&*name), Some("W+R")));
        assert_eq!(
            through(&record, Format::Psq, &Options::new()).moves().len(),
            record.moves().len()
        );
    }
}

#[test]
fn a_format_says_what_it_drops_and_refuses_what_would_change_the_game() {
    let record =
        read("(;RU[exact]PB[p]RE[B+];B[aa]C[hm]LB[aa:1](;W[bb])(;W[cc]))", &Options::new());
    let dropped = |format| record.write(format).unwrap().dropped.join("; ");
    assert_eq!(dropped(Format::Json), "");
    assert_eq!(dropped(Format::Csv), "comments; the SGF property LB; variations");
    assert_eq!(
        dropped(Format::Psq),
        "comments; the SGF property LB; the result; the rule (read it with `--rule exact`); variations"
    );
    for text in ["(;AB[aa])", "(;W[aa])", "(;B[aa];B[bb])"] {
        assert!(read(text, &Options::new()).write(Format::Psq).is_err(), "{text}");
    }
}

#[test]
fn a_result_without_moves_survives_move_text() {
    for (result, text) in [("B+R", "1. 1-0\n"), ("W+", "1. 0-1\n"), ("0", "1. 1/2-1/2\n")] {
        let record = record::read_one(format!("(;RE[{result}])"), &Options::new()).unwrap();
        assert_eq!(record.write(Format::Moves).unwrap().text, text);
        let again = record::read(text.repeat(2), &Options::new());
        let results: Vec<_> = again.into_iter().map(|one| one.unwrap().stated_result()).collect();
        assert_eq!(results, [record.stated_result(); 2]);
    }
}

#[test]
fn a_name_that_looks_like_data_or_a_binary_file_stays_a_name() {
    for part in [r"b\u0000", r"x;o;x;.;.;.;o;x;o\n", r"X|O|X\n\n"] {
        let text = format!(r#"{{"moves": [[0, 0]], "black": "a{}z"}}"#, part.repeat(300));
        let record = record::read_one(text, &Options::new()).unwrap();
        for format in [Format::Json, Format::Sgf, Format::Csv] {
            let text = format.header().to_owned() + &record.write(format).unwrap().text;
            let again = record::read_one(text, &Options::new()).unwrap();
            assert_eq!(again.tag("black"), record.tag("black"), "{format}");
        }
    }
}
