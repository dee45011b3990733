//! Pictures of boxes to scale: they cope with very many boxes, and views from a corner are not
//! mirrored.

use tilewright_model::{Answer, Board, Cell, Command, Piece, Placement, Puzzle, Shape, Solution};
use tilewright_render::{Terminal, png, svg, text};
use tiny_skia::Pixmap;

/// With the pieces `a` and `b`, of one size.
fn puzzle(room: [usize; 3], size: [usize; 3]) -> Puzzle {
    let pieces = ["a", "b"].map(|name| Piece::new(name, Shape::of_box(size).unwrap()));
    Puzzle::on_board(Board::of_size(room).unwrap()).pieces(pieces).build().unwrap()
}

/// Fills so many places along each axis, layer by layer.
fn filling(
    places: [usize; 3],
    size: [usize; 3],
    name: impl Fn([usize; 3]) -> &'static str,
) -> Vec<Placement> {
    let [rows, columns, layers] = places;
    let placement = |number: usize| {
        let place = [number / columns % rows, number % columns, number / columns / rows];
        let at = [0, 1, 2].map(|axis| (place[axis] * size[axis]) as f64);
        Placement::of_box(name(place), at, size.map(|side| side as f64))
    };
    (0..rows * columns * layers).map(placement).collect()
}

/// The colour at these shares of a picture's width and height.
fn color_at(file: &[u8], [across, down]: [f32; 2]) -> [u8; 3] {
    let image = Pixmap::decode_png(file).unwrap();
    let pixel =
        image.pixel((across * image.width() as f32) as u32, (down * image.height() as f32) as u32);
    pixel.map(|it| [it.red(), it.green(), it.blue()]).unwrap()
}

#[test]
fn only_the_boxes_in_view_show_whatever_their_order() {
    let (puzzle, size) = (puzzle([420; 3], [10; 3]), [10; 3]);
    let drawn = |placements| png(&puzzle, &tiling(placements));
    let is_outer = |place: [usize; 3]| place.contains(&41);
    let plain = drawn(filling([42; 3], size, |_| "a"));
    let mut with_core = filling([42; 3], size, |place| if is_outer(place) { "a" } else { "b" });
    with_core.reverse();
    let [with_core, with_lid] =
        [with_core, filling([42; 3], size, |place| ["a", "b"][place[2] / 41])].map(drawn);
    let (top, left) = ([0.51, 0.3], [0.35, 0.62]);
    assert_eq!(color_at(&with_core, top), color_at(&plain, top));
    assert_eq!(color_at(&with_core, left), color_at(&plain, left));
    assert_ne!(color_at(&with_lid, top), color_at(&plain, top));
    assert_eq!(color_at(&with_lid, left), color_at(&plain, left));
}

#[test]
fn a_crowd_of_rectangles_is_one_small_image() {
    let puzzle = puzzle([4000, 4000, 1], [10, 10, 1]);
    let halves = filling([400, 400, 1], [10, 10, 1], |place| ["a", "b"][place[0] / 200]);
    let answer = tiling(halves);
    assert!(svg(&puzzle, &answer).len() < 100_000);
    let file = png(&puzzle, &answer);
    assert_eq!(color_at(&file, [0.3, 0.2]), color_at(&file, [0.8, 0.4]));
    assert_ne!(color_at(&file, [0.3, 0.2]), color_at(&file, [0.3, 0.8]));
}

#[test]
fn the_text_of_a_tall_load_has_its_lowest_levels() {
    let puzzle = puzzle([100, 100, 5000], [50, 50, 5]);
    let mut placements = filling([2, 2, 1000], [50, 50, 5], |_| "a");
    placements.reverse();
    let text = text(&puzzle, &tiling(placements), Terminal::PLAIN);
    assert!(text.contains("boxes 29 to 32, at height 35") && !text.contains("boxes 33"));
    assert!(text.contains("the first 8 of 1000 heights"));
}

/// The first point of each side that an SVG paints.
fn first_points(document: &str) -> Vec<[f32; 2]> {
    let sides = document.lines().filter(|it| it.starts_with("<path fill") && !it.contains("crisp"));
    let point = |line: &str| {
        let mut numbers = line.split_once("d=\"M").unwrap().1.split(' ');
        [(); 2].map(|()| numbers.next().unwrap().parse().unwrap())
    };
    sides.map(point).collect()
}

/// Seen from above, a drawing has its later rows clockwise from its later columns, and so has a solid.
#[test]
fn a_view_from_a_corner_is_no_mirror_image_of_the_drawing() {
    let of_cubes = |at: [i32; 3]| {
        let puzzle = puzzle([4, 4, 4], [1; 3]);
        let cubes = [[0; 3], at].map(|at| Placement::new("a", [Cell::from(at)]));
        svg(&puzzle, &tiling(cubes.into()))
    };
    let of_boxes = |at: [i32; 3]| {
        let boxes = [[0; 3], at]
            .map(|at| Placement::of_box("a", at.map(|it| f64::from(it) * 10.0), [10.0; 3]));
        svg(&puzzle([40; 3], [10; 3]), &tiling(boxes.into()))
    };
    // A load's first three sides are those of its room.
    for (view, skipped) in [(&of_cubes as &dyn Fn([i32; 3]) -> String, 0), (&of_boxes, 3)] {
        let [row, column, layer] = [[3, 0, 0], [0, 3, 0], [0, 0, 3]].map(|at| {
            let points = &first_points(&view(at))[skipped..];
            [0, 1].map(|axis| points[3][axis] - points[0][axis])
        });
        assert!(column[0] * row[1] - column[1] * row[0] > 0.0 && layer[1] < 0.0);
    }
}

fn tiling(placements: Vec<Placement>) -> Answer {
    Answer::new(Command::Tile, Solution::tiling(placements))
}
