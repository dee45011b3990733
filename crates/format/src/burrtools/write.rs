//! A puzzle as a BurrTools file. It is plain XML, which BurrTools opens as it does a compressed one.

use std::collections::{BTreeMap, BTreeSet};

use tilewright_model::boxes::Region;
use tilewright_model::limits::MAX_CELLS;
use tilewright_model::{Cell, Error, Grid, Mark, Orient, Piece, Puzzle, Rule};

use super::positions::{GRIDS, MAX_COLOR, position};
use crate::Result;

/// The text of the file, unless the puzzle has a rule that BurrTools lacks.
pub fn write_burrtools(puzzle: &Puzzle, title: Option<&str>) -> Result<String> {
    let (board, pieces, grid) = (puzzle.board(), puzzle.pieces(), puzzle.board().grid());
    refuse_other_rules(puzzle)?;
    let kind = GRIDS
        .iter()
        .position(|&it| it == grid)
        .ok_or_else(|| Error::new("BurrTools has no grid of hexagons"))?;
    let of_pieces =
        BTreeSet::from_iter(pieces.iter().flat_map(|piece| piece.shape().colors()).copied());
    let of_board = BTreeSet::from_iter(board.free_cells().map(|cell| board.color(cell)));
    let last_color = of_pieces.union(&of_board).last().copied().unwrap_or(0);
    if last_color > MAX_COLOR {
        return Err(Error::new("BurrTools has no colour above 63"));
    }
    let colors: String = (1..=u32::from(last_color))
        .map(|n| {
            format!(
                r#"<color red="{}" green="{}" blue="{}"/>"#,
                n * 230 % 256,
                n * 70 % 256,
                n * 150 % 256
            )
        })
        .collect();
    let pairs = of_pieces.iter().flat_map(|&own| of_board.iter().map(move |&under| (own, under)));
    let pairs: String = pairs
        .filter(|&(own, under)| own != 0 && under != 0 && puzzle.colors_match(own, under))
        .map(|(own, under)| format!(r#"<pair piece="{}" result="{}"/>"#, own - 1, under - 1))
        .collect();

    let mut voxels = String::new();
    for piece in pieces {
        let cells = piece.shape().cells().iter().zip(piece.shape().colors());
        voxels += &voxel(grid, piece.name(), cells.map(|(&cell, &color)| (cell, ('#', color))))?;
    }
    let mark = |cell| if board.mark(cell) == Mark::Optional { '+' } else { '#' };
    voxels += &voxel(
        grid,
        "board",
        board.free_cells().map(|cell| (cell, (mark(cell), board.color(cell)))),
    )?;
    let stock = stock(puzzle);
    let entries: String = pieces
        .iter()
        .zip(&stock)
        .enumerate()
        .map(|(id, (piece, &stock))| entry(id, piece, stock))
        .collect();
    let holes =
        puzzle.max_holes().map_or_else(String::new, |holes| format!(r#" maxHoles="{holes}""#));
    let (name, target) = (escaped(title.unwrap_or_default()), pieces.len());
    Ok(format!(
        r#"<?xml version="1.0"?>
<puzzle version="2">
<gridType type="{kind}"/>
<colors>{colors}</colors>
<shapes>
{voxels}</shapes>
<problems>
<problem name="{name}" state="0"{holes}>
<shapes>
{entries}</shapes>
<result id="{target}"/>
<bitmap>{pairs}</bitmap>
</problem>
</problems>
<comment/>
</puzzle>
"#
    ))
}

fn refuse_other_rules(puzzle: &Puzzle) -> Result<()> {
    let (geometry, board) = (puzzle.geometry(), puzzle.board());
    let area = |piece: &Piece| piece.shape().volume() * u128::from(piece.min_count());
    let holes =
        (board.free_cells().count() as u128).saturating_sub(puzzle.pieces().iter().map(area).sum());
    let is_fixed = puzzle.pieces().iter().all(|piece| piece.count() == Some(piece.min_count()));
    let is_lost = |rule: &&Rule| match **rule {
        Rule::Pins(_) | Rule::Spacing(_) | Rule::Gap(_) | Rule::Symmetry(_) | Rule::InPlane => true,
        Rule::MaxSheets(_) | Rule::SheetShape(_) | Rule::Budget(_) => true,
        Rule::Within(_) | Rule::Beside(_) => true,
        Rule::Bonus(_) | Rule::Reach(_) | Rule::Limits(_) => true,
        Rule::Boards(_) | Rule::Guillotine | Rule::Material(_) => true,
        Rule::Up(_) | Rule::MaxLoad(_) | Rule::MaxWeight => true,
        Rule::Support(least) => least > 0,
        Rule::Weight(_) => false,
        Rule::Walls(walls) => walls,
        Rule::MaxHoles(most) => is_fixed && u128::from(most) < holes,
        Rule::Cover | Rule::ColorPairs(_) => false,
    };
    let spaces = [
        ("a picture", puzzle.picture().is_some()),
        ("`fit`", puzzle.fit().is_some()),
        ("boxes of so many cells", !puzzle.has_cells()),
        ("`wrap`", board.wrap().is_some()),
        ("`minimize`", puzzle.minimize().is_some()),
    ];
    let space = spaces.into_iter().find(|&(_, is_set)| is_set).map(|(words, _)| words.to_owned());
    let rule = puzzle.rules().find(is_lost).map(|rule| match rule {
        Rule::MaxHoles(_) => "a `max_holes` below what the pieces leave".to_owned(),
        rule => format!("`{}`", rule.key()),
    });
    if let Some(lost) = space.or(rule) {
        return Err(Error::new(format!("a BurrTools file cannot have {lost}")));
    }
    let (usual, word) =
        if geometry.is_3d() { (Orient::Rotate, "rotate") } else { (Orient::Flip, "flip") };
    let turns_otherwise = |piece: &&Piece| {
        geometry.forms(piece) != geometry.forms(&(*piece).clone().with_orient(usual))
    };
    puzzle.pieces().iter().find(turns_otherwise).map_or(Ok(()), |piece| {
        Err(Error::new(format!(
            "BurrTools turns every piece in space, so piece {:?} needs orient = \"{word}\"",
            piece.name()
        )))
    })
}

/// The fewest and the most copies. Where all are needed it says so, which BurrTools searches far sooner.
fn stock(puzzle: &Puzzle) -> Vec<[u128; 2]> {
    let (board, pieces) = (puzzle.board(), puzzle.pieces());
    let room = board.free_cells().count() as u128;
    let most = |piece: &Piece| {
        piece
            .count()
            .map_or(room / piece.shape().volume(), u128::from)
            .max(piece.min_count().into())
    };
    let required =
        board.free_cells().filter(|&cell| board.mark(cell) == Mark::Free).count() as u128;
    let needs_all =
        pieces.iter().map(|piece| most(piece) * piece.shape().volume()).sum::<u128>() == required;
    let has_cap = puzzle.max_holes().is_some() && required < room;
    pieces
        .iter()
        .map(|piece| {
            [
                if needs_all && !has_cap { most(piece) } else { piece.min_count().into() },
                most(piece),
            ]
        })
        .collect()
}

fn entry(id: usize, piece: &Piece, [least, most]: [u128; 2]) -> String {
    let copies = if least == most {
        format!(r#"count="{most}""#)
    } else {
        format!(r#"min="{least}" max="{most}""#)
    };
    let group = |&[group, copies]: &[u32; 2]| {
        format!(r#"<group group="{group}" count="{}"/>"#, most.min(copies.into()))
    };
    format!(
        "<shape id=\"{id}\" {copies}>{}</shape>\n",
        piece.groups().iter().map(group).collect::<String>()
    )
}

fn voxel(
    grid: Grid,
    name: &str,
    cells: impl Iterator<Item = (Cell, (char, u8))>,
) -> Result<String> {
    let marks: BTreeMap<_, _> = cells.map(|(cell, mark)| (position(grid, cell), mark)).collect();
    let along = |axis: usize| marks.keys().map(move |cell| i64::from(cell.coordinates()[axis]));
    // An even shift keeps each ball on the grid.
    let at = [0, 1, 2].map(|axis| along(axis).fold(0, i64::min) & !1);
    let region =
        Region { at, size: [0, 1, 2].map(|axis| along(axis).fold(0, i64::max) + 1 - at[axis]) };
    if region.volume() > MAX_CELLS as u128 {
        return Err(Error::new(format!(
            "in BurrTools' positions, {name:?} is past the limit of 4 million"
        )));
    }
    let symbol = |cell| match marks.get(&cell) {
        None => "_".to_owned(),
        Some(&(mark, 0)) => mark.to_string(),
        Some(&(mark, color)) => format!("{mark}{color}"),
    };
    let ([y, x, z], name) = (region.size, escaped(name));
    Ok(format!(
        "<voxel x=\"{x}\" y=\"{y}\" z=\"{z}\" type=\"0\" name=\"{name}\">{}</voxel>\n",
        region.cells().map(symbol).collect::<String>()
    ))
}

fn escaped(text: &str) -> String {
    let text =
        text.replace(|it: char| it.is_control() || matches!(it, '\u{fffe}' | '\u{ffff}'), " ");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
