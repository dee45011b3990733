//! How far one body can slide before it meets another.
//!
//! For each axis, space is cut into *lines* that run along it. A form is a set of *teeth*, each a place
//! on a line, and no tooth can reach or pass another on its line.

use foldhash::HashMap;

pub type Offset = [i32; 3];

/// The two numbers of a line and a place on it, as one number, so that it is moved and compared at once.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Tooth(i128);

impl From<[i32; 3]> for Tooth {
    #[inline]
    fn from([a, b, place]: [i32; 3]) -> Self {
        Self((i128::from(a) << 80) + (i128::from(b) << 40) + i128::from(place))
    }
}

pub(super) const MOST_AXES: usize = 7;
pub(super) const ENDLESS: u32 = u32::MAX;

pub struct Axis {
    /// The shortest slide.
    pub step: Offset,
    /// What an offset adds to each number of a tooth, as factors of its own.
    pub factors: [Offset; 3],
}

/// A form in a place.
#[derive(Clone, Copy)]
pub struct Body {
    pub form: u32,
    pub at: Offset,
}

pub struct Slides {
    pub axes: Vec<Axis>,
    /// By form and then by axis, sorted.
    pub teeth: Vec<Vec<Vec<Tooth>>>,
    /// The form of a container. A move names the side that it is not on.
    pub walls: Option<u32>,
}

/// For each axis, the steps that the first of two bodies can take forwards, and those that the second can.
pub(super) type Room = [[u32; 2]; MOST_AXES];

/// One thread's memory of the room between two forms, by the offset of the second from the first.
pub(super) struct Rooms<'a> {
    pub slides: &'a Slides,
    /// With its bits, as in a pair of `contacts`.
    known: HashMap<(u64, u64, i32), (Room, u32)>,
    most_known: usize,
    /// The teeth that were looked at, until the caller takes the number.
    pub work: usize,
}

fn dot(a: Offset, b: Offset) -> i32 {
    (0..3).map(|i| a[i] * b[i]).sum()
}

impl<'a> Rooms<'a> {
    pub fn new(slides: &'a Slides, bytes: usize) -> Self {
        Self { slides, known: HashMap::default(), most_known: (bytes / 256).min(1 << 20), work: 0 }
    }

    #[inline]
    pub fn between(&mut self, forms: [u32; 2], apart: Offset) -> &(Room, u32) {
        if self.known.len() > self.most_known {
            self.known.clear();
        }
        let joined = |a: u32, b: u32| u64::from(a) << 32 | u64::from(b);
        let key = (joined(forms[0], forms[1]), joined(apart[0] as u32, apart[1] as u32), apart[2]);
        self.known.entry(key).or_insert_with(|| {
            let [own, theirs] = forms.map(|form| &self.slides.teeth[form as usize]);
            let mut room = [[ENDLESS; 2]; MOST_AXES];
            for (index, axis) in self.slides.axes.iter().enumerate() {
                let (shift, stride) =
                    (axis.factors.map(|it| dot(it, apart)), dot(axis.factors[2], axis.step));
                let gaps = least_gaps(&own[index], &theirs[index], shift);
                room[index] =
                    gaps.map(|gap| gap.map_or(ENDLESS, |gap| ((gap - 1) / stride) as u32));
                self.work += (own[index].len() + theirs[index].len()) / 2;
            }
            let bits =
                |(bit, &steps)| (u32::from(steps == 0) | u32::from(steps != ENDLESS) << 16) << bit;
            (room, (0..).zip(room.as_flattened()).map(bits).sum())
        })
    }
}

/// From a tooth of the first form on to one of the second, and the other way round.
fn least_gaps(own: &[Tooth], theirs: &[Tooth], shift: Offset) -> [Option<i32>; 2] {
    let (Tooth(shift), mut least, mut one, mut other) = (shift.into(), [i128::MAX; 2], 0, 0);
    // Merged in order, the nearest teeth of the two follow each other.
    while one < own.len() && other < theirs.len() {
        let gap = theirs[other].0 + shift - own[one].0;
        if gap < 0 {
            (least[1], other) = (least[1].min(-gap), other + 1);
        } else {
            (least[0], one) = (least[0].min(gap), one + 1);
        }
    }
    // Teeth on different lines are further apart than any on one.
    least.map(|gap| i32::try_from(gap).ok())
}
