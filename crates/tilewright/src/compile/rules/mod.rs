//! Applies the rules of a puzzle to its instance, so that no engine needs to know about them.
//!
//! Each rule has a file here, and drops placements, adds sites or adds resources. Symmetries, equal
//! pieces and the fingerprints of stored counts are derived from those effects, so a rule needs no
//! code for them.

mod beside;
mod budget;
#[cfg(test)]
pub(crate) mod imposed;
mod limits;
mod rule;
pub(super) mod spacing;
mod up;
mod weight;
mod within;

use tilewright_engine::instance::{Draw, Stock};
use tilewright_model::Rule;

use self::budget::Budget;
pub(crate) use self::rule::PlacementRule;
pub(crate) use self::weight::MaxWeight;
use crate::{Cell, Puzzle};

/// All the rules of one puzzle that are asked about each placement.
pub(super) struct Rules<'a> {
    puzzle: &'a Puzzle,
    /// Each with the number of its first resource.
    list: Vec<(Box<dyn PlacementRule + 'a>, u32)>,
    /// That of their resources, which follow the pieces.
    stock: Vec<Stock>,
}

impl<'a> Rules<'a> {
    /// A rule that the puzzle does not set must stay out, or the names of stored counts would change.
    pub fn of(puzzle: &'a Puzzle) -> Self {
        let mut rules = Self { puzzle, list: Vec::new(), stock: Vec::new() };
        // A rule that several pieces have is asked once, about them all.
        let mut seen = foldhash::HashSet::default();
        for rule in puzzle.rules().filter(|rule| seen.insert(rule.key())) {
            match rule {
                &Rule::Budget(most) => rules.add(Budget { pieces: puzzle.pieces(), most }),
                // These decide which sites there are, and where a form fits on them.
                Rule::Pins(_) | Rule::Spacing(_) | Rule::ColorPairs(_) => {}
                // These are applied to the instance: as a quotient, as a charge, and as the stock of holes.
                Rule::Symmetry(_) | Rule::Cover | Rule::MaxHoles(_) => {}
                // These have no bearing on where a piece may lie on cells.
                Rule::Boards(_) | Rule::Guillotine | Rule::Material(_) => {}
                Rule::Gap(_) | Rule::InPlane | Rule::Walls(_) => {}
                Rule::MaxSheets(_) | Rule::SheetShape(_) => {}
                // No route that compiles an instance has to keep these.
                Rule::Support(_) | Rule::MaxLoad(_) | Rule::Weight(_) => {}
                Rule::Up(_) => rules.add(up::Up(puzzle.pieces())),
                Rule::MaxWeight => rules.add(MaxWeight::new(puzzle)),
                // These speak of two placements, so a search of their own has them.
                Rule::Bonus(_) | Rule::Reach(_) => {}
                Rule::Limits(_) => rules.add(limits::Limits::new(puzzle)),
                Rule::Within(_) => rules.add(within::Within(puzzle)),
                Rule::Beside(_) => rules.add(beside::Beside::new(puzzle)),
            }
        }
        #[cfg(test)]
        imposed::current().into_iter().for_each(|rule| rules.add(rule));
        rules
    }

    fn add(&mut self, rule: impl PlacementRule + 'a) {
        let first = self.puzzle.pieces().len() + self.stock.len();
        self.stock.extend(rule.resources());
        self.list.push((Box::new(rule), first as u32));
    }

    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    pub fn allow(&self, piece: usize, cells: &[Cell]) -> bool {
        self.list.iter().all(|(rule, _)| rule.allows(piece, cells))
    }

    /// What a placement takes of the rules' resources, in the numbers of the instance.
    pub fn draws(&self, piece: usize, cells: &[Cell]) -> Vec<Draw> {
        let numbered = self.list.iter().flat_map(|(rule, first)| {
            let draws = rule.draws(piece, cells).into_iter();
            draws.map(move |draw| Draw { resource: first + draw.resource, ..draw })
        });
        numbered.collect()
    }

    /// For each of the rules' resources, what the pins leave.
    pub fn stock_beside_pins(&self) -> Vec<Stock> {
        let (mut stock, pieces) = (self.stock.clone(), self.puzzle.pieces());
        if !stock.is_empty() {
            let numbers: foldhash::HashMap<_, _> =
                pieces.iter().map(|it| it.name()).zip(0..).collect();
            let pins = self.puzzle.pins().iter();
            for draw in pins.flat_map(|pin| self.draws(numbers[pin.piece()], pin.cells())) {
                let left = &mut stock[draw.resource as usize - pieces.len()];
                *left = left.after(draw.amount);
            }
        }
        stock
    }
}
