//! Pictures and maps as PNG.

use super::map::{Colour, Label, Map};
use ab_glyph::{Font, FontRef, OutlineCurve};
use image::{Rgb, RgbImage};
use std::io::{self, Write};
use std::sync::LazyLock;
use tiny_skia::{FillRule, LineJoin, Paint, Path, PathBuilder, Pixmap, Stroke, Transform};

/// The window's text has this font too.
static FONT: LazyLock<Option<FontRef>> =
    LazyLock::new(|| FontRef::try_from_slice(epaint_default_fonts::UBUNTU_LIGHT).ok());

/// Whether a map's picture and the window have every letter of a text. A window's title cannot hold a NUL.
pub fn can_spell(text: &str) -> bool {
    FONT.as_ref().is_some_and(|font| text.chars().all(|letter| !letter.is_control() && font.glyph_id(letter).0 != 0))
}

/// The picture has 8 bits a channel.
pub fn write_png(picture: impl Into<image::DynamicImage>, credit: Option<&str>, out: &mut dyn Write) -> io::Result<()> {
    let picture = picture.into();
    let mut encoder = encoder(picture.width(), picture.height(), credit, out)?;
    encoder.set_color(match picture.color().channel_count() {
        1 => png::ColorType::Grayscale,
        3 => png::ColorType::Rgb,
        _ => png::ColorType::Rgba,
    });
    encoder.set_deflate_compression(png::DeflateCompression::Level(4));
    encoder.set_filter(png::Filter::Adaptive);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(picture.as_bytes())?;
    Ok(writer.finish()?)
}

/// For flat areas of grey or of colour, which the quickest compression serves well.
#[cfg(feature = "viewer")]
pub fn write_mask_png<const CHANNELS: usize>(
    size: glam::UVec2,
    pixels: &[[u8; CHANNELS]],
    credit: Option<&str>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut encoder = encoder(size.x, size.y, credit, out)?;
    encoder.set_color(if CHANNELS == 1 { png::ColorType::Grayscale } else { png::ColorType::Rgb });
    encoder.set_deflate_compression(png::DeflateCompression::FdeflateUltraFast);
    encoder.set_filter(png::Filter::Up);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(pixels.as_flattened())?;
    Ok(writer.finish()?)
}

pub(super) fn encoder<W: Write>(
    width: u32,
    height: u32,
    credit: Option<&str>,
    out: W,
) -> io::Result<png::Encoder<'static, W>> {
    let mut encoder = png::Encoder::new(out, width, height);
    if let Some(credit) = credit {
        encoder.add_text_chunk("Copyright".into(), credit.into())?;
    }
    Ok(encoder)
}

pub fn write_map_png(map: &Map, out: &mut dyn Write) -> io::Result<()> {
    write_png(paint_map(map)?, map.credit, out)
}

pub fn paint_map(map: &Map) -> io::Result<RgbImage> {
    let mut canvas =
        Pixmap::new(map.size.x as u32, map.size.y as u32).ok_or_else(|| io::Error::other("the map has no size"))?;
    canvas.fill(colour(map.paper));
    for layer in &map.layers {
        for shape in &layer.shapes {
            let mut path = PathBuilder::new();
            for (i, point) in shape.lines.iter().flat_map(|line| line.iter().map(|point| point.as_vec2()).enumerate()) {
                if i == 0 { path.move_to(point.x, point.y) } else { path.line_to(point.x, point.y) }
            }
            path.finish().inspect(|path| draw(&mut canvas, path, layer.fill, layer.stroke));
        }
    }
    let font = FONT.as_ref().ok_or_else(|| io::Error::other("the built-in font cannot be read"))?;
    for label in map.labels.iter().filter(|label| can_spell(&label.text)) {
        let Some(letters) = lettering(label, font) else { continue };
        if map.has_halos {
            draw(&mut canvas, &letters, None, Some((0xFFFFFF, label.size / 3.5)));
        }
        draw(&mut canvas, &letters, Some(label.colour), Some((label.colour, label.size / 30.0)));
    }
    let pixel = |x: u32, y: u32| {
        canvas.pixel(x, y).map_or(Rgb([0; 3]), |found| Rgb([found.red(), found.green(), found.blue()]))
    };
    Ok(RgbImage::from_fn(canvas.width(), canvas.height(), pixel))
}

fn colour(packed: Colour) -> tiny_skia::Color {
    let [_, red, green, blue] = packed.to_be_bytes();
    tiny_skia::Color::from_rgba8(red, green, blue, 255)
}

fn draw(canvas: &mut Pixmap, path: &Path, fill: Option<Colour>, stroke: Option<(Colour, f64)>) {
    let paint = |packed: Colour| Paint { shader: tiny_skia::Shader::SolidColor(colour(packed)), ..Paint::default() };
    if let Some(fill) = fill {
        canvas.fill_path(path, &paint(fill), FillRule::Winding, Transform::identity(), None);
    }
    if let Some((ink, width)) = stroke {
        let pen = Stroke { width: width as f32, line_join: LineJoin::Round, ..Stroke::default() };
        canvas.stroke_path(path, &paint(ink), &pen, Transform::identity(), None);
    }
}

/// The outlines of a label's letters, in place on the map.
fn lettering(label: &Label, font: &FontRef) -> Option<Path> {
    let (mut path, mut advance) = (PathBuilder::new(), 0.0);
    for glyph in label.text.chars().map(|letter| font.glyph_id(letter)) {
        let mut pen = None;
        for curve in font.outline(glyph).into_iter().flat_map(|outline| outline.curves) {
            let [start, first, second, end] = match curve {
                OutlineCurve::Line(a, b) => [a, a, b, b],
                OutlineCurve::Quad(a, b, c) => {
                    let control =
                        |from: ab_glyph::Point| ab_glyph::point((from.x + 2.0 * b.x) / 3.0, (from.y + 2.0 * b.y) / 3.0);
                    [a, control(a), control(c), c]
                }
                OutlineCurve::Cubic(a, b, c, d) => [a, b, c, d],
            };
            if pen.replace(end) != Some(start) {
                path.move_to(advance + start.x, start.y);
            }
            path.cubic_to(advance + first.x, first.y, advance + second.x, second.y, advance + end.x, end.y);
        }
        advance += font.h_advance_unscaled(glyph);
    }
    let (size, at) = (label.size as f32, label.at.as_vec2());
    let scale = size / font.units_per_em()?;
    let level = Transform::from_row(scale, 0.0, 0.0, -scale, at.x - advance * scale / 2.0, at.y + 0.3 * size);
    path.finish()?.transform(level.post_rotate_at(label.angle.to_degrees() as f32, at.x, at.y))
}

#[cfg(test)]
mod tests {
    #[test]
    fn what_would_show_a_box_or_break_a_title_cannot_be_spelt() {
        assert_eq!(["Côte Мира", "中山路", "a\0", "a\nb"].map(super::can_spell), [true, false, false, false]);
    }
}
