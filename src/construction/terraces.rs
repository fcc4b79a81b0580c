//! The ground behind a block's sidewalks in version 2: level terraces on each built flat, and sloping gardens between.

use super::{Bands, Constructor, landmarks};
use crate::city::{Block, Building, Flat, KERB_HEIGHT_M, Relief, Surface};
use crate::config::Layout;
use crate::geom::boolean::{self, Corner, rings};
use crate::geom::{Bounds, Point, Polygon, ring};

/// About how far one terrace is above the next, and how deep each is at the least.
const RISE_M: f64 = 1.5;
const SHALLOWEST_M: f64 = 3.5;
/// A house that is dug into a hill has this much level ground behind it.
const PATIO_M: f64 = 2.5;
/// A straight wall leaves up to this much between itself and a curved sidewalk.
const FORECOURT_M: f64 = 3.0;
const BAND_M: f64 = 16.0;

#[derive(Debug, Clone, Default)]
pub struct BlockGround {
    /// All of the block that is not on the street's paving.
    pub extent: Vec<Polygon>,
    /// The same, for testing points. A map's block may have thousands of edges.
    bands: Bands,
    pub terraces: Vec<Terrace>,
    pub gardens: Vec<Polygon>,
    /// The walk along the water. It slopes as the gardens do.
    pub promenade: Vec<Polygon>,
}

#[derive(Debug, Clone)]
pub struct Terrace {
    pub outline: Polygon,
    pub bounds: Bounds,
    /// Less the height of a kerb, as all ground is.
    pub level: f64,
    pub flat: usize,
    /// Whether it is the paved way from the sidewalk to a door.
    pub is_doorway: bool,
}

pub fn slope_of<'a>(block: &Block, relief: &'a Relief) -> &'a dyn Surface {
    relief.slope_of(block)
}

impl Constructor {
    /// The height of the ground at any point of the city. Kerbs come on top of it.
    pub fn height(&self, point: Point) -> f64 {
        let Some((block, relief)) = self.block_behind_sidewalk(point).zip(self.plan.ground.relief.as_ref()) else {
            return self.plan.ground.street_height(point);
        };
        let mut terraces = self.block_ground(block).terraces.iter();
        let terrace = terraces.find(|it| it.bounds.contains(point) && it.outline.contains(point));
        terrace.map_or_else(|| slope_of(&self.plan.blocks[block], relief).height(point), |terrace| terrace.level)
    }

    /// The block whose own ground is at a point. In version 1 there is none.
    pub(super) fn block_behind_sidewalk(&self, point: Point) -> Option<usize> {
        self.plan.ground.relief.as_ref()?;
        self.roads.blocks.around(point).find(|&block| self.block_ground(block).bands.contains(point))
    }

    pub(super) fn block_ground(&self, block: usize) -> &BlockGround {
        let lay_out = || self.plan.ground.relief.as_ref().map(|relief| self.lay_out(block, relief)).unwrap_or_default();
        self.index.block_grounds[block].get_or_init(lay_out)
    }

    fn lay_out(&self, number: usize, relief: &Relief) -> BlockGround {
        let (block, flats) = (&self.plan.blocks[number], &self.plan.flats);
        let own = flats.partition_point(|flat| flat.block < number)..flats.partition_point(|flat| flat.block <= number);
        let buildings = own.filter_map(|i| Some(&self.plan.buildings[self.building_on(i)?]));
        let houses = buildings.clone().filter(|it| it.landmark.is_none() && it.mapped.is_none());
        let paved = buildings.clone().flat_map(|it| &it.mapped).flat_map(|it| it.forecourts.iter().cloned());
        let lots: Vec<Lot> = houses.map(|it| Lot::new(it, &flats[it.flat], slope_of(block, relief))).collect();
        let mut terraces: Vec<Terrace> = lots.iter().flat_map(|lot| lot.doorway(block)).collect();
        let doorways = terraces.clone();
        terraces.extend(lots.iter().flat_map(|lot| lot.terraces(&doorways)));
        terraces.extend(buildings.flat_map(|it| landmarks::terraces(it, &flats[it.flat])));
        let levelled = || rings(terraces.iter().map(|terrace| &terrace.outline));
        let forecourts = boolean::difference(lots.iter().map(Lot::forecourt).chain(paved), levelled());
        let cores = boolean::difference(rings(&block.cores), rings(&forecourts));
        let mut promenade = Vec::new();
        if block.outline != *block.kerb && !self.is_mapped(number) {
            let behind = boolean::offset(std::slice::from_ref(&block.kerb), -block.sidewalk_width, Corner::Round);
            let dry = boolean::intersection(rings(&behind), block.outline.rings());
            promenade = without_slivers(&boolean::difference(rings(&dry), rings(&block.cores)));
        }
        let extent = boolean::union(rings(&cores).chain(rings(&promenade)));
        BlockGround {
            gardens: without_slivers(&boolean::difference(rings(&cores), levelled())),
            bands: Bands::of(&extent, BAND_M),
            extent,
            promenade,
            terraces,
        }
    }
}

fn without_slivers(areas: &[Polygon]) -> Vec<Polygon> {
    const HALF_WIDTH_M: f64 = 0.1;
    let kept =
        boolean::offset(&boolean::offset(areas, -HALF_WIDTH_M, Corner::Sharp), 1.1 * HALF_WIDTH_M, Corner::Sharp);
    boolean::intersection(rings(&kept), rings(areas))
}

/// A built flat, in a frame whose x runs along its street and whose y runs away from it.
struct Lot<'a> {
    building: &'a Building,
    flat: &'a Flat,
    slope: &'a dyn Surface,
    along: Point,
    outline: Bounds,
    walls: Bounds,
    has_front_garden: bool,
}

impl<'a> Lot<'a> {
    fn new(building: &'a Building, flat: &'a Flat, slope: &'a dyn Surface) -> Self {
        let along = flat.facing.perp();
        let [outline, walls] = [&flat.outline, &building.footprint].map(|it| Bounds::in_frame(&it.outer, along));
        let has_front_garden = building.model.is_some()
            || building.style.layout == Layout::Detached
            || walls.min.y - outline.min.y > FORECOURT_M;
        Self { building, flat, slope, along, outline, walls, has_front_garden }
    }

    fn band(&self, [from, to]: [f64; 2], [left, right]: [f64; 2]) -> Vec<Point> {
        let band = Bounds { min: Point::new(left, from), max: Point::new(right, to) };
        band.corners().into_iter().map(|corner| self.along.rotate(corner)).collect()
    }

    /// What is paved as the sidewalk is: the ground before the flat or its building.
    fn forecourt(&self) -> Vec<Point> {
        let frontage =
            self.flat.outline.outer.iter().filter(|it| it.dot(-self.flat.facing) < self.outline.min.y + FORECOURT_M);
        let Bounds { min, max } = Bounds::in_frame(&frontage.copied().collect::<Vec<_>>(), self.along);
        let back = if self.has_front_garden { max.y } else { max.y.max(self.walls.min.y + 0.3) };
        self.band([self.outline.min.y - FORECOURT_M, back], [min.x, max.x])
    }

    /// The ground's height at the door.
    fn floor(&self) -> f64 {
        let lift =
            self.building.podium.as_ref().map_or(0.0, |_| self.building.style.platforms[self.flat.platform].height);
        self.building.base - KERB_HEIGHT_M - 0.04 - lift - self.building.stoop_height()
    }

    /// It is level, whatever the ground to either side does. A door that is right at the sidewalk needs none.
    fn doorway(&self, block: &Block) -> Vec<Terrace> {
        const WIDTH_M: f64 = 1.5;
        let (door, outward) = (self.building.door.truncate(), self.building.door_facing());
        let to_kerb = block.kerb.rings().filter_map(|kerb| ring::ray(kerb, door, outward, 60.0)).reduce(f64::min);
        let Some(length) = to_kerb.filter(|&length| length > block.sidewalk_width + 0.3) else { return Vec::new() };
        let strip = ring::rectangle(door + outward * length / 2.0, Point::new(length, WIDTH_M), outward);
        let terrace = |outline: Polygon| Terrace {
            bounds: outline.bounds(),
            outline,
            level: self.floor(),
            flat: self.building.flat,
            is_doorway: true,
        };
        boolean::intersection([strip], rings(&block.cores)).into_iter().map(terrace).collect()
    }

    fn terraces(&self, doorways: &[Terrace]) -> Vec<Terrace> {
        let floor = self.floor();
        let ground = |y: f64| self.slope.height(self.along.rotate(Point::new(self.walls.centre().x, y)));
        let (front, back) = (
            if self.has_front_garden { self.outline.min.y - 1.0 } else { self.walls.min.y + 0.02 },
            self.outline.max.y,
        );
        // A house on the low side of its street has lower floors, and its garden starts at their foot.
        let is_perched = !self.has_front_garden && ground(self.walls.max.y) < floor - 2.0;
        let (mut strips, mut from, mut level) = (Vec::new(), front, ground(self.walls.max.y));
        if !is_perched {
            (from, level) = (self.walls.max.y + PATIO_M, floor);
            strips.push(([front, from], floor));
        }
        let (fall, start) = (ground(back) - level, from.max(self.walls.max.y));
        let count = (fall.abs() / RISE_M).round().min(((back - start) / SHALLOWEST_M).floor()).max(0.0) as usize;
        let depth = (back - start) / (count + usize::from(is_perched)).max(1) as f64;
        let first = usize::from(!is_perched);
        for step in first..=count {
            let to = start + depth * (step + 1 - first) as f64;
            strips.push(([from, to], level + fall * step as f64 / (count as f64 + 0.5)));
            from = to;
        }
        if let Some(([_, to], _)) = strips.last_mut() {
            *to = to.max(back + 1.0);
        }
        // Where the ground falls along the street, a wide terrace would need a high wall.
        let [left, right] = [self.outline.min.x, self.outline.max.x]
            .map(|x| self.slope.height(self.along.rotate(Point::new(x, self.walls.centre().y))));
        let room =
            if (left - right).abs() > 2.0 * RISE_M { self.walls.grown(PATIO_M) } else { self.outline.grown(1.0) };
        let cut = |(span, level): ([f64; 2], f64)| {
            let band = self.band(span, [room.min.x, room.max.x]);
            let mut parts = boolean::intersection(self.flat.outline.rings(), [band]);
            for doorway in doorways {
                if parts.iter().any(|part| part.bounds().meets(doorway.bounds)) {
                    parts = boolean::difference(rings(&parts), doorway.outline.rings());
                }
            }
            let parts = parts.into_iter();
            parts.map(move |outline| Terrace {
                bounds: outline.bounds(),
                outline,
                level,
                flat: self.building.flat,
                is_doorway: false,
            })
        };
        strips.into_iter().flat_map(cut).collect()
    }
}
