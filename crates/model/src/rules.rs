//! Rules that change the question.

use std::collections::BTreeMap;

use crate::{BoardKind, Cell, Placement, PlacementLimit, SheetShape, Spacing, Symmetry};

/// A rule of a puzzle. Every route, every writer and the verifier match on it with no wildcard, so a
/// new one does not compile until each has said what it does with it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Rule {
    /// Copies that are in place already.
    Pins(Vec<Placement>),
    /// Pieces keep apart.
    Spacing(Spacing),
    /// The spacing leaves this many cells, and not 1.
    Gap(u32),
    /// Every layout has this symmetry.
    Symmetry(Symmetry),
    /// The pieces are shared among boards of these kinds.
    Boards(Vec<BoardKind>),
    /// Straight cuts from edge to edge, each as wide as the gap, must part all pieces.
    Guillotine,
    /// A piece shares a board only with others of this material.
    Material(String),
    /// A packing must be a tiling.
    Cover,
    /// The `[piece colour, board colour]` pairs that match.
    ColorPairs(Vec<[u8; 2]>),
    /// The most optional cells that a tiling leaves uncovered.
    MaxHoles(u32),
    /// The most that the costs of all copies add up to.
    Budget(u32),
    /// Pieces that are taken apart stay in their layers.
    InPlane,
    /// Whether the blocked cells are a fixed container when pieces are taken apart, or air.
    Walls(bool),
    /// The most sheets in a stack.
    MaxSheets(u32),
    /// Each letter is a sheet of this shape.
    SheetShape(SheetShape),
    /// All cells of a piece lie on cells that have one of these labels.
    Within(Vec<String>),
    /// A piece shares an edge with a cell that has one of these labels, or with the [`Rule::RIM`].
    Beside(Vec<String>),
    /// What a copy earns for each other copy in its reach, by that one's name.
    Bonus(BTreeMap<String, i32>),
    /// The cells of that reach, where they are not those beside the piece.
    Reach(Vec<Cell>),
    /// How many of some placements a layout may hold.
    Limits(Vec<PlacementLimit>),
    /// The percentage of each box's base that must rest on something.
    Support(u8),
    /// The sides of a box, from 1, that may stand vertical.
    Up(Vec<u8>),
    /// What a copy weighs, in [millionths](crate::millionths).
    Weight(u64),
    /// The most weight that a copy bears, likewise.
    MaxLoad(u64),
    /// Some board has a [most weight](crate::Board::max_weight). The builder sets this.
    MaxWeight,
}

impl Rule {
    /// What `beside` calls the rim of the board.
    pub const RIM: &str = "edge";

    /// Its key in a puzzle file.
    pub fn key(&self) -> &'static str {
        match self {
            Self::Pins(_) => "pin",
            Self::Spacing(_) => "spacing",
            Self::Gap(_) => "gap",
            Self::Symmetry(_) => "symmetry",
            Self::Boards(_) => "boards",
            Self::Guillotine => "cuts",
            Self::Material(_) => "material",
            Self::Cover => "cover",
            Self::ColorPairs(_) => "color_pairs",
            Self::MaxHoles(_) => "max_holes",
            Self::Budget(_) => "budget",
            Self::InPlane => "in_plane",
            Self::Walls(_) => "walls",
            Self::MaxSheets(_) => "max_sheets",
            Self::SheetShape(_) => "sheet_shape",
            Self::Within(_) => "within",
            Self::Beside(_) => "beside",
            Self::Bonus(_) => "bonus",
            Self::Reach(_) => "reach",
            Self::Limits(_) => "limit",
            Self::Support(_) => "support",
            Self::Up(_) => "up",
            Self::Weight(_) => "weight",
            Self::MaxLoad(_) => "max_load",
            Self::MaxWeight => "max_weight",
        }
    }

    /// The labels that it names, which some cell must have.
    pub(crate) fn labels(&self) -> impl Iterator<Item = &String> {
        let labels = if let Self::Within(all) | Self::Beside(all) = self { &all[..] } else { &[] };
        labels.iter().filter(move |&label| label != Self::RIM || matches!(self, Self::Within(_)))
    }

    /// Whether it speaks of how pieces are shared among boards or sawn, and not of one layout.
    pub fn is_about_boards(&self) -> bool {
        matches!(self, Self::Boards(_) | Self::Guillotine | Self::Material(_))
    }

    pub(crate) fn grain(&self) -> Grain {
        match self {
            Self::Within(_) | Self::Beside(_) => Grain::Cells,
            Self::Bonus(_) | Self::Reach(_) | Self::Limits(_) => Grain::Cells,
            Self::Spacing(_) | Self::Gap(_) | Self::Symmetry(_) => Grain::Lengths,
            Self::Boards(_) | Self::Guillotine | Self::Material(_) => Grain::Lengths,
            Self::Pins(_) | Self::Cover | Self::ColorPairs(_) | Self::MaxHoles(_) => Grain::Any,
            Self::Budget(_) => Grain::Any,
            Self::MaxLoad(_) | Self::MaxWeight => Grain::Lengths,
            Self::Support(_) | Self::Up(_) | Self::Weight(_) => Grain::Any,
            Self::InPlane | Self::Walls(_) | Self::MaxSheets(_) | Self::SheetShape(_) => Grain::Any,
        }
    }
}

/// How closely a rule looks at the board.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Grain {
    /// It reads the same when all lengths are divided by a common factor.
    Any,
    /// It can be kept by the corners of boxes.
    Lengths,
    /// It speaks of single cells.
    Cells,
}

/// Puts `rule` in place of any with this key. Sorting by key makes equal puzzles compare equal.
pub(crate) fn set_rule(rules: &mut Vec<Rule>, key: &str, rule: Option<Rule>) {
    rules.retain(|other| other.key() != key);
    rules.extend(rule);
    rules.sort_by_key(Rule::key);
}

/// What a list of rules says under one of them, if it has that.
macro_rules! setting {
    ($rules:expr, $rule:ident) => {
        $rules.iter().find_map(|rule| if let Rule::$rule(it) = rule { Some(it) } else { None })
    };
}
pub(crate) use setting;
