//! Whether a walker can get round a core.

use super::Site;
use crate::geom::boolean::{self, Corner};
use crate::geom::{Point, Polygon};
use crate::shell::planning::cores::Core;
use crate::shell::planning::space::without;
use crate::shell::planning::stairs::LEAD_M;
use crate::shell::planning::walls::NARROWEST_SPACE_M;

/// A walker's radius and half a wall.
pub(super) const PASSAGE_M: f64 = 0.39;

impl Site<'_> {
    /// The area that a walker cannot get to. None if that has the stair, a lift or the street doors in it.
    pub(super) fn floor_cut_off(&self, core: &Core) -> Option<f64> {
        let above = if self.plates.len() > 1 { self.cut_off_on(self.top(), core)? } else { 0.0 };
        Some(self.cut_off_on(&self.plates[0], core)? + above)
    }

    fn cut_off_on(&self, plate: &Polygon, core: &Core) -> Option<f64> {
        const ROOMY_M2: f64 = 100.0;
        const ROOMY_M: f64 = 3.5;
        const DUCTS_M2: f64 = 1.0;
        if plate.area() > ROOMY_M2 && plate.is_convex() && plate.edge_distance(core.landing_centre()) > ROOMY_M {
            return Some(0.0);
        }
        let solids: Vec<Polygon> =
            core.shafts.iter().cloned().chain([core.stair.footprint()]).map(Polygon::from).collect();
        let floor = without(std::slice::from_ref(plate), &solids);
        let free = boolean::offset(&floor, -PASSAGE_M, Corner::Sharp);
        let before_shaft =
            |shaft: &Vec<Point>| shaft[0].midpoint(shaft[1]) - (shaft[1] - shaft[0]).normalize().perp() * LEAD_M;
        let goals: Vec<Point> = core.shafts.iter().map(before_shaft).chain(core.stair.leads()).collect();
        let part = free.iter().find(|part| goals.iter().all(|&goal| part.contains(goal)))?;
        let leads_to = |part: &Polygon| {
            self.street_doors()
                .any(|door| part.distance_to(door.middle() + door.inward() * LEAD_M) < door.width() / 2.0)
        };
        // A door in the tip of a sharp corner leads nowhere, wherever the core is.
        let has_way_in = leads_to(part)
            || !boolean::offset(std::slice::from_ref(plate), -PASSAGE_M, Corner::Sharp).iter().any(leads_to);
        let roomy = boolean::offset(&floor, -NARROWEST_SPACE_M / 2.0, Corner::Sharp);
        let reached: Vec<Polygon> =
            roomy.into_iter().filter(|part| part.distance_to(core.stair.leads()[0]) < PASSAGE_M).collect();
        let usable = boolean::total_area(&boolean::offset(&reached, NARROWEST_SPACE_M / 2.0, Corner::Sharp));
        has_way_in.then(|| (boolean::total_area(&floor) - usable - DUCTS_M2).max(0.0))
    }
}
