//! The colours of pieces, boards and weights.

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

pub(crate) const PAPER: Rgb = [0xff; 3];
pub(crate) const INK: Rgb = [0x1f, 0x24, 0x30];
pub(crate) const OBSTACLE: Rgb = [0x56, 0x5d, 0x6b];
pub(crate) const OPTIONAL: Rgb = [0xe9, 0xeb, 0xef];
pub(crate) const ALARM: Rgb = [0xcc, 0x33, 0x11];

/// The colour that lies `share` of the way from one to another.
pub(crate) fn mix(from: Rgb, to: Rgb, share: f32) -> Rgb {
    [0, 1, 2].map(|i| (f32::from(from[i]) * (1.0 - share) + f32::from(to[i]) * share).round() as u8)
}

/// The colour of a share from 0 to 1. It darkens steadily, so that it also reads in grey.
pub(crate) fn heat(share: f32) -> Rgb {
    const STOPS: [Rgb; 3] = [[0xff, 0xff, 0xe5], [0xfe, 0xc4, 0x4f], [0xe0, 0x62, 0x10]];
    let along = share.clamp(0.0, 1.0) * 2.0;
    let stop = usize::from(along > 1.0);
    mix(STOPS[stop], STOPS[stop + 1], along - stop as f32)
}

/// The nearest colour in the 6x6x6 cube that 256-colour terminals share.
pub(crate) fn terminal_code(color: Rgb) -> u8 {
    let step = |level: u8| if level < 115 { u8::from(level >= 48) } else { (level - 35) / 40 };
    color.into_iter().fold(0, |code, level| code * 6 + step(level)) + 16
}
