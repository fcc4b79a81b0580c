//! What a map says lies between the streets: ground cover, railways, barriers, trees and parking bays.

use crate::config::{Fence, Species};
use crate::geom::{Bounds, Point, Polygon, SpatialIndex, ring};
use crate::noise::Seed;
use glam::DVec3;

const CELL_M: f64 = 64.0;

/// It is empty without a map.
#[derive(Debug, Default)]
pub struct Land {
    /// They may overlap, and reach under streets and buildings and beyond the town. The first that holds a point covers it.
    pub patches: Filed<Patch>,
    /// Round each building whose surroundings are paved.
    pub aprons: Filed<Frame>,
    pub tracks: Filed<Track>,
    pub barriers: Filed<Barrier>,
    pub spots: Filed<Spot>,
    pub bays: Filed<Frame>,
}

/// A list that is also filed by place.
#[derive(Debug)]
pub struct Filed<T> {
    pub all: Vec<T>,
    bounds: Vec<Bounds>,
    index: SpatialIndex,
}

impl<T> Default for Filed<T> {
    fn default() -> Self {
        Self::new(Vec::new(), |_| Bounds::EMPTY)
    }
}

impl<T> Filed<T> {
    pub fn new(all: Vec<T>, bounds_of: impl Fn(&T) -> Bounds) -> Self {
        let bounds: Vec<Bounds> = all.iter().map(bounds_of).collect();
        Self { index: SpatialIndex::of_bounds(CELL_M, bounds.iter().copied()), bounds, all }
    }

    /// Those whose bounds meet `area`, in order.
    pub fn near(&self, area: Bounds) -> impl Iterator<Item = &T> {
        self.numbers_near(area).map(|i| &self.all[i])
    }

    pub fn numbers_near(&self, area: Bounds) -> impl Iterator<Item = usize> {
        self.index.near(area).into_iter().filter(move |&i| self.bounds[i].meets(area))
    }
}

#[derive(Debug, Clone)]
pub struct Patch {
    pub cover: Cover,
    pub outline: Polygon,
    pub frame: Frame,
    pub species: Option<Species>,
    pub seed: Seed,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cover {
    /// The ground round houses, of which the map says nothing.
    Gardens,
    /// The same in a dense quarter.
    Paving,
    /// Of a factory or a depot.
    Yard,
    Field,
    Meadow,
    Orchard,
    Wood,
    Scrub,
    Park,
    Cemetery,
    Earth,
    Rock,
    Sand,
    Square,
    Pier,
    Parking,
    Grass,
    Flowers,
    Playground,
    Pitch(Sport),
    Ballast,
    Pond,
    Pool,
    Fountain,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sport {
    Football,
    Tennis,
    Basketball,
    /// On grass, with no lines.
    Field,
    /// On a hard surface, with no lines.
    Court,
}

impl Cover {
    pub fn is_water(self) -> bool {
        matches!(self, Self::Pond | Self::Pool | Self::Fountain)
    }
}

/// A rectangle.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Frame {
    pub centre: Point,
    pub size: Point,
    /// The unit direction of `size.x`.
    pub axis: Point,
}

impl Frame {
    /// The one that holds an outline and lies along its longest edge or across it, longer side first.
    pub fn around(outline: &[Point]) -> Self {
        let axis = ring::main_axis(outline);
        let bounds = Bounds::in_frame(outline, axis);
        let (centre, size) = (axis.rotate(bounds.centre()), bounds.size());
        if size.x >= size.y {
            Self { centre, size, axis }
        } else {
            Self { centre, size: Point::new(size.y, size.x), axis: axis.perp() }
        }
    }

    pub fn grown(self, margin: f64) -> Self {
        Self { size: self.size + 2.0 * margin, ..self }
    }

    pub fn corners(self) -> Vec<Point> {
        ring::rectangle(self.centre, self.size, self.axis)
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::of(&self.corners())
    }

    /// The point so far along and to the left of its centre.
    pub fn place(self, local: Point) -> Point {
        self.centre + self.axis.rotate(local)
    }
}

/// A few metres of one railway track.
#[derive(Debug, Clone, Copy)]
pub struct Track {
    pub ends: [Point; 2],
    /// How far it is above the ground at each end.
    pub lifts: [f64; 2],
    /// The height of the ground at each end.
    pub ground: [f64; 2],
    /// At each end, the way to the left, as long as a mitre needs.
    pub lefts: [Point; 2],
    pub is_bridge: bool,
    /// Whether its rails are set into the ground.
    pub is_tram: bool,
    /// Whether a bridge may stand on the ground at its first end.
    pub has_pier: bool,
}

impl Track {
    /// From the centre line to the edge of the ballast.
    pub const HALF_WIDTH_M: f64 = 2.3;

    pub fn is_raised(&self) -> bool {
        self.is_bridge || self.lifts[0].max(self.lifts[1]) > 0.0
    }

    /// On its bed: a share of the way along, and some metres to the left.
    pub fn place(&self, share: f64, left: f64) -> DVec3 {
        let [from, to] = [0, 1].map(|i| (self.ends[i] + self.lefts[i] * left).extend(self.ground[i] + self.lifts[i]));
        from.lerp(to, share)
    }
}

/// A straight run of wall, fence or hedge.
#[derive(Debug, Clone, Copy)]
pub struct Barrier {
    pub ends: [Point; 2],
    pub kind: Fence,
    pub is_low: bool,
}

#[derive(Debug, Clone, Copy)]
pub struct Spot {
    pub at: Point,
    pub kind: SpotKind,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum SpotKind {
    /// Its species and height, where the map gives them.
    Tree(Option<Species>, Option<f64>),
    Bench,
    Fountain,
    Statue,
    Gate,
}
