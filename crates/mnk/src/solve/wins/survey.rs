//! How far an unfinished search has come: the share that is done, what is left, and what is worth keeping.

use std::sync::Arc;

use super::{
    aim::Aim,
    cache::lock,
    knowledge::{Knowledge, LARGE_WORK},
    lemma::size_of_replies,
    node::{Branch, Defence, Key, Node},
    write,
};
use crate::{
    Player,
    proof::parts::Answer,
    solve::{bits::Bit, fours::with, grid::Stones},
};

/// The proof that the search is working on.
#[derive(Default)]
pub(in crate::solve) struct Survey {
    /// The size of its finished lemmas.
    pub(in crate::solve) done: f32,
    /// The moves to each position that the hero, moving first, has still to win, and its cost.
    pub(in crate::solve) open: Vec<(Vec<Bit>, f32)>,
}

impl<const W: usize> Knowledge<'_, W> {
    /// Looks into every position whose cost is above `grain`.
    pub(in crate::solve) fn survey(
        &self,
        root: (Stones<W>, Player),
        aim: Aim,
        grain: f32,
    ) -> Survey {
        let (mut survey, key) = (Survey::default(), Key { stones: root.0, aim });
        if root.1 == aim.hero {
            self.survey_attack(key, grain, &mut Vec::new(), &mut survey);
        } else {
            self.survey_defence(key, grain, &mut Vec::new(), &mut survey);
        }
        survey
    }

    /// False if the search has not come as far as the opponent's replies.
    fn survey_attack(
        &self,
        key: Key<W>,
        grain: f32,
        path: &mut Vec<Bit>,
        survey: &mut Survey,
    ) -> bool {
        let cheapest = self.attacks.read(&key, |node| {
            lock(node)
                .branches
                .iter()
                .min_by(|a, b| a.cost.total_cmp(&b.cost))
                .and_then(Branch::bit)
        });
        let Some(cell) = cheapest.flatten() else { return false };
        path.push(cell);
        let next = Key { stones: with(&key.stones, key.aim.hero, cell), aim: key.aim.next() };
        let is_split = self.survey_defence(next, grain, path, survey);
        path.pop();
        is_split
    }

    fn survey_defence(
        &self,
        key: Key<W>,
        grain: f32,
        path: &mut Vec<Bit>,
        survey: &mut Survey,
    ) -> bool {
        let found = self.defences.read(&key, |node| match &*lock(node) {
            node @ Node { state: Defence::Answering(replies), .. } => {
                Some((size_of_replies(replies), node.branches.clone()))
            }
            _ => None,
        });
        let Some((done, branches)) = found.flatten() else { return false };
        survey.done += done;
        for branch in branches {
            let (reply, aim) = (Bit::from(branch.cell), key.aim.next());
            let next = Key { stones: with(&key.stones, aim.hero.opponent(), reply), aim };
            path.push(reply);
            if branch.cost <= grain || !self.survey_attack(next, grain, path, survey) {
                survey.open.push((path.clone(), branch.cost));
            }
            path.pop();
        }
        true
    }

    /// A proof of the large lemmas that unfinished positions rest on, and of the wins that are whole.
    pub(in crate::solve) fn finished(&self, aim: Aim) -> Option<Vec<u8>> {
        let mut plans = lock(&self.whole).clone();
        self.defences.for_each(|_, node| {
            let node = lock(node);
            if let (Defence::Answering(replies), LARGE_WORK..) = (&node.state, node.work) {
                plans.extend(replies.answers().filter_map(|answer| match answer {
                    Answer::Lemma(lemma) => Some(Arc::clone(&lemma.plan)),
                    _ => None,
                }));
            }
        });
        plans.retain(|plan| plan.aim.hero == aim.hero);
        // Positions that are alike then share a part, and with it their lemmas.
        plans.sort_by_key(|plan| (aim.sides(&plan.stones).map(|side| side.0), plan.cell));
        write::plans(self.grid, aim.hero, &plans)
    }

    /// For each position with the opponent to move that took much work: its hash, and its cost.
    pub(in crate::solve) fn costs(&self) -> Vec<u64> {
        let mut costs = lock(&self.noted).clone();
        self.attacks.for_each(|key, node| {
            for branch in lock(node).branches.iter().filter(|branch| branch.work >= LARGE_WORK) {
                costs.extend(branch.bit().map(|cell| (key.hash_after(cell), branch.cost)));
            }
        });
        costs.into_iter().flat_map(|(hash, cost)| [hash, cost.to_bits().into()]).collect()
    }

    pub(in crate::solve) fn read_costs(&self, words: &[u64]) {
        let costs =
            words.as_chunks().0.iter().map(|&[hash, cost]| (hash, f32::from_bits(cost as u32)));
        // A note may put a move last, but cannot rule it out.
        let costs =
            costs.filter(|(_, cost)| *cost >= 0.0).map(|(hash, cost)| (hash, cost.min(1e12)));
        lock(&self.noted).extend(costs);
    }
}
