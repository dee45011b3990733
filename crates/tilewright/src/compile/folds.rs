//! Finds the symmetries that a packing must have, or is likely to have.

use tilewright_engine::instance::{NONE, Order, bounding_box};
use tilewright_engine::pack::Fold;
use tilewright_model::grid::Motion;

use super::placements::Compiled;
use crate::{Error, Grid, Placement, Puzzle};

/// The puzzle with the images of its pins pinned too, and its forced symmetry, if it has one.
pub(crate) fn with_symmetric_pins(puzzle: &Puzzle) -> Result<(Puzzle, Option<Motion>), Error> {
    let Some(symmetry) = puzzle.symmetry() else { return Ok((puzzle.clone(), None)) };
    let geometry = puzzle.geometry();
    let motion = geometry
        .turn_of(symmetry)
        .and_then(|turn| geometry.about_centre(turn, puzzle.board().free_cells()));
    let motion = motion.ok_or_else(|| match puzzle.board().grid() {
        Grid::Square => {
            Error::new("a quarter turn needs the board's sides to be both even or both odd")
        }
        _ => Error::new(
            "about the centre of this board, that symmetry does not carry cells onto cells",
        ),
    })?;
    let mut pinned: foldhash::HashSet<_> =
        puzzle.pins().iter().map(|pin| (pin.piece(), pin.cells().to_vec())).collect();
    let mut builder = puzzle.clone().into_builder();
    for pin in puzzle.pins() {
        let mut image = pin.clone();
        for _ in 1..motion.turn.order() {
            image = Placement::new(
                pin.piece(),
                image.cells().iter().map(|&cell| geometry.image(motion, cell)),
            );
            if pinned.insert((pin.piece(), image.cells().to_vec())) {
                builder = builder.pin(image.clone());
            }
        }
    }
    Ok((builder.build()?, Some(motion)))
}

pub(crate) fn fold(compiled: &Compiled, motion: Motion) -> Fold {
    let (_, [rows, columns, _]) =
        bounding_box(compiled.instance.positions[..compiled.cells.len()].iter().copied());
    let (row, column, layer) = ([1, 0, 0], [0, 1, 0], [0, 0, 1]);
    let order = Order(match motion.turn.order() {
        3.. => [[1, 1, 0], row, layer],
        _ if columns > rows => [column, row, layer],
        _ => [row, column, layer],
    });
    Fold { site_images: compiled.site_images(motion), order }
}

/// The likely symmetries that the board has.
pub(crate) fn folds_to_try(puzzle: &Puzzle, compiled: &Compiled) -> Vec<Fold> {
    if puzzle.symmetry().is_some() || compiled.instance.site_count > Fold::MOST_SITES_TO_TRY {
        return Vec::new();
    }
    let geometry = puzzle.geometry();
    let turns = geometry.likely_symmetries().into_iter();
    let motions = turns.filter_map(|turn| geometry.about_centre(turn, puzzle.board().free_cells()));
    let keeps_board = |fold: &Fold| !fold.site_images[..compiled.cells.len()].contains(&NONE);
    motions.map(|motion| fold(compiled, motion)).filter(keeps_board).collect()
}
