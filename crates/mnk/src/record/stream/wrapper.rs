//! Finds the way into a JSON value that is too long to be held, but is made of records.

use super::split::{MAX_RECORD_BYTES, Split};
use crate::record::{
    formats::json::{self, Member, Wrapper},
    options::Options,
};

/// The place of the first record in `text`, how many brackets are open there, and what the members
/// before it have added to `wrapper`. `None` if the value is no collection of records.
pub(super) fn enter(
    text: &str,
    mut wrapper: Wrapper,
    options: &Options,
) -> Option<(usize, usize, Wrapper)> {
    let mut at = 0;
    for depth in 1..=8 {
        // The member here is too long. Its key, if it has one, must not make a record of its object.
        let key = &text[at..at + text[at..].find(['[', '{'])?];
        if !key.is_empty() && !matches!(json::member(&format!("{key}0")), Ok(Member::Other(_))) {
            return None;
        }
        let is_array = text[at + key.len()..].starts_with('[');
        at += key.len();
        loop {
            at += 1 + Split::Items.gap(&text[at + 1..], false, options);
            let length = Split::Items
                .length(&text[at..], false)
                .filter(|&length| length <= MAX_RECORD_BYTES);
            let Some(member) = length.map(|length| &text[at..at + length]) else { break };
            if is_array {
                return json::holds_records(member).then_some((at, depth, wrapper));
            }
            match json::member(member).ok()? {
                Member::Records => {
                    return Some((
                        at,
                        depth,
                        Wrapper { is_by_name: member.trim_end().ends_with('}'), ..wrapper },
                    ));
                }
                Member::States(own) => {
                    wrapper.stated.game = own.game.or(wrapper.stated.game);
                    wrapper.stated.rule = own.rule.or(wrapper.stated.rule);
                }
                Member::Other(_) => {}
                Member::Position => return None,
            }
            at += member.len();
            text[at..].strip_prefix(',')?;
        }
    }
    None
}
