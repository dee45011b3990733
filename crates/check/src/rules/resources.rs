//! The further resources that rules add. A proof numbers them after the pieces, in this order.

use std::collections::{BTreeSet, HashMap};

use tilewright_model::{Cell, Piece, Puzzle, Rule, millionths};

pub(crate) struct Resource<'a> {
    pub rule: &'a Rule,
    /// Which of the puzzle's limits it is, from 1.
    pub limit: Option<u32>,
    pub least: u64,
    pub most: Option<u64>,
}

impl Resource<'_> {
    /// What a message calls one of its ends.
    pub fn end(&self, end: &str, amount: u64) -> String {
        match self.limit {
            Some(number) => format!("the `{end}` of limit {number}, which is {amount}"),
            None => format!("the `{}` of {amount}", self.rule.key()),
        }
    }
}

#[derive(Default)]
pub(crate) struct Resources<'a> {
    pub list: Vec<Resource<'a>>,
    /// The resources of which a copy takes the same wherever it lies, with that amount for each piece.
    by_piece: Vec<(usize, Vec<u64>)>,
    /// By piece and cells, the limits that count a placement.
    by_cells: HashMap<&'a str, HashMap<Vec<Cell>, BTreeSet<usize>>>,
}

/// In millionths.
pub(crate) fn weight(piece: &Piece) -> u64 {
    piece.weight().map_or(0, millionths)
}

impl<'a> Resources<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        let (mut all, pieces) = (Self::default(), puzzle.pieces());
        for rule in puzzle.rules() {
            match rule {
                &Rule::Budget(most) => {
                    all.add(rule, Some(most.into()), pieces.iter().map(Piece::cost))
                }
                Rule::MaxWeight => {
                    // It is counted in the largest weight that measures those of all pieces.
                    let unit = pieces.iter().map(weight).fold(0, num_integer::gcd);
                    let counted = |weight: u64| weight.checked_div(unit).unwrap_or(0);
                    let most = puzzle.board().max_weight().map(millionths).map(counted);
                    all.add(rule, most, pieces.iter().map(weight).map(counted));
                }
                Rule::Limits(limits) => {
                    for (limit, number) in limits.iter().zip(1..) {
                        for each in limit.placements() {
                            let on_board = each.with_cells_renamed(|it| puzzle.frame().inward(it));
                            let own = all.by_cells.entry(each.piece()).or_default();
                            own.entry(on_board.cells().to_vec())
                                .or_default()
                                .insert(all.list.len());
                        }
                        let (least, most) = (limit.least().into(), limit.most().map(u64::from));
                        all.list.push(Resource { rule, limit: Some(number), least, most });
                    }
                }
                Rule::Support(_) | Rule::Up(_) | Rule::Weight(_) | Rule::MaxLoad(_) => {}
                Rule::Pins(_) | Rule::Spacing(_) | Rule::Gap(_) | Rule::Symmetry(_) => {}
                Rule::Boards(_) | Rule::Guillotine | Rule::Material(_) | Rule::Cover => {}
                Rule::ColorPairs(_) | Rule::MaxHoles(_) | Rule::InPlane | Rule::Walls(_) => {}
                Rule::MaxSheets(_) | Rule::SheetShape(_) | Rule::Within(_) | Rule::Beside(_) => {}
                Rule::Bonus(_) | Rule::Reach(_) => {}
            }
        }
        all
    }

    fn add(&mut self, rule: &'a Rule, most: Option<u64>, amounts: impl Iterator<Item = u64>) {
        self.by_piece.push((self.list.len(), amounts.collect()));
        self.list.push(Resource { rule, limit: None, least: 0, most });
    }

    /// What a copy on some cells takes, by the resources' places in the list. `kind` is its piece's place.
    pub fn draws<'s>(
        &'s self,
        kind: usize,
        name: &str,
        cells: &[Cell],
    ) -> impl Iterator<Item = (usize, u64)> + Clone + use<'s> {
        let limits = self.by_cells.get(name).and_then(|own| own.get(cells)).into_iter().flatten();
        let fixed = self.by_piece.iter().map(move |(resource, amounts)| (*resource, amounts[kind]));
        fixed.chain(limits.map(|&resource| (resource, 1)))
    }
}
