//! `cityloom::scene`.

use cityloom::geom::{Bounds, Bounds3, Point};
use cityloom::glam::{DAffine3, DMat3, DVec2, DVec3, Vec3};
use cityloom::mesh::{Instance, Material, Mesh};
use cityloom::scene::{
    Camera, Draw, DrawList, Drawable, Frustum, Light, LightShape, Node, NodeId, Occluder, Scene, Sight, Surroundings,
};
use slotmap::{Key, KeyData};
use std::fmt::Debug;
use std::hash::Hash;
use std::ops::Range;
use std::sync::Arc;

fields!(Camera { eye: DVec3, forward: DVec3, fov: f64 });
implements!(Camera: Debug, Clone, Copy, PartialEq, Send, Sync);
const _: f64 = Camera::DEFAULT_FOV;
const _: fn(DVec3, DVec3) -> Camera = Camera::looking_at;
const _: fn(&Camera) -> DMat3 = Camera::axes;
const _: fn(&Camera, f64) -> DVec2 = Camera::half_extent;
const _: fn(&Camera, f64) -> Frustum = Camera::frustum;

implements!(Frustum: Debug, Clone, Default, Send, Sync);
const _: fn() -> Frustum = Frustum::everything;
const _: fn(Frustum, DVec3, DVec3, f64) -> Frustum = Frustum::between;
const _: fn(Frustum, f64) -> Frustum = Frustum::above;
const _: fn(Frustum, DVec3, f64) -> Frustum = Frustum::swept;
const _: fn(&Frustum, DVec3, f64) -> bool = Frustum::may_see_ball;
const _: fn(&Frustum, Bounds3) -> bool = Frustum::may_see;

fields!(Node {
    name: String, transform: DAffine3, drawables: Vec<Drawable>, lights: Vec<Light>, occluders: Vec<Occluder>,
    object: u32, children: Vec<Node>
});
implements!(Node: Debug, Clone, Default, Send, Sync);
fn node_new(name: impl Into<String>, transform: DAffine3) -> Node {
    Node::new(name, transform)
}
const _: fn(Node, Drawable) -> Node = Node::with_drawable;
const _: fn(Node, Light) -> Node = Node::with_light;

implements!(NodeId: Copy, Clone, Default, Eq, PartialEq, Ord, PartialOrd, Hash, Debug, From<KeyData>, Key, Send, Sync);

fields!(Scene { surroundings: Surroundings });
implements!(Scene: Debug, Default, Send, Sync);
const _: fn(&mut Scene, Option<NodeId>, Node) -> NodeId = Scene::add;
const _: fn(&mut Scene, NodeId) = Scene::remove;
const _: fn(&mut Scene, NodeId, DAffine3) = Scene::set_transform;
const _: fn(&Scene, NodeId) -> Option<&Node> = Scene::node;
const _: fn(&Scene, NodeId) -> Option<NodeId> = Scene::parent;
const _: fn(&Scene, NodeId) -> &[NodeId] = Scene::children;
const _: fn(&Scene, NodeId) -> Option<DAffine3> = Scene::to_world;
const _: fn(&Scene, &str) -> Option<NodeId> = Scene::find;
fn scene_drawables(it: &Scene) -> impl Iterator<Item = &Drawable> {
    Scene::drawables(it)
}
const _: for<'a> fn(&'a Scene, &Sight) -> DrawList<'a> = Scene::cull;

fields!(Light { shape: LightShape, colour: Vec3, is_nightly: bool, glow: f32, casts_shadow: bool });
implements!(Light: Debug, Clone, Copy, PartialEq, Send, Sync);
const _: fn(LightShape, Vec3) -> Light = Light::new;

variant!(LightShape::Directional { toward: DVec3 });
variant!(LightShape::Point { at: DVec3, range: f64 });
variant!(LightShape::Spot { at: DVec3, range: f64, toward: DVec3, angle: f64 });
implements!(LightShape: Debug, Clone, Copy, PartialEq, Send, Sync);

implements!(Occluder: Debug, Clone, PartialEq, Send, Sync);
const _: fn(Vec<Point>, [f64; 2]) -> Occluder = Occluder::new;
const _: fn(&Occluder) -> &[Point] = Occluder::outline;
const _: fn(&Occluder) -> Bounds = Occluder::bounds;
const _: fn(&Occluder) -> [f64; 2] = Occluder::heights;

fields!(Drawable {
    mesh: Arc<Mesh>, material: Arc<Material>, instances: Option<Arc<Vec<Instance>>>, span: Range<f64>,
    casts_shadow: bool
});
implements!(Drawable: Debug, Clone, Send, Sync);
fn drawable_new(mesh: impl Into<Arc<Mesh>>, material: impl Into<Arc<Material>>) -> Drawable {
    Drawable::new(mesh, material)
}
const _: fn(Drawable, Vec<Instance>) -> Drawable = Drawable::instanced;
const _: fn(&Drawable) -> usize = Drawable::triangles;

fields!(Surroundings { ground_level: f64, lamplight: f32, water_level: Option<f64> });
implements!(Surroundings: Debug, Clone, Copy, Default, PartialEq, Send, Sync);
const _: fn(&Surroundings, DVec3) -> Option<f64> = Surroundings::submersion;

fields!(Sight { frustum: Frustum, eye: DVec3, detail_distance: f64 });
implements!(Sight: Debug, Clone, Send, Sync);
const _: fn(Frustum, DVec3, f64) -> Sight = Sight::new;

fields!(DrawList<'static> {
    draws: Vec<Draw<'static>>, lights: Vec<Light>, occluders: Vec<(&'static Occluder, DVec3)>, drawn: usize,
    culled: usize
});
implements!(DrawList<'static>: Debug, Default, Send, Sync);

fields!(Draw<'static> {
    drawable: &'static Drawable, to_world: DAffine3, bounds: Bounds3, distance: f64, chosen: Option<Vec<Instance>>,
    indices: Option<Vec<u32>>
});
implements!(Draw<'static>: Debug, Clone, Send, Sync);
const _: fn(&Draw<'static>) -> usize = Draw::triangles;
