//! A *frame* holds some rows of the matrix, numbered from 0, as a set of rows for each item. As the
//! search goes down and rows drop out, it moves to narrower frames, whose sets have fewer words.

use fearless_simd::Simd;

use super::items::ITEMS;
use super::matrix::Matrix;
use super::rows::Rows;
use crate::run::{Scale, Threshold};

/// The words in a set of each frame. A wider one would need too much stack.
const WIDTHS: [usize; 4] = [8, 16, 32, 128];
const ROWS_PER_WORD: Threshold<usize> = Threshold { usual: 64, miniature: 1 };

/// One frame of each width, made when it is first needed.
#[derive(Default)]
pub struct Frames(
    pub Option<Frame<{ WIDTHS[0] }>>,
    pub Option<Frame<{ WIDTHS[1] }>>,
    pub Option<Frame<{ WIDTHS[2] }>>,
    pub Option<Frame<{ WIDTHS[3] }>>,
);

pub fn most_rows(scale: Scale) -> usize {
    WIDTHS[3] * ROWS_PER_WORD.at(scale)
}

/// That of the narrowest frame for so many rows.
#[inline(always)]
pub fn width_for(rows: usize, scale: Scale) -> usize {
    WIDTHS.into_iter().find(|words| rows <= words * ROWS_PER_WORD.at(scale)).unwrap_or(WIDTHS[3])
}

pub struct Frame<const N: usize> {
    /// The rows that have each item.
    columns: Box<[Rows<N>; ITEMS]>,
    /// The number that each row has in the matrix.
    numbers: Vec<u16>,
    /// The conflicts of each row, by its bit and its word. Those of bit 64 are all rows.
    table: Vec<[Rows<N>; N]>,
}

impl<const N: usize> Frame<N> {
    /// In a wider frame, the table would not stay in the cache.
    const HAS_TABLE: bool = N <= 16;

    pub fn new() -> Self {
        let table = if Self::HAS_TABLE { vec![[Rows::ALL; N]; 65] } else { Vec::new() };
        Self { columns: Box::new([Rows::NONE; ITEMS]), numbers: Vec::new(), table }
    }

    #[inline(always)]
    pub fn fill<S: Simd>(&mut self, simd: S, matrix: &Matrix, numbers: Vec<u16>) {
        self.columns[..matrix.item_count].fill(Rows::NONE);
        for (row, &number) in numbers.iter().enumerate() {
            for &item in &matrix.lists[u32::from(number)] {
                self.columns[item as usize % ITEMS].insert(row);
            }
            if let Some(counter) = matrix.counters[usize::from(number)] {
                self.columns[usize::from(counter)].insert(row);
            }
        }
        self.numbers = numbers;
        if Self::HAS_TABLE {
            for row in 0..self.numbers.len() {
                self.table[row / N][row % N] = self.find_conflicts(simd, matrix, row);
            }
        }
    }

    #[inline(always)]
    pub fn column(&self, item: u8) -> &Rows<N> {
        &self.columns[usize::from(item)]
    }

    #[inline(always)]
    pub fn number(&self, row: usize) -> u16 {
        self.numbers[row]
    }

    pub fn numbers_of(&self, rows: &Rows<N>) -> Vec<u16> {
        // Without a branch for each row, which would be mispredicted half the time.
        let (mut numbers, mut len) = (vec![0; self.numbers.len()], 0);
        for (row, &number) in self.numbers.iter().enumerate() {
            numbers[len] = number;
            len += usize::from(rows.has(row));
        }
        numbers.truncate(len);
        numbers
    }

    /// The rows that share an item with this one.
    #[inline(always)]
    pub fn conflicts<S: Simd>(&self, simd: S, matrix: &Matrix, row: usize) -> Rows<N> {
        if Self::HAS_TABLE {
            self.table[row / N][row % N]
        } else {
            self.find_conflicts(simd, matrix, row)
        }
    }

    #[inline(always)]
    fn find_conflicts<S: Simd>(&self, simd: S, matrix: &Matrix, row: usize) -> Rows<N> {
        let mut conflicts = Rows::NONE;
        for &item in &matrix.lists[u32::from(self.numbers[row])] {
            conflicts.add(simd, self.column(item as u8));
        }
        conflicts
    }

    /// The rows that lack an item, and conflict with every row of `live` that has it.
    #[inline(always)]
    pub fn blocking<S: Simd>(&self, simd: S, matrix: &Matrix, live: &Rows<N>, item: u8) -> Rows<N> {
        let column = self.column(item);
        let mut blocking = Rows::ALL.without(simd, column);
        if !Self::HAS_TABLE {
            for word in 0..N {
                let mut bits = live.0[word] & column.0[word];
                while bits != 0 {
                    let row = bits.trailing_zeros() as usize * N + word;
                    blocking.keep(simd, &self.find_conflicts(simd, matrix, row));
                    bits &= bits - 1;
                }
            }
            return blocking;
        }
        // Each round takes a row from each of eight words. An empty word gives bit 64, which
        // changes nothing and is cheaper than a branch.
        let table = &self.table[..65];
        for first in (0..N).step_by(8) {
            let mut words: [u64; 8] =
                std::array::from_fn(|at| live.0[first + at] & column.0[first + at]);
            loop {
                let mut left = 0;
                for (at, word) in words.iter_mut().enumerate() {
                    blocking.keep(simd, &table[word.trailing_zeros() as usize][first + at]);
                    *word &= word.wrapping_sub(1);
                    left |= *word;
                }
                if left == 0 {
                    break;
                }
            }
        }
        blocking
    }
}
