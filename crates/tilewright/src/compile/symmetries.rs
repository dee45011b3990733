//! The group of the turns, reflections and shifts round the board that carry a puzzle onto itself.
//!
//! It is held as motions. Only the generators, and the symmetries that a search uses, are worked out
//! as permutations of the sites, pieces and placements.

use foldhash::HashSet;
use tilewright_engine::instance::{self, Leg, Symmetry};
use tilewright_engine::run::{Control, Limit, Threshold};
use tilewright_engine::tile::ExactCover;
use tilewright_model::grid::{Geometry, Motion};

use super::images::Images;
use super::orbits::Orbits;
use super::slides::walls;

/// A group with shifts is listed in full if its permutations have at most so many entries together.
const MOST_ENTRIES_TO_LIST: Threshold<usize> = Threshold { usual: 1 << 22, miniature: 1 << 12 };
/// What a symmetry takes as a motion, in the sets and lists that hold it.
const BYTES_PER_MOTION: usize = 6 * size_of::<Motion>();

#[derive(Clone, Copy, PartialEq)]
enum Wanted {
    Turns,
    All,
    KeepingGroups,
}

pub(crate) struct Group {
    /// In the numbers of an exact cover. All are listed, unless the board wraps.
    pub symmetries: instance::Group,
    /// All but the identity.
    pub motions: Vec<Motion>,
    generators: Vec<Motion>,
    geometry: Geometry,
}

impl Group {
    /// Under a forced symmetry, those that keep it.
    pub fn new(orbits: &Orbits, cover: &ExactCover, control: &Control) -> Result<Self, Limit> {
        Self::find(orbits, cover, Wanted::All, control)
    }

    /// Those that also keep the walls, and the groups in which pieces may stay together.
    pub fn keeping_groups(
        orbits: &Orbits,
        cover: &ExactCover,
        control: &Control,
    ) -> Result<Self, Limit> {
        Self::find(orbits, cover, Wanted::KeepingGroups, control)
    }

    /// The symmetries where they only save time: no shifts, and none for a puzzle too large to search in full.
    pub fn if_cheap(orbits: &Orbits, cover: &ExactCover, control: &Control) -> Result<Self, Limit> {
        const MAX_PLACEMENTS: usize = 100_000;
        if cover.placement_count() > MAX_PLACEMENTS {
            return Ok(Self::trivial(orbits.puzzle.geometry()));
        }
        Self::find(orbits, cover, Wanted::Turns, control)
    }

    pub fn order(&self) -> usize {
        self.motions.len() + 1
    }

    /// One of the motions of [`Self::new`], in the numbers of the cover.
    pub fn symmetry(
        motion: Motion,
        orbits: &Orbits,
        cover: &ExactCover,
        control: &Control,
    ) -> Result<Symmetry, Limit> {
        let images = Images::new(&orbits.puzzle, &orbits.compiled, false, control)?;
        Ok(on_cover(motion, &images, orbits, cover, control)?.expect("it is in the group"))
    }

    /// One symmetry of each conjugacy class, with the size of the class. Conjugates fix equally many
    /// tilings.
    pub fn classes(&self) -> Vec<(Motion, usize)> {
        let then = |a, b| self.geometry.then(a, b);
        let with_inverse = |&by: &Motion| {
            let inverse = self.motions.iter().find(|&&other| then(by, other) == Motion::NONE);
            (by, *inverse.expect("it is a group"))
        };
        let generators: Vec<_> = self.generators.iter().map(with_inverse).collect();
        let (mut seen, mut classes) = (HashSet::default(), Vec::new());
        for &first in &self.motions {
            let (mut fresh, before) = (vec![first], seen.len());
            while let Some(motion) = fresh.pop() {
                if seen.insert(motion) {
                    fresh.extend(generators.iter().map(|&(by, back)| then(then(back, motion), by)));
                }
            }
            classes.extend((seen.len() > before).then(|| (first, seen.len() - before)));
        }
        classes
    }

    fn trivial(geometry: Geometry) -> Self {
        let (symmetries, motions, generators) = Default::default();
        Self { symmetries, motions, generators, geometry }
    }

    fn find(
        orbits: &Orbits,
        cover: &ExactCover,
        wanted: Wanted,
        control: &Control,
    ) -> Result<Self, Limit> {
        let (board, geometry) = (orbits.puzzle.board(), orbits.puzzle.geometry());
        let keeps_groups = wanted == Wanted::KeepingGroups;
        let images = Images::new(&orbits.puzzle, &orbits.compiled, keeps_groups, control)?;
        let forced = orbits.motion.unwrap_or(Motion::NONE);
        let powers =
            std::iter::successors(Some(forced), |&power| Some(geometry.then(power, forced)));
        let powers: Vec<_> = powers.take(forced.turn.order()).collect();
        let keeps_forced = |&motion: &Motion| {
            let after = geometry.then(forced, motion);
            powers.iter().any(|&power| after == geometry.then(motion, power))
        };
        let anchor =
            board.free_cells().next().filter(|_| geometry.wraps() && wanted == Wanted::All);
        let (mut group, mut generators) = (Self::trivial(geometry), Vec::new());
        let mut known = HashSet::from_iter([Motion::NONE]);
        let walls =
            if wanted == Wanted::KeepingGroups { walls(&orbits.puzzle) } else { Vec::new() };
        let keeps_walls = |&motion: &Motion| {
            walls.iter().all(|&wall| walls.binary_search(&geometry.image(motion, wall)).is_ok())
        };
        for turn in geometry.turns() {
            let motions: Vec<_> = match anchor {
                Some(first) => {
                    board.free_cells().filter_map(|to| geometry.taking(turn, first, to)).collect()
                }
                None if group.motions.iter().any(|motion| motion.turn == turn) => continue,
                None => geometry.about_centre(turn, board.free_cells()).into_iter().collect(),
            };
            for motion in motions.into_iter().filter(keeps_forced).filter(keeps_walls) {
                if !known.contains(&motion)
                    && let Some(found) = on_cover(motion, &images, orbits, cover, control)?
                {
                    generators.push(found);
                    group.add_generator(motion, &mut known, control)?;
                }
            }
        }

        let entries = cover.placement_count() + cover.item_count();
        let is_small = group.order() * entries <= MOST_ENTRIES_TO_LIST.at(control.scale());
        let is_listed = |&motion: &Motion| {
            is_small || anchor.is_none_or(|cell| geometry.image(motion, cell) == cell)
        };
        let motions = group.motions.iter().copied().filter(is_listed);
        if (motions.clone().count() + generators.len()) * 8 * entries > control.memory() {
            return Err(Limit::Memory);
        }
        let tour = group.tour();
        let listed = if group.motions.iter().all(is_listed) {
            control.spend((group.order() * entries / 8) as u64)?;
            products(&generators, &tour)
        } else {
            let found = motions.map(|it| on_cover(it, &images, orbits, cover, control).transpose());
            found.flatten().collect::<Result<_, _>>()?
        };
        Ok(Self { symmetries: instance::Group::new(listed, generators, tour), ..group })
    }

    /// Adds all its products with the others too.
    fn add_generator(
        &mut self,
        motion: Motion,
        known: &mut HashSet<Motion>,
        control: &Control,
    ) -> Result<(), Limit> {
        self.generators.push(motion);
        self.motions.push(motion);
        known.insert(motion);
        let mut next = 0;
        while let Some(&first) = self.motions.get(next) {
            let products = self.generators.iter().map(|&by| self.geometry.then(first, by));
            self.motions.extend(products.filter(|&product| known.insert(product)));
            next += 1;
            if next % 1024 == 0 {
                control.spend(8192 * self.generators.len() as u64)?;
                if self.motions.len() * BYTES_PER_MOTION > control.memory() {
                    return Err(Limit::Memory);
                }
            }
        }
        Ok(())
    }

    /// A way from the identity to every symmetry, depth first.
    fn tour(&self) -> Vec<Leg> {
        let (mut tour, mut seen) = (Vec::new(), HashSet::from_iter([Motion::NONE]));
        // Each motion on the way down, with the generators that have been tried from it.
        let mut path = vec![(Motion::NONE, 0)];
        while let Some((motion, tried)) = path.pop() {
            let Some(&by) = self.generators.get(tried as usize) else {
                tour.extend(path.last().map(|&(_, tried)| Leg::Back(tried - 1)));
                continue;
            };
            path.push((motion, tried + 1));
            let product = self.geometry.then(motion, by);
            if seen.insert(product) {
                tour.push(Leg::Out(tried));
                path.push((product, 0));
            }
        }
        tour
    }
}

/// Each symmetry that a tour leads out to.
fn products(generators: &[Symmetry], tour: &[Leg]) -> Vec<Symmetry> {
    let (mut all, mut path) = (Vec::<Symmetry>::new(), Vec::<usize>::new());
    for &leg in tour {
        match leg {
            Leg::Out(generator) => {
                let by = &generators[generator as usize];
                all.push(path.last().map_or_else(|| by.clone(), |&last| all[last].then(by)));
                path.push(all.len() - 1);
            }
            Leg::Back(_) => drop(path.pop()),
        }
    }
    all
}

fn on_cover(
    motion: Motion,
    images: &Images<'_>,
    orbits: &Orbits,
    cover: &ExactCover,
    control: &Control,
) -> Result<Option<Symmetry>, Limit> {
    let adopted = |found| match orbits.quotient() {
        Some(quotient) => cover.adopt(quotient.on_orbits(&orbits.compiled.instance, found)),
        None => cover.adopt(found),
    };
    Ok(images.symmetry(motion, control)?.map(adopted))
}
