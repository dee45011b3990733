//! The sweeps that look for a packing of at least a target value, or prove that there is none.
//!
//! A sweep that has to cut still proves how much every packing has lost by each step. A sweep from
//! the other end takes that off its budget, which shrinks it far more than a wider beam would grow.
//! So proofs go to and fro along the order in which they have got furthest.

use std::cmp::Reverse;
use std::sync::Arc;

use super::pass::sweep;
use super::plan::Plan;
use super::round::{Aim, Round};
use crate::containers::Lists;
use crate::instance::{Instance, Order, Subinstance};
use crate::pack::bound::relaxation::Relaxation;
use crate::pack::bound::weights::{Guide, Prices, Weights};
use crate::pack::proof::{Proof, Proved, Sweeps, Swept};
use crate::run::{Bound, Control, Goal, Limit, Threshold};

/// Narrow proofs favour the diagonals, which start in a corner, and rows may overtake them only at
/// great widths. So from this width on, the best route of each kind has a trial before each proof.
const LEAST_WIDTH_FOR_TRIALS: Threshold<usize> = Threshold { usual: 1 << 15, miniature: 9 };
/// A trial is this many times narrower: two turns back, which the leader has had already.
const TRIAL_NARROWING: usize = 9;

pub struct Sweeper {
    pub target: u64,
    /// The turn of the next call of [`Self::prove`].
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
    /// That loss after each proof to and fro.
    losses_by_width: Vec<(usize, i64)>,
}

impl Route {
    fn loss_at(&self, width: usize) -> Option<i64> {
        self.losses_by_width.iter().find(|&&(tried, _)| tried == width).map(|&(_, loss)| loss)
    }
}

impl Sweeper {
    pub fn new(instance: &Instance, relaxation: &Relaxation, target: u64) -> Self {
        let Relaxation { weights, guide, tightened, .. } = relaxation;
        let (instance, budget) = (tightened.as_ref().unwrap_or(instance), weights.budget(target));
        let affordable =
            instance.placement_numbers().filter(|&n| weights.slack(instance, n) <= budget);
        let affordable = instance.restricted(affordable.collect(), instance.stock.clone());
        let (all_weights, cliques) = (Arc::new(weights.clone()), Arc::clone(&relaxation.cliques));
        let (sites, resources) = (affordable.of_sites(&weights.sites), weights.resources.clone());
        let mut weights = Weights { sites, resources, ..*weights };
        weights.add_up(&affordable.instance);
        let (sites, resources) =
            (affordable.of_sites(&guide.prices.sites), guide.prices.resources.clone());
        let guide = Guide { prices: Prices { sites, resources }, ..*guide };
        let route = |order: Order| Route {
            orders: [order, order.reversed()],
            plans: [None, None],
            profiles: Default::default(),
            least_loss: 0,
            losses_by_width: Vec::new(),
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
        if routes == 1 && width >= LEAST_WIDTH_FOR_TRIALS.at(control.scale()) {
            let is_straight = |route: usize| route + Order::DIAGONALS < by_promise.len();
            let best = |kind| by_promise.iter().copied().find(|&route| is_straight(route) == kind);
            let mut rivals: Vec<_> = [true, false].into_iter().filter_map(best).collect();
            let narrow = width.div_ceil(TRIAL_NARROWING);
            for &route in &rivals {
                if self.routes[route].loss_at(narrow).is_none() {
                    placements = self.prove_along(route, narrow, control)?.or(placements);
                }
            }
            rivals.sort_by_key(|&route| Reverse(self.routes[route].loss_at(narrow)));
            by_promise = rivals;
        }
        for &route in by_promise.iter().take(routes) {
            placements = self.prove_along(route, width, control)?.or(placements);
            if placements.is_some() {
                break;
            }
        }
        self.proofs += 1;
        Ok(Swept { placements, proved: self.proved(self.furthest()) })
    }

    /// The least bound so far, before it is rounded down.
    pub fn worth(&self) -> f64 {
        let loss = self.routes[self.furthest()].least_loss;
        self.all_weights.worth().min((self.weights.total - loss) as f64 / self.weights.scale as f64)
    }

    fn furthest(&self) -> usize {
        let routes = 0..self.routes.len();
        routes.min_by_key(|&route| -self.routes[route].least_loss).expect("there is always a route")
    }

    /// A proof from each end, unless the target is ruled out first or a packing meets it.
    fn prove_along(
        &mut self,
        route: usize,
        width: usize,
        control: &Control,
    ) -> Result<Option<Vec<u32>>, Limit> {
        for direction in 0..2 {
            if !self.bound(self.furthest()).rules_out(Goal::Most, self.target)
                && let Some(found) = self.sweep(route, direction, Aim::Prove, width, control)?
            {
                return Ok(Some(found));
            }
        }
        let route = &mut self.routes[route];
        route.losses_by_width.push((width, route.least_loss));
        Ok(None)
    }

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
