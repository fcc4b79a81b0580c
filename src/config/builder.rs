//! Building a config in code. It is written out as RON, so it is checked as a file is, with the same errors.

use super::Config;
use crate::error::Result;
use std::fmt::Display;

/// ```
/// use cityloom::{Config, DistrictBuilder};
///
/// let town = DistrictBuilder::rect("town", [0.0, 0.0], [600.0, 400.0]).style("suburb").field("streets", "Grid(spacing: 100)");
/// let config = Config::builder().seed(7).district(town).build()?;
/// # Ok::<(), cityloom::Error>(())
/// ```
#[derive(Debug, Clone, Default)]
#[must_use]
pub struct ConfigBuilder {
    fields: String,
    districts: String,
}

/// One district of a [`ConfigBuilder`].
#[derive(Debug, Clone)]
#[must_use]
pub struct DistrictBuilder {
    fields: String,
    buildings: String,
}

impl Config {
    pub fn builder() -> ConfigBuilder {
        ConfigBuilder::default()
    }
}

impl ConfigBuilder {
    pub fn seed(self, seed: u64) -> Self {
        self.field("seed", seed)
    }

    pub fn district(mut self, district: DistrictBuilder) -> Self {
        self.districts += &format!("(\n{}buildings: ({})),\n", district.fields, district.buildings);
        self
    }

    /// Any other field of `City`, with its value in RON.
    pub fn field(mut self, name: &str, ron: impl Display) -> Self {
        self.fields += &format!("{name}: {ron},\n");
        self
    }

    /// The text that [`ConfigBuilder::build`] reads.
    pub fn to_ron(&self) -> String {
        format!("City(\n{}districts: [\n{}],\n)\n", self.fields, self.districts)
    }

    /// Paths are relative to the current folder.
    pub fn build(&self) -> Result<Config> {
        Config::parse("the built config", &self.to_ron())
    }
}

impl DistrictBuilder {
    /// In metres east and north.
    pub fn rect(name: &str, [east, north]: [f64; 2], [width, height]: [f64; 2]) -> Self {
        Self::new(name, &format!("Rect(center: ({east}, {north}), size: ({width}, {height}))"))
    }

    pub fn polygon(name: &str, points: &[[f64; 2]]) -> Self {
        let pairs: Vec<(f64, f64)> = points.iter().map(|&point| point.into()).collect();
        Self::new(name, &format!("Polygon(points: {pairs:?})"))
    }

    fn new(name: &str, area: &str) -> Self {
        Self { fields: format!("name: {name:?},\narea: {area},\n"), buildings: String::new() }
    }

    pub fn style(mut self, name: &str) -> Self {
        self.buildings += &format!("style: {name:?}, ");
        self
    }

    pub fn floors(mut self, least: u32, most: u32) -> Self {
        self.buildings += &format!("floors: ({least}, {most}), ");
        self
    }

    /// Any other field of a district, with its value in RON.
    pub fn field(mut self, name: &str, ron: impl Display) -> Self {
        self.fields += &format!("{name}: {ron},\n");
        self
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_polygon_keeps_its_corners() {
        let district = DistrictBuilder::polygon("a", &[[0.0, 0.0], [300.0, 0.0], [0.0, 200.5]]);
        let outline = Config::builder().district(district).build().unwrap().districts[0].area.outline();
        assert_eq!(crate::geom::ring::signed_area(&outline), 150.0 * 200.5);
    }
}
