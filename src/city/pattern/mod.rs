//! Street patterns. Each only draws centre lines; one segmentation serves them all.

mod grid;
mod lanes;
mod radial;

pub use radial::hub;

use super::site::Site;
use super::temporal_street::TemporalStreet;
use crate::config::Streets;
use lanes::Manner;

pub fn lay_out(site: &Site) -> Vec<TemporalStreet> {
    let mut random = site.seed.named("streets").stream();
    match &site.spec.streets {
        Streets::Grid(spec) => grid::lay_out(site, spec, &mut random),
        Streets::Radial(spec) => radial::lay_out(site, spec, &mut random),
        Streets::Organic(spec) => lanes::lay_out(site, Manner::old_town(spec), &mut random),
        Streets::Suburb(spec) => lanes::lay_out(site, Manner::suburb(spec), &mut random),
    }
}
