//! Meshes as they are built, one for each material, and as they are handed to a scene.

use super::stock::Stock;
use super::{Clutter, Prop, holes};
use crate::geom::Polygon;
use crate::mesh::{Class, Instance, Material, Mesh, MeshBuilder};
use crate::scene::Light;
use crate::shell::exterior::PaintedBay;
use glam::DVec3;
use std::ops::Range;
use std::sync::Arc;

/// One draw call's worth of a cell.
pub struct Batch {
    pub mesh: Arc<Mesh>,
    pub material: Arc<Material>,
    pub instances: Option<Vec<Instance>>,
    /// The distances at which it shows, as shares of the detail distance.
    pub span: Range<f64>,
    /// What its instances are, if they are furniture.
    pub prop: Option<Prop>,
}

impl Batch {
    pub(super) fn new(mesh: Arc<Mesh>, material: Arc<Material>) -> Self {
        Self { mesh, material, instances: None, span: 0.0..f64::INFINITY, prop: None }
    }
}

/// A cell's merged meshes, one for each material.
pub(super) struct Meshes {
    pub origin: DVec3,
    pub facades: MeshBuilder,
    pub solid: MeshBuilder,
    pub cutout: MeshBuilder,
    pub paint: MeshBuilder,
    /// In the user's own materials.
    pub own: Vec<(Arc<Material>, MeshBuilder)>,
    pub lights: Vec<Light>,
    /// To be left in the walls of a building that can be seen into.
    pub holes: Vec<holes::Hole>,
    /// The floors of its open rooms, which no roof may cross, and their levels.
    pub floors: Vec<(Polygon, f64)>,
    /// The windows that were cut out of its bay windows.
    pub bay_panes: Vec<PaintedBay>,
    pub clutter: Vec<Clutter>,
    /// An export takes coarser plants, as it has no levels of detail.
    pub is_exported: bool,
}

impl Meshes {
    pub(super) fn new(origin: DVec3) -> Self {
        let [facades, solid, cutout, paint] = [(); 4].map(|()| MeshBuilder::new(origin));
        Self {
            origin,
            facades,
            solid,
            cutout,
            paint,
            own: Vec::new(),
            lights: Vec::new(),
            holes: Vec::new(),
            floors: Vec::new(),
            bay_panes: Vec::new(),
            clutter: Vec::new(),
            is_exported: false,
        }
    }

    pub(super) fn into_batches(self, stock: &Stock) -> Vec<Batch> {
        self.into_batches_with(&stock.facade, stock)
    }

    pub(super) fn into_batches_with(self, facade: &Arc<Material>, stock: &Stock) -> Vec<Batch> {
        let Self { facades, solid, cutout, paint, own, .. } = self;
        let merged = [(facade, facades), (&stock.patterned, solid), (&stock.foliage, cutout), (&stock.paint, paint)];
        let merged = merged.map(|(material, mesh)| (material.clone(), mesh)).into_iter().chain(own);
        merged.map(|(material, mesh)| Batch::new(mesh.build().into(), material)).collect()
    }

    pub(super) fn label(&mut self, object: u32) {
        for mesh in [&mut self.facades, &mut self.solid, &mut self.cutout, &mut self.paint] {
            mesh.object = object;
        }
    }
}

pub(super) fn batch_for<'a>(
    meshes: &'a mut Vec<(Arc<Material>, MeshBuilder)>,
    material: &Arc<Material>,
    origin: DVec3,
) -> &'a mut MeshBuilder {
    let place = meshes.iter().position(|(known, _)| Arc::ptr_eq(known, material)).unwrap_or(meshes.len());
    meshes.extend((place == meshes.len()).then(|| (material.clone(), MeshBuilder::new(origin))));
    meshes[place].1.object = Class::Ground.object(0);
    &mut meshes[place].1
}
