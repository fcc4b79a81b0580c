//! Racking, machines and stock, for sheds.

use super::finishes::{BLACK, CARDBOARD, GREY, PAPER, PINE, STEEL, glazed, matte, metal, paint, screen, toned};
use super::joiner::{Joiner, SIDES, Span, about, corners, count_of, divided, inset, middle};
use crate::noise::Seed;

const PALLET_M: f64 = 0.14;
const WARNING: u32 = 0xE0B020;
const ENAMELS: [u32; 5] = [0x4C7C64, 0x3C6494, 0x8C949C, 0xB84430, 0xC8A030];

pub fn racking(j: &mut Joiner) {
    let ([_, depth, height], x) = (j.size, inset(j.across(), 0.045));
    let (posts, beams) = j.taste("racking").pick(&[(0x2C549C, 0xDC6C1C), (0x7C848C, 0xDC6C1C), (0x2C549C, WARNING)]);
    let y = [0.06, depth - 0.04];
    for [post_x, post_y] in corners(x, y) {
        j.rod([post_x, post_y, 0.0], [post_x, post_y, height], [0.029; 2], paint(posts));
    }
    for (level, [floor, top]) in divided([0.0, height], count_of(height, 1.45), 0.0) {
        if level > 0 {
            for beam in y {
                j.block(x, about(beam, 0.05), [floor - 0.11, floor], paint(beams));
            }
        }
        j.rod([x[0], y[level as usize % 2], floor], [x[0], y[1 - level as usize % 2], top], [0.0099; 2], paint(posts));
        for (place, x) in divided(inset(x, 0.05), 2, 0.12) {
            let seed = j.seed.numbered(level).numbered(place);
            if seed.chance(0.82) {
                let load = (top - floor - 0.2) * seed.numbered(0).between(0.55, 1.0);
                loaded_pallet(j, [x, [0.04, depth - 0.02], [floor, floor + load]], seed.numbered(1));
            }
        }
    }
}

pub fn pallet(j: &mut Joiner) {
    let [_, depth, height] = j.size;
    loaded_pallet(j, [j.across(), [0.0, depth], [0.0, height]], j.seed);
}

/// With cartons, a wrapped load or a crate.
fn loaded_pallet(j: &mut Joiner, [x, y, [floor, top]]: [Span; 3], seed: Seed) {
    let deck = floor + PALLET_M;
    let finish = seed.pick(&[CARDBOARD, CARDBOARD, toned(CARDBOARD, 1.15), glazed(0xC8CCD0), PINE, paint(0x3C5C8C)]);
    let (load_x, load_y) = (inset(x, 0.03), inset(y, 0.03));
    if !j.is_near {
        return j.block(load_x, load_y, [floor, top], finish);
    }
    j.block(x, y, [floor, deck], PINE);
    for (_, gap) in divided(inset(x, 0.05), 2, 0.12) {
        j.panel(gap, y[1] + 0.002, [floor + 0.02, deck - 0.03], matte(0x2A221A));
    }
    for (column, x) in divided(load_x, seed.numbered(0).pick(&[1, 2, 2, 3]), 0.02) {
        let top = top - seed.numbered(column + 1).pick(&[0.0, 0.0, 0.3]) * (top - deck);
        j.block(x, load_y, [deck, top], toned(finish, seed.numbered(column + 5).between(0.9, 1.05)));
        j.panel(x, load_y[1] + 0.002, about(middle([deck, top]), 0.012), toned(finish, 0.55));
        j.panel(about(middle(x), 0.14), load_y[1] + 0.002, about(top - 0.13, 0.1), PAPER);
    }
}

pub fn drums(j: &mut Joiner) {
    let ([_, depth, height], x) = (j.size, j.across());
    let finish = glazed(j.seed.pick(&[0x2C549C, 0x2C549C, 0xA8342C, 0x3C6C48, 0x34363A]));
    for (number, place) in corners(inset(x, 0.31), inset([0.0, depth], 0.31)).into_iter().enumerate() {
        if number < 2 || j.seed.numbered(number as u64).chance(0.7) {
            j.turned(
                place,
                12,
                &[(0.29, 0.0), (0.29, height), (0.27, height), (0.27, height - 0.02), (0.0, height - 0.02)],
                finish,
            );
            for hoop in [0.33, 0.66].into_iter().take(2 * usize::from(j.is_near)) {
                j.turned(place, 12, &[(0.3, hoop * height - 0.015), (0.3, hoop * height + 0.015)], toned(finish, 0.7));
            }
        }
    }
}

/// A tall one has a board of tools behind it.
pub fn workbench(j: &mut Joiner) {
    const TOP_M: f64 = 0.9;
    let ([width, depth, height], x) = (j.size, inset(j.across(), 0.03));
    let frame = paint(j.taste("benches").pick(&ENAMELS));
    j.block(x, [0.02, depth], [TOP_M - 0.05, TOP_M], PINE);
    j.block(inset(x, 0.05), [0.06, depth - 0.06], [0.2, 0.23], toned(PINE, 0.8));
    for [leg_x, leg_y] in corners(inset(x, 0.06), [0.07, depth - 0.06]) {
        j.block(about(leg_x, 0.05), about(leg_y, 0.05), [0.0, TOP_M - 0.05], frame);
    }
    let chest = j.choice("chest").between(-0.25, 0.25) * width;
    j.block(
        about(chest, 0.5),
        [0.15, 0.42],
        [TOP_M, TOP_M + 0.22],
        glazed(j.seed.pick(&[0xB02C24, 0x2C549C, 0x34363A])),
    );
    j.block(about(-chest, 0.55), [0.15, depth - 0.12], [0.23, 0.55], CARDBOARD);
    j.block(about(x[1] - 0.2, 0.14), [depth - 0.22, depth + 0.02], [TOP_M, TOP_M + 0.13], metal(0x48606C));
    if height > 1.2 {
        j.slab(x, [0.0, 0.035], [TOP_M, height], matte(0xA8906C));
        for (number, place) in divided(inset(x, 0.1), if j.is_near { count_of(width, 0.16) } else { 0 }, 0.0) {
            let (seed, top) = (j.seed.numbered(number), height - 0.15 - 0.35 * (number % 2) as f64);
            let (length, tool) = (seed.between(0.18, 0.34), middle(place));
            j.panel(
                about(tool, 0.025),
                0.04,
                [top - length, top],
                paint(seed.numbered(0).pick(&[0xB02C24, WARNING, 0x2A2C30])),
            );
            j.panel(about(tool, seed.numbered(1).between(0.03, 0.12)), 0.043, [top - 0.04, top + 0.01], STEEL);
        }
    }
}

pub fn machine(j: &mut Joiner) {
    let ([_, depth, _], x) = (j.size, j.across());
    for (x, y) in [(x, [0.0, 0.06]), (x, [depth - 0.06, depth])] {
        j.patch(x, y, 0.003, paint(WARNING));
    }
    match j.choice("kind").unit() {
        ..0.35 => lathe(j),
        ..0.7 => machining_centre(j),
        _ => press(j),
    }
}

fn lathe(j: &mut Joiner) {
    let (x, y, enamel) = (inset(j.across(), 0.1), j.size[1] / 2.0, paint(j.taste("machines").pick(&ENAMELS)));
    for foot in inset(x, 0.3) {
        j.block(about(foot, 0.55), about(y, 0.55), [0.0, 0.75], enamel);
    }
    j.block(x, about(y, 0.75), [0.72, 0.78], toned(enamel, 0.7));
    j.block(inset(x, 0.05), about(y, 0.3), [0.78, 0.98], STEEL);
    j.rounded([x[1] - 0.6, x[1] - 0.02], about(y, 0.52), [0.78, 1.4], 0.03, enamel);
    j.rounded([x[0] + 0.15, x[0] + 0.45], about(y, 0.24), [0.98, 1.3], 0.03, enamel);
    j.rod([x[1] - 0.72, y, 1.2], [x[1] - 0.6, y, 1.2], [0.05, 0.15], BLACK);
    j.rod([x[0] + 0.45, y, 1.2], [x[1] - 0.7, y, 1.2], [0.04; 2], STEEL);
    j.block(about(-0.1, 0.36), [y - 0.2, y + 0.3], [0.82, 1.08], enamel);
    for (at, radius) in
        [([-0.1, y + 0.33, 0.93], 0.09), ([x[1] - 0.2, y + 0.265, 1.2], 0.05), ([x[1] - 0.4, y + 0.265, 1.2], 0.05)]
    {
        j.disc(at, radius, BLACK);
    }
}

fn machining_centre(j: &mut Joiner) {
    let ([_, depth, height], x) = (j.size, inset(j.across(), 0.15));
    let (front, enamel) = (depth - 0.15, paint(j.taste("machines").pick(&ENAMELS)));
    j.block(inset(x, 0.04), [0.14, front - 0.04], [0.0, 0.4], paint(0x3C3E44));
    j.rounded(x, [0.1, front], [0.4, height - 0.1], 0.03, paint(0xD0D2D0));
    j.block(about(0.2, 0.5), [0.25, 0.75], [height - 0.1, height + 0.15], enamel);
    for (_, door) in divided([x[0] + 0.6, x[1] - 0.15], 2, 0.02) {
        j.slab(door, [front, front + 0.025], [0.5, height - 0.2], enamel);
        j.panel(inset(door, 0.1), front + 0.028, [0.95, height - 0.32], glazed(0x1C2428));
    }
    j.slab(about(x[0] + 0.3, 0.4), [front, front + 0.12], [1.0, 1.58], BLACK);
    j.panel(about(x[0] + 0.3, 0.32), front + 0.123, [1.3, 1.53], screen(0x58A890));
    j.disc([x[0] + 0.3, front + 0.125, 1.13], 0.035, glazed(0xD02820));
    j.rod(
        [x[0] + 0.12, front - 0.1, height - 0.1],
        [x[0] + 0.12, front - 0.1, height + 0.15],
        [0.03; 2],
        screen(0x48C850),
    );
}

/// With a table of rollers through it.
fn press(j: &mut Joiner) {
    let ([width, depth, height], x) = (j.size, j.across());
    let (y, enamel) = (depth / 2.0, paint(j.taste("machines").pick(&ENAMELS)));
    j.block(about(0.0, 0.8), about(y, 1.1), [0.0, 0.72], enamel);
    j.rounded(about(0.0, 0.8), about(y, 1.1), [height - 0.4, height], 0.03, enamel);
    j.block(about(0.0, 0.5), about(y, 0.5), [1.12, 1.22], paint(WARNING));
    j.rod([0.0, y, 1.2], [0.0, y, height - 0.4], [0.09; 2], STEEL);
    for [post_x, post_y] in corners(about(0.0, 0.6), about(y, 0.92)) {
        j.rod([post_x, post_y, 0.72], [post_x, post_y, height - 0.38], [0.045; 2], STEEL);
    }
    for side in SIDES {
        j.block(x, about(y + side * 0.3, 0.04), [0.74, 0.83], GREY);
        j.block(about(side * (x[1] - 0.1), 0.05), about(y, 0.6), [0.0, 0.74], GREY);
    }
    for (_, roller) in divided(x, if j.is_near { count_of(width, 0.16) } else { 4 }, 0.0) {
        j.rod([middle(roller), y - 0.3, 0.81], [middle(roller), y + 0.3, 0.81], [0.028; 2], STEEL);
    }
    j.block(about(0.8, 0.42), about(y, 0.4), [0.84, 1.1], CARDBOARD);
}

pub fn forklift(j: &mut Joiner) {
    let ([_, depth, height], x) = (j.size, inset(j.across(), 0.04));
    let (body, mast) = (glazed(j.seed.pick(&[WARNING, 0xD8601C, 0xB82C24])), depth - 1.1);
    j.rounded(x, [0.0, 0.6], [0.2, 1.1], 0.12, body);
    j.rounded(inset(x, 0.02), [0.5, mast - 0.1], [0.18, 0.62], 0.03, body);
    j.rounded(about(0.0, 0.5), [0.62, 1.1], [0.6, 0.9], 0.05, BLACK);
    j.rounded(about(0.0, 0.48), [0.58, 0.7], [0.85, 1.35], 0.05, BLACK);
    j.rod([0.0, mast - 0.25, 0.6], [0.0, mast - 0.5, 1.25], [0.035; 2], BLACK);
    j.part([0.0, mast - 0.5, 1.25], [0.0, 25.0], |j| j.drum([0.0; 2], 0.16, [0.0, 0.03], BLACK));
    j.block(inset(x, 0.04), [0.4, mast - 0.3], [height - 0.05, height], BLACK);
    j.block(about(0.0, 0.9), [mast + 0.1, mast + 0.14], [0.12, 0.55], BLACK);
    for side in SIDES {
        let (edge, fork) = (side * (x[1] - 0.08), about(side * 0.28, 0.1));
        j.rod([edge, 0.42, 1.0], [edge, 0.45, height - 0.03], [0.03; 2], BLACK);
        j.rod([edge, mast - 0.15, 0.6], [edge, mast - 0.35, height - 0.03], [0.03; 2], BLACK);
        j.block(fork, [mast - 0.04, mast + 0.1], [0.1, height + 0.05], paint(0x34363A));
        j.block(fork, [mast + 0.1, depth], [0.06, 0.1], STEEL);
        for (y, radius) in [(0.38, 0.24), (mast - 0.35, 0.3)] {
            j.part([side * (x[1] + 0.03), y, radius], [-90.0 * side, 90.0], |j| {
                j.turned([0.0; 2], 12, &[(0.5 * radius, 0.0), (radius, 0.0), (radius, 0.2), (0.0, 0.2)], BLACK);
                j.turned([0.0; 2], 12, &[(0.0, 0.02), (0.5 * radius, 0.0)], STEEL);
            });
        }
    }
}
