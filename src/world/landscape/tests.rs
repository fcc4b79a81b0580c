use super::*;
use crate::city::CityPlan;
use crate::config::Config;
use crate::construction::Constructor;
use crate::world::Edits;
use crate::world::earthworks::Earthworks;

#[test]
fn no_voxel_pokes_through_the_city_and_no_drop_opens_at_its_edge() {
    let text = r#"(terrain: (heights: Perlin(range: (0, 140), wavelength: 300)),
                       districts: [(name: "a", area: Rect(center: (0, 0), size: 200, rotation: 20))])"#;
    let city = Constructor::new(CityPlan::new(&Config::parse("test", text).unwrap()).unwrap().into());
    let (earthworks, ground) = (Earthworks::new(&city.plan), &city.plan.ground);
    let tiles = (0..=LAST_DETAILED_LEVEL).flat_map(|level| {
        Bounds::around(Point::ZERO, 150.0)
            .cells(f64::from(CHUNK << level))
            .map(move |cell| Tile { level, cell: cell.into() })
    });
    for tile in tiles {
        let width = tile.voxel_size().x;
        for (i, column) in Survey::new(tile, &city, &earthworks, &Edits::default()).columns.iter().enumerate() {
            let corner = tile.bounds().min + (Point::new((i % PADDED) as f64, (i / PADDED) as f64) - 1.0) * width;
            for point in (Bounds { min: corner, max: corner + width }).corners() {
                let (rise, outside) =
                    (f64::from(column.top) - ground.grade.height(point), ground.footprint[0].distance_to(point));
                assert!(rise < 0.0 || !ground.extent[0].contains(point), "through the asphalt at {point}");
                assert!(rise < crate::city::KERB_HEIGHT_M || outside > 0.0, "through the verge at {point}");
                assert!(rise > -1.05 || width > 1.0 || !(0.01..1.0).contains(&outside), "a drop of {rise} at {point}");
            }
        }
    }
}

fn surveyor(fields: &str) -> impl Fn(i32, i32) -> Survey<'static> + use<> {
    let plan = CityPlan::new(&Config::parse("test", &format!("({fields})")).unwrap()).unwrap();
    let city: &Constructor = Box::leak(Box::new(Constructor::new(plan.into())));
    let earthworks = Earthworks::new(&city.plan);
    move |x, y| Survey::new(Tile { level: 0, cell: [x, y] }, city, &earthworks, &Edits::default())
}

#[test]
fn a_chunks_border_is_what_its_neighbour_holds() {
    let survey =
        surveyor("terrain: (heights: Perlin, caves: (density: 3), rivers: (), lakes: (), biomes: (only: Forest))");
    let mut kinds = std::collections::BTreeSet::new();
    for x in -12..12 {
        let (ours, theirs) = (survey(x, 0), survey(x + 1, 0));
        for layer in ours.layers() {
            let (west, east) = (ours.fill(layer), theirs.fill(layer));
            for at in Chunk::within(IVec3::new(CHUNK - 1, -1, -1), IVec3::MAX) {
                assert_eq!(west.get(at), east.get(at - IVec3::X * CHUNK));
            }
            kinds.extend(Chunk::within(IVec3::MIN, IVec3::MAX).map(|at| west.get(at).name()));
        }
    }
    assert!(["lava", "coal", "iron", "gold", "log", "leaves"].iter().all(|kind| kinds.contains(kind)), "{kinds:?}");
}

#[test]
fn caves_never_undercut_the_city() {
    let survey =
        surveyor(r#"terrain: (caves: (density: 5)), districts: [(name: "a", area: Rect(center: (0, 0), size: 256))]"#);
    let hollow_voxels = |x: i32| {
        let tiles = (-4..4).map(|y| survey(x, y));
        let chunks = tiles.flat_map(|tile| (-3..0).map(move |layer| tile.fill(layer)));
        chunks
            .map(|chunk| {
                Chunk::within(IVec3::ZERO, IVec3::splat(CHUNK - 3)).filter(|&at| chunk.get(at) == Block::Air).count()
            })
            .sum::<usize>()
    };
    assert_eq!((-4..4).map(hollow_voxels).sum::<usize>(), 0);
    assert!((6..9).map(hollow_voxels).sum::<usize>() > 1000);
}

#[test]
fn each_biome_has_its_own_blocks_and_trees() {
    let wanted = [
        ("Plains", "grass"),
        ("Forest", "leaves"),
        ("Desert", "cactus"),
        ("Desert", "sandstone"),
        ("Mountains", "needles"),
        ("Snow", "snow"),
    ];
    for (biome, block) in wanted {
        let survey = surveyor(&format!("terrain: (heights: Flat(height: 10), biomes: (only: {biome}))"));
        let holds = |name: &str| {
            (0..12)
                .map(|x| survey(x, 0).fill(0))
                .any(|chunk| Chunk::within(IVec3::MIN, IVec3::MAX).any(|at| chunk.get(at).name() == name))
        };
        assert!(
            holds(block) && holds("cactus") == (biome == "Desert") && holds("snow") == (biome == "Snow"),
            "{biome}"
        );
    }
}

#[test]
fn grass_changes_colour_gradually_across_biomes() {
    let survey = surveyor("terrain: (biomes: (size: 400))");
    let columns: Vec<Column> = (0..150).flat_map(|x| survey(x, 9).columns[1..=CHUNK as usize].to_vec()).collect();
    let step = |pair: &[Column]| {
        pair[0].tint.0.to_be_bytes().iter().zip(pair[1].tint.0.to_be_bytes()).map(|(a, b)| a.abs_diff(b)).max()
    };
    assert!(columns.windows(2).filter(|pair| pair[0].biome != pair[1].biome).count() > 8);
    assert!(columns.windows(2).filter_map(step).max() < Some(8));
}
