//! All that the search for wins has learned, whatever its aim and its root were: lemmas, and open nodes.

use std::sync::{Arc, Mutex, OnceLock};

use rustc_hash::FxHashMap;

use super::{
    advice::Advice,
    and_node::{AndNode, Conclusion},
    bucket::Bucket,
    cache::{Cache, Cached, lock},
    children::{Child, Children},
    lemma::Lemma,
    or_node::OrNode,
    strategy::{StoredStones, Strategy, aim_of_replies, size_of_replies},
};
use crate::{
    Player,
    lookahead::table::Table,
    proof::parts::Answer,
    solve::{
        aim::Aim,
        bitboard::{Bit, Bits, Grid, Stones},
        parts::PartSizes,
    },
    tactics::mix,
};

/// What each takes on average in bytes, with its place in a map or a proof: a node without its children,
/// and a strategy without its stones.
const NODE_BYTES: usize = 300;
const STRATEGY_BYTES: usize = 380;

/// The engine's table is made for searches of this many nodes.
const ENGINE_NODES: u64 = 1 << 22;

/// Names an open node.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Key<const W: usize> {
    pub(super) stones: Stones<W>,
    pub(super) aim: Aim,
}

impl<const W: usize> Key<W> {
    /// Names one of the attacker's moves in the notes of a run.
    pub(super) fn hash_of_move(&self, Bit(cell): Bit) -> u64 {
        let Aim { attacker, order, plies } = self.aim;
        let aim = u64::from(plies) << 16 | u64::from(order) << 8 | u64::from(attacker.number());
        let words = self.stones.iter().flat_map(|side| side.0).chain([aim, cell as u64]);
        words.fold(0, |hash, word| mix(hash ^ word))
    }

    /// The names of the least cost and of the engine's nodes, where the engine has advised this move.
    pub(super) fn hashes_of_advice(&self, cell: Bit) -> [u64; 2] {
        [1, 2].map(|part| mix(self.hash_of_move(cell) ^ part))
    }
}

/// A node that threads work on together.
pub(super) type Shared<Node> = Arc<Mutex<Node>>;

pub(super) struct Knowledge<const W: usize> {
    pub(super) grid: Arc<Grid<W>>,
    pub(super) part_sizes: PartSizes,
    pub(super) lemmas: Cache<(Bits<W>, Player), Bucket<W>>,
    pub(super) or_nodes: Cache<Key<W>, Shared<OrNode<W>>>,
    pub(super) and_nodes: Cache<Key<W>, Shared<AndNode<W>>>,
    /// The strategies that every later save must hold: those of the wins that were asked for and found, and
    /// those that have been in a file.
    pub(super) kept: Mutex<Vec<Arc<Strategy>>>,
    /// The costs that earlier runs have noted, by [`Key::hash_of_move`].
    pub(super) noted_costs: Mutex<FxHashMap<u64, f32>>,
    /// It is made when the engine is first asked.
    engine_table: OnceLock<Table>,
    engine_bytes: usize,
    /// Each strategy holds it, so they can be counted.
    census: Arc<()>,
    most_strategies: usize,
    /// Whether strategies must stay whole, for a proof.
    wants_proof: bool,
}

impl<const W: usize> Knowledge<W> {
    /// The strategies take the `proof_bytes`. Where those are 0 they take half of the other `bytes`.
    pub(super) fn new(
        grid: Arc<Grid<W>>,
        bytes: usize,
        proof_bytes: usize,
        part_sizes: PartSizes,
    ) -> Self {
        let wants_proof = proof_bytes > 0;
        let strategy_bytes = if wants_proof { proof_bytes } else { bytes / 2 };
        let cache_bytes = if wants_proof { bytes } else { bytes / 2 };
        Knowledge {
            grid,
            part_sizes,
            lemmas: Cache::new(cache_bytes / 2),
            or_nodes: Cache::new(cache_bytes / 16 * 3),
            and_nodes: Cache::new(cache_bytes / 16 * 3),
            kept: Mutex::default(),
            noted_costs: Mutex::default(),
            engine_table: OnceLock::new(),
            engine_bytes: cache_bytes / 8,
            census: Arc::default(),
            most_strategies: strategy_bytes / (STRATEGY_BYTES + size_of::<Stones<W>>()),
            wants_proof,
        }
    }

    /// Makes a lemma of the attacker's move on `cell`. One that was read from a file has no `work`, and its
    /// size stands in for that.
    pub(super) fn learn(
        &self,
        stones: &Stones<W>,
        attacker: Player,
        cell: Bit,
        Conclusion { mut replies, pairs, zone }: Conclusion<W>,
        work: Option<u32>,
    ) -> Arc<Lemma<W>> {
        let after_move = aim_of_replies(attacker, &replies, pairs);
        let size = 1.0 + size_of_replies(&replies);
        if !self.wants_proof && self.has_too_many_strategies() {
            // This frees the strategies below. No proof is written, so nothing has to meet the citations, and a
            // line of play stops at them.
            replies.listed.iter_mut().for_each(|(_, answer)| *answer = Answer::Cited);
        }
        let strategy = Strategy {
            stones: StoredStones::new(stones),
            cell,
            pairs,
            replies,
            aim: Aim { plies: 1 + after_move.plies, ..after_move },
            size,
            work: work.unwrap_or(size as u32),
            is_shared: work.is_none().into(),
            _census: self.census.clone(),
        };
        let lemma = Arc::new(Lemma::new(&self.grid, stones, zone, strategy));
        let key = (stones[attacker.index()], attacker);
        let add = |bucket: &mut Bucket<W>| bucket.add(lemma.clone());
        self.lemmas.write(key, Bucket::<W>::LEMMA_BYTES, Bucket::default, add);
        lemma
    }

    /// Gives newly listed moves the costs at which an earlier run left them.
    pub(super) fn restore_costs_of(&self, key: &Key<W>, moves: &mut [Child]) {
        let noted = lock(&self.noted_costs);
        if noted.is_empty() {
            return;
        }
        for child in moves {
            if let Some(&cost) = child.cell().and_then(|cell| noted.get(&key.hash_of_move(cell))) {
                child.cost = cost;
            }
        }
    }

    /// A new node, with the advice that an earlier run has paid for.
    pub(super) fn new_or_node(&self, key: &Key<W>, moves: Children) -> OrNode<W> {
        let mut node = OrNode::new(moves);
        let noted = lock(&self.noted_costs);
        if noted.is_empty() {
            return node;
        }
        for cell in node.children.iter().filter_map(Child::cell) {
            let notes = key.hashes_of_advice(cell).map(|hash| noted.get(&hash));
            if let [Some(&least_cost), Some(&nodes)] = notes
                && nodes > node.advice_nodes as f32
            {
                node.advice = Some(Advice { cell, least_cost });
                node.advice_nodes = nodes as u32;
            }
        }
        node
    }

    pub(super) fn engine_table(&self) -> &Table {
        self.engine_table.get_or_init(|| {
            let mut table = Table::default();
            table.prepare(ENGINE_NODES, self.engine_bytes);
            table
        })
    }

    /// How many strategies are alive.
    pub(super) fn strategies(&self) -> usize {
        Arc::strong_count(&self.census) - 1
    }

    fn has_too_many_strategies(&self) -> bool {
        self.strategies() > self.most_strategies
    }

    /// Whether a proof is wanted, and its strategies have outgrown their memory.
    pub(super) fn proof_is_too_large(&self) -> bool {
        self.wants_proof && self.has_too_many_strategies()
    }
}

/// An OR node or an AND node.
pub(super) trait Node {
    fn children(&self) -> &Children;

    fn bytes(&self) -> usize {
        NODE_BYTES + self.children().capacity() * size_of::<Child>()
    }
}

impl<const W: usize> Node for OrNode<W> {
    fn children(&self) -> &Children {
        &self.children
    }
}

impl<const W: usize> Node for AndNode<W> {
    fn children(&self) -> &Children {
        &self.children
    }
}

impl<N: Node> Cached for Shared<N> {
    fn work(&self) -> u32 {
        lock(self).children().work()
    }

    fn bytes(&self) -> usize {
        lock(self).bytes()
    }
}

impl<const W: usize, N: Node> Cache<Key<W>, Shared<N>> {
    /// Stores a new node, unless another thread has just stored one, and returns the one that is there.
    pub(super) fn share(&self, key: Key<W>, node: N) -> Shared<N> {
        let bytes = node.bytes();
        self.write(key, bytes, || Arc::new(Mutex::new(node)), |shared| shared.clone())
    }
}
