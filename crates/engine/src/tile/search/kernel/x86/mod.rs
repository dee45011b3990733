//! The kernels for AVX2 and AVX-512. A value of either type proves that the processor has its
//! instructions.
#![allow(unsafe_code, reason = "vector instructions make the search several times as fast")]

mod avx2;
mod avx512;
mod pointers;
mod tally;

pub use self::{avx2::Avx2, avx512::Avx512};
