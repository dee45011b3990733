//! The textbook solution of BOARDCOVER2, as a baseline for `tilewright judge boardcover2`.
//!
//! At the first open cell it starts a block or gives the cell up, and it turns back when the open
//! cells could not hold enough blocks to beat the best so far.
//!
//!     cargo run --release --example backtracking < input.txt

use std::convert::Infallible;
use std::error::Error;
use std::io::{self, Read};

use tilewright::Puzzle;
use tilewright_check::for_each_placement;
use tilewright_format::{boardcover2_cases, decode};

struct Search {
    /// The placements that start on each cell, as masks of cells.
    starting_at: Vec<Vec<u128>>,
    block_size: u32,
    best: u32,
}

impl Search {
    fn extend(&mut self, open: u128, placed: u32) {
        self.best = self.best.max(placed);
        if placed + open.count_ones() / self.block_size <= self.best {
            return;
        }
        let cell = open.trailing_zeros() as usize;
        for index in 0..self.starting_at[cell].len() {
            let block = self.starting_at[cell][index];
            if open & block == block {
                self.extend(open & !block, placed + 1);
            }
        }
        self.extend(open & (open - 1), placed);
    }
}

fn most_blocks(puzzle: &Puzzle) -> Result<u32, &'static str> {
    let free: Vec<_> = puzzle.board().free_cells().collect();
    if free.len() > 128 {
        return Err("the baseline takes boards of at most 128 free cells");
    }
    let mut starting_at = vec![Vec::new(); free.len()];
    let Ok(()) = for_each_placement(puzzle, |_, cells| {
        let bits = cells.iter().filter_map(|cell| free.binary_search(cell).ok());
        let mask: u128 = bits.map(|bit| 1 << bit).sum();
        starting_at[mask.trailing_zeros() as usize].push(mask);
        Ok::<_, Infallible>(())
    });
    let block_size = puzzle.pieces()[0].shape().cells().len() as u32;
    let mut search = Search { starting_at, block_size, best: 0 };
    search.extend((0..free.len()).map(|bit| 1 << bit).sum(), 0);
    Ok(search.best)
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut input = Vec::new();
    io::stdin().read_to_end(&mut input)?;
    for puzzle in boardcover2_cases(&decode("standard input", &input)?) {
        println!("{}", most_blocks(&puzzle?)?);
    }
    Ok(())
}
