//! What holds a ceiling up: joists, or a shed's trusses.

use super::super::surfaces::Surfaces;
use super::Fitout;
use super::datum::{Datum, bar, rectangle};
use crate::construction::pattern::glossy;
use crate::geom::{Bounds, Point, Polygon, ring};
use crate::mesh::Finish;
use crate::shell::RoomUse;
use glam::DVec3;

const JOIST_SPACING_M: f64 = 0.85;
/// Width and depth.
const JOIST_M: [f64; 2] = [0.11, 0.13];
/// A longer span takes heavier beams, further apart.
const LONGEST_JOIST_M: f64 = 7.0;
const TRUSS_SPACING_M: f64 = 5.5;
const TRUSS_DEPTH_M: f64 = 0.95;
const CHORD_M: [f64; 2] = [0.14, 0.1];
/// The least height of a room with trusses.
const TRUSSED_ROOM_M: f64 = 4.2;
const STEELWORK: [u32; 4] = [0x7A3A2C, 0x46566A, 0x56625A, 0x8C8E8C];

pub fn build(fitout: &Fitout, ceiling: &[Polygon], out: &mut Surfaces) {
    let room = fitout.site.room;
    let across =
        Datum { origin: room.outline.outer[0].extend(room.ceiling), along: ring::main_axis(&room.outline.outer) };
    if matches!(room.purpose, RoomUse::Workshop | RoomUse::Warehouse) && fitout.height() > TRUSSED_ROOM_M {
        let steel = glossy(fitout.site.building.seed.named("steelwork").pick(&STEELWORK), 90, 0);
        spans(across, ceiling, TRUSS_SPACING_M).into_iter().for_each(|ends| truss(ends, steel, out));
    } else if fitout.decor.has_beams {
        let is_wide = room.outline.outer.iter().any(|&corner| across.local(corner).y.abs() > LONGEST_JOIST_M);
        let (spacing, size) = if is_wide { (2.5 * JOIST_SPACING_M, [0.2, 0.2]) } else { (JOIST_SPACING_M, JOIST_M) };
        for ends in spans(across, ceiling, spacing) {
            bar(ends, size, fitout.decor.timber, &mut out.main);
            for [end, other] in [ends, [ends[1], ends[0]]] {
                // It shows where it meets a stairwell.
                let cut = Datum { origin: end, along: (other - end).truncate().normalize().perp() };
                let section = rectangle([-size[0] / 2.0, size[0] / 2.0], [-size[1], 0.0]);
                if room.outline.contains(cut.at(0.0, 0.05, 0.0).truncate()) {
                    cut.face(&section, 0.0, fitout.decor.timber, &mut out.main);
                }
            }
        }
    }
}

/// The parts that lie in the areas, of lines that are square to a datum and evenly spaced.
fn spans(datum: Datum, areas: &[Polygon], spacing: f64) -> Vec<[DVec3; 2]> {
    const SHORTEST_M: f64 = 0.3;
    let edges = areas.iter().flat_map(Polygon::edges);
    let edges: Vec<[Point; 2]> = edges.map(|(a, b)| [datum.local(a), datum.local(b)]).collect();
    let extent = Bounds::of(edges.as_flattened());
    let (bays, mut spans) = ((extent.size().x / spacing).round(), Vec::new());
    for x in (1..bays as u32).map(|bay| extent.min.x + extent.size().x * f64::from(bay) / bays) {
        let crossed = edges.iter().filter(|[a, b]| (a.x < x) != (b.x < x));
        let mut crossings: Vec<f64> = crossed.map(|[a, b]| a.y + (b.y - a.y) * (x - a.x) / (b.x - a.x)).collect();
        crossings.sort_by(f64::total_cmp);
        let inside = crossings.chunks_exact(2).filter(|pair| pair[1] - pair[0] > SHORTEST_M);
        spans.extend(inside.map(|pair| [pair[0], pair[1]].map(|y| datum.at(x, y, 0.0))));
    }
    spans
}

/// A Warren truss.
fn truss(ends: [DVec3; 2], steel: Finish, out: &mut Surfaces) {
    const WEB_RADIUS_M: f64 = 0.04;
    let drop = DVec3::NEG_Z * (TRUSS_DEPTH_M - CHORD_M[1]);
    bar(ends, CHORD_M, steel, &mut out.main);
    bar(ends.map(|end| end + drop), CHORD_M, steel, &mut out.main);
    let webs = 2 * (ends[0].distance(ends[1]) / (2.6 * TRUSS_DEPTH_M)).ceil() as u32;
    let node = |number: u32| {
        let top = ends[0].lerp(ends[1], f64::from(number) / f64::from(webs)) - DVec3::Z * CHORD_M[1] / 2.0;
        (top + drop * f64::from(number % 2), WEB_RADIUS_M)
    };
    (0..webs).for_each(|web| out.main.rod(node(web), node(web + 1), 3, steel));
}
