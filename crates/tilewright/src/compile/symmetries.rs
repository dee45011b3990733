//! The turns, reflections and shifts round the board that carry a puzzle onto itself.
//!
//! One must keep the board's marks and colours and the pins, and carry each piece's forms onto
//! those of a piece with the same `count` and `min_count`. Among such pieces that are congruent,
//! the first goes to the first and the second to the second, so the symmetries form a group that
//! acts on sites, pieces and placements alike. Only generators are worked out from the geometry.

use foldhash::{HashMap, HashSet};
use tilewright_engine::instance::Symmetry;
use tilewright_engine::run::{Control, Limit, Meter};
use tilewright_engine::tile::ExactCover;
use tilewright_model::grid::{Geometry, Motion, Turn};

use super::orbits::Orbits;
use super::placements::Compiled;
use crate::{Cell, Puzzle, Shape};

/// What checkpoints call a symmetry: the [name](Turn::name) of its turn, and its shift if the board wraps.
pub(crate) type SymmetryName = ([i32; 3], Option<Cell>);

#[derive(Clone, Copy, PartialEq)]
enum Wanted {
    Turns,
    All,
    KeepingGroups,
}

/// The symmetries other than the identity, in the numbers of an exact cover.
pub(crate) struct Group {
    pub symmetries: Vec<Symmetry>,
    /// The motion of each, and their numbers by that.
    motions: Vec<Motion>,
    numbers: HashMap<Motion, usize>,
    generators: Vec<usize>,
    geometry: Geometry,
}

impl Group {
    /// Under a forced symmetry, those that keep it.
    pub fn new(orbits: &Orbits, cover: &ExactCover, control: &Control) -> Result<Self, Limit> {
        Self::find(orbits, cover, Wanted::All, control)
    }

    /// Those that also keep the groups in which pieces may stay together.
    pub fn keeping_groups(
        orbits: &Orbits,
        cover: &ExactCover,
        control: &Control,
    ) -> Result<Self, Limit> {
        Self::find(orbits, cover, Wanted::KeepingGroups, control)
    }

    /// The symmetries where they only save time: no shifts, and none for a puzzle too large to search in full.
    pub fn if_cheap(orbits: &Orbits, cover: &ExactCover, control: &Control) -> Result<Self, Limit> {
        const MAX_PLACEMENTS: usize = 100_000;
        if cover.placement_count() > MAX_PLACEMENTS {
            return Ok(Self::trivial(orbits.puzzle.geometry()));
        }
        Self::find(orbits, cover, Wanted::Turns, control)
    }

    pub fn order(&self) -> usize {
        self.motions.len() + 1
    }

    pub fn named(&self, name: SymmetryName) -> Option<&Symmetry> {
        Some(&self.symmetries[self.motions.iter().position(|&motion| self.name(motion) == name)?])
    }

    /// One symmetry of each conjugacy class, with the size of the class. Conjugates fix equally many
    /// tilings.
    pub fn classes(&self) -> Vec<(SymmetryName, usize)> {
        let then = |a, b| self.geometry.then(a, b);
        let with_inverse = |&number: &usize| {
            let by = self.motions[number];
            (
                by,
                self.motions
                    .iter()
                    .copied()
                    .find(|&other| then(by, other) == Motion::NONE)
                    .expect("it is a group"),
            )
        };
        let generators: Vec<_> = self.generators.iter().map(with_inverse).collect();
        let (mut seen, mut classes) = (HashSet::default(), Vec::new());
        for &first in &self.motions {
            let (mut fresh, before) = (vec![first], seen.len());
            while let Some(motion) = fresh.pop() {
                if seen.insert(motion) {
                    fresh.extend(generators.iter().map(|&(by, back)| then(then(back, motion), by)));
                }
            }
            classes.extend((seen.len() > before).then(|| (self.name(first), seen.len() - before)));
        }
        classes
    }

    fn name(&self, motion: Motion) -> SymmetryName {
        (motion.turn.name(), self.geometry.wraps().then_some(motion.shift))
    }

    fn trivial(geometry: Geometry) -> Self {
        let (symmetries, motions, numbers, generators) = Default::default();
        Self { symmetries, motions, numbers, generators, geometry }
    }

    fn find(
        orbits: &Orbits,
        cover: &ExactCover,
        wanted: Wanted,
        control: &Control,
    ) -> Result<Self, Limit> {
        let (board, geometry) = (orbits.puzzle.board(), orbits.puzzle.geometry());
        let (finder, forced) = (
            Finder::new(&orbits.puzzle, &orbits.compiled, wanted, control)?,
            orbits.motion.unwrap_or(Motion::NONE),
        );
        let powers =
            std::iter::successors(Some(forced), |&power| Some(geometry.then(power, forced)));
        let powers: Vec<_> = powers.take(forced.turn.order()).collect();
        let keeps_forced = |&motion: &Motion| {
            powers
                .iter()
                .any(|&power| geometry.then(forced, motion) == geometry.then(motion, power))
        };
        let mut group = Self::trivial(geometry);
        for turn in geometry.turns() {
            let motions: Vec<_> = match board
                .free_cells()
                .next()
                .filter(|_| geometry.wraps() && wanted != Wanted::Turns)
            {
                Some(first) => {
                    board.free_cells().filter_map(|to| geometry.taking(turn, first, to)).collect()
                }
                None if group.motions.iter().any(|motion| motion.turn == turn) => continue,
                None => geometry.about_centre(turn, board.free_cells()).into_iter().collect(),
            };
            for motion in motions.into_iter().filter(keeps_forced) {
                if let Some(found) = (!group.has(motion))
                    .then(|| finder.symmetry(motion, control))
                    .transpose()?
                    .flatten()
                {
                    let whole = &orbits.compiled.instance;
                    let found = orbits
                        .quotient()
                        .into_iter()
                        .fold(found, |found, it| it.on_orbits(whole, found));
                    group.add_generator(motion, cover.adopt(found), control)?;
                }
            }
        }
        Ok(group)
    }

    fn has(&self, motion: Motion) -> bool {
        motion == Motion::NONE || self.numbers.contains_key(&motion)
    }

    /// Adds all its products with the others too.
    fn add_generator(
        &mut self,
        motion: Motion,
        symmetry: Symmetry,
        control: &Control,
    ) -> Result<(), Limit> {
        self.generators.push(self.motions.len());
        self.add(motion, symmetry, control)?;
        let mut next = 0;
        while let Some(&first) = self.motions.get(next) {
            for generator in self.generators.clone() {
                let product = self.geometry.then(first, self.motions[generator]);
                if !self.has(product) {
                    self.add(
                        product,
                        self.symmetries[next].then(&self.symmetries[generator]),
                        control,
                    )?;
                }
            }
            next += 1;
        }
        Ok(())
    }

    fn add(&mut self, motion: Motion, symmetry: Symmetry, control: &Control) -> Result<(), Limit> {
        let entries = symmetry.placements.len() + symmetry.sites.len() + symmetry.pieces.len();
        self.numbers.insert(motion, self.motions.len());
        self.motions.push(motion);
        self.symmetries.push(symmetry);
        control.spend(entries as u64 / 8)?;
        if self.motions.len() * 8 * entries > control.memory() {
            Err(Limit::Memory)
        } else {
            Ok(())
        }
    }
}

/// What makes pieces interchangeable: their forms, `count`, `min_count` and groups.
type Kind = (Vec<Shape>, Option<u32>, u32, Vec<[u32; 2]>);

/// Works out what a motion does to a puzzle.
struct Finder<'a> {
    puzzle: &'a Puzzle,
    compiled: &'a Compiled,
    kinds: HashMap<Kind, Vec<usize>>,
}

impl<'a> Finder<'a> {
    fn new(
        puzzle: &'a Puzzle,
        compiled: &'a Compiled,
        wanted: Wanted,
        control: &Control,
    ) -> Result<Self, Limit> {
        let mut kinds = HashMap::<Kind, Vec<usize>>::default();
        for (index, piece) in puzzle.pieces().iter().enumerate() {
            control.check()?;
            let forms = puzzle.geometry().forms(piece);
            let groups =
                if wanted == Wanted::KeepingGroups { piece.groups().to_vec() } else { Vec::new() };
            kinds.entry((forms, piece.count(), piece.min_count(), groups)).or_default().push(index);
        }
        Ok(Self { puzzle, compiled, kinds })
    }

    fn symmetry(&self, motion: Motion, control: &Control) -> Result<Option<Symmetry>, Limit> {
        let (board, geometry) = (self.puzzle.board(), self.puzzle.geometry());
        let image = |cell: Cell| geometry.image(motion, cell);
        let look = |cell: Cell| (board.mark(cell), board.color(cell));
        let changed = board.free_cells().position(|cell| look(cell) != look(image(cell)));
        control.spend(changed.unwrap_or(0) as u64)?;
        if changed.is_some() {
            return Ok(None);
        }
        let Some(pieces) =
            self.pieces(motion.turn, control)?.filter(|it| self.keeps_pins(it, image))
        else {
            return Ok(None);
        };
        let sites = self.compiled.site_images(motion);
        let placements = self.placements(&sites, &pieces, &mut Meter::new(control))?;
        Ok(Some(Symmetry { sites, pieces, placements }))
    }

    fn pieces(&self, turn: Turn, control: &Control) -> Result<Option<Vec<u32>>, Limit> {
        let mut pieces: Vec<u32> = (0..self.puzzle.pieces().len() as u32).collect();
        for (kind, members) in &self.kinds {
            control.spend((kind.0.len() * kind.0[0].cells().len()) as u64)?;
            let mut image = kind.clone();
            image.0.iter_mut().for_each(|form| *form = self.puzzle.geometry().turned(turn, form));
            image.0.sort_unstable();
            let Some(twins) = self.kinds.get(&image).filter(|twins| twins.len() == members.len())
            else {
                return Ok(None);
            };
            members.iter().zip(twins).for_each(|(&piece, &twin)| pieces[piece] = twin as u32);
        }
        Ok(Some(pieces))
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
        pieces: &[u32],
        meter: &mut Meter<'_>,
    ) -> Result<Vec<u32>, Limit> {
        let (compiled, instance) = (self.compiled, &self.compiled.instance);
        let piece = |number: u32| instance.placements[number as usize].piece;
        let key = |number| (piece(number), &instance.sites[number], compiled.colors_of(number));
        let numbers: HashMap<_, _> = instance.placement_numbers().map(|it| (key(it), it)).collect();
        let mut moved = Vec::new();
        let image = |number| {
            meter.add(8)?;
            moved.clear();
            moved.extend(instance.sites[number].iter().map(|&site| sites[site as usize]));
            let colors = compiled.colors_of(number).map(|colors| {
                let mut colored: Vec<_> = moved.iter().zip(colors).collect();
                colored.sort_unstable();
                Vec::from_iter(colored.into_iter().map(|(_, &color)| color))
            });
            moved.sort_unstable();
            Ok(numbers[&(pieces[piece(number) as usize], &moved[..], colors.as_deref())])
        };
        instance.placement_numbers().map(image).collect()
    }
}
