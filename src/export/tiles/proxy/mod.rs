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

use super::buildings::Buildings;
use super::square::Square;
use crate::export::{Assembly, Corner, Part, Pbr, Primitive};
use crown::Crown;
use glam::{DVec3, Vec3, Vec3Swizzles};
use height_field::HeightField;
use orthophoto::Orthophoto;
use serde_json::json;
use solid::{Facet, Solid};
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
    pub fn of(assembly: &Assembly, square: &Square, colours: &MeanColours, buildings: &Buildings) -> Self {
        gather::gather(assembly, square, colours, buildings).simplified(square)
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
    pub fn lighten(&self, assembly: &mut Assembly, square: &Square) {
        props::thin_out(assembly, square.allowance_m() as f32);
        assembly.parts.extend(self.trees(square, &plain()));
    }

    /// Its meshes in the world, and their geometric error in metres.
    pub fn parts(&self, square: &Square, buildings: &Buildings) -> (Vec<Part>, f64) {
        let field = HeightField::new(&self.orthophoto.ground, square.width_m() as f32);
        let [albedo, finish] = self.orthophoto.pictures().map(|picture| Some(Arc::new(picture)));
        let ground = Pbr { name: "orthophoto".into(), roughness: 1.0, is_clamped: true, ..Pbr::default() };
        let ground = Arc::new(Pbr { albedo, finish, ..ground });
        let (mut parts, plain) = (Vec::from_iter(part("ground", square, &ground, &field.triangles())), plain());
        for solid in &self.solids {
            let name = solid.building.map_or("structure", |building| buildings.id(building));
            let properties = if solid.building.is_some() { json!({"kind": "building"}) } else { json!(null) };
            let found = part(name, square, &plain, &Vec::from_iter(solid.facets.iter().map(Facet::triangle)));
            parts.extend(found.map(|part| Part { properties, ..part }));
        }
        parts.extend(self.trees(square, &plain));
        (parts, self.error_m.max(field.error_m()).into())
    }

    fn trees(&self, square: &Square, material: &Arc<Pbr>) -> Option<Part> {
        let sides = crown_sides(square)?;
        part("trees", square, material, &Vec::from_iter(self.crowns.iter().flat_map(|crown| crown.triangles(sides))))
    }
}

/// It has two sides, as clustering may turn a triangle over.
fn plain() -> Arc<Pbr> {
    Pbr { name: "plain".into(), roughness: 0.8, is_two_sided: true, ..Pbr::default() }.into()
}

fn part(name: &str, square: &Square, material: &Arc<Pbr>, triangles: &[[Corner; 3]]) -> Option<Part> {
    let mesh = if triangles.is_empty() { Vec::new() } else { vec![welded(material.clone(), triangles)] };
    Part { translation: square.origin(), ..Part::new(name, DVec3::ZERO) }.with_mesh(mesh)
}

fn crown_sides(square: &Square) -> Option<u8> {
    CROWN_SIDES.get(square.level as usize - 1).copied()
}

/// Corners that are alike become one.
fn welded(material: Arc<Pbr>, triangles: &[[Corner; 3]]) -> Primitive {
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
