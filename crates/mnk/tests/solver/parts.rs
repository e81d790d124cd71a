//! A solve that goes on from the files of earlier ones.

use std::time::Duration;

use mnk::{
    Cell, Game, Limits, Player, Rule,
    solve::{Options, Parts, Solution, Value, solve_in_parts},
    verify::verify,
};

use crate::zones::{SMALL_PARTS, opening};

type Task = Vec<Vec<Cell>>;

/// Gives the solution, the files that were kept, the causes of refusals, and the tasks.
fn in_parts(
    game: &Game,
    nodes: u64,
    files: &[Vec<u8>],
    only: Task,
) -> (Solution, Vec<Vec<u8>>, Vec<String>, Vec<Task>) {
    let (mut kept, mut refusals) = (Vec::new(), Vec::new());
    let mut parts = Parts {
        files: files.to_vec(),
        refuse: &mut |_, cause| refusals.push(cause),
        keep: &mut |_, file| kept.push(file),
        every: Duration::from_secs(1000),
        only,
        split: 3,
        tasks: Vec::new(),
    };
    let options =
        Options::new().proof(true).part_sizes(SMALL_PARTS).limits(Limits::new().nodes(nodes));
    let solution = solve_in_parts(game, &options, &mut parts, &mut |_| {}).unwrap();
    let tasks = parts.tasks;
    (solution, kept, refusals, tasks)
}

#[test]
fn a_win_goes_on_from_its_parts_and_from_those_of_its_tasks() {
    let game = opening(Rule::Free, "g7 h6 f6 j7");
    let whole = in_parts(&game, u64::MAX, &[], Vec::new()).0.nodes;
    let (first, mut files, _, tasks) = in_parts(&game, whole / 2, &[], Vec::new());
    assert!(first.proof.is_none() && tasks.len() > 1);
    assert!(verify(&files[0]).is_ok());
    let resumed = in_parts(&game, u64::MAX, &files, Vec::new()).0;
    assert!(resumed.nodes < whole * 9 / 10, "{} of {whole}", resumed.nodes);

    files.extend(tasks.into_iter().flat_map(|task| in_parts(&game, whole, &[], task).1));
    let (joined, kept, refusals, _) = in_parts(&game, whole / 4, &files, Vec::new());
    assert_eq!(
        (verify(&joined.proof.unwrap()).unwrap().winner, refusals),
        (Some(Player::One), vec![])
    );

    let damaged = kept.iter().map(|file| file[..file.len() - 1].to_vec());
    let (again, _, refusals, _) =
        in_parts(&game, 100, &damaged.chain(kept.clone()).collect::<Vec<_>>(), Vec::new());
    assert_eq!((again.value.winner(), refusals.len()), (Some(Player::One), kept.len()));
}

#[test]
fn a_draw_goes_on_from_its_notes() {
    let game = Game::new("4,7,4".parse().unwrap());
    let (first, files, ..) = in_parts(&game, 42_000, &[], Vec::new());
    let values = [&[][..], &files].map(|files| in_parts(&game, 42_000, files, Vec::new()).0.value);
    assert_eq!(values, [first.value, Value::Draw]);
    assert_eq!(first.value, Value::Unknown);
}

#[test]
fn short_runs_add_up_to_a_whole_proof() {
    let game = opening(Rule::Free, "g7 h6 f6 j6");
    let whole = in_parts(&game, u64::MAX, &[], Vec::new()).0.nodes;
    let mut files = Vec::new();
    for _ in 0..40 {
        let (solution, kept, ..) = in_parts(&game, whole / 8, &files, Vec::new());
        if let Some(proof) = solution.proof {
            return assert_eq!(verify(&proof).unwrap().winner, Some(Player::One));
        }
        files = kept;
    }
    panic!("five times the nodes of one run were not enough");
}
