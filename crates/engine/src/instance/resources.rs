//! How much of each resource placements use, and could use.

use std::collections::BTreeMap;

use super::draws::Draw;
use super::stock::Stock;
use super::table::{Instance, NONE, Packing};

impl Instance {
    /// All that a placement takes: the copies of its piece, and then any further resources.
    #[inline]
    pub fn draws(&self, number: u32) -> impl Iterator<Item = Draw> + Clone + '_ {
        let each = self.placements[number as usize];
        let own =
            (each.piece != NONE).then_some(Draw { resource: each.piece, amount: each.copies });
        own.into_iter().chain(self.further[number].iter().copied())
    }

    /// How much of one resource a placement takes.
    #[inline]
    pub fn amount(&self, number: u32, resource: u32) -> u32 {
        self.draws(number).find(|draw| draw.resource == resource).map_or(0, |draw| draw.amount)
    }

    pub fn limits_resources(&self) -> bool {
        self.stock.iter().any(|&stock| stock != Stock::UNLIMITED)
    }

    /// For each resource, whether placements draw on it beside their piece.
    pub fn further_resources(&self) -> Vec<bool> {
        let mut is_further = vec![false; self.stock.len()];
        self.further.all().iter().for_each(|draw| is_further[draw.resource as usize] = true);
        is_further
    }

    /// By further resource and then by piece, the least and the most that a placement takes.
    pub fn amounts_by_piece(&self) -> BTreeMap<u32, BTreeMap<u32, [u32; 2]>> {
        let (mut placements, mut found) = (BTreeMap::<u32, usize>::new(), BTreeMap::new());
        for (each, number) in self.placements.iter().zip(0..).filter(|_| !self.further.is_empty()) {
            *placements.entry(each.piece).or_default() += 1;
            for &Draw { resource, amount } in &self.further[number] {
                let (drawing, least, most) =
                    found.entry((resource, each.piece)).or_insert((0, amount, amount));
                (*drawing, *least, *most) = (*drawing + 1, amount.min(*least), amount.max(*most));
            }
        }
        let mut amounts = BTreeMap::<_, BTreeMap<_, _>>::new();
        for ((resource, piece), (drawing, least, most)) in found {
            let least = if drawing == placements[&piece] { least } else { 0 };
            amounts.entry(resource).or_default().insert(piece, [least, most]);
        }
        amounts
    }

    /// For each resource, what these placements take.
    pub fn used(&self, placements: &[u32]) -> Vec<u32> {
        let mut used = vec![0u32; self.stock.len()];
        placements.iter().flat_map(|&chosen| self.draws(chosen)).for_each(|draw| {
            let used = &mut used[draw.resource as usize];
            *used = used.saturating_add(draw.amount);
        });
        used
    }

    pub fn stock_allows(&self, used: &[u32]) -> bool {
        self.stock.iter().zip(used).all(|(stock, &used)| stock.is_met_by(used))
    }

    /// The stock that is left beside these amounts.
    pub fn stock_after(&self, used: &[u32]) -> Vec<Stock> {
        self.stock.iter().zip(used).map(|(stock, &used)| stock.after(used)).collect()
    }

    /// Placements that share no site as a packing, if they keep to the stock.
    pub fn packing(&self, placements: Vec<u32>) -> Option<Packing> {
        debug_assert!(self.are_apart(&placements));
        let value = self.value(&placements);
        self.stock_allows(&self.used(&placements)).then_some(Packing { placements, value })
    }

    fn are_apart(&self, placements: &[u32]) -> bool {
        let mut sites: Vec<_> = placements.iter().flat_map(|&chosen| &self.sites[chosen]).collect();
        sites.sort_unstable();
        sites.windows(2).all(|pair| pair[0] != pair[1])
    }

    /// For each resource, the most that the number of sites lets a packing take.
    pub fn room(&self) -> Vec<u32> {
        let mut room = vec![0; self.stock.len()];
        if !self.limits_resources() {
            return room;
        }
        for (sites, number) in self.sites.iter().zip(0..) {
            self.draws(number).for_each(|draw| {
                if let Some(room) = room.get_mut(draw.resource as usize) {
                    let size = sites.iter().filter(|&&s| (s as usize) < self.positions.len());
                    let most = self.positions.len() as u64 * u64::from(draw.amount)
                        / size.count().max(1) as u64;
                    *room = u32::try_from(most).unwrap_or(u32::MAX).max(*room);
                }
            });
        }
        room
    }

    /// For each resource, whether its stock can rule out a packing.
    pub fn counted_resources(&self) -> Vec<bool> {
        let is_counted = |(stock, room): (&Stock, u32)| stock.least > 0 || !stock.has(room);
        self.stock.iter().zip(self.room()).map(is_counted).collect()
    }

    /// Forgets the resources whose stock rules nothing out, and numbers the rest anew. Gives their old numbers.
    pub fn stop_needless_counting(&mut self) -> Vec<u32> {
        let (mut kept, mut numbers) = (Vec::new(), Vec::new());
        for (is_counted, resource) in self.counted_resources().into_iter().zip(0..) {
            numbers.push(is_counted.then_some(kept.len() as u32));
            kept.extend(is_counted.then_some(resource));
        }
        let number = |resource: u32| *numbers.get(resource as usize)?;
        for each in &mut self.placements {
            each.piece = number(each.piece).unwrap_or(NONE);
        }
        self.further = self.further.renumbered(number);
        self.stock = kept.iter().map(|&resource| self.stock[resource as usize]).collect();
        kept
    }
}
