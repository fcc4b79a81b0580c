//! A user's vehicle, loaded and scaled to fit the streets.

use crate::config::{Config, MotorKind, VehicleSpec};
use crate::error::{Error, Result};
use crate::import::{Model, ModelLoader};
use glam::DVec3;

/// What passes under signals and trees.
const TALLEST_M: f64 = 4.2;
/// A model whose least side is under this share of its greatest is flat.
const FLATTEST: f64 = 0.02;

#[derive(Debug)]
pub(crate) struct VehicleFile {
    pub model: Model,
    pub kind: MotorKind,
    /// Metres for each of the model's units.
    pub scale: f64,
    pub weight: f64,
}

impl VehicleFile {
    pub fn load(spec: &VehicleSpec, config: &Config, loader: &mut ModelLoader) -> Result<Self> {
        let path = config.resolve(&spec.path);
        let model = loader.load(&path, spec.up, spec.turn)?;
        if model.size.min_element() <= FLATTEST * model.size.max_element() {
            return Err(Error::File { path, reason: "it is flat, so it cannot be a vehicle".into() });
        }
        let (length, [_, widest]) = (spec.length.unwrap_or(spec.kind.usual_length()), spec.kind.largest());
        let asked = length / model.size.y;
        let scale = asked.min(widest / model.size.x).min(TALLEST_M / model.size.z);
        if model.size.x > model.size.y {
            loader.warnings.push(format!(
                "{}: this vehicle is wider than it is long; if it drives sideways, give it `turn: 90` or `turn: -90`",
                path.display()
            ));
        } else if spec.length.is_some() && scale < 0.99 * asked {
            loader.warnings.push(format!(
                "{}: this vehicle is shrunk to a length of {:.1} m, to be at most {widest} m wide and {TALLEST_M} m tall",
                path.display(),
                scale * model.size.y
            ));
        }
        Ok(Self { model, kind: spec.kind, scale, weight: spec.weight })
    }

    /// Its length, width and height, in metres.
    pub fn size(&self) -> DVec3 {
        let [longest, widest] = self.kind.largest();
        let size = DVec3::new(self.model.size.y, self.model.size.x, self.model.size.z) * self.scale;
        // Rounding must not take it past the limits.
        size.min(DVec3::new(longest, widest, TALLEST_M))
    }
}
