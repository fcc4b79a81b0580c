//! Takes opened buildings out of their cells' merged meshes, with all else that is in their rooms, and puts them back.

use crate::city::Building;
use crate::construction::{Constructor, pruned};
use crate::mesh::{Class, Instance};
use crate::scene::{Drawable, Node, NodeId, Scene};
use std::collections::BTreeMap;
use std::sync::Arc;

/// The cells that have made way for buildings, each with their indices and its node as it was built.
#[derive(Default)]
pub struct VacatedCells(BTreeMap<NodeId, (Vec<usize>, Node)>);

impl VacatedCells {
    /// For these buildings, by cell, and no others.
    pub fn make_way(&mut self, scene: &mut Scene, city: &Constructor, buildings: BTreeMap<NodeId, Vec<usize>>) {
        for (cell, (_, whole)) in self.0.extract_if(.., |cell, _| !buildings.contains_key(cell)) {
            scene.replace(cell, whole);
        }
        for (cell, wanted) in buildings {
            let Some(node) = scene.node(cell) else { continue };
            let (done, whole) = self.0.entry(cell).or_insert_with(|| (Vec::new(), node.clone()));
            if *done != wanted {
                scene.replace(cell, vacated(whole, city, &wanted));
                *done = wanted;
            }
        }
    }

    /// After a revision, in which indices name other buildings.
    pub fn forget_buildings(&mut self) {
        self.0.values_mut().for_each(|(done, _)| done.clear());
    }
}

fn vacated(whole: &Node, city: &Constructor, buildings: &[usize]) -> Node {
    let ids: Vec<u32> = buildings.iter().map(|&building| city.building_id(building)).collect();
    let buildings: Vec<&Building> = buildings.iter().map(|&building| &city.plan.buildings[building]).collect();
    let mut cell = Node { drawables: Vec::new(), ..whole.clone() };
    for drawable in whole.drawables.iter().cloned() {
        let Some(instances) = &drawable.instances else {
            let rest = drawable.mesh.without(|object| ids.contains(&Class::of(object).1));
            cell = cell.with_drawable(Drawable { mesh: rest.map_or(drawable.mesh, Arc::new), ..drawable });
            continue;
        };
        let mut untouched: Vec<Instance> = Vec::new();
        for &instance in instances.iter() {
            let to_world = whole.transform * instance.transform();
            match if may_be_pruned(&drawable, instance) {
                pruned(&drawable.mesh, &drawable.material, &to_world, &buildings)
            } else {
                None
            } {
                Some(mesh) => {
                    cell = cell
                        .with_drawable(Drawable { mesh: mesh.into(), ..drawable.clone() }.instanced(vec![instance]));
                }
                None => untouched.push(instance),
            }
        }
        cell = cell.with_drawable(if untouched.len() < instances.len() {
            drawable.instanced(untouched)
        } else {
            drawable
        });
    }
    cell
}

/// Only what shows from close by matters, and a vehicle's shader moves its vertices.
fn may_be_pruned(drawable: &Drawable, instance: Instance) -> bool {
    let is_near = drawable.span.start == 0.0 || drawable.span.end.is_finite();
    is_near && !matches!(Class::of(instance.label).0, Class::Building | Class::Vehicle)
}
