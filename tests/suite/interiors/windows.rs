//! Painted windows: their depth, their hours, and how they agree with real ones.
#![cfg(feature = "viewer")]

use super::light::{Visit, mean};
use cityloom::glam::DVec3;
use cityloom::render::Buffer;
use cityloom::shell::RoomUse;

/// From a window: where it is wholly painted, and where it is wholly real.
const PAINTED_M: f64 = 16.0;
const REAL_M: f64 = 9.0;

/// In degrees, for a picture that is twice `half_m` high.
fn fov(half_m: f64, metres: f64) -> f64 {
    2.0 * (half_m / metres).atan().to_degrees()
}

#[test]
fn a_real_room_is_lit_at_the_hours_when_its_painted_window_is() {
    const HOURS: [f64; 7] = [19.6, 21.1, 22.1, 23.1, 0.1, 3.1, 5.1];
    let (mut visit, mut evenings) = (Visit::to(RoomUse::Bedroom, 1), Vec::new());
    for eye in visit.eyes.clone().into_iter().take(4) {
        visit.eye = eye;
        let window = visit.window();
        let [painted, real] = [PAINTED_M, REAL_M].map(|metres| {
            let brightness = HOURS.map(|hour| {
                visit.settings.hour = hour;
                mean(&visit.shoot(window - DVec3::Y * metres, DVec3::Y, fov(0.3, metres)))
            });
            brightness.map(|it| it > 60.0)
        });
        assert_eq!(painted, real, "the room at {eye}");
        evenings.push(painted);
    }
    assert!(evenings.iter().any(|lit| lit.contains(&true) && lit.contains(&false)), "{evenings:?}");
}

#[test]
fn the_city_goes_to_bed_and_some_rise_early() {
    let mut visit = Visit::to(RoomUse::Bedroom, 1);
    visit.settings.size = (256, 96).into();
    // Above the street's lamps.
    let eye = visit.eye - DVec3::new(0.0, 45.0, -3.0);
    let [evening, midnight, night, morning] = [21.0, 0.0, 3.5, 5.4].map(|hour| {
        visit.settings.hour = hour;
        let picture = visit.shoot(eye, DVec3::Y, 14.0);
        picture.pixels().filter(|pixel| pixel[0] > 90 && pixel[0] > pixel[2]).count()
    });
    assert!(evening > 2 * midnight && midnight > night && morning > night, "{evening} {midnight} {night} {morning}");
}

#[test]
fn a_painted_window_shows_the_jamb_that_faces_the_eye() {
    let mut visit = Visit::to(RoomUse::Bedroom, 1);
    let window = visit.window();
    visit.settings.buffer = Some(Buffer::Normal);
    for east in [-1.0, 1.0] {
        let away = DVec3::new(east, -1.0, 0.0) * PAINTED_M;
        let normals = visit.shoot(window + away, -away, fov(0.7, away.length()));
        let facing = |way: f64| normals.pixels().filter(|it| (f64::from(it[0]) - 127.5) * way > 100.0).count();
        assert!(facing(east) > 150 && facing(-east) == 0, "{} and {}", facing(east), facing(-east));
    }
}
