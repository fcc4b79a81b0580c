//! A square's layout. Its paving, centrepiece, planting and cafés are each chosen by themselves, so few are alike.

use super::park::FLOWERS;
use super::room::{Room, stops_within};
use super::{games, tiers};
use crate::config::Pattern;
use crate::construction::ground::LAWN;
use crate::construction::{Fixture, Placement, Prop};
use crate::geom::boolean::{self, Corner, rings};
use crate::geom::{Bounds, Point, ring};
use crate::mesh::{Colour, Finish};

/// For awnings, parasols and painted ironwork.
pub const CANVASES: [u32; 7] = [0xB5362E, 0x2E6B4A, 0x2B5590, 0xD9A430, 0xEDE4CC, 0x7A2A3A, 0xD0682C];
/// Bronze, verdigris and marble.
pub const PATINAS: [u32; 3] = [0x54452F, 0x5C9480, 0xE2DED2];
const PALE_STONE: Finish = Pattern::Slabs.in_colour(Colour(0xBCB3A0));
const GRAVEL: Finish = Pattern::Gravel.in_colour(Colour(0xAE9C7A));
const FIELD_STONES: [u32; 4] = [0x9A7460, 0x77787A, 0xA39276, 0x8E8378];
/// Patterns and groves reach no farther than this from the middle, however large the square.
const PATTERN_REACH_M: f64 = 70.0;
/// With this much room round its middle a square may have lawns, and with this much it must.
const ROOM_FOR_LAWNS_M: [f64; 2] = [22.0, 32.0];
const GROVE_SPACING_M: f64 = 7.0;
const TABLE_SPACING_M: f64 = 3.1;
const SMALLEST_WITH_PLAYGROUND_M2: f64 = 1500.0;

#[derive(Clone, Copy)]
pub enum Paving {
    /// Of pale bands.
    Grid,
    /// From a round.
    Rays,
    /// A compass rose.
    Rose,
    /// With a paved round.
    Gravel,
}

#[derive(Clone, Copy, PartialEq)]
enum Planting {
    Grove,
    Flowers,
    /// Only the trees along its edge.
    Border,
}

pub fn lay_out(room: &mut Room) {
    let (middle, axis) = (room.core.inner_point(), ring::main_axis(&room.core.outer));
    let clearance = room.core.edge_distance(middle);
    if let Some(axis) = tiers::raise(room, middle) {
        centrepiece(room, middle, 4.0);
        line_border(room, None);
        return tiers::finish(room, axis);
    }
    let ring_radius = (0.5 * clearance).clamp(3.0, 11.0);
    pave(room, middle, axis, ring_radius, &[Paving::Grid, Paving::Rays, Paving::Rose, Paving::Gravel]);
    centrepiece(room, middle, ring_radius);
    let stops = if ring_radius > 7.0 { 12 } else { 8 };
    for (i, (point, inward)) in Room::around(middle, ring_radius + 1.0, stops, axis).into_iter().enumerate() {
        let is_lantern = i % (stops / 4) == 1;
        room.put(if is_lantern { room.lantern(point, inward) } else { room.prop(Prop::Bench, point, inward) }, 0.6);
    }
    room.claim([middle; 2], ring_radius + 1.0);
    let mut random = room.seed.named("extras").stream();
    if room.core.area() > SMALLEST_WITH_PLAYGROUND_M2 && random.chance(0.3) {
        games::playground(room, 3.5, middle + axis * 2.0 * clearance, room.seed);
    }
    cafes(room);
    if clearance > random.between(ROOM_FOR_LAWNS_M[0], ROOM_FOR_LAWNS_M[1]) {
        lawns(room, middle, axis, ring_radius);
    }
    let border = room.border(7.0, 6.0);
    if !border.is_empty() && random.chance(0.6) {
        let ((point, along), fixture) = (random.pick(&border), random.pick(&[Fixture::Kiosk, Fixture::FlowerStall]));
        room.put(room.fixture(fixture, point, along.perp(), random.pick(&CANVASES)), 0.8);
    }
    plant(room, middle, axis);
}

/// A fountain, an obelisk, a statue or a well, to suit a round of this radius.
pub fn centrepiece(room: &mut Room, middle: Point, radius: f64) {
    let mut random = room.seed.named("centrepiece").stream();
    let (axis, patina) = (ring::main_axis(&room.core.outer).perp(), random.pick(&PATINAS));
    let sized = |prop: Prop| Placement { scale: (radius / 6.0).clamp(0.55, 1.7), ..room.prop(prop, middle, axis) };
    let [statue, rider, well] = [Fixture::Statue, Fixture::Equestrian, Fixture::Well]
        .map(|fixture| room.fixture(fixture, middle, axis, patina));
    let grand = [sized(Prop::Fountain), sized(Prop::Fountain), sized(Prop::Monument), rider, rider, statue];
    let modest = [sized(Prop::Fountain), statue, well];
    let first = random.pick(if radius > 4.5 { &grand[..] } else { &modest[..] });
    // Where the first is too wide for the slope, a narrower one may stand.
    if !room.put(first, 0.5) {
        room.put(statue, 0.5);
    }
}

/// In one of some ways, about a round of this radius.
pub fn pave(room: &mut Room, middle: Point, axis: Point, radius: f64, ways: &[Paving]) {
    const BAND_M: f64 = 0.5;
    let mut random = room.seed.named("paving").stream();
    let field = boolean::offset(std::slice::from_ref(room.core), -1.5, Corner::Sharp);
    let within_field = |pieces: &[Vec<Point>]| boolean::intersection(pieces, rings(&field));
    let setts = Pattern::Setts.in_colour(Colour(random.pick(&FIELD_STONES)));
    let hoop = |radius: f64| {
        let hole = ring::circle(middle, radius - BAND_M, 40).into_iter().rev().collect();
        vec![ring::circle(middle, radius, 40), hole]
    };
    let (under, over) = match random.pick(ways) {
        Paving::Grid => {
            let (pitch, mut bands) = (random.between(5.0, 8.0), Vec::new());
            let count = (PATTERN_REACH_M / pitch) as i32;
            for (i, way) in (-count..count).flat_map(|i| [(i, axis), (i, axis.perp())]) {
                let centre = middle + way.perp() * pitch * (f64::from(i) + 0.5);
                bands.push(ring::rectangle(centre, Point::new(2.0 * PATTERN_REACH_M, BAND_M), way));
            }
            ((field.clone(), setts), (within_field(&bands), PALE_STONE))
        }
        Paving::Rays => {
            let mut bands = hoop(radius);
            for (point, inward) in Room::around(middle, radius + PATTERN_REACH_M / 2.0 - 0.1, 12, axis) {
                bands.push(ring::rectangle(point, Point::new(PATTERN_REACH_M, BAND_M), inward));
            }
            ((field.clone(), setts), (within_field(&bands), PALE_STONE))
        }
        Paving::Rose => {
            let points = Room::around(middle, 1.0, 16, axis).into_iter().enumerate();
            let mut rose = hoop(radius + 0.2 + BAND_M);
            rose.push(points.map(|(i, (_, inward))| middle - inward * radius * [1.0, 0.5, 0.8, 0.5][i % 4]).collect());
            ((within_field(&[ring::circle(middle, radius + 0.2, 40)]), setts), (within_field(&rose), PALE_STONE))
        }
        Paving::Gravel => ((field.clone(), GRAVEL), (within_field(&[ring::circle(middle, radius, 40)]), setts)),
    };
    room.inlay(under.0, under.1, 1);
    room.inlay(over.0, over.1, 2);
}

/// Four lawns under trees, parted by walks that cross at a round of this radius.
fn lawns(room: &mut Room, middle: Point, axis: Point, radius: f64) {
    const INSET_M: f64 = 11.0;
    const WALK_M: f64 = 7.0;
    const CORNER_RADIUS_M: f64 = 2.0;
    const EDGING_M: f64 = 0.35;
    let field = boolean::offset(std::slice::from_ref(room.core), -INSET_M, Corner::Sharp);
    let size = Point::new(2.0 * room.core.bounds().size().length(), WALK_M);
    let [along, across] = [axis, axis.perp()].map(|way| ring::rectangle(middle, size, way));
    let quarters = boolean::difference(rings(&field), [along, across, ring::circle(middle, radius + WALK_M, 32)]);
    let cores = boolean::offset(&quarters, -CORNER_RADIUS_M, Corner::Sharp);
    let lawns = boolean::offset(&cores, CORNER_RADIUS_M, Corner::Round);
    let edged = boolean::offset(&lawns, EDGING_M, Corner::Round);
    room.inlay(edged, PALE_STONE, 3);
    for (point, _) in stops_within(&lawns, 2.5, 8.5) {
        room.put(room.row_tree(point, 0.85), 1.2);
    }
    for (point, along) in stops_within(&lawns, -0.9, 17.0) {
        room.put(room.prop(Prop::Bench, point, -along.perp()), 0.4);
    }
    let flowers = room.seed.named("lawns").stream().pick(&FLOWERS);
    for lawn in &lawns {
        room.put(room.fixture(Fixture::RoundBed, lawn.inner_point(), axis, flowers), 0.5);
        room.claim_area(lawn.outer.clone());
    }
    room.inlay(lawns, LAWN, 4);
}

/// Each café has a few rows of tables at the edge of the square, under parasols of its own colour.
pub fn cafes(room: &mut Room) {
    const MOST_CAFES: usize = 4;
    let stops = room.border(2.2, TABLE_SPACING_M);
    let (mut random, count) = (room.seed.named("cafes").stream(), (stops.len() / 16).min(MOST_CAFES));
    let start = random.below(stops.len());
    for cafe in 0..count {
        let first = start + cafe * stops.len() / count + random.below(4);
        let (canvas, rows) = (random.pick(&CANVASES), 1 + random.below(3));
        for (point, along) in (first..first + 3 + random.below(4)).map(|stop| stops[stop % stops.len()]) {
            for row in 0..rows {
                let spot = point + along.perp() * TABLE_SPACING_M * row as f64;
                let fixture = if random.chance(0.75) { Fixture::Parasol } else { Fixture::Table };
                room.put(room.fixture(fixture, spot, along, canvas), 1.1);
            }
        }
    }
}

fn plant(room: &mut Room, middle: Point, axis: Point) {
    let mut random = room.seed.named("planting").stream();
    let (planting, flowers) =
        (random.pick(&[Planting::Grove, Planting::Flowers, Planting::Border]), random.pick(&FLOWERS));
    line_border(room, (planting == Planting::Flowers).then_some(flowers));
    // A grove fills one end, and the other stays open.
    let end = axis * random.pick(&[-1.0, 1.0]);
    for site in Bounds::around(Point::ZERO, PATTERN_REACH_M / 2.0).cells(GROVE_SPACING_M) {
        let point = middle + end.rotate(site.as_dvec2() * GROVE_SPACING_M);
        if planting == Planting::Grove && site.x > 0 {
            room.put(room.row_tree(point, 0.8), 3.0);
        } else if planting == Planting::Flowers && site.x.abs() == 3 && site.y % 2 != 0 {
            room.put(room.fixture(Fixture::LongBed, point, axis.perp(), flowers), 2.0);
        }
    }
}

/// Lanterns and benches, between trees or tubs of these flowers.
pub fn line_border(room: &mut Room, flowers: Option<u32>) {
    for (i, (point, along)) in room.border(2.4, 6.5).into_iter().enumerate() {
        let placement = match (i % 4, flowers) {
            (3, _) => room.lantern(point, along.perp()),
            (1, _) => room.prop(Prop::Bench, point, along.perp()),
            (_, Some(flowers)) => room.fixture(Fixture::FlowerTub, point, along, flowers),
            (_, None) => room.row_tree(point, 0.75),
        };
        room.put(placement, 1.2);
    }
}
