//! A room's triangles, sorted by how they are lit and shown.

use super::site::Site;
use crate::construction::{Batch, stock::Stock};
use crate::mesh::MeshBuilder;
use std::ops::Range;

/// The distances at which fine detail shows, as shares of the detail distance.
pub const FINE_SPAN: Range<f64> = 0.0..0.08;

pub struct Surfaces {
    /// What the room's own light falls on.
    pub main: MeshBuilder,
    /// The same, but too small to see from afar.
    pub fine: MeshBuilder,
    /// What lies beyond the glass or the street door, in the open air.
    pub outdoor: MeshBuilder,
    /// Clear glass that is no window's pane.
    pub glass: MeshBuilder,
}

impl Surfaces {
    pub fn new(site: &Site) -> Self {
        let [main, fine, outdoor, glass] = [(); 4].map(|()| {
            let mut mesh = MeshBuilder::new(site.origin());
            mesh.object = site.object;
            mesh
        });
        Self { main, fine, outdoor, glass }
    }

    /// For all that is added from now on.
    pub fn label(&mut self, object: u32) {
        for mesh in [&mut self.main, &mut self.fine, &mut self.outdoor, &mut self.glass] {
            mesh.object = object;
        }
    }

    /// Those that the room lights, and those that it does not.
    pub fn into_batches(self, stock: &Stock) -> (Vec<Batch>, Vec<Batch>) {
        let batch = |mesh: MeshBuilder| Batch::new(mesh.build().into(), stock.patterned.clone());
        let mut indoors = vec![batch(self.main), Batch { span: FINE_SPAN, ..batch(self.fine) }];
        let mut outside = vec![batch(self.outdoor), Batch::new(self.glass.build().into(), stock.pane.clone())];
        indoors.retain(|batch| batch.mesh.triangles() > 0);
        outside.retain(|batch| batch.mesh.triangles() > 0);
        (indoors, outside)
    }
}
