//! Prepares a load for use: puts it in loading order, and adds its weight and the copies left out.

use std::collections::BTreeMap;

use tilewright_engine::boxes::Block;
use tilewright_engine::stow::loading_order;
use tilewright_model::boxes::{AXES, Boxing, Region};
use tilewright_model::{
    Balance, Cargo, Detail, Outcome, Placement, Puzzle, Solution, millionths, weight_of,
};

/// Any other solution stays as it is.
pub(crate) fn for_the_dock(puzzle: &Puzzle, solution: &mut Solution) {
    let Solution { outcome, detail, cargo, .. } = solution;
    let (Outcome::Optimal(layouts) | Outcome::Feasible(layouts) | Outcome::Solved(layouts)) =
        outcome
    else {
        return;
    };
    let Some(boxing) = puzzle.boxing().or(puzzle.fit_boxing()).filter(|_| puzzle.is_load()) else {
        return;
    };
    let (gap, kinds) = (puzzle.spacing().map_or(0, |_| puzzle.gap()), puzzle.boards());
    let all = [&mut layouts.placements].into_iter().chain(&mut layouts.alternatives);
    for (number, placements) in all.enumerate() {
        for boxes in placements.chunk_by_mut(|a, b| a.board() == b.board()) {
            let name = if let Detail::Boards { boards, .. } = detail {
                boxes[0].board().map(|it| &boards[it as usize])
            } else {
                None
            };
            let kind = kinds.iter().find(|kind| name.is_none_or(|name| name == kind.name()));
            let found = if let Detail::Fit(fitting) = detail {
                fitting.size.iter().chain(fitting.ties.iter().flatten()).take(1 + number).last()
            } else {
                None
            };
            let own = kind.map_or([0; 3], |kind| kind.board().size()).map(|side| side as f64);
            let [rows, columns, _] = found.map_or(own, |sides| sides.lengths());
            in_loading_order(boxes, boxing, gap.into(), usize::from(columns > rows));
        }
    }
    *cargo =
        self::cargo(puzzle, boxing, &layouts.placements, matches!(detail, Detail::Boards { .. }));
}

fn region(boxing: Boxing, placement: &Placement) -> Region {
    boxing.region(placement, 1).unwrap_or(Region::of_size([0; 3]))
}

fn in_loading_order(boxes: &mut [Placement], boxing: Boxing, gap: i64, inwards: usize) {
    let block = |it| Block::new(region(boxing, it).at, region(boxing, it).size);
    let order = loading_order(&Vec::from_iter(boxes.iter().map(block)), gap, inwards);
    let mut turns = vec![0; order.len()];
    order.into_iter().zip(0u32..).for_each(|(at, turn)| turns[at as usize] = turn);
    for at in 0..boxes.len() {
        while let turn = turns[at] as usize
            && turn != at
        {
            boxes.swap(at, turn);
            turns.swap(at, turn);
        }
    }
}

fn cargo(puzzle: &Puzzle, boxing: Boxing, placements: &[Placement], names_boards: bool) -> Cargo {
    let pieces = puzzle.pieces().iter();
    let mut left_out = BTreeMap::from_iter(
        pieces.clone().filter_map(|it| Some((it.name().to_owned(), it.count()?))),
    );
    for placement in placements {
        left_out
            .get_mut(placement.piece())
            .into_iter()
            .for_each(|left| *left = left.saturating_sub(1));
    }
    left_out.retain(|_, copies| *copies > 0);
    let weights: foldhash::HashMap<_, _> =
        pieces.filter_map(|it| Some((it.name(), millionths(it.weight()?)))).collect();
    if weights.is_empty() {
        return Cargo { left_out, ..Cargo::default() };
    }
    let balance = |boxes: &[Placement]| {
        let weight = |it: &Placement| u128::from(weights.get(it.piece()).copied().unwrap_or(0));
        let total: u128 = boxes.iter().map(weight).sum();
        let center = |axis: usize| {
            let ends = |it| (region(boxing, it).at[axis] + region(boxing, it).end(axis)) as u128;
            let moment: u128 = boxes.iter().map(|it| weight(it) * ends(it)).sum();
            moment as f64 / (2 * total) as f64 * puzzle.cell_length()
        };
        Balance::new(weight_of(total), (total > 0).then(|| AXES.map(center)))
    };
    let (whole, boards) = (balance(placements), placements.chunk_by(|a, b| a.board() == b.board()));
    Cargo {
        weight: Some(whole.weight),
        center_of_gravity: whole.center_of_gravity.filter(|_| !names_boards),
        loads: boards.filter(|_| names_boards).map(balance).collect(),
        left_out,
    }
}
