//! Each proof step alone, on problems made of numbers, against a plain solver.
//!
//! No heuristic runs here, so nothing hands a prover the optimum and hides its mistake.

mod bounds;
mod knapsack;
mod plain;
mod presolve;
mod prover;
mod random;
mod schedule;
mod strips;

use crate::run::Control;

fn unlimited() -> Control {
    Control::for_tests(0)
}
