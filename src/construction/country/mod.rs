//! The countryside's meshes, one square at a time.

mod farms;
mod fixtures;
mod hedges;
mod lanes;
mod roofs;
mod vernacular;

pub use farms::farmhouse_facings;

use super::squares::{Square, SquareIds};
use super::{Batch, CELL_M, Cell, Constructor, Detail, Meshes, Obstacle, Placement, Prop, Woods};
use crate::countryside::{FarmBuilding, Homestead, Locality, PARAPET_HEIGHT_M, RowKind};
use crate::geom::{Bounds, Point};
use crate::mesh::{Class, Finish, Instance, MeshBuilder};
use glam::DVec3;

/// Land whose columns are this wide is too coarse to be cut for lanes, so they are laid over it.
const COARSE_M: f64 = 8.0;

/// A square of countryside, and the land that it is drawn on.
pub struct Patch<'a> {
    pub city: &'a Constructor,
    pub area: Bounds,
    pub locality: &'a Locality,
    /// The height of the land as it is drawn.
    pub ground: &'a dyn Fn(Point) -> f64,
    /// Of the land's coarsest columns in the square.
    pub column_width: f64,
    pub detail: Detail,
}

impl Patch<'_> {
    fn on_ground(&self, point: Point) -> DVec3 {
        point.extend((self.ground)(point))
    }

    fn is_coarse(&self) -> bool {
        self.column_width >= COARSE_M
    }

    /// A patch of several squares has none.
    fn ids(&self) -> SquareIds {
        if self.area.size().x > CELL_M {
            return SquareIds::default();
        }
        self.city.square_ids(Square::Country((self.area.centre() / CELL_M).floor().as_ivec2().into()))
    }

    /// Its lamps and trees, in the order of their numbers.
    #[cfg(feature = "viewer")]
    pub fn furniture(&self) -> Vec<Placement> {
        fixtures::furniture(self, &self.locality.fixtures(self.area))
    }

    /// The buildings whose middles are in the square.
    pub fn buildings(&self) -> impl Iterator<Item = (&Homestead, &FarmBuilding)> {
        let all =
            self.locality.homesteads.iter().flat_map(|it| it.buildings.iter().map(move |building| (&**it, building)));
        all.filter(|(_, building)| self.area.owns(building.centre))
    }

    /// All that is solid in the square, and the buildings that reach into it.
    pub fn obstacles(&self) -> Vec<Obstacle> {
        let mut obstacles = Vec::new();
        for homestead in &self.locality.homesteads {
            for building in &homestead.buildings {
                let heights = [f64::NEG_INFINITY, homestead.level + building.wall_height];
                obstacles.extend(Obstacle::sides(Class::Building, &building.outline(), heights));
            }
        }
        for row in self.locality.barriers(self.area).into_iter().chain(self.locality.crop_rows(self.area, 1)) {
            if row.kind != RowKind::Vegetables {
                let [a, b] = row.ends.map(self.ground);
                let (radius, heights) = (0.7 * row.half_width(), [a.min(b) - 1.0, a.max(b) + row.height()]);
                obstacles.push(Obstacle { class: Class::Fence, ends: row.ends, radius, heights });
            }
        }
        for span in self.locality.spans.iter().filter(|span| span.is_bridge()) {
            let parapets = [1.0, -1.0].map(|side| Obstacle::fence(lanes::parapet_line(span, side), PARAPET_HEIGHT_M));
            obstacles.extend(parapets.map(|it| Obstacle { radius: 0.2, ..it }));
        }
        obstacles.extend(fixtures::lamps(self).iter().map(Obstacle::from));
        obstacles.extend(self.locality.fixtures(self.area).iter().map(|fixture| fixtures::obstacle(fixture, self)));
        obstacles
    }
}

impl Constructor {
    pub fn build_country(&self, patch: &Patch) -> Cell {
        let mut meshes = Meshes::new(patch.on_ground(patch.area.centre()).floor());
        for (number, (homestead, building)) in patch.buildings().enumerate() {
            meshes.label(Class::Building.object(patch.ids().of_farm(number)));
            let drawn = if patch.is_coarse() { (patch.ground)(building.centre) - 0.5 } else { homestead.level };
            farms::build(self, homestead, building, homestead.level.max(drawn), patch.detail, &mut meshes);
        }
        let woods = if patch.detail == Detail::Near { Woods::Near } else { Woods::Far(0) };
        self.furnish_country(patch, woods, meshes)
    }

    /// The same for an export, without its buildings.
    pub fn build_country_ground(&self, patch: &Patch) -> Cell {
        self.furnish_country(patch, Woods::Exported, Meshes::new(patch.on_ground(patch.area.centre()).floor()))
    }

    /// One building, relative to the middle of its floor.
    pub fn build_farm_building(&self, homestead: &Homestead, building: &FarmBuilding, detail: Detail) -> Vec<Batch> {
        let mut meshes = Meshes::new(building.centre.extend(homestead.level));
        meshes.label(Class::Building.object(0));
        farms::build(self, homestead, building, homestead.level, detail, &mut meshes);
        meshes.into_batches(&self.stock)
    }

    /// Takes away the street furniture that stands where a lane meets its street.
    pub fn clear_lane_mouths(&self, cell: Bounds, furniture: &mut Vec<Placement>) {
        for lane in self.country.iter().flat_map(|country| country.mouths_near(cell)) {
            furniture.retain(|placement| !lane.has_in_its_mouth(placement.at.truncate()));
        }
    }

    /// A prop's levels of detail, with no instances yet.
    fn country_levels(&self, prop: Prop, detail: Detail) -> Vec<Batch> {
        let parts = self.stock.props.parts(detail).iter().filter(|part| part.prop == prop);
        parts
            .map(|part| Batch {
                span: part.span.clone(),
                ..Batch::new(part.mesh.clone(), self.stock.patterned.clone())
            })
            .collect()
    }

    fn furnish_country(&self, patch: &Patch, woods: Woods, mut meshes: Meshes) -> Cell {
        meshes.label(Class::Road.object(0));
        lanes::pave(patch, &mut meshes.solid);
        hedges::plant(patch, &mut meshes);
        let all = patch.locality.fixtures(patch.area);
        fixtures::scatter(patch, &all, &mut meshes);
        let (origin, furniture, ids) = (meshes.origin, fixtures::furniture(patch, &all), patch.ids());
        let mut batches = meshes.into_batches(&self.stock);
        let mut props: Vec<Prop> = Vec::new();
        for placement in &furniture {
            if !props.contains(&placement.prop) {
                props.push(placement.prop);
            }
        }
        let instance = |(number, it): (usize, &Placement)| Instance {
            label: it.prop.class().object(ids.of_furniture(number)),
            ..Instance::new(it.at - origin, it.heading, it.scale, it.tint)
        };
        batches.extend(super::plants::batches(furniture.iter().enumerate().map(|it| (it.1.prop, instance(it))), woods));
        for prop in props {
            let instances: Vec<Instance> =
                furniture.iter().enumerate().filter(|it| it.1.prop == prop).map(instance).collect();
            let levels = self.country_levels(prop, patch.detail).into_iter();
            batches.extend(levels.map(|level| Batch { instances: Some(instances.clone()), prop: Some(prop), ..level }));
        }
        Cell {
            tunnel_lamps: Vec::new(),
            letters: Vec::new(),
            signals: Vec::new(),
            origin,
            batches,
            furniture,
            buildings: Vec::new(),
            flats: Vec::new(),
            lights: Vec::new(),
        }
    }
}

/// A face of the ground. Its pattern is laid from above, so that it runs on from one face to the next.
fn ground_face(corners: [DVec3; 4], origin: Point, finish: Finish, mesh: &mut MeshBuilder) {
    let normal = (corners[2] - corners[0]).cross(corners[3] - corners[1]).normalize_or(DVec3::Z);
    let mut corners = corners.map(|corner| (corner, normal * normal.z.signum(), corner.truncate() - origin));
    if normal.z < 0.0 {
        corners.reverse();
    }
    mesh.fan(corners, finish);
}
