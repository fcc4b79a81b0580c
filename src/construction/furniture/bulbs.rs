//! Which bulb each street lamp has, and when it comes on.

use super::Placement;
use crate::city::{Street, StreetClass};
use crate::construction::props::Bulb;
use crate::construction::{Constructor, Prop};
use crate::geom::{Bounds, line};
use crate::noise::Seed;
use crate::scene::Light;
use glam::{DAffine3, DVec3};

/// A lamp this far behind an avenue's kerb is one of its own.
const VERGE_M: f64 = 2.0;
/// The depths of night between which lamps are switched on, each by its own photocell.
const DUSK: [f64; 2] = [0.0, 0.42];
/// The oldest bulb gives this share of the light of a new one.
const MOST_AGED: f64 = 0.72;

impl Constructor {
    /// A district buys one kind for its avenues, one for its other masts, and a warm one for its ornamental lamps.
    pub(super) fn bulb_of(&self, lamp: &Placement) -> Bulb {
        let at = lamp.at.truncate();
        let Some(block) = self.roads.blocks.nearest(&self.plan, at) else { return Bulb::Sodium };
        let seed = self.plan.districts[self.plan.blocks[block].district].seed.named("bulbs");
        let is_its_avenue = |street: &Street| {
            street.class == StreetClass::Avenue
                && line::nearest(&street.flat_points(), at).distance < street.width / 2.0 + VERGE_M
        };
        if lamp.prop != Prop::Lamp {
            seed.named("ornamental").pick(&[Bulb::Warm, Bulb::Warm, Bulb::Warm, Bulb::Sodium])
        } else if self.roads.streets_near(Bounds::around(at, VERGE_M)).any(is_its_avenue) {
            seed.named("avenues").pick(&[Bulb::Neutral, Bulb::Neutral, Bulb::Cool])
        } else {
            seed.named("streets").pick(&[Bulb::Sodium, Bulb::Warm, Bulb::Neutral])
        }
    }
}

impl Placement {
    /// The light that it gives, in the world.
    pub fn light(&self) -> Option<Light> {
        let mut light = self.placed(self.prop.light(self.tint)?);
        if self.prop.is_lamp() {
            let seed = Seed(0).at(self.at.truncate().floor().as_ivec2());
            light.dusk = Some(seed.named("dusk").between(DUSK[0], DUSK[1]));
            light.colour *= seed.named("age").between(MOST_AGED, 1.0) as f32;
        }
        Some(light)
    }

    /// The same for a second lens that lights nothing.
    pub fn glow(&self) -> Option<Light> {
        Some(self.placed(self.prop.glow(self.tint)?))
    }

    fn placed(&self, light: Light) -> Light {
        let (x, y) = (self.heading.extend(0.0), self.heading.perp().extend(0.0));
        light.enlarged(self.scale).transformed(&DAffine3::from_cols(x, y, DVec3::Z, self.at))
    }
}
