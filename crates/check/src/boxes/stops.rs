//! The `stops` step: a table in which boxes start only at the few places where they need to.
//!
//! Placements and sites are named by their places in the table, from 0.

use std::collections::BTreeSet;
use std::ops::Range;

use tilewright_model::boxes::{AXES, Region};

use super::room::{Room, sums};
use super::space::{grown, meet};
use crate::effort::{Checked, Effort};
use crate::exact::{Totals, exact};
use crate::table::{Placement, Role, Site, Stock, Table, gcd};
use crate::verdict::require;

/// The stops of one axis from either wall.
struct Axis {
    forward: Vec<i64>,
    backward: Vec<i64>,
}

#[exact]
impl Room {
    /// The table, and the value of which its values are multiples. Any `points` are sound, since
    /// two boxes that share one do clash.
    pub fn table(&self, points: &[[Vec<i64>; 3]], effort: &Effort<'_>) -> Checked<(Table, u64)> {
        require!(
            points.len() == self.growths.len(),
            "it needs {} lists of points",
            self.growths.len()
        );
        require!(
            points.as_flattened().iter().all(|line| line.is_sorted()),
            "its points do not rise"
        );
        let count = |lines: &[Vec<i64>; 3]| lines.iter().map(Vec::len).multiplied();
        let site_count = points.iter().map(count).total();
        require!(site_count <= i32::MAX as usize, "it has too many points");
        drop(effort.claim(site_count * size_of::<Site>())?);
        let sites = (0..site_count as u64).map(|name| Site { name, role: Role::Optional });
        let mut table = Table::new(sites.collect(), effort)?;
        let axes = [self.axis(0, effort)?, self.axis(1, effort)?, self.axis(2, effort)?];
        let in_use = self.kinds.iter().filter(|kind| !kind.forms.is_empty());
        let unit = in_use.fold(0, |unit, kind| gcd(unit, kind.value)).max(1);
        for (kind, piece) in self.kinds.iter().zip(0..) {
            if kind.stock != Stock::default() {
                table.stock.insert(piece, kind.stock);
            }
            for &size in &kind.forms {
                let starts = AXES.map(|a| axes[a].starts(self.size[a] - size[a]));
                effort.spend(axes.iter().map(|axis| axis.backward.len()).total())?;
                for at in grid(AXES.map(|axis| 0..starts[axis].len())) {
                    let region = Region { at: AXES.map(|axis| starts[axis][at[axis]]), size };
                    effort.spend(4 + self.obstacles.len() + self.pins.len())?;
                    if self.admits(region) {
                        let (name, sites) =
                            (table.placements.len() as u64, self.sites(region, points));
                        require!(!sites.is_empty(), "placement {name} covers none of its points");
                        effort.spend(sites.len())?;
                        table.push(
                            Placement { name, value: kind.value / unit, piece, copies: 1 },
                            &sites,
                        )?;
                    }
                }
            }
        }
        Ok((table, unit))
    }

    fn axis(&self, axis: usize, effort: &Effort<'_>) -> Checked<Axis> {
        let (room, gaps) = (self.size[axis], || self.growths.iter().map(|by| by[axis]));
        let lengths: BTreeSet<_> =
            self.forms().flat_map(|form| gaps().map(move |gap| form[axis] + gap)).collect();
        let pins = self.pins.iter().flat_map(|pin| gaps().map(move |gap| (pin, gap)));
        let walls = self.obstacles.iter().map(|obstacle| (obstacle, 0)).chain(pins);
        let far_sides = walls.clone().map(|(wall, gap)| wall.end(axis) + gap);
        let near_sides = walls.map(|(wall, gap)| room - wall.at[axis] + gap);
        Ok(Axis {
            forward: sums(far_sides.chain([0]), &lengths, room, effort)?,
            backward: sums(near_sides.chain([0]), &lengths, room, effort)?,
        })
    }

    fn admits(&self, region: Region) -> bool {
        let clashes =
            |&pin: &Region| self.growths.iter().any(|&by| meet(grown(region, by), grown(pin, by)));
        !self.obstacles.iter().any(|&obstacle| meet(region, obstacle))
            && !self.pins.iter().any(clashes)
    }

    fn sites(&self, region: Region, points: &[[Vec<i64>; 3]]) -> Vec<u32> {
        let (mut sites, mut first) = (Vec::new(), 0);
        for (&by, lines) in self.growths.iter().zip(points) {
            let (region, [rows, columns, layers]) =
                (grown(region, by), lines.each_ref().map(Vec::len));
            let before = |axis: usize, at: i64| lines[axis].partition_point(|&point| point < at);
            let inside = grid(
                AXES.map(|axis| before(axis, region.at[axis])..before(axis, region.end(axis))),
            );
            sites.extend(inside.map(|[row, column, layer]| {
                (first + (layer * rows + row) * columns + column) as u32
            }));
            first += rows * columns * layers;
        }
        sites
    }
}

#[exact]
impl Axis {
    /// Where a box starts that has this much room to spare: pushed away from the origin, and then
    /// moved back to the last stop.
    fn starts(&self, spare: i64) -> Vec<i64> {
        let pushed =
            self.backward.iter().rev().map(|&from_end| spare - from_end).filter(|&at| at >= 0);
        let moved_back = |at| self.forward[self.forward.partition_point(|&stop| stop <= at) - 1];
        let mut starts: Vec<_> = pushed.map(moved_back).collect();
        starts.dedup();
        starts
    }
}

/// In reading order.
fn grid([rows, columns, layers]: [Range<usize>; 3]) -> impl Iterator<Item = [usize; 3]> {
    layers.flat_map(move |layer| {
        let columns = columns.clone();
        rows.clone().flat_map(move |row| columns.clone().map(move |column| [row, column, layer]))
    })
}
