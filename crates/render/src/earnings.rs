//! What the pieces of a packing earn, and from whom.

use tilewright_model::{Earning, Placement, Puzzle};

use crate::names::short_name;

const MOST_LINES: usize = 40;
const LONGEST_NAME: usize = 30;

/// Each earning of a placement, with the placement that it comes from.
pub(crate) fn sources<'a>(
    placement: &'a Placement,
    all: &'a [Placement],
) -> impl Iterator<Item = (&'a Placement, i32)> {
    placement.earns().iter().filter_map(|&Earning { from, bonus }| Some((all.get(from)?, bonus)))
}

/// A sentence for each piece that earns, such as "sword at [0, 1] earns 8: 6 from potion, 2 from gem."
pub(crate) fn sentences(puzzle: &Puzzle, placements: &[Placement]) -> Vec<String> {
    let name = |placement: &Placement| short_name(placement.piece(), LONGEST_NAME);
    let sentence = |placement: &Placement| {
        let cell = puzzle.frame().outward(placement.cells().first().copied().unwrap_or_default());
        let total: i64 = sources(placement, placements).map(|it| i64::from(it.1)).sum();
        let each = Vec::from_iter(sources(placement, placements));
        let parts = each.iter().map(|(giver, bonus)| format!("{bonus} from {}", name(giver)));
        let sum = if each.len() > 1 { format!("{total}: ") } else { String::new() };
        format!("{} at {cell} earns {sum}{}.", name(placement), Vec::from_iter(parts).join(", "))
    };
    let mut earners = placements.iter().filter(|it| !it.earns().is_empty());
    let mut lines = Vec::from_iter(earners.by_ref().take(MOST_LINES).map(sentence));
    let others = earners.count();
    lines.extend((others > 0).then(|| format!("The JSON answer has what {others} more earn.")));
    lines
}
