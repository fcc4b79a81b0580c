//! Each object's box, and how much of it is hidden or out of the picture, from the triangles that are drawn for it.

use super::silhouette::Silhouette;
use super::{Labels, Mask};
use crate::geom::Bounds3;
use crate::mesh::{Class, Instance, Mesh, Vertex, Vertices};
use crate::scene::{Draw, Scene, Sight};
use foldhash::HashMap;
use glam::{DAffine3, DVec3, UVec2, Vec3A};
use rayon::prelude::*;

/// A box that the picture's edge cuts is sampled at this many places along each side.
const SAMPLES_A_SIDE: u32 = 8;

/// Something that shows in the labels.
pub(crate) struct Subject<'a> {
    pub id: u32,
    pub mask: &'a Mask,
    /// From its own space to the world, with no scale. What is below its origin is taken to be under the ground.
    pub pose: DAffine3,
    /// In its own space. With none, its triangles give the box.
    pub bounds: Option<Bounds3>,
    /// Triangles to go by in place of the scene's.
    pub stand_in: Option<&'a Mesh>,
    /// Of those two.
    pub scale: f64,
    /// In its own space. Its box ends at this height, unless some of it shows lower down.
    pub ground: f64,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Extent {
    /// In its own space.
    pub bounds: Bounds3,
    /// The share of its silhouette in the picture that nearer things hide.
    pub occluded: f64,
    /// The share of its box that is out of the picture.
    pub truncated: f64,
}

/// Some triangles of a mesh.
struct Piece<'a> {
    vertices: &'a [Vertex],
    indices: &'a [u32],
    to_world: DAffine3,
}

impl<'a> Piece<'a> {
    fn whole(mesh: &'a Mesh, to_world: DAffine3) -> Option<Self> {
        let Vertices::Standard(vertices) = mesh.vertices() else { return None };
        Some(Self { vertices, indices: mesh.indices(), to_world })
    }

    fn standing_in(subject: &Subject<'a>) -> Option<Self> {
        Self::whole(subject.stand_in?, subject.pose * DAffine3::from_scale(DVec3::splat(subject.scale)))
    }

    /// Three for each triangle.
    fn corners(&self, from_world: DAffine3) -> impl Iterator<Item = Vec3A> {
        let transform = (from_world * self.to_world).as_affine3a();
        self.indices.iter().map(move |&i| transform.transform_point3a(self.vertices[i as usize].position.into()))
    }
}

impl Labels {
    /// One for each subject. The scene and the sight are those that the labels were drawn with.
    /// `projection` takes the world to a pixel's column and row, each times its depth, and that depth.
    pub(crate) fn extents(
        &self,
        subjects: &[Subject],
        scene: &Scene,
        sight: Sight,
        projection: DAffine3,
    ) -> Vec<Extent> {
        let draws = scene.draws(sight);
        let as_drawn = subjects.iter().enumerate().filter(|(_, subject)| subject.stand_in.is_none());
        let places: HashMap<u32, usize> = as_drawn.map(|(place, subject)| (subject.id, place)).collect();
        let mut pieces: Vec<Vec<Piece>> = subjects.iter().map(|it| Vec::from_iter(Piece::standing_in(it))).collect();
        let found: Vec<(usize, Piece)> = draws.par_iter().flat_map_iter(|draw| pieces_of(draw, &places)).collect();
        found.into_iter().for_each(|(place, piece)| pieces[place].push(piece));
        subjects.par_iter().zip(pieces).map(|(subject, pieces)| self.extent(subject, &pieces, projection)).collect()
    }

    fn extent(&self, subject: &Subject, pieces: &[Piece], projection: DAffine3) -> Extent {
        let from_world = subject.pose.inverse();
        let mut corners: Vec<Vec3A> = Vec::with_capacity(pieces.iter().map(|piece| piece.indices.len()).sum());
        pieces.iter().for_each(|piece| corners.extend(piece.corners(from_world)));
        let mut bounds = match subject.bounds {
            Some(Bounds3 { min, max }) => Bounds3 { min: min * subject.scale, max: max * subject.scale },
            None => {
                let widen = |(min, max): (Vec3A, Vec3A), &corner: &Vec3A| (min.min(corner), max.max(corner));
                let (min, max) = corners.iter().fold((Vec3A::INFINITY, Vec3A::NEG_INFINITY), widen);
                Bounds3 { min: min.as_dvec3(), max: max.as_dvec3() }
            }
        };
        let to_picture = projection * subject.pose;
        if bounds.min.z < subject.ground {
            bounds.min.z = bounds.min.z.max(self.lowest(subject.mask, to_picture.inverse()).min(subject.ground));
        }
        let mut silhouette = Silhouette::around(bounds, to_picture, self.size);
        let ground = Vec3A::NEG_INFINITY.with_z(0.0);
        for &[a, b, c] in corners.as_chunks().0 {
            silhouette.add([a.max(ground), b.max(ground), c.max(ground)]);
        }
        Extent {
            bounds,
            occluded: silhouette.hidden_share(self, subject.id, subject.mask.pixels),
            truncated: self.share_outside(bounds, to_picture),
        }
    }

    /// The height of the lowest point of a mask's outline, in the space that a transform takes pixels to.
    fn lowest(&self, mask: &Mask, from_picture: DAffine3) -> f64 {
        let height = |pixel: UVec2| from_picture.transform_point3(self.lifted(pixel)).z;
        mask.ends_of_runs(self.size.y).map(height).fold(f64::INFINITY, f64::min)
    }

    fn share_outside(&self, bounds: Bounds3, to_picture: DAffine3) -> f64 {
        let is_inside = |share: DVec3| {
            let seen = to_picture.transform_point3(bounds.min + (bounds.max - bounds.min) * share);
            let pixel = seen.truncate() / seen.z + 0.5;
            seen.z > 0.0 && pixel.min_element() >= 0.0 && pixel.cmple(self.size.as_dvec2()).all()
        };
        let lattice = |side: u32| {
            (0..side.pow(3)).map(move |i| DVec3::from([i, i / side, i / side / side].map(|it| f64::from(it % side))))
        };
        if lattice(2).all(is_inside) {
            return 0.0;
        }
        let inside = lattice(SAMPLES_A_SIDE).filter(|&it| is_inside((it + 0.5) / f64::from(SAMPLES_A_SIDE))).count();
        // Some of it shows, if only between the samples.
        1.0 - inside.max(1) as f64 / f64::from(SAMPLES_A_SIDE.pow(3))
    }
}

/// What a draw has of the subjects, each with the place of its id.
fn pieces_of<'a>(draw: &Draw<'a>, places: &HashMap<u32, usize>) -> Vec<(usize, Piece<'a>)> {
    let (mesh, place_of) = (&*draw.drawable.mesh, |object: u32| places.get(&Class::of(object).1).copied());
    if let Some(instances) = draw.instances() {
        let piece = |it: &Instance| Some((place_of(it.label)?, Piece::whole(mesh, draw.to_world * it.transform())?));
        return instances.iter().filter_map(piece).collect();
    }
    let Some(whole) = Piece::whole(mesh, draw.to_world) else { return Vec::new() };
    let object = |triangle: &[u32; 3]| whole.vertices[triangle[0] as usize].object;
    let runs = whole.indices.as_chunks().0.chunk_by(|a, b| object(a) == object(b));
    runs.filter_map(|run| Some((place_of(object(&run[0]))?, Piece { indices: run.as_flattened(), ..whole }))).collect()
}
