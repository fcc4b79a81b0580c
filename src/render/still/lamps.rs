//! The scene's lights, and a choice among those that reach a point.

use crate::render::atmosphere::NOON_SUN;
use crate::render::beam::{self, Beam};
use crate::render::{Frame, room};
use crate::scene::{Frustum, LightShape};
use glam::{DVec2, DVec3, UVec2, Vec3, Vec3A};

/// Of the lights, nearest first.
const MOST_LIGHTS: usize = 16_384;
const MOST_IN_A_CELL: usize = 64;
const LEAST_CELL_M: f64 = 8.0;
const MOST_CELLS_ACROSS: f64 = 512.0;
/// A lamp's own fitting, which lies this near it, casts no shadow.
const FITTING_M: f32 = 0.5;
/// A directional light is a lamp this far off, and as wide as the sun.
const DISTANT_M: f32 = 1e5;
const DISTANT_RADIUS_M: f32 = 500.0;

/// One light, as a point sees it.
#[derive(Debug, Clone, Copy)]
pub struct Lamp {
    /// From the point to its middle.
    pub offset: Vec3A,
    pub radius: f32,
    /// What a white matte surface that faces it gives back.
    pub light: Vec3A,
}

impl Lamp {
    /// How far short of it a ray may stop.
    pub fn clearance(&self) -> f32 {
        self.radius.max(FITTING_M)
    }
}

/// A grid over the ground, with the beams that may reach each cell.
pub struct Lamps {
    eye: DVec3,
    beams: Vec<Beam>,
    directional: Vec<Lamp>,
    corner: DVec2,
    cell_m: f64,
    size: UVec2,
    cells: Vec<Vec<u16>>,
}

impl Lamps {
    pub fn new(frame: &Frame) -> Self {
        let (hour, night) = (frame.settings.hour, frame.atmosphere.night);
        let mut lights = frame.scene.cull(&frame.sight(Frustum::everything(), 0.0)).lights;
        room::take_lights(&mut lights, &frame.rooms);
        if frame.torch.is_some() {
            lights.retain(|light| Some(*light) != frame.torch);
        }
        let distant = lights.iter().filter_map(|light| {
            let LightShape::Directional { toward } = light.shape else { return None };
            let light = (beam::colour(light, hour, night) * NOON_SUN).into();
            Some(Lamp { offset: (toward.as_vec3() * -DISTANT_M).into(), radius: DISTANT_RADIUS_M, light })
        });
        let beams = lights.iter().filter_map(|light| Beam::of(light, hour, night));
        let beams: Vec<Beam> = beams.filter(|beam| beam.range > 0.0).take(MOST_LIGHTS).collect();

        let eye = frame.view.camera.eye;
        let (mut corner, mut end) = (eye.truncate(), eye.truncate());
        for beam in &beams {
            (corner, end) = (corner.min(beam.at.truncate() - beam.range), end.max(beam.at.truncate() + beam.range));
        }
        let cell_m = LEAST_CELL_M.max((end - corner).max_element() / MOST_CELLS_ACROSS);
        let size = ((end - corner) / cell_m).as_uvec2() + 1;
        let mut cells = vec![Vec::new(); size.element_product() as usize];
        for (number, beam) in (0..).zip(&beams) {
            let (centre, reach) = ((beam.at.truncate() - corner) / cell_m, beam.range / cell_m);
            let (first, last) = ((centre - reach).as_uvec2(), (centre + reach).as_uvec2().min(size - 1));
            for cell in (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| UVec2::new(x, y))) {
                let reached = &mut cells[(cell.y * size.x + cell.x) as usize];
                let nearest = centre.clamp(cell.as_dvec2(), cell.as_dvec2() + 1.0);
                if reached.len() < MOST_IN_A_CELL && nearest.distance(centre) < reach {
                    reached.push(number);
                }
            }
        }
        Self { eye, directional: distant.collect(), beams, corner, cell_m, size, cells }
    }

    pub fn is_dark(&self) -> bool {
        self.beams.is_empty() && self.directional.is_empty()
    }

    /// Picks one in proportion to its light times a surface's `response` to the way to it. The light that it returns
    /// has that response in it, and is divided by the chance. `luck` runs from 0 to 1.
    pub fn choose(&self, position: Vec3A, mut luck: f32, response: impl Fn(Vec3A) -> f32) -> Option<Lamp> {
        let point = self.eye + Vec3::from(position).as_dvec3();
        let cell = ((point.truncate() - self.corner) / self.cell_m).as_uvec2().min(self.size - 1);
        let near = self.cells[(cell.y * self.size.x + cell.x) as usize].iter().map(|&i| &self.beams[usize::from(i)]);
        let near = near.filter(|beam| beam.at.distance_squared(point) < beam.range * beam.range).map(|beam| Lamp {
            offset: (beam.at - point).as_vec3().into(),
            radius: beam.lens_m as f32,
            light: beam.light_at(point).into(),
        });
        let (mut chosen, mut total) = (None, 0.0);
        for lamp in near.chain(self.directional.iter().copied()) {
            let light = lamp.light * response(lamp.offset.normalize_or_zero());
            let weight = light.element_sum();
            if weight > 0.0 {
                // One number serves for every turn of the reservoir, stretched each time (Ogaki, 2021).
                total += weight;
                let chance = weight / total;
                if luck < chance || chosen.is_none() {
                    (chosen, luck) = (Some(Lamp { light: light / weight, ..lamp }), luck / chance);
                } else {
                    luck = (luck - chance) / (1.0 - chance);
                }
            }
        }
        chosen.map(|lamp| Lamp { light: lamp.light * total, ..lamp })
    }
}
