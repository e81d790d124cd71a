//! With a right checksum, only the reader's own reasoning stands in the way of a wrong file.

pub fn with_checksum(data: &[u8]) -> Vec<u8> {
    let add = |hash: u32, &byte: &u8| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    let sum = data.iter().fold(0x811c_9dc5, add);
    [data, &sum.to_le_bytes()].concat()
}
