//! The steps by which a bound, or "impossible", is proved. `docs/proofs.md` says why each is sound.
//!
//! A step refers to a table of sites and placements, which the verifier builds from the puzzle. The
//! step either bounds that table, or changes it and leaves the bound to the steps below. Sites and
//! placements have numbers that follow from the puzzle, and pieces are numbered in the puzzle's
//! order. Each piece is a resource. The further resources that rules add are numbered after the
//! pieces.

use serde::{Deserialize, Serialize};

use crate::boxes::proof::Choices;
use crate::stack_proof::StackProof;

/// A proof, or a part of one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Step {
    /// No solution is worth more than all placements together.
    Sum,
    /// Weights that pay for every placement, and sweeps that make more of them.
    Weights(Weights),
    /// Forgets the stock of most resources.
    Relax {
        /// The resources whose stock still holds.
        keep: Vec<u32>,
        /// The proof for what is left.
        then: Box<Step>,
    },
    /// Removes placements that another can always replace.
    Substitute {
        /// In turn, the placement that goes and the one that replaces it.
        pairs: Vec<[u64; 2]>,
        /// The proof for what is left.
        then: Box<Step>,
    },
    /// Bounds each of the parts that share no site and no stock.
    Parts(Vec<Part>),
    /// Shares each placement's value between strips, and adds up their bounds.
    Strips {
        /// A placement's shares come to at least this many times its value; above 0.
        scale: u64,
        /// They may overlap.
        strips: Vec<Strip>,
    },
    /// Follows strips together, so that they agree on the placements that they share.
    Joint(Box<Joint>),
    /// The copies that must be used do not fit, even with nothing else on the board.
    Minimum {
        /// The resources in question, and what a unit of each counts for.
        worths: Vec<(u32, u32)>,
        /// A bound below the worth of those copies.
        then: Box<Step>,
    },
    /// No packing covers every required cell.
    Cover {
        /// A bound below their number, where a placement is worth those that it covers.
        then: Box<Step>,
    },
    /// Narrows the stock and the holes to what the number of cells allows.
    Area {
        /// The proof for what is left.
        then: Box<Step>,
    },
    /// Makes leaving a cell empty a piece of its own, with `max_holes` as its stock.
    Holes {
        /// The proof for what is left.
        then: Box<Step>,
    },
    /// The pieces cannot cover a fitting number of these cells.
    Parity {
        /// The cells that are counted.
        black: Vec<u64>,
    },
    /// No branch ends in a solution, when each node branches on what has the fewest placements.
    Search,
    /// For a picture, and alone.
    Stack(Box<StackProof>),
    /// No choice of copies that the number of cells allows is worth more, but for those refuted.
    Knapsack {
        /// A further resource that limits the choices in place of the cells.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        resource: Option<u32>,
        /// The pieces of a choice, rising and each with its copies, and the proof that just those do not fit.
        refuted: Vec<(Vec<(u32, u32)>, Step)>,
    },
    /// Makes one piece of several that have the same placements.
    Pool {
        /// Each list is the piece that stays, and then those that join it.
        twins: Vec<Vec<u32>>,
        /// The proof for what is left.
        then: Box<Step>,
    },
    /// Bounds the value or the cost of tilings by packings that earn a charge for each cell.
    /// It can only be a proof's first step.
    Charge {
        /// What a cell earns.
        each: u64,
        /// A bound on those packings.
        then: Box<Step>,
    },
    /// No way of filling the narrowest gap, again and again, tiles a rectangle with rectangles.
    /// It can only be a proof's first step.
    Skyline,
    /// Boxes are worth no more than the room's volume allows. It can only be a proof's first step.
    Volume {
        /// The axes on which the room is shrunk to its last stop.
        shrinks: [bool; 3],
    },
    /// For several boards: prices for the pieces, and what each board holds in them. It can only be a proof's first step.
    Prices(Vec<Prices>),
    /// No way of sawing one board gives more, with any number of copies. It can only stand in `prices`.
    Cuts,
    /// No choice of boxes that fits is worth more. It can only be a proof's first step.
    Choices(Box<Choices>),
    /// No packing with bonuses is worth more. It can only be a proof's first step.
    Bonuses(Box<Bonuses>),
    /// Boxes start only at stops. It makes the table, and can only be a proof's first step.
    Stops {
        /// For each way that spacing lets a box grow, the sites' coordinates on each axis, rising.
        points: Vec<[Vec<i64>; 3]>,
        /// The proof for that table.
        then: Box<Step>,
    },
}

/// One of the parts of a table.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Part {
    /// Any of its sites; none for the part that draws on limited resources.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub site: Option<u64>,
    /// Its bound.
    pub proof: Step,
}

/// Some of a table's placements, with values of their own.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Strip {
    /// Each placement, and what it is worth here.
    pub shares: Vec<(u64, u64)>,
    /// Its bound.
    pub proof: Step,
}

/// A bound, and the strips that prove it together.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Joint {
    /// No solution is worth more.
    pub most: u64,
    /// A placement's shares come to at least this many times its value; above 0.
    pub scale: u64,
    /// The placements, in the order in which they are decided. A *turn* is a place in this list.
    pub order: Vec<u64>,
    /// They may overlap.
    pub strips: Vec<JointStrip>,
    /// Weights and an order for the plain sweep that stands for this step in a proof for VeriPB.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub for_veripb: Option<Weights>,
}

/// One of the strips that are followed together.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct JointStrip {
    /// Its placements may not overlap on these.
    pub sites: Vec<u64>,
    /// Turns, rising, each with what its placement is worth here. That may be negative.
    pub shares: Vec<(u32, i64)>,
}

/// Integer weights, such that every placement pays at least `scale` times its value.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Weights {
    /// The weight of one unit of value; above 0.
    pub scale: i64,
    /// Sites, each with a weight of 0 or more.
    pub sites: Vec<(u64, i64)>,
    /// Placements that all overlap each other, with a weight of 0 or more.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub cliques: Vec<(Vec<u64>, i64)>,
    /// Pieces and further resources, each with the weight of a unit.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub pieces: Vec<(u32, i64)>,
    /// What lowers the bound below that of the weights alone.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sweeps: Option<Sweeps>,
}

/// Passes over the sites, which show how much of the weights every good packing must waste.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sweeps {
    /// Only packings worth this much are followed.
    pub target: u64,
    /// Orders of the weights' sites and then cliques, as places in those lists from 0.
    pub orders: Vec<Vec<u32>>,
    /// In turn. Each uses what earlier ones along other orders have shown.
    pub passes: Vec<Pass>,
}

/// One pass of a sweep.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pass {
    /// A place in the list of orders.
    pub order: u32,
    /// No step has more states than this.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub width: Option<u64>,
    /// From each step named on, states that have lost this much are dropped. Steps rise.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub cuts: Vec<(u32, i64)>,
}

/// The prices of some pieces, which share no material with the others.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Prices {
    /// Each piece with its price.
    pub pieces: Vec<(u32, u64)>,
    /// For each kind of board, a proof of the most that it holds in these prices. One that takes none of the priced pieces needs none.
    pub boards: Vec<Option<Step>>,
}

/// A bound on packings with bonuses, and the prices from which a search proves it. Any prices are sound.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bonuses {
    /// The bound, pins included.
    pub most: u64,
    /// The price of one unit of value; above 0.
    pub scale: i64,
    /// Sites, each with its price.
    pub sites: Vec<(u64, i64)>,
    /// Further resources, each with the price of a unit.
    pub resources: Vec<(u32, i64)>,
    /// Two pieces, rising, and the first one's share of what two copies earn from each other.
    pub shares: Vec<(u32, u32, i64)>,
}
