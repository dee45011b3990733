//! A figure as an SVG document.

use std::fmt::{self, Write};

use base64::prelude::{BASE64_STANDARD, Engine};

use super::figure::{Figure, Item};
use super::png::encode;
use crate::names::xml_text;
use crate::palette::{INK, Rgb};

pub(super) fn write(figure: &Figure) -> String {
    let mut document = String::new();
    write_document(&mut document, figure).expect("a string takes any text");
    document
}

fn write_document(out: &mut String, figure: &Figure) -> fmt::Result {
    let [width, height] = figure.size;
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="ui-monospace,Menlo,Consolas,monospace" stroke-linecap="round">"#
    )?;
    writeln!(out, r##"<rect width="{width}" height="{height}" fill="#fff"/>"##)?;
    for ([x, y], items) in figure.groups.iter().filter(|group| !group.1.is_empty()) {
        writeln!(out, r#"<g transform="translate({x} {y})">"#)?;
        items.iter().try_for_each(|item| write_item(out, item))?;
        writeln!(out, "</g>")?;
    }
    writeln!(out, "</svg>")
}

fn write_item(out: &mut String, item: &Item) -> fmt::Result {
    match item {
        Item::Boxes { color, boxes } => {
            write!(out, r#"<path fill="{}" shape-rendering="crispEdges" d=""#, hex(*color))?;
            for [[x, y], [width, height]] in boxes {
                write!(out, "M{x} {y}h{width}v{height}H{x}z")?;
            }
            writeln!(out, r#""/>"#)
        }
        Item::Lines { lines, .. } if lines.is_empty() => Ok(()),
        Item::Lines { color, opacity, width, lines } => {
            write!(out, r#"<path stroke="{}" stroke-width="{}" "#, hex(*color), tidy(*width))?;
            if *opacity < 1.0 {
                write!(out, r#"opacity="{opacity}" "#)?;
            }
            out.push_str(r#"d=""#);
            for [[x, y], [to_x, to_y]] in lines.iter().map(|ends| ends.map(|at| at.map(tidy))) {
                write!(out, "M{x} {y} {to_x} {to_y}")?;
            }
            writeln!(out, r#""/>"#)
        }
        Item::Faces { color, faces } => {
            write!(out, r#"<path fill="{}" d=""#, hex(*color))?;
            for corners in faces {
                let points: Vec<_> =
                    corners.iter().map(|&[x, y]| format!("{} {}", tidy(x), tidy(y))).collect();
                write!(out, "M{}z", points.join(" "))?;
            }
            writeln!(out, r#""/>"#)
        }
        Item::Ball { color, middle, radius } => {
            let ([x, y, radius], [fill, ink]) =
                ([middle[0], middle[1], *radius].map(tidy), [*color, INK].map(hex));
            writeln!(
                out,
                r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}" stroke="{ink}"/>"#
            )
        }
        Item::Text { color, size, start, text } => {
            let [x, baseline, size] = [start[0], start[1] + 0.35 * size, *size].map(tidy);
            let text = xml_text(text);
            let fill = hex(*color);
            writeln!(
                out,
                r#"<text x="{x}" y="{baseline}" font-size="{size}" fill="{fill}">{text}</text>"#
            )
        }
        Item::Turned { color, size, middle, text } => {
            let [x, y] = middle.map(tidy);
            writeln!(out, r#"<g transform="translate({x} {y}) rotate(-90)">"#)?;
            write_item(out, &Item::centered_text(*color, *size, [0.0; 2], text.clone()))?;
            writeln!(out, "</g>")
        }
        Item::Pixels(image) => writeln!(
            out,
            r#"<image width="{}" height="{}" style="image-rendering:pixelated" href="data:image/png;base64,{}"/>"#,
            image.width(),
            image.height(),
            BASE64_STANDARD.encode(encode(image))
        ),
    }
}

fn hex([red, green, blue]: Rgb) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn tidy(pixels: f32) -> f32 {
    (pixels * 10.0).round() / 10.0
}
