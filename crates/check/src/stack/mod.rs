//! Replays a stack: each sheet draws its outline and hides every edge inside it.

mod clauses;
mod cores;
mod letters;
mod picture;
mod proof;
mod reduce;
mod table;

use std::collections::HashMap;

use tilewright_model::proof::Step;
use tilewright_model::{Answer, Cell, Edge, Error, Picture, Placement, Puzzle, Side, Status};

use crate::effort::{Effort, Host};
use crate::evidence::{blame, concluded};
use crate::exact::exact;
use crate::layout::{Catalogue, check_extent, describe};
use crate::rules::Part;
use crate::verdict::{Rejection, Verdict, check_bound, claimed_bound, counted, require};

/// The picture that these sheets draw, bottom first, on a grid of this size.
#[exact]
pub fn draw(rows: usize, columns: usize, sheets: &[Placement]) -> Result<Picture, Error> {
    let mut picture = Picture::blank(rows, columns)?;
    // An edge shows just where the topmost sheet is not the same on both its sides.
    let mut tops = vec![0; (rows + 2) * (columns + 2)];
    let place =
        |cell: Cell| (cell.row() + 1) as usize * (columns + 2) + (cell.column() + 1) as usize;
    for (sheet, number) in sheets.iter().zip(1u32..) {
        for &cell in sheet.cells() {
            let is_inside = |at: i32, side: usize| usize::try_from(at).is_ok_and(|at| at < side);
            if !is_inside(cell.row(), rows)
                || !is_inside(cell.column(), columns)
                || cell.layer() != 0
            {
                let grid = format!("the grid of {rows}x{columns}");
                return Err(Error::new(format!(
                    "sheet {number} covers cell {cell}, which is outside {grid}"
                )));
            }
            tops[place(cell)] = number;
        }
    }
    for cell in (0..=rows as i32).flat_map(|r| (0..=columns as i32).map(move |c| Cell::new(r, c))) {
        for (step, side) in [(columns + 2, Side::Top), (1, Side::Left)] {
            if tops[place(cell)] != tops[place(cell) - step] {
                picture.set_drawn(Edge::new(cell, side), true)?;
            }
        }
    }
    Ok(picture)
}

#[exact]
pub(crate) fn verify(
    puzzle: &Puzzle,
    picture: &Picture,
    answer: &Answer,
    host: &dyn Host,
) -> Result<Verdict, Rejection> {
    Part::Stack.require_known(puzzle)?;
    require!(
        answer.certificate().is_none()
            && answer.alternatives().is_empty()
            && answer.exhaustive().is_none(),
        "a stack has no weights and no alternatives"
    );
    match answer.status() {
        Status::Optimal | Status::Feasible => {}
        Status::Impossible | Status::Unknown => {
            let verdict = no_stack(picture, answer)?;
            return hold_bound(puzzle, picture, answer, answer.bound(), verdict, host);
        }
        _ => return Err(Rejection::new("a stack is optimal or feasible, never solved")),
    }
    let value = check_legal(puzzle, picture, answer)?;
    let (sheets, bound) = (counted(value, "sheet"), claimed_bound(answer, value));
    let verdict = Verdict::new(format!("Legal: a stack of {sheets} that draws the picture"));
    if puzzle.letters().is_some() {
        return hold_summary(
            answer,
            verdict.and("Each letter is one sheet, so no stack has fewer"),
        );
    }
    hold_bound(puzzle, picture, answer, bound, verdict, host)
}

/// Fails unless the sheets draw the picture within the rules, and gives their number.
#[exact]
pub(crate) fn check_legal(
    puzzle: &Puzzle,
    picture: &Picture,
    answer: &Answer,
) -> Result<u64, Rejection> {
    if puzzle.sheet_shape().is_none() {
        check_sheets(puzzle, answer.placements())?;
    }
    match puzzle.letters() {
        Some(shown) => letters::check(shown, puzzle.sheet_shape(), answer.placements())?,
        None => check_drawing(picture, answer.placements())?,
    }
    let value = answer.placements().len() as u64;
    let sheets = counted(value, "sheet");
    let stated = answer.value().ok_or_else(|| Rejection::new("the stack states no value"))?;
    require!(stated == value, "the stack has {sheets}, and the stated value is {stated}");
    let most = puzzle.max_sheets().map_or(u64::MAX, u64::from);
    require!(value <= most, "the stack has {sheets}, and max_sheets is {most}");
    check_bound(answer, value, true).map(|()| value)
}

/// Holds what is said of all orders against this one. The rest of it is no claim about this stack, and
/// so leaves that proved.
fn hold_summary(answer: &Answer, verdict: Verdict) -> Result<Verdict, Rejection> {
    let order = || answer.placements().iter().filter_map(Placement::letter);
    let places: HashMap<&str, usize> = order().zip(0..).collect();
    for [lower, upper] in answer.below().unwrap_or_default() {
        let both = places.get(&**lower).zip(places.get(&**upper));
        require!(
            both.is_some_and(|(lower, upper)| lower < upper),
            "{lower:?} is not below {upper:?} in this stack"
        );
    }
    if let Some((firsts, bottom)) = answer.could_be_first().zip(order().next()) {
        require!(
            firsts.iter().any(|first| first == bottom),
            "{bottom:?} is first, and `could_be_first` lacks it"
        );
        let unknown = firsts.iter().find(|first| !places.contains_key(&***first));
        require!(unknown.is_none(), "`could_be_first` has a letter that the picture lacks");
    }
    Ok(match answer.below().is_some() || answer.could_be_first().is_some() {
        true => verdict.and("Not checked beyond this order: `below` and `could_be_first`"),
        false => verdict,
    })
}

/// Adds what the answer's proof shows, and names the claims that it leaves open.
#[exact]
fn hold_bound(
    puzzle: &Puzzle,
    picture: &Picture,
    answer: &Answer,
    bound: Option<u64>,
    mut verdict: Verdict,
    host: &dyn Host,
) -> Result<Verdict, Rejection> {
    let (is_impossible, mut is_refuted) = (answer.status() == Status::Impossible, false);
    let fewer = |bound| format!("no stack has fewer than {}", counted(bound, "sheet"));
    if let Some(step) = answer.proof() {
        let Step::Stack(proof) = step else {
            return Err(Rejection::new("the proof is not one for a stack"));
        };
        let effort = &Effort::new(host, proof.tables.len() as u64);
        verdict = concluded(verdict, |verdict| {
            let least = proof::bound(proof, puzzle, picture, is_impossible, effort)
                .map_err(|halt| blame("proof", halt))?;
            let size = answer.placements().len() as u64;
            require!(
                matches!(answer.status(), Status::Impossible | Status::Unknown)
                    || least.is_some_and(|least| least <= size),
                "the certificate rules out this very stack"
            );
            is_refuted = least
                .is_none_or(|least| puzzle.max_sheets().is_some_and(|most| least > most.into()));
            let label = match least {
                _ if is_refuted => "Impossible",
                _ if least == answer.value() => "Optimal",
                _ => "Proved",
            };
            Ok(match least {
                Some(least) => verdict
                    .and(format!("{label} by certificate: {}", fewer(least)))
                    .with_certified_bound(least),
                None => verdict.and(format!("{label} by certificate: no stack draws the picture")),
            })
        })?;
    }
    // Where no stack is left at all, any bound holds.
    let proved = verdict.certified_bound().unwrap_or(0);
    if let Some(bound) = bound.filter(|&bound| bound > proved && !is_refuted) {
        verdict = verdict.on_search(fewer(bound));
    }
    Ok(if is_impossible && !is_refuted {
        verdict.on_search("no stack draws the picture")
    } else {
        verdict
    })
}

#[exact]
fn check_sheets(puzzle: &Puzzle, sheets: &[Placement]) -> Result<(), Rejection> {
    let pieces = puzzle.pieces();
    let (catalogue, mut used) = (Catalogue::new(puzzle), vec![0; pieces.len()]);
    for (index, sheet) in sheets.iter().enumerate() {
        let fault =
            |cause| Rejection::new(format!("{} {cause}", describe(puzzle, "sheet", index, sheet)));
        let kind = catalogue.kind_of(sheet).map_err(fault)?;
        check_extent(puzzle, sheet)
            .and_then(|()| catalogue.check_cells(kind, sheet))
            .map_err(fault)?;
        used[kind] += 1;
    }
    for (piece, used) in pieces.iter().zip(used) {
        let (name, times) = (piece.name(), counted(used, "time"));
        let (least, most) = (piece.min_count(), piece.count().unwrap_or(u32::MAX));
        require!(used >= least, "piece {name:?} is used {times}, and its min_count is {least}");
        require!(used <= most, "piece {name:?} is used {times}, and its count is {most}");
    }
    Ok(())
}

#[exact]
fn check_drawing(picture: &Picture, sheets: &[Placement]) -> Result<(), Rejection> {
    let (rows, columns) = (picture.rows(), picture.columns());
    let drawn = draw(rows, columns, sheets).map_err(|error| Rejection::new(error.to_string()))?;
    if drawn == *picture {
        return Ok(());
    }
    let cells = (0..=rows as i32).flat_map(|r| (0..=columns as i32).map(move |c| Cell::new(r, c)));
    for edge in cells.flat_map(|cell| [Side::Top, Side::Left].map(|side| Edge::new(cell, side))) {
        let (wanted, shown) = (picture.is_drawn(edge), drawn.is_drawn(edge));
        require!(wanted || !shown, "the stack draws {}, and the picture does not", named(edge));
        require!(shown || !wanted, "the picture has {}, and the stack does not", named(edge));
    }
    Ok(())
}

#[exact]
fn no_stack(picture: &Picture, answer: &Answer) -> Result<Verdict, Rejection> {
    let is_inside = |cell: &Cell| {
        (0..picture.rows() as i32).contains(&cell.row())
            && (0..picture.columns() as i32).contains(&cell.column())
    };
    require!(
        answer.reason_cells().iter().all(is_inside),
        "the reason marks a cell outside the picture"
    );
    for &edge in answer.reason_edges() {
        require!(picture.is_drawn(edge), "the reason marks {}, which is not drawn", named(edge));
    }
    Ok(if answer.status() == Status::Unknown {
        Verdict::new("Nothing is placed: the search stopped before it had a stack")
            .on_search("whether the picture has a stack is still open")
    } else if answer.proof().is_none() {
        Verdict::new("The answer is \"impossible\", with no certificate")
    } else {
        Verdict::empty()
    })
}

fn named(edge: Edge) -> String {
    let side = if edge.side() == Side::Top { "above" } else { "left of" };
    format!("the edge {side} cell {}", edge.cell())
}
