//! The iron bars of a hall's windows, and a church's stained glass.

use super::super::super::surfaces::Surfaces;
use super::super::datum::{Datum, grown, mirrored};
use super::super::decor::IRON;
use super::super::walls::Aperture;
use super::Hall;
use crate::construction::interior::panes::glass_depth;
use crate::construction::pattern::glossy;
use crate::geom::{Bounds, Point, convex, heading, ring};
use crate::mesh::{Colour, Finish};
use crate::noise::Seed;
use crate::shell::{Head, Opening, RoomUse};

const RUBY: u32 = 0xB81E28;
const SAPPHIRE: u32 = 0x1E46B4;
const EMERALD: u32 = 0x1E8A48;
const GOLD: u32 = 0xE8AE28;
const VIOLET: u32 = 0x6A2E96;
const IVORY: u32 = 0xE6DAAA;
/// A window's ground, its border, and the rings of its medallions from the outside in.
const SCHEMES: [[u32; 5]; 4] = [
    [SAPPHIRE, RUBY, GOLD, RUBY, IVORY],
    [SAPPHIRE, GOLD, RUBY, EMERALD, GOLD],
    [RUBY, SAPPHIRE, IVORY, SAPPHIRE, GOLD],
    [EMERALD, VIOLET, GOLD, SAPPHIRE, IVORY],
];
/// The share of the ground's quarries that are clear, and let the sun in.
const CLEAR_SHARE: f64 = 0.3;
const MOST_QUARRIES: f64 = 160.0;
/// From one layer of glass or lead to the next.
const LAYER_M: f64 = 0.003;

pub fn glaze(hall: &Hall, opening: &Opening, aperture: &Aperture, out: &mut Surfaces) {
    let mut window =
        Glazier { datum: aperture.datum.forward(glass_depth(opening) + 0.01), outline: &aperture.outline, out };
    let seed = hall.fitout.site.seed().at((opening.ends[0] * 2.0).as_ivec2());
    if matches!(hall.fitout.site.room.purpose, RoomUse::Nave | RoomUse::Prayer) && opening.head != Head::Flat {
        let scheme = SCHEMES[seed.0 as usize % SCHEMES.len()];
        if opening.head == Head::Rose { window.rose(scheme) } else { window.lancet(scheme, seed) }
    } else if opening.bay.is_none() {
        let size = aperture.bounds().size();
        window.lattice([Point::X, Point::Y], size / (size / Point::new(0.8, 1.0)).round().max(Point::ONE), 0.045);
    }
}

struct Glazier<'a> {
    datum: Datum,
    outline: &'a [Point],
    out: &'a mut Surfaces,
}

impl Glazier<'_> {
    /// What the window has of a shape, on both sides. A higher layer hides a lower one.
    fn lay(&mut self, shape: &[Point], layer: u32, [inside, outside]: [Finish; 2]) {
        let (shape, lift) = (convex::common(shape, self.outline), LAYER_M * f64::from(layer + 1) / 2.0);
        if !shape.is_empty() {
            self.datum.face(&shape, lift, inside, &mut self.out.main);
            self.datum.reversed().face(&mirrored(&shape), lift, outside, &mut self.out.outdoor);
        }
    }

    /// It glows indoors by day, and outside by night.
    fn stain(&mut self, shape: &[Point], layer: u32, colour: u32, shade: f64) {
        let tinted = |shade: f64, glow: u8| glossy(Colour(colour).shaded(shade).0, 200, glow);
        self.lay(shape, layer, [Finish { shape: [0, 0, 150, 0], ..tinted(0.8 * shade, 0) }, tinted(0.5 * shade, 215)]);
    }

    /// Two sets of bars through the window's lowest corner, each `spacing` apart along its axis.
    fn lattice(&mut self, axes: [Point; 2], spacing: Point, width: f64) {
        let bounds = Bounds::of(self.outline);
        let reach = bounds.size().length();
        for (layer, (axis, step)) in (1..).zip(axes.into_iter().zip(spacing.to_array())) {
            for place in (-(reach / step) as i32..=(reach / step) as i32).map(|i| step * f64::from(i)) {
                self.lay(
                    &ring::rectangle(bounds.min + axis * place, Point::new(width, 2.0 * reach), axis),
                    layer,
                    [IRON; 2],
                );
            }
        }
    }

    /// Medallions on a ground of diamonds, within a border.
    fn lancet(&mut self, [ground, border, rings @ ..]: [u32; 5], seed: Seed) {
        let bounds = Bounds::of(self.outline);
        let side = (ring::signed_area(self.outline) / MOST_QUARRIES).sqrt().max(0.15);
        let axis = heading(std::f64::consts::FRAC_PI_4);
        let offsets: Vec<Point> = self.outline.iter().map(|it| *it - bounds.min).collect();
        for cell in Bounds::in_frame(&offsets, axis).cells(side) {
            let quarry: Vec<Point> =
                Bounds::of_cell(cell, side).corners().into_iter().map(|it| bounds.min + axis.rotate(it)).collect();
            let (luck, shade) = (seed.at(cell).unit(), 0.7 + 0.3 * seed.at(cell).named("shade").unit());
            if luck > CLEAR_SHARE {
                self.stain(&quarry, 0, if luck > 0.9 { rings[0] } else { ground }, shade);
            }
        }
        self.lattice([axis, axis.perp()], Point::splat(side), 0.1 * side);
        let width = (0.1 * bounds.size().x).min(0.3) + 0.05;
        for (i, ((a, b), (c, d))) in
            ring::edges(self.outline).zip(ring::edges(&grown(self.outline, -width))).enumerate()
        {
            let count = (a.distance(b) / (2.5 * width)).ceil();
            for step in (0..count as u32).map(f64::from) {
                let [from, to] = [step / count, (step + 1.0) / count];
                let colour = if (i + step as usize).is_multiple_of(2) { border } else { rings[2] };
                self.stain(&[a.lerp(b, from), a.lerp(b, to), c.lerp(d, to), c.lerp(d, from)], 3, colour, 0.9);
            }
        }
        let radius = (0.3 * bounds.size().x).min(0.16 * bounds.size().y).min(1.6);
        let count = (bounds.size().y / (3.0 * radius)).floor();
        for step in (0..count as u32).map(f64::from) {
            let centre = bounds.centre().with_y(bounds.min.y + (bounds.size().y - radius) * (step + 0.55) / count);
            if ring::signed_distance(self.outline, centre) < -radius {
                self.medallion(centre, radius, 8, rings);
            }
        }
    }

    fn rose(&mut self, [ground, border, rings @ ..]: [u32; 5]) {
        let bounds = Bounds::of(self.outline);
        let (centre, radius) = (bounds.centre(), bounds.size().x / 2.0);
        self.stain(&bounds.corners(), 0, ground, 0.8);
        for petal in ring::circle(centre, 0.78 * radius, 12) {
            self.medallion(petal, 0.19 * radius, 4, [border, rings[0], rings[2]]);
        }
        self.medallion(centre, 0.56 * radius, 12, rings);
    }

    /// A flower in a ring, with lead between its pieces.
    fn medallion(&mut self, centre: Point, radius: f64, petals: usize, [rim, petal, heart]: [u32; 3]) {
        let lead = 0.008 + 0.015 * radius;
        self.lay(&ring::circle(centre, radius + lead, 2 * petals.max(6)), 4, [IRON; 2]);
        let spokes = ring::circle(Point::ZERO, radius, 2 * petals);
        for (i, (a, b)) in ring::edges(&spokes).enumerate() {
            let piece = |[near, far]: [f64; 2]| {
                convex::inset(&[a * near, a * far, b * far, b * near].map(|it| centre + it), lead / 2.0)
            };
            self.stain(&piece([0.78, 1.0]), 5, rim, if i % 2 == 0 { 1.0 } else { 0.8 });
            self.stain(&piece([0.28, 0.78]), 5, if i % 2 == 0 { petal } else { heart }, 0.95);
        }
        self.stain(&ring::circle(centre, 0.26 * radius, 8), 5, rim, 1.0);
    }
}
