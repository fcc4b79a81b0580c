//! Which of the things that stand on the ground are still drawn from afar.

use crate::export::assembly::limits_of;
use crate::export::{Assembly, Part};

/// Whether all that is under a part is furniture or trees. A district may have any name, but it has properties.
pub fn is_group_of_props(part: &Part) -> bool {
    part.properties.is_null() && (part.name == "furniture" || part.name.starts_with("woods-"))
}

pub fn height_of(prop: &Part) -> f32 {
    prop.mesh.as_ref().map_or(0.0, |mesh| limits_of(mesh)[1].y * prop.scale as f32)
}

/// Takes out the trees, and all other props that are no higher than this.
pub fn thin_out(assembly: &mut Assembly, height_m: f32) {
    assembly.parts.iter_mut().for_each(|part| thin_out_under(part, height_m));
}

fn thin_out_under(part: &mut Part, height_m: f32) {
    let is_tree = |prop: &Part| prop.mesh.iter().flat_map(|mesh| mesh.iter()).any(|it| it.material.is_foliage);
    if is_group_of_props(part) {
        part.children.retain(|prop| !is_tree(prop) && height_of(prop) > height_m);
    }
    part.children.iter_mut().for_each(|child| thin_out_under(child, height_m));
}
