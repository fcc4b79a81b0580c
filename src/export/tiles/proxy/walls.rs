//! Joins the storeys and bays of each of a building's walls into one rectangle.

use super::solid::Facet;
use glam::{U8Vec4, Vec2, Vec3, Vec3Swizzles};

/// Triangles are of one wall if their normals agree this well, and their planes are this near.
const LEAST_COSINE: f32 = 0.9999;
const MOST_OFFSET_M: f32 = 0.1;
/// A wall is replaced by the rectangle round it if it covers this share of that.
const LEAST_COVER: f32 = 0.9;
/// Only so many of the largest are joined, which bounds the work on a user's model.
const MOST_WALLS: usize = 256;

struct Wall {
    origin: Vec3,
    normal: Vec3,
    facets: Vec<Facet>,
}

pub fn joined(facets: &[Facet]) -> Vec<Facet> {
    let (mut panels, mut rest): (Vec<Facet>, Vec<Facet>) = facets.iter().partition(|it| is_half_a_panel(it));
    panels.sort_by(|a, b| b.normal().length_squared().total_cmp(&a.normal().length_squared()));
    let mut walls: Vec<Wall> = Vec::new();
    for facet in panels {
        let (origin, normal) = (Vec3::from(facet.corners[0]), facet.normal().normalize_or_zero());
        let holds = |wall: &&mut Wall| {
            wall.normal.dot(normal) > LEAST_COSINE && wall.normal.dot(origin - wall.origin).abs() < MOST_OFFSET_M
        };
        if let Some(wall) = walls.iter_mut().find(holds) {
            wall.facets.push(facet);
        } else if walls.len() < MOST_WALLS {
            walls.push(Wall { origin, normal, facets: vec![facet] });
        } else {
            rest.push(facet);
        }
    }
    walls.into_iter().flat_map(Wall::simplified).chain(rest).collect()
}

/// Whether it has a level edge and a plumb one, which a gable has not.
fn is_half_a_panel(facet: &Facet) -> bool {
    const SLACK_M: f32 = 0.01;
    let [a, b, c] = facet.corners.map(Vec3::from);
    let edges = [b - a, c - b, a - c];
    edges.iter().any(|edge| edge.y.abs() < SLACK_M) && edges.iter().any(|edge| edge.xz().length() < SLACK_M)
}

impl Wall {
    fn simplified(self) -> Vec<Facet> {
        let across = Vec3::Y.cross(self.normal).normalize_or_zero();
        let (mut min, mut max, mut area, mut colour) = (Vec2::INFINITY, Vec2::NEG_INFINITY, 0.0, Vec3::ZERO);
        let mut emission = Vec3::ZERO;
        for facet in &self.facets {
            for offset in facet.corners.map(|corner| Vec3::from(corner) - self.origin) {
                let flat = Vec2::new(offset.dot(across), offset.y);
                (min, max) = (min.min(flat), max.max(flat));
            }
            let own = facet.normal().length() / 2.0;
            area += own;
            colour += own * U8Vec4::from(facet.colour).truncate().as_vec3() / 255.0;
            emission += own * Vec3::from(facet.emission);
        }
        if self.facets.len() <= 2 || area < LEAST_COVER * (max - min).element_product() {
            return self.facets;
        }
        let [a, b, c, d] =
            [min, min.with_x(max.x), max, max.with_x(min.x)].map(|it| self.origin + across * it.x + Vec3::Y * it.y);
        [[a, b, c], [a, c, d]].map(|corners| Facet::new(corners, colour / area, emission / area)).into()
    }
}
