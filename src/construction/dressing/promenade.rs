//! The walk along the water: lanterns, benches that face it, trees and tubs, or the clutter of a working quay.

use super::park::FLOWERS;
use super::quay::{self, Station, Trade};
use super::shapes::Dressing;
use crate::city::KERB_HEIGHT_M;
use crate::construction::areas::holds;
use crate::construction::{Areas, Constructor, Fixture, Placement, Prop};
use crate::geom::{Bounds, Point, line, ring};
use crate::mesh::{Class, Colour};

const SPACING_M: f64 = 6.0;
/// Street furniture stands, and people walk, within this distance of a kerb.
const SIDEWALK_M: f64 = 1.7;

pub fn furnish(city: &Constructor, areas: &Areas, stations: &[Station], dressing: &mut Dressing) {
    if stations.is_empty() {
        return;
    }
    let streets = city.streets_near(areas.cell).map(|it| (it.flat_points(), it.width / 2.0)).collect();
    let walk = Promenade { city, areas, streets };
    let (mut last, mut turn) = (None::<Point>, 0);
    for station in stations {
        if last.is_some_and(|last| last.distance(station.at.truncate()) < SPACING_M) {
            continue;
        }
        (last, turn) = (Some(station.at.truncate()), turn + 1);
        for (placement, room) in walk.choose(station, turn) {
            if walk.has_room(&placement, room, dressing) {
                dressing.props.push(placement);
            }
        }
    }
}

struct Promenade<'a> {
    city: &'a Constructor,
    areas: &'a Areas,
    /// Each centre line, and how far the kerbs are from it.
    streets: Vec<(Vec<Point>, f64)>,
}

impl Promenade<'_> {
    /// What stands at a station, each with the room that it needs from sidewalks and walls.
    fn choose(&self, station: &Station, turn: usize) -> Vec<(Placement, f64)> {
        let (mut random, along) = (station.seed.named("promenade").stream(), station.seaward.perp());
        let stand = |prop: Prop, inland: f64, heading: Point, room: f64| {
            (self.city.stand(prop, station.out(-inland), heading, 1.0, Colour::WHITE), room)
        };
        let is_working = station.trade == Trade::Cargo || station.trade == Trade::Fishing && random.chance(0.35);
        let mut chosen = match turn % 4 {
            0 => vec![stand(Prop::Lantern, 0.55, station.seaward, 1.5)],
            2 if turn % 12 == 2 => vec![stand(Prop::Fixture(Fixture::Lifebuoy), 0.45, -station.seaward, 0.3)],
            _ if station.trade == Trade::Cargo && random.chance(0.5) => vec![stand(Prop::Crates, 2.0, along, 1.3)],
            _ if is_working => vec![stand(Prop::Fixture(Fixture::FishingGear), 1.3, along, 0.6)],
            2 => {
                let (tub, room) = stand(Prop::Fixture(Fixture::FlowerTub), 1.1, along, 0.7);
                vec![(Placement { tint: Colour(random.pick(&FLOWERS)), ..tub }, room)]
            }
            _ => vec![stand(Prop::Bench, 1.7, station.seaward, 0.5)],
        };
        if turn.is_multiple_of(2) && station.trade != Trade::Cargo {
            chosen.push((self.city.tree(station.out(-3.8), station.seed, 0.62), 1.6));
        }
        chosen
    }

    fn has_room(&self, placement: &Placement, room: f64, dressing: &Dressing) -> bool {
        let (city, areas, point) = (self.city, self.areas, placement.at.truncate());
        let is_paved = |at: Point| {
            let is_behind = |&block: &usize| holds(&city.plan.blocks[block].cores, at);
            areas.lift(at) == Some(KERB_HEIGHT_M)
                && !areas.blocks.iter().any(is_behind)
                && (city.height(at) + KERB_HEIGHT_M - placement.at.z).abs() < 0.16
        };
        let is_by_street =
            |(points, half): &(Vec<Point>, f64)| line::nearest(points, point).distance < half + SIDEWALK_M + room;
        let is_in_the_way = |it: &Placement| it.at.truncate().distance(point) < it.reach() + placement.reach() + 0.2;
        areas.cell.grown(-placement.reach()).contains(point)
            && !quay::is_at_gap(dressing, point)
            && !dressing.props.iter().filter(|it| it.prop.class() != Class::Vehicle).any(is_in_the_way)
            && ring::circle(point, placement.reach(), 4).into_iter().all(is_paved)
            && !areas.asphalt.iter().any(|asphalt| asphalt.has_edge_within(point, SIDEWALK_M + room))
            && !self.streets.iter().any(is_by_street)
            && !city.buildings_near(Bounds::around(point, 4.0)).any(|it| it.footprint.distance_to(point) < room + 1.0)
    }
}
