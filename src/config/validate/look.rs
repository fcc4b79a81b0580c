//! The ranges of lights, views and appearance.

use super::{Checker, SHARES};
use crate::config::source::MOST_REPORTED;
use crate::config::{Appearance, Config, LATEST_MOMENT_S, LightSpec, View};
use crate::effect::{Effect, unknown_effect};
use crate::error::suggestion;
use std::collections::BTreeSet;

#[cfg(feature = "viewer")]
pub fn validate_views(views: &[View]) -> Vec<crate::config::Problem> {
    let mut checker = Checker::default();
    for (i, view) in views.iter().enumerate() {
        checker.inside(&format!("[{i}]"), |this| this.view(view));
    }
    checker.problems
}

impl Checker {
    pub(super) fn look(&mut self, config: &Config) {
        for (i, light) in config.lights.iter().enumerate() {
            self.inside(&format!("lights[{i}]"), |this| this.light(light));
        }
        for (name, view) in &config.views {
            self.inside(&format!("views.{name}"), |this| this.view(view));
            if view.name.is_some() {
                self.fault(&format!("views.{name}.name"), "must be left out, for the view's key names it".into());
            }
        }
        self.inside("appearance", |this| this.appearance(&config.appearance));
        if let Some(start) = config.appearance.start.as_ref().filter(|&name| !config.views.contains_key(name)) {
            let hint = suggestion(start, config.views.keys().map(String::as_str), '"');
            self.fault("appearance.start", format!("is {start:?}, which is not in `views`{hint}"));
        }
    }

    fn view(&mut self, view: &View) {
        self.position_with_height("eye", view.eye);
        self.position_with_height("look", view.look);
        self.optional("fov", view.fov, 1.0..=170.0);
        self.optional("roll", view.roll, -360.0..=360.0);
        self.optional("time", view.time, 0.0..=24.0);
        self.optional("seconds", view.seconds, 0.0..=LATEST_MOMENT_S);
        if view.eye == view.look {
            self.fault("look", "must differ from `eye`".into());
        }
    }

    fn appearance(&mut self, appearance: &Appearance) {
        self.number("time", appearance.time, 0.0..=24.0);
        for (field, allowed, value) in appearance.strengths().each_mut() {
            self.number(field, *value, allowed);
        }
        let passes = || appearance.passes.iter().map(|pass| pass.name.trim());
        let mut known: BTreeSet<String> = BTreeSet::new();
        for (i, name) in passes().enumerate() {
            if !known.insert(name.to_ascii_lowercase())
                || Effect::named(name).is_some_and(Effect::reserves_name)
                || name.is_empty()
                || name.contains(',')
            {
                self.fault(
                    &format!("passes[{i}].name"),
                    format!("is {name:?}, but needs a name of its own, with no comma"),
                );
            }
        }
        let is_known = |name: &str| Effect::named(name).is_some() || known.contains(&name.trim().to_ascii_lowercase());
        for (field, names) in [("with", &appearance.with), ("without", &appearance.without)] {
            for (i, name) in names.iter().enumerate().filter(|(_, name)| !is_known(name)).take(MOST_REPORTED) {
                self.fault(&format!("{field}[{i}]"), format!("is an {}", unknown_effect(name, passes())));
            }
        }
    }

    fn light(&mut self, light: &LightSpec) {
        use LightSpec::{Directional, Point, Spot};
        let (Point { color, intensity, .. } | Spot { color, intensity, .. } | Directional { color, intensity, .. }) =
            *light;
        if [color.0, color.1, color.2].iter().any(|part| !SHARES.contains(part)) {
            self.fault("color", "must be red, green and blue, each from 0 to 1".into());
        }
        self.number("intensity", intensity, 0.0..=1000.0);
        if let Point { at, range, .. } | Spot { at, range, .. } = *light {
            self.position_with_height("at", at);
            self.number("range", range, 0.1..=10_000.0);
        }
        if let Spot { angle, .. } = *light {
            self.number("angle", angle, 1.0..=180.0);
        }
        if let Spot { toward, .. } | Directional { toward, .. } = *light
            && glam::DVec3::from(toward).try_normalize().is_none()
        {
            self.fault("toward", "must be a direction, such as (0, 0, -1)".into());
        }
    }
}
