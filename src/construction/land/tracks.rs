//! Rails and sleepers, and the embankments and viaducts that carry them.

use super::BALLAST;
use crate::city::KERB_HEIGHT_M;
use crate::city::land::{Cover, Track};
use crate::config::Pattern;
use crate::construction::dressing::Barrier;
use crate::construction::ground::PAINT_LIFT_M;
use crate::construction::pattern::glossy;
use crate::construction::{Areas, Constructor, Detail, Meshes};
use crate::geom::{Bounds, Point, line, ring};
use crate::mesh::{Class, Colour, Finish, MeshBuilder};
use glam::DVec3;

const HALF_GAUGE_M: f64 = 0.75;
const RAIL_M: [f64; 2] = [0.075, 0.17];
const SLEEPER_M: Point = Point::new(0.26, 2.5);
const SLEEPER_PITCH_M: f64 = 0.66;
const DECK_DEPTH_M: f64 = 1.1;
const PARAPET_M: [f64; 2] = [0.25, 0.7];
const PIER_M: Point = Point::new(1.3, 3.2);
const STEEL: Finish = glossy(0xB9BBBE, 180, 0).metallic();
const RUST: Finish = Pattern::Plaster.in_colour(Colour(0x54402F));
const SLEEPER: Finish = Pattern::Plaster.in_colour(Colour(0x4B4038));
const MASONRY: Finish = Pattern::Brick.in_colour(Colour(0x86604C));
const CONCRETE: Finish = Pattern::Concrete.in_colour(Colour(0xA39E94));

/// Whether any track's bed comes within `reach` of a point.
pub fn is_near(city: &Constructor, point: Point, reach: f64) -> bool {
    let reach = reach + Track::HALF_WIDTH_M;
    let mut near = city.plan.land.tracks.near(Bounds::around(point, reach));
    near.any(|track| line::closest_on_segment(track.ends[0], track.ends[1], point).distance(point) < reach)
}

fn owned<'a>(city: &'a Constructor, areas: &'a Areas) -> impl Iterator<Item = &'a Track> {
    let middle = |track: &Track| track.ends[0].midpoint(track.ends[1]);
    let is_in_town = move |track: &Track| track.is_bridge || areas.lift(middle(track)).is_some();
    city.plan.land.tracks.near(areas.cell).filter(move |track| areas.owns(middle(track)) && is_in_town(track))
}

pub fn build(city: &Constructor, areas: &Areas, detail: Detail, meshes: &mut Meshes) {
    for track in owned(city, areas) {
        meshes.label(Class::Structure.object(0));
        if track.is_raised() {
            carry(city, track, &mut meshes.solid);
        }
        let length = track.ends[0].distance(track.ends[1]);
        let pieces = if detail == Detail::Near { (length / (2.0 * SLEEPER_PITCH_M)).round().max(1.0) } else { 1.0 };
        for i in 0..pieces as usize {
            lay_rails(city, areas, track, [i as f64 / pieces, (i + 1) as f64 / pieces], detail, meshes);
        }
    }
}

/// Between two shares of the way along. Off its ballast, as in a street, a track is only two lines.
fn lay_rails(
    city: &Constructor,
    areas: &Areas,
    track: &Track,
    [from, to]: [f64; 2],
    detail: Detail,
    meshes: &mut Meshes,
) {
    let middle = track.place(from.midpoint(to), 0.0).truncate();
    let kerb = if track.is_raised() { KERB_HEIGHT_M } else { areas.lift(middle).unwrap_or(KERB_HEIGHT_M) };
    let at = |share: f64, left: f64, up: f64| {
        let point = track.place(share, left);
        point.with_z(if track.is_raised() { point.z } else { city.height(point.truncate()) } + kerb + up)
    };
    let strip = |[from, to]: [f64; 2], [right, left]: [f64; 2], up: f64| {
        [at(from, right, up), at(to, right, up), at(to, left, up), at(from, left, up)]
    };
    let is_on_ballast = track.is_raised()
        || !track.is_tram && areas.parcels.iter().any(|it| it.cover == Cover::Ballast && it.holds(middle));
    let [width, height] = RAIL_M;
    for across in [-HALF_GAUGE_M, HALF_GAUGE_M].map(|side| [side - width / 2.0, side + width / 2.0]) {
        if detail != Detail::Near {
            meshes.paint.face(&strip([from, to], [across[0] - width, across[1] + width], 0.03), RUST);
        } else if is_on_ballast {
            let (top, foot) = (strip([from, to], across, height), strip([from, to], across, 0.0));
            meshes.solid.face(&top, STEEL);
            meshes.solid.face(&[foot[0], foot[1], top[1], top[0]], RUST);
            meshes.solid.face(&[foot[2], foot[3], top[3], top[2]], RUST);
        } else {
            meshes.paint.face(&strip([from, to], across, 3.0 * PAINT_LIFT_M), STEEL);
        }
    }
    if is_on_ballast && detail == Detail::Near {
        let half = SLEEPER_M.x / 2.0 / track.ends[0].distance(track.ends[1]);
        for share in [0.25, 0.75].map(|part| from + (to - from) * part) {
            meshes
                .paint
                .face(&strip([share - half, share + half], [-SLEEPER_M.y / 2.0, SLEEPER_M.y / 2.0], 0.03), SLEEPER);
        }
    }
}

/// Whether no other raised track lies along one side, which is −1 for the right and 1 for the left.
fn is_outermost(city: &Constructor, track: &Track, side: f64) -> bool {
    let (own, beyond) = (track.place(0.5, 0.0), track.place(0.5, side * (Track::HALF_WIDTH_M + 0.3)).truncate());
    !city.plan.land.tracks.near(Bounds::around(beyond, Track::HALF_WIDTH_M)).any(|other| {
        let is_level = (other.place(0.5, 0.0).z - own.z).abs() < 1.0;
        is_level
            && line::closest_on_segment(other.ends[0], other.ends[1], beyond).distance(beyond) < Track::HALF_WIDTH_M
    })
}

/// The bed of a raised track, with a deck and a pier under it, or else walls.
fn carry(city: &Constructor, track: &Track, mesh: &mut MeshBuilder) {
    const FOOTING_M: f64 = 1.0;
    let at = |share: f64, left: f64, up: f64| track.place(share, left) + DVec3::Z * (KERB_HEIGHT_M + up);
    let half = Track::HALF_WIDTH_M;
    let finish = if track.is_bridge { CONCRETE } else { MASONRY };
    let foot = |end: usize, left: f64| {
        at(end as f64, left, -if track.is_bridge { DECK_DEPTH_M } else { track.lifts[end] + FOOTING_M })
    };
    // Ballast is alike everywhere, so beds that overlap show no seam if they share their texture.
    let bed = [at(0.0, -half, 0.0), at(1.0, -half, 0.0), at(1.0, half, 0.0), at(0.0, half, 0.0)];
    let origin = (track.ends[0] / 16.0).floor() * 16.0;
    mesh.fan(bed.map(|corner| (corner, DVec3::Z, corner.truncate() - origin)), BALLAST);
    for (side, [first, last]) in [(-1.0, [0, 1]), (1.0, [1, 0])] {
        let parapet = if is_outermost(city, track, side) {
            PARAPET_M[1].min(track.lifts[0] + f64::from(track.is_bridge))
        } else {
            0.0
        };
        let along = |left: f64, up: f64| [first, last].map(|end| at(end as f64, side * left, up));
        let ([a, b], [c, d], [e, f]) =
            (along(half, parapet), along(half - PARAPET_M[0], parapet), along(half - PARAPET_M[0], 0.0));
        mesh.face(&[foot(first, side * half), foot(last, side * half), b, a], finish);
        if parapet > 0.0 {
            mesh.face(&[a, b, d, c], CONCRETE);
            mesh.face(&[c, d, f, e], finish);
        }
    }
    if track.is_bridge {
        mesh.face(&[foot(0, half), foot(1, half), foot(1, -half), foot(0, -half)], CONCRETE);
    } else {
        for (end, right) in [(0, half), (1, -half)] {
            mesh.face(
                &[foot(end, right), foot(end, -right), at(end as f64, -right, -0.05), at(end as f64, right, -0.05)],
                MASONRY,
            );
        }
    }
    if let Some(outline) = pier(track) {
        let ground = city.plan.terrain().ground(track.ends[0], 1.0).height.min(track.ground[0]);
        mesh.prism(&outline, [ground - 2.0 * FOOTING_M, at(0.0, 0.0, -DECK_DEPTH_M / 2.0).z], CONCRETE);
    }
}

fn pier(track: &Track) -> Option<Vec<Point>> {
    (track.is_bridge && track.has_pier)
        .then(|| ring::rectangle(track.ends[0], PIER_M, -track.lefts[0].normalize().perp()))
}

/// The sides of embankments and piers.
pub fn walls(city: &Constructor, areas: &Areas) -> Vec<Barrier> {
    /// A walker steps over a lower bank.
    const LOWEST_M: f64 = 0.5;
    let mut walls = Vec::new();
    for track in owned(city, areas).filter(|track| track.lifts[0] > LOWEST_M) {
        let half = Track::HALF_WIDTH_M;
        let bank = || {
            [(0.0, -half), (1.0, -half), (1.0, half), (0.0, half)]
                .map(|(share, left)| track.place(share, left).truncate())
        };
        let outline = if track.is_bridge { pier(track).unwrap_or_default() } else { bank().to_vec() };
        let wall = |(a, b): (Point, Point)| Barrier {
            ends: [a, b].map(|end| end.extend(track.ground[0])),
            height: track.lifts[0],
        };
        walls.extend(ring::edges(&outline).map(wall));
    }
    walls
}
