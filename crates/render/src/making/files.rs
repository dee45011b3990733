//! The files that printers and cutters read.

use std::io::{Cursor, Write};

use tilewright_model::Error;
use zip::write::SimpleFileOptions;

use super::Workpieces;
use crate::names::{safe_name, xml_text};

const CONTENT_TYPES: &str = r#"<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/><Default Extension="model" ContentType="application/vnd.ms-package.3dmanufacturing-3dmodel+xml"/></Types>"#;
const RELATIONSHIPS: &str = r#"<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships"><Relationship Target="/3D/3dmodel.model" Id="model" Type="http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel"/></Relationships>"#;

/// The name of a copy, and its outlines on the page.
type Outlines<'a> = (&'a str, Vec<Vec<[f64; 2]>>);

impl Workpieces {
    /// Binary STL.
    pub fn stl(&self) -> Vec<u8> {
        let (mut file, floor) =
            (format!("{:84}", "tilewright, in millimetres").into_bytes(), self.floor());
        let mut count = 0u32;
        for (_, body, places) in &self.parts {
            for (place, triangle) in
                places.iter().flat_map(|place| body.triangles.iter().map(move |it| (place, it)))
            {
                let [a, b, c] = triangle
                    .map(|point| body.points[point])
                    .map(|[x, y, z]| [x + place[0], self.size[1] - y - place[1], z - floor]);
                let normal = [(1, 2), (2, 0), (0, 1)]
                    .map(|(i, j)| (b[i] - a[i]) * (c[j] - a[j]) - (b[j] - a[j]) * (c[i] - a[i]));
                let normal = normal.map(|it| it / normal[0].hypot(normal[1]).hypot(normal[2]));
                file.extend(
                    [normal, a, b, c]
                        .as_flattened()
                        .iter()
                        .flat_map(|&it| (it as f32).to_le_bytes())
                        .chain([0; 2]),
                );
                count += 1;
            }
        }
        file[80..84].copy_from_slice(&count.to_le_bytes());
        file
    }

    /// 3MF, with an object for each piece.
    pub fn three_mf(&self) -> Vec<u8> {
        let (mut objects, mut items, floor) = (String::new(), String::new(), self.floor());
        for ((name, body, places), id) in self.parts.iter().zip(1..) {
            let point = |&[x, y, z]: &[f64; 3]| {
                format!(r#"<vertex x="{x:.7}" y="{:.7}" z="{:.7}"/>"#, -y, z - floor)
            };
            let triangle =
                |[a, b, c]: &[usize; 3]| format!(r#"<triangle v1="{a}" v2="{b}" v3="{c}"/>"#);
            let (points, triangles): (String, String) = (
                body.points.iter().map(point).collect(),
                body.triangles.iter().map(triangle).collect(),
            );
            let name = xml_text(&safe_name(name));
            objects += &format!(
                r#"<object id="{id}" name="{name}" type="model"><mesh><vertices>{points}</vertices><triangles>{triangles}</triangles></mesh></object>"#
            );
            let item = |[x, y]: &[f64; 2]| {
                format!(
                    r#"<item objectid="{id}" transform="1 0 0 0 1 0 0 0 1 {x:.4} {:.4} 0"/>"#,
                    self.size[1] - y
                )
            };
            items.extend(places.iter().map(item));
        }
        let model = format!(
            r#"<model unit="millimeter" xmlns="http://schemas.microsoft.com/3dmanufacturing/core/2015/02"><resources>{objects}</resources><build>{items}</build></model>"#
        );
        let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
        let written = [
            ("[Content_Types].xml", CONTENT_TYPES),
            ("_rels/.rels", RELATIONSHIPS),
            ("3D/3dmodel.model", &model),
        ]
        .into_iter()
        .try_for_each(|(name, text)| {
            archive.start_file(name, SimpleFileOptions::default())?;
            write!(archive, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n{text}\n")
        });
        written.and_then(|()| Ok(archive.finish()?.into_inner())).expect("memory takes any bytes")
    }

    /// Hairlines at their true size.
    pub fn svg(&self) -> Result<String, Error> {
        let path = |(name, loops): Outlines<'_>| {
            let closed = |corners: &Vec<[f64; 2]>| {
                format!(
                    "M{}z",
                    Vec::from_iter(corners.iter().map(|[x, y]| format!("{x:.4} {y:.4}"))).join(" ")
                )
            };
            format!(
                "<path d=\"{}\"><title>{}</title></path>\n",
                loops.iter().map(closed).collect::<String>(),
                xml_text(&safe_name(name))
            )
        };
        let ([width, height], paths) =
            (self.size, self.outlines()?.into_iter().map(path).collect::<String>());
        Ok(format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width:.4}mm\" height=\"{height:.4}mm\" viewBox=\"0 0 {width:.4} {height:.4}\" \
             fill=\"none\" stroke=\"#f00\" stroke-width=\"0.1\">\n{paths}</svg>\n"
        ))
    }

    /// Closed polylines, in the old form of DXF that every cutter reads. Some programs take the unit
    /// from `$INSUNITS`, and others from `$MEASUREMENT`.
    pub fn dxf(&self) -> Result<String, Error> {
        let polyline = |corners: Vec<[f64; 2]>| {
            let vertex = |[x, y]: &[f64; 2]| {
                format!("0\nVERTEX\n8\n0\n10\n{x:.4}\n20\n{:.4}\n", self.size[1] - y)
            };
            format!(
                "0\nPOLYLINE\n8\n0\n66\n1\n10\n0\n20\n0\n70\n1\n{}0\nSEQEND\n8\n0\n",
                corners.iter().map(vertex).collect::<String>()
            )
        };
        let polylines: String =
            self.outlines()?.into_iter().flat_map(|(_, loops)| loops).map(polyline).collect();
        Ok(format!(
            "0\nSECTION\n2\nHEADER\n9\n$ACADVER\n1\nAC1009\n9\n$INSUNITS\n70\n4\n9\n$MEASUREMENT\n70\n1\n0\nENDSEC\n0\nSECTION\n2\nENTITIES\n{polylines}0\nENDSEC\n0\nEOF\n"
        ))
    }

    fn floor(&self) -> f64 {
        self.parts
            .iter()
            .flat_map(|(_, body, _)| &body.points)
            .map(|point| point[2])
            .fold(f64::MAX, f64::min)
    }

    fn outlines(&self) -> Result<Vec<Outlines<'_>>, Error> {
        let (mut all, floor) = (Vec::new(), self.floor());
        for (name, body, places) in &self.parts {
            let is_on_floor = body.points.iter().any(|point| point[2] <= floor);
            let loops = body.outlines.as_ref().filter(|_| is_on_floor);
            let loops = loops.ok_or_else(|| {
                Error::new(format!(
                    "piece {name:?} is not flat, so it has no outline: export it as stl or 3mf"
                ))
            })?;
            let moved = |place: &[f64; 2]| {
                loops
                    .iter()
                    .map(|corners| {
                        corners.iter().map(|at| [0, 1].map(|i| at[i] + place[i])).collect()
                    })
                    .collect()
            };
            all.extend(places.iter().map(|place| (name.as_str(), moved(place))));
        }
        Ok(all)
    }
}
