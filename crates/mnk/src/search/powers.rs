//! Powers of two, exact at whole exponents and straight between them. Unlike the library's, these are
//! the same on every platform, and so are the node counts.

#[inline(always)]
pub(crate) fn log2(x: f32) -> f32 {
    x.to_bits() as f32 / (1 << 23) as f32 - 127.0
}

#[inline(always)]
pub(crate) fn exp2(x: f32) -> f32 {
    f32::from_bits(((x.clamp(-20.0, 40.0) + 127.0) * (1 << 23) as f32) as i32 as u32)
}
