//! Answers as SVG and PNG. Each is first made into a [`Figure`], which either format can write.

mod boards;
mod figure;
mod grid;
mod isometric;
mod png;
mod stacks;
mod svg;

use tilewright_model::{Answer, Certificate, Puzzle, Status};

use self::figure::Figure;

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
    let rests_on_weights =
        answer.status() == Status::Impossible && answer.reason_cells().is_empty();
    let figure = match (puzzle.picture(), answer.certificate()) {
        (Some(picture), _) => stacks::steps(puzzle, picture, answer),
        (None, Some(colouring)) if rests_on_weights => boards::heat_map(puzzle, colouring),
        (None, _) => boards::layers(puzzle, answer),
    };
    figure.captioned(answer.reason().map(|reason| format!("Impossible: {reason}"))).framed()
}
