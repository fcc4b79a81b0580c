//! Each building's massing: footprint, floors, setbacks, roof and door. Detail comes later, in `construction`.

use super::plan::Tier;
use super::site::Site;
use super::{Block, Building, Flat, Grade, KERB_HEIGHT_M, Roof};
use crate::config::{Flats, Pair, Style};
use crate::geom::boolean::{self, Corner};
use crate::geom::{Point, Polygon, convex, line, ring, snap, snap_length};
use crate::noise::Random;

const SMALLEST_FOOTPRINT_M2: f64 = 16.0;
/// No wall is more than this far below the ground beside it, or windows would be buried.
const DEEPEST_BURIAL_M: f64 = 0.8;
/// Wider than this, a pitched roof would be a hill.
const WIDEST_PITCHED_M: f64 = 24.0;

pub fn raise(flat: &Flat, block: &Block, site: &Site, grade: &Grade) -> Option<Building> {
    let (style, seed) = (block.style, block.seed.named(flat.id.rsplit('-').next()?));
    let mut random = seed.stream();
    let footprint = match site.spec.flats {
        Flats::Whole => whole_footprint(flat, style, &mut random),
        Flats::Frontage { .. } => lot_footprint(flat, block, &mut random),
    }?;
    let floors = floors(flat, block, site, footprint.area(), &mut random);
    let (ground_storey, storey) = match style {
        Style::Downtown => (5.0, random.pick(&[3.5, 3.7, 3.9])),
        Style::Townhouse => (random.pick(&[3.6, 3.8, 4.0]), random.pick(&[3.0, 3.1, 3.2])),
        Style::Suburb => (2.9, 2.7),
        Style::Industrial => (random.pick(&[5.5, 6.5, 7.5]), 3.8),
    };
    let tiers = tiers(&footprint, floors, style, &mut random);
    let (roof, roof_height) = roof(&tiers[tiers.len() - 1].outline, flat.facing, style, &mut random);

    let door = door(&footprint, flat, grade, &mut random);
    let highest = footprint.outer.iter().map(|&corner| grade.height(corner)).fold(f64::MIN, f64::max);
    let base = snap_length(grade.height(door).max(highest - DEEPEST_BURIAL_M) + KERB_HEIGHT_M + 0.04);
    Some(Building {
        id: flat.id.replacen("flat", "building", 1),
        flat: 0,
        footprint,
        base,
        height: snap_length(ground_storey + storey * f64::from(floors - 1) + roof_height),
        floors,
        door: snap(door).extend(base),
        style,
        ground_storey,
        storey,
        tiers,
        roof,
        roof_height,
        seed,
        model: None,
    })
}

fn whole_footprint(flat: &Flat, style: Style, random: &mut Random) -> Option<Polygon> {
    if style == Style::Suburb && flat.outline.holes.is_empty() && convex::is_convex(&flat.outline.outer) {
        return detached(flat, Point::new(16.0, 11.0), 6.0, 1.0).or_else(|| largest_inset(&flat.outline, 0.3));
    }
    let margin = random.between(0.03, 0.12) * flat.outline.area().sqrt();
    largest_inset(&flat.outline, margin.min(7.0)).or_else(|| largest_inset(&flat.outline, 0.3))
}

fn largest_inset(outline: &Polygon, distance: f64) -> Option<Polygon> {
    let parts = boolean::offset(std::slice::from_ref(outline), -distance, Corner::Sharp);
    parts.into_iter().filter(|part| part.area() > SMALLEST_FOOTPRINT_M2).max_by(|a, b| a.area().total_cmp(&b.area()))
}

fn lot_footprint(flat: &Flat, block: &Block, random: &mut Random) -> Option<Polygon> {
    let lot = &flat.outline.outer;
    let is_street = |a: Point, b: Point| block.faces_street(a, b);
    match block.style {
        Style::Suburb => detached(
            flat,
            Point::new(random.between(9.5, 15.0), random.between(7.5, 10.5)),
            random.between(4.0, 7.0),
            1.8,
        ),
        Style::Industrial => detached(
            flat,
            Point::new(random.between(26.0, 66.0), random.between(22.0, 52.0)),
            random.between(4.0, 12.0),
            3.0,
        ),
        Style::Downtown => {
            let (setback, alley) = (random.pick(&[0.1, 0.1, 0.1, 2.5]), random.pick(&[0.02, 0.02, 1.5]));
            sound(convex::inset_by(lot, |a, b| if is_street(a, b) { setback } else { alley }))
        }
        Style::Townhouse => {
            // A corner house fills its lot, so that the side street has no gap.
            let street_length: f64 = ring::edges(lot)
                .filter(|&(a, b)| is_street(a, b) && (b - a).normalize().dot(flat.facing).abs() > 0.5)
                .map(|(a, b)| a.distance(b))
                .sum();
            let depth = if street_length > 8.0 { 1e3 } else { random.between(11.0, 15.0) };
            let filled = convex::inset(lot, 0.01);
            sound(convex::keep_positive(&filled, |point| depth + (point - flat.front).dot(flat.facing)))
        }
    }
}

/// A rectangle that faces the street and stands clear of the lot's edges, as near `size` as fits.
fn detached(flat: &Flat, size: Point, setback: f64, margin: f64) -> Option<Polygon> {
    let room = convex::inset(&flat.outline.outer, margin);
    let along = flat.facing.perp();
    let middle = flat.front + along * (ring::centroid(&flat.outline.outer) - flat.front).dot(along);
    let shrinking = [(1.0, 1.0), (0.85, 1.0), (0.85, 0.8), (0.7, 0.8), (0.55, 0.8), (0.55, 0.6), (0.4, 0.45)];
    let candidates =
        shrinking.into_iter().map(|share| size * Point::from(share)).filter(|size| size.min_element() > 5.5).flat_map(
            |size| {
                [setback, margin + 0.5]
                    .map(|setback| ring::rectangle(middle - flat.facing * (setback + size.y / 2.0), size, along))
            },
        );
    candidates.filter(|shape| shape.iter().all(|&corner| ring::contains(&room, corner))).find_map(sound)
}

fn sound(shape: Vec<Point>) -> Option<Polygon> {
    let shape: Vec<Point> = convex::without_short_edges(&shape, 0.5).into_iter().map(snap).collect();
    (ring::signed_area(&shape) > SMALLEST_FOOTPRINT_M2 && !convex::inset(&shape, 1.8).is_empty()).then(|| shape.into())
}

fn floors(flat: &Flat, block: &Block, site: &Site, area: f64, random: &mut Random) -> u32 {
    let Pair(least, most) = site.spec.buildings.floors.unwrap_or(match block.style {
        Style::Downtown => Pair(5.0, 42.0),
        Style::Townhouse => Pair(3.0, 6.0),
        Style::Suburb | Style::Industrial => Pair(1.0, 2.0),
    });
    let own = random.unit();
    let share = match block.style {
        // Few towers are tall, and those stand near the middle, on lots that can carry them.
        Style::Downtown => {
            let off_centre = flat.front.distance(site.bounds.centre()) / site.bounds.size().length() * 2.0;
            own * own * (1.15 - 0.9 * off_centre).clamp(0.2, 0.999) * (area / 600.0).min(1.0)
        }
        // Neighbours differ, but a block hangs together.
        Style::Townhouse => 0.6 * own + 0.4 * block.seed.named("floors").unit(),
        Style::Suburb | Style::Industrial => own,
    };
    (least + (most - least + 1.0) * share) as u32
}

fn tiers(footprint: &Polygon, floors: u32, style: Style, random: &mut Random) -> Vec<Tier> {
    let mut tiers = vec![Tier { outline: footprint.clone(), floors }];
    if style != Style::Downtown || floors < 9 {
        return tiers;
    }
    let podium = 2 + random.below(4) as u32;
    let crown = (f64::from(floors) * random.between(0.7, 0.88)) as u32;
    for (from, chance) in [(podium, 0.85), (crown, if floors > 15 { 0.65 } else { 0.0 })] {
        let top = tiers.len() - 1;
        let narrower =
            largest_inset(&tiers[top].outline, random.between(2.0, 4.5)).filter(|outline| outline.area() > 160.0);
        if let Some(outline) = narrower.filter(|_| random.chance(chance)) {
            tiers[top].floors = from;
            tiers.push(Tier { outline, floors });
        }
    }
    tiers
}

fn roof(outline: &Polygon, facing: Point, style: Style, random: &mut Random) -> (Roof, f64) {
    let extent = |axis: Point| {
        let along = outline.outer.iter().map(|corner| corner.dot(axis));
        along.clone().fold(f64::MIN, f64::max) - along.fold(f64::MAX, f64::min)
    };
    let (width, depth) = (extent(facing.perp()), extent(facing));
    let choices: &[Roof] = match style {
        _ if !outline.holes.is_empty() || !convex::is_convex(&outline.outer) => &[Roof::Flat],
        Style::Downtown => &[Roof::Flat],
        Style::Industrial => &[Roof::Sawtooth, Roof::Gabled, Roof::GableFront, Roof::Flat],
        _ if width.min(depth) > WIDEST_PITCHED_M => &[Roof::Flat],
        Style::Suburb => &[Roof::Hipped, Roof::Hipped, Roof::Gabled, Roof::GableFront],
        Style::Townhouse if depth > 16.5 => &[Roof::Hipped, Roof::Mansard, Roof::Mansard, Roof::Flat],
        Style::Townhouse if width < 11.0 => &[Roof::GableFront, Roof::GableFront, Roof::Gabled, Roof::Mansard],
        Style::Townhouse => &[Roof::Gabled, Roof::Gabled, Roof::Gabled, Roof::Mansard, Roof::Flat],
    };
    let roof = random.pick(choices);
    let pitch = if style == Style::Industrial { 0.18 } else { random.between(0.5, 0.8) };
    let height = match roof {
        Roof::Flat => 3.0,
        Roof::Sawtooth => 2.6,
        Roof::Mansard => 3.8,
        Roof::Gabled => pitch * depth / 2.0,
        Roof::GableFront => pitch * 1.25 * width / 2.0,
        Roof::Hipped => pitch * 0.9 * width.min(depth) / 2.0,
    };
    (roof, height.min(6.0))
}

/// On the wall that faces the street best; at its upper end on a slope.
fn door(footprint: &Polygon, flat: &Flat, grade: &Grade, random: &mut Random) -> Point {
    let fitness = |&(a, b): &(Point, Point)| {
        let outward = -(b - a).normalize().perp();
        a.distance(b).min(5.0) + 6.0 * outward.dot(flat.facing)
            - 0.3 * line::closest_on_segment(a, b, flat.front).distance(flat.front)
    };
    let (a, b) = ring::edges(&footprint.outer).max_by(|a, b| fitness(a).total_cmp(&fitness(b))).unwrap_or_default();
    let (bays, rise) = (Building::bays(a.distance(b)), grade.height(b) - grade.height(a));
    let bay = match rise {
        0.4.. => bays - 1,
        ..-0.4 => 0,
        _ => random.pick(&[0, bays / 2, bays / 2, bays - 1]),
    };
    a.lerp(b, (f64::from(bay) + 0.5) / f64::from(bays))
}
