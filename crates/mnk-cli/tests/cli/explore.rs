//! `mnk explore`.

use serde_json::json;

use crate::Place;

const CLUB: &str = "\
(;SZ[15]PB[Ann Lee]PW[Bo]RE[B+R];B[hh];W[ig];B[ii])
(;SZ[15]PB[Bo]PW[Ann Lee]RE[B+R];B[hh];W[gi];B[gg];W[aa])
(;SZ[15]PB[Bo]PW[Cy]RE[Draw];B[hh];W[hg])
(;SZ[15]PB[Cy]PW[Bo];B[dd];W[ec];B[ee])
(;SZ[20]PB[Cy]PW[Bo];B[hh])
";

#[test]
fn it_counts_mirror_images_and_names_the_games_that_it_leaves_out() {
    let place = Place::with(&[("club.sgf", CLUB)]);
    let run = place.run("explore club.sgf --moves 'h8 i9' -f json");
    let moves = json!([{"move": [6, 6], "games": 2, "wins": [2, 0], "draws": 0}]);
    assert_eq!((run.code, &run.json()[0]["moves"]), (0, &moves));
    assert!(run.err.contains("left out 1 game of 20,20,5"), "{run:?}");
    assert_eq!(place.run("explore club.sgf h8 i9 --shift -f json").json()[0]["games"], 3);
    assert_eq!(place.run("explore club.sgf --game 20,20,5 -f json").json()[0]["games"], 1);
    let text = place.run("explore club.sgf h8").out;
    assert!(text.contains("3 games reach") && text.contains("▒▒▒▒▒▒▒▒"), "{text}");
}

#[test]
fn a_player_is_found_in_any_case_or_names_are_offered() {
    let place = Place::with(&[("club.sgf", CLUB)]);
    let both = &place.run("explore club.sgf --player 'ann lee' -f json").json()[0];
    assert_eq!([&both["games"], &both["won"], &both["lost"]], [2, 1, 1]);
    let run = place.run("explore club.sgf --player 'Ann Lee' --as o --list");
    assert_eq!(run.out, "club.sgf:2: Bo - Ann Lee, X won, 4 moves\n");
    assert!(place.run("explore club.sgf --player lee").err.contains("try \"Ann Lee\""));
    assert_eq!(place.run("judge club.sgf -f json").json()[2]["white"], "Cy");
}

#[test]
fn it_writes_the_games_and_spares_older_files() {
    let broken = format!("{CLUB}(;SZ[15];B[hh];W[hh])");
    let place = Place::with(&[("club.sgf", &broken), ("old.sgf", "old")]);
    let run = place.run("explore club.sgf --moves 'h8 h9' -o out.jsonl");
    assert!(run.code == 1 && run.err.contains("club.sgf:6: Invalid"), "{run:?}");
    assert_eq!(place.run("judge out.jsonl -f json").json()[0]["black"], "Bo");
    place.run("explore club.sgf --moves a1 -o old.sgf");
    assert_eq!(place.read("old.sgf"), "old");
    for wrong in ["club.sgf -o club.sgf", "club.sgf --moves z30", "clubs", "club.sgf --as x"] {
        assert_eq!(place.run(&format!("explore {wrong}")).code, 2, "{wrong}");
    }
}

#[test]
fn a_game_that_the_file_cannot_hold_is_not_called_invalid() {
    let place = Place::with(&[("wide.jsonl", r#"{"game": "60,60,5", "moves": [[59, 59]]}"#)]);
    let run = place.run("explore wide.jsonl -o out.sgf");
    assert!(run.code == 1 && run.err.contains("cannot hold 1 game"), "{run:?}");
    assert!(!run.err.to_lowercase().contains("invalid"), "{run:?}");
}
