//! Builds the puzzle's list of pieces from the members of a set and any other pieces, and applies
//! each one's keys.

use std::collections::HashMap;

use tilewright_model::limits::MAX_CELLS;
use tilewright_model::{Fit, Grid, Orient, Piece, Shape};

use super::{Draft, Ground, PieceDraft, TOO_MANY_CELLS, builtin_piece, laid_flat, volume};
use crate::Result;
use crate::size::Size;
use crate::table::Effect;

/// A piece with its draft. That of a box has its size, from which the shape is made once the length of a
/// cell is known.
pub(super) type Resolved = (Piece, PieceDraft);

impl Draft {
    /// The members of the set, then the other pieces.
    pub(super) fn resolve_pieces(&mut self, ground: &Ground) -> Result<Vec<Resolved>> {
        let (mut members, mut pieces, mut cells) = (HashMap::new(), Vec::new(), 0);
        let mut add = |pieces: &mut Vec<Resolved>, piece: Piece, entry: PieceDraft| {
            cells += volume(piece.shape());
            if cells > MAX_CELLS {
                return Err(entry.place.error(TOO_MANY_CELLS));
            }
            pieces.push((piece, entry));
            Ok(())
        };
        for (piece, place) in self.set.drain(..) {
            members.insert(piece.name().to_owned(), pieces.len());
            add(&mut pieces, piece.clone(), PieceDraft::named(piece.name(), place))?;
        }
        for mut entry in self.pieces.drain(..) {
            let piece = match (entry.shape.take(), members.remove(&entry.name)) {
                (Some(shape), _) => {
                    let reach = Vec::from_iter(entry.reach.iter().map(|&it| shape.cells()[0] + it));
                    Piece::new(&entry.name, shape).with_reach(reach)
                }
                _ if entry.size.is_some() => Piece::new(&entry.name, Shape::of_box([1; 3])?),
                (None, Some(index)) => {
                    pieces[index].1 = entry;
                    continue;
                }
                (None, None) => builtin_piece(&entry.name, &entry.place)?,
            };
            add(&mut pieces, piece, entry)?;
        }
        let pieces = pieces.into_iter().map(|it| self.with_keys(it, ground));
        let fit = matches!(ground, Ground::ToFit).then(|| self.fit(None)).transpose()?;
        Ok(with_sizes_added_up(pieces.collect::<Result<_>>()?, fit))
    }

    fn with_keys(&self, (mut piece, mut entry): Resolved, ground: &Ground) -> Result<Resolved> {
        for setting in self.settings.given().chain(entry.settings.given()) {
            if let Effect::Piece(set, _) = setting.key.effect {
                piece = set(piece, &setting.value);
            }
        }
        let is_square = self.marks.grid() == Grid::Square;
        let drawn = (piece.shape().is_box() && is_square)
            .then(|| Size::of_cells(piece.shape().size(), entry.place.clone()));
        entry.size = entry.size.or(drawn);
        // A board that is written 1 high has one layer, on which nothing tips over, so its pieces tip here.
        let may_tip = is_square
            && piece.reach().is_empty()
            && matches!(piece.orient(), Orient::Rotate | Orient::Flip);
        if may_tip && matches!(ground, Ground::Sized(board) if board.is_one_high()) {
            entry.size.iter_mut().for_each(Size::lay_flat);
            let flat = laid_flat(piece.shape().clone())?;
            if entry.size.is_none() && flat != *piece.shape() {
                piece = piece.with_shape(flat).with_orient(Orient::Flip);
            }
        }
        Ok((piece, entry))
    }
}

/// A size that is listed again, with the same name and rules, adds its copies to the first.
fn with_sizes_added_up(listed: Vec<Resolved>, fit: Option<Fit>) -> Vec<Resolved> {
    let (mut pieces, mut places) = (Vec::<Resolved>::new(), HashMap::new());
    for (piece, entry) in listed {
        let place = *places.entry(entry.name.clone()).or_insert(pieces.len());
        let rules = |it: &Piece| it.clone().with_count(None).with_min_count(0);
        let is_same = |(first, its): &&mut Resolved| {
            let sizes = its.size.as_ref().zip(entry.size.as_ref());
            sizes.is_some_and(|(one, other)| one.is_same(other)) && rules(first) == rules(&piece)
        };
        let Some((first, _)) = pieces.get_mut(place).filter(is_same) else {
            pieces.push((piece, entry));
            continue;
        };
        let [one, other] =
            [&*first, &piece].map(|it| fit.map_or(it.clone(), |fit| fit.copies_of(it)));
        let most = one.count().zip(other.count()).map(|(one, other)| one.saturating_add(other));
        *first = piece
            .with_count(most)
            .with_min_count(one.min_count().saturating_add(other.min_count()));
    }
    pieces
}
