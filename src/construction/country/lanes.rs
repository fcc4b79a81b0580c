//! The paving of lanes and farmyards, their shoulders and bridges, and where a lane crosses a sidewalk.

use super::vernacular::Vernacular;
use super::{Patch, ground_face};
use crate::city::VERGE_WIDTH_M;
use crate::config::{Pair, Pattern};
use crate::construction::Detail;
use crate::countryside::{Countryside, Lane, LaneKind, MOUTH_LIFT_M, PARAPET_HEIGHT_M, SHOULDER, Span, Station};
use crate::geom::{Point, ring, smoothstep};
use crate::mesh::{Class, Colour, Finish, MeshBuilder};
use glam::DVec3;

const ASPHALT: Finish = Pattern::Asphalt.in_colour(Colour(0x5C5C5E));
const WORN_ASPHALT: Finish = Pattern::Asphalt.in_colour(Colour(0x747270));
const GRAVEL: Finish = Pattern::Gravel.in_colour(Colour(0xB0A184));
const GRIT: Finish = Pattern::Gravel.in_colour(Colour(0x8C846A));
const TURF: Finish = Pattern::Lawn.in_colour(Colour(0x66873C));
const MASONRY: Finish = Pattern::Ashlar.in_colour(Colour(0x948B7C));
const PARAPET_THICKNESS_M: f64 = 0.4;
/// On land with columns this wide, lanes have no shoulders and drives are left out.
const SHOULDERS_END_AT_M: f64 = 16.0;
const DECK_DEPTH_M: f64 = 0.7;
/// Of the grass between a track's ruts.
const HALF_RIDGE_M: f64 = 0.32;

pub fn pave(patch: &Patch, mesh: &mut MeshBuilder) {
    for span in patch.locality.spans.iter().filter(|span| patch.area.owns(span.line()[0])) {
        if span.kind != LaneKind::Drive || patch.column_width < SHOULDERS_END_AT_M {
            lay_span(span, &patch.city.vernacular(span.district), patch, mesh);
        }
    }
    mesh.object = Class::Ground.object(0);
    for homestead in patch.locality.homesteads.iter().filter(|it| patch.area.owns(it.centre)) {
        let Some(yard) = &homestead.yard else { continue };
        let top = |i: usize| laid_over(yard[i].extend(homestead.level + 0.01), patch);
        let sidewalk = patch.city.vernacular(homestead.district()).sidewalk.finish();
        ground_face([0, 1, 2, 3].map(top), patch.area.min, if homestead.is_farm() { GRAVEL } else { sidewalk }, mesh);
        if !patch.is_coarse() {
            let heights = [homestead.level - 2.0, homestead.level + 0.01];
            ring::edges(yard).for_each(|(a, b)| mesh.wall(a, b, heights, MASONRY));
        }
    }
    mesh.object = Class::Road.object(0);
    let Some(country) = patch.city.country.as_ref().filter(|_| !patch.is_coarse()) else { return };
    for lane in country.mouths_near(patch.area).into_iter().filter(|it| patch.area.owns(it.stations[0].at.truncate())) {
        cross_sidewalk(lane, country, patch, mesh);
    }
}

fn surfacing(kind: LaneKind, style: &Vernacular) -> Finish {
    match kind {
        LaneKind::Street => style.street.finish(),
        LaneKind::Road => ASPHALT,
        LaneKind::Byway => WORN_ASPHALT,
        LaneKind::Track | LaneKind::Drive => GRAVEL,
    }
}

/// Raised, where coarse land would hide it.
fn laid_over(point: DVec3, patch: &Patch) -> DVec3 {
    if !patch.is_coarse() {
        return point;
    }
    point.with_z(point.z.max((patch.ground)(point.truncate()) + 0.04 * patch.column_width))
}

fn lay_span(span: &Span, style: &Vernacular, patch: &Patch, mesh: &mut MeshBuilder) {
    let strip = |[inner, outer]: [[DVec3; 2]; 2], finish: Finish, mesh: &mut MeshBuilder| {
        ground_face([inner[0], inner[1], outer[1], outer[0]], patch.area.min, finish, mesh);
    };
    let edge = |side: f64| span.ends.map(|end| laid_over(end.beside(side * end.half_width), patch));
    let (edges, paving) = ([edge(1.0), edge(-1.0)], surfacing(span.kind, style));
    mesh.object = Class::Road.object(0);
    if span.kind == LaneKind::Track && patch.detail == Detail::Near && span.ends[0].tilt == 0.0 && !span.is_bridge() {
        let ridge = [1.0, -1.0].map(|side| span.ends.map(|end| end.beside(side * HALF_RIDGE_M)));
        strip([edges[0], ridge[0]], paving, mesh);
        strip(ridge, TURF, mesh);
        strip([ridge[1], edges[1]], paving, mesh);
    } else if span.kind.footway_width() > 0.0 {
        let share = span.kind.footway_width() / (2.0 * span.kind.half_width());
        let kerbs = [share, 1.0 - share].map(|share| [0, 1].map(|end| edges[0][end].lerp(edges[1][end], share)));
        strip(kerbs, paving, mesh);
        mesh.object = Class::Sidewalk.object(0);
        strip([edges[0], kerbs[0]], style.sidewalk.finish(), mesh);
        strip([kerbs[1], edges[1]], style.sidewalk.finish(), mesh);
    } else {
        strip(edges, paving, mesh);
    }
    if span.is_bridge() {
        return bridge(span, patch, mesh);
    }
    if patch.column_width >= SHOULDERS_END_AT_M {
        return;
    }
    mesh.object = Class::Ground.object(0);
    for (edge, side) in edges.into_iter().zip([1.0, -1.0]) {
        let [top, brow, foot] =
            SHOULDER.map(|(out, down)| [0, 1].map(|end| edge[end] + (span.ends[end].left * side * out).extend(-down)));
        if patch.detail == Detail::Near {
            strip([top, brow], if paving == GRAVEL { TURF } else { GRIT }, mesh);
            strip([brow, foot], TURF, mesh);
        } else {
            strip([top, foot], TURF, mesh);
        }
    }
}

/// The foot of the middle of a bridge's wall, on the left for a `side` of 1 and on the right for −1.
pub fn parapet_line(span: &Span, side: f64) -> [DVec3; 2] {
    span.ends.map(|end| end.beside(side * (end.half_width + PARAPET_THICKNESS_M / 2.0)))
}

fn bridge(span: &Span, patch: &Patch, mesh: &mut MeshBuilder) {
    mesh.object = Class::Structure.object(0);
    let slab = |sides: [f64; 2], [bottom, top]: [f64; 2], mesh: &mut MeshBuilder| {
        let [from, to] = span.ends;
        let outline = [from.beside(sides[0]), to.beside(sides[0]), to.beside(sides[1]), from.beside(sides[1])];
        let [low, high] = [bottom, top].map(|height| outline.map(|corner| corner + DVec3::Z * height));
        mesh.face(&high, MASONRY);
        mesh.face(&[3, 2, 1, 0].map(|i| low[i]), MASONRY);
        (0..4).for_each(|i| mesh.face(&[low[i], low[(i + 1) % 4], high[(i + 1) % 4], high[i]], MASONRY));
    };
    let (inner, outer) = (span.ends[0].half_width, span.ends[0].half_width + PARAPET_THICKNESS_M);
    slab([inner, outer], [-DECK_DEPTH_M, PARAPET_HEIGHT_M], mesh);
    slab([-outer, -inner], [-DECK_DEPTH_M, PARAPET_HEIGHT_M], mesh);
    // Its first and last spans are abutments.
    let middle = span.ends[0].at.midpoint(span.ends[1].at);
    let depth = middle.z - (patch.ground)(middle.truncate()) + 3.0;
    let is_abutment = span.ends[0].is_bridge != span.ends[1].is_bridge;
    slab([-inner, inner], [if is_abutment { -depth } else { -DECK_DEPTH_M }, -0.05], mesh);
    if !is_abutment {
        let Station { at, left, .. } = span.ends[0];
        let pier = ring::rectangle(at.truncate(), Point::new(2.0 * outer + 0.5, 0.7), left);
        mesh.prism(&pier, [at.z - depth, at.z - DECK_DEPTH_M + 0.1], MASONRY);
    }
}

/// A ramp up the kerb, and paving over the sidewalk.
fn cross_sidewalk(lane: &Lane, country: &Countryside, patch: &Patch, mesh: &mut MeshBuilder) {
    const RAMP_M: f64 = 1.0;
    const SPLAY: f64 = 0.12;
    const IN_THE_STREET_M: f64 = 2.6;
    let (first, [rows, columns]) = (lane.stations[0], if patch.detail == Detail::Near { [14, 10] } else { [6, 4] });
    let half_width = first.half_width - lane.kind.footway_width();
    let paving = surfacing(lane.kind, &patch.city.vernacular(lane.district));
    let corner = |row: usize, column: usize| {
        let back = (VERGE_WIDTH_M + IN_THE_STREET_M) * row as f64 / rows as f64;
        let left = Pair(-1.0, 1.0).at(column as f64 / columns as f64) * (half_width + SPLAY * back);
        if row == 0 {
            return first.beside(left);
        }
        let point = first.beside(left).truncate() + first.left.perp() * back;
        let past_kerb = country.distance_from_town(point) + VERGE_WIDTH_M;
        let lift = Pair(-0.01, MOUTH_LIFT_M).at(smoothstep(-RAMP_M - 0.3, -0.2, past_kerb));
        point.extend(patch.city.plan.ground.grade.height(point) + lift)
    };
    for (row, column) in (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column))) {
        let corners = [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(back, left)| corner(row + back, column + left));
        ground_face(corners, patch.area.min, paving, mesh);
    }
}
