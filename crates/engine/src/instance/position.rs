//! Where sites lie. Positions only guide a search: no answer and no bound rests on them.

pub type Position = [i32; 3];

/// The lowest corner and the size of the box round some positions.
pub fn bounding_box(positions: impl Iterator<Item = Position>) -> (Position, [i32; 3]) {
    let (mut low, mut high) = ([i32::MAX; 3], [i32::MIN; 3]);
    for at in positions {
        low = [0, 1, 2].map(|axis| low[axis].min(at[axis]));
        high = [0, 1, 2].map(|axis| high[axis].max(at[axis]));
    }
    if low > high {
        return ([0; 3], [0; 3]);
    }
    (low, [0, 1, 2].map(|axis| high[axis] - low[axis] + 1))
}
