//! Styles as data, and what is built from them.

use crate::support::{config, plan, town};
use cityloom::city::StreetClass;
use cityloom::export::{Assembly, Layer, Options};
use cityloom::geom::Point;
use cityloom::glam::{DVec3, Vec2, Vec3};
use cityloom::mesh::{Class, Vertices};
use cityloom::scene::{Frustum, Sight};
use cityloom::world::{Reach, World};
use cityloom::{CityPlan, Config};
use std::collections::BTreeSet;

fn styled(style: &str, district: &str) -> String {
    format!(r#"styles: {{"mine": Style({style})}}, {}"#, town(&format!(r#"buildings: (style: "mine"), {district}"#)))
}

fn loaded(config: &Config) -> World {
    let mut world = World::new(config).unwrap_or_else(|error| panic!("{error}"));
    world.load(DVec3::ZERO, Reach { view_distance: 420.0, detail_distance: 1000.0 });
    world
}

/// Every merged vertex and every instance: its class, its id and its place.
fn things(world: &World) -> Vec<(Class, u32, DVec3)> {
    let mut found = Vec::new();
    for draw in world.scene.cull(&Sight::new(Frustum::everything(), DVec3::ZERO, 1e4)).draws {
        let places: Vec<_> = match (&draw.drawable.instances, draw.drawable.mesh.vertices()) {
            (Some(all), _) => all.iter().map(|it| (it.label, it.offset)).collect(),
            (_, Vertices::Standard(all)) => all.iter().map(|it| (it.object, it.position)).collect(),
            _ => Vec::new(),
        };
        let place = |at| draw.to_world.transform_point3(Vec3::from(at).into());
        found.extend(places.into_iter().map(|(object, at)| (Class::of(object).0, Class::of(object).1, place(at))));
    }
    found
}

#[test]
fn a_derived_style_changes_what_it_names_and_keeps_the_rest() {
    let (own, usual) = (
        plan(&styled(r#"like: "Suburb", floors: 3, landmarks: []"#, "")),
        plan(&town(r#"buildings: (style: "suburb")"#)),
    );
    assert!(own.flats.iter().map(|flat| &flat.outline).eq(usual.flats.iter().map(|flat| &flat.outline)));
    assert!(own.buildings.iter().all(|building| building.floors == 3 && building.style() == "mine"));
}

#[test]
fn a_faulty_style_is_an_error_that_names_the_field() {
    for (style, wanted) in [
        (r#"roofs: ["gabeld"]"#, "unknown roof \"gabeld\"; did you mean \"gabled\""),
        ("roofs: []", "`styles.mine.roofs` needs at least one"),
        (r##"accents: ["#12345"]"##, "a colour such as"),
        ("accents: [(255, 0, 0)]", "three numbers from 0 to 1"),
        ("walls: [(sill: 0.9, head: 0.2)]", "`styles.mine.walls[0].head`"),
        ("balconies: 40", "for 40% write 0.4"),
        (r#"retaining: (pattern: "panels")"#, "`styles.mine.retaining.pattern` cannot be \"panels\""),
        (r#"like: "brownstone", stoop_height: 5"#, "`styles.mine.stoop_height`"),
        (r#"signs: ["bakry"]"#, "did you mean \"bakery\""),
    ] {
        let message = Config::parse("a.ron", &format!("City({})", styled(style, ""))).unwrap_err().to_string();
        assert!(message.contains(wanted), "{message}");
    }
}

#[test]
fn each_district_has_landmarks_that_rise_above_it() {
    for style in ["townhouse", "suburb", "industrial", "downtown"] {
        let mut heights: Vec<f64> = plan(&town(&format!(r#"buildings: (style: "{style}", floors: 3)"#)))
            .buildings
            .iter()
            .map(|it| it.height)
            .collect();
        heights.sort_by(|a, b| b.total_cmp(a));
        assert!(heights[0] > heights[2] + 10.0, "{style}: {:?}", &heights[..3]);
    }
}

#[test]
fn pitched_roofs_follow_wings_and_courtyards_and_never_overshoot() {
    let winged = r#"like: "suburb", plans: ["l", "u"], porches: 0, chimneys: 0, dormers: 0, landmarks: []"#;
    let courts = r#"roofs: ["hipped"], balconies: 0, shops: 0, chimneys: 0, dormers: 0, landmarks: []"#;
    for (style, district) in [(winged, ""), (courts, "flats: Whole")] {
        let world = loaded(&config(&styled(style, district)));
        let buildings = &world.plan().buildings;
        assert!(buildings.iter().filter(|it| it.footprint.rings().flatten().count() > 5).count() * 2 > buildings.len());
        let mut peaks = vec![Vec::new(); buildings.len()];
        for (_, id, at) in things(&world).into_iter().filter(|thing| thing.0 == Class::Building) {
            let building = &buildings[id as usize - 1];
            assert!(at.z < building.base + building.height + 0.01, "{}", building.id);
            peaks[id as usize - 1].extend((at.z > building.base + building.height - 0.01).then_some(at.truncate()));
        }
        for (building, peaks) in buildings.iter().zip(peaks) {
            let is_over_it = |&at: &Point| {
                [Point::X, Point::Y, Point::NEG_X, Point::NEG_Y]
                    .iter()
                    .any(|&by| building.footprint.contains(at + by * 0.05))
            };
            assert!(
                !peaks.is_empty() && peaks.iter().all(is_over_it),
                "{}: {peaks:?} {:?}",
                building.id,
                building.footprint
            );
        }
    }
}

#[test]
fn furniture_keeps_out_of_doorways_and_junctions() {
    let world = loaded(&config(&town(r#"places: [Square(at: (50, 50)), Park(at: (-50, 50))]"#)));
    let (plan, things) = (world.plan(), things(&world));
    for class in [Class::Lamp, Class::Signal, Class::Tree, Class::Vehicle, Class::Furniture] {
        let places: Vec<Point> = things.iter().filter(|it| it.0 == class).map(|it| it.2.truncate()).collect();
        assert!(places.len() > 20, "{class:?}");
        let junctions = || plan.roadways.iter().filter(|it| matches!(it.of, cityloom::city::Paved::Intersection(_)));
        for at in places {
            assert!(plan.buildings.iter().all(|it| it.door.truncate().distance(at) > 1.9), "{class:?} at {at}");
            assert!(junctions().all(|it| !it.outline.contains(at)), "{class:?} at {at}");
        }
    }
}

#[test]
fn a_flat_takes_a_platform_mesh_that_lifts_its_building_and_can_be_walked_onto() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("deck.obj"), "v 0 1 0\nv 0 1 1\nv 1 1 1\nv 1 1 0\nv 0 0 0\nf 1 2 3 4\nf 1 4 5\n")
        .unwrap();
    image::RgbImage::new(2, 2).save(folder.path().join("grass.png")).unwrap();
    let style = r#"like: "suburb", platforms: [(mesh: "deck.obj", height: 0.6), (texture: "grass.png")]"#;
    std::fs::write(folder.path().join("a.ron"), format!("City({})", styled(style, ""))).unwrap();
    let config = Config::load(folder.path().join("a.ron")).unwrap();
    let plan = CityPlan::new(&config).unwrap();
    let raised = plan.buildings.iter().filter(|building| building.base > 0.7).count();
    assert!(raised > 50 && plan.buildings.len() - raised > 50 && plan.warnings().is_empty());
    let mut world = loaded(&config);
    let own = world.scene.drawables().filter(|it| it.material.name.contains("model"));
    assert_eq!(own.map(|it| it.material.stage).collect::<BTreeSet<_>>().len(), 2);
    let start = world.start(&config);
    assert_eq!(world.unreachable_doors(&start), Vec::<usize>::new());
}

const REGIONAL_STYLES: [&str; 4] = ["mediterranean", "timbered", "brownstone", "slabs"];
const HILL: &str = "version: 2, seed: 5, countryside: (reach: 0),
    terrain: (heights: Perlin(range: (0, 130), wavelength: 800, seed: 1))";

/// A small district of each of four styles, around the origin.
fn quarters(styles: [&str; 4]) -> String {
    let district = |(style, (east, north)): (&str, (i32, i32))| {
        format!(
            r#"(name: "{east} {north}", area: Rect(center: ({east}, {north}), size: (70, 64)), streets: None, edge: Street,
            street_width: 5.5, sidewalk_width: 2, parks: 0, buildings: (style: "{style}"))"#
        )
    };
    let districts: Vec<String> =
        styles.into_iter().zip([(-35, 32), (35, 32), (35, -32), (-35, -32)]).map(district).collect();
    format!("districts: [{}]", districts.join(", "))
}

#[test]
fn a_version_1_style_that_shares_a_later_styles_name_keeps_its_plan() {
    let massing = |version: u32, name: &str, like: &str| {
        let plan = plan(&format!(
            r#"version: {version}, styles: {{"{name}": Style({like} floors: 4)}},
            districts: [(name: "town", area: Rect(center: (0, 0), size: 150), buildings: (style: "{name}"))]"#
        ));
        plan.buildings.iter().map(|it| (it.footprint.clone(), it.door, it.height)).collect::<Vec<_>>()
    };
    let usual = massing(1, "mine", "");
    assert!(usual.len() > 20);
    for name in REGIONAL_STYLES {
        assert!(massing(1, name, "") == usual, "{name}");
    }
    let namesake = massing(2, "slabs", "");
    assert!(namesake == massing(2, "mine", r#"like: "slabs","#) && namesake != massing(2, "mine", ""));
}

#[test]
fn slabs_are_long_and_lie_along_their_street_or_square_to_it() {
    let plan = plan(
        r#"districts: [(name: "town", area: Rect(center: (0, 0), size: (600, 400), rotation: 27),
        streets: Grid(spacing: 200), parks: 0, buildings: (style: "slabs"))]"#,
    );
    let (street, mut ways) = (Point::from_angle(27_f64.to_radians()), [0, 0]);
    for building in &plan.buildings {
        let [a, b, c, _] = building.footprint.outer[..] else { panic!("{} is no rectangle", building.id) };
        let (long, short) = if a.distance(b) > b.distance(c) { (b - a, c - b) } else { (c - b, b - a) };
        assert!(short.length() < 13.01, "{}", building.id);
        assert!(
            street.dot(long.normalize()).abs().min(street.perp_dot(long.normalize()).abs()) < 0.08,
            "{}",
            building.id
        );
        ways[usize::from(street.dot(long.normalize()).abs() < 0.5)] +=
            usize::from(long.length() > 3.0 * short.length());
    }
    assert!(ways[0] > 5 && ways[1] > 5, "{ways:?}");
}

#[test]
fn a_stoop_lifts_a_house_over_its_basement_but_not_a_shop() {
    for (fields, lift) in [("shops: 0", 1.45), ("shops: 0, stoop_height: 0.8", 0.8), ("shops: 1", 0.0)] {
        let plan = plan(&format!(
            r#"styles: {{"mine": Style(like: "brownstone", landmarks: [], {fields})}},
            districts: [(name: "town", area: Rect(center: (0, 0), size: 150), buildings: (style: "mine"))]"#
        ));
        assert!(plan.buildings.len() > 20);
        assert!(plan.buildings.iter().all(|it| (0.1..0.25).contains(&(it.door.z - lift))), "{fields}");
    }
}

#[test]
fn on_a_hill_each_style_keeps_within_its_height_and_its_doors_can_be_reached() {
    let config = config(&format!("{HILL}, {}", quarters(REGIONAL_STYLES)));
    let mut world = World::new(&config).unwrap();
    world.load(DVec3::Z * 50.0, Reach { view_distance: 130.0, detail_distance: 1000.0 });
    assert_eq!(world.plan().broken_rules(), Vec::<String>::new());
    let mut seen = BTreeSet::new();
    for (_, id, at) in things(&world).into_iter().filter(|thing| thing.0 == Class::Building) {
        let building = &world.plan().buildings[id as usize - 1];
        assert!(at.z < building.base + building.height + 0.01, "{}", building.id);
        seen.insert(building.style().to_string());
    }
    assert_eq!(seen, REGIONAL_STYLES.map(String::from).into());
    let start = world.start(&config);
    assert_eq!(world.unreachable_doors(&start), Vec::<usize>::new());
}

/// The middle of each window's sill. A facade has one window in each unit square of its texture coordinates.
fn sills(world: &World) -> Vec<DVec3> {
    let mut sills = Vec::new();
    for draw in world.scene.cull(&Sight::new(Frustum::everything(), DVec3::ZERO, 1e4)).draws {
        let Vertices::Standard(vertices) = draw.drawable.mesh.vertices() else { continue };
        let triangles = draw.drawable.mesh.indices().chunks(3).map(|it| [0, 1, 2].map(|i| vertices[it[i] as usize]));
        for triangle in triangles.filter(|it| draw.drawable.material.name.contains("facade") && it[0].shape[0] > 0) {
            let uvs = triangle.map(|it| Vec2::from(it.uv));
            let [low, high] = [Vec2::min, Vec2::max].map(|pick| pick(pick(uvs[0], uvs[1]), uvs[2]).as_ivec2());
            for (bay, floor) in (low.x..high.x).flat_map(|bay| (low.y..high.y).map(move |floor| (bay, floor))) {
                let sill = Vec2::new(bay as f32 + 0.5, floor as f32 + f32::from(triangle[0].shape[1]) / 255.0);
                let [a, b, c] = uvs.map(|uv| uv - sill);
                let weights = [b.perp_dot(c), c.perp_dot(a), a.perp_dot(b)].map(|it| it / (b - a).perp_dot(c - a));
                if weights.iter().all(|&weight| weight >= 0.0) {
                    let at: Vec3 = (0..3).map(|i| Vec3::from(triangle[i].position) * weights[i]).sum();
                    sills.push(draw.to_world.transform_point3(at.into()));
                }
            }
        }
    }
    sills
}

#[test]
fn no_window_is_sunk_into_the_steps_beside_it() {
    const LANDING_M: f64 = 8.0;
    let mut world =
        World::new(&config(&format!("{HILL}, {}", quarters(["townhouse", "timbered", "townhouse", "mediterranean"]))))
            .unwrap();
    world.load(DVec3::Z * 50.0, Reach { view_distance: 130.0, detail_distance: 1000.0 });
    let (sills, mut near_the_ground) = (sills(&world), 0);
    for steps in world.plan().streets.iter().filter(|street| street.class == StreetClass::Steps) {
        let ends = [steps.points[0], steps.points[steps.points.len() - 1]].map(DVec3::truncate);
        for (piece, sill) in steps.points.windows(2).flat_map(|piece| sills.iter().map(move |sill| (piece, sill))) {
            let (along, off) = ((piece[1] - piece[0]).truncate(), (*sill - piece[0]).truncate());
            let share = off.dot(along) / along.length_squared();
            let is_beside = (0.0..1.0).contains(&share) && off.distance(along * share) < steps.width / 2.0 + 2.4;
            if is_beside && ends.iter().all(|end| end.distance(sill.truncate()) > LANDING_M) {
                let clearance = sill.z - piece[0].lerp(piece[1], share).z;
                assert!(clearance > -0.2, "{sill} by {}", steps.id);
                near_the_ground += usize::from(clearance < 2.5);
            }
        }
    }
    assert!(near_the_ground > 5, "{near_the_ground}");
}

#[test]
fn an_export_bakes_timbers_in_their_own_paint() {
    let styles = r##"styles: {
        "framed": Style(like: "timbered", walls: [(pattern: "crossed timbers", colors: ["#FFFFFF"], paints: ["#A00"])]),
        "precast": Style(like: "slabs", walls: [(pattern: "panels", colors: ["#CCCCCC"])]),
    }"##;
    let districts = quarters(["mediterranean", "framed", "brownstone", "precast"]);
    let world = World::new(&config(&format!("version: 2, countryside: (reach: 0), {styles}, {districts}"))).unwrap();
    let mut options = Options::default();
    (options.layers, options.margin) = (vec![Layer::Buildings], 0.0);
    let (assembly, mut materials) = (Assembly::new(&world, &options), Vec::new());
    assembly.visit(|part, _| materials.extend(part.mesh.iter().flat_map(|mesh| mesh.iter()).map(|it| &it.material)));
    let picture = |name: &str| {
        let material = materials.iter().find(|it| it.name == name).unwrap_or_else(|| panic!("no {name}"));
        image::load_from_memory(&material.albedo.as_ref().unwrap().bytes).unwrap().into_rgb8()
    };
    let share = |name: &str, is_wanted: fn([u8; 3]) -> bool| {
        let picture = picture(name);
        picture.pixels().filter(|texel| is_wanted(texel.0)).count() as f64
            / f64::from(picture.width() * picture.height())
    };
    let timbers = share("facade-crossed timbers", |[red, green, _]| red > 110 && green < 60);
    let plaster = share("facade-crossed timbers", |texel| texel.iter().all(|&part| part > 200));
    assert!(timbers > 0.2 && plaster > 0.15, "{timbers} {plaster}");
    for name in ["facade-panels", "pantiles"] {
        assert!((0.01..0.7).contains(&share(name, |[_, green, _]| green < 165)), "{name} has no joints");
    }
}
