//! A church's furniture.

use super::super::finishes::{BLACK, BRASS, PAPER, cloth, glazed, matte, metal, shaded, toned};
use super::super::joiner::{Joiner, SIDES, about, count_of, divided, inset, middle};
use super::lamps::candle;
use super::{OAK, livery, plate};
use crate::config::Pattern;
use crate::mesh::{Colour, Finish};
use crate::shell::Head;

const MARBLE: Finish = Pattern::Marble.in_colour(Colour(0xD8D2C2));
const GILT: Finish = metal(0xD2A640);
const TIN: Finish = metal(0xB9BCBE);
const ROBES: [u32; 4] = [0x24448E, 0xA02228, 0x2A6A44, 0xE0D8C4];

pub fn pew(j: &mut Joiner) {
    let ([width, depth, height], x) = (j.size, inset(j.across(), 0.05));
    j.block(x, [0.08, depth - 0.04], [0.41, 0.46], OAK);
    j.part([0.0, 0.1, 0.44], [0.0, 9.0], |j| j.block(x, [-0.03, 0.0], [0.04, height - 0.5], OAK));
    j.block(x, [0.0, 0.07], [height - 0.08, height - 0.04], toned(OAK, 1.15));
    for side in SIDES {
        let end = [side * (width / 2.0 - 0.05), side * width / 2.0];
        j.block(end, [0.0, depth], [0.0, 0.62], toned(OAK, 0.85));
        j.block(end, [0.0, 0.24], [0.62, height], toned(OAK, 0.85));
    }
    if j.is_near {
        j.block(inset(x, 0.04), [0.12, depth - 0.07], [0.46, 0.49], cloth(livery(j)));
    }
}

fn cross(j: &mut Joiner, y: f64, [foot, top]: [f64; 2], finish: Finish) {
    let (height, arm) = (top - foot, 0.055 * (top - foot));
    j.block(about(0.0, arm), about(y, arm), [foot, top], finish);
    j.block(about(0.0, 0.38 * height + 2.0 * arm), about(y, 0.9 * arm), about(foot + 0.72 * height, arm), finish);
}

pub fn altar(j: &mut Joiner) {
    const TOP_M: f64 = 1.0;
    let ([width, depth, height], x) = (j.size, j.across());
    j.block(x, [0.0, depth], [0.0, 0.14], MARBLE);
    j.block(inset(x, 0.1), [0.08, depth - 0.1], [0.14, TOP_M - 0.1], MARBLE);
    j.block(inset(x, 0.02), [0.02, depth - 0.02], [TOP_M - 0.1, TOP_M], PAPER);
    j.panel(about(0.0, 0.5 * width), depth - 0.015, [0.25, TOP_M], cloth(livery(j)));
    j.panel(about(0.0, 0.5 * width), depth - 0.012, [0.25, 0.31], GILT);
    cross(j, depth - 0.015, [0.42, 0.85], GILT);
    cross(j, 0.2, [TOP_M, height], GILT);
    for place in [-0.4, -0.22, 0.22, 0.4].map(|share| share * width) {
        j.turned(
            [place, 0.22],
            8,
            &[(0.07, TOP_M), (0.018, TOP_M + 0.06), (0.03, TOP_M + 0.14), (0.018, TOP_M + 0.18), (0.05, TOP_M + 0.22)],
            BRASS,
        );
        candle(j, [place, 0.22, TOP_M + 0.22], 0.22);
    }
}

/// Saints in gilded niches, or else a bare cross.
pub fn reredos(j: &mut Joiner) {
    const PREDELLA_M: f64 = 1.2;
    let ([width, depth, height], x) = (j.size, j.across());
    if height > 2.2 * width {
        j.block(about(0.0, 0.4), [0.0, depth], [0.0, 0.2], MARBLE);
        return cross(j, depth / 2.0, [0.2, height], OAK);
    }
    let (count, foot) = (if width > 2.8 { 5 } else { 3 }, PREDELLA_M.min(0.5 * height));
    j.block(x, [0.0, depth], [0.0, foot], toned(OAK, 0.8));
    j.block(x, [0.0, depth], [foot, foot + 0.07], GILT);
    for (number, span) in divided(x, count, 0.0) {
        let (centre, bay) = (middle(span), span[1] - span[0]);
        let top = height - (height - foot) * (0.12 + 0.75 * centre.abs() / width);
        let niche = |border: f64| {
            Head::Pointed.outline(centre, bay - 2.0 * border, [foot + 0.07 + border, top - 1.6 * border], 3)
        };
        j.block(span, [0.02, 0.14], [foot, top - 0.8 * bay], toned(OAK, 0.8));
        plate(j, &niche(0.0), 0.15, GILT);
        plate(j, &niche(0.08), 0.155, if number % 2 == 0 { glazed(0x1C3270) } else { glazed(0x7A1A20) });
        let (tall, robe) = (0.66 * (top - foot), matte(j.seed.numbered(number).pick(&ROBES)));
        let (head, girth) = (foot + 0.1 + 0.92 * tall, (0.13 * tall).min(0.28 * bay));
        j.disc([centre, 0.16, head], 1.05 * girth, GILT);
        j.scaled([centre, 0.22, foot + 0.07], [girth, 0.07, tall], |j| {
            j.turned([0.0; 2], 8, &[(1.1, 0.0), (0.85, 0.55), (1.0, 0.78), (0.3, 0.86)], robe);
        });
        j.ball([centre, 0.22, head], 0.55 * girth, matte(0xD2A482));
        for edge in span {
            let spire =
                [(0.04, foot), (0.04, top - 0.5 * bay), (0.07, top - 0.45 * bay), (0.0, (top + 0.3).min(height))];
            j.turned([edge.clamp(x[0] + 0.07, x[1] - 0.07), 0.2], 4, &spire, GILT);
        }
    }
}

/// A tub on a stem, with steps behind it.
pub fn pulpit(j: &mut Joiner) {
    let [width, depth, height] = j.size;
    let (radius, floor) = (0.4 * width, height - 1.1);
    let centre = [0.0, depth - radius - 0.05];
    let stem = [(0.7 * radius, 0.0), (0.3 * radius, 0.2 * floor), (0.25 * radius, 0.6 * floor), (radius, floor)];
    let tub = [
        (radius + 0.04, floor + 0.08),
        (radius, floor + 0.12),
        (radius, height - 0.16),
        (radius + 0.05, height - 0.08),
    ];
    j.turned(
        centre,
        8,
        &[&stem[..], &tub, &[(radius - 0.06, height - 0.08), (radius - 0.06, floor), (0.0, floor)]].concat(),
        OAK,
    );
    j.panel(about(0.0, 0.36), depth + 0.002, [height - 0.7, height - 0.07], cloth(livery(j)));
    j.part([0.0, depth - 0.12, height - 0.06], [0.0, -20.0], |j| {
        j.block(about(0.0, 0.42), about(0.0, 0.3), [0.0, 0.04], PAPER)
    });
    for (step, y) in divided([0.0, depth - 1.8 * radius], 4, 0.0) {
        j.block(about(0.0, 0.55), y, [0.0, floor * (step + 1) as f64 / 4.0], toned(OAK, 0.9));
    }
}

/// An inscription under a pediment.
pub fn tablet(j: &mut Joiner) {
    let ([width, depth, height], x) = (j.size, j.across());
    let (top, slate) = (height - 0.3 * width, j.seed.pick(&[glazed(0x2C2C30), toned(MARBLE, 0.9), glazed(0x5A3430)]));
    j.slab(inset(x, 0.05), [0.0, 0.05], [0.0, top], MARBLE);
    j.panel(inset(x, 0.12), 0.054, [0.2, top - 0.14], slate);
    for ledge in [0.08, top - 0.06] {
        j.slab(x, [0.0, depth], [ledge, ledge + 0.06], MARBLE);
    }
    plate(j, &Head::Gable.outline(0.0, width, [top, height], 1), 0.06, MARBLE);
    for (line, z) in divided([0.28, top - 0.2], 7, 0.06) {
        j.panel(about(0.0, j.seed.numbered(line).between(0.25, 0.6) * width), 0.058, z, GILT);
    }
}

pub fn font(j: &mut Joiner) {
    let [width, depth, height] = j.size;
    let shares =
        [(1.0, 0.0), (1.0, 0.12), (0.45, 0.2), (0.35, 0.5), (0.9, 0.7), (0.98, 1.0), (0.78, 1.0), (0.75, 0.92)];
    j.turned([0.0, depth / 2.0], 8, &shares.map(|(radius, up)| (radius * width / 2.0, up * height)), MARBLE);
    j.turned([0.0, depth / 2.0], 8, &[(0.38 * width, 0.93 * height), (0.0, 0.93 * height)], metal(0x35505A));
}

/// Its pipes are shortest in the middle, where a window may be.
pub fn organ(j: &mut Joiner) {
    const CASE_M: f64 = 1.35;
    let ([width, depth, height], x) = (j.size, j.across());
    j.block(x, [0.0, depth - 0.3], [0.0, CASE_M], OAK);
    j.block(x, [0.0, depth - 0.24], [CASE_M, CASE_M + 0.08], GILT);
    for (manual, z) in [(0.0, 0.74), (0.11, 0.84)] {
        j.block(about(0.0, 1.1), [depth - 0.3, depth - manual], [z - 0.07, z], toned(OAK, 0.7));
        j.block(about(0.0, 0.9), [depth - 0.14 - manual, depth - manual], [z, z + 0.02], PAPER);
    }
    for (_, span) in divided(x, 5, 0.0) {
        let top = CASE_M + (height - CASE_M) * (0.42 + 1.45 * middle(span).abs() / width);
        j.block(span, [0.02, 0.25], [CASE_M, top], shaded(toned(OAK, 0.5)));
        j.block(span, [0.02, depth - 0.24], [top - 0.14, top], OAK);
        j.slab(inset(span, 0.05), [0.25, depth - 0.28], [top - 0.26, top - 0.14], GILT);
        for edge in [[span[0], span[0] + 0.05], [span[1] - 0.05, span[1]]] {
            j.block(edge, [0.25, depth - 0.26], [CASE_M, top - 0.14], OAK);
        }
        for (_, pipe) in divided(inset(span, 0.06), count_of(span[1] - span[0], 0.14), 0.015) {
            let (radius, mouth) = ((pipe[1] - pipe[0]) / 2.0, CASE_M + 0.3 + 0.4 * (middle(pipe) - middle(span)).abs());
            j.turned([middle(pipe), 0.38], 8, &[(0.3 * radius, CASE_M), (radius, mouth), (radius, top - 0.2)], TIN);
            j.panel(about(middle(pipe), radius), 0.382 + radius, [mouth, mouth + 0.05], BLACK);
        }
    }
}
