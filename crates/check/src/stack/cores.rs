//! Replays a core-guided search.
//!
//! Each variable has a stated meaning. A solution makes it true or false by that meaning, and this
//! assignment meets all constraints. A *sum* is a list of literals, and is *due* above some limit.
//!
//! Invariant: a solution costs at least `paid` plus, for each sum, the amount by which its true
//! members exceed its limit.

use std::collections::HashMap;

use tilewright_model::stack_proof::{Cores, Inference, Variable};

use super::clauses::{Clauses, Literal, TRUE};
use super::table::{Table, UNLIMITED};
use crate::effort::{Checked, Effort};
use crate::exact::exact;
use crate::verdict::{Rejection, require};

/// The least that a solution costs; `None` if there is none.
#[exact]
pub(super) fn bound(cores: &Cores, table: &Table, effort: &Effort<'_>) -> Checked<Option<u64>> {
    require!(cores.ranks.len() == table.required.len(), "it does not rank each region");
    let mut search = CoreSearch {
        table,
        clauses: Clauses::new(effort)?,
        literals: HashMap::new(),
        sums: vec![Vec::new(); table.stock.len() + 1],
        due: HashMap::new(),
        paid: 0,
    };
    search.state_rules(&cores.ranks)?;
    search.state_costs()?;
    let named = cores.variables.iter().map(|&variable| search.literal(variable));
    let named = named.collect::<Checked<Vec<Literal>>>()?;
    for step in &cores.steps {
        let (Inference::Lemma(numbers) | Inference::Cycle(numbers) | Inference::Core(numbers)) =
            step;
        let literal = |&number: &i32| Some(named.get(index(number)?)? ^ usize::from(number < 0));
        let clause: Option<Vec<Literal>> = numbers.iter().map(literal).collect();
        let clause = clause.ok_or_else(|| Rejection::new("a literal has no variable"))?;
        let holds = match step {
            Inference::Cycle(_) => is_cycle(numbers, &cores.variables),
            Inference::Lemma(_) | Inference::Core(_) => search.clauses.implies(&clause)?,
        };
        require!(holds, "the clause {:?} does not follow", &numbers[..numbers.len().min(20)]);
        search.clauses.add(clause.clone())?;
        if matches!(step, Inference::Core(_)) {
            search.pay_for(clause)?;
        }
    }
    // Propagation here may find a contradiction that the proof does not claim, which is no fault.
    Ok((!search.clauses.is_contradictory).then_some(search.paid))
}

#[exact]
fn index(literal: i32) -> Option<usize> {
    (literal.unsigned_abs() as usize).checked_sub(1)
}

/// Arcs that enter each region as often as they leave it hold a cycle.
fn is_cycle(clause: &[i32], variables: &[Variable]) -> bool {
    let arc = |&literal: &i32| match variables[index(literal)?] {
        Variable::Before(earlier, later) if literal < 0 => Some((earlier, later)),
        _ => None,
    };
    let arcs: Option<(Vec<u32>, Vec<u32>)> = clause.iter().map(arc).collect();
    arcs.is_some_and(|(mut tails, mut heads)| {
        tails.sort_unstable();
        heads.sort_unstable();
        !tails.is_empty() && tails == heads
    })
}

struct CoreSearch<'a> {
    table: &'a Table,
    clauses: Clauses<'a>,
    literals: HashMap<Variable, Literal>,
    /// The leaders of each pool, then those of all pools with no least, and then each core.
    sums: Vec<Vec<Literal>>,
    /// The literals that cost one more: each says that a sum is above its limit, or is a lone leader.
    due: HashMap<Literal, Option<(usize, usize)>>,
    paid: u64,
}

#[exact]
impl CoreSearch<'_> {
    fn literal(&mut self, variable: Variable) -> Checked<Literal> {
        if let Some(&literal) = self.literals.get(&variable) {
            return Ok(literal);
        }
        let literal = self.clauses.variable()?;
        self.literals.insert(variable, literal);
        match variable {
            Variable::Lifted(region) if self.table.required[self.table.region(region)?] => {
                self.clauses.add(vec![literal])?;
            }
            Variable::Before(earlier, later) => {
                let lifted = self.literal(Variable::Lifted(earlier))?;
                self.clauses.add(vec![literal ^ 1, lifted])?;
                if let Some(&opposite) = self.literals.get(&Variable::Before(later, earlier)) {
                    self.clauses.add(vec![literal ^ 1, opposite ^ 1])?;
                }
            }
            _ => {}
        }
        Ok(literal)
    }

    fn implication(
        &mut self,
        given: Variable,
        one_of: impl IntoIterator<Item = Variable>,
    ) -> Checked<()> {
        let mut clause = vec![self.literal(given)? ^ 1];
        for variable in one_of {
            clause.push(self.literal(variable)?);
        }
        self.clauses.add(clause)
    }

    fn state_rules(&mut self, ranks: &[u32]) -> Checked<()> {
        use Variable::{Before, Leads, Lifted, Shows};
        let table = self.table;
        for (placement, number) in table.placements.iter().zip(0..) {
            let is_free = table.stock_of(placement) == UNLIMITED;
            let sum = if is_free { table.stock.len() } else { placement.pool };
            for &region in &placement.holds {
                let (shows, leads) = (Shows(number, region), Leads(sum as u32, region));
                self.implication(shows, [Lifted(region)])?;
                let mut leads_or_follows = vec![leads];
                for &other in &placement.needs {
                    self.implication(shows, [Before(other, region)])?;
                }
                for &other in placement.holds.iter().filter(|&&other| other != region) {
                    let with_it =
                        (!table.are_neighbours(region, other)).then_some(Shows(number, other));
                    self.implication(shows, [Before(other, region)].into_iter().chain(with_it))?;
                    let ranks_first =
                        (ranks[other as usize], other) < (ranks[region as usize], region);
                    leads_or_follows.extend(with_it.filter(|_| ranks_first));
                }
                self.implication(shows, leads_or_follows)?;
                let leader = self.literal(leads)?;
                self.sums[sum].push(leader);
                if !is_free && table.stock_of(placement).least == 0 {
                    let shared = self.literal(Leads(table.stock.len() as u32, region))?;
                    self.clauses.add(vec![leader ^ 1, shared])?;
                    self.sums[table.stock.len()].push(shared);
                }
            }
        }
        for (neighbours, region) in table.neighbours.iter().zip(0..) {
            for &other in neighbours.iter().filter(|&&other| other < region) {
                let either = vec![self.literal(Lifted(region))?, self.literal(Lifted(other))?];
                self.clauses.add(either)?;
            }
            let ways: Vec<_> = table.holders(region).map(|number| Shows(number, region)).collect();
            self.implication(Lifted(region), ways.iter().copied())?;
            let ways = ways.into_iter().map(|way| self.literal(way)).collect::<Checked<_>>()?;
            self.clauses.add_cap(ways, 1, TRUE ^ 1)?;
        }
        Ok(())
    }

    /// Each placement of a solution has one leader, so the leaders of a pool are its copies.
    fn state_costs(&mut self) -> Checked<()> {
        for (sum, stock) in self.table.stock.iter().chain([&UNLIMITED]).enumerate() {
            self.sums[sum].sort_unstable();
            self.sums[sum].dedup();
            if let Some(most) = stock.most.filter(|&most| most < self.sums[sum].len() as u64) {
                self.clauses.add_cap(self.sums[sum].clone(), most as usize, TRUE ^ 1)?;
            }
            self.paid += stock.least;
            match stock.least {
                0 if sum < self.table.stock.len() => {}
                0 => self.due.extend(self.sums[sum].iter().map(|&leader| (leader, None))),
                least => self.make_due(sum, least.min(self.sums[sum].len() as u64) as usize)?,
            }
        }
        Ok(())
    }

    fn make_due(&mut self, sum: usize, limit: usize) -> Checked<()> {
        if limit < self.sums[sum].len() {
            let over = self.literal(Variable::Over(sum as u32, limit as u32))?;
            self.clauses.add_cap(self.sums[sum].clone(), limit, over)?;
            self.due.insert(over, Some((sum, limit)));
        }
        Ok(())
    }

    /// Each literal of the core is the first 1 that its sum costs. One of them holds, so that is paid,
    /// and the others are a new sum.
    fn pay_for(&mut self, core: Vec<Literal>) -> Checked<()> {
        for literal in &core {
            let due = self
                .due
                .remove(literal)
                .ok_or_else(|| Rejection::new("a core has a literal that costs nothing"))?;
            due.map_or(Ok(()), |(sum, limit)| self.make_due(sum, limit + 1))?;
        }
        self.paid += 1;
        self.sums.push(core);
        self.make_due(self.sums.len() - 1, 1)
    }
}
