//! A plant's meshes. Nothing pops between them: with distance, `shaders/plant.vert` morphs the fine one into the coarse
//! one, and then shrinks that away as the impostor fills in.

use super::habit::Habit;
use super::skeleton::Joint;
use crate::geom::{Bounds3, heading};
use crate::mesh::{Colour, Mesh, Vertex, Vertices};
use glam::{DVec2, DVec3, U8Vec3, Vec3};
use std::f64::consts::TAU;
use std::ops::Range;
use std::sync::Arc;

/// Where the fine and the coarse mesh morph, as shares of the detail distance. Each ends with its morph.
const MORPHS: [Range<f64>; 2] = [0.07..0.11, 0.35..0.4];
/// A vertex's morph is stored in steps of this, from the middle of a byte. `plant.vert` has it too.
const MORPH_STEP_M: f64 = 1.0 / 64.0;
const NO_MORPH: [u8; 3] = [128; 3];
/// The side of the card that stands for a whole tuft, over that of a spray's. `plant.vert` has it too.
pub const TUFT_SIZE: f64 = 1.6;
/// No wind moves a vertex farther; see `lib/wind.glsl`.
const SWAY_M: f64 = 0.5;
/// Wood that is thinner than this share of the trunk is not in the coarse mesh.
const THINNEST_LIMB: f64 = 0.3;
/// Bark's texture is about this wide and high.
const BARK_M: DVec2 = DVec2::new(0.7, 1.4);
const TWIG: Colour = Colour(0x40372E);

pub struct Model {
    /// The fine one and the coarse one.
    pub meshes: [Arc<Mesh>; 2],
    pub morphs: [Range<f64>; 2],
    /// Under this height there is only bark, of this colour.
    pub crown_foot: f64,
    pub bark: Colour,
}

impl Model {
    /// The points that its bark and leaves reach.
    #[cfg(feature = "viewer")]
    pub fn extremities(&self) -> impl Iterator<Item = DVec3> {
        /// A billboard's leaves reach this share of the way from its middle to its corners.
        const LEAFY_SHARE: f64 = 0.5;
        let mesh = &self.meshes[Level::Fine as usize];
        let vertices = if let Vertices::Standard(vertices) = mesh.vertices() { &vertices[..] } else { &[] };
        mesh.indices().iter().map(move |&index| {
            let vertex = &vertices[index as usize];
            goal(vertex).lerp(Vec3::from(vertex.position).into(), if vertex.normal[3] == 0 { 1.0 } else { LEAFY_SHARE })
        })
    }
}

/// A vertex of leaves or of bark.
#[derive(Clone, Copy)]
pub struct Corner {
    pub at: DVec3,
    pub normal: DVec3,
    pub uv: DVec2,
    pub colour: Colour,
    pub openness: f64,
    pub layer: u8,
    /// From 0 to 1.
    pub flutter: f64,
    pub is_bark: bool,
    pub billboard: Option<Billboard>,
}

/// A card that turns to face the eye. Its corners morph to its middle, and so say where that is and how large it is.
#[derive(Clone, Copy)]
pub struct Billboard {
    /// It points away from the trunk, at an elevation with this sine.
    pub pitch: f64,
    /// Whether it grows by [`TUFT_SIZE`] where others shrink away.
    pub grows: bool,
}

impl Corner {
    /// It does not morph.
    pub fn vertex(&self) -> Vertex {
        let [x, y, z] = NO_MORPH;
        let billboard = self.billboard.map_or(0.0, |it| (64.0 + 63.0 * it.pitch) * if it.grows { -1.0 } else { 1.0 });
        Vertex {
            position: self.at.as_vec3().into(),
            normal: (self.normal * 127.0).extend(billboard).as_i8vec4().into(),
            uv: self.uv.as_vec2().into(),
            colour: self.colour.with_alpha((self.openness * 255.0) as u8),
            detail: [self.layer, (self.flutter * 255.0) as u8, 0, 0],
            shape: [x, y, z, if self.is_bark { 255 } else { 0 }],
            object: 0,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Level {
    Fine,
    Coarse,
}

pub struct Modeller<'a> {
    habit: &'a Habit,
    morphs: [Range<f64>; 2],
    meshes: [(Vec<Vertex>, Vec<u32>); 2],
}

impl<'a> Modeller<'a> {
    pub fn new(habit: &'a Habit) -> Self {
        let morphs = MORPHS.map(|it| it.start * habit.prominence..it.end * habit.prominence);
        Self { habit, morphs, meshes: Default::default() }
    }

    /// Adds rows of corners, each with the place that it morphs to. Triangles that have no area are left out.
    pub fn grid(&mut self, level: Level, columns: usize, corners: impl IntoIterator<Item = (Corner, DVec3)>) {
        let (morph, (vertices, indices)) = (&self.morphs[level as usize], &mut self.meshes[level as usize]);
        let first = vertices.len();
        for (corner, goal) in corners {
            let mut vertex = corner.vertex();
            vertex.detail[2..].copy_from_slice(&[morph.start, morph.end].map(|share| (share * 255.0) as u8));
            vertex.shape[..3].copy_from_slice(&((goal - corner.at) / MORPH_STEP_M + 128.5).as_u8vec3().to_array());
            vertices.push(vertex);
        }
        for i in (first..vertices.len() - columns).filter(|i| (i - first + 1) % columns != 0) {
            let [near, right, left, far] = [i, i + 1, i + columns, i + columns + 1];
            indices.extend([near, right, far].map(|it| it as u32));
            if vertices[left].position != vertices[far].position {
                indices.extend([near, far, left].map(|it| it as u32));
            }
        }
    }

    /// Adds a branch to both meshes, as far as it is thick enough for each.
    pub fn branch(&mut self, joints: &[Joint], openness: impl Fn(DVec3) -> f64) {
        let (thinnest, share) = (THINNEST_LIMB * self.habit.trunk_radius, joints[0].radius / self.habit.trunk_radius);
        let [fine_sides, coarse_sides] = match joints[0].radius {
            0.16.. => [9, 5],
            0.05.. => [5, 3],
            _ => [3, 3],
        };
        let lit: Vec<(Joint, f64)> = joints.iter().map(|&joint| (joint, openness(joint.at))).collect();
        self.tube(Level::Fine, fine_sides, &lit, |joint| joint.radius >= thinnest);
        if share >= THINNEST_LIMB {
            let mut kept = lit;
            if let Some(tip) = joints.iter().position(|joint| joint.radius < thinnest) {
                kept.truncate(tip + 1);
                kept[tip].0.radius = 0.0;
            }
            self.tube(Level::Coarse, coarse_sides, &kept, |_| false);
        }
    }

    /// A joint that does not last morphs to its axis.
    fn tube(&mut self, level: Level, sides: usize, joints: &[(Joint, f64)], lasts: impl Fn(&Joint) -> bool) {
        let Habit { bark, bark_colour, trunk_radius, .. } = *self.habit;
        let repeats = (TAU * joints[0].0.radius.min(trunk_radius) / BARK_M.x).round().max(1.0);
        let spokes: Vec<DVec2> = (0..=sides).map(|side| heading(TAU * (side % sides) as f64 / sides as f64)).collect();
        let (mut corners, mut across, mut length) = (Vec::new(), DVec3::X, 0.0);
        for (i, &(joint, openness)) in joints.iter().enumerate() {
            let [before, after] = [i.max(1) - 1, (i + 1).min(joints.len() - 1)].map(|j| joints[j].0.at);
            let axis = (after - before).normalize_or(DVec3::Z);
            across = across.reject_from_normalized(axis).normalize_or(DVec3::Y);
            length += joint.at.distance(before);
            let colour = TWIG.mixed(Colour(bark_colour), (4.0 * joint.radius / trunk_radius - 0.3).clamp(0.0, 1.0));
            // Roots stand out as buttresses.
            let buttress = (joint.radius / trunk_radius - 1.0).clamp(0.0, 0.5) * f64::from(joint.at.z < 0.5);
            for (side, spoke) in spokes.iter().enumerate() {
                let normal = across * spoke.x + axis.cross(across) * spoke.y;
                let at = joint.at + normal * joint.radius * (1.0 - 0.45 * buttress * (side % sides % 2) as f64);
                let uv = DVec2::new(repeats * side as f64 / sides as f64, length / BARK_M.y);
                let corner = Corner {
                    at,
                    normal,
                    uv,
                    colour,
                    openness,
                    layer: bark.layer(),
                    flutter: 0.0,
                    is_bark: true,
                    billboard: None,
                };
                corners.push((corner, if lasts(&joint) { at } else { joint.at }));
            }
        }
        self.grid(level, sides + 1, corners);
    }

    pub fn finish(self, crown_foot: f64) -> Model {
        let meshes = self.meshes.map(|(mut vertices, indices)| {
            // Two vertices that no triangle uses make room in the bounds for turning and growing, and for the wind.
            let places = vertices.iter().flat_map(|it| {
                let (middle, radius) = (goal(it), goal(it).distance(Vec3::from(it.position).as_dvec3()));
                [-1.0, 1.0].map(|side| middle + side * radius * if it.normal[3] < 0 { TUFT_SIZE } else { 1.0 })
            });
            let Bounds3 { min, max } = Bounds3::of(places);
            let margin = SWAY_M * self.habit.prominence;
            let ends = [min - DVec3::new(margin, margin, 0.0), max + margin];
            vertices.extend(ends.map(|end| Vertex { position: end.as_vec3().into(), ..Vertex::default() }));
            Arc::new(Mesh::new(vertices, indices))
        });
        Model { meshes, morphs: self.morphs, crown_foot, bark: Colour(self.habit.bark_colour) }
    }
}

/// Where a vertex morphs to.
fn goal(vertex: &Vertex) -> DVec3 {
    Vec3::from(vertex.position).as_dvec3() + (U8Vec3::from_slice(&vertex.shape).as_dvec3() - 128.0) * MORPH_STEP_M
}

/// What a cut has left of a plant's mesh. Its new vertices neither turn nor morph, nor do the cards whose middles pass a test.
pub fn held_still(whole: &Mesh, rest: Mesh, is_held: impl Fn(DVec3) -> bool) -> Mesh {
    let (Vertices::Standard(old), Vertices::Standard(vertices)) = (whole.vertices(), rest.vertices()) else {
        return rest;
    };
    let mut vertices = vertices.clone();
    for (i, vertex) in vertices.iter_mut().enumerate() {
        if i >= old.len() || is_held(goal(vertex)) {
            vertex.shape[..3].copy_from_slice(&NO_MORPH);
            vertex.normal[3] = 0;
        }
    }
    Mesh::new(vertices, rest.indices().to_vec())
}
