//! Why there is no tiling.

use std::sync::Arc;

use crate::pack::Weights;
use crate::pack::proof::Proof;

pub enum Reason {
    /// The copies that must be used have this area, which is more than the board's.
    TooMuchArea { least: u64, is_all: bool },
    /// All copies have more area than the board, and too little without the smallest.
    NoneToSpare { most: u64 },
    /// All copies have less area than there is to cover.
    TooLittleArea { most: u64 },
    /// A piece that must be used has no placement.
    RequiredFitsNowhere { piece: usize },
    /// A piece has no placement, and those that have one have too little area.
    TooFewFit { piece: usize, is_only_misfit: bool, area: u64 },
    /// No placement covers these required sites.
    Uncoverable { sites: Vec<u32> },
    /// No placement covers these optional sites, which are more than may stay empty.
    TooManyHoles { sites: Vec<u32> },
    /// No placement joins these sites to the rest, and no multiple of `unit` lies between those of
    /// them that are required and all.
    WrongRegion { sites: Vec<u32>, required: u32, unit: u32, sizes_are_equal: bool },
    /// The pieces cover `covered` black sites, modulo `modulus` unless that is 0, and the board has `black`.
    Parity { colouring: usize, black: u32, covered: u64, modulus: u64 },
    /// Their bound is below the required area.
    Weights(Weights),
    /// A search ran to its end.
    Exhausted(Exhausted),
}

/// Which search it was.
pub enum Exhausted {
    Search,
    Sweep,
    /// That of `pack`, whose bound is below the required area.
    Packing(Arc<Proof>),
}
