//! Tiling a large board block by block.
//!
//! Some pieces, such as the T-tetromino, tile a board only in ways that a search comes upon late,
//! and yet tile a small box at once. So the board is cut into boxes of one size, with larger ones
//! at the far sides, and each different block is searched alone. Failure proves nothing.

use std::ops::ControlFlow;

use foldhash::HashMap;

use super::part::Part;
use super::problem::Problem;
use super::reasons;
use super::search::Walker;
use super::stock::UNLIMITED;
use crate::control::Control;
use crate::geometry::Placements;
use crate::{Board, Cell, Mark, Puzzle};

const MAX_SIDE: usize = 30;
const MAX_VOLUME: usize = 400;

/// The piece and the cells of each copy, counted from the block's corner.
type BlockTiling = Vec<(usize, Vec<Cell>)>;

/// The placements of a tiling, if one is found in about `steps`. Only where nothing ties the
/// blocks together: no stock, pins, spacing, colours or cap on holes.
pub(super) fn tile(
    puzzle: &Puzzle,
    list: &Placements,
    steps: u64,
    control: &Control,
) -> Option<Vec<u32>> {
    let is_free = list.stock.iter().all(|&stock| stock == UNLIMITED)
        && puzzle.pins().is_empty()
        && puzzle.spacing().is_none()
        && puzzle.max_holes().is_none()
        && !puzzle.board().has_colors();
    if !is_free {
        return None;
    }
    let sides = puzzle.board().size().map(|side| side.min(MAX_SIDE));
    let mut sizes: Vec<_> = points(sides).map(|last| last.map(|at| at + 1)).collect();
    sizes.retain(|size| size.iter().product::<usize>() <= MAX_VOLUME);
    sizes.sort_by_key(|size| size.iter().product::<usize>());
    let (control, known) = (control.phase(steps), HashMap::default());
    let mut blocks = Blocks { puzzle, list, known, steps: steps / 16, control: &control };
    sizes.into_iter().take_while(|_| control.check().is_ok()).find_map(|size| blocks.tile_all(size))
}

struct Blocks<'a> {
    puzzle: &'a Puzzle,
    list: &'a Placements,
    /// By the size and the marks of a block.
    known: HashMap<([usize; 3], Vec<Mark>), Option<BlockTiling>>,
    /// For the search of one block.
    steps: u64,
    control: &'a Control,
}

impl Blocks<'_> {
    fn tile_all(&mut self, usual: [usize; 3]) -> Option<Vec<u32>> {
        let (board, axes) = (self.puzzle.board(), [0, 1, 2]);
        let counts = axes.map(|axis| board.size()[axis] / usual[axis]);
        let mut placed = Vec::new();
        // The far corner first: its block is the odd one, and the likeliest to fail.
        for block in points(counts).rev() {
            let corner = axes.map(|axis| block[axis] * usual[axis]);
            let rest = axes.map(|axis| board.size()[axis] - corner[axis]);
            let size = axes
                .map(|axis| if rest[axis] < 2 * usual[axis] { rest[axis] } else { usual[axis] });
            let marks: Vec<_> =
                points(size).map(|at| board.mark(cell(corner) + cell(at))).collect();
            self.control.spend(4 * marks.len() as u64).ok()?;
            let key = (size, marks);
            if !self.known.contains_key(&key) {
                self.known.insert(key.clone(), self.search(size, &key.1));
            }
            for (piece, cells) in self.known[&key].as_ref()? {
                let sites = cells.iter().map(|&at| self.list.site_at(cell(corner) + at));
                placed.push(self.list.find(*piece, &sites.collect::<Option<Vec<_>>>()?)? as u32);
            }
        }
        Some(placed)
    }

    fn search(&self, size: [usize; 3], marks: &[Mark]) -> Option<BlockTiling> {
        let mut board = Board::open_box(size[0], size[1], size[2]).ok()?;
        points(size).zip(marks).try_for_each(|(at, &mark)| board.set_mark(cell(at), mark)).ok()?;
        let block = Puzzle::on_board(board).pieces(self.puzzle.pieces().to_vec()).build().ok()?;
        self.control.spend(((marks.len() + 100) * self.list.forms.len()) as u64).ok()?;
        let list = Placements::list(&block, self.control).ok()?.ok()?;
        if reasons::at_a_glance(&block, &list, self.control).ok()?.is_some() {
            return None;
        }
        let problem = Problem::new(&block, &list, self.control).ok()?;
        let cells =
            |row: usize| list.sites(row).iter().map(|&site| list.cells[site as usize]).collect();
        let mut tiling = None;
        let mut keep = |rows: &[u32]| {
            let placed = rows.iter().map(|&row| row as usize).filter(|&row| row < list.len());
            tiling = Some(placed.map(|row| (list.piece(row), cells(row))).collect());
            ControlFlow::Break(())
        };
        Walker::new(&problem).walk(
            &Part::listing(&problem),
            &self.control.phase(self.steps),
            Some(&mut keep),
        );
        tiling
    }
}

fn points([rows, columns, layers]: [usize; 3]) -> impl DoubleEndedIterator<Item = [usize; 3]> {
    (0..rows * columns * layers).map(move |n| [n / columns % rows, n % columns, n / columns / rows])
}

fn cell(point: [usize; 3]) -> Cell {
    point.map(|at| at as i32).into()
}
