//! A tiling as an exact cover: choose placements that share no site, cover every required site, and
//! keep each resource within its stock.
//!
//! After the instance's placements come the *holes*: placements of one optional site, which stand
//! for leaving it empty and make it required. Holes belong to one more resource after the instance's
//! own, so a cap on them is a stock like any other.
//!
//! Invariant: every placement has a required site or a piece that is used exactly once. So a tiling
//! is whole as soon as nothing is wanted, and no further placement could be added to it.

use super::area::{stock_of_holes, stock_of_pieces};
use super::task::TileTask;
use crate::containers::Lists;
use crate::instance::{Draw, Instance, Quotient, Stock, Symmetry, bounding_box};
use crate::run::{Control, Limit, Meter, Scale, Threshold};

/// Up to so many holes, each that is placed brings the end of their stock near.
const FEW_HOLES: Threshold<u32> = Threshold { usual: 8, miniature: 1 };

/// Sites are numbered in the order of a sweep across the board's short side. *Items* are the
/// sites and then the resources.
pub struct ExactCover {
    instance: Instance,
    pub required: Vec<bool>,
    /// Optional sites that are branched on last. Where many may stay empty, leaving one so settles
    /// nothing, however few placements it has.
    pub spare: Vec<bool>,
    /// For each resource, the sites that a copy takes at the least, or 0 if it is no piece.
    pub sizes: Vec<u32>,
    /// The site that stands for each site of the task.
    pub site_of: Vec<u32>,
    /// The resource whose stock stands for each.
    pub resource_of: Vec<u32>,
    /// Whether every empty site is a hole, so that the holes' stock means something.
    pub counts_holes: bool,
    pub scale: Scale,
    /// The most copies that one placement stands for.
    pub most_copies: u32,
    /// For each further resource the most that one placement takes, and 0 for a piece.
    pub largest_draws: Vec<u32>,
    by_item: Lists,
    by_first_site: Lists,
}

impl ExactCover {
    pub fn new(task: &TileTask<'_>, control: &Control) -> Result<Self, Limit> {
        let (whole, mut meter) = (task.instance, Meter::new(control));
        let mut stock = stock_of_pieces(task);
        let holes = stock_of_holes(task, &stock);
        stock.extend(&whole.stock[stock.len()..]);
        let (site_count, site_of) = (whole.site_count, sweep_order(task));
        let (mut moved, mut needs_hole) = (Lists::new(), vec![holes.is_some(); site_count]);
        for (each, sites) in whole.placements.iter().zip(whole.sites.iter()) {
            meter.add(1)?;
            let is_required = |site: &u32| task.required.get(*site as usize) == Some(&true);
            if stock[each.piece as usize] != Stock::ONCE && !sites.iter().any(is_required) {
                sites.iter().for_each(|&site| needs_hole[site as usize] = true);
            }
            moved.push_sorted(sites.iter().map(|&site| site_of[site as usize]));
        }
        let mut instance = Instance {
            placements: whole.placements.clone(),
            sites: moved,
            further: whole.further.clone(),
            positions: Vec::new(),
            images: Vec::new(),
            site_count,
            stock,
            charge: None,
        };
        let mut with_hole = Vec::new();
        let (mut required, mut spare) = (vec![false; site_count], vec![false; site_count]);
        let has_spare = 2 * task.required_area() >= task.area()
            && holes.is_none_or(|holes| holes.has(FEW_HOLES.at(control.scale()) + 1));
        for ((&is_required, needs_hole), &site) in
            task.required.iter().zip(needs_hole).zip(&site_of)
        {
            required[site as usize] = is_required || needs_hole;
            if !is_required && needs_hole {
                spare[site as usize] = has_spare;
                with_hole.push(site);
            }
        }
        instance.add_holes(with_hole, holes.unwrap_or(Stock::UNLIMITED), 0);
        let mut sizes = task.sizes.clone();
        sizes.resize(whole.stock.len(), 0);
        sizes.push(1);
        let (by_item, by_first_site) = indexes(&instance, &mut meter)?;
        Ok(Self {
            resource_of: (0..instance.stock.len() as u32).collect(),
            most_copies: most_copies(&instance),
            largest_draws: largest_draws(&instance),
            instance,
            required,
            spare,
            sizes,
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
        Symmetry { sites: images, mut resources, mut placements }: Symmetry,
    ) -> Symmetry {
        let mut sites = vec![0; images.len()];
        for (&from, &to) in self.site_of.iter().zip(&images) {
            sites[from as usize] = self.site_of[to as usize];
        }
        // A hole is the last placement of its site.
        let hole_at = |site: u32| self.by_item[site].last().copied();
        let holes = placements.len() as u32..self.placement_count() as u32;
        placements.extend(holes.filter_map(|hole| hole_at(sites[self.sites(hole)[0] as usize])));
        resources.push(resources.len() as u32);
        Symmetry { sites, resources, placements }
    }

    /// The cover whose tilings are those of this one that `symmetry` carries onto themselves, and the
    /// placements here of each of its own.
    pub fn fixed_by(&self, symmetry: &Symmetry, control: &Control) -> Result<(Self, Lists), Limit> {
        let mut meter = Meter::new(control);
        let Quotient { instance, site_of, resource_of, members } =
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
            largest_draws: largest_draws(&instance),
            instance,
            required,
            spare,
            sizes: vec![0; resource_of.len()],
            site_of: self.site_of.iter().map(|&site| site_of[site as usize]).collect(),
            resource_of,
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

    /// What a placement takes beside copies of its piece.
    #[inline]
    pub fn further(&self, placement: u32) -> &[Draw] {
        &self.instance.further[placement]
    }

    pub fn has_further(&self) -> bool {
        !self.instance.further.is_empty()
    }

    #[inline]
    pub fn draws(&self, placement: u32) -> impl Iterator<Item = Draw> + Clone + '_ {
        self.instance.draws(placement)
    }

    #[inline]
    pub fn amount(&self, placement: u32, resource: u32) -> u32 {
        self.instance.amount(placement, resource)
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
    let further = instance.further[placement].iter();
    let further = further.map(|draw| instance.site_count + draw.resource as usize);
    instance.sites[placement].iter().map(|&site| site as usize).chain([piece]).chain(further)
}

fn largest_draws(instance: &Instance) -> Vec<u32> {
    let mut largest = vec![0; instance.stock.len()];
    for &Draw { resource, amount } in instance.further.all() {
        largest[resource as usize] = amount.max(largest[resource as usize]);
    }
    largest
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
