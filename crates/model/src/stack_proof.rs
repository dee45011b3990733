//! The proof of a lower bound on a stack. `docs/stack-proofs.md` says why each step is sound.
//!
//! It speaks of tables of regions and placements. The verifier builds the first from the puzzle, and
//! cuts each other out of an earlier one.

use serde::{Deserialize, Serialize};

/// The bound is the sum of what each table proves.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StackProof {
    /// Whether the copies of each piece are counted.
    #[serde(default)]
    pub stock: bool,
    /// The first is the whole picture.
    pub tables: Vec<TableProof>,
}

/// What is done with one table. One that has `independent` or `cores` has no parts.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct TableProof {
    /// The earlier table that this is a part of, and its regions there.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub part: Option<(u32, Vec<u32>)>,
    /// In turn.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub reductions: Vec<Reduction>,
    /// Required regions and pairs of neighbours, each of which takes a placement of its own.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub independent: Vec<Vec<u32>>,
    /// A bound by search, in place of that.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cores: Option<Cores>,
}

/// A change to a table that keeps its minimum. Each first names a region.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Reduction {
    /// This placement can show it only once it is lifted.
    Never(u32, u32),
    /// Where the first placement shows it, the second could.
    Swap(u32, u32, u32),
    /// Whichever placement shows it, these regions are lifted before.
    After(u32, Vec<u32>),
    /// Its one placement comes off now, and counts 1.
    Take(u32),
    /// No placement shows it.
    Bare(u32),
}

/// Clauses that follow from a table, some of which each cost one more placement.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cores {
    /// For each region. Of those that a placement shows, the one of least rank leads.
    pub ranks: Vec<u32>,
    /// What literal 1, 2 and so on says. A negative literal denies it.
    pub variables: Vec<Variable>,
    /// In turn.
    pub steps: Vec<Inference>,
}

/// Something that is true or false of a solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Variable {
    /// The region is not bare.
    Lifted(u32),
    /// The placement shows the region.
    Shows(u32, u32),
    /// The first region is lifted, and later the second.
    Before(u32, u32),
    /// The region leads a placement that this sum counts.
    Leads(u32, u32),
    /// More than so many members of this sum hold.
    Over(u32, u32),
}

/// A clause, and why it holds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Inference {
    /// Denying it leads to a conflict by propagation alone.
    Lemma(Vec<i32>),
    /// It denies each `before` of a cycle.
    Cycle(Vec<i32>),
    /// A lemma whose literals each cost a placement, which raises the bound by 1.
    Core(Vec<i32>),
}
