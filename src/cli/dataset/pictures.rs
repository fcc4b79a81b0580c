//! Encodes a view's picture, and its labels for each pixel.

use super::flow::Flow;
use super::folder::Part;
use crate::export::{write_mask_png, write_png};
use crate::render::Labels;
use glam::UVec2;
use image::RgbImage;
use std::io::{self, Write};

/// Enough to make few system calls, and few enough to stay in the cache.
const NUMBERS_A_WRITE: usize = 1 << 16;

pub struct Images<'a> {
    pub picture: &'a RgbImage,
    pub labels: &'a Labels,
    pub flow: Option<&'a Flow>,
    pub credit: Option<&'a str>,
}

impl Images<'_> {
    pub fn write(&self, part: Part, out: &mut dyn Write) -> io::Result<()> {
        let (size, credit) = (self.labels.size, self.credit);
        let (steps, occlusion) = self.flow.map(|flow| (&flow.steps[..], &flow.occlusion[..])).unwrap_or_default();
        match part {
            Part::Picture => write_png(self.picture.clone(), credit, out),
            Part::Depth => write_depth(self.labels, out),
            Part::Id => write_mask_png(size, &self.labels.id_bytes(), credit, out),
            Part::Class => write_mask_png(size, &self.labels.class_bytes(), credit, out),
            Part::Flow => write_flo(size, steps, out),
            Part::Occlusion => write_mask_png(size, occlusion, credit, out),
        }
    }
}

/// Middlebury's format: a tag, the size, and then the steps, all little-endian.
fn write_flo(size: UVec2, steps: &[[f32; 2]], out: &mut dyn Write) -> io::Result<()> {
    out.write_all(&[*b"PIEH", size.x.to_le_bytes(), size.y.to_le_bytes()].concat())?;
    for some in steps.as_flattened().chunks(NUMBERS_A_WRITE) {
        out.write_all(some.iter().map(|it| it.to_le_bytes()).collect::<Vec<_>>().as_flattened())?;
    }
    Ok(())
}

/// It is not compressed. That would save a third to two thirds, and take as long as half of all else that labels need.
fn write_depth(labels: &Labels, out: &mut dyn Write) -> io::Result<()> {
    use tiff::encoder::{TiffEncoder, colortype::Gray32Float};
    let (mut bytes, (width, height)) = (io::Cursor::new(Vec::new()), labels.size.into());
    let written =
        TiffEncoder::new(&mut bytes).and_then(|mut it| it.write_image::<Gray32Float>(width, height, &labels.depth));
    written.map_err(io::Error::other)?;
    out.write_all(bytes.get_ref())
}
