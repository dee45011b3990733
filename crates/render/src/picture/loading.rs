//! The printed pages of a load: the whole load, its stages, and the list of its boxes.

use tilewright_model::Balance;

use super::figure::Figure;
use super::perspective;
use super::sheets::columns;
use crate::load::{Load, LoadView, balance_words};
use crate::names::short_name;

/// A page has so many rows of so many stages, or so many lines of the list.
const STAGES: [usize; 2] = [2, 3];
const LINES: usize = 46;
/// More boxes are not listed, as nobody would follow that on paper.
const MOST_LISTED: usize = 2500;

/// The whole load above all its stages.
pub(super) fn overview(load: &Load<'_>, balance: Option<Balance>) -> Figure {
    let (whole, stages) = perspective::view(load);
    let whole = whole.captioned(notes(load, balance));
    if stages.is_empty() { whole } else { whole.above(Figure::table(stages, STAGES[1])) }
}

/// The same to print, each page under the `title`, and then the list.
pub(super) fn pages(load: &Load<'_>, balance: Option<Balance>, title: &str) -> Vec<Figure> {
    let (whole, mut stages) = perspective::view(load);
    let mut pages = vec![whole.captioned(notes(load, balance))];
    while !stages.is_empty() {
        let own = stages.drain(..stages.len().min(STAGES[0] * STAGES[1]));
        pages.push(Figure::table(own, STAGES[1]));
    }
    let mut list = if load.placements.len() <= MOST_LISTED {
        load.boxes_below(f64::INFINITY)
    } else {
        Vec::new()
    };
    list.sort_by_key(|it| it.number);
    let line = |LoadView { solid, name, number, .. }: &LoadView<'_>| {
        let weight =
            load.weight(name).map_or_else(String::new, |weight| format!(", weight {weight}"));
        let (size, at) = (load.lengths(&solid.size()), load.lengths(&solid.low).replace('x', ", "));
        format!("[ ] {number:>3} {}: {size} at {at}{weight}", short_name(name, 40))
    };
    let mut lines = columns(list.iter().map(line).collect());
    while !lines.is_empty() {
        let mut page = Figure::default();
        lines.drain(..lines.len().min(LINES)).for_each(|line| page.add(line, [0.0, page.size[1]]));
        pages.push(page.titled(
            "Each box with its size as it lies and its first corner: rows, columns, height",
        ));
    }
    pages.into_iter().map(|page| if title.is_empty() { page } else { page.titled(title) }).collect()
}

fn notes(load: &Load<'_>, balance: Option<Balance>) -> Vec<String> {
    let (most, unit) = (load.puzzle.board().max_weight(), load.puzzle.unit());
    let weight = balance.map(|it| {
        format!("Weight {}.", balance_words(it.weight, most, it.center_of_gravity, unit))
    });
    let side = if load.room[1] > load.room[0] { "right" } else { "left" };
    let order = match load.is_ordered {
        true => {
            format!("The boxes are numbered in loading order. The door is at the lower {side}.")
        }
        false => "Support is not examined.".to_owned(),
    };
    weight.into_iter().chain([order]).collect()
}
