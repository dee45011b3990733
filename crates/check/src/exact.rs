//! Arithmetic that gives the true number or stops the check, in every build.
//!
//! The attribute [`exact`] turns an item's operators and casts into calls of these functions. The
//! lints at the head of `lib.rs` and in `clippy.toml` refuse any operator, cast or method that could
//! wrap, saturate or cut a number short outside it.
//!
//! A number that does not fit unwinds to [`guarded`], so formulas stay formulas, with no `?` in them.

use std::panic::{self, AssertUnwindSafe};

use num_bigint::BigUint;
use num_traits::{CheckedRem, CheckedShl, CheckedShr, PrimInt};
pub(crate) use tilewright_exact::exact;
use tilewright_model::Cell;

use crate::verdict::Rejection;

struct TooLarge;

#[cold]
fn too_large() -> ! {
    panic::resume_unwind(Box::new(TooLarge))
}

/// Runs a check, and rejects the answer if a number in it does not fit.
pub(crate) fn guarded<T, E: From<Rejection>>(check: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
    panic::catch_unwind(AssertUnwindSafe(check)).unwrap_or_else(|cause| {
        if !cause.is::<TooLarge>() {
            panic::resume_unwind(cause);
        }
        let cause = "a sum or a product is past the limit of the numbers that the verifier holds";
        Err(Rejection::new(cause).into())
    })
}

/// A whole number or a cell.
pub(crate) trait Summand: Copy {
    fn plus(self, other: Self) -> Option<Self>;
    fn minus(self, other: Self) -> Option<Self>;
}

macro_rules! summands {
    ($($whole:ty),*) => {$(
        impl Summand for $whole {
            #[inline(always)]
            fn plus(self, other: Self) -> Option<Self> {
                self.checked_add(other)
            }

            #[inline(always)]
            fn minus(self, other: Self) -> Option<Self> {
                self.checked_sub(other)
            }
        }
    )*};
}

summands!(i32, i64, i128, u32, u64, u128, usize);

impl Summand for Cell {
    #[inline(always)]
    fn plus(self, other: Self) -> Option<Self> {
        let ([a, b, c], [x, y, z]) = (self.coordinates(), other.coordinates());
        Some([a.plus(x)?, b.plus(y)?, c.plus(z)?].into())
    }

    #[inline(always)]
    fn minus(self, other: Self) -> Option<Self> {
        let ([a, b, c], [x, y, z]) = (self.coordinates(), other.coordinates());
        Some([a.minus(x)?, b.minus(y)?, c.minus(z)?].into())
    }
}

#[inline(always)]
fn held<T>(number: Option<T>) -> T {
    number.unwrap_or_else(|| too_large())
}

#[inline(always)]
pub(crate) fn add<T: Summand>(one: T, other: T) -> T {
    held(one.plus(other))
}

#[inline(always)]
pub(crate) fn sub<T: Summand>(one: T, other: T) -> T {
    held(one.minus(other))
}

#[inline(always)]
pub(crate) fn mul<T: PrimInt>(one: T, other: T) -> T {
    held(one.checked_mul(&other))
}

#[inline(always)]
pub(crate) fn div<T: PrimInt>(one: T, other: T) -> T {
    held(one.checked_div(&other))
}

#[inline(always)]
pub(crate) fn rem<T: CheckedRem>(one: T, other: T) -> T {
    held(one.checked_rem(&other))
}

/// No bit may be lost.
#[inline(always)]
pub(crate) fn shl<T: PrimInt + CheckedShl + CheckedShr>(number: T, by: impl TryInto<u32>) -> T {
    let by = held(by.try_into().ok());
    held(number.checked_shl(by).filter(|shifted| shifted.checked_shr(by) == Some(number)))
}

#[inline(always)]
pub(crate) fn shr<T: CheckedShr>(number: T, by: impl TryInto<u32>) -> T {
    held(number.checked_shr(held(by.try_into().ok())))
}

pub(crate) trait Cast: Sized {
    #[inline(always)]
    fn of(number: impl TryInto<Self>) -> Self {
        held(number.try_into().ok())
    }
}

impl<T: PrimInt> Cast for T {}

pub(crate) fn squared<T: PrimInt>(number: T) -> T {
    mul(number, number)
}

/// A volume times a worth may need more than 128 bits.
#[expect(clippy::arithmetic_side_effects, reason = "these numbers have no limit")]
pub(crate) fn product(one: u128, other: u128) -> BigUint {
    BigUint::from(one) * other
}

/// In place of `sum` and `product`, which wrap.
pub(crate) trait Totals<T: PrimInt + Summand>: Iterator<Item = T> + Sized {
    #[inline]
    fn total(self) -> T {
        self.fold(T::zero(), add)
    }

    fn multiplied(self) -> T {
        self.fold(T::one(), mul)
    }
}

impl<T: PrimInt + Summand, I: Iterator<Item = T>> Totals<T> for I {}

#[cfg(test)]
mod tests {
    use std::hint::black_box;

    use super::*;

    #[test]
    #[exact]
    fn each_operator_gives_the_true_number_or_a_rejection() {
        let (most, one) = (black_box(u64::MAX), black_box(1u64));
        let result = |sum: &dyn Fn() -> u64| guarded(|| Ok::<_, Rejection>(sum())).ok();
        assert_eq!(result(&|| (most - one) / 2 * 2 + (one << 3) % 7), Some(most));
        let faults: [&dyn Fn() -> u64; 10] = [
            &|| most + one,
            &|| one - most,
            &|| most * 2,
            &|| one / (one - 1),
            &|| most << 1,
            &|| u64::from(most as u32),
            &|| -(one as i64) as u64,
            &|| [most, one].into_iter().total(),
            &|| (Cell::new(i32::MAX, 0) + Cell::new(1, 0)).column() as u64,
            &|| {
                let mut sum = most;
                sum += one;
                sum
            },
        ];
        for (number, fault) in faults.into_iter().enumerate() {
            assert_eq!(result(fault), None, "{number}");
        }
    }
}
