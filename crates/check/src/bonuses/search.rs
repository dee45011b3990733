//! A branch and bound over all packings with bonuses. It prunes those that prices show to be worth
//! too little.
//!
//! Take any packing that extends a node. Each pair of the copies that it adds earns at most the
//! amounts of their links, and each link's amount is split into two shares. A copy earns a share
//! only for a partner on an open site of its reach. So its shares add up to at most its *hope*,
//! which is the largest sum that those sites and the partners' counts allow. Its *net* is its gain
//! plus its hope, minus the prices of its sites and resources. No site is paid for twice, and no
//! resource beyond its stock, so `scale` times the packing's value is at most
//!
//! ```text
//! the node's value + prices of the open sites and of the stock + for each piece, its best nets within its stock
//! ```
//!
//! This holds whenever each price lies within its range. The way that prices are updated, and the
//! choice of the piece to branch on, affect only the running time.

use std::cmp::Reverse;

use tilewright_model::Puzzle;

use crate::effort::{Checked, Claim, Effort};
use crate::exact::{Totals, exact, squared};
use crate::table::{Stock, gcd};
use crate::verdict::require;

const ROUNDS_OF_PRICES: usize = 7;

/// A placement that faces one way.
pub(super) struct Choice {
    pub piece: usize,
    pub value: i64,
    pub sites: Vec<usize>,
    pub reach: Vec<usize>,
    pub draws: Vec<(usize, i64)>,
}

/// The most that two copies earn, times the scale: the first from the second or, if they reach each other
/// or neither does, both ways. Only then can the second have a share.
pub(super) struct Link {
    pub pieces: [usize; 2],
    amount: i64,
    is_mutual: bool,
}

pub(super) struct Game {
    choices: Vec<Choice>,
    /// By earner, and then by the piece that it earns from.
    bonuses: Vec<Vec<i64>>,
    pub links: Vec<Link>,
    /// For each piece, the links of which it has a share, each with its side.
    ends: Vec<Vec<(usize, usize)>>,
    /// The cells of each piece. The first `area` sites are cells.
    sizes: Vec<usize>,
    area: usize,
    scale: i64,
    /// The highest price of a site, and for each resource the most that a choice takes.
    dearest: i64,
    lots: Vec<i64>,
}

#[derive(Clone, Copy)]
struct Open {
    choice: usize,
    piece: usize,
    /// What it adds to the copies that are laid.
    gain: i64,
    net: i64,
}

/// Some copies that are laid, the choices that may follow, and prices. Those of one piece stand together.
pub(super) struct Node {
    value: i64,
    open: Vec<Open>,
    stock: Vec<Stock>,
    pub sites: Vec<i64>,
    pub resources: Vec<i64>,
    /// The first piece's share of each link.
    pub shares: Vec<i64>,
}

#[exact]
impl Node {
    pub fn new(game: &Game, stock: Vec<Stock>, sites: usize) -> Self {
        let open = |(choice, it): (usize, &Choice)| {
            it.is_within(&stock).then_some(Open { choice, piece: it.piece, gain: it.value, net: 0 })
        };
        let open = game.choices.iter().enumerate().filter_map(open).collect();
        let [sites, resources, shares] =
            [sites, stock.len(), game.links.len()].map(|it| vec![0; it]);
        Self { value: 0, open, stock, sites, resources, shares }
    }
}

#[exact]
impl Choice {
    fn is_within(&self, stock: &[Stock]) -> bool {
        let has = |&(resource, amount): &(usize, i64)| {
            stock[resource].most.is_none_or(|it| amount as u64 <= it)
        };
        has(&(self.piece, 1)) && self.draws.iter().all(has)
    }
}

#[exact]
impl Game {
    pub fn new(
        puzzle: &Puzzle,
        choices: Vec<Choice>,
        bonuses: Vec<Vec<i64>>,
        area: usize,
        scale: i64,
        resources: usize,
    ) -> Self {
        let pieces = puzzle.pieces();
        let (mut links, mut ends) = (Vec::new(), vec![Vec::new(); pieces.len()]);
        for (one, row) in bonuses.iter().enumerate() {
            for (other, &bonus) in row.iter().enumerate() {
                let is_mutual =
                    one != other && [one, other].iter().all(|&it| pieces[it].reach().is_empty());
                let amount = scale * (bonus + if is_mutual { bonuses[other][one] } else { 0 });
                if amount > 0 && (!is_mutual || one < other) {
                    ends[one].push((links.len(), 0));
                    ends[other].extend(is_mutual.then_some((links.len(), 1)));
                    links.push(Link { pieces: [one, other], amount, is_mutual });
                }
            }
        }
        let mut lots = vec![1; resources];
        for &(resource, amount) in choices.iter().flat_map(|it| &it.draws) {
            lots[resource] = lots[resource].max(amount);
        }
        let longest = choices.iter().map(|it| it.sites.len() + it.draws.len()).max().unwrap_or(0);
        let sizes = pieces.iter().map(|piece| piece.shape().cells().len()).collect();
        Self {
            choices,
            bonuses,
            links,
            ends,
            sizes,
            area,
            scale,
            dearest: (1i64 << 62) / (longest as i64 + 1),
            lots,
        }
    }

    /// Fails if a packing is worth more than `most`.
    pub fn refute(&self, root: Node, most: i128, effort: &Effort<'_>) -> Checked<()> {
        let values = self.choices.iter().map(|it| &it.value).chain(self.bonuses.iter().flatten());
        let unit = i128::from(values.copied().fold(0, gcd).max(1));
        let target = (most.div_euclid(unit) + 1) * unit;
        // Each node has the choices of one piece that are still to be tried as its next copy.
        let mut path = Vec::<(Node, Vec<Open>, Claim)>::new();
        let mut next = Some(root);
        loop {
            if let Some(node) = next.take() {
                let is_packing = node.stock.iter().all(|stock| stock.least == 0);
                require!(
                    !is_packing || i128::from(node.value) < target,
                    "a packing is worth more than it says"
                );
                let prices = node.sites.len() + 4 * node.stock.len() + node.shares.len();
                let memory = effort.claim(2 * size_of_val(&node.open[..]) + 8 * prices)?;
                path.push((node, Vec::new(), memory));
            }
            let Some((node, untried, _)) = path.last_mut() else { return Ok(()) };
            effort.spend(50 + 4 * node.open.len() + node.sites.len())?;
            if let Some(laid) = untried.pop() {
                next = Some(self.after(node, laid, untried));
            } else if let Some(piece) = self.piece_to_branch_on(node, target, unit) {
                untried.extend(node.open.extract_if(.., |it| it.piece == piece));
                untried.sort_unstable_by_key(|it| it.net);
            } else {
                path.pop();
            }
        }
    }

    fn after(&self, node: &Node, laid: Open, untried: &[Open]) -> Node {
        let (choice, mut stock) = (&self.choices[laid.choice], node.stock.clone());
        for &(resource, amount) in [(laid.piece, 1)].iter().chain(&choice.draws) {
            let Stock { least, most } = &mut stock[resource];
            (*least, *most) =
                (least.saturating_sub(amount as u64), most.map(|it| it - amount as u64));
        }
        let [mut is_covered, mut is_reached] = [0; 2].map(|_| vec![false; node.sites.len()]);
        choice.sites.iter().for_each(|&site| is_covered[site] = true);
        choice.reach.iter().for_each(|&site| is_reached[site] = true);
        let follows = |&open: &Open| {
            let other = &self.choices[open.choice];
            if other.sites.iter().any(|&site| is_covered[site]) || !other.is_within(&stock) {
                return None;
            }
            let (taken, given) =
                (self.bonuses[laid.piece][open.piece], self.bonuses[open.piece][laid.piece]);
            let takes = taken != 0 && other.sites.iter().any(|&site| is_reached[site]);
            let gives = given != 0 && other.reach.iter().any(|&site| is_covered[site]);
            Some(Open {
                gain: open.gain + i64::from(takes) * taken + i64::from(gives) * given,
                ..open
            })
        };
        let open = node.open.iter().chain(untried).filter_map(follows).collect();
        let [sites, resources, shares] =
            [&node.sites, &node.resources, &node.shares].map(Vec::clone);
        Node { value: node.value + laid.gain, open, stock, sites, resources, shares }
    }

    /// None if no further copy leads to a packing that is worth the target.
    fn piece_to_branch_on(&self, node: &mut Node, target: i128, unit: i128) -> Option<usize> {
        let mut copies = Vec::new();
        for _ in 0..ROUNDS_OF_PRICES {
            copies = self.round(node, target, unit)?;
        }
        let pieces = Vec::from_iter(node.open.chunk_by(|a, b| a.piece == b.piece));
        let urgency = |own: &&&[Open]| {
            let piece = own[0].piece;
            let at_stake = |other: usize| {
                let both = self.bonuses[piece][other].unsigned_abs()
                    + self.bonuses[other][piece].unsigned_abs();
                u128::from(both) * copies[other].saturating_sub(usize::from(other == piece)) as u128
            };
            let stake = 10 * pieces.iter().map(|it| at_stake(it[0].piece)).total() + 1;
            stake * (copies[piece] * (self.sizes[piece] << 20).isqrt()) as u128 / own.len() as u128
        };
        pieces.iter().max_by_key(urgency).map(|own| own[0].piece)
    }

    /// Bounds the node, drops the choices that are in no packing worth the target, and moves the prices.
    /// Gives the most copies of each piece that may follow, or none if there is no such packing.
    fn round(&self, node: &mut Node, target: i128, unit: i128) -> Option<Vec<usize>> {
        let Node { value, open, stock, sites, resources, shares } = node;
        let (mut is_open, mut on_offer) = (vec![false; sites.len()], vec![0; stock.len()]);
        for choice in open.iter().map(|it| &self.choices[it.choice]) {
            choice.sites.iter().for_each(|&site| is_open[site] = true);
            choice.draws.iter().for_each(|&(resource, amount)| on_offer[resource] += amount as u64);
            on_offer[choice.piece] += 1;
        }
        let area = is_open[..self.area].iter().filter(|&&it| it).count();
        let most = |(piece, &size): (usize, &usize)| {
            on_offer[piece] = on_offer[piece]
                .min((area / size) as u64)
                .min(stock[piece].most.unwrap_or(u64::MAX));
            on_offer[piece] as usize
        };
        let copies = Vec::from_iter(self.sizes.iter().enumerate().map(most));
        if open.is_empty() || stock.iter().zip(&on_offer).any(|(stock, &offer)| offer < stock.least)
        {
            return None;
        }

        // Each price with its range and its lot. The rest of this function needs no more of them.
        let site_range = |_| [0, self.dearest, 1];
        let resource_range = |at: usize| {
            let top = if at < self.sizes.len() { 0 } else { self.dearest / self.lots[at] };
            [
                if stock[at].least > 0 { -top } else { 0 },
                stock[at].most.map_or(0, |_| top),
                self.lots[at],
            ]
        };
        let share_range = |at: usize| {
            let Link { amount, is_mutual, .. } = self.links[at];
            [if is_mutual { 0 } else { amount }, amount, 1]
        };
        hold(sites, site_range);
        hold(resources, resource_range);
        hold(shares, share_range);

        let mut over_sites = Vec::from_iter(is_open.iter().map(|&it| -i64::from(it)));
        let (mut over_resources, mut over_shares) = (vec![0; stock.len()], vec![0; shares.len()]);
        let open_sites = sites.iter().zip(&is_open).filter(|it| *it.1);
        let mut bound = (i128::from(*value) - target) * i128::from(self.scale)
            + open_sites.map(|it| i128::from(*it.0)).total();
        let (mut displaced, mut best, mut partners, mut hopes) =
            (vec![0; copies.len()], vec![], vec![], vec![]);
        for own in open.chunk_by_mut(|a, b| a.piece == b.piece) {
            let piece = own[0].piece;
            let room = |it: &Open| {
                self.choices[it.choice].reach.iter().filter(|&&site| is_open[site]).count()
            };
            let widest =
                own.iter().map(|it| self.choices[it.choice].reach.len()).max().unwrap_or(0);
            partners.clear();
            for &(link, side) in &self.ends[piece] {
                let (share, other) = (shares[link], self.links[link].pieces[1 - side]);
                let share = if side == 0 { share } else { self.links[link].amount - share };
                let others = copies[other].saturating_sub(usize::from(other == piece));
                partners.extend(std::iter::repeat_n((share, link, side), others.min(widest)));
            }
            partners.sort_unstable_by_key(|&partner| Reverse(partner));
            hopes.clear();
            hopes.push(0);
            partners.iter().for_each(|it| hopes.push(hopes[hopes.len() - 1] + it.0));
            let least = stock[piece].least as usize;
            best.clear();
            for each in own {
                let (choice, claimed) =
                    (&self.choices[each.choice], room(each).min(partners.len()));
                let paid = choice.sites.iter().map(|&site| sites[site]).total()
                    + choice
                        .draws
                        .iter()
                        .map(|&(resource, amount)| resources[resource] * amount)
                        .total();
                each.net = each.gain * self.scale + hopes[claimed] - paid;
                best.extend((each.net > 0 || least > 0).then_some((
                    Reverse(each.net),
                    each.choice,
                    claimed,
                )));
            }
            let taken = best.iter().filter(|it| it.0.0 > 0).count().max(least).min(copies[piece]);
            let worst = if taken == 0 { 0 } else { best.select_nth_unstable(taken - 1).1.0.0 };
            // One more choice takes the place of the worst, unless there is room for it and that one gains.
            displaced[piece] = if taken == copies[piece] { worst } else { worst.min(0) };
            for &(Reverse(net), choice, claimed) in &best[..taken] {
                bound += i128::from(net);
                self.choices[choice].sites.iter().for_each(|&site| over_sites[site] += 1);
                self.choices[choice]
                    .draws
                    .iter()
                    .for_each(|&(at, amount)| over_resources[at] += amount);
                partners[..claimed].iter().for_each(|it| over_shares[it.1] += 2 * it.2 as i64 - 1);
            }
        }
        for ((used, &price), stock) in over_resources.iter_mut().zip(&*resources).zip(&*stock) {
            let (least, most) = (stock.least as i64, stock.most.map_or(i64::MAX, |it| it as i64));
            let held = if price < 0 {
                least
            } else if price > 0 {
                most
            } else {
                least.max(*used).min(most)
            };
            bound += i128::from(price) * i128::from(held);
            *used -= held;
        }
        if bound < 0 {
            return None;
        }
        open.retain(|it| i128::from(displaced[it.piece]) - i128::from(it.net) <= bound);

        let norm = steepness(sites, &over_sites, site_range)
            + steepness(resources, &over_resources, resource_range)
            + steepness(shares, &over_shares, share_range);
        let stride = ((bound + unit * i128::from(self.scale)) * 13 / 10 / norm.max(1))
            .min(self.dearest.into());
        descend(sites, &over_sites, stride, site_range);
        descend(resources, &over_resources, stride, resource_range);
        descend(shares, &over_shares, stride, share_range);
        Some(copies)
    }
}

/// `range` gives a price's lowest value, its highest, and the lot in which its slope is counted.
fn hold(prices: &mut [i64], range: impl Fn(usize) -> [i64; 3]) {
    for (at, price) in prices.iter_mut().enumerate() {
        let [lowest, highest, _] = range(at);
        *price = highest.min(*price).max(lowest);
    }
}

/// The sum of the squares of the slopes that prices can follow.
#[exact]
fn steepness(prices: &[i64], slopes: &[i64], range: impl Fn(usize) -> [i64; 3]) -> i128 {
    let square = |(at, &slope): (usize, &i64)| {
        let [lowest, highest, lot] = range(at);
        let is_free = prices[at] != if slope < 0 { lowest } else { highest };
        if is_free { squared(i128::from(slope.unsigned_abs().div_ceil(lot as u64))) } else { 0 }
    };
    slopes.iter().enumerate().filter(|it| *it.1 != 0).map(square).total()
}

#[exact]
fn descend(prices: &mut [i64], slopes: &[i64], stride: i128, range: impl Fn(usize) -> [i64; 3]) {
    for (at, &slope) in slopes.iter().enumerate().filter(|it| *it.1 != 0) {
        let [lowest, highest, lot] = range(at).map(i128::from);
        let moved = if lot == 1 {
            stride * i128::from(slope)
        } else {
            stride * i128::from(slope) / lot / lot
        };
        prices[at] = (i128::from(prices[at]) + moved).min(highest).max(lowest) as i64;
    }
}
