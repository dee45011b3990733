//! The further resources that rules add. A proof numbers them after the pieces, in this order.

use tilewright_model::{Cell, Piece, Puzzle, Rule, millionths};

/// What a copy on some cells takes.
type Amount<'a> = Box<dyn Fn(&Piece, &[Cell]) -> u64 + 'a>;

pub(crate) struct Resource<'a> {
    pub rule: &'a Rule,
    pub least: u64,
    pub most: Option<u64>,
    pub amount: Amount<'a>,
}

/// In millionths.
pub(crate) fn weight(piece: &Piece) -> u64 {
    piece.weight().map_or(0, millionths)
}

pub(crate) fn resources(puzzle: &Puzzle) -> Vec<Resource<'_>> {
    let added = |rule| match rule {
        &Rule::Budget(most) => {
            let amount = Box::new(|piece: &Piece, _: &[Cell]| piece.cost());
            vec![Resource { rule, least: 0, most: Some(most.into()), amount }]
        }
        Rule::MaxWeight => {
            // It is counted in the largest weight that measures those of all pieces.
            let unit = puzzle.pieces().iter().map(weight).fold(0, num_integer::gcd);
            let counted = move |weight: u64| weight.checked_div(unit).unwrap_or(0);
            let amount = Box::new(move |piece: &Piece, _: &[Cell]| counted(weight(piece)));
            let most = puzzle.board().max_weight().map(millionths).map(counted);
            vec![Resource { rule, least: 0, most, amount }]
        }
        Rule::Support(_) | Rule::Up(_) | Rule::Weight(_) | Rule::MaxLoad(_) => vec![],
        Rule::Pins(_) | Rule::Spacing(_) | Rule::Gap(_) | Rule::Symmetry(_) | Rule::Cover => {
            vec![]
        }
        Rule::Boards(_) | Rule::Guillotine | Rule::Material(_) => vec![],
        Rule::ColorPairs(_) | Rule::MaxHoles(_) | Rule::InPlane | Rule::Walls(_) => vec![],
        Rule::MaxSheets(_) | Rule::SheetShape(_) | Rule::Within(_) | Rule::Beside(_) => vec![],
    };
    puzzle.rules().flat_map(added).collect()
}
