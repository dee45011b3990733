//! The colours of pieces.

/// Red, green and blue.
pub(crate) type Rgb = [u8; 3];

/// Paul Tol's "light" scheme without its grey: distinct to colour-blind readers, and pale enough
/// for dark outlines and names.
pub(crate) const PIECES: [Rgb; 8] = [
    [0x77, 0xaa, 0xdd],
    [0xee, 0x88, 0x66],
    [0xee, 0xdd, 0x88],
    [0x44, 0xbb, 0x99],
    [0xff, 0xaa, 0xbb],
    [0x99, 0xdd, 0xff],
    [0xbb, 0xcc, 0x33],
    [0xaa, 0xaa, 0x00],
];

/// The nearest colour in the 6x6x6 cube that 256-colour terminals share.
pub(crate) fn terminal_code(color: Rgb) -> u8 {
    let step = |level: u8| if level < 115 { u8::from(level >= 48) } else { (level - 35) / 40 };
    color.into_iter().fold(0, |code, level| code * 6 + step(level)) + 16
}
