//! Keys and mouse movement, gathered between frames. Keys go by position, so they work on any layout.

use crate::world::Intent;
use glam::DVec2;
use std::collections::BTreeSet;
use winit::keyboard::KeyCode;

pub const KEYS: &str = "\
click      take the mouse (Esc frees it)    1 blur          L  place a light (Backspace removes it)
W A S D    walk (Shift runs)                2 aberration    K  torch
Space      jump, or fly up                  3 fog           T  run the clock
C          fly or swim down                 4 shadows       5  anti-aliasing
F          fly                              6 normals       7  culling    8  grid
Left click removes a block, right click places one, and the wheel chooses it.";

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
