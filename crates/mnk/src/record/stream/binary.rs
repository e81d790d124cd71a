//! The formats that are not text. Each file is one record.

use std::io::{self, Read};

use super::{layout::Syntax, split::MAX_RECORD_BYTES};
use crate::record::{
    formats::{binary_pos, renlib},
    options::{Format, Options},
};

/// If the input that begins with `head` is binary, reads the rest, or enough to know that it is too long.
pub(super) fn read(
    head: &[u8],
    rest: Option<impl Read>,
    options: &Options,
) -> io::Result<Option<(Syntax, usize)>> {
    let syntax = match options.format {
        Some(Format::RenLib) => Syntax::RenLib,
        Some(Format::BinaryPos) => Syntax::BinaryPos,
        None if head.starts_with(renlib::SIGNATURE) => Syntax::RenLib,
        None | Some(Format::Moves)
            if rest.is_none() && !options.is_part && binary_pos::is_one(head, options) =>
        {
            Syntax::BinaryPos
        }
        _ => return Ok(None),
    };
    let mut bytes = head.to_vec();
    rest.map(|rest| rest.take(MAX_RECORD_BYTES as u64).read_to_end(&mut bytes)).transpose()?;
    let length = bytes.len();
    Ok(Some((syntax(bytes), length)))
}
