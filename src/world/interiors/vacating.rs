//! Takes opened buildings out of their cells' merged meshes, and puts them back.

use crate::mesh::Class;
use crate::scene::{Drawable, Node, NodeId, Scene};
use std::collections::BTreeMap;
use std::sync::Arc;

/// The cells that buildings are missing from, each with their ids and its node as it was built.
#[derive(Default)]
pub struct VacatedCells(BTreeMap<NodeId, (Vec<u32>, Node)>);

impl VacatedCells {
    /// Leaves out these buildings, by cell, and no others.
    pub fn leave_out(&mut self, scene: &mut Scene, buildings: BTreeMap<NodeId, Vec<u32>>) {
        for (cell, (_, whole)) in self.0.extract_if(.., |cell, _| !buildings.contains_key(cell)) {
            scene.replace(cell, whole);
        }
        for (cell, ids) in buildings {
            let Some(node) = scene.node(cell) else { continue };
            let (missing, whole) = self.0.entry(cell).or_insert_with(|| (Vec::new(), node.clone()));
            if *missing != ids {
                scene.replace(cell, without(whole, &ids));
                *missing = ids;
            }
        }
    }
}

fn without(cell: &Node, ids: &[u32]) -> Node {
    let mut cell = cell.clone();
    for Drawable { mesh, .. } in cell.drawables.iter_mut().filter(|it| it.instances.is_none()) {
        if let Some(rest) = mesh.without(|object| ids.contains(&Class::of(object).1)) {
            *mesh = Arc::new(rest);
        }
    }
    cell
}
