//! The volumes of a building: its mapped parts and what they leave of its outline, with no two walls in one plane.

use super::cladding;
use super::massing::{self, Habit};
use super::outlines::Shape;
use super::purpose::is_canopy;
use super::roofs::RoofChoice;
use super::setting::{Setting, outward};
use crate::city::plan::mapped_building::{Part, PartRoof, RoofShape, Storeys};
use crate::geom::boolean::{self, Corner, rings};
use crate::geom::{Point, Polygon, line, ring};
use crate::import::osm::Tags;

/// Of two volumes that overlap, the lesser is drawn in by this much, so that their walls and roofs do not flicker.
const GIVE_WAY_M: f64 = 0.025;
/// A piece that is narrower than this is a slip of the mapper's hand.
const NARROWEST_M: f64 = 0.7;
const CANOPY_THICKNESS_M: f64 = 0.4;
/// Eaves keep this far above the highest ground.
pub const LEAST_WALL_M: f64 = 2.2;
/// Ground that rises by less than this is level.
const LEVEL_M: f64 = 0.5;
const POST_M: f64 = 0.26;
const POST_SPACING_M: f64 = 9.0;

pub struct Volumes<'a> {
    pub setting: &'a Setting<'a>,
    pub habit: Habit,
    pub roofs: RoofChoice<'a>,
    /// How far the highest ground along its walls is above its ground floor.
    pub rise: f64,
}

impl Volumes<'_> {
    /// The tallest first. They have no slabs yet.
    pub fn parts(&self) -> Vec<Part> {
        let outline = self.setting.outline;
        let mut parts: Vec<Part> = outline.parts.iter().map(|(shape, tags)| self.part(shape, tags)).collect();
        if parts.is_empty() {
            parts.push(self.part(&outline.shape, &outline.tags));
        } else {
            parts.extend(self.remainder(&parts));
            if let Some(height) = massing::tagged_height(&outline.tags) {
                bring_to(height.max(self.rise + LEAST_WALL_M), &mut parts);
            }
        }
        parts.sort_by(|a, b| b.storeys.eaves().total_cmp(&a.storeys.eaves()));
        let mut parts = parted(parts);
        if self.overlaps_a_larger_neighbour() {
            parts.iter_mut().for_each(|part| give_way(part, 1 + (self.roofs.seed.0 % 3) as usize));
        }
        let is_aloft = parts.iter().all(|part| part.storeys.bottom > 0.0);
        let needs_posts = |part: &&Part| is_aloft && (part.is_plain || self.setting.party_share == 0.0);
        let posts: Vec<Part> = parts.iter().filter(needs_posts).flat_map(|part| self.posts(part)).collect();
        parts.extend(posts);
        parts
    }

    fn part(&self, shape: &Shape, tags: &Tags) -> Part {
        let whole = &self.setting.outline.tags;
        let mut roof = self.roofs.roof(shape, tags);
        let habit = Habit { floors: massing::tagged_floors(whole).unwrap_or(self.habit.floors), ..self.habit };
        let mut storeys = habit.storeys(tags, &mut roof);
        if self.rise > LEVEL_M && storeys.bottom == 0.0 {
            let lacking = self.rise + LEAST_WALL_M - storeys.eaves();
            storeys.count += (lacking / storeys.height.max(LEAST_WALL_M)).ceil().max(0.0) as u32;
        }
        if is_canopy(tags) {
            let top = massing::tagged_height(tags).map_or(storeys.eaves(), |height| height + self.rise.max(0.0));
            let top = top.max(2.0 * CANOPY_THICKNESS_M);
            (storeys, roof) = (plain_storeys(top - CANOPY_THICKNESS_M, top), NO_ROOF);
        }
        Part {
            outline: shape.polygon.clone(),
            storeys,
            roof,
            walls: cladding::of_walls([tags, whole]),
            roofing: cladding::of_roof([tags, whole]),
            is_plain: is_canopy(tags),
            slabs: Vec::new(),
        }
    }

    /// Many mappers draw only a tower or an upper floor as a part, and leave the rest to the outline.
    fn remainder(&self, parts: &[Part]) -> Vec<Part> {
        const LEAST_SHARE: f64 = 0.1;
        let outline = self.setting.outline;
        let lowest_bottom = parts.iter().map(|part| part.storeys.bottom).fold(f64::MAX, f64::min);
        let mut whole = self.part(&outline.shape, &outline.tags);
        if lowest_bottom > whole.storeys.bottom + 1.0 && !whole.is_plain {
            let eaves = whole.storeys.eaves().min(lowest_bottom);
            if eaves < whole.storeys.eaves() {
                (whole.storeys, whole.roof) = (cut_down(whole.storeys, eaves), PartRoof { height: 0.3, ..NO_ROOF });
            }
            return vec![whole];
        }
        let rest = without(&outline.shape.polygon, parts.iter().map(|part| &part.outline));
        if boolean::total_area(&rest) < LEAST_SHARE * outline.shape.area {
            return Vec::new();
        }
        // An outline's height is that of its tallest part, and says nothing of the rest.
        let is_of_a_part = parts.iter().any(|part| (part.top() - whole.top()).abs() < 0.5);
        let eaves = if is_of_a_part { self.habit.height_of(self.habit.floors) } else { f64::MAX };
        let piece = |polygon: Polygon| {
            let part = self.part(&Shape::new(polygon), &outline.tags);
            Part { storeys: cut_down(part.storeys, eaves), ..part }
        };
        rest.into_iter().map(piece).collect()
    }

    fn overlaps_a_larger_neighbour(&self) -> bool {
        const DEPTH_M: f64 = 0.02;
        let own = &self.setting.outline.shape;
        let enters = |a: &Shape, b: &Shape| {
            a.polygon.edges().any(|wall| b.contains(wall.0.midpoint(wall.1) - outward(wall) * DEPTH_M))
        };
        self.setting.neighbours.iter().any(|&(number, other)| {
            let is_larger = (other.shape.area, number) > (own.area, self.setting.number);
            is_larger
                && other.shape.bounds.meets(own.bounds)
                && (enters(own, &other.shape) || enters(&other.shape, own))
        })
    }

    /// Round the edge of a part, but never in a street.
    fn posts(&self, part: &Part) -> Vec<Part> {
        let inset = boolean::offset(std::slice::from_ref(&part.outline), -2.0 * POST_M, Corner::Sharp);
        let corners = rings(&inset).map(|corners| ring::closed(&ring::simplify(corners, 1.0)));
        let places = corners.flat_map(|around| line::densify(&around, POST_SPACING_M).into_iter().skip(1));
        let is_free =
            |&at: &Point| self.setting.segments.iter().all(|it| it.nearest(at).distance(at) > it.half_width + POST_M);
        let post = |at: Point| Part {
            outline: ring::rectangle(at, Point::splat(POST_M), self.setting.outline.shape.axis).into(),
            storeys: plain_storeys(0.0, part.storeys.bottom),
            roof: NO_ROOF,
            walls: part.walls,
            roofing: part.roofing,
            is_plain: true,
            slabs: Vec::new(),
        };
        places.filter(is_free).map(post).collect()
    }
}

pub const NO_ROOF: PartRoof = PartRoof { shape: RoofShape::Flat, height: 0.0, ridge: Point::X, is_winged: false };

pub fn plain_storeys(bottom: f64, top: f64) -> Storeys {
    Storeys { bottom, count: 1, lowest_height: top - bottom, height: top - bottom }
}

/// A building's own height counts for more than its parts': the tallest is made to reach it, and none passes it.
fn bring_to(height: f64, parts: &mut [Part]) {
    const TOLERANCE: f64 = 0.05;
    let tallest = parts.iter().map(Part::top).fold(0.0, f64::max);
    if (tallest - height).abs() < TOLERANCE * height {
        return;
    }
    for part in parts {
        // Parts that stand on each other shrink together. Only a top one grows, and keeps its foot.
        let scale = if tallest > height {
            part.storeys.bottom *= height / tallest;
            height / tallest
        } else if part.top() == tallest {
            (height - part.storeys.bottom) / (tallest - part.storeys.bottom)
        } else {
            1.0
        };
        part.storeys.lowest_height *= scale;
        part.storeys.height *= scale;
        part.roof.height *= scale;
    }
}

/// With its eaves no higher than `eaves`.
fn cut_down(storeys: Storeys, eaves: f64) -> Storeys {
    if eaves >= storeys.eaves() || eaves < storeys.bottom + 1.0 {
        return storeys;
    }
    let count = ((eaves - storeys.bottom) / storeys.height).round().max(1.0);
    let height = (eaves - storeys.bottom) / count;
    Storeys { count: count as u32, lowest_height: height, height, ..storeys }
}

/// The pieces that are wide enough to stand.
pub fn without<'a>(outline: &Polygon, removed: impl IntoIterator<Item = &'a Polygon>) -> Vec<Polygon> {
    let pieces = boolean::difference(outline.rings(), rings(removed));
    let is_wide = |piece: &Polygon| piece.area() > NARROWEST_M * ring::perimeter(&piece.outer) / 2.0;
    pieces.into_iter().filter(is_wide).collect()
}

/// A flat-roofed part loses what a taller one takes of it. Any other keeps the shape of its roof, and gives way.
fn parted(tallest_first: Vec<Part>) -> Vec<Part> {
    let mut parts: Vec<Part> = Vec::new();
    for mut part in tallest_first {
        let bounds = part.outline.bounds();
        let overlaps = |other: &&Part| {
            other.storeys.bottom < part.storeys.eaves() - GIVE_WAY_M
                && other.outline.bounds().meets(bounds)
                && boolean::total_area(&boolean::intersection(other.outline.rings(), part.outline.rings())) > 0.1
        };
        let taller: Vec<&Part> = parts.iter().filter(overlaps).collect();
        let can_be_cut =
            part.roof.shape == RoofShape::Flat && taller.iter().all(|it| it.storeys.bottom <= part.storeys.bottom);
        if taller.is_empty() {
            parts.push(part);
        } else if can_be_cut {
            let pieces = without(&part.outline, taller.iter().map(|it| &it.outline));
            parts.extend(pieces.into_iter().map(|outline| Part { outline, ..part.clone() }));
        } else {
            give_way(&mut part, taller.len().min(3));
            parts.push(part);
        }
    }
    parts
}

fn give_way(part: &mut Part, steps: usize) {
    let distance = GIVE_WAY_M * steps as f64;
    let inset = boolean::offset(std::slice::from_ref(&part.outline), -distance, Corner::Sharp);
    if let Some(outline) = inset.into_iter().max_by(|a, b| a.area().total_cmp(&b.area())) {
        part.outline = outline;
    }
    part.storeys.lowest_height -= distance.min(part.storeys.lowest_height / 2.0);
}
