//! Counters, and what else a shop has besides its shelves.

use super::finishes::{
    BLACK, CHROME, PORCELAIN, STEEL, WHITE, cloth, glazed, matte, metal, paint, screen, shaded, toned, wood,
};
use super::goods::GARMENTS;
use super::joiner::{Joiner, SIDES, about, count_of, divided, inset};
use super::trinkets::{self, Trinket::*};
use crate::geom::{Point, ring};

/// A counter's body up to a height, with slats or panels on its front.
pub fn front(j: &mut Joiner, top: f64) {
    let ([width, depth, _], x, palette) = (j.size, j.across(), j.palette);
    let face = depth - 0.05;
    let finish = j.taste("counter").pick(&[palette.wood, palette.paint]);
    j.block(x, [0.06, face - 0.04], [0.0, 0.1], shaded(BLACK));
    j.block(x, [0.03, face], [0.1, top], toned(finish, 0.75));
    let (pitch, gap) = if palette.is_period { (0.5, 0.07) } else { (0.09, 0.025) };
    for (_, slat) in divided(x, if j.is_near { count_of(width, pitch) } else { 1 }, gap) {
        j.panel(slat, face + 0.006, inset([0.1, top], gap), finish);
    }
}

fn body(j: &mut Joiner) {
    let [_, depth, height] = j.size;
    front(j, height - 0.04);
    j.block(j.across(), [0.0, depth], [height - 0.04, height], j.palette.worktop);
}

/// A small screen that faces whoever serves.
fn till(j: &mut Joiner, x: f64) {
    j.part([x, 0.25, j.size[2]], [180.0, 0.0], |j| {
        j.block(about(0.0, 0.3), about(0.0, 0.28), [0.0, 0.07], BLACK);
        j.part([0.0, 0.0, 0.07], [0.0, 22.0], |j| {
            j.block(about(0.0, 0.3), [-0.025, 0.0], [0.0, 0.24], BLACK);
            j.panel(about(0.0, 0.27), 0.002, [0.03, 0.225], screen(0x88A8C0));
        });
    });
}

pub fn counter(j: &mut Joiner) {
    let [width, depth, height] = j.size;
    body(j);
    till(j, -0.25 * width);
    trinkets::scatter(j, [0.05, 0.45 * width], [0.6 * depth, height], 0.33, &[Jars, Flowers, Papers, PotPlant]);
}

pub fn reception(j: &mut Joiner) {
    let [width, depth, height] = j.size;
    body(j);
    trinkets::put(j, Flowers, [width / 2.0 - 0.25, 0.6 * depth, height], j.seed);
    trinkets::put(j, Papers, [0.15, 0.7 * depth, height], j.seed);
    j.part([-0.35, 0.2, height], [180.0, 0.0], |j| trinkets::put(j, Laptop, [0.0; 3], j.seed));
}

pub fn bar(j: &mut Joiner) {
    let [width, _, height] = j.size;
    body(j);
    let (x, shell) =
        (about(-0.2 * width, 0.7), j.choice("machine").pick(&[CHROME, glazed(0xA8302A), glazed(0x2A2C30)]));
    j.block(inset(x, 0.02), [0.04, 0.48], [height, height + 0.07], STEEL);
    j.block(inset(x, 0.02), [0.22, 0.47], [height + 0.07, height + 0.26], STEEL);
    j.rounded(x, [0.08, 0.5], [height + 0.24, height + 0.44], 0.03, shell);
    j.drum([0.2, 0.22], 0.07, [height, height + 0.3], BLACK);
    j.turned([0.2, 0.22], 8, &[(0.04, height + 0.3), (0.09, height + 0.46), (0.0, height + 0.47)], glazed(0x4A2E1E));
    for (_, [cup, _]) in divided(inset(x, 0.08), if j.is_near { 5 } else { 0 }, 0.0) {
        trinkets::bowl(j, [cup + 0.05, 0.36, height + 0.44], [0.028, 0.042, 0.06], PORCELAIN);
    }
    trinkets::put(j, Jars, [0.35 * width, 0.45, height], j.seed);
}

/// A tailor's.
pub fn dummy(j: &mut Joiner) {
    let ([_, depth, height], palette) = (j.size, j.palette);
    let (y, hem) = (depth / 2.0, j.choice("length").pick(&[(0.2, 0.8), (0.27, 0.45)]));
    j.turned(
        [0.0, y],
        12,
        &[(0.18, 0.0), (0.16, 0.025), (0.02, 0.05), (0.016, height - 0.1), (0.04, height - 0.08), (0.0, height)],
        palette.wood,
    );
    let body = [(0.0, hem.1), hem, (0.185, 0.95), (0.14, 1.1), (0.19, 1.3), (0.21, 1.42), (0.06, 1.49), (0.0, 1.5)];
    let finish = cloth(j.choice("cloth").pick(&GARMENTS));
    j.scaled([0.0, y, 0.0], [1.0, 0.66, 1.0], |j| j.turned([0.0; 2], 12, &body, finish));
}

/// It stands side on to the front.
pub fn bicycle(j: &mut Joiner) {
    const WHEEL_M: f64 = 0.34;
    let (y, colour) = (
        j.size[1] / 2.0,
        glazed(j.choice("colour").pick(&[0xB8302A, 0x2E6CA8, 0x3C8C7C, 0xE0B030, 0x2A2C30, 0xDAD8D0])),
    );
    let at = |(x, z): (f64, f64)| [x, y, z];
    let (rear, front, crank, seat, head) =
        ((-0.52, WHEEL_M), (0.52, WHEEL_M), (-0.1, 0.28), (-0.25, 0.78), (0.36, 0.82));
    for hub in [rear, front] {
        let rim = ring::closed(&ring::circle(Point::from(hub), WHEEL_M - 0.018, if j.is_near { 16 } else { 8 }));
        j.tube(&rim.iter().map(|it| at((it.x, it.y))).collect::<Vec<_>>(), 0.018, BLACK);
        for spoke in 0..rim.len() / 2 {
            j.rod(at(rim[spoke].into()), at(rim[spoke + rim.len() / 2].into()), [0.002; 2], STEEL);
        }
    }
    j.tube(&[crank, rear, seat, crank, head, seat].map(at), 0.017, colour);
    j.rod(at(front), at(head), [0.013, 0.018], colour);
    j.tube(&[at(head), at((0.33, 0.94)), [0.35, y - 0.22, 0.95], [0.35, y + 0.22, 0.95]], 0.011, STEEL);
    j.rod(at(seat), at((-0.29, 0.9)), [0.012; 2], STEEL);
    j.rounded([-0.4, -0.16], about(y, 0.12), [0.89, 0.94], 0.022, BLACK);
    j.disc([crank.0, y + 0.04, crank.1], 0.09, STEEL);
}

pub fn guitar(j: &mut Joiner) {
    let ([_, depth, height], finish) = (
        j.size,
        j.choice("finish").pick(&[
            wood(0xD0A05C),
            wood(0x8A4A26),
            glazed(0xA8282A),
            glazed(0x26282C),
            glazed(0x5C9CB4),
        ]),
    );
    j.part([0.0, depth - 0.02, 0.0], [0.0, 90.0], |j| {
        j.turned([0.0, 0.19], 16, &[(0.0, 0.0), (0.19, 0.0), (0.19, 0.085)], finish);
        j.turned([0.0, 0.39], 16, &[(0.0, 0.001), (0.14, 0.001), (0.14, 0.085)], finish);
    });
    j.disc([0.0, depth - 0.017, 0.35], 0.045, BLACK);
    j.panel(about(0.0, 0.14), depth - 0.017, about(0.15, 0.025), BLACK);
    j.slab(about(0.0, 0.05), [depth - 0.04, depth - 0.01], [0.4, height - 0.15], wood(0x3A281E));
    j.slab(about(0.0, 0.075), [depth - 0.045, depth - 0.02], [height - 0.15, height], finish);
}

/// On a plinth.
pub fn sculpture(j: &mut Joiner) {
    let ([width, depth, height], y) = (j.size, j.size[1] / 2.0);
    let (top, finish) = (
        0.6 * height,
        j.choice("stuff").pick(&[metal(0x8A6A38), matte(0xDCD8CE), glazed(j.palette.accents[0]), CHROME]),
    );
    j.block(about(0.0, 0.8 * width), about(y, 0.8 * depth), [0.0, top], WHITE);
    let radius = |step: u64| j.seed.numbered(step).between(0.12, 0.36) * width;
    let radii = [0, 1, 2, 3].map(radius);
    if j.choice("form").chance(0.5) {
        let steps = [
            (0.6 * radii[0], 0.0),
            (radii[0], 0.12),
            (radii[1], 0.35),
            (radii[2], 0.6),
            (0.5 * radii[3], 0.85),
            (0.6 * radii[3], 1.0),
            (0.0, 0.95),
        ];
        j.turned([0.0, y], 16, &steps.map(|(out, up)| (out, top + up * (height - top))), finish);
    } else {
        let mut z = top;
        for (step, radius) in radii.into_iter().take(3).enumerate() {
            j.ball([0.03 * SIDES[step % 2], y, z + 0.85 * radius], radius, finish);
            z += 1.65 * radius;
        }
    }
}

/// A blackboard.
pub fn menu(j: &mut Joiner) {
    let ([_, depth, height], x) = (j.size, j.across());
    j.frame(x, [0.0, depth], [0.0, height], 0.035, j.palette.wood);
    j.panel(inset(x, 0.03), depth - 0.012, inset([0.0, height], 0.03), matte(0x26292A));
    j.panel(about(0.0, 0.34), depth - 0.01, about(height - 0.13, 0.045), matte(0xE0C470));
    for (line, z) in divided([0.08, height - 0.22], 8, 0.06) {
        j.panel([x[1] - 0.09, j.seed.numbered(line).between(-0.15, 0.1)], depth - 0.01, z, matte(0xC8C8C0));
        j.panel([x[0] + 0.09, x[0] + 0.16], depth - 0.01, z, matte(0xC8C8C0));
    }
}

pub fn cash_machine(j: &mut Joiner) {
    let ([_, depth, height], x) = (j.size, inset(j.across(), 0.04));
    j.rounded(x, [0.0, depth - 0.14], [0.0, height], 0.02, paint(j.palette.accents[0]));
    j.slab(inset(x, 0.05), [depth - 0.14, depth], [0.0, 0.95], STEEL);
    j.panel(inset(x, 0.06), depth - 0.137, [0.97, height - 0.25], BLACK);
    j.panel(about(0.06, 0.32), depth - 0.134, [1.14, 1.4], screen(0x4C88C4));
    j.panel(inset(x, 0.08), depth - 0.137, [height - 0.19, height - 0.07], screen(0xE4E4DC));
    j.patch(about(0.06, 0.14), [depth - 0.12, depth - 0.02], 0.953, BLACK);
    j.panel(about(0.0, 0.24), depth + 0.002, about(0.8, 0.025), BLACK);
}
