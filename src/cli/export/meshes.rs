//! `cityloom export` to glTF or OBJ, as one file or a grid of them.

use super::{Export, check_tile_count};
use crate::cli::{Loader, inputs, print, progress, warn};
use crate::error::{Error, Result};
use crate::export::{
    Assembly, Extent, Layer, Materials, ObjWriter, Options, check_obj_output, write_compressed_glb, write_glb,
};
use crate::files::{Draft, Inputs, write_atomically};
use crate::geom::Bounds;
use std::path::{Path, PathBuf};

pub fn run(export: &Export, loader: Loader, is_obj: bool) -> Result<()> {
    if is_obj {
        check_flags_for_obj(export)?;
    }
    let config = loader.load(&export.source.config)?;
    let inputs = Inputs::new(|| inputs::of_config(&config));
    let check = |path: &Path| if is_obj { check_obj_output(path, &inputs) } else { inputs.protect_from(path) };
    if export.tile.is_none() {
        check(&export.output)?;
    }
    if !export.list {
        // A path that cannot be written is found before the work, not after it.
        Draft::write(&export.output, |_| Ok(()))?;
    }

    let (world, options) = export.plan(&config)?;
    let extent = Extent::of(&world, &options);
    let files = files(export, &options, &extent)?;
    if export.list {
        return list(&files);
    }
    if files.is_empty() {
        return Err(Error::Request("the region holds nothing of the city or the terrain around it".into()));
    }
    let (materials, mut obj_writer) = (Materials::new(&world, &options), ObjWriter::default());
    let within = |region: Option<Bounds>| Options { region, ..options.clone() };
    for (path, region) in &files {
        check(path)?;
        Assembly::check_size_using(&materials, &within(*region), &extent)?;
    }

    let bar = if files.len() > 1 { progress::bar("exporting", files.len()) } else { progress::spinner("exporting") };
    for (path, region) in &files {
        let assembly = Assembly::using(&materials, &within(*region), &extent);
        if assembly.parts.is_empty() && export.tile.is_none() {
            bar.suspend(|| warn(&[format!("{} is empty: the region and the layers hold nothing", path.display())]));
        }
        if is_obj {
            obj_writer.save(&assembly, path, &inputs)?;
        } else {
            let write = if export.compress { write_compressed_glb } else { write_glb };
            write_atomically(path, |out| write(&assembly, out))?;
        }
        bar.inc(1);
    }
    Ok(())
}

fn check_flags_for_obj(export: &Export) -> Result<()> {
    if export.merge || export.compress {
        return Err(Error::Request("OBJ can be neither merged nor compressed; export .glb for those".into()));
    }
    if export.seconds.is_some_and(|seconds| seconds > 0.0) {
        return Err(Error::Request("OBJ cannot hold an animation; export .glb for `--seconds`".into()));
    }
    for (layer, name) in [(Layer::Lights, "lights"), (Layer::Navigation, "nodes for navigation")] {
        if export.layers().contains(&layer) {
            warn(&[format!("OBJ cannot hold {name}; export .glb for those")]);
        }
    }
    Ok(())
}

/// Each with its region.
fn files(export: &Export, options: &Options, extent: &Extent) -> Result<Vec<(PathBuf, Option<Bounds>)>> {
    let Some(width_m) = export.tile else { return Ok(vec![(export.output.clone(), options.region)]) };
    check_tile_count(extent, options, width_m, "a larger `--tile` or a smaller `--region`")?;
    let tiles = extent.tiles(width_m, options.region).into_iter();
    Ok(tiles.map(|tile| (tile_name(&export.output, tile.place), Some(tile.region))).collect())
}

fn list(files: &[(PathBuf, Option<Bounds>)]) -> Result<()> {
    for (path, region) in files {
        if let Some(Bounds { min, max }) = region {
            print(&format!("{},{},{},{} {}", min.x, min.y, max.x, max.y, path.display()))?;
        }
    }
    Ok(())
}

fn tile_name(output: &Path, [east, north]: [i32; 2]) -> PathBuf {
    let mut name = output.file_stem().unwrap_or_default().to_owned();
    name.push(format!("_{east}_{north}."));
    name.push(output.extension().unwrap_or_default());
    output.with_file_name(name)
}
