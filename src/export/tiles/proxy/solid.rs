//! A building or a bridge as a few plain triangles.

use crate::export::Corner;
use glam::{IVec3, U8Vec4, Vec3};
use std::collections::{HashMap, HashSet};

/// As shares of a tile's allowance: how far a vertex may move, and the least height that is worth drawing.
const CLUSTER_RADIUS: f32 = 1.0 / 8.0;
const LEAST_HEIGHT: f32 = 1.0 / 4.0;
/// A building's vertices move by at most this share of its least dimension, so that it stays a box.
const MOST_SHRINKAGE: f32 = 0.3;

#[derive(Debug, Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Facet {
    pub corners: [[f32; 3]; 3],
    /// Both are linear.
    pub colour: [u8; 4],
    pub emission: [f32; 3],
}

impl Facet {
    pub fn new(corners: [Vec3; 3], colour: Vec3, emission: Vec3) -> Self {
        Self { corners: corners.map(Into::into), colour: vertex_colour(colour), emission: emission.into() }
    }

    /// It is twice as long as the area.
    pub fn normal(&self) -> Vec3 {
        let [a, b, c] = self.corners.map(Vec3::from);
        (b - a).cross(c - a)
    }

    pub fn triangle(&self) -> [Corner; 3] {
        /// Normals are rounded, so that the triangles of a face share their vertices.
        const STEPS: f32 = 16.0;
        let normal = ((self.normal().normalize_or(Vec3::Y) * STEPS).round().normalize() + 0.0).into();
        self.corners.map(|position| Corner { position, normal, uv: [0.0; 2], colour: self.colour })
    }
}

pub fn vertex_colour(linear: Vec3) -> [u8; 4] {
    U8Vec4::into((linear.extend(1.0) * 255.0).round().as_u8vec4())
}

pub struct Solid {
    /// Its id and its properties, as a pair in JSON, which is small and can go in a checkpoint.
    pub building: Option<String>,
    /// The height of its highest point, before any simplifying.
    pub top: f32,
    pub facets: Vec<Facet>,
}

fn bounds(facets: &[Facet]) -> [Vec3; 2] {
    let corners = facets.iter().flat_map(|facet| facet.corners).map(Vec3::from);
    corners.fold([Vec3::INFINITY, Vec3::NEG_INFINITY], |[min, max], corner| [min.min(corner), max.max(corner)])
}

impl Solid {
    pub fn new(building: Option<String>, facets: Vec<Facet>) -> Self {
        Self { building, top: bounds(&facets)[1].y, facets }
    }

    /// Makes it as simple as a tile's allowance lets it be, which may be nothing. Gives how far it is from the truth.
    pub fn simplify(&mut self, allowance_m: f32) -> f32 {
        let [min, max] = bounds(&self.facets);
        let (size, mut radius) = (max - min, CLUSTER_RADIUS * allowance_m);
        if self.building.is_some() {
            radius = radius.min(MOST_SHRINKAGE * size.min_element());
        }
        let is_small = self.top - min.y < LEAST_HEIGHT * allowance_m && size.max_element() < allowance_m;
        self.facets = if is_small { Vec::new() } else { clustered(&self.facets, radius, LEAST_HEIGHT * allowance_m) };
        // Each finer level moved a vertex half as far. Walls and bridges follow the land, so their top tells nothing.
        let lost = if self.building.is_some() { self.top - bounds(&self.facets)[1].y.max(min.y) } else { 0.0 };
        2.0 * CLUSTER_RADIUS * allowance_m + lost
    }
}

/// Floating-cell vertex clustering (Low and Tan, 1997). The corners of the largest faces stay, and the rest move to
/// them. What that would make a line of, such as a spire or a mast, is kept as it is if it is over `tall_m` high.
fn clustered(facets: &[Facet], radius: f32, tall_m: f32) -> Vec<Facet> {
    let mut numbers: HashMap<[u32; 3], usize> = HashMap::new();
    let mut vertices: Vec<(Vec3, f32)> = Vec::new();
    let mut triangles: Vec<([usize; 3], f32, &Facet)> = Vec::new();
    for facet in facets {
        let area = facet.normal().length();
        let corners = facet.corners.map(|corner| {
            let number = *numbers.entry(corner.map(f32::to_bits)).or_insert(vertices.len());
            if number == vertices.len() {
                vertices.push((corner.into(), 0.0));
            }
            vertices[number].1 = vertices[number].1.max(area);
            number
        });
        triangles.push((corners, area, facet));
    }
    let (centres, homes) = clusters(&vertices, radius);

    // Where two come to lie on each other, the larger gives the colour.
    triangles.sort_by(|a, b| b.1.total_cmp(&a.1));
    let (mut seen, mut is_used) = (HashSet::new(), vec![false; centres.len()]);
    let (mut kept, mut collapsed) = (Vec::new(), Vec::new());
    for (corners, _, facet) in triangles {
        let mut homes = corners.map(|vertex| homes[vertex]);
        let moved = Facet { corners: homes.map(|home| centres[home].into()), ..*facet };
        homes.sort_unstable();
        if moved.normal().length() <= radius * radius / 2.0 {
            collapsed.push((homes, facet));
        } else if seen.insert(homes) {
            homes.into_iter().for_each(|home| is_used[home] = true);
            kept.push(moved);
        }
    }
    for (homes, facet) in collapsed {
        let [min, max] = bounds(&[*facet]);
        if max.y - min.y > tall_m && homes.iter().any(|&home| !is_used[home]) {
            kept.push(*facet);
        }
    }
    kept
}

/// The vertices that stay, and the nearest of those to each vertex. Each comes with its weight.
fn clusters(vertices: &[(Vec3, f32)], radius: f32) -> (Vec<Vec3>, Vec<usize>) {
    /// A flat thing has no radius.
    const LEAST_CELL_M: f32 = 0.01;
    let mut by_weight = vertices.to_vec();
    by_weight.sort_by(|a, b| b.1.total_cmp(&a.1));
    // Cells are twice the radius wide, so all that is in reach of a place lies in eight.
    let cell_of = |place: Vec3| (place / (2.0 * radius).max(LEAST_CELL_M)).floor().as_ivec3();
    let (mut centres, mut grid) = (Vec::new(), foldhash::HashMap::<IVec3, Vec<usize>>::default());
    let nearest = |vertex: Vec3, centres: &[Vec3], grid: &foldhash::HashMap<IVec3, Vec<usize>>| {
        let first = cell_of(vertex - radius);
        let cells = (0..8).filter_map(|i| grid.get(&(first + IVec3::new(i & 1, i >> 1 & 1, i >> 2))));
        let distances = cells.flatten().map(|&centre| (centre, centres[centre].distance(vertex)));
        distances.min_by(|a, b| a.1.total_cmp(&b.1))
    };
    for (vertex, _) in by_weight {
        if nearest(vertex, &centres, &grid).is_none_or(|(_, distance)| distance > radius) {
            grid.entry(cell_of(vertex)).or_default().push(centres.len());
            centres.push(vertex);
        }
    }
    let homes = vertices.iter().map(|&(vertex, _)| nearest(vertex, &centres, &grid).map_or(0, |it| it.0)).collect();
    (centres, homes)
}
