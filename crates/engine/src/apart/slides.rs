//! How far one body can slide before it meets another.
//!
//! For each axis, space is cut into *lines* that run along it. A form is a set of *teeth*, each a place
//! on a line, and no tooth can reach or pass another on its line.

use foldhash::HashMap;

pub type Offset = [i32; 3];
/// The two numbers of a line, and a place on it.
pub type Tooth = [i32; 3];

const MOST_AXES: usize = 7;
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
}

/// For each axis, the steps that the first of two bodies can take forwards, and those that the second can.
pub(super) type Room = [[u32; 2]; MOST_AXES];

/// One thread's memory of the room between two forms, by the offset of the second from the first.
pub(super) struct Rooms<'a> {
    pub slides: &'a Slides,
    known: HashMap<(u32, u32, Offset), Room>,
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
    pub fn between(&mut self, one: Body, other: Body) -> &Room {
        if self.known.len() > self.most_known {
            self.known.clear();
        }
        let apart = [0, 1, 2].map(|i| other.at[i] - one.at[i]);
        self.known.entry((one.form, other.form, apart)).or_insert_with(|| {
            let [own, theirs] = [one, other].map(|body| &self.slides.teeth[body.form as usize]);
            let mut room = [[ENDLESS; 2]; MOST_AXES];
            for (index, axis) in self.slides.axes.iter().enumerate() {
                let (shift, stride) =
                    (axis.factors.map(|it| dot(it, apart)), dot(axis.factors[2], axis.step));
                let gaps = least_gaps(&own[index], &theirs[index], shift);
                room[index] =
                    gaps.map(|gap| gap.map_or(ENDLESS, |gap| ((gap - 1) / stride) as u32));
                self.work += (own[index].len() + theirs[index].len()) / 2;
            }
            room
        })
    }
}

/// From a tooth of the first form on to one of the second, and the other way round.
fn least_gaps(own: &[Tooth], theirs: &[Tooth], shift: Offset) -> [Option<i32>; 2] {
    let moved = |tooth: &Tooth| [0, 1, 2].map(|i| tooth[i] + shift[i]);
    let (mut own, mut theirs) =
        (own.iter().copied().peekable(), theirs.iter().map(moved).peekable());
    let mut gaps = [None; 2];
    // Merged in order, the nearest teeth of the two follow each other.
    while let (Some(&a), Some(&b)) = (own.peek(), theirs.peek()) {
        if a[..2] == b[..2] {
            let gap: &mut Option<i32> = &mut gaps[usize::from(b < a)];
            *gap = Some(gap.unwrap_or(i32::MAX).min((b[2] - a[2]).abs()));
        }
        if a < b {
            own.next()
        } else {
            theirs.next()
        };
    }
    gaps
}
