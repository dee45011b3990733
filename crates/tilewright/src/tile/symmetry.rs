//! The turns and reflections that carry a puzzle onto itself.
//!
//! One must keep the board's marks and colours and the pins, and carry each piece's forms onto
//! those of a piece with the same `count` and `min_count`. Among such pieces that are congruent,
//! the first goes to the first and the second to the second, so the motions form a group that
//! acts on sites, pieces and rows alike. Only generators are worked out from the geometry.

use foldhash::{HashMap, HashSet};

use super::problem::{Problem, pace};
use crate::control::Control;
use crate::geometry::{Placements, Transform, forms};
use crate::{Cell, Limit, Puzzle, Shape};

/// Where a transform sends the cell `[1, 2, 3]`, which tells it from every other.
pub(super) type Axes = [i32; 3];
pub(super) const UNMOVED: Axes = [1, 2, 3];

/// A symmetry, as the image of each site, piece and row of a problem.
pub(super) struct Motion {
    pub axes: Axes,
    pub sites: Vec<u32>,
    pub pieces: Vec<u32>,
    pub rows: Vec<u32>,
}

impl Motion {
    fn then(&self, next: &Self) -> Self {
        let chain = |one: &[u32], two: &[u32]| one.iter().map(|&at| two[at as usize]).collect();
        Self {
            axes: compose(self.axes, next.axes),
            sites: chain(&self.sites, &next.sites),
            pieces: chain(&self.pieces, &next.pieces),
            rows: chain(&self.rows, &next.rows),
        }
    }

    pub fn keeps_item(&self, item: usize) -> bool {
        match item.checked_sub(self.sites.len()) {
            None => self.sites[item] as usize == item,
            Some(piece) => self.pieces[piece] as usize == piece,
        }
    }
}

fn compose(first: Axes, second: Axes) -> Axes {
    second.map(|axis| axis.signum() * first[axis.unsigned_abs() as usize - 1])
}

/// The symmetries other than the identity.
#[derive(Default)]
pub(super) struct Group {
    pub motions: Vec<Motion>,
}

impl Group {
    pub fn new(
        puzzle: &Puzzle,
        list: &Placements,
        problem: &Problem,
        control: &Control,
    ) -> Result<Self, Limit> {
        let geometry = Geometry::new(puzzle, list, problem, control)?;
        let most_motions = control.memory() / 8 / (problem.row_count() + problem.item_count());
        let mut group = Self::default();
        for transform in Transform::all(puzzle.board().is_3d()) {
            if group.has(transform.cell(UNMOVED.into()).coordinates()) {
                continue;
            }
            group.motions.extend(geometry.motion(transform, control)?);
            while let Some(product) = group.missing_product() {
                control.spend(problem.row_count() as u64 / 8)?;
                group.motions.push(product);
                if group.motions.len() > most_motions {
                    return Err(Limit::Memory);
                }
            }
        }
        Ok(group)
    }

    /// The symmetries where they only save time: none for a puzzle too large to search in full.
    pub fn if_cheap(
        puzzle: &Puzzle,
        list: &Placements,
        problem: &Problem,
        control: &Control,
    ) -> Result<Self, Limit> {
        const MAX_ROWS: usize = 100_000;
        if problem.row_count() > MAX_ROWS {
            return Ok(Self::default());
        }
        Self::new(puzzle, list, problem, control)
    }

    pub fn order(&self) -> usize {
        self.motions.len() + 1
    }

    pub fn motion(&self, axes: Axes) -> Option<&Motion> {
        self.motions.iter().find(|motion| motion.axes == axes)
    }

    /// One motion of each conjugacy class, with the size of the class. Conjugates fix equally
    /// many tilings.
    pub fn classes(&self) -> Vec<(Axes, usize)> {
        let all = || self.motions.iter().map(|motion| motion.axes);
        let conjugate = |a, b| a == b || all().any(|by| compose(a, by) == compose(by, b));
        let mut classes: Vec<(Axes, usize)> = Vec::new();
        for axes in all() {
            match classes.iter_mut().find(|(first, _)| conjugate(*first, axes)) {
                Some((_, size)) => *size += 1,
                None => classes.push((axes, 1)),
            }
        }
        classes
    }

    fn has(&self, axes: Axes) -> bool {
        axes == UNMOVED || self.motion(axes).is_some()
    }

    fn missing_product(&self) -> Option<Motion> {
        let mut pairs =
            self.motions.iter().rev().flat_map(|a| self.motions.iter().map(move |b| (a, b)));
        pairs.find(|(a, b)| !self.has(compose(a.axes, b.axes))).map(|(a, b)| a.then(b))
    }
}

/// What makes pieces interchangeable: their forms, `count` and `min_count`.
type Kind = (Vec<Shape>, Option<u32>, u32);

/// The image of each piece, the holes last, and of each listed form.
type Images = (Vec<u32>, Vec<usize>);

struct Geometry<'a> {
    puzzle: &'a Puzzle,
    list: &'a Placements,
    problem: &'a Problem,
    /// The lowest and highest corner of the box round the free cells.
    corners: [Cell; 2],
    kinds: HashMap<Kind, Vec<usize>>,
}

impl<'a> Geometry<'a> {
    fn new(
        puzzle: &'a Puzzle,
        list: &'a Placements,
        problem: &'a Problem,
        control: &Control,
    ) -> Result<Self, Limit> {
        let mut kinds = HashMap::<Kind, Vec<usize>>::default();
        for (index, piece) in puzzle.pieces().iter().enumerate() {
            control.check()?;
            let forms = forms(piece, puzzle.board().is_3d());
            kinds.entry((forms, piece.count(), piece.min_count())).or_default().push(index);
        }
        Ok(Self { puzzle, list, problem, corners: corners(puzzle.board().free_cells()), kinds })
    }

    fn motion(&self, transform: Transform, control: &Control) -> Result<Option<Motion>, Limit> {
        let (board, list, problem) = (self.puzzle.board(), self.list, self.problem);
        let shift = self.corners[0] - corners(self.corners.map(|cell| transform.cell(cell)))[0];
        let image = |cell: Cell| transform.cell(cell) + shift;
        let look = |cell: Cell| (board.mark(cell), board.color(cell));
        control.check()?;
        if !board.free_cells().all(|cell| look(cell) == look(image(cell))) {
            return Ok(None);
        }
        let Some((pieces, forms)) = self.pieces_and_forms(transform, control)? else {
            return Ok(None);
        };
        if !self.keeps_pins(&pieces, image) {
            return Ok(None);
        }
        let listed_sites = self.sites(image, control)?;
        let mut sites = vec![0; listed_sites.len()];
        for (from, &to) in listed_sites.iter().enumerate() {
            sites[problem.site_of[from] as usize] = problem.site_of[to as usize];
        }
        let mut rows = self.placements(&listed_sites, &forms, control)?;
        // A hole is the last row of its site.
        let hole_at = |site: u32| problem.rows(site as usize).last().copied();
        let holes = list.len() as u32..problem.row_count() as u32;
        rows.extend(holes.filter_map(|hole| hole_at(sites[problem.sites(hole)[0] as usize])));
        let axes = transform.cell(UNMOVED.into()).coordinates();
        Ok(Some(Motion { axes, sites, pieces, rows }))
    }

    fn pieces_and_forms(
        &self,
        transform: Transform,
        control: &Control,
    ) -> Result<Option<Images>, Limit> {
        let mut pieces: Vec<u32> = (0..self.problem.stock.len() as u32).collect();
        let mut form_images = vec![0; self.list.forms.len()];
        let listed = |piece: usize| self.list.forms.partition_point(|form| form.piece < piece);
        for ((forms, count, min_count), members) in &self.kinds {
            control.check()?;
            let moved = forms.iter().map(|form| transform.shape(form));
            let mut moved: Vec<(Shape, usize)> = moved.zip(0..).collect();
            moved.sort_unstable();
            let (shapes, sources): (Vec<_>, Vec<_>) = moved.into_iter().unzip();
            let twins = self.kinds.get(&(shapes, *count, *min_count));
            let Some(twins) = twins.filter(|twins| twins.len() == members.len()) else {
                return Ok(None);
            };
            for (&piece, &twin) in members.iter().zip(twins) {
                pieces[piece] = twin as u32;
                let own_forms = &mut form_images[listed(piece)..listed(piece + 1)];
                for (&source, target) in sources.iter().zip(listed(twin)..).take(own_forms.len()) {
                    own_forms[source] = target;
                }
            }
        }
        Ok(Some((pieces, form_images)))
    }

    fn keeps_pins(&self, pieces: &[u32], image: impl Fn(Cell) -> Cell) -> bool {
        let names = self.puzzle.pieces().iter().map(|piece| piece.name());
        let twin_name = |&twin: &u32| self.puzzle.pieces().get(twin as usize).map(|p| p.name());
        let twins: HashMap<_, _> = names.zip(pieces.iter().filter_map(twin_name)).collect();
        let pins = self.puzzle.pins();
        let pinned: HashSet<_> = pins.iter().map(|pin| (pin.piece(), pin.cells())).collect();
        pins.iter().all(|pin| {
            let mut cells: Vec<_> = pin.cells().iter().map(|&cell| image(cell)).collect();
            cells.sort_unstable();
            pinned.contains(&(twins[pin.piece()], &cells[..]))
        })
    }

    /// The image of each site, in the numbering of the placements.
    fn sites(&self, image: impl Fn(Cell) -> Cell, control: &Control) -> Result<Vec<u32>, Limit> {
        let list = self.list;
        let contacts = list.cells.len()..list.site_count();
        // The sum of its cells tells a contact from every other.
        let sum = |site, image: &dyn Fn(Cell) -> Cell| {
            list.contact_cells(site).fold(Cell::default(), |sum, cell| sum + image(cell))
        };
        let contact_at: HashMap<_, _> =
            contacts.map(|site| (sum(site, &|cell| cell), site)).collect();
        (0..list.site_count())
            .map(|site| {
                pace(control, site)?;
                Ok(match list.cells.get(site) {
                    Some(&cell) => list.cells.partition_point(|&other| other < image(cell)),
                    None => contact_at[&sum(site, &image)],
                } as u32)
            })
            .collect()
    }

    fn placements(
        &self,
        sites: &[u32],
        forms: &[usize],
        control: &Control,
    ) -> Result<Vec<u32>, Limit> {
        let list = self.list;
        let keys: Vec<_> =
            (0..list.len()).map(|at| (list.sites(at)[0], list.form(at) as u32)).collect();
        (0..list.len())
            .map(|placement| {
                pace(control, placement)?;
                let moved = list.sites(placement).iter().map(|&site| sites[site as usize]);
                let key = (moved.fold(u32::MAX, u32::min), forms[list.form(placement)] as u32);
                Ok(keys.binary_search(&key).expect("a symmetry carries placements to placements")
                    as u32)
            })
            .collect()
    }
}

fn corners(cells: impl IntoIterator<Item = Cell>) -> [Cell; 2] {
    let bounds =
        cells.into_iter().map(|cell| [cell.coordinates(); 2]).reduce(|[low, high], [at, _]| {
            [[0, 1, 2].map(|i| low[i].min(at[i])), [0, 1, 2].map(|i| high[i].max(at[i]))]
        });
    bounds.unwrap_or_default().map(Cell::from)
}
