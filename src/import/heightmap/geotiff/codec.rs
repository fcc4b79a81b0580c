//! Unpacks one strip or tile (TIFF 6.0, sections 9, 13 and 14, and Adobe's technical notes 2 and 3).
//!
//! The `tiff` crate is not used for this: it calls some valid LZW damaged, and needs a C library for Zstandard.

use std::io::{self, Read};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Compression {
    None,
    Lzw,
    Deflate,
    PackBits,
    Zstandard,
}

impl Compression {
    pub fn from_code(code: u16) -> Result<Self, String> {
        match code {
            1 => Ok(Self::None),
            5 => Ok(Self::Lzw),
            8 | 32946 => Ok(Self::Deflate),
            32773 => Ok(Self::PackBits),
            50000 => Ok(Self::Zstandard),
            34887 => Err("LERC compression".into()),
            34925 => Err("LZMA compression".into()),
            50001 => Err("WebP compression".into()),
            _ => Err(format!("compression {code}")),
        }
    }

    /// Stops at about `limit` bytes. Memory grows with what the data holds, not with what its tags claim.
    pub fn unpack(self, packed: Vec<u8>, limit: usize) -> io::Result<Vec<u8>> {
        // Asking for one byte more reaches the checksum.
        let (mut bytes, past_end) = (Vec::new(), limit as u64 + 1);
        match self {
            Self::None => return Ok(packed),
            Self::Lzw => return unpack_lzw(&packed, limit),
            Self::PackBits => return Ok(unpack_runs(&packed, limit)),
            Self::Deflate => flate2::bufread::ZlibDecoder::new(&packed[..]).take(past_end).read_to_end(&mut bytes)?,
            Self::Zstandard => {
                let decoder = ruzstd::decoding::StreamingDecoder::new(&packed[..]).map_err(io::Error::other)?;
                decoder.take(past_end).read_to_end(&mut bytes)?
            }
        };
        Ok(bytes)
    }
}

fn unpack_lzw(mut packed: &[u8], limit: usize) -> io::Result<Vec<u8>> {
    const STEP: usize = 1 << 20;
    let mut decoder = weezl::decode::Decoder::with_tiff_size_switch(weezl::BitOrder::Msb, 8);
    let (mut bytes, mut filled) = (Vec::new(), 0);
    while filled < limit {
        bytes.resize(limit.min(filled + STEP), 0);
        let step = decoder.decode_bytes(packed, &mut bytes[filled..]);
        (packed, filled) = (&packed[step.consumed_in..], filled + step.consumed_out);
        match step.status {
            // Some writers leave the end code out, so what follows the last sample does not matter.
            Err(error) if filled < limit => return Err(io::Error::other(error)),
            _ if step.consumed_in + step.consumed_out == 0 => break,
            _ => {}
        }
    }
    bytes.truncate(filled);
    Ok(bytes)
}

fn unpack_runs(packed: &[u8], limit: usize) -> Vec<u8> {
    let (mut bytes, mut packed) = (Vec::new(), packed.iter().copied());
    while bytes.len() < limit {
        match packed.next().map(usize::from) {
            Some(header @ ..128) => bytes.extend(packed.by_ref().take(header + 1)),
            Some(128) => {}
            Some(header) => bytes.extend(packed.next().into_iter().cycle().take(257 - header)),
            None => break,
        }
    }
    bytes
}

/// How the samples of a row are stored.
#[derive(Debug, Clone, Copy)]
pub struct RowCoding {
    pub bits: usize,
    /// The samples in each pixel.
    pub stride: usize,
    /// 1 for none, 2 for differences of samples, and 3 for differences of the bytes of floats.
    pub predictor: u16,
    pub is_big_endian: bool,
}

impl RowCoding {
    /// Puts the bits of each sample into `words`.
    pub fn decode(self, row: &mut [u8], words: &mut Vec<u64>) {
        let (width, append) = (self.bits / 8, |word: u64, &byte: &u8| word << 8 | u64::from(byte));
        words.clear();
        if self.bits == 1 {
            words.extend(row.iter().flat_map(|byte| (0..8).rev().map(move |bit| u64::from(byte >> bit & 1))));
        } else if self.predictor == 3 {
            for i in self.stride..row.len() {
                row[i] = row[i].wrapping_add(row[i - self.stride]);
            }
            // Every sample's highest byte comes first, then every sample's second, and so on.
            let count = row.len() / width;
            words.extend((0..count).map(|i| row[i..].iter().step_by(count).fold(0, append)));
        } else if self.is_big_endian {
            words.extend(row.chunks_exact(width).map(|sample| sample.iter().fold(0, append)));
        } else {
            words.extend(row.chunks_exact(width).map(|sample| sample.iter().rev().fold(0, append)));
        }
        if self.predictor == 2 {
            for i in self.stride..words.len() {
                words[i] = words[i].wrapping_add(words[i - self.stride]) & (u64::MAX >> (64 - self.bits));
            }
        }
    }
}
