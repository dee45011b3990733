//! Pieces that are exported for printing or cutting have the right size and handedness.

use super::*;

/// Four cubes that wind along x, then y, then z.
const SCREW: &str = r#"<?xml version="1.0"?>
<puzzle version="2"><gridType type="0"/><colors/><shapes><voxel x="2" y="2" z="2" type="0" name="screw">##_#___#</voxel><voxel x="2" y="2" z="2" type="0">++++++++</voxel></shapes><problems><problem state="0"><shapes><shape id="0" count="1"/></shapes><result id="1"/><bitmap/></problem></problems><comment/></puzzle>"#;

type Point = [f32; 3];

fn triangles(stl: &[u8]) -> Vec<[Point; 3]> {
    let triangle = |bytes: &[u8]| {
        let number = |at: usize| f32::from_le_bytes(bytes[4 * at..][..4].try_into().unwrap());
        [3, 6, 9].map(|first| [0, 1, 2].map(|axis| number(first + axis)))
    };
    stl[84..].chunks(50).map(triangle).collect()
}

/// The lowest corner of the box round some points, and its sides.
fn extent(points: &[Point]) -> [Point; 2] {
    let along = |axis: usize| points.iter().map(move |point| point[axis]);
    let low = [0, 1, 2].map(|axis| along(axis).fold(f32::MAX, f32::min));
    [low, [0, 1, 2].map(|axis| along(axis).fold(f32::MIN, f32::max) - low[axis])]
}

/// The centre of mass, from the lowest corner, to a tenth. It is wrong if the surface is inside out.
fn centre(stl: &[u8], volume: f32) -> Point {
    let triangles = triangles(stl);
    let [low, _] = extent(triangles.as_flattened());
    let mut moment = [0.0; 3];
    for corners in triangles {
        let [a, b, c] = corners.map(|corner| [0, 1, 2].map(|axis| corner[axis] - low[axis]));
        let term =
            |i: usize| a[i] * (b[(i + 1) % 3] * c[(i + 2) % 3] - b[(i + 2) % 3] * c[(i + 1) % 3]);
        let cone = (term(0) + term(1) + term(2)) / 6.0;
        (0..3).for_each(|axis| moment[axis] += cone * (a[axis] + b[axis] + c[axis]) / 4.0);
    }
    moment.map(|moment| (moment / volume * 10.0).round() / 10.0)
}

#[test]
fn a_burrtools_piece_has_the_hand_of_its_x_y_and_z() {
    let folder = Folder::new();
    folder.write("screw.xmpuzzle", SCREW);
    let stored = r#"{"version":1,"command":"tile","status":"solved","placements":[{"piece":"screw","cells":[[0,0,0],[0,1,0],[1,1,0],[1,1,1]]}]}"#;
    folder.write("stored.json", stored);
    folder.ok("tilewright verify screw.xmpuzzle stored.json");
    for flags in ["", "--answer stored.json"] {
        folder.ok(&format!("tilewright export screw.xmpuzzle --clearance 0 {flags} -o a.stl"));
        assert_eq!(centre(&folder.read("a.stl"), 4000.0), [12.5, 10.0, 7.5]);
        assert!(extent(triangles(&folder.read("a.stl")).as_flattened())[0][1] >= 0.0);
    }
}

#[test]
fn a_drawn_piece_looks_like_its_drawing_from_above() {
    let folder = Folder::new();
    folder.write(
        "a.json",
        r#"{"piece": {"name": "a", "cells": [[0,0,0], [0,1,0], [0,2,0], [1,2,0], [1,2,1]]}}"#,
    );
    folder.ok("tilewright export a.json --clearance 0 -o a.stl");
    // Three of its five cubes are in the first row, which is at the top of the page and so has the greater y.
    assert_eq!(centre(&folder.read("a.stl"), 5000.0), [19.0, 11.0, 7.0]);
}

#[test]
fn parts_that_are_given_by_their_lengths_keep_them() {
    let folder = Folder::new();
    for (flags, sides) in [
        ("--board 1200x800mm --piece 390x270", [270.0, 390.0]),
        ("--board 1.2x0.8m --piece 39x27cm", [270.0, 390.0]),
        ("--board 1200x800 --piece 390x270 --cell 1", [270.0, 390.0]),
        ("--board 1200x800mm --piece 390x270 --clearance 1", [269.0, 389.0]),
    ] {
        let run = folder.run(&format!("tilewright export {flags} --to svg"));
        let path =
            run.stdout.split(['M', 'z']).find(|it| it.starts_with(char::is_numeric)).unwrap();
        let numbers = Vec::from_iter(path.split(' ').map(|it| it.parse::<f32>().unwrap()));
        let corners = Vec::from_iter(numbers.chunks(2).map(|at| [at[0], at[1], 0.0]));
        assert_eq!(extent(&corners)[1][..2], sides, "{flags}");
        has(&run.stderr, &format!("is {} x {} mm", sides[1], sides[0]));
    }
    folder.ok("tilewright export --board 1x1x1m --piece 390x270x18mm -o a.stl");
    assert_eq!(extent(triangles(&folder.read("a.stl")).as_flattened())[1], [270.0, 390.0, 18.0]);
}

#[test]
fn large_sizes_with_no_unit_need_a_cell() {
    let folder = Folder::new();
    for flags in ["--piece 390x270", "--board 1200x800 --piece 90x60"] {
        folder.refuses(&format!("tilewright export {flags} --to dxf"), "--cell 1 for millimetres");
    }
    let run = folder.run("tilewright export --board 200x200 --piece 1x2 --to dxf");
    has(&run.stderr, "is 9.8 x 19.8 mm");
    has(&run.stdout, "$MEASUREMENT\n70\n1\n");
}

#[test]
fn each_file_says_how_large_it_is() {
    let folder = Folder::new();
    let said = |name: &str| {
        folder.run(&format!("tilewright export --piece 1x2 --piece 2x3 -o '{name}'")).stderr
    };
    has(&said("a.3mf"), r#"the longest, "2x3", is 19.8 x 29.8 x 9.8 mm"#);
    has(&said("a.svg"), "a.svg: 2 pieces lie on ");
    has(&said("{piece}.stl"), r#"1x2.stl: piece "1x2" is 9.8 x 19.8 x 9.8 mm"#);
    assert_eq!(said("a.toml").matches(" mm").count(), 0);
}
