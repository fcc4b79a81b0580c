//! Shells, floor plans, furniture, and walking and seeing indoors.
mod exporting;
mod fabric;
mod furniture;
mod halls;
mod light;
mod rules;
mod shell;
mod stream;
mod walk;
mod windows;

use crate::support::config;
use cityloom::world::World;

/// On level ground, with buildings of a style that has these fields.
fn one_block([width, depth]: [u32; 2], style: &str) -> World {
    let fields = format!(
        r#"version: 2, terrain: (heights: Flat(height: 6), rivers: (density: 0)), styles: {{"own": Style({style})}},
        districts: [(name: "a", area: Rect(center: (0, 0), size: ({width}, {depth}), rotation: 20), streets: None,
        parks: 0, auto_landmarks: false, buildings: (style: "own"))]"#
    );
    World::new(&config(&fields)).unwrap()
}
