//! Where to stand in a room and which way to look, so that much of it shows. It is judged in plan.

use crate::geom::{Point, Polygon, heading, line, ring};
use crate::noise::Random;
use crate::scene::Camera;
use crate::shell::furnishing::furnish;
use crate::shell::{Flight, Interior, Room};
use glam::DVec3;

const EYE_HEIGHTS_M: [f64; 2] = [1.45, 1.65];
/// From the eye to a wall or a piece of furniture, and to the middle of a person.
const CLEARANCE_M: f64 = 0.28;
const PERSON_M: f64 = 0.6;
const PLACES: usize = 60;
const DIRECTIONS: usize = 6;
const RAYS: u32 = 9;
/// What is nearer fills the picture, and what is farther adds little to it.
const DEPTHS_M: [f64; 2] = [1.3, 14.0];

pub struct Framing<'a> {
    room: &'a Room,
    level: f64,
    fov: f64,
    /// Half the picture's width, in radians.
    half_angle: f64,
    /// The outlines that a camera keeps out of.
    obstacles: Vec<Vec<Point>>,
    /// Walls, tall furniture and open doors.
    screens: Vec<(Point, Point)>,
    /// What is worth seeing, and how much.
    subjects: Vec<(Point, f64)>,
}

impl<'a> Framing<'a> {
    pub fn of(interior: &'a Interior, number: usize, index: usize, fov: f64, aspect: f64) -> Self {
        let (floor, room) = (&interior.floors[number], &interior.floors[number].rooms[index]);
        let mut framing = Self {
            room,
            level: floor.level,
            fov,
            half_angle: libm::atan(aspect * libm::tan(fov.to_radians() / 2.0)),
            obstacles: Vec::new(),
            screens: room.outline.edges().collect(),
            subjects: Vec::new(),
        };
        framing.add_furnishing(interior, number, index);
        for leaf in floor.doorways.iter().filter(|it| it.room == index).flat_map(|it| floor.hinged_leaves(it)) {
            framing.obstacles.push(leaf.sector());
            framing.screens.push((leaf.hinge, leaf.edge(1.0)));
        }
        for window in room.openings.iter().map(|&i| &interior.storey(number).openings[i]) {
            let [a, b] = window.inner_ends();
            framing.subjects.push((a.midpoint(b) + window.inward() * CLEARANCE_M, 1.0));
        }
        let to_roof = interior.stair_heads.iter().filter(|head| head.floor == number).map(|head| &head.flight);
        let below = number.checked_sub(1).map_or(&[][..], |below| &interior.floors[below].flights);
        let rising = floor.flights.iter().chain(to_roof).filter(|flight| flight.rooms[0] == index);
        rising
            .chain(below.iter().filter(|flight| flight.rooms[1] == index))
            .for_each(|flight| framing.add_flight(flight));
        framing
    }

    fn add_furnishing(&mut self, interior: &Interior, floor: usize, room: usize) {
        let furnishing = furnish(interior, floor, room);
        for piece in furnishing.pieces.iter().filter(|piece| piece.at.z < self.level + EYE_HEIGHTS_M[1] + CLEARANCE_M) {
            let (middle, top) = (piece.at.truncate(), piece.at.z + piece.size.z - self.level);
            let outline = ring::rectangle(middle, piece.size.truncate(), piece.facing.perp());
            let is_screen = piece.is_solid && top > EYE_HEIGHTS_M[0];
            let front = middle + piece.facing * (piece.size.y / 2.0 + 0.01);
            self.subjects.push((if is_screen { front } else { middle }, (piece.size.x * piece.size.y).sqrt()));
            if is_screen {
                self.screens.extend(ring::edges(&outline));
            }
            if piece.is_solid || top > CLEARANCE_M {
                self.obstacles.push(outline);
            }
        }
        self.obstacles.extend(furnishing.occupants.iter().map(|it| ring::circle(it.at.truncate(), PERSON_M, 8)));
    }

    fn add_flight(&mut self, flight: &Flight) {
        const WORTH_OF_A_TREAD: f64 = 0.3;
        self.obstacles.push(flight.well.outer.clone());
        for tread in &flight.treads {
            self.obstacles.push(tread.outline.clone());
            self.subjects.push((ring::centroid(&tread.outline), WORTH_OF_A_TREAD));
        }
    }

    /// Of some random places and directions. None if no place is clear.
    pub fn best(&self, random: &mut Random) -> Option<Camera> {
        const SPREAD_RADIANS: f64 = 0.7;
        let outline: &Polygon = &self.room.outline;
        let (middle, triangles) = (outline.inner_point(), outline.triangles());
        let mut best: Option<(f64, Point, Point)> = None;
        for _ in 0..PLACES {
            let mut place = point_in(triangles.get(random.below(triangles.len()))?, random);
            if random.chance(0.7) {
                // A room shows best from its walls.
                let wall = ring::closest(&outline.outer, place);
                place = wall + (place - wall).normalize_or_zero() * random.between(1.05, 1.6) * CLEARANCE_M;
            }
            if !self.is_clear(place) {
                continue;
            }
            let seen = self.subjects_seen_from(place);
            for _ in 0..DIRECTIONS {
                let way = heading(random.within(SPREAD_RADIANS)).rotate((middle - place).normalize_or(Point::X));
                let score = self.score(place, way, &seen);
                if best.is_none_or(|best| score > best.0) {
                    best = Some((score, place, way));
                }
            }
        }
        let (_, place, way) = best?;
        let height = random.between(EYE_HEIGHTS_M[0], EYE_HEIGHTS_M[1]);
        let eye = place.extend(self.level + height);
        let target: DVec3 = eye + way.extend(self.slope(height, self.depth(place, way)));
        Some(Camera { fov: self.fov, ..Camera::looking_at(eye, target) })
    }

    fn is_clear(&self, place: Point) -> bool {
        self.room.outline.contains(place)
            && !self.room.outline.has_edge_within(place, CLEARANCE_M)
            && self.obstacles.iter().all(|outline| ring::signed_distance(outline, place) > CLEARANCE_M)
    }

    fn depth(&self, place: Point, way: Point) -> f64 {
        let end = place + way * DEPTHS_M[1];
        DEPTHS_M[1] * self.screens.iter().filter_map(|&(a, b)| line::crossing(place, end, a, b)).fold(1.0, f64::min)
    }

    /// The direction of each, and its worth from there.
    fn subjects_seen_from(&self, place: Point) -> Vec<(Point, f64)> {
        let mut seen = Vec::new();
        for &(subject, worth) in &self.subjects {
            let (way, distance) = (subject - place).normalize_and_length();
            if distance < DEPTHS_M[1] && self.depth(place, way) >= distance {
                // What is at the camera's feet is under the picture.
                seen.push((way, worth * (distance / DEPTHS_M[0] - 0.4).clamp(0.0, 1.0)));
            }
        }
        seen
    }

    fn score(&self, place: Point, way: Point, seen: &[(Point, f64)]) -> f64 {
        const COST_OF_A_NEAR_METRE: f64 = 1.5;
        let ray = |i: u32| heading(self.half_angle * (2.0 * f64::from(i) / f64::from(RAYS - 1) - 1.0)).rotate(way);
        let depths = (0..RAYS).map(|i| self.depth(place, ray(i)));
        let openness: f64 = depths.map(|it| libm::log(it) - COST_OF_A_NEAR_METRE * (DEPTHS_M[0] - it).max(0.0)).sum();
        let least_cosine = libm::cos(0.85 * self.half_angle);
        let worth: f64 = seen.iter().filter(|(towards, _)| towards.dot(way) > least_cosine).map(|it| it.1).sum();
        openness / f64::from(RAYS) + libm::log(1.0 + worth)
    }

    /// Down in a small room, whose furniture would be under the picture, and up in a high one.
    fn slope(&self, eye_height: f64, depth: f64) -> f64 {
        const SLOPES: [f64; 2] = [-0.32, 0.2];
        let aim = 0.3 * (self.room.ceiling - self.level);
        ((aim - eye_height) / depth).clamp(SLOPES[0], SLOPES[1])
    }
}

fn point_in(&[a, b, c]: &[Point; 3], random: &mut Random) -> Point {
    let (along, across) = (random.unit().sqrt(), random.unit());
    a.lerp(b.lerp(c, across), along)
}
