//! Takes out the vertices that lie along straight edges, of which kerbs and paving have most.

use crate::export::assembly::{Corner, Primitive};
use foldhash::HashMapExt;
use glam::{U8Vec4, Vec2, Vec3};

/// Each pass can take out every other joint of an edge.
const PASSES: usize = 6;
/// An edge may also bend by no more than this share of its length, so that small shapes keep theirs.
const MOST_BEND: f32 = 0.02;
/// The cosine of the widest angle between normals that pass for one.
const LEAST_COSINE: f32 = 0.975;
const COLOUR_SLACK: u8 = 3;
/// The hub of a larger fan would take long to try.
const MOST_SPOKES: usize = 12;

/// How far a surface, and the texture on it, may move.
#[derive(Clone, Copy)]
pub struct Tolerance {
    pub distance: f32,
    pub uv: Vec2,
}

/// A point is a place that one or more corners share.
struct Surface<'a> {
    corners: &'a [Corner],
    tolerance: Tolerance,
    /// For each corner, its point: the number of the first corner there.
    points: Vec<u32>,
    /// For each point, how far the edges at it have moved so far.
    errors: Vec<f32>,
    triangles: Vec<[u32; 3]>,
}

/// One of a point's triangles: its number, and its corners from the one at that point.
type Spoke = (usize, [u32; 3]);

/// The primitive's triangles without them.
pub fn removed(primitive: &Primitive, tolerance: Tolerance) -> Vec<[u32; 3]> {
    let mut surface = Surface::welded(primitive, tolerance);
    let mut is_open = vec![true; primitive.corners.len()];
    for _ in 0..PASSES {
        is_open = surface.pass(&is_open);
    }
    surface.triangles
}

impl Tolerance {
    fn allows(self, a: &Corner, b: &Corner) -> bool {
        (Vec2::from(a.uv) - Vec2::from(b.uv)).abs().cmple(self.uv).all()
            && Vec3::from(a.normal).dot(b.normal.into()) >= LEAST_COSINE
            && a.colour.iter().zip(b.colour).all(|(a, b)| a.abs_diff(b) <= COLOUR_SLACK)
    }
}

fn between(a: &Corner, b: &Corner, share: f32) -> Corner {
    let colours = [a, b].map(|corner| U8Vec4::from(corner.colour).as_vec4());
    Corner {
        position: Vec3::from(a.position).lerp(b.position.into(), share).into(),
        normal: Vec3::from(a.normal).lerp(b.normal.into(), share).normalize_or_zero().into(),
        uv: Vec2::from(a.uv).lerp(b.uv.into(), share).into(),
        colour: (colours[0].lerp(colours[1], share) + 0.5).as_u8vec4().into(),
    }
}

impl<'a> Surface<'a> {
    /// Corners that are at one point and look alike become one.
    fn welded(Primitive { corners, indices, features, .. }: &'a Primitive, tolerance: Tolerance) -> Self {
        let mut firsts = foldhash::HashMap::with_capacity(corners.len());
        let (mut points, mut stand_ins) = (Vec::new(), Vec::new());
        // The distinct corners at a point are a list, from its first.
        let mut nexts: Vec<Option<u32>> = vec![None; corners.len()];
        for (own, corner) in (0..).zip(corners) {
            let place = (Vec3::from(corner.position) / tolerance.distance + 0.5).floor().as_ivec3();
            let first: u32 = *firsts.entry((place, features.get(own as usize).copied())).or_insert(own);
            let mut other = first;
            while other != own && !tolerance.allows(corner, &corners[other as usize]) {
                other = *nexts[other as usize].get_or_insert(own);
            }
            points.push(first);
            stand_ins.push(other);
        }
        let triangles = indices.as_chunks().0.iter().map(|it| it.map(|index| stand_ins[index as usize])).collect();
        let mut surface = Self { corners, tolerance, points, errors: vec![0.0; corners.len()], triangles };
        surface.drop_collapsed();
        surface
    }

    fn point(&self, corner: u32) -> usize {
        self.points[corner as usize] as usize
    }

    fn position(&self, corner: u32) -> Vec3 {
        self.corners[corner as usize].position.into()
    }

    fn drop_collapsed(&mut self) {
        self.triangles.retain(|triangle| {
            let [a, b, c] = triangle.map(|corner| self.points[corner as usize]);
            a != b && b != c && c != a
        });
    }

    /// Tries the open points. Returns those whose triangles changed, which wait for the next pass.
    fn pass(&mut self, is_open: &[bool]) -> Vec<bool> {
        // Each point's uses are a list, from its last.
        const NONE: u32 = u32::MAX;
        let (mut lasts, mut earlier) = (vec![NONE; is_open.len()], vec![NONE; 3 * self.triangles.len()]);
        for (number, &corner) in (0..).zip(self.triangles.as_flattened()) {
            earlier[number as usize] = std::mem::replace(&mut lasts[self.point(corner)], number);
        }
        let (mut has_changed, mut spokes) = (vec![false; is_open.len()], Vec::new());
        for (point, mut number) in lasts.into_iter().enumerate() {
            if !is_open[point] || has_changed[point] {
                continue;
            }
            spokes.clear();
            while number != NONE {
                let (triangle, first) = (number as usize / 3, number as usize % 3);
                spokes.push((triangle, [0, 1, 2].map(|i| self.triangles[triangle][(first + i) % 3])));
                number = earlier[number as usize];
            }
            if self.remove(&spokes) {
                spokes.iter().flat_map(|spoke| spoke.1).for_each(|corner| has_changed[self.point(corner)] = true);
            }
        }
        self.drop_collapsed();
        has_changed
    }

    /// Slides a point onto a neighbour, if it lies between that and another.
    fn remove(&mut self, spokes: &[Spoke]) -> bool {
        if !(2..=MOST_SPOKES).contains(&spokes.len()) {
            return false;
        }
        let (hub, mut rim, mut count) = (spokes[0].1[0], [(0, Vec3::ZERO); 2 * MOST_SPOKES], 0);
        for corner in spokes.iter().filter(|it| it.1[0] == hub).flat_map(|it| [it.1[1], it.1[2]]) {
            if rim[..count].iter().all(|known| known.0 != corner) {
                rim[count] = (corner, self.position(corner) - self.position(hub));
                count += 1;
            }
        }
        for ((from, back), (onto, on)) in
            (0..count).flat_map(|i| (0..i).map(move |j| [i, j])).map(|it| (rim[it[0]], rim[it[1]]))
        {
            if back.dot(on) >= 0.0 {
                continue;
            }
            let length = back.distance(on);
            let bend = back.cross(on).length() / length;
            let error = bend + self.errors[self.point(hub)];
            if bend > MOST_BEND * length || error > self.tolerance.distance {
                continue;
            }
            let ends = [from, onto].map(|corner| self.point(corner));
            let all_slid = |ends| spokes.iter().map(|it| self.slid(it, spokes, ends)).collect::<Option<Vec<_>>>();
            let Some(moved) = all_slid(ends).or_else(|| all_slid([ends[1], ends[0]])) else { continue };
            for (&(number, _), triangle) in spokes.iter().zip(moved) {
                self.triangles[number] = triangle;
            }
            // The error is greatest in the middle of an edge, and about half of it is left at the next joint to go.
            ends.into_iter().for_each(|end| self.errors[end] = self.errors[end].max(error / 2.0));
            return true;
        }
        false
    }

    /// A triangle once its hub has slid to the second of two points. None if that would show.
    fn slid(&self, &(_, [hub, b, c]): &Spoke, spokes: &[Spoke], ends: [usize; 2]) -> Option<[u32; 3]> {
        let fan = || spokes.iter().map(|spoke| spoke.1).filter(|it| it[0] == hub);
        let [from, onto] = ends.map(|end| fan().flatten().find(|&corner| self.point(corner) == end));
        let (from, onto) = (from?, onto?);
        // No other edge may be a border or a seam.
        let is_inner = |corner: u32| fan().any(|it| it[1] == corner) && fan().any(|it| it[2] == corner);
        if ![b, c].into_iter().all(|corner| corner == from || corner == onto || is_inner(corner)) {
            return None;
        }
        let [at, start, end] = [hub, from, onto].map(|corner| self.position(corner));
        let share = at.distance(start) / (at.distance(start) + at.distance(end));
        let blend = between(&self.corners[from as usize], &self.corners[onto as usize], share);
        if !self.tolerance.allows(&self.corners[hub as usize], &blend) {
            return None;
        }
        if b == onto || c == onto {
            return Some([onto, b, c]);
        }
        let face = |apex: Vec3| (self.position(b) - apex).cross(self.position(c) - apex).normalize_or_zero();
        let is_alike =
            face(at).dot(face(end)) >= LEAST_COSINE && face(end).dot(at - end).abs() <= self.tolerance.distance;
        is_alike.then_some([onto, b, c])
    }
}
