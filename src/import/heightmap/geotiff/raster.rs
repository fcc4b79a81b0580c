//! The samples of one of a TIFF's images: in strips or tiles, with its bands together or in planes.

use super::codec::{Compression, RowCoding};
use super::{Tiff, explain, unsupported};
use crate::import::heightmap::{checked_size, damaged};
use std::io::{Read, Seek, SeekFrom};
use tiff::decoder::{DecodingResult, IfdDecoder};
use tiff::tags::{ByteOrder, Tag};

const JPEG: u16 = 7;
const LARGEST_CHUNK_BYTES: u128 = u32::MAX as u128;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Number {
    Unsigned,
    Signed,
    Float,
}

pub struct Raster {
    pub size: [usize; 2],
    pub bands: usize,
    pub number: Number,
    pub coding: RowCoding,
    /// None for JPEG, which the `tiff` crate unpacks.
    compression: Option<Compression>,
    /// The columns and rows of a chunk, which is a strip or a tile.
    chunk_size: [usize; 2],
    /// Each chunk's offset and length in the file.
    chunks: Vec<(u64, u64)>,
}

impl Raster {
    pub fn of(mut tags: IfdDecoder, order: ByteOrder) -> Result<Self, String> {
        let is_tiled = tags.find_entry(Tag::TileOffsets).is_some();
        let mut first = |tag: Tag, default: u32| -> Result<u32, String> {
            let values = tags.find_tag_unsigned_vec::<u32>(tag).map_err(explain)?;
            Ok(values.and_then(|values| values.first().copied()).unwrap_or(default))
        };
        let size = checked_size(first(Tag::ImageWidth, 0)?.into(), first(Tag::ImageLength, 0)?.into())?;
        let (bits, bands) = (first(Tag::BitsPerSample, 1)? as usize, first(Tag::SamplesPerPixel, 1)? as usize);
        let number = match (first(Tag::SampleFormat, 1)?, bits) {
            (1, 1 | 8 | 16 | 32 | 64) => Number::Unsigned,
            (2, 8 | 16 | 32 | 64) => Number::Signed,
            (3, 16 | 32 | 64) => Number::Float,
            _ => return Err(unusual_samples(bits)),
        };
        let stride = if first(Tag::PlanarConfiguration, 1)? == 2 { 1 } else { bands };
        let predictor = first(Tag::Predictor, 1)? as u16;
        let compression = match first(Tag::Compression, 1)? as u16 {
            JPEG if bits == 8 => None,
            code => Some(Compression::from_code(code).map_err(unsupported)?),
        };
        let (chunk_size, offsets, lengths) = if is_tiled {
            let sides = [first(Tag::TileWidth, 0)?, first(Tag::TileLength, 0)?];
            (sides.map(|side| side as usize), Tag::TileOffsets, Tag::TileByteCounts)
        } else {
            let rows = size[1].min(first(Tag::RowsPerStrip, u32::MAX)? as usize);
            ([size[0], rows], Tag::StripOffsets, Tag::StripByteCounts)
        };
        let offsets = tags.get_tag_u64_vec(offsets).map_err(explain)?;
        let chunks: Vec<_> = offsets.into_iter().zip(tags.get_tag_u64_vec(lengths).map_err(explain)?).collect();

        let chunk_bits: u128 = [chunk_size[0], chunk_size[1], stride, bits].map(|it| it as u128).iter().product();
        if chunk_bits == 0 || bands == 0 || chunk_bits / 8 > LARGEST_CHUNK_BYTES {
            return Err(damaged("its strips or tiles have an impossible size"));
        }
        let coding = RowCoding { bits, stride, predictor, is_big_endian: order == ByteOrder::BigEndian };
        let raster = Self { size, bands, number, coding, compression, chunk_size, chunks };
        if raster.chunks.len() != raster.chunks_in_plane() * (bands / stride) {
            return Err(damaged("its samples do not fill its size"));
        }
        Ok(raster)
    }

    pub fn pixels(&self) -> usize {
        self.size[0] * self.size[1]
    }

    fn chunks_across(&self) -> usize {
        self.size[0].div_ceil(self.chunk_size[0])
    }

    fn chunks_in_plane(&self) -> usize {
        self.chunks_across() * self.size[1].div_ceil(self.chunk_size[1])
    }

    /// Calls `visit` with each pixel's number and its value in a band. A sparse file leaves chunks out, and their
    /// pixels have the value `left_out`.
    pub fn visit(
        &self,
        tiff: &mut Tiff,
        band: usize,
        left_out: f64,
        mut visit: impl FnMut(usize, f64),
    ) -> Result<(), String> {
        let (stride, mut words) = (self.coding.stride, Vec::new());
        let (plane, place) = (band / stride, band % stride);
        for i in 0..self.chunks_in_plane() {
            crate::cancel::checkpoint();
            let left = i % self.chunks_across() * self.chunk_size[0];
            let top = i / self.chunks_across() * self.chunk_size[1];
            let (columns, rows) =
                (self.chunk_size[0].min(self.size[0] - left), self.chunk_size[1].min(self.size[1] - top));
            let pixels = |row: usize| ((top + row) * self.size[0] + left..).take(columns);
            let Some(mut bytes) = self.unpack(tiff, plane * self.chunks_in_plane() + i, rows)? else {
                (0..rows).flat_map(pixels).for_each(|pixel| visit(pixel, left_out));
                continue;
            };
            let row_bytes = bytes.len() / rows;
            if row_bytes < (columns * stride * self.coding.bits).div_ceil(8) {
                return Err(damaged("a strip or tile ends early"));
            }
            for (row, bytes) in bytes.chunks_exact_mut(row_bytes).take(rows).enumerate() {
                self.coding.decode(bytes, &mut words);
                for (pixel, &word) in pixels(row).zip(words[place..].iter().step_by(stride)) {
                    visit(pixel, self.value(word));
                }
            }
        }
        Ok(())
    }

    /// The first rows of a chunk, if it is in the file.
    fn unpack(&self, tiff: &mut Tiff, chunk: usize, rows: usize) -> Result<Option<Vec<u8>>, String> {
        let (offset, mut length) = self.chunks[chunk];
        let row_bytes = (self.chunk_size[0] * self.coding.stride * self.coding.bits).div_ceil(8);
        if self.compression == Some(Compression::None) {
            // Some writers get this count wrong, and nothing needs it.
            length = (rows * row_bytes) as u64;
        }
        if offset == 0 {
            return Ok(None);
        }
        let Some(compression) = self.compression else {
            return match tiff.read_chunk(chunk as u32).map_err(explain)? {
                DecodingResult::U8(bytes) => Ok(Some(bytes)),
                _ => Err(unsupported("JPEG that is not of bytes")),
            };
        };
        let mut packed = Vec::new();
        tiff.inner().seek(SeekFrom::Start(offset)).map_err(damaged)?;
        tiff.inner().take(length).read_to_end(&mut packed).map_err(damaged)?;
        let mut bytes = compression.unpack(packed, self.chunk_size[1] * row_bytes).map_err(damaged)?;
        if bytes.len() < rows * row_bytes {
            return Err(damaged("a strip or tile ends early"));
        }
        bytes.truncate(rows * row_bytes);
        Ok(Some(bytes))
    }

    fn value(&self, word: u64) -> f64 {
        match (self.number, self.coding.bits) {
            (Number::Unsigned, _) => word as f64,
            (Number::Signed, bits) => ((word << (64 - bits)) as i64 >> (64 - bits)) as f64,
            (Number::Float, 16) => half::f16::from_bits(word as u16).into(),
            (Number::Float, 32) => f32::from_bits(word as u32).into(),
            (Number::Float, _) => f64::from_bits(word),
        }
    }
}

pub fn unusual_samples(bits: usize) -> String {
    format!("its {bits}-bit samples are of a kind that cannot be read; convert it with `gdal_translate -ot Float32`")
}
