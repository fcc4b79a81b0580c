//! One building's walls, plinth, door and trim.

use super::facade::{Facing, Glazing, Look, Windows};
use super::pattern::Pattern;
use super::{Constructor, Detail, roof};
use crate::city::{Building, KERB_HEIGHT_M, Roof};
use crate::config::Style;
use crate::geom::{Bounds, Point, line, ring};
use crate::mesh::{Colour, Finish, MeshBuilder};

const PLINTH: Finish = Pattern::Ashlar.in_colour(Colour(0x7C7872));
const DOOR_HEIGHT_M: f64 = 2.15;

type Edge = (Point, Point);

pub fn build(
    city: &Constructor,
    building: &Building,
    detail: Detail,
    facades: &mut MeshBuilder,
    solid: &mut MeshBuilder,
) {
    let plan = &city.plan;
    let mut random = building.seed.named("look").stream();
    let look = Look::of(building, &mut random);
    let flat = &plan.flats[building.flat];
    let block = &plan.blocks[flat.block];
    let is_party = |(a, b): Edge| {
        let beyond = a.midpoint(b) - (b - a).normalize().perp() * 0.4;
        let is_built_on =
            || city.buildings_near(Bounds::around(beyond, 0.0)).any(|other| other.footprint.contains(beyond));
        building.style == Style::Townhouse && is_built_on()
    };
    let mut mason = Mason { building, look, facades, solid };

    let ground = |point: Point| plan.ground.grade.height(point) + KERB_HEIGHT_M;
    let foot = building.footprint.outer.iter().map(|&corner| ground(corner)).fold(building.base, f64::min) - 1.0;
    for (outline, top) in building.steps(ground(building.door.truncate())).filter(|_| detail == Detail::Near) {
        mason.solid.prism(&outline, [foot, top], PLINTH);
    }
    if building.model.is_some() {
        return mason.solid.prism(&building.footprint.outer, [foot, building.base - 0.02], PLINTH);
    }
    let mut first = 0;
    for (level, tier) in building.tiers.iter().enumerate() {
        for edge @ (a, b) in tier.outline.edges() {
            let facing = match level {
                0 if is_party(edge) => look.upper.with(Windows::NONE),
                0 => look.upper,
                _ => look.tower,
            };
            let bays = Building::bays(a.distance(b));
            if level == 0 {
                mason.solid.wall(a, b, [foot, building.base], PLINTH);
                let has_door =
                    line::closest_on_segment(a, b, building.door.truncate()).distance(building.door.truncate()) < 0.01;
                let is_front = has_door || block.faces_street(a, b);
                mason.ground_floor(
                    edge,
                    if is_front { look.street_level } else { facing },
                    has_door && detail == Detail::Near,
                );
                if is_front && detail == Detail::Near {
                    mason.dress_front(edge, tier.floors);
                }
            }
            let from = first.max(1);
            if tier.floors > from {
                facing.wall(
                    edge,
                    [building.level(from), building.level(tier.floors)],
                    bays,
                    (from, tier.floors - from),
                    mason.facades,
                );
            }
        }
        let (top, is_highest) = (building.level(tier.floors), level + 1 == building.tiers.len());
        let roofer = roof::Roofer { building, look: &look, detail, outline: &tier.outline, top, facing: flat.facing };
        if is_highest && building.roof != Roof::Flat {
            roofer.pitched(&is_party, &mut random, mason.facades, mason.solid);
        } else {
            roofer.flat(is_highest, &mut random, mason.solid);
        }
        first = tier.floors;
    }
}

struct Mason<'a> {
    building: &'a Building,
    look: Look,
    facades: &'a mut MeshBuilder,
    solid: &'a mut MeshBuilder,
}

impl Mason<'_> {
    /// The door takes the place of one bay's window.
    fn ground_floor(&mut self, (a, b): Edge, facing: Facing, has_door: bool) {
        let (bays, heights) = (Building::bays(a.distance(b)), [self.building.base, self.building.level(1)]);
        let at = |bay: u32| a.lerp(b, f64::from(bay) / f64::from(bays));
        let door_bay = (self.building.door.truncate().distance(a) / a.distance(b) * f64::from(bays)) as u32;
        let runs =
            [(0, door_bay, facing), (door_bay, door_bay + 1, facing.with(Windows::NONE)), (door_bay + 1, bays, facing)];
        let runs = if has_door { runs.to_vec() } else { vec![(0, bays, facing)] };
        for (from, to, facing) in runs.into_iter().filter(|run| run.0 < run.1) {
            facing.wall((at(from), at(to)), heights, to - from, (0, 1), self.facades);
        }
        if has_door {
            self.door((b - a).normalize());
        }
    }

    fn door(&mut self, along: Point) {
        let (centre, base) = (self.building.door.truncate(), self.building.base);
        let (half, height): (f64, f64) = match self.building.style {
            Style::Downtown => (1.05, 2.6),
            Style::Industrial => (1.25, 3.4),
            Style::Townhouse => (0.6, DOOR_HEIGHT_M + 0.15),
            Style::Suburb => (0.48, DOOR_HEIGHT_M),
        };
        let span = |from: f64, to: f64| (centre + along * from, centre + along * to);
        let leaf = if self.building.style == Style::Industrial { Pattern::Boards } else { Pattern::Smooth }
            .in_colour(self.look.accent);
        self.band(span(-half, half), 0.03, [base, base + height], leaf);
        let mut light = Pattern::Smooth.in_colour(Colour(0x6E6046));
        light.detail[2..].copy_from_slice(&[235, 150]);
        let panel = Finish { colour: self.look.accent.shaded(0.72), ..leaf };
        for (from, to) in [(-0.8, -0.1), (0.1, 0.8)].into_iter().filter(|_| self.building.style != Style::Industrial) {
            self.band(span(from * half, to * half), 0.04, [base + 0.5 * height, base + 0.92 * height], light);
            self.band(span(from * half, to * half), 0.04, [base + 0.1 * height, base + 0.42 * height], panel);
        }
        for side in [-half - 0.16, half] {
            self.band(span(side, side + 0.16), 0.11, [base, base + height], self.look.trim);
        }
        let hood = if self.building.style == Style::Townhouse { 0.22 } else { 0.9 };
        self.band(span(-half - 0.3, half + 0.3), hood, [base + height, base + height + 0.18], self.look.trim);
    }

    /// A string course, a cornice and, for a shop, a sign and perhaps awnings.
    fn dress_front(&mut self, edge @ (a, b): Edge, floors: u32) {
        let Self { building, look, .. } = *self;
        if !matches!(building.style, Style::Townhouse | Style::Downtown) || a.distance(b) < 2.0 {
            return;
        }
        let (ceiling, top) = (building.level(1), building.level(floors));
        self.band(edge, 0.09, [ceiling - 0.1, ceiling + 0.12], look.trim);
        self.band(edge, 0.14, [top - 0.5, top - 0.22], look.trim);
        self.band(edge, 0.34, [top - 0.22, top - 0.01], look.trim);
        if look.street_level.windows.glazing != Glazing::Shop {
            return;
        }
        let along = (b - a).normalize();
        let head = building.base + Windows::SHOP.head * building.ground_storey;
        self.band(
            (a + along * 0.3, b - along * 0.3),
            0.07,
            [head + 0.15, ceiling - 0.22],
            Pattern::Smooth.in_colour(look.accent),
        );
        let bays = Building::bays(a.distance(b));
        let canvas = Pattern::Plaster.in_colour(look.accent.mixed(Colour(0xD8CDB4), 0.15).shaded(1.25));
        for bay in (0..bays).map(f64::from).filter(|_| building.seed.named("awning").unit() < 0.5) {
            let [left, right] = [0.07, 0.93].map(|share| a.lerp(b, (bay + share) / f64::from(bays)));
            if left.midpoint(right).distance(building.door.truncate()) > 1.0 {
                let out = -along.perp() * 1.05;
                let slope = [
                    (left + out).extend(head - 0.35),
                    (right + out).extend(head - 0.35),
                    right.extend(head + 0.15),
                    left.extend(head + 0.15),
                ];
                self.solid.sheet(&slope, canvas);
                self.solid
                    .sheet(&[slope[0].with_z(head - 0.53), slope[1].with_z(head - 0.53), slope[1], slope[0]], canvas);
            }
        }
    }

    /// A box that stands out from a wall.
    fn band(&mut self, (a, b): Edge, depth: f64, heights: [f64; 2], finish: Finish) {
        let out = -(b - a).normalize().perp() * depth;
        let outline = [a, a + out, b + out, b];
        ring::edges(&outline).take(3).for_each(|(from, to)| self.solid.wall(from, to, heights, finish));
        self.solid.face(&outline.map(|corner| corner.extend(heights[1])), finish);
        self.solid.face(&[3, 2, 1, 0].map(|i| outline[i].extend(heights[0])), finish);
    }
}
