//! A figure as a PNG file.

use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster};
use png::{ColorType, Compression, Encoder, FilterType};
use tiny_skia::{
    Color, ColorU8, FillRule, FilterQuality, LineCap, Paint, PathBuilder, Pixmap, PixmapPaint,
    Rect, Stroke, Transform,
};

use super::figure::{ADVANCE, Figure, Item, Point};
use crate::palette::{INK, Rgb};

/// A figure up to this long is painted at twice its size, to stay sharp on dense screens.
const DOUBLED_SIDE: f32 = 1400.0;

pub(super) fn write(figure: &Figure) -> Vec<u8> {
    let zoom = if figure.size.iter().all(|&side| side <= DOUBLED_SIDE) { 2.0 } else { 1.0 };
    encode(&painted(figure, zoom))
}

/// The same picture as one image.
pub(super) fn flattened(figure: &Figure) -> Figure {
    Figure::new(figure.size, vec![Item::Pixels(painted(figure, 1.0))])
}

/// An image of items that are too many to list: each is painted as it comes.
pub(super) fn streamed(size: Point, items: impl Iterator<Item = Item>) -> Figure {
    let mut canvas = blank(size);
    items.for_each(|item| paint_item(&mut canvas, &item, Transform::identity()));
    Figure::new(size, vec![Item::Pixels(canvas)])
}

pub(super) fn blank(size: Point) -> Pixmap {
    let [width, height] = size.map(|side| side as u32);
    let mut canvas = Pixmap::new(width, height).expect("a figure has a margin and a bounded size");
    canvas.fill(Color::WHITE);
    canvas
}

fn painted(figure: &Figure, zoom: f32) -> Pixmap {
    let mut canvas = blank(figure.size.map(|side| side * zoom));
    for ([x, y], items) in &figure.groups {
        let place = Transform::from_translate(*x, *y).post_scale(zoom, zoom);
        items.iter().for_each(|item| paint_item(&mut canvas, item, place));
    }
    canvas
}

/// Encodes an opaque image. Flat colours shrink best with no filter, and with a palette.
pub(super) fn encode(image: &Pixmap) -> Vec<u8> {
    let colors = || image.pixels().iter().map(|pixel| [pixel.red(), pixel.green(), pixel.blue()]);
    let mut file = Vec::new();
    let mut encoder = Encoder::new(&mut file, image.width(), image.height());
    encoder.set_compression(Compression::Default);
    encoder.set_filter(FilterType::NoFilter);
    let mut palette = Vec::new();
    let data = match colors().map(|color| palette_index(&mut palette, color)).collect() {
        Some::<Vec<u8>>(indices) => {
            encoder.set_color(ColorType::Indexed);
            encoder.set_palette(palette.concat());
            indices
        }
        None => {
            encoder.set_color(ColorType::Rgb);
            colors().flatten().collect()
        }
    };
    let written = encoder.write_header().and_then(|mut writer| writer.write_image_data(&data));
    written.expect("encoding into memory cannot fail");
    file
}

/// The place of a colour in a palette, which it joins if it is new and there is room.
fn palette_index(palette: &mut Vec<Rgb>, color: Rgb) -> Option<u8> {
    let index = palette.iter().position(|&known| known == color).unwrap_or_else(|| {
        palette.push(color);
        palette.len() - 1
    });
    u8::try_from(index).ok()
}

fn paint_item(canvas: &mut Pixmap, item: &Item, place: Transform) {
    match item {
        Item::Boxes { color, boxes } => {
            let paint = Paint { anti_alias: false, ..paint(*color, 1.0) };
            let rectangle =
                |&[[x, y], [w, h]]: &[Point; 2]| Rect::from_xywh(x, y, w, h)?.transform(place);
            for rectangle in boxes.iter().filter_map(rectangle) {
                canvas.fill_rect(rectangle, &paint, Transform::identity(), None);
            }
        }
        Item::Lines { color, opacity, width, lines } => {
            let mut path = PathBuilder::new();
            for &[[x, y], [to_x, to_y]] in lines {
                path.move_to(x, y);
                path.line_to(to_x, to_y);
            }
            let Some(path) = path.finish() else { return };
            let stroke = Stroke { width: *width, line_cap: LineCap::Round, ..Stroke::default() };
            // A line one pixel wide is sharp only along the middle of its pixels.
            let place =
                if width * place.sx == 1.0 { place.post_translate(0.5, 0.5) } else { place };
            canvas.stroke_path(&path, &paint(*color, *opacity), &stroke, place, None);
        }
        Item::Ball { color, middle: [x, y], radius } => {
            let Some(path) = PathBuilder::from_circle(*x, *y, *radius) else { return };
            canvas.fill_path(&path, &paint(*color, 1.0), FillRule::Winding, place, None);
            canvas.stroke_path(&path, &paint(INK, 1.0), &Stroke::default(), place, None);
        }
        Item::Faces { color, faces } => {
            let mut path = PathBuilder::new();
            for corners in faces {
                path.move_to(corners[0][0], corners[0][1]);
                corners[1..].iter().for_each(|&[x, y]| path.line_to(x, y));
                path.close();
            }
            let Some(path) = path.finish() else { return };
            canvas.fill_path(&path, &paint(*color, 1.0), FillRule::Winding, place, None);
        }
        Item::Text { color, size, start: [x, y], text } => {
            let smooth = PixmapPaint { quality: FilterQuality::Bilinear, ..PixmapPaint::default() };
            for (index, letter) in text.chars().enumerate() {
                let Some(image) = glyph(letter, *color) else { continue };
                let scale = size * ADVANCE / image.width() as f32;
                let top = y - scale * image.height() as f32 / 2.0;
                let left = x + index as f32 * size * ADVANCE;
                let place = place.pre_translate(left, top).pre_scale(scale, scale);
                canvas.draw_pixmap(0, 0, image.as_ref(), &smooth, place, None);
            }
        }
        Item::Turned { color, size, middle: [x, y], text } => {
            let level = Item::centered_text(*color, *size, [0.0; 2], text.clone());
            paint_item(canvas, &level, place.pre_translate(*x, *y).pre_rotate(-90.0));
        }
        Item::Pixels(image) => {
            canvas.draw_pixmap(0, 0, image.as_ref(), &PixmapPaint::default(), place, None);
        }
    }
}

fn paint([red, green, blue]: Rgb, opacity: f32) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, (opacity * 255.0) as u8);
    paint
}

/// A letter of Latin-1 as an image; any other shows as a dot.
fn glyph(letter: char, [red, green, blue]: Rgb) -> Option<Pixmap> {
    let raster = |letter| get_raster(letter, FontWeight::Regular, RasterHeight::Size32);
    let raster = raster(letter).or_else(|| raster(if letter == '…' { '.' } else { '·' }))?;
    let mut image = Pixmap::new(raster.width() as u32, raster.height() as u32)?;
    for (pixel, &cover) in image.pixels_mut().iter_mut().zip(raster.pixels()) {
        *pixel = ColorU8::from_rgba(red, green, blue, cover).premultiply();
    }
    Some(image)
}
