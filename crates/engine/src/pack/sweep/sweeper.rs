//! The sweeps that look for a packing of at least a target value, or prove that there is none.
//!
//! A sweep that has to cut still proves how much every packing has lost by each step. A sweep from
//! the other end takes that off its budget, which shrinks it far more than a wider beam would grow.
//! So proofs go to and fro along the order in which they have got furthest.

use std::sync::Arc;

use super::pass::sweep;
use super::plan::Plan;
use super::round::{Aim, Round};
use crate::containers::Lists;
use crate::instance::{Instance, Order, Subinstance};
use crate::pack::bound::relaxation::Relaxation;
use crate::pack::bound::weights::{Guide, Prices, Weights};
use crate::pack::proof::{Proof, Proved, Sweeps};
use crate::run::{Bound, Control, Goal, Limit};

/// What a sweep has shown.
pub struct Swept {
    /// A packing that meets the target.
    pub placements: Option<Vec<u32>>,
    pub proved: Proved,
}

pub struct Sweeper {
    pub target: u64,
    /// The calls of [`Self::prove`] that have come to an end.
    pub proofs: u32,
    /// The placements whose slack is within the budget, and their weights.
    affordable: Subinstance,
    weights: Weights,
    guide: Guide,
    routes: Vec<Route>,
    /// Those of all placements, for the proof.
    all_weights: Arc<Weights>,
    cliques: Arc<Lists>,
}

/// An order and its reverse.
struct Route {
    orders: [Order; 2],
    plans: [Option<Plan>; 2],
    profiles: [Vec<i64>; 2],
    /// The loss that the route has proved, and the passes that had a part in it.
    least_loss: i64,
    sweeps: Sweeps,
}

impl Sweeper {
    pub fn new(instance: &Instance, relaxation: &Relaxation, target: u64) -> Self {
        let Relaxation { weights, guide, tightened, .. } = relaxation;
        let (instance, budget) = (tightened.as_ref().unwrap_or(instance), weights.budget(target));
        let affordable =
            instance.placement_numbers().filter(|&n| weights.slack(instance, n) <= budget);
        let affordable = instance.restricted(affordable.collect(), instance.stock.clone());
        let (all_weights, cliques) = (Arc::new(weights.clone()), Arc::clone(&relaxation.cliques));
        let (sites, pieces) = (affordable.of_sites(&weights.sites), weights.pieces.clone());
        let mut weights = Weights { sites, pieces, ..*weights };
        weights.add_up(&affordable.instance);
        let (sites, pieces) =
            (affordable.of_sites(&guide.prices.sites), guide.prices.pieces.clone());
        let guide = Guide { prices: Prices { sites, pieces }, ..*guide };
        let route = |order: Order| Route {
            orders: [order, order.reversed()],
            plans: [None, None],
            profiles: Default::default(),
            least_loss: 0,
            sweeps: Sweeps { target, orders: Default::default(), passes: Vec::new() },
        };
        let routes = Order::candidates(&affordable.instance).into_iter().map(route).collect();
        Self { target, proofs: 0, affordable, weights, guide, routes, all_weights, cliques }
    }

    /// A beam that follows the guide. Each `attempt` takes another direction.
    pub fn hunt(
        &mut self,
        width: usize,
        attempt: usize,
        control: &Control,
    ) -> Result<Swept, Limit> {
        let straight = self.routes.len() - Order::DIAGONALS;
        let aim = Aim::Find { seed: control.random(attempt as u64).u64(..) };
        let route = attempt / 2 % straight;
        let placements = self.sweep(route, attempt % 2, aim, width, control)?;
        Ok(Swept { placements, proved: self.proved(route) })
    }

    /// Sweeps to and fro along the `routes` most promising routes.
    pub fn prove(
        &mut self,
        width: usize,
        routes: usize,
        control: &Control,
    ) -> Result<Swept, Limit> {
        let mut by_promise: Vec<_> = (0..self.routes.len()).collect();
        by_promise.sort_by_key(|&route| -self.routes[route].least_loss);
        let mut placements = None;
        for (&route, direction) in by_promise.iter().take(routes).flat_map(|r| [(r, 0), (r, 1)]) {
            placements = self.sweep(route, direction, Aim::Prove, width, control)?;
            if placements.is_some() || self.bound(route).rules_out(Goal::Most, self.target) {
                break;
            }
        }
        self.proofs += 1;
        let furthest = by_promise.into_iter().min_by_key(|&route| -self.routes[route].least_loss);
        Ok(Swept { placements, proved: self.proved(furthest.expect("there is always a route")) })
    }

    pub fn show(&self) -> String { let s = self.weights.scale as f64; format!("budget {:.3} routes {:.3?}", self.weights.budget(self.target) as f64 / s, self.routes.iter().map(|r| r.least_loss as f64 / s).collect::<Vec<_>>()) }

    /// Sweeps say nothing of the packings below the target.
    fn bound(&self, route: usize) -> Bound {
        let followed = self.weights.bound(self.routes[route].least_loss).value();
        let most = followed.into_iter().chain(self.target.checked_sub(1)).max();
        most.map_or(Bound::Impossible, Bound::At)
    }

    fn proved(&self, route: usize) -> Proved {
        let (weights, cliques) = (Arc::clone(&self.all_weights), Arc::clone(&self.cliques));
        let sweeps = Some(self.routes[route].sweeps.clone());
        Proved::new(self.bound(route), Proof::Weights { weights, cliques, sweeps })
    }

    /// One pass. Gives the packing that it finds.
    fn sweep(
        &mut self,
        route: usize,
        direction: usize,
        aim: Aim,
        width: usize,
        control: &Control,
    ) -> Result<Option<Vec<u32>>, Limit> {
        let budget = self.weights.budget(self.target);
        if budget < 0 {
            return Ok(None);
        }
        // The rest of the memory is for the instance, its weights and the plans.
        let (route, memory) = (&mut self.routes[route], control.memory() / 4 * 3);
        if route.plans[direction].is_none() {
            let (instance, order) = (&self.affordable.instance, route.orders[direction]);
            control.spend(2 * instance.sites.entries() as u64)?;
            route.plans[direction] =
                Plan::new(instance, &self.weights, &self.guide, order, memory / 8);
        }
        let plan = route.plans[direction].as_ref().ok_or(Limit::Memory)?;
        let ahead = match (&route.plans[1 - direction], &route.profiles[1 - direction][..]) {
            (Some(other), profile @ [_, ..]) => plan.losses_ahead(other, profile),
            _ => Vec::new(),
        };
        let outcome = sweep(plan, Round { aim, width, budget, ahead: &ahead, memory }, control)?;
        let profile = &mut route.profiles[direction];
        profile.resize(outcome.profile.len(), 0);
        let gains = outcome.least_loss > route.least_loss
            || profile.iter().zip(&outcome.profile).any(|(known, new)| new > known);
        if gains {
            profile
                .iter_mut()
                .zip(outcome.profile)
                .for_each(|(known, new)| *known = new.max(*known));
            route.least_loss = route.least_loss.max(outcome.least_loss);
            let origin = |&site: &u32| self.affordable.site_origins[site as usize];
            route.sweeps.orders[direction] = plan.sites.iter().map(origin).collect();
            route.sweeps.passes.push((direction, outcome.beam));
        }
        Ok(outcome.placements.map(|placements| self.affordable.lift(&placements)))
    }
}
