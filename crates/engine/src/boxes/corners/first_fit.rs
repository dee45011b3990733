//! Builds a layout in any room. Each box in turn goes to the first corner of the first empty space
//! that holds it, in its chosen form if that fits anywhere.

use fastrand::Rng;

use super::builder::{Builder, Entry};
use crate::boxes::load::{AXES, Block, Load, fits};
use crate::boxes::spaces::Spaces;
use crate::run::{Limit, Meter};

#[derive(Default)]
pub struct FirstFit {
    /// The spaces between the obstacles, and the room that they were worked out for.
    empty: Vec<Block>,
    room: [i64; 3],
    spaces: Option<Spaces>,
    /// The axes, from the one that is filled last.
    axes: [usize; 3],
}

impl Builder for FirstFit {
    fn restart(
        &mut self,
        load: &Load,
        random: &mut Rng,
        meter: &mut Meter<'_>,
    ) -> Result<(), Limit> {
        if self.room != load.room {
            let mut spaces = Spaces::new(load);
            load.obstacles.iter().try_for_each(|&obstacle| spaces.close(obstacle, meter))?;
            (self.empty, self.room) = (spaces.list.clone(), load.room);
            self.spaces = Some(spaces);
        }
        self.axes = AXES;
        random.shuffle(&mut self.axes);
        Ok(())
    }

    fn build(
        &mut self,
        load: &Load,
        order: &[Entry],
        wanted: f64,
        laid: &mut Vec<(usize, Block)>,
        meter: &mut Meter<'_>,
    ) -> Result<(), Limit> {
        let spaces = self.spaces.as_mut().expect("a run has been started");
        spaces.list.clone_from(&self.empty);
        let mut hope: f64 = order.iter().map(|entry| entry.worth).sum();
        for (place, entry) in order.iter().enumerate() {
            let forms = &load.pieces[entry.piece as usize].forms;
            let first_place = |&form: &[i64; 3]| {
                let holding = spaces.list.iter().filter(|space| fits(form, space.size()));
                let space = holding.min_by_key(|space| self.axes.map(|axis| space.low[axis]))?;
                Some(Block::new(space.low, form))
            };
            meter.add(1 + spaces.list.len() / 3)?;
            let (before, after) = forms.split_at(entry.form);
            match after.iter().chain(before).find_map(first_place) {
                Some(block) => {
                    laid.push((place, block));
                    spaces.close(block, meter)?;
                }
                None => hope -= entry.worth,
            }
            if hope < wanted || spaces.list.is_empty() {
                break;
            }
        }
        Ok(())
    }
}
