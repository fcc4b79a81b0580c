//! A tile's ground as a right-triangulated irregular network (Evans, Kirkpatrick and Townsend, 2001).

use super::orthophoto::{NO_GROUND, PATCHES, union};
use crate::export::Corner;
use glam::{IVec2, Vec2, Vec3};

/// Along a side, at the finest. Each is two patches wide.
const QUADS: i32 = PATCHES as i32 / 2;
/// A triangle is split where that moves the ground by more than this share of a quad's width.
const TOLERANCE: f32 = 0.2;
/// A skirt hangs this many quads' widths from the tile's edge, to hide the crack between it and another tile.
const SKIRT_DEPTH: f32 = 1.0;
const AROUND_A_VERTEX: [IVec2; 4] = [IVec2::NEG_ONE, IVec2::NEG_Y, IVec2::NEG_X, IVec2::ZERO];

/// Vertices and quads are counted east and south from the north-west corner.
pub struct HeightField<'a> {
    patches: &'a [[f32; 2]],
    quad_m: f32,
    /// NaN at a vertex with no ground beside it.
    heights: Vec<f32>,
    /// For each vertex, how far the ground moves without it and those that need it.
    errors: Vec<f32>,
}

fn lattice(last: i32) -> impl Iterator<Item = IVec2> {
    (0..=last).flat_map(move |y| (0..=last).map(move |x| IVec2::new(x, y)))
}

fn is_within(at: IVec2, last: i32) -> bool {
    at.min_element() >= 0 && at.max_element() <= last
}

fn index(vertex: IVec2) -> usize {
    (vertex.y * (QUADS + 1) + vertex.x) as usize
}

impl<'a> HeightField<'a> {
    pub fn new(patches: &'a [[f32; 2]], width_m: f32) -> Self {
        let mut field = Self { patches, quad_m: width_m / QUADS as f32, heights: Vec::new(), errors: Vec::new() };
        field.heights = lattice(QUADS).map(|vertex| field.mean_height_at(vertex)).collect();
        field.errors = lattice(QUADS).map(|at| if field.is_at_rim(at) { f32::INFINITY } else { 0.0 }).collect();
        for step in (0..QUADS.ilog2()).map(|power| 1 << power) {
            field.weigh_vertices(step);
        }
        field
    }

    fn patch(&self, at: IVec2) -> [f32; 2] {
        if is_within(at, PATCHES as i32 - 1) {
            self.patches[at.y as usize * PATCHES + at.x as usize]
        } else {
            NO_GROUND
        }
    }

    /// The least and the greatest height in a quad.
    fn range(&self, quad: IVec2) -> [f32; 2] {
        lattice(1).map(|step| self.patch(2 * quad + step)).fold(NO_GROUND, union)
    }

    /// From the patches that touch it or, if those have no ground, from the quads.
    fn mean_height_at(&self, vertex: IVec2) -> f32 {
        let mean = |ranges: [[f32; 2]; 4]| {
            let lows = ranges.into_iter().filter(|&range| range != NO_GROUND).map(|[low, _]| low);
            lows.clone().sum::<f32>() / lows.count() as f32
        };
        let near = mean(AROUND_A_VERTEX.map(|step| self.patch(2 * vertex + step)));
        if near.is_nan() { mean(AROUND_A_VERTEX.map(|step| self.range(vertex + step))) } else { near }
    }

    /// Whether the ground ends there, inside the tile.
    fn is_at_rim(&self, vertex: IVec2) -> bool {
        let mut quads = AROUND_A_VERTEX.into_iter().map(|step| vertex + step).filter(|&it| is_within(it, QUADS - 1));
        !self.heights[index(vertex)].is_nan() && quads.any(|quad| self.range(quad) == NO_GROUND)
    }

    /// Those that halve the sides of squares two steps wide, and then those at their middles.
    fn weigh_vertices(&mut self, step: i32) {
        const SIDES: [IVec2; 4] = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];
        const DIAGONALS: [IVec2; 4] = [IVec2::ONE, IVec2::new(1, -1), IVec2::NEG_ONE, IVec2::new(-1, 1)];
        for place in lattice(QUADS / step).filter(|place| (place % 2).element_sum() == 1) {
            self.weigh(place * step, &[place % 2 * step], DIAGONALS.map(|it| it * (step / 2)));
        }
        for place in lattice(QUADS / step).filter(|place| place % 2 == IVec2::ONE) {
            self.weigh(place * step, &[DIAGONALS[0] * step, DIAGONALS[1] * step], SIDES.map(|it| it * step));
        }
    }

    /// `edges` are halves of those that it may split, and `finer` leads to the vertices that need it.
    fn weigh(&mut self, vertex: IVec2, edges: &[IVec2], finer: [IVec2; 4]) {
        let height = |at: IVec2| self.heights[index(at)];
        let own =
            edges.iter().map(|&half| (height(vertex) - height(vertex - half).midpoint(height(vertex + half))).abs());
        let finer = finer.into_iter().map(|step| vertex + step).filter(|&at| is_within(at, QUADS));
        // `max` passes over the NaN of ground that is not there.
        let error = own.chain(finer.map(|at| self.errors[index(at)])).fold(self.errors[index(vertex)], f32::max);
        self.errors[index(vertex)] = error;
    }

    /// No point of the true ground is farther than this from the triangles.
    pub fn error_m(&self) -> f32 {
        let beyond_corners = |quad: IVec2| {
            let corners = lattice(1).map(|step| [self.heights[index(quad + step)]; 2]).fold(NO_GROUND, union);
            let [low, high] = self.range(quad);
            (corners[0] - low).max(high - corners[1])
        };
        let quads = lattice(QUADS - 1).filter(|&quad| self.range(quad) != NO_GROUND);
        let (rise, diagonal) = (quads.map(beyond_corners).fold(0.0, f32::max), Vec2::splat(self.quad_m));
        diagonal.extend(rise).length() + 2.0 * TOLERANCE * self.quad_m
    }

    pub fn triangles(&self) -> Vec<[Corner; 3]> {
        let [north_west, north_east, south_east, south_west] =
            [IVec2::ZERO, IVec2::X, IVec2::ONE, IVec2::Y].map(|corner| corner * QUADS);
        // The first two corners of each are the ends of its hypotenuse.
        let mut waiting = vec![[north_west, south_east, north_east], [south_east, north_west, south_west]];
        let mut triangles = Vec::new();
        while let Some([a, b, c]) = waiting.pop() {
            let (middle, can_split) = ((a + b) / 2, (a + b) % 2 == IVec2::ZERO);
            if can_split && self.errors[index(middle)] > TOLERANCE * self.quad_m {
                waiting.extend([[c, a, middle], [b, c, middle]]);
            } else if self.range((a + b + c) / 3) != NO_GROUND {
                triangles.push([a, b, c].map(|vertex| self.corner(vertex, 0.0)));
                triangles.extend([(a, b), (b, c), (c, a)].into_iter().filter_map(|it| self.skirt(it)).flatten());
            }
        }
        triangles
    }

    fn skirt(&self, (from, to): (IVec2, IVec2)) -> Option<[[Corner; 3]; 2]> {
        let is_on_edge = (0..2).any(|axis| from[axis] == to[axis] && from[axis] % QUADS == 0);
        if !is_on_edge {
            return None;
        }
        let [[a, below_a], [b, below_b]] =
            [from, to].map(|vertex| [0.0, SKIRT_DEPTH * self.quad_m].map(|depth| self.corner(vertex, depth)));
        Some([[a, below_a, b], [b, below_a, below_b]])
    }

    fn corner(&self, vertex: IVec2, depth_m: f32) -> Corner {
        let height = self.heights[index(vertex)];
        let beside = |step: IVec2| {
            let found = self.heights[index((vertex + step).clamp(IVec2::ZERO, IVec2::splat(QUADS)))];
            if found.is_nan() { height } else { found }
        };
        let [east, south] = [IVec2::X, IVec2::Y].map(|step| beside(-step) - beside(step));
        let place = vertex.as_vec2() * self.quad_m;
        Corner {
            position: [place.x, height - depth_m, place.y],
            normal: Vec3::new(east, 2.0 * self.quad_m, south).normalize().into(),
            uv: (vertex.as_vec2() / QUADS as f32).into(),
            colour: [255; 4],
        }
    }
}
