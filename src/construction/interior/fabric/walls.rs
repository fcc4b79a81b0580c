//! A room's walls, and the holes that windows and doorways make in them.

use super::super::site::Site;
use super::OVERLAP_M;
use super::datum::{Datum, rectangle};
use super::perforation::perforated_face;
use crate::geom::{self, Bounds, Point, line, ring};
use crate::mesh::{Finish, MeshBuilder};
use crate::shell::{Doorway, Opening};
use glam::DVec3;

/// A hole keeps this far from the ends and the top of its wall.
const MARGIN_M: f64 = 0.002;
/// An aperture is in no wall that is further than this from where its plan has it.
const STRAY_M: f64 = 0.6;

pub struct Wall {
    /// On the floor, at its start.
    pub datum: Datum,
    pub length: f64,
    /// At each end, how much shorter a moulding is for each metre that it stands out. It is negative round a pier.
    pub mitres: [f64; 2],
    pub holes: Vec<Vec<Point>>,
}

/// A window or a doorway, as one room has it.
pub struct Aperture {
    /// It looks into the room: from the wall's outer face, or from the middle of a wall between two rooms.
    pub datum: Datum,
    pub outline: Vec<Point>,
    /// From the datum to the room.
    pub depth: f64,
    /// Its outline on the room's wall, which has these very corners.
    pub mouth: Vec<DVec3>,
    /// How far that wall goes on, before it and after it.
    piers: [f64; 2],
    pub opening: Option<Opening>,
}

impl Aperture {
    fn new(datum: Datum, outline: Vec<Point>, depth: f64) -> Self {
        Self { mouth: datum.ring(&outline, depth), datum, outline, depth, piers: [f64::MAX; 2], opening: None }
    }

    pub fn of_opening(opening: &Opening, level: f64) -> Self {
        let datum = Datum::new(opening.ends[0], opening.ends[1], level);
        Self { opening: Some(*opening), ..Self::new(datum, opening.outline(), opening.depth) }
    }

    pub fn of_doorway(site: &Site, doorway: &Doorway) -> Self {
        let [from, to] =
            if doorway.room == site.room_number { doorway.ends } else { [doorway.ends[1], doorway.ends[0]] };
        let datum = Datum::new(from, to, site.floor.level);
        let outline = rectangle([0.0, doorway.width()], [0.0, doorway.height]);
        match doorway.other {
            Some(_) => Self::new(datum, outline, doorway.depth / 2.0),
            None => Self::new(datum.forward(-doorway.depth / 2.0), outline, doorway.depth),
        }
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::of(&self.outline)
    }

    /// Its left and right with a margin, as far as its wall goes.
    pub fn widened(&self, margin: f64) -> [f64; 2] {
        let Bounds { min, max } = self.bounds();
        [min.x - margin.min(self.piers[0]), max.x + margin.min(self.piers[1])]
    }

    /// Makes its hole in the nearest wall, and fits its mouth to that.
    pub fn pierce(&mut self, walls: &mut [Wall], height: f64) {
        let middle = self.datum.at(self.bounds().centre().x, self.depth, 0.0).truncate();
        let Some(wall) = nearest_wall(walls, middle, self.datum.along, STRAY_M) else { return };
        let wall = &mut walls[wall];
        let on_wall = |corner: &DVec3| {
            let along = wall.datum.local(corner.truncate()).x.min(wall.length - MARGIN_M).max(MARGIN_M);
            Point::new(along, (corner.z - wall.datum.origin.z).min(height - MARGIN_M))
        };
        let hole: Vec<Point> = self.mouth.iter().map(on_wall).collect();
        self.mouth = wall.datum.ring(&hole, 0.0);
        self.depth = self.datum.local(self.mouth[0].midpoint(self.mouth[1]).truncate()).y;
        self.piers = [Bounds::of(&hole).min.x, wall.length - Bounds::of(&hole).max.x];
        wall.holes.push(hole);
    }
}

/// The index of the nearest wall within reach that runs the same way.
pub fn nearest_wall(walls: &[Wall], place: Point, along: Point, reach: f64) -> Option<usize> {
    let distance = |wall: &Wall| {
        let [start, end] = [0.0, wall.length].map(|x| wall.datum.at(x, 0.0, 0.0).truncate());
        line::closest_on_segment(start, end, place).distance(place)
    };
    let parallel = walls.iter().enumerate().filter(|(_, wall)| wall.datum.along.dot(along) > 0.9);
    let near = parallel.map(|(index, wall)| (index, distance(wall))).filter(|&(_, distance)| distance < reach);
    near.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
}

impl Wall {
    pub fn around(site: &Site) -> Vec<Self> {
        const SHARPEST_MITRE: f64 = 2.5;
        let mut walls = Vec::new();
        for corners in site.room.outline.rings().map(|corners| ring::simplify(corners, 0.0015)) {
            let corner = |i: usize| corners[i % corners.len()];
            let mitre = |i: usize| {
                let turn = geom::turn(corner(i + 1) - corner(i), corner(i + 2) - corner(i + 1));
                libm::tan(turn / 2.0).clamp(-SHARPEST_MITRE, SHARPEST_MITRE)
            };
            walls.extend(ring::edges(&corners).enumerate().map(|(i, (start, end))| Self {
                datum: Datum::new(start, end, site.floor.level),
                length: start.distance(end),
                mitres: [mitre(i + corners.len() - 1), mitre(i)],
                holes: Vec::new(),
            }));
        }
        walls
    }

    /// It runs on into the floor, the ceiling and the walls beside it, so that no crack shows.
    pub fn build(&self, height: f64, finish: Finish, mesh: &mut MeshBuilder) {
        let [before, after] = self.mitres.map(|mitre| if mitre > 0.0 { OVERLAP_M } else { 0.0 });
        let extent =
            Bounds { min: Point::new(-before, -OVERLAP_M), max: Point::new(self.length + after, height + OVERLAP_M) };
        perforated_face(self.datum, extent, &self.holes, finish, mesh);
    }

    /// The stretches that holes take up between two heights.
    pub fn pierced_between(&self, [bottom, top]: [f64; 2]) -> Vec<[f64; 2]> {
        let holes = self.holes.iter().map(|hole| Bounds::of(hole));
        holes.filter(|hole| hole.min.y < top && hole.max.y > bottom).map(|hole| [hole.min.x, hole.max.x]).collect()
    }

    /// The stretches that a well runs along.
    pub fn beside(&self, wells: &[geom::Polygon]) -> Vec<[f64; 2]> {
        const REACH_M: f64 = 0.1;
        let edges = wells.iter().flat_map(geom::Polygon::edges).map(|(a, b)| [a, b].map(|end| self.datum.local(end)));
        edges.filter(|[a, b]| a.x < b.x && a.y.abs().max(b.y.abs()) < REACH_M).map(|[a, b]| [a.x, b.x]).collect()
    }

    /// What is left of its length.
    pub fn stretches_without(&self, mut taken: Vec<[f64; 2]>) -> Vec<[f64; 2]> {
        const SHORTEST_M: f64 = 0.02;
        taken.sort_by(|a, b| a[0].total_cmp(&b[0]));
        taken.push([self.length; 2]);
        let (mut stretches, mut start) = (Vec::new(), 0.0);
        for [from, to] in taken {
            let end = from.min(self.length);
            if end - start > SHORTEST_M {
                stretches.push([start, end]);
            }
            start = to.max(start);
        }
        stretches
    }
}
