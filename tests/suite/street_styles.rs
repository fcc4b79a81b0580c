//! A style's `streets`, and streets drawn by hand, as they come out in an export.

use crate::support::config;
use cityloom::Config;
use cityloom::export::{Assembly, Layer, Options};
use cityloom::geom::Point;
use cityloom::glam::{DVec3, Vec2, Vec3};
use cityloom::world::World;

/// East, north and up.
fn z_up(at: DVec3) -> DVec3 {
    DVec3::new(at.x, -at.z, at.y)
}

/// A triangle of ground that faces up.
struct Face {
    /// `road`, `sidewalk`, `marking` and so on.
    class: String,
    pattern: String,
    corners: [DVec3; 3],
    uvs: [Point; 3],
    colour: [u8; 4],
}

impl Face {
    /// The share that each corner has in a point.
    fn weights(&self, point: Point) -> [f64; 3] {
        let [a, b, c] = self.corners.map(|corner| corner.truncate() - point);
        [b.perp_dot(c), c.perp_dot(a), a.perp_dot(b)].map(|area| area / (b - a).perp_dot(c - a))
    }

    fn uv(&self, point: Point) -> Point {
        self.weights(point).iter().zip(self.uvs).map(|(weight, uv)| uv * *weight).sum()
    }

    fn height(&self, point: Point) -> f64 {
        self.weights(point).iter().zip(self.corners).map(|(weight, corner)| corner.z * weight).sum()
    }
}

struct Prop {
    kind: String,
    at: Point,
    heading: Point,
    vertices: Vec<DVec3>,
    letters: usize,
}

struct Town {
    world: World,
    faces: Vec<Face>,
    props: Vec<Prop>,
}

impl Town {
    fn new(fields: &str) -> Self {
        let (world, mut options) = (World::new(&config(fields)).unwrap(), Options::default());
        (options.layers, options.margin) = (vec![Layer::Roads, Layer::Furniture], 0.0);
        let (mut faces, mut props) = (Vec::new(), Vec::new());
        Assembly::new(&world, &options).visit(|part, to_world| {
            let Some(mesh) = &part.mesh else { return };
            let place = |position: [f32; 3]| z_up(to_world.transform_point3(Vec3::from(position).into()));
            let kind = part.name.split('-').next().unwrap().to_string();
            if !["road", "sidewalk", "marking", "ground", "fence"].contains(&kind.as_str()) {
                let vertices = mesh.iter().flat_map(|it| &it.corners).map(|it| place(it.position)).collect();
                let (at, ahead) = (place([0.0; 3]).truncate(), place([1.0, 0.0, 0.0]).truncate());
                let lettering = mesh.iter().filter(|it| it.material.name.starts_with("sign-letters"));
                let letters = lettering.map(|it| it.indices.len() / 6).sum();
                return props.push(Prop { kind, at, heading: (ahead - at).normalize(), vertices, letters });
            }
            for primitive in mesh.iter() {
                let triangles =
                    primitive.indices.chunks(3).map(|it| [0, 1, 2].map(|i| primitive.corners[it[i] as usize]));
                faces.extend(triangles.filter(|it| it[0].normal[1] > 0.9).map(|triangle| Face {
                    class: kind.clone(),
                    pattern: primitive.material.name.clone(),
                    corners: triangle.map(|it| place(it.position)),
                    uvs: triangle.map(|it| Vec2::from(it.uv).as_dvec2()),
                    colour: triangle[0].colour,
                }));
            }
        });
        Self { world, faces, props }
    }

    fn paving_at(&self, point: Point) -> impl Iterator<Item = &Face> {
        let is_near = move |face: &&Face| {
            face.corners.iter().any(|it| it.x <= point.x) && face.corners.iter().any(|it| it.x >= point.x)
        };
        let holds = move |face: &&Face| face.weights(point).iter().all(|&weight| weight >= 0.0);
        self.faces.iter().filter(is_near).filter(holds).filter(|it| it.class == "road" || it.class == "sidewalk")
    }

    fn paving(&self, point: impl Into<Point>) -> &Face {
        let point = point.into();
        self.paving_at(point).next().unwrap_or_else(|| panic!("nothing is paved at {point}"))
    }

    fn all(&self, kinds: &[&str]) -> Vec<&Prop> {
        self.props.iter().filter(|prop| kinds.contains(&prop.kind.as_str())).collect()
    }

    /// Yellow lines and red cycle lanes.
    fn coloured_paint(&self) -> impl Iterator<Item = &Face> {
        self.faces.iter().filter(|it| it.class == "marking" && it.colour[0] / 2 > it.colour[2])
    }
}

const CARS: [&str; 6] = ["citycar", "hatchback", "saloon", "estate", "suv", "van"];
const SIGNALS: [&str; 2] = ["redsignal", "greensignal"];

/// 160 m square, with a crossing in its middle.
fn district(name: &str, east: i32, fields: &str) -> String {
    format!(
        r#"(name: "{name}", area: Rect(center: ({east}, 0), size: (160, 160)), streets: Grid(spacing: 80), {fields})"#
    )
}

#[test]
fn slabs_follow_their_street_in_both_versions() {
    for version in [1, 2] {
        let town = Town::new(&format!(
            r#"version: {version}, districts: [(name: "a", area: Rect(center: (0, 0), size: (160, 120), rotation: 25),
            streets: Grid(spacing: (60, 80)), buildings: (style: "downtown"))]"#
        ));
        for street in &town.world.plan().streets {
            let [from, to] = [street.points[0], street.points[street.points.len() - 1]].map(DVec3::truncate);
            let way = (to - from).normalize();
            for side in [-1.0, 1.0] {
                let point = from.midpoint(to) + way.perp() * side * (street.width / 2.0 + 1.3);
                let face = town.paving(point);
                let step = face.uv(point + way) - face.uv(point);
                assert_eq!(face.pattern, "slabs");
                assert!(step.y.abs() < 0.002 && (step.x.abs() - 0.25).abs() < 0.02, "{} runs {step}", street.id);
            }
        }
    }
}

#[test]
fn setts_go_round_bends_and_across_cells_with_no_seam_or_gap() {
    let town = Town::new(
        r#"districts: [(name: "a", area: Rect(center: (0, 0), size: (200, 120)), streets: None, buildings: (style: "timbered"),
        extra_streets: [(width: 6, points: [(-100, -20), (-50, -20), (-20, -5), (10, 15), (45, 20), (100, 5)])])],
        version: 2, countryside: (reach: 0)"#,
    );
    let street = town.world.plan().streets.iter().find(|street| street.width == 6.0).unwrap();
    for left in [-1.9, 1.1, 4.1] {
        let mut walk: Vec<Point> = Vec::new();
        for pair in street.points.windows(2) {
            let (from, to) = (pair[0].truncate(), pair[1].truncate());
            let (aside, count) = ((to - from).normalize().perp() * left, (from.distance(to) / 0.5).ceil());
            walk.extend((0..count as u32).map(|i| from.lerp(to, (f64::from(i) + 0.5) / count) + aside));
        }
        walk.retain(|point| point.x.abs() < 80.0);
        let mut joins = 0;
        for pair in walk.windows(2).filter(|pair| pair[0].distance(pair[1]) < 2.5) {
            let (before, way) = (town.paving(pair[0]), pair[1] - pair[0]);
            let mut steps = (1..=250).map(|i| pair[0] + way * f64::from(i) / 250.0);
            let Some(past_edge) = steps.find(|&point| before.weights(point).iter().any(|&weight| weight < 0.0)) else {
                continue;
            };
            let after = town.paving(past_edge);
            if before.class == after.class && before.colour == after.colour {
                // One repeat is 2 m, so this is 2 cm.
                let slip = before.uv(past_edge) - after.uv(past_edge);
                assert!((slip - slip.round()).length() < 0.01, "the pattern slips by {slip} at {past_edge}");
                joins += 1;
            }
        }
        assert!(joins > 4, "{joins}");
    }
}

#[test]
fn where_styles_meet_each_keeps_its_sidewalk_and_paint_stays_downtown() {
    let town = Town::new(&format!(
        "districts: [{}, {}]",
        district("city", -80, r#"avenue_width: 14, buildings: (style: "downtown")"#),
        district("port", 80, r#"avenue_width: 14, buildings: (style: "mediterranean")"#),
    ));
    let patterns = [-8.5, 2.0, 8.5].map(|east| town.paving((east, 40.3)).pattern.as_str());
    assert_eq!(patterns, ["slabs", "asphalt", "flags"]);
    assert_eq!(town.paving((40.3, 3.0)).pattern, "setts");
    assert!(town.coloured_paint().count() > 0 && town.coloured_paint().all(|it| it.corners[0].x < 8.0));
    let is_west = |kinds: &[&str]| town.all(kinds).iter().map(|it| it.at.x < 20.0).collect::<Vec<_>>();
    assert!(is_west(&SIGNALS).contains(&true) && !is_west(&SIGNALS).contains(&false));
    assert!(town.all(&["lamp"]).iter().all(|it| it.at.x < 0.0) && town.all(&["crook"]).iter().all(|it| it.at.x > 0.0));
    assert!(is_west(&["palm"]).contains(&false));

    // Every point of every roadway is paved once.
    for roadway in &town.world.plan().roadways {
        let bounds = roadway.outline.bounds();
        let spots = (1..12).map(|i| (Point::new(0.7549, 0.5698) * f64::from(i)).fract());
        for point in
            spots.map(|it| bounds.min + (bounds.max - bounds.min) * it).filter(|&it| roadway.outline.contains(it))
        {
            // Patches lie 2 mm above it.
            let layers = town.paving_at(point).filter(|it| it.pattern == "asphalt" && it.height(point) < 0.001).count();
            assert!(layers <= 1 && town.paving_at(point).next().is_some(), "{layers} layers at {point}");
        }
    }
}

#[test]
fn a_derived_style_changes_only_what_it_names() {
    let town = |streets: &str| {
        let own = district("a", 0, r#"buildings: (style: "own")"#);
        Town::new(&format!(r#"styles: {{"own": Style(like: "suburb", streets: ({streets}))}}, districts: [{own}]"#))
    };
    let usual = town("");
    let own = town(r#"avenue: (pattern: "pavers"), lamp: "globe", lamp_spacing: 17, trees: ["cypress"], parking: 0"#);
    assert_eq!([&usual, &own].map(|it| it.paving((40.3, 4.0)).pattern.as_str()), ["asphalt", "pavers"]);
    assert_eq!([&usual, &own].map(|it| it.paving((40.3, 9.5)).pattern.as_str()), ["concrete"; 2]);
    assert!(own.all(&["lamp"]).is_empty() && 2 * own.all(&["globe"]).len() > 3 * usual.all(&["lamp"]).len());
    assert!(usual.all(&["cypress"]).is_empty() && own.all(&["cypress"]).len() > 20);
    assert!(own.all(&CARS).iter().all(|car| own.paving_at(car.at).next().is_none()));
    assert!(usual.coloured_paint().next().is_none() && usual.all(&SIGNALS).is_empty());
}

#[test]
fn streets_by_hand_are_signed_and_furnished_for_their_use() {
    let town = Town::new(
        r#"version: 2, countryside: (reach: 0), districts: [(
            name: "a", area: Rect(center: (0, 0), size: (240, 200)), streets: None, buildings: (style: "downtown"),
            extra_streets: [
                (name: "Long Row", kind: Street, width: 9, one_way: true, points: [(120, 50), (-120, 50)]),
                (kind: Avenue, width: 12, points: [(-120, -40), (120, -40)]),
                (kind: Avenue, width: 12, points: [(40, -100), (40, 50)]),
                (kind: Pedestrian, width: 5, points: [(-50, -40), (-50, 50)]),
            ],
            places: [Roundabout(at: (40, -40))],
        )]"#,
    );
    let is_in_row = |at: Point| (at.y - 50.0).abs() < 4.5 && at.x.abs() < 105.0;
    let parked: Vec<&Prop> = town.all(&CARS).into_iter().filter(|car| is_in_row(car.at)).collect();
    assert!(parked.iter().any(|car| car.at.y < 50.0) && parked.iter().any(|car| car.at.y > 50.0));
    assert!(parked.iter().all(|car| car.heading.x < -0.99));
    assert!(town.all(&["noentrysign"]).iter().any(|sign| sign.at.x < -95.0));
    assert!(town.all(&["onewaysign"]).iter().any(|sign| sign.at.x > 95.0));
    // Each name post holds plates with letters, beside a junction.
    let (posts, plates) = (town.all(&["namepost"]), town.all(&["signal"]));
    assert!(posts.len() >= 8 && plates.iter().map(|it| it.letters).sum::<usize>() > 14 * posts.len());
    assert!(
        plates
            .iter()
            .flat_map(|it| &it.vertices)
            .all(|it| posts.iter().any(|post| post.at.distance(it.truncate()) < 0.9))
    );

    let in_walk = |kinds: &[&str]| {
        town.all(kinds).iter().filter(|it| (it.at.x + 50.0).abs() < 4.0 && (-34.0..45.0).contains(&it.at.y)).count()
    };
    assert!(in_walk(&["bollard"]) >= 6 && in_walk(&["lantern"]) >= 3 && in_walk(&["bench", "planter"]) >= 6);
    assert_eq!(in_walk(&CARS), 0);
    for point in [-53.3, -50.3, -46.7].map(|east| Point::new(east, 3.1)) {
        assert!(
            town.paving_at(point).all(|face| face.class == "sidewalk" && (0.14..0.18).contains(&face.height(point)))
        );
        assert!(town.paving_at(point).any(|face| face.pattern == "pavers"));
    }

    let controls = town.all(&["redsignal", "greensignal", "stopsign"]);
    assert!(!controls.is_empty() && controls.iter().all(|it| it.at.distance(Point::new(40.0, -40.0)) > 35.0));
}

#[test]
fn paint_signals_and_parked_cars_keep_to_the_side_and_follow_the_seed() {
    let town = |fields: &str| {
        Town::new(&format!(
            "{fields}, districts: [{}]",
            district("a", 0, r#"avenue_width: 14, buildings: (style: "downtown")"#)
        ))
    };
    let towns = [town("seed: 1"), town("seed: 2, traffic: (side: Left)")];
    for (town, left) in towns.iter().zip([-1.0, 1.0]) {
        let is_on_west_arm = |at: Point| (-70.0..-9.0).contains(&at.x) && at.y.abs() < 8.0;
        let cars: Vec<&Prop> = town.all(&CARS).into_iter().filter(|car| is_on_west_arm(car.at)).collect();
        assert!(!cars.is_empty() && cars.iter().all(|car| car.heading.x * car.at.y * left > 5.0));
        let masts: Vec<Point> =
            town.all(&["signalmast"]).iter().map(|it| it.at).filter(|&at| is_on_west_arm(at)).collect();
        assert!(masts.len() == 1 && masts[0].y * left > 7.0);
        let is_stop_line =
            |face: &&Face| face.class == "marking" && face.corners.iter().all(|it| (-15.8..-15.2).contains(&it.x));
        let stop_line: Vec<&Face> =
            town.faces.iter().filter(is_stop_line).filter(|it| it.corners[0].y.abs() < 8.0).collect();
        assert!(!stop_line.is_empty() && stop_line.iter().flat_map(|it| it.corners).all(|it| it.y * left > 0.0));
    }
    let parked =
        |town: &Town| town.all(&CARS).iter().map(|car| car.at.round().as_ivec2().to_array()).collect::<Vec<_>>();
    assert_ne!(parked(&towns[0]), parked(&town("seed: 2")));
}

#[test]
fn parked_cars_stand_on_a_steep_street_with_both_axles() {
    let town = Town::new(&format!(
        r#"version: 2, max_grade: 0.2, countryside: (reach: 0),
        terrain: (heights: Shape(of: Flat(height: 0), area: Rect(center: (650, 0), size: (1000, 3000)), height: 34, margin: 300)),
        districts: [{}]"#,
        district("a", 0, r#"buildings: (style: "brownstone")"#),
    ));
    let mut steepest: f64 = 0.0;
    for car in town.all(&CARS).into_iter().filter(|car| car.heading.x.abs() > 0.9).take(25) {
        let axles = [-1.3, 1.3].map(|ahead| car.at + car.heading * ahead);
        let roads = axles.map(|axle| town.paving(axle));
        for (axle, road) in axles.iter().zip(roads) {
            let wheels = car.vertices.iter().filter(|it| (it.truncate() - *axle).dot(car.heading).abs() < 0.6);
            let gap = wheels.map(|it| it.z - road.height(it.truncate())).fold(f64::MAX, f64::min);
            assert!(gap.abs() < 0.07, "a wheel is {gap} m off the road at {axle}");
        }
        steepest = steepest.max((roads[0].height(axles[0]) - roads[1].height(axles[1])).abs() / 2.6);
    }
    assert!(steepest > 0.12, "{steepest}");
}

#[test]
fn a_wrong_field_of_streets_is_named() {
    for (streets, complaint) in [
        (r#"lamp: "gas""#, "lantern"),
        ("trees: []", "streets.trees"),
        ("parking: 1.5", "streets.parking"),
        ("lamp_spacing: 0", "streets.lamp_spacing"),
        (r#"road: (pattern: "braced timbers")"#, "streets.road.pattern"),
    ] {
        let text = format!(r#"City(styles: {{"own": Style(streets: ({streets}))}})"#);
        let error = Config::parse("test.ron", &text).unwrap_err().to_string();
        assert!(error.contains(complaint) && error.contains("test.ron:1:"), "{error}");
    }
}
