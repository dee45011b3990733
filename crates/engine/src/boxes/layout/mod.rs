//! Good layouts of hundreds of boxes, where a search is hopeless and blocks are nearly optimal.

mod blocks;
mod cuts;

use self::blocks::Filler;
use self::cuts::Cuts;
use super::load::{BoxPiece, Laid, Layout, Load, volume};
use crate::run::{Best, Control, Limit};

/// With more, it takes long to find the spaces between them.
const FEW_OBSTACLES: usize = 16;
/// In 3D, a piece is scarce if its copies fill less than one in so many parts of the room.
const SCARCE: u128 = 2;

/// One greedy filling, so that there soon is an answer.
pub fn fill_once(
    load: &Load,
    best: &mut Best<Layout>,
    is_enough: &dyn Fn(&Best<Layout>) -> bool,
    control: &Control,
) -> Result<(), Limit> {
    let mut attempts = Attempts::new(load, best, is_enough);
    if !attempts.is_done && attempts.plain.obstacles.len() > FEW_OBSTACLES {
        attempts.fill_over_obstacles(control)?;
    }
    attempts.fill(Vec::new(), control)
}

/// Improves `best` by cuts, until `is_enough` says so of a gain.
pub fn lay_out(
    load: &Load,
    best: &mut Best<Layout>,
    is_enough: &dyn Fn(&Best<Layout>) -> bool,
    control: &Control,
) -> Result<(), Limit> {
    let mut attempts = Attempts::new(load, best, is_enough);
    // The cuts know no stock, so they are of no use unless some piece could fill much of the room.
    let is_ample = |piece: &BoxPiece| {
        u128::from(piece.most_in(load.room)) * piece.volume() * SCARCE >= volume(load.room)
    };
    let is_due = !attempts.is_done && (load.room[2] == 1 || load.pieces.iter().any(is_ample));
    let Some(mut cuts) = is_due.then(|| Cuts::new(&attempts.plain)).flatten() else {
        return Ok(());
    };
    for with_pinwheels in [false, true] {
        if !attempts.is_done && (!with_pinwheels || attempts.uses_cuts(&cuts)) {
            cuts.work_out(with_pinwheels, control)?;
            attempts.fill(cuts.layout(), control)?;
        }
    }
    Ok(())
}

struct Attempts<'a> {
    /// Its boxes have grown by the whole of the spacing, so they need only keep off each other.
    plain: Load,
    growth: [i64; 3],
    best: &'a mut Best<Layout>,
    is_enough: &'a dyn Fn(&Best<Layout>) -> bool,
    is_done: bool,
}

impl<'a> Attempts<'a> {
    fn new(
        load: &Load,
        best: &'a mut Best<Layout>,
        is_enough: &'a dyn Fn(&Best<Layout>) -> bool,
    ) -> Self {
        let growth = load.full_growth();
        Self { plain: load.grown(growth), growth, is_done: is_enough(best), best, is_enough }
    }

    /// The cuts know no stock and no obstacles. Where those spoil much of a layout, more work on
    /// the cuts is wasted.
    fn uses_cuts(&self, cuts: &Cuts) -> bool {
        self.best.value().is_some_and(|value| value >= cuts.value() - cuts.value() / 20)
    }

    /// Keeps what is legal of `start`, and fills the rest.
    fn fill(&mut self, start: Vec<Laid>, control: &Control) -> Result<(), Limit> {
        if self.is_done {
            return Ok(());
        }
        let mut filler = Filler::new(&self.plain, control);
        let (outcome, boxes) = (filler.fill(start), filler.boxes);
        self.offer(&boxes);
        outcome
    }

    /// Fills the room as if it were empty, and leaves out the boxes that meet an obstacle.
    fn fill_over_obstacles(&mut self, control: &Control) -> Result<(), Limit> {
        let empty = Load { obstacles: Vec::new(), ..self.plain.clone() };
        let (mut first, mut clear) =
            (Filler::new(&empty, control), Filler::new(&self.plain, control));
        let filled = first.fill(Vec::new());
        let (kept, boxes) = (clear.keep(first.boxes), clear.boxes);
        self.offer(&boxes);
        filled.and(kept)
    }

    fn offer(&mut self, boxes: &[Laid]) {
        let gain = self.plain.value(boxes).filter(|&value| self.best.would_keep(value));
        if let Some(value) = gain {
            self.best.offer(value, || boxes.iter().map(|it| it.shrunk(self.growth)).collect());
            self.is_done = (self.is_enough)(self.best);
        }
    }
}
