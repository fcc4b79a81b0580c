//! Keys and mouse movement, gathered between frames. Keys go by position, so they work on any layout.

use crate::world::Intent;
use glam::DVec2;
use std::collections::BTreeSet;
use winit::keyboard::KeyCode;

const RADIANS_PER_COUNT: f64 = 0.0022;

#[derive(Default)]
pub struct Input {
    pub has_mouse: bool,
    held: BTreeSet<KeyCode>,
    /// Pressed since the last frame. A tap shorter than a frame still counts.
    tapped: BTreeSet<KeyCode>,
    motion: DVec2,
}

impl Input {
    pub fn set_key(&mut self, key: KeyCode, is_down: bool) {
        _ = if is_down { self.held.insert(key) | self.tapped.insert(key) } else { self.held.remove(&key) };
    }

    /// A window without focus never hears that a key was let go.
    pub fn release_keys(&mut self) {
        self.held.clear();
    }

    pub fn move_mouse(&mut self, delta: DVec2) {
        if self.has_mouse {
            self.motion += delta;
        }
    }

    /// Radians right and up.
    pub fn take_turn(&mut self) -> DVec2 {
        std::mem::take(&mut self.motion) * DVec2::new(RADIANS_PER_COUNT, -RADIANS_PER_COUNT)
    }

    pub fn has_shift(&self) -> bool {
        self.held.contains(&KeyCode::ShiftLeft) || self.held.contains(&KeyCode::ShiftRight)
    }

    pub fn take_intent(&mut self) -> Intent {
        use KeyCode::*;
        let tapped = std::mem::take(&mut self.tapped);
        let any = |keys: &[KeyCode]| f64::from(keys.iter().any(|key| self.held.contains(key) || tapped.contains(key)));
        Intent {
            movement: DVec2::new(
                any(&[KeyD, ArrowRight]) - any(&[KeyA, ArrowLeft]),
                any(&[KeyW, ArrowUp]) - any(&[KeyS, ArrowDown]),
            ),
            rise: any(&[Space]) - any(&[KeyC]),
            is_running: any(&[ShiftLeft, ShiftRight]) > 0.0,
        }
    }
}
