//! The colours that an export shows in other programs.

use crate::support::config;
use cityloom::export::{Assembly, Corner, Layer, Options, Part, Picture, Primitive};
use cityloom::geom::Bounds;
use cityloom::glam::{Vec2, Vec3};
use cityloom::world::World;

fn assembly(world: &World, change: impl FnOnce(&mut Options)) -> Assembly {
    let mut options = Options::default();
    change(&mut options);
    Assembly::new(world, &options)
}

/// Those of the parts whose names start so.
fn primitives<'a>(assembly: &'a Assembly, start: &str) -> Vec<&'a Primitive> {
    let mut found = Vec::new();
    assembly.visit(|part: &Part, _| {
        if part.name.starts_with(start) {
            found.extend(part.mesh.iter().flat_map(|mesh| mesh.iter()));
        }
    });
    found
}

fn texels(picture: &Picture) -> image::RgbImage {
    image::load_from_memory(&picture.bytes).unwrap().into_rgb8()
}

fn colour(corner: &Corner) -> Vec3 {
    Vec3::from_slice(&corner.colour.map(f32::from)) / 255.0
}

#[test]
fn signals_glow_in_their_colours_and_offices_in_runs() {
    let downtown = r#"version: 2, countryside: (reach: 0), districts: [(name: "a", area: Rect(center: (0, 0), size: 200),
        streets: Grid(spacing: 90), street_width: 14, buildings: (style: "downtown", floors: (8, 20)))]"#;
    let world = World::new(&config(downtown)).unwrap();
    let assembly = assembly(&world, |options| options.layers = vec![Layer::Buildings, Layer::Furniture]);
    for (name, channel) in [("redsignal-", 0), ("greensignal-", 1)] {
        let lens = primitives(&assembly, name)[0];
        let map = texels(lens.material.emissive.as_ref().unwrap());
        let at = Vec2::from(lens.corners[0].uv) * Vec2::new(map.width() as f32, map.height() as f32);
        let glow = map[(at.x as u32, at.y as u32)].0;
        assert!(glow[channel] > 200 && glow[1 - channel] < 100, "{name} glows {glow:?}");
    }

    // The dark stretches of a storey, in bays. Those of a chequerboard are short.
    let longest_dark = |picture: &Picture| {
        let map = texels(picture);
        let is_lit = Vec::from_iter((0..map.width()).map(|x| map[(x, map.height() / 2)][0] > 50));
        let dark = is_lit.split(|&it| it).map(<[bool]>::len).max().unwrap();
        if is_lit.contains(&true) { dark / map.height() as usize } else { 0 }
    };
    let walls = primitives(&assembly, "building-").into_iter().filter(|it| it.material.name.starts_with("facade"));
    assert!(walls.filter_map(|it| it.material.emissive.as_deref()).any(|map| longest_dark(map) >= 6));
}

#[test]
fn a_streets_name_is_a_quad_for_each_letter_with_ink_in_it() {
    let town = r#"version: 2, countryside: (reach: 0),
        districts: [(name: "a", area: Rect(center: (0, 0), size: 140), streets: Grid(spacing: 70))]"#;
    let assembly = assembly(&World::new(&config(town)).unwrap(), |options| options.layers = vec![Layer::Roads]);
    let plates = primitives(&assembly, "signal-");
    let letters = plates.iter().find(|it| it.material.name == "sign-letters").unwrap();
    let page = image::load_from_memory(&letters.material.albedo.as_ref().unwrap().bytes).unwrap().into_rgba8();
    assert!(letters.indices.len() > 20 * 6);
    for quad in letters.indices.chunks(6) {
        let places = quad.iter().map(|&it| Vec2::from(letters.corners[it as usize].uv) * page.width() as f32);
        let [min, max] = [Vec2::min, Vec2::max].map(|pick| places.clone().reduce(pick).unwrap().round().as_uvec2());
        let ink =
            Vec::from_iter((min.y..max.y).flat_map(|y| (min.x..max.x).map(move |x| (x, y))).map(|at| page[at][3]));
        let cover = ink.iter().filter(|&&alpha| alpha > 127).count() as f64 / ink.len() as f64;
        assert!((0.02..0.5).contains(&cover), "{cover} at {min}");
    }
}

#[test]
fn the_sea_hides_its_bed_where_it_is_deep() {
    for surface in ["Blocks", "Smooth"] {
        let coast =
            format!("terrain: (heights: Perlin(range: (-30, 20), wavelength: 60), sea_level: 0, surface: {surface})");
        let world = World::new(&config(&coast)).unwrap();
        let mean_green = |layers: &[Layer], heights: std::ops::Range<f32>| {
            let region = Some(Bounds { min: [0.0; 2].into(), max: [128.0; 2].into() });
            let assembly = assembly(&world, |options| (options.layers, options.region) = (layers.into(), region));
            let corners = primitives(&assembly, "terrain-").into_iter().flat_map(|it| &it.corners);
            let greens = Vec::from_iter(corners.filter(|it| heights.contains(&it.position[1])).map(|it| colour(it).y));
            greens.iter().sum::<f32>() / greens.len() as f32
        };
        let (wet, dry) = ([Layer::Terrain, Layer::Water], [Layer::Terrain]);
        let [under_water, drained] = [&wet[..], &dry].map(|layers| mean_green(layers, -30.0..-5.0));
        assert!(under_water < 0.2 * drained, "{surface}: {under_water} and {drained}");
        assert_eq!(mean_green(&wet, 0.0..20.0), mean_green(&dry, 0.0..20.0));
    }
}

#[test]
fn merged_farmhouses_keep_their_ids_and_need_no_strong_tint() {
    let village = r##"version: 2, styles: {"red": Style(like: "townhouse", walls: [(pattern: "brick", colors: ["#8A3020"], window: (0.6, 0.6))])},
        districts: [(name: "a", area: Rect(center: (0, 0), size: 150), buildings: (style: "red"))]"##;
    let world = World::new(&config(village)).unwrap();
    let [apart, merged] = [false, true].map(|merge| {
        assembly(&world, |options| {
            (options.layers, options.margin, options.merge) = (vec![Layer::Buildings], 400.0, merge)
        })
    });
    let houses = Vec::from_iter(apart.parts.iter().filter(|part| part.name.starts_with("house-country-")));
    assert!(!houses.is_empty());
    for house in houses {
        let row = merged.features.iter().position(|it| it["id"] == house.name).unwrap();
        assert!(merged.features[row]["height"].as_f64().unwrap() > 3.0);
        let walls = primitives(&merged, "place-").into_iter().filter(|it| it.material.name == "facades");
        let corners = walls.flat_map(|it| it.corners.iter().zip(&it.features));
        let tints = Vec::from_iter(corners.filter(|it| *it.1 as usize == row).map(|it| colour(it.0)));
        // A tint stains the window frames too.
        assert!(!tints.is_empty() && tints.iter().all(|tint| tint.max_element() < 1.2 * tint.min_element()));
    }
}
