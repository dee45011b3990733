//! Upper bounds: weights on the sites, the ways to find good ones, and strips.

pub mod area;
pub mod cliques;
pub mod cooling;
pub mod knapsack;
pub mod matching;
pub mod relaxation;
pub mod strips;
pub mod weights;
pub mod whole;
