//! Tiling a large board block by block.
//!
//! Some pieces, such as the T-tetromino, tile a board only in ways that a search comes upon late,
//! and yet tile a small box at once. So the board is cut into boxes of one size, with larger ones
//! at the far sides, and each different block is searched alone, with an equal share of any stock.
//! Failure proves nothing.

use std::ops::ControlFlow;

use foldhash::HashMap;

use crate::containers::Lists;
use crate::instance::{Position, SitesByPosition, Stock};
use crate::run::Control;
use crate::tile::branch::Branch;
use crate::tile::cover::ExactCover;
use crate::tile::refute::at_a_glance;
use crate::tile::search::sparse::Walker;
use crate::tile::task::TileTask;

const MAX_SIDE: i32 = 30;
const MAX_VOLUME: i32 = 400;

/// Where each site is in its block, and whether it is required.
type Look = Vec<(Position, bool)>;
/// The piece and the sites of each copy, in the block's own numbers.
type BlockTiling = Vec<(u32, Vec<u32>)>;

pub struct Blocks<'a> {
    task: &'a TileTask<'a>,
    spots: SitesByPosition,
    starting: Lists,
}

impl<'a> Blocks<'a> {
    /// `None` where something ties the blocks together: a symmetry, spacing, a further resource or a cap on holes.
    pub fn new(task: &'a TileTask<'a>) -> Option<Self> {
        let instance = task.instance;
        let is_free = task.has_single_copies()
            && instance.site_count == task.area()
            && instance.stock.len() == task.sizes.len()
            && task.max_holes.is_none();
        is_free.then(|| Self {
            task,
            spots: SitesByPosition::new(instance.positions.iter().copied().zip(0..)),
            starting: instance.placements_by_first_site(),
        })
    }

    /// The placements of a tiling, if one is found in about `steps`.
    pub fn tile(&self, steps: u64, control: &Control) -> Option<Vec<u32>> {
        let sides = self.spots.size.map(|side| side.min(MAX_SIDE));
        let mut sizes: Vec<_> = points(sides).map(|last| last.map(|at| at + 1)).collect();
        sizes.retain(|size| size.iter().product::<i32>() <= MAX_VOLUME);
        sizes.sort_by_key(|size| size.iter().product::<i32>());
        let (control, mut known) = (control.phase(steps), HashMap::default());
        let mut sizes = sizes.into_iter().take_while(|_| control.check().is_ok());
        sizes.find_map(|size| self.tile_all(size, &mut known, steps / 16, &control))
    }

    /// Blocks that look alike are taken to be alike. Each placement is looked up all the same.
    fn tile_all(
        &self,
        usual: [i32; 3],
        known: &mut HashMap<Look, Option<BlockTiling>>,
        steps_each: u64,
        control: &Control,
    ) -> Option<Vec<u32>> {
        let (instance, board, axes) = (self.task.instance, self.spots.size, [0, 1, 2]);
        let blocks = axes.map(|axis| (board[axis] / usual[axis]) as u32).iter().product::<u32>();
        let share = |stock: &Stock| {
            let share = Stock {
                least: stock.least.div_ceil(blocks),
                most: stock.most.map(|most| most / blocks),
            };
            share.is_met_by(share.least).then_some(share)
        };
        let (stock, mut placed) =
            (instance.stock.iter().map(share).collect::<Option<Vec<_>>>()?, Vec::new());
        // With stock, a block's tiling holds for one size of share alone.
        if instance.limits_resources() {
            known.clear();
        }
        // The far corner first: its block is the odd one, and the likeliest to fail.
        for block in points(axes.map(|axis| board[axis] / usual[axis])).rev() {
            let corner = axes.map(|axis| block[axis] * usual[axis]);
            let rest = axes.map(|axis| board[axis] - corner[axis]);
            let size = axes
                .map(|axis| if rest[axis] < 2 * usual[axis] { rest[axis] } else { usual[axis] });
            let mut inside = self.spots.within(corner, size);
            inside.sort_unstable();
            control.spend(4 * inside.len() as u64 + 4).ok()?;
            let seen = |&(site, at): &(u32, Position)| {
                (axes.map(|axis| at[axis] - corner[axis]), self.task.required[site as usize])
            };
            let sites: Vec<_> = inside.iter().map(|&(site, _)| site).collect();
            let tiling = known.entry(inside.iter().map(seen).collect());
            for (piece, own) in tiling
                .or_insert_with(|| self.search(&sites, &stock, steps_each, control))
                .as_ref()?
            {
                let covered: Vec<_> = own.iter().map(|&site| sites[site as usize]).collect();
                placed.push(instance.find(&self.starting, *piece, &covered)?);
            }
        }
        Some(placed)
    }

    fn search(
        &self,
        sites: &[u32],
        stock: &[Stock],
        steps: u64,
        control: &Control,
    ) -> Option<BlockTiling> {
        let (task, whole) = (self.task, self.task.instance);
        let (mut inside, mut own_sites) = (Vec::new(), Lists::new());
        for &number in sites.iter().flat_map(|&site| &self.starting[site]) {
            let own =
                whole.sites[number].iter().map(|site| Some(sites.binary_search(site).ok()? as u32));
            if let Some(own) = own.collect::<Option<Vec<_>>>() {
                own_sites.push(own);
                inside.push(number);
            }
        }
        let positions = sites.iter().map(|&site| whole.positions[site as usize]).collect();
        let block = whole.moved(&inside, own_sites, positions, stock.to_vec());
        control.spend(400 + 4 * block.placements.len() as u64).ok()?;
        let required: Vec<_> = sites.iter().map(|&site| task.required[site as usize]).collect();
        let black = sites.iter().map(|&site| task.black[site as usize]).collect();
        let task = TileTask {
            instance: &block,
            required: &required,
            black,
            sizes: task.sizes.clone(),
            max_holes: None,
        };
        if at_a_glance(&task, control).ok()?.is_some() {
            return None;
        }
        let (cover, mut tiling) = (ExactCover::new(&task, control).ok()?, None);
        let mut keep = |placements: &[u32]| {
            let copy =
                |&n: &u32| Some((block.placements.get(n as usize)?.piece, block.sites[n].to_vec()));
            tiling = Some(placements.iter().filter_map(copy).collect());
            ControlFlow::Break(())
        };
        Walker::new(&cover).walk(&Branch::listing(&cover), &control.phase(steps), Some(&mut keep));
        tiling
    }
}

fn points([first, second, third]: [i32; 3]) -> impl DoubleEndedIterator<Item = [i32; 3]> {
    (0..first * second * third).map(move |n| [n / second % first, n % second, n / second / first])
}
