//! Sorts an assembly's parts into ground, solids and trees.

use super::Proxy;
use super::colours::MeanColours;
use super::crown::Crown;
use super::orthophoto::Canvas;
use super::solid::{Facet, Solid};
use super::{props, walls};
use crate::export::tiles::square::Square;
use crate::export::{Assembly, Part, Pbr, Primitive};
use glam::{Affine3A, DAffine3, Vec3};
use serde_json::json;
use std::collections::HashMap;
use std::sync::Arc;

/// A crane or a mast is taller than this, and a street lamp is not.
const TALL_M: f32 = 12.0;

/// What becomes of a mesh. All of them are drawn in the orthophoto.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    Ground,
    Solid,
    /// A tree becomes a crown, and a tall thing a solid.
    Prop,
}

struct Gatherer<'a> {
    colours: &'a MeanColours,
    canvas: Canvas,
    solids: Vec<Solid>,
    crowns: Vec<Crown>,
    /// By the address of a tree's mesh.
    shapes: HashMap<usize, Option<Crown>>,
    /// Of those that are only drawn.
    tallest_prop_m: f32,
}

/// One triangle of a mesh, in the tile's space.
struct Triangle<'a> {
    corners: [Vec3; 3],
    colours: [Vec3; 3],
    emission: Vec3,
    material: &'a Pbr,
}

impl Triangle<'_> {
    fn colour(&self) -> Vec3 {
        self.colours.iter().sum::<Vec3>() / 3.0
    }
}

pub fn gather(assembly: &Assembly, square: &Square, colours: &MeanColours) -> Proxy {
    let (canvas, (solids, crowns, shapes)) = (Canvas::new(square.width_m() as f32), Default::default());
    let mut gatherer = Gatherer { colours, canvas, solids, crowns, shapes, tallest_prop_m: 0.0 };
    // What is under water shows through it.
    let (water, rest): (Vec<&Part>, Vec<&Part>) = assembly.parts.iter().partition(|part| part.name == "water");
    for part in rest.into_iter().chain(water) {
        let is_ground = part.properties.is_null() && ["roads", "terrain", "water"].contains(&part.name.as_str());
        let role = if is_ground { Role::Ground } else { Role::Solid };
        gatherer.add(part, DAffine3::from_translation(-square.origin()), role);
    }
    let Gatherer { canvas, solids, crowns, tallest_prop_m, .. } = gatherer;
    Proxy { orthophoto: canvas.finish(), solids, crowns, error_m: tallest_prop_m }
}

impl Gatherer<'_> {
    fn add(&mut self, part: &Part, parent: DAffine3, role: Role) {
        let to_tile = parent * part.transform();
        if part.properties["kind"] == "building" {
            let mut facets = Vec::new();
            self.add_all_facets(part, to_tile, &mut facets);
            return self.add_solid(Some(json!([part.name, part.properties]).to_string()), walls::joined(&facets));
        }
        match (&part.mesh, role) {
            (None, _) => {}
            (Some(mesh), Role::Ground) => {
                triangles(self.colours, mesh, to_tile.as_affine3a()).for_each(|it| self.draw(&it, true));
            }
            (Some(mesh), Role::Solid) => {
                let facets = self.facets(mesh, to_tile);
                self.add_solid(None, facets);
            }
            (Some(mesh), Role::Prop) => self.add_prop(mesh, props::height_of(part), to_tile),
        }
        let role = if props::is_group_of_props(part) { Role::Prop } else { role };
        part.children.iter().for_each(|child| self.add(child, to_tile, role));
    }

    fn add_solid(&mut self, building: Option<String>, facets: Vec<Facet>) {
        if !facets.is_empty() {
            self.solids.push(Solid::new(building, facets));
        }
    }

    fn add_all_facets(&mut self, part: &Part, to_tile: DAffine3, facets: &mut Vec<Facet>) {
        if let Some(mesh) = &part.mesh {
            facets.extend(self.facets(mesh, to_tile));
        }
        part.children.iter().for_each(|child| self.add_all_facets(child, to_tile * child.transform(), facets));
    }

    fn facets(&mut self, mesh: &[Primitive], to_tile: DAffine3) -> Vec<Facet> {
        let triangles = triangles(self.colours, mesh, to_tile.as_affine3a());
        triangles
            .inspect(|it| self.draw(it, false))
            .map(|it| Facet::new(it.corners, it.colour(), it.emission))
            .collect()
    }

    fn add_prop(&mut self, mesh: &Arc<Vec<Primitive>>, height: f32, to_tile: DAffine3) {
        let shape = *self.shapes.entry(Arc::as_ptr(mesh) as usize).or_insert_with(|| {
            let leaves = triangles(self.colours, mesh, Affine3A::IDENTITY).filter(|it| it.material.is_foliage);
            Crown::around(leaves.map(|it| (it.corners, it.colour())))
        });
        if let Some(crown) = shape.map(|shape| shape.placed(to_tile.as_affine3a())) {
            /// So many sides make it round.
            const SIDES: u8 = 8;
            let matte = Pbr { roughness: 1.0, ..Pbr::default() };
            for corners in crown.triangles(SIDES) {
                self.canvas.draw(corners.map(|it| it.position.into()), [crown.colour.into(); 3], &matte, false);
            }
            return self.crowns.push(crown);
        }
        let facets = self.facets(mesh, to_tile);
        if height > TALL_M {
            self.add_solid(None, facets);
        } else {
            self.tallest_prop_m = self.tallest_prop_m.max(height);
        }
    }

    fn draw(&mut self, triangle: &Triangle, is_ground: bool) {
        self.canvas.draw(triangle.corners, triangle.colours, triangle.material, is_ground);
    }
}

fn triangles<'a>(
    colours: &'a MeanColours,
    mesh: &'a [Primitive],
    to_tile: Affine3A,
) -> impl Iterator<Item = Triangle<'a>> {
    mesh.iter().flat_map(move |Primitive { material, corners, indices, .. }| {
        let colours_of = colours.of(material);
        indices.as_chunks().0.iter().map(move |indices: &[u32; 3]| {
            let corners = indices.map(|index| corners[index as usize]);
            let (colours, emission) = colours_of(&corners);
            let corners = corners.map(|corner| to_tile.transform_point3(corner.position.into()));
            Triangle { corners, colours, emission, material }
        })
    })
}
