//! Encodes a view's picture, and its labels for each pixel.

use super::flow::Flow;
use super::folder::Part;
use crate::export::{write_mask_png, write_png};
use crate::render::Labels;
use image::{GrayImage, RgbImage};
use std::io::{self, Write};

pub struct Images<'a> {
    pub picture: &'a RgbImage,
    pub labels: &'a Labels,
    pub flow: Option<&'a Flow>,
    pub credit: Option<&'a str>,
}

impl Images<'_> {
    pub fn write(&self, part: Part, out: &mut dyn Write) -> io::Result<()> {
        let (width, height) = self.labels.size.into();
        let index = |x: u32, y: u32| y as usize * width as usize + x as usize;
        let flow = self.flow.map_or(&[][..], |flow| &flow.0);
        match part {
            Part::Picture => write_png(self.picture.clone(), self.credit, out),
            Part::Depth => write_depth(self.labels, out),
            Part::Id => write_mask_png(self.labels.size, &self.labels.id_bytes(), self.credit, out),
            Part::Class => write_mask_png(self.labels.size, &self.labels.class_bytes(), self.credit, out),
            Part::Flow => {
                // Middlebury's format: a tag, the size, and then the steps, all little-endian.
                out.write_all(&[*b"PIEH", width.to_le_bytes(), height.to_le_bytes()].concat())?;
                flow.iter()
                    .try_for_each(|(step, _)| out.write_all([step.x, step.y].map(f32::to_le_bytes).as_flattened()))
            }
            Part::Occlusion => {
                let mask = GrayImage::from_fn(width, height, |x, y| [flow[index(x, y)].1 as u8].into());
                write_png(mask, self.credit, out)
            }
        }
    }
}

fn write_depth(labels: &Labels, out: &mut dyn Write) -> io::Result<()> {
    use tiff::encoder::{Compression, DeflateLevel, TiffEncoder, colortype::Gray32Float};
    let mut bytes = io::Cursor::new(Vec::new());
    let encoder = TiffEncoder::new(&mut bytes).map(|it| it.with_compression(Compression::Deflate(DeflateLevel::Fast)));
    let written = encoder.and_then(|mut it| it.write_image::<Gray32Float>(labels.size.x, labels.size.y, &labels.depth));
    written.map_err(io::Error::other)?;
    out.write_all(bytes.get_ref())
}
