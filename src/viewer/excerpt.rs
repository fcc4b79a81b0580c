//! The view, appearance and lights of a walk, as fields to paste into a config.

use super::session::Session;
use crate::config::LightSpec;
use crate::effect::{Effect, Strengths, Weather};
use crate::render::Settings;

pub fn ron(session: &Session) -> String {
    let (camera, settings) = (session.camera(), &session.settings);
    let (eye, look) = (triple(camera.eye.into()), triple((camera.eye + camera.forward * 100.0).into()));
    let mut appearance = vec![format!("time: {}", number(settings.hour))];
    if settings.weather != Weather::Clear {
        appearance.push(format!("weather: {:?}", settings.weather.name()));
    }
    let (traffic, people) = (settings.strengths.traffic, settings.strengths.people);
    let (mut own, mut usual) = (settings.strengths, Strengths { traffic, people, ..Strengths::default() });
    let changed = own.each_mut().into_iter().zip(usual.each_mut()).filter(|(own, usual)| own.2 != usual.2);
    appearance.extend(changed.map(|((name, _, value), _)| format!("{name}: {}", number(*value))));

    let passes = session.config.appearance.passes.iter();
    let passes: Vec<String> =
        passes.map(|pass| format!("(name: {:?}, shader: {:?})", pass.name, pass.shader)).collect();
    appearance.extend((!passes.is_empty()).then(|| format!("passes: [{}]", passes.join(", "))));
    let usual = Settings::new(settings.size, settings.quality);
    for (field, is_on) in [("with", true), ("without", false)] {
        let effects =
            Effect::ALL.iter().filter(|&&it| settings.has(it) == is_on && usual.has(it) != is_on).map(|it| it.name());
        let passes = settings.passes.iter().filter(|pass| !is_on && !pass.is_on).map(|pass| pass.name.as_str());
        let names: Vec<&str> = effects.chain(passes).collect();
        appearance.extend((!names.is_empty()).then(|| format!("{field}: {names:?}")));
    }
    let mut amounts = String::new();
    if (traffic, people) != (session.config.traffic.vehicles, session.config.traffic.people) {
        let side = session.config.traffic.side;
        amounts = format!("traffic: (vehicles: {}, people: {}, side: {side:?}),\n", number(traffic), number(people));
    }
    format!(
        "views: {{\"here\": (eye: {eye}, look: {look}, fov: {})}},\nappearance: ({}, start: \"here\"),\nlights: [\n{}],\n{amounts}",
        number(camera.fov),
        appearance.join(", "),
        session.lights.iter().map(light).collect::<String>()
    )
}

fn light(light: &LightSpec) -> String {
    let (shape, color, intensity) = match *light {
        LightSpec::Point { at, range, color, intensity } => {
            (format!("Point(at: {}, range: {}", triple(at), number(range)), color, intensity)
        }
        LightSpec::Spot { at, toward, angle, range, color, intensity } => {
            let cone = format!("toward: {}, angle: {}", triple(toward), number(angle));
            (format!("Spot(at: {}, {cone}, range: {}", triple(at), number(range)), color, intensity)
        }
        LightSpec::Directional { toward, color, intensity } => {
            (format!("Directional(toward: {}", triple(toward)), color, intensity)
        }
    };
    format!("    {shape}, color: {}, intensity: {}),\n", triple(color), number(intensity))
}

fn number(value: f64) -> f64 {
    crate::geom::snap_length(value)
}

fn triple((x, y, z): (f64, f64, f64)) -> String {
    format!("({}, {}, {})", number(x), number(y), number(z))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Config;
    use crate::photo::settings_for;
    use crate::render::Quality;
    use crate::world::World;

    fn session(text: &str) -> Session {
        let config = Config::parse("a.ron", text).unwrap_or_else(|error| panic!("{error}"));
        let (mut world, settings) =
            (World::new(&config).unwrap(), settings_for(&config, (9, 9).into(), Quality::High).unwrap());
        let walker = world.start(&config);
        Session::new(config, world, walker, 75.0, settings)
    }

    #[test]
    fn what_is_copied_reads_back_as_the_same_walk() {
        let mut first = session("City(lights: [Spot(at: (1, 2, 3)), Directional(intensity: 0.25)])");
        first.place_light();
        (first.settings.hour, first.settings.strengths.bloom) = (21.5, 3.0);
        first.settings.strengths.people = 2.5;
        first.press(winit::keyboard::KeyCode::KeyR);
        [(Effect::Blur, true), (Effect::Fog, false)]
            .into_iter()
            .for_each(|(effect, is_on)| first.settings.switch(effect, is_on));
        let second = session(&format!("City({})", ron(&first)));
        assert_eq!((&second.settings, &second.lights), (&first.settings, &first.lights));
        assert!(first.camera().eye.distance(second.config.views["here"].eye.into()) < 0.01);
    }

    #[test]
    fn a_save_changes_only_the_settings_that_it_changed() {
        let mut walk = session("City(appearance: (time: 9))");
        (walk.settings.hour, walk.settings.strengths.bloom) = (21.5, 3.0);
        walk.follow(session(r#"City(appearance: (time: 9, fog: 5, with: ["grid"]))"#).settings);
        let Settings { hour, strengths, .. } = walk.settings;
        assert_eq!((hour, strengths.bloom, strengths.fog, walk.settings.has(Effect::Grid)), (21.5, 3.0, 5.0, true));
        walk.press(winit::keyboard::KeyCode::KeyR);
        walk.follow(session("City(appearance: (time: 10))").settings);
        assert_eq!(walk.settings.weather, Weather::Overcast);
        walk.follow(session("City(appearance: (time: 10, weather: Snow))").settings);
        assert_eq!(walk.settings.weather, Weather::Snow);
    }
}
