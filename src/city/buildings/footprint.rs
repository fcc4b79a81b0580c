//! The ground that a building takes within its flat.

use super::{bar, squaring};
use crate::city::lots::flat;
use crate::city::plan::{Block, Flat};
use crate::config::{Layout, Plan};
use crate::geom::boolean::Corner;
use crate::geom::{Bounds, Point, Polygon, boolean, convex, ring, snap};
use crate::noise::Random;

const SMALLEST_M2: f64 = 16.0;
/// No wing is narrower than this, and no yard between wings.
const NARROWEST_WING_M: f64 = 4.5;
const NARROWEST_YARD_M: f64 = 3.0;
const SMALLEST_YARD_M2: f64 = 9.0;
/// The ground falls by no more than this across a building, or along it, unless that would leave it too small.
const GREATEST_FALL_M: f64 = 6.0;
/// The width and depth of a church or a hall.
const LARGEST_LANDMARK_M: Point = Point::new(26.0, 36.0);

pub struct Footprint<'a> {
    pub flat: &'a Flat,
    pub block: &'a Block,
    /// A landmark is one large, plain volume.
    pub is_landmark: bool,
    /// From version 2, the natural ground's gradient. A footprint is then near-square, and shallow on a slope.
    pub gradient: Option<Point>,
}

impl Footprint<'_> {
    /// The greatest width and depth that the slope allows.
    fn greatest_size(&self) -> Point {
        let Some(gradient) = self.gradient else { return Point::INFINITY };
        let slopes = Point::new(gradient.dot(self.flat.facing.perp()), gradient.dot(self.flat.facing)).abs();
        let size = (GREATEST_FALL_M / slopes).max(Point::new(14.0, 9.0));
        if self.is_landmark && self.block.style.layout != Layout::Filled { size.min(LARGEST_LANDMARK_M) } else { size }
    }

    /// On a slope a house stands near its street, so that it is dug in or built up less.
    fn greatest_setback(&self) -> f64 {
        const GREATEST_RISE_M: f64 = 0.8;
        self.gradient
            .map_or(f64::INFINITY, |gradient| (GREATEST_RISE_M / gradient.dot(self.flat.facing).abs()).max(3.0))
    }

    /// In version 1 a building may fill a convex shape, however pointed.
    fn fitted(&self, shape: Vec<Point>, depth: f64) -> Option<Polygon> {
        match self.gradient {
            Some(_) => sound(squaring::squared(
                &shape,
                self.flat.facing,
                self.greatest_size().min(Point::new(f64::INFINITY, depth)),
            )?),
            None => sound(shape),
        }
    }

    fn is_bar(&self) -> bool {
        let style = &self.block.style;
        let luck = self.flat.row_seed.named(&self.flat.id).named("bar").unit();
        style.layout == Layout::Detached && !self.is_landmark && luck < style.bars
    }

    fn bar(&self, random: &mut Random) -> Option<Polygon> {
        let style = &self.block.style;
        let wish = bar::Wish {
            size: Point::new(style.width.at(random.unit()), style.depth.at(random.unit())),
            setback: style.setback.at(random.unit()).min(self.greatest_setback()),
            side_gap: style.side_gap.at(random.unit()),
            is_end_on: self.flat.row_seed.named("end on").unit() < style.end_on,
            greatest: self.greatest_size(),
        };
        sound(bar::fitted(self.flat, &wish)?)
    }

    /// For a flat that is a whole block, of any shape.
    pub fn on_block(&self, random: &mut Random) -> Option<Polygon> {
        if self.is_bar() {
            return self.bar(random);
        }
        let (style, outline) = (&self.block.style, &self.flat.outline);
        let is_convex = outline.is_convex();
        if style.layout == Layout::Detached && is_convex {
            return self.on_lot(random).or_else(|| largest_inset(outline, 0.3));
        }
        let margin =
            if style.layout == Layout::Terraced { 0.3 } else { random.between(0.03, 0.12) * outline.area().sqrt() };
        let mut whole = largest_inset(outline, margin.min(7.0)).or_else(|| largest_inset(outline, 0.3))?;
        let is_too_large =
            Bounds::in_frame(&whole.outer, self.flat.facing.perp()).size().cmpgt(self.greatest_size()).any();
        if self.gradient.is_some() && (is_too_large || squaring::has_sharp_corner(&whole)) {
            let anchor = self.flat.front - self.flat.facing * (margin.min(7.0) + 2.0);
            let part = flat::within(&whole, whole.bounds().corners(), anchor);
            whole = self.fitted(part, f64::INFINITY).filter(|_| whole.contains(anchor))?;
        }
        let (plan, wing) = (random.pick(&style.plans), style.depth.at(random.unit()));
        let is_hollow = plan == Plan::Courtyard || style.layout == Layout::Terraced;
        let carved = if is_hollow { hollowed(&whole, wing) } else { self.notched(&whole, plan, wing, false, random) };
        Some(carved.filter(|_| !self.is_landmark).unwrap_or(whole))
    }

    /// For a convex flat.
    pub fn on_lot(&self, random: &mut Random) -> Option<Polygon> {
        if self.is_bar() {
            return self.bar(random);
        }
        let (style, lot) = (&self.block.style, &self.flat.outline.outer);
        let plan = if self.is_landmark { Plan::Box } else { random.pick(&style.plans) };
        // Most buildings that could stand back do not, so that the street keeps its wall.
        let mut gap = |range: crate::config::Pair| range.at(random.pick(&[0.0, 0.0, 1.0])).max(0.01);
        let (setback, side_gap) = (gap(style.setback), gap(style.side_gap));
        // Only the front of a house with a stoop needs room for it, so the end of a row reaches the side street.
        let is_flank = |a: Point, b: Point| style.stoops > 0.0 && (b - a).normalize().dot(self.flat.facing).abs() > 0.5;
        let stands_back = |a: Point, b: Point| self.block.faces_street(a, b) && !is_flank(a, b);
        let filled = || convex::inset_by(lot, |a, b| if stands_back(a, b) { setback } else { side_gap });
        let depth = style.depth.at(random.unit());
        match style.layout {
            Layout::Terraced if !self.is_landmark => self.terraced(
                self.fitted(filled(), depth * if plan == Plan::Box { 1.0 } else { 1.7 })?,
                plan,
                depth,
                random,
            ),
            Layout::Terraced | Layout::Filled => {
                let whole = self.fitted(filled(), style.flat_depth.max(LARGEST_LANDMARK_M.y))?;
                Some(self.notched(&whole, plan, depth, false, random).unwrap_or(whole))
            }
            Layout::Detached => {
                let size =
                    Point::new(style.width.at(random.unit()), if self.is_landmark { depth.max(22.0) } else { depth });
                let whole = self.detached(
                    size.min(self.greatest_size()),
                    style.setback.at(random.unit()).min(self.greatest_setback()),
                    side_gap,
                )?;
                let (wing, is_open_to_street) = (depth * random.between(0.55, 0.68), random.chance(0.7));
                Some(self.notched(&whole, plan, wing, is_open_to_street, random).unwrap_or(whole))
            }
        }
    }

    /// A range along each street that the flat is on, and perhaps wings behind.
    fn terraced(&self, filled: Polygon, plan: Plan, depth: f64, random: &mut Random) -> Option<Polygon> {
        let (front, facing) = (self.flat.front, self.flat.facing);
        let is_side_street = |&(a, b): &(Point, Point)| {
            a.distance(b) > 8.0 && (b - a).normalize().dot(facing).abs() > 0.5 && self.block.faces_street(a, b)
        };
        let within = |depth: f64| convex::keep_positive(&filled.outer, |point| depth + (point - front).dot(facing));
        let side_street = ring::edges(&filled.outer).find(is_side_street);
        if let Some((a, b)) = side_street {
            let (along, all) = ((b - a).normalize(), filled.bounds().grown(5.0).corners());
            let behind = convex::keep_positive(&all, |point| (front - point).dot(facing) - depth);
            let yard = convex::clip(&behind, a + along.perp() * depth * 0.8, along);
            return Some(without(&filled, &yard).unwrap_or(filled));
        }
        let deeper = (plan != Plan::Box).then(|| sound(within(depth * random.between(1.45, 1.9)))).flatten();
        let winged = deeper.and_then(|deeper| match plan {
            Plan::Courtyard => hollowed(&deeper, 0.55 * depth),
            _ => self.notched(&deeper, plan, depth, false, random),
        });
        winged.or_else(|| sound(within(depth)))
    }

    /// Cuts a yard out, and leaves a main range that is `range` deep.
    fn notched(
        &self,
        whole: &Polygon,
        plan: Plan,
        range: f64,
        is_in_front: bool,
        random: &mut Random,
    ) -> Option<Polygon> {
        let along = self.flat.facing.perp() * if is_in_front { -1.0 } else { 1.0 };
        let Bounds { min, max } = Bounds::in_frame(&whole.outer, along);
        let width = max.x - min.x;
        let wing = (width * if plan == Plan::U { 0.33 } else { 0.48 }).min(range);
        let span = match plan {
            Plan::Box => return None,
            Plan::Courtyard => return hollowed(whole, range),
            _ if wing < NARROWEST_WING_M || range < NARROWEST_WING_M => return None,
            Plan::U => [min.x + wing, max.x - wing],
            Plan::L if random.chance(0.5) => [min.x + wing, max.x + 1.0],
            Plan::L => [min.x - 1.0, max.x - wing],
        };
        let yard = Bounds { min: Point::new(span[0], min.y + range), max: Point::new(span[1], max.y + 1.0) };
        let yard: Vec<Point> = yard.corners().into_iter().map(|corner| along.rotate(corner)).collect();
        (max.y - min.y > range + NARROWEST_YARD_M).then(|| without(whole, &yard)).flatten()
    }

    /// A rectangle that faces the street and stands clear of the lot's edges, as near `size` as fits.
    fn detached(&self, size: Point, setback: f64, margin: f64) -> Option<Polygon> {
        let flat = self.flat;
        let (room, along) = (convex::inset(&flat.outline.outer, margin), flat.facing.perp());
        let middle = flat.front + along * (ring::centroid(&flat.outline.outer) - flat.front).dot(along);
        // Standing to one side leaves room for a drive or a yard.
        let aside = along * 0.14 * size.x * (flat.row_seed.named(&flat.id).unit() - 0.5).signum();
        let shrinking = [(1.0, 1.0), (0.85, 1.0), (0.85, 0.8), (0.7, 0.8), (0.55, 0.8), (0.55, 0.6), (0.4, 0.45)];
        let sizes =
            shrinking.into_iter().map(|share| size * Point::from(share)).filter(|size| size.min_element() > 5.5);
        let candidates = sizes.flat_map(|size| {
            [(aside, setback), (Point::ZERO, setback), (Point::ZERO, margin + 0.5)].map(|(aside, setback)| {
                ring::rectangle(middle + aside - flat.facing * (setback + size.y / 2.0), size, along)
            })
        });
        candidates.filter(|shape| shape.iter().all(|&corner| ring::contains(&room, corner))).find_map(sound)
    }
}

pub fn largest_inset(outline: &Polygon, distance: f64) -> Option<Polygon> {
    let parts = boolean::offset(std::slice::from_ref(outline), -distance, Corner::Sharp);
    parts.into_iter().filter(|part| part.area() > SMALLEST_M2).max_by(|a, b| a.area().total_cmp(&b.area()))
}

fn hollowed(whole: &Polygon, range: f64) -> Option<Polygon> {
    // Most are too narrow, and need no offset to tell.
    if whole.is_convex() && !convex::has_room(&whole.outer, range + NARROWEST_YARD_M - 0.1) {
        return None;
    }
    let court =
        largest_inset(whole, range).filter(|court| court.edge_distance(court.inner_point()) > NARROWEST_YARD_M)?;
    without(whole, &ring::simplify(&court.outer, 1.0))
}

/// What is left, if that is one piece with no crumbs of wall.
fn without(whole: &Polygon, yard: &[Point]) -> Option<Polygon> {
    let is_all_convex = whole.is_convex() && convex::is_convex(yard);
    if is_all_convex && ring::signed_area(&convex::common(&whole.outer, yard)) < SMALLEST_YARD_M2 - 1.0 {
        return None;
    }
    let [rest] = <[Polygon; 1]>::try_from(boolean::difference(whole.rings(), [yard])).ok()?;
    let crumbs = |area: &Polygon| area.edges().filter(|(a, b)| a.distance(*b) < 2.0).count();
    (crumbs(&rest) <= crumbs(whole) && rest.area() < whole.area() - SMALLEST_YARD_M2).then_some(rest)
}

fn sound(shape: Vec<Point>) -> Option<Polygon> {
    let shape: Vec<Point> = convex::without_short_edges(&shape, 0.5).into_iter().map(snap).collect();
    (ring::signed_area(&shape) > SMALLEST_M2 && convex::has_room(&shape, 1.8)).then(|| shape.into())
}
