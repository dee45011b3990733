//! Every place that a piece can go, as lists of numbered sites.
//!
//! The sites are the free cells in reading order, then the contacts that spacing adds. Two
//! placements can be used together exactly when they share no site. Pins are already applied:
//! their cells are no sites, nothing listed touches them under spacing, and the stock is what
//! they leave.

use std::sync::Arc;

use tilewright_model::Subject;

use super::{contacts::Contacts, forms};
use crate::control::Control;
use crate::{Cell, Error, Limit, Mark, Placement, Puzzle, Shape};

const NO_SITE: u32 = u32::MAX;
/// What the list and an engine's indexes into it need, at the least.
const BYTES_PER_PLACEMENT: usize = 64;
const BYTES_PER_ENTRY: usize = 20;

/// How many more copies of a piece must and may be placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Stock {
    pub least: u32,
    pub most: Option<u32>,
}

/// One way that a piece may lie.
pub(crate) struct Form {
    pub piece: usize,
    pub shape: Shape,
}

/// The placements of a puzzle, ordered by their first cell and then by form.
pub(crate) struct Placements {
    /// The cell of each site that is one.
    pub cells: Vec<Cell>,
    /// Whether a tiling must cover that cell.
    pub required: Vec<bool>,
    /// For each piece.
    pub stock: Vec<Stock>,
    /// The forms of every piece that has copies left, by piece.
    pub forms: Vec<Form>,
    pub pins: Vec<Placement>,
    form_of: Vec<u32>,
    starts: Vec<u32>,
    sites: Vec<u32>,
    contacts: Contacts,
    names: Vec<Arc<str>>,
    in_3d: bool,
}

/// The placements, unless a limit came first.
pub(crate) type Listing = Result<Placements, Limit>;

impl Placements {
    /// Fails on a puzzle without a board, on an illegal pin, and if memory cannot hold the list.
    pub fn list(puzzle: &Puzzle, control: &Control) -> Result<Listing, Error> {
        if puzzle.picture().is_some() {
            let message = "this puzzle has a picture and no board: it is one for `stack`";
            return Err(Error::about(Subject::Key("picture"), message));
        }
        if puzzle.max_sheets().is_some() {
            let message =
                "`max_sheets` caps a stack; to cap the copies of a piece, give it a `count`";
            return Err(Error::about(Subject::Key("max_sheets"), message));
        }
        tilewright_check::check_pins(puzzle).map_err(|fault| Error::new(fault.to_string()))?;
        let mut list = Self::without_placements(puzzle);
        let site_at = list.number_cells(puzzle);
        list.refuse_if_too_many(puzzle, &site_at, control)?;
        Ok(list.fill(puzzle, &site_at, control).map(|()| list))
    }

    pub fn len(&self) -> usize {
        self.form_of.len()
    }

    /// Cells and contacts together.
    pub fn site_count(&self) -> usize {
        self.cells.len() + self.contacts.met().len()
    }

    /// The sites of a placement in rising order, so cells before contacts.
    #[inline]
    pub fn sites(&self, placement: usize) -> &[u32] {
        &self.sites[self.starts[placement] as usize..self.starts[placement + 1] as usize]
    }

    /// The index of a placement's form in [`Self::forms`].
    #[inline]
    pub fn form(&self, placement: usize) -> usize {
        self.form_of[placement] as usize
    }

    #[inline]
    pub fn piece(&self, placement: usize) -> usize {
        self.forms[self.form(placement)].piece
    }

    /// The sites of a placement that are cells.
    pub fn cell_sites(&self, placement: usize) -> &[u32] {
        &self.sites(placement)[..self.forms[self.form(placement)].shape.cells().len()]
    }

    /// The site of a cell, if it is one.
    pub fn site_at(&self, cell: Cell) -> Option<u32> {
        self.cells.binary_search(&cell).ok().map(|site| site as u32)
    }

    /// The first placement of a piece on these cell sites, given in rising order.
    pub fn find(&self, piece: usize, cells: &[u32]) -> Option<usize> {
        let first = *cells.first()?;
        let from = self.starts[..self.len()].partition_point(|&at| self.sites[at as usize] < first);
        (from..self.len()).take_while(|&placement| self.sites(placement)[0] == first).find(
            |&placement| self.piece(placement) == piece && self.cell_sites(placement) == cells,
        )
    }

    /// Where a site is: its cell, or the first corner of its contact.
    pub fn position(&self, site: usize) -> Cell {
        match site.checked_sub(self.cells.len()) {
            None => self.cells[site],
            Some(contact) => self.contacts.met()[contact].0,
        }
    }

    /// The cells of a site that is a contact. Some may be blocked or outside the board.
    pub fn contact_cells(&self, site: usize) -> impl Iterator<Item = Cell> + '_ {
        self.contacts.cells(self.contacts.met()[site - self.cells.len()])
    }

    /// The pins and the chosen placements, in the user's terms.
    pub fn with_pins(&self, chosen: impl IntoIterator<Item = usize>) -> Vec<Placement> {
        let placed = chosen.into_iter().map(|placement| {
            let cells = self.sites(placement).iter().filter_map(|&s| self.cells.get(s as usize));
            let name = Arc::clone(&self.names[self.piece(placement)]);
            Placement::on_board(name, cells.copied().collect(), self.in_3d)
        });
        self.pins.iter().cloned().chain(placed).collect()
    }

    fn without_placements(puzzle: &Puzzle) -> Self {
        let in_3d = puzzle.board().is_3d();
        let mut pinned = foldhash::HashMap::<&str, u32>::default();
        let mut pins = Vec::new();
        for pin in puzzle.pins() {
            *pinned.entry(pin.piece()).or_default() += 1;
            pins.push(Placement::on_board(pin.piece().into(), pin.cells().to_vec(), in_3d));
        }
        let (mut stock, mut all_forms) = (Vec::new(), Vec::new());
        for (index, piece) in puzzle.pieces().iter().enumerate() {
            let used = pinned.get(piece.name()).copied().unwrap_or(0);
            let most = piece.count().map(|count| count.saturating_sub(used));
            stock.push(Stock { least: piece.min_count().saturating_sub(used), most });
            if most != Some(0) && piece.shape().cells().len() <= puzzle.board().volume() {
                let forms = forms(piece, in_3d).into_iter();
                all_forms.extend(forms.map(|shape| Form { piece: index, shape }));
            }
        }
        Self {
            cells: Vec::new(),
            required: Vec::new(),
            stock,
            forms: all_forms,
            pins,
            form_of: Vec::new(),
            starts: vec![0],
            sites: Vec::new(),
            contacts: Contacts::new(puzzle.board(), puzzle.spacing()),
            names: puzzle.pieces().iter().map(|piece| piece.shared_name()).collect(),
            in_3d,
        }
    }

    /// Numbers the cells that pins leave, and gives the site of each that a piece may cover.
    fn number_cells(&mut self, puzzle: &Puzzle) -> Vec<u32> {
        let board = puzzle.board();
        let mut pinned = vec![false; board.volume()];
        let pinned_cells: Vec<Cell> =
            self.pins.iter().flat_map(|pin| pin.cells()).copied().collect();
        for index in pinned_cells.iter().filter_map(|&cell| board.index(cell)) {
            pinned[index] = true;
        }
        let mut site_at = vec![NO_SITE; board.volume()];
        for (index, cell) in board.cells().enumerate() {
            if board.mark(cell) != Mark::Blocked && !pinned[index] {
                site_at[index] = self.cells.len() as u32;
                self.cells.push(cell);
                self.required.push(board.mark(cell) == Mark::Free);
            }
        }
        for contact in self.contacts.touched_by(&pinned_cells) {
            for index in self.contacts.cells(contact).filter_map(|cell| board.index(cell)) {
                site_at[index] = NO_SITE;
            }
        }
        site_at
    }

    /// Estimates the list from a sample, so that a hopeless puzzle is refused before it is built.
    fn refuse_if_too_many(
        &self,
        puzzle: &Puzzle,
        site_at: &[u32],
        control: &Control,
    ) -> Result<(), Error> {
        const SURELY_FITS: usize = 1 << 14;
        const SAMPLE_ENTRIES: usize = 1 << 22;
        let size = |form: &Form| form.shape.cells().len();
        let entries_per_cell: usize = self.forms.iter().map(size).sum();
        if entries_per_cell.saturating_mul(self.cells.len()) <= SURELY_FITS {
            return Ok(());
        }
        let samples = (SAMPLE_ENTRIES / entries_per_cell).clamp(16, 512);
        let mut random = fastrand::Rng::with_seed(0);
        let (mut placements, mut entries) = (0, 0);
        for form in &self.forms {
            let stencil = Stencil::new(puzzle, &form.shape, &self.contacts);
            let fitting = (0..samples)
                .map(|_| self.cells[random.usize(..self.cells.len())])
                .filter(|&cell| stencil.fits(puzzle, site_at, cell))
                .count();
            placements += fitting * self.cells.len() / samples;
            entries += fitting * self.cells.len() / samples * (size(form) + stencil.contacts.len());
        }
        let bytes = placements * BYTES_PER_PLACEMENT + entries * BYTES_PER_ENTRY;
        let cause = if bytes > control.memory() {
            let (needed, limit) = (bytes.div_ceil(1 << 20), control.memory() >> 20);
            format!("need about {needed} MiB, past the memory limit of {limit} MiB")
        } else if entries > i32::MAX as usize {
            "cover more than the limit of 2 billion cells together".to_owned()
        } else {
            return Ok(());
        };
        Err(Error::new(format!("the puzzle has about {placements} placements, which {cause}")))
    }

    fn fill(&mut self, puzzle: &Puzzle, site_at: &[u32], control: &Control) -> Result<(), Limit> {
        let stencils: Vec<_> = self
            .forms
            .iter()
            .map(|form| Stencil::new(puzzle, &form.shape, &self.contacts))
            .collect();
        let steps_per_cell = stencils.iter().map(|s| 1 + s.offsets.len() / 8).sum::<usize>();
        let cells_per_check = (1 << 14) / steps_per_cell.max(1) + 1;
        for (site, &cell) in self.cells.iter().enumerate() {
            if site % cells_per_check == cells_per_check - 1 {
                control.spend((cells_per_check * steps_per_cell) as u64)?;
                if self.sites.len() > (control.memory() / BYTES_PER_ENTRY * 2).min(3 << 30) {
                    return Err(Limit::Memory);
                }
            }
            let first = puzzle.board().index(cell).expect("a free cell is on the board");
            for (form, stencil) in (0..).zip(&stencils) {
                if !stencil.fits(puzzle, site_at, cell) {
                    continue;
                }
                self.sites.extend(stencil.offsets.iter().map(|offset| site_at[first + offset]));
                let contacts_from = self.sites.len();
                for &(corner, pattern) in &stencil.contacts {
                    let number = self.contacts.number(cell + corner, pattern);
                    self.sites.push(self.cells.len() as u32 + number);
                }
                self.sites[contacts_from..].sort_unstable();
                self.form_of.push(form);
                self.starts.push(self.sites.len() as u32);
            }
        }
        Ok(())
    }
}

/// A form as seen from its first cell.
struct Stencil {
    /// The lowest and highest corner of its box.
    corners: [Cell; 2],
    /// How far on each cell is in the board's reading order.
    offsets: Vec<usize>,
    colored: Vec<(Cell, u8)>,
    contacts: Vec<(Cell, u8)>,
}

impl Stencil {
    fn new(puzzle: &Puzzle, shape: &Shape, contacts: &Contacts) -> Self {
        let (board, first) = (puzzle.board(), shape.cells()[0]);
        let cells: Vec<Cell> = shape.cells().iter().map(|&cell| cell - first).collect();
        // A form that sticks out of the board fails on its corners before an offset is read.
        let index = |cell: Cell| board.index(cell).unwrap_or(0);
        let colors = cells.iter().copied().zip(shape.colors().iter().copied());
        let last = Cell::from(shape.size().map(|side| side as i32 - 1));
        Self {
            corners: [Cell::default() - first, last - first],
            offsets: shape.cells().iter().map(|&c| index(c).saturating_sub(index(first))).collect(),
            colored: colors.filter(|&(_, color)| color != 0).collect(),
            contacts: contacts.touched_by(&cells),
        }
    }

    #[inline]
    fn fits(&self, puzzle: &Puzzle, site_at: &[u32], at: Cell) -> bool {
        let board = puzzle.board();
        let Some(first) = board.index(at) else { return false };
        self.corners.iter().all(|&corner| board.index(at + corner).is_some())
            && self.offsets.iter().all(|offset| site_at[first + offset] != NO_SITE)
            && self
                .colored
                .iter()
                .all(|&(c, color)| puzzle.colors_match(color, board.color(at + c)))
    }
}
