//! What halls, castles and schools have.

use super::super::finishes::{BRASS, PAPER, PINE, STEEL, WHITE, cloth, matte, metal, paint, toned};
use super::super::joiner::{Joiner, SIDES, about, count_of, divided, inset, middle};
use super::{LIVERIES, OAK, livery, plate};
use crate::config::Pattern;
use crate::geom::{Point, ring};
use crate::mesh::{Colour, Finish};
use crate::shell::Head;

const GOLD: u32 = 0xD0A63C;
const IRON: u32 = 0x2A2724;

/// Swallow-tailed, with a charge.
pub fn banner(j: &mut Joiner) {
    let ([width, depth, height], x) = (j.size, inset(j.across(), 0.05));
    let (field, y, tail) =
        (if j.choice("own").chance(0.5) { livery(j) } else { j.seed.pick(&LIVERIES) }, 0.6 * depth, 0.35 * width);
    j.rod([-width / 2.0, y, height - 0.03], [width / 2.0, y, height - 0.03], [0.025; 2], BRASS);
    let (top, centre, reach) = (height - 0.05, height - 0.9 * width, 0.3 * width);
    let mut shape = |corners: &[(f64, f64)], layer: f64, colour: u32| {
        plate(j, &corners.iter().copied().map(Point::from).collect::<Vec<_>>(), y + 0.004 * layer, cloth(colour));
    };
    shape(&[(x[0], 0.0), (0.0, tail), (0.0, top), (x[0], top)], 0.0, field);
    shape(&[(0.0, tail), (x[1], 0.0), (x[1], top), (0.0, top)], 0.0, field);
    shape(&[(x[0], top - 0.2), (x[1], top - 0.2), (x[1], top - 0.1), (x[0], top - 0.1)], 1.0, GOLD);
    shape(&[(x[0], 0.12), (0.0, tail + 0.12), (0.0, tail + 0.24), (x[0], 0.24)], 1.0, GOLD);
    shape(&[(0.0, tail + 0.12), (x[1], 0.12), (x[1], 0.24), (0.0, tail + 0.24)], 1.0, GOLD);
    let shield = [(0.0, -1.4), (0.75, -0.8), (1.0, 0.0), (1.0, 1.0), (-1.0, 1.0), (-1.0, 0.0), (-0.75, -0.8)];
    shape(&shield.map(|(right, up)| (reach * right, centre + reach * up)), 1.0, GOLD);
    let lozenge = [(0.0, -0.9), (0.6, -0.05), (0.0, 0.8), (-0.6, -0.05)];
    shape(&lozenge.map(|(right, up)| (reach * right, centre + reach * up)), 2.0, field);
}

pub fn runner(j: &mut Joiner) {
    let ([_, depth, height], x) = (j.size, j.across());
    for (border, lift, colour) in [(0.0, 0.5, livery(j)), (0.07, 0.75, GOLD), (0.11, 1.0, livery(j))] {
        j.patch(inset(x, border), inset([0.0, depth], border), lift * height, cloth(colour));
    }
}

pub fn pilaster(j: &mut Joiner) {
    const STUCCO: Finish = matte(0xE2DDD0);
    let ([_, depth, height], x) = (j.size, inset(j.across(), 0.05));
    j.slab(x, [0.0, depth - 0.04], [0.0, height], STUCCO);
    for (z, finish) in
        [([0.0, 1.35], STUCCO), ([height - 0.5, height - 0.14], metal(GOLD)), ([height - 0.14, height], STUCCO)]
    {
        j.slab(j.across(), [0.0, depth], z, finish);
    }
    j.panel(inset(x, 0.09), depth - 0.035, [1.55, height - 0.7], toned(STUCCO, 0.88));
}

/// With a windlass under a little roof.
pub fn well(j: &mut Joiner) {
    let ([width, depth, height], x) = (j.size, j.across());
    let (radius, y, eaves) = (width / 2.0 - 0.1, depth / 2.0, height - 0.75);
    let kerb = [(radius, 0.0), (radius, 0.85), (radius - 0.25, 0.85), (radius - 0.25, 0.1)];
    j.turned([0.0, y], 12, &kerb, Pattern::Rubble.in_colour(Colour(0xA0947E)));
    j.drum([0.0, y], radius - 0.2, [0.0, 0.15], metal(0x10181C));
    j.rod([x[0], y, 1.6], [x[1], y, 1.6], [0.07; 2], OAK);
    j.rod([0.0, y, 1.6], [0.0, y, 1.1], [0.012; 2], PINE);
    j.drum([0.0, y], 0.14, [0.85, 1.1], OAK);
    for side in SIDES {
        j.block(about(side * (radius - 0.1), 0.14), about(y, 0.14), [0.85, height - 0.1], OAK);
        let slope = [[x[0], y + side * y, eaves], [x[1], y + side * y, eaves], [x[1], y, height], [x[0], y, height]];
        j.sheet(slope, Pattern::Tiles.in_colour(Colour(0x6E4A38)));
    }
}

pub fn throne(j: &mut Joiner) {
    let ([width, depth, height], x, velvet) = (j.size, inset(j.across(), 0.04), cloth(livery(j)));
    j.block(x, [0.04, depth - 0.03], [0.0, 0.4], OAK);
    j.rounded(inset(x, 0.05), [0.1, depth - 0.02], [0.4, 0.48], 0.03, velvet);
    j.block(x, [0.02, 0.09], [0.4, height - 0.85 * width], OAK);
    let back = |border: f64| Head::Pointed.outline(0.0, width - 2.0 * border, [0.5, height - 2.0 * border], 3);
    plate(j, &back(0.04), 0.092, OAK);
    j.part([0.0, 0.09, 0.0], [180.0, 0.0], |j| plate(j, &back(0.04), 0.0, OAK));
    plate(j, &back(0.12), 0.096, velvet);
    for post in SIDES.map(|side| side * (width / 2.0 - 0.04)) {
        j.turned(
            [post, 0.05],
            4,
            &[(0.045, 0.0), (0.045, height - 0.4), (0.06, height - 0.36), (0.0, height - 0.15)],
            OAK,
        );
        j.block(about(post, 0.07), [0.05, depth], [0.4, 0.68], toned(OAK, 0.85));
        j.ball([post, depth - 0.05, 0.71], 0.045, BRASS);
    }
}

/// A suit on a plinth, with a halberd.
pub fn armour(j: &mut Joiner) {
    let ([width, depth, height], steel) = (j.size, metal(0x9A9EA2));
    j.block(inset(j.across(), 0.06), [0.03, depth - 0.03], [0.0, 0.12], OAK);
    j.part([0.0, depth / 2.0, 0.12], [0.0; 2], |j| {
        for side in SIDES {
            j.rounded(about(0.1 * side, 0.1), [-0.07, 0.18], [0.0, 0.07], 0.03, steel);
            j.turned(
                [0.1 * side, 0.0],
                8,
                &[(0.05, 0.05), (0.07, 0.3), (0.055, 0.44), (0.08, 0.5), (0.065, 0.55), (0.095, 0.9)],
                steel,
            );
            j.ball([0.22 * side, 0.0, 1.4], 0.095, steel);
            j.tube(&[[0.24 * side, 0.0, 1.38], [0.27 * side, -0.01, 1.12], [0.26 * side, 0.16, 0.98]], 0.05, steel);
        }
        let trunk = [(0.22, 0.8), (0.15, 1.04), (0.2, 1.25), (0.19, 1.42), (0.06, 1.5)];
        j.scaled([0.0; 3], [1.0, 0.75, 1.0], |j| j.turned([0.0; 2], 12, &trunk, steel));
        j.turned([0.0; 2], 12, &[(0.08, 1.48), (0.11, 1.56), (0.11, 1.68), (0.06, 1.77), (0.0, 1.8)], steel);
        j.slab(about(0.0, 0.14), [0.07, 0.115], [1.64, 1.66], matte(0x101010));
        j.ball([0.0, -0.04, 1.84], 0.055, cloth(livery(j)));
        let staff = width / 2.0 - 0.09;
        j.rod([staff, 0.19, 0.0], [staff, 0.19, height - 0.12], [0.016, 0.008], OAK);
        j.block([staff - 0.13, staff + 0.07], about(0.19, 0.008), [height - 0.5, height - 0.32], steel);
    });
}

pub fn barrel(j: &mut Joiner) {
    let [width, depth, height] = j.size;
    let girth = |share: f64| (width / 2.0 * (0.8 + 0.72 * share * (1.0 - share)), share * height);
    let (lip, _) = girth(1.0);
    let staves = [0.0, 0.25, 0.5, 0.75, 1.0].map(girth);
    j.turned(
        [0.0, depth / 2.0],
        12,
        &[&staves[..], &[(lip - 0.03, height), (lip - 0.03, height - 0.03), (0.0, height - 0.03)]].concat(),
        OAK,
    );
    for hoop in [0.06, 0.25, 0.7, 0.89] {
        let band = [hoop, hoop + 0.05].map(girth).map(|(radius, up)| (radius + 0.006, up));
        j.turned([0.0, depth / 2.0], 12, &band, metal(IRON));
    }
}

/// With a lesson chalked on it.
pub fn blackboard(j: &mut Joiner) {
    let ([width, depth, height], x, chalk) = (j.size, j.across(), matte(0xD4D8D0));
    j.slab(x, [0.0, 0.02], [0.0, height], matte(0x24382E));
    j.frame(x, [0.0, 0.035], [0.0, height], 0.05, PINE);
    j.block(x, [0.0, depth], [0.0, 0.025], PINE);
    for line in 0..6 {
        let (z, length) = (height - 0.2 - 0.15 * line as f64, j.seed.numbered(line).between(0.3, 0.55) * width);
        for (word, span) in divided([x[1] - 0.15 - length, x[1] - 0.15], count_of(length, 0.19), 0.05) {
            let spare = j.seed.numbered(line).numbered(word).between(0.0, 0.06);
            j.panel([span[0] + spare, span[1]], 0.022, about(z, 0.028), chalk);
        }
    }
    let figure = ring::circle(Point::new(-0.3 * width, height / 2.0), 0.3, j.choice("figure").pick(&[3, 5, 16]));
    for (a, b) in ring::edges(&figure) {
        plate(j, &ring::rectangle(a.midpoint(b), Point::new(a.distance(b), 0.014), (b - a).normalize()), 0.022, chalk);
    }
}

pub fn wall_bars(j: &mut Joiner) {
    let ([width, depth, height], x) = (j.size, j.across());
    for side in SIDES {
        j.slab([side * width / 2.0, side * (width / 2.0 - 0.04)], [0.0, depth], [0.0, height], PINE);
    }
    for (_, z) in divided([0.1, height], count_of(height, 0.17), 0.0) {
        j.block(inset(x, 0.04), about(0.7 * depth, 0.035), about(middle(z), 0.035), PINE);
    }
}

/// A basketball's, on its board.
pub fn hoop(j: &mut Joiner) {
    const RIM_M: f64 = 0.23;
    let ([_, depth, height], x, orange) = (j.size, j.across(), paint(0xD8601C));
    let board = depth - 2.0 * RIM_M - 0.1;
    for (side, z) in SIDES.into_iter().flat_map(|side| [(side, 0.0), (side, height)]) {
        j.rod([0.6 * side, 0.0, z], [0.4 * side, board, 0.7], [0.025; 2], STEEL);
    }
    j.block(x, [board - 0.03, board], [0.25, height], WHITE);
    j.frame(about(0.0, 0.6), [board, board + 0.005], [0.38, 0.83], 0.05, orange);
    let rim = ring::circle(Point::Y * (depth - RIM_M - 0.02), RIM_M, 10);
    j.tube(&ring::closed(&rim).into_iter().map(|it| it.extend(0.4).into()).collect::<Vec<_>>(), 0.016, orange);
    for (a, b) in ring::edges(&rim) {
        j.rod(a.extend(0.4).into(), b.lerp(Point::Y * (depth - RIM_M), 0.45).extend(0.02).into(), [0.005; 2], PAPER);
    }
}
