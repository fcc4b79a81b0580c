use super::DOWNTOWN;
use crate::support::config;
use cityloom::city::{BlockUse, Paved};
use cityloom::roads::{Aspect, LaneGraph};
use cityloom::traffic::{Activity, Demand, Indicator, Vehicle, VehicleKind};
use cityloom::world::World;
use std::collections::{HashMap, HashSet};

/// Each vehicle at each two moments in a row, with the second of the later.
fn moves(world: &World, seconds: u32) -> Vec<(f64, Vehicle, Vehicle)> {
    let mut demand = Demand::usual(12.0);
    demand.vehicles = 2.0;
    let (mut traffic, mut last, mut moves) = (world.simulate(demand), HashMap::new(), Vec::new());
    for _ in 0..2 * seconds {
        traffic.advance(0.5);
        moves.extend(
            traffic.vehicles().into_iter().filter_map(|it| Some((traffic.seconds(), last.insert(it.id, it)?, it))),
        );
    }
    moves
}

#[test]
fn drivers_obey_signals_change_lanes_park_and_call_at_stops() {
    let world = World::new(&config(DOWNTOWN)).unwrap();
    let (roads, moves) = (world.roads(), moves(&world, 400));
    let (graph, mut crossed) = (LaneGraph::new(roads), HashMap::<&str, u32>::new());
    for lane in graph.lanes() {
        let Paved::Intersection(node) = lane.of else { continue };
        let (junction, (line, way)) = (roads.junction(node), lane.at(0.0));
        let Some(signals) = &junction.signals else { continue };
        for (second, was, now) in &moves {
            let [before, after] = [was, now].map(|it| it.position.truncate() + it.heading * it.size.x / 2.0 - line);
            if before.dot(way) < 0.0
                && after.dot(way) >= 0.0
                && after.perp_dot(way).abs() < 1.0
                && now.heading.dot(way) > 0.9
            {
                let arm = Some(junction.movements[lane.number].from.arm);
                let is_red = [0.0, 2.0].iter().all(|ago| signals.aspect(arm, second - ago) == Aspect::Red);
                *crossed.entry(if is_red { "red" } else { "green" }).or_default() += 1;
            }
        }
    }
    assert!(crossed["green"] > 200 && !crossed.contains_key("red"), "{crossed:?}");

    let count = |happens: &dyn Fn(&Vehicle, &Vehicle) -> bool| {
        moves.iter().filter(|it| happens(&it.1, &it.2)).map(|it| it.2.id).collect::<HashSet<u64>>().len()
    };
    let on_street = |it: &Vehicle| {
        let mut streets = world.plan().roadways.iter().filter(|it| matches!(it.of, Paved::Street(_)));
        streets.any(|street| street.outline.contains(it.position.truncate()))
    };
    let veers = |it: &Vehicle| it.speed > 6.0 && it.heading.abs().min_element() > 0.08 && on_street(it);
    assert!(count(&|_, now| veers(now) && now.indicator != Indicator::Off) > 5, "few change lanes");
    assert!(
        count(&|was, now| !was.is_parked && now.is_parked && was.position.distance(now.position) < 0.1) > 0,
        "none parks"
    );
    let calls = |it: &Vehicle| it.route.is_some() && it.speed == 0.0 && it.indicator == Indicator::Right;
    assert!(count(&|_, now| calls(now)) > 0, "no bus calls");
    assert_eq!(count(&|_, now| now.curvature.abs() * now.speed.powi(2) > 7.0), 0, "some take bends too fast");
    for kind in [VehicleKind::Car, VehicleKind::Van, VehicleKind::Truck, VehicleKind::Bus, VehicleKind::Bicycle] {
        assert!(count(&|_, now| now.kind == kind && now.speed > 3.0) > 0, "no {kind:?}");
    }
}

#[test]
fn people_gather_on_squares_and_numbers_follow_the_hour() {
    let world = World::new(&config(DOWNTOWN)).unwrap();
    let [mut noon, night] = [12.0, 3.0].map(|hour| world.simulate(Demand::usual(hour)));
    assert!(noon.vehicle_count() > 6 * night.vehicle_count() && noon.people_count() > 15 * night.people_count());
    noon.advance(600.0);
    let square = world.plan().blocks.iter().find(|it| it.land_use == BlockUse::Square).unwrap();
    let mut people = noon.people();
    people.retain(|it| square.outline.contains(it.position.truncate()));
    for activity in [Activity::Walking, Activity::Talking, Activity::Sitting] {
        assert!(people.iter().filter(|it| it.activity == activity).count() > 5, "few are {activity:?}");
    }
}

#[test]
fn the_result_depends_only_on_the_sum_of_the_steps() {
    let world = World::new(&config(&crate::support::town(""))).unwrap();
    let [mut once, mut often] = [(); 2].map(|()| world.simulate(Demand::usual(8.0)));
    once.advance(20.3);
    (0..203).for_each(|_| often.advance(0.1));
    assert!(once.vehicle_count() > 30 && once.vehicles() == often.vehicles() && once.people() == often.people());
}
