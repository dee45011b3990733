//! The model: `x1` stands for the pins, and each further variable for a placement.

use std::collections::{BTreeMap, BTreeSet};

use tilewright_model::{Answer, Puzzle};

use super::text::{Id, Text, sum};
use crate::effort::{Checked, Effort};
use crate::exact::exact;
use crate::table::{Names, Role, Table};

const PINS: usize = 1;

/// What a proof needs to know of the model.
pub(super) struct Model {
    pub is_tiling: bool,
    pub rows: Id,
    /// By the name of a site: it is covered at most once, and at least once.
    pub at_most: BTreeMap<u64, Id>,
    pub at_least: BTreeMap<u64, Id>,
    /// By resource: the rows for its `most` and for its `least`.
    pub most: BTreeMap<u32, Id>,
    pub least: BTreeMap<u32, Id>,
    names: Vec<u64>,
    pinned: u64,
}

#[exact]
impl Model {
    /// The model and its text.
    pub fn new(
        table: &Table,
        pinned: u64,
        is_tiling: bool,
        effort: &Effort<'_>,
    ) -> Checked<(Self, String)> {
        let variable = |placement: usize| placement + PINS + 1;
        let mut text = Text::new("", 0, effort)?;
        if !is_tiling {
            let values =
                table.numbers().map(|p| (-i128::from(table.placements[p].value), variable(p)));
            text.write(format_args!("min: {:+} x{PINS} {};\n", -i128::from(pinned), sum(values)))?;
        }
        text.add(format_args!("+1 x{PINS} >= 1 "))?;
        // A row may have no term, and the format wants one.
        let mut row = |terms: &[(i128, usize)], sign: i128, side: u64| {
            let signed =
                terms.iter().map(|&(factor, placement)| (sign * factor, variable(placement)));
            let filler = if terms.is_empty() { "+0 x1 " } else { "" };
            text.add(format_args!("{filler}{}>= {} ", sum(signed), sign * i128::from(side)))
        };
        let (mut at_most, mut at_least) = (BTreeMap::new(), BTreeMap::new());
        for (site, covering) in table.sites.iter().zip(table.by_site()) {
            let terms: Vec<_> = covering.iter().map(|&placement| (1, placement as usize)).collect();
            if !terms.is_empty() {
                at_most.insert(site.name, row(&terms, -1, 1)?);
            }
            if site.role == Role::Required {
                at_least.insert(site.name, row(&terms, 1, 1)?);
            }
        }
        let (mut most, mut least) = (BTreeMap::new(), BTreeMap::new());
        let mut users = BTreeMap::<u32, Vec<(i128, usize)>>::new();
        for p in table.numbers() {
            table
                .limited_draws(p)
                .for_each(|(it, n)| users.entry(it).or_default().push((n.into(), p)));
        }
        for (&resource, stock) in &table.stock {
            let terms = users.remove(&resource).unwrap_or_default();
            if let Some(count) = stock.most {
                most.insert(resource, row(&terms, -1, count)?);
            }
            if stock.least > 0 {
                least.insert(resource, row(&terms, 1, stock.least)?);
            }
        }
        if let Some(holes) = table.max_holes {
            let optional =
                |p| table.count_under(p, |site| table.sites[site].role == Role::Optional);
            let terms: Vec<_> =
                table.numbers().map(|p| (optional(p).into(), p)).filter(|&(n, _)| n > 0).collect();
            row(&terms, 1, table.count_sites(Role::Optional).saturating_sub(holes))?;
        }
        let (rows, variables) = (text.last(), table.placements.len() + PINS);
        let head = format!("* #variable= {variables} #constraint= {rows}\n");
        let names = table.placements.iter().map(|placement| placement.name).collect();
        let model = Self { is_tiling, rows, at_most, at_least, most, least, names, pinned };
        Ok((model, [head, text.finish()].concat()))
    }

    pub fn variable(&self, name: u64) -> usize {
        self.names.partition_point(|&other| other < name) + PINS + 1
    }

    /// What adds the pins to a bound on the placements, in a `pol` statement.
    pub fn pins_at_most(&self) -> String {
        if self.pinned == 0 { String::new() } else { format!(" ~x{PINS} {} * +", self.pinned) }
    }

    /// Every variable, true for the placements of the answer.
    pub fn solution(&self, puzzle: &Puzzle, answer: &Answer) -> String {
        let names = Names::new(puzzle);
        let pieces: BTreeMap<_, _> = puzzle.pieces().iter().map(|p| p.name()).zip(0..).collect();
        let placed = answer.placements().iter();
        let placed: BTreeSet<u64> = placed
            .filter_map(|one| names.placement(*pieces.get(one.piece())?, one.cells()))
            .collect();
        let literal = |&name: &u64| {
            format!(" {}x{}", if placed.contains(&name) { "" } else { "~" }, self.variable(name))
        };
        format!(" x{PINS}{}", self.names.iter().map(literal).collect::<String>())
    }
}
