//! A sheet to take to the saw: its parts to scale with their names and sizes, the grain, the numbered cuts and the offcuts.

use std::collections::HashMap;

use tilewright_model::{Orient, Placement};

use super::figure::{ADVANCE, Figure, Item, Point};
use crate::load::extent;
use crate::names::short_name;
use crate::palette::{ALARM, INK, OBSTACLE, OPTIONAL, PAPER, PIECES, Rgb, mix};
use crate::sheets::{Panel, Sheet};

/// The most that a sheet takes, which suits a page that lies on its side.
const ROOM: Point = [1000.0, 520.0];
const FONTS: [f32; 4] = [13.0, 11.0, 9.5, 8.0];
const NOTE_FONT: f32 = 11.0;
const BADGE: f32 = 7.5;
const GRAIN_STEP: f32 = 9.0;
const LONGEST_NAME: usize = 60;
/// With more pieces a sheet is drawn as any packing is.
pub(super) const MOST_PARTS: usize = 2000;

/// From a sheet's lengths to the picture, in which its longer side lies across.
struct View {
    scale: f64,
    across: usize,
}

impl View {
    fn corners(&self, panel: Panel) -> [Point; 4] {
        let [[left, right], [top, bottom]] = [self.across, 1 - self.across]
            .map(|axis| panel[axis].map(|at| (at * self.scale) as f32));
        [[left, top], [right, top], [right, bottom], [left, bottom]]
    }
}

fn panel_of(placement: &Placement) -> Panel {
    let [at, size] = extent(placement);
    [0, 1].map(|axis| [at[axis], at[axis] + size[axis]])
}

fn size_of(panel: Panel) -> [f64; 2] {
    panel.map(|[start, end]| end - start)
}

/// The picture, and below it the lines that list its parts and its cuts.
pub(super) fn view(sheet: &Sheet<'_>) -> (Figure, Vec<Figure>) {
    let whole = size_of(sheet.whole());
    let across = sheet.across();
    let view = View {
        scale: (f64::from(ROOM[0]) / whole[across]).min(f64::from(ROOM[1]) / whole[1 - across]),
        across,
    };
    let (frame, (sawn, offcuts)) = (view.corners(sheet.whole()), sheet.sawn());
    let (mut items, mut labels, mut taken) =
        (vec![Item::face(OPTIONAL, frame)], Vec::new(), Vec::new());
    for obstacle in sheet.puzzle.obstacles() {
        let panel = [0, 1].map(|axis| {
            [obstacle.at[axis], obstacle.end(axis)].map(|at| at as f64 * sheet.puzzle.cell_length())
        });
        items.push(Item::face(mix(OBSTACLE, PAPER, 0.5), view.corners(panel)));
    }
    for &offcut in &offcuts {
        labels.extend(
            label(
                OBSTACLE,
                "offcut",
                &sheet.sides(&size_of(offcut)),
                view.corners(offcut),
                &mut taken,
            )
            .unwrap_or_default(),
        );
    }

    let pieces: HashMap<_, _> =
        sheet.puzzle.pieces().iter().zip(0..).map(|(it, n)| (it.name(), (it, n))).collect();
    let (mut listed, mut has_grain) = (Vec::<(&str, String, usize)>::new(), false);
    for &placement in &sheet.placements {
        let (corners, piece) = (view.corners(panel_of(placement)), pieces.get(placement.piece()));
        let color = mix(PIECES[piece.map_or(0, |it| it.1) % PIECES.len()], PAPER, 0.45);
        items.push(Item::face(color, corners));
        if piece.is_some_and(|(piece, _)| piece.orient() == Orient::Fixed) {
            items.push(grain(corners, across == 0, mix(color, INK, 0.15)));
            has_grain = true;
        }
        items.push(Item::outline(1.0, corners));
        // A part's size is given as it was ordered, however it lies.
        let own = |piece: &(&tilewright_model::Piece, _)| {
            [0, 1].map(|axis| piece.0.shape().size()[axis] as f64 * sheet.puzzle.cell_length())
        };
        let size = sheet.sides(&piece.map_or(size_of(panel_of(placement)), own));
        let place = listed.iter().position(|it| it.0 == placement.piece()).unwrap_or_else(|| {
            listed.push((placement.piece(), size.clone(), 0));
            listed.len() - 1
        });
        listed[place].2 += 1;
        let name = format!("{} {}", key(place), short_name(placement.piece(), LONGEST_NAME));
        let written = label(INK, &name, &size, corners, &mut taken)
            .or_else(|| label(INK, &key(place), &size, corners, &mut taken));
        labels.extend(written.unwrap_or_else(|| tag(key(place), corners, &mut taken)));
    }

    let mut notes =
        Vec::from_iter(listed.iter().enumerate().map(|(place, (name, size, copies))| {
            format!("{} {}: {copies} of {size}", key(place), short_name(name, LONGEST_NAME))
        }));
    let mut cut_notes = Vec::new();
    for ((cut, panel), number) in sheet.cuts.iter().zip(sawn).zip(1u32..) {
        let (axis, mut line) = (usize::from(cut.axis.min(1)), [[cut.from, cut.to]; 2]);
        line[axis] = [cut.at + sheet.kerf() / 2.0; 2];
        let [start, _, end, _] = view.corners(line);
        items.push(Item::lines(ALARM, 1.2, vec![[start, end]]));
        labels.extend(badge(number, [start, end], &mut taken));
        cut_notes.push(sheet.instruction(number, cut, panel));
    }
    items.push(Item::outline(1.5, frame));
    items.extend(labels);
    notes.extend(has_grain.then(|| "Thin lines show the grain.".to_owned()));
    let mut lines = columns(notes);
    if !cut_notes.is_empty() {
        let heading = format!(
            "Each cut is measured from the edge of the panel that it goes through. The blade takes {} beyond that.",
            sheet.length(sheet.kerf())
        );
        lines.extend(
            [String::new(), heading]
                .into_iter()
                .flat_map(|it| columns(vec![it]))
                .chain(columns(cut_notes)),
        );
    }
    let mut figure = Figure::default();
    figure.add(Figure::new(frame[2].map(|side| side + BADGE), items), [BADGE; 2]);
    (figure, lines)
}

/// A to Z, then AA.
fn key(place: usize) -> String {
    let letter = char::from(b'A' + (place % 26) as u8);
    if place < 26 { letter.into() } else { format!("{}{letter}", key(place / 26 - 1)) }
}

fn grain([[left, top], _, [right, bottom], _]: [Point; 4], runs_across: bool, color: Rgb) -> Item {
    let (from, to) = if runs_across { (top, bottom) } else { (left, right) };
    // In a wrong answer, a part may reach any distance beyond the picture.
    let (from, to) = (from.max(0.0), to.min(ROOM[0]));
    let places = (1..).map(|line| from + line as f32 * GRAIN_STEP).take_while(|&at| at < to);
    let line = |at| if runs_across { [[left, at], [right, at]] } else { [[at, top], [at, bottom]] };
    Item::lines(color, 0.7, places.map(line).collect())
}

/// A name and a size in the largest font that fits: on two lines or one, level or turned. It notes the room that it takes.
fn label(
    color: Rgb,
    name: &str,
    size: &str,
    corners: [Point; 4],
    taken: &mut Vec<[Point; 2]>,
) -> Option<Vec<Item>> {
    let [[left, top], _, [right, bottom], _] = corners;
    let (room, middle) =
        ([right - left, bottom - top], [left.midpoint(right), top.midpoint(bottom)]);
    let choices = [vec![name.to_owned(), size.to_owned()], vec![format!("{name}  {size}")]];
    let needs = |lines: &[String], font: f32| {
        [
            lines.iter().map(|it| it.chars().count()).max().unwrap_or(0) as f32 * font * ADVANCE
                + 3.0,
            lines.len() as f32 * font * 1.15,
        ]
    };
    let ways = FONTS.into_iter().flat_map(|font| [0, 1].map(|along| (font, along)));
    let (font, along, lines) = ways
        .flat_map(|(font, along)| choices.iter().map(move |it| (font, along, it)))
        .find(|&(font, along, lines)| {
            let [long, high] = needs(lines, font);
            long <= room[along] && high <= room[1 - along]
        })?;
    let [long, high] = needs(lines, font);
    taken.push([middle, if along == 0 { [long, high] } else { [high, long] }]);
    let line = |(text, number): (&String, u8)| {
        let mut middle = middle;
        middle[1 - along] += (f32::from(number) - (lines.len() as f32 - 1.0) / 2.0) * font * 1.15;
        match along {
            0 => Item::centered_text(color, font, middle, text.clone()),
            _ => Item::Turned { color, size: font, middle, text: text.clone() },
        }
    };
    Some(lines.iter().zip(0..).map(line).collect())
}

/// The first of some places where a mark of this size covers no other, or else the first.
fn free_place(
    places: impl Iterator<Item = Point> + Clone,
    size: Point,
    taken: &mut Vec<[Point; 2]>,
) -> Point {
    let is_free = |place: &Point| {
        taken.iter().all(|[middle, other]| {
            (0..2).any(|axis| 2.0 * (place[axis] - middle[axis]).abs() >= size[axis] + other[axis])
        })
    };
    let place = places.clone().find(is_free).or({ places }.next()).unwrap_or_default();
    taken.push([place, size]);
    place
}

fn along([from, to]: [Point; 2], shares: &'static [f32]) -> impl Iterator<Item = Point> + Clone {
    shares.iter().map(move |share| [0, 1].map(|axis| from[axis] + share * (to[axis] - from[axis])))
}

/// The key of a part that is too narrow for words. The list below has its name and its size.
fn tag(key: String, [first, _, last, _]: [Point; 4], taken: &mut Vec<[Point; 2]>) -> Vec<Item> {
    let (font, longer) = (FONTS[2], usize::from(last[1] - first[1] > last[0] - first[0]));
    let (mut line, size) = ([first, last], [key.len() as f32 * font * ADVANCE + 3.0, font + 1.0]);
    line.iter_mut().for_each(|end| end[1 - longer] = first[1 - longer].midpoint(last[1 - longer]));
    let [x, y] = free_place(along(line, &[0.5, 0.3, 0.7, 0.4, 0.6, 0.2, 0.8]), size, taken);
    let ground =
        Item::Boxes { color: PAPER, boxes: vec![[[x - size[0] / 2.0, y - size[1] / 2.0], size]] };
    vec![ground, Item::centered_text(INK, font, [x, y], key)]
}

/// A cut's number lies on it or, where that is crowded, nearby with a line to it.
fn badge(number: u32, line: [Point; 2], taken: &mut Vec<[Point; 2]>) -> [Item; 3] {
    let centre = [0, 1].map(|axis| line[0][axis].midpoint(line[1][axis]));
    let nearby = (0..24u8).map(move |step| {
        let (angle, distance) =
            (0.8 + f32::from(step) * 0.785, BADGE * f32::from(3 + 2 * (step / 8)));
        [
            (centre[0] + distance * angle.cos()).max(0.0),
            (centre[1] + distance * angle.sin()).max(0.0),
        ]
    });
    let on_line = along(line, &[0.15, 0.85, 0.3, 0.7, 0.45, 0.58, 0.06, 0.94]);
    let middle = free_place(on_line.clone().chain(nearby), [2.0 * BADGE; 2], taken);
    let leader = Vec::from_iter(on_line.clone().all(|it| it != middle).then_some([middle, centre]));
    let font = if number < 100 { FONTS[2] } else { 7.0 };
    let text = Item::centered_text(ALARM, font, middle, number.to_string());
    [Item::lines(INK, 0.7, leader), Item::Ball { color: PAPER, middle, radius: BADGE }, text]
}

/// Lines that hold these notes in as many columns as fit, to be read across.
pub(super) fn columns(notes: Vec<String>) -> Vec<Figure> {
    let width = (notes.iter().map(|it| it.chars().count()).max().unwrap_or(0) + 3) as f32
        * NOTE_FONT
        * ADVANCE;
    let line = |notes: &[String]| {
        let text = |(text, column): (&String, u8)| Item::Text {
            color: INK,
            size: NOTE_FONT,
            start: [f32::from(column) * width, NOTE_FONT * 0.7],
            text: text.clone(),
        };
        Figure::new(
            [notes.len() as f32 * width, NOTE_FONT * 1.35],
            notes.iter().zip(0..).map(text).collect(),
        )
    };
    notes.chunks(((ROOM[0] / width) as usize).max(1)).map(line).collect()
}
