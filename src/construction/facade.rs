//! Walls with windows. `materials/facade.glsl` draws them from the bytes of their vertices.

use super::holes::Hole;
use crate::config::{Glazing, Pattern};
use crate::geom::{Point, convex, ring};
use crate::mesh::{Colour, Finish, MeshBuilder, Vertex};
use crate::shell::exterior::{Bay, Edge, Facing, PaintedBay, Panel, Row, Windows, outward};
use glam::{DVec2, DVec3, Vec2};

/// Corners that are nearer than this are one.
const TOUCH_M: f64 = 1e-4;
/// What a full byte stands for.
const LARGEST_BAY_M: f64 = 12.75;

/// The facing that a vertex of a facade holds.
pub fn facing_of(vertex: &Vertex) -> Facing {
    let [red, green, blue, openness] = vertex.colour;
    let colour = Colour(u32::from_be_bytes([0, red, green, blue]));
    decoded(Finish { colour, openness, detail: vertex.detail, shape: vertex.shape })
}

/// The width of its bays and the height of its storeys.
pub fn bay_size_of(vertex: &Vertex) -> Vec2 {
    Vec2::new(vertex.detail[2].into(), vertex.detail[3].into()) * (LARGEST_BAY_M / 255.0) as f32
}

/// A facing as its vertices would hold it.
pub fn as_drawn(facing: Facing) -> Facing {
    decoded(facing.finish(DVec2::ONE))
}

/// The reverse of [`Facing::finish`]. The tenant stays in the seed.
fn decoded(Finish { colour, openness, detail: [pattern, seed, ..], shape }: Finish) -> Facing {
    let [width, sill, head, _] = shape.map(|byte| f64::from(byte) / 255.0);
    let windows = Windows::new(width, sill, head, Glazing::ALL[usize::from(shape[3] & 7)]);
    let paint = Colour(17 * u32::from_be_bytes([0, openness >> 4, openness & 15, shape[3] >> 4]));
    Facing { paint, ..Facing::new(Pattern::ALL[usize::from(pattern)], colour, windows, seed) }
}

impl Facing {
    /// For bays of this width and height. The paint has four bits a channel, in the bits that a facade has to spare.
    fn finish(self, bay: DVec2) -> Finish {
        const FRAMED_BIT: u8 = 8;
        let byte = |share: f64| (share * 255.0).round() as u8;
        let ([width, sill, head], glazing) = (self.windows.bytes(), self.windows.glazing);
        let pattern = if self.pattern == Pattern::Spandrels && width == 0 { Pattern::Panels } else { self.pattern };
        let mut finish = Finish {
            detail: [
                pattern as u8,
                self.tenant_seed(),
                byte(bay.x / LARGEST_BAY_M).max(1),
                byte(bay.y / LARGEST_BAY_M).max(1),
            ],
            shape: [width, sill, head, glazing as u8 | if pattern.is_framing() { FRAMED_BIT } else { 0 }],
            ..Finish::plain(self.colour)
        };
        if glazing == Glazing::Shuttered || pattern.is_timbered() || pattern == Pattern::Spandrels {
            let [red, green, blue, _] = self.paint.with_alpha(0).map(|part| (f64::from(part) / 17.0).round() as u8);
            finish.openness = red << 4 | green;
            finish.shape[3] |= blue << 4;
        }
        finish
    }

    /// A convex piece of a wall, however narrow. Its corners are in bays and storeys from `origin`, which is on the
    /// building's floor number `floor`.
    pub fn piece(
        self,
        corners: &[DVec2],
        (origin, along): (DVec3, Point),
        bay: DVec2,
        floor: u32,
        mesh: &mut MeshBuilder,
    ) {
        let (foot, normal) = (origin.truncate(), -along.perp().extend(0.0));
        let row = Row {
            edge: (foot, foot + along * bay.x),
            bays: 1,
            heights: [origin.z, origin.z + bay.y],
            floors: (floor, 1),
        };
        let start = row.number(0).as_dvec2();
        let corner = |&at: &DVec2| (origin + (along * at.x * bay.x).extend(at.y * bay.y), normal, start + at);
        mesh.fan(corners.iter().map(corner), self.finish(bay));
    }

    /// A wall of whole bays and whole storeys, the lowest of which is the building's floor number `first`.
    pub fn wall(self, edge: Edge, heights: [f64; 2], bays: u32, floors: (u32, u32), mesh: &mut MeshBuilder) {
        let row = Row { edge, bays, heights, floors };
        let facing = self.in_bays_of(row.bay_size().x);
        draw(&[Panel { facing, row, bays: 0..bays, holds: Bay::Window }], &[], mesh);
    }
}

/// A rectangle of bays. Its places are metres from the foot of its left edge.
struct Sheet {
    edge: Edge,
    heights: [f64; 2],
    size: Point,
    bay: Point,
    /// Of its first bay.
    number: DVec2,
    finish: Finish,
}

impl Sheet {
    fn new(facing: Facing, edge: Edge, heights: [f64; 2], bay: Point, number: DVec2) -> Self {
        let size = Point::new(edge.0.distance(edge.1), heights[1] - heights[0]);
        Self { edge, heights, size, bay, number, finish: facing.finish(bay) }
    }

    fn of(panel: &Panel) -> Self {
        let row = &panel.row;
        Self::new(panel.facing, panel.edge(), row.heights, row.bay_size(), row.number(panel.bays.start).as_dvec2())
    }

    fn corners(&self) -> [DVec3; 4] {
        let ((a, b), [low, high]) = (self.edge, self.heights);
        [a.extend(high), a.extend(low), b.extend(low), b.extend(high)]
    }

    fn place(&self, at: DVec3) -> Point {
        Point::new((at.truncate() - self.edge.0).dot(self.edge.1 - self.edge.0) / self.size.x, at.z - self.heights[0])
    }

    fn at(&self, place: Point) -> DVec3 {
        self.edge.0.lerp(self.edge.1, place.x / self.size.x).extend(self.heights[0] + place.y)
    }

    fn fan(&self, corners: impl IntoIterator<Item = DVec3>, mesh: &mut MeshBuilder) {
        let normal = outward(self.edge).extend(0.0);
        mesh.fan(corners.into_iter().map(|at| (at, normal, self.number + self.place(at) / self.bay)), self.finish);
    }

    /// Each side from its first corner on, with those `joints` that lie on it. Sharing them leaves no pinholes.
    fn sides(&self, joints: &[DVec3]) -> [Vec<DVec3>; 4] {
        let corners = self.corners();
        [0, 1, 2, 3].map(|i| {
            let (from, to) = (corners[i], corners[(i + 1) % 4]);
            let (along, length) = (to - from).normalize_and_length();
            let is_on = |joint: &DVec3| {
                let gone = (*joint - from).dot(along);
                gone > TOUCH_M
                    && gone < length - TOUCH_M
                    && joint.distance_squared(from + along * gone) < TOUCH_M * TOUCH_M
            };
            let mut side: Vec<DVec3> = [from].into_iter().chain(joints.iter().copied().filter(is_on)).collect();
            side.sort_by(|a, b| a.distance_squared(from).total_cmp(&b.distance_squared(from)));
            side.dedup_by(|a, b| a.distance(*b) < TOUCH_M);
            side
        })
    }

    fn fill(&self, sides: [Vec<DVec3>; 4], mesh: &mut MeshBuilder) {
        let outline = sides.concat();
        // A fan starts at a corner that has no joint beside it, or else in the middle.
        match (0..4).find(|&i| sides[i].len() + sides[(i + 3) % 4].len() == 2) {
            Some(i) => self.fan((i..i + 4).flat_map(|side| &sides[side % 4]).copied(), mesh),
            None => self.fan([self.at(self.size / 2.0)].iter().chain(&outline).chain(&outline[..1]).copied(), mesh),
        }
    }

    /// The part of a hole that lies in it.
    fn share_of(&self, hole: &Hole) -> Option<Vec<Point>> {
        if !hole.is_in(self.edge, self.heights) {
            return None;
        }
        let outline: Vec<Point> = hole.corners.iter().map(|&corner| self.place(corner)).collect();
        let share = convex::common(&outline, &[Point::ZERO, self.size.with_y(0.0), self.size, self.size.with_x(0.0)]);
        let share = convex::without_short_edges(&share, TOUCH_M);
        (share.len() > 2 && ring::signed_area(&share) > TOUCH_M).then_some(share)
    }

    /// Both rings are convex. Their edges are taken in the order of their directions, and each makes a triangle with
    /// the corner that the other ring has reached.
    fn fill_round(&self, hole: &[Point], sides: [Vec<DVec3>; 4], mesh: &mut MeshBuilder) {
        let rings: [Vec<DVec3>; 2] = [sides.concat(), hole.iter().map(|&place| self.at(place)).collect()];
        let mut edges: Vec<(f64, usize, DVec3, DVec3)> = Vec::new();
        for (which, corners) in rings.iter().enumerate() {
            let turn = |i: usize| {
                let way = self.place(corners[(i + 1) % corners.len()]) - self.place(corners[i]);
                // From a little short of straight down, and in steps that rounding cannot tell apart.
                ((libm::atan2(way.x, -way.y) + 0.001).rem_euclid(std::f64::consts::TAU) * 200.0).floor()
            };
            let count = corners.len();
            let first = (0..count).find(|&i| turn(i) < turn((i + count - 1) % count)).unwrap_or(0);
            edges.extend(
                (first..first + count).map(|i| (turn(i % count), which, corners[i % count], corners[(i + 1) % count])),
            );
        }
        let mut reached = [edges[0].2, edges[rings[0].len()].2];
        edges.sort_by(|a, b| a.0.total_cmp(&b.0));
        for (_, which, from, to) in edges {
            let triangle = if which == 0 { [from, to, reached[1]] } else { [to, from, reached[0]] };
            if ring::signed_area(&triangle.map(|corner| self.place(corner))) > TOUCH_M * TOUCH_M {
                self.fan(triangle, mesh);
            }
            reached[which] = to;
        }
    }
}

impl PaintedBay {
    /// A convex piece of it, just as its wall paints that. The corners are anticlockwise from outside.
    pub fn draw(&self, corners: &[DVec3], mesh: &mut MeshBuilder) {
        let size = Point::new(self.edge.0.distance(self.edge.1), self.heights[1] - self.heights[0]);
        Sheet::new(self.facing, self.edge, self.heights, size, self.number.as_dvec2())
            .fan(corners.iter().copied(), mesh);
    }
}

/// The panels of one wall, less some holes.
pub fn draw(panels: &[Panel], holes: &[Hole], mesh: &mut MeshBuilder) {
    let mut sheets: Vec<(Sheet, Option<Vec<Point>>)> = Vec::new();
    for panel in panels.iter().filter(|panel| panel.row.heights[1] - panel.row.heights[0] > TOUCH_M) {
        part(panel, holes.iter().collect(), &mut sheets);
    }
    let joints: Vec<DVec3> = sheets.iter().flat_map(|(sheet, _)| sheet.corners()).collect();
    let fill = |mesh: &mut MeshBuilder| {
        for (sheet, hole) in &sheets {
            match hole {
                Some(hole) => sheet.fill_round(hole, sheet.sides(&joints), mesh),
                None => sheet.fill(sheet.sides(&joints), mesh),
            }
        }
    };
    // Soot gathers at the wall's top, whose number the normal has room for.
    let top = panels.iter().map(|panel| panel.row.floors.0 + panel.row.floors.1).max().unwrap_or(0);
    mesh.with_vertices_changed(fill, |_, vertex| vertex.normal[3] = i8::try_from(top).unwrap_or(0));
}

/// Halves a panel until each part is whole, or is one bay with its hole.
fn part(panel: &Panel, mut holes: Vec<&Hole>, sheets: &mut Vec<(Sheet, Option<Vec<Point>>)>) {
    let (sheet, storeys, bays) = (Sheet::of(panel), panel.row.floors.1, &panel.bays);
    holes.retain(|hole| hole.is_in(sheet.edge, sheet.heights));
    if holes.is_empty() || storeys == 1 && bays.len() == 1 {
        let hole = holes.iter().find_map(|hole| sheet.share_of(hole));
        return sheets.push((sheet, hole));
    }
    let halves = if storeys > 1 {
        [0..storeys / 2, storeys / 2..storeys].map(|half| Panel { row: panel.row.storeys(half), ..panel.clone() })
    } else {
        let middle = bays.start.midpoint(bays.end);
        [bays.start..middle, middle..bays.end].map(|bays| Panel { bays, ..panel.clone() })
    };
    halves.iter().for_each(|half| part(half, holes.clone(), sheets));
}
