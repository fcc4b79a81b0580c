//! A city as 3D Tiles 1.1: a quadtree whose leaves are cells of the city, under their low detail, under proxies.

mod buildings;
mod content;
mod folder;
mod index;
mod proxy;
mod square;

use super::glb::Packing;
use super::{Assembly, Detail, Extent, Layer, Materials, Options};
use crate::construction::CELL_M;
use crate::error::{Error, Result};
use crate::files::write_atomically;
use crate::geom::Bounds;
use crate::noise::Seed;
use crate::world::World;
use buildings::Buildings;
use content::{Content, Summary};
use folder::Folder;
use index::Tile;
use proxy::{MeanColours, Proxy};
use rayon::prelude::*;
use square::Square;
use std::path::Path;

/// Squares up to this level have their quarters made side by side, which bounds the memory on any number of cores.
const LAST_PARALLEL_LEVEL: u32 = 2;
/// From this level up, each proxy is kept on the disk until the next is made of it.
const FIRST_CHECKPOINT_LEVEL: u32 = 3;
/// A tile on low detail may have this share of the triangles of those under it. If it has more, a proxy takes its place.
const MOST_LOW_DETAIL_SHARE: f64 = 0.6;
/// Compression rounds no tile's vertices to a coarser grid than this.
const COARSEST_STEP_M: f64 = 1.0 / 8.0;

pub(crate) struct Tileset<'a> {
    world: &'a World,
    options: &'a Options,
    extent: &'a Extent,
    compresses: bool,
    root: Square,
    materials: Materials<'a>,
    colours: MeanColours,
    buildings: Buildings<'a>,
}

/// One run's work.
struct Run<'a> {
    tileset: &'a Tileset<'a>,
    folder: &'a Folder,
    on_square: &'a (dyn Fn() + Sync),
}

/// What came of a square. It has a proxy only if that was made on the way.
struct Outcome {
    tile: Option<Tile>,
    proxy: Option<Proxy>,
}

fn nothing() -> Error {
    Error::Request("the region and the layers hold nothing to make tiles of".into())
}

impl<'a> Tileset<'a> {
    /// `options.merge` is set.
    pub fn new(world: &'a World, options: &'a Options, extent: &'a Extent, compresses: bool) -> Result<Self> {
        let (cells, materials) = (extent.tiles(CELL_M, options.region), Materials::new(world, options));
        if options.layers.contains(&Layer::Interiors) {
            for cell in &cells {
                let options = Options { region: Some(cell.region), ..options.clone() };
                Assembly::check_size_using(&materials, &options, extent)?;
            }
        }
        let root = Square::over(cells.iter().map(|cell| cell.place.into()).collect()).ok_or_else(nothing)?;
        let buildings = Buildings::new(&world.city().roads);
        Ok(Self { world, options, extent, compresses, root, materials, colours: MeanColours::default(), buildings })
    }

    /// How many times `save` reports progress.
    pub fn squares(&self) -> usize {
        self.root.count()
    }

    /// Writes the tiles that are not there yet, and then the index. `source` tells the world from any other.
    pub fn save(&self, path: &Path, source: u64, on_square: &(dyn Fn() + Sync)) -> Result<()> {
        let layers = self.options.layers.iter().fold(0u64, |set, &layer| set | 1 << layer as u32);
        let flags = format!("{:?}", (Options { layers: Vec::new(), ..self.options.clone() }, layers, self.compresses));
        let folder = Folder::beside(path, Seed(source).named(&flags).0)?;
        let Some(root) = (Run { tileset: self, folder: &folder, on_square }).visit(&self.root)?.tile else {
            folder.abandon();
            return Err(nothing());
        };
        folder.check(root.uris().into_iter())?;
        let index = index::tileset(&root, self.world.plan(), &folder.fingerprint);
        write_atomically(path, |out| writeln!(out, "{index}"))?;
        folder.tidy()
    }

    fn assembly(&self, square: &Square, options: Options) -> Assembly {
        let (own, limit) = (square.bounds(), options.region.unwrap_or(square.bounds()));
        let region = Some(Bounds { min: own.min.max(limit.min), max: own.max.min(limit.max) });
        Assembly::unmerged(&self.materials, &Options { region, ..options }, self.extent)
    }

    fn low_detail(&self, square: &Square) -> Assembly {
        let mut options = Options { detail: Detail::Low, ..self.options.clone() };
        options.layers.retain(|layer| !matches!(layer, Layer::Interiors | Layer::Lights));
        self.assembly(square, options)
    }

    fn proxy_content(&self, proxy: &Proxy, square: &Square) -> Option<Content> {
        let (parts, error_m) = proxy.parts(square, &self.buildings);
        let content = Content::new(Assembly::of(parts, self.world.plan().credit()), error_m, &self.buildings)?;
        Some(Content { shares_pictures: false, ..content })
    }
}

impl Run<'_> {
    fn visit(&self, square: &Square) -> Result<Outcome> {
        // A cell's rooms take far more memory than its outside.
        let is_parallel =
            square.level <= LAST_PARALLEL_LEVEL && !self.tileset.options.layers.contains(&Layer::Interiors);
        let outcomes: Vec<Outcome> = if is_parallel {
            square.quarters.par_iter().map(|quarter| self.visit(quarter)).collect::<Result<_>>()?
        } else {
            square.quarters.iter().map(|quarter| self.visit(quarter)).collect::<Result<_>>()?
        };
        let (tiles, proxies): (Vec<_>, Vec<_>) = outcomes.into_iter().map(|it| (it.tile, it.proxy)).unzip();
        let mut children: Vec<Tile> = tiles.into_iter().flatten().collect();
        let outcome = if square.level > 1 && children.len() == 1 || square.level > 0 && children.is_empty() {
            // A proxy of one tile would stand for nothing more than that tile does.
            Outcome { tile: children.pop(), proxy: None }
        } else {
            let (summary, proxy) = match self.folder.summary(square) {
                Some(summary) => (Some(summary), None),
                None => self.write(square, &children, proxies)?,
            };
            let content = summary.map(|summary| (self.folder.uri(square), summary));
            Outcome { tile: Tile::new(content, children, square.allowance_m()), proxy }
        };
        (self.on_square)();
        Ok(outcome)
    }

    /// Writes a square's tile, unless that is empty. `proxies` are those of its quarters that are at hand.
    fn write(
        &self,
        square: &Square,
        children: &[Tile],
        proxies: Vec<Option<Proxy>>,
    ) -> Result<(Option<Summary>, Option<Proxy>)> {
        let Tileset { options, colours, buildings, .. } = self.tileset;
        let (content, proxy) = match square.level {
            0 => (Content::new(self.tileset.assembly(square, (*options).clone()), 0.0, buildings), None),
            1 => {
                let assembly = self.tileset.low_detail(square);
                let proxy = Proxy::of(&assembly, square, colours, buildings);
                let most = MOST_LOW_DETAIL_SHARE * children.iter().map(Tile::triangles).sum::<usize>() as f64;
                let low = Content::new(assembly, 0.0, buildings).filter(|it| it.summary.triangles as f64 <= most);
                (low.or_else(|| self.tileset.proxy_content(&proxy, square)), Some(proxy))
            }
            _ => {
                let proxy = self.joined(square, proxies);
                if square.level >= FIRST_CHECKPOINT_LEVEL {
                    self.folder.save_checkpoint(square, &proxy)?;
                }
                (self.tileset.proxy_content(&proxy, square), Some(proxy))
            }
        };
        if let Some(content) = &content {
            self.folder.save(square, content, self.step_m(square, &content.assembly))?;
        }
        Ok((content.map(|content| content.summary), proxy))
    }

    fn step_m(&self, square: &Square, assembly: &Assembly) -> Option<f64> {
        if !self.tileset.compresses {
            return None;
        }
        let finest = Packing::compressed(assembly).step_m?;
        Some((finest * 4f64.powi(square.level as i32)).min(COARSEST_STEP_M))
    }

    /// A square's proxy, from its checkpoint or else from those of its quarters, which are made if they are not at hand.
    fn joined(&self, square: &Square, mut proxies: Vec<Option<Proxy>>) -> Proxy {
        if let Some(proxy) = self.folder.checkpoint(square) {
            return proxy;
        }
        if square.level == 1 {
            let Tileset { colours, buildings, .. } = self.tileset;
            return Proxy::of(&self.tileset.low_detail(square), square, colours, buildings);
        }
        proxies.resize_with(square.quarters.len(), || None);
        let quarters = square.quarters.iter().zip(proxies);
        Proxy::joining(
            quarters.map(|(it, known)| known.unwrap_or_else(|| self.joined(it, Vec::new()))).collect(),
            square,
        )
    }
}
