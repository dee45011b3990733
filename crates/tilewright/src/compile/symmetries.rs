//! The turns and reflections that carry a puzzle onto itself.
//!
//! One must keep the board's marks and colours and the pins, and carry each piece's forms onto
//! those of a piece with the same `count` and `min_count`. Among such pieces that are congruent,
//! the first goes to the first and the second to the second, so the symmetries form a group that
//! acts on sites, pieces and placements alike. Only generators are worked out from the geometry.

use foldhash::{HashMap, HashSet};
use tilewright_engine::instance::Symmetry;
use tilewright_engine::run::{Control, Limit, Meter};
use tilewright_engine::tile::ExactCover;
use tilewright_model::grid::Turn;

use super::orbits::Orbits;
use super::placements::Compiled;
use crate::{Cell, Puzzle, Shape};

/// The symmetries other than the identity, in the numbers of an exact cover.
#[derive(Default)]
pub(crate) struct Group {
    pub symmetries: Vec<Symmetry>,
    /// The turn of each.
    turns: Vec<Turn>,
}

impl Group {
    /// Under a forced symmetry, those that keep it.
    pub fn new(orbits: &Orbits, cover: &ExactCover, control: &Control) -> Result<Self, Limit> {
        let (puzzle, forced) =
            (&orbits.puzzle, orbits.motion.map_or(Turn::NONE, |motion| motion.turn));
        let geometry = Geometry::new(puzzle, &orbits.compiled, control)?;
        let powers: Vec<_> = std::iter::successors(Some(forced), |power| Some(power.then(forced)))
            .take(forced.order())
            .collect();
        let keeps_forced =
            |turn: &Turn| powers.iter().any(|&power| forced.then(*turn) == turn.then(power));
        let adopt = |found| {
            cover.adopt(
                orbits
                    .quotient()
                    .into_iter()
                    .fold(found, |found, it| it.on_orbits(&orbits.compiled.instance, found)),
            )
        };
        let bytes_each = 8 * (cover.placement_count() + cover.item_count());
        let mut group = Self::default();
        for turn in puzzle.grid().turns().into_iter().filter(keeps_forced) {
            if group.has(turn) {
                continue;
            }
            let mut next = geometry.symmetry(turn, control)?.map(|found| (turn, adopt(found)));
            while let Some((turn, symmetry)) = next {
                group.turns.push(turn);
                group.symmetries.push(symmetry);
                control.spend(cover.placement_count() as u64 / 8)?;
                if group.turns.len() * bytes_each > control.memory() {
                    return Err(Limit::Memory);
                }
                next = group.missing_product();
            }
        }
        Ok(group)
    }

    /// The symmetries where they only save time: none for a puzzle too large to search in full.
    pub fn if_cheap(orbits: &Orbits, cover: &ExactCover, control: &Control) -> Result<Self, Limit> {
        const MAX_PLACEMENTS: usize = 100_000;
        if cover.placement_count() > MAX_PLACEMENTS {
            return Ok(Self::default());
        }
        Self::new(orbits, cover, control)
    }

    pub fn order(&self) -> usize {
        self.turns.len() + 1
    }

    /// The symmetry whose turn has this [name](Turn::name).
    pub fn named(&self, name: [i32; 3]) -> Option<&Symmetry> {
        Some(&self.symmetries[self.turns.iter().position(|turn| turn.name() == name)?])
    }

    /// One turn of each conjugacy class, with the size of the class. Conjugates fix equally many
    /// tilings.
    pub fn classes(&self) -> Vec<(Turn, usize)> {
        let conjugate =
            |a: Turn, b| a == b || self.turns.iter().any(|&by| a.then(by) == by.then(b));
        let mut classes: Vec<(Turn, usize)> = Vec::new();
        for &turn in &self.turns {
            match classes.iter_mut().find(|(first, _)| conjugate(*first, turn)) {
                Some((_, size)) => *size += 1,
                None => classes.push((turn, 1)),
            }
        }
        classes
    }

    fn has(&self, turn: Turn) -> bool {
        turn == Turn::NONE || self.turns.contains(&turn)
    }

    fn missing_product(&self) -> Option<(Turn, Symmetry)> {
        let all = || self.turns.iter().zip(&self.symmetries);
        let mut pairs = all().rev().flat_map(|a| all().map(move |b| (a.0.then(*b.0), a.1, b.1)));
        pairs.find(|&(turn, ..)| !self.has(turn)).map(|(turn, a, b)| (turn, a.then(b)))
    }
}

/// What makes pieces interchangeable: their forms, `count` and `min_count`.
type Kind = (Vec<Shape>, Option<u32>, u32);

/// The image of each piece and of each listed form.
type Images = (Vec<u32>, Vec<usize>);

struct Geometry<'a> {
    puzzle: &'a Puzzle,
    compiled: &'a Compiled,
    kinds: HashMap<Kind, Vec<usize>>,
}

impl<'a> Geometry<'a> {
    fn new(puzzle: &'a Puzzle, compiled: &'a Compiled, control: &Control) -> Result<Self, Limit> {
        let mut kinds = HashMap::<Kind, Vec<usize>>::default();
        for (index, piece) in puzzle.pieces().iter().enumerate() {
            control.check()?;
            let forms = puzzle.grid().forms(piece);
            kinds.entry((forms, piece.count(), piece.min_count())).or_default().push(index);
        }
        Ok(Self { puzzle, compiled, kinds })
    }

    fn symmetry(&self, turn: Turn, control: &Control) -> Result<Option<Symmetry>, Limit> {
        let (board, grid) = (self.puzzle.board(), self.puzzle.grid());
        let Some(motion) = grid.about_centre(turn, board) else { return Ok(None) };
        let image = |cell: Cell| grid.moved(motion, cell);
        let look = |cell: Cell| (board.mark(cell), board.color(cell));
        control.check()?;
        if !board.free_cells().all(|cell| look(cell) == look(image(cell))) {
            return Ok(None);
        }
        let Some((pieces, forms)) = self.pieces_and_forms(turn, control)? else {
            return Ok(None);
        };
        if !self.keeps_pins(&pieces, image) {
            return Ok(None);
        }
        let sites = self.compiled.site_images(image);
        let placements = self.placements(&sites, &forms, &mut Meter::new(control))?;
        Ok(Some(Symmetry { sites, pieces, placements }))
    }

    fn pieces_and_forms(&self, turn: Turn, control: &Control) -> Result<Option<Images>, Limit> {
        let mut pieces: Vec<u32> = (0..self.puzzle.pieces().len() as u32).collect();
        let mut form_images = vec![0; self.compiled.forms.len()];
        let listed = |piece: usize| self.compiled.forms.partition_point(|form| form.piece < piece);
        for ((forms, count, min_count), members) in &self.kinds {
            control.check()?;
            let moved = forms.iter().map(|form| self.puzzle.grid().turned(turn, form));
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

    fn placements(
        &self,
        sites: &[u32],
        forms: &[usize],
        meter: &mut Meter<'_>,
    ) -> Result<Vec<u32>, Limit> {
        let (compiled, instance) = (self.compiled, &self.compiled.instance);
        let key = |number| (instance.sites[number][0], compiled.form(number) as u32);
        let keys: Vec<_> = instance.placement_numbers().map(key).collect();
        let image = |number| {
            meter.add(1)?;
            let moved = instance.sites[number].iter().map(|&site| sites[site as usize]);
            let key = (moved.fold(u32::MAX, u32::min), forms[compiled.form(number)] as u32);
            Ok(keys.binary_search(&key).expect("a symmetry carries placements to placements")
                as u32)
        };
        instance.placement_numbers().map(image).collect()
    }
}
