//! Bare samples: `.r16`, `.raw`, `.r32` and SRTM's `.hgt`.

use super::{Crs, DEGREE_M, Georeference, HeightFile, Location, Reading, Sample, checked_size, damaged};
use crate::files::has_extension;
use glam::{DAffine2, DVec2};
use std::path::Path;

/// Bytes in the wrong order are about a hundred times rougher.
const FAR_SMOOTHER: f64 = 8.0;
const SRTM_ROWS: [usize; 2] = [1201, 3601];

pub(super) fn is_srtm(path: &Path) -> bool {
    has_extension(path, "hgt")
}

/// A tile is named for its south-west corner, as in `N45E007.hgt`, and has samples on all four edges.
fn srtm_location(path: &Path, size: [usize; 2]) -> Location {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_uppercase();
    let degrees = |text: &str, [positive, negative]: [char; 2]| {
        let number = f64::from(text.strip_prefix([positive, negative])?.parse::<u8>().ok()?);
        Some(if text.starts_with(negative) { -number } else { number })
    };
    let corner_at = |start: usize| {
        let (latitude, longitude) = (name.get(start..start + 3)?, name.get(start + 3..start + 7)?);
        Some(DVec2::new(degrees(longitude, ['E', 'W'])?, degrees(latitude, ['N', 'S'])?))
    };
    match (0..name.len()).find_map(corner_at) {
        Some(corner) => {
            let [across, down] = size.map(|side| 1.0 / (side - 1) as f64);
            let to_crs = DAffine2::from_cols(DVec2::X * across, DVec2::NEG_Y * down, corner + DVec2::Y);
            Georeference { to_crs, crs: Crs::wgs_84() }.into()
        }
        None if SRTM_ROWS.contains(&size[1]) => {
            Location::Unusable("it is in degrees, and lacks a name such as N45E007.hgt to say where".into())
        }
        None => Location::Unstated,
    }
}

impl Sample {
    fn bytes(self) -> u64 {
        if self == Self::F32Little { 4 } else { 2 }
    }

    fn decode(self, bytes: &[u8]) -> f32 {
        let pair = [bytes[0], bytes[1]];
        match self {
            Self::U16Little => u16::from_le_bytes(pair).into(),
            Self::U16Big => u16::from_be_bytes(pair).into(),
            Self::I16Little => i16::from_le_bytes(pair).into(),
            Self::I16Big => i16::from_be_bytes(pair).into(),
            Self::F32Little => f32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]),
        }
    }

    fn swapped(self) -> Option<Self> {
        [Some(Self::U16Big), Some(Self::U16Little), Some(Self::I16Big), Some(Self::I16Little), None][self as usize]
    }
}

pub(super) fn read(path: &Path, size: Option<(u32, u32)>, sample: Option<Sample>) -> Reading {
    let sample = sample.unwrap_or(match path {
        _ if is_srtm(path) => Sample::I16Big,
        _ if has_extension(path, "r32") => Sample::F32Little,
        _ => Sample::U16Little,
    });
    let size = fitting_size(path.metadata().map_err(damaged)?.len(), size, sample)?;
    let bytes = std::fs::read(path).map_err(damaged)?;
    if bytes.len() != size[0] * size[1] * sample.bytes() as usize {
        return Err(damaged("it changed while it was read"));
    }
    let decoded = |sample: Sample| bytes.chunks_exact(sample.bytes() as usize).map(move |bytes| sample.decode(bytes));
    let roughness = |sample: Sample| {
        let steps = decoded(sample).zip(decoded(sample).skip(1)).filter(|(a, b)| a.min(*b) > i16::MIN.into());
        steps.map(|(a, b)| f64::from(a - b).abs()).sum::<f64>()
    };
    let smoother = sample.swapped().filter(|&other| roughness(other) * FAR_SMOOTHER < roughness(sample));
    Ok(HeightFile {
        format: format!("raw {sample:?}"),
        size,
        values: decoded(sample).collect(),
        largest_code: matches!(sample, Sample::U16Little | Sample::U16Big).then_some(65535.0),
        cell_size: (is_srtm(path) && SRTM_ROWS.contains(&size[1])).then(|| DEGREE_M / (size[1] - 1) as f64),
        location: if is_srtm(path) { srtm_location(path, size) } else { Location::Unstated },
        warnings: smoother
            .map(|other| format!("the other byte order is far smoother; try `sample: {other:?}`"))
            .into_iter()
            .collect(),
        ..HeightFile::default()
    })
}

fn fitting_size(bytes: u64, size: Option<(u32, u32)>, sample: Sample) -> Result<[usize; 2], String> {
    let square =
        |sample_bytes: u64| Some((bytes / sample_bytes).isqrt()).filter(|side| side * side * sample_bytes == bytes);
    let side = square(sample.bytes());
    let advice = match (side, square(4), square(2), square(1)) {
        (Some(side), ..) => format!("that is a square of {side}, so leave `size` out"),
        (_, Some(side), ..) => format!(
            "that is a square of {side} with `sample: F32Little`, or of {} with 8-bit samples, which need saving as a PNG",
            2 * side
        ),
        (_, _, Some(side), _) => format!("that is a square of {side} with `sample: U16Little`"),
        (.., Some(side)) => format!("that is a square of {side} with 8-bit samples, which need saving as a PNG"),
        _ => "give the right `size: (columns, rows)`, or check that the file is not cut off".into(),
    };
    match (size, side) {
        (Some((columns, rows)), _) => {
            let size = checked_size(columns.into(), rows.into())?;
            let needed = (size[0] * size[1]) as u64 * sample.bytes();
            if needed == bytes {
                Ok(size)
            } else {
                Err(format!(
                    "`size: ({columns}, {rows})` of {sample:?} needs {needed} bytes, but the file has {bytes}; {advice}"
                ))
            }
        }
        (None, Some(side)) => checked_size(side, side),
        (None, None) => Err(format!("its {bytes} bytes are no square of {sample:?}, and no `size` is given; {advice}")),
    }
}
