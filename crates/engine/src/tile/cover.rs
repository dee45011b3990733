//! A tiling as an exact cover: choose placements that share no site, cover every required site, and
//! keep each piece within its stock.
//!
//! After the instance's placements come the *holes*: placements of one optional site, which stand
//! for leaving it empty and make it required. Holes belong to one more piece after the instance's
//! own, so a cap on them is a stock like any other.
//!
//! Invariant: every placement has a required site or a piece that is used exactly once. So a tiling
//! is whole as soon as nothing is wanted, and no further placement could be added to it.

use super::area::{stock_of_holes, stock_of_pieces};
use super::task::TileTask;
use crate::containers::Lists;
use crate::instance::{Instance, Placement, Quotient, Stock, Symmetry, bounding_box};
use crate::run::{Control, Limit, Meter, Scale, Threshold};

/// Up to so many holes, each that is placed brings the end of their stock near.
const FEW_HOLES: Threshold<u32> = Threshold { usual: 8, miniature: 1 };

/// Sites are numbered in the order of a sweep across the board's short side. *Items* are the
/// sites and then the pieces.
pub struct ExactCover {
    instance: Instance,
    pub required: Vec<bool>,
    /// Optional sites that are branched on last. Where many may stay empty, leaving one so settles
    /// nothing, however few placements it has.
    pub spare: Vec<bool>,
    /// For each piece, the sites that a copy takes at the least.
    pub sizes: Vec<u32>,
    /// The site that stands for each site of the task.
    pub site_of: Vec<u32>,
    /// The piece whose stock stands for each piece.
    pub piece_of: Vec<u32>,
    /// Whether every empty site is a hole, so that the holes' stock means something.
    pub counts_holes: bool,
    pub scale: Scale,
    /// The most copies that one placement stands for.
    pub most_copies: u32,
    by_item: Lists,
    by_first_site: Lists,
}

impl ExactCover {
    pub fn new(task: &TileTask<'_>, control: &Control) -> Result<Self, Limit> {
        let (whole, mut meter) = (task.instance, Meter::new(control));
        let mut stock = stock_of_pieces(task);
        let holes = stock_of_holes(task, &stock);
        stock.push(holes.unwrap_or(Stock::UNLIMITED));
        let (site_count, site_of) = (whole.site_count, sweep_order(task));
        let mut instance = Instance {
            placements: whole.placements.clone(),
            site_count,
            stock,
            ..Instance::default()
        };
        let mut needs_hole = vec![holes.is_some(); site_count];
        for (each, sites) in whole.placements.iter().zip(whole.sites.iter()) {
            meter.add(1)?;
            let is_required = |site: &u32| task.required.get(*site as usize) == Some(&true);
            if instance.stock[each.piece as usize] != Stock::ONCE && !sites.iter().any(is_required)
            {
                sites.iter().for_each(|&site| needs_hole[site as usize] = true);
            }
            instance.sites.push_sorted(sites.iter().map(|&site| site_of[site as usize]));
        }
        let hole = Placement { value: 0, piece: whole.stock.len() as u32, copies: 1 };
        let (mut required, mut spare) = (vec![false; site_count], vec![false; site_count]);
        let has_spare = 2 * task.required_area() >= task.area()
            && holes.is_none_or(|holes| holes.has(FEW_HOLES.at(control.scale()) + 1));
        for ((&is_required, needs_hole), &site) in
            task.required.iter().zip(needs_hole).zip(&site_of)
        {
            required[site as usize] = is_required || needs_hole;
            if !is_required && needs_hole {
                spare[site as usize] = has_spare;
                instance.sites.push([site]);
                instance.placements.push(hole);
            }
        }
        let (by_item, by_first_site) = indexes(&instance, &mut meter)?;
        Ok(Self {
            piece_of: (0..instance.stock.len() as u32).collect(),
            most_copies: most_copies(&instance),
            instance,
            required,
            spare,
            sizes: [&task.sizes[..], &[1]].concat(),
            site_of,
            counts_holes: holes.is_some(),
            scale: control.scale(),
            by_item,
            by_first_site,
        })
    }

    /// A symmetry of the task, in the numbers of this cover.
    pub fn adopt(
        &self,
        Symmetry { sites: images, mut pieces, mut placements }: Symmetry,
    ) -> Symmetry {
        let mut sites = vec![0; images.len()];
        for (&from, &to) in self.site_of.iter().zip(&images) {
            sites[from as usize] = self.site_of[to as usize];
        }
        // A hole is the last placement of its site.
        let hole_at = |site: u32| self.by_item[site].last().copied();
        let holes = placements.len() as u32..self.placement_count() as u32;
        placements.extend(holes.filter_map(|hole| hole_at(sites[self.sites(hole)[0] as usize])));
        pieces.push(pieces.len() as u32);
        Symmetry { sites, pieces, placements }
    }

    /// The cover whose tilings are those of this one that `symmetry` carries onto themselves, and the
    /// placements here of each of its own.
    pub fn fixed_by(&self, symmetry: &Symmetry, control: &Control) -> Result<(Self, Lists), Limit> {
        let mut meter = Meter::new(control);
        let Quotient { instance, site_of, piece_of, members } =
            Quotient::new(&self.instance, symmetry, |_| (), &mut meter)?;
        let of_orbits = |marks: &[bool]| {
            let mut marked = vec![false; instance.site_count];
            site_of.iter().zip(marks).for_each(|(&site, &mark)| marked[site as usize] = mark);
            marked
        };
        let (required, spare) = (of_orbits(&self.required), of_orbits(&self.spare));
        let (by_item, by_first_site) = indexes(&instance, &mut meter)?;
        let cover = Self {
            most_copies: most_copies(&instance),
            instance,
            required,
            spare,
            sizes: vec![0; piece_of.len()],
            site_of: self.site_of.iter().map(|&site| site_of[site as usize]).collect(),
            piece_of,
            by_item,
            by_first_site,
            ..*self
        };
        Ok((cover, members))
    }

    #[inline]
    pub fn site_count(&self) -> usize {
        self.instance.site_count
    }

    #[inline]
    pub fn stock(&self) -> &[Stock] {
        &self.instance.stock
    }

    pub fn item_count(&self) -> usize {
        self.site_count() + self.stock().len()
    }

    pub fn placement_count(&self) -> usize {
        self.instance.placements.len()
    }

    /// In rising order.
    #[inline]
    pub fn sites(&self, placement: u32) -> &[u32] {
        &self.instance.sites[placement]
    }

    #[inline]
    pub fn piece(&self, placement: u32) -> usize {
        self.instance.placements[placement as usize].piece as usize
    }

    #[inline]
    pub fn copies(&self, placement: u32) -> u32 {
        self.instance.placements[placement as usize].copies
    }

    #[inline]
    pub fn items(&self, placement: u32) -> impl Iterator<Item = usize> + Clone + '_ {
        items(&self.instance, placement)
    }

    /// The placements that have an item, in rising order.
    #[inline]
    pub fn placements(&self, item: usize) -> &[u32] {
        &self.by_item[item as u32]
    }

    /// The placements whose first site this is.
    #[inline]
    pub fn starting(&self, site: usize) -> &[u32] {
        &self.by_first_site[site as u32]
    }
}

#[inline]
fn items(instance: &Instance, placement: u32) -> impl Iterator<Item = usize> + Clone + '_ {
    let piece = instance.site_count + instance.placements[placement as usize].piece as usize;
    instance.sites[placement].iter().map(|&site| site as usize).chain([piece])
}

fn most_copies(instance: &Instance) -> u32 {
    instance.placements.iter().map(|each| each.copies).max().unwrap_or(1)
}

/// The placements by item, and by first site.
fn indexes(instance: &Instance, meter: &mut Meter<'_>) -> Result<(Lists, Lists), Limit> {
    let with_items = |number| items(instance, number).map(move |item| (item as u32, number));
    let pairs = instance.placement_numbers().flat_map(with_items);
    let by_item = Lists::try_grouped(instance.site_count + instance.stock.len(), pairs, meter)?;
    Ok((by_item, instance.placements_by_first_site()))
}

/// The place of each site in a sweep whose slowest axis is the board's longest.
fn sweep_order(task: &TileTask<'_>) -> Vec<u32> {
    let positions = &task.instance.positions;
    let (_, extent) = bounding_box(positions[..task.area()].iter().copied());
    let mut axes = [2, 0, 1];
    axes.sort_by_key(|&axis| -extent[axis]);
    let mut order: Vec<_> =
        positions.iter().map(|at| axes.map(|axis| at[axis])).zip(0u32..).collect();
    order.sort_unstable();
    let mut places = vec![0; order.len()];
    for (place, (_, site)) in (0..).zip(order) {
        places[site as usize] = place;
    }
    places
}
