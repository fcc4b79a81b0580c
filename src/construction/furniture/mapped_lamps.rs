//! Which lamps light a map's streets, and those at its junctions, which may take up most of a road.

use super::{Furnisher, Placement};
use crate::city::{Highway, Paved};
use crate::construction::{Areas, Constructor, Prop};
use crate::geom::{Point, line};
use crate::mesh::Colour;
use crate::roads::{Sidewalks, StreetCorner};

/// A street needs the first for lamps on both sides, and one as wide as the second has tall ones in any style.
const NARROWEST_WITH_TWO_ROWS_M: f64 = 5.0;
const NARROWEST_WITH_MASTS_M: f64 = 10.5;

pub(super) struct Lighting {
    pub lamp: Prop,
    pub spacing: f64,
    pub scale: f64,
}

impl Furnisher<'_> {
    /// On the right (−1) or the left (1). Lesser ways are lit from one side or not at all.
    pub(super) fn lighting(&self, side: f64) -> Option<Lighting> {
        const MOTORWAY: Lighting = Lighting { lamp: Prop::Lamp, spacing: 45.0, scale: 1.4 };
        let (street, own) = (self.layout.street, self.layout.sides[usize::from(side > 0.0)]);
        let (mapped, is_kerbside) = (street.mapped.as_ref()?, side == self.city.roads.side().kerbward());
        let is_minor = mapped.highway < Highway::Service && mapped.highway != Highway::Pedestrian;
        if mapped.tags.is("lit", &["no"]) || street.tunnel || is_minor && !mapped.tags.has("lit") {
            return None;
        }
        if street.is_expressway() {
            return is_kerbside.then_some(MOTORWAY);
        }
        let (is_wide, has_one_sidewalk) =
            (street.width >= NARROWEST_WITH_MASTS_M, (mapped.sidewalks[0] == 0.0) != (mapped.sidewalks[1] == 0.0));
        let is_lit = match street.width < NARROWEST_WITH_TWO_ROWS_M || street.is_access_road() {
            _ if has_one_sidewalk && !is_wide => own.sidewalk_width > 0.0,
            true => is_kerbside,
            false => true,
        };
        let lamp = Prop::lamp(if self.layout.is_lane() { own.style.lane_lamp } else { own.style.lamp })?;
        let needs_mast = is_wide && street.class.carries_cars() && lamp != Prop::Crook;
        let lamp = if needs_mast { Prop::Lamp } else { lamp };
        is_lit.then_some(Lighting { lamp, spacing: own.style.lamp_spacing, scale: 1.0 })
    }
}

/// Those in a cell. Where streets meet, every other corner has one, and a long kerb has its row.
pub fn at_junctions(city: &Constructor, areas: &Areas) -> Vec<Placement> {
    let (roads, mut placed) = (&city.roads, Vec::new());
    for node in roads.intersections_near(areas.cell) {
        if roads.is_mapped(node) && city.plan.is_at_grade(Paved::Intersection(node)) {
            let is_crossroads = roads.streets_at(node).filter(|it| it.has_traffic()).count() > 2;
            for (number, corner) in (Sidewalks { roads }).corners(node).iter().enumerate() {
                placed.extend(round_corner(city, areas, corner, is_crossroads && number % 2 == 0));
            }
        }
    }
    placed
}

fn round_corner(city: &Constructor, areas: &Areas, corner: &StreetCorner, needs_one: bool) -> Vec<Placement> {
    const BEHIND_KERB_M: f64 = 0.45;
    /// A shorter corner is taken up by its name post and its crossings.
    const SHORTEST_M: f64 = 3.0;
    let layout = city.roads.layout(corner.arms[0].street);
    let street = Furnisher::new(city, &layout, areas);
    let Some(Lighting { lamp, spacing, scale }) = street.lighting([-1.0, 1.0][corner.sides()[0]]) else {
        return Vec::new();
    };
    let kerb = Sidewalks { roads: &city.roads }.round(corner, |_| BEHIND_KERB_M);
    let length = line::length(&kerb);
    let count = (length / spacing).round().max(if needs_one && length > SHORTEST_M { 1.0 } else { 0.0 });
    let is_free = |spot: &(Point, Point)| street.is_on_sidewalk(spot.0) && street.is_out_of_the_way(spot.0, 0.5);
    let spots = (0..count as u32).map(|i| line::walk(&kerb, length * (f64::from(i) + 0.5) / count));
    // The roadway is on the left of one who walks anticlockwise round a junction.
    spots.filter(is_free).map(|(point, way)| city.stand(lamp, point, way.perp(), scale, Colour::WHITE)).collect()
}
