//! Parity arguments, which no weights can make: the 35 hexominoes fill no rectangle, nor 25
//! T-tetrominoes a square.
//!
//! Colour the board as a chessboard or in stripes. If the black sites under a piece are the same
//! modulo `m` wherever it lies, and its copies are known, so are the black sites under them all.

use std::array::from_fn;

use num_integer::gcd;

use super::reason::Reason;
use crate::run::{Limit, Meter};
use crate::tile::area::stock_of_pieces;
use crate::tile::task::{COLOURINGS, TileTask};

pub fn wrong_parity(task: &TileTask<'_>, meter: &mut Meter<'_>) -> Result<Option<Reason>, Limit> {
    if task.required.contains(&false) {
        return Ok(None);
    }
    // What one placement of each piece covers, and what divides all the differences from that.
    let (mut samples, mut moduli) = (vec![None; task.sizes.len()], [0; COLOURINGS]);
    for placement in task.instance.placement_numbers() {
        meter.add(1)?;
        let black =
            count_black(task.area_of(placement).iter().map(|&site| task.black[site as usize]));
        let sample = *samples[task.piece(placement)].get_or_insert(black);
        moduli = from_fn(|i| gcd(moduli[i], black[i].abs_diff(sample[i])));
    }
    let stock = stock_of_pieces(task);
    let is_alone = samples.iter().flatten().count() == 1;
    let copies = |piece: usize| match stock[piece] {
        _ if is_alone => Some(task.area() as u64 / u64::from(task.sizes[piece])),
        stock => stock.most.filter(|&most| most == stock.least).map(u64::from),
    };
    let on_board = count_black(task.black.iter().copied());
    Ok((0..COLOURINGS).find_map(|colouring| {
        let (mut modulus, mut covered) = (moduli[colouring], 0);
        for (piece, sample) in samples.iter().enumerate() {
            let black = sample.map_or(0, |sample| sample[colouring]);
            match copies(piece) {
                Some(copies) => covered += copies * u64::from(black),
                None => modulus = gcd(modulus, black),
            }
        }
        let (black, modulus) = (on_board[colouring], u64::from(modulus));
        let remainder = |number: u64| number.checked_rem(modulus).unwrap_or(number);
        let covered = remainder(covered);
        (covered != remainder(black.into())).then_some(Reason::Parity {
            colouring,
            black,
            covered,
            modulus,
        })
    }))
}

fn count_black(sites: impl Iterator<Item = u8>) -> [u32; COLOURINGS] {
    sites.fold([0; COLOURINGS], |counts, bits| from_fn(|i| counts[i] + u32::from(bits >> i & 1)))
}
