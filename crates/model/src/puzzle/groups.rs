//! Which pieces may stay together when a puzzle is taken apart.

use super::Puzzle;

impl Puzzle {
    /// Whether each part, given as the piece of each of its copies, can be put in one group, with no
    /// group past its copies of any piece.
    #[doc(hidden)]
    pub fn may_stay_together(&self, parts: &[Vec<usize>]) -> bool {
        // Far more than any real groups need, and an end to those that a file could be made of.
        let mut tries = 100_000;
        self.can_group(parts, &mut Vec::new(), &mut tries)
    }

    fn can_group(
        &self,
        parts: &[Vec<usize>],
        taken: &mut Vec<(u32, usize)>,
        tries: &mut u32,
    ) -> bool {
        let Some((part, others)) = parts.split_first() else { return true };
        self.pieces[part[0]].groups().iter().any(|&[group, _]| {
            let before = taken.len();
            taken.extend(part.iter().map(|&piece| (group, piece)));
            let has_room = |&piece: &usize| {
                let used = taken.iter().filter(|&&it| it == (group, piece)).count();
                self.pieces[piece]
                    .groups()
                    .iter()
                    .any(|&[own, copies]| own == group && used <= copies as usize)
            };
            *tries = tries.saturating_sub(1);
            let fits =
                *tries > 0 && part.iter().all(has_room) && self.can_group(others, taken, tries);
            taken.truncate(before);
            fits
        })
    }
}
