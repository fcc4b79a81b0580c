//! What stands on a flat roof. Something always reaches the building's full height.

use super::fronts::flowers::{self, LEAF};
use super::pattern::glossy;
use super::roof::{PARAPET_M, Roofer};
use super::{Detail, Meshes};
use crate::config::{Pattern, Rooftop};
use crate::geom::{Bounds, Point, convex, ring};
use crate::mesh::{Colour, Finish};
use crate::noise::Random;
use crate::shell::exterior::covered;

const PLANT: Finish = Pattern::Sheet.in_colour(Colour(0x9EA2A4));
const TIMBER: Finish = Pattern::Boards.in_colour(Colour(0x7C6248));
const IRON: Finish = glossy(0x2A2C2E, 80, 0);
const LIFT_SPACING_M: f64 = 19.0;
const STAIR_HEAD_M: Point = Point::new(2.6, 2.0);
const HEADROOM_M: f64 = 2.3;
/// A mapped building's height may leave less than this for a tank or a stair head, and its roof may be too large for one.
const TALL_ROOFTOP_M: f64 = 2.5;
const LARGE_ROOF_M2: f64 = 450.0;

impl Roofer<'_> {
    pub(super) fn rooftop(&self, random: &mut Random, meshes: &mut Meshes) {
        let kinds = &self.building.style.rooftops;
        let is_mapped = self.building.mapped.is_some();
        let (is_low, is_large) =
            (is_mapped && self.building.roof_height < TALL_ROOFTOP_M, is_mapped && self.outline.area() > LARGE_ROOF_M2);
        match kinds[(self.building.seed.named("rooftop").unit() * kinds.len() as f64) as usize] {
            Rooftop::Sheds if is_low => self.plant(random, meshes),
            Rooftop::Sheds => self.sheds(random, meshes),
            Rooftop::Tank if is_large && !is_low => {
                self.plant(random, meshes);
                self.tank(meshes);
            }
            _ if is_large => self.plant(random, meshes),
            Rooftop::Tank | Rooftop::Terrace if is_low => self.stacks(random, meshes),
            Rooftop::Plant => self.plant(random, meshes),
            Rooftop::Terrace => self.terrace(random, meshes),
            Rooftop::Chimneys => self.stacks(random, meshes),
            Rooftop::Tank => {
                self.stacks(random, meshes);
                self.tank(meshes);
            }
            Rooftop::Lifts => self.lifts(meshes),
        }
        if let Some(head) = self.access.heads_on(self.top).next().filter(|head| head.top < self.peak()) {
            let vent = head.outline[2].move_towards(head.outline[0], 0.6);
            meshes.solid.rod((vent.extend(head.top), 0.07), (vent.extend(self.peak() - 0.1), 0.07), 5, IRON);
            meshes.solid.solid(&ring::circle(vent, 0.16, 6), [self.peak() - 0.1, self.peak()], IRON);
        }
    }

    fn has_stair_head(&self) -> bool {
        self.access.heads_on(self.top).next().is_some()
    }

    fn peak(&self) -> f64 {
        self.top + self.building.roof_height
    }

    /// For all but the highest thing.
    fn room(&self) -> f64 {
        if self.building.mapped.is_some() { self.building.roof_height - 0.15 } else { f64::MAX }
    }

    /// A rectangle that is square to the street, at shares of the way across the roof and back, if it fits there.
    fn patch(&self, place: Point, size: Point) -> Option<Vec<Point>> {
        let along = self.facing.perp();
        let room = Bounds::in_frame(&self.outline.outer, along).grown(-0.45);
        let outline = ring::rectangle(along.rotate(room.min + size / 2.0 + (room.size() - size) * place), size, along);
        outline.iter().all(|&corner| self.outline.contains(corner)).then_some(outline)
    }

    /// The same, or else small and in the middle.
    fn sure_patch(&self, place: Point, size: Point) -> Vec<Point> {
        self.patch(place, size).unwrap_or_else(|| {
            ring::rectangle(self.outline.inner_point(), size.min(Point::splat(1.5)), self.facing.perp())
        })
    }

    /// A plant room, fans and tanks.
    fn plant(&self, random: &mut Random, meshes: &mut Meshes) {
        let (middle, axis) = (self.outline.inner_point(), ring::main_axis(&self.outline.outer));
        let room = self.outline.edge_distance(middle);
        let head = Point::new(random.between(0.5, 0.9), random.between(0.4, 0.6)) * room.min(11.0);
        self.block(&ring::rectangle(middle, head, axis), self.peak(), self.look.upper.blank(), meshes);
        let Bounds { min, max } = self.outline.bounds();
        for i in 0..(self.outline.area() / 45.0).min(if self.detail != Detail::Far { 24.0 } else { 4.0 }) as usize {
            let centre = min + (max - min) * Point::new(random.unit(), random.unit());
            let size = Point::new(random.between(1.2, 3.6), random.between(1.0, 2.2));
            let top = self.top + random.between(1.1, 2.1).min(self.room());
            match i % 4 {
                _ if !self.outline.contains(centre) || self.outline.edge_distance(centre) < 2.8 => {}
                3 => self.block(&ring::circle(centre, size.y * 0.7, 8), top, glossy(0x77706A, 60, 0), meshes),
                _ => self.block(&ring::rectangle(centre, size, axis), top, PLANT, meshes),
            }
        }
    }

    /// A stair head, and perhaps a vine on a pergola.
    fn terrace(&self, random: &mut Random, meshes: &mut Meshes) {
        let side = random.pick(&[0.0, 1.0]);
        if !self.has_stair_head() {
            self.bulkhead(side, meshes);
        }
        if self.detail != Detail::Far && self.building.tiers.len() == 1 {
            self.pergola(random, meshes);
        }
    }

    /// A hut with a chimney, which no stair comes up to.
    fn bulkhead(&self, side: f64, meshes: &mut Meshes) {
        let (wall, eaves) = (self.look.upper.blank(), self.top + HEADROOM_M);
        let head = self.sure_patch(Point::new(side, 1.0), STAIR_HEAD_M);
        self.block(&head, eaves, wall, meshes);
        let flue = ring::rectangle(head[2].lerp(head[0], 0.25), Point::splat(0.5), self.facing);
        meshes.solid.prism(&flue, [eaves, self.peak()], wall);
        if self.detail != Detail::Far {
            let [left, right] = [0.33, 0.67].map(|share| head[0].lerp(head[1], share) + self.facing * 0.03);
            meshes.solid.wall(left, right, [self.top, self.top + 1.95], Pattern::Smooth.in_colour(self.look.accent));
        }
    }

    /// Over some terraces, with a vine or a canvas on it. It keeps to the front, clear of a stair head.
    pub(super) fn pergola(&self, random: &mut Random, meshes: &mut Meshes) {
        const CANVAS: Finish = Pattern::Plaster.in_colour(Colour(0xD8C8A4));
        let room = Bounds::in_frame(&self.outline.outer, self.facing.perp()).size() - 1.0;
        let Some(pergola) = self.patch(Point::new(random.unit(), 0.0), room.min(Point::new(3.8, 2.8))) else { return };
        if self.detail != Detail::Near || room.min_element() < 1.5 || random.chance(0.4) {
            return;
        }
        let eaves = self.top + HEADROOM_M;
        let foot = |post: Point| ring::circle(post, 0.06, 4);
        let meets_a_hut = self.access.heads_on(self.top).any(|head| convex::overlap(&head.outline, &pergola, -0.2));
        if meets_a_hut || !pergola.iter().all(|&post| self.access.leaves(&foot(post), self.top)) {
            return;
        }
        for &post in &pergola {
            self.take(&foot(post), eaves, meshes);
            meshes.solid.rod((post.extend(self.top), 0.06), (post.extend(eaves), 0.06), 4, TIMBER);
        }
        let mut beam =
            |from: Point, to: Point| meshes.solid.rod((from.extend(eaves), 0.05), (to.extend(eaves), 0.05), 3, TIMBER);
        beam(pergola[0], pergola[1]);
        beam(pergola[3], pergola[2]);
        for share in [0.0, 0.25, 0.5, 0.75, 1.0] {
            beam(pergola[0].lerp(pergola[1], share), pergola[3].lerp(pergola[2], share));
        }
        if random.chance(0.35) {
            return meshes.solid.sheet(&[0, 1, 2, 3].map(|i| pergola[i].extend(eaves + 0.06)), CANVAS);
        }
        for _ in 0..7 {
            let at = pergola[0] + (pergola[1] - pergola[0]) * random.unit() + (pergola[3] - pergola[0]) * random.unit();
            let tilt = Point::new(random.within(0.25), random.within(0.25)).extend(1.0);
            flowers::sprig(at.extend(eaves + 0.15), tilt, 1.9, LEAF, &mut meshes.cutout);
        }
    }

    /// Chimneys along one side, a hatch and a skylight.
    fn stacks(&self, random: &mut Random, meshes: &mut Meshes) {
        let (side, masonry) = (random.pick(&[0.0, 1.0]), self.building.style.masonry.finish());
        let first = self.sure_patch(Point::new(side, random.between(0.15, 0.35)), Point::new(0.5, 1.4));
        let second = self.patch(Point::new(side, random.between(0.65, 0.9)), Point::new(0.5, 1.4));
        let (crown, flue) = (self.top + (PARAPET_M + 1.2).min(self.room()), ring::centroid(&first));
        if self.access.leaves(&first, self.top) {
            meshes.solid.rod((flue.extend(crown), 0.1), (flue.extend(self.peak()), 0.1), 3, IRON);
        }
        [Some(first), second].iter().flatten().for_each(|stack| self.block(stack, crown, masonry, meshes));
        if self.detail == Detail::Far {
            return;
        }
        for (back, finish) in [(0.4, glossy(0x6C7C86, 230, 40)), (0.95, PLANT)] {
            if let Some(lid) = self.patch(Point::new(0.75 - 0.5 * side, back), Point::new(1.0, 1.4)) {
                self.block(&lid, self.top + 0.4, finish, meshes);
            }
        }
    }

    /// A wooden water tank on legs.
    fn tank(&self, meshes: &mut Meshes) {
        let Some(stand) = self.patch(Point::new(0.5, 0.65), Point::splat(1.5)) else { return };
        let (middle, floor) = (ring::centroid(&stand), self.top + 0.9);
        if !self.take(&ring::circle(middle, 1.2, 8), self.peak(), meshes) {
            return;
        }
        let mesh = &mut meshes.solid;
        for leg in stand.into_iter().filter(|_| self.detail != Detail::Far) {
            mesh.rod((leg.extend(self.top), 0.05), (leg.extend(floor), 0.05), 3, IRON);
        }
        let (rim, eaves) =
            (ring::circle(middle, 1.15, if self.detail == Detail::Far { 6 } else { 10 }), self.peak() - 0.5);
        mesh.lathe(middle, &rim, &[(0.0, floor), (1.0, floor), (0.95, eaves)], TIMBER);
        mesh.lathe(middle, &rim, &[(0.95, eaves), (1.05, eaves), (0.0, self.peak())], glossy(0x55524E, 60, 0));
    }

    /// Rooms of sheet metal that have been added side by side, each under a roof of its own colour.
    fn sheds(&self, random: &mut Random, meshes: &mut Meshes) {
        const CELL_M: Point = Point::new(7.5, 13.0);
        const FALL_M: f64 = 0.6;
        let room = Bounds::in_frame(&self.outline.outer, self.facing.perp()).size() - 1.0;
        let counts = (room / CELL_M).round().max(Point::ONE);
        let mut is_bare = true;
        for cell in (Bounds { min: Point::ZERO, max: counts - 0.5 }).cells(1.0) {
            let size = room / counts * Point::new(0.94, random.between(0.55, 0.92));
            let place = cell.as_dvec2() / (counts - 1.0).max(Point::ONE);
            let Some(outline) = self.patch(place, size).filter(|_| is_bare || random.chance(0.7)) else { continue };
            let roofing = covered(&self.building.style.roofings, random);
            if !self.take(&outline, self.peak(), meshes) {
                continue;
            }
            let mesh = &mut meshes.solid;
            let (eaves, fall) = (self.peak() - FALL_M, [0.0, 0.0, FALL_M, FALL_M]);
            let rim: Vec<_> = outline.iter().zip(fall).map(|(corner, up)| corner.extend(eaves + up)).collect();
            for (a, b) in (0..4).map(|i| (rim[i], rim[(i + 1) % 4])) {
                mesh.face(&[a.with_z(self.top), b.with_z(self.top), b, a], PLANT);
            }
            mesh.face(&rim, roofing);
            is_bare = false;
        }
        if is_bare {
            self.plant(random, meshes);
        }
    }

    /// A motor room over each stair, where the true stair heads are not shown.
    fn lifts(&self, meshes: &mut Meshes) {
        if self.has_stair_head() {
            return;
        }
        let (middle, axis) = (self.outline.inner_point(), ring::main_axis(&self.outline.outer));
        let frame = Bounds::in_frame(&self.outline.outer, axis);
        let count = (frame.size().x / LIFT_SPACING_M).round().max(1.0);
        let place = |i: u32| axis.rotate(frame.min + frame.size() * Point::new((f64::from(i) + 0.5) / count, 0.5));
        let mut places: Vec<Point> = (0..count as u32).map(place).collect();
        places.retain(|&at| self.outline.contains(at) && self.outline.edge_distance(at) > 3.0);
        places.extend(places.is_empty().then_some(middle));
        for at in places {
            let size = Point::new(4.6, 3.6).min(Point::splat(self.outline.edge_distance(at)));
            self.block(&ring::rectangle(at, size, axis), self.peak(), self.look.upper.blank(), meshes);
        }
    }
}
