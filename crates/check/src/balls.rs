//! Lists every orientation of a piece of balls. Each ball in turn goes to any position that keeps
//! its distances from all the balls before it.

use std::collections::BTreeMap;

use tilewright_model::{Cell, Grid, Shape};

use crate::exact::{Totals, exact, squared};
use crate::lattice::{Point, cell_at, centre};

#[exact]
fn square_of_distance(a: Point, b: Point) -> i64 {
    (0..3).map(|i| squared(a[i] - b[i])).total()
}

/// Six times the volume between the first ball, at the origin, and three others. A mirror changes its sign.
#[exact]
fn volume([a, b, c]: [Point; 3]) -> i64 {
    (0..3)
        .map(|i| a[i] * (b[(i + 1) % 3] * c[(i + 2) % 3] - b[(i + 2) % 3] * c[(i + 1) % 3]))
        .total()
}

/// The centres at this square of a distance from the origin.
#[exact]
fn sphere(square: i64) -> Vec<Point> {
    let (reach, mut points) = (square.isqrt(), Vec::new());
    for (x, y) in (-reach..=reach).flat_map(|x| (-reach..=reach).map(move |y| (x, y))) {
        let z = (square - x * x - y * y).max(0).isqrt();
        if x * x + y * y + z * z == square {
            points.extend([[x, y, z]].into_iter().chain((z > 0).then_some([x, y, -z])));
        }
    }
    points
}

#[exact]
pub(crate) fn forms(shape: &Shape, mirrors: bool) -> Vec<Shape> {
    let from_first = |&cell: &Cell| centre(Grid::Balls, cell - shape.cells()[0]);
    let mut balls: Vec<_> =
        shape.cells().iter().map(from_first).zip(shape.colors().iter().copied()).collect();
    balls.sort_by_key(|&(ball, _)| square_of_distance(ball, [0; 3]));
    let (own, colors): (Vec<Point>, Vec<u8>) = balls.into_iter().unzip();
    let (mut spheres, mut ways) = (BTreeMap::new(), vec![Vec::<Point>::new()]);
    for &ball in &own {
        let sphere =
            spheres.entry(square_of_distance(ball, [0; 3])).or_insert_with_key(|&it| sphere(it));
        let longer = |way: &Vec<Point>| {
            let fits = |place: &&Point| {
                way.iter().zip(&own).all(|(&new, &old)| {
                    square_of_distance(new, **place) == square_of_distance(old, ball)
                })
            };
            Vec::from_iter(sphere.iter().filter(fits).map(|&place| [&way[..], &[place]].concat()))
        };
        ways = ways.iter().flat_map(longer).collect();
    }
    let all = || 1..own.len();
    let mut triples = all().flat_map(|b| all().map(move |c| [1, b, c]));
    if let Some(solid) = triples.find(|it| volume(it.map(|i| own[i])) != 0).filter(|_| !mirrors) {
        ways.retain(|way| volume(solid.map(|i| way[i])) == volume(solid.map(|i| own[i])));
    }
    let form = |way: Vec<Point>| {
        let cells = way
            .into_iter()
            .map(|ball| cell_at(Grid::Balls, ball).expect("a centre's distance is even"));
        Shape::of_any_size(Grid::Balls, cells.zip(colors.iter().copied()).collect())
    };
    ways.into_iter().map(form).collect()
}
