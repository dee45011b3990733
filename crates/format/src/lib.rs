//! Internal to `tilewright`, with no promise of stability.

pub mod picture;
