//! One building as a walker meets it. Each floor and each room's furniture is worked out when first needed.

use super::barrier::Barrier;
use super::layer::{self, Layer};
use crate::shell::Interior;
use crate::shell::furnishing::{Furnishing, Piece, furnish};
use crate::world::pieces::Builder;
use std::sync::{Arc, OnceLock};

pub struct Premises {
    pub building: usize,
    pub interior: Arc<Interior>,
    builder: Arc<Builder>,
    /// Each with the heights that it spans.
    layers: Vec<([f64; 2], OnceLock<Layer>)>,
    /// By floor and room.
    furnishings: Vec<Vec<OnceLock<Furnishing>>>,
    clutter: OnceLock<Vec<Barrier>>,
}

impl Premises {
    /// A building that cannot be entered has none.
    pub fn new(builder: &Arc<Builder>, building: usize) -> Option<Self> {
        let interior = builder.interior(building)?;
        let layer = |number: usize| (layer::heights(&interior, number), OnceLock::new());
        Some(Self {
            building,
            builder: builder.clone(),
            layers: (0..=interior.floors.len()).map(layer).collect(),
            furnishings: interior.floors.iter().map(|floor| vec![OnceLock::new(); floor.rooms.len()]).collect(),
            clutter: OnceLock::new(),
            interior,
        })
    }

    pub fn layer(&self, floor: usize) -> &Layer {
        self.layers[floor]
            .1
            .get_or_init(|| Layer::new(&self.builder.city.plan.buildings[self.building], &self.interior, floor))
    }

    /// The floors that have anything between two heights.
    pub fn floors_within(&self, [bottom, top]: [f64; 2]) -> impl Iterator<Item = usize> {
        (0..self.layers.len()).filter(move |&floor| self.layers[floor].0[0] <= top && self.layers[floor].0[1] >= bottom)
    }

    pub fn furnishing(&self, floor: usize, room: usize) -> &Furnishing {
        self.furnishings[floor][room].get_or_init(|| furnish(&self.interior, floor, room))
    }

    pub fn furniture(&self, floor: usize, room: usize) -> impl Iterator<Item = Barrier> {
        self.furnishing(floor, room).pieces.iter().filter(|piece| piece.is_solid).map(barrier)
    }

    /// The tanks, fans and chimneys on all its roofs and terraces.
    pub fn clutter(&self) -> &[Barrier] {
        self.clutter.get_or_init(|| {
            let clutter = self.builder.city.roof_clutter(self.building).into_iter();
            clutter.map(|it| Barrier::around(&it.outline, it.heights).too_high_to_step_on()).collect()
        })
    }
}

fn barrier(piece: &Piece) -> Barrier {
    Barrier {
        centre: piece.at.truncate(),
        along: piece.facing.perp(),
        half_size: piece.size.truncate().abs() / 2.0,
        heights: [piece.at.z, piece.at.z + piece.size.z],
        slope: 0.0,
    }
    .too_high_to_step_on()
}
