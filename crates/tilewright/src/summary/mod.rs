//! An answer in words.

mod boards;
mod parts;
mod weights;

use std::collections::{HashMap, HashSet};

use tilewright_check::{counted, free_volume, symmetry_name};
use tilewright_model::{Fitting, Sides};
use tilewright_render::{is_to_scale, safe_name};

pub use self::parts::{Summary, bound_in_words};
use self::parts::{area, pieces_placed};
use crate::misfits::misfits;
use crate::{Answer, Fit, Maximize, Minimize, Piece, Puzzle, Status};

/// The most kinds of piece that a line names.
const NAMED_KINDS: usize = 12;
const NAMED_LETTERS: usize = 100;

/// An answer in words for a person, such as "41 pieces, optimal; 5 cells empty".
/// A second line may name the pieces that are used, are left over, and fit nowhere.
pub fn summary(puzzle: &Puzzle, answer: &Answer) -> String {
    summary_in_parts(puzzle, answer).to_string()
}

/// The same, before it is joined into lines.
pub fn summary_in_parts(puzzle: &Puzzle, answer: &Answer) -> Summary {
    let fit = answer.fit().or(puzzle.fit());
    let mut summary = fit.map_or_else(|| headline(puzzle, answer), |it| of_fit(puzzle, it, answer));
    summary.lines.extend(fit.is_none().then(|| pieces_used(puzzle, answer)).flatten());
    summary.lines.extend(all_orders(answer).chain(weights::weights(puzzle, answer)));
    summary
}

fn of_fit(puzzle: &Puzzle, fit: Fit, answer: &Answer) -> Summary {
    let no_boards = Fitting::default();
    let Fitting { size, ties, open, ruled_out, .. } = answer.fitting().unwrap_or(&no_boards);
    let board = &puzzle.on_found_board(*size);
    let mut summary = match size.and_then(|sides| puzzle.cells_of(sides)) {
        Some(size) if answer.status() == Status::Solved => {
            let is_proved = open.is_empty() && answer.fit().is_some();
            let limit = answer.bound().filter(|_| !is_proved);
            let limit = limit.map(|bound| bound_in_words(puzzle, answer.command(), bound));
            let volume = size.iter().fold(1u64, |all, &side| all.saturating_mul(side as u64));
            let result = format!(
                "{} in {} ({})",
                counted(answer.placements().len(), "piece"),
                puzzle.size_name(size),
                area(board, volume)
            );
            Summary { goal: Some("the smallest"), is_proved, limit, ..Summary::of(result) }
                .remark(empty_space(board, answer).1)
        }
        _ => headline(board, answer),
    };
    let line = |label: &str, sizes: &[Sides]| {
        let sizes = sizes.iter().filter_map(|&sides| puzzle.cells_of(sides));
        let names: Vec<_> = sizes.map(|size| puzzle.size_name(size)).collect();
        (!names.is_empty()).then(|| format!("{label}: {}.", list(&names)))
    };
    let ruled_out = Vec::from_iter(ruled_out.iter().filter_map(|other| other.fitting()?.size));
    let within = if fit.exact { "Ruled out" } else { "Ruled out, with all boards within them" };
    let ties = ties.as_deref().unwrap_or_default();
    let lines = [line("As small", ties), line(within, &ruled_out), line("Left open", open)];
    summary.lines.extend(lines.into_iter().flatten());
    summary
}

fn headline(puzzle: &Puzzle, answer: &Answer) -> Summary {
    let placed = answer.placements().len();
    let scored = |result| Summary::scored(result, puzzle, answer);
    let with = |result, proviso| Summary { proviso: Some(proviso), ..Summary::of(result) };
    match answer.status() {
        Status::Impossible => {
            let reason = safe_name(answer.reason().unwrap_or("no reason is given"));
            Summary::of(format!("Impossible: {reason}"))
        }
        Status::Unknown => {
            let reason = answer.reason().unwrap_or("the search stopped before it found one");
            Summary::of(format!("No answer: {}", safe_name(reason)))
        }
        _ if !answer.boards().is_empty() => boards::headline(puzzle, answer),
        _ if puzzle.letters().is_some() => {
            let letters = answer.placements().iter().filter_map(|sheet| sheet.letter());
            let letters = cut(&Vec::from_iter(letters.map(safe_name)), NAMED_LETTERS, " ");
            with(counted(placed, "sheet"), format!("bottom first: {letters}"))
        }
        _ if puzzle.picture().is_some() => scored(counted(placed, "sheet")),
        Status::Solved if !answer.moves().is_empty() => {
            let level = Vec::from_iter(answer.level().iter().map(u32::to_string)).join(".");
            let (pieces, moves) = (counted(placed, "piece"), counted(answer.moves().len(), "move"));
            with(format!("{pieces} taken apart in {moves}"), format!("level {level}"))
        }
        Status::Solved => {
            let (holes, empty) = empty_space(puzzle, answer);
            let chance = |is_uniform| match is_uniform {
                true => "drawn at random, each tiling with the same chance".to_owned(),
                false => {
                    "drawn at random but unevenly, as the tilings could not be counted".to_owned()
                }
            };
            Summary::of(format!("Tiled with {}", counted(placed, "piece")))
                .remark((holes > 0).then_some(empty))
                .remark(answer.is_uniform().map(chance))
        }
        _ if puzzle.minimize().is_some() => {
            let cost = answer.value().filter(|_| puzzle.minimize() == Some(Minimize::Cost));
            let cost = cost.map_or_else(String::new, |cost| format!(" that cost {cost}"));
            scored(format!("Tiled with {}{cost}", counted(placed, "piece")))
        }
        _ => {
            let is_plain = !puzzle.board().has_values() && !puzzle.has_bonuses();
            let unit_values =
                is_plain && puzzle.pieces().iter().all(|piece| puzzle.worth(piece) == 1);
            let worth = match (answer.value(), puzzle.maximize()) {
                (Some(value), Maximize::Area) if is_plain => {
                    format!(" covering {}", area(puzzle, value))
                }
                (Some(value), _) if !unit_values => format!(" worth {value}"),
                _ => String::new(),
            };
            let among =
                |symmetry| format!("among packings with {} symmetry", symmetry_name(symmetry));
            let result = pieces_placed(puzzle, answer) + &worth;
            let earnings = answer.placements().iter().flat_map(|it| it.earns());
            let earned = earnings.map(|it| i64::from(it.bonus)).reduce(|sum, more| sum + more);
            Summary { proviso: answer.symmetry().map(among), ..scored(result) }
                .remark(earned.map(|earned| format!("{earned} from bonuses")))
                .remark(empty_space(puzzle, answer).1)
        }
    }
}

/// The cells that are left empty, and words for them.
fn empty_space(puzzle: &Puzzle, answer: &Answer) -> (u128, String) {
    let placements = answer.placements();
    let Some(boxing) = puzzle.boxing().filter(|_| is_to_scale(puzzle, placements)) else {
        let covered = placements.iter().map(|placement| placement.cells().len()).sum();
        let empty = puzzle.board().free_cells().count().saturating_sub(covered);
        return (empty as u128, counted(empty, "cell") + " empty");
    };
    let volumes = placements.iter().filter_map(|it| boxing.region(it, 1)).map(|it| it.volume());
    let free = free_volume(puzzle.board().region(), puzzle.obstacles());
    let empty = volumes.fold(free, u128::saturating_sub);
    (empty, format!("{:.1}% of the space empty", 100.0 * empty as f64 / free.max(1) as f64))
}

/// The copies of each piece, unless the drawing or the headline tells as much.
fn pieces_used(puzzle: &Puzzle, answer: &Answer) -> Option<String> {
    let is_one_kind = puzzle.pieces().len() == 1;
    let says_it_all = puzzle.picture().is_some() && (is_one_kind || answer.placements().is_empty());
    let places_all = answer.command() == Some(tilewright_model::Command::Fit);
    if says_it_all || places_all || matches!(answer.status(), Status::Impossible | Status::Unknown)
    {
        return None;
    }
    let mut copies = HashMap::<&str, u32>::new();
    for placement in answer.placements() {
        *copies.entry(placement.piece()).or_default() += 1;
    }
    let used = |piece: &Piece| copies.get(piece.name()).copied().unwrap_or(0);
    let left = |piece: &Piece| piece.count().map_or(0, |count| count.saturating_sub(used(piece)));
    let sentence = |label: &str, copies: &dyn Fn(&Piece) -> u32| {
        let some = puzzle.pieces().iter().filter(|piece| copies(piece) > 0);
        let entry = |piece: &Piece| match copies(piece) {
            1 => safe_name(piece.name()),
            many => format!("{} ({many})", safe_name(piece.name())),
        };
        let entries: Vec<_> = some.map(entry).collect();
        (!entries.is_empty()).then(|| format!("{label}: {}.", list(&entries)))
    };
    let all_once = puzzle.pieces().iter().all(|piece| piece.count() == Some(1));
    let misfits = HashSet::<_>::from_iter(misfits(puzzle).into_iter().map(Piece::name));
    let sentences = [
        sentence("Used", &used).filter(|_| !all_once && !is_one_kind),
        sentence("Left over", &left),
        sentence("Fits nowhere", &|piece| misfits.contains(piece.name()).into()),
    ];
    sentences.into_iter().flatten().reduce(|first, second| format!("{first} {second}"))
}

/// What all orders of a picture of letters have in common.
fn all_orders(answer: &Answer) -> impl Iterator<Item = String> {
    let below = answer.below().map(|pairs| {
        let clause = |pairs: &[[String; 2]]| {
            let uppers: Vec<_> = pairs.iter().map(|[_, upper]| safe_name(upper)).collect();
            format!("{} below {}", safe_name(&pairs[0][0]), list(&uppers))
        };
        match &pairs.chunk_by(|a, b| a[0] == b[0]).map(clause).collect::<Vec<_>>()[..] {
            [] => "No sheet must lie below another.".to_owned(),
            clauses => format!("In every order: {}.", cut(clauses, NAMED_LETTERS, "; ")),
        }
    });
    let first = answer.could_be_first().filter(|letters| !letters.is_empty()).map(|letters| {
        let letters: Vec<_> = letters.iter().map(|letter| safe_name(letter)).collect();
        format!("Could be first: {}.", cut(&letters, NAMED_LETTERS, ", "))
    });
    below.into_iter().chain(first)
}

pub(crate) fn list(names: &[String]) -> String {
    cut(names, NAMED_KINDS, ", ")
}

fn cut(items: &[String], most: usize, separator: &str) -> String {
    match items.split_at_checked(most) {
        Some((named, rest @ [_, ..])) => {
            format!("{} and {} more", named.join(separator), rest.len())
        }
        _ => items.join(separator),
    }
}
