//! Finds a small room in which some boxes stand. It is used if no such layout was found in the
//! smallest room that holds them.

use fastrand::Rng;

use super::cargo::Cargo;
use super::search::Stowing;
use crate::boxes::{Laid, volume};
use crate::run::{Control, Limit, Threshold};

/// The work for one room, for each box.
const STEPS_PER_BOX: u64 = 3000;
/// It gives up after so many rooms without a gain, or so many steps.
const PATIENCE: Threshold<u32> = Threshold { usual: 1500, miniature: 30 };
const MOST_IDLE_STEPS: u64 = 200_000_000;
/// The first room is the one that is known to hold the boxes, with so many times the work.
const MORE_FOR_FIRST: u64 = 30;
/// Until there is a layout, each room is larger by this factor.
const GROWTH: f64 = 1.1;

/// A room, and a layout in it.
pub type Found = ([i64; 3], Vec<Laid>);

/// Every copy of the cargo is required, and its room is the largest there can be. None smaller than
/// `least` holds them. `best` gets each better room, which is a cube if it `is_cube`.
pub fn snug(
    cargo: &Cargo,
    least: [i64; 3],
    is_cube: bool,
    best: &mut Option<Found>,
    control: &Control,
) -> Result<(), Limit> {
    let boxes: u64 = cargo.load.pieces.iter().map(|piece| u64::from(piece.stock.least)).sum();
    let (random, mut room, mut wanted) = (&mut control.random(0), least, volume(least) as f64);
    let (mut idle, mut gained_at, mut steps) =
        (0, control.spent(), MORE_FOR_FIRST * STEPS_PER_BOX * boxes);
    while best.is_none()
        || idle < PATIENCE.at(control.scale()) && control.spent() < gained_at + MOST_IDLE_STEPS
    {
        let mut keep = |layout: Vec<Laid>| {
            let mut reach =
                [0, 1, 2].map(|a| layout.iter().map(|it| it.block.high[a]).fold(1, i64::max));
            if is_cube {
                reach = [reach.into_iter().fold(1, i64::max); 3];
            }
            if best.as_ref().is_none_or(|(other, _)| volume(reach) < volume(*other)) {
                (*best, idle, gained_at) = (Some((reach, layout)), 0, control.spent());
            }
            true
        };
        let own = cargo.in_room(room);
        control.spend(100 + 10 * boxes)?;
        if crate::boxes::most_boxes(&own.load) == boxes {
            Stowing::new(own, random.fork()).towards_one_corner().run(steps, &mut keep, control)?;
        }
        wanted = best.as_ref().map_or(wanted * GROWTH, |(room, _)| (volume(*room) - 1) as f64);
        if wanted < volume(least) as f64 || room == cargo.load.room {
            break;
        }
        room = match is_cube {
            true => [(wanted.cbrt() + 1e-6) as i64; 3],
            false => some_room(cargo, best.as_ref().map_or(least, |it| it.0), wanted, random),
        };
        room = [0, 1, 2].map(|axis| room[axis].clamp(1, cargo.load.room[axis]));
        (idle, steps) = (idle + 1, STEPS_PER_BOX * boxes);
    }
    Ok(())
}

/// One of at most this volume. Two of its sides are sums of the boxes' sides, most often near those of `like`.
fn some_room(cargo: &Cargo, mut like: [i64; 3], volume: f64, random: &mut Rng) -> [i64; 3] {
    let forms = Vec::from_iter(
        cargo.load.forms().filter(|it| cargo.load.pieces[it.0 as usize].stock.least > 0),
    );
    if random.bool() {
        random.shuffle(&mut like);
    }
    let (last, gaps, spread) =
        (random.usize(..3), cargo.load.full_growth(), 3f64.powf(random.f64()));
    let scale = (volume / crate::boxes::volume(like) as f64).cbrt();
    let mut room = [0, 1, 2].map(|axis| {
        let (wanted, mut sum) =
            (like[axis] as f64 * scale * spread.powf(2.0 * random.f64() - 1.0), 0);
        loop {
            let side = forms[random.usize(..forms.len())].1[axis] + gaps[axis];
            if sum > 0 && (sum + side / 2) as f64 > wanted {
                break sum - gaps[axis];
            }
            sum += side;
        }
    });
    room[last] = 1;
    room[last] = (volume / crate::boxes::volume(room) as f64) as i64;
    room
}
