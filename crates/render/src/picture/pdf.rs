//! Figures as the pages of a PDF file.

use flate2::{Compression, write::ZlibEncoder};
use pdf_writer::types::LineCapStyle;
use pdf_writer::{Content, Filter, Finish, Name, Pdf, Rect, Ref, Str};

use super::figure::{ADVANCE, Figure, Item, Point};
use crate::palette::{INK, PAPER, Rgb, mix};

/// In points, on its side: what both A4 and US Letter paper hold.
const PAGE: Point = [792.0, 595.0];
const MARGIN: f32 = 18.0;
const FONT: Name<'_> = Name(b"F");

pub(super) fn write(pages: &[Figure]) -> Vec<u8> {
    let (mut pdf, mut next) = (Pdf::new(), Ref::new(1));
    let (catalog, tree, font) = (next.bump(), next.bump(), next.bump());
    let numbers = Vec::from_iter(pages.iter().map(|_| next.bump()));
    pdf.catalog(catalog).pages(tree);
    pdf.pages(tree).kids(numbers.iter().copied()).count(pages.len() as i32);
    // Every reader has this font, and its letters are as wide as a figure takes them to be.
    pdf.type1_font(font).base_font(Name(b"Courier")).encoding_predefined(Name(b"WinAnsiEncoding"));
    for (figure, number) in pages.iter().zip(numbers) {
        let zoom = [0, 1]
            .map(|axis| (PAGE[axis] - 2.0 * MARGIN) / figure.size[axis])
            .into_iter()
            .fold(1.0, f32::min);
        let (mut content, mut images) = (Content::new(), Vec::new());
        content
            .transform([zoom, 0.0, 0.0, -zoom, MARGIN, PAGE[1] - MARGIN])
            .set_line_cap(LineCapStyle::RoundCap);
        for ([x, y], items) in &figure.groups {
            content.save_state().transform([1.0, 0.0, 0.0, 1.0, *x, *y]);
            for item in items {
                if let Item::Pixels(image) = item {
                    let (name, [width, height]) =
                        (format!("I{}", images.len()), [image.width(), image.height()]);
                    let (colors, own) = (
                        image.pixels().iter().flat_map(|it| [it.red(), it.green(), it.blue()]),
                        next.bump(),
                    );
                    let data = deflated(&Vec::from_iter(colors));
                    let mut object = pdf.image_xobject(own, &data);
                    object
                        .width(width as i32)
                        .height(height as i32)
                        .bits_per_component(8)
                        .filter(Filter::FlateDecode);
                    object.color_space().device_rgb();
                    content.save_state().transform([
                        width as f32,
                        0.0,
                        0.0,
                        -(height as f32),
                        0.0,
                        height as f32,
                    ]);
                    content.x_object(Name(name.as_bytes())).restore_state();
                    images.push((name, own));
                }
                paint(&mut content, item);
            }
            content.restore_state();
        }
        let stream = next.bump();
        pdf.stream(stream, &deflated(&content.finish())).filter(Filter::FlateDecode);
        let mut page = pdf.page(number);
        page.parent(tree).media_box(Rect::new(0.0, 0.0, PAGE[0], PAGE[1])).contents(stream);
        let mut resources = page.resources();
        resources.fonts().pair(FONT, font);
        resources
            .x_objects()
            .pairs(images.iter().map(|(name, own)| (Name(name.as_bytes()), *own)))
            .finish();
    }
    pdf.finish()
}

fn deflated(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
    std::io::Write::write_all(&mut encoder, bytes)
        .and_then(|()| encoder.finish())
        .expect("memory takes any bytes")
}

fn paint(content: &mut Content, item: &Item) {
    match item {
        Item::Boxes { color, boxes } => {
            fill(content, *color);
            for &[[x, y], [width, height]] in boxes {
                content.rect(x, y, width, height);
            }
            content.fill_nonzero();
        }
        Item::Lines { lines, .. } if lines.is_empty() => {}
        Item::Lines { color, opacity, width, lines } => {
            stroke(content, mix(PAPER, *color, (2.0 * opacity).min(1.0)), *width);
            for &[[x, y], [to_x, to_y]] in lines {
                content.move_to(x, y).line_to(to_x, to_y);
            }
            content.stroke();
        }
        Item::Faces { color, faces } => {
            fill(content, *color);
            for corners in faces {
                content.move_to(corners[0][0], corners[0][1]);
                corners[1..]
                    .iter()
                    .fold(&mut *content, |content, &[x, y]| content.line_to(x, y))
                    .close_path();
            }
            content.fill_nonzero();
        }
        // A line of no length with round ends is a disc.
        &Item::Ball { color, middle: [x, y], radius } => {
            for (color, radius) in [(INK, radius + 0.5), (color, radius - 0.5)] {
                stroke(content, color, 2.0 * radius);
                content.move_to(x, y).line_to(x, y).stroke();
            }
        }
        Item::Text { color, size, start: [x, y], text } => {
            show(content, *color, *size, [1.0, 0.0, 0.0, -1.0, *x, y + 0.3 * size], text);
        }
        Item::Turned { color, size, middle: [x, y], text } => {
            let half = text.chars().count() as f32 * size * ADVANCE / 2.0;
            show(content, *color, *size, [0.0, -1.0, -1.0, 0.0, x + 0.3 * size, y + half], text);
        }
        Item::Pixels(_) => {}
    }
}

fn fill(content: &mut Content, color: Rgb) {
    let [red, green, blue] = color.map(|it| f32::from(it) / 255.0);
    content.set_fill_rgb(red, green, blue);
}

fn stroke(content: &mut Content, color: Rgb, width: f32) {
    let [red, green, blue] = color.map(|it| f32::from(it) / 255.0);
    content.set_stroke_rgb(red, green, blue).set_line_width(width);
}

/// A letter that Windows-1252 lacks shows as a dot, as in a PNG.
fn show(content: &mut Content, color: Rgb, size: f32, place: [f32; 6], text: &str) {
    let byte =
        |letter: char| match encoding_rs::WINDOWS_1252.encode(letter.encode_utf8(&mut [0; 4])) {
            (bytes, _, false) => bytes[0],
            _ => 0xb7,
        };
    fill(content, color);
    content
        .begin_text()
        .set_font(FONT, size)
        .set_text_matrix(place)
        .show(Str(&Vec::from_iter(text.chars().map(byte))))
        .end_text();
}
