//! The proportions of each car, and of the van. Lengths are metres, with x forward from the middle.

use crate::construction::vehicles::wheels::{Rim, Wheels};

#[derive(Clone, Copy, PartialEq)]
pub enum Tail {
    Boot,
    Hatch,
    /// A van's, with no windows.
    Doors,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Face {
    /// A slim grille between swept lamps, over a wide intake.
    Slim,
    /// A deep grille with bright bars.
    Barred,
    /// Tall lamps and a small mouth.
    Round,
}

pub struct Shape {
    pub wheels: Wheels,
    /// The height of the sills.
    pub clearance: f64,
    /// The x and height of the boot, the waist and the bonnet, along the middle.
    pub deck: &'static [(f64, f64)],
    /// The x of the foot of the rear window, and of the windscreen.
    pub screen_feet: [f64; 2],
    /// The same for their tops.
    pub screen_tops: [f64; 2],
    /// How much lower the roof is there than at its highest.
    pub roof_drops: [f64; 2],
    /// The x where the side windows end, at their foot and at their top.
    pub window_end: [f64; 2],
    /// The x of each door's rear edge, from the front. A pillar stands over each that has glass behind it.
    pub doors: &'static [f64],
    /// The driver's hips.
    pub hips: (f64, f64),
    pub tail: Tail,
    pub face: Face,
    /// Whether its arches, sills and bumpers are bare plastic.
    pub is_clad: bool,
    pub has_roof_rails: bool,
}

pub const CITY_CAR: Shape = Shape {
    wheels: Wheels { axles: [-1.26, 1.12], radius: 0.29, width: 0.17, rim: Rim::Spoked(4) },
    clearance: 0.18,
    deck: &[(-1.8, 1.02), (-1.2, 1.03), (0.0, 0.98), (1.0, 0.97), (1.45, 0.89), (1.8, 0.76)],
    screen_feet: [-1.73, 1.12],
    screen_tops: [-1.47, 0.45],
    roof_drops: [0.06, 0.035],
    window_end: [-1.15, -1.02],
    doors: &[-0.46],
    hips: (-0.08, 0.56),
    tail: Tail::Hatch,
    face: Face::Round,
    is_clad: false,
    has_roof_rails: false,
};

pub const HATCHBACK: Shape = Shape {
    wheels: Wheels { axles: [-1.35, 1.25], radius: 0.315, width: 0.2, rim: Rim::Spoked(5) },
    clearance: 0.18,
    deck: &[(-2.1, 1.03), (-1.4, 1.05), (0.0, 0.99), (1.0, 0.98), (1.6, 0.9), (2.1, 0.73)],
    screen_feet: [-2.02, 1.1],
    screen_tops: [-1.6, 0.32],
    roof_drops: [0.07, 0.035],
    window_end: [-1.36, -1.14],
    doors: &[-0.3, -1.2],
    hips: (-0.1, 0.54),
    tail: Tail::Hatch,
    face: Face::Slim,
    is_clad: false,
    has_roof_rails: false,
};

pub const SALOON: Shape = Shape {
    wheels: Wheels { axles: [-1.3, 1.46], radius: 0.33, width: 0.22, rim: Rim::Spoked(7) },
    clearance: 0.18,
    deck: &[(-2.33, 1.02), (-1.6, 1.05), (0.0, 0.99), (1.0, 0.98), (1.75, 0.9), (2.33, 0.74)],
    screen_feet: [-1.8, 1.08],
    screen_tops: [-1.1, 0.3],
    roof_drops: [0.05, 0.03],
    window_end: [-1.38, -0.9],
    doors: &[-0.26, -1.16],
    hips: (-0.1, 0.53),
    tail: Tail::Boot,
    face: Face::Barred,
    is_clad: false,
    has_roof_rails: false,
};

pub const ESTATE: Shape = Shape {
    wheels: Wheels { axles: [-1.28, 1.47], radius: 0.33, width: 0.22, rim: Rim::Spoked(6) },
    clearance: 0.19,
    deck: &[(-2.35, 1.04), (-1.6, 1.05), (0.0, 1.0), (1.0, 0.99), (1.78, 0.91), (2.35, 0.75)],
    screen_feet: [-2.27, 1.12],
    screen_tops: [-1.92, 0.34],
    roof_drops: [0.05, 0.045],
    window_end: [-1.88, -1.62],
    doors: &[-0.24, -1.14],
    hips: (-0.07, 0.55),
    tail: Tail::Hatch,
    face: Face::Slim,
    is_clad: false,
    has_roof_rails: true,
};

pub const SUV: Shape = Shape {
    wheels: Wheels { axles: [-1.33, 1.38], radius: 0.365, width: 0.235, rim: Rim::Spoked(5) },
    clearance: 0.27,
    deck: &[(-2.28, 1.2), (-1.5, 1.21), (0.0, 1.15), (1.0, 1.14), (1.75, 1.08), (2.28, 0.96)],
    screen_feet: [-2.2, 1.1],
    screen_tops: [-1.86, 0.42],
    roof_drops: [0.05, 0.035],
    window_end: [-1.72, -1.55],
    doors: &[-0.24, -1.14],
    hips: (-0.06, 0.73),
    tail: Tail::Hatch,
    face: Face::Barred,
    is_clad: true,
    has_roof_rails: true,
};

pub const VAN: Shape = Shape {
    wheels: Wheels { axles: [-1.55, 1.62], radius: 0.345, width: 0.22, rim: Rim::Pressed },
    clearance: 0.25,
    deck: &[(-2.55, 1.28), (0.0, 1.28), (1.2, 1.28), (1.8, 1.26), (2.2, 1.16), (2.55, 1.0)],
    screen_feet: [-2.53, 1.92],
    screen_tops: [-2.47, 1.08],
    roof_drops: [0.0, 0.07],
    window_end: [0.42, 0.42],
    doors: &[0.32],
    hips: (0.72, 0.94),
    tail: Tail::Doors,
    face: Face::Barred,
    is_clad: true,
    has_roof_rails: false,
};
