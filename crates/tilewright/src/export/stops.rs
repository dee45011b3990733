//! A packing of boxes as a problem at the stops. It has the same optimum, and far fewer solutions.

use tilewright_engine::boxes::{AtStops, Laid};
use tilewright_engine::instance::{Placement, Stock};
use tilewright_engine::run::Control;
use tilewright_model::boxes::Boxing;

use super::problem::{PieceName, Problem, Site, binding_stock, check_size};
use crate::compile::CompiledLoad;
use crate::run::Halt;
use crate::{Error, Puzzle};

pub(super) fn problem(puzzle: &Puzzle, boxing: Boxing, control: &Control) -> Result<Problem, Halt> {
    let loaded = CompiledLoad::new(puzzle, boxing)?;
    let too_many = || Error::new("these boxes have too many positions to export");
    let (mut instance, boxes) =
        AtStops::new(&loaded.load, control).ok_or_else(too_many)?.instance(control)?;
    check_size(&instance, control.memory())?;
    instance.stock = binding_stock(&instance);
    instance.placements.iter_mut().for_each(|each| each.value *= loaded.value_unit);
    let site = |number| Site { name: format!("s{number}"), is_required: false };
    let (mut sites, mut pieces) =
        (Vec::from_iter((0..instance.site_count).map(site)), PieceName::all_of(puzzle));
    if loaded.pinned_value > 0 {
        instance.placements.push(Placement {
            value: loaded.pinned_value,
            piece: pieces.len() as u32,
            copies: 1,
        });
        instance.sites.push([sites.len() as u32]);
        instance.stock.push(Stock::UNLIMITED);
        sites.push(Site { name: "pins".to_owned(), is_required: true });
        pieces.push(PieceName { row: String::new(), meaning: "the pins".to_owned() });
    }
    let text = |lengths: [i64; 3]| boxing.measure.text(&lengths[..boxing.axes()]);
    let place = |(laid, number): (&Laid, u64)| {
        format!("x{number}: {} at {}", text(laid.block.size()), text(laid.block.low))
    };
    Ok(Problem {
        instance,
        heading: "The optimum is the value of the best packing. sN is a point that two boxes may not share.".to_owned(),
        notes: boxes.iter().zip(1..).map(place).collect(),
        sites, pieces, minimizes: false, })
}
