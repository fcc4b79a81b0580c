//! `cityloom::export`.

use bytemuck::NoUninit;
use cityloom::city::PlanDiff;
use cityloom::export::{
    Assembly, Coordinates, Corner, Detail, Extent, ExtentTile, Lamp, Layer, Options, Part, Pbr, Picture, Primitive,
    compare_with_snapshot, save_obj, snapshot, write_geojson, write_glb,
};
use cityloom::geom::Bounds;
use cityloom::glam::{DAffine3, DQuat, DVec3};
use cityloom::world::World;
use cityloom::{CityPlan, Result};
use clap::ValueEnum;
use serde_json::Value;
use std::fmt::Debug;
use std::io;
use std::io::Write;
use std::path::Path;
use std::sync::Arc;

fields!(Assembly { parts: Vec<Part> });
implements!(Assembly: Debug, Clone, Send, Sync);
const _: fn(&World, &Options) -> Assembly = Assembly::new;
const _: fn(&World, &Options, &Extent) -> Assembly = Assembly::within;
const _: fn(&World, &Options, &Extent) -> Result<()> = Assembly::check_size;
fn assembly_visit<'a>(it: &'a Assembly, visit: impl FnMut(&'a Part, DAffine3)) {
    Assembly::visit(it, visit)
}

fields!(Corner { position: [f32; 3], normal: [f32; 3], uv: [f32; 2], colour: [u8; 4] });
implements!(Corner: Debug, Clone, Copy, PartialEq, NoUninit, Send, Sync);

unit_variants!(Detail: Low, Medium, High);
implements!(Detail: Debug, Clone, Copy, PartialEq, Eq, ValueEnum, Send, Sync);

implements!(Extent: Debug, Clone, Default, Send, Sync);
const _: fn(&World, &Options) -> Extent = Extent::of;
const _: fn(&Extent, f64, Option<Bounds>) -> Vec<ExtentTile> = Extent::tiles;

fields!(ExtentTile { place: [i32; 2], region: Bounds });
implements!(ExtentTile: Debug, Clone, Copy, PartialEq, Send, Sync);

fields!(Lamp { colour: [f32; 3], intensity: f32, range: Option<f64>, angle: Option<f64> });
implements!(Lamp: Debug, Clone, Copy, PartialEq, Send, Sync);

unit_variants!(Layer: Buildings, Roads, Bridges, Furniture, Water, Terrain, Lights, Collision);
implements!(Layer: Debug, Clone, Copy, PartialEq, Eq, ValueEnum, Send, Sync);

fields!(Options { region: Option<Bounds>, detail: Detail, layers: Vec<Layer>, margin: f64 });
implements!(Options: Debug, Clone, PartialEq, Default, Send, Sync);

fields!(Part {
    name: String, properties: Value, translation: DVec3, rotation: DQuat, scale: f64,
    mesh: Option<Arc<Vec<Primitive>>>, lamp: Option<Lamp>, children: Vec<Part>
});
implements!(Part: Debug, Clone, Send, Sync);
const _: fn(&Part) -> DAffine3 = Part::transform;

fields!(Pbr {
    name: String, roughness: f32, metallic: f32, emission: [f32; 3], transparency: f32, has_holes: bool,
    is_two_sided: bool, albedo: Option<Arc<Picture>>, finish: Option<Arc<Picture>>, normals: Option<Arc<Picture>>,
    emissive: Option<Arc<Picture>>
});
implements!(Pbr: Debug, Clone, Default, Send, Sync);

fields!(Picture { bytes: Vec<u8>, format: &'static str, is_crisp: bool });
implements!(Picture: Debug, Clone, Send, Sync);

fields!(Primitive { material: Arc<Pbr>, corners: Vec<Corner>, indices: Vec<u32> });
implements!(Primitive: Debug, Clone, Send, Sync);

unit_variants!(Coordinates: LongitudeLatitude, Metres);
implements!(Coordinates: Debug, Clone, Copy, PartialEq, Eq, Send, Sync);

const _: fn(&CityPlan, Coordinates, &mut dyn Write) -> io::Result<()> = write_geojson;

const _: fn(&Assembly, &mut dyn Write) -> io::Result<()> = write_glb;

const _: fn(&Assembly, &Path) -> Result<()> = save_obj;

const _: fn(&CityPlan, &str) -> Option<PlanDiff> = compare_with_snapshot;

const _: fn(&CityPlan) -> String = snapshot;
