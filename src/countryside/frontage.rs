//! Houses along lanes and along the open side of the city's outermost streets: rows near a dense district, then
//! cottages, which thin out into the fields and gather again in a hamlet at the end of the road.

use super::homestead::Homestead;
use super::land::Land;
use super::lane::{LaneKind, Start, evenly_spaced};
use super::settlement::{LANE_VERGE_M, Settlement};
use crate::city::{KERB_HEIGHT_M, VERGE_WIDTH_M};
use crate::geom::{Point, smoothstep};

/// Cottages straggle on for this far beyond the fringe.
const RIBBON_M: f64 = 130.0;
/// A road's last stations are its hamlet.
const HAMLET_STATIONS: usize = 30;
/// The lengths that a row may have, in gaps between gates.
const ROW_GAPS: [usize; 4] = [8, 6, 4, 2];
/// A row has one floor level, so the street falls no more than this along it.
const FALL_ALONG_ROW_M: f64 = 1.3;

/// One side of a street or a lane: every few metres, a place for a gate, if there may be one.
type Frontage = Vec<Option<Start>>;

pub fn line_outskirts(settlement: &mut Settlement) {
    let land = settlement.land;
    for street in land.outskirts_index.near(settlement.territory.bounds()).into_iter().map(|i| &land.outskirts[i]) {
        if !street.class.carries_cars() || street.bridge {
            continue;
        }
        let points = evenly_spaced(&street.flat_points());
        for side in [1.0, -1.0] {
            let gate = |i: usize| {
                let along = points[(i + 1).min(points.len() - 1)] - points[i.saturating_sub(1)];
                let heading = along.normalize_or_zero().perp() * side;
                let near_edge = points[i] + heading * (street.width / 2.0 + VERGE_WIDTH_M);
                if settlement.territory.depth(near_edge) < 0.0 { None } else { gate_on_edge(land, near_edge, heading) }
            };
            let frontage: Frontage = (0..points.len()).map(gate).collect();
            build_along(settlement, &frontage, frontage.len());
        }
    }
}

pub fn line_lane(settlement: &mut Settlement, lane: usize) {
    let (kind, count) = (settlement.lanes[lane].kind, settlement.lanes[lane].stations.len());
    if kind == LaneKind::Track {
        return;
    }
    for side in [1.0, -1.0] {
        let frontage: Frontage = (1..count - 1).map(|i| Some(settlement.lanes[lane].turning(i, side))).collect();
        let hamlet = if kind == LaneKind::Road { HAMLET_STATIONS } else { 0 };
        build_along(settlement, &frontage, frontage.len().saturating_sub(hamlet));
    }
}

/// None unless the city's edge is here, and faces this way.
fn gate_on_edge(land: &Land, near_edge: Point, heading: Point) -> Option<Start> {
    let (from_town, outward) = land.town.nearest(near_edge);
    if from_town.abs() > 1.0 || outward.dot(heading) < 0.97 {
        return None;
    }
    let edge = near_edge - outward * (from_town + 0.1);
    let height = |left: f64| land.paving.height(edge + outward.perp() * left) + KERB_HEIGHT_M - 0.02;
    let tilt = (height(1.0) - height(-1.0)) / 2.0;
    Some(Start { at: edge.extend(height(0.0)), heading: outward, tilt, is_on_a_street: true })
}

fn build_along(settlement: &mut Settlement, frontage: &[Option<Start>], hamlet_from: usize) {
    let mut next = 0;
    while next < frontage.len() {
        if let Some(gaps) = try_row(settlement, &frontage[next..]) {
            next += gaps;
            continue;
        }
        if let Some(gate) = frontage[next] {
            try_cottage(settlement, gate, next >= hamlet_from);
        }
        next += 1;
    }
}

/// The row floors of the fringe, where it is dense enough for rows.
fn row_floors(land: &Land, point: Point) -> Option<u32> {
    let sprawl = land.fringe.at(point);
    let density = sprawl.density * (1.0 + 0.9 * land.noise("rows", point, 90.0));
    let most = sprawl.row_floors.filter(|_| density > 0.2)?;
    Some(if density > 0.55 { most } else { (most - 1).max(2) })
}

/// From the first gate on. Returns the number of gaps that it takes up.
fn try_row(settlement: &mut Settlement, gates: &[Option<Start>]) -> Option<usize> {
    let (land, first) = (settlement.land, gates[0]?.at.truncate());
    let floors = row_floors(land, first)?;
    let longest = land.seed_at("row", first).stream().below(ROW_GAPS.len() - 1);
    ROW_GAPS[longest..].iter().copied().find(|&gaps| {
        let (Some(Some(middle)), Some(Some(last))) = (gates.get(gaps / 2), gates.get(gaps)) else { return false };
        let length = first.distance(last.at.truncate()) - 0.5;
        let bend = (first - middle.at.truncate()).dot(middle.heading).abs();
        length > 6.0
            && bend < 0.7
            && length * middle.tilt.abs() < FALL_ALONG_ROW_M
            && [9.0, 2.0]
                .iter()
                .any(|&garden| settlement.try_homestead(Homestead::row(*middle, length, floors, garden, land)))
    })
}

fn try_cottage(settlement: &mut Settlement, gate: Start, is_in_hamlet: bool) {
    let (land, at) = (settlement.land, gate.at.truncate());
    let chance = if is_in_hamlet { 0.3 } else { cottage_chance(land, at) };
    if land.seed_at("cottage", at).unit() >= chance {
        return;
    }
    // Inside a bend, it may fit if it stands back.
    for setback in [0.25, 3.0] {
        if settlement.try_homestead(Homestead::cottage(gate, LANE_VERGE_M + setback, land)) {
            break;
        }
    }
}

/// At each gate. Beyond the fringe they stand in clumps.
fn cottage_chance(land: &Land, point: Point) -> f64 {
    let (beyond, clump) = (land.fringe.at(point).beyond, land.noise("cottages", point, 160.0));
    if row_floors(land, point).is_some() {
        // One would take the room of a row that could start at the next gate.
        return 0.1;
    }
    let ribbon = smoothstep(RIBBON_M, 0.0, beyond) * (0.04 + 0.3 * smoothstep(-0.2, 0.2, clump));
    0.6 * smoothstep(10.0, -20.0, beyond) + ribbon + 0.1 * smoothstep(0.42, 0.6, clump)
}
