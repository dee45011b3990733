//! A load with the rules of the real world.

use crate::boxes::{Laid, Load, volume};
use crate::instance::Stock;

/// What a box weighs, costs and bears.
#[derive(Clone, Copy, Default)]
pub struct Heft {
    /// What it takes of each of the cargo's two totals: its weight, and its cost.
    pub takes: [u64; 2],
    /// With 0, nothing may lie on it.
    pub max_load: Option<u64>,
}

#[derive(Clone)]
pub struct Cargo {
    pub load: Load,
    /// For each piece.
    pub hefts: Vec<Heft>,
    /// For each pin.
    pub pinned: Vec<Heft>,
    /// The weight and the cost that the pins leave.
    pub totals: [Option<u128>; 2],
    /// The percentage of each base that must rest on something.
    pub support: u8,
}

impl From<Load> for Cargo {
    /// With geometry as its only rule.
    fn from(load: Load) -> Self {
        let [hefts, pinned] =
            [load.pieces.len(), load.pins.len()].map(|it| vec![Heft::default(); it]);
        Self { load, hefts, pinned, totals: [None; 2], support: 0 }
    }
}

impl Cargo {
    pub fn is_fragile(&self) -> bool {
        self.hefts.iter().chain(&self.pinned).any(|heft| heft.max_load.is_some())
    }

    /// Whether each box is laid on something. Weight could not be followed down from one that floats.
    pub fn stands(&self) -> bool {
        self.support > 0 || self.is_fragile()
    }

    /// The most copies of a piece that its stock, the room's volume and the totals allow.
    pub fn most(&self, piece: usize) -> u32 {
        let limit = |(total, takes): (Option<u128>, u64)| total?.checked_div(takes.into());
        let limits = self.totals.into_iter().zip(self.hefts[piece].takes).filter_map(limit);
        limits.fold(self.load.pieces[piece].most_in(self.load.room).into(), u128::min) as u32
    }

    /// A piece's weight. Its volume adds a trifle, which is all that counts where nothing is weighed.
    pub fn mass(&self, piece: u32) -> f64 {
        let share =
            self.load.pieces[piece as usize].volume() as f64 / volume(self.load.room) as f64;
        self.hefts[piece as usize].takes[0] as f64 + share
    }

    /// The most copies of a piece that may lie on each other.
    pub fn most_stacked(&self, piece: usize) -> u64 {
        match self.hefts[piece] {
            Heft { max_load: Some(0), .. } => 1,
            Heft { max_load: Some(most), takes: [weight @ (1..), _] } => 1 + most / weight,
            _ => u64::MAX,
        }
    }

    /// The same with just so many copies of each piece, all of them required, and each worth as much.
    pub fn with_copies(&self, copies: impl IntoIterator<Item = u32>) -> Self {
        let mut cargo = self.clone();
        for (piece, copies) in cargo.load.pieces.iter_mut().zip(copies) {
            (piece.stock, piece.value) = (Stock { least: copies, most: Some(copies) }, 1);
        }
        cargo
    }

    /// The same with just the copies of a layout.
    pub fn with_those_of(&self, layout: &[Laid]) -> Self {
        let mut copies = vec![0; self.hefts.len()];
        layout.iter().for_each(|laid| copies[laid.piece as usize] += 1);
        self.with_copies(copies)
    }

    /// The same boxes in another room.
    pub fn in_room(&self, room: [i64; 3]) -> Self {
        Self { load: self.load.in_room(room), ..self.clone() }
    }

    /// The share of the room that a layout fills.
    pub fn filled_by(&self, layout: &[Laid]) -> f64 {
        let blocks = layout.iter().map(|laid| laid.block).chain(self.load.pins.iter().copied());
        let filled: u128 = blocks.chain(self.load.solids()).map(|it| volume(it.size())).sum();
        filled as f64 / volume(self.load.room) as f64
    }
}
