//! Tells a map's format from its first bytes, and streams its elements.

mod features;
mod json;
mod pbf;
mod xml;

pub(crate) use json::read_outline;

use super::element::{Element, Kinds};
use encoding_rs_io::DecodeReaderBytesBuilder;
use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

const HEAD_BYTES: u64 = 4096;
const BUFFER_BYTES: usize = 1 << 16;
const EXTENSIONS: [&str; 11] =
    ["osm", "pbf", "geojson", "geojsonl", "geojsons", "geojsonseq", "osc", "o5m", "bz2", "gz", "zip"];
const CUT_OFF: &str = "the file is cut off before its end; download or copy it again";
const NO_COLLECTION: &str = "its features are not in a collection; convert it with `ogr2ogr town.geojson FILE`";

/// Takes each element in turn. An error stops the reading.
pub(super) type Visitor<'a> = dyn FnMut(Element) -> Result<(), String> + 'a;

pub(super) struct MapFile {
    path: PathBuf,
    format: Format,
}

enum Format {
    Xml,
    Pbf(pbf::Contents),
    GeoJson,
}

impl MapFile {
    pub fn open(path: &Path) -> Result<Self, String> {
        let head = head(path).map_err(unreadable)?;
        let text = text_of(&head);
        let format = match &head[..] {
            _ if pbf::is_start(&head) => Format::Pbf(pbf::Contents::default()),
            [b'B', b'Z', b'h', ..] => return Err("this is compressed with bzip2; unpack it with `bunzip2`".into()),
            [0x1F, 0x8B, ..] => return Err("this is compressed with gzip; unpack it with `gunzip`".into()),
            [b'P', b'K', 3, 4, ..] => return Err("this is a ZIP archive; unpack it, and give the map in it".into()),
            [0xFF, 0xE0, ..] => return Err("this is O5M; convert it with `osmium cat FILE -o town.osm.pbf`".into()),
            [0x1E, b'{', ..] => return Err(NO_COLLECTION.into()),
            [0, ..] if head.len() < 16 => return Err(CUT_OFF.into()),
            _ if text.starts_with('<') => Format::Xml,
            _ if text.starts_with('{') => Format::GeoJson,
            _ if text.is_empty() && (head.len() as u64) < HEAD_BYTES => return Err("the file is empty".into()),
            _ if text.starts_with("version https://git-lfs") => {
                return Err("this is a Git LFS pointer; fetch the map itself with `git lfs pull`".into());
            }
            _ => return Err("this is not OpenStreetMap's XML or PBF, nor a GeoJSON feature collection".into()),
        };
        Ok(Self { path: path.into(), format })
    }

    pub fn format_name(&self) -> &'static str {
        match self.format {
            Format::Xml => "OSM XML",
            Format::Pbf(_) => "OSM PBF",
            Format::GeoJson => "GeoJSON",
        }
    }

    /// One pass over the file.
    pub fn scan(&mut self, kinds: Kinds, visit: &mut Visitor) -> Result<(), String> {
        let file = File::open(&self.path).map_err(unreadable)?;
        match &mut self.format {
            Format::Xml => xml::scan(decoded(file), kinds, visit),
            Format::Pbf(contents) => pbf::scan(BufReader::with_capacity(BUFFER_BYTES, file), contents, kinds, visit),
            Format::GeoJson => json::scan(decoded(file), visit),
        }
    }
}

/// Whether a file is meant as a map, by its name or else by how it starts. Browsers save downloads under any name.
pub(crate) fn is_map(path: &Path) -> bool {
    if EXTENSIONS.iter().any(|extension| crate::files::has_extension(path, extension)) {
        return true;
    }
    let Ok(head) = head(path) else { return false };
    let text = text_of(&head);
    let is_geojson = text.starts_with('{')
        && ["\"FeatureCollection\"", "\"features\"", "\"osm3s\""].iter().any(|it| text.contains(it));
    pbf::is_start(&head) || is_geojson || text.starts_with('<') && text.contains("<osm")
}

fn head(path: &Path) -> std::io::Result<Vec<u8>> {
    // A map is read more than once, which a pipe does not allow.
    if !path.metadata()?.is_file() {
        return Err(std::io::Error::other("it is not a plain file"));
    }
    let mut head = Vec::new();
    File::open(path)?.take(HEAD_BYTES).read_to_end(&mut head)?;
    Ok(head)
}

fn text_of(head: &[u8]) -> String {
    encoding_rs::UTF_8.decode(head).0.trim_start().into()
}

fn decoded(file: File) -> impl BufRead {
    let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(file);
    BufReader::with_capacity(BUFFER_BYTES, text)
}

fn unreadable(cause: std::io::Error) -> String {
    format!("cannot read it: {cause}")
}
