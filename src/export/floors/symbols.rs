//! Furniture in a floor plan.

use super::CUT_M;
use super::drawing::Drawing;
use super::pen::Pen;
use crate::geom::{Bounds, Point, heading, ring};
use crate::mesh::Class;
use crate::shell::furnishing::{Item, Piece};
use std::f64::consts::{FRAC_PI_2, TAU};

/// An outline in metres from the middle of a piece, whose front is towards y.
type Figure = Vec<Point>;

/// Returns the outlines of what it draws, but for rugs.
pub fn draw(drawing: &mut Drawing, pieces: &[Piece], level: f64) -> Vec<Vec<Point>> {
    let mut shown: Vec<&Piece> = pieces.iter().filter(|piece| piece.at.z < level + CUT_M).collect();
    // A chair slides under its table, whatever the height of its back.
    let top = |piece: &Piece| if piece.class() == Class::Chair { level } else { piece.at.z + piece.size.z };
    shown.sort_by(|a, b| top(a).total_cmp(&top(b)));
    let mut taken = Vec::new();
    for piece in shown {
        let (middle, across) = (piece.at.truncate(), -piece.facing.perp());
        let pen = if piece.class() == Class::Rug { Pen::Rug } else { Pen::Furniture };
        let figures = symbol(piece);
        if pen == Pen::Furniture && !figures.is_empty() {
            taken.push(ring::rectangle(middle, piece.size.truncate(), across));
        }
        for figure in figures {
            drawing.outline(pen, &figure.iter().map(|&point| middle + across.rotate(point)).collect::<Figure>());
        }
    }
    taken
}

/// From the bottom up.
fn symbol(piece: &Piece) -> Vec<Figure> {
    let half = piece.size.truncate() / 2.0;
    let whole = Bounds { min: -half, max: half };
    match piece.item {
        Item::Mat | Item::Coats | Item::Towels | Item::Extinguisher | Item::Hood | Item::WallCupboards => Vec::new(),
        Item::Whiteboard | Item::Clock | Item::Toys => Vec::new(),
        Item::Stool | Item::CafeTable | Item::Bin | Item::Boiler | Item::Dummy => vec![rounded(whole, f64::INFINITY)],
        Item::OfficeChair => vec![rounded(whole.grown(-0.06), 0.18), rounded(at_back(whole.grown(-0.06), 0.08), 0.04)],
        Item::Bench => vec![rounded(whole, 0.03)],
        Item::Banquette => vec![rounded(whole, 0.03), at_back(whole, 0.15).corners()],
        Item::Cooker => hob(whole),
        Item::Washer => vec![whole.corners(), ring::circle(Point::ZERO, 0.65 * half.min_element(), 20)],
        Item::Shower => {
            vec![whole.corners(), vec![whole.min, whole.max], vec![half.with_x(-half.x), half.with_y(-half.y)], drain()]
        }
        Item::Cubicle => {
            let pan = Bounds { min: Point::new(-0.19, -half.y), max: Point::new(0.19, 0.65 - half.y) };
            [vec![whole.corners()], toilet(pan)].concat()
        }
        _ => symbol_of_class(piece, whole),
    }
}

fn symbol_of_class(piece: &Piece, whole: Bounds) -> Vec<Figure> {
    let half = whole.max;
    match piece.class() {
        Class::Picture | Class::Mirror | Class::Curtain => Vec::new(),
        Class::Prop if !piece.is_solid => Vec::new(),
        Class::Bed => bed(whole),
        Class::Sofa => sofa(whole),
        Class::Chair => vec![rounded(whole, 0.07), rounded(at_back(whole, 0.07), 0.03)],
        Class::Table | Class::Desk => vec![rounded(whole, 0.03)],
        Class::Cabinet if piece.size.z > CUT_M => vec![whole.corners(), vec![whole.min, whole.max]],
        Class::Shelves => shelves(whole),
        Class::Toilet => toilet(whole),
        Class::Sink => basin(whole, 0.07),
        Class::Bathtub => basin(whole, 0.06),
        Class::Appliance => vec![whole.corners(), whole.grown(-0.06).corners()],
        Class::Light => [1.0, 0.3].map(|share| ring::circle(Point::ZERO, share * half.min_element(), 16)).into(),
        Class::Plant => plant(half.min_element()),
        _ => vec![whole.corners()],
    }
}

fn rounded(area: Bounds, radius: f64) -> Figure {
    const SEGMENTS: u32 = 5;
    let radius = radius.min(area.size().min_element() / 2.0);
    let inner = area.size() / 2.0 - radius;
    let corners = [(1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)].map(|signs| inner * Point::from(signs));
    let arc = |(quarter, corner): (u32, Point)| {
        let angle = move |i: u32| FRAC_PI_2 * (f64::from(quarter) + f64::from(i) / f64::from(SEGMENTS));
        (0..=SEGMENTS).map(move |i| area.centre() + corner + heading(angle(i)) * radius)
    };
    (0..).zip(corners).flat_map(arc).collect()
}

fn at_back(area: Bounds, depth: f64) -> Bounds {
    Bounds { max: area.max.with_y(area.min.y + depth), ..area }
}

/// Cut from side to side into parts of about this width.
fn divided(area: Bounds, width: f64) -> impl Iterator<Item = Bounds> {
    let count = (area.size().x / width).round().max(1.0);
    let x = move |i: u32| area.min.x + area.size().x * f64::from(i) / count;
    (0..count as u32).map(move |i| Bounds { min: area.min.with_x(x(i)), max: area.max.with_x(x(i + 1)) })
}

fn bed(whole: Bounds) -> Vec<Figure> {
    const PILLOWS_M: f64 = 0.55;
    const TURNED_DOWN_M: f64 = 0.25;
    let cover = Bounds { min: whole.min + Point::Y * (PILLOWS_M + 0.05), ..whole };
    let pillows = divided(at_back(whole, PILLOWS_M).grown(-0.04), 0.8).map(|it| rounded(it.grown(-0.05), 0.07));
    let bedding = [rounded(whole, 0.04), rounded(cover, 0.04), at_back(cover, TURNED_DOWN_M).corners()];
    bedding.into_iter().chain(pillows).collect()
}

fn sofa(whole: Bounds) -> Vec<Figure> {
    const ARM_AND_BACK_M: Point = Point::new(0.15, 0.22);
    let seats = Bounds { min: whole.min + ARM_AND_BACK_M, max: whole.max - Point::X * ARM_AND_BACK_M.x };
    [rounded(whole, 0.08)].into_iter().chain(divided(seats, 0.65).map(|seat| rounded(seat, 0.05))).collect()
}

fn shelves(whole: Bounds) -> Vec<Figure> {
    divided(whole, 0.9).flat_map(|bay| [bay.corners(), vec![bay.min, bay.max]]).collect()
}

fn basin(whole: Bounds, rim: f64) -> Vec<Figure> {
    let bowl = whole.grown(-rim);
    vec![whole.corners(), rounded(bowl, 0.35 * bowl.size().min_element()), drain()]
}

fn drain() -> Figure {
    ring::circle(Point::ZERO, 0.03, 8)
}

fn toilet(whole: Bounds) -> Vec<Figure> {
    let bowl = Bounds { min: whole.min + Point::new(0.02, 0.1), max: whole.max - Point::new(0.02, 0.0) };
    vec![rounded(bowl, 0.2), rounded(bowl.grown(-0.06), 0.2), rounded(at_back(whole, 0.18), 0.03)]
}

fn hob(whole: Bounds) -> Vec<Figure> {
    let burners =
        whole.corners().into_iter().map(|corner| ring::circle(corner * 0.45, 0.3 * whole.max.min_element(), 14));
    [whole.corners()].into_iter().chain(burners).collect()
}

fn plant(radius: f64) -> Vec<Figure> {
    const LEAVES: u32 = 7;
    let leaf = |i: u32| {
        let way = heading(TAU * f64::from(i) / f64::from(LEAVES)) * radius;
        [(0.0, 0.0), (0.6, -0.24), (1.0, 0.0), (0.6, 0.24)].map(|point| way.rotate(point.into())).to_vec()
    };
    (0..LEAVES).map(leaf).collect()
}
