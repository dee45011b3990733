//! A group of symmetries, in memory that grows with the instance and not with its square.
//!
//! A board that wraps has several symmetries for each cell, and each takes as much memory as the
//! instance. So only some are listed in full. A tour visits the rest by applying one generator at a
//! time.

use std::ops::ControlFlow;

use super::symmetry::Symmetry;

#[derive(Default)]
pub struct Group {
    /// A subgroup without its identity, by which searches save time. A small group is all here.
    pub listed: Vec<Symmetry>,
    /// What each generator does to the placements, and then what its inverse does.
    generators: Vec<[Vec<u32>; 2]>,
    tour: Vec<Leg>,
}

/// A step of a tour, by the number of a generator.
#[derive(Clone, Copy)]
pub enum Leg {
    /// To a symmetry that is new.
    Out(u32),
    Back(u32),
}

impl Group {
    /// From the identity, `tour` must lead out to each other symmetry just once.
    pub fn new(listed: Vec<Symmetry>, generators: Vec<Symmetry>, tour: Vec<Leg>) -> Self {
        let with_inverse = |Symmetry { placements, .. }| {
            let mut inverse = vec![0; placements.len()];
            (0..).zip(&placements).for_each(|(from, &to)| inverse[to as usize] = from);
            [placements, inverse]
        };
        Self { listed, generators: generators.into_iter().map(with_inverse).collect(), tour }
    }

    /// Visits the image of some placements under each symmetry but the identity.
    pub fn for_each_image<B>(
        &self,
        placements: &[u32],
        mut visit: impl FnMut(&[u32]) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let mut image = placements.to_vec();
        self.tour.iter().try_for_each(|&leg| {
            let images = match leg {
                Leg::Out(generator) => &self.generators[generator as usize][0],
                Leg::Back(generator) => &self.generators[generator as usize][1],
            };
            image.iter_mut().for_each(|placement| *placement = images[*placement as usize]);
            if let Leg::Out(_) = leg { visit(&image) } else { ControlFlow::Continue(()) }
        })
    }
}
