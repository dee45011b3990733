//! Every place that a piece can go, as lists of numbered sites.
//!
//! The sites are the free cells in reading order, then the contacts that spacing adds. Two
//! placements can be used together exactly when they share no site. Pins are already applied:
//! their cells are no sites, nothing listed touches them under spacing, and the stock is what
//! they leave.

use std::collections::BTreeMap;
use std::sync::Arc;

use tilewright_engine::instance::{self, Instance, NONE, Stock};
use tilewright_engine::run::{Control, Limit, Meter};
use tilewright_model::Subject;
use tilewright_model::boxes::Boxing;
use tilewright_model::grid::{Geometry, Motion};

use super::rules::Rules;
use super::rules::spacing::ContactSites;
use super::stencil::Stencil;
use crate::run::Halt;
use crate::{Cell, Error, ErrorKind, Mark, Piece, Placement, Puzzle, Shape};

/// What the list and an engine's indexes into it need, at the least.
const BYTES_PER_PLACEMENT: usize = 64;
const BYTES_PER_ENTRY: usize = 20;
/// With fewer entries, nobody asks how much memory there is.
const SURELY_FITS: usize = 1 << 14;

/// What a placement earns.
#[derive(Clone, Copy)]
pub(crate) enum Worth {
    /// What the puzzle says of its piece and its cells. Forms that lie on the same cells are then one placement.
    OfPiece,
    /// The required cells that it covers, so that a tiling is a packing of a known value.
    RequiredCells,
}

/// One way that a piece may lie.
pub(crate) struct Form {
    pub piece: usize,
    pub shape: Shape,
    /// Whether another form of the piece differs from it in colour alone.
    has_lookalike: bool,
}

/// A puzzle's instance, and what its numbers stand for.
pub(crate) struct Compiled {
    /// Its placements are ordered by the place of their form's first cell, and then by form.
    pub instance: Instance,
    /// The cell of each site that is one.
    pub cells: Vec<Cell>,
    /// Whether a tiling must cover that cell.
    pub required: Vec<bool>,

    /// The forms of every piece that has copies left, by piece.
    pub forms: Vec<Form>,
    pub pins: Vec<Placement>,
    /// Whether any rule was asked about the placements. If none was, the board and the forms decide them.
    pub has_rules: bool,
    form_of: Vec<u32>,

    /// On a board that wraps, the colours of each placement whose piece has any.
    wrapped_colors: foldhash::HashMap<u32, Box<[u8]>>,

    geometry: Geometry,
    contacts: ContactSites,
    names: Vec<Arc<str>>,
    in_3d: bool,
    boxing: Option<Boxing>,
    /// Whether forms that differ in colour alone are different placements.
    tells_colors: bool,
}

impl Compiled {
    /// The pins must be legal. Fails on boxes that have no cells, and if memory cannot hold the list.
    pub fn new(puzzle: &Puzzle, worth: Worth, control: &Control) -> Result<Self, Halt> {
        if !puzzle.has_cells() {
            let message = "only `pack` takes these boxes, and with no rule that needs their cells, such as a `budget`: they have a gap, or the board or the pieces are past the limit of 4 million cells, even in the longest length that measures them all";
            return Err(Error::about(Subject::Key("board"), message).into());
        }
        let mut compiled = Self::without_placements(puzzle, worth);
        let site_at = compiled.number_cells(puzzle);
        compiled.refuse_if_too_many(puzzle, &site_at, control)?;
        compiled.fill(puzzle, worth, &site_at, control)?;
        Ok(compiled)
    }

    /// The index of a placement's form in [`Self::forms`].
    #[inline]
    pub fn form(&self, placement: u32) -> usize {
        self.form_of[placement as usize] as usize
    }

    /// The cells of a placement, in reading order.
    pub fn cells_of(&self, placement: u32) -> impl Iterator<Item = Cell> + '_ {
        self.instance.sites[placement]
            .iter()
            .map_while(|&site| self.cells.get(site as usize).copied())
    }

    /// The colours of a placement, if only they tell it from another.
    pub fn colors_of(&self, placement: u32) -> Option<&[u8]> {
        if self.geometry.wraps() {
            return self.wrapped_colors.get(&placement).map(|colors| &**colors);
        }
        let form = &self.forms[self.form(placement)];
        (self.tells_colors && form.has_lookalike).then(|| form.shape.colors())
    }

    /// The site of a cell, if it is one.
    pub fn site_at(&self, cell: Cell) -> Option<u32> {
        self.cells.binary_search(&cell).ok().map(|site| site as u32)
    }

    /// The numbers of placements as the user gives them. Pins have none.
    pub fn numbers_of(&self, placements: &[Placement]) -> Vec<u32> {
        let starting = self.instance.placements_by_first_site();
        let number = |placed: &Placement| {
            let is_it = |&number: &u32| {
                &**self.name_of(number) == placed.piece()
                    && self.cells_of(number).eq(placed.cells().iter().copied())
                    && placed
                        .colors()
                        .zip(self.colors_of(number))
                        .is_none_or(|(given, own)| given == own)
            };
            starting[self.site_at(*placed.cells().first()?)?].iter().copied().find(is_it)
        };
        placements.iter().filter_map(number).collect()
    }

    /// The image of each site under a motion of the cells; [`NONE`] where that is no site.
    pub fn site_images(&self, motion: Motion) -> Vec<u32> {
        let cells = self.cells.iter().map(|&cell| self.site_at(self.geometry.image(motion, cell)));
        let contact =
            |&contact| Some(self.cells.len() as u32 + self.contacts.image(contact, motion)?);
        cells
            .chain(self.contacts.met().iter().map(contact))
            .map(|site| site.unwrap_or(NONE))
            .collect()
    }

    /// The cells of a site that is a contact. Some may be blocked or outside the board.
    pub fn contact_cells(&self, site: usize) -> impl Iterator<Item = Cell> + '_ {
        self.contacts.contacts.cells(self.contact(site)).map(|cell| self.geometry.wrapped(cell))
    }

    /// What orders such sites in a checkpoint. It may never change.
    pub fn contact_key(&self, site: usize) -> Vec<Cell> {
        self.contacts.contacts.cells(self.contact(site)).collect()
    }

    fn contact(&self, site: usize) -> (Cell, u8) {
        self.contacts.met()[site - self.cells.len()]
    }

    /// The pins and the chosen placements, in the user's terms.
    pub fn with_pins(&self, chosen: impl IntoIterator<Item = u32>) -> Vec<Placement> {
        let placed = |number| {
            let name = Arc::clone(self.name_of(number));
            Placement::on_board(name, self.cells_of(number).collect(), self.in_3d)
                .with_colors(self.colors_of(number))
        };
        let all = self.pins.iter().cloned().chain(chosen.into_iter().map(placed));
        all.map(|placement| self.boxing.iter().fold(placement, |it, boxing| boxing.restated(it)))
            .collect()
    }

    fn name_of(&self, placement: u32) -> &Arc<str> {
        &self.names[self.instance.placements[placement as usize].piece as usize]
    }

    fn without_placements(puzzle: &Puzzle, worth: Worth) -> Self {
        let in_3d = puzzle.board().is_3d();
        let on_board =
            |pin: &Placement| Placement::on_board(pin.piece().into(), pin.cells().to_vec(), in_3d);
        let pins = puzzle.pins().iter().map(on_board).collect();
        let (stock, mut all_forms) = (stock_beside_pins(puzzle), Vec::new());
        for (index, (piece, left)) in puzzle.pieces().iter().zip(&stock).enumerate() {
            if left.has(1) && piece.shape().volume() <= puzzle.board().volume() as u128 {
                // Sorting has put the colourings of one outline side by side.
                for alike in puzzle.geometry().forms(piece).chunk_by(|a, b| a.cells() == b.cells())
                {
                    let has_lookalike = alike.len() > 1;
                    let form = |shape| Form { piece: index, shape, has_lookalike };
                    all_forms.extend(alike.iter().cloned().map(form));
                }
            }
        }
        Self {
            cells: Vec::new(),
            required: Vec::new(),
            instance: Instance { stock, ..Instance::default() },
            forms: all_forms,
            pins,
            has_rules: false,
            form_of: Vec::new(),

            wrapped_colors: Default::default(),
            geometry: puzzle.geometry(),
            contacts: ContactSites::new(puzzle),
            names: puzzle.pieces().iter().map(|piece| piece.shared_name()).collect(),
            in_3d,
            boxing: puzzle.boxing(),
            tells_colors: matches!(worth, Worth::RequiredCells),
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
        let mut site_at = vec![NONE; board.volume()];
        for (index, cell) in board.cells().enumerate() {
            if board.mark(cell) != Mark::Blocked && !pinned[index] {
                site_at[index] = self.cells.len() as u32;
                self.cells.push(cell);
                self.required.push(board.mark(cell) == Mark::Free);
            }
        }
        let near = pinned_cells.iter().flat_map(|&cell| self.contacts.contacts.neighbours(cell));
        for index in near.filter_map(|cell| board.index(self.geometry.wrapped(cell))) {
            site_at[index] = NONE;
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
        const SAMPLE_ENTRIES: usize = 1 << 22;
        let size = |form: &Form| form.shape.cells().len();
        let entries_per_cell: usize = self.forms.iter().map(size).sum();
        if entries_per_cell.saturating_mul(self.cells.len()) <= SURELY_FITS {
            return Ok(());
        }
        let samples = (SAMPLE_ENTRIES / entries_per_cell).clamp(16, 512);
        let mut random = fastrand::Rng::with_seed(0);
        let (mut placements, mut entries, mut sites) = (0, 0, Vec::new());
        for form in &self.forms {
            let stencil = Stencil::new(puzzle, &form.shape, &self.contacts);
            let fitting = (0..samples)
                .map(|_| self.cells[random.usize(..self.cells.len())])
                .filter(|&cell| stencil.fits(puzzle, site_at, cell, &mut sites))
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
        let message = format!("the puzzle has about {placements} placements, which {cause}");
        Err(Error::new(message).of_kind(ErrorKind::Memory))
    }

    fn fill(
        &mut self,
        puzzle: &Puzzle,
        worth: Worth,
        site_at: &[u32],
        control: &Control,
    ) -> Result<(), Limit> {
        let stencils: Vec<_> = self
            .forms
            .iter()
            .map(|form| Stencil::new(puzzle, &form.shape, &self.contacts))
            .collect();
        let mut may_repeat = vec![false; puzzle.pieces().len()];
        self.forms
            .iter()
            .for_each(|form| may_repeat[form.piece] |= self.geometry.reaches_round(&form.shape));
        let mut seen = foldhash::HashSet::default();
        let steps_per_cell = stencils.iter().map(|s| 1 + s.size() / 8).sum::<usize>();
        let (instance, mut meter, mut sites) =
            (&mut self.instance, Meter::new(control), Vec::new());
        let is_all_required = !self.required.contains(&false);
        let (rules, mut cells) = (Rules::of(puzzle), Vec::new());
        self.has_rules = !rules.is_empty();
        instance.stock.extend(rules.stock_beside_pins());
        for &cell in &self.cells {
            meter.add(steps_per_cell)?;
            let entries = instance.sites.entries();
            if entries > SURELY_FITS
                && entries > (control.memory() / BYTES_PER_ENTRY * 2).min(3 << 30)
            {
                return Err(Limit::Memory);
            }

            let from_this_cell = self.form_of.len();
            for ((number, stencil), form) in (0..).zip(&stencils).zip(&self.forms) {
                if !stencil.fits(puzzle, site_at, cell, &mut sites) {
                    continue;
                }
                if self.has_rules {
                    cells.clear();
                    cells.extend(sites.iter().map(|&site| self.cells[site as usize]));
                    meter.add(cells.len())?;
                    if !rules.allow(form.piece, &cells) {
                        continue;
                    }
                }
                let is_repeat = |&last: &u32| {
                    let earlier = &self.forms[last as usize];
                    earlier.piece == form.piece && earlier.shape.cells() == form.shape.cells()
                };
                if form.has_lookalike
                    && !self.tells_colors
                    && self.form_of[from_this_cell..].last().is_some_and(is_repeat)
                {
                    continue;
                }
                if self.geometry.wraps() {
                    let colors = stencil.colors(cell).filter(|_| self.tells_colors);
                    if may_repeat[form.piece]
                        && !seen.insert((form.piece, sites.clone(), colors.clone()))
                    {
                        continue;
                    }
                    self.wrapped_colors
                        .extend(colors.map(|colors| (self.form_of.len() as u32, colors)));
                }
                let value = match worth {
                    Worth::OfPiece => {
                        puzzle.worth(&puzzle.pieces()[form.piece])
                            + puzzle
                                .value_of_cells(sites.iter().map(|&site| self.cells[site as usize]))
                    }
                    Worth::RequiredCells if is_all_required => sites.len() as u64,
                    Worth::RequiredCells => {
                        sites.iter().filter(|&&site| self.required[site as usize]).count() as u64
                    }
                };
                for &(offset, pattern) in &stencil.contacts {
                    sites.push(
                        self.cells.len() as u32 + self.contacts.number((cell + offset, pattern)),
                    );
                }
                sites[stencil.size()..].sort_unstable();
                // Round a narrow board, a piece can meet a contact from both sides.
                sites.dedup();
                if self.has_rules {
                    instance
                        .further
                        .set(instance.placements.len(), rules.draws(form.piece, &cells));
                }
                instance.sites.push(sites.iter().copied());
                instance.placements.push(instance::Placement {
                    value,
                    piece: form.piece as u32,
                    copies: 1,
                });
                self.form_of.push(number);
            }
        }
        let corners = self.contacts.met().iter().map(|(offset, _)| offset);
        instance.positions =
            self.cells.iter().chain(corners).map(|&cell| self.geometry.spot(cell)).collect();
        instance.site_count = instance.positions.len();
        Ok(())
    }
}

/// Splits groups of pieces that have the same forms, until the rules treat all of a group alike
/// wherever they lie. It lists no placement, since the pieces may be many.
pub(crate) fn alike_under_rules(
    puzzle: &Puzzle,
    groups: Vec<Vec<u32>>,
    control: &Control,
) -> Result<Vec<Vec<u32>>, Limit> {
    let rules = Rules::of(puzzle);
    if rules.is_empty() || groups.is_empty() {
        return Ok(groups);
    }
    let mut compiled = Compiled::without_placements(puzzle, Worth::OfPiece);
    let (site_at, mut sites) = (compiled.number_cells(puzzle), Vec::new());
    let (mut all, mut meter) = (Vec::new(), Meter::new(control));
    for group in groups {
        let (first, mut parts) = (group[0] as usize, vec![group]);
        for form in compiled.forms.iter().filter(|form| form.piece == first) {
            let stencil = Stencil::new(puzzle, &form.shape, &compiled.contacts);
            for &at in &compiled.cells {
                meter.add(stencil.size() * parts.iter().map(Vec::len).sum::<usize>())?;
                if !parts.is_empty() && stencil.fits(puzzle, &site_at, at, &mut sites) {
                    let cells = Vec::from_iter(sites.iter().map(|&it| compiled.cells[it as usize]));
                    let mut alike = BTreeMap::<_, Vec<u32>>::new();
                    for (part, pieces) in parts.iter().enumerate() {
                        for &piece in pieces {
                            let draws = || rules.draws(piece as usize, &cells);
                            let verdict = rules.allow(piece as usize, &cells).then(draws);
                            alike.entry((part, verdict)).or_default().push(piece);
                        }
                    }
                    parts = alike.into_values().filter(|part| part.len() > 1).collect();
                }
            }
        }
        all.extend(parts);
    }
    Ok(all)
}

/// For each piece, what its pins leave.
pub(crate) fn stock_beside_pins(puzzle: &Puzzle) -> Vec<Stock> {
    let mut pinned = foldhash::HashMap::<&str, u32>::default();
    puzzle.pins().iter().for_each(|pin| *pinned.entry(pin.piece()).or_default() += 1);
    let left = |piece: &Piece| {
        let used = pinned.get(piece.name()).copied().unwrap_or(0);
        Stock { least: piece.min_count(), most: piece.count() }.after(used)
    };
    puzzle.pieces().iter().map(left).collect()
}

pub(crate) fn worth(puzzle: &Puzzle, placements: &[Placement]) -> u64 {
    let worths: foldhash::HashMap<_, _> =
        puzzle.pieces().iter().map(|p| (p.name(), puzzle.worth(p))).collect();
    let each = placements.iter().filter_map(|placement| worths.get(placement.piece()));
    let bonus =
        puzzle.value_of_cells(placements.iter().flat_map(|placement| placement.cells()).copied());
    each.fold(bonus, |sum, &worth| worth.saturating_add(sum))
}
