//! The presets are sound, and those named after cities measure like them.

use cityloom::{CityPlan, Config};

/// From G. Boeing, "Urban spatial order" (2019), table 1: orientation order, median street, circuity,
/// mean degree, and the shares of dead ends and four-way intersections.
const REAL_CITIES: [(&str, [f64; 6]); 6] = [
    ("chicago", [0.899, 105.3, 1.016, 3.343, 0.074, 0.507]),
    ("manhattan", [0.669, 82.2, 1.017, 3.508, 0.027, 0.572]),
    ("barcelona", [0.108, 78.1, 1.052, 3.135, 0.078, 0.303]),
    ("paris", [0.016, 71.5, 1.023, 3.110, 0.050, 0.240]),
    ("london", [0.015, 70.3, 1.061, 2.561, 0.251, 0.070]),
    ("charlotte", [0.002, 117.2, 1.067, 2.55, 0.288, 0.139]),
];

fn planned(preset: &str) -> CityPlan {
    CityPlan::new(&Config::load(preset).unwrap()).unwrap()
}

#[test]
fn every_preset_keeps_the_rules() {
    for preset in Config::presets() {
        assert_eq!(planned(preset).broken_rules(), Vec::<String>::new(), "{preset}");
    }
}

#[test]
fn real_cities_measure_right_on_several_seeds() {
    for ((preset, real), seed) in REAL_CITIES.into_iter().flat_map(|city| [1, 77, 123_456].map(|seed| (city, seed))) {
        let stats = CityPlan::new(&Config::load(preset).unwrap().with_seed(seed)).unwrap().stats();
        let m = stats.measures;
        let found =
            [m.orientation_order, m.median_street_m, m.circuity, m.mean_degree, m.dead_end_share, m.four_way_share];
        let tolerances = [0.1, 0.15 * real[1], 0.02, 0.15, 0.04, 0.07];
        assert!(
            stats.area_km2 >= 9.0 && (0..6).all(|i| (found[i] - real[i]).abs() <= tolerances[i]),
            "{preset}, seed {seed}: {stats:?}"
        );
    }
}

#[test]
fn harbor_and_metropolis_have_their_size() {
    let harbor = planned("harbor");
    assert!(
        harbor.stats().area_km2 >= 2.0
            && harbor.buildings.len() >= 2000
            && harbor.streets.iter().any(|street| street.bridge)
    );
    assert!((25.0..26.0).contains(&planned("metropolis").stats().area_km2));
}
