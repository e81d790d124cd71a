//! A game's moves with their comments and variations, and its tags.

use std::{collections::BTreeMap, iter::successors, sync::OnceLock};

use super::{
    properties::{COMMENT, Properties, is_free_name},
    text::syntax,
};
use crate::{Error, Move};

/// A place in a [`Tree`]: the start, or the position after some moves. Edits never change what it
/// stands for. Another tree's methods may panic on it, unless that tree is a clone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Node(u32);

impl Node {
    /// The starting position.
    pub const ROOT: Node = Node(0);

    /// A number that [`Tree::node`] turns back into this node. The root's is 0.
    pub const fn id(self) -> usize {
        self.0 as usize
    }

    /// As a link to a child or a sibling, the root stands for none.
    fn linked(self) -> Option<Node> {
        (self != Node::ROOT).then_some(self)
    }
}

/// Moves with their comments, markup and variations, and the game's tags. Like its
/// [`Record`](super::Record), it holds what is claimed, legal or not.
///
/// The first child of a node goes on with its line, and the others are variations. A node has no
/// move if it is the root, holds a comment before a variation's first move, or ends a line at a
/// place where variations begin.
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
    entries: OnceLock<Vec<Entry>>,
    tags: BTreeMap<String, String>,
}

#[derive(Clone, Debug)]
struct Entry {
    mv: Option<Move>,
    properties: Properties,
    parent: Node,
    first_child: Node,
    last_child: Node,
    next_sibling: Node,
}

impl Entry {
    fn new(parent: Node, mv: Option<Move>, child: Node) -> Entry {
        let (properties, next_sibling) = (Properties::default(), Node::ROOT);
        Entry { mv, properties, parent, first_child: child, last_child: child, next_sibling }
    }
}

impl Tree {
    /// The node with this [id](Node::id), if there is one.
    pub fn node(&self, id: usize) -> Option<Node> {
        (id < self.entries().len()).then_some(Node(id as u32))
    }

    /// The nodes that follow, the main one first.
    pub fn children(&self, node: Node) -> impl Iterator<Item = Node> + Clone {
        let first = self.entry(node).first_child.linked();
        successors(first, |&child| self.entry(child).next_sibling.linked())
    }

    /// The node before; `None` for the root.
    pub fn parent(&self, node: Node) -> Option<Node> {
        node.linked().map(|node| self.entry(node).parent)
    }

    /// The root, its first child, that node's first child, and so on.
    pub fn main_line(&self) -> impl Iterator<Item = Node> {
        self.line_from(Node::ROOT)
    }

    /// The move that leads to a node.
    pub fn move_at(&self, node: Node) -> Option<Move> {
        self.entry(node).mv
    }

    /// The moves that lead from the root to a node.
    pub fn moves_to(&self, node: Node) -> Vec<Move> {
        let path = successors(Some(node), |&node| self.parent(node));
        let mut moves: Vec<_> = path.filter_map(|node| self.move_at(node)).collect();
        moves.reverse();
        moves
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
            (mv.row(), mv.col()) == (other.row(), other.col())
                && players.is_none_or(|(a, b)| a == b)
        };
        let known = self.children(node).find(|&child| self.move_at(child).is_some_and(is_same));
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
            self.relink(parent, self.children(parent).filter(|&child| child != node).collect());
        }
    }

    /// Makes the main line run through a node. The line that was there becomes a variation.
    pub fn promote(&mut self, mut node: Node) {
        while let Some(parent) = self.parent(node) {
            let others =
                self.children(parent).filter(|&child| child != node && !self.is_blank(child));
            self.relink(parent, [node].into_iter().chain(others).collect());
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
    pub(super) fn main_moves(&self) -> &[Move] {
        let walk = || self.main_line().filter_map(|node| self.move_at(node)).collect();
        if self.entries.get().is_none() {
            self.main.get().map_or(&[], |main| main)
        } else {
            self.main.get_or_init(walk)
        }
    }

    /// Makes this a tree of one line, with its tags.
    #[inline]
    pub(super) fn set_moves(&mut self, moves: Vec<Move>) {
        (self.main, self.entries) = (moves.into(), OnceLock::new());
    }

    pub(super) fn line_from(&self, node: Node) -> impl Iterator<Item = Node> {
        successors(Some(node), |&node| self.children(node).next())
    }

    pub(super) fn properties(&self, node: Node) -> &Properties {
        &self.entry(node).properties
    }

    pub(super) fn properties_mut(&mut self, node: Node) -> &mut Properties {
        &mut self.entries_mut()[node.id()].properties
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
        self.entries_mut()[node.id()].mv = Some(mv);
        node
    }

    fn is_blank(&self, node: Node) -> bool {
        let Entry { mv, properties, first_child, .. } = self.entry(node);
        node != Node::ROOT && mv.is_none() && properties.is_empty() && *first_child == Node::ROOT
    }

    pub(super) fn push(&mut self, parent: Node, mv: Option<Move>) -> Node {
        let entries = self.entries_mut();
        let node = Node(entries.len() as u32);
        entries.push(Entry::new(parent, mv, Node::ROOT));
        self.link(parent, node);
        node
    }

    fn link(&mut self, parent: Node, child: Node) {
        let entries = self.entries_mut();
        entries[child.id()].next_sibling = Node::ROOT;
        match std::mem::replace(&mut entries[parent.id()].last_child, child).linked() {
            Some(last) => entries[last.id()].next_sibling = child,
            None => entries[parent.id()].first_child = child,
        }
    }

    fn relink(&mut self, parent: Node, children: Vec<Node>) {
        let entry = &mut self.entries_mut()[parent.id()];
        (entry.first_child, entry.last_child) = (Node::ROOT, Node::ROOT);
        children.into_iter().for_each(|child| self.link(parent, child));
    }

    fn entry(&self, node: Node) -> &Entry {
        &self.entries()[node.id()]
    }

    fn entries(&self) -> &[Entry] {
        self.entries.get_or_init(|| {
            let moves = self.main.get().map_or(&[][..], |main| main);
            let entry = |(id, mv): (u32, _)| {
                let child = if id as usize == moves.len() { 0 } else { id + 1 };
                Entry::new(Node(id.saturating_sub(1)), mv, Node(child))
            };
            (0..)
                .zip([None].into_iter().chain(moves.iter().copied().map(Some)))
                .map(entry)
                .collect()
        })
    }

    fn entries_mut(&mut self) -> &mut Vec<Entry> {
        self.entries();
        self.main.take();
        self.entries.get_mut().expect("they were just made")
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
