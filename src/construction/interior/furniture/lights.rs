//! Lamps and their fittings.

use super::finishes::{BLACK, BRASS, BULB, DIFFUSER, SHADE, STEEL, WHITE, glazed, paint};
use super::joiner::{Joiner, Span, inset};
use crate::geom::heading;
use crate::mesh::Finish;
use std::f64::consts::TAU;

pub fn ceiling_light(j: &mut Joiner) {
    let [width, depth, height] = j.size;
    let (centre, radius) = ([0.0, depth / 2.0], width / 2.0);
    let dome = [(0.0, 0.0), (0.5 * radius, 0.012), (0.82 * radius, 0.04), (0.92 * radius, height - 0.025)];
    j.turned(centre, 16, &dome, DIFFUSER);
    let rim = [(0.9 * radius, height - 0.025), (radius, height - 0.025), (radius, height)];
    j.turned(centre, 16, &rim, j.palette.metal);
}

/// From a height up to a rose on the ceiling.
fn flex(j: &mut Joiner, from: f64, radius: f64, finish: Finish) {
    let [_, depth, height] = j.size;
    j.rod(
        [0.0, depth / 2.0, from],
        [0.0, depth / 2.0, height],
        [if j.is_near { radius } else { radius.max(0.01) }; 2],
        finish,
    );
    if j.is_near {
        j.turned([0.0, depth / 2.0], 8, &[(0.0, height - 0.035), (0.045, height - 0.025), (0.05, height)], finish);
    }
}

/// A cloth shade that is open at both ends.
fn shade(j: &mut Joiner, centre: [f64; 2], radii: Span, [bottom, top]: Span) {
    j.turned(centre, 16, &[(radii[0], bottom), (radii[1], top)], SHADE);
    j.turned(centre, 16, &[(radii[1], top), (radii[0], bottom)], BULB);
}

/// A metal shade with a bright inside.
fn reflector(j: &mut Joiner, centre: [f64; 2], radius: f64, height: f64, finish: Finish) {
    let bell = [(1.0, 0.0), (0.9, 0.35), (0.6, 0.68), (0.2, 0.82), (0.16, 1.0), (0.0, 1.0)];
    j.turned(centre, 16, &bell.map(|(out, up)| (out * radius, up * height)), finish);
    j.turned(centre, 16, &[(0.0, 0.3 * height), (radius, 0.0)], BULB);
}

pub fn pendant(j: &mut Joiner) {
    let [width, depth, _] = j.size;
    let (centre, radius, palette) = ([0.0, depth / 2.0], width / 2.0, j.palette);
    let top = radius.min(0.22);
    match palette.seed.named("pendant").numbered((width * 10.0) as u64).unit() {
        ..0.35 => shade(j, centre, [radius, radius * if palette.is_period { 0.55 } else { 1.0 }], [0.0, top]),
        ..0.6 => j.ball([0.0, depth / 2.0, 0.7 * top], 0.7 * top, SHADE),
        _ => {
            let finish =
                palette.seed.named("reflector").pick(&[palette.metal, palette.paint, paint(palette.accents[0])]);
            reflector(j, centre, radius, top, finish);
        }
    }
    flex(j, 0.5 * top, 0.007, BLACK);
}

pub fn chandelier(j: &mut Joiner) {
    let [width, depth, _] = j.size;
    flex(j, 0.3 * width, 0.012 * width, BRASS);
    let arms = if width > 1.0 { 10 } else { 6 };
    j.scaled([0.0, depth / 2.0, 0.0], [width; 3], |j| {
        let stem = [(0.0, 0.0), (0.07, 0.07), (0.06, 0.13), (0.02, 0.18), (0.045, 0.28), (0.012, 0.42)];
        j.turned([0.0; 2], 8, &stem, BRASS);
        for arm in 0..arms {
            let out = heading(TAU * f64::from(arm) / f64::from(arms));
            let place = |(reach, height): (f64, f64)| (out * reach).extend(height).to_array();
            j.tube(&[(0.04, 0.12), (0.2, 0.04), (0.36, 0.07), (0.43, 0.2)].map(place), 0.011, BRASS);
            j.turned((out * 0.43).into(), 8, &[(0.0, 0.19), (0.05, 0.22), (0.07, 0.34), (0.0, 0.33)], BULB);
        }
    });
}

pub fn panel(j: &mut Joiner) {
    let ([_, depth, height], x) = (j.size, j.across());
    if j.is_near {
        j.block(x, [0.0, depth], [0.005, height], WHITE);
    }
    let ([left, right], [back, front]) = (inset(x, 0.025), inset([0.0, depth], 0.025));
    j.face(&[[left, front, 0.0], [right, front, 0.0], [right, back, 0.0], [left, back, 0.0]], DIFFUSER);
}

pub fn batten(j: &mut Joiner) {
    let ([_, depth, height], x) = (j.size, j.across());
    j.block(x, [0.0, depth], [0.045, height], WHITE);
    j.block(inset(x, 0.02), inset([0.0, depth], 0.02), [0.0, 0.045], DIFFUSER);
}

pub fn high_bay(j: &mut Joiner) {
    let [width, depth, _] = j.size;
    reflector(j, [0.0, depth / 2.0], width / 2.0, 0.4, STEEL);
    flex(j, 0.4, 0.012, BLACK);
}

pub fn floor_lamp(j: &mut Joiner) {
    let ([width, depth, height], palette) = (j.size, j.palette);
    let (y, neck) = (depth / 2.0, height - 0.3);
    if !palette.is_period && j.taste("tripod").chance(0.5) {
        for leg in 0..3 {
            let foot = heading(TAU * f64::from(leg) / 3.0) * 0.48 * width;
            j.rod([foot.x, y + foot.y, 0.0], [0.0, y, neck + 0.05], [0.011, 0.015], palette.wood);
        }
    } else {
        j.turned([0.0, y], 12, &[(0.14, 0.0), (0.14, 0.015), (0.02, 0.04), (0.0, 0.04)], palette.metal);
        j.rod([0.0, y, 0.02], [0.0, y, neck + 0.1], [0.012; 2], palette.metal);
    }
    shade(j, [0.0, y], [width / 2.0, width * if palette.is_period { 0.3 } else { 0.44 }], [neck, height]);
}

pub fn table_lamp(j: &mut Joiner) {
    let ([width, depth, height], palette) = (j.size, j.palette);
    let (centre, neck) = ([0.0, depth / 2.0], 0.56 * height);
    if j.taste("lamp base").chance(0.6) {
        let jar = [(0.04, 0.0), (0.072, 0.06), (0.068, 0.13), (0.022, 0.2), (0.01, neck + 0.03)];
        j.turned(centre, 12, &jar, glazed(palette.accent(j.taste("lamp colour"))));
    } else {
        j.turned(centre, 8, &[(0.06, 0.0), (0.055, 0.015), (0.01, 0.03), (0.008, neck + 0.03)], palette.metal);
    }
    shade(j, centre, [width / 2.0, width * if palette.is_period { 0.28 } else { 0.42 }], [neck, height]);
}

pub fn wall_light(j: &mut Joiner) {
    let ([_, depth, height], metal) = (j.size, j.palette.metal);
    j.disc([0.0, 0.015, 0.05], 0.045, metal);
    j.tube(&[[0.0, 0.0, 0.05], [0.0, depth - 0.05, 0.03], [0.0, depth - 0.05, 0.12]], 0.008, metal);
    shade(j, [0.0, depth - 0.05], [0.07, 0.045], [0.11, height]);
}
