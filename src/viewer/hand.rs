//! Digging and building: the outline of the block aimed at, the inventory bar, and the clicks.

use super::saver::Saver;
use super::session::Session;
use crate::error::Result;
use crate::mesh::{Colour, Finish, Material, MeshBuilder};
use crate::render::Renderer;
use crate::scene::{Drawable, Node, NodeId};
use crate::terrain::Block;
use crate::world::{Edits, World};
use glam::{DAffine3, DVec3, IVec3, Vec2};
use image::{RgbImage, Rgba, RgbaImage};

const ICON_PIXELS: u32 = 32;
const FRAME_PIXELS: u32 = 3;
const SLOT_PIXELS: u32 = ICON_PIXELS + 2 * FRAME_PIXELS;

pub struct Hand {
    /// Every block but air, with its icon.
    inventory: Vec<(Block, RgbImage)>,
    /// In notches of the wheel; a touchpad turns it by fractions.
    wheel: f64,
    outline: Drawable,
    outline_node: Option<NodeId>,
    saver: Saver,
}

impl Hand {
    pub fn new(world: &World, saver: Saver) -> Self {
        let mut edges = MeshBuilder::default();
        for (corner, axis) in (0..8)
            .flat_map(|corner| (0..3).map(move |axis| (corner, axis)))
            .filter(|(corner, axis)| corner >> axis & 1 == 0)
        {
            let from = IVec3::new(corner & 1, corner >> 1 & 1, corner >> 2).as_dvec3();
            edges.rod((from, 0.008), (from + DVec3::AXES[axis as usize], 0.008), 4, Finish::plain(Colour(0x080808)));
        }
        Self {
            inventory: inventory(world),
            wheel: 0.0,
            outline: Drawable::new(edges.build(), Material::plain()),
            outline_node: None,
            saver,
        }
    }

    pub fn refresh_icons(&mut self, world: &World) {
        self.inventory = inventory(world);
    }

    fn slot(&self) -> usize {
        self.wheel.round().rem_euclid(self.inventory.len() as f64) as usize
    }

    /// Turning the wheel down moves right.
    pub fn scroll(&mut self, notches_up: f64) {
        self.wheel -= notches_up;
    }

    pub fn dig(&mut self, session: &mut Session) {
        let voxel = session.world.aim(&session.camera()).and_then(|aim| aim.block);
        self.set(&mut session.world, voxel, Block::Air);
    }

    pub fn place(&mut self, session: &mut Session) {
        let space = session.world.aim(&session.camera()).map(|aim| aim.space);
        let voxel = space.filter(|&space| !session.walker.fills(space) && !session.world.reaches_indoors(space));
        self.set(&mut session.world, voxel, self.inventory[self.slot()].0);
    }

    fn set(&mut self, world: &mut World, voxel: Option<IVec3>, block: Block) {
        let Some(voxel) = voxel else { return };
        let mut edit = Edits::default();
        edit.set(voxel, block);
        world.edit(&edit);
        self.saver.save(edit);
    }

    pub fn outline_aim(&mut self, session: &mut Session, is_aiming: bool) {
        let (camera, world) = (session.camera(), &mut session.world);
        let voxel = is_aiming.then(|| world.aim(&camera)?.block).flatten();
        self.outline_node.into_iter().for_each(|node| world.scene.remove(node));
        let node = |voxel: IVec3| {
            Node::new("aim", DAffine3::from_translation(voxel.as_dvec3())).with_drawable(self.outline.clone())
        };
        self.outline_node = voxel.map(|voxel| world.scene.add(None, node(voxel)));
    }

    /// The cross-hair and the inventory bar, enlarged by the whole number nearest to the screen's scale.
    pub fn draw(&self, renderer: &mut Renderer, scale: f64) -> Result<()> {
        let zoom = (scale.round() as u32).max(1);
        let cross = |x: u32, y: u32| match x.abs_diff(7).min(y.abs_diff(7)) {
            0 => Rgba([255, 255, 255, 230]),
            1 => Rgba([0, 0, 0, 90]),
            _ => Rgba([0; 4]),
        };
        renderer.overlay(&enlarged(15, 15, zoom, cross), Vec2::splat(0.5))?;
        let bar = |x: u32, y: u32| {
            let slot = (x / SLOT_PIXELS) as usize;
            match self.inventory[slot]
                .1
                .get_pixel_checked((x % SLOT_PIXELS).wrapping_sub(FRAME_PIXELS), y.wrapping_sub(FRAME_PIXELS))
            {
                Some(icon) => Rgba([icon[0], icon[1], icon[2], 255]),
                None if slot == self.slot() => Rgba([255; 4]),
                None => Rgba([20, 20, 24, 190]),
            }
        };
        renderer
            .overlay(&enlarged(SLOT_PIXELS * self.inventory.len() as u32, SLOT_PIXELS, zoom, bar), Vec2::new(0.5, 0.02))
    }

    /// For the window's title.
    pub fn status(&self) -> String {
        format!(
            "holding {}{}",
            self.inventory[self.slot()].0.name(),
            if self.saver.is_failing() { " | EDITS ARE NOT BEING SAVED" } else { "" }
        )
    }
}

fn enlarged(width: u32, height: u32, zoom: u32, pixel: impl Fn(u32, u32) -> Rgba<u8>) -> RgbaImage {
    RgbaImage::from_fn(width * zoom, height * zoom, |x, y| pixel(x / zoom, y / zoom))
}

fn inventory(world: &World) -> Vec<(Block, RgbImage)> {
    Block::ALL[1..].iter().map(|&block| (block, world.icon(block, ICON_PIXELS))).collect()
}
