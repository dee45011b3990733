//! The best layout of every size of empty room that straight cuts and pinwheels reach, from the
//! smallest up, with no regard to stock. The method is that of Birgin, Lobato and Morabito.
//!
//! ```text
//!          0    y1    y2
//!        0 +----------+----+
//!          |    A     |    |      a pinwheel: five rooms, and no straight cut
//!       x1 +----+-----+ D  |
//!          |    |  E  |    |
//!       x2 | B  +-----+----+
//!          |    |    C     |
//!          +----+----------+
//! ```

use crate::boxes::load::{AXES, Block, Laid, Load, volume};
use crate::boxes::stops::{distinct, last_within, sums};
use crate::run::{Control, Limit, Meter};

/// About two seconds each, at the most.
const MOST_STRAIGHT_CUTS: usize = 1_000_000_000;
const MOST_PINWHEELS: f64 = 2e9;
const MOST_ROOMS: usize = 4_000_000;
const MOST_SIDES: usize = 2000;

/// A room is the place of each of its sides among the sides of that axis.
type Room = [usize; 3];

/// The sides worth telling apart on one axis: the largest sums of lengths that fit beside another sum.
struct Axis {
    sides: Vec<i64>,
    /// For each side and each side up to it, the side that is left beside that.
    rest: Vec<Vec<u16>>,
    /// For each side, where to cut it so that neither part could be larger.
    cuts: Vec<Vec<u16>>,
}

impl Axis {
    fn new(load: &Load, axis: usize) -> Option<Self> {
        let (room, lengths) = (load.room[axis], distinct(load.forms().map(|(_, form)| form[axis])));
        let sums = sums([0].into_iter(), &lengths, room)?;
        let sides = distinct(sums.iter().map(|sum| sums[last_within(&sums, room - sum)]));
        if sides.len() > MOST_SIDES {
            return None;
        }
        let rest_of = |side: usize| {
            (0..=side).map(|cut| last_within(&sides, sides[side] - sides[cut]) as u16).collect()
        };
        let rest: Vec<Vec<u16>> = (0..sides.len()).map(rest_of).collect();
        let cuts = |rest: &Vec<u16>| {
            (1..rest.len() as u16 - 1)
                .filter(|&cut| rest[usize::from(rest[usize::from(cut)])] == cut)
                .collect()
        };
        Some(Self { cuts: rest.iter().map(cuts).collect(), rest, sides })
    }

    fn rest(&self, side: usize, cut: u16) -> usize {
        self.rest[side][usize::from(cut)].into()
    }
}

#[derive(Clone, Copy)]
enum Recipe {
    Empty,
    Single {
        form: u32,
    },
    Straight {
        axis: u8,
        cut: u16,
    },
    /// Seen along this axis.
    Pinwheel {
        along: u8,
        x: [u16; 2],
        y: [u16; 2],
    },
}

pub struct Cuts {
    axes: [Axis; 3],
    /// Each with its piece and its value.
    forms: Vec<([i64; 3], u32, u64)>,
    strides: [usize; 3],
    values: Vec<u64>,
    recipes: Vec<Recipe>,
}

impl Cuts {
    /// `None` if the sizes are too many. The load has no spacing.
    pub fn new(load: &Load) -> Option<Self> {
        let axes = [Axis::new(load, 0)?, Axis::new(load, 1)?, Axis::new(load, 2)?];
        let counts = AXES.map(|axis| axes[axis].sides.len());
        let rooms = counts.into_iter().fold(1, usize::saturating_mul);
        let forms: Vec<_> = load
            .forms()
            .map(|(piece, form)| (form, piece, load.pieces[piece as usize].value))
            .collect();
        let work = rooms.saturating_mul(counts.iter().sum::<usize>() / 4 + forms.len());
        (rooms <= MOST_ROOMS && work <= MOST_STRAIGHT_CUTS).then(|| Self {
            axes,
            forms,
            strides: [counts[1], 1, counts[0] * counts[1]],
            values: Vec::new(),
            recipes: Vec::new(),
        })
    }

    pub fn value(&self) -> u64 {
        self.values.last().copied().unwrap_or(0)
    }

    pub fn work_out(&mut self, with_pinwheels: bool, control: &Control) -> Result<(), Limit> {
        let (mut meter, counts) = (Meter::new(control), self.whole().map(|last| last + 1));
        let slabs =
            AXES.map(|along| if with_pinwheels { self.slabs_for_pinwheels(along) } else { 0 });
        let densest = self
            .forms
            .iter()
            .map(|&(form, _, value)| value as f64 / volume(form) as f64)
            .fold(0.0, f64::max);
        let least_gain = self.forms.iter().map(|form| form.2).fold(0, num_integer::gcd);
        self.values.clear();
        self.recipes.clear();
        for index in 0..counts.iter().product() {
            let room = AXES.map(|axis| index / self.strides[axis] % counts[axis]);
            let size = AXES.map(|axis| self.axes[axis].sides[room[axis]]);
            let mut best = self.straight(room, size, &mut meter)?;
            let most = volume(size) as f64 * densest * (1.0 + 1e-9);
            for along in AXES.into_iter().filter(|&along| room[along] < slabs[along]) {
                if (best.0 + least_gain) as f64 <= most {
                    self.pinwheels(room, along, &mut best, &mut meter)?;
                }
            }
            self.values.push(best.0);
            self.recipes.push(best.1);
        }
        Ok(())
    }

    /// The boxes of the whole room.
    pub fn layout(&self) -> Vec<Laid> {
        let (mut boxes, mut open) = (Vec::new(), vec![([0; 3], self.whole())]);
        while let Some((low, room)) = open.pop() {
            // The part that starts at a cut on an axis and has this side there.
            let part =
                |(mut low, mut room): ([i64; 3], Room), axis: usize, from: u16, side: usize| {
                    (low[axis], room[axis]) =
                        (low[axis] + self.axes[axis].sides[usize::from(from)], side);
                    (low, room)
                };
            match self.recipes[self.index(room)] {
                Recipe::Empty => {}
                Recipe::Single { form } => {
                    let (size, piece, _) = self.forms[form as usize];
                    boxes.push(Laid { piece, block: Block::new(low, size) });
                }
                Recipe::Straight { axis, cut } => {
                    let axis = usize::from(axis);
                    open.push(part((low, room), axis, cut, self.axes[axis].rest(room[axis], cut)));
                    open.push(part((low, room), axis, 0, cut.into()));
                }
                Recipe::Pinwheel { along, x, y } => {
                    let [across, down] = others(along.into());
                    let spans =
                        |axis: usize, [one, two]: [u16; 2]| [0, one, two, room[axis] as u16];
                    let (x, y) = (spans(across, x), spans(down, y));
                    for ([x0, x1], [y0, y1]) in [
                        ([0, 1], [0, 2]),
                        ([1, 3], [0, 1]),
                        ([2, 3], [1, 3]),
                        ([0, 2], [2, 3]),
                        ([1, 2], [1, 2]),
                    ] {
                        let slice = part(
                            (low, room),
                            across,
                            x[x0],
                            self.axes[across].rest(x[x1].into(), x[x0]),
                        );
                        open.push(part(
                            slice,
                            down,
                            y[y0],
                            self.axes[down].rest(y[y1].into(), y[y0]),
                        ));
                    }
                }
            }
        }
        boxes
    }

    fn whole(&self) -> Room {
        AXES.map(|axis| self.axes[axis].sides.len() - 1)
    }

    fn index(&self, room: Room) -> usize {
        AXES.iter().map(|&axis| room[axis] * self.strides[axis]).sum()
    }

    fn straight(
        &self,
        room: Room,
        size: [i64; 3],
        meter: &mut Meter<'_>,
    ) -> Result<(u64, Recipe), Limit> {
        let mut best = (0, Recipe::Empty);
        for (&(form, _, value), number) in self.forms.iter().zip(0..) {
            if value > best.0 && AXES.iter().all(|&axis| form[axis] <= size[axis]) {
                best = (value, Recipe::Single { form: number });
            }
        }
        for (axis, own) in self.axes.iter().enumerate().filter(|_| !room.contains(&0)) {
            let (side, stride) = (room[axis], self.strides[axis]);
            let line = &self.values[self.index(room) - side * stride..];
            // The cuts past the middle mirror those before it. A smaller room's layout fits too.
            let cuts = &own.cuts[side][..own.cuts[side].len().div_ceil(2)];
            for cut in cuts.iter().copied().chain((side > 1).then(|| side as u16 - 1)) {
                let value = line[usize::from(cut) * stride] + line[own.rest(side, cut) * stride];
                if value > best.0 {
                    best = (value, Recipe::Straight { axis: axis as u8, cut });
                }
            }
            meter.add(2 + (cuts.len() + self.forms.len()) / 4)?;
        }
        Ok(best)
    }

    /// Pinwheels are tried in slabs of one box's thickness: in those up to this side, if that is affordable.
    fn slabs_for_pinwheels(&self, along: usize) -> usize {
        let (sides, thickest) = (
            &self.axes[along].sides,
            self.forms.iter().map(|form| form.0[along]).fold(0, i64::max),
        );
        let slabs = (sides.partition_point(|&side| side < thickest) + 1).min(sides.len());
        let pairs = |axis: usize| {
            self.axes[axis].cuts.iter().map(|cuts| cuts.len().pow(2) as f64 / 2.0).sum::<f64>()
        };
        let work = others(along).map(pairs).iter().product::<f64>() * (slabs - 1) as f64;
        if work <= MOST_PINWHEELS { slabs } else { 0 }
    }

    fn pinwheels(
        &self,
        room: Room,
        along: usize,
        best: &mut (u64, Recipe),
        meter: &mut Meter<'_>,
    ) -> Result<(), Limit> {
        let [across, down] = others(along);
        let (xs, ys, width, depth) =
            (&self.axes[across], &self.axes[down], room[across], room[down]);
        let (slab, stride) = (room[along] * self.strides[along], self.strides[down]);
        let line = |side: usize| &self.values[slab + side * self.strides[across]..];
        let (x_cuts, y_cuts) = (&xs.cuts[width], &ys.cuts[depth]);
        for (first, &x1) in x_cuts.iter().enumerate() {
            for &x2 in &x_cuts[first + 1..] {
                let [a, b, c, d, e] = [
                    x1.into(),
                    xs.rest(width, x1),
                    xs.rest(width, x2),
                    x2.into(),
                    xs.rest(x2.into(), x1),
                ]
                .map(line);
                for (second, &y2) in y_cuts.iter().enumerate() {
                    let outer = a[usize::from(y2) * stride] + d[ys.rest(depth, y2) * stride];
                    for &y1 in &y_cuts[..second] {
                        let value = outer
                            + b[usize::from(y1) * stride]
                            + c[ys.rest(depth, y1) * stride]
                            + e[ys.rest(y2.into(), y1) * stride];
                        if value > best.0 {
                            *best = (
                                value,
                                Recipe::Pinwheel { along: along as u8, x: [x1, x2], y: [y1, y2] },
                            );
                        }
                    }
                }
                meter.add(1 + y_cuts.len().pow(2) / 12)?;
            }
        }
        Ok(())
    }
}

fn others(axis: usize) -> [usize; 2] {
    [[1, 2], [0, 2], [0, 1]][axis]
}
