//! Sorts copies of plants into draws: one for each mesh, and one for all the trees' impostors.

use super::{FLORA, INDIVIDUALS};
use crate::construction::{Batch, Prop};
use crate::mesh::{Instance, Mesh};
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

/// How plants are drawn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Woods {
    /// As meshes and, from farther off, as impostors.
    Near,
    /// As impostors alone, with the place of their width among [`THICKET_WIDTHS`](crate::terrain::THICKET_WIDTHS).
    Far(usize),
    /// As the coarse mesh of the first individual of their kind, since an export has a copy of it for each tint.
    Exported,
}

/// Props that are not plants are passed over.
pub fn batches(copies: impl IntoIterator<Item = (Prop, Instance)>, woods: Woods) -> Vec<Batch> {
    let flora = &*FLORA;
    let mut by_model: BTreeMap<usize, (Prop, Vec<Instance>)> = BTreeMap::new();
    for (prop, mut instance) in copies {
        let Some(number) = flora.model_number(prop) else { continue };
        instance.tint[3] = number as u8;
        by_model.entry(number).or_insert((prop, Vec::new())).1.push(instance);
    }

    let (mut batches, mut trees, mut shrubs) = (Vec::new(), Vec::new(), Vec::new());
    for (number, (prop, instances)) in by_model {
        let ([fine, coarse], morphs) = (&flora.models[number].meshes, &flora.models[number].morphs);
        let level = |mesh: &Arc<Mesh>, span: Range<f64>| Batch {
            instances: Some(instances.clone()),
            span,
            prop: Some(prop),
            ..Batch::new(mesh.clone(), flora.cut_out.clone())
        };
        match woods {
            Woods::Near => {
                batches.extend([level(fine, 0.0..morphs[0].end), level(coarse, morphs[0].end..morphs[1].end)])
            }
            Woods::Far(_) => {}
            Woods::Exported => {
                let first = number - number % usize::from(INDIVIDUALS);
                batches.push(level(&flora.models[first].meshes[1], 0.0..f64::INFINITY));
            }
        }
        if prop == Prop::Shrub { &mut shrubs } else { &mut trees }.extend(instances);
    }
    for (cards, instances) in [(&flora.impostors.trees, trees), (&flora.impostors.shrubs, shrubs)] {
        let (card, start) = match woods {
            _ if instances.is_empty() => continue,
            Woods::Near => (&cards.fading, cards.fade.start),
            Woods::Far(thicket) => (&cards.thickets[thicket], 0.0),
            Woods::Exported => continue,
        };
        let batch = Batch::new(card.clone(), flora.impostors.material.clone());
        batches.push(Batch { instances: Some(instances), span: start..f64::INFINITY, ..batch });
    }
    batches
}
