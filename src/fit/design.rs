//! The few settings that a fit turns, and the config that they stand for.

use super::housing::Housing;
use super::layout::Layout;
use crate::noise::Seed;
use std::ops::RangeInclusive;

/// The settings, as indices of `Design::settings`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Setting {
    /// The logarithm of the mean spacing.
    Spacing,
    /// The share of the districts that are grids. The others are `Organic`.
    Grids,
    /// From 0, where all districts run one way, to 1, where each has its own.
    Turning,
    /// The share of streets that stop short. What exceeds `MOST_STOPPED` is made up with closes.
    DeadEnds,
    Omit,
    Crossings,
    Bend,
    Winding,
    Crescents,
}

pub const SETTINGS: [Setting; 9] = {
    use Setting::*;
    [Spacing, Grids, Turning, DeadEnds, Omit, Crossings, Bend, Winding, Crescents]
};
const SPACINGS_M: RangeInclusive<f64> = 24.0..=1500.0;
/// If more lanes stop short, little more is gained.
const MOST_STOPPED: f64 = 0.36;
/// Below this spacing, streets are narrow, to leave room for houses and dead ends.
const CLOSE_SPACING_M: f64 = 70.0;

impl Setting {
    pub fn range(self) -> [f64; 2] {
        match self {
            Self::Spacing => [libm::log(*SPACINGS_M.start()), libm::log(*SPACINGS_M.end())],
            Self::DeadEnds => [0.0, MOST_STOPPED + 0.5],
            Self::Omit => [0.0, 0.5],
            _ => [0.0, 1.0],
        }
    }

    /// A change that moves some measure by about its tolerance, which is well above the noise.
    pub fn step(self) -> f64 {
        match self {
            Self::Spacing => 0.15,
            Self::Winding => 0.1,
            Self::Grids | Self::Turning => 0.25,
            Self::DeadEnds => 0.06,
            Self::Omit | Self::Crescents => 0.08,
            Self::Crossings | Self::Bend => 0.35,
        }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Design {
    pub seed: u64,
    pub area_km2: f64,
    pub layout: Layout,
    /// Grids with even gaps carry on from one district into the next, which makes crossings of the tees there.
    pub has_even_gaps: bool,
    /// Streets that run out at the town's edge are dead ends.
    pub has_open_edge: bool,
    pub has_narrow_streets: bool,
    pub settings: [f64; SETTINGS.len()],
    pub housing: Option<Housing>,
}

impl Design {
    pub fn get(&self, setting: Setting) -> f64 {
        self.settings[setting as usize]
    }

    /// The nearest value that a config can have.
    pub fn nearest(&self, setting: Setting, value: f64) -> f64 {
        let ([least, most], count) = (setting.range(), self.layout.count() as f64);
        if setting == Setting::Grids { (value * count).round() / count } else { value }.clamp(least, most)
    }

    pub fn is_close(spacing_m: f64) -> bool {
        spacing_m < CLOSE_SPACING_M
    }

    pub fn text(&self) -> String {
        let mut lines = vec![
            "City(".into(),
            "    version: 2,".into(),
            format!("    seed: {}, // another seed gives another town, which measures much the same", self.seed),
        ];
        lines.extend(self.housing.iter().flat_map(Housing::style));
        lines.extend(
            [
                "    // `spacing` sets the streets' length, and the spread of `rotation` their order. `winding`, `omit` and",
                "    // `crescents` add circuity. `dead_ends`, `closes`, `omit` and `crossings` decide how many streets meet.",
                "    districts: [",
            ]
            .map(String::from),
        );
        for (i, (name, corners)) in self.layout.districts(self.area_km2, Seed(self.seed)).into_iter().enumerate() {
            let corners: Vec<String> = corners.iter().map(|corner| format!("({}, {})", corner.x, corner.y)).collect();
            lines.extend([
                format!("        (\n            name: {name:?}, area: Polygon(points: [{}]),", corners.join(", ")),
                format!("            streets: {},", self.streets(i)),
                format!("            {},\n        ),", self.other_fields(i).join(", ")),
            ]);
        }
        lines.push("    ],\n)\n".into());
        lines.join("\n")
    }

    fn spacing_m(&self) -> f64 {
        libm::exp(self.get(Setting::Spacing))
    }

    fn is_grid(&self, district: usize) -> bool {
        district < (self.get(Setting::Grids) * self.layout.count() as f64).round() as usize
    }

    fn streets(&self, district: usize) -> String {
        // Each falls in a bin of its own in the count of bearings, and far from the last.
        const ROTATIONS: [i32; 9] = [0, 40, -10, 30, -20, 20, -30, 10, -40];
        let rotation = ROTATIONS[(district as f64 * self.get(Setting::Turning)).round() as usize];
        let least_m = self.widths()[1] + 10.0;
        let spread = if self.is_grid(district) { 0.15 } else { 0.2 };
        let [least, mean, most] = [-spread, 0.0, spread].map(|it| (self.spacing_m() * (1.0 + it)).round().max(least_m));
        let (pattern, settings): (&str, &[Setting]) = match self.is_grid(district) {
            true => ("Grid", &[Setting::Omit, Setting::DeadEnds]),
            false => {
                ("Organic", &[Setting::Bend, Setting::Winding, Setting::Crossings, Setting::Omit, Setting::DeadEnds])
            }
        };
        let is_even = self.is_grid(district) && self.has_even_gaps;
        let spacing = if is_even { mean.to_string() } else { format!("({least}, {most})") };
        let rounded = |share: f64| (share * 100.0).round() / 100.0;
        let field = |&setting: &Setting| {
            let name =
                if setting == Setting::DeadEnds { "dead_ends".into() } else { format!("{setting:?}").to_lowercase() };
            let most = if setting == Setting::DeadEnds && !self.is_grid(district) { MOST_STOPPED } else { 1.0 };
            format!("{name}: {}", rounded(self.get(setting).min(most)))
        };
        let mut fields: Vec<String> = settings.iter().map(field).collect();
        let offshoots = [
            ("closes", 2.0 * (self.get(Setting::DeadEnds) - MOST_STOPPED)),
            ("crescents", self.get(Setting::Crescents)),
        ];
        for (name, chance) in offshoots.into_iter().filter(|it| rounded(it.1) > 0.0 && !self.is_grid(district)) {
            fields.push(format!("{name}: {}", rounded(chance)));
        }
        format!("{pattern}(spacing: {spacing}, rotation: {rotation}, {})", fields.join(", "))
    }

    /// Of a street, an avenue and a sidewalk.
    fn widths(&self) -> [f64; 3] {
        if self.has_narrow_streets { [5.0, 9.0, 1.5] } else { [8.0, 14.0, 2.5] }
    }

    fn other_fields(&self, district: usize) -> Vec<String> {
        const SUBURBAN_SPACING_M: f64 = 95.0;
        let [street, avenue, sidewalk] = self.widths();
        let mut fields = vec![format!("street_width: {street}, avenue_width: {avenue}, sidewalk_width: {sidewalk}")];
        if self.has_open_edge {
            fields.push("edge: Open".into());
        }
        let style = if district == 0 && self.is_grid(0) && !self.has_narrow_streets {
            "downtown"
        } else if district > 0 && !self.is_grid(district) && self.spacing_m() > SUBURBAN_SPACING_M {
            "suburb"
        } else {
            "townhouse"
        };
        fields.push(self.housing.map_or(format!("buildings: (style: {style:?})"), Housing::district_fields));
        fields
    }
}
