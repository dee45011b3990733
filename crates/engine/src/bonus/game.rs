//! A *game* is an instance with bonuses: a placement also earns from the placements that cover a
//! site in its reach.

use num_integer::gcd;

use crate::containers::Lists;
use crate::instance::Instance;

/// What two copies can earn from each other at the most, if that is above 0.
#[derive(Clone, Copy)]
pub struct Link {
    /// The earner, and the piece that it earns from.
    pub pieces: [u32; 2],
    pub amount: i64,
    /// Whether each lies in the other's reach if one does. The amount is then that of both ways, and a
    /// bound may share it between them.
    pub is_mutual: bool,
}

pub struct Game {
    /// Its placements are ordered by piece, and each is one copy. Their values there play no part.
    pub instance: Instance,
    /// What each placement earns alone. It may be below 0.
    pub values: Vec<i64>,
    /// The sites in each placement's reach.
    pub reach: Lists,
    /// The first so many sites are cells.
    pub area: usize,
    /// For each piece, the cells of a copy.
    pub sizes: Vec<u32>,
    /// Whether every reach is the sites beside its placement.
    pub is_mutual: bool,
    pub links: Vec<Link>,
    /// Prices are in units of 1 / `scale`.
    pub scale: i64,
    /// No site's price is higher, so that no placement's sum overflows.
    pub dearest: i64,
    /// Every packing's value is a multiple of this.
    pub granule: i64,
    /// For each resource, the most that one placement takes.
    pub lots: Vec<i64>,
    /// By earner, and then by the piece that it earns from.
    bonuses: Vec<i32>,
    /// The same with what is earned back, where reach is mutual. Each row ends in a 0, for no piece.
    meetings: Vec<i32>,
}

impl Game {
    /// `bonuses` has a row for each piece, and `is_drawn` says whether its reach is any other than the sites
    /// beside it. `None` if the values are too large to add up.
    pub fn new(
        instance: Instance,
        (values, reach): (Vec<i64>, Lists),
        (area, sizes): (usize, Vec<u32>),
        (bonuses, is_drawn): (Vec<i32>, &[bool]),
    ) -> Option<Self> {
        let (pieces, mut links) = (sizes.len(), Vec::new());
        let bonus = |one: usize, other: usize| i64::from(bonuses[one * pieces + other]);
        for (one, other) in (0..pieces).flat_map(|one| (0..pieces).map(move |other| (one, other))) {
            let is_mutual = one != other && !is_drawn[one] && !is_drawn[other];
            let amount = bonus(one, other) + if is_mutual { bonus(other, one) } else { 0 };
            if amount > 0 && (!is_mutual || one < other) {
                links.push(Link { pieces: [one as u32, other as u32], amount, is_mutual });
            }
        }
        let (mut lots, mut longest) = (vec![1; instance.stock.len()], 0);
        for number in instance.placement_numbers() {
            longest = longest.max(instance.sites[number].len() + instance.further[number].len());
            for draw in &instance.further[number] {
                lots[draw.resource as usize] = lots[draw.resource as usize].max(draw.amount.into());
            }
        }
        let amounts = || bonuses.iter().map(|&bonus| i64::from(bonus));
        let top = values.iter().map(|it| it.abs()).max().unwrap_or(0)
            + 4 * area as i64 * amounts().map(i64::abs).max().unwrap_or(0);
        top.checked_mul(4 * area as i64)?;
        let is_mutual = !is_drawn.contains(&true);
        let meeting =
            |one, other| (bonus(one, other) + i64::from(is_mutual) * bonus(other, one)) as i32;
        let row = |one| (0..pieces).map(move |other| meeting(one, other)).chain([0]);
        let dearest = (1 << 61) / (longest as i64 + 1);
        Some(Self {
            scale: Some((dearest / 4 / top.max(1)).min(1 << 40)).filter(|&scale| scale > 0)?,
            granule: values.iter().copied().chain(amounts()).fold(0, gcd).max(1),
            meetings: (0..pieces).flat_map(row).collect(),
            is_mutual,
            instance,
            values,
            reach,
            area,
            sizes,
            links,
            dearest,
            lots,
            bonuses,
        })
    }

    pub fn pieces(&self) -> usize {
        self.sizes.len()
    }

    #[inline]
    pub fn piece(&self, placement: u32) -> u32 {
        self.instance.placements[placement as usize].piece
    }

    /// What a copy of a piece surely brings with one of each piece in its reach, and last with none.
    #[inline]
    pub fn meetings(&self, piece: u32) -> &[i32] {
        &self.meetings[piece as usize * (self.sizes.len() + 1)..][..=self.sizes.len()]
    }

    /// What a copy of one piece earns for a copy of another in its reach.
    #[inline]
    pub fn bonus(&self, earner: u32, giver: u32) -> i64 {
        self.bonuses[earner as usize * self.sizes.len() + giver as usize].into()
    }
}
