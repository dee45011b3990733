//! The sweeps that look for a packing of at least a target value, or prove that there is none.
//!
//! A sweep that has to cut still proves how much every packing has lost by each step. A sweep from
//! the other end takes that off its budget, which shrinks it far more than a wider beam would grow.
//! So proofs go to and fro along the order in which they have got furthest.

use super::order::Order;
use super::problem::{Problem, Subproblem};
use super::sweep::{Aim, Plan, Round, sweep};
use super::weights::{Guide, Prices, Weights};
use crate::Limit;
use crate::control::Control;

/// What a sweep has shown.
pub(super) struct Finding {
    pub moves: Option<Vec<u32>>,
    /// No packing that meets the target is worth more; `None` if none meets it.
    pub bound: Option<u64>,
}

pub(super) struct Contest {
    pub target: u64,
    /// The moves whose slack is within the budget.
    affordable: Subproblem,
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

impl Contest {
    pub fn new(problem: &Problem, weights: &Weights, guide: &Guide, target: u64) -> Self {
        let budget = weights.budget(target);
        let affordable = problem.move_numbers().filter(|&n| weights.slack(problem, n) <= budget);
        let affordable = problem.restricted(affordable.collect(), problem.stock.clone());
        let (sites, kinds) = (affordable.of_sites(&weights.sites), weights.kinds.clone());
        let mut weights = Weights { sites, kinds, ..*weights };
        weights.add_up(&affordable.problem);
        let (sites, kinds) = (affordable.of_sites(&guide.prices.sites), guide.prices.kinds.clone());
        let guide = Guide { prices: Prices { sites, kinds }, ..*guide };
        let route = |order: Order| Route {
            orders: [order, order.reversed()],
            plans: [None, None],
            profiles: Default::default(),
            least_loss: 0,
        };
        let routes = Order::candidates(&affordable.problem).into_iter().map(route).collect();
        Self { target, affordable, weights, guide, routes }
    }

    /// A beam that follows the guide. Each `attempt` takes another direction.
    pub fn hunt(
        &mut self,
        width: usize,
        attempt: usize,
        control: &Control,
    ) -> Result<Finding, Limit> {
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
    ) -> Result<Finding, Limit> {
        let mut by_promise: Vec<_> = (0..self.routes.len()).collect();
        by_promise.sort_by_key(|&route| -self.routes[route].least_loss);
        let mut bound = u64::MAX;
        for &route in by_promise.iter().take(routes) {
            for direction in [0, 1] {
                match self.sweep(route, direction, Aim::Prove, width, control)? {
                    Finding { moves: None, bound: Some(proved) } => bound = bound.min(proved),
                    settled => return Ok(settled),
                }
            }
        }
        Ok(Finding { moves: None, bound: Some(bound) })
    }

    fn sweep(
        &mut self,
        route: usize,
        direction: usize,
        aim: Aim,
        width: usize,
        control: &Control,
    ) -> Result<Finding, Limit> {
        let budget = self.weights.budget(self.target);
        if budget < 0 {
            return Ok(Finding { moves: None, bound: None });
        }
        // The rest of the memory is for the problem, its weights and the plans.
        let (route, memory) = (&mut self.routes[route], control.memory() / 4 * 3);
        if route.plans[direction].is_none() {
            let (problem, order) = (&self.affordable.problem, route.orders[direction]);
            control.spend(2 * problem.sites.entries() as u64)?;
            route.plans[direction] =
                Plan::new(problem, &self.weights, &self.guide, order, memory / 8);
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
        Ok(Finding {
            moves: outcome.moves.map(|moves| self.affordable.lift(&moves)),
            bound: self.weights.bound(outcome.least_loss).filter(|&bound| bound >= self.target),
        })
    }
}
