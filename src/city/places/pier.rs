//! Where a pier leaves the land, and which way it runs.

use crate::city::plan::pier::{PIER_WIDTH_M, Pier, WIDEST_QUAY_M};
use crate::city::plan::{BlockUse, CityPlan, ids};
use crate::city::sites::soundings::Soundings;
use crate::geom::boolean::{self, rings};
use crate::geom::{Bounds, Point, Polygon, SpatialIndex, convex, heading, line, ring, snap, snap_length};

/// A pier with no `length` takes the first of these that leaves as much open water beyond it.
const USUAL_LENGTHS_M: [f64; 6] = [40.0, 28.0, 20.0, 14.0, 10.0, 8.0];
/// The shore is looked for this far from `at`.
const REACH_M: f64 = 100.0;
/// Where the nearest spot has no room, a pier may move this much farther from `at`, and turn by these degrees.
const LEEWAY_M: f64 = 12.0;
const TURNS_DEG: [f64; 3] = [0.0, 15.0, -15.0];
const SPOT_SPACING_M: f64 = 2.0;
/// A pier is square to the chord of the shore that reaches this far to each side.
const CHORD_M: f64 = 6.0;
/// The open water that it needs to each side and beyond its head, and between itself and another pier.
const CLEARANCE_M: f64 = 1.5;
const BETWEEN_PIERS_M: f64 = 6.0;
/// The shore may be ragged or slanting for this far out.
const FORESHORE_M: f64 = 5.0;
/// A pier runs back over a beach to the city's paving, if that is this near.
const LONGEST_APPROACH_M: f64 = 45.0;
const OPEN_GROUND_APPROACH_M: f64 = 7.0;
/// Its root may be this high above the water, and this much more for each metre that it runs.
const HIGHEST_ROOT_M: f64 = 3.0;
const STEEPEST: f64 = 0.2;

pub struct Piers {
    pub built: Vec<Pier>,
    index: SpatialIndex,
}

impl Default for Piers {
    fn default() -> Self {
        Self { built: Vec::new(), index: SpatialIndex::new(64.0) }
    }
}

/// A point of the water's edge, and the unit direction from it out over the water.
#[derive(Clone, Copy)]
struct Spot {
    point: Point,
    seaward: Point,
}

/// The water around a place.
struct Waters<'a> {
    plan: &'a CityPlan,
    /// The city's blocks, streets and bridges.
    paved: Vec<Polygon>,
    /// The water that those leave open.
    open: Vec<Polygon>,
}

impl Piers {
    /// The error ends a sentence about the pier.
    pub fn add(&mut self, plan: &CityPlan, district: usize, at: Point, length: Option<f64>) -> Result<(), String> {
        // Each length to try, with the open water that it needs.
        let sizes = match length {
            Some(length) => vec![(length, length)],
            None => USUAL_LENGTHS_M.map(|length| (length, 2.0 * length)).to_vec(),
        };
        let (widest, narrowest) = (sizes[0].1, sizes[sizes.len() - 1].1);
        let waters = Waters::within(plan, Bounds::around(at, REACH_M + widest + LONGEST_APPROACH_M));
        let spots = waters.spots_near(at);
        if spots.is_empty() {
            let missing = if waters.is_open(at) { "quay or shore" } else { "open water" };
            return Err(format!("has no {missing} within {REACH_M} m; move it to the water's edge"));
        }
        let turned = TURNS_DEG.into_iter().flat_map(|turn| spots.iter().map(move |spot| spot.turned(turn)));
        let sites: Vec<(Spot, f64)> = turned.map(|spot| (spot, waters.room_from(spot, widest))).collect();
        let mut refusal = None;
        for (length, needed) in sizes {
            for &(spot, _) in sites.iter().filter(|&&(_, room)| room >= needed) {
                let pier = waters.pier_from(spot, district, length);
                if let Some(reason) = self.crowding(&pier).or_else(|| waters.cliff(&pier)) {
                    refusal.get_or_insert(reason);
                    continue;
                }
                self.index.insert(self.built.len(), pier.outline.bounds());
                self.built.push(pier);
                return Ok(());
            }
        }
        let most_room = sites.iter().map(|&(_, room)| room).fold(0.0, f64::max).floor();
        let remedy =
            if most_room < USUAL_LENGTHS_M[USUAL_LENGTHS_M.len() - 1] { "" } else { ", or give it a shorter `length`" };
        Err(refusal.unwrap_or_else(|| {
            format!("has no room: it needs {narrowest} m of open water, and there is {most_room} m; move it{remedy}")
        }))
    }

    fn crowding(&self, pier: &Pier) -> Option<String> {
        let size = Point::new(pier.whole_length(), PIER_WIDTH_M) + 2.0 * BETWEEN_PIERS_M;
        let berth = ring::rectangle(pier.outline.centroid(), size, pier.direction);
        let mut near = self.index.near(Bounds::of(&berth)).into_iter().map(|i| &self.built[i]);
        let other = near.find(|other| convex::overlap(&berth, &other.outline.outer, 0.0))?;
        Some(format!(
            "has no room: it would come within {BETWEEN_PIERS_M} m of the pier from ({:.0}, {:.0}); move one of them",
            other.root.x, other.root.y
        ))
    }
}

impl Spot {
    fn turned(self, degrees: f64) -> Self {
        Self { seaward: self.seaward.rotate(heading(degrees.to_radians())), ..self }
    }
}

impl<'a> Waters<'a> {
    fn within(plan: &'a CityPlan, window: Bounds) -> Self {
        let is_near = |area: &&Polygon| area.bounds().meets(window);
        let plots: Vec<Polygon> = plan.ground.plots.iter().filter(is_near).cloned().collect();
        let cut = |areas: &mut dyn Iterator<Item = &Polygon>| {
            boolean::intersection(rings(areas.filter(is_near)), [window.corners()])
        };
        let (extent, footprint) = (cut(&mut plan.ground.extent.iter()), cut(&mut plan.ground.footprint.iter()));
        let in_plots =
            plan.ground.water_in_plots(&plots, &extent, &cut(&mut plan.water.iter().map(|water| &water.outline)));
        let paved = boolean::difference(rings(&footprint), rings(&in_plots));
        let natural = Soundings(plan.terrain()).in_outline(&window.corners());
        let open =
            boolean::difference(rings(&boolean::intersection(rings(&natural), [window.corners()])), rings(&paved));
        Self { plan, paved, open }
    }

    fn is_open(&self, point: Point) -> bool {
        self.open.iter().any(|water| water.contains(point))
    }

    /// The nearest spot to `at`, then those within the leeway.
    fn spots_near(&self, at: Point) -> Vec<Spot> {
        let mut spots = Vec::new();
        for shore in rings(&self.open).map(|outline| ring::closed(outline)) {
            let (length, nearest) = (line::length(&shore), line::nearest(&shore, at));
            if nearest.distance > REACH_M {
                continue;
            }
            let walk = |along: f64| line::walk(&shore, along.rem_euclid(length)).0;
            for step in 0..(length / SPOT_SPACING_M) as usize {
                let along = nearest.along + SPOT_SPACING_M * step as f64;
                let point = walk(along);
                if point.distance(at) > REACH_M {
                    continue;
                }
                let chord = (walk(along + CHORD_M) - walk(along - CHORD_M)).try_normalize();
                spots.extend(chord.map(|chord| Spot { point, seaward: chord.perp() }));
            }
        }
        spots.retain(|&spot| self.has_land_behind(spot));
        spots.sort_by(|a, b| a.point.distance(at).total_cmp(&b.point.distance(at)));
        let farthest = spots.first().map_or(0.0, |nearest| nearest.point.distance(at) + LEEWAY_M);
        spots.retain(|spot| spot.point.distance(at) <= farthest);
        spots
    }

    fn has_land_behind(&self, spot: Spot) -> bool {
        const STEPS: u32 = 8;
        let behind =
            (1..=STEPS).map(|step| spot.point - spot.seaward * WIDEST_QUAY_M * f64::from(step) / f64::from(STEPS));
        behind.take_while(|&point| !self.is_open(point)).any(|point| self.plan.terrain().water_depth(point) < 0.0)
    }

    /// How long a pier from a spot can be, up to `wanted`.
    fn room_from(&self, spot: Spot, wanted: f64) -> f64 {
        let mut room = wanted;
        for side in [-1.0, -0.5, 0.0, 0.5, 1.0] {
            let start =
                spot.point + spot.seaward.rotate(Point::new(FORESHORE_M, side * (PIER_WIDTH_M / 2.0 + CLEARANCE_M)));
            if !self.is_open(start) {
                return 0.0;
            }
            let ahead = rings(&self.open).filter_map(|shore| ring::ray(shore, start, spot.seaward, wanted));
            room = ahead.map(|run| run + FORESHORE_M - CLEARANCE_M).fold(room, f64::min);
        }
        room
    }

    fn pier_from(&self, spot: Spot, district: usize, length: f64) -> Pier {
        let to_paving = self.distance_to_paving(spot);
        let approach = match to_paving {
            Some(distance) if self.is_private(spot.point - spot.seaward * (distance + 1.0)) => None,
            other => other,
        };
        let leaves_paving = approach.is_some();
        let approach = snap_length(approach.unwrap_or(OPEN_GROUND_APPROACH_M.min(to_paving.unwrap_or(f64::MAX))));
        let root = snap(spot.point - spot.seaward * approach);
        let size = Point::new(approach + length, PIER_WIDTH_M);
        let outline: Vec<Point> =
            ring::rectangle(root + spot.seaward * size.x / 2.0, size, spot.seaward).into_iter().map(snap).collect();
        let slug = self.plan.districts[district].id.trim_start_matches("district-");
        let level = self.plan.terrain().ground(spot.point + spot.seaward * length / 2.0, 1.0).level;
        Pier {
            id: format!("pier-{slug}-{}", ids::place(root)),
            district,
            outline: outline.into(),
            root,
            direction: spot.seaward,
            approach,
            length,
            level: snap_length(level),
            leaves_paving,
        }
    }

    /// Straight back from a spot. It is 0 at a quay.
    fn distance_to_paving(&self, spot: Spot) -> Option<f64> {
        // The ray starts in the water, so that it crosses a quay's edge cleanly.
        let start = spot.point + spot.seaward;
        let hits = rings(&self.paved).filter_map(|edge| ring::ray(edge, start, -spot.seaward, LONGEST_APPROACH_M));
        hits.reduce(f64::min).map(|distance| (distance - 1.0).max(0.0))
    }

    fn is_private(&self, point: Point) -> bool {
        let built = self.plan.blocks.iter().filter(|block| block.land_use == BlockUse::Built);
        built.flat_map(|block| &block.cores).any(|core| core.contains(point))
    }

    fn cliff(&self, pier: &Pier) -> Option<String> {
        let root = match &self.plan.ground.relief {
            Some(relief) if pier.leaves_paving => relief.verge.height(pier.root),
            _ => self.plan.terrain().ground(pier.root, 1.0).height,
        };
        let rise = root - pier.level;
        (rise > HIGHEST_ROOT_M + STEEPEST * pier.whole_length()).then(|| {
            format!("would start {rise:.0} m above the water, too high to slope down to it; move it to a lower shore, or add to its `length`")
        })
    }
}
