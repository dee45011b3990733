//! The solver against trying every assignment.

use fastrand::Rng;

use super::literal::Lit;
use super::search::{CONFLICTS_PER_CLEANING, Satisfiability};
use super::solver::Solver;

const VARIABLES: usize = 11;
const NODES: u32 = 4;

#[derive(Default)]
struct Formula {
    clauses: Vec<Vec<Lit>>,
    caps: Vec<(Vec<Lit>, u32, Lit)>,
    arcs: Vec<(Lit, u32, u32)>,
}

impl Formula {
    fn accepts(&self, assumed: &[Lit], holds: impl Fn(Lit) -> bool) -> bool {
        let count = |lits: &[Lit]| lits.iter().filter(|&&lit| holds(lit)).count();
        // With no cycle, the nodes can be removed in turn once no arc leaves them.
        let step = |left: u32, _| {
            let live = self.arcs.iter().filter(|arc| holds(arc.0) && left >> arc.2 & 1 == 1);
            live.fold(0, |tails, arc| tails | 1 << arc.1)
        };
        count(assumed) == assumed.len()
            && self.clauses.iter().all(|clause| count(clause) > 0)
            && self
                .caps
                .iter()
                .all(|(all, limit, over)| count(all) <= *limit as usize || holds(*over))
            && (0..NODES).fold(u32::MAX, step) == 0
    }

    fn is_satisfiable(&self, assumed: &[Lit]) -> bool {
        // Variable 0 is the constant truth.
        let holds = |bits: u32, lit: Lit| (bits << 1 >> lit.var() ^ lit.0) & 1 == 0;
        (0..1 << VARIABLES).any(|bits| self.accepts(assumed, |lit| holds(bits, lit)))
    }
}

#[test]
fn models_and_cores_are_right() {
    let mut outcomes = [0; 2];
    for seed in 0..300 {
        let random = &mut Rng::with_seed(seed);
        let (mut solver, mut formula) = (Solver::new(NODES as usize), Formula::default());
        for _ in 0..VARIABLES {
            let tail = random.u32(..NODES);
            let head = (tail + random.u32(1..NODES)) % NODES;
            formula.arcs.push((solver.arc(tail, head), tail, head));
        }
        let variables: Vec<Lit> = formula.arcs.iter().map(|arc| arc.0).collect();
        let some = |count: usize, random: &mut Rng| {
            let mut lits = variables.clone();
            random.shuffle(&mut lits);
            lits[..count].iter().map(|&it| if random.bool() { it } else { !it }).collect::<Vec<_>>()
        };
        for round in 0..24 {
            if round % 6 == 5 {
                let mut members = some(6, random);
                let over = members.pop().filter(|_| random.bool()).unwrap_or(Lit::FALSE);
                let limit = random.u32(1..4);
                solver.cap(members.clone(), limit, over);
                formula.caps.push((members, limit, over));
            } else if round % 6 != 1 {
                formula.clauses.push(some(random.usize(2..5), random));
                solver.clause(formula.clauses.last().unwrap());
            }
            if round % 4 == 0 {
                solver.conflicts += CONFLICTS_PER_CLEANING;
            }
            let assumed = some(random.usize(..4), random);
            let outcome = loop {
                match solver.solve(&assumed, solver.steps + 20) {
                    Satisfiability::OutOfSteps => {}
                    outcome => break outcome,
                }
            };
            if let Satisfiability::Core(core) = &outcome {
                assert!(core.iter().all(|lit| assumed.contains(lit)), "seed {seed}");
                assert!(!formula.is_satisfiable(core), "seed {seed}");
            } else {
                assert!(formula.accepts(&assumed, |lit| solver.is_true(lit)), "seed {seed}");
            }
            outcomes[usize::from(matches!(outcome, Satisfiability::Satisfied))] += 1;
        }
    }
    assert!(outcomes.iter().all(|&count| count > 1000), "{outcomes:?}");
}
