//! Quickly finds a first board for any pieces, by laying their bounding boxes side by side on
//! shelves.

use std::cmp::Reverse;

use super::pieces::{Form, Laid, Pieces};

/// The boards that may be chosen. A flat one has a last side of 1.
#[derive(Clone, Copy)]
pub enum Boards {
    Any,
    /// Squares or cubes.
    Equal,
    /// Flat boards whose first side is this.
    Roll(usize),
}

/// A board with every piece on it.
#[derive(Clone)]
pub struct Fitted {
    pub size: [usize; 3],
    pub laid: Vec<Laid>,
}

/// A form in its box, which starts where the lattice's period does.
struct Boxed {
    kind: u32,
    form: u32,
    corner: [i32; 3],
    size: [usize; 3],
    /// The size with room for the margin, in whole periods.
    stride: [usize; 3],
}

/// `None` if a piece is too wide for the roll.
pub fn shelve(pieces: &Pieces, boards: Boards, is_flat: bool) -> Option<Fitted> {
    let width = if let Boards::Roll(width) = boards { width } else { usize::MAX };
    let thinnest = |kind: u32| {
        let forms = (0..).zip(&pieces.kinds[kind as usize].forms);
        let boxes = forms.map(|(number, form)| boxed(pieces, kind, number, form));
        boxes.filter(|it| it.size[0] <= width).min_by_key(|it| (it.size[1], it.size[2]))
    };
    let mut boxes = (0..pieces.kinds.len() as u32).map(thinnest).collect::<Option<Vec<_>>>()?;
    boxes.sort_by_key(|it| Reverse((it.stride[1], it.stride[2])));
    let copies = |it: &Boxed| pieces.kinds[it.kind as usize].copies;
    let axes = if is_flat { 2 } else { 3 };
    let room = |it: &Boxed| {
        it.stride[..axes].iter().fold(f64::from(copies(it)), |room, &side| room * side as f64)
    };
    let side = boxes.iter().map(room).sum::<f64>().powf(1.0 / axes as f64).ceil() as usize;
    let most = [
        if width == usize::MAX { side } else { width },
        usize::MAX,
        if is_flat { 1 } else { side },
    ];

    // Rows run along the first axis, walls of rows along the last, and the walls follow each other.
    let (mut laid, mut size, mut at, mut next) = (Vec::new(), [1; 3], [0; 3], [0; 3]);
    for it in boxes.iter().flat_map(|it| std::iter::repeat_n(it, copies(it) as usize)) {
        if at[0] > 0 && at[0] + it.size[0] > most[0] {
            (at[0], at[2]) = (0, next[2]);
        }
        if at[2] > 0 && at[2] + it.size[2] > most[2] {
            (at, next[2]) = ([0, next[1], 0], 0);
        }
        let shift = [0, 1, 2].map(|axis| at[axis] as i32 - it.corner[axis]);
        laid.push(Laid { kind: it.kind, form: it.form, shift });
        size = [0, 1, 2].map(|axis| size[axis].max(at[axis] + it.size[axis]));
        next = [0, 1, 2].map(|axis| next[axis].max(at[axis] + it.stride[axis]));
        at[0] += it.stride[0];
    }
    let mut size = [0, 1, 2].map(|axis| size[axis].div_ceil(pieces.lattice.pitch[axis]));
    let longest = size.into_iter().fold(1, usize::max);
    match boards {
        Boards::Any => {}
        Boards::Equal => size[..axes].fill(longest),
        Boards::Roll(width) => size[0] = width,
    }
    Some(Fitted { size, laid })
}

fn boxed(pieces: &Pieces, kind: u32, number: u32, form: &Form) -> Boxed {
    let period = pieces.lattice.period;
    let corner = form.corner(period);
    let size = [0, 1, 2].map(|axis| {
        form.cells.iter().map(|cell| cell[axis] - corner[axis]).fold(0, i32::max) as usize + 1
    });
    let margin = |axis: usize| if form.margin.is_empty() { 0 } else { pieces.wall[axis] };
    let stride =
        [0, 1, 2].map(|axis| (size[axis] + margin(axis)).next_multiple_of(period as usize));
    Boxed { kind, form: number, corner, size, stride }
}
