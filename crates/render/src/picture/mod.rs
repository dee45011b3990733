//! Answers as SVG and PNG. Each is first made into a [`Figure`], which either format can write.

mod boards;
mod figure;
mod grid;
mod isometric;
mod moves;
mod perspective;
mod plan;
mod png;
mod rays;
mod stacks;
mod svg;
mod tiles;

use tilewright_model::{Answer, Certificate, Puzzle, Status};

use self::figure::Figure;
use crate::load::Load;

/// An answer as an SVG document.
///
/// A 3D board is shown from a corner and layer by layer; a stack, as its picture and its sheets in
/// order. Beyond 100,000 cells the grids are embedded as pixels, so that the size stays bounded.
pub fn svg(puzzle: &Puzzle, answer: &Answer) -> String {
    svg::write(&figure(puzzle, answer))
}

/// The picture of [`svg()`] as a PNG file, at most some 4,000 pixels along its longer side.
pub fn png(puzzle: &Puzzle, answer: &Answer) -> Vec<u8> {
    png::write(&figure(puzzle, answer))
}

/// The weights of a certificate as a heat map, in an SVG document.
pub fn weights_svg(puzzle: &Puzzle, certificate: &Certificate) -> String {
    svg::write(&boards::heat_map(puzzle, certificate).framed())
}

/// The picture of [`weights_svg`] as a PNG file.
pub fn weights_png(puzzle: &Puzzle, certificate: &Certificate) -> Vec<u8> {
    png::write(&boards::heat_map(puzzle, certificate).framed())
}

fn figure(puzzle: &Puzzle, answer: &Answer) -> Figure {
    if let Some(figure) = crate::moves::steps(puzzle, answer)
        .and_then(|(scene, steps)| moves::instructions(&scene, &steps))
    {
        return figure.framed();
    }
    let rests_on_weights =
        answer.status() == Status::Impossible && answer.reason_cells().is_empty();
    let colouring = answer.certificate().filter(|_| rests_on_weights && puzzle.lists_cells());
    let figure = match (puzzle.picture(), colouring, Load::new(puzzle, answer.placements())) {
        (Some(picture), ..) => stacks::steps(puzzle, picture, answer),
        (None, Some(colouring), _) => boards::heat_map(puzzle, colouring),
        (None, None, Some(load)) if load.boxing.in_3d => {
            perspective::view(&load).captioned(["Support and weight are not examined.".to_owned()])
        }
        (None, None, Some(load)) => plan::view(&load),
        (None, None, None) => boards::layers(puzzle, answer),
    };
    figure.captioned(answer.reason().map(|reason| format!("Impossible: {reason}"))).framed()
}
