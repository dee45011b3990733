//! The bound that needs no search.

use std::sync::Arc;

use super::weights::{Prices, Weights};
use crate::instance::Instance;
use crate::pack::proof::{Origins, Proof, Proved, Within};
use crate::run::Bound;

pub fn bound_by_area(instance: &Instance) -> Proved {
    let mut pieces = instance.stock.iter().zip(instance.room());
    match pieces.position(|(stock, room)| stock.least > room) {
        Some(piece) => Proved::new(Bound::Impossible, lack_of_room(instance, piece)),
        None => by_density(instance),
    }
}

/// Or by the whole stock, if that is less.
fn by_density(instance: &Instance) -> Proved {
    let by_area = Weights::paying(instance, &Prices::by_area(instance));
    let by_stock = Prices::by_stock(instance).map(|prices| Weights::paying(instance, &prices));
    let is_lower =
        |other: &Weights| other.budget(0) / other.scale < by_area.budget(0) / by_area.scale;
    Proved::by_weights(by_stock.filter(is_lower).unwrap_or(by_area), Arc::default())
}

/// Each site weighs the most copies of the piece that a site can hold, as an exact fraction.
fn lack_of_room(instance: &Instance, piece: usize) -> Proof {
    let is_own = |&number: &u32| instance.placements[number as usize].piece() == Some(piece);
    let own =
        instance.restricted(instance.placement_numbers().filter(is_own).collect(), Vec::new());
    let densities = own.instance.placements.iter().zip(own.instance.sites.iter());
    let (copies, size) = densities
        .map(|(each, sites)| (i64::from(each.copies), sites.len() as i64))
        .max_by(|a, b| (a.0 * b.1).cmp(&(b.0 * a.1)))
        .unwrap_or((0, 1));
    let sites = vec![copies; own.instance.site_count];
    let weights = Weights { scale: size, total: sites.iter().sum(), sites, pieces: Vec::new() };
    let origins = Origins { placements: own.origins, sites: own.site_origins, pieces: Vec::new() };
    Proof::Minimum {
        worths: (0..instance.stock.len()).map(|other| u32::from(other == piece)).collect(),
        then: Within {
            origins: origins.into(),
            proof: Proved::by_weights(weights, Arc::default()).proof,
        },
    }
}
