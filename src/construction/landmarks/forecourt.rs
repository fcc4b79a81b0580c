//! What stands before a landmark: lanterns, benches, flowers, trees, and a statue or a fountain.

use super::grounds::Approach;
use crate::city::Flat;
use crate::config::LandmarkKind;
use crate::construction::{Areas, Constructor, Fixture, Placement, Prop};
use crate::geom::{Bounds, Point};
use crate::mesh::Colour;

/// Along the foot of the terrace, from the walk outwards.
const ROW: [Prop; 6] = [Prop::Lantern, Prop::Bench, TUB, Prop::Bench, Prop::Lantern, TUB];
const TUB: Prop = Prop::Fixture(Fixture::FlowerTub);
const ROW_SPACING_M: f64 = 3.2;
/// A forecourt this deep has room for a statue or a fountain, with a way round it.
const GRAND_DEPTH_M: f64 = 7.0;
const BRONZE: Colour = Colour(0x4E7464);

/// To the left and the right of the walk.
fn centrepieces(kind: LandmarkKind) -> [Option<Prop>; 2] {
    let [statue, well, bed] = [Fixture::Statue, Fixture::Well, Fixture::RoundBed].map(|it| Some(Prop::Fixture(it)));
    match kind {
        LandmarkKind::TownHall => [statue, Some(Prop::Fountain)],
        LandmarkKind::Church => [statue, bed],
        LandmarkKind::Station => [Some(Prop::Fixture(Fixture::Kiosk)), bed],
        LandmarkKind::MarketHall => [well, Some(Prop::Fixture(Fixture::FlowerStall))],
        LandmarkKind::Castle => [well, None],
        LandmarkKind::School => [Some(Prop::Fixture(Fixture::Carousel)), bed],
        LandmarkKind::Stadium => [statue, Some(Prop::Fixture(Fixture::Kiosk))],
        LandmarkKind::Lighthouse => [None, None],
    }
}

impl Constructor {
    /// A cell's furniture, with each landmark's own in place of whatever would have stood on its flat.
    pub fn with_forecourts(&self, mut furniture: Vec<Placement>, areas: &Areas) -> Vec<Placement> {
        for (building, landmark) in self.landmarks_near(areas.cell) {
            let flat = &self.plan.flats[building.flat];
            furniture.retain(|it| !flat.outline.contains(it.at.truncate()));
            let approach = Approach::new(building, landmark);
            let mut own = self.furnish_forecourt(&approach, flat);
            self.plant_corners(&approach, flat, &mut own);
            furniture.extend(own.into_iter().filter(|it| areas.owns(it.at.truncate())));
        }
        furniture
    }

    fn furnish_forecourt(&self, approach: &Approach, flat: &Flat) -> Vec<Placement> {
        let (building, landmark) = (approach.building, approach.landmark);
        let (edge, walk) = (landmark.terrace_depth, approach.width() / 2.0);
        let depth = (flat.front - approach.door).dot(approach.outward) - edge;
        let blossoms = &building.style.blossoms;
        let blossom = blossoms.get(building.seed.named("blossom").stream().below(blossoms.len().max(1)));
        let blossom = blossom.map_or(Colour::WHITE, |paint| Colour(paint.0));
        let mut placed = Vec::new();
        let mut place = |prop: Prop, at: Point, room: f64| {
            let (scale, tint) = match prop {
                Prop::Fountain => (0.65, Colour::WHITE),
                Prop::Fixture(Fixture::Statue) => (1.0, BRONZE),
                Prop::Fixture(_) => (1.0, blossom),
                _ => (1.0, Colour::WHITE),
            };
            if has_room(flat, at, room) {
                placed.push(self.stand(prop, at, approach.outward, scale, tint));
            }
        };
        for (side, centrepiece) in [-1.0, 1.0].into_iter().zip(centrepieces(landmark.design.kind)) {
            for (i, prop) in ROW.into_iter().enumerate() {
                place(prop, approach.spot(side * (walk + 1.0 + ROW_SPACING_M * i as f64), edge + 1.0), 1.1);
            }
            if let Some(prop) = centrepiece
                && depth >= GRAND_DEPTH_M
                && !landmark.is_spare
            {
                place(prop, approach.spot(side * (walk + 5.8), edge + depth / 2.0 + 1.0), 2.2);
            }
        }
        placed
    }

    /// A tree in each corner that has room to spare.
    fn plant_corners(&self, approach: &Approach, flat: &Flat, placed: &mut Vec<Placement>) {
        let (building, along) = (approach.building, approach.outward.perp());
        for (i, corner) in Bounds::in_frame(&flat.outline.outer, along).grown(-2.6).corners().into_iter().enumerate() {
            let at = along.rotate(corner);
            let is_clear = building.footprint.distance_to(at) > 3.4
                && (at - approach.door).dot(along).abs() > approach.width() / 2.0 + 6.0
                && placed.iter().all(|other| other.at.truncate().distance(at) > 3.0);
            if has_room(flat, at, 1.3) && is_clear {
                placed.push(self.tree(at, building.seed.numbered(i as u64), 0.7));
            }
        }
    }
}

fn has_room(flat: &Flat, at: Point, room: f64) -> bool {
    flat.outline.contains(at) && flat.outline.edge_distance(at) > room
}
