//! Keeps the signals of the loaded cells showing what their plans say. A cell is redrawn only when one changes.

use super::pieces::{Piece, drawable_of};
use crate::construction::{Constructor, Detail, Signal};
use crate::roads::Aspect;
use crate::scene::{Node, NodeId, Scene};
use glam::DAffine3;
use std::collections::BTreeMap;

#[derive(Default)]
pub struct Signals {
    seconds: f64,
    cells: BTreeMap<Piece, CellSignals>,
}

struct CellSignals {
    /// There is at least one.
    signals: Vec<Signal>,
    detail: Detail,
    /// What the node shows.
    aspects: Vec<[Aspect; 2]>,
    node: NodeId,
}

impl Signals {
    pub fn add(&mut self, piece: Piece, signals: Vec<Signal>, city: &Constructor, scene: &mut Scene) {
        self.remove(piece, scene);
        if let Piece::City(_, detail) = piece
            && !signals.is_empty()
        {
            let mut cell = CellSignals { signals, detail, aspects: Vec::new(), node: scene.add(None, Node::default()) };
            cell.show(self.seconds, city, scene);
            self.cells.insert(piece, cell);
        }
    }

    pub fn remove(&mut self, piece: Piece, scene: &mut Scene) {
        if let Some(cell) = self.cells.remove(&piece) {
            scene.remove(cell.node);
        }
    }

    pub fn set_clock(&mut self, seconds: f64, city: &Constructor, scene: &mut Scene) {
        self.seconds = seconds;
        self.cells.values_mut().for_each(|cell| cell.show(seconds, city, scene));
    }
}

impl CellSignals {
    fn show(&mut self, seconds: f64, city: &Constructor, scene: &mut Scene) {
        let aspects = self.signals.iter().map(|signal| signal.aspects(seconds));
        if aspects.clone().eq(self.aspects.iter().copied()) {
            return;
        }
        self.aspects = aspects.collect();
        let origin = self.signals[0].post.at;
        let mut node = Node::new("signals", DAffine3::from_translation(origin));
        for batch in city.lens_batches(&self.signals, seconds, origin, self.detail) {
            node = node.with_drawable(drawable_of(batch));
        }
        let lenses = self.signals.iter().flat_map(|signal| city.lit_lenses(signal, seconds));
        let to_node = DAffine3::from_translation(-origin);
        node.lights.extend(
            lenses.flat_map(|lens| [lens.light(), lens.glow()]).flatten().map(|light| light.transformed(&to_node)),
        );
        scene.replace(self.node, node);
    }
}
