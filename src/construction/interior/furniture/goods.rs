//! What fills a shelf.

use super::finishes::{CARDBOARD, PAPER, PINE, PORCELAIN, STEEL, cloth, glazed, matte, paint, shaded, toned};
use super::joiner::{Joiner, Span, about, count_of, divided, inset, middle};
use super::plants;
use super::trinkets::{self, BOTTLES, COVERS, FRUITS, Trinket};
use crate::noise::Seed;
use crate::shell::furnishing::Goods;

const PACKAGING: [u32; 10] =
    [0xC8382E, 0xE4B830, 0x2E64A8, 0x3C8A48, 0xE2DED2, 0xE07A28, 0x7A3C80, 0x5A3826, 0x48A4B8, 0xD8C8A0];
pub const GARMENTS: [u32; 10] =
    [0x2E3850, 0x38393D, 0xD8D4C8, 0x8A9CB4, 0x7C3034, 0xB89868, 0x566044, 0xC8A0A0, 0x74777C, 0xC08A34];
const CRUSTS: [u32; 4] = [0xB87C3C, 0xC89454, 0x8E5A2C, 0xD0A868];
const ICINGS: [u32; 5] = [0x5A3422, 0xE8DCC0, 0xE0A0AC, 0xD8B058, 0xB8382E];

/// From one shelf to the next, in metres.
pub fn shelf_pitch(goods: Goods) -> f64 {
    match goods {
        Goods::Flowers => 0.65,
        Goods::Boxes | Goods::Produce => 0.46,
        Goods::Files | Goods::Bottles | Goods::Records | Goods::Bread => 0.39,
        _ => 0.34,
    }
}

/// Fills a space from its floor up.
pub fn fill(j: &mut Joiner, goods: Goods, [x, y, z]: [Span; 3], seed: Seed) {
    let lot_width = match goods {
        Goods::Books => 2.0,
        Goods::Flowers | Goods::Crockery | Goods::Cakes => 0.27,
        Goods::Groceries | Goods::Bottles | Goods::Records => 0.32,
        _ => 0.42,
    };
    for (number, x) in divided(x, count_of(x[1] - x[0], lot_width), 0.015) {
        lot(j, goods, [x, y, z], seed.numbered(number));
    }
}

/// Some goods that are alike.
fn lot(j: &mut Joiner, goods: Goods, [x, y, [floor, top]]: [Span; 3], seed: Seed) {
    let (width, room, front) = (x[1] - x[0], top - floor, [(y[1] - 0.2).max(y[0]), y[1]]);
    let (colour, size) = (seed.named("colour"), seed.named("size"));
    let (centre, z) = ([middle(x), middle(front), floor], |height: f64| [floor, floor + height.min(room)]);
    let count = |j: &Joiner, each: f64| if j.is_near { count_of(width, each) } else { 1 };
    match goods {
        Goods::Books => books(j, [x[0], x[1] - size.between(0.0, 0.1)], y, z(0.27), seed),
        Goods::Belongings if seed.chance(0.6) => books(j, [x[0], x[1] - size.between(0.0, 0.15)], y, z(0.25), seed),
        Goods::Belongings if seed.chance(0.7) => {
            j.packet(about(centre[0], 0.28), y, z(0.19), cloth(j.palette.accent(colour)))
        }
        Goods::Belongings => trinkets::put(
            j,
            colour.pick(&[Trinket::Vase, Trinket::Photo, Trinket::Books, Trinket::PotPlant]),
            centre,
            size,
        ),
        Goods::Files => {
            for (_, file) in divided([x[0], x[1] - size.between(0.0, 0.15)], count(j, 0.085), 0.005) {
                j.packet(file, y, z(0.31), paint(colour.pick(&[0x2A2C30, 0x2E548C, 0xA8382E, 0xDAD8D0, 0x3C6E4C])));
                if j.is_near {
                    j.panel(inset(file, 0.014), y[1] + 0.002, [floor + 0.15, floor + 0.27], PAPER);
                }
            }
        }
        Goods::Boxes if seed.chance(0.15) => {}
        Goods::Boxes => {
            let (x, height) = (inset(x, seed.numbered(0).between(0.0, 0.05)), size.between(0.5, 0.9) * room);
            let finish = colour.pick(&[CARDBOARD, CARDBOARD, toned(CARDBOARD, 1.15), paint(0x4A6A8C), paint(0xC8C6BE)]);
            j.packet(x, y, z(height), finish);
            j.panel(about(middle(x), 0.1), y[1] + 0.002, about(floor + 0.6 * height, 0.06), PAPER);
        }
        Goods::Groceries => {
            let (height, [own, band]) =
                (size.between(0.12, 0.27), [0, 1].map(|it| colour.numbered(it).pick(&PACKAGING)));
            for (_, packet) in divided(x, count(j, seed.between(0.08, 0.16)), 0.012) {
                j.packet(packet, y, z(height), paint(own));
                j.panel(inset(packet, 0.012), y[1] + 0.002, [floor + 0.3 * height, floor + 0.62 * height], paint(band));
            }
        }
        Goods::Bottles if j.is_near => {
            for (_, place) in divided(x, count_of(width, 0.095), 0.0) {
                trinkets::bottle(
                    j,
                    [middle(place), y[1] - 0.05, floor],
                    size.between(0.23, 0.32).min(room),
                    colour.pick(&BOTTLES),
                );
            }
        }
        Goods::Bottles => j.packet(x, y, z(0.2), paint(colour.pick(&BOTTLES))),
        Goods::Crockery if !j.is_near => j.packet(inset(x, 0.04), y, z(0.08), PORCELAIN),
        Goods::Crockery if seed.chance(0.4) => {
            j.drum([centre[0], centre[1]], 0.1, z(size.between(0.04, 0.11)), PORCELAIN)
        }
        Goods::Crockery if seed.chance(0.7) => {
            trinkets::bowl(j, centre, [0.05, 0.1, 0.1], glazed(j.palette.accent(colour)))
        }
        Goods::Crockery => about(centre[0], 0.13)
            .into_iter()
            .for_each(|x| trinkets::put(j, Trinket::Mug, [x, centre[1], floor], colour)),
        Goods::Clothes => {
            let (finish, y) = (cloth(colour.pick(&GARMENTS)), [(y[1] - 0.32).max(y[0]), y[1]]);
            let layers = size.pick(&[2, 3, 4]);
            for (layer, z) in divided(z(0.045 * layers as f64), if j.is_near { layers } else { 1 }, 0.006) {
                j.block(
                    about(centre[0] + size.numbered(layer).between(-0.01, 0.01), 0.28),
                    y,
                    z,
                    toned(finish, 1.0 - 0.1 * (layer % 2) as f64),
                );
            }
        }
        Goods::Records => {
            j.packet(x, y, z(0.3), paint(colour.pick(&COVERS)));
            j.disc([centre[0], y[1] + 0.002, floor + 0.15], size.between(0.06, 0.125), paint(seed.pick(&PACKAGING)));
        }
        Goods::Produce => crate_of(j, [x, y], floor, colour.pick(&FRUITS)),
        Goods::Bread => {
            for (_, loaf) in divided(x, count_of(width, size.pick(&[0.1, 0.14, 0.21])), 0.015) {
                let radius = (loaf[1] - loaf[0]) / 2.0;
                let profile = [(0.9, 0.0), (1.0, 0.4), (0.65, 1.0), (0.0, 1.2)]
                    .map(|(out, up)| (out * radius, floor + up * radius));
                j.moulded(
                    [middle(loaf); 2],
                    inset(y, radius.min((y[1] - y[0]) / 2.0)),
                    2,
                    &profile,
                    matte(colour.pick(&CRUSTS)),
                );
            }
        }
        Goods::Cakes => {
            let (radius, height) = (size.between(0.08, 0.115), seed.between(0.04, 0.1));
            j.drum([centre[0], centre[1]], radius, z(height), paint(colour.pick(&ICINGS)));
            j.drum(
                [centre[0], centre[1]],
                0.6 * radius,
                [floor + height, floor + height + 0.012],
                paint(seed.pick(&ICINGS)),
            );
        }
        Goods::Flowers => {
            j.turned([centre[0], centre[1]], 8, &[(0.065, floor), (0.09, floor + 0.2), (0.0, floor + 0.17)], STEEL);
            plants::bouquet(j, [centre[0], centre[1], floor + 0.15], (room - 0.18).min(0.34), seed);
        }
    }
}

/// A row of spines. From afar, several make one.
fn books(j: &mut Joiner, [mut from, end]: Span, y: Span, [floor, top]: Span, seed: Seed) {
    for number in 0.. {
        let own = seed.numbered(number);
        let to = from + own.between(0.022, 0.055) * if j.is_near { 1.0 } else { 3.0 };
        if to > end {
            break;
        }
        let height =
            (top - floor) * (seed.numbered(1000 + number / 4).between(0.68, 0.92) + own.numbered(0).between(0.0, 0.08));
        let y = [y[0], y[1] - own.numbered(1).between(0.0, 0.03)];
        j.packet([from, to - 0.002], y, [floor, floor + height], matte(own.numbered(2).pick(&COVERS)));
        from = to;
    }
}

/// A heap of fruit in a shallow box.
fn crate_of(j: &mut Joiner, [x, y]: [Span; 2], floor: f64, colour: u32) {
    const FRUIT_M: f64 = 0.09;
    let top = floor + 0.11;
    j.block(x, y, [floor, top], PINE);
    j.patch(
        inset(x, 0.012),
        inset(y, 0.012),
        top + 0.002,
        if j.is_near { shaded(toned(paint(colour), 0.6)) } else { paint(colour) },
    );
    let [columns, rows] = [x, y].map(|[from, to]| if j.is_near { count_of(to - from, FRUIT_M).min(4) } else { 0 });
    for (column, x) in divided(inset(x, 0.012), columns, 0.0) {
        for (row, y) in divided(inset(y, 0.012), rows, 0.0) {
            let (radius, tone) = (0.56 * (x[1] - x[0]), Seed(column).numbered(row).between(0.85, 1.1));
            let dome = [(radius, top), (0.75 * radius, top + 0.7 * radius), (0.0, top + radius)];
            j.turned([middle(x), middle(y)], 4, &dome, toned(paint(colour), tone));
        }
    }
}
