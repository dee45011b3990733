//! Answers as SVG and PNG. Each is first made into a [`Figure`], which either format can write.

mod boards;
mod figure;
mod grid;
mod isometric;
mod loading;
mod moves;
mod pdf;
mod perspective;
mod plan;
mod png;
mod rays;
mod sheets;
mod stacks;
mod svg;
mod tiles;

use tilewright_model::{Answer, Balance, Certificate, Puzzle, Status};

use self::figure::Figure;
use crate::load::Load;
use crate::sheets::{Kinds, Sheet};

/// The different boards that an SVG shows, and a PNG. A PDF has all.
const MOST_SHOWN: [usize; 2] = [200, 12];
/// The lines of a board's lists go on to another page below this height.
const PAGE_HEIGHT: f32 = 740.0;

/// An answer as an SVG document.
///
/// A 3D board is shown from a corner and layer by layer; a stack, as its picture and its sheets in
/// order. Beyond 100,000 cells the grids are embedded as pixels, so that the size stays bounded.
pub fn svg(puzzle: &Puzzle, answer: &Answer) -> String {
    svg::write(&overview(puzzle, answer, MOST_SHOWN[0]))
}

/// The picture of [`svg()`] as a PNG file, at most some 4,000 pixels along its longer side.
pub fn png(puzzle: &Puzzle, answer: &Answer) -> Vec<u8> {
    png::write(&overview(puzzle, answer, MOST_SHOWN[1]))
}

/// The same picture as a PDF file to print. Each different board has a page of its own.
pub fn pdf(puzzle: &Puzzle, answer: &Answer) -> Vec<u8> {
    let Some(kinds) = Kinds::of(puzzle, answer) else {
        let pages = for_the_dock(puzzle, answer, "");
        return pdf::write(&pages.unwrap_or_else(|| vec![figure(puzzle, answer)]));
    };
    let pages = kinds.different(answer).into_iter().flat_map(|sheet| {
        let pages =
            for_the_dock(sheet.puzzle, &sheet.answer(), &sheet.title(answer.boards().len()));
        pages.unwrap_or_else(|| pages_of(&sheet, answer))
    });
    pdf::write(&Vec::from_iter(pages))
}

/// The weights of a certificate as a heat map, in an SVG document.
pub fn weights_svg(puzzle: &Puzzle, certificate: &Certificate) -> String {
    svg::write(&boards::heat_map(puzzle, certificate).framed())
}

/// The picture of [`weights_svg`] as a PNG file.
pub fn weights_png(puzzle: &Puzzle, certificate: &Certificate) -> Vec<u8> {
    png::write(&boards::heat_map(puzzle, certificate).framed())
}

/// The picture of [`weights_svg`] as a PDF file.
pub fn weights_pdf(puzzle: &Puzzle, certificate: &Certificate) -> Vec<u8> {
    pdf::write(&[boards::heat_map(puzzle, certificate).framed()])
}

/// `None` unless the answer is a layout of boxes in 3D.
fn for_the_dock(puzzle: &Puzzle, answer: &Answer, title: &str) -> Option<Vec<Figure>> {
    let load = Load::new(puzzle, answer.placements()).filter(|load| load.boxing.in_3d)?;
    answer.solution().layouts().map(|_| loading::pages(&load, balance(answer), title))
}

fn balance(answer: &Answer) -> Option<Balance> {
    Some(Balance::new(answer.weight()?, answer.center_of_gravity()))
}

fn overview(puzzle: &Puzzle, answer: &Answer, most: usize) -> Figure {
    let Some(kinds) = Kinds::of(puzzle, answer) else { return figure(puzzle, answer) };
    let sheets = kinds.different(answer);
    let pages =
        Vec::from_iter(sheets.iter().flat_map(|sheet| pages_of(sheet, answer)).take(most + 1));
    let (abreast, is_cut) = (pages.len().min(most).isqrt().clamp(1, 3), pages.len() > most);
    let note = is_cut.then(|| {
        format!("These are the first of {} different boards. A PDF has all.", sheets.len())
    });
    Figure::table(pages.into_iter().take(most), abreast).captioned(note).framed()
}

fn pages_of(sheet: &Sheet<'_>, answer: &Answer) -> Vec<Figure> {
    let title = sheet.title(answer.boards().len());
    let is_flat = sheet
        .puzzle
        .boxing()
        .is_some_and(|it| !it.in_3d && (!it.lists_cells || !sheet.cuts.is_empty()));
    if !is_flat || sheet.placements.len() > sheets::MOST_PARTS {
        return vec![figure(sheet.puzzle, &sheet.answer()).titled(&title)];
    }
    let (picture, lines) = sheets::view(sheet);
    let mut pages = vec![picture.titled(&title).above(Figure::default())];
    for line in lines {
        if pages[pages.len() - 1].size[1] > PAGE_HEIGHT {
            pages.push(Figure::default().titled(&format!("{title}, continued")));
        }
        let page = pages.last_mut().expect("there is a first page");
        page.add(line, [0.0, page.size[1]]);
    }
    pages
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
        (None, None, Some(load)) if load.boxing.in_3d => loading::overview(&load, balance(answer)),
        (None, None, Some(load)) => plan::view(&load),
        (None, None, None) => boards::layers(puzzle, answer),
    };
    let label = if answer.status() == Status::Impossible { "Impossible" } else { "No answer" };
    figure.captioned(answer.reason().map(|reason| format!("{label}: {reason}"))).framed()
}
