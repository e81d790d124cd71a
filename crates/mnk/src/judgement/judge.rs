//! Follows a field through a search, and catches up with it only when it is asked.

use super::{
    activity::Activity,
    nearness::Nearness,
    network::{Network, head_of, proving_head_of},
    shapes::Model,
    tally::Tally,
};
use crate::{
    Player,
    tactics::{Field, Point},
};

#[derive(Clone)]
enum Evaluation<'a> {
    Shapes(Tally<'a>),
    Network(Activity<'a>),
}

#[derive(Clone)]
pub(crate) struct Judge<'a> {
    nearness: Nearness,
    evaluation: Evaluation<'a>,
    /// Whether the last two moves bear on the policy.
    remembers: bool,
    policy: Vec<i32>,
}

impl<'a> Judge<'a> {
    /// The network, if there is one, judges five in a row. The shapes judge any other K.
    pub(crate) fn new(model: &'a Model, network: Option<&'a Network>, field: &Field) -> Judge<'a> {
        Judge::with_heads(model, network, field, |mover| head_of(field.rules.rule(), mover))
    }

    /// For the search for a win of `attacker`. It goes by the stones alone.
    pub(crate) fn proving(
        model: &'a Model,
        network: Option<&'a Network>,
        field: &Field,
        attacker: Player,
    ) -> Judge<'a> {
        let head = |mover| proving_head_of(field.rules.rule(), attacker, mover);
        Judge { remembers: false, ..Judge::with_heads(model, network, field, head) }
    }

    fn with_heads(
        model: &'a Model,
        network: Option<&'a Network>,
        field: &Field,
        head: impl Fn(Player) -> usize,
    ) -> Judge<'a> {
        let heads = [Player::One, Player::Two].map(head);
        let evaluation = match network.filter(|_| field.rules.k() == 5) {
            Some(network) => Evaluation::Network(Activity::new(network, heads, field)),
            None => Evaluation::Shapes(Tally::new(model, field)),
        };
        let nearness = Nearness::new(field.layout);
        Judge { nearness, evaluation, remembers: true, policy: Vec::new() }
    }

    pub(crate) fn has_network(&self) -> bool {
        matches!(self.evaluation, Evaluation::Network(_))
    }

    /// To be called when the field has taken back a move that was judged.
    #[inline]
    pub(crate) fn retreat(&mut self, field: &Field) {
        match &mut self.evaluation {
            Evaluation::Shapes(tally) => tally.retreat(field),
            Evaluation::Network(activity) => activity.retreat(field),
        }
    }

    /// The log-odds that the mover wins, in [`SCORE_UNIT`](super::SCORE_UNIT)s.
    #[inline]
    pub(crate) fn evaluate(&mut self, field: &Field) -> i32 {
        match &mut self.evaluation {
            Evaluation::Shapes(tally) => tally.evaluate(field),
            Evaluation::Network(activity) => activity.evaluate(field),
        }
    }

    /// How promising each move looks without a search: its log-odds, less some constant.
    #[inline]
    pub(crate) fn policy(&mut self, field: &Field, moves: &[Point]) -> &[i32] {
        let recent = if self.remembers { field.recent() } else { [Point::NONE; 2] };
        let around = self.nearness.around(recent);
        self.policy.resize(self.policy.len().max(moves.len()), 0);
        let policy = &mut self.policy[..moves.len()];
        match &mut self.evaluation {
            Evaluation::Shapes(tally) => tally.policy(field, around, moves, policy),
            Evaluation::Network(activity) => activity.policy(field, around, moves, policy),
        }
        policy
    }
}
