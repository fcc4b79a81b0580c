//! A hedge is a solid body of leaves, with fringes of shoots that break up its outline.

use super::FLORA;
use super::model::Corner;
use super::sprays::Spray;
use crate::construction::{Meshes, batch_for};
use crate::geom::{Point, line};
use crate::mesh::{Colour, Mesh};
use crate::noise::{Seed, perlin};
use glam::{DAffine3, DVec3};

/// Where its sides end, under the ground.
const FOOT_OPENNESS: f64 = 0.2;

pub struct Hedge<'a> {
    /// Its cross-sections, each from the right foot over to the left.
    pub ribs: &'a [Vec<DVec3>],
    pub colour: Colour,
    /// The side of its textures, which sets the size of its leaves. Its shoots are up to half as long.
    pub texture_m: f64,
    pub has_fringes: bool,
}

/// Points, each with its openness.
type Edge = Vec<(DVec3, f64)>;

/// A garden's hedge, which was last clipped a while ago.
pub fn clipped([from, to]: [DVec3; 2], half_width: f64, height: f64, meshes: &mut Meshes) {
    /// Shares of the half width and of the height.
    const SECTION: [(f64, f64); 4] = [(1.0, -0.35), (0.85, 0.94), (-0.85, 0.94), (-1.0, -0.35)];
    const RIB_SPACING_M: f64 = 2.7;
    const GREENS: [Colour; 2] = [Colour(0x385226), Colour(0x566C30)];
    let ends = [from.truncate(), to.truncate()];
    let Some(along) = (ends[1] - ends[0]).try_normalize() else { return };
    let rib = |point: Point| -> Vec<DVec3> {
        let foot = from.lerp(to, point.distance(ends[0]) / ends[1].distance(ends[0]));
        let [wide, high] = [1, 2].map(|draw| perlin(Seed(draw), point / 1.7));
        let size = Point::new(half_width * (1.0 + 0.2 * wide), height * (1.0 + 0.09 * high));
        SECTION.iter().map(|&(out, up)| foot + (-along.perp() * out * size.x).extend(up * size.y)).collect()
    };
    let spacing = RIB_SPACING_M * if meshes.is_exported { 2.0 } else { 1.0 };
    let ribs: Vec<Vec<DVec3>> = line::densify(&ends, spacing).into_iter().map(rib).collect();
    let colour = GREENS[0].mixed(GREENS[1], (0.5 + perlin(Seed(3), ends[0] / 30.0)).clamp(0.0, 1.0));
    let hedge = Hedge { ribs: &ribs, colour, texture_m: 0.9, has_fringes: true };
    hedge.build(meshes);
    if !meshes.is_exported {
        hedge.collars(meshes);
    }
}

impl Hedge<'_> {
    pub fn build(&self, meshes: &mut Meshes) {
        let count = self.ribs[0].len();
        let edge = |place: usize| -> Edge {
            let openness = if place == 0 || place == count - 1 { FOOT_OPENNESS } else { 1.0 };
            self.ribs.iter().map(|rib| (rib[place], openness)).collect()
        };
        let (edges, mut girth): (Vec<Edge>, f64) = ((0..count).map(edge).collect(), 0.0);
        for pair in edges.windows(2) {
            let width = pair[0][0].0.distance(pair[1][0].0) / self.texture_m;
            self.strip(Spray::Hedge, [&pair[0], &pair[1]], [girth, girth + width], meshes);
            girth += width;
        }
        for end in [0, self.ribs.len() - 1] {
            let right: Edge = edges[..count.div_ceil(2)].iter().map(|edge| edge[end]).collect();
            let left: Edge = edges[count / 2..].iter().rev().map(|edge| edge[end]).collect();
            let (sides, width) =
                (if end == 0 { [&right, &left] } else { [&left, &right] }, right[0].0.distance(left[0].0));
            self.strip(Spray::Hedge, sides, [0.0, width / self.texture_m], meshes);
            self.fringe(&edges.iter().map(|edge| edge[end]).collect(), |_| end, meshes);
        }
        edges[1..count - 1].iter().for_each(|edge| self.fringe(edge, |i| i, meshes));
    }

    /// Short shoots all round it, for an eye that looks along it and would see its faces edge on.
    fn collars(&self, meshes: &mut Meshes) {
        const SHARES: [f64; 3] = [0.17, 0.5, 0.83];
        const HEIGHTS: [f64; 2] = [0.46, 0.7];
        for (pair, share) in self.ribs.windows(2).flat_map(|pair| SHARES.map(|share| (pair, share))) {
            // Each corner lies a little way on from the last, so that no two collars are alike.
            let slant = |at: DVec3| 0.16 * perlin(Seed(5), (at.truncate() + at.z + share) * 3.1);
            let rib: Vec<DVec3> = pair[0].iter().zip(&pair[1]).map(|(&a, &b)| a.lerp(b, share + slant(a))).collect();
            let heart = rib.iter().sum::<DVec3>() / rib.len() as f64;
            let openness = |at: DVec3| if at.z < heart.z { FOOT_OPENNESS } else { 0.9 };
            let outward = |at: DVec3| (at - heart.with_z(at.z)).normalize_or_zero().with_z(f64::from(at.z > heart.z));
            let tip = |at: DVec3| at + outward(at) * 0.7 * (HEIGHTS[1] - HEIGHTS[0]) * self.texture_m;
            let (roots, tips): (Edge, Edge) =
                rib.iter().map(|&at| ((at, openness(at)), (tip(at), openness(at)))).unzip();
            self.strip(Spray::Fringe, [&roots, &tips], HEIGHTS, meshes);
        }
    }

    /// `rib_of` gives the rib that each of the edge's points lies on.
    fn fringe(&self, edge: &Edge, rib_of: impl Fn(usize) -> usize, meshes: &mut Meshes) {
        let tip = |(i, &(at, openness)): (usize, &(DVec3, f64))| {
            let rib = &self.ribs[rib_of(i)];
            let heart = rib.iter().sum::<DVec3>() / rib.len() as f64;
            let outward = (at - heart.with_z(heart.z.min(at.z))).normalize_or(DVec3::Z);
            (at + outward * 0.42 * self.texture_m, openness)
        };
        if self.has_fringes {
            self.strip(Spray::Fringe, [edge, &edge.iter().enumerate().map(tip).collect()], [0.53, 0.95], meshes);
        }
    }

    /// Between two edges, which lie at these heights in the texture. From outside, the second is left of the first.
    fn strip(&self, spray: Spray, edges: [&Edge; 2], heights: [f64; 2], meshes: &mut Meshes) {
        let ([first, second], mut vertices) = (edges, Vec::new());
        let (origin, is_fringe) = (first[0].0, spray == Spray::Fringe);
        let face = (first[first.len() - 1].0 - origin).cross(second[0].0 - origin).normalize_or(DVec3::Z);
        // Leaves turn up to the light, and shoots are lit as the top is.
        let normal = if is_fringe { DVec3::Z } else { (face + 0.35 * DVec3::Z).normalize_or(face) };
        let mut along = if is_fringe { (origin.x + origin.y).rem_euclid(self.texture_m) } else { 0.0 };
        for i in 0..first.len() {
            along += first[i].0.distance(first[i.max(1) - 1].0);
            for ((at, openness), height) in edges.into_iter().map(|edge| edge[i]).zip(heights) {
                let uv = Point::new(along / self.texture_m, height);
                let colour = self.colour.shaded(1.0 + 0.16 * perlin(Seed(4), at.truncate() / 1.3));
                let (at, layer) = (at - origin, spray.layer());
                vertices.push(
                    Corner { at, normal, uv, colour, openness, layer, flutter: 0.0, is_bark: false, billboard: None }
                        .vertex(),
                );
            }
        }
        let indices =
            (0..first.len() as u32 - 1).flat_map(|i| [0, 2, 3, 0, 3, 1].map(|corner| 2 * i + corner)).collect();
        let mesh = batch_for(&mut meshes.own, if is_fringe { &FLORA.cut_out } else { &FLORA.solid }, meshes.origin);
        mesh.object = meshes.solid.object;
        mesh.append(&Mesh::new(vertices, indices), &DAffine3::from_translation(origin));
    }
}
