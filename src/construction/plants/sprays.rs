//! Paints twigs with their leaves. Lengths are shares of a texture's side.

use super::SIDE;
use crate::geom::heading;
use crate::noise::{Random, Seed};
use glam::{DVec2, Vec2};
use std::f64::consts::{FRAC_1_SQRT_2, FRAC_PI_2, PI, TAU};

/// A species' spray grows from the lower left corner to the upper right one, and fills the square loosely.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Spray {
    Lime,
    Plane,
    Oak,
    Cherry,
    Birch,
    Olive,
    Spruce,
    Pine,
    Cypress,
    /// A palm's leaf, from its stalk at the bottom.
    Frond,
    /// A wall of leaves, which repeats and has no holes.
    Hedge,
    /// The shoots that stand out of a hedge, upwards from halfway. It repeats sideways.
    Fringe,
}

#[derive(Clone, Copy, PartialEq)]
enum Outline {
    Ovate,
    Elliptic,
    Lobed,
    Palmate,
    Linear,
}

#[derive(Clone, Copy)]
struct Leaves {
    outline: Outline,
    length: f64,
    /// Over its length.
    width: f64,
    /// The most radians between a leaf and its shoot.
    splay: f64,
    /// On each side of the twig.
    shoots: u32,
    /// Along a shoot as long as the texture's side.
    density: f64,
    /// The share of a shoot that has no leaves.
    bare: f64,
}

const TWIG_SHADE: f64 = 0.42;

impl Spray {
    pub const ALL: [Self; 12] = {
        use Spray::*;
        [Lime, Plane, Oak, Cherry, Birch, Olive, Spruce, Pine, Cypress, Frond, Hedge, Fringe]
    };

    pub fn layer(self) -> u8 {
        self as u8
    }

    fn leaves(self) -> Leaves {
        use Outline::*;
        let (outline, length, width, splay, shoots, density, bare) = match self {
            Self::Lime => (Ovate, 0.105, 0.85, 1.5, 5, 27.0, 0.15),
            Self::Plane => (Palmate, 0.098, 0.5, 1.5, 5, 21.0, 0.2),
            Self::Oak => (Lobed, 0.105, 0.62, 1.3, 5, 40.0, 0.3),
            Self::Cherry => (Elliptic, 0.125, 0.46, 1.2, 5, 37.0, 0.12),
            Self::Birch => (Ovate, 0.068, 0.74, 1.4, 7, 42.0, 0.1),
            Self::Olive => (Elliptic, 0.095, 0.23, 0.9, 7, 72.0, 0.1),
            Self::Spruce => (Linear, 0.058, 0.19, 0.9, 11, 190.0, 0.0),
            Self::Pine => (Linear, 0.125, 0.07, 0.85, 5, 230.0, 0.4),
            Self::Cypress => (Elliptic, 0.075, 0.24, 0.5, 10, 150.0, 0.0),
            Self::Frond => (Elliptic, 0.44, 0.042, 0.0, 0, 34.0, 0.12),
            Self::Hedge | Self::Fringe => (Ovate, 0.055, 0.72, 2.2, 0, 56.0, 0.0),
        };
        Leaves { outline, length, width, splay, shoots, density, bare }
    }

    pub fn paint(self) -> Vec<u8> {
        let ground = if self == Self::Hedge { [36, 128, 128, 255] } else { [120, 128, 128, 0] };
        let random = Seed(self as u64).stream();
        let mut painter = Painter { texels: vec![ground; SIDE * SIDE], leaves: self.leaves(), random };
        match self {
            Self::Frond => painter.frond(),
            Self::Hedge => painter.hedge(),
            Self::Fringe => painter.fringe(),
            Self::Cypress => painter.spray(0.8),
            Self::Spruce => painter.spray(0.7),
            _ => painter.spray(1.0),
        }
        painter.texels.into_flattened()
    }
}

impl Outline {
    /// The share of its width, at a share of its length.
    fn width_at(self, along: f32) -> f32 {
        let ovate = |along: f32| 2.6 * along.sqrt() * (1.0 - along);
        match self {
            Self::Ovate | Self::Palmate => ovate(along),
            Self::Elliptic => 4.0 * along * (1.0 - along),
            Self::Lobed => ovate(1.0 - along) * (1.1 - ((4.0 * along).fract() - 0.5).abs()),
            Self::Linear => 1.0 - 0.4 * along,
        }
    }
}

/// One stroke of the brush.
#[derive(Clone, Copy)]
struct Blade {
    outline: Outline,
    foot: DVec2,
    /// From its foot to its tip.
    span: DVec2,
    width: f64,
    shade: f64,
    /// Of its normal.
    lean: DVec2,
}

struct Painter {
    texels: Vec<[u8; 4]>,
    leaves: Leaves,
    random: Random,
}

impl Painter {
    /// Shoots leave the twig on alternate sides, and each ends somewhat short of the edge. At a `fan` of 1 they fill the square.
    fn spray(&mut self, fan: f64) {
        let (foot, ahead, count) = (DVec2::splat(0.02), DVec2::splat(FRAC_1_SQRT_2), 2 * self.leaves.shoots);
        let (margin, mut shoots) = (0.7 * self.leaves.length, Vec::new());
        for i in 0..=count {
            let share = f64::from(i) / f64::from(count);
            let side = if i == count { 0.0 } else { 1.0 - 2.0 * f64::from(i % 2) };
            let from = foot + ahead * (0.13 + 0.87 * share);
            let way = heading(side * fan * (0.72 + 0.2 * share + self.random.within(0.22))).rotate(ahead);
            let edge = DVec2::select(way.cmpgt(DVec2::ZERO), DVec2::splat(1.0 - margin), DVec2::splat(0.3 * margin));
            let room = ((edge - from) / way).abs().min_element();
            shoots.push([from, from + way * room * self.random.between(0.6, 1.0)]);
        }
        let twig = [foot, foot + ahead];
        self.stem(twig, 0.011);
        shoots.iter().for_each(|&shoot| self.stem(shoot, 0.007));
        // Leaves in the lower layer are shaded by those over them.
        for shade in [0.82, 1.08] {
            for &shoot in shoots.iter().chain([&twig]) {
                self.clothe(shoot, shade, true);
            }
        }
    }

    fn frond(&mut self) {
        let Leaves { outline, length, width, density, bare, .. } = self.leaves;
        for i in 0..2 * density as u32 {
            let share = f64::from(i / 2) / density;
            let reach = 1.12 * length * libm::sin(PI * (0.12 + 0.83 * share)).sqrt() * self.random.between(0.88, 1.0);
            // The card is over three times as long as it is wide.
            let span =
                DVec2::new((1.0 - 2.0 * f64::from(i % 2)) * reach, 0.05 + 0.04 * share + self.random.within(0.012));
            let foot = DVec2::new(0.5, bare + (0.89 - bare) * share);
            let (shade, lean) = (self.random.between(0.8, 1.15), self.lean(0.35));
            self.blade(Blade { outline, foot, span, width: width * length, shade, lean });
        }
        let (foot, span) = (DVec2::new(0.5, 0.01), DVec2::Y * 0.93);
        self.blade(Blade { outline: Outline::Linear, foot, span, width: 0.05, shade: 1.35, lean: DVec2::ZERO });
    }

    fn hedge(&mut self) {
        const SHOOTS: u32 = 330;
        for i in 0..SHOOTS {
            let from = DVec2::new(self.random.unit(), self.random.unit());
            let to = from + 0.13 * heading(FRAC_PI_2 + self.random.within(1.6));
            // It grows in lumps, with dark hollows between.
            let lump = libm::sin(TAU * (2.0 * from.x + from.y)) + libm::sin(TAU * (from.x - 3.0 * from.y) + 1.0);
            self.clothe([from, to], (0.3 + 0.85 * f64::from(i) / f64::from(SHOOTS)) * (1.0 + 0.17 * lump), false);
        }
    }

    fn fringe(&mut self) {
        const SHOOTS: u32 = 80;
        for _ in 0..SHOOTS {
            let from = DVec2::new(self.random.unit(), 0.42);
            let length = 0.13 + 0.36 * self.random.unit().powi(4);
            let shoot = [from, from + length * heading(FRAC_PI_2 + self.random.within(0.5))];
            self.stem(shoot, 0.006);
            self.clothe(shoot, 1.1, false);
        }
    }

    fn lean(&mut self, reach: f64) -> DVec2 {
        DVec2::new(self.random.within(reach), self.random.within(reach))
    }

    fn stem(&mut self, [foot, tip]: [DVec2; 2], width: f64) {
        self.blade(Blade {
            outline: Outline::Linear,
            foot,
            span: tip - foot,
            width,
            shade: TWIG_SHADE,
            lean: DVec2::ZERO,
        });
    }

    /// Puts half its leaves on a shoot, or all if it may cross the texture's edge.
    fn clothe(&mut self, [from, to]: [DVec2; 2], shade: f64, is_bounded: bool) {
        let Leaves { outline, length, width, splay, density, bare, .. } = self.leaves;
        let count = (from.distance(to) * density * if is_bounded { 0.5 } else { 1.0 }).round();
        let (ahead, own_lean) = ((to - from).normalize_or(DVec2::X), self.lean(0.3));
        for i in 0..count as u32 {
            let way = heading(self.random.within(splay)).rotate(ahead);
            let stalk = if outline == Outline::Linear { 0.0 } else { self.random.between(0.0, 0.4) };
            let foot = from.lerp(to, bare + (1.0 - bare) * (f64::from(i) + 0.5) / count) + way * length * stalk;
            let (size, lean) = (length * self.random.between(0.7, 1.15), own_lean + self.lean(0.6));
            let middle = foot + way * size / 2.0;
            if is_bounded && (middle - 0.5).abs().max_element() > 0.49 - 0.55 * size {
                continue;
            }
            // A leaf that leans is seen narrower.
            let (width, shade) = (size * width * (1.0 - 0.5 * lean.x.abs()), shade * self.random.between(0.82, 1.18));
            let blade = Blade { outline, foot, span: way * size, width, shade, lean };
            if outline == Outline::Palmate {
                for (turn, share) in [(-1.4, 0.55), (1.4, 0.55), (-0.7, 0.85), (0.7, 0.85)] {
                    self.blade(Blade { span: heading(turn).rotate(blade.span) * share, width: width * share, ..blade });
                }
            }
            self.blade(blade);
        }
    }

    /// It is folded along its midrib, and wraps round the texture's edges.
    fn blade(&mut self, blade: Blade) {
        const STEP_TEXELS: f32 = 0.68;
        const FOLD: f32 = 0.22;
        let [foot, span] = [blade.foot + 1.0, blade.span].map(|it| it.as_vec2() * SIDE as f32);
        let (across, rows) = (span.normalize().perp(), (span.length() / STEP_TEXELS).ceil());
        for along in (0..rows as u32).map(|row| (row as f32 + 0.5) / rows) {
            let half = blade.outline.width_at(along) * blade.width as f32 * SIDE as f32 / 2.0;
            let (rib, shade) = (foot + span * along, (blade.shade as f32 * (0.92 + 0.16 * along) * 127.5) as u8);
            for side in [-1.0, 1.0] {
                let [u, v]: [u8; 2] =
                    ((blade.lean.as_vec2() - across * side * FOLD) * 127.0 + 128.0).as_u8vec2().into();
                for out in (0..=((half + 0.5) / STEP_TEXELS) as u32).map(|step| step as f32 * STEP_TEXELS) {
                    let at: Vec2 = rib + across * side * out;
                    let texel = &mut self.texels[at.y as usize % SIDE * SIDE + at.x as usize % SIDE];
                    *texel = [shade, u, v, texel[3].max(((half + 0.5 - out) * 255.0) as u8)];
                }
            }
        }
    }
}
