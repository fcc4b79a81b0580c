//! Reading users' heightmap files.

mod crs;
mod esri;
mod georeference;
mod geotiff;
mod png;
mod raw;
mod voids;

pub(crate) use crs::{Crs, Transformer};
pub(crate) use georeference::{Georeference, Location};

use crate::error::{Error, Result};
use serde::Deserialize;
use std::io::Read;
use std::path::{Path, PathBuf};

const LARGEST_SIDE: usize = 16_385;
/// One degree of latitude, which is what an SRTM tile spans.
const DEGREE_M: f64 = 111_132.0;
/// Lower than any sea floor. Files use −32,768 and the like for a missing sample.
const VOID_BELOW_M: f32 = -20_000.0;
const WORLD_FILES: [&str; 3] = ["tfw", "pgw", "wld"];

/// How a colour picture holds metres.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, clap::ValueEnum)]
pub(crate) enum Encoding {
    Terrarium,
    Mapbox,
}

/// What each sample of a raw file is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, clap::ValueEnum)]
#[value(rename_all = "verbatim")]
pub(crate) enum Sample {
    U16Little,
    U16Big,
    I16Little,
    I16Big,
    F32Little,
}

/// What a file cannot say about itself.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Layout {
    Image { encoding: Option<Encoding> },
    Raw { size: Option<(u32, u32)>, sample: Option<Sample> },
}

/// What turns a sample into metres.
#[derive(Debug, Clone, Copy, PartialEq)]
struct Scaling {
    scale: f64,
    offset: f64,
}

impl Default for Scaling {
    fn default() -> Self {
        Self { scale: 1.0, offset: 0.0 }
    }
}

/// A file's samples, row by row from the top.
#[derive(Debug, Default)]
pub(crate) struct HeightFile {
    pub format: String,
    pub size: [usize; 2],
    /// Metres or, where there is a `largest_code`, codes. A void is NaN until it is filled.
    pub values: Vec<f32>,
    pub largest_code: Option<f64>,
    /// Whether it is survey data, whose unsigned samples are metres unless a range says otherwise.
    pub is_survey: bool,
    scaling: Scaling,
    /// The north-south distance between samples in metres, where the file says.
    pub cell_size: Option<f64>,
    pub location: Location,
    pub voids: usize,
    pub warnings: Vec<String>,
}

/// Why a file cannot be read, and the likely fix.
type Reading = std::result::Result<HeightFile, String>;

impl HeightFile {
    /// With `has_range`, unsigned samples stay codes, whatever the file says that they stand for.
    pub fn read(path: &Path, layout: Layout, has_range: bool) -> Result<Self> {
        let mut magic = Vec::new();
        let opened = std::fs::metadata(path).and_then(|found| {
            if found.is_file() {
                std::fs::File::open(path)?.take(4).read_to_end(&mut magic)
            } else {
                Err(std::io::Error::other("it is not a plain file"))
            }
        });
        opened.map_err(|source| Error::Io { action: "read", path: path.into(), source })?;
        let is_tiff = [b"II*\0", b"MM\0*", b"II+\0", b"MM\0+"].iter().any(|mark| magic == *mark);
        let reading = match layout {
            _ if magic.is_empty() => Err("the file is empty; export or download it again".into()),
            Layout::Image { encoding } if magic == b"\x89PNG" => png::read(path, encoding),
            Layout::Image { encoding } if is_tiff => geotiff::read(path, encoding),
            Layout::Image { .. } if raw::is_srtm(path) => raw::read(path, None, None),
            Layout::Image { encoding: None } if esri::is_grid(path, &magic) => esri::read(path),
            _ if esri::is_grid(path, &magic) => {
                Err("this is an ESRI ASCII grid; use `Image(…)`, with no `encoding`".into())
            }
            Layout::Image { .. } => Err(
                "this is not a PNG, a TIFF or an ESRI ASCII grid; convert it to one, or use `Raw(…)` for bare samples"
                    .into(),
            ),
            Layout::Raw { .. } if magic == b"\x89PNG" || is_tiff && geotiff::opens(path) => {
                Err("this is a PNG or a TIFF; use `Image(…)`, not `Raw(…)`".into())
            }
            Layout::Raw { size, sample } => raw::read(path, size, sample),
        };
        let mended = reading.and_then(|file| file.mended(has_range));
        let mut file = mended.map_err(|reason| Error::File { path: path.into(), reason })?;
        if matches!(file.location, Location::Unstated) && WORLD_FILES.iter().any(|it| sibling(path, it).is_some()) {
            file.location = Location::Unusable("its place is in a world file, which is not read".into());
        }
        file.warnings.iter_mut().for_each(|warning| *warning = format!("{}: {warning}", path.display()));
        Ok(file)
    }

    /// The files beside a heightmap that are read with it.
    pub fn sidecars(path: &Path) -> impl Iterator<Item = PathBuf> {
        let found = ["aux.xml", "msk"].map(|it| path.with_added_extension(it)).into_iter().filter(|it| it.is_file());
        found.chain(sibling(path, "prj"))
    }

    /// The least and greatest value.
    pub fn range(&self) -> (f64, f64) {
        self.values
            .iter()
            .fold((f64::MAX, f64::MIN), |(low, high), &value| (low.min(value.into()), high.max(value.into())))
    }

    fn mended(mut self, has_range: bool) -> Reading {
        self.turn_north_up();
        self.cell_size = self.cell_size.filter(|size| (0.01..1e5).contains(size));
        if self.largest_code.is_none() || self.is_survey && !has_range {
            voids::mark_untagged(&mut self.values, self.size[0]);
            if self.scaling != Scaling::default() {
                let Scaling { scale, offset } = self.scaling;
                self.values.iter_mut().for_each(|value| *value = (f64::from(*value) * scale + offset) as f32);
            }
        }
        self.values
            .iter_mut()
            .filter(|value| !(VOID_BELOW_M..1e30).contains(*value))
            .for_each(|value| *value = f32::NAN);
        self.voids = voids::fill(&mut self.values, self.size[0])
            .ok_or("every sample is a void; check that the tile covers land, and its nodata value")?;
        if self.voids > 0 {
            self.warnings
                .push(format!("{} of its samples are voids, which were filled from their neighbours", self.voids));
        }
        let highest = self.range().1;
        if self.largest_code.is_none() && highest > -f64::from(VOID_BELOW_M) {
            let advice = self
                .warnings
                .first()
                .filter(|warning| warning.contains("byte order"))
                .map_or("check its `sample`, `encoding` and nodata value", String::as_str);
            return Err(format!("it has a height of {highest:.4e} m, past the limit of 20 km; {advice}"));
        }
        Ok(self)
    }
}

/// The file of the same name with another extension, if there is one.
fn sibling(path: &Path, extension: &str) -> Option<PathBuf> {
    [extension, &extension.to_uppercase()].map(|it| path.with_extension(it)).into_iter().find(|it| it.is_file())
}

fn checked_size(width: u64, height: u64) -> std::result::Result<[usize; 2], String> {
    if [width, height].iter().all(|side| (1..=LARGEST_SIDE as u64).contains(side)) {
        return Ok([width as usize, height as usize]);
    }
    Err(format!(
        "it is {width} x {height} samples, and a side must be from 1 to {LARGEST_SIDE}; crop it or scale it down"
    ))
}

fn damaged(cause: impl std::fmt::Display) -> String {
    format!("the file is cut off or damaged ({cause}); export or download it again")
}

/// The values of a picture with `channels` unsigned samples a pixel. No gamma is applied. Alpha is ignored,
/// except that a clear pixel of an encoded picture is a void.
fn from_pixels<T: Copy + Into<f32>>(
    samples: &[T],
    channels: usize,
    largest_code: f64,
    encoding: Option<Encoding>,
) -> Reading {
    let pixels = samples.chunks_exact(channels);
    let colour = |pixel: &[T]| [0, 1, 2].map(|channel| f64::from(pixel[channel].into()));
    let (mut values, largest_code): (Vec<f32>, _) = match encoding {
        Some(_) if channels < 3 || largest_code != 255.0 => {
            return Err("`encoding` needs an 8-bit colour picture; leave it out for a grey one".into());
        }
        Some(Encoding::Terrarium) => {
            (pixels.map(colour).map(|[r, g, b]| (r * 256.0 + g + b / 256.0 - 32768.0) as f32).collect(), None)
        }
        Some(Encoding::Mapbox) => {
            (pixels.map(colour).map(|[r, g, b]| ((r * 65536.0 + g * 256.0 + b) * 0.1 - 10000.0) as f32).collect(), None)
        }
        None if channels < 3 => (pixels.map(|pixel| pixel[0].into()).collect(), Some(largest_code)),
        None => (pixels.map(colour).map(|[r, g, b]| ((r + g + b) / 3.0) as f32).collect(), Some(largest_code)),
    };
    if encoding.is_some() && channels == 4 {
        let is_clear = samples.chunks_exact(channels).map(|pixel| pixel[3].into() == 0.0);
        // A picture that is clear all over has an alpha that nobody set.
        if is_clear.clone().any(|is_clear| !is_clear) {
            values.iter_mut().zip(is_clear).filter(|pixel| pixel.1).for_each(|(value, _)| *value = f32::NAN);
        }
    }
    let is_coloured = |pixel: &[T]| {
        colour(pixel).windows(2).any(|pair| (pair[0] - pair[1]).abs() > 0.02 * largest_code.unwrap_or(0.0))
    };
    let is_misread = encoding.is_none() && channels >= 3 && samples.chunks_exact(channels).any(is_coloured);
    let warning = "it is in colour, and its brightness is taken as height; for an elevation tile, set `encoding` to `Terrarium` or `Mapbox`";
    Ok(HeightFile {
        values,
        largest_code,
        warnings: is_misread.then(|| warning.into()).into_iter().collect(),
        ..HeightFile::default()
    })
}
