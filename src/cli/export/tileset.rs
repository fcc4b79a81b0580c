//! `cityloom export` to 3D Tiles.

use super::{Export, check_tile_count};
use crate::cli::{Loader, inputs, progress};
use crate::construction::CELL_M;
use crate::error::{Error, Result};
use crate::export::{Extent, Layer, Options, Tileset};
use crate::files::{self, Draft, Inputs};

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

    let source = inputs::fingerprint(&config);
    let (world, options) = export.plan(&config)?;
    let options = Options { merge: true, ..options };
    let extent = Extent::of(&world, &options);
    check_tile_count(&extent, &options, CELL_M, "a smaller `--region`")?;
    let tileset = Tileset::new(&world, &options, &extent, export.compress)?;
    let bar = progress::bar("exporting tiles", tileset.squares());
    tileset.save(index, source, &|| progress::step(&bar))
}

/// A viewer draws every mesh of a tile, and keeps none of its nodes for a game to find.
fn is_scenery(layer: Layer) -> bool {
    use Layer::*;
    matches!(layer, Buildings | Roads | Bridges | Furniture | Water | Terrain | Lights | Interiors)
}
