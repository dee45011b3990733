//! Bounds all packings that extend a node, by Lagrangian relaxation.
//!
//! Each site and each further resource has a price, and each link's amount is shared between its
//! two pieces. A candidate's *net* is its gain, plus the largest shares that later copies could
//! bring it (one for each open site of its reach), minus the prices of what it takes. No packing is
//! worth more than
//!
//! ```text
//! value so far + prices of the open sites and of the stock + for each piece, its best nets within its count
//! ```
//!
//! That holds for any prices. A subgradient step makes them better: it raises the price of a site that
//! several of those best candidates take, and moves a share to the piece that claims it less often.

use super::game::Game;
use crate::instance::Stock;

/// In units of 1 / [`Game::scale`].
#[derive(Clone, Default)]
pub struct Prices {
    pub sites: Vec<i64>,
    /// Those of pieces stay 0.
    pub resources: Vec<i64>,
    /// For each link, the part of its amount that its first piece has.
    pub shares: Vec<i64>,
}

/// A placement that may still be laid.
#[derive(Clone, Copy)]
pub struct Candidate {
    pub number: u32,
    pub piece: u32,
    /// The open sites of its reach.
    pub open: u32,
    /// What it adds to the copies that are laid.
    pub gain: i64,
    pub net: i64,
}

/// Some copies that are laid, and what may follow them.
#[derive(Clone, Default)]
pub struct Node {
    pub value: i64,
    /// Those of one piece stand together.
    pub candidates: Vec<Candidate>,
    pub stock: Vec<Stock>,
    pub prices: Prices,
}

impl Node {
    /// The empty board, with no price on anything and each mutual link shared evenly.
    pub fn root(game: &Game) -> Self {
        let (instance, stock) = (&game.instance, game.instance.stock.clone());
        let is_allowed = |&it: &u32| {
            instance.draws(it).all(|draw| stock[draw.resource as usize].has(draw.amount))
        };
        let candidate = |number| {
            let (piece, gain) = (game.piece(number), game.values[number as usize]);
            Candidate { number, piece, open: 0, gain, net: 0 }
        };
        let shares = game.links.iter().map(|it| (it.amount * game.scale) >> u8::from(it.is_mutual));
        let (sites, resources) = (vec![0; instance.site_count], vec![0; stock.len()]);
        Self {
            value: 0,
            candidates: instance.placement_numbers().filter(is_allowed).map(candidate).collect(),
            prices: Prices { sites, resources, shares: shares.collect() },
            stock,
        }
    }
}

/// A piece's end of a link.
#[derive(Clone, Copy)]
struct End {
    link: usize,
    other: u32,
    /// 1 at the link's first piece, and -1 at its second.
    sign: i64,
    share: i64,
}

/// Bounds nodes. What it holds speaks of the last.
pub struct Relaxation<'a> {
    game: &'a Game,
    ends: Vec<Vec<End>>,
    /// For each site, 1 if a candidate covers it.
    is_open: Vec<u8>,
    /// For each piece, the most copies that may follow.
    pub most: Vec<u32>,
    /// For each piece, the net that a further copy must displace.
    cuts: Vec<i64>,
    /// The subgradient.
    slopes: Prices,
    hopes: Vec<i64>,
    chosen: Vec<(i64, u32)>,
}

impl<'a> Relaxation<'a> {
    pub fn new(game: &'a Game) -> Self {
        let mut ends = vec![Vec::new(); game.pieces()];
        for (link, each) in game.links.iter().enumerate() {
            let [first, second] = each.pieces;
            ends[first as usize].push(End { link, other: second, sign: 1, share: 0 });
            if each.is_mutual {
                ends[second as usize].push(End { link, other: first, sign: -1, share: 0 });
            }
        }
        Self {
            game,
            ends,
            is_open: vec![0; game.instance.site_count],
            most: vec![0; game.pieces()],
            cuts: vec![0; game.pieces()],
            slopes: Node::root(game).prices,
            hopes: Vec::new(),
            chosen: Vec::new(),
        }
    }

    /// Notes what the candidates leave open. It is false if they cannot meet some least.
    pub fn survey(&mut self, node: &mut Node) -> bool {
        let (game, drawn) = (self.game, &mut self.slopes.resources);
        self.is_open.fill(0);
        drawn.fill(0);
        for &Candidate { number, .. } in &node.candidates {
            game.instance.sites[number].iter().for_each(|&site| self.is_open[site as usize] = 1);
            for draw in game.instance.draws(number) {
                drawn[draw.resource as usize] += i64::from(draw.amount);
            }
        }
        let area: u32 = self.is_open[..game.area].iter().map(|&it| u32::from(it)).sum();
        for (piece, most) in self.most.iter_mut().enumerate() {
            drawn[piece] = drawn[piece].min((area / game.sizes[piece]).into());
            *most = node.stock[piece].most.unwrap_or(u32::MAX).min(drawn[piece] as u32);
        }
        for candidate in &mut node.candidates {
            let reach = game.reach[candidate.number].iter();
            candidate.open = reach.map(|&site| u32::from(self.is_open[site as usize])).sum();
        }
        node.stock.iter().zip(drawn).all(|(stock, drawn)| i64::from(stock.least) <= *drawn)
    }

    /// The bound on a surveyed node, times the scale. It sets each candidate's net.
    pub fn bound(&mut self, node: &mut Node) -> i128 {
        let Self { game, is_open, most, slopes, hopes, chosen, .. } = self;
        let (Node { value, candidates, stock, prices }, instance) = (node, &game.instance);
        let mut bound = i128::from(*value) * i128::from(game.scale);
        for ((slope, &price), &is_open) in slopes.sites.iter_mut().zip(&prices.sites).zip(&*is_open)
        {
            *slope = -i64::from(is_open);
            bound += i128::from(price * i64::from(is_open));
        }
        slopes.resources.fill(0);
        slopes.shares.fill(0);
        for own in candidates.chunk_by_mut(|a, b| a.piece == b.piece) {
            let (piece, ends) = (own[0].piece, &mut self.ends[own[0].piece as usize]);
            for end in ends.iter_mut() {
                let (share, whole) = (prices.shares[end.link], game.links[end.link].amount);
                end.share = if end.sign > 0 { share } else { whole * game.scale - share };
            }
            ends.sort_unstable_by_key(|end| -end.share);
            let partners =
                |end: &End| most[end.other as usize].saturating_sub((end.other == piece).into());
            let widest = own.iter().map(|it| it.open).max().unwrap_or(0) as usize;
            hopes.clear();
            hopes.push(0);
            for end in ends.iter() {
                for _ in 0..(partners(end) as usize).min(widest + 1 - hopes.len()) {
                    hopes.push(hopes[hopes.len() - 1] + end.share);
                }
            }
            hopes.resize(widest + 1, hopes[hopes.len() - 1]);

            let (least, most) =
                (stock[piece as usize].least as usize, most[piece as usize] as usize);
            chosen.clear();
            for (each, at) in own.iter_mut().zip(0..) {
                let sites = instance.sites[each.number].iter().map(|&it| prices.sites[it as usize]);
                let draws = instance.further[each.number].iter();
                let draws =
                    draws.map(|it| prices.resources[it.resource as usize] * i64::from(it.amount));
                each.net = each.gain * game.scale + hopes[each.open as usize]
                    - (sites.sum::<i64>() + draws.sum::<i64>());
                if each.net > 0 || least > 0 {
                    chosen.push((-each.net, at));
                }
            }
            let gaining =
                if least > 0 { own.iter().filter(|it| it.net > 0).count() } else { chosen.len() };
            let taken = gaining.max(least).min(most).min(chosen.len());
            let worst =
                taken.checked_sub(1).map_or(0, |last| -chosen.select_nth_unstable(last).1.0);
            self.cuts[piece as usize] = if taken == most { worst } else { worst.min(0) };
            for each in chosen[..taken].iter().map(|&(_, at)| own[at as usize]) {
                bound += i128::from(each.net);
                instance.sites[each.number].iter().for_each(|&it| slopes.sites[it as usize] += 1);
                for draw in &instance.further[each.number] {
                    slopes.resources[draw.resource as usize] += i64::from(draw.amount);
                }
                let mut open = each.open;
                for end in ends.iter() {
                    let claimed = open.min(partners(end));
                    slopes.shares[end.link] -= end.sign * i64::from(claimed);
                    open -= claimed;
                }
            }
        }
        let resources = slopes.resources.iter_mut().zip(&mut prices.resources).zip(&*stock);
        for ((used, &mut price), stock) in resources.skip(game.pieces()) {
            let [least, most] = [stock.least, stock.most.unwrap_or(u32::MAX)].map(i64::from);
            let held = [least, (*used).clamp(least, most), most][(price.signum() + 1) as usize];
            bound += i128::from(price) * i128::from(held);
            *used -= held;
        }
        bound
    }

    /// Drops the candidates that would lower the bound by more than it has to spare.
    pub fn narrow(&self, node: &mut Node, spare: i128) {
        let spare = i64::try_from(spare).unwrap_or(i64::MAX);
        node.candidates.retain(|it| self.cuts[it.piece as usize] - it.net <= spare);
    }

    /// Moves the prices as far as would lower the bound by `fall`, if it were linear. It is false if
    /// no prices are better.
    pub fn step(&mut self, node: &mut Node, fall: i128) -> bool {
        let (game, prices, slopes) = (self.game, &mut node.prices, &mut self.slopes);
        let site = |_| [0, game.dearest, 1];
        let resource = |at: usize| {
            let (Stock { least, most }, top) = (node.stock[at], game.dearest / game.lots[at]);
            [if least > 0 { -top } else { 0 }, most.map_or(0, |_| top), game.lots[at]]
        };
        let share = |at: usize| {
            let (link, whole) = (game.links[at], game.links[at].amount * game.scale);
            [if link.is_mutual { 0 } else { whole }, whole, 1]
        };
        let norm = square(&prices.sites, &mut slopes.sites, site)
            + square(&prices.resources, &mut slopes.resources, resource)
            + square(&prices.shares, &mut slopes.shares, share);
        let Some(stride) = fall.checked_div(norm) else { return false };
        let stride = stride.min(game.dearest.into()) as i64;
        shift(&mut prices.sites, &slopes.sites, stride, site);
        shift(&mut prices.resources, &slopes.resources, stride, resource);
        shift(&mut prices.shares, &slopes.shares, stride, share);
        true
    }

    /// Such a step for the shares and for one price on all cells. On a large board the best candidates crowd
    /// together, so that a cell's own slope says little.
    pub fn step_evenly(&self, node: &mut Node, fall: f64) {
        let (game, prices) = (self.game, &mut node.prices);
        let level = self.slopes.sites[..game.area].iter().sum::<i64>() as f64;
        let mutual = (0..game.links.len()).filter(|&at| game.links[at].is_mutual);
        let shares = mutual.map(|at| (at, self.slopes.shares[at] as f64));
        let stride = fall / shares.clone().fold(1.0 + level * level, |sum, it| sum + it.1 * it.1);
        let shift = |price: &mut i64, slope: f64, highest: i64| {
            *price = price.saturating_add((stride * slope) as i64).clamp(0, highest);
        };
        prices.sites[..game.area].iter_mut().for_each(|price| shift(price, level, game.dearest));
        for (at, slope) in shares {
            shift(&mut prices.shares[at], slope, game.links[at].amount * game.scale);
        }
    }
}

/// The sum of the slopes' squares, in lots, once those that lead out of their range are 0. `range` gives
/// a price's lowest value, its highest, and its lot.
#[inline]
fn square(prices: &[i64], slopes: &mut [i64], range: impl Fn(usize) -> [i64; 3]) -> i128 {
    let mut sum = 0;
    for (at, slope) in slopes.iter_mut().enumerate().filter(|(_, slope)| **slope != 0) {
        let [lowest, highest, lot] = range(at);
        *slope *= i64::from(prices[at] != if *slope < 0 { lowest } else { highest });
        sum += i128::from(slope.unsigned_abs().div_ceil(lot as u64)).pow(2);
    }
    sum
}

#[inline]
fn shift(prices: &mut [i64], slopes: &[i64], stride: i64, range: impl Fn(usize) -> [i64; 3]) {
    for (at, &slope) in slopes.iter().enumerate().filter(|(_, slope)| **slope != 0) {
        let [lowest, highest, lot] = range(at);
        let moved = prices[at].saturating_add((stride / lot).saturating_mul(slope) / lot);
        prices[at] = moved.clamp(lowest, highest);
    }
}
