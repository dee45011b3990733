//! The states of a sweep, and the transitions between them.
//!
//! ```text
//! high bits                           low bits
//! | amount used of each open resource | closed sites, from the first open one on |
//! ```

use super::fields::{Field, Fields};
use crate::instance::{Draw, Stock};
use crate::tile::branch::Rest;
use crate::tile::cover::ExactCover;

/// The most states that [`Encoding::follow`] takes at once.
pub const GROUP: usize = 256;

/// How the states of a cover are packed.
pub struct Encoding {
    /// No placement reaches this far from its first site.
    pub span: usize,
    pub bits: usize,
    fields: Fields,
}

/// A site that no later placement can cover once all of `walls` are closed.
struct Trap {
    walls: u128,
    walls_and_site: u128,
}

/// Placing a placement at the first open site, or leaving that site alone.
pub struct Transition {
    pub placement: Option<u32>,
    sites: u128,
    field: Field,
    copies: u32,
    further: Vec<(Field, u32)>,
    site: usize,
    /// The first of the closings that is not before `site`.
    first_closing: usize,
    traps: Vec<Trap>,
}

impl Encoding {
    /// None if a state would need more than 128 bits.
    pub fn new(cover: &ExactCover) -> Option<Self> {
        let mut span = 1;
        for sites in (0..cover.placement_count() as u32).map(|placement| cover.sites(placement)) {
            span = span.max((sites[sites.len() - 1] - sites[0]) as usize + 1);
            if span >= 128 {
                return None;
            }
        }
        let fields = Fields::new(cover, span)?;
        Some(Self { span, bits: fields.bits, fields })
    }

    /// The resources that are open at a site, with their fields.
    fn open_at(&self, site: usize) -> impl Iterator<Item = (usize, Field)> + '_ {
        let all = self.fields.list.iter().zip(&self.fields.open).enumerate();
        let open = all.filter(move |(_, (_, [first, last]))| (*first..=*last).contains(&site));
        open.map(|(resource, (&field, _))| (resource, field))
    }

    /// The state of a rest at its first open site, if it has one.
    pub fn state(&self, cover: &ExactCover, rest: &Rest) -> Option<u128> {
        let first = rest.first_open();
        let ahead = first..cover.site_count().min(first + self.span);
        let mut state =
            ahead.fold(0, |state, site| state | u128::from(rest.is_closed(site)) << (site - first));
        for (resource, field) in self.open_at(first) {
            let left = rest.stock[resource];
            let used = field.cap.checked_sub(left.most.unwrap_or(left.least))?;
            state |= u128::from(used) << field.shift;
        }
        (self.rest(cover, first, state) == *rest).then_some(state)
    }

    pub fn rest(&self, cover: &ExactCover, first: usize, state: u128) -> Rest {
        let mut rest = Rest::whole(cover);
        rest.close_first(first);
        for site in first..cover.site_count().min(first + self.span) {
            rest.set_closed(site, state >> (site - first) & 1 != 0);
        }
        for (resource, field) in self.open_at(first) {
            rest.stock[resource] = rest.stock[resource].after(field.used(state));
        }
        let all = rest.stock.iter_mut().zip(&self.fields.open);
        all.filter(|(_, [_, last])| *last < first).for_each(|(left, _)| *left = Stock::SPENT);
        rest
    }

    /// Whether a state at the end has used all that it must.
    pub fn is_satisfied(&self, cover: &ExactCover, state: u128) -> bool {
        let mut open = self.open_at(cover.site_count());
        open.all(|(resource, field)| field.used(state) >= cover.stock()[resource].least)
    }

    /// The transitions at a site. Finding traps takes a while, and pays where the states are many.
    pub fn transitions(
        &self,
        cover: &ExactCover,
        site: usize,
        with_traps: bool,
    ) -> Vec<Transition> {
        let skipping = || Transition {
            placement: None,
            sites: 1,
            field: Field::default(),
            copies: 0,
            further: Vec::new(),
            site,
            first_closing: self.fields.closings.partition_point(|closing| closing.site < site),
            traps: Vec::new(),
        };
        let placing = |&placement: &u32| {
            let (piece, sites) = (cover.piece(placement), self.window(cover, site, placement));
            let copies =
                if cover.stock()[piece] == Stock::UNLIMITED { 0 } else { cover.copies(placement) };
            let is_usable = cover.stock()[piece] != Stock::SPENT;
            let drawn = |draw: &Draw| (self.fields.list[draw.resource as usize], draw.amount);
            is_usable.then(|| Transition {
                placement: Some(placement),
                sites,
                field: self.fields.list[piece],
                copies,
                further: cover.further(placement).iter().map(drawn).collect(),
                ..skipping()
            })
        };
        let mut transitions: Vec<_> = cover.starting(site).iter().filter_map(placing).collect();
        transitions.extend((!cover.required[site]).then(skipping));
        let ahead = site + 1..cover.site_count().min(site + self.span);
        for other in ahead.filter(|&other| with_traps && cover.required[other]) {
            let Some(walls) = self.walls(cover, site, other) else { continue };
            let bit = 1 << (other - site);
            let may_trap = |transition: &&mut Transition| {
                transition.sites & bit == 0 && (walls == 0 || transition.sites & walls != 0)
            };
            for transition in transitions.iter_mut().filter(may_trap) {
                let walls = walls & !transition.sites;
                transition.traps.push(Trap { walls, walls_and_site: walls | bit });
            }
        }
        transitions
    }

    /// A few sites, one of which is in every placement that starts after `site` and covers `other`.
    fn walls(&self, cover: &ExactCover, site: usize, other: usize) -> Option<u128> {
        let later = cover
            .placements(other)
            .iter()
            .filter(|&&placement| cover.sites(placement)[0] as usize > site);
        let mut placements: Vec<_> = later
            .map(|&placement| self.window(cover, site, placement) ^ 1 << (other - site))
            .collect();
        let mut walls = 0;
        while !placements.is_empty() {
            let mut counts = [0u32; 128];
            for mut bits in placements.iter().copied() {
                if bits == 0 {
                    return None;
                }
                while bits != 0 {
                    counts[bits.trailing_zeros() as usize] += 1;
                    bits &= bits - 1;
                }
            }
            walls |= 1 << (0..self.span).rev().max_by_key(|&bit| counts[bit])?;
            placements.retain(|placement| placement & walls == 0);
        }
        Some(walls)
    }

    /// The sites of a placement that a state at `site` can hold.
    fn window(&self, cover: &ExactCover, site: usize, placement: u32) -> u128 {
        let offsets = cover.sites(placement).iter().map(|&at| at as usize - site);
        offsets.filter(|&offset| offset < self.span).fold(0, |mask, offset| mask | 1 << offset)
    }

    /// Calls `next` for each of `states` that a transition fits, with its index, how far on the transition
    /// leaves the sweep, and in what state. The tests are free of branches, which would be
    /// mispredicted half the time. Unless `WIDE`, states have 64 bits.
    #[inline(always)]
    pub fn follow<const WIDE: bool>(
        &self,
        states: &[u128],
        transition: &Transition,
        mut next: impl FnMut(usize, usize, u128),
    ) {
        let cut = |bits: u128| if WIDE { bits } else { u128::from(bits as u64) };
        let (mut indices, mut len) = ([0u8; GROUP], 0);
        for (index, &state) in states.iter().enumerate() {
            indices[len % GROUP] = index as u8;
            len += usize::from(cut(state & transition.sites) == 0);
        }
        let (field, site_bits) = (transition.field, (1 << self.span) - 1);
        let mut keep = |is_kept: &dyn Fn(u128) -> bool| {
            let before = std::mem::take(&mut len);
            for at in 0..before {
                let index = indices[at % GROUP];
                indices[len % GROUP] = index;
                len += usize::from(is_kept(cut(states[usize::from(index)])));
            }
        };
        if field.is_strict {
            keep(&|state| field.has(state, transition.copies));
        }
        for &(field, amount) in transition.further.iter().filter(|(field, _)| field.is_strict) {
            keep(&|state| field.has(state, amount));
        }
        for trap in &transition.traps {
            keep(&|state| cut(state & trap.walls_and_site) != cut(trap.walls));
        }
        let closings = &self.fields.closings[transition.first_closing..];
        'states: for index in indices[..len].iter().map(|&index| usize::from(index)) {
            let state = cut(states[index]);
            let (closed, mut used) =
                (cut(state & site_bits | transition.sites), state & !site_bits);
            if transition.copies > 0 {
                used = field.after(used, transition.copies);
            }
            let distance = closed.trailing_ones() as usize;
            if !closings.is_empty() {
                for &(field, amount) in &transition.further {
                    used = field.after(used, amount);
                }
                for closing in closings.iter().take_while(|it| it.site < transition.site + distance)
                {
                    if closing.field.used(used) < closing.least {
                        continue 'states;
                    }
                    used &= !closing.field.bits();
                }
            }
            next(index, distance, cut(used | closed >> distance));
        }
    }
}
