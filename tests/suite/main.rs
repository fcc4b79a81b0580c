//! The integration tests, as one program so that they link once.

mod animation;
mod architecture;
mod command_line;
mod config_errors;
mod countryside;
#[cfg(feature = "viewer")]
mod culling;
#[cfg(feature = "viewer")]
mod daylight;
mod docs;
mod doors;
mod drawn_streets;
mod edits;
#[cfg(feature = "viewer")]
mod effects;
mod elevation_models;
mod explanations;
mod export_looks;
mod exports;
mod foreign_models;
#[cfg(feature = "viewer")]
mod frames;
mod gameplay;
mod gdal;
mod georeferencing;
mod heightmaps;
mod hill_towns;
mod independence;
mod interiors;
mod landmarks;
mod lanes;
mod layouts;
mod limits;
mod local_edits;
mod maps;
mod materials;
mod mirrors;
mod models;
mod motion;
#[cfg(feature = "viewer")]
mod night;
#[cfg(feature = "viewer")]
mod objects;
#[cfg(all(feature = "viewer", target_os = "linux"))]
mod old_opengl;
mod opendrive;
mod overwriting;
mod packing;
#[cfg(feature = "viewer")]
mod pictures;
mod places;
#[cfg(feature = "viewer")]
mod plants;
mod presets;
mod random_configs;
mod released_api;
mod released_plans;
mod revisions;
#[cfg(feature = "viewer")]
mod sequences;
mod smooth_ground;
#[cfg(feature = "viewer")]
mod smooth_views;
#[cfg(feature = "viewer")]
mod soft_shadows;
#[cfg(feature = "viewer")]
mod stills;
#[cfg(unix)]
mod stopping;
mod street_life;
mod street_names;
mod street_styles;
#[cfg(feature = "viewer")]
mod studio;
mod styles;
mod support;
mod tileset_reruns;
mod tilesets;
mod traffic;
mod vehicle_models;
mod walking;
mod walkways;
#[cfg(feature = "viewer")]
mod weather;
#[cfg(all(feature = "viewer", target_os = "linux"))]
mod window;
