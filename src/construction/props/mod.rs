//! The meshes that furniture shares. Each stands on its origin.

mod bus_stop;
mod fixtures;
mod lamps;
mod post;
mod signs;
mod street;
mod yard;

pub use fixtures::{Fixture, SLIPWAY_SLOPE};
pub use lamps::Bulb;
pub use signs::{LENS_COLOURS, LENS_PITCH_M};

use super::Detail;
use super::plants::Specimen;
use super::vehicles::{ParkedCar, VEHICLE_RANGE};
use crate::config::{DrivingSide, LampKind};
use crate::geom::Point;
use crate::mesh::{Class, Colour, Mesh, MeshBuilder};
use crate::scene::Light;
use std::ops::Range;
use std::sync::Arc;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Prop {
    /// A tall mast.
    Lamp,
    Lantern,
    Crook,
    Globe,
    /// With every lens dark.
    Signal(DrivingSide),
    /// The top lenses of a signal's heads, lit in its tint. It is lowered to the lens that shows.
    SignalLens(DrivingSide),
    WalkLens,
    NamePost,
    GiveWaySign,
    StopSign,
    NoEntrySign,
    OneWaySign,
    Bollard,
    Planter,
    TreePit,
    Bench,
    Bin,
    Hydrant,
    BusStop,
    BusShelter,
    Table,
    Fountain,
    Monument,
    Tree(Specimen),
    Shrub,
    Car(ParkedCar),
    Tank,
    Container,
    Crates,
    Fixture(Fixture),
}

impl Prop {
    pub(crate) fn lamp(kind: LampKind) -> Option<Self> {
        match kind {
            LampKind::None => None,
            LampKind::Lantern => Some(Self::Lantern),
            LampKind::Crook => Some(Self::Crook),
            LampKind::Globe => Some(Self::Globe),
            LampKind::Mast => Some(Self::Lamp),
        }
    }

    pub fn name(self) -> String {
        match self {
            Self::Signal(_) => "signalmast".into(),
            Self::Tree(specimen) => specimen.name(),
            Self::Car(car) => format!("{:?}", car.model),
            Self::Fixture(fixture) => format!("{fixture:?}"),
            _ => format!("{self:?}"),
        }
        .to_lowercase()
    }

    pub fn class(self) -> Class {
        match self {
            Self::Lamp | Self::Lantern | Self::Crook | Self::Globe => Class::Lamp,
            Self::Signal(_) | Self::SignalLens(_) | Self::WalkLens | Self::NamePost => Class::Signal,
            Self::GiveWaySign | Self::StopSign | Self::NoEntrySign | Self::OneWaySign => Class::Signal,
            Self::Tree(_) | Self::Shrub => Class::Tree,
            Self::Car(_) => Class::Vehicle,
            Self::Fixture(fixture) => fixture.class(),
            _ => Class::Furniture,
        }
    }

    /// What a walker bumps into: half a line through the origin, the radius around it, and the height.
    pub(super) fn bulk(self) -> (Point, f64, f64) {
        match self {
            Self::Lamp | Self::Lantern | Self::Crook | Self::Globe | Self::Signal(_) => (Point::ZERO, 0.1, 3.0),
            Self::SignalLens(_) | Self::WalkLens => (Point::ZERO, 0.0, 0.0),
            Self::NamePost | Self::GiveWaySign | Self::StopSign | Self::NoEntrySign | Self::OneWaySign => {
                (Point::ZERO, 0.05, 3.0)
            }
            Self::Bollard => (Point::ZERO, 0.08, 0.95),
            Self::TreePit => (Point::ZERO, 0.1, 0.1),
            Self::Planter => (Point::Y * 0.45, 0.24, 0.8),
            Self::Bench => (Point::Y * 0.65, 0.22, 0.85),
            Self::BusStop => (Point::ZERO, 0.06, 3.0),
            Self::BusShelter => (Point::Y * bus_stop::SHELTER_HALF_LENGTH_M, 0.06, 2.4),
            Self::Bin | Self::Hydrant => (Point::ZERO, 0.2, 0.9),
            Self::Table | Self::Shrub => (Point::ZERO, 0.7, 1.0),
            Self::Fountain | Self::Monument => (Point::ZERO, 3.0, 2.0),
            Self::Tree(_) => (Point::ZERO, 0.2, 4.0),
            Self::Car(car) => {
                let size = car.size();
                (Point::X * (size.x - size.y) / 2.0, size.y / 2.0, size.z)
            }
            Self::Tank => (Point::ZERO, 4.0, 8.0),
            Self::Container => (Point::X * 1.9, 1.25, 2.6),
            Self::Crates => (Point::ZERO, 1.2, 1.6),
            Self::Fixture(fixture) => fixture.bulk(),
        }
    }

    pub fn is_lamp(self) -> bool {
        matches!(self, Self::Lamp | Self::Lantern | Self::Crook | Self::Globe)
    }

    /// A second lens that lights nothing, in its own space.
    pub fn glow(self, tint: Colour) -> Option<Light> {
        let Self::SignalLens(side) = self else { return None };
        Some(signs::signal_lights(side, tint)[1])
    }

    /// In its own space.
    pub fn light(self, tint: Colour) -> Option<Light> {
        match self {
            Self::SignalLens(side) => Some(signs::signal_lights(side, tint)[0]),
            Self::BusShelter => Some(bus_stop::shelter_light()),
            Self::Fixture(fixture) => fixture.light(),
            _ => lamps::light(self, tint),
        }
    }
}

#[derive(Clone)]
pub struct Part {
    pub prop: Prop,
    pub mesh: Arc<Mesh>,
    pub is_cut_out: bool,
    /// The distances at which it shows, as shares of the detail distance.
    pub span: Range<f64>,
}

pub struct Props {
    near: Vec<Part>,
    far: Vec<Part>,
}

type Build<'a> = &'a dyn Fn(&mut MeshBuilder);

impl Part {
    fn solid(prop: Prop, span: Range<f64>, build: Build) -> Self {
        let mut mesh = MeshBuilder::default();
        build(&mut mesh);
        Self { prop, mesh: mesh.build().into(), is_cut_out: false, span }
    }

    fn cut_out(prop: Prop, span: Range<f64>, build: Build) -> Self {
        Self { is_cut_out: true, ..Self::solid(prop, span, build) }
    }
}

impl Props {
    pub fn new() -> Self {
        let mut props = Self { near: Vec::new(), far: Vec::new() };
        props.add_furniture();
        fixtures::add_parts(&mut props);
        props
    }

    /// One that shows in distant cells too.
    fn add_everywhere(&mut self, part: Part) {
        self.far.push(Part { span: 0.0..part.span.end, ..part.clone() });
        self.near.push(part);
    }

    /// It shows in full up to a share of the detail distance, and roughly as far as vehicles do.
    fn add_lamp(&mut self, lamp: Prop, full_end: f64, build: Build) {
        /// No distant cell is this near. An export takes only what starts at 0.
        const DISTANT_START: f64 = 0.5;
        let rough = Part::solid(lamp, full_end..VEHICLE_RANGE, &|mesh| lamps::rough(lamp, mesh));
        self.far.push(Part { span: DISTANT_START..VEHICLE_RANGE, ..rough.clone() });
        self.near.extend([Part::solid(lamp, 0.0..full_end, build), rough]);
    }

    fn add_furniture(&mut self) {
        use Prop::*;
        self.add_everywhere(Part::solid(Tank, 0.0..f64::INFINITY, &yard::tank));
        self.add_everywhere(Part::solid(Container, 0.0..4.0, &yard::container));
        self.add_everywhere(Part::solid(Fountain, 0.0..3.0, &yard::fountain));
        self.add_everywhere(Part::solid(Monument, 0.0..f64::INFINITY, &yard::monument));
        self.add_lamp(Lamp, 1.5, &lamps::mast);
        self.add_lamp(Lantern, 1.2, &lamps::lantern);
        self.add_lamp(Crook, 1.2, &lamps::crook);
        self.add_lamp(Globe, 1.2, &lamps::globe);
        self.near.extend([
            Part::solid(WalkLens, 0.0..0.5, &signs::walk_lens),
            Part::solid(NamePost, 0.0..f64::INFINITY, &signs::name_post),
            Part::solid(GiveWaySign, 0.0..0.6, &signs::give_way),
            Part::solid(StopSign, 0.0..0.6, &signs::stop),
            Part::solid(NoEntrySign, 0.0..0.6, &signs::no_entry),
            Part::solid(OneWaySign, 0.0..0.6, &signs::one_way),
            Part::solid(TreePit, 0.0..0.4, &street::tree_pit),
            Part::solid(Bollard, 0.0..0.4, &street::bollard),
            Part::solid(Planter, 0.0..0.5, &street::planter),
            Part::cut_out(Planter, 0.0..0.5, &street::planter_flowers),
            Part::solid(Bench, 0.0..0.5, &street::bench),
            Part::solid(Bin, 0.0..0.4, &street::bin),
            Part::solid(BusStop, 0.0..0.6, &bus_stop::flag),
            Part::solid(BusShelter, 0.0..1.0, &bus_stop::shelter),
            Part::solid(Hydrant, 0.0..0.35, &street::hydrant),
            Part::solid(Table, 0.0..0.8, &street::table),
            Part::solid(Crates, 0.0..1.0, &yard::crates),
        ]);
        for side in [DrivingSide::Right, DrivingSide::Left] {
            self.near.push(Part::solid(Signal(side), 0.0..1.2, &|mesh| signs::signal(side, mesh)));
            self.near.push(Part::solid(SignalLens(side), 0.0..1.2, &|mesh| signs::signal_lens(side, mesh)));
        }
    }

    pub fn parts(&self, detail: Detail) -> &[Part] {
        if detail == Detail::Near { &self.near } else { &self.far }
    }
}

/// A box between two corners, with sides along the axes.
fn block(min: [f64; 3], max: [f64; 3], finish: crate::mesh::Finish, mesh: &mut MeshBuilder) {
    let outline = crate::geom::Bounds { min: Point::new(min[0], min[1]), max: Point::new(max[0], max[1]) };
    mesh.solid(&outline.corners(), [min[2], max[2]], finish);
}

/// Turns a profile of radii and heights about the upright axis.
fn turned(sides: usize, profile: &[(f64, f64)], finish: crate::mesh::Finish, mesh: &mut MeshBuilder) {
    let half_side = crate::geom::heading(std::f64::consts::PI / sides as f64);
    let rim: Vec<Point> =
        crate::geom::ring::circle(Point::ZERO, 1.0, sides).into_iter().map(|it| half_side.rotate(it)).collect();
    mesh.lathe(Point::ZERO, &rim, profile, finish);
}
