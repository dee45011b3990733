//! Line pictures in box-drawing characters, or in `+`, `-` and `|`.
//!
//! Lines run through the characters, so a cell is some characters high and wide. The picture starts at
//! its topmost and its leftmost stroke.

use num_integer::gcd;
use tilewright_model::{Cell, Edge, Picture, Side};

use crate::picture::{Fault, is_blank};

const UP: u8 = 1;
const DOWN: u8 = 2;
const LEFT: u8 = 4;
const RIGHT: u8 = 8;
/// For each axis, the arms of a stroke along it: towards the start, and towards the end.
const ARMS: [[u8; 2]; 2] = [[UP, DOWN], [LEFT, RIGHT]];
/// The lines and characters of a cell in our own drawings.
const USUAL_CELL: [usize; 2] = [2, 4];

/// Indexed by their arms.
const STROKES: [&str; 16] = [
    "",
    "╵╹",
    "╷╻",
    "|│┃║",
    "╴╸",
    "┘┛╝╯",
    "┐┓╗╮",
    "┤┫╣",
    "╶╺",
    "└┗╚╰",
    "┌┏╔╭",
    "├┣╠",
    "-─━═",
    "┴┻╩",
    "┬┳╦",
    "+┼╋╬",
];

fn arms(mark: char) -> Option<u8> {
    if is_blank(mark) {
        Some(0)
    } else {
        STROKES.iter().position(|marks| marks.contains(mark)).map(|arms| arms as u8)
    }
}

/// Whether a text is drawn so, and not with `_`.
pub(crate) fn is_meant(text: &str) -> bool {
    let is_drawn = |line: &str| {
        line.chars().all(|mark| arms(mark).is_some())
            && (line.contains("+-") || line.contains(['─', '━', '═', '┌', '┏', '╔', '╭']))
    };
    (text.contains('+') || !text.is_ascii()) && text.lines().any(is_drawn)
}

/// Gives the picture, and the size of a cell if that was not given and is not plain to see.
pub(crate) fn read(
    lines: &[&str],
    cell_size: Option<[usize; 2]>,
) -> Result<(Picture, Option<[usize; 2]>), Fault> {
    let grid = arms_of(lines)?;
    let strokes = || {
        let rows = grid.iter().enumerate();
        rows.flat_map(|(row, all)| {
            all.iter().enumerate().map(move |(column, &arms)| ([row, column], arms))
        })
        .filter(|&(_, arms)| arms != 0)
    };
    // A stroke with an arm across an axis marks where a line of the grid is on that axis.
    let marks = |axis: usize| {
        strokes()
            .filter(move |(_, arms)| ARMS[1 - axis].iter().any(|arm| arms & arm != 0))
            .map(move |(at, _)| at[axis])
    };
    let low = [0, 1].map(|axis| marks(axis).min().unwrap_or(0));
    let high = [0, 1].map(|axis| marks(axis).max().unwrap_or(0));
    let common =
        [0, 1].map(|axis| marks(axis).fold(0, |common, at| gcd(common, at - low[axis])).max(1));
    let is_usual = [0, 1].iter().all(|&axis| common[axis].is_multiple_of(USUAL_CELL[axis]));
    let pitch = cell_size.unwrap_or(if is_usual { USUAL_CELL } else { common });

    let whole = |cause: String| Fault { row: low[0], column: low[1], cause };
    let [rows, columns] = [0, 1].map(|axis| (high[axis] - low[axis]).div_ceil(pitch[axis]).max(1));
    let mut picture = Picture::blank(rows, columns).map_err(|error| whole(error.to_string()))?;
    let arms_at = |[row, column]: [usize; 2]| {
        grid.get(row).and_then(|all| all.get(column)).copied().unwrap_or(0)
    };
    for (at @ [row, column], arms) in strokes() {
        let fault = |cause: &str| Fault {
            row,
            column,
            cause: format!(
                "{cause}, with cells of {}x{} characters; --cell-size gives another size",
                pitch[0], pitch[1]
            ),
        };
        let [Some(down), Some(across)] = [0, 1].map(|axis| at[axis].checked_sub(low[axis])) else {
            return Err(fault("this stroke lies outside the grid"));
        };
        let past = [down % pitch[0], across % pitch[1]];
        let cell = Cell::new((down / pitch[0]) as i32, (across / pitch[1]) as i32);
        for (axis, side) in [(0, Side::Left), (1, Side::Top)] {
            let [back, on] = ARMS[axis];
            let along = |offset: usize| {
                let mut place = at;
                place[axis] = at[axis] - past[axis] + offset;
                arms_at(place)
            };
            // Between corners the strokes decide, as people often leave the corners out.
            let is_drawn = match (past[axis], pitch[axis]) {
                (0, 1) => arms & on != 0 && along(1) & back != 0,
                (0, _) => false,
                _ if arms & (back | on) == 0 => false,
                _ if (1..pitch[axis]).all(|offset| along(offset) == back | on) => true,
                _ => {
                    return Err(fault(
                        "this line does not run from one corner of a cell to the next",
                    ));
                }
            };
            if past[1 - axis] != 0 && arms & (back | on) != 0 {
                return Err(fault("this stroke is on no line of the grid"));
            }
            if is_drawn {
                picture
                    .set_drawn(Edge::new(cell, side), true)
                    .map_err(|_| fault("this stroke lies outside the grid"))?;
            }
        }
    }
    Ok((picture, Some(pitch).filter(|_| cell_size.is_none() && common != USUAL_CELL)))
}

/// The arms of each character. Lines of text above the picture are blank.
fn arms_of(lines: &[&str]) -> Result<Vec<Vec<u8>>, Fault> {
    let titles = lines
        .iter()
        .take_while(|line| {
            line.trim().is_empty()
                || crate::picture::is_title(line) && !line.contains(['|', '+', '│', '─'])
        })
        .count();
    let row = |(row, line): (usize, &&str)| {
        let marks = if row < titles { "" } else { line.trim_end() }.chars().enumerate();
        let unknown = |column, mark: char| Fault {
            row,
            column,
            cause: format!("unknown mark {mark:?}: this picture has lines and spaces"),
        };
        marks.map(|(column, mark)| arms(mark).ok_or_else(|| unknown(column, mark))).collect()
    };
    lines.iter().enumerate().map(row).collect()
}
