//! The input of Knuth's DLX programs: that of DLX1 where it is enough, and else that of DLX3.

use super::problem::Problem;
use crate::Error;

/// What Knuth's programs take for an item's name.
pub(super) const LONGEST_NAME: usize = 8;

/// An exact cover problem with an option for each placement.
pub(crate) fn write(problem: &Problem) -> Result<String, Error> {
    let (instance, order) = (&problem.instance, problem.order());
    if order.iter().flat_map(|&number| problem.counted_draws(number)).any(|it| it.amount > 1) {
        return Err(Error::new(
            "a DLX option cannot use an item twice, as a `cost` under a `budget` or the copies of a piece under a `symmetry` would: export this puzzle as lp",
        ));
    }
    let pieces = instance.stock.iter().zip(&problem.pieces);
    let pieces = pieces.filter_map(|(stock, piece)| Some((&piece.row, stock.least, stock.most?)));
    let sites = problem.sites.iter().map(|site| (&site.name, site.is_required.into(), 1));
    let (mut primary, mut secondary) = (Vec::new(), Vec::new());
    for (name, least, most) in pieces.chain(sites) {
        match (least, most) {
            (0, 1) => secondary.push(name.as_str()),
            (1, 1) => primary.push(name.clone()),
            _ => primary.push(format!("{least}:{most}|{name}")),
        }
    }
    if primary.is_empty() {
        return Err(Error::new("DLX needs an item to cover, and the board has no free cell"));
    }
    let mut text = format!("| {}\n", problem.heading);
    text.extend(problem.legend(&order, "").iter().map(|line| format!("| Options {line}\n")));
    text += &primary.join(" ");
    if !secondary.is_empty() {
        text.extend([" | ", &secondary.join(" ")]);
    }
    for number in order {
        let rows =
            problem.counted_draws(number).map(|it| &*problem.pieces[it.resource as usize].row);
        let sites = instance.sites[number].iter().map(|&site| &*problem.sites[site as usize].name);
        let items: Vec<_> = rows.chain(sites).collect();
        text.extend(["\n", &items.join(" ")]);
    }
    Ok(text + "\n")
}
