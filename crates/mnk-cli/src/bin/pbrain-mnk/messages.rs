//! What the engine says about its thinking. Managers show these lines, or pass over them.

use mnk::{
    Cell, Player,
    engine::{Candidate, Choice},
    solve::Value,
};

use crate::position::point;

/// `with_marks` adds the lines from which Yixin-Board marks the move and draws its bar.
pub(crate) fn report(choice: &Choice, mover: Player, with_marks: bool) -> String {
    let score = score(choice.value, choice.score, mover);
    let mut lines = vec![format!(
        "depth {} score {score} nodes {} time {} line {}",
        choice.depth,
        choice.nodes,
        choice.elapsed.as_millis(),
        line(&choice.line)
    )];
    lines.extend((1..).zip(&choice.candidates).map(|(rank, it)| candidate(rank, it, mover)));
    if with_marks {
        lines.extend([
            format!("REALTIME BEST {}", point(choice.best)),
            format!("REALTIME VAL {score}"),
        ]);
    }
    format!("MESSAGE {}", lines.join("\nMESSAGE "))
}

fn candidate(rank: usize, candidate: &Candidate, mover: Player) -> String {
    let score = score(candidate.value, candidate.score, mover);
    format!("rank {rank} score {score} line {}", line(&candidate.line))
}

fn score(value: Value, estimate: Option<i32>, mover: Player) -> i32 {
    let proved = value.winner().map(|winner| if winner == mover { 10_000 } else { -10_000 });
    proved.or(estimate).unwrap_or(0)
}

fn line(cells: &[Cell]) -> String {
    cells.iter().copied().map(point).collect::<Vec<_>>().join(" ")
}
