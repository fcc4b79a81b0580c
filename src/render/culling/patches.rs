//! A mesh in runs of neighbouring triangles, each of which can be culled alone.

use crate::geom::Bounds3;
use crate::mesh::{Class, Mesh, Vertices};
use crate::render::cache::Cache;
use crate::scene::Drawable;
use glam::{Vec3A, Vec4};
use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

/// A patch stops growing at this width in the mesh's units, or a little past that of its widest triangle.
const WIDEST: f32 = 14.0;
/// The same for a fine one, whose height counts too, and which has no more than so many triangles.
const WIDEST_FINE: f32 = 1.0;
const MOST_FINE_TRIANGLES: usize = 24;
/// A triangle whose normal points up by more than this is a floor.
const FLOOR: f32 = 0.9;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Grain {
    Coarse,
    /// For what is seen through portals.
    Fine,
}

/// The patches of the meshes that have been in view, which much that is loaded never is.
pub struct PatchCache(Mutex<Cache<Mesh, Arc<OnceLock<Patches>>>>);

impl PatchCache {
    pub fn new() -> Self {
        Self(Mutex::new(Cache::new()))
    }

    fn lock(&self) -> MutexGuard<'_, Cache<Mesh, Arc<OnceLock<Patches>>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn with<T>(&self, drawable: &Drawable, read: impl FnOnce(&Patches) -> T) -> T {
        let (mesh, grain) = (&drawable.mesh, if drawable.is_enclosed() { Grain::Fine } else { Grain::Coarse });
        let patches = self.lock().get_or_default(mesh).clone();
        read(patches.get_or_init(|| Patches::of(mesh, grain)))
    }

    pub fn drop_orphans(&self) {
        self.lock().drop_orphans();
    }
}

pub struct Patches {
    pub all: Vec<Patch>,
    /// For each triangle: its unit normal, and what makes the product with one of its points 0.
    planes: Vec<Vec4>,
    /// For each triangle, about how wide its face is where that is narrowest.
    breadths: Vec<f32>,
    /// For each triangle, whether it casts from the front and from behind, by [`Sides::ByClass`].
    casting: Vec<[bool; 2]>,
}

pub struct Patch {
    pub bounds: Bounds3,
    triangles: Range<usize>,
    /// Whether it is all floor, which hides little and lies behind much.
    pub is_floor: bool,
}

impl Patches {
    /// Meshes are built a thing at a time, so triangles that follow one another are mostly neighbours.
    fn of(mesh: &Mesh, grain: Grain) -> Self {
        let positions: Vec<Vec3A> = match mesh.vertices() {
            Vertices::Standard(all) => all.iter().map(|vertex| vertex.position.into()).collect(),
            Vertices::Voxel(all) => all.iter().map(|vertex| vertex.position().into()).collect(),
        };
        let (triangles, mut all) = (mesh.indices().as_chunks::<3>().0, Vec::new());
        let corners = |&[a, b, c]: &[u32; 3]| [positions[a as usize], positions[b as usize], positions[c as usize]];
        let plane = |[a, b, c]: [Vec3A; 3]| {
            let normal = (b - a).cross(c - a).normalize_or_zero();
            normal.extend(-normal.dot(a))
        };
        let planes: Vec<Vec4> = triangles.iter().map(corners).map(plane).collect();
        let (widest, most_triangles, counted_axes) = match grain {
            Grain::Coarse => (WIDEST, usize::MAX, Vec3A::new(1.0, 1.0, 0.0)),
            Grain::Fine => (WIDEST_FINE, MOST_FINE_TRIANGLES, Vec3A::ONE),
        };
        let width = |low: Vec3A, high: Vec3A| ((high - low) * counted_axes).max_element();
        let mut first = 0;
        while first < triangles.len() {
            let (mut low, mut high, mut limit, mut end) = (Vec3A::INFINITY, Vec3A::NEG_INFINITY, widest, first);
            for [a, b, c] in triangles[first..].iter().take(most_triangles).map(corners) {
                let (own_low, own_high) = (a.min(b).min(c), a.max(b).max(c));
                limit = limit.max(1.2 * width(own_low, own_high));
                if end > first && width(low.min(own_low), high.max(own_high)) > limit {
                    break;
                }
                (low, high, end) = (low.min(own_low), high.max(own_high), end + 1);
            }
            let (bounds, is_floor) = (
                Bounds3 { min: low.as_dvec3(), max: high.as_dvec3() },
                planes[first..end].iter().all(|it| it.z > FLOOR),
            );
            all.push(Patch { bounds, triangles: first..end, is_floor });
            first = end;
        }
        Self { all, planes, breadths: breadths(triangles, &positions), casting: casting(mesh) }
    }

    /// Adds the indices of a patch's triangles that pass the test.
    pub fn append(&self, patch: &Patch, mesh: &Mesh, test: FaceTest, indices: &mut Vec<[u32; 3]>) {
        let (triangles, first) = (&mesh.indices().as_chunks().0[patch.triangles.clone()], indices.len());
        indices.extend_from_slice(triangles);
        let faces = self.planes[patch.triangles.clone()].iter().zip(&self.breadths[patch.triangles.clone()]);
        // Writing each and counting those that stay has no branch to guess.
        let mut end = first;
        for ((triangle, casts), (plane, breadth)) in
            triangles.iter().zip(&self.casting[patch.triangles.clone()]).zip(faces)
        {
            let facing = plane.dot(test.viewpoint);
            indices[end] = *triangle;
            let is_wanted_side = match test.sides {
                Sides::Both => true,
                Sides::Front => facing > -1e-3,
                Sides::Back => facing < 0.0,
                Sides::ByClass => casts[usize::from(facing < 0.0)],
            };
            end +=
                usize::from(is_wanted_side & (facing.abs() * breadth >= test.thinnest) & (*breadth >= test.narrowest));
        }
        indices.truncate(end);
    }
}

/// Faces, by the side that they turn to a viewpoint.
#[derive(Clone, Copy)]
pub enum Sides {
    Both,
    Front,
    Back,
    /// For a coarse shadow. Light that a hill stops has to leave it again, through land, paving or a retaining wall.
    /// Few of those faces are turned that way, so the ground casts from behind, a structure both ways, and the rest from
    /// the front.
    ByClass,
}

/// Which faces are worth drawing. All is in the mesh's space.
#[derive(Clone, Copy)]
pub struct FaceTest {
    /// A point with a `w` of 1, or a direction with 0.
    pub viewpoint: Vec4,
    pub sides: Sides,
    /// How wide a face must look from a direction. It is 0 for a point.
    pub thinnest: f32,
    /// How wide it must be.
    pub narrowest: f32,
}

fn casting(mesh: &Mesh) -> Vec<[bool; 2]> {
    const FROM_BEHIND: [bool; 2] = [false, true];
    let Vertices::Standard(vertices) = mesh.vertices() else { return vec![FROM_BEHIND; mesh.triangles()] };
    let of_corner = |index: &u32| match Class::of(vertices[*index as usize].object).0 {
        Class::Terrain | Class::Road | Class::Marking | Class::Sidewalk | Class::Ground => FROM_BEHIND,
        Class::Structure => [true, true],
        _ => [true, false],
    };
    mesh.indices().iter().step_by(3).map(of_corner).collect()
}

/// A face is a run of triangles that are joined by their vertices. Its breadth is its area over its length.
fn breadths(triangles: &[[u32; 3]], positions: &[Vec3A]) -> Vec<f32> {
    let mut breadths = Vec::with_capacity(triangles.len());
    while breadths.len() < triangles.len() {
        let (mut low, mut high, mut area) = (Vec3A::INFINITY, Vec3A::NEG_INFINITY, 0.0);
        let (mut end, mut last_vertex) = (breadths.len(), triangles[breadths.len()][0]);
        for &[a, b, c] in &triangles[end..] {
            if a.min(b).min(c) > last_vertex {
                break;
            }
            (end, last_vertex) = (end + 1, last_vertex.max(a).max(b).max(c));
            let [a, b, c] = [positions[a as usize], positions[b as usize], positions[c as usize]];
            (low, high) = (low.min(a).min(b).min(c), high.max(a).max(b).max(c));
            area += 0.5 * (b - a).cross(c - a).length();
        }
        breadths.resize(end, area / (high - low).max_element().max(f32::MIN_POSITIVE));
    }
    breadths
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geom::{Point, ring};
    use crate::mesh::{Colour, Finish, MeshBuilder};

    /// The east parts of the normals of a block's faces that cast, with the sun high in the west.
    fn casting_faces(class: Class) -> Vec<i32> {
        let mut block = MeshBuilder::default();
        block.object = class.object(0);
        block.prism(&ring::rectangle(Point::ZERO, Point::ONE, Point::X), [0.0, 1.0], Finish::plain(Colour::WHITE));
        let (mesh, mut kept) = (block.build(), Vec::new());
        let patches = Patches::of(&mesh, Grain::Coarse);
        let test = FaceTest {
            viewpoint: Vec4::new(-0.6, 0.0, 0.8, 0.0),
            sides: Sides::ByClass,
            thinnest: 0.1,
            narrowest: 0.0,
        };
        patches.all.iter().for_each(|patch| patches.append(patch, &mesh, test, &mut kept));
        let planes = mesh.indices().as_chunks().0.iter().zip(&patches.planes).filter(|it| kept.contains(it.0));
        let easts: std::collections::BTreeSet<i32> = planes.map(|(_, plane)| plane.x.round() as i32).collect();
        easts.into_iter().collect()
    }

    #[test]
    fn a_terrace_casts_by_its_far_side_a_building_by_its_near_one_and_a_wall_by_both() {
        assert!(casting_faces(Class::Ground).ends_with(&[1]) && !casting_faces(Class::Ground).contains(&-1));
        assert_eq!(casting_faces(Class::Building), [-1, 0]);
        assert_eq!(casting_faces(Class::Structure), [-1, 0, 1]);
    }
}
