//! `cityloom::mesh` and `cityloom::geom`.

use cityloom::geom::{Bounds, Bounds3, Point, Polygon};
use cityloom::glam::{DAffine3, DVec2, DVec3, Mat4, UVec2, Vec3};
use cityloom::image::DynamicImage;
use cityloom::mesh::{
    Class, Colour, DataTexture, Finish, Instance, Material, Mesh, MeshBuilder, Stage, TextureStack, Uniform, Vertex,
    Vertices, VoxelVertex,
};
use std::fmt::Debug;
use std::sync::Arc;

literal!(Bounds { min: Point, max: Point });
implements!(Bounds: Debug, Clone, Copy, PartialEq, Send, Sync);

literal!(Bounds3 { min: DVec3, max: DVec3 });
implements!(Bounds3: Debug, Clone, Copy, PartialEq, Send, Sync);

fields!(Polygon { outer: Vec<Point>, holes: Vec<Vec<Point>> });
implements!(Polygon: Debug, Clone, PartialEq, From<Vec<DVec2>>, Send, Sync);
fn polygon_rings(it: &Polygon) -> impl Iterator<Item = &Vec<Point>> + Clone {
    Polygon::rings(it)
}
const _: fn(&Polygon) -> f64 = Polygon::area;
const _: fn(&Polygon) -> Bounds = Polygon::bounds;
const _: fn(&Polygon, Point) -> bool = Polygon::contains;

const _: fn(Point) -> DVec2 = |point| point;

implements!(Finish: Debug, Clone, Copy, PartialEq, Eq, Send, Sync);
const fn finish_plain(colour: Colour) -> Finish {
    Finish::plain(colour)
}
const _: fn(Finish, f32) -> Finish = Finish::with_shininess;

implements!(MeshBuilder: Debug, Clone, Default, Send, Sync);
const _: fn(DVec3) -> MeshBuilder = MeshBuilder::new;
const _: fn(MeshBuilder) -> Mesh = MeshBuilder::build;
const _: fn(&mut MeshBuilder, &[DVec3], Finish) = MeshBuilder::face;
const _: fn(&mut MeshBuilder, &[Point], [f64; 2], Finish) = MeshBuilder::prism;

implements!(DataTexture: Debug, Send, Sync);
const _: fn(UVec2) -> DataTexture = DataTexture::new;
const _: fn(&DataTexture) -> UVec2 = DataTexture::size;
fn data_texture_write(it: &DataTexture, change: impl FnOnce(&mut [[f32; 4]])) {
    DataTexture::write(it, change)
}
fn data_texture_read<T>(it: &DataTexture, look: impl FnOnce(u64, &[[f32; 4]]) -> T) -> T {
    DataTexture::read(it, look)
}

fields!(Material { name: String, glsl: String, stage: Stage, defines: Vec<String>, uniforms: Vec<(String, Uniform)> });
implements!(Material: Debug, Clone, Send, Sync);
const _: fn(&str, &str, Stage) -> Material = Material::new;
const _: fn() -> Material = Material::plain;
const _: fn([Option<Arc<TextureStack>>; 4]) -> Material = Material::mapped;
const _: fn() -> Material = Material::water;
const _: fn(Material, &str) -> Material = Material::defining;
const _: fn(Material, &str, Uniform) -> Material = Material::with;

unit_variants!(Stage: Solid, Cutout, Decal, Water);
implements!(Stage: Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Send, Sync);

implements!(TextureStack: Debug, Clone, PartialEq, Eq, Send, Sync);
const _: fn(&DynamicImage) -> TextureStack = TextureStack::of_picture;

variant!(Uniform::Float { 0: f32 });
variant!(Uniform::Int { 0: i32 });
variant!(Uniform::Vec2 { 0: [f32; 2] });
variant!(Uniform::Vec3 { 0: [f32; 3] });
variant!(Uniform::Vec4 { 0: [f32; 4] });
variant!(Uniform::Mat4 { 0: Mat4 });
variant!(Uniform::Data { 0: Arc<DataTexture> });
variant!(Uniform::Textures { 0: Arc<TextureStack> });
implements!(Uniform: Debug, Clone, Send, Sync);

unit_variants!(Class:
    Other, Sky, Terrain, Water, Road, Marking, Sidewalk, Ground, Building, Structure, Fence, Tree, Vehicle, Lamp,
    Signal, Furniture
);
implements!(Class: Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Send, Sync);
const _: &[Class] = Class::ALL;
const _: fn(Class) -> String = Class::name;
const fn class_object(it: Class, id: u32) -> u32 {
    Class::object(it, id)
}
const _: fn(u32) -> (Class, u32) = Class::of;

literal!(Vertex {
    position: [f32; 3],
    normal: [i8; 4],
    uv: [f32; 2],
    colour: [u8; 4],
    detail: [u8; 4],
    shape: [u8; 4],
    object: u32
});
implements!(Vertex: Debug, Clone, Copy, Default, PartialEq, Send, Sync);
#[cfg(feature = "viewer")]
implements!(Vertex: glium::Vertex);

literal!(VoxelVertex { place: u32, look: [u8; 4] });
implements!(VoxelVertex: Debug, Clone, Copy, PartialEq, Eq, Send, Sync);
const _: fn(VoxelVertex) -> Vec3 = VoxelVertex::normal;
const _: fn(VoxelVertex) -> Vec3 = VoxelVertex::position;
#[cfg(feature = "viewer")]
implements!(VoxelVertex: glium::Vertex);

variant!(Vertices::Standard { 0: Vec<Vertex> });
variant!(Vertices::Voxel { 0: Vec<VoxelVertex> });
implements!(Vertices: Debug, Clone, PartialEq, Send, Sync);

implements!(Mesh: Debug, Clone, PartialEq, Send, Sync);
const _: fn(&Mesh) -> &Vertices = Mesh::vertices;
const _: fn(&Mesh) -> &[u32] = Mesh::indices;
const _: fn(&Mesh) -> Bounds3 = Mesh::bounds;
const _: fn(&Mesh) -> usize = Mesh::triangles;

literal!(Instance { offset: [f32; 3], turn: [f32; 2], tint: [u8; 4], label: u32 });
implements!(Instance: Debug, Clone, Copy, PartialEq, Send, Sync);
const _: fn(DVec3, DVec2, f64, Colour) -> Instance = Instance::new;
const _: fn(&Instance) -> DAffine3 = Instance::transform;
#[cfg(feature = "viewer")]
implements!(Instance: glium::Vertex);

literal!(Colour { 0: u32 });
implements!(Colour: Debug, Clone, Copy, PartialEq, Eq, Send, Sync);
const _: Colour = Colour::WHITE;
