//! The instance of a whole picture, and the way back from a solution to a stack.
//!
//! Copies that must be used may lie hidden at the bottom, if only there is room. So each such piece
//! gets one more required region, its *room*, and each of its placements a *witness*: a placement
//! that holds the room alone and needs all the regions under it.

use super::instance::Instance;
use super::peel::peel;
use crate::containers::Lists;
use crate::instance::{NONE, Stock};
use crate::run::Meter;

pub struct WholeInstance {
    /// With its stock, and each witness costing as much as any placement.
    pub instance: Instance,
    /// Each piece that must be used, in order, and its room.
    rooms: Vec<(u32, u32)>,
}

impl WholeInstance {
    pub fn new(mut required: Vec<bool>, mut neighbours: Lists, stock: &[Stock]) -> Self {
        let mut rooms = Vec::new();
        for (piece, _) in (0..).zip(stock).filter(|(_, stock)| stock.least > 0) {
            rooms.push((piece, required.len() as u32));
            required.push(true);
            neighbours.push([]);
        }
        let capacity = required.len();
        let mut instance = Instance::new(required, neighbours, capacity);
        instance.stock = [stock, &[Stock { least: rooms.len() as u32, most: None }]].concat();
        Self { instance, rooms }
    }

    /// Lets a piece lie over these regions: a placement if it holds any, and perhaps a witness.
    #[inline]
    pub fn add(&mut self, piece: u32, under: &[u32], is_held: impl Fn(&u32) -> bool) {
        let (instance, under) = (&mut self.instance, under.iter().copied());
        if under.clone().any(|region| is_held(&region)) {
            let needs = under.clone().filter(|region| !is_held(region));
            let holds = under.clone().filter(&is_held);
            instance.add_placement(piece, instance.all_placements().end, holds, needs);
        }
        if let Ok(at) = self.rooms.binary_search_by_key(&piece, |&(piece, _)| piece) {
            let (witnesses, room) = (instance.stock.len() as u32 - 1, self.rooms[at].1);
            instance.add_placement(witnesses, instance.all_placements().end, [room], under);
        }
    }

    /// All regions but the rooms.
    pub fn drawn_regions(&self) -> std::ops::Range<u32> {
        0..(self.instance.region_count() - self.rooms.len()) as u32
    }

    /// For each piece.
    pub fn stock(&self) -> &[Stock] {
        &self.instance.stock[..self.instance.stock.len() - 1]
    }

    /// With one piece, the stock only bounds the number of placements.
    pub fn pieces_compete(&self) -> bool {
        self.stock().len() > 1 && self.stock().iter().any(|&stock| stock != Stock::UNLIMITED)
    }

    /// A piece that must be used and has no room, given the owner of each region.
    pub fn piece_without_room(&self, owner: &[u32]) -> Option<u32> {
        self.rooms.iter().find(|&&(_, room)| owner[room as usize] == NONE).map(|&(piece, _)| piece)
    }

    fn witnesses(&self) -> impl Iterator<Item = u32> {
        let all = if self.rooms.is_empty() { 0..0 } else { self.instance.all_placements() };
        all.filter(|&placement| self.instance.is_witness(placement))
    }

    /// The instance with no regard to stock, whose optimum is a lower bound.
    pub fn unlimited(&self) -> Instance {
        let mut instance = self.instance.clone();
        instance.stock.clear();
        self.rooms.iter().for_each(|&(_, room)| instance.required[room as usize] = false);
        self.witnesses().for_each(|witness| instance.discard(witness));
        instance
    }

    /// Orders a solution into a stack, bottom first, if the stock allows it. A witness in the stack
    /// stands for a hidden copy.
    pub fn assemble(&self, chosen: impl Iterator<Item = u32>) -> Option<Vec<u32>> {
        let instance = &self.instance;
        let is_shown = |&placement: &u32| !instance.is_witness(placement);
        let placements = chosen.filter(is_shown).chain(self.witnesses());
        let peeled = peel(instance, placements, &mut Meter::endless()).ok()?;
        let is_down = |&region: &u32| peeled.owner[region as usize] == NONE;
        let is_missed = |region: u32| {
            instance.required[region as usize] || instance.neighbours[region].iter().any(is_down)
        };
        assert!(!self.drawn_regions().filter(is_down).any(is_missed), "a solution must peel");

        if instance.cost(&peeled.order).is_none()
            || self.piece_without_room(&peeled.owner).is_some()
        {
            return None;
        }
        let (copies, mut stack) = (instance.copies(&peeled.order), Vec::new());
        for &(piece, room) in &self.rooms {
            let hidden = instance.stock[piece as usize].after(copies[piece as usize]).least;
            stack.extend((0..hidden).map(|_| peeled.owner[room as usize]));
        }
        stack.extend(peeled.order.into_iter().rev().filter(is_shown));
        Some(stack)
    }
}
