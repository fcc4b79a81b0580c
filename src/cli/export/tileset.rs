//! `cityloom export` to 3D Tiles.

use super::{Export, MOST_TILES};
use crate::cli::{Loader, inputs, progress, warn};
use crate::construction::CELL_M;
use crate::error::{Error, Result};
use crate::export::{Extent, Layer, Options, Tileset};
use crate::files::{self, Draft, Inputs};
use crate::world::World;

pub fn run(export: &Export, loader: Loader) -> Result<()> {
    let (layers, index) = (export.layers(), &export.output);
    if export.tile.is_some() {
        return Err(Error::Request(
            "a tileset has a tree of tiles of its own; leave out `--tile`, or export .glb".into(),
        ));
    }
    if let Some(layer) = layers.iter().find(|&&layer| !is_scenery(layer)) {
        let name = format!("{layer:?}").to_lowercase();
        return Err(Error::Request(format!("a tileset holds only scenery; export .glb for `{name}`")));
    }
    let config = loader.load(&export.source.config)?;
    Inputs::new(|| inputs::of_config(&config)).protect_from(index)?;
    index.parent().into_iter().try_for_each(files::create_folder)?;
    // A path that cannot be written is found before the work, not after it.
    Draft::write(index, |_| Ok(()))?;

    let spinner = progress::spinner("planning");
    let (source, world) = (inputs::fingerprint(&config), World::with_saved_edits(&config)?);
    drop(spinner);
    warn(&world.plan().warnings());

    let options = Options { merge: true, ..export.options(layers, &world)? };
    let extent = Extent::of(&world, &options);
    let count = extent.area(options.region) / (CELL_M * CELL_M);
    if count > MOST_TILES {
        return Err(Error::Request(format!(
            "this would make about {count:.0} tiles, and the limit is {MOST_TILES}; use a smaller `--region`"
        )));
    }
    let tileset = Tileset::new(&world, &options, &extent, export.compress)?;
    let bar = progress::bar("exporting tiles", tileset.squares());
    tileset.save(index, source, &|| progress::step(&bar))
}

/// A viewer draws every mesh of a tile, and keeps none of its nodes for a game to find.
fn is_scenery(layer: Layer) -> bool {
    use Layer::*;
    matches!(layer, Buildings | Roads | Bridges | Furniture | Water | Terrain | Lights | Interiors)
}
