//! What marks a church, a mosque or a town hall from afar: a nave, a tower or a dome, fitted into its outline.

use super::massing::tagged_height;
use super::outlines::{Outline, Shape};
use super::region::Region;
use crate::city::plan::landmark::{self, Cap, Design, Form, Landmark, Manner, Role};
use crate::city::plan::mapped_building::{Part, RoofShape, Storeys};
use crate::config::LandmarkKind;
use crate::geom::{Bounds, Point, ring};
use crate::import::osm::Tags;
use crate::noise::Seed;

/// A wider church has a nave between aisles.
const WIDEST_HALL_M: f64 = 15.0;
/// What rises from a roof keeps this far from its walls.
const INSET_M: f64 = 0.3;
const NARROWEST_TOWER_M: f64 = 2.2;
const FINIAL_M: f64 = 1.8;
/// A tagged height that is less than this share of a tower's is that of the roof.
const LEAST_TOWER_SHARE: f64 = 0.7;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Monument {
    Church(Manner),
    /// An Orthodox church.
    DomedChurch,
    /// A synagogue or a gurdwara.
    DomedHall,
    Mosque,
    TownHall,
}

impl Monument {
    /// A temple is none of these.
    pub fn of_worship(tags: &Tags, region: Region, seed: Seed) -> Option<Self> {
        let says = |key: &str, word: &str| tags.get(key).is_some_and(|it| it.contains(word));
        let gothic_share = match region {
            _ if says("building:architecture", "gothic") => 1.0,
            _ if tags.has("building:architecture") => 0.0,
            Region::Mediterranean | Region::Desert => 0.0,
            Region::NorthSea => 0.9,
            _ => 0.7,
        };
        if tags.is("building", &["mosque"]) || says("religion", "muslim") {
            Some(Self::Mosque)
        } else if tags.is("building", &["synagogue"]) || tags.is("religion", &["jewish", "sikh"]) {
            Some(Self::DomedHall)
        } else if says("denomination", "orthodox") {
            Some(Self::DomedChurch)
        } else if tags.is("building", &["temple", "shrine"]) || tags.has("religion") && !says("religion", "christian") {
            None
        } else if seed.named("manner").unit() < gothic_share {
            Some(Self::Church(Manner::Gothic))
        } else {
            Some(Self::Church(Manner::Classical))
        }
    }

    /// Gives `body` the height and the roof that go with what rises from it. Its eaves are at least `least_eaves` up.
    /// A building with mapped parts has its towers already.
    pub fn design(self, outline: &Outline, body: &mut Part, door: Point, least_eaves: f64, seed: Seed) -> Landmark {
        let shape = &outline.shape;
        let back = shape.axis * (shape.middle - door).dot(shape.axis).signum();
        let core = core(shape, back);
        let design = Design {
            // Only a church has crosses.
            kind: if matches!(self, Self::Church(_) | Self::DomedChurch) {
                LandmarkKind::Church
            } else {
                LandmarkKind::TownHall
            },
            manner: if let Self::Church(manner) = self { manner } else { Manner::Classical },
            parts: Vec::new(),
            storey: (0.25 * core.size().x).clamp(3.3, 6.0),
            door: Point::ZERO,
            outward: Point::NEG_Y,
            porch: Point::new(4.0, 1.2),
        };
        let mut architect = Architect { design, core, body, seed };
        let height = tagged_height(&outline.tags);
        match self {
            _ if !outline.parts.is_empty() => {}
            Self::TownHall if height.is_some() => {}
            Self::TownHall => architect.tower(Cap::Cupola, 0.35),
            Self::Church(_) => architect.church(),
            _ => architect.domed(self == Self::Mosque),
        }
        if outline.parts.is_empty() && self != Self::TownHall {
            architect.scale_to(height, least_eaves);
        }
        Landmark {
            design: architect.design,
            origin: Point::ZERO,
            axis: -back.perp(),
            terrace_depth: 0.0,
            terrace_height: 0.0,
            is_placed: false,
            is_spare: false,
        }
    }
}

/// The largest rectangle in an outline that lies along `back`, in a frame whose y is that way.
fn core(shape: &Shape, back: Point) -> Bounds {
    const STATIONS: usize = 40;
    const CENTRE_LINES: usize = 15;
    let across = -back.perp();
    let frame = Bounds::in_frame(&shape.polygon.outer, across);
    let mut best = Bounds::around(Point::new(shape.middle.dot(across), shape.middle.dot(back)), 0.0);
    for line in 0..CENTRE_LINES {
        let station = |i: usize| {
            let shares = Point::new((line as f64 + 0.5) / CENTRE_LINES as f64, (i as f64 + 0.5) / STATIONS as f64);
            frame.min + frame.size() * shares
        };
        let half_width = |i: usize| {
            let at = across.rotate(station(i));
            let rays = shape.polygon.rings().flat_map(|it| [across, -across].map(|way| ring::ray(it, at, way, 1e3)));
            if shape.contains(at) { rays.flatten().reduce(f64::min).unwrap_or(0.0) } else { 0.0 }
        };
        let halves: Vec<f64> = (0..STATIONS).map(half_width).collect();
        for first in 0..STATIONS {
            let mut half = f64::MAX;
            for (last, &own) in halves.iter().enumerate().skip(first) {
                half = half.min(own);
                let fitted = Bounds { min: station(first) - Point::X * half, max: station(last) + Point::X * half };
                if fitted.size().element_product() > best.size().element_product() {
                    best = fitted;
                }
            }
        }
    }
    best
}

struct Architect<'a> {
    design: Design,
    core: Bounds,
    body: &'a mut Part,
    seed: Seed,
}

impl Architect<'_> {
    fn pitch(&self) -> f64 {
        if self.design.manner == Manner::Gothic { 1.05 } else { 0.55 }
    }

    fn set_eaves(&mut self, height: f64) {
        self.body.storeys = Storeys { bottom: 0.0, count: 1, lowest_height: height, height };
    }

    fn ridge(&self) -> f64 {
        let naves = self.design.parts.iter().filter(|part| part.role == Role::Hall);
        let ridges = naves.map(|part| self.design.eaves(part) + part.cap_height);
        ridges.fold(self.body.top(), f64::max)
    }

    fn add(&mut self, role: Role, form: Form, area: Bounds, floors: u32, (cap, cap_height): (Cap, f64)) {
        self.design.parts.push(landmark::Part { role, area, form, floors, cap, cap_height, ring: None });
    }

    fn church(&mut self) {
        const AISLE_STOREYS: f64 = 1.4;
        let (width, centre) = (self.core.size().x, self.core.centre());
        if width > WIDEST_HALL_M {
            let half = Point::new(0.24 * width, self.core.size().y / 2.0 - INSET_M);
            let nave = Bounds { min: centre - half, max: centre + half };
            self.add(Role::Hall, Form::Box, nave, 3, (Cap::GableFront, self.pitch() * half.x));
            self.set_eaves(AISLE_STOREYS * self.design.storey);
            (self.body.roof.shape, self.body.roof.height) = (RoofShape::Hipped, 0.5 * self.design.storey);
        } else {
            self.set_eaves((0.75 * width).max(4.5));
            if self.body.roof.shape == RoofShape::Gabled {
                self.body.roof.height = self.pitch() * width.max(NARROWEST_TOWER_M) / 2.0;
            }
        }
        let caps = match self.design.manner {
            // A town is known from afar by its great church.
            Manner::Gothic if width > WIDEST_HALL_M => [Cap::Spire; 4],
            Manner::Gothic => [Cap::Spire, Cap::Spire, Cap::Spire, Cap::Pinnacles],
            _ => [Cap::Cupola, Cap::Cupola, Cap::Pyramid, Cap::Pyramid],
        };
        let cap = self.seed.named("tower").stream().pick(&caps);
        self.tower(cap, if width > WIDEST_HALL_M { 0.36 } else { 0.42 });
    }

    /// At the front, with its belfry clear of the ridge. It takes a `share` of the width.
    fn tower(&mut self, cap: Cap, share: f64) {
        const WIDEST_M: f64 = 9.0;
        /// A wider one has a storey more, for its clocks.
        const WIDEST_TURRET_M: f64 = 4.0;
        let width = (share * self.core.size().min_element()).min(WIDEST_M);
        if width < NARROWEST_TOWER_M {
            return;
        }
        let cap_height = match cap {
            Cap::Spire => 2.6 * width + FINIAL_M,
            Cap::Cupola => 1.45 * width + FINIAL_M,
            Cap::Pinnacles => 0.7 * width,
            _ => 0.6 * width + FINIAL_M,
        };
        let floors = (self.ridge() / self.design.storey).ceil() as u32 + 1 + u32::from(width > WIDEST_TURRET_M);
        let centre = self.core.centre().with_y(self.core.min.y + width / 2.0);
        self.add(Role::Tower, Form::Box, Bounds::around(centre, width / 2.0), floors, (cap, cap_height));
    }

    fn domed(&mut self, has_minaret: bool) {
        const LARGEST_RADIUS_M: f64 = 14.0;
        let width = self.core.size().min_element();
        self.set_eaves(2.0 * self.design.storey);
        (self.body.roof.shape, self.body.roof.height) = (RoofShape::Flat, 0.6);
        if width < 3.0 * NARROWEST_TOWER_M {
            return;
        }
        let radius = (0.3 * width).min(LARGEST_RADIUS_M);
        let drum = Bounds::around(self.core.centre(), radius);
        self.add(Role::Drum, Form::Round(12), drum, 3, (Cap::Dome, 1.7 * radius + FINIAL_M));
        if has_minaret {
            let radius = 0.25 * radius;
            let shaft = Bounds::around(self.core.min + radius + INSET_M, radius);
            self.add(Role::Turret, Form::Round(10), shaft, 6, (Cap::Cone, 4.0 * radius));
        }
    }

    fn scale_to(&mut self, height: Option<f64>, least_eaves: f64) {
        if height.is_some_and(|height| height < LEAST_TOWER_SHARE * self.design.height()) {
            self.design.parts.retain(|part| part.role == Role::Hall);
        }
        let (usual, eaves) = (self.design.height().max(self.ridge()), self.body.storeys.eaves());
        let scale = (height.unwrap_or(usual) / usual).max(least_eaves / eaves);
        self.set_eaves(eaves * scale);
        self.body.roof.height *= scale;
        self.design.storey *= scale;
        self.design.parts.iter_mut().for_each(|part| part.cap_height *= scale);
    }
}
