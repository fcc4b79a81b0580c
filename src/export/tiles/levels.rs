//! Makes and writes the tile of each square, from the finest level up.

use super::Tileset;
use super::content::Content;
use super::folder::Folder;
use super::index::Tile;
use super::proxy::Proxy;
use super::square::Square;
use super::textures;
use crate::error::Result;
use crate::export::glb::Packing;
use crate::export::{Assembly, Detail, Layer, Options};
use crate::geom::Bounds;
use rayon::prelude::*;

/// Squares up to this level have their quarters made side by side, which bounds the memory on any number of cores.
const LAST_PARALLEL_LEVEL: u32 = 2;
/// From this level up, each proxy is kept on the disk until the next is made of it.
const FIRST_CHECKPOINT_LEVEL: u32 = 3;
/// A tile is worth having if it has at most this share of its children's triangles.
const MOST_TRIANGLES: f64 = 0.7;
/// For the finest level and the next. With mipmaps they take 7 MB and 0.7 MB, so that the fifty tiles of a view fit
/// in the 400 MB that viewers allow by default.
const MOST_TEXELS: [u32; 2] = [1_310_720, 131_072];
/// Compression rounds no tile's vertices to a coarser grid than this.
const COARSEST_STEP_M: f64 = 1.0 / 8.0;

pub struct Run<'a> {
    pub tileset: &'a Tileset<'a>,
    pub folder: &'a Folder,
    pub on_square: &'a (dyn Fn() + Sync),
}

struct Outcome {
    /// The square's own or, if that would be no simpler, those of its quarters.
    tiles: Vec<Tile>,
    /// Only if it was made on the way.
    proxy: Option<Proxy>,
}

impl Run<'_> {
    /// The topmost of those that cover a square.
    pub fn tiles(&self, square: &Square) -> Result<Vec<Tile>> {
        Ok(self.visit(square)?.tiles)
    }

    fn visit(&self, square: &Square) -> Result<Outcome> {
        // A cell's rooms take far more memory than its outside.
        let has_rooms = self.tileset.options.layers.contains(&Layer::Interiors);
        let outcomes: Vec<Outcome> = if square.level <= LAST_PARALLEL_LEVEL && !has_rooms {
            square.quarters.par_iter().map(|quarter| self.visit(quarter)).collect::<Result<_>>()?
        } else {
            square.quarters.iter().map(|quarter| self.visit(quarter)).collect::<Result<_>>()?
        };
        let (tiles, proxies): (Vec<_>, Vec<_>) = outcomes.into_iter().map(|it| (it.tiles, it.proxy)).unzip();
        let outcome = self.cover(square, tiles.into_iter().flatten().collect(), proxies)?;
        (self.on_square)();
        Ok(outcome)
    }

    /// `proxies` are those of the square's quarters that are at hand.
    fn cover(&self, square: &Square, children: Vec<Tile>, proxies: Vec<Option<Proxy>>) -> Result<Outcome> {
        if square.level > 0 && (children.is_empty() || self.folder.omits(square)) {
            return Ok(Outcome { tiles: children, proxy: None });
        }
        let (mut summary, mut proxy) = (self.folder.summary(square), None);
        if summary.is_none() {
            let most_triangles = MOST_TRIANGLES * children.iter().map(Tile::triangles).sum::<usize>() as f64;
            let is_worth_having = |it: &Content| square.level == 0 || it.summary.triangles as f64 <= most_triangles;
            let content;
            (content, proxy) = self.content(square, proxies, is_worth_having)?;
            if let Some(content) = content {
                if !is_worth_having(&content) {
                    self.folder.omit(square)?;
                    return Ok(Outcome { tiles: children, proxy });
                }
                self.folder.save(square, &content, self.step_m(square, &content.assembly))?;
                summary = Some(content.summary);
            }
        }
        let content = summary.map(|summary| (self.folder.uri(square), summary));
        Ok(Outcome { tiles: Vec::from_iter(Tile::new(content, children, square.allowance_m())), proxy })
    }

    /// A square's meshes, unless it has none, and above the finest level its proxy.
    fn content(
        &self,
        square: &Square,
        proxies: Vec<Option<Proxy>>,
        is_worth_having: impl Fn(&Content) -> bool,
    ) -> Result<(Option<Content>, Option<Proxy>)> {
        let Tileset { world, options, materials, mipmaps, colours, .. } = self.tileset;
        let fitted = |mut content: Content| {
            textures::fit(&mut content.assembly, MOST_TEXELS[square.level as usize], mipmaps);
            content
        };
        if square.level == 0 {
            return Ok((Content::new(self.assembly(square, (*options).clone()), 0.0).map(fitted), None));
        }
        let proxy = if square.level == 1 {
            let mut assembly = self.low_detail(square);
            let proxy = Proxy::of(&assembly, square, colours);
            proxy.lighten(&mut assembly, square, materials);
            if let Some(content) = Content::new(assembly, 0.0).filter(is_worth_having) {
                return Ok((Some(fitted(content)), Some(proxy)));
            }
            proxy
        } else {
            self.proxy(square, proxies)
        };
        if square.level >= FIRST_CHECKPOINT_LEVEL {
            self.folder.save_checkpoint(square, &proxy)?;
        }
        let (parts, error_m) = proxy.parts(square, materials);
        let content = Content::new(Assembly::of(parts, world.plan().credit()), error_m);
        Ok((content, Some(proxy)))
    }

    /// From its checkpoint, or else from its quarters' proxies, which are made again if they are not at hand.
    fn proxy(&self, square: &Square, mut at_hand: Vec<Option<Proxy>>) -> Proxy {
        if square.level == 1 {
            return Proxy::of(&self.low_detail(square), square, &self.tileset.colours);
        }
        self.folder.checkpoint(square).unwrap_or_else(|| {
            at_hand.resize_with(square.quarters.len(), || None);
            let quarters = square.quarters.iter().zip(at_hand);
            let proxies = quarters.map(|(quarter, proxy)| proxy.unwrap_or_else(|| self.proxy(quarter, Vec::new())));
            Proxy::joining(proxies.collect(), square)
        })
    }

    fn assembly(&self, square: &Square, options: Options) -> Assembly {
        let (own, limit) = (square.bounds(), options.region.unwrap_or(square.bounds()));
        let region = Some(Bounds { min: own.min.max(limit.min), max: own.max.min(limit.max) });
        Assembly::unmerged(&self.tileset.materials, &Options { region, ..options }, self.tileset.extent)
    }

    fn low_detail(&self, square: &Square) -> Assembly {
        let mut options = Options { detail: Detail::Low, ..self.tileset.options.clone() };
        options.layers.retain(|layer| !matches!(layer, Layer::Interiors | Layer::Lights));
        self.assembly(square, options)
    }

    fn step_m(&self, square: &Square, assembly: &Assembly) -> Option<f64> {
        if !self.tileset.compresses {
            return None;
        }
        let finest = Packing::compressed(assembly).step_m?;
        Some((finest * 4f64.powi(square.level as i32)).min(COARSEST_STEP_M))
    }
}
