//! A black and white PNG as a drawing.

use png::{Decoder, Transformations};

use super::{Marks, TOO_LARGE};
use crate::text::Notes;
use crate::{Result, Source, decode};
use tilewright_model::limits::MAX_CELLS;

const MAX_PIXELS: u64 = 16_000_000;

pub(crate) fn is_meant(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\x89PNG\r\n")
}

/// Rows of `.` and `#`, from the pixel in the middle of each cell. What is transparent is white.
pub(crate) fn as_text(
    name: &str,
    bytes: &[u8],
    marks: &Marks,
    cell_size: Option<[usize; 2]>,
    notes: &mut Notes,
) -> Result<Source> {
    let file = decode(name, b"")?;
    let damaged = |error| file.refuse(format!("the PNG is damaged: {error}"));
    let mut decoder = Decoder::new(bytes);
    decoder.set_transformations(Transformations::ALPHA | Transformations::STRIP_16);
    let mut reader = decoder.read_info().map_err(damaged)?;
    let (width, height) = reader.info().size();
    if u64::from(width) * u64::from(height) > MAX_PIXELS {
        return Err(file.refuse("the PNG is past the limit of 16 million pixels"));
    }
    let ([width, height], [high, wide]) =
        ([width as usize, height as usize], cell_size.unwrap_or([1, 1]));
    if height % high != 0 || width % wide != 0 {
        let cause = format!(
            "its {height} rows of {width} pixels are no whole number of {high}x{wide} cells"
        );
        return Err(file.refuse(cause));
    } else if height / high * (width / wide) > MAX_CELLS {
        return Err(file.refuse(TOO_LARGE));
    }
    let mut pixels = vec![0; reader.output_buffer_size()];
    let samples = reader.next_frame(&mut pixels).map_err(damaged)?.color_type.samples();
    let (black_is_free, mut text) = (marks.has_black_free(), String::new());
    for y in (high / 2..height).step_by(high) {
        for x in (wide / 2..width).step_by(wide) {
            let pixel = &pixels[(y * width + x) * samples..][..samples];
            let (color, alpha) = pixel.split_at(if samples > 2 { 3 } else { 1 });
            let is_white = alpha.first() < Some(&128) && !alpha.is_empty()
                || color.iter().all(|&it| it >= 192);
            if !is_white && color.iter().any(|&it| it >= 96) {
                return Err(file.refuse(format!(
                    "the pixel in row {y}, column {x} is neither white nor black; if a cell is \
                     several pixels, give their number with --cell-size"
                )));
            }
            text.push(if is_white == black_is_free { '#' } else { '.' });
        }
        text.push('\n');
    }
    let rows = Vec::from_iter(text.lines());
    let runs = rows.iter().flat_map(|row| row.as_bytes().chunk_by(u8::eq).map(<[_]>::len));
    let scale = runs.chain(rows.chunk_by(<&str>::eq).map(<[_]>::len)).fold(0, num_integer::gcd);
    if scale > 1 && cell_size.is_none() {
        notes.push(file.note(format!(
            "read each pixel as a cell; --cell-size {scale}x{scale} takes larger ones"
        )));
    }
    if marks.are_standard() {
        notes.push(file.note("read white as free; --free black turns that round"));
    }
    decode(name, text.as_bytes())
}
