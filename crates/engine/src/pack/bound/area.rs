//! The bound that needs no search.

use std::sync::Arc;

use super::weights::{Prices, Weights};
use crate::instance::Instance;
use crate::pack::proof::{Origins, Proof, Proved, Within};
use crate::run::Bound;

pub fn bound_by_area(instance: &Instance) -> Proved {
    let mut resources = instance.stock.iter().zip(instance.room());
    match resources.position(|(stock, room)| stock.least > room) {
        Some(short) => Proved::new(Bound::Impossible, lack_of_room(instance, short as u32)),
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

/// Each site weighs the most of the resource that a site can take, as an exact fraction.
fn lack_of_room(instance: &Instance, resource: u32) -> Proof {
    let is_own = |&number: &u32| instance.amount(number, resource) > 0;
    let own =
        instance.restricted(instance.placement_numbers().filter(is_own).collect(), Vec::new());
    let densities = own.origins.iter().zip(own.instance.sites.iter());
    let (amount, size) = densities
        .map(|(&number, sites)| (i64::from(instance.amount(number, resource)), sites.len() as i64))
        .max_by(|a, b| (a.0 * b.1).cmp(&(b.0 * a.1)))
        .unwrap_or((0, 1));
    let sites = vec![amount; own.instance.site_count];
    let weights = Weights { scale: size, total: sites.iter().sum(), sites, resources: Vec::new() };
    let origins =
        Origins { placements: own.origins, sites: own.site_origins, resources: Vec::new() };
    Proof::Minimum {
        worths: (0..instance.stock.len() as u32)
            .map(|other| u32::from(other == resource))
            .collect(),
        then: Within {
            origins: origins.into(),
            proof: Proved::by_weights(weights, Arc::default()).proof,
        },
    }
}
