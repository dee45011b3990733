//! A plan for several boards in words.

use tilewright_check::counted;
use tilewright_model::{Answer, Command, Puzzle, Status};
use tilewright_render::safe_name;

/// Such as "30 pieces on 5 boards, optimal; 12.5% of the space empty; 41 cuts", and a line for the kinds that are used.
pub(crate) fn headline(puzzle: &Puzzle, answer: &Answer) -> String {
    let (kinds, fits, value) =
        (puzzle.boards(), answer.command() == Some(Command::Fit), answer.value().unwrap_or(0));
    let used = kinds
        .iter()
        .map(|kind| (kind, answer.boards().iter().filter(|it| *it == kind.name()).count()));
    let used = Vec::from_iter(used.filter(|&(_, boards)| boards > 0));
    let worth = match fits {
        true if kinds.iter().any(|kind| kind.cost() != 1) => format!(" that cost {value}"),
        false if value != answer.placements().len() as u64 => format!(", worth {value}"),
        _ => String::new(),
    };
    let limit = match (answer.status(), answer.bound()) {
        (Status::Optimal, _) => "optimal".to_owned(),
        (_, Some(bound)) => {
            format!("not proved optimal (at {} {bound})", if fits { "least" } else { "most" })
        }
        (_, None) => "not proved optimal".to_owned(),
    };
    let cells = |board: &tilewright_model::Board| match puzzle.boxing() {
        Some(_) => board.region().volume() as f64,
        None => board.free_cells().count() as f64,
    };
    let room: f64 = used.iter().map(|&(kind, boards)| cells(kind.board()) * boards as f64).sum();
    let sizes: foldhash::HashMap<_, _> =
        puzzle.pieces().iter().map(|it| (it.name(), it.shape().volume() as f64)).collect();
    let covered: f64 = answer.placements().iter().filter_map(|it| sizes.get(it.piece())).sum();
    let (pieces, boards) =
        (counted(answer.placements().len(), "piece"), counted(answer.boards().len(), "board"));
    let mut text = format!(
        "{pieces} on {boards}{worth}, {limit}; {:.1}% of the space empty",
        100.0 * (1.0 - covered / room)
    );
    if !answer.cuts().is_empty() {
        text += &format!("; {}", counted(answer.cuts().len(), "cut"));
    }
    if kinds.len() > 1 {
        let names =
            used.iter().map(|(kind, boards)| format!("{} ({boards})", safe_name(kind.name())));
        text += &format!("\nBoards: {}.", Vec::from_iter(names).join(", "));
    }
    text
}
