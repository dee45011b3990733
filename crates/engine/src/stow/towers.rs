//! One kind of box: the best plan for the floor, with a tower of equal boxes on each of its rectangles.

use std::collections::BTreeMap;

use super::cargo::Cargo;
use crate::boxes::{Block, BoxPiece, Laid, Load, bound_by_volume, fill_once, lay_out};
use crate::instance::Stock;
use crate::run::{Best, Control, Goal};

/// From the floor up, with as many boxes as the stock and the totals allow. Each rests wholly on the
/// one beneath. It is `None` unless just one piece can be used. A limit keeps the best plan so far.
pub(super) fn towers(cargo: &Cargo, control: &Control) -> Option<Vec<Laid>> {
    let Cargo { load, .. } = cargo;
    let mut in_use = (0..load.pieces.len()).filter(|&piece| cargo.most(piece) > 0);
    let piece = in_use.next().filter(|_| in_use.next().is_none())?;
    let (gap, mut by_height) = (load.full_growth()[2], BTreeMap::<_, Vec<_>>::new());
    for &[rows, columns, height] in &load.pieces[piece].forms {
        by_height.entry(height).or_default().push([rows, columns, 1]);
    }
    let tower = |(&height, forms): (&i64, &Vec<_>)| BoxPiece {
        forms: forms.clone(),
        value: cargo.most_stacked(piece).min(((load.room[2] + gap) / (height + gap)) as u64),
        stock: Stock::UNLIMITED,
    };
    let shadow = |block: &Block| Block {
        low: [block.low[0], block.low[1], 0],
        high: [block.high[0], block.high[1], 1],
    };
    let floor = Load {
        room: [load.room[0], load.room[1], 1],
        obstacles: load.obstacles.iter().map(shadow).collect(),
        pins: load.pins.iter().map(shadow).collect(),
        pieces: by_height.iter().map(tower).collect(),
        growths: vec![[load.full_growth()[0], load.full_growth()[1], 0]],
    };
    // With few copies in a large room, a plan for the whole floor would be most of the work.
    let (most, mut best) = (u64::from(cargo.most(piece)), Best::new(Goal::Most));
    if crate::boxes::most_boxes(&floor) > 2 * most {
        return None;
    }
    best.prove(bound_by_volume(&floor).0);
    let _ = fill_once(&floor, &mut best, &Best::is_settled, control)
        .and_then(|()| lay_out(&floor, &mut best, &Best::is_settled, control));
    let heights = Vec::from_iter(by_height.into_keys());
    let raised = |laid: &Laid| {
        let (height, Block { low, high }) = (heights[laid.piece as usize], laid.block);
        (0..floor.pieces[laid.piece as usize].value as i64).map(move |layer| Laid {
            piece: piece as u32,
            block: Block::new(
                [low[0], low[1], layer * (height + gap)],
                [high[0] - low[0], high[1] - low[1], height],
            ),
        })
    };
    let mut boxes =
        Vec::from_iter(best.answer()?.iter().flat_map(|it| raised(it).take(most as usize)));
    boxes.sort_by_key(|laid| laid.block.high[2]);
    boxes.truncate(most as usize);
    Some(boxes)
}
