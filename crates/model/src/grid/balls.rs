//! Lists the orientations of a piece of balls. It may have more of them than the grid has
//! rotations, for example if it lies flat in a plane of close-packed balls.
//!
//! Two steps from its first ball, in different directions, fix the piece up to its mirror image. So
//! the code tries each pair of steps that has the same lengths and the same angle.

use super::kind::Grid;
use crate::{Cell, Shape};

type Vector = [i64; 3];

fn dot(a: Vector, b: Vector) -> i64 {
    (0..3).map(|i| a[i] * b[i]).sum()
}

fn cross(a: Vector, b: Vector) -> Vector {
    [(1, 2), (2, 0), (0, 1)].map(|(i, j)| a[i] * b[j] - a[j] * b[i])
}

/// The steps between centres that are as long as this one.
fn as_long_as(step: Vector) -> Vec<Vector> {
    let (square, most) = (dot(step, step), dot(step, step).isqrt());
    let plane = (-most..=most).flat_map(|x| (-most..=most).map(move |y| (x, y)));
    let heights =
        plane.filter_map(|(x, y)| Some([x, y, (square - x * x - y * y).checked_isqrt()?]));
    let mut steps: Vec<_> = heights.flat_map(|[x, y, z]| [[x, y, z], [x, y, -z]]).collect();
    steps.retain(|&other| dot(other, other) == square);
    steps.dedup();
    steps
}

pub(crate) fn forms(shape: &Shape, mirrors: bool) -> Vec<Shape> {
    let (lattice, cells) = (Grid::Balls.lattice(), shape.cells());
    let step = |&cell: &Cell| (lattice.centre)((cell - cells[0]).coordinates()).map(i64::from);
    let steps: Vec<Vector> = cells.iter().map(step).collect();
    // `image` gives a step's image so many `times` over.
    let form = |times: i64, image: &dyn Fn(Vector) -> Vector| {
        let ball = |(&step, &color): (&Vector, &u8)| {
            let image = image(step);
            let cell = (lattice.cell)(image.map(|at| (at / times) as i32));
            ((lattice.centre)(cell).map(|at| i64::from(at) * times) == image)
                .then(|| (cell.into(), color))
        };
        let balls = steps.iter().zip(shape.colors()).map(ball).collect::<Option<_>>()?;
        Some(Shape::of_any_size(Grid::Balls, balls))
    };
    let shortest = |is_new: &dyn Fn(Vector) -> bool| {
        steps.iter().copied().filter(|&step| is_new(step)).min_by_key(|&step| dot(step, step))
    };
    let Some(a) = shortest(&|step| step != [0; 3]) else { return vec![shape.clone()] };
    let Some(b) = shortest(&|step| cross(a, step) != [0; 3]) else {
        let along = |to: Vector| form(dot(a, a), &|step| to.map(|at| at * dot(step, a)));
        return as_long_as(a).into_iter().filter_map(along).collect();
    };
    let (normal, seconds, mut forms) = (cross(a, b), as_long_as(b), Vec::new());
    for new_a in as_long_as(a) {
        for &new_b in seconds.iter().filter(|&&new_b| dot(new_a, new_b) == dot(a, b)) {
            for sign in [1, -1].into_iter().take(1 + usize::from(mirrors)) {
                let frame = [new_a, new_b, cross(new_a, new_b).map(|at| sign * at)];
                forms.extend(form(dot(normal, normal), &|step| {
                    let shares = [cross(step, b), cross(a, step), step].map(|it| dot(it, normal));
                    [0, 1, 2].map(|axis| dot(shares, frame.map(|it| it[axis])))
                }));
            }
        }
    }
    forms
}
