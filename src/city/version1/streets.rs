//! A district's streets, drawn to fit its outline.

use super::grid;
use crate::city::plan::network::Network;
use crate::city::plan::profile::Role;
use crate::city::sites::Site;
use crate::city::sites::soundings::Soundings;
use crate::city::streets::lanes::Manner;
use crate::city::streets::thinning::{LARGEST_BLOCK, SHORTEST_DEAD_END_M, Thinning};
use crate::city::streets::{lanes, radial, temporal_street, thinning, tidying};
use crate::config::Streets;
use crate::noise::Seed;

/// `water` is given if the district has any.
pub fn lay_out(site: &Site, water: Option<&Soundings>) -> Network {
    let (pattern, mut random) = (&site.spec.streets, site.seed.named("streets").stream());
    let lines = match pattern {
        Streets::None => Vec::new(),
        Streets::Grid(spec) => grid::lay_out(site, spec, &mut random),
        Streets::Radial(spec) => radial::lay_out(site, spec, &mut random),
        Streets::Organic(spec) => lanes::lay_out(site, site.outline.clone(), Manner::old_town(spec), &mut random),
        Streets::Suburb(spec) => lanes::lay_out(site, site.outline.clone(), Manner::suburb(spec), &mut random),
    };
    let crossed = tidying::cut_at_outline(temporal_street::with_pattern(site, lines), &site.outline);
    let network = thin_out(&tidying::make_whole(crossed), pattern, site.seed.named("thinning"));
    tidying::finish(network, pattern, water)
}

/// Applies a pattern's `omit` and `dead_ends`, as quotas.
fn thin_out(network: &Network, pattern: &Streets, seed: Seed) -> Network {
    let mut thinning = Thinning::new(network);

    let key = |i: usize| network.edges[i].key(seed);
    let mut lesser: Vec<usize> =
        (0..network.edges.len()).filter(|&i| network.edges[i].profile.role == Role::Lesser).collect();
    lesser.sort_by_cached_key(|&i| key(i).0);
    let ordinary_area = thinning.areas.iter().sum::<f64>() / 2.0 / (thinning.areas.len() - 1).max(1) as f64;
    let quota = |share: f64| (share * lesser.len() as f64).round() as usize;
    let (mut to_stop, mut to_omit) = (quota(pattern.dead_ends()), quota(pattern.omit()));
    for &i in &lesser {
        let edge = &network.edges[i];
        let degrees = [edge.from, edge.to].map(|node| thinning.degrees[node]);
        let stub = edge.length() - thinning::clearance(edge, pattern);
        let stops = to_stop > 0 && stub >= SHORTEST_DEAD_END_M;
        if (stops || to_omit > 0) && degrees[0].min(degrees[1]) > 2 && thinning.remove(i, LARGEST_BLOCK * ordinary_area)
        {
            if stops {
                thinning.keep_stub(i, (key(i).numbered(1).0 & 1) as usize, stub);
            }
            *(if stops { &mut to_stop } else { &mut to_omit }) -= 1;
        }
    }
    thinning.finish()
}
