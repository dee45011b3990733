//! A branch and bound that visits every packing whose value reaches a target.
//!
//! It branches on a piece, rather than on a site. There is a branch for each candidate of the
//! piece's next copy, and a last one in which it gets no further copy. The pieces with the most at
//! stake go first, so bonuses are settled early.

use super::game::Game;
use super::relaxation::{Candidate, Node, Prices, Relaxation};
use crate::instance::{Draw, NONE};
use crate::run::{Limit, Meter};

/// The subgradient steps at each node, and the tenths of the way to the target that each aims to go.
const STEPS_PER_NODE: usize = 6;
const TENTHS: i128 = 13;
/// What a site is to the copy that was laid last.
const COVERED: u8 = 1;
const REACHED: u8 = 2;

#[derive(Default)]
struct Frame {
    node: Node,
    /// The copy that led here.
    laid: u32,
    /// The candidates that are still to be tried, the best last. They are no longer among the node's.
    untried: Vec<Candidate>,
}

pub struct Search<'a> {
    game: &'a Game,
    relaxation: Relaxation<'a>,
    /// It may rise as the search goes on.
    pub target: i64,
    stack: Vec<Frame>,
    /// Frames that are done, for their memory.
    spare: Vec<Frame>,
    marks: Vec<u8>,
}

impl<'a> Search<'a> {
    /// The empty packing is the caller's to look at.
    pub fn new(game: &'a Game, prices: &Prices, target: i64) -> Self {
        let node = Node { prices: prices.clone(), ..Node::root(game) };
        let stack = vec![Frame { node, laid: NONE, untried: Vec::new() }];
        let (relaxation, marks) = (Relaxation::new(game), vec![0; game.instance.site_count]);
        Self { game, relaxation, target, stack, spare: Vec::new(), marks }
    }

    /// The most memory that it may take: a frame for each copy.
    pub fn bytes(game: &Game) -> usize {
        let depth = game.area / game.sizes.iter().min().map_or(1, |&size| size as usize);
        let prices = game.instance.site_count + 3 * game.instance.stock.len() + game.links.len();
        depth.saturating_mul(game.values.len() * size_of::<Candidate>() + 8 * prices)
    }

    /// Goes on to the next packing, and gives it with its value. There is none once all are visited.
    pub fn next(&mut self, meter: &mut Meter<'_>) -> Result<Option<(i64, Vec<u32>)>, Limit> {
        let mut steps = 0;
        while let Some(frame) = self.stack.last_mut() {
            meter.add(std::mem::take(&mut steps))?;
            steps += 20 + frame.node.candidates.len() / 2;
            if let Some(candidate) = frame.untried.pop() {
                let Node { value, stock, .. } = self.lay(candidate);
                let (value, is_whole) = (*value, stock.iter().all(|it| it.least == 0));
                if value >= self.target && is_whole {
                    return Ok(Some((value, self.stack[1..].iter().map(|it| it.laid).collect())));
                }
            } else if !self.branch(&mut steps) {
                self.spare.extend(self.stack.pop());
            }
        }
        Ok(None)
    }

    /// Adds the frame that follows from laying a candidate.
    fn lay(&mut self, laid: Candidate) -> &Node {
        let (game, instance, marks) = (self.game, &self.game.instance, &mut self.marks);
        let mut frame = self.spare.pop().unwrap_or_default();
        let (Frame { node: before, untried, .. }, node) =
            (&self.stack[self.stack.len() - 1], &mut frame.node);
        (frame.laid, node.value) = (laid.number, before.value + laid.gain);
        node.stock.clone_from(&before.stock);
        node.prices.sites.clone_from(&before.prices.sites);
        node.prices.resources.clone_from(&before.prices.resources);
        node.prices.shares.clone_from(&before.prices.shares);
        for Draw { resource, amount } in instance.draws(laid.number) {
            let (stock, price) =
                (&mut node.stock[resource as usize], &mut node.prices.resources[resource as usize]);
            *stock = stock.after(amount);
            *price = if stock.least == 0 { 0.max(*price) } else { *price };
        }
        marks.fill(0);
        instance.sites[laid.number].iter().for_each(|&site| marks[site as usize] |= COVERED);
        game.reach[laid.number].iter().for_each(|&site| marks[site as usize] |= REACHED);
        let marks_on =
            |sites: &[u32]| sites.iter().fold(0, |all, &site| all | marks[site as usize]);
        let has = |draw: &Draw| node.stock[draw.resource as usize].has(draw.amount);
        let untried = if node.stock[laid.piece as usize].has(1) { &untried[..] } else { &[] };
        node.candidates.clear();
        for &(mut each) in before.candidates.iter().chain(untried) {
            let met = marks_on(&instance.sites[each.number]);
            if met & COVERED == 0 && instance.further[each.number].iter().all(has) {
                let reaches_back = match game.is_mutual {
                    true => met != 0,
                    false => marks_on(&game.reach[each.number]) & COVERED != 0,
                };
                each.gain += i64::from(met != 0) * game.bonus(laid.piece, each.piece)
                    + i64::from(reaches_back) * game.bonus(each.piece, laid.piece);
                node.candidates.push(each);
            }
        }
        &self.stack.push_mut(frame).node
    }

    /// Bounds the last frame, and picks the piece to branch on. It is false if nothing more can reach the target.
    fn branch(&mut self, steps: &mut usize) -> bool {
        let (game, relaxation, depth) = (self.game, &mut self.relaxation, self.stack.len());
        let Frame { node, untried, .. } = &mut self.stack[depth - 1];
        let (scale, mut surveyed) = (i128::from(game.scale), usize::MAX / 4);
        for step in 0..=STEPS_PER_NODE {
            *steps += 10 + node.candidates.len() + game.instance.site_count / 4;
            if 4 * node.candidates.len() <= 3 * surveyed {
                surveyed = node.candidates.len();
                if surveyed == 0 || !relaxation.survey(node) {
                    return false;
                }
            }
            let spare = relaxation.bound(node) - i128::from(self.target) * scale;
            if spare < 0 {
                return false;
            }
            relaxation.narrow(node, spare);
            let fall = (spare + i128::from(game.granule) * scale) * TENTHS / 10;
            if step == STEPS_PER_NODE || !relaxation.step(node, fall) {
                break;
            }
        }
        let pieces = || node.candidates.chunk_by(|a, b| a.piece == b.piece);
        let urgency = |own: &[Candidate]| {
            let (piece, most) =
                (own[0].piece, |piece: u32| f64::from(relaxation.most[piece as usize]));
            let at_stake = |other: u32| {
                let both = game.bonus(piece, other).abs() + game.bonus(other, piece).abs();
                both as f64 * (most(other) - f64::from(other == piece)).max(0.0)
            };
            let stake = pieces().map(|it| at_stake(it[0].piece)).sum::<f64>() + 0.1;
            (
                stake * most(piece) * f64::from(game.sizes[piece as usize]).sqrt()
                    / own.len() as f64,
                piece,
            )
        };
        let Some((_, piece)) = pieces().map(urgency).max_by(|a, b| a.0.total_cmp(&b.0)) else {
            return false;
        };
        untried.extend(node.candidates.extract_if(.., |it| it.piece == piece));
        untried.sort_unstable_by_key(|it| it.net);
        true
    }
}
