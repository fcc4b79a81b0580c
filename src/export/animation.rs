//! Looping animations, as GIF or PNG. After the first, a frame holds only the pixels that have changed.

use color_quant::NeuQuant;
use image::{RgbImage, Rgba, RgbaImage};
use std::io::{self, Write};

/// A GIF's pixel stays as it is while no channel is out by more than this. Its palettes are no more exact.
const GIF_TOLERANCE: u8 = 5;
const TRANSPARENT: u8 = 255;
/// The quantiser learns from about this many pixels.
const TRAINING_PIXELS: usize = 60_000;

#[derive(Debug, Clone, Copy)]
pub struct Animation {
    /// Each side is under 65,536 pixels.
    pub size: glam::UVec2,
    pub frames: u32,
    pub per_second: f64,
    pub credit: Option<&'static str>,
}

impl Animation {
    /// `draw` gives each frame in turn.
    pub fn write_png(self, draw: &mut dyn FnMut(u32) -> io::Result<RgbImage>, out: &mut dyn Write) -> io::Result<()> {
        let mut encoder = super::png::encoder(self.size.x, self.size.y, self.credit, out)?;
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_animated(self.frames, 0)?;
        let mut writer = encoder.write_header()?;
        writer.set_blend_op(png::BlendOp::Over)?;
        let mut last: Option<RgbImage> = None;
        for number in 0..self.frames {
            let picture = draw(number)?;
            let change = |x: u32, y: u32| match picture[(x, y)] {
                pixel if last.as_ref().is_some_and(|last| last[(x, y)] == pixel) => Rgba([0; 4]),
                image::Rgb([red, green, blue]) => Rgba([red, green, blue, u8::MAX]),
            };
            writer.set_frame_delay(self.delay(number, 1000), 1000)?;
            writer.write_image_data(&RgbaImage::from_fn(self.size.x, self.size.y, change))?;
            last = Some(picture);
        }
        Ok(writer.finish()?)
    }

    /// Each frame has a palette of its own, so what stays still comes ever nearer its true colour.
    pub fn write_gif(self, draw: &mut dyn FnMut(u32) -> io::Result<RgbImage>, out: &mut dyn Write) -> io::Result<()> {
        let [width, height] = self.size.as_u16vec2().to_array();
        let mut encoder = gif::Encoder::new(out, width, height, &[]).map_err(io::Error::other)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
        if let Some(credit) = self.credit {
            encoder
                .write_raw_extension(gif::Extension::Comment.into(), &[credit.as_bytes()])
                .map_err(io::Error::other)?;
        }
        let mut shown = vec![None; self.size.element_product() as usize];
        for number in 0..self.frames {
            let (indices, palette) = repaint(&mut shown, &draw(number)?);
            let mut frame = gif::Frame::from_palette_pixels(width, height, indices, palette, Some(TRANSPARENT));
            (frame.delay, frame.dispose) = (self.delay(number, 100), gif::DisposalMethod::Keep);
            encoder.write_frame(&frame).map_err(io::Error::other)?;
        }
        encoder.into_inner().map(drop).map_err(io::Error::other)
    }

    /// In whole ticks, whose sum keeps to the true time.
    fn delay(self, frame: u32, ticks_per_second: u32) -> u16 {
        let start = |frame: u32| (f64::from(frame) * f64::from(ticks_per_second) / self.per_second).round();
        (start(frame + 1) - start(frame)) as u16
    }
}

/// Brings what a viewer shows up to a picture. Returns each pixel's place in a palette, and that palette.
fn repaint(shown: &mut [Option<[u8; 3]>], picture: &RgbImage) -> (Vec<u8>, Vec<u8>) {
    let error = |a: [u8; 3], b: [u8; 3]| (0..3).map(|i| a[i].abs_diff(b[i])).max().unwrap_or(0);
    let wanted = picture.as_raw().as_chunks::<3>().0;
    let is_wrong = |&i: &usize| shown[i].is_none_or(|colour| error(colour, wanted[i]) > GIF_TOLERANCE);
    let wrong: Vec<usize> = (0..wanted.len()).filter(is_wrong).collect();
    let opaque = |i: usize| [wanted[i][0], wanted[i][1], wanted[i][2], u8::MAX];

    let (mut indices, mut palette) = (vec![TRANSPARENT; wanted.len()], Vec::new());
    if !wrong.is_empty() {
        let samples = (0..TRAINING_PIXELS).map(|sample| wrong[sample * wrong.len() / TRAINING_PIXELS]);
        let quantiser = NeuQuant::new(1, TRANSPARENT.into(), &samples.flat_map(opaque).collect::<Vec<u8>>());
        palette = quantiser.color_map_rgb();
        for i in wrong {
            let index = quantiser.index_of(&opaque(i));
            let colour = palette.as_chunks::<3>().0[index];
            if shown[i].is_none_or(|old| error(colour, wanted[i]) < error(old, wanted[i])) {
                (indices[i], shown[i]) = (index as u8, Some(colour));
            }
        }
    }
    palette.resize(3 * 256, 0);
    (indices, palette)
}
