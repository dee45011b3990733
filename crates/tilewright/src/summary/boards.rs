//! A plan for several boards in words.

use tilewright_check::counted;
use tilewright_model::{Answer, Command, Maximize, Puzzle};
use tilewright_render::safe_name;

use super::parts::{Summary, area, pieces_placed};

/// Such as "30 pieces on 5 boards, optimal; 12.5% of the space empty; 41 cuts", and a line for the kinds that are used.
pub(super) fn headline(puzzle: &Puzzle, answer: &Answer) -> Summary {
    let (kinds, fits, value) =
        (puzzle.boards(), answer.command() == Some(Command::Fit), answer.value().unwrap_or(0));
    let used = kinds
        .iter()
        .map(|kind| (kind, answer.boards().iter().filter(|it| *it == kind.name()).count()));
    let used = Vec::from_iter(used.filter(|&(_, boards)| boards > 0));
    let worth = match fits {
        true if kinds.iter().any(|kind| kind.cost() != 1) => format!(" that cost {value}"),
        false if puzzle.maximize() == Maximize::Area => {
            format!(", covering {}", area(puzzle, value))
        }
        false if value != answer.placements().len() as u64 => format!(", worth {value}"),
        _ => String::new(),
    };
    let cells = |board: &tilewright_model::Board| match puzzle.boxing() {
        Some(_) => board.region().volume() as f64,
        None => board.free_cells().count() as f64,
    };
    let room: f64 = used.iter().map(|&(kind, boards)| cells(kind.board()) * boards as f64).sum();
    let sizes: foldhash::HashMap<_, _> =
        puzzle.pieces().iter().map(|it| (it.name(), it.shape().volume() as f64)).collect();
    let covered: f64 = answer.placements().iter().filter_map(|it| sizes.get(it.piece())).sum();
    let (pieces, boards) = (pieces_placed(puzzle, answer), counted(answer.boards().len(), "board"));
    let mut summary = Summary::scored(format!("{pieces} on {boards}{worth}"), puzzle, answer)
        .remark(format!("{:.1}% of the space empty", 100.0 * (1.0 - covered / room)))
        .remark((!answer.cuts().is_empty()).then(|| counted(answer.cuts().len(), "cut")));
    if kinds.len() > 1 {
        let names =
            used.iter().map(|(kind, boards)| format!("{} ({boards})", safe_name(kind.name())));
        summary.lines.push(format!("Boards: {}.", Vec::from_iter(names).join(", ")));
    }
    summary
}
