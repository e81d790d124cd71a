//! Walking and editing a tree.

use std::collections::BTreeSet;

use mnk::{
    Move,
    record::{self, Format, Node, Options, Record, Tree},
};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};

fn read(text: &str) -> Record {
    record::read_one(text, &Options::new()).unwrap()
}

fn nodes(tree: &Tree) -> Vec<Node> {
    let mut nodes = vec![Node::ROOT];
    for at in 0.. {
        let Some(&node) = nodes.get(at) else { break };
        nodes.extend(
            tree.children(node).inspect(|&child| assert_eq!(tree.parent(child), Some(node))),
        );
    }
    nodes
}

type Path = Vec<i64>;

fn columns(moves: &[Move]) -> Path {
    moves.iter().map(|mv| mv.col()).collect()
}

/// The plain tree is a set of paths, each of which is its own comment.
#[test]
fn random_edits_match_a_set_of_paths_and_survive_both_formats() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(13);
    for _ in 0..200 {
        let (mut record, mut plain) = (read("(;)"), BTreeSet::<Path>::new());
        for _ in 0..25 {
            let tree = record.tree_mut();
            let mut places = nodes(tree);
            places.retain(|&node| node == Node::ROOT || tree.move_at(node).is_some());
            let node = *places.choose(&mut rng).unwrap();
            let path = columns(&tree.moves_to(node));
            match rng.random_range(0..9) {
                0 if node != Node::ROOT => {
                    tree.remove(node);
                    plain.retain(|other| !other.starts_with(&path));
                }
                1 => {
                    tree.promote(node);
                    assert!(columns(record.moves()).starts_with(&path));
                }
                2 => {
                    tree.end_at(node);
                    assert_eq!(columns(record.moves()), path);
                }
                _ => {
                    let (col, mut path) = (rng.random_range(0..3), path);
                    let added = tree.add(node, (path.len() as i64 % 15, col));
                    path.push(col);
                    tree.set_comment(added, &format!("{path:?}"));
                    plain.insert(path);
                }
            }
            for format in [Format::Json, Format::Sgf] {
                let again = read(&record.write(format).unwrap().text);
                let (tree, mut paths) = (again.tree(), Vec::new());
                for node in nodes(tree).into_iter().filter(|&node| tree.move_at(node).is_some()) {
                    paths.push(columns(&tree.moves_to(node)));
                    assert_eq!(tree.comment(node), Some(format!("{:?}", paths.last().unwrap())));
                }
                paths.sort();
                assert!(
                    paths.iter().eq(&plain) && columns(again.moves()) == columns(record.moves())
                );
            }
        }
    }
}

#[test]
fn markup_is_kept_and_cannot_change_the_game() {
    let mut record =
        read("(;B[hh]LB[aa:A][bb:B]C[A or B]BM[1](;W[aa])(;C[or]TR[bb];W[bb]WL[9.5]))");
    let (tree, first) = (record.tree_mut(), Node::ROOT);
    let first = tree.children(first).next().unwrap();
    assert_eq!(tree.markup(first)["LB"], ["aa:A", "bb:B"]);
    tree.set_markup(first, "BM", &[""; 0]).unwrap();
    tree.set_markup(first, "N", &["x];W[cc"]).unwrap();
    for name in ["W", "SZ", "RU", "lb", "", "N[];W"] {
        assert!(tree.set_markup(first, name, &["aa"]).is_err(), "{name}");
        let json = format!(r#"{{"mnk": 1, "moves": [], "markup": {{"0": {{"{name}": ["aa"]}}}}}}"#);
        assert!(record::read_one(json, &Options::new()).is_err(), "{name}");
    }
    let sgf = read(&record.write(Format::Json).unwrap().text).write(Format::Sgf).unwrap().text;
    let moves = r";B[hh]C[A or B]LB[aa:A][bb:B]N[x\];W[cc](;W[aa])(;C[or]TR[bb];W[bb]WL[9.5]))";
    assert!(sgf.trim_end().ends_with(moves), "{sgf}");
}
