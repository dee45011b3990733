//! The few operations on lists of bit masks where the dense search spends its time, once for each
//! instruction set. All give the same results, so the processor never changes a search.

mod lists;
mod portable;
#[cfg(all(test, target_arch = "x86_64"))]
mod tests;
#[cfg(target_arch = "x86_64")]
mod x86;

pub use lists::{Arena, List, Mask, SCREENED, meets};
pub use portable::{Kernel, Portable};
#[cfg(target_arch = "x86_64")]
pub use x86::{Avx2, Avx512};
