//! Handrails on balusters, between newel posts.

use super::super::surfaces::Surfaces;
use super::datum::{bar, upright};
use super::decor::{Decor, IRON, Tenure};
use super::slabs::Ascent;
use super::stairs::HANDRAIL_M;
use crate::geom::{Point, ring};
use glam::DVec3;

const BALUSTER_SPACING_M: f64 = 0.125;
/// On a slope, the line of the nosings is up to a riser above the steps.
const DEEPEST_FOOT_M: f64 = 0.2;
/// The cosine of the least turn that takes a post. A spiral's turns are gentler.
const CORNER: f64 = 0.7;

/// The rails of a flight that one of its rooms has. The upper room has those that stand on its floor.
pub fn of_flight(decor: &Decor, ascent: &Ascent, is_upper: bool, out: &mut Surfaces) {
    let is_ours = |pair: &[DVec3]| is_upper == pair.iter().all(|foot| foot.z > ascent.levels[1] - 0.01);
    for rail in &ascent.flight.rails {
        for i in (1..rail.len()).filter(|&i| is_ours(&rail[i - 1..=i])) {
            length(decor, rail, i, out);
        }
    }
}

pub fn build(decor: &Decor, feet: &[DVec3], out: &mut Surfaces) {
    (1..feet.len()).for_each(|i| length(decor, feet, i, out));
}

/// The length that ends at one of the feet, with its posts.
fn length(decor: &Decor, feet: &[DVec3], end: usize, out: &mut Surfaces) {
    let ends @ [from, to] = [feet[end - 1], feet[end]];
    let is_timber = decor.tenure == Tenure::Home;
    let Some(along) = (to - from).truncate().try_normalize() else {
        let (foot, rise) = (from.with_z(from.z.min(to.z)), (to.z - from.z).abs());
        return post(decor, foot, Point::X, rise, out);
    };
    let handrail = if is_timber { [0.06, 0.055] } else { [0.048, 0.04] };
    bar(ends.map(|foot| foot + DVec3::Z * HANDRAIL_M), handrail, decor.timber, &mut out.main);
    let sunk = if (to.z - from.z).abs() > 0.01 { DEEPEST_FOOT_M } else { 0.0 };
    let count = (from.truncate().distance(to.truncate()) / BALUSTER_SPACING_M).round();
    for number in (0..count as u32).map(f64::from) {
        let foot = from.lerp(to, (number + 0.5) / count);
        let heights = [foot.z - sunk, foot.z + HANDRAIL_M - handrail[1] / 2.0];
        if is_timber {
            let section = ring::rectangle(foot.truncate(), Point::splat(0.028), along);
            ring::edges(&section).for_each(|(a, b)| out.fine.wall(a, b, heights, decor.woodwork));
        } else {
            out.fine.rod((foot.with_z(heights[0]), 0.01), (foot.with_z(heights[1]), 0.01), 3, IRON);
        }
    }
    if !is_timber {
        bar(ends.map(|foot| foot + DVec3::Z * 0.1), [0.03, 0.014], IRON, &mut out.fine);
    }
    if end == 1 {
        post(decor, from, along, 0.0, out);
    }
    let onward = feet.get(end + 1).and_then(|next| (*next - to).truncate().try_normalize());
    // A short link at the end leads to the next flight's post.
    if onward.map_or(count > 1.0, |onward| onward.dot(along) < CORNER) {
        post(decor, to, along, 0.0, out);
    }
}

/// It is taller by `rise` where the handrail steps up.
fn post(decor: &Decor, foot: DVec3, along: Point, rise: f64, out: &mut Surfaces) {
    let top = foot.z + rise + HANDRAIL_M;
    let square = |side: f64| ring::rectangle(foot.truncate(), Point::splat(side), along);
    let bottom = foot.z - DEEPEST_FOOT_M;
    if decor.tenure != Tenure::Home {
        return out.main.solid(&square(0.052), [bottom, top + 0.015], IRON);
    }
    out.main.solid(&square(0.075), [bottom, top + 0.05], decor.woodwork);
    let cap = [(0.75, 0.0), (1.0, 0.01), (1.0, 0.028), (0.0, 0.05)].map(|(share, up)| (share, top + 0.05 + up));
    upright(&mut out.fine, |mesh| mesh.lathe(foot.truncate(), &square(0.096), &cap, decor.timber));
}
