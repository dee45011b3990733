//! The cuts that part the pieces of one board, in an order that suits a saw.

use tilewright_engine::boxes::Block;

/// Its axis, where the blade starts on that, and the ends of its panel on the other.
pub(super) type Line = (u8, [i64; 3]);

/// Each panel gets all its cuts along one axis, and then its strips are sawn in turn. The axis is the
/// one that frees the larger offcut. Every piece ends as a panel of just its size.
pub(super) fn cuts_of(board: Block, pieces: Vec<Block>, kerf: i64) -> Vec<Line> {
    let (mut cuts, mut open) = (Vec::new(), vec![(board, pieces)]);
    while let Some((panel, pieces)) = open.pop() {
        let ways = [1, 0].into_iter().map(|axis| (axis, strips(panel, &pieces, axis, kerf)));
        let worth = |(axis, strips): &(usize, Vec<(Block, _)>)| {
            let beyond = strips.last().map_or(0, |(last, _)| panel.high[*axis] - last.high[*axis]);
            (i128::from(beyond) * i128::from(panel.size()[1 - axis]), strips.len())
        };
        let ways =
            ways.filter(|(_, strips)| strips.first().is_some_and(|(first, _)| *first != panel));
        let Some((axis, strips)) = ways.max_by_key(worth) else { continue };
        let mut start = panel.low[axis];
        for (strip, _) in &strips {
            let before = (strip.low[axis] > start).then_some(strip.low[axis] - kerf);
            let after = (strip.high[axis] < panel.high[axis]).then_some(strip.high[axis]);
            let line = |at| (axis as u8, [at, panel.low[1 - axis], panel.high[1 - axis]]);
            cuts.extend(before.into_iter().chain(after).map(line));
            start = strip.high[axis] + kerf;
        }
        open.extend(strips.into_iter().rev());
    }
    cuts
}

/// The panel's parts along an axis that no cut can part, each cut close round its pieces.
fn strips(panel: Block, pieces: &[Block], axis: usize, kerf: i64) -> Vec<(Block, Vec<Block>)> {
    let (mut pieces, mut strips) = (pieces.to_vec(), Vec::<(Block, Vec<Block>)>::new());
    pieces.sort_unstable_by_key(|piece| piece.low[axis]);
    for piece in pieces {
        match strips.last_mut().filter(|(strip, _)| piece.low[axis] < strip.high[axis] + kerf) {
            Some((strip, own)) => {
                strip.high[axis] = strip.high[axis].max(piece.high[axis]);
                own.push(piece);
            }
            None => {
                let mut strip = panel;
                (strip.low[axis], strip.high[axis]) = (piece.low[axis], piece.high[axis]);
                strips.push((strip, vec![piece]));
            }
        }
    }
    strips
}
