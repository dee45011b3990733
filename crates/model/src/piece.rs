//! A kind of piece, and how many there are.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::grid::{Geometry, Turn};
use crate::rules::{Rule, set_rule, setting};
use crate::{Cell, Error, Grid, Shape, millionths, weight_of};

/// How a piece may be turned.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Orient {
    /// Only as drawn.
    Fixed,
    /// In 4 turns on a flat board, and 24 in 3D.
    #[default]
    Rotate,
    /// In every turn and every mirror image.
    Flip,
    /// In the 4 turns about the axis through the layers: "this side up".
    Upright,
}

/// A named shape. Its copies are interchangeable.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Piece {
    name: Arc<str>,
    shape: Shape,
    orient: Orient,
    count: Option<u32>,
    min_count: u32,
    value: u64,
    cost: u64,
    groups: Vec<[u32; 2]>,
    pub(crate) rules: Vec<Rule>,
}

impl Piece {
    /// A piece that may rotate, in any number of copies, each worth 1.
    pub fn new(name: &str, shape: Shape) -> Self {
        let orient = Orient::default();
        Self {
            name: name.into(),
            shape,
            orient,
            count: None,
            min_count: 0,
            value: 1,
            cost: 1,
            groups: Vec::new(),
            rules: Vec::new(),
        }
    }

    /// Sets how the piece may be turned.
    #[must_use]
    pub fn with_orient(self, orient: Orient) -> Self {
        Self { orient, ..self }
    }

    /// Allows at most this many copies; `None` allows any number.
    #[must_use]
    pub fn with_count(self, count: impl Into<Option<u32>>) -> Self {
        Self { count: count.into(), ..self }
    }

    /// Requires at least this many copies.
    #[must_use]
    pub fn with_min_count(self, min_count: u32) -> Self {
        Self { min_count, ..self }
    }

    /// Sets what each copy earns in a packing.
    #[must_use]
    pub fn with_value(self, value: u64) -> Self {
        Self { value, ..self }
    }

    /// Sets what each copy costs in a tiling that minimises cost. The default is 1.
    #[must_use]
    pub fn with_cost(self, cost: u64) -> Self {
        Self { cost, ..self }
    }

    /// Keeps all cells of each copy on cells that have one of these labels. With none, it may lie anywhere.
    #[must_use]
    pub fn with_within(mut self, labels: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let labels = Vec::from_iter(labels.into_iter().map(Into::into));
        set_rule(&mut self.rules, "within", (!labels.is_empty()).then_some(Rule::Within(labels)));
        self
    }

    /// The labels of the cells that it must lie on; none if it may lie anywhere.
    pub fn within(&self) -> &[String] {
        setting!(self.rules, Within).map_or(&[], Vec::as_slice)
    }

    /// Makes each copy share an edge with a cell that has one of these labels, which may be an obstacle.
    /// `"edge"` is the rim of the board.
    #[must_use]
    pub fn with_beside(mut self, labels: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let labels = Vec::from_iter(labels.into_iter().map(Into::into));
        set_rule(&mut self.rules, "beside", (!labels.is_empty()).then_some(Rule::Beside(labels)));
        self
    }

    /// The labels of the cells that it must lie beside; none if it need not.
    pub fn beside(&self) -> &[String] {
        setting!(self.rules, Beside).map_or(&[], Vec::as_slice)
    }

    /// Makes each copy in a packing earn so much for every other copy of the named piece that has a cell in
    /// its [reach](Self::with_reach). An amount may be below 0.
    #[must_use]
    pub fn with_bonus(
        mut self,
        amounts: impl IntoIterator<Item = (impl Into<String>, i32)>,
    ) -> Self {
        let all = BTreeMap::from_iter(amounts.into_iter().map(|(name, it)| (name.into(), it)));
        set_rule(&mut self.rules, "bonus", (!all.is_empty()).then_some(Rule::Bonus(all)));
        self
    }

    /// The names of the pieces that it earns from, in order, each with the amount.
    pub fn bonus(&self) -> impl Iterator<Item = (&str, i32)> {
        setting!(self.rules, Bonus).into_iter().flatten().map(|(name, &it)| (name.as_str(), it))
    }

    /// What a copy earns for each copy of the named piece in its reach.
    pub fn bonus_for(&self, name: &str) -> i32 {
        setting!(self.rules, Bonus).and_then(|all| all.get(name).copied()).unwrap_or(0)
    }

    /// Sets the cells that its bonus reaches, numbered as the [`Shape::cells`] are. They turn with it.
    /// With none, it reaches the cells that share an edge with it.
    #[must_use]
    pub fn with_reach(mut self, cells: impl IntoIterator<Item = Cell>) -> Self {
        let cells = Vec::from_iter(std::collections::BTreeSet::from_iter(cells));
        set_rule(&mut self.rules, "reach", (!cells.is_empty()).then_some(Rule::Reach(cells)));
        self
    }

    /// Those cells, in reading order.
    pub fn reach(&self) -> &[Cell] {
        setting!(self.rules, Reach).map_or(&[], Vec::as_slice)
    }

    /// Stands for the reach in [`Self::shape_with_reach`].
    #[doc(hidden)]
    pub const REACH_COLOR: u8 = u8::MAX;

    /// Its cells and those of its reach as one shape, so that they turn together.
    #[doc(hidden)]
    pub fn shape_with_reach(&self) -> Result<Shape, Error> {
        let own = self.shape.cells().iter().copied().zip(self.shape.colors().iter().copied());
        let reach = self.reach().iter().map(|&cell| (cell, Self::REACH_COLOR));
        Shape::on_grid(self.shape.grid(), own.chain(reach))
    }

    /// Lets up to so many copies stay together with the other pieces of a group, when the puzzle is
    /// taken apart. `None` is all of them.
    #[must_use]
    pub fn in_group(mut self, group: u32, copies: impl Into<Option<u32>>) -> Self {
        self.groups.retain(|it| it[0] != group);
        self.groups.push([group, copies.into().unwrap_or(u32::MAX)]);
        self.groups.sort_unstable();
        self
    }

    /// Each group with its copies.
    #[doc(hidden)]
    pub fn groups(&self) -> &[[u32; 2]] {
        &self.groups
    }

    /// The rules for this piece alone.
    #[doc(hidden)]
    pub fn rules(&self) -> &[Rule] {
        &self.rules
    }

    /// Sets its material. Pieces of different materials never share a board.
    #[must_use]
    pub fn with_material(mut self, material: Option<&str>) -> Self {
        set_rule(&mut self.rules, "material", material.map(|it| Rule::Material(it.to_owned())));
        self
    }

    /// Its material, if it has one.
    pub fn material(&self) -> Option<&str> {
        setting!(self.rules, Material).map(String::as_str)
    }

    /// Names the sides of a box, counted from 1, that may stand vertical. `[3]` is [`Orient::Upright`].
    #[must_use]
    pub fn with_up(mut self, sides: impl IntoIterator<Item = u8>) -> Self {
        let sides = std::collections::BTreeSet::from_iter(sides).into_iter().collect();
        set_rule(&mut self.rules, "up", Some(Rule::Up(sides)));
        self
    }

    /// The sides that may stand vertical, if they are named.
    pub fn up(&self) -> Option<&[u8]> {
        setting!(self.rules, Up).map(Vec::as_slice)
    }

    /// Whether its [`up`](Self::up) lets it be so many layers high.
    pub fn may_be_high(&self, layers: usize) -> bool {
        let is_so =
            |&side: &u8| self.shape.size().get(usize::from(side).wrapping_sub(1)) == Some(&layers);
        self.up().is_none_or(|sides| sides.iter().any(is_so))
    }

    /// Sets what each copy weighs, in any one unit. It is kept to six decimals.
    #[must_use]
    pub fn with_weight(mut self, weight: impl Into<Option<f64>>) -> Self {
        set_rule(&mut self.rules, "weight", weight.into().map(millionths).map(Rule::Weight));
        self
    }

    /// What each copy weighs, if that is given.
    pub fn weight(&self) -> Option<f64> {
        setting!(self.rules, Weight).map(|&it| weight_of(it.into()))
    }

    /// Sets the most weight that a box bears. With 0, nothing may lie on it.
    #[must_use]
    pub fn with_max_load(mut self, most: impl Into<Option<f64>>) -> Self {
        set_rule(&mut self.rules, "max_load", most.into().map(millionths).map(Rule::MaxLoad));
        self
    }

    /// The most weight that it bears, if there is a limit.
    pub fn max_load(&self) -> Option<f64> {
        setting!(self.rules, MaxLoad).map(|&it| weight_of(it.into()))
    }

    /// What each copy costs.
    pub fn cost(&self) -> u64 {
        self.cost
    }

    /// The name, unique in its puzzle.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The shape as drawn.
    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    /// How the piece may be turned.
    pub fn orient(&self) -> Orient {
        self.orient
    }

    /// The most copies that may be used; `None` for any number.
    pub fn count(&self) -> Option<u32> {
        self.count
    }

    /// The fewest copies that must be used.
    pub fn min_count(&self) -> u32 {
        self.min_count
    }

    /// What each copy earns, unless the puzzle maximises area.
    pub fn value(&self) -> u64 {
        self.value
    }

    #[doc(hidden)]
    #[must_use]
    pub fn with_shape(self, shape: Shape) -> Self {
        Self { shape, ..self }
    }

    /// The name without a copy of its text, for the many placements of a large answer.
    #[doc(hidden)]
    pub fn shared_name(&self) -> Arc<str> {
        Arc::clone(&self.name)
    }
}

impl Geometry {
    /// The different ways that a piece may lie, sorted. Forms that differ in colour alone differ.
    pub fn forms(self, piece: &Piece) -> Vec<Shape> {
        let is_allowed = |turn: &Turn| match piece.orient() {
            Orient::Fixed => *turn == Turn::NONE,
            Orient::Rotate => !turn.is_reflection(),
            Orient::Flip => true,
            Orient::Upright => !turn.is_reflection() && turn.apply([0, 0, 1]) == [0, 0, 1],
        };
        let turns = self.turns().into_iter().filter(is_allowed);
        let mut forms = match (self.grid, piece.orient()) {
            (Grid::Balls, orient @ (Orient::Rotate | Orient::Flip)) => {
                crate::grid::balls::forms(piece.shape(), orient == Orient::Flip)
            }
            _ => turns.map(|turn| self.turned(turn, piece.shape())).collect(),
        };
        forms.sort_unstable();
        forms.dedup();
        forms
    }
}
