//! What the beam pays for a front, and earns for a piece.
//!
//! A piece earns back the cost of its own cells, so only waste is paid for. It also earns most of
//! the roughness that it would add to open space: awkward pieces then go early, while there are
//! many to choose from, and the compact ones are left for the end.

use super::awkward::awkwardness;
use super::pieces::{Kind, Pieces};
use super::roughness::Weights;

/// Found by an evolution strategy on sets of 100 to 200 random polyominoes of up to 10 cells.
const OF_A_FRONT: Weights =
    Weights { cell: 3600, outline: 360, hemmed: [600, -130, -125], remote: 2000, distance: 7 };
const OF_A_PIECE: Weights =
    Weights { cell: 0, outline: 690, hemmed: [150, -650, 440], remote: 1100, distance: 3 };
/// What each cell of a piece takes off its reward, as a larger piece has more outline anyway.
const OF_A_PIECES_CELL: f64 = 210.0;
/// A front may be as ragged as the pieces are large, so depth costs this over the square of their cells.
const DEPTH: f64 = 3200.0;
const MOST_DEPTH: f64 = 130.0;

/// The choices that no one setting gets right for every packing.
#[derive(Clone, Copy)]
pub struct Temper {
    /// The most that a kind earns for being worth more than others, as a share of its cells' cost.
    pub greed: f64,
    /// The share of its awkwardness that a kind earns if only some of its like will be laid.
    pub thrift: f64,
}

pub struct Costs {
    pub weights: Weights,
    /// The cost of covering a cell one slice further on than need be.
    pub depth: f64,
    /// For each kind, what laying a copy takes off the cost.
    pub rewards: Vec<i64>,
    /// For each kind, about what a copy adds to the cost if it touches nothing.
    pub burdens: Vec<i64>,
    /// The kinds, with those that earn most beyond their cells first.
    pub order: Vec<u32>,
}

impl Costs {
    /// For a board with so many free cells.
    pub fn new(pieces: &Pieces, room: usize, is_flat: bool, temper: Temper) -> Self {
        let weights = OF_A_FRONT;
        let prices = awkwardness(pieces, &OF_A_PIECE, is_flat);
        let marginal = marginal_density(&pieces.kinds, room);
        let has_choice = pieces.kinds.iter().any(|kind| !kind.is_required);
        let extra = |(kind, &price): (&Kind, &i64)| {
            let worth = if kind.is_required { f64::INFINITY } else { density(kind) / marginal };
            let greed = if has_choice { (worth - 1.0).min(temper.greed) } else { 0.0 };
            let thrift = if worth > 1.0 { 1.0 } else { temper.thrift };
            (greed * kind.room() * weights.cell as f64
                + thrift * (price as f64 - OF_A_PIECES_CELL * kind.room())) as i64
        };
        let extras = Vec::from_iter(pieces.kinds.iter().zip(&prices).map(extra));
        let mut order = Vec::from_iter(0..extras.len() as u32);
        order.sort_by_key(|&kind| -extras[kind as usize]);
        let with_cells = |amounts: Vec<i64>| {
            let each = pieces.kinds.iter().zip(amounts);
            each.map(|(kind, amount)| amount + (kind.room() * weights.cell as f64) as i64).collect()
        };
        let burdens = with_cells(awkwardness(pieces, &weights, is_flat));
        let depth = (DEPTH / pieces.usual_cells().powi(2)).min(MOST_DEPTH);
        Self { weights, depth, rewards: with_cells(extras), burdens, order }
    }
}

fn density(kind: &Kind) -> f64 {
    kind.value as f64 / kind.room()
}

/// The value of a cell: the density of the last kind that the board takes, if the densest go first.
fn marginal_density(kinds: &[Kind], room: usize) -> f64 {
    let mut kinds = Vec::from_iter(kinds);
    kinds.sort_by(|a, b| b.is_required.cmp(&a.is_required).then(density(b).total_cmp(&density(a))));
    let (mut left, mut marginal) = (room as f64, f64::MIN_POSITIVE);
    for kind in kinds {
        left -= kind.room() * f64::from(kind.copies);
        if !kind.is_required {
            marginal = density(kind).max(f64::MIN_POSITIVE);
            if left <= 0.0 {
                break;
            }
        }
    }
    marginal
}
