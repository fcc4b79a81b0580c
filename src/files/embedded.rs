//! The presets and the kit of models, which the program carries with it.

use std::path::Path;

macro_rules! presets {
    ($($name:literal),*) => { &[$(($name, include_str!(concat!("../../configs/", $name, ".ron")))),*] };
}

/// The name and text of each built-in config.
pub(crate) const PRESETS: &[(&str, &str)] = presets!(
    "harbor",
    "hilltown",
    "valley",
    "classic",
    "wilderness",
    "metropolis",
    "chicago",
    "manhattan",
    "barcelona",
    "paris",
    "london",
    "charlotte"
);

macro_rules! kit {
    ($($name:literal),*) => { &[$((concat!("builtin:kit/", $name), include_bytes!(concat!("../../assets/kit/", $name)))),*] };
}

/// Files that a config can name from any folder.
pub(super) const BUILT_IN: &[(&str, &[u8])] = kit!(
    "albedo.png",
    "specular.png",
    "kit.mtl",
    "apartments.obj",
    "cottage.obj",
    "deco.obj",
    "hall.obj",
    "offices.obj",
    "slab.obj",
    "spire.obj",
    "twins.obj"
);

pub(crate) fn is_built_in(path: &Path) -> bool {
    path.to_string_lossy().starts_with("builtin:")
}

pub(super) fn built_in(path: &Path) -> Option<&'static [u8]> {
    BUILT_IN.iter().find(|(name, _)| Path::new(name) == path).map(|(_, bytes)| *bytes)
}
