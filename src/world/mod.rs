//! City and terrain joined into one scene: streaming, collision and the walker.

mod aim;
mod boundary;
mod collision;
mod country;
mod detour;
mod doors;
mod earthworks;
mod edits;
mod harvest;
#[cfg(feature = "viewer")]
mod indoor_views;
mod indoors;
mod interiors;
mod landscape;
// Only the window rides, drives and streams the traffic.
#[cfg_attr(not(feature = "viewer"), allow(dead_code))]
mod life;
mod mapped_cover;
mod mapped_views;
#[cfg(feature = "viewer")]
mod objects;
#[cfg(feature = "viewer")]
mod outings;
mod outline;
mod pieces;
mod rescue;
mod revision;
mod route;
mod signals;
mod smooth_collision;
mod streaming;
mod streetscape;
mod surface;
mod tour;
mod walker;
mod whereabouts;

pub use aim::Aim;
pub(crate) use collision::LOW_OBSTACLE_M;
pub use doors::LiftRide;
pub use edits::Edits;
pub(crate) use harvest::LandPiece;
#[cfg(feature = "viewer")]
pub(crate) use indoor_views::RoomChoice;
pub use life::TrafficView;
#[cfg(feature = "viewer")]
pub(crate) use life::{CarrierChoice, Motion, Poses, TrafficArea, TrafficMoment};
#[cfg(feature = "viewer")]
pub(crate) use objects::{Catalogue, Listing, Object, Ranges};
pub use revision::{Reviser, Revision};
pub(crate) use smooth_collision::{TRUNK_RADIUS_M, TRUNK_SHARE};
pub(crate) use tour::InsideTour;
pub use walker::{Intent, Walker};
pub use whereabouts::Whereabouts;

use crate::city::{Building, CityPlan};
use crate::config::{Config, LightSpec};
use crate::error::Result;
use crate::scene::{Camera, Light, LightShape, Node, NodeId, Scene};
use crate::terrain::Block;
use collision::Collider;
use glam::{DAffine3, DVec3, IVec3};
use interiors::{Interiors, Vicinity};
use pieces::Builder;
use std::sync::Arc;
use streaming::Streamer;

/// How much of the world is loaded around the eye.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Reach {
    /// In metres.
    pub view_distance: f64,
    /// Within this many metres, buildings and streets have all their detail. Voxels scale with it.
    pub detail_distance: f64,
}

/// A planned city in its landscape, with the part near the eye loaded into a scene.
pub struct World {
    /// Add lights and meshes of your own here.
    pub scene: Scene,
    builder: Arc<Builder>,
    streamer: Streamer,
    interiors: Interiors,
    collider: Collider,
    lights: NodeId,
    life: life::Life,
}

fn cloud_seed(plan: &CityPlan) -> u16 {
    plan.seed.named("clouds").0 as u16
}

impl World {
    /// Plans the city. Nothing but the config's lights is in the scene until it is loaded.
    pub fn new(config: &Config) -> Result<Self> {
        let (builder, mut scene) = (Arc::new(Builder::new(config)?), Scene::default());
        scene.surroundings.ground_level = ground_level(&builder.city.plan);
        scene.surroundings.cloud_seed = cloud_seed(&builder.city.plan);
        let lights = scene.add(None, lights(&config.lights));
        Ok(Self {
            scene,
            streamer: Streamer::new(builder.clone()),
            interiors: Interiors::new(builder.clone()),
            collider: Collider::with_rooms(builder.clone()),
            builder,
            lights,
            life: life::Life::default(),
        })
    }

    /// The same, with the blocks that the user has dug and placed in earlier walks.
    pub fn with_saved_edits(config: &Config) -> Result<Self> {
        let edits = Edits::file_for(config).map(|path| Edits::read(&path)).transpose()?;
        let mut world = Self::new(config)?;
        world.edit(&edits.unwrap_or_default());
        Ok(world)
    }

    pub fn plan(&self) -> &CityPlan {
        &self.builder.city.plan
    }

    /// What its streets mean, as they are drawn.
    pub fn roads(&self) -> &crate::roads::Roads {
        &self.builder.city.roads
    }

    #[cfg(feature = "viewer")]
    pub(crate) fn shared_plan(&self) -> Arc<CityPlan> {
        self.builder.city.plan.clone()
    }

    #[cfg(feature = "viewer")]
    pub(crate) fn set_lights(&mut self, specs: &[LightSpec]) {
        self.scene.remove(self.lights);
        self.lights = self.scene.add(None, lights(specs));
    }

    /// The building with an id from the `id` buffer.
    pub fn building(&self, id: u32) -> Option<&Building> {
        self.builder.city.building_with_id(id).map(|index| &self.plan().buildings[index])
    }

    /// The floor plans of the building with an index in the plan, as `FloorPlans::of` has them.
    pub fn floor_plans(&self, building: usize) -> Option<crate::shell::Interior> {
        self.builder.city.interior(building)
    }

    /// The same, from those that were last asked for.
    #[cfg(feature = "viewer")]
    pub(crate) fn shared_interior(&self, building: usize) -> Option<Arc<crate::shell::Interior>> {
        self.builder.interior(building)
    }

    /// The building in the middle of a camera's view, within 2 km, unless the ground is before it.
    pub fn building_in_sight(&self, camera: &Camera) -> Option<&Building> {
        aim::building(camera, &self.builder.city)
    }

    /// Loads all that is within reach of the eye, on every core, and drops the rest.
    pub fn load(&mut self, eye: DVec3, reach: Reach) {
        self.sense(eye);
        self.settle_doors(eye);
        self.streamer.load(&mut self.scene, eye, reach);
        self.interiors.load(&mut self.scene, Vicinity::of(eye, reach), &self.streamer, &self.collider.indoors.doors);
    }

    /// The same without waiting: call it every frame. Returns the number of pieces still to come.
    pub fn stream(&mut self, eye: DVec3, reach: Reach) -> usize {
        self.sense(eye);
        let pieces = self.streamer.stream(&mut self.scene, eye, reach);
        pieces
            + self.interiors.stream(
                &mut self.scene,
                Vicinity::of(eye, reach),
                &self.streamer,
                &self.collider.indoors.doors,
            )
    }

    fn sense(&mut self, eye: DVec3) {
        let from_city =
            self.plan().districts.iter().map(|it| it.outline.distance_to(eye.truncate())).fold(f64::MAX, f64::min);
        self.scene.surroundings.lamplight = crate::geom::smoothstep(1500.0, 600.0, from_city) as f32;
        let land = self.plan().terrain().elevation(eye.truncate());
        self.scene.surroundings.local_ground = land.max(self.scene.surroundings.ground_level);
        let water = self.collider.water(eye);
        let is_kept_out = water.is_some_and(|level| level > eye.z) && self.is_indoors(eye);
        self.scene.surroundings.water_level = if is_kept_out { None } else { water };
    }

    /// Changes blocks. Only the chunks that they touch are meshed again; distant ones follow when they next load.
    pub fn edit(&mut self, edits: &Edits) {
        self.builder.edit(edits.iter());
        self.collider.forget_voxels();
        self.streamer.refresh(&mut self.scene, edits.iter().map(|(voxel, _)| voxel));
    }

    /// The voxel at `(x, y, z)` spans one metre east, north and up from there.
    pub fn block(&mut self, voxel: IVec3) -> Block {
        self.collider.block(voxel)
    }

    /// What is in the middle of a camera's view, within 8 m. From a room, nothing is within reach.
    pub fn aim(&mut self, camera: &Camera) -> Option<Aim> {
        if self.is_indoors(camera.eye) { None } else { aim::aim(camera, &mut self.collider) }
    }

    /// A square picture of a block's side.
    pub fn icon(&self, block: Block, side: u32) -> image::RgbImage {
        let at = |x: u32, y: u32| (glam::UVec2::new(x, side - 1 - y).as_vec2() + 0.5) / side as f32;
        image::RgbImage::from_fn(side, side, |x, y| self.builder.land.atlas.side_colour(block, at(x, y)).into())
    }

    /// Moves a walker on by `seconds`. Collision does not depend on what is loaded. The world's traffic is solid.
    pub fn walk(&mut self, walker: &mut Walker, intent: Intent, seconds: f64) {
        let bodies = self.life.bodies_near(walker.feet.truncate(), Walker::reach_in(seconds));
        if !walker.is_flying && self.collider.trap(walker.feet).is_some() {
            self.rescue(walker);
        }
        walker.advance_with_doors(&bodies, intent, seconds, &mut self.collider);
    }
}

/// Where mist lies: at the lowest street, or else on the ground at the origin.
fn ground_level(plan: &CityPlan) -> f64 {
    let on_the_ground = plan.intersections.iter().filter(|it| it.arms_off_grade.is_empty());
    let lowest = on_the_ground.map(|it| it.position.z).min_by(f64::total_cmp);
    lowest.unwrap_or_else(|| plan.terrain().elevation(glam::DVec2::ZERO))
}

fn lights(specs: &[LightSpec]) -> Node {
    specs.iter().map(light).fold(Node::new("lights", DAffine3::IDENTITY), Node::with_light)
}

fn light(spec: &LightSpec) -> Light {
    let (shape, colour, intensity) = match *spec {
        LightSpec::Point { at, color, intensity, range } => {
            (LightShape::Point { at: at.into(), range }, color, intensity)
        }
        LightSpec::Spot { at, toward, angle, color, intensity, range } => {
            (LightShape::Spot { at: at.into(), range, toward: toward.into(), angle }, color, intensity)
        }
        LightSpec::Directional { toward, color, intensity } => {
            (LightShape::Directional { toward: toward.into() }, color, intensity)
        }
    };
    Light::new(shape, (DVec3::from(colour) * intensity).as_vec3())
}
