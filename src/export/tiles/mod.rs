//! A city as 3D Tiles 1.1: a quadtree whose leaves are cells of the city, under their low detail, under proxies.

mod content;
mod folder;
mod index;
mod levels;
mod mipmaps;
mod proxy;
mod square;
mod textures;

use super::{Assembly, Extent, Layer, Materials, Options};
use crate::construction::CELL_M;
use crate::error::{Error, Result};
use crate::files::write_atomically;
use crate::noise::Seed;
use crate::world::World;
use folder::Folder;
use index::Tile;
use levels::Run;
use mipmaps::Mipmaps;
use proxy::MeanColours;
use square::Square;
use std::path::Path;

pub(crate) struct Tileset<'a> {
    world: &'a World,
    options: &'a Options,
    extent: &'a Extent,
    compresses: bool,
    root: Square,
    materials: Materials<'a>,
    mipmaps: Mipmaps,
    colours: MeanColours,
}

fn nothing() -> Error {
    Error::Request("the region and the layers hold nothing to make tiles of".into())
}

impl<'a> Tileset<'a> {
    /// `options.merge` is set.
    pub fn new(world: &'a World, options: &'a Options, extent: &'a Extent, compresses: bool) -> Result<Self> {
        let cells = extent.tiles(CELL_M, options.region);
        let root = Square::over(cells.iter().map(|cell| cell.place.into()).collect()).ok_or_else(nothing)?;
        let materials = Materials::new(world, options);
        if options.layers.contains(&Layer::Interiors) {
            for cell in &cells {
                let options = Options { region: Some(cell.region), ..options.clone() };
                Assembly::check_size_using(&materials, &options, extent)?;
            }
        }
        let (mipmaps, colours) = Default::default();
        Ok(Self { world, options, extent, compresses, root, materials, mipmaps, colours })
    }

    /// How many times `save` reports progress.
    pub fn squares(&self) -> usize {
        self.root.count()
    }

    /// Writes the tiles that are not there yet, and then the index. `source` tells the world from any other.
    pub fn save(&self, path: &Path, source: u64, on_square: &(dyn Fn() + Sync)) -> Result<()> {
        // The order of the layers, and any repeats, make no difference.
        let layers = self.options.layers.iter().fold(0u64, |set, &layer| set | 1 << layer as u32);
        let flags = format!("{:?}", (Options { layers: Vec::new(), ..self.options.clone() }, layers, self.compresses));
        let folder = Folder::beside(path, Seed(source).named(&flags).0)?;
        if folder.is_finished(path) {
            return folder.tidy();
        }
        let mut tiles = Run { tileset: self, folder: &folder, on_square }.tiles(&self.root)?;
        // A root with no content is wrong by its whole width, so a viewer goes straight to its children.
        let root = if tiles.len() == 1 { tiles.pop() } else { Tile::new(None, tiles, self.root.width_m()) };
        let Some(root) = root else {
            folder.abandon();
            return Err(nothing());
        };
        folder.check(root.uris().into_iter())?;
        let index = index::tileset(&root, self.world.plan(), &folder.fingerprint);
        write_atomically(path, |out| writeln!(out, "{index}"))?;
        folder.tidy()
    }
}
