//! Traffic, from outside: its rules in awkward cities, its behaviour, and `simulate`.

mod behaviour;
mod command;
pub mod rules;

use crate::support::config;
use cityloom::Config;
use cityloom::traffic::Demand;
use cityloom::world::World;
use rules::Referee;

/// Signals on several lanes, and a square.
const DOWNTOWN: &str = r#"districts: [(name: "centre", area: Rect(center: (0, 0), size: (480, 400)), streets: Grid(spacing: 120),
    avenue_width: 22, street_width: 11, buildings: (style: "downtown"), places: [Square(at: (60, 50))])]"#;

fn keeps_the_rules(config: &Config, seconds: f64) {
    let world = World::new(config).unwrap();
    let (mut traffic, mut referee) = (world.simulate(Demand::usual(12.0)), Referee::new(world.plan()));
    let streets = world.plan().streets.iter().filter(|it| it.class.carries_cars());
    let km = streets.flat_map(|it| it.points.windows(2)).map(|it| it[0].distance(it[1])).sum::<f64>() / 1000.0;
    assert!(traffic.vehicle_count() as f64 > 6.0 * km && traffic.people_count() as f64 > 20.0 * km);
    // It is no multiple of the step, so it sees every part of one.
    referee.watch(&mut traffic, seconds, 0.7);
    assert_eq!(referee.complaints(), Vec::<String>::new());
    let tally = traffic.tally();
    assert!(tally.vehicle_trips > 10 && tally.walks > 10 && tally.abandoned == 0, "{tally:?}");
    assert!(referee.longest_wait < 150.0, "{} s", referee.longest_wait);
}

#[test]
fn the_rules_hold_on_hairpins_and_steps() {
    keeps_the_rules(&Config::load("hilltown").unwrap(), 150.0);
}

#[test]
fn the_rules_hold_on_winding_streets_with_parking() {
    let suburb = r#"districts: [(name: "s", area: Rect(center: (0, 0), size: 600), streets: Suburb(), buildings: (style: "suburb"))]"#;
    keeps_the_rules(&config(suburb), 200.0);
}

#[test]
fn the_rules_hold_on_the_left_with_a_roundabout_and_one_way_lanes() {
    let town = r#"version: 2, traffic: (side: Left), districts: [(name: "t", area: Rect(center: (0, 0), size: 400),
        streets: Organic(spacing: (45, 70)), street_width: 4.5, places: [Roundabout(at: (0, 0))])]"#;
    keeps_the_rules(&config(town), 200.0);
}

#[test]
fn the_rules_hold_with_no_buildings() {
    keeps_the_rules(&config(&crate::support::town("parks: 1")), 300.0);
}

#[test]
fn a_jam_hurts_nobody_and_clears_when_demand_falls() {
    let (world, mut rush) = (World::new(&config(DOWNTOWN)).unwrap(), Demand::usual(12.0));
    let usual = world.simulate(rush).vehicle_count();
    rush.vehicles = Demand::MOST;
    let (mut traffic, mut referee) = (world.simulate(rush), Referee::new(world.plan()));
    referee.watch(&mut traffic, 150.0, 0.7);
    assert_eq!(referee.complaints(), Vec::<String>::new());
    assert!(traffic.vehicle_count() > 5 * usual);

    traffic.set_demand(Demand::usual(12.0));
    traffic.advance(900.0);
    let before = traffic.tally();
    traffic.advance(200.0);
    assert!(traffic.vehicle_count() <= usual + 2, "{} of {usual}", traffic.vehicle_count());
    assert!(traffic.tally().vehicle_trips > before.vehicle_trips + usual as u64 / 2);
    assert_eq!(traffic.tally().abandoned, before.abandoned);
}
