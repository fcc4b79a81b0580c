//! What stands for the city in a coarse tile: a height field under an orthophoto, plain solids, and crowns for trees.
//! Places are in metres east, up and south of the tile's [`Square::origin`].

mod checkpoint;
mod colours;
mod crown;
mod gather;
mod height_field;
mod orthophoto;
mod props;
mod solid;
mod walls;

pub use colours::MeanColours;

use super::square::Square;
use crate::export::{Assembly, Corner, Materials, Part, Pbr, Primitive};
use crown::Crown;
use glam::{DVec3, Vec3, Vec3Swizzles};
use height_field::HeightField;
use orthophoto::Orthophoto;
use serde_json::Value;
use solid::Solid;
use std::collections::HashMap;
use std::sync::Arc;

/// The sides of a crown, from level 1 up. Above those, trees are only in the orthophoto.
const CROWN_SIDES: [u8; 2] = [6, 4];

pub struct Proxy {
    orthophoto: Orthophoto,
    solids: Vec<Solid>,
    crowns: Vec<Crown>,
    /// How far the solids and all that has been left out are from the truth.
    error_m: f32,
}

impl Proxy {
    /// The assembly is not merged.
    pub fn of(assembly: &Assembly, square: &Square, colours: &MeanColours) -> Self {
        gather::gather(assembly, square, colours).simplified(square)
    }

    /// From those of a square's quarters, in their order.
    pub fn joining(proxies: Vec<Self>, square: &Square) -> Self {
        let mut whole = Self { orthophoto: Orthophoto::blank(), solids: Vec::new(), crowns: Vec::new(), error_m: 0.0 };
        for (mut proxy, quarter) in proxies.into_iter().zip(&square.quarters) {
            let offset = quarter.origin() - square.origin();
            whole.orthophoto.inset(&proxy.orthophoto, (offset.xz() / quarter.width_m()).as_uvec2());
            let corners = proxy.solids.iter_mut().flat_map(|solid| &mut solid.facets).flat_map(|it| &mut it.corners);
            for place in corners.chain(proxy.crowns.iter_mut().map(|crown| &mut crown.foot)) {
                *place = (Vec3::from(*place) + offset.as_vec3()).into();
            }
            whole.solids.extend(proxy.solids);
            whole.crowns.extend(proxy.crowns);
            whole.error_m = whole.error_m.max(proxy.error_m);
        }
        whole.simplified(square)
    }

    fn simplified(mut self, square: &Square) -> Self {
        let errors = self.solids.iter_mut().map(|solid| solid.simplify(square.allowance_m() as f32));
        self.error_m = errors.fold(self.error_m, f32::max);
        self.solids.retain(|solid| !solid.facets.is_empty());
        if crown_sides(square).is_none() {
            self.error_m = self.crowns.drain(..).map(|crown| crown.height).fold(self.error_m, f32::max);
        }
        self
    }

    /// Puts its crowns in place of the trees of the assembly that it was made of, and takes out the small props.
    pub fn lighten(&self, assembly: &mut Assembly, square: &Square, materials: &Materials) {
        props::thin_out(assembly, square.allowance_m() as f32);
        assembly.parts.extend(self.trees(square, materials));
    }

    /// Its meshes in the world, and their geometric error in metres.
    pub fn parts(&self, square: &Square, materials: &Materials) -> (Vec<Part>, f64) {
        let field = HeightField::new(&self.orthophoto.ground, square.width_m() as f32);
        let [albedo, finish] = self.orthophoto.pictures().map(|picture| Some(Arc::new(picture)));
        let ground = Pbr { name: "orthophoto".into(), roughness: 1.0, is_clamped: true, ..Pbr::default() };
        let ground = Arc::new(Pbr { albedo, finish, ..ground });
        let mut parts = Vec::from_iter(part("ground", square, vec![(ground, field.triangles())]));
        parts.extend(self.solids.iter().filter_map(|solid| solid_part(solid, square, materials)));
        parts.extend(self.trees(square, materials));
        (parts, self.error_m.max(field.error_m()).into())
    }

    fn trees(&self, square: &Square, materials: &Materials) -> Option<Part> {
        let sides = crown_sides(square)?;
        let triangles = self.crowns.iter().flat_map(|crown| crown.triangles(sides)).collect();
        part("trees", square, vec![(materials.distant_plain(), triangles)])
    }
}

/// Triangles of one material.
type Surface = (Arc<Pbr>, Vec<[Corner; 3]>);

fn solid_part(solid: &Solid, square: &Square, materials: &Materials) -> Option<Part> {
    let mut surfaces: Vec<Surface> = Vec::new();
    for facet in &solid.facets {
        let (material, triangle) = materials.distant(facet.triangle(), facet.emission.into());
        match surfaces.iter_mut().find(|(known, _)| Arc::ptr_eq(known, &material)) {
            Some((_, triangles)) => triangles.push(triangle),
            None => surfaces.push((material, vec![triangle])),
        }
    }
    let building = solid.building.as_deref().and_then(|json| serde_json::from_str(json).ok());
    let (name, properties): (String, Value) = building.unwrap_or(("structure".into(), Value::Null));
    Some(Part { properties, ..part(&name, square, surfaces)? })
}

fn part(name: &str, square: &Square, surfaces: Vec<Surface>) -> Option<Part> {
    let mesh = surfaces.into_iter().filter(|(_, triangles)| !triangles.is_empty()).map(welded).collect();
    Part { translation: square.origin(), ..Part::new(name, DVec3::ZERO) }.with_mesh(mesh)
}

fn crown_sides(square: &Square) -> Option<u8> {
    CROWN_SIDES.get(square.level as usize - 1).copied()
}

/// Corners that are alike become one.
fn welded((material, triangles): Surface) -> Primitive {
    let mut known: HashMap<&[u8], u32> = HashMap::new();
    let (mut corners, mut indices) = (Vec::new(), Vec::new());
    for corner in triangles.as_flattened() {
        let index = *known.entry(bytemuck::bytes_of(corner)).or_insert(corners.len() as u32);
        if index as usize == corners.len() {
            corners.push(*corner);
        }
        indices.push(index);
    }
    Primitive::new(material, corners, indices)
}
