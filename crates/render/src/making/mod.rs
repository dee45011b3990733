//! Pieces as solids to print, or as outlines to cut. All lengths are in millimetres.

mod body;
mod files;

use tilewright_model::boxes::Region;
use tilewright_model::{Answer, Cell, Error, Piece, Puzzle};

use self::body::Body;

/// The cells of all pieces in a file, with their copies.
const MOST_CELLS: usize = 100_000;
const USUAL_CELL: f64 = 10.0;
const USUAL_CLEARANCE: f64 = 0.2;
/// With none at all, cells that share only an edge would make a solid that no printer can read.
const LEAST_CLEARANCE_PER_CELL: f64 = 1e-4;

/// What the user has said of the sizes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sizes {
    /// The side of a square or a triangle, or the width of a hexagon; and the height of a layer.
    pub cell: Option<f64>,
    /// The gap between pieces that touch. Each gives up half.
    pub clearance: Option<f64>,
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
            true => maker.of_box(Region::of_size(piece.shape().size())),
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
    pub fn of_answer(puzzle: &Puzzle, answer: &Answer, sizes: Sizes) -> Result<Self, Error> {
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
        let parts = answer.placements().iter().map(|placed| {
            let region = puzzle.boxing().and_then(|boxing| boxing.region(placed, 1));
            let body = region.map_or_else(|| maker.of_cells(placed.cells()), |it| maker.of_box(it));
            (placed.piece().to_owned(), body, vec![[0.0; 2]])
        });
        let parts: Vec<_> = parts.collect();
        let size = [0, 1].map(|i| {
            parts.iter().map(|(_, body, _)| body.extent()[1][i] + maker.inset).fold(0.0, f64::max)
        });
        Self::of(parts, size)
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

struct Maker<'a> {
    tiles: &'a tilewright_model::grid::Tiles,
    cell: f64,
    /// The height of a layer. A flat board in real units has none of its own.
    height: f64,
    inset: f64,
}

impl Maker<'_> {
    fn new(puzzle: &Puzzle, sizes: Sizes) -> Result<Self, Error> {
        let tiles = puzzle
            .board()
            .grid()
            .tiles()
            .ok_or_else(|| Error::new("only cubes and prisms can be made"))?;
        let measure = puzzle.boxing().map(|boxing| boxing.measure);
        let own = measure.and_then(|it| it.millimetres());
        if own.is_some() && sizes.cell.is_some() {
            return Err(Error::new("the puzzle has its own units, so it takes no size for a cell"));
        }
        let (given, clearance) =
            (sizes.cell.unwrap_or(USUAL_CELL), sizes.clearance.unwrap_or(USUAL_CLEARANCE));
        let cell = own.unwrap_or(given * puzzle.cell_length());
        let height = if puzzle.board().is_3d() || measure.is_none_or(|_| !puzzle.is_measured()) {
            cell
        } else {
            given
        };
        let thinnest = |piece: &Piece| match (
            piece.shape().is_box(),
            piece.shape().size().map(|side| side as f64),
        ) {
            (true, [rows, columns, layers]) => (rows.min(columns) * cell).min(layers * height),
            (false, _) => cell,
        };
        let thinnest = puzzle.pieces().iter().map(thinnest).fold(f64::MAX, f64::min);
        if !(0.001..=100_000.0).contains(&given) || !(0.0..=thinnest / 2.0).contains(&clearance) {
            return Err(Error::new(
                "a cell is from 0.001 to 100,000 mm, and the clearance from 0 to half of the thinnest part",
            ));
        }
        Ok(Self {
            tiles,
            cell,
            height,
            inset: clearance.max(LEAST_CLEARANCE_PER_CELL * cell.min(thinnest)) / 2.0,
        })
    }

    fn of_cells(&self, cells: &[Cell]) -> Body {
        Body::new(self.tiles, cells, [self.cell, self.cell, self.height], [0.0; 3], self.inset)
    }

    /// A box is one large cell.
    fn of_box(&self, region: Region) -> Body {
        let lengths = |cells: [i64; 3]| {
            [
                cells[1] as f64 * self.cell,
                cells[0] as f64 * self.cell,
                cells[2] as f64 * self.height,
            ]
        };
        let body = Body::new(
            self.tiles,
            &[Cell::default()],
            lengths(region.size),
            lengths(region.at),
            self.inset,
        );
        Body { outlines: body.outlines.filter(|_| region.size[2] == 1), ..body }
    }
}
