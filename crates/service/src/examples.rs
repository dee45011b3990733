//! Puzzles that people know, built into the program and the page.

/// A puzzle file, with the command that it is meant for.
pub struct Example {
    /// What `tilewright examples` calls it.
    pub name: &'static str,
    /// `pack`, `tile`, `fit`, `count`, `apart` or `stack`.
    pub command: &'static str,
    /// The TOML file.
    pub text: &'static str,
}

impl Example {
    /// The file's `title`.
    pub fn title(&self) -> &'static str {
        let value = self.text.lines().find_map(|line| line.strip_prefix("title = "));
        value.map_or(self.name, |value| value.trim_matches('"'))
    }
}

macro_rules! example {
    ($command:literal, $name:literal) => {
        Example {
            name: $name,
            command: $command,
            text: include_str!(concat!("../puzzles/", $name, ".toml")),
        }
    };
}

/// The examples, in the order in which they are listed.
pub const ALL: &[Example] = &[
    example!("pack", "t-tetrominoes"),
    example!("pack", "backpack"),
    example!("pack", "village"),
    example!("pack", "pallet"),
    example!("pack", "cartons"),
    example!("pack", "battleships"),
    example!("pack", "hex-towns"),
    example!("pack", "torus"),
    example!("tile", "calendar"),
    example!("tile", "soma"),
    example!("tile", "slothouber-graatsma"),
    example!("tile", "trominoes"),
    example!("tile", "hexiamonds"),
    example!("tile", "ball-pyramid"),
    example!("tile", "hex-tower"),
    example!("tile", "rhombic-cube"),
    example!("tile", "tetra-octa-cube"),
    example!("tile", "mutilated-chessboard"),
    example!("fit", "kitchen"),
    example!("fit", "shipment"),
    example!("count", "pentominoes"),
    example!("count", "scott"),
    example!("count", "dominoes"),
    example!("apart", "burr"),
    example!("stack", "sheets"),
    example!("stack", "windows"),
];
