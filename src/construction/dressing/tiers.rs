//! A square on a hillside: tiers of level platforms along the contours, with ramps of the square's own paving between.

use super::park::FLOWERS;
use super::room::{FLAGSTONES, MASONRY, Room};
use super::shapes::{Barrier, Facing};
use super::square::CANVASES;
use crate::config::Pattern;
use crate::construction::ground::LAWN;
use crate::construction::{Fixture, Prop};
use crate::geom::boolean::{self, Corner, rings};
use crate::geom::{Bounds, Point, Polygon, line, ring};
use crate::mesh::Colour;
use glam::DVec3;

/// From one platform to the next, along the contours and up the slope.
pub const PITCH_M: Point = Point::new(18.5, 9.6);
const RAMP_WIDTH_M: f64 = 3.3;
/// As rise over run. A gentler square is left to slope.
const GENTLEST: f64 = 0.1;
/// Platforms stay this far inside the square, and this near its middle.
const INSET_M: f64 = 3.6;
const REACH_M: f64 = 80.0;
const SMALLEST_M2: f64 = 30.0;
/// The ground under a platform falls by between these heights.
const FALL_M: [f64; 2] = [0.35, 4.5];
/// A longer drop has a parapet, which is this thick and this high.
const SAFE_DROP_M: f64 = 0.9;
const PARAPET_M: [f64; 2] = [0.3, 0.75];
const COPING: Facing = Facing::structure(Pattern::Plaster.in_colour(Colour(0xC6BEAC)));

#[derive(Debug, Clone)]
pub struct Platform {
    pub outline: Polygon,
    pub level: f64,
}

/// How the ground rises around the middle of a square, as rise over run.
pub fn gradient(room: &Room, middle: Point) -> Point {
    let reach = (0.8 * room.core.edge_distance(middle)).clamp(0.5, 15.0);
    let rise = |way: Point| (room.ground(middle + way * reach) - room.ground(middle - way * reach)) / (2.0 * reach);
    Point::new(rise(Point::X), rise(Point::Y))
}

/// Builds the walls of its platforms if a square is steep, with one about `middle`. Returns the way that they run.
pub fn raise(room: &mut Room, middle: Point) -> Option<Point> {
    let uphill = gradient(room, middle);
    if uphill.length() < GENTLEST || room.core.edge_distance(middle) < INSET_M + PITCH_M.y / 2.0 {
        return None;
    }
    let axis = -uphill.normalize().perp();
    let field = boolean::offset(std::slice::from_ref(room.core), -INSET_M, Corner::Sharp);
    let (reach, mut platforms) = (REACH_M / PITCH_M, Vec::new());
    for site in (Bounds { min: -reach, max: reach }).cells(1.0) {
        let centre = middle + axis.rotate(site.as_dvec2() * PITCH_M);
        let whole = ring::rectangle(centre, PITCH_M - Point::X * RAMP_WIDTH_M, axis);
        for outline in boolean::intersection([whole], rings(&field)).into_iter().filter(|it| it.area() > SMALLEST_M2) {
            let mut samples = line::densify(&ring::closed(&outline.outer), 2.0);
            samples.push(outline.inner_point());
            let [low, high] = room.relief(&samples);
            if (FALL_M[0]..FALL_M[1]).contains(&(high - low)) {
                let platform = Platform { outline, level: high + 0.03 };
                build_walls(room, &platform, low - 0.6);
                platforms.push(platform);
            }
        }
    }
    room.space.pads.extend(platforms.iter().map(|platform| platform.outline.outer.clone()));
    room.platforms = platforms;
    Some(axis)
}

fn build_walls(room: &mut Room, platform: &Platform, bottom: f64) {
    let [thickness, height] = PARAPET_M;
    for (from, to) in ring::edges(&platform.outline.outer) {
        room.space.dressing.add_wall([from, to].map(|end| end.extend(platform.level)), bottom, MASONRY);
        room.claim([from, to], 0.0);
        // Where it comes level with a ramp, it is open.
        let points = line::densify(&[from, to], 1.0);
        let is_high = |point: &&Point| platform.level - room.ground(**point) > SAFE_DROP_M;
        let (Some(&a), Some(&b)) = (points.iter().find(is_high), points.iter().rfind(is_high)) else { continue };
        let Some(along) = (b - a).try_normalize() else { continue };
        let inward = along.perp() * thickness;
        let heights = [platform.level, platform.level + height];
        room.space.dressing.add_block(&[a, b, b + inward, a + inward], heights, MASONRY, COPING);
        let ends: [DVec3; 2] = [a, b].map(|end| (end + inward / 2.0).extend(platform.level));
        room.space.dressing.barriers.push(Barrier { ends, height });
    }
}

/// Makes a café or a garden of each platform that is still empty, and lays all their floors.
pub fn finish(room: &mut Room, axis: Point) {
    for Platform { outline, level } in room.platforms.clone() {
        let middle = outline.inner_point();
        let mut random = room.seed.named("platform").at(middle.floor().as_ivec2()).stream();
        let is_empty = !room.space.dressing.props.iter().any(|prop| outline.contains(prop.at.truncate()));
        let (is_garden, canvas) = (is_empty && random.chance(0.65), random.pick(&CANVASES));
        let spot = |along: f64, left: f64| middle + axis.rotate(Point::new(along, left));
        if is_garden {
            for along in [-4.6, 4.6] {
                room.put(room.garden_tree(spot(along, 0.5), random.between(0.7, 0.95)), 0.8);
            }
            room.put(room.fixture(Fixture::RoundBed, spot(0.0, 1.0), axis, random.pick(&FLOWERS)), 0.3);
            room.put(room.prop(Prop::Bench, spot(0.0, -2.8), -axis.perp()), 0.4);
        } else if is_empty {
            for (along, left) in [(-5.0, -1.9), (-1.7, -1.9), (1.7, -1.9), (5.0, -1.9), (-3.3, 1.6), (3.3, 1.6)] {
                room.put(room.fixture(Fixture::Parasol, spot(along, left), axis, canvas), 0.6);
            }
        }
        let facing = Facing { grain: axis, ..if is_garden { Facing::ground(LAWN) } else { FLAGSTONES } };
        for triangle in outline.triangles() {
            room.space.dressing.add_floor(&triangle.map(|corner| corner.extend(level)), facing);
        }
    }
}
