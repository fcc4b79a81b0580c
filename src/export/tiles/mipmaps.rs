//! The city's pictures at each resolution, decoded once for all its tiles.

use crate::export::Picture;
use crate::export::assembly::encode;
use glam::{U8Vec4, UVec4};
use image::RgbaImage;
use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

/// By the pictures' addresses.
#[derive(Default)]
pub struct Mipmaps(Mutex<HashMap<usize, Arc<Mipmap>>>);

pub struct Mipmap {
    /// While this is held, no other picture can have its address.
    original: Arc<Picture>,
    /// Each is half as wide and high as the last, down to one texel. It is encoded whole when that is first asked for.
    levels: Vec<(RgbaImage, OnceLock<Arc<Picture>>)>,
}

impl Mipmaps {
    pub fn of(&self, picture: &Arc<Picture>) -> Arc<Mipmap> {
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        known.entry(Arc::as_ptr(picture) as usize).or_insert_with(|| Mipmap::new(picture).into()).clone()
    }
}

impl Mipmap {
    fn new(original: &Arc<Picture>) -> Self {
        let white = || RgbaImage::from_pixel(1, 1, [255; 4].into());
        let finest = image::load_from_memory(&original.bytes).map_or_else(|_| white(), |it| it.into_rgba8());
        let mut levels = vec![(finest, OnceLock::from(original.clone()))];
        while let Some((last, _)) = levels.last()
            && last.dimensions() != (1, 1)
        {
            levels.push((halved(last), OnceLock::new()));
        }
        Self { original: original.clone(), levels }
    }

    pub fn size(&self, level: usize) -> [u32; 2] {
        self.levels[level].0.dimensions().into()
    }

    /// A level, cut into equal bands from the top, with only some of those.
    pub fn picture(&self, level: usize, bands: &[bool]) -> Arc<Picture> {
        let (texels, whole) = &self.levels[level];
        let encoded = |texels| Arc::new(encode(texels, self.original.format == "jpeg", self.original.is_crisp));
        if !bands.contains(&false) {
            return whole.get_or_init(|| encoded(texels.clone())).clone();
        }
        let kept = texels.chunks(texels.len() / bands.len()).zip(bands).filter(|(_, is_kept)| **is_kept);
        let bytes = Vec::from_iter(kept.map(|(band, _)| band)).concat();
        let height = bytes.len() as u32 / 4 / texels.width();
        encoded(RgbaImage::from_raw(texels.width(), height, bytes).unwrap_or_default())
    }
}

/// Colours count by their alpha, so that those of holes do not stain an edge.
fn halved(texels: &RgbaImage) -> RgbaImage {
    let (width, height) = texels.dimensions();
    RgbaImage::from_fn(width.div_ceil(2), height.div_ceil(2), |x, y| {
        let (mut sum, mut alpha) = (UVec4::ZERO, 0);
        for (x, y) in [(0, 0), (1, 0), (0, 1), (1, 1)].map(|step| (2 * x + step.0, 2 * y + step.1)) {
            let texel = U8Vec4::from(texels[(x.min(width - 1), y.min(height - 1))].0).as_uvec4();
            sum += texel.with_w(1) * texel.w.max(1);
            alpha += texel.w;
        }
        ((sum + sum.w / 2) / sum.w).with_w((alpha + 2) / 4).as_u8vec4().to_array().into()
    })
}
