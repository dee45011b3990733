//! The hash of the engines' own tables. It is the same in every run, so searches repeat.

/// One wide multiplication a word, with its halves folded together: every bit is well mixed.
#[inline(always)]
pub fn hash(words: &[u64]) -> u64 {
    words.iter().fold(0x243f_6a88_85a3_08d3, |hash, &word| {
        let product = u128::from(hash ^ word) * 0x9e37_79b9_7f4a_7c15;
        (product >> 64) as u64 ^ product as u64
    })
}
