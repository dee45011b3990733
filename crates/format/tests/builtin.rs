//! The built-in pieces, told apart by the verifier's turns.

mod common;

use std::collections::BTreeSet;

use common::shape_text;
use tilewright_check::orientations;
use tilewright_model::{Piece, builtin};

#[test]
fn each_set_has_the_known_number_of_different_forms() {
    // Pieces, their cells, and the fixed polyforms that they turn into.
    let known = [
        (5, 20, 19),
        (7, 28, 19),
        (12, 60, 63),
        (18, 90, 63),
        (35, 210, 216),
        (7, 27, 92),
        (12, 55, 60),
        (60, 360, 216),
        (108, 756, 760),
        (369, 2952, 2725),
        (8, 32, 86),
        (29, 145, 534),
        (7, 28, 44),
        (22, 110, 186),
        (12, 72, 94),
        (24, 168, 250),
    ];
    assert_eq!(builtin::set_names().count(), known.len());
    for (name, expected) in builtin::set_names().zip(known) {
        let set = Piece::builtin_set(name).unwrap();
        let cells = set.iter().map(|piece| piece.shape().cells().len()).sum();
        let forms: Vec<_> = set
            .iter()
            .flat_map(|it| orientations(it, name == "soma" || name.ends_with("cubes")))
            .collect();
        assert_eq!((set.len(), cells, forms.len()), expected, "{name}");
        assert_eq!(forms.iter().collect::<BTreeSet<_>>().len(), forms.len(), "{name}");
        assert!(set.iter().all(|piece| piece.count() == Some(1)));
    }
}

#[test]
fn hands_and_rectangles() {
    let drawn = |name| shape_text(Piece::builtin(name).unwrap().shape());
    assert_eq!(
        ["L4", "J4", "S4", "Z4", "F5", "L5", "N5", "P5", "Y5", "Z5"].map(drawn).join(" "),
        "###/#.. ###/..# .##/##. ##./.## .##/##./.#. ####/#... ###./..## ###/##. ####/.#.. ##./.#./.##"
    );
    assert_eq!(["2x3", "1x2x2"].map(drawn), ["###/###", "##|##"]);
    assert!(
        ["", "x", "2x", "0x2", "-1x2", "1x1x1x1", "Q5"]
            .map(Piece::builtin)
            .iter()
            .all(Option::is_none)
    );
}
