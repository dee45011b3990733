//! Fills a part of a board, band by band.
//!
//! A beam can judge only a short front well, so a wide board is cut into bands. Each band overlaps
//! the earlier ones, and lays again the pieces that lie wholly within it. That leaves no straight
//! seam between them.

use super::band::Band;
use super::beam::Beam;
use super::catalog::Catalog;
use super::costs::Costs;
use super::frame::Frame;
use super::layout::Layout;
use super::pieces::{Pieces, Point, minus};
use crate::run::{Control, Limit, Meter};

/// The cells across a band, unless the pieces need more.
const FLAT_BAND: usize = 13;
const SOLID_BAND: usize = 6;

/// Tries go on as wide as memory allows, until they ask for so many times that.
const MOST_UNMET: usize = 100;

/// The widest band along an axis, on a flat board or in a solid one.
pub fn widest_band(pieces: &Pieces, axis: usize, is_flat: bool) -> usize {
    let (pitch, reach) = (pieces.lattice.pitch[axis], pieces.reach[axis]);
    if is_flat { (FLAT_BAND * pitch).max(2 * reach) } else { (SOLID_BAND * pitch).max(reach) }
}

/// Where the bands start along one side of a board, and how wide they are.
fn bands(side: usize, widest: usize, narrowest: usize) -> (Vec<usize>, usize) {
    if side <= widest {
        return (vec![0], side);
    }
    let overlap = widest.div_ceil(4);
    let count = (side - overlap).div_ceil(widest - overlap);
    let width = narrowest.max((side - overlap).div_ceil(count) + overlap);
    ((0..count).map(|band| band * (side - width) / (count - 1)).collect(), width)
}

/// One thread's means to fill layouts. It keeps its last catalog.
pub struct Filler<'a> {
    costs: &'a Costs,
    control: &'a Control,
    catalog: Option<Catalog>,
}

/// A part of a board to fill, and how.
#[derive(Clone, Copy)]
pub struct Job {
    /// The part starts here, and goes on to the board's far corner.
    pub corner: [usize; 3],
    /// The axis along which the bands run.
    pub along: usize,
    /// The states that the beam keeps.
    pub width: usize,
    /// Whether a layout is of no use unless it has every required copy.
    pub needs_all: bool,
}

impl<'a> Filler<'a> {
    pub fn new(costs: &'a Costs, control: &'a Control) -> Self {
        Self { costs, control, catalog: None }
    }

    /// The part must hold no whole piece yet. The layout is legal even after a limit.
    pub fn fill(&mut self, layout: &mut Layout<'_>, job: Job) -> Result<(), Limit> {
        let (pieces, costs) = (layout.pieces, self.costs);
        let sides = [0, 1, 2].map(|axis| layout.size[axis] - job.corner[axis]);
        let mut axes = [0, 1, 2];
        axes.sort_by_key(|&axis| (axis == job.along, sides[axis]));
        let is_flat = sides[axes[0]] <= 2;
        let [(inner, first), (outer, second)] = [axes[0], axes[1]]
            .map(|axis| bands(sides[axis], widest_band(pieces, axis, is_flat), pieces.reach[axis]));
        let frame = Frame::new(pieces, axes, [first, second]);
        let catalog = match self.catalog.take().filter(|catalog| catalog.frame == frame) {
            Some(catalog) => catalog,
            None => Catalog::new(pieces, &costs.order, frame, self.control)?,
        };
        let catalog = &*self.catalog.insert(catalog);
        let width = job.width.min(Beam::widest(pieces, catalog, self.control));
        if job.width / width > MOST_UNMET {
            return Err(Limit::Memory);
        }

        let (mut meter, count) = (Meter::new(self.control), inner.len() * outer.len());
        // The pieces laid before each band. A band meets only those of the last row of bands.
        let mut laid_before = Vec::new();
        for number in 0..count {
            let mut origin = job.corner.map(|at| at as i32);
            origin[axes[0]] += inner[number % inner.len()] as i32;
            origin[axes[1]] += outer[number / inner.len()] as i32;
            let is_inside = |at: Point| {
                (0..3).all(|axis| at[axis] >= origin[axis]) && frame.spans(minus(at, origin))
            };
            let from = laid_before
                .get(number.saturating_sub(inner.len()))
                .copied()
                .unwrap_or(layout.laid.len());
            layout.lift(from, is_inside);
            laid_before.iter_mut().for_each(|before| *before = from.min(*before));
            laid_before.push(layout.laid.len());

            let is_free = |at| layout.is_free(at);
            let band = Band::new(
                pieces,
                catalog,
                &costs.weights,
                (origin, sides[job.along]),
                is_free,
                &mut meter,
            )?;
            let is_last = number + 1 == count;
            let slack = match job.needs_all && is_last {
                true => band.cells().checked_sub(layout.missing_cells()),
                false => Some(usize::MAX),
            };
            let Some(slack) = slack else { break };
            let copies = &layout.left;
            let beam = Beam { pieces, catalog, band: &band, costs, copies, width, slack, is_last };
            let (moves, outcome) = beam.search(&mut meter);
            for made in moves {
                layout.lay(band.laid(catalog, made.entry, made.bit as usize));
            }
            outcome?;
            if layout.left.iter().all(|&left| left == 0) {
                break;
            }
        }
        meter.book()
    }
}
