//! A solve that goes on from the files of earlier ones, or of other workers.

use std::time::Duration;

use mnk::{
    Cell, Game, Limits, Player, Rule,
    solve::{OpenPosition, Options, Parts, Solution, Value, solve_in_parts, worker},
    verify::verify,
};

use crate::zones::{SMALL_PARTS, opening};

/// Gives the solution, the files that were kept, and the causes of refusals.
fn in_parts(game: &Game, nodes: u64, files: &[Vec<u8>]) -> (Solution, Vec<Vec<u8>>, Vec<String>) {
    let (mut kept, mut refusals) = (Vec::new(), Vec::new());
    let mut parts = Parts {
        files: files.to_vec(),
        refuse: &mut |_, cause| refusals.push(cause),
        keep: &mut |_, file| kept.push(file),
        every: Duration::from_secs(1000),
    };
    let options =
        Options::new().proof(true).part_sizes(SMALL_PARTS).limits(Limits::new().nodes(nodes));
    let solution = solve_in_parts(game, &options, &mut parts, &mut |_| {}).unwrap();
    (solution, kept, refusals)
}

#[test]
fn a_win_goes_on_from_its_parts() {
    let game = opening(Rule::Free, "g7 h6 f6 j7");
    let whole = in_parts(&game, u64::MAX, &[]).0.nodes;
    let (first, files, _) = in_parts(&game, whole / 2, &[]);
    assert!(first.proof.is_none() && verify(&files[0]).is_ok());
    let (resumed, kept, refusals) = in_parts(&game, u64::MAX, &files);
    assert!(resumed.nodes < whole * 9 / 10, "{} of {whole}", resumed.nodes);
    let claim = verify(&resumed.proof.unwrap()).unwrap();
    assert_eq!((claim.winner, refusals), (Some(Player::One), vec![]));

    let damaged = kept.iter().map(|file| file[..file.len() - 1].to_vec());
    let (again, _, refusals) = in_parts(&game, 100, &Vec::from_iter(damaged.chain(kept.clone())));
    assert_eq!((again.value.winner(), refusals.len()), (Some(Player::One), kept.len()));
}

#[test]
fn a_worker_takes_in_the_reply_that_it_has_lent() {
    // O is to move, so X cannot turn away from these replies.
    let game = opening(Rule::Free, "g7 k11 f6");
    let limits = Limits::new();
    let [mut lender, mut borrower] = [(); 2].map(|()| worker(&game, limits.clone()).unwrap());
    let mut turns = std::iter::repeat_with(|| lender.work(&[], &[], 500, &limits).unwrap());
    let mut offers = turns.find(|it| it.is_done || it.share.is_some()).unwrap().offers;
    offers.retain(|offer| offer.moves.len() == 1);
    offers.sort_by(|a, b| b.cost.total_cmp(&a.cost));
    offers.truncate(1);
    let line = offers[0].moves.clone();

    let report = lender.work(&[], &offers, 200, &limits).unwrap();
    let kept_out = report.offers.iter().find(|offer| offer.moves == line).unwrap();
    assert_eq!(kept_out.work, offers[0].work);

    let astray = OpenPosition { moves: vec![Cell::new(200, 200); 2], cost: 1.0, work: 0 };
    assert!(lender.work(&[], &[astray], 1, &limits).is_none());

    let borrowed = borrower.work(&line, &[], 1 << 20, &limits).unwrap();
    assert!(borrowed.is_done && borrowed.files.len() == 1);
    assert!(borrower.work(&line, &[], 1, &limits).unwrap().files.is_empty());
    assert!(lender.learn(&borrowed.files[0][1..], &limits).is_err());
    lender.learn(&borrowed.files[0], &limits).unwrap();
    let known = lender.work(&line, &[], 64, &limits).unwrap();
    assert!(known.is_done && 10 * known.solution.nodes < borrowed.solution.nodes);

    let proof = lender.work(&[], &[], 1 << 22, &limits).unwrap().solution.proof.unwrap();
    assert_eq!(verify(&proof).unwrap().winner, Some(Player::One));
}

#[test]
fn a_draw_goes_on_from_its_notes() {
    let game = Game::new("4,7,4".parse().unwrap());
    let (first, files, ..) = in_parts(&game, 8000, &[]);
    let values = [&[][..], &files].map(|files| in_parts(&game, 8000, files).0.value);
    assert_eq!(values, [first.value, Value::Draw]);
    assert_eq!(first.value, Value::Unknown);
}

#[test]
fn short_runs_add_up_to_a_whole_proof() {
    let game = opening(Rule::Free, "g7 h6 f6 j6");
    let whole = in_parts(&game, u64::MAX, &[]).0.nodes;
    let mut files = Vec::new();
    for _ in 0..40 {
        let (solution, kept, ..) = in_parts(&game, whole / 8, &files);
        if let Some(proof) = solution.proof {
            return assert_eq!(verify(&proof).unwrap().winner, Some(Player::One));
        }
        files = kept;
    }
    panic!("five times the nodes of one run were not enough");
}
