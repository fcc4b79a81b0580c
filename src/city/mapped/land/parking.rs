//! The bays of car parks: along the aisles where those are mapped, and else in rows.

use crate::city::plan::land::{Cover, Filed, Frame, Patch};
use crate::city::plan::mapped::Highway;
use crate::city::plan::{CityPlan, Street};
use crate::geom::{Bounds, Point, Polygon, SpatialIndex, convex, line, ring};
use rayon::prelude::*;

const BAY_M: Point = Point::new(4.8, 2.5);
const PARALLEL_BAY_M: Point = Point::new(5.8, 2.1);
const AISLE_M: f64 = 6.0;
/// A bay may stick out of its car park by this much, since outlines are drawn roughly.
const SLACK_M: f64 = 0.5;
const KERBSTONE_M: f64 = 0.35;
/// Bays keep this far from the way out of a door.
const DOORWAY_M: f64 = 2.2;

/// Each one's axis is the way that a car drives in.
pub fn bays(patches: &Filed<Patch>, plan: &CityPlan) -> Vec<Frame> {
    let car_parks: Vec<&Patch> = patches.all.iter().filter(|patch| patch.cover == Cover::Parking).collect();
    if car_parks.is_empty() {
        return Vec::new();
    }
    let is_aisle = |street: &&Street| {
        street.is_at_grade
            && street.mapped.as_ref().is_some_and(|it| matches!(it.highway, Highway::Driveway | Highway::Service))
    };
    let surroundings = Surroundings {
        patches,
        aisles: Filed::new(plan.streets.iter().filter(is_aisle).collect(), |it| Bounds::of(&it.flat_points())),
        cores: Filed::new(plan.blocks.iter().flat_map(|block| &block.cores).collect(), |core| core.bounds()),
        buildings: Filed::new(plan.buildings.iter().collect(), |building| building.footprint.bounds()),
    };
    car_parks.into_par_iter().flat_map_iter(|patch| surroundings.lay_out(patch)).collect()
}

struct Surroundings<'a> {
    patches: &'a Filed<Patch>,
    aisles: Filed<&'a Street>,
    cores: Filed<&'a Polygon>,
    buildings: Filed<&'a crate::city::plan::Building>,
}

impl Surroundings<'_> {
    fn lay_out(&self, patch: &Patch) -> Vec<Frame> {
        let mut aisles: Vec<&Street> = self.aisles.near(patch.outline.bounds()).copied().collect();
        aisles.sort_by_cached_key(|aisle| std::cmp::Reverse(line::length(&aisle.flat_points()) as u64));
        let by_aisles = self.fitting(patch, aisles.into_iter().flat_map(beside));
        let in_rows = self.fitting(patch, rows(patch.frame));
        // A lone driveway into a car park says little of its rows.
        if 3 * by_aisles.len() >= 2 * in_rows.len() { by_aisles } else { in_rows }
    }

    fn fitting(&self, patch: &Patch, candidates: impl Iterator<Item = Frame>) -> Vec<Frame> {
        let (mut bays, mut index): (Vec<Frame>, _) = (Vec::new(), SpatialIndex::new(8.0));
        for bay in candidates.filter(|&bay| patch.outline.contains(bay.centre) && self.has_room(patch, bay)) {
            if !index.near(bay.bounds()).into_iter().any(|i| convex::overlap(&bay.corners(), &bays[i].corners(), 0.2)) {
                index.insert(bays.len(), bay.bounds());
                bays.push(bay);
            }
        }
        bays
    }

    fn has_room(&self, patch: &Patch, bay: Frame) -> bool {
        let is_own = |point: Point| {
            let top = self.patches.near(Bounds::around(point, 0.0)).find(|it| it.outline.contains(point));
            top.is_some_and(|top| std::ptr::eq(top, patch))
        };
        let is_behind_kerb =
            |point: Point| self.cores.near(Bounds::around(point, 0.0)).any(|core| core.contains(point));
        let outline = ring::closed(&bay.corners());
        let is_in_the_way = |building: &&crate::city::plan::Building| {
            let doorway = [0.0, 3.0 * DOORWAY_M].map(|out| building.door.truncate() + building.door_facing() * out);
            building.footprint.contains(bay.centre)
                || building.footprint.is_near_line(&outline, 0.2)
                || line::nearest(&doorway, bay.centre).distance < DOORWAY_M
        };
        bay.grown(-SLACK_M).corners().into_iter().all(is_own)
            && bay.grown(-0.15).corners().into_iter().chain([bay.centre]).all(is_behind_kerb)
            && !self.buildings.near(bay.bounds().grown(3.0 * DOORWAY_M)).any(is_in_the_way)
    }
}

fn beside(aisle: &Street) -> Vec<Frame> {
    let (points, sidewalks) = (aisle.flat_points(), aisle.mapped.as_ref().map_or([0.0; 2], |it| it.sidewalks));
    let mut bays = Vec::new();
    for (side, sidewalk) in [-1.0, 1.0].into_iter().zip(sidewalks) {
        let out = aisle.width / 2.0 + side * aisle.middle_offset + sidewalk.max(KERBSTONE_M) + BAY_M.x / 2.0;
        for i in 0..(line::length(&points) / BAY_M.y).round() as usize {
            let (point, along) = line::walk(&points, BAY_M.y * (i as f64 + 0.5));
            bays.push(Frame { centre: point + along.perp() * side * out, size: BAY_M, axis: along.perp() * side });
        }
    }
    bays
}

/// Along the frame's length: a row, an aisle and a row, again and again. A narrow strip has its cars nose to tail.
fn rows(frame: Frame) -> impl Iterator<Item = Frame> {
    let is_strip = frame.size.y < BAY_M.x - 2.0 * SLACK_M;
    let (size, pitch) = if is_strip { (PARALLEL_BAY_M, PARALLEL_BAY_M.x) } else { (BAY_M, BAY_M.y) };
    let module = 2.0 * BAY_M.x + AISLE_M;
    let modules = ((frame.size.y + BAY_M.x + 2.0 * SLACK_M) / module).floor().max(1.0);
    let is_single = frame.size.y < BAY_M.x + 2.0;
    let row = move |number: usize| {
        let (first, side) =
            (module * (number / 2) as f64 - frame.size.y / 2.0, if number.is_multiple_of(2) { -1.0 } else { 1.0 });
        let across = if is_single { 0.0 } else { first + module / 2.0 + side * (module - BAY_M.x) / 2.0 };
        let (count, axis) =
            ((frame.size.x / pitch).floor(), if is_strip { frame.axis } else { frame.axis.perp() * side });
        let along = move |i: usize| pitch * (i as f64 - (count - 1.0) / 2.0);
        (0..count as usize).map(move |i| Frame { centre: frame.place(Point::new(along(i), across)), size, axis })
    };
    (0..if is_single { 1 } else { 2 * modules as usize }).flat_map(row)
}
