//! Football pitches, tennis courts and playgrounds.

use super::pad::{Needs, Pad};
use super::room::Room;
use super::shapes::Facing;
use crate::config::Pattern;
use crate::construction::ground::PAINT_LIFT_M;
use crate::construction::pattern::glossy;
use crate::construction::{Fixture, Placement, Prop};
use crate::geom::{Point, line, ring};
use crate::mesh::{Colour, Finish};
use crate::noise::Seed;

const CHALK: Finish = Pattern::Plaster.in_colour(Colour(0xEDEDE4));
const FULL_PITCH_M: Point = Point::new(100.0, 64.0);
/// From eleven a side down to five.
const PITCH_SHARES: [f64; 4] = [1.0, 0.7, 0.5, 0.34];
const RUN_OFF_M: f64 = 2.5;
const TURF: [u32; 2] = [0x55883A, 0x64964A];
const COURT_M: Point = Point::new(23.77, 10.97);
const COURT_SURROUND_M: Point = Point::new(32.0, 16.5);
const COURT_COLOURS: [[u32; 2]; 3] = [[0xA85A38, 0xA85A38], [0x4A7A58, 0x3C6494], [0x9A5040, 0x47805A]];
const PLAYGROUNDS_M: [Point; 2] = [Point::new(17.0, 12.0), Point::new(11.0, 8.5)];
const PLAY_SURFACES: [u32; 4] = [0xCDB88A, 0xA5573F, 0x8A6A48, 0x4F7F8C];
pub const PLAY_PAINTS: [u32; 5] = [0xC8392B, 0x2B6CB8, 0xE8B62C, 0x2F8F55, 0xE07828];
/// As rise over run.
const BANK_SLOPE: f64 = 0.4;
const GATE_M: f64 = 1.8;

fn find(room: &mut Room, size: Point, most_relief: f64, margin: f64, wish: Point, seed: Seed) -> Option<Pad> {
    let shape = ring::rectangle(Point::ZERO, size, Point::X);
    let mut pad = Pad::find(room, &Needs { shape: &shape, most_relief, bank_slope: BANK_SLOPE, margin }, wish, seed)?;
    pad.bank(room, 0.0);
    Some(pad)
}

fn surface(room: &mut Room, pad: &Pad, centre: Point, size: Point, finish: Finish) {
    let corners = ring::rectangle(centre, size, pad.axis).into_iter().map(|corner| corner.extend(pad.level));
    room.space.dressing.add_floor(&corners.collect::<Vec<_>>(), Facing::ground(finish));
}

/// A line through points in the pad's own frame.
fn chalk(room: &mut Room, pad: &Pad, points: &[Point], width: f64) {
    let points: Vec<Point> = points.iter().map(|point| pad.spot(point.x, point.y)).collect();
    for pair in points.windows(2) {
        let size = Point::new(pair[0].distance(pair[1]) + width, width);
        let stroke = ring::rectangle(pair[0].midpoint(pair[1]), size, (pair[1] - pair[0]).normalize());
        room.space.dressing.add_paint(&stroke, pad.level + 2.0 * PAINT_LIFT_M, CHALK);
    }
}

fn chalk_box(room: &mut Room, pad: &Pad, centre: Point, size: Point, width: f64) {
    chalk(room, pad, &ring::closed(&ring::rectangle(centre, size, Point::X)), width);
}

fn stand(room: &mut Room, pad: &Pad, placement: Placement) {
    room.space.dressing.props.push(Placement { at: placement.at.with_z(pad.level), ..placement });
}

/// The largest that finds a site.
pub fn pitch(room: &mut Room, margin: f64, wish: Point, seed: Seed) -> Option<Pad> {
    const LINE_M: f64 = 0.14;
    const STRIPES: usize = 12;
    let (pad, share) = PITCH_SHARES.into_iter().find_map(|share| {
        Some((find(room, FULL_PITCH_M * share + 2.0 * RUN_OFF_M, 2.2, margin, wish, seed)?, share))
    })?;
    let size = FULL_PITCH_M * share;
    let stripe = (size + 2.0 * RUN_OFF_M) / Point::new(STRIPES as f64, 1.0);
    for i in 0..STRIPES {
        let centre = pad.spot(stripe.x * (i as f64 - (STRIPES - 1) as f64 / 2.0), 0.0);
        surface(room, &pad, centre, stripe, Pattern::Lawn.in_colour(Colour(TURF[i % 2])));
    }
    chalk_box(room, &pad, Point::ZERO, size, LINE_M);
    chalk(room, &pad, &[Point::NEG_Y * size.y / 2.0, Point::Y * size.y / 2.0], LINE_M);
    chalk(room, &pad, &ring::closed(&ring::circle(Point::ZERO, 9.15 * share, 24)), LINE_M);
    for end in [-1.0, 1.0] {
        // The penalty area and the goal area.
        for area in [Point::new(16.5, 40.3), Point::new(5.5, 18.3)].map(|area| area * share) {
            chalk_box(room, &pad, Point::X * end * (size.x - area.x) / 2.0, area, LINE_M);
        }
        let goal = room.fixture(Fixture::Goal, pad.spot(end * size.x / 2.0, 0.0), -pad.axis * end, 0xFFFFFF);
        stand(room, &pad, Placement { scale: share.max(0.6), ..goal });
    }
    Some(pad)
}

pub fn court(room: &mut Room, margin: f64, wish: Point, seed: Seed) -> Option<Pad> {
    const LINE_M: f64 = 0.07;
    const SINGLES_WIDTH_M: f64 = 8.23;
    const SERVICE_LINE_M: f64 = 6.4;
    let pad = find(room, COURT_SURROUND_M, 1.8, margin, wish, seed)?;
    let [surround, court] = seed.stream().pick(&COURT_COLOURS).map(|colour| Pattern::Plaster.in_colour(Colour(colour)));
    surface(room, &pad, pad.centre, COURT_SURROUND_M, surround);
    room.space.dressing.add_paint(&ring::rectangle(pad.centre, COURT_M, pad.axis), pad.level + PAINT_LIFT_M, court);
    for size in [COURT_M, COURT_M.with_y(SINGLES_WIDTH_M), Point::new(2.0 * SERVICE_LINE_M, SINGLES_WIDTH_M)] {
        chalk_box(room, &pad, Point::ZERO, size, LINE_M);
    }
    chalk(room, &pad, &[Point::NEG_X * SERVICE_LINE_M, Point::X * SERVICE_LINE_M], LINE_M);
    stand(room, &pad, room.fixture(Fixture::TennisNet, pad.centre, pad.axis, 0xFFFFFF));
    fence(room, &pad, COURT_SURROUND_M, 1.2, 0x2B4A38);
    Some(pad)
}

pub fn playground(room: &mut Room, margin: f64, wish: Point, seed: Seed) -> Option<Pad> {
    let (pad, size) =
        PLAYGROUNDS_M.into_iter().find_map(|size| Some((find(room, size, 1.3, margin, wish, seed)?, size)))?;
    let mut random = seed.stream();
    let colour = random.pick(&PLAY_SURFACES);
    surface(room, &pad, pad.centre, size, Pattern::Gravel.in_colour(Colour(colour)));
    // Each with its place and heading in the pad's frame.
    let large = [
        (Fixture::Swings, -5.2, 1.6, Point::X),
        (Fixture::Slide, 3.4, 3.2, Point::X),
        (Fixture::Seesaw, 4.8, -2.6, Point::X),
        (Fixture::Carousel, -0.4, -0.4, Point::X),
    ];
    let small = [(Fixture::Swings, -3.0, 0.4, Point::X), (Fixture::Slide, 3.0, 0.0, Point::NEG_Y)];
    let mirror = random.pick(&[-1.0, 1.0]);
    for &(fixture, along, left, way) in if size == PLAYGROUNDS_M[0] { &large[..] } else { &small[..] } {
        let (point, way) = (pad.spot(along * mirror, left), pad.axis.rotate(way * Point::new(mirror, 1.0)));
        let mat = Pattern::Gravel.in_colour(Colour(colour).mixed(Colour(random.pick(&PLAY_PAINTS)), 0.3));
        room.space.dressing.add_paint(&ring::circle(point, 1.9, 18), pad.level + PAINT_LIFT_M, mat);
        stand(room, &pad, room.fixture(fixture, point, way, random.pick(&PLAY_PAINTS)));
    }
    let bench = pad.spot(-0.28 * size.x * mirror, 0.7 - size.y / 2.0);
    stand(room, &pad, room.prop(Prop::Bench, bench, pad.axis.perp()));
    fence(room, &pad, size, 0.9, random.pick(&[0x2F6F4A, 0x2B5C98, 0x7A5838]));
    Some(pad)
}

/// With a gate in the middle of each long side.
fn fence(room: &mut Room, pad: &Pad, size: Point, height: f64, colour: u32) {
    let half = size / 2.0 - 0.15;
    for end in [-1.0, 1.0] {
        let run = [(GATE_M / 2.0, -half.y), (half.x, -half.y), (half.x, half.y), (GATE_M / 2.0, half.y)];
        let corners = run.map(|(along, left)| pad.spot(along * end, left));
        let feet: Vec<_> = line::densify(&corners, 8.0).into_iter().map(|foot| foot.extend(pad.level)).collect();
        room.space.dressing.add_railing(&feet, height, glossy(colour, 110, 0));
    }
}
