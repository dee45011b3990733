//! The sweeps that look for a packing of at least a target value, or prove that there is none.
//!
//! A sweep that has to cut still proves how much every packing has lost by each step. A sweep from
//! the other end takes that off its budget, which shrinks it far more than a wider beam would grow.
//! So proofs go to and fro along the order in which they have got furthest.

use super::pass::sweep;
use super::plan::Plan;
use super::round::{Aim, Round};
use crate::instance::{Instance, Order, Subinstance};
use crate::pack::bound::weights::{Guide, Prices, Weights};
use crate::run::{Control, Limit};

/// What a sweep has shown.
pub struct Swept {
    pub placements: Option<Vec<u32>>,
    /// No packing that meets the target is worth more; `None` if none meets it.
    pub bound: Option<u64>,
}

pub struct Sweeper {
    pub target: u64,
    /// The placements whose slack is within the budget.
    affordable: Subinstance,
    weights: Weights,
    guide: Guide,
    routes: Vec<Route>,
}

/// An order and its reverse.
struct Route {
    orders: [Order; 2],
    plans: [Option<Plan>; 2],
    profiles: [Vec<i64>; 2],
    /// The loss that the route has proved.
    least_loss: i64,
}

impl Sweeper {
    pub fn new(instance: &Instance, weights: &Weights, guide: &Guide, target: u64) -> Self {
        let budget = weights.budget(target);
        let affordable =
            instance.placement_numbers().filter(|&n| weights.slack(instance, n) <= budget);
        let affordable = instance.restricted(affordable.collect(), instance.stock.clone());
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
        };
        let routes = Order::candidates(&affordable.instance).into_iter().map(route).collect();
        Self { target, affordable, weights, guide, routes }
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
        self.sweep(attempt / 2 % straight, attempt % 2, aim, width, control)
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
        let mut bound = u64::MAX;
        for &route in by_promise.iter().take(routes) {
            for direction in [0, 1] {
                match self.sweep(route, direction, Aim::Prove, width, control)? {
                    Swept { placements: None, bound: Some(proved) } => bound = bound.min(proved),
                    settled => return Ok(settled),
                }
            }
        }
        Ok(Swept { placements: None, bound: Some(bound) })
    }

    fn sweep(
        &mut self,
        route: usize,
        direction: usize,
        aim: Aim,
        width: usize,
        control: &Control,
    ) -> Result<Swept, Limit> {
        let budget = self.weights.budget(self.target);
        if budget < 0 {
            return Ok(Swept { placements: None, bound: None });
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
        profile.iter_mut().zip(outcome.profile).for_each(|(known, new)| *known = new.max(*known));
        route.least_loss = route.least_loss.max(outcome.least_loss);
        Ok(Swept {
            placements: outcome.placements.map(|placements| self.affordable.lift(&placements)),
            bound: self.weights.bound(outcome.least_loss).filter(|&bound| bound >= self.target),
        })
    }
}
