//! Replays the reductions of a table. No reduction raises the cost of the best solution, except
//! that each placement that is taken off adds 1.

use tilewright_model::stack_proof::Reduction;

use super::table::{Placement, Table};
use crate::effort::{Checked, Effort};
use crate::exact::{exact, squared};
use crate::verdict::require;

/// Gives the number of placements that were taken off.
pub(super) fn replay(
    table: &mut Table,
    reductions: &[Reduction],
    effort: &Effort<'_>,
) -> Checked<u64> {
    let regions = if reductions.is_empty() { 0 } else { table.required.len() };
    let (earlier, is_taken) = (vec![Vec::new(); regions], vec![false; regions]);
    let mut reducer = Reducer { table, effort, earlier, is_taken, taken: 0 };
    for reduction in reductions {
        match *reduction {
            Reduction::Never(region, placement) => reducer.forbid(region, placement, None)?,
            Reduction::Swap(region, placement, rival) => {
                reducer.forbid(region, placement, Some(rival))?
            }
            Reduction::After(region, ref others) => reducer.order(region, others)?,
            Reduction::Take(region) => reducer.take(region)?,
            Reduction::Bare(region) => reducer.leave_bare(region)?,
        }
    }
    Ok(reducer.taken)
}

struct Reducer<'a> {
    table: &'a mut Table,
    effort: &'a Effort<'a>,
    /// For each region, some that every solution which lifts it has lifted before.
    earlier: Vec<Vec<u32>>,
    /// The regions that a taken placement has lifted. Nothing in the table speaks of them any more.
    is_taken: Vec<bool>,
    taken: u64,
}

#[exact]
impl Reducer<'_> {
    fn ways(&self, region: u32) -> Checked<Vec<u32>> {
        self.effort.spend(2 * self.table.over[self.table.region(region)?].len())?;
        Ok(self.table.holders(region).collect())
    }

    fn holder(&self, region: u32, number: u32) -> Checked<&Placement> {
        let placement = self.table.placements.get(number as usize);
        let holder = placement.filter(|placement| placement.holds.contains(&region));
        require!(holder.is_some(), "placement {number} does not hold region {region}");
        Ok(&self.table.placements[number as usize])
    }

    /// What is lifted whenever the placement shows the region, in rising order.
    fn lifted_by_then(&self, placement: &Placement, region: u32) -> Checked<Vec<u32>> {
        let beside =
            placement.holds.iter().filter(|&&other| self.table.are_neighbours(region, other));
        let direct = beside.chain(&placement.needs);
        let all = direct.flat_map(|other| self.earlier[*other as usize].iter().chain([other]));
        let mut lifted: Vec<u32> =
            all.copied().filter(|&other| !self.is_taken[other as usize]).collect();
        self.effort.spend(placement.holds.len() + 2 * lifted.len())?;
        lifted.sort_unstable();
        Ok(lifted)
    }

    fn forbid(&mut self, region: u32, number: u32, rival: Option<u32>) -> Checked<()> {
        let placement = self.holder(region, number)?;
        let lifted = self.lifted_by_then(placement, region)?;
        let is_down = |region: &u32| lifted.binary_search(region).is_err();
        let is_needless = match rival.filter(|&rival| rival != number) {
            Some(rival) => self.stands_in(self.holder(region, rival)?, placement, &is_down)?,
            None => !is_down(&region),
        };
        require!(is_needless, "placement {number} may have to show region {region}");
        let placement = &mut self.table.placements[number as usize];
        placement.holds.retain(|&held| held != region);
        placement.needs.push(region);
        Ok(())
    }

    /// Whether the rival could come off in the placement's place, lift no less, and cost no more.
    fn stands_in(
        &self,
        rival: &Placement,
        placement: &Placement,
        is_down: &impl Fn(&u32) -> bool,
    ) -> Checked<bool> {
        self.effort.spend(squared(rival.holds.len() + placement.holds.len()))?;
        let theirs = || rival.holds.iter().copied().filter(is_down);
        // Two neighbours that the placement holds too are not both down, since it came off.
        let mut further = theirs().filter(|region| !placement.holds.contains(region));
        let is_free =
            self.table.stock_of(rival).most.is_none() && self.table.stock_of(placement).least == 0;
        Ok(!rival.needs.iter().any(is_down)
            && placement
                .holds
                .iter()
                .filter(|region| is_down(region))
                .all(|it| rival.holds.contains(it))
            && !further.any(|one| theirs().any(|other| self.table.are_neighbours(one, other)))
            && (rival.pool == placement.pool || is_free))
    }

    fn order(&mut self, region: u32, others: &[u32]) -> Checked<()> {
        for way in self.ways(region)? {
            let lifted = self.lifted_by_then(&self.table.placements[way as usize], region)?;
            self.effort.spend(others.len())?;
            require!(
                others.iter().all(|other| lifted.binary_search(other).is_ok()),
                "placement {way} can show region {region} sooner"
            );
        }
        for &other in others {
            let index = self.table.region(other)?;
            // A neighbour that comes first is lifted whether this region is or not.
            self.table.required[index] |=
                self.table.required[region as usize] || self.table.are_neighbours(region, other);
        }
        let earlier = &mut self.earlier[region as usize];
        self.effort.spend(earlier.len() + others.len())?;
        earlier.extend(others);
        earlier.sort_unstable();
        earlier.dedup();
        Ok(())
    }

    fn take(&mut self, region: u32) -> Checked<()> {
        let (ways, table) = (self.ways(region)?, &mut *self.table);
        require!(
            ways.len() == 1 && table.required[region as usize] && table.stock.is_empty(),
            "region {region} does not force a placement"
        );
        let placement = &table.placements[ways[0] as usize];
        self.effort.spend(squared(placement.holds.len()))?;
        require!(table.can_come_off(placement, |_| true), "placement {} cannot come off", ways[0]);
        for lifted in placement.holds.clone() {
            (table.required[lifted as usize], self.is_taken[lifted as usize]) = (false, true);
            for neighbour in std::mem::take(&mut table.neighbours[lifted as usize]) {
                table.neighbours[neighbour as usize].retain(|&other| other != lifted);
            }
            for number in std::mem::take(&mut table.over[lifted as usize]) {
                let Placement { holds, needs, .. } = &mut table.placements[number as usize];
                self.effort.spend(holds.len() + needs.len())?;
                holds.retain(|&other| other != lifted);
                needs.retain(|&other| other != lifted);
            }
        }
        self.taken += 1;
        Ok(())
    }

    fn leave_bare(&mut self, region: u32) -> Checked<()> {
        require!(self.ways(region)?.is_empty(), "a placement can show region {region}");
        let table = &mut *self.table;
        for &neighbour in &table.neighbours[region as usize] {
            table.required[neighbour as usize] = true;
        }
        for number in std::mem::take(&mut table.over[region as usize]) {
            table.placements[number as usize] = Placement::default();
        }
        Ok(())
    }
}
