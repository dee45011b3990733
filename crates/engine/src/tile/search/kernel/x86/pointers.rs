//! Where the vector kernels read and write.

use std::array::from_fn;

use crate::tile::search::kernel::lists::{Arena, LINE, List, SCREENED};

/// The planes of `from`, and those of a new list above `top` that has room for all of its lines
/// and one more.
#[inline(always)]
pub fn planes<const W: usize>(
    arena: &mut Arena,
    from: List,
    top: List,
) -> ([*const u64; W], [*mut u64; W], List) {
    let to = top.above::<W>(from.len);
    arena.reserve::<W>(to);
    assert!(from.start + (W - 1) * from.stride + from.lines() <= to.start);
    let base = arena.lines.as_mut_ptr();
    let plane =
        |list: List, w: usize| base.wrapping_add(list.start + w * list.stride).cast::<u64>();
    (from_fn(|w| plane(from, w).cast_const()), from_fn(|w| plane(to, w)), to)
}

#[inline(always)]
pub fn screened(arena: &Arena, (list, first): (List, usize)) -> &[u64; SCREENED] {
    &arena.lines[list.start + first / LINE].0.as_chunks().0[first % LINE / SCREENED]
}

/// The zero rows that pass a sift for rows apart from a mask, and so end its result.
#[inline(always)]
pub fn padding<const MEETING: bool>(from: List) -> usize {
    if MEETING { 0 } else { from.lines() * LINE - from.len }
}
