//! A layer of the network's heads, in whole numbers, so that every machine gets the same result.

use std::array::from_fn;

use bytemuck::{Pod, cast, cast_slice, pod_read_unaligned};

/// Inputs, weights and outputs are whole numbers in a unit of two to this power.
pub(super) const UNIT_BITS: u32 = 9;

/// With weights below 4 and at most 128 inputs of this size, a sum fits an `i32`.
const LARGEST_INPUT: i32 = (16 << UNIT_BITS) - 1;

/// For each pair of inputs and each output, their two weights. One instruction multiplies and adds those.
#[repr(align(64))]
pub(super) struct Layer<const PAIRS: usize, const OUTPUTS: usize>([[[i16; 2]; OUTPUTS]; PAIRS]);

impl<const PAIRS: usize, const OUTPUTS: usize> Layer<PAIRS, OUTPUTS> {
    /// From a row of weights for each input.
    pub(super) fn new(rows: &[[i16; OUTPUTS]]) -> Self {
        Layer(from_fn(|pair| from_fn(|at| [rows[2 * pair][at], rows[2 * pair + 1][at]])))
    }

    #[inline(always)]
    pub(super) fn apply(&self, inputs: &[i16], bias: &[i16; OUTPUTS]) -> [i32; OUTPUTS] {
        let mut sums = self.products(inputs.as_chunks().0);
        for at in 0..OUTPUTS {
            sums[at] = (sums[at] >> UNIT_BITS) + i32::from(bias[at]);
        }
        sums
    }

    #[inline(always)]
    fn products(&self, pairs: &[[i16; 2]]) -> [i32; OUTPUTS] {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx512bw") {
            // SAFETY: the processor has the feature that the function needs.
            return unsafe { self.products_by_avx512(pairs) };
        } else if is_x86_feature_detected!("avx2") {
            // SAFETY: as above.
            return unsafe { self.products_by_avx2(pairs) };
        }
        #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
        return self.products_by_simd128(pairs);
        #[allow(unreachable_code, reason = "WebAssembly has returned by now")]
        self.plain_products(pairs)
    }

    fn plain_products(&self, pairs: &[[i16; 2]]) -> [i32; OUTPUTS] {
        let mut sums = [0_i32; OUTPUTS];
        for (row, &[first, second]) in self.0.iter().zip(pairs) {
            for (sum, &[a, b]) in sums.iter_mut().zip(row) {
                let products = i32::from(a) * i32::from(first) + i32::from(b) * i32::from(second);
                *sum = sum.wrapping_add(products);
            }
        }
        sums
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx512bw")]
    fn products_by_avx512(&self, pairs: &[[i16; 2]]) -> [i32; OUTPUTS] {
        use std::arch::x86_64::{_mm512_add_epi32, _mm512_madd_epi16, _mm512_set1_epi32};
        self.by_vectors(pairs, |sum, weights, pair| {
            _mm512_add_epi32(sum, _mm512_madd_epi16(weights, _mm512_set1_epi32(pair)))
        })
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2")]
    fn products_by_avx2(&self, pairs: &[[i16; 2]]) -> [i32; OUTPUTS] {
        use std::arch::x86_64::{_mm256_add_epi32, _mm256_madd_epi16, _mm256_set1_epi32};
        self.by_vectors(pairs, |sum, weights, pair| {
            _mm256_add_epi32(sum, _mm256_madd_epi16(weights, _mm256_set1_epi32(pair)))
        })
    }

    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    fn products_by_simd128(&self, pairs: &[[i16; 2]]) -> [i32; OUTPUTS] {
        use std::arch::wasm32::{i32x4_add, i32x4_dot_i16x8, i32x4_splat};
        self.by_vectors(pairs, |sum, weights, pair| {
            i32x4_add(sum, i32x4_dot_i16x8(weights, i32x4_splat(pair)))
        })
    }

    /// Compilers do not find the instruction for pairs, so `add_products` names it.
    #[allow(dead_code, reason = "some processors take the plain way")]
    #[inline(always)]
    fn by_vectors<V: Pod>(
        &self,
        pairs: &[[i16; 2]],
        add_products: impl Fn(V, V, i32) -> V,
    ) -> [i32; OUTPUTS] {
        let lanes = size_of::<V>() / size_of::<i32>();
        let mut sums = [0; OUTPUTS];
        for (row, &pair) in self.0.iter().zip(&pairs[..PAIRS]) {
            for (sums, weights) in sums.chunks_exact_mut(lanes).zip(row.chunks_exact(lanes)) {
                let before = pod_read_unaligned(cast_slice(sums));
                let after =
                    add_products(before, pod_read_unaligned(cast_slice(weights)), cast(pair));
                sums.copy_from_slice(cast_slice(&[after]));
            }
        }
        sums
    }
}

/// The part above zero, as the input of a layer.
#[inline(always)]
pub(super) fn rectified<const N: usize>(sums: &[i32; N]) -> [i16; N] {
    let mut inputs = [0; N];
    for at in 0..N {
        inputs[at] = sums[at].clamp(0, LARGEST_INPUT) as i16;
    }
    inputs
}

#[test]
fn every_way_gives_the_plain_products() {
    let number = |seed: usize| (crate::tactics::mix(seed as u64) % 4095) as i16 - 2047;
    let rows: [[i16; 32]; 8] = from_fn(|row| from_fn(|at| number(32 * row + at)));
    let layer = Layer::<4, 32>::new(&rows);
    let inputs: [i16; 8] = from_fn(|at| 4 * number(1000 + at).abs());
    let product = |row: usize, at: usize| i32::from(rows[row][at]) * i32::from(inputs[row]);
    let expected: [i32; 32] = from_fn(|at| (0..8).map(|row| product(row, at)).sum());

    let pairs = inputs.as_chunks().0;
    assert_eq!(layer.plain_products(pairs), expected);
    assert_eq!(layer.products(pairs), expected);
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        // SAFETY: the processor has the feature that the function needs.
        assert_eq!(unsafe { layer.products_by_avx2(pairs) }, expected);
    }
}
