//! A flight's steps, and what follows them up the walls.

use super::super::surfaces::Surfaces;
use super::datum::{Datum, grown, pipe, rectangle};
use super::decor::Tenure;
use super::mouldings::{DADO_M, lay_on};
use super::slabs::Ascent;
use super::walls::{Wall, nearest_wall};
use super::{Fitout, balustrade};
use crate::config::Pattern;
use crate::geom::{Point, convex, ring};
use crate::mesh::{Colour, Finish, MeshBuilder};
use crate::shell::{Enclosure, Occupancy, Tread};
use glam::DVec3;

/// From the inner corners of the steps down to the soffit.
const WAIST_M: f64 = 0.07;
const NOSING_M: f64 = 0.02;
const TREAD_THICKNESS_M: f64 = 0.035;
/// Above the line of the nosings.
const STRING_M: f64 = 0.1;
pub const HANDRAIL_M: f64 = 0.92;

/// A tread, with the height of the line of the nosings at each of its corners.
struct Step<'a> {
    tread: &'a Tread,
    pitch: Vec<f64>,
}

fn steps<'a>(ascent: &Ascent<'a>) -> Vec<Step<'a>> {
    const SAME_CORNER_M: f64 = 0.06;
    let (treads, width, rise) = (&ascent.flight.treads, ascent.flight.width, ascent.rise());
    let step = |(number, tread): (usize, &'a Tread)| {
        let is_landing = ring::signed_area(&tread.outline) > 0.6 * width * width;
        let is_under_next = |corner: Point| {
            let nosing = |next: &Tread| crate::geom::line::closest_on_segment(next.outline[0], next.outline[1], corner);
            treads.get(number + 1).is_none_or(|next| nosing(next).distance(corner) < SAME_CORNER_M)
        };
        let climb = |(i, &corner): (usize, &Point)| match i {
            _ if is_landing || i < 2 => 0.0,
            _ if is_under_next(corner) => rise,
            _ => rise / 2.0,
        };
        Step { tread, pitch: tread.outline.iter().enumerate().map(|it| tread.height + climb(it)).collect() }
    };
    treads.iter().enumerate().map(step).collect()
}

/// What the lower room has: all but what stands above the upper floor.
pub fn leave(fitout: &Fitout, ascent: &Ascent, walls: &[Wall], out: &mut Surfaces) {
    build_steps(fitout, ascent, out);
    balustrade::of_flight(&fitout.decor, ascent, false, out);
    for slope in slopes(ascent, walls) {
        slope.string(fitout, walls, ascent.rise(), &mut out.main);
        slope.dado(fitout, walls, [0.0, ascent.levels[1] - ascent.levels[0]], &mut out.main);
        if fitout.decor.tenure != Tenure::Home || ascent.flight.rails.is_empty() {
            slope.handrail(fitout, walls, out);
        }
    }
    if ascent.rooms.iter().any(|room| room.enclosure != Enclosure::OpenAir) {
        ascent.line_well(fitout, &mut out.main);
    }
}

/// What the upper room has.
pub fn reach(fitout: &Fitout, ascent: &Ascent, walls: &[Wall], out: &mut Surfaces) {
    balustrade::of_flight(&fitout.decor, ascent, true, out);
    slopes(ascent, walls).iter().for_each(|slope| slope.dado(fitout, walls, [0.0, fitout.height()], &mut out.main));
}

fn build_steps(fitout: &Fitout, ascent: &Ascent, out: &mut Surfaces) {
    let (decor, rise) = (&fitout.decor, ascent.rise());
    let is_timber = decor.tenure == Tenure::Home;
    let stone = match fitout.site.interior.brief.occupancy {
        Occupancy::Civic => Pattern::Concrete.in_colour(Colour(0xB0A692)),
        _ => Pattern::Terrazzo.in_colour(Colour(0xB4AEA2)),
    };
    let [going, riser, string] = if is_timber {
        [decor.timber, decor.woodwork, decor.woodwork]
    } else {
        [stone, stone.shaded(0.85), decor.ceiling]
    };
    let has_runner = is_timber && decor.seed.named("runner").chance(0.5);
    let runner =
        Pattern::Carpet.in_colour(super::decor::colour(&fitout.site.building.style.interiors.curtains, decor.seed));
    for Step { tread, pitch } in steps(ascent) {
        let (outline, height) = (&tread.outline, tread.height);
        let under = |i: usize| outline[i].extend((pitch[i] - rise - WAIST_M).max(ascent.levels[0]));
        for i in 0..outline.len() {
            let next = (i + 1) % outline.len();
            let is_hidden = pitch[i].min(pitch[next]) > height + 0.75 * rise;
            if !is_hidden {
                let corners = [under(i), under(next), outline[next].extend(height), outline[i].extend(height)];
                out.main.face(&corners, if i == 0 { riser } else { string });
            } else if height + 1.5 * rise > ascent.levels[1] {
                // The last riser covers the edge of the slab.
                let (back, length) =
                    (Datum::new(outline[i], outline[next], height), outline[i].distance(outline[next]));
                back.face(&rectangle([0.0, length], [0.0, rise]), DADO_M, riser, &mut out.main);
                let nosing = rectangle([0.0, length], [rise - TREAD_THICKNESS_M, rise + 0.001]);
                back.board(&nosing, [-0.01, NOSING_M], going, &mut out.fine);
            }
        }
        for i in 2..outline.len() {
            out.main.face(&[under(0), under(i), under(i - 1)], decor.ceiling);
        }
        board(tread, going, out);
        if has_runner && outline.len() == 4 && pitch[2].min(pitch[3]) > height {
            lay_runner(tread, rise, runner, &mut out.main);
        }
    }
}

/// It overhangs its riser and its string.
fn board(tread: &Tread, finish: Finish, out: &mut Surfaces) {
    let (outline, height) = (grown(&tread.outline, NOSING_M), tread.height);
    let nosing = Datum::new(outline[0], outline[1], 0.0);
    let top: Vec<DVec3> = outline.iter().map(|corner| corner.extend(height)).collect();
    out.main.with_vertices_changed(
        |mesh| mesh.face(&top, finish),
        |at, vertex| vertex.uv = (nosing.local(at.truncate()) + height.fract()).as_vec2().into(),
    );
    let heights = [height - TREAD_THICKNESS_M, height];
    ring::edges(&outline).for_each(|(start, end)| out.fine.wall(start, end, heights, finish));
    out.fine.face(&top.iter().rev().map(|corner| corner.with_z(heights[0])).collect::<Vec<_>>(), finish.shaded(0.7));
}

/// A strip of carpet up the middle of a riser, over its nosing and across its tread.
fn lay_runner(tread: &Tread, rise: f64, carpet: Finish, mesh: &mut MeshBuilder) {
    const PILE_M: f64 = 0.006;
    const BARE_SHARE: f64 = 0.17;
    let (corners, top) = (&tread.outline, tread.height + PILE_M);
    let ahead = (corners[1] - corners[0]).normalize().perp();
    let [left, right] = [BARE_SHARE, 1.0 - BARE_SHARE].map(|share| {
        let (front, back) = (corners[0].lerp(corners[1], share), corners[3].lerp(corners[2], share));
        let edge = front - ahead * (NOSING_M + PILE_M);
        let foot = (front - ahead * PILE_M).extend(top - rise);
        [foot, edge.extend(top - TREAD_THICKNESS_M - PILE_M), edge.extend(top), back.extend(top)]
    });
    for i in 0..3 {
        mesh.face(&[left[i], right[i], right[i + 1], left[i + 1]], if i == 0 { carpet.shaded(0.8) } else { carpet });
    }
}

/// A straight part of the line of the nosings, on one of a room's walls.
struct Slope {
    wall: usize,
    /// From left to right on the wall's datum.
    ends: [Point; 2],
}

fn slopes(ascent: &Ascent, walls: &[Wall]) -> Vec<Slope> {
    const REACH_M: f64 = 0.08;
    const JOIN_M: f64 = 0.01;
    let mut slopes: Vec<Slope> = Vec::new();
    for Step { tread, pitch } in steps(ascent) {
        for (i, (start, end)) in ring::edges(&tread.outline).enumerate().skip(1) {
            let along = (end - start).normalize_or_zero();
            let Some(wall) = nearest_wall(walls, start.midpoint(end), along, REACH_M) else { continue };
            let datum = walls[wall].datum;
            let ends = [(start, pitch[i]), (end, pitch[(i + 1) % pitch.len()])]
                .map(|(corner, height)| datum.local(corner).with_y(height - datum.origin.z));
            let gradient = |[left, right]: [Point; 2]| (right - left).normalize_or_zero();
            let in_line = |it: &&mut Slope| it.wall == wall && gradient(it.ends).dot(gradient(ends)) > 0.999;
            match slopes.iter_mut().rfind(in_line) {
                Some(slope) if slope.ends[1].distance(ends[0]) < JOIN_M => slope.ends[1] = ends[1],
                Some(slope) if slope.ends[0].distance(ends[1]) < JOIN_M => slope.ends[0] = ends[0],
                _ => slopes.push(Slope { wall, ends }),
            }
        }
    }
    slopes
}

impl Slope {
    /// From some way under it to some way over it.
    fn band(&self, [under, over]: [f64; 2]) -> Vec<Point> {
        let [left, right] = self.ends;
        vec![left - Point::Y * under, right - Point::Y * under, right + Point::Y * over, left + Point::Y * over]
    }

    /// The part of the dado that lies between two heights. Each of the flight's rooms has its own.
    fn dado(&self, fitout: &Fitout, walls: &[Wall], [bottom, top]: [f64; 2], mesh: &mut MeshBuilder) {
        let Some(dado) = fitout.decor.dado else { return };
        let edge = dado.finish.shaded(0.8);
        for (heights, out, finish) in
            [([0.2, dado.height], DADO_M, dado.finish), ([0.035 - dado.height, dado.height], 2.0 * DADO_M, edge)]
        {
            let shape = convex::keep_positive(&self.band(heights), |corner| corner.y - bottom);
            lay_on(&walls[self.wall], convex::keep_positive(&shape, |corner| top - corner.y), out, finish, mesh);
        }
    }

    /// The skirting board that climbs with the steps.
    fn string(&self, fitout: &Fitout, walls: &[Wall], rise: f64, mesh: &mut MeshBuilder) {
        let shape = convex::keep_positive(&self.band([rise, STRING_M]), |corner| corner.y);
        walls[self.wall].datum.board(&shape, [0.0, 4.0 * DADO_M], fitout.decor.woodwork, mesh);
    }

    fn handrail(&self, fitout: &Fitout, walls: &[Wall], out: &mut Surfaces) {
        const CLEAR_M: f64 = 0.065;
        const RADIUS_M: f64 = 0.021;
        const SHORTEST_RISE_M: f64 = 0.5;
        if (self.ends[1].y - self.ends[0].y).abs() < SHORTEST_RISE_M {
            return;
        }
        let at = |share: f64, out: f64| {
            let place = self.ends[0].lerp(self.ends[1], share);
            walls[self.wall].datum.at(place.x, out, place.y + HANDRAIL_M - RADIUS_M)
        };
        let path = [at(0.0, 0.0), at(0.015, CLEAR_M), at(0.985, CLEAR_M), at(1.0, 0.0)];
        pipe(&path, RADIUS_M, 6, fitout.decor.timber, &mut out.fine);
        for share in [0.25, 0.75] {
            out.fine.rod(
                (at(share, 0.0) - DVec3::Z * 0.06, 0.008),
                (at(share, CLEAR_M), 0.008),
                3,
                fitout.decor.handles,
            );
        }
    }
}
