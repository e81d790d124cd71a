//! RenLib's `.lib` libraries: a header, and then a tree of moves, depth first.
//!
//! A node is a byte for its cell, `16 * row + column + 1`, and a byte of flags. Its texts follow.

use crate::{
    Error, Move, Player,
    record::{
        formats::sgf,
        model::Record,
        options::Options,
        properties::COMMENT,
        text::syntax,
        tree::{Node, Tree},
    },
};

pub(crate) const SIGNATURE: &[u8] = b"\xffRenLib\xff";
const HEADER_BYTES: usize = 20;

const HAS_SIBLING: u8 = 0x80;
const IS_LEAF: u8 = 0x40;
const HAS_COMMENT: u8 = 0x20 | 0x08;
const IS_MARKED: u8 = 0x10;
const IS_NO_MOVE: u8 = 0x02;
const HAS_MORE_FLAGS: u8 = 0x01;
/// In the second byte of those.
const HAS_LABEL: u8 = 0x01;

/// The bytes after the header, in the pairs that everything is made of.
type Pairs<'a> = &'a [[u8; 2]];

/// One node of the file.
struct Item<'a> {
    point: Option<Move>,
    flags: u8,
    comment: Option<&'a [u8]>,
    label: Option<&'a [u8]>,
}

impl<'a> Item<'a> {
    /// Takes it off the start. `None` if the file ends inside it.
    fn take(rest: &mut Pairs<'a>) -> Option<Item<'a>> {
        let &[cell, flags] = rest.split_off_first()?;
        let more = if flags & HAS_MORE_FLAGS == 0 { 0 } else { rest.split_off_first()?[1] };
        let mut text = |is_there: bool| {
            if !is_there {
                return Some(None);
            }
            let length = rest.as_flattened().iter().position(|&byte| byte == 0)?;
            Some(Some(&rest.split_off(..length / 2 + 1)?.as_flattened()[..length]))
        };
        let (comment, label) = (text(flags & HAS_COMMENT != 0)?, text(more & HAS_LABEL != 0)?);
        let point = cell.checked_sub(1).map(|index| (index / 16, index % 16).into());
        Some(Item { point, flags, comment, label })
    }
}

pub(crate) fn read(bytes: &[u8], options: &Options) -> Result<Record, Error> {
    if bytes.len() < HEADER_BYTES || !bytes.starts_with(SIGNATURE) {
        return Err(syntax("the file has no RenLib header"));
    }
    // The last text may lack its padding.
    let padded =
        [bytes, &[0][..usize::from(bytes.len() % 2 == 1 && bytes.ends_with(&[0]))]].concat();
    let ((mut rest, odd), mut items) = (padded[HEADER_BYTES..].as_chunks(), Vec::new());
    while !rest.is_empty() || !odd.is_empty() {
        let offset = padded.len() - 2 * rest.len() - odd.len();
        items.push(Item::take(&mut rest).ok_or_else(|| {
            syntax(format!("the library ends inside the node at byte {offset}"))
                .with_hint("the file may have been cut short")
        })?);
    }
    let texts = items.iter().flat_map(|item| [item.comment, item.label]).flatten();
    let encoding = options.encoding_of(&texts.collect::<Vec<_>>().join(&b' '));
    let decode = |bytes: &[u8]| {
        // Byte 8 ends a comment's title.
        let text = encoding.decode_without_bom_handling(bytes).0.replace("\r\n", "\n");
        text.replace(['\r', '\x08'], "\n").trim().to_owned()
    };

    let mut record = Record::for_size((15, 15), None, None, options)?;
    let Record { tree, unread, .. } = &mut record;
    // The node that the next one follows, with the player to move; and those that have more children.
    const START: (Node, Player) = (Node::ROOT, Player::One);
    let (mut last, mut forks) = (START, Vec::new());
    for (place, item) in items.iter().enumerate() {
        let (parent, mover) = last;
        forks.extend((item.flags & HAS_SIBLING != 0).then_some(last));
        match item.point {
            _ if item.flags & IS_NO_MOVE != 0 => {}
            Some(point) => last = (tree.push(parent, Some(point.by(mover))), mover.opponent()),
            None if place == 0 => {}
            None => {
                unread.insert("passes".to_owned());
                last.1 = mover.opponent();
            }
        }
        describe(tree, (parent, last.0), item, decode);
        if item.flags & IS_LEAF != 0 {
            last = forks.pop().unwrap_or(START);
        }
    }
    Ok(record)
}

/// A label or a mark is shown on its point before the move is made, so it goes to the parent.
fn describe(
    tree: &mut Tree,
    (parent, node): (Node, Node),
    item: &Item<'_>,
    decode: impl Fn(&[u8]) -> String,
) {
    if let Some(comment) = item.comment.map(&decode).filter(|text| !text.is_empty()) {
        tree.properties_mut(node).push(COMMENT, &comment);
    }
    let Some(point) = item.point.and_then(|point| point.cell(15, 15)).map(sgf::point) else {
        return;
    };
    if let Some(label) = item.label.map(&decode) {
        tree.properties_mut(parent).push("LB", &format!("{point}:{label}"));
    }
    if item.flags & IS_MARKED != 0 {
        tree.properties_mut(parent).push("MA", &point);
    }
}
