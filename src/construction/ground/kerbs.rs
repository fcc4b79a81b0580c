//! The lines of stone in a street: kerbs and their ramps, gutters, and the bands that frame a pedestrian street.

use super::courses::Course;
use super::{PAINT_LIFT_M, Paving};
use crate::city::KERB_HEIGHT_M;
use crate::config::{Gutters, Pattern};
use crate::construction::drape::{Chart, Drape};
use crate::construction::{Areas, Meshes};
use crate::geom::{Bounds, Point, boolean, line, ring};
use crate::mesh::{Class, Colour, Finish, MeshBuilder};
use glam::DVec3;

pub const KERB_WIDTH_M: f64 = 0.2;
const KERB_TOP_M: f64 = KERB_HEIGHT_M + 0.008;
/// Two courses of setts.
const GUTTER_WIDTH_M: f64 = 4.0 / 14.0;
const RAMP: Finish = Pattern::Setts.in_colour(Colour(0xB3A48A));

/// Concrete is cast in bays of 2 m. As a kerb or a band, it is cut to stones of 1 m.
fn in_stones(mut finish: Finish) -> Finish {
    if finish.detail[0] == Pattern::Concrete as u8 {
        finish.detail[1] *= 2;
    }
    finish
}

/// One side of a straight piece of a street.
struct Kerb {
    ends: [Point; 2],
    stone: Finish,
    gutter: Option<Finish>,
}

fn kerbs_of(course: &Course) -> impl Iterator<Item = Kerb> {
    [(course.sides[0], -1.0), (course.sides[1], 1.0)].into_iter().flat_map(move |(own, side)| {
        let gutter = Pattern::Setts.in_colour(own.kerb.colour.mixed(course.surface.colour, 0.4).shaded(0.85));
        let gutter = (course.gutters == Gutters::Kerbs).then_some(gutter);
        let edge = line::shifted(&course.line, side * course.half_width);
        (1..edge.len()).map(move |i| Kerb { ends: [edge[i - 1], edge[i]], stone: in_stones(own.kerb), gutter })
    })
}

pub fn build(paving: &Paving, areas: &Areas, drape: &Drape, meshes: &mut Meshes) {
    let kerbs = paving.courses.iter().filter(|it| it.carries_cars).flat_map(kerbs_of);
    let kerbs: Vec<Kerb> = kerbs.filter(|kerb| Bounds::of(&kerb.ends).meets(areas.cell.grown(40.0))).collect();
    let nearest = |point: Point| {
        let distance =
            |kerb: &Kerb| line::closest_on_segment(kerb.ends[0], kerb.ends[1], point).distance_squared(point);
        kerbs.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)))
    };
    (meshes.solid.object, meshes.paint.object) = (Class::Sidewalk.object(0), Class::Road.object(0));
    for outline in boolean::rings(&areas.asphalt) {
        let axis = |a: Point, b: Point| (b - a).normalize_or_zero();
        let closing = (axis(outline[outline.len() - 1], outline[0]) + axis(outline[0], outline[1])).try_normalize();
        for mut chart in Chart::along(&ring::closed(outline), [closing; 2], 0.0) {
            let [a, b] = chart.ends();
            if !Bounds::of(&[a, b]).meets(areas.cell.grown(1.0)) {
                continue;
            }
            let Some(kerb) = nearest(a.midpoint(b)) else { continue };
            let is_ramp = areas.ramps.iter().any(|ramp| ring::signed_distance(ramp, a.midpoint(b)) < 0.01);
            if let Some(gutter) = kerb.gutter.filter(|_| !is_ramp) {
                let outline = chart.outline([0.0, GUTTER_WIDTH_M], 0.0);
                drape.charted(chart).fill_convex(&outline, PAINT_LIFT_M / 2.0, gutter, &mut meshes.paint);
            }
            // The stone lies within one course of its pattern.
            chart.baseline = -KERB_WIDTH_M - 0.04;
            face(chart, kerb.stone, drape, &mut meshes.solid);
            let top = chart.outline([-KERB_WIDTH_M, 0.0], 0.0);
            drape.charted(chart).fill_convex(&top, KERB_TOP_M, kerb.stone, &mut meshes.solid);
        }
    }
    for ramp in areas.ramps.iter().filter(|ramp| areas.owns(ramp[0])) {
        let corner = |i: usize| ramp[i].extend(drape.height(ramp[i]) + [PAINT_LIFT_M, KERB_TOP_M][i / 2]);
        let colour = nearest(ramp[0]).map_or(RAMP.colour, |kerb| kerb.stone.colour.mixed(RAMP.colour, 0.4));
        meshes.solid.face(&[0, 1, 2, 3].map(corner), Finish { colour, ..RAMP });
    }
}

/// A kerb's face, whose joints are those of its top. It is grimy at its foot, and shaded as if its edge were worn round.
fn face(chart: Chart, stone: Finish, drape: &Drape, mesh: &mut MeshBuilder) {
    const FOOT_M: f64 = -0.05;
    const LEAN_AT_TOP: f64 = 0.6;
    let [a, b] = chart.ends();
    let outward = (b - a).normalize_or_zero().perp();
    for [from, to] in drape.pieces(b, a) {
        let corner = |(foot, height): (DVec3, f64)| {
            let (uv, lean) = (chart.uv(foot.truncate()), LEAN_AT_TOP * (height / KERB_TOP_M).max(0.0));
            (foot + DVec3::Z * height, outward.extend(lean).normalize(), uv + Point::Y * (KERB_TOP_M - height))
        };
        let corners = [(from, FOOT_M), (to, FOOT_M), (to, KERB_TOP_M), (from, KERB_TOP_M)].map(corner);
        mesh.with_vertices_changed(
            |mesh| mesh.fan(corners, stone),
            |_, vertex| {
                if vertex.normal[2] == 0 {
                    vertex.colour = stone.colour.shaded(0.5).with_alpha(stone.openness);
                }
            },
        );
    }
}

/// The drain down the middle of a street, and a pedestrian street's frame of stone.
pub fn inlay(course: &Course, middle: &[Point], drape: &Drape, meshes: &mut Meshes) {
    const DRAIN_M: f64 = 0.5;
    const BAND_M: f64 = 0.3;
    const PANEL_M: f64 = 7.0;
    let (stone, half) = (in_stones(course.sides[0].kerb), course.half_of_walk());
    let lift = PAINT_LIFT_M / 2.0 + if course.carries_cars { 0.0 } else { KERB_HEIGHT_M };
    let mesh = &mut meshes.paint;
    mesh.object = if course.carries_cars { Class::Road } else { Class::Sidewalk }.object(0);
    if course.gutters == Gutters::Middle {
        drape.band(middle, [-DRAIN_M / 2.0, DRAIN_M / 2.0], lift + PAINT_LIFT_M / 2.0, stone.shaded(0.84), mesh);
    }
    if course.carries_cars {
        return;
    }
    let stone = stone.shaded(0.76);
    for across in [[-half, BAND_M - half], [half - BAND_M, half]] {
        drape.band(middle, across, lift, stone, mesh);
    }
    let length = line::length(middle) - BAND_M;
    let panels = (length / PANEL_M).round().max(1.0);
    for panel in 0..=panels as u32 {
        let (point, direction) = line::walk(middle, BAND_M / 2.0 + length * f64::from(panel) / panels);
        let rung = [-1.0, 1.0].map(|side| point + direction.perp() * side * (half - BAND_M));
        drape.band(&rung, [-BAND_M / 2.0, BAND_M / 2.0], lift, stone, mesh);
    }
}
