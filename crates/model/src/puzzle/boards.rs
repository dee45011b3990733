//! A puzzle that shares its pieces among several boards, and the puzzles of its single boards.

use std::borrow::Cow;

use super::{Goal, Puzzle, PuzzleBuilder, Space};
use crate::boxes::{AXES, Measure};
use crate::rules::{Rule, set_rule, setting};
use crate::{Board, BoardKind, Cell, Error, Piece};

impl Puzzle {
    /// Starts a puzzle with several boards: `fit` finds the cheapest that hold all pieces, and `pack` fills them.
    pub fn on_boards(kinds: impl IntoIterator<Item = BoardKind>) -> PuzzleBuilder {
        let kinds = Vec::from_iter(kinds);
        let first = kinds.first().map_or_else(
            || Board::open(1, 1).expect("one cell is a board"),
            |it| it.board().clone(),
        );
        let mut builder = Self::on_board(first);
        set_rule(&mut builder.0.rules, "boards", Some(Rule::Boards(kinds)));
        builder
    }

    /// The kinds of board. A lone board is one kind, named `board`.
    pub fn boards(&self) -> Cow<'_, [BoardKind]> {
        match setting!(self.rules, Boards) {
            Some(kinds) => kinds.into(),
            None => vec![BoardKind::new(BoardKind::LONE, self.board.clone())].into(),
        }
    }

    /// Whether straight cuts from edge to edge must part all pieces.
    pub fn is_sawn(&self) -> bool {
        self.rules.contains(&Rule::Guillotine)
    }
}

impl PuzzleBuilder {
    /// Allows only layouts in which straight cuts from edge to edge, each as wide as the gap, part all pieces.
    pub fn sawn(mut self, sawn: bool) -> Self {
        set_rule(&mut self.0.rules, "cuts", sawn.then_some(Rule::Guillotine));
        self
    }
}

#[doc(hidden)]
impl Puzzle {
    /// Whether it has a rule that only an answer with `boards` can keep.
    pub fn needs_boards(&self) -> bool {
        self.rules().any(Rule::is_about_boards)
    }

    /// The plain puzzle on one of the boards, with its trim left on or not, and without the fewest copies.
    pub fn on_one(&self, board: Board) -> Result<Self, Error> {
        self.plain(board, self.pieces.iter().map(|it| it.clone().with_min_count(0)), self.goal)
    }

    /// The same with the trim closed.
    pub fn on_kind(&self, kind: &BoardKind) -> Result<Self, Error> {
        self.on_one(with_trim_closed(kind)?)
    }

    /// The puzzle whose best packing is the most that a board of this kind holds in prices. `offer` gives
    /// the price and the copies of each piece. A placement lies further out by the second result.
    pub fn priced_on(
        &self,
        kind: &BoardKind,
        offer: impl Fn(usize) -> (u64, Option<u32>),
    ) -> Result<(Self, [i64; 3]), Error> {
        let piece = |(index, piece): (usize, &Piece)| {
            let (price, copies) = offer(index);
            let is_taken =
                price > 0 && kind.material().is_none_or(|own| piece.material() == Some(own));
            piece.clone().with_min_count(0).with_value(price.max(1)).with_count(if is_taken {
                copies
            } else {
                Some(0)
            })
        };
        let pieces = self.pieces.iter().enumerate().map(piece);
        // Without its trim an open board has no obstacle, which keeps the bounds sharp.
        let (board, margin) = (kind.board(), kind.margin());
        let is_open = self.boxing().is_some() && board.obstacles().is_some_and(|it| it.is_empty());
        let inner = AXES.map(|axis| board.size()[axis] - 2 * margin[axis]);
        Ok(match is_open && kind.trim() > 0 && (inner[2] > 1) == board.is_3d() {
            true => (
                self.plain(
                    Board::of_size(inner)?.with_max_weight(board.max_weight()),
                    pieces,
                    Goal::default(),
                )?,
                margin.map(|it| it as i64),
            ),
            false => (self.plain(with_trim_closed(kind)?, pieces, Goal::default())?, [0; 3]),
        })
    }

    fn plain(
        &self,
        board: Board,
        pieces: impl Iterator<Item = Piece>,
        goal: Goal,
    ) -> Result<Self, Error> {
        let rules = self.rules.iter().filter(|rule| !rule.is_about_boards()).cloned().collect();
        let pieces = pieces.map(|piece| piece.with_material(None)).collect();
        let is_large = self.boxing().is_some() && self.has_a_large_board();
        let measure = self.measure.or(is_large.then_some(Measure::PLAIN));
        let (frame, doubt) = (self.frame.on(&board)?, self.doubt.clone());
        Self { space: Space::Cells, board, pieces, rules, goal, measure, frame, doubt }
            .with_boxes_checked()
    }
}

fn with_trim_closed(kind: &BoardKind) -> Result<Board, Error> {
    let (mut board, margin) = (kind.board().clone(), kind.margin());
    for axis in AXES.into_iter().filter(|&axis| margin[axis] > 0) {
        let (mut size, mut far) = (board.size(), [0; 3]);
        (far[axis], size[axis]) = ((size[axis] - margin[axis]) as i32, margin[axis]);
        board.add_obstacle(Cell::default(), size)?;
        board.add_obstacle(far.into(), size)?;
    }
    Ok(board)
}
