//! The city's pictures at each resolution, decoded once for all its tiles.

use crate::export::Picture;
use crate::export::assembly::{encode, from_srgb, srgb};
use crate::export::cache::{Cache, Identity};
use glam::{U8Vec4, Vec3};
use image::RgbaImage;
use std::sync::{Arc, OnceLock};

#[derive(Default)]
pub struct Mipmaps(Cache<(Identity<Picture>, Encoding), Arc<Mipmap>>);

/// How a picture's bytes stand for its values.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Encoding {
    Srgb,
    Linear,
}

pub struct Mipmap {
    original: Arc<Picture>,
    /// Each is half as wide and high as the last, down to one texel. It is encoded whole when that is first asked for.
    levels: Vec<(RgbaImage, OnceLock<Arc<Picture>>)>,
}

impl Mipmaps {
    pub fn of(&self, picture: &Arc<Picture>, encoding: Encoding) -> Arc<Mipmap> {
        self.0.get((Identity(picture.clone()), encoding), || Mipmap::new(picture, encoding).into())
    }
}

impl Mipmap {
    fn new(original: &Arc<Picture>, encoding: Encoding) -> Self {
        let mut levels = vec![(original.texels(), OnceLock::from(original.clone()))];
        while let Some((last, _)) = levels.last()
            && last.dimensions() != (1, 1)
        {
            levels.push((halved(last, encoding), OnceLock::new()));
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

/// It keeps the picture's light. Colours count by their alpha, so that those of holes do not stain an edge.
fn halved(texels: &RgbaImage, encoding: Encoding) -> RgbaImage {
    let (width, height) = texels.dimensions();
    RgbaImage::from_fn(width.div_ceil(2), height.div_ceil(2), |x, y| {
        let (mut sum, mut weights, mut alpha) = (Vec3::ZERO, 0.0, 0);
        for (x, y) in [(0, 0), (1, 0), (0, 1), (1, 1)].map(|step| (2 * x + step.0, 2 * y + step.1)) {
            let texel = texels[(x.min(width - 1), y.min(height - 1))].0;
            let value = match encoding {
                Encoding::Srgb => from_srgb(texel),
                Encoding::Linear => U8Vec4::from(texel).truncate().as_vec3(),
            };
            let weight = f32::from(texel[3].max(1));
            sum += value * weight;
            weights += weight;
            alpha += u16::from(texel[3]);
        }
        let [red, green, blue, _] = match encoding {
            Encoding::Srgb => srgb(sum / weights),
            Encoding::Linear => (sum / weights + 0.5).extend(0.0).as_u8vec4().into(),
        };
        [red, green, blue, ((alpha + 2) / 4) as u8].into()
    })
}
