//! OpenDRIVE, read back by the standard's own formulas.

use crate::support::{config, roads};
use cityloom::export::{Assembly, Layer, Options, write_opendrive};
use cityloom::geom::Point;
use cityloom::glam::{DVec3, Vec3};
use cityloom::roads::Roads;
use cityloom::world::World;
use roxmltree::{Document, Node};
use std::collections::{BTreeMap, BTreeSet};

fn text_of(roads: &Roads) -> String {
    let mut bytes = Vec::new();
    write_opendrive(roads, &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

fn all<'a>(node: Node<'a, 'a>, tag: &'static str) -> impl Iterator<Item = Node<'a, 'a>> {
    node.descendants().filter(move |it| it.has_tag_name(tag))
}

fn number(node: Node, name: &str) -> f64 {
    node.attribute(name).map_or(0.0, |it| it.parse().unwrap())
}

fn cubic(node: Node, x: f64) -> f64 {
    ["d", "c", "b", "a"].iter().fold(0.0, |sum, name| sum * x + number(node, name))
}

fn lane<'a>(road: Node<'a, 'a>, id: f64) -> Node<'a, 'a> {
    all(road, "lane").find(|it| number(*it, "id") == id).unwrap()
}

/// A point that is a share of the way across a lane, with the height that a reader of `shape` finds, and without.
fn point(road: Node, id: f64, s: f64, share: f64) -> (DVec3, f64) {
    let last = |tag: &'static str| all(road, tag).take_while(|it| number(*it, "s") <= s).last().unwrap();
    let width = |i: f64| cubic(all(lane(road, i * id.signum()), "width").next().unwrap(), s);
    let inner: f64 = (1..id.abs() as u32).map(|i| width(i.into())).sum();
    let t = cubic(last("laneOffset"), s) + id.signum() * (inner + share * width(id.abs()));
    let (geometry, elevation) = (last("geometry"), last("elevation"));
    let (along, curvature) = (s - number(geometry, "s"), number(geometry.first_element_child().unwrap(), "curvature"));
    let half_turn = curvature * along / 2.0;
    let chord = if curvature == 0.0 { along } else { 2.0 * half_turn.sin() / curvature };
    let way = |turned: f64| Point::from_angle(number(geometry, "hdg") + turned);
    let at = Point::new(number(geometry, "x"), number(geometry, "y"))
        + way(half_turn) * chord
        + way(2.0 * half_turn).perp() * t;
    let level = cubic(elevation, s - number(elevation, "s"));
    let cuts: Vec<Node> = all(road, "shape").collect();
    let shapes: Vec<Node> = cuts
        .chunk_by(|a, b| a.attribute("s") == b.attribute("s"))
        .map(|cut| *cut.iter().rfind(|it| number(**it, "t") <= t).unwrap_or(&cut[0]))
        .collect();
    let rise = shapes.windows(2).find(|pair| number(pair[1], "s") >= s - 1e-4).map_or(0.0, |pair| {
        let [from, to] = [pair[0], pair[1]].map(|it| Point::new(number(it, "s"), cubic(it, t - number(it, "t"))));
        from.lerp(to, (s - from.x) / (to.x - from.x)).y
    });
    (at.extend(level + rise), level)
}

#[test]
fn lanes_meet_and_every_reference_resolves() {
    for side in ["Right", "Left"] {
        let text = text_of(&roads(&format!(
            r#"version: 2, origin: (lat: 48.85, lon: 2.35), traffic: (side: {side}), terrain: (heights: Perlin(range: (0, 20))),
            districts: [(name: "a", area: Rect(center: (0, 0), size: 300), streets: Organic, avenue_width: 18,
            buildings: (style: "downtown"), extra_streets: [(name: "<Q&A>\u{{1}} \"旧\"", kind: Avenue, points: [(-150, 20), (150, 0)])])]"#
        )));
        let document = Document::parse(&text).unwrap();
        let root = document.root_element();
        let ids = |tag: &'static str| {
            root.children().filter(move |it| it.has_tag_name(tag)).map(|it| (it.attribute("id").unwrap(), it))
        };
        let (by_id, junctions): (BTreeMap<_, _>, BTreeMap<_, _>) = (ids("road").collect(), ids("junction").collect());
        assert!(
            by_id.len() == ids("road").count()
                && by_id.keys().all(|id| id.parse::<u32>().is_ok() && !junctions.contains_key(id))
        );
        assert!(by_id.values().any(|road| road.attribute("name") == Some("<Q&A>  \"旧\"")));
        assert!(
            all(root, "geoReference").next().unwrap().text().unwrap().contains("+proj=tmerc +lat_0=48.85 +lon_0=2.35")
        );

        let mut kinds = BTreeSet::new();
        for connection in all(root, "connection") {
            let (road, own) =
                (by_id[connection.attribute("connectingRoad").unwrap()], if side == "Right" { -1.0 } else { 1.0 });
            for (tag, s) in [("predecessor", 0.0), ("successor", number(road, "length"))] {
                let [link, lane_link] = all(road, tag).collect::<Vec<_>>()[..] else { panic!() };
                let (street, id) = (by_id[link.attribute("elementId").unwrap()], number(lane_link, "id"));
                let is_at_end = link.attribute("contactPoint") == Some("end");
                let back = all(street, if is_at_end { "successor" } else { "predecessor" }).next().unwrap();
                assert_eq!(back.attribute("elementId"), road.attribute("junction"));
                assert_eq!(lane(street, id).attribute("type"), lane(road, own).attribute("type"));
                assert_eq!(id * own > 0.0, is_at_end == (tag == "predecessor"));
                for share in [0.0, 1.0] {
                    let ours = point(road, own, s, share);
                    let theirs = point(street, id, if is_at_end { number(street, "length") } else { 0.0 }, share);
                    assert!(
                        ours.0.truncate().distance(theirs.0.truncate()) < 0.002 && (ours.1 - theirs.1).abs() < 0.002
                    );
                }
            }
            kinds.insert(lane(road, own).attribute("type").unwrap());
        }
        assert_eq!(Vec::from_iter(kinds), ["biking", "driving", "sidewalk"]);
        let lights =
            all(root, "signal").filter(|it| it.attribute("dynamic") == Some("yes")).map(|it| it.attribute("id"));
        let controlled: BTreeSet<_> = all(root, "control").map(|it| it.attribute("signalId")).collect();
        assert!(controlled.len() >= 8 && controlled == lights.collect());
        assert!(all(root, "object").count() > 20 && all(root, "priority").count() > 20);
    }
}

#[test]
fn driving_lanes_lie_on_the_exported_roads() {
    for version in [1, 2] {
        let world = World::new(&config(&format!(
            r#"version: {version}, terrain: (heights: Perlin(range: (0, 40), wavelength: 400)),
            districts: [(name: "a", area: Rect(center: (0, 0), size: 220), streets: Organic(spacing: (50, 80)))]"#
        )))
        .unwrap();
        let (mut options, mut faces) = (Options::default(), Vec::new());
        (options.layers, options.margin) = (vec![Layer::Roads], 0.0);
        Assembly::new(&world, &options).visit(|part, to_world| {
            for primitive in part.mesh.iter().filter(|_| part.name.starts_with("road-")).flat_map(|mesh| mesh.iter()) {
                let corner =
                    |i: u32| to_world.transform_point3(Vec3::from(primitive.corners[i as usize].position).into());
                faces.extend(
                    primitive
                        .indices
                        .chunks(3)
                        .map(|it| [0, 1, 2].map(|i| corner(it[i])).map(|it| DVec3::new(it.x, -it.z, it.y))),
                );
            }
        });
        let gap = |at: DVec3, face: &[DVec3; 3]| {
            let [a, b, c] = face.map(|corner| (corner - at).truncate());
            let weights = DVec3::new(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b)) / (b - a).perp_dot(c - a);
            (weights.min_element() > -0.01).then(|| weights.dot(face.map(|corner| corner.z).into()) - at.z)
        };
        let text = text_of(world.roads());
        let (document, mut count) = (Document::parse(&text).unwrap(), 0);
        for road in all(document.root(), "road") {
            for id in all(road, "lane").filter(|it| it.attribute("type") == Some("driving")).map(|it| number(it, "id"))
            {
                for at in [0.2, 0.5, 0.8].map(|share| point(road, id, share * number(road, "length"), 0.5).0) {
                    assert!(
                        faces.iter().filter_map(|face| gap(at, face)).any(|gap| gap.abs() < 0.05),
                        "{at} is off the road"
                    );
                    count += 1;
                }
            }
        }
        assert!(count > 300, "{count}");
    }
}
