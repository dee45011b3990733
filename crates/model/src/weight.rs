//! Weights are decimals in the user's own unit, and are held exactly as whole millionths of it.

const PARTS: f64 = 1e6;

/// To the nearest. What is no weight gives `u64::MAX`, which the builder refuses.
pub fn millionths(weight: f64) -> u64 {
    if weight >= 0.0 { (weight * PARTS).round() as u64 } else { u64::MAX }
}

/// The weight of so many millionths.
pub fn weight_of(millionths: u128) -> f64 {
    millionths as f64 / PARTS
}
