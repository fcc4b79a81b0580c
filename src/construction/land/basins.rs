//! Ponds, pools and fountains: level water within a stone rim.

use super::Parcel;
use crate::city::KERB_HEIGHT_M;
use crate::city::land::{Cover, Patch};
use crate::config::Pattern;
use crate::construction::drape::Drape;
use crate::construction::dressing::Barrier;
use crate::construction::pattern::glossy;
use crate::construction::{Areas, Batch, Constructor, Detail, Meshes, Placement, Prop};
use crate::geom::boolean::{self, Corner, rings};
use crate::geom::{Polygon, line, ring};
use crate::mesh::{Class, Colour, Finish, MeshBuilder};
use glam::DVec3;

const RIM_M: f64 = 0.35;
/// How far the water lies under the rim.
const FREEBOARD_M: f64 = 0.08;
const STONE: Finish = Pattern::Ashlar.in_colour(Colour(0xB3AB9A));
const COPING: Finish = Pattern::Plaster.in_colour(Colour(0xBDB6A6));

/// Of the lowest ground round it, and of its rim.
fn heights(city: &Constructor, patch: &Patch) -> [f64; 2] {
    let shore = line::densify(&ring::closed(&patch.outline.outer), 4.0).into_iter();
    let ground = shore.map(|point| city.height(point) + KERB_HEIGHT_M);
    let [low, high] = ground.fold([f64::MAX, f64::MIN], |[low, high], it| [low.min(it), high.max(it)]);
    [low, high + if patch.cover == Cover::Fountain { 0.45 } else { 0.14 }]
}

fn water_of(parcel: &Parcel) -> Vec<Polygon> {
    boolean::offset(&parcel.outlines, -RIM_M, Corner::Sharp)
}

pub fn build(city: &Constructor, patch: &Patch, parcel: &Parcel, areas: &Areas, detail: Detail, meshes: &mut Meshes) {
    let ([low, rim], water) = (heights(city, patch), water_of(parcel));
    let (drape, mesh) = (Drape::level(rim, areas.cell, detail), &mut meshes.solid);
    mesh.object = Class::Structure.object(0);
    drape.fill(&boolean::difference(rings(&parcel.outlines), rings(&water)), 0.0, COPING, mesh);
    for edge in parcel.outlines.iter().flat_map(Polygon::edges) {
        drape.wall(edge, [low - rim - 0.5, 0.0], STONE, mesh);
    }
    for (a, b) in water.iter().flat_map(Polygon::edges) {
        drape.wall((b, a), [-FREEBOARD_M, 0.0], STONE, mesh);
    }
    mesh.object = Class::Water.object(0);
    let bed = if patch.cover == Cover::Pool { glossy(0x3FA6C4, 200, 30) } else { glossy(0x2C5058, 140, 0) };
    drape.fill(&water, -FREEBOARD_M, bed, mesh);
}

fn basins<'a>(city: &'a Constructor, areas: &'a Areas) -> impl Iterator<Item = (&'a Patch, &'a Parcel)> {
    areas.parcels.iter().filter(|it| it.cover.is_water()).filter_map(|parcel| Some((city.patch_of(parcel)?, parcel)))
}

/// From afar only the bed shows, which spares the frame a pass for water.
pub fn film(city: &Constructor, areas: &Areas, origin: DVec3) -> Option<Batch> {
    const FILM_M: f64 = 0.012;
    const SHOWS_TO: f64 = 0.7;
    let mut mesh = MeshBuilder::new(origin);
    mesh.object = Class::Water.object(0);
    for (patch, parcel) in basins(city, areas) {
        let colour = Colour(if patch.cover == Cover::Pool { 0x2F8FAE } else { 0x24484A });
        let drape = Drape::level(heights(city, patch)[1], areas.cell, Detail::Near);
        drape.fill(&water_of(parcel), FILM_M - FREEBOARD_M, Finish::plain(colour), &mut mesh);
    }
    city.structures.clear_way_through(areas.cell, &mut mesh);
    (mesh.triangles() > 0)
        .then(|| Batch { span: 0.0..SHOWS_TO, ..Batch::new(mesh.build().into(), city.stock.still_water.clone()) })
}

pub fn rims(city: &Constructor, areas: &Areas) -> Vec<Barrier> {
    const HEIGHT_M: f64 = 1.5;
    let mut barriers = Vec::new();
    for (patch, parcel) in basins(city, areas) {
        let [low, rim] = heights(city, patch);
        let drape = Drape::level(low, areas.cell, Detail::Near);
        let pieces = parcel.outlines.iter().flat_map(Polygon::edges).flat_map(|(a, b)| drape.pieces(a, b));
        barriers.extend(pieces.map(|ends| Barrier { ends, height: rim - low + HEIGHT_M }));
    }
    barriers
}

/// In the middle of a fountain.
pub fn jet(city: &Constructor, patch: &Patch, parcel: &Parcel, areas: &Areas) -> Option<Placement> {
    const BOWL_RADIUS_M: f64 = 3.0;
    let middle = patch.outline.inner_point();
    let scale = (0.6 * patch.outline.edge_distance(middle) / BOWL_RADIUS_M).clamp(0.2, 1.2);
    let at = middle.extend(heights(city, patch)[1] - 0.3 * scale);
    let placement = Placement { prop: Prop::Fountain, at, heading: patch.frame.axis, scale, tint: Colour::WHITE };
    (areas.owns(middle) && parcel.has_room(middle, scale * BOWL_RADIUS_M)).then_some(placement)
}
