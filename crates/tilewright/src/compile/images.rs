//! Turns a motion of the cells into a symmetry of the instance, if it is one.
//!
//! The motion must preserve the board's marks, its colours and the pins. It must also map each
//! piece's forms onto those of a piece with the same `count` and `min_count`. That makes it only a
//! candidate. It is a symmetry if every site, placement and resource of the instance has an image,
//! whichever rules made them.

use std::cell::OnceCell;
use std::hash::BuildHasher;

use foldhash::quality::FixedState;
use foldhash::{HashMap, HashSet};
use tilewright_engine::instance::{Draw, NONE, Symmetry};
use tilewright_engine::run::{Control, Limit, Meter};
use tilewright_model::grid::{Motion, Turn};

use super::placements::Compiled;
use super::slides::walls;
use crate::{Cell, Puzzle, Shape};

/// What pieces must share to be interchangeable: their forms, `count`, `min_count` and groups.
type Kind = (Vec<Shape>, Option<u32>, u32, Vec<[u32; 2]>);
/// What tells placements apart: the piece, the sites and the colours.
type Key<'a> = (u32, &'a [u32], Option<&'a [u8]>);

pub(super) struct Images<'a> {
    puzzle: &'a Puzzle,
    compiled: &'a Compiled,
    kinds: HashMap<Kind, Vec<usize>>,
    /// The cells of a container, which pieces cannot slide through.
    walls: Vec<Cell>,
    numbers: OnceCell<HashMap<Key<'a>, u32>>,
}

impl<'a> Images<'a> {
    /// If pieces are to slide, a symmetry also keeps the walls, and the groups that may stay together.
    pub fn new(
        puzzle: &'a Puzzle,
        compiled: &'a Compiled,
        for_sliding: bool,
        control: &Control,
    ) -> Result<Self, Limit> {
        let mut kinds = HashMap::<Kind, Vec<usize>>::default();
        for (index, piece) in puzzle.pieces().iter().enumerate() {
            control.check()?;
            let forms = puzzle.geometry().forms(piece);
            let groups = if for_sliding { piece.groups().to_vec() } else { Vec::new() };
            kinds.entry((forms, piece.count(), piece.min_count(), groups)).or_default().push(index);
        }
        let walls = if for_sliding { walls(puzzle) } else { Vec::new() };
        Ok(Self { puzzle, compiled, kinds, walls, numbers: OnceCell::new() })
    }

    pub fn symmetry(&self, motion: Motion, control: &Control) -> Result<Option<Symmetry>, Limit> {
        let (board, geometry) = (self.puzzle.board(), self.puzzle.geometry());
        let image = |cell: Cell| geometry.image(motion, cell);
        let look = |cell: Cell| (board.mark(cell), board.color(cell));
        let changed = board.free_cells().position(|cell| look(cell) != look(image(cell)));
        control.spend(changed.unwrap_or(0) as u64)?;
        if changed.is_some()
            || self.walls.iter().any(|&it| self.walls.binary_search(&image(it)).is_err())
        {
            return Ok(None);
        }
        let Some(pairs) = self.paired_kinds(motion.turn, control)? else { return Ok(None) };
        let sites = self.compiled.site_images(motion);
        control.spend(sites.len() as u64)?;
        let pieces = self.pieces(&pairs, &sites);
        if sites.contains(&NONE) || !self.keeps_pins(&pieces, image) {
            return Ok(None);
        }
        let placements = self.placements(&sites, &pieces, &mut Meter::new(control))?;
        Ok(placements
            .and_then(|it| Symmetry::completed(&self.compiled.instance, sites, pieces, it)))
    }

    /// The pieces of each kind, with those of the kind that it turns into.
    fn paired_kinds(
        &self,
        turn: Turn,
        control: &Control,
    ) -> Result<Option<Vec<[&[usize]; 2]>>, Limit> {
        let mut pairs = Vec::new();
        for (kind, members) in &self.kinds {
            control.spend((kind.0.len() * kind.0[0].cells().len()) as u64)?;
            let mut image = kind.clone();
            image.0.iter_mut().for_each(|form| *form = self.puzzle.geometry().turned(turn, form));
            image.0.sort_unstable();
            match self.kinds.get(&image) {
                Some(twins) if twins.len() == members.len() => pairs.push([&members[..], twins]),
                _ => return Ok(None),
            }
        }
        Ok(Some(pairs))
    }

    /// A piece goes to one whose placements look like the images of its own. Among several such, the
    /// first goes to the first and the second to the second, so that the symmetries form a group.
    fn pieces(&self, pairs: &[[&[usize]; 2]], sites: &[u32]) -> Vec<u32> {
        let looks = [self.looks(|site| sites[site as usize]), self.looks(|site| site)];
        let mut pieces = vec![NONE; self.puzzle.pieces().len()];
        for pair in pairs {
            let [members, twins] = [0, 1].map(|side| {
                let mut pieces = pair[side].to_vec();
                pieces.sort_by_key(|&piece| looks[side][piece]);
                pieces
            });
            members.into_iter().zip(twins).for_each(|(piece, twin)| pieces[piece] = twin as u32);
        }
        pieces
    }

    /// For each piece, a hash of its placements once their sites have moved, whatever their order.
    fn looks(&self, moved: impl Fn(u32) -> u32) -> Vec<u64> {
        let (instance, hasher) = (&self.compiled.instance, FixedState::default());
        let mut looks = vec![0u64; self.puzzle.pieces().len()];
        if self.compiled.has_rules {
            for (each, number) in instance.placements.iter().zip(0..) {
                let drawn =
                    |it: &Draw| hasher.hash_one((instance.stock[it.resource as usize], it.amount));
                let sites = instance.sites[number].iter().map(|&site| hasher.hash_one(moved(site)));
                let parts = sites.chain(instance.further[number].iter().map(drawn));
                let look = &mut looks[each.piece as usize];
                *look = look.wrapping_add(hasher.hash_one(parts.fold(0, u64::wrapping_add)));
            }
        }
        looks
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

    /// `None` if some placement has no image.
    fn placements(
        &self,
        sites: &[u32],
        pieces: &[u32],
        meter: &mut Meter<'_>,
    ) -> Result<Option<Vec<u32>>, Limit> {
        let (compiled, instance) = (self.compiled, &self.compiled.instance);
        let piece = |number: u32| instance.placements[number as usize].piece;
        let key = |number| (piece(number), &instance.sites[number], compiled.colors_of(number));
        let by_key = || instance.placement_numbers().map(|it| (key(it), it)).collect();
        let (numbers, mut moved) = (self.numbers.get_or_init(by_key), Vec::new());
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
            let key = (pieces[piece(number) as usize], &moved[..], colors.as_deref());
            Ok(numbers.get(&key).copied())
        };
        instance.placement_numbers().map(image).collect()
    }
}
