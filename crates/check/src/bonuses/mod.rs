//! Checks the `bonuses` step, by a search that shows that no packing is worth more than the step
//! claims.
//!
//! The search works on the puzzle's table. That has a separate placement for each way that a piece
//! can face, and its value includes its bonuses with the pins. Under `cover`, each required cell is
//! one more resource with a least of 1. After those comes a resource for the optional cells that
//! `max_holes` requires to be covered. The step's prices are only a starting point, so any prices
//! are sound.

mod search;

use std::collections::{BTreeMap, BTreeSet};

use tilewright_model::proof::Bonuses;
use tilewright_model::{Cell, Puzzle};

use self::search::{Choice, Game, Node};
use crate::effort::{Checked, Effort};
use crate::exact::{Totals, exact};
use crate::layout::{Catalogue, Layout};
use crate::rules::earnings;
use crate::table::{self, Role, Sought, Stock, Table};
use crate::verdict::{Rejection, require};

#[exact]
pub(crate) fn check(puzzle: &Puzzle, step: &Bonuses, effort: &Effort<'_>) -> Checked<()> {
    require!(puzzle.has_bonuses(), "the puzzle has no bonus");
    require!(step.scale > 0, "its scale is {}, and must be above 0", step.scale);
    let sought = Sought { is_tiling: puzzle.cover(), symmetry: None };
    let (table, pinned) = table::of_cells(puzzle, sought, effort)?.expect("the pins are legal");
    let (catalogue, pieces) = (Catalogue::new(puzzle), puzzle.pieces());
    let pins = Layout::new(&catalogue, puzzle.pins(), "pin")?;
    let pinned = i128::from(pinned) + pins.bonuses(&catalogue)?;
    let mut watchers = BTreeMap::<Cell, Vec<(usize, usize)>>::new();
    for (index, pin) in puzzle.pins().iter().enumerate() {
        let kind = catalogue.kind_of(pin).map_err(Rejection::new)?;
        for cell in catalogue.reaches.stated_by(kind, pin).map_err(Rejection::new)? {
            watchers.entry(cell).or_default().push((index, kind));
        }
    }

    let cells = Vec::from_iter(puzzle.board().cells());
    let resources = pieces.len() + catalogue.resources.list.len();
    let (stock, resource_at) = with_cover(&table, resources);
    let (mut choices, mut memory) = (Vec::new(), effort.claim(8 * pieces.len() * pieces.len())?);
    for (number, placement) in table.placements.iter().enumerate() {
        let (kind, sites) = (placement.piece as usize, table.sites_of(number));
        let names = sites.iter().map(|&site| table.sites[site as usize].name as usize);
        let own = Vec::from_iter(names.filter_map(|name| cells.get(name).copied()));
        let earners =
            BTreeSet::from_iter(own.iter().filter_map(|cell| watchers.get(cell)).flatten());
        let given = earners.iter().map(|it| i64::from(pieces[it.1].bonus_for(pieces[kind].name())));
        let mut draws = BTreeMap::from_iter(
            table.further_of(number).iter().map(|it| (it.0 as usize, it.1 as i64)),
        );
        for resource in sites.iter().filter_map(|&site| resource_at[site as usize]) {
            *draws.entry(resource).or_default() += 1;
        }
        let value = placement.value as i64 + given.total();
        for reach in catalogue.reaches.of(kind, &own) {
            effort.spend(20 * (reach.len() + own.len()))?;
            memory.grow(200 + 16 * (reach.len() + sites.len() + draws.len()))?;
            let earned = earnings(
                &pieces[kind],
                reach.iter().filter_map(|&it| pins.owner(it)),
                puzzle.pins(),
            );
            let places = reach.iter().filter_map(|&cell| puzzle.board().index(cell));
            choices.push(Choice {
                piece: kind,
                value: value + earned.iter().map(|it| i64::from(it.bonus)).total(),
                sites: sites.iter().map(|&site| site as usize).collect(),
                reach: places.filter_map(|place| table.site_named(place as u64)).collect(),
                draws: Vec::from_iter(draws.clone()),
            });
        }
    }
    let row = |one: &tilewright_model::Piece| {
        pieces.iter().map(|it| one.bonus_for(it.name()).into()).collect()
    };
    let area = table.sites.len() - table.count_sites(Role::Contact) as usize;
    let game =
        Game::new(puzzle, choices, pieces.iter().map(row).collect(), area, step.scale, stock.len());
    let mut root = Node::new(&game, stock, table.sites.len());
    for &(name, price) in &step.sites {
        table.site_named(name).into_iter().for_each(|site| root.sites[site] += price);
    }
    for &(resource, price) in &step.resources {
        root.resources.get_mut(resource as usize).into_iter().for_each(|own| *own = price);
    }
    let shares =
        BTreeMap::from_iter(step.shares.iter().map(|it| ([it.0 as usize, it.1 as usize], it.2)));
    for (link, share) in game.links.iter().zip(&mut root.shares) {
        *share = shares.get(&link.pieces).copied().unwrap_or(0);
    }
    game.refute(root, i128::from(step.most) - pinned, effort)
}

/// The stock of all resources, with those of a cover after the first so many; and which of those each site gives.
#[exact]
fn with_cover(table: &Table, resources: usize) -> (Vec<Stock>, Vec<Option<usize>>) {
    let mut stock = Vec::from_iter((0..resources as u32).map(|it| table.stock_of(it)));
    let optional = resources + table.count_sites(Role::Required) as usize;
    let wanted =
        table.max_holes.and_then(|holes| table.count_sites(Role::Optional).checked_sub(holes));
    let resource = |site: &table::Site| match site.role {
        Role::Required => {
            stock.push(Stock { least: 1, most: None });
            Some(stock.len() - 1)
        }
        Role::Optional => wanted.map(|_| optional),
        Role::Contact => None,
    };
    let resource_at = table.sites.iter().map(resource).collect();
    stock.extend(wanted.map(|least| Stock { least, most: None }));
    (stock, resource_at)
}
