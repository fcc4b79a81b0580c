//! `cityloom::world`.

use cityloom::city::Building;
use cityloom::geom::Point;
use cityloom::glam::{DVec2, DVec3, IVec3};
use cityloom::image::RgbImage;
use cityloom::scene::{Camera, Scene};
use cityloom::world::{Aim, Edits, Intent, Reach, Reviser, Revision, Walker, World};
use cityloom::{Block, CityPlan, Config, Result};
use std::fmt::Debug;
use std::path::{Path, PathBuf};

fields!(Aim { block: Option<IVec3>, space: IVec3 });
implements!(Aim: Debug, Clone, Copy, PartialEq, Eq, Send, Sync);

implements!(Edits: Debug, Clone, Default, PartialEq, Eq, Extend<(IVec3, Block)>, Send, Sync);
const _: fn(&mut Edits, IVec3, Block) = Edits::set;
fn edits_iter(it: &Edits) -> impl Iterator<Item = (IVec3, Block)> {
    Edits::iter(it)
}
const _: fn(&Edits) -> bool = Edits::is_empty;
const _: fn(&Config) -> Option<PathBuf> = Edits::file_for;
const _: fn(&Path) -> Result<Edits> = Edits::read;
const _: fn(&Edits, &Path) -> Result<()> = Edits::merge_into;

implements!(Reviser: Send, Sync);
const _: fn(&mut Reviser, &Config) -> Result<Revision> = Reviser::revise;
const _: fn(&Reviser) -> &CityPlan = Reviser::plan;

implements!(Revision: Send, Sync);

literal!(Intent { movement: DVec2, rise: f64, is_running: bool });
implements!(Intent: Debug, Clone, Copy, Default, PartialEq, Send, Sync);

fields!(Walker { feet: DVec3, yaw: f64, pitch: f64, is_flying: bool });
implements!(Walker: Debug, Clone, Copy, PartialEq, Send, Sync);
const _: fn(DVec3, Point) -> Walker = Walker::standing;
const _: fn(&Camera) -> Walker = Walker::seeing;
const _: fn(&Walker) -> Camera = Walker::camera;
const _: fn(&mut Walker, DVec2) = Walker::turn;
const _: fn(&Walker, IVec3) -> bool = Walker::fills;

literal!(Reach { view_distance: f64, detail_distance: f64 });
implements!(Reach: Debug, Clone, Copy, PartialEq, Send, Sync);

fields!(World { scene: Scene });
implements!(World: Send, Sync);
const _: fn(&World) -> Reviser = World::reviser;
const _: fn(&mut World, Revision) = World::adopt;
const _: fn(&mut World, &mut Walker) = World::rescue;
const _: fn(&mut World, &Config) -> Walker = World::start;
const _: fn(&mut World, &mut Walker, Point) = World::send;
const _: fn(&mut World, &Walker, usize) -> Vec<Camera> = World::route;
const _: fn(&mut World, usize, u64) -> Vec<Camera> = World::sidewalk_views;
const _: fn(&World, &Walker) -> Vec<usize> = World::unreachable_doors;
const _: fn(&Config) -> Result<World> = World::new;
const _: fn(&Config) -> Result<World> = World::with_saved_edits;
const _: fn(&World) -> &CityPlan = World::plan;
const _: fn(&World, u32) -> Option<&Building> = World::building;
const _: for<'a> fn(&'a World, &Camera) -> Option<&'a Building> = World::building_in_sight;
const _: fn(&mut World, DVec3, Reach) = World::load;
const _: fn(&mut World, DVec3, Reach) -> usize = World::stream;
const _: fn(&mut World, &Edits) = World::edit;
const _: fn(&mut World, IVec3) -> Block = World::block;
const _: fn(&mut World, &Camera) -> Option<Aim> = World::aim;
const _: fn(&World, Block, u32) -> RgbImage = World::icon;
const _: fn(&mut World, &mut Walker, Intent, f64) = World::walk;
