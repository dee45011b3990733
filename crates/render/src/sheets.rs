//! A plan board by board: the one view of it that pictures, text and tables share.

use std::collections::HashMap;

use tilewright_model::{Answer, Balance, BoardKind, Command, Cut, Placement, Puzzle, Solution};

use crate::load::{extent, rounded};
use crate::names::short_name;

/// The start and the end along each of a board's sides, in its unit.
pub(crate) type Panel = [[f64; 2]; 2];

/// Some boards that are laid out alike.
pub(crate) struct Sheet<'a> {
    pub kind: &'a BoardKind,
    /// The puzzle on one of them.
    pub puzzle: &'a Puzzle,
    /// Counted from 1.
    pub numbers: Vec<usize>,
    pub placements: Vec<&'a Placement>,
    pub cuts: Vec<Cut>,
    pub material: Option<&'a str>,
    pub balance: Option<Balance>,
}

/// The kinds of board, each with the puzzle on one of it.
pub(crate) struct Kinds<'a>(&'a Puzzle, Vec<(BoardKind, Puzzle)>);

impl<'a> Kinds<'a> {
    /// `None` unless the answer names its boards.
    pub fn of(puzzle: &'a Puzzle, answer: &Answer) -> Option<Self> {
        answer.boards().first()?;
        let kinds = puzzle.boards().into_owned().into_iter();
        let used = kinds.filter(|kind| answer.boards().iter().any(|it| it == kind.name()));
        let plain = used.filter_map(|kind| puzzle.on_kind(&kind).ok().map(|plain| (kind, plain)));
        Some(Self(puzzle, plain.collect()))
    }

    /// Each board by itself, in the answer's order.
    pub fn each(&'a self, answer: &'a Answer) -> Vec<Sheet<'a>> {
        let (mut placements, mut cuts) = (HashMap::<_, Vec<_>>::new(), HashMap::<_, Vec<_>>::new());
        answer
            .placements()
            .iter()
            .for_each(|it| placements.entry(it.board().unwrap_or(0)).or_default().push(it));
        answer.cuts().iter().for_each(|it| cuts.entry(it.board).or_default().push(*it));
        let materials: HashMap<_, _> =
            self.0.pieces().iter().map(|it| (it.name(), it.material())).collect();
        let sheet = |(name, board): (&String, u32)| {
            let (kind, puzzle) = self.1.iter().find(|(kind, _)| kind.name() == name)?;
            let (placements, cuts) = (
                placements.remove(&board).unwrap_or_default(),
                cuts.remove(&board).unwrap_or_default(),
            );
            let material = placements.first().and_then(|it| *materials.get(it.piece())?);
            Some(Sheet {
                kind,
                puzzle,
                numbers: vec![board as usize + 1],
                placements,
                cuts,
                material,
                balance: answer.loads().get(board as usize).copied(),
            })
        };
        answer.boards().iter().zip(0..).filter_map(sheet).collect()
    }

    /// Equal boards once.
    pub fn different(&'a self, answer: &'a Answer) -> Vec<Sheet<'a>> {
        let (mut sheets, mut places) = (Vec::<Sheet<'a>>::new(), HashMap::new());
        for sheet in self.each(answer) {
            let laid = |it: &&'a Placement| {
                (it.piece(), it.cells(), extent(it).map(|it| it.map(f64::to_bits)))
            };
            let sawn = |it: &Cut| (it.axis, [it.at, it.from, it.to].map(f64::to_bits));
            let key = (
                sheet.kind.name(),
                Vec::from_iter(sheet.placements.iter().map(laid)),
                Vec::from_iter(sheet.cuts.iter().map(sawn)),
            );
            let place = *places.entry(key).or_insert(sheets.len());
            match sheets.get_mut(place) {
                Some(earlier) => earlier.numbers.extend(sheet.numbers),
                None => sheets.push(sheet),
            }
        }
        sheets
    }
}

impl Sheet<'_> {
    /// As an answer to its own puzzle.
    pub fn answer(&self) -> Answer {
        let mut solution = Solution::tiling(self.placements.iter().copied().cloned().collect());
        solution.cargo.weight = self.balance.map(|it| it.weight);
        solution.cargo.center_of_gravity = self.balance.and_then(|it| it.center_of_gravity);
        Answer::new(Command::Tile, solution)
    }

    pub fn whole(&self) -> Panel {
        [0, 1].map(|axis| [0.0, self.kind.board().size()[axis] as f64 * self.puzzle.cell_length()])
    }

    pub fn kerf(&self) -> f64 {
        self.puzzle
            .spacing()
            .map_or(0.0, |_| f64::from(self.puzzle.gap()) * self.puzzle.cell_length())
    }

    /// A length for a person. Inches have fractions, down to a 64th.
    pub fn length(&self, length: f64) -> String {
        let parts = (length.abs() * 64.0).round();
        if self.puzzle.unit() != Some("in")
            || (length.abs() * 64.0 - parts).abs() > 1e-6
            || parts % 64.0 == 0.0
        {
            return rounded(length);
        }
        let (whole, above) = (parts as u64 / 64, parts as u64 % 64);
        let fraction =
            format!("{}/{}", above >> above.trailing_zeros(), 64 >> above.trailing_zeros());
        let sign = if length < 0.0 { "-" } else { "" };
        if whole == 0 { format!("{sign}{fraction}") } else { format!("{sign}{whole} {fraction}") }
    }

    /// Such as `700 x 300`.
    pub fn sides(&self, sides: &[f64]) -> String {
        Vec::from_iter(sides.iter().map(|&side| self.length(side))).join(" x ")
    }

    /// Such as "Board 1 to 3 of 5, 3 alike: birch, 2440 x 1220 mm".
    pub fn title(&self, boards: usize) -> String {
        let run = |run: &[usize]| match run {
            [first, _, .., last] => format!("{first} to {last}"),
            few => Vec::from_iter(few.iter().map(usize::to_string)).join(", "),
        };
        let runs = Vec::from_iter(self.numbers.chunk_by(|a, b| a + 1 == *b).map(run)).join(", ");
        let which = match self.numbers.len() {
            1 => format!("Board {runs} of {boards}"),
            alike => format!("{alike} times, as boards {} of {boards}", short_name(&runs, 40)),
        };
        format!("{which}: {}", self.description()).trim_end_matches([' ', ':']).to_owned()
    }

    /// Such as "birch, 2440 x 1220 mm".
    pub fn description(&self) -> String {
        let names = [Some(self.kind.name()).filter(|&it| it != BoardKind::LONE), self.material];
        let names: String =
            names.into_iter().flatten().map(|it| short_name(it, 40) + ", ").collect();
        let (board, unit) = (self.kind.board(), self.puzzle.unit().unwrap_or_default());
        let sides = board.size().map(|side| side as f64 * self.puzzle.cell_length());
        let size = if board.is_plain() {
            self.sides(&sides[..2 + usize::from(board.is_3d())])
        } else {
            String::new()
        };
        format!("{names}{size} {unit}").trim_end_matches([' ', ',']).to_owned()
    }

    /// The axis that lies across a picture: that of the longer side.
    pub fn across(&self) -> usize {
        usize::from(self.whole()[1][1] > self.whole()[0][1])
    }

    /// Where to set the saw for a cut through this panel, as it lies in a picture.
    pub fn instruction(&self, number: u32, cut: &Cut, panel: Panel) -> String {
        let axis = usize::from(cut.axis.min(1));
        let edge = if axis == self.across() { "left" } else { "top" };
        match cut.at - panel[axis][0] {
            kept if kept > 0.0 => format!("Cut {number}: {} from the {edge}", self.length(kept)),
            kept => {
                format!("Cut {number}: trim {} off the {edge}", self.length(kept + self.kerf()))
            }
        }
    }

    /// The panel that each cut goes through, and the empty panels that are left.
    pub fn sawn(&self) -> (Vec<Panel>, Vec<Panel>) {
        let (mut panels, mut sawn, kerf) = (vec![self.whole()], Vec::new(), self.kerf());
        let slack = 1e-9 * self.whole()[0][1].max(self.whole()[1][1]);
        for cut in &self.cuts {
            let axis = usize::from(cut.axis.min(1));
            let is_it = |panel: &Panel| {
                let ([start, end], [from, to]) = (panel[axis], panel[1 - axis]);
                (from - cut.from).abs() + (to - cut.to).abs() < slack
                    && start + slack < cut.at + kerf
                    && cut.at + slack < end
            };
            let panel =
                panels.iter().rposition(is_it).map_or(self.whole(), |place| panels.remove(place));
            let (mut near, mut far) = (panel, panel);
            (near[axis][1], far[axis][0]) = (cut.at, cut.at + kerf);
            panels.extend([near, far].into_iter().filter(|it| it[axis][0] + slack < it[axis][1]));
            sawn.push(panel);
        }
        let corner = |at: [f64; 2]| at.map(|at| (at / slack / 100.0).round() as i64);
        let taken: std::collections::HashSet<_> = self
            .placements
            .iter()
            .map(|it| extent(it)[0])
            .map(|at| corner([at[0], at[1]]))
            .collect();
        panels.retain(|it| !self.cuts.is_empty() && !taken.contains(&corner([it[0][0], it[1][0]])));
        (sawn, panels)
    }
}
