//! The steps of a search, in order. They start from a peeling that has lifted all that it must.

use super::best::BestStack;
use super::improve::thin;
use super::model::Peeled;
use super::presolve::{independent_regions, simplify};
use super::proof::{Proof, TableProof};
use super::schedule::{Report, take_turns};
use crate::run::{Bound, Control, Limit, Meter};

/// Improves the stack until it is settled. A first stack and a first bound take linear time.
pub fn solve(
    stack: &mut BestStack<'_>,
    mut peeled: Peeled,
    control: &Control,
    report: Report<'_>,
) -> Result<(), Limit> {
    if stack.is_impossible() {
        return Ok(());
    }
    let (instance, meter) = (&stack.whole.instance, &mut Meter::new(control));
    let thinned = thin(instance, &mut peeled.owner, meter);
    stack.offer(instance.owners(&peeled.owner).into_iter());
    thinned.and_then(|()| meter.book())?;
    let regions = stack.whole.drawn_regions();
    let groups = independent_regions(instance, &instance.holders(), regions, meter)?;
    stack.prove(Bound::At(groups.len() as u64), || {
        let independent = groups.iter().map(Vec::from).collect();
        Some(Proof {
            stock: false,
            tables: vec![TableProof { independent, ..TableProof::default() }],
        })
    });
    report(stack);
    meter.add(instance.size())?;
    search(stack, control, report)
}

/// Whether there is a stack at all, where any will do. It spares the work of giving a good one.
pub fn is_possible(
    mut stack: BestStack<'_>,
    peeled: &Peeled,
    control: &Control,
) -> Result<bool, Limit> {
    if stack.whole.pieces_compete() || !stack.would_keep(peeled.order.len() as u64) {
        search(&mut stack, control, &|_| {})?;
    }
    Ok(!stack.is_impossible())
}

/// The picture is solved with no regard to stock, in many parts. Where pieces compete, it is also
/// solved as one part, with the stock. Both bounds hold, and either may give a legal stack.
fn search(stack: &mut BestStack<'_>, control: &Control, report: Report<'_>) -> Result<(), Limit> {
    if stack.is_settled() {
        return Ok(());
    }
    let meter = &mut Meter::new(control);
    let keeps_proof = stack.proof.is_some();
    let unlimited = simplify(stack.whole.unlimited(), keeps_proof, meter)?;
    stack.prove(Bound::At(unlimited.taken.len() as u64), || {
        unlimited.proof.clone().map(|(proof, _)| proof)
    });
    if stack.is_settled() {
        return Ok(());
    }
    let mut splits = vec![unlimited];
    if stack.whole.pieces_compete() {
        splits.push(simplify(stack.whole.instance.clone(), keeps_proof, meter)?);
    }
    take_turns(&splits, stack, control, report)
}
