//! The search for the most value on a given board.
//!
//! Each try fills the whole board, with a wider beam than the try before. Half the tries use the
//! same settings (the *temper*) as the best try so far, and the others may use any.

use super::costs::{Costs, Temper};
use super::fill::{Filler, Job};
use super::layout::Layout;
use super::pieces::{Laid, Merit};
use super::widening::Widening;
use crate::run::{Control, Limit};

const TEMPERS: [Temper; 5] = [
    Temper { greed: 0.2, thrift: 0.5 },
    Temper { greed: 0.05, thrift: 0.8 },
    Temper { greed: 1.0, thrift: 0.2 },
    Temper { greed: 0.2, thrift: 0.0 },
    Temper { greed: 4.0, thrift: 1.0 },
];

/// A layout that has every required copy.
#[derive(Clone)]
pub struct Packed {
    pub laid: Vec<Laid>,
    pub value: u64,
}

pub struct Pack<'a> {
    empty: Layout<'a>,
    widening: Widening,
    /// That of the best try, which may lack required copies, and its place in [`TEMPERS`].
    best: Option<(Merit, usize)>,
}

impl<'a> Pack<'a> {
    pub fn new(empty: Layout<'a>) -> Self {
        Self { empty, widening: Widening::new(), best: None }
    }

    /// Makes one try on each thread, and gives a packing if it is the best so far. A try that a
    /// limit cuts short counts too.
    pub fn round(&mut self, control: &Control) -> (Option<Packed>, Result<(), Limit>) {
        let (pieces, size, room) = (self.empty.pieces, self.empty.size, self.empty.free_cells());
        let longest = size.into_iter().fold(1, usize::max);
        let (tries, outcome) = self.widening.round(control, |width, random, thread, control| {
            let temper = match self.best {
                None => thread % TEMPERS.len(),
                Some((_, temper)) if random.bool() => temper,
                Some(_) => random.usize(..TEMPERS.len()),
            };
            let costs = Costs::new(pieces, room, size[2] == 1, TEMPERS[temper]);
            // A beam is best along a narrow board. Across a wide one, either way may be the better.
            let long = Vec::from_iter((0..3).filter(|&axis| 4 * size[axis] > 3 * longest));
            let along = long[random.usize(..long.len())];
            let mut layout = self.empty.clone();
            let job = Job { corner: [0; 3], along, width, needs_all: false };
            let outcome = Filler::new(&costs, control).fill(&mut layout, job);
            ((layout.merit(), temper, layout), outcome)
        });
        let (merit, temper, layout) =
            tries.into_iter().max_by_key(|it| it.0).expect("a thread has run");
        if self.best.is_some_and(|(best, _)| best >= merit) {
            return (None, outcome);
        }
        self.best = Some((merit, temper));
        (
            (layout.missing_cells() == 0).then_some(Packed { laid: layout.laid, value: merit.1 }),
            outcome,
        )
    }
}
