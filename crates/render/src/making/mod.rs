//! Pieces as solids to print, or as outlines to cut. All lengths are in millimetres.

mod body;
mod files;
mod maker;

use tilewright_model::boxes::{AXES, Region};
use tilewright_model::{Answer, Error, Piece, Puzzle};

use self::body::Body;
pub use self::maker::Sizes;
use self::maker::{Maker, USUAL_CELL};
use crate::load::rounded;
use crate::names::short_name;

/// The cells of all pieces in a file, with their copies.
const MOST_CELLS: usize = 100_000;

/// What a file holds of each piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// Its surface.
    Solid,
    /// Its outline from above.
    Outline,
}

/// Named bodies, each with the places of its copies: across, and down the page.
pub struct Workpieces {
    parts: Vec<(String, Body, Vec<[f64; 2]>)>,
    size: [f64; 2],
}

impl Workpieces {
    /// The pieces side by side, each with its `count` of copies or else one.
    pub fn of_pieces<'a>(
        puzzle: &Puzzle,
        pieces: impl Iterator<Item = &'a Piece> + Clone,
        sizes: Sizes,
    ) -> Result<Self, Error> {
        let (maker, copies) = (Maker::new(puzzle, sizes)?, |piece: &Piece| {
            piece.count().unwrap_or(piece.min_count().max(1)) as usize
        });
        let cells =
            |piece: &Piece| if piece.shape().is_box() { 1 } else { piece.shape().cells().len() };
        refuse_too_many(pieces.clone().map(|piece| cells(piece).saturating_mul(copies(piece))))?;
        let body = |piece: &Piece| match piece.shape().is_box() {
            true => maker.of_box(Region::of_size(piece.shape().size()), maker.exact_inset),
            false => maker.of_cells(piece.shape().cells()),
        };
        let bodies: Vec<_> =
            pieces.filter(|piece| copies(piece) > 0).map(|piece| (piece, body(piece))).collect();
        let gap = bodies
            .iter()
            .map(|(_, body)| body.extent()[1][0] - body.extent()[0][0])
            .fold(USUAL_CELL / 2.0, f64::min)
            .max(1.0);
        let sides = |body: &Body| [0, 1].map(|i| body.extent()[1][i] - body.extent()[0][i] + gap);
        let width = bodies
            .iter()
            .map(|(piece, body)| sides(body).iter().product::<f64>() * copies(piece) as f64)
            .sum::<f64>()
            .sqrt()
            * 1.2;
        let (mut parts, mut size, mut next) = (Vec::new(), [0.0f64; 2], [0.0; 2]);
        for (piece, body) in bodies {
            let (sides, [low, _]) = (sides(&body), body.extent());
            let place = |_| {
                if next[0] > 0.0 && next[0] + sides[0] > width {
                    next = [0.0, size[1]];
                }
                let place = [0, 1].map(|i| next[i] - low[i] + gap / 2.0);
                size = [0, 1].map(|i| size[i].max(next[i] + sides[i]));
                next[0] += sides[0];
                place
            };
            let places = (0..copies(piece)).map(place).collect();
            parts.push((piece.name().to_owned(), body, places));
        }
        Self::of(parts, size)
    }

    /// The pieces where an answer has them.
    pub fn of_answer(
        puzzle: &Puzzle,
        answer: &Answer,
        sizes: Sizes,
        form: Form,
    ) -> Result<Self, Error> {
        if puzzle.board().wrap().is_some() {
            return Err(Error::new(
                "a piece that crosses a joined edge cannot be made where it lies: leave out the answer",
            ));
        }
        let maker = Maker::new(puzzle, sizes)?;
        refuse_too_many(
            answer
                .placements()
                .iter()
                .map(|it| if puzzle.boxing().is_some() { 1 } else { it.cells().len() }),
        )?;
        let inset = match form {
            Form::Solid => maker.parting_inset,
            Form::Outline => maker.exact_inset,
        };
        let parts = answer.placements().iter().map(|placed| {
            let region = puzzle.boxing().and_then(|boxing| boxing.region(placed, 1));
            let body =
                region.map_or_else(|| maker.of_cells(placed.cells()), |it| maker.of_box(it, inset));
            (placed.piece().to_owned(), body, vec![[0.0; 2]])
        });
        let parts: Vec<_> = parts.collect();
        let size = [0, 1].map(|i| {
            parts.iter().map(|(_, body, _)| body.extent()[1][i] + inset).fold(0.0, f64::max)
        });
        Self::of(parts, size)
    }

    /// The mirror image, in which the rows run up the page.
    #[must_use]
    pub fn mirrored(mut self) -> Self {
        for (_, body, places) in &mut self.parts {
            body.mirror();
            places.iter_mut().for_each(|place| place[1] = self.size[1] - place[1]);
        }
        self
    }

    /// How large the pieces come out, such as `piece "door" is 390 x 270 mm`.
    pub fn measurements(&self, form: Form) -> String {
        // The rows come first, as in a puzzle's sizes.
        let in_words = |[across, down, up]: [f64; 3], axes: usize| {
            let sides = [down, across, up].map(|side| rounded((side * 100.0).round() / 100.0));
            sides[..axes].join(" x ") + " mm"
        };
        let sizes = self.parts.iter().map(|(name, body, _)| {
            let [low, high] = body.extent();
            (name, AXES.map(|axis| high[axis] - low[axis]))
        });
        let longest = |sides: &[f64; 3]| sides.iter().copied().fold(0.0, f64::max);
        let axes = if form == Form::Solid { 3 } else { 2 };
        let (name, sides) = sizes
            .min_by(|a, b| longest(&b.1).total_cmp(&longest(&a.1)))
            .expect("there is a piece to make");
        let (name, size) = (short_name(name, 40), in_words(sides, axes));
        match self.parts.iter().map(|(_, _, places)| places.len()).sum() {
            1usize => format!("piece \"{name}\" is {size}"),
            copies => {
                let all = in_words([self.size[0], self.size[1], 0.0], 2);
                format!("{copies} pieces lie on {all}; the longest, \"{name}\", is {size}")
            }
        }
    }

    fn of(parts: Vec<(String, Body, Vec<[f64; 2]>)>, size: [f64; 2]) -> Result<Self, Error> {
        if parts.is_empty() {
            Err(Error::new("there is no piece to make"))
        } else {
            Ok(Self { parts, size })
        }
    }
}

fn refuse_too_many(cells: impl Iterator<Item = usize>) -> Result<(), Error> {
    let message = "the copies together are past the limit of 100,000 cells for making";
    if cells.fold(0, usize::saturating_add) > MOST_CELLS {
        Err(Error::new(message))
    } else {
        Ok(())
    }
}
