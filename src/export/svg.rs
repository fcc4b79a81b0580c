//! A map as SVG. Each layer is a group, and each feature's path carries its id.

use super::map::{Colour, Map};
use std::io::{self, Write};

pub fn write_svg(map: &Map, out: &mut dyn Write) -> io::Result<()> {
    let paint = |colour: Option<Colour>| colour.map_or("none".into(), |colour| format!("#{colour:06x}"));
    let (width, height) = (map.size.x, map.size.y);
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" stroke-linejoin="round">"#
    )?;
    if let Some(credit) = map.credit {
        writeln!(out, "<desc>{credit}</desc>")?;
    }
    writeln!(out, r#"<rect width="{width}" height="{height}" fill="{}"/>"#, paint(Some(map.paper)))?;
    for layer in map.layers.iter().filter(|layer| !layer.shapes.is_empty()) {
        let (stroke, stroke_width) = layer.stroke.unzip();
        let (fill, stroke, stroke_width) = (paint(layer.fill), paint(stroke), stroke_width.unwrap_or(0.0));
        writeln!(
            out,
            r#"<g class="{}" fill="{fill}" stroke="{stroke}" stroke-width="{stroke_width:.2}">"#,
            layer.name
        )?;
        for shape in &layer.shapes {
            write!(out, "<path{} d=\"", shape.id.as_ref().map(|id| format!(" id=\"{id}\"")).unwrap_or_default())?;
            for (i, point) in shape.lines.iter().flat_map(|line| line.iter().enumerate()) {
                write!(out, "{}{:.2},{:.2}", if i == 0 { 'M' } else { ' ' }, point.x, point.y)?;
            }
            writeln!(out, "\"/>")?;
        }
        writeln!(out, "</g>")?;
    }
    writeln!(
        out,
        r#"<g class="labels" font-family="sans-serif" text-anchor="middle" stroke="white" paint-order="stroke">"#
    )?;
    for label in &map.labels {
        let text = quick_xml::escape::partial_escape(&label.text);
        let turn = match label.angle.to_degrees() {
            0.0 => String::new(),
            degrees => format!(r#" transform="rotate({degrees:.1} {:.1} {:.1})""#, label.at.x, label.at.y),
        };
        let (x, y, size, fill) =
            (label.at.x, label.at.y + 0.3 * label.size, 0.9 * label.size, paint(Some(label.colour)));
        writeln!(
            out,
            r#"<text x="{x:.1}" y="{y:.1}" font-size="{size:.1}" stroke-width="{:.1}" fill="{fill}"{turn}>{text}</text>"#,
            if map.has_halos { size / 4.0 } else { 0.0 }
        )?;
    }
    writeln!(out, "</g>\n</svg>")
}
