//! A small scene to try lights and effects on: a white block on a grey floor, seen from the south.

use cityloom::Effect;
use cityloom::geom::Point;
use cityloom::glam::{DAffine3, DVec3, UVec2, Vec3};
use cityloom::mesh::{Colour, Finish, Material, Mesh, MeshBuilder};
use cityloom::render::{Gpu, Quality, Renderer, Settings};
use cityloom::scene::{Camera, Drawable, Light, LightShape, Node, Scene};
use image::RgbImage;

pub const SIZE: UVec2 = UVec2::new(240, 160);
pub const NIGHT: f64 = 0.0;

pub struct Studio {
    pub scene: Scene,
    pub camera: Camera,
    pub settings: Settings,
    pub renderer: Renderer,
}

pub fn slab(half: f64, heights: [f64; 2], colour: u32) -> Mesh {
    let mut mesh = MeshBuilder::default();
    mesh.prism(
        &[(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(|corner| Point::from(corner) * half),
        heights,
        Finish::plain(Colour(colour)),
    );
    mesh.build()
}

impl Studio {
    pub fn at(hour: f64) -> Self {
        let mut settings = Settings::new(SIZE, Quality::Low);
        settings.hour = hour;
        let renderer = Renderer::new(&Gpu::headless().unwrap()).unwrap();
        let mut studio = Self {
            scene: Scene::default(),
            camera: Camera::looking_at(DVec3::new(0.0, -20.0, 8.0), DVec3::Z),
            settings,
            renderer,
        };
        studio.add(Drawable::new(slab(900.0, [-1.0, 0.0], 0x909090), Material::plain()));
        studio.add(Drawable::new(slab(2.0, [0.0, 4.0], 0xFFFFFF), Material::plain()));
        studio
    }

    pub fn add(&mut self, drawable: Drawable) {
        self.scene.add(None, Node::new("thing", DAffine3::IDENTITY).with_drawable(drawable));
    }

    pub fn light(&mut self, shape: LightShape, colour: Vec3) -> cityloom::scene::NodeId {
        self.scene.add(None, Node::new("light", DAffine3::IDENTITY).with_light(Light::new(shape, colour)))
    }

    pub fn picture(&mut self) -> RgbImage {
        self.renderer.draw(&self.scene, &self.camera, &self.settings).unwrap();
        self.renderer.picture().unwrap()
    }

    /// Without the effect, then with it.
    pub fn compare(&mut self, effect: Effect) -> [RgbImage; 2] {
        [false, true].map(|is_on| {
            self.settings.switch(effect, is_on);
            self.picture()
        })
    }

    pub fn colour_at(&mut self, east: f64, north: f64, height: f64) -> [i32; 3] {
        let seen = self.camera.axes().transpose() * (DVec3::new(east, north, height) - self.camera.eye);
        let across = seen.truncate() / seen.z / self.camera.half_extent(1.5) * Point::new(0.5, -0.5) + 0.5;
        self.picture()[(across * SIZE.as_dvec2()).as_uvec2().into()].0.map(i32::from)
    }
}

pub fn brightness(picture: &RgbImage) -> f64 {
    picture.iter().map(|&value| f64::from(value)).sum::<f64>() / picture.len() as f64
}

/// The summed squares of the steps between neighbouring pixels.
pub fn sharpness(picture: &RgbImage) -> i64 {
    picture.as_raw().windows(4).map(|pair| (i64::from(pair[0]) - i64::from(pair[3])).pow(2)).sum()
}

pub fn colourful_pixels(picture: &RgbImage) -> usize {
    picture.rows().skip(50).flatten().filter(|pixel| pixel[0].abs_diff(pixel[2]) > 40).count()
}
