//! Runs the searches for one order of parts on all threads, and keeps the best plan of any of them.

use std::sync::{Arc, Mutex, MutexGuard};

use super::cells::Cells;
use super::fleet::Fleet;
use super::order::{Order, Plan};
use super::search::{Found, Method, Rebuilder};
use super::slicing::Slicing;
use super::spaces::Free;
use crate::boxes::{Laid, Load};
use crate::instance::Instance;
use crate::run::{Best, Bound, Control, Limit, Threshold};
use crate::stow::Cargo;

/// The work of a method before it looks at what the others have found.
const TURN_STEPS: Threshold<u64> = Threshold { usual: 1_000_000, miniature: 2000 };

type Methods<'a, P> = Vec<Box<dyn Method<P> + 'a>>;
/// A plan, with its boards of each kind.
type BestPlan<P> = Best<(Arc<Plan<P>>, Vec<u32>)>;

pub struct Sharing<'a, P> {
    /// Those of each thread.
    methods: Vec<Mutex<Methods<'a, P>>>,
    best: Mutex<BestPlan<P>>,
}

impl<'a> Sharing<'a, Laid> {
    /// `loads` has each kind of board with the forms of the parts on it, and no spacing. If they
    /// must be `sawn`, they are flat and have no obstacles. `cargoes` are the same with their spacing and their weights.
    pub fn of_boxes(
        order: &'a Order,
        loads: &'a [Load],
        cargoes: &'a [Cargo],
        sawn: bool,
        control: &Control,
    ) -> Self {
        let is_geometry = cargoes.iter().all(|it| !it.stands() && it.totals == [None; 2]);
        let can_slice = loads.iter().all(|load| load.room[2] == 1 && load.obstacles.is_empty());
        Self::new(order, control, |thread| {
            let mut methods: Methods<'a, Laid> = Vec::new();
            if !is_geometry || loads[0].room[2] > 1 {
                methods.push(Box::new(Fleet::new(order, cargoes, control.random(!thread))));
            }
            if is_geometry && can_slice {
                let sheets = loads.iter().map(Slicing::new).collect();
                methods.push(Box::new(Rebuilder::new(order, sheets, control.random(2 * thread))));
            }
            if is_geometry && !sawn {
                let sheets = loads.iter().map(Free::new).collect();
                methods.push(Box::new(Rebuilder::new(
                    order,
                    sheets,
                    control.random(2 * thread + 1),
                )));
            }
            methods
        })
    }
}

impl<'a> Sharing<'a, u32> {
    /// `instances` has the placements of the parts on each kind of board.
    pub fn of_cells(order: &'a Order, instances: &[&'a Instance], control: &Control) -> Self {
        let sheets = Vec::from_iter(instances.iter().map(|it| Cells::new(it, order.parts.len())));
        Self::new(order, control, |thread| {
            vec![Box::new(Rebuilder::new(order, sheets.clone(), control.random(thread)))]
        })
    }
}

impl<'a, P: Send + Sync> Sharing<'a, P> {
    fn new(order: &Order, control: &Control, methods: impl Fn(u64) -> Methods<'a, P>) -> Self {
        let methods = (0..control.threads() as u64).map(|thread| Mutex::new(methods(thread)));
        Self { methods: methods.collect(), best: Mutex::new(Best::new(order.goal)) }
    }

    fn best(&self) -> MutexGuard<'_, BestPlan<P>> {
        self.best.lock().expect("no holder panics")
    }

    /// The best plan, with its cost or its value.
    pub fn plan(&self) -> Option<(u64, Arc<Plan<P>>)> {
        let best = self.best();
        best.value().zip(best.answer().map(|(plan, _)| Arc::clone(plan)))
    }

    pub fn prove(&self, bound: Bound) {
        self.best().prove(bound);
    }

    pub fn is_settled(&self) -> bool {
        self.best().is_settled()
    }

    /// Searches until the plan meets the bound or, with `first`, until there is one.
    pub fn advance(&self, first: bool, control: &Control) -> Result<(), Limit> {
        let is_done = || self.is_settled() || first && self.plan().is_some();
        let outcomes = control.on_each_thread(|thread| {
            let mut methods = self.methods[thread].lock().expect("no holder panics");
            for turn in (0..methods.len()).cycle().take_while(|_| !is_done()) {
                control.check()?;
                let phase = control.phase(if methods.len() > 1 {
                    TURN_STEPS.at(control.scale())
                } else {
                    u64::MAX
                });
                while !is_done() {
                    let best = { self.best().clone() };
                    let to_beat = best.value().zip(best.answer().map(|(_, mix)| &mix[..]));
                    let Ok(Found { score, mix, plan }) = methods[turn].beat(to_beat, &phase) else {
                        break;
                    };
                    self.best().offer(score, || (Arc::new(plan), mix));
                    if phase.spend(100).is_err() {
                        break;
                    }
                }
            }
            Ok(())
        });
        outcomes
            .into_iter()
            .collect::<Result<(), Limit>>()
            .or_else(|it| if is_done() { Ok(()) } else { Err(it) })
    }

    /// The best plan, rearranged for the largest offcut.
    pub fn tidied(&self, control: &Control) -> Option<(u64, Arc<Plan<P>>)> {
        let (score, plan) = self.plan()?;
        let tidy = |methods: &Mutex<Methods<'a, P>>| {
            methods
                .lock()
                .expect("no holder panics")
                .iter_mut()
                .find_map(|it| it.tidy(score, control))
        };
        Some((score, self.methods.iter().find_map(tidy).map_or(plan, Arc::new)))
    }
}
