//! A game's moves with their comments and variations, and its tags.

use std::{collections::BTreeMap, iter::successors, sync::OnceLock};

pub use super::nodes::Node;
use super::{
    nodes::Nodes,
    properties::{COMMENT, Properties, is_free_name},
    text::syntax,
};
use crate::{Error, Move};

/// Moves with their comments, markup and variations, and the game's tags. Like its
/// [`Record`](super::Record), it holds what is claimed, legal or not.
///
/// The first child of a node goes on with its line, and the others are variations. A node has no
/// turn if it is the root, holds a comment before a variation's first move, ends a line at a
/// place where variations begin, or stands for a pass that does not count.
///
/// ```
/// use mnk::record::{self, Format, Node, Options};
///
/// let mut record = record::read_one("(;B[hh];W[ig]C[slow])", &Options::new())?;
/// let tree = record.tree_mut();
/// let first = tree.children(Node::ROOT).next().unwrap();
/// let better = tree.add(first, (6, 7));
/// tree.set_comment(better, "sharper");
/// tree.promote(better);
/// assert_eq!(record.replay_at(better)?.history().len(), 2);
/// assert!(record.write(Format::Sgf)?.text.ends_with(";B[hh](;W[hg]C[sharper])(;W[ig]C[slow]))\n"));
/// # Ok::<(), mnk::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Tree {
    // Either is made from the other when it is needed. Most records never need their nodes.
    main: OnceLock<Vec<Move>>,
    nodes: OnceLock<Box<Nodes>>,
    /// The main line without its passes, if it has any.
    stones: OnceLock<Vec<Move>>,
    tags: BTreeMap<String, String>,
}

impl Tree {
    /// The node with this [id](Node::id), if there is one.
    pub fn node(&self, id: usize) -> Option<Node> {
        self.nodes().with_id(id)
    }

    /// The nodes that follow, the main one first.
    pub fn children(&self, node: Node) -> impl Iterator<Item = Node> + Clone {
        self.nodes().children(node)
    }

    /// The node before; `None` for the root.
    pub fn parent(&self, node: Node) -> Option<Node> {
        self.nodes().parent(node)
    }

    /// The root, its first child, that node's first child, and so on.
    pub fn main_line(&self) -> impl Iterator<Item = Node> {
        self.line_from(Node::ROOT)
    }

    /// The stone or the [pass](Move::is_pass) that leads to a node.
    pub fn turn_at(&self, node: Node) -> Option<Move> {
        self.nodes().move_at(node)
    }

    /// The stone that leads to a node.
    pub fn move_at(&self, node: Node) -> Option<Move> {
        self.turn_at(node).filter(|turn| !turn.is_pass())
    }

    /// The stones and passes that lead from the root to a node.
    pub fn turns_to(&self, node: Node) -> Vec<Move> {
        let path = successors(Some(node), |&node| self.parent(node));
        let mut turns: Vec<_> = path.filter_map(|node| self.turn_at(node)).collect();
        turns.reverse();
        turns
    }

    /// The stones that lead from the root to a node.
    pub fn moves_to(&self, node: Node) -> Vec<Move> {
        self.turns_to(node).into_iter().filter(|turn| !turn.is_pass()).collect()
    }

    /// The comment on a node.
    pub fn comment(&self, node: Node) -> Option<String> {
        self.properties(node).comment()
    }

    /// A node's other SGF properties by name, such as labels (`LB`), judgements (`BM`) and clocks.
    pub fn markup(&self, node: Node) -> BTreeMap<&str, Vec<&str>> {
        self.properties(node).markup()
    }

    /// The facts about the game: `black`, `white`, `result`, `event`, `date`, and the other
    /// properties of an SGF root node under their own names.
    pub fn tags(&self) -> &BTreeMap<String, String> {
        &self.tags
    }

    /// The node after a move from `node`. If there is none yet, it becomes the last child. A move
    /// that gives only its column must be [landed](super::Record::landed) first.
    pub fn add(&mut self, node: Node, mv: impl Into<Move>) -> Node {
        let mv: Move = mv.into();
        let is_same = |other: Move| {
            let players = mv.player().zip(other.player());
            (mv.row(), mv.col(), mv.is_pass()) == (other.row(), other.col(), other.is_pass())
                && players.is_none_or(|(a, b)| a == b)
        };
        let known = self.children(node).find(|&child| self.turn_at(child).is_some_and(is_same));
        let line_end = self.children(node).next().filter(|&child| self.is_blank(child));
        match (known, line_end) {
            (Some(known), _) => known,
            (None, Some(end)) => self.append(end, mv),
            (None, None) => self.push(node, Some(mv)),
        }
    }

    /// Cuts off a node and all that follows it. The root stays.
    pub fn remove(&mut self, node: Node) {
        if let Some(parent) = self.parent(node) {
            let others: Vec<_> = self.children(parent).filter(|&child| child != node).collect();
            self.nodes_mut().set_children(parent, &others);
        }
    }

    /// Cuts off the children that are not to be kept, in one pass over them.
    pub(crate) fn retain_children(&mut self, node: Node, keeps: impl Fn(&Tree, Node) -> bool) {
        let kept: Vec<_> = self.children(node).filter(|&child| keeps(self, child)).collect();
        self.nodes_mut().set_children(node, &kept);
    }

    /// Makes the main line run through a node. The line that was there becomes a variation.
    pub fn promote(&mut self, mut node: Node) {
        while let Some(parent) = self.parent(node) {
            let others =
                self.children(parent).filter(|&child| child != node && !self.is_blank(child));
            let children: Vec<_> = [node].into_iter().chain(others).collect();
            self.nodes_mut().set_children(parent, &children);
            node = parent;
        }
    }

    /// Makes the main line end at a node. All that follows it is kept as variations.
    pub fn end_at(&mut self, node: Node) {
        let is_last = self.children(node).next().is_none();
        let end = if is_last { node } else { self.push(node, None) };
        self.promote(end);
    }

    /// Replaces a node's comment. An empty one removes it.
    pub fn set_comment(&mut self, node: Node, text: &str) {
        self.properties_mut(node).set(COMMENT, &[text][..usize::from(!text.is_empty())]);
    }

    /// Puts a sentence after whatever a node's comment says.
    pub(crate) fn add_sentence(&mut self, node: Node, sentence: &str) {
        let earlier = self.comment(node).map(|text| text + " ").unwrap_or_default();
        self.set_comment(node, &(earlier + sentence));
    }

    /// Replaces the values of one property; none removes it. It is an error if the name is not
    /// capitals and digits, or stands for a part of the game, as `B` and `SZ` do.
    pub fn set_markup(
        &mut self,
        node: Node,
        name: &str,
        values: &[impl AsRef<str>],
    ) -> Result<(), Error> {
        self.properties_mut(node).set(markup_name(name)?, values);
        Ok(())
    }

    /// Replaces a [tag](Tree::tags). An empty value removes it.
    pub fn set_tag(&mut self, name: &str, value: &str) {
        match value {
            "" => self.tags.remove(name),
            _ => self.tags.insert(name.to_owned(), value.to_owned()),
        };
    }

    #[inline]
    pub(super) fn main_turns(&self) -> &[Move] {
        let walk = || self.main_line().filter_map(|node| self.turn_at(node)).collect();
        if self.nodes.get().is_none() {
            self.main.get().map_or(&[], |main| main)
        } else {
            self.main.get_or_init(walk)
        }
    }

    pub(super) fn main_stones(&self) -> &[Move] {
        let turns = self.main_turns();
        if !turns.iter().any(|turn| turn.is_pass()) {
            return turns;
        }
        self.stones.get_or_init(|| turns.iter().copied().filter(|it| !it.is_pass()).collect())
    }

    /// The nodes of the main line that have a turn.
    #[doc(hidden)]
    pub fn played_nodes(&self) -> impl Iterator<Item = Node> {
        self.main_line().filter(|&node| self.turn_at(node).is_some())
    }

    /// Whether some line has a pass, or had one before an edit.
    #[inline]
    pub(super) fn may_have_pass(&self) -> bool {
        match self.nodes.get() {
            Some(nodes) => nodes.may_have_pass(),
            None => self.main_turns().iter().any(|turn| turn.is_pass()),
        }
    }

    pub(super) fn clear_turn(&mut self, node: Node) {
        self.nodes_mut().clear_move(node);
    }

    /// Makes this a tree of one line, with its tags.
    #[inline]
    pub(super) fn set_moves(&mut self, moves: Vec<Move>) {
        self.main = moves.into();
        self.nodes = OnceLock::new();
        self.stones = OnceLock::new();
    }

    pub(super) fn line_from(&self, node: Node) -> impl Iterator<Item = Node> {
        successors(Some(node), |&node| self.children(node).next())
    }

    pub(super) fn properties(&self, node: Node) -> &Properties {
        self.nodes().properties(node)
    }

    pub(super) fn properties_mut(&mut self, node: Node) -> &mut Properties {
        self.nodes_mut().properties_mut(node)
    }

    /// Begins a variation after `node`, with a node that has no move yet.
    pub(super) fn fork(&mut self, node: Node) -> Node {
        if self.children(node).next().is_none() {
            self.push(node, None);
        }
        self.push(node, None)
    }

    /// Goes on with a line. A blank node takes the move itself.
    pub(super) fn append(&mut self, node: Node, mv: Move) -> Node {
        if !self.is_blank(node) {
            return self.push(node, Some(mv));
        }
        self.nodes_mut().set_move(node, mv);
        node
    }

    fn is_blank(&self, node: Node) -> bool {
        node != Node::ROOT
            && self.turn_at(node).is_none()
            && self.children(node).next().is_none()
            && self.properties(node).is_empty()
    }

    pub(super) fn push(&mut self, parent: Node, mv: Option<Move>) -> Node {
        self.nodes_mut().push(parent, mv)
    }

    fn nodes(&self) -> &Nodes {
        self.nodes
            .get_or_init(|| Box::new(Nodes::of_line(self.main.get().map_or(&[], |main| main))))
    }

    fn nodes_mut(&mut self) -> &mut Nodes {
        self.nodes();
        self.main.take();
        self.stones.take();
        self.nodes.get_mut().expect("they were just made")
    }
}

/// `RU` is left out, since it could state another rule.
pub(super) fn markup_name(name: &str) -> Result<&str, Error> {
    if is_free_name(name) && name != "RU" {
        return Ok(name);
    }
    Err(syntax(format!("{} cannot be the name of markup", Error::quote(name)))
        .with_hint("markup has the names of SGF, such as LB and TR"))
}
