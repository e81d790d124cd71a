//! A game or a position in the place of a file.

use crate::Place;

#[test]
fn a_position_is_read_as_its_flag_would_be() {
    let place = Place::with(&[]);
    for (guess, flags) in [
        ("judge '[[0,0],[1,1]]'", "judge --moves '[[0,0],[1,1]]'"),
        ("judge [[0,0], [1,1]]", "judge --moves '[[0,0],[1,1]]'"),
        ("judge a3 a2 b3 b2 c3", "judge --moves 'a3 a2 b3 b2 c3'"),
        ("judge XXX/.O./O..", "judge --board XXX/.O./O.."),
        ("judge X../.O./..X", "judge --board X../.O./..X"),
        ("judge '[1,1,1,0,2,0,2,0,0]'", "judge --board '[1,1,1,0,2,0,2,0,0]'"),
        ("judge 'h8 i9' renju", "judge --game renju --moves 'h8 i9'"),
        ("show gomoku h8", "show --game gomoku --moves h8"),
        ("show connect4 4453", "show --game connect4 --moves 4453"),
        ("show connect4 --moves 4453", "show --game connect4 --moves 4453"),
        ("show 4x5x4 --game 4,5,4 a1", "show --game 4,5,4 --moves a1"),
    ] {
        let (guessed, flagged) = (place.run(guess), place.run(flags));
        assert_eq!((guessed.code, &guessed.out), (0, &flagged.out), "{guess}: {guessed:?}");
    }
    assert_eq!(place.run("judge '[[0,0],[0,0]]' -f json").json()[0]["error"]["code"], "occupied");
    assert_eq!(place.run("judge '[[0,0],' -f json").json()[0]["error"]["code"], "syntax");
}

#[test]
fn a_game_alone_leaves_the_input_as_it_is() {
    let place = Place::with(&[]);
    let solved = &place.run("solve 3,4,3 -f json").json()[0];
    assert_eq!((&solved["game"], &solved["winner"]), (&"3,4,3".into(), &1.into()));
    assert_eq!(place.pipe("h8 i9", "judge gomoku -f json").json()[0]["game"], "15,15,5");
    assert!(place.pipe("4\n", "play connect4 --engine none").out.contains("(X)"));
}

#[test]
fn a_file_of_that_name_wins() {
    let place = Place::with(&[("gomoku", "a3 a2 b3 b2 c3"), ("a1/1.txt", "XXX/OO./...")]);
    for name in ["gomoku", "a1"] {
        assert_eq!(place.run(&format!("judge {name} -f ab")).out, "A\n");
    }
}

#[test]
fn a_guess_that_cannot_work_is_shown_the_right_call() {
    let place = Place::with(&[("game.sgf", "(;B[aa])")]);
    for (call, shown) in [
        ("play gomuku", "`mnk play gomoku 'h8 i9'`"),
        ("solve 4x4", "`mnk solve 4,4,4`"),
        ("solve 3,3,9", "`mnk solve 3,3,3`"),
        ("solve 4453", "`mnk solve connect4 4453`"),
        ("best h8", "`mnk best gomoku h8`"),
        ("solve gomoku --game renju", "`mnk solve gomoku`"),
        ("judge X../.../... --moves b2", "`mnk judge --board"),
        ("verify gomoku", "`mnk solve gomoku --proof FILE`"),
        ("cases connect4", "`mnk cases --game connect4`"),
        ("table 4,4,4", "`mnk solve 4,4,4`"),
        ("gomoku", "`mnk play gomoku`"),
        ("game.sgf", "`mnk judge 'game.sgf'`"),
        ("judge round2", "cannot read round2"),
        ("judge a1.sgf", "cannot read a1.sgf"),
    ] {
        let run = place.run(call);
        assert!(run.code == 2 && run.err.contains(shown), "{call}: {run:?}");
    }
}

#[test]
fn a_mistyped_position_gets_its_own_cause() {
    let place = Place::with(&[]);
    for (arguments, cause) in
        [("gomoku 'h8 i9 j1O'", "move 4"), ("--rule renju 'h8 i9'", "K = 5"), ("XX/.O./O..", "row")]
    {
        let run = place.run(&format!("judge {arguments}"));
        let (_, told) = run.err.split_once("as a position, ").expect(&run.err);
        assert!(run.code == 2 && told.contains(cause), "{run:?}");
    }
}
