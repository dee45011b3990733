//! Turns a puzzle with bonuses into a game. It has a separate placement for each way that a piece
//! can face, and that placement's value includes its bonuses with the pins.

use foldhash::HashMap;
use tilewright_engine::bonus::{Game, Prices};
use tilewright_engine::containers::Lists;
use tilewright_engine::instance::{Draw, Instance, Stock};
use tilewright_engine::run::{Control, Limit, Meter};
use tilewright_model::proof::{Bonuses, Step};
use tilewright_model::{Cell, Error, Placement, Puzzle, Subject};

use super::placements::{Compiled, Worth, worth};
use super::reach::{Reaches, owners, sorted};
use crate::run::Halt;

/// What a placement of the game takes in the searches, and each site of it or of its reach, or cell for a piece.
const BYTES_PER_PLACEMENT: usize = 200;
const BYTES_PER_ENTRY: usize = 16;

pub(crate) struct CompiledGame {
    pub game: Game,
    /// What the pins earn, among themselves too.
    pub pinned: i64,
    puzzle: Puzzle,
    compiled: Compiled,
    /// For each placement of the game, its number among the compiled ones, and which of their facings it is.
    origins: Vec<(u32, u32)>,
}

impl CompiledGame {
    /// Fails unless each pin says which way it faces, or can face only one.
    pub fn check_pins(puzzle: &Puzzle) -> Result<(), Error> {
        let reaches = Reaches::new(puzzle);
        let Some(index) = puzzle.pins().iter().position(|pin| reaches.of(pin).is_none()) else {
            return Ok(());
        };
        let (number, name) = (index + 1, puzzle.pins()[index].piece());
        let message = format!(
            "pin {number} ({name:?}) can face several ways: give it the cells of its `reach`"
        );
        Err(Error::about(Subject::Pin(index), message))
    }

    pub fn new(puzzle: &Puzzle, control: &Control) -> Result<Self, Halt> {
        let (compiled, reaches) =
            (Compiled::new(puzzle, Worth::OfPiece, control)?, Reaches::new(puzzle));
        let (plain, pieces, pins) = (&compiled.instance, puzzle.pieces(), puzzle.pins());
        let mut bonuses = vec![0; pieces.len() * pieces.len()];
        for (piece, row) in pieces.iter().zip(bonuses.chunks_mut(pieces.len())) {
            piece.bonus().for_each(|(name, amount)| row[reaches.numbers[name]] = amount);
        }
        let bonus = |earner: usize, giver: usize| i64::from(bonuses[earner * pieces.len() + giver]);
        let (pin_at, mut watchers) = (owners(pins), HashMap::<Cell, Vec<usize>>::default());
        for (index, pin) in pins.iter().enumerate() {
            reaches
                .of(pin)
                .into_iter()
                .flatten()
                .for_each(|cell| watchers.entry(cell).or_default().push(index));
        }
        let kind = |pin: usize| reaches.numbers[pins[pin].piece()];

        let mut instance = Instance {
            site_count: plain.site_count,
            stock: plain.stock.clone(),
            ..Instance::default()
        };
        let resource_at = add_cover(puzzle, &compiled.required, &mut instance.stock);
        let (mut values, mut reach, mut origins) = (Vec::new(), Lists::new(), Vec::new());
        let (mut numbers, mut meter) =
            (Vec::from_iter(plain.placement_numbers()), Meter::new(control));
        numbers.sort_by_key(|&number| plain.placements[number as usize].piece);
        for number in numbers {
            let (each, cells) =
                (plain.placements[number as usize], Vec::from_iter(compiled.cells_of(number)));
            let (piece, sites) = (each.piece as usize, &plain.sites[number]);
            let earners = sorted(cells.iter().filter_map(|cell| watchers.get(cell)).flatten());
            let given: i64 = earners.into_iter().map(|&pin| bonus(kind(pin), piece)).sum();
            for (reached, facing) in reaches.facings(piece, &cells).into_iter().zip(0..) {
                meter.add(10 * (cells.len() + reached.len()))?;
                let givers = sorted(reached.iter().filter_map(|cell| pin_at.get(cell)));
                values.push(
                    each.value as i64
                        + given
                        + givers.into_iter().map(|&pin| bonus(piece, kind(pin))).sum::<i64>(),
                );
                let covers = sites.iter().filter_map(|&site| *resource_at.get(site as usize)?);
                let covers = covers.map(|resource| Draw { resource, amount: 1 });
                instance
                    .further
                    .set(origins.len(), plain.further[number].iter().copied().chain(covers));
                instance.placements.push(each);
                instance.sites.push(sites.iter().copied());
                reach.push(reached.into_iter().filter_map(|cell| compiled.site_at(cell)));
                origins.push((number, facing));
            }
            let entries =
                instance.sites.entries() + reach.entries() + pieces.len() * compiled.cells.len();
            if origins.len() * BYTES_PER_PLACEMENT + entries * BYTES_PER_ENTRY > control.memory()
                || entries > i32::MAX as usize
            {
                return Err(Limit::Memory.into());
            }
        }

        let sizes = pieces.iter().map(|piece| piece.shape().cells().len() as u32).collect();
        let is_drawn = Vec::from_iter(pieces.iter().map(|piece| !piece.reach().is_empty()));
        let game = Game::new(
            instance,
            (values, reach),
            (compiled.cells.len(), sizes),
            (bonuses, &is_drawn),
        );
        let game = game.ok_or_else(|| {
            Error::new("the values or bonuses are too large for a board of this size: divide them")
        })?;
        let earned = reaches.with_earnings(pins);
        let pinned = worth(puzzle, pins) as i64
            + earned.iter().flat_map(Placement::earns).map(|it| i64::from(it.bonus)).sum::<i64>();
        Ok(Self { game, pinned, puzzle: puzzle.clone(), compiled, origins })
    }

    /// A legal layout in the game's numbers. A placement that does not say how it faces takes its first way.
    pub fn numbers_of(&self, placements: &[Placement]) -> Vec<u32> {
        let (reaches, at) = (Reaches::new(&self.puzzle), owners(placements));
        let firsts = HashMap::from_iter(
            self.origins.iter().zip(0u32..).filter(|(it, _)| it.1 == 0).map(|(it, n)| (it.0, n)),
        );
        let number = |plain: u32| {
            let placed =
                &placements[at[&self.compiled.cells_of(plain).next().expect("it has a cell")]];
            let facings = reaches.facings(reaches.numbers[placed.piece()], placed.cells());
            firsts[&plain] + facings.iter().position(|it| it == placed.reach()).unwrap_or(0) as u32
        };
        self.compiled.numbers_of(placements).into_iter().map(number).collect()
    }

    /// The pins and these placements of the game, each with what it earns.
    pub fn layout(&self, numbers: &[u32]) -> Vec<Placement> {
        let (reaches, pins) = (Reaches::new(&self.puzzle), self.puzzle.pins());
        let origins = sorted(numbers.iter().map(|&number| self.origins[number as usize]));
        let facing = |(index, placed): (usize, Placement)| {
            let reach = match index.checked_sub(pins.len()) {
                None => pins[index].reach().to_vec(),
                Some(at) => {
                    let mut all = reaches.facings(reaches.numbers[placed.piece()], placed.cells());
                    all.swap_remove(origins[at].1 as usize)
                }
            };
            placed.with_reach(reach)
        };
        let placed = self.compiled.with_pins(origins.iter().map(|origin| origin.0));
        reaches.with_earnings(&Vec::from_iter(placed.into_iter().enumerate().map(facing)))
    }

    /// The proof that no packing is worth more than `most`, for a search that began from these prices.
    pub fn step(&self, most: u64, prices: &Prices) -> Step {
        let priced =
            |all: &[i64]| Vec::from_iter((0..).zip(all.iter().copied()).filter(|it| it.1 != 0));
        let sites = self.compiled.named(&self.puzzle, None, |naming| {
            priced(&prices.sites)
                .into_iter()
                .map(|(site, price)| ((naming.site)(site), price))
                .collect()
        });
        let links = self.game.links.iter().zip(&prices.shares).filter(|(link, _)| link.is_mutual);
        let shares = links.map(|(link, &share)| (link.pieces[0], link.pieces[1], share)).collect();
        let (scale, resources) = (self.game.scale, priced(&prices.resources));
        Step::Bonuses(Bonuses { most, scale, sites, resources, shares }.into())
    }
}

/// Under `cover`, adds a resource for each required cell, and one for the optional cells that `max_holes`
/// wants covered. Gives the resource of each cell.
fn add_cover(puzzle: &Puzzle, required: &[bool], stock: &mut Vec<Stock>) -> Vec<Option<u32>> {
    let required = if puzzle.cover() { required } else { return Vec::new() };
    let optional = required.iter().filter(|&&is_required| !is_required).count() as u32;
    let wanted = puzzle.max_holes().and_then(|holes| optional.checked_sub(holes));
    let last = wanted.map(|_| (stock.len() + required.len()) as u32 - optional);
    let resource = |&is_required: &bool| {
        stock.extend(is_required.then_some(Stock { least: 1, most: None }));
        if is_required { Some(stock.len() as u32 - 1) } else { last }
    };
    let resource_at = required.iter().map(resource).collect();
    stock.extend(wanted.map(|least| Stock { least, most: None }));
    resource_at
}
