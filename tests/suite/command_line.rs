//! The commands, as users run them.

use crate::support::{fail, succeed, town};
use serde_json::Value;
use tempfile::TempDir;

fn folder_with(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    files
        .iter()
        .for_each(|(name, fields)| std::fs::write(folder.path().join(name), format!("City({fields})")).unwrap());
    folder
}

fn read(folder: &TempDir, name: &str) -> String {
    std::fs::read_to_string(folder.path().join(name)).unwrap()
}

/// Mesa may print warnings before it.
fn json(output: &str) -> Value {
    serde_json::from_str(output.lines().last().unwrap()).unwrap()
}

#[test]
fn stats_counts_the_features_of_the_geojson() {
    let folder = folder_with(&[("a.ron", &town(""))]);
    succeed(folder.path(), "plan a.ron -o a.geojson --metres");
    let (plan, stats): (Value, _) = (
        serde_json::from_str(&read(&folder, "a.geojson")).unwrap(),
        json(&succeed(folder.path(), "stats a.ron --json")),
    );
    for kind in ["district", "intersection", "street", "block", "flat", "building"] {
        let features =
            plan["features"].as_array().unwrap().iter().filter(|feature| feature["properties"]["kind"] == kind);
        assert_eq!(stats[format!("{kind}s")], features.count());
    }
    assert_eq!((stats["area_km2"].as_f64(), plan["max_grade"].as_f64()), (Some(0.24), Some(0.12)));
}

#[test]
fn geojson_lands_at_the_origin() {
    let folder = folder_with(&[("a.ron", &format!("origin: (lat: 60, lon: 10), {}", town("")))]);
    succeed(folder.path(), "plan a.ron -o a.geojson");
    let plan: Value = serde_json::from_str(&read(&folder, "a.geojson")).unwrap();
    let corner = |axis: usize| plan["features"][0]["geometry"]["coordinates"][0][2][axis].as_f64().unwrap();
    // At 60° a degree is 55,800 m east and 111,412 m north.
    assert!((corner(0) - 10.0 - 300.0 / 55_800.0).abs() < 1e-7 && (corner(1) - 60.0 - 200.0 / 111_412.0).abs() < 1e-7);
}

#[test]
fn a_name_stays_text_in_every_format() {
    let folder = folder_with(&[("a.ron", &town("").replace("\"town\"", r#""</text>&\"\n旧""#)), ("empty.ron", "")]);
    for (config, format) in
        ["a", "empty"].into_iter().flat_map(|config| ["svg", "geojson", "txt", "PNG"].map(|format| (config, format)))
    {
        succeed(folder.path(), &format!("plan {config}.ron -o {config}.{format}"));
    }
    assert!(read(&folder, "a.svg").contains("&lt;/text&gt;&amp;\" 旧</text>"));
    assert_eq!(
        serde_json::from_str::<Value>(&read(&folder, "a.geojson")).unwrap()["features"][0]["properties"]["name"],
        "</text>&\"\n旧"
    );
    succeed(folder.path(), "check a.ron --against a.txt");
    assert!(image::open(folder.path().join("a.PNG")).unwrap().width() >= 1400);
}

#[test]
fn check_against_lists_what_differs_from_the_snapshot() {
    let folder =
        folder_with(&[("a.ron", &town("parks: 0")), ("b.ron", &town("parks: 0, places: [Park(at: (150, 150))]"))]);
    succeed(folder.path(), "plan a.ron -o plan.txt");
    std::fs::write(
        folder.path().join("windows.txt"),
        format!("\u{feff}{}", read(&folder, "plan.txt").replace('\n', "\r\n")),
    )
    .unwrap();
    succeed(folder.path(), "check a.ron --against windows.txt");
    let (status, message) = fail(folder.path(), "check b.ron --against plan.txt");
    let wanted = [
        "~ block-town-150e148n",
        "buildings 16 to 0 on 1 block",
        "flats 16 to 0 on 1 block",
        "outline, flats or buildings changed on 1 block",
        "use built to park on 1 block",
    ];
    assert_eq!((status, message.lines().skip(1).collect::<Vec<_>>()), (1, wanted.to_vec()));
    assert!(fail(folder.path(), "check a.ron --against a.ron").1.contains("a.ron: this is not a plan snapshot"));
}

#[test]
fn diff_lists_and_draws_what_changed() {
    let folder =
        folder_with(&[("a.ron", &town("parks: 0")), ("b.ron", &town("parks: 0, places: [Park(at: (150, 150))]"))]);
    let diff = json(&succeed(folder.path(), "diff a.ron b.ron --json -o d.svg"));
    assert_eq!(
        (&diff["changed"], &diff["added"]),
        (&serde_json::json!(["block-town-150e148n"]), &serde_json::json!([]))
    );
    assert!(read(&folder, "d.svg").contains(&format!("id={}", diff["removed"][0])));
}

#[test]
fn elevation_takes_negative_points_and_the_seed() {
    let plateau = "terrain: (heights: Shape(of: Flat(height: 2), area: Rect(center: (-100, -50), size: 20), height: 12, margin: 40))";
    let folder = folder_with(&[("a.ron", plateau), ("hills.ron", "terrain: (heights: Perlin)")]);
    assert_eq!(succeed(folder.path(), "elevation a.ron -100,-50 -70,-50 0,0 --threads 1"), "12\n7\n2\n");
    assert_ne!(
        succeed(folder.path(), "elevation hills.ron 5,5 --seed 1"),
        succeed(folder.path(), "elevation hills.ron 5,5 --seed 2")
    );
}

#[test]
fn a_file_wins_over_a_preset_of_its_name() {
    assert_eq!(json(&succeed(folder_with(&[("harbor", "")]).path(), "stats --json"))["districts"], 0);
}

#[test]
fn bad_input_is_status_1_and_bad_usage_status_2() {
    let folder = folder_with(&[("bad.ron", "\nseed: x")]);
    let cases = [
        ("stats bad.ron", 1, "bad.ron:2:7"),
        ("stats gone.ron", 1, "cannot read gone.ron"),
        ("stats harbour", 1, "did you mean `harbor`"),
        ("plan classic -o plan.pdf", 1, "plan.pdf: the name must end in .svg"),
        ("plan classic -o no/plan.svg", 1, "cannot write no/plan.svg"),
        ("stats --threads 0", 2, "--threads"),
        ("stat", 2, "stats"),
    ];
    for (arguments, wanted_status, wanted) in cases {
        let (status, message) = fail(folder.path(), arguments);
        assert!(status == wanted_status && message.contains(wanted), "`{arguments}` gave {status}: {message}");
    }
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn new_writes_a_config_that_works_and_never_overwrites() {
    let folder = folder_with(&[]);
    succeed(folder.path(), "new a.ron");
    succeed(folder.path(), "new b.ron --preset Classic --seed 5");
    assert!(succeed(folder.path(), "check a.ron").contains("ok"));
    assert!(succeed(folder.path(), "diff b.ron classic --seed 5").starts_with("0 added, 0 removed, 0 changed"));
    let (status, message) = fail(folder.path(), "new b.ron");
    assert!(status == 1 && message.contains("never overwrites"));
    assert!(std::fs::read_to_string(folder.path().join("b.ron")).unwrap().contains("seed: 5,"));
}

#[test]
fn help_has_examples_and_presets_and_shells_get_completions() {
    let folder = folder_with(&[]);
    let help = succeed(folder.path(), "--help");
    assert!(help.contains("cityloom new town.ron") && help.contains("metropolis"));
    assert!(succeed(folder.path(), "completions bash").contains("--against"));
}

#[cfg(unix)]
#[test]
fn ctrl_c_leaves_no_half_written_file() {
    let folder = folder_with(&[]);
    let mut writing = crate::support::cityloom(folder.path(), "plan metropolis -o a.png").spawn().unwrap();
    while std::fs::read_dir(folder.path()).unwrap().count() == 0 {
        assert!(writing.try_wait().unwrap().is_none());
        std::thread::sleep(std::time::Duration::from_millis(2));
    }
    std::process::Command::new("sh").args(["-c", &format!("kill -INT {}", writing.id())]).status().unwrap();
    assert_eq!(writing.wait().unwrap().code(), Some(130));
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[cfg(all(feature = "viewer", target_os = "linux"))]
mod with_opengl {
    use super::*;
    use crate::support::{cityloom, text};

    use crate::support::NO_TRAFFIC;

    const SMALL: &str = "--size 160x90 --quality low";

    #[test]
    fn with_no_display_the_default_command_renders_and_walk_refuses() {
        let folder = folder_with(&[]);
        assert!(succeed(folder.path(), &format!("{SMALL} {NO_TRAFFIC}")).contains("cityloom.png"));
        assert_eq!(image::open(folder.path().join("cityloom.png")).unwrap().width(), 160);
        let (status, message) = fail(folder.path(), "walk classic");
        assert!(status == 1 && message.contains("no display"));
    }

    #[test]
    fn the_same_view_gives_the_same_pixels_with_any_threads_and_without_culling() {
        let folder = folder_with(&[]);
        let render = |flags: &str| {
            let report = json(&succeed(
                folder.path(),
                &format!("render harbor -o a.png --json --time 19.5 --with shadows {SMALL} {NO_TRAFFIC} {flags}"),
            ));
            (std::fs::read(folder.path().join("a.png")).unwrap(), report)
        };
        let ((culled, report), (unculled, full_report)) =
            (render("--threads 1"), render("--threads 4 --without culling"));
        assert!(culled == unculled);
        let count = |report: &serde_json::Value, key: &str| report[key].as_u64().unwrap();
        assert_eq!(count(&report, "drawn") + count(&report, "culled"), count(&full_report, "drawn"));
        assert!(count(&report, "triangles") * 5 < count(&full_report, "triangles") * 2, "{report} {full_report}");
        assert!(count(&report, "lights") > 20 && full_report["culled"] == 0, "{report}");
    }

    #[test]
    fn a_configs_views_and_lights_reach_the_picture() {
        let fields = r#"views: {"down": (eye: (-5, -5, 12), look: (-5, -5, 0))}, lights: [Point(at: (-5, -5, 3), color: (1, 0, 0))]"#;
        let folder = folder_with(&[("a.ron", fields)]);
        let middle = |flags: &str| {
            succeed(folder.path(), &format!("render a.ron -o a.png --time 0 {SMALL} {flags}"));
            image::open(folder.path().join("a.png")).unwrap().into_rgb8()[(80, 45)]
        };
        let lit = middle("--view down");
        assert!(lit[0] > 120 && lit[0] > lit[1] && lit == middle("--eye -5,-5,12 --look -5,-5,0"));
        assert!(fail(folder.path(), "render a.ron --view dwn").1.contains("did you mean \"down\""));
    }

    #[test]
    fn render_shows_saved_edits_and_reports_a_damaged_file() {
        let folder = folder_with(&[("a.ron", "")]);
        std::fs::create_dir_all(folder.path().join("data/cityloom")).unwrap();
        for (config, file) in [("a.ron", "a.ron.edits"), ("classic", "data/cityloom/classic.edits")] {
            let arguments = format!("render {config} -o a.png --eye 0.5,-3,1.5 --look 0.5,0,0.5 {SMALL} {NO_TRAFFIC}");
            let middle = || {
                (
                    succeed(folder.path(), &arguments),
                    image::open(folder.path().join("a.png")).unwrap().into_rgb8()[(80, 45)],
                )
                    .1
            };
            let bare = middle();
            std::fs::write(folder.path().join(file), crate::edits::VERSION_1).unwrap();
            assert!(middle() != bare && middle()[0] > middle()[1], "a brick stands there");
            std::fs::write(folder.path().join(file), &crate::edits::VERSION_1[..30]).unwrap();
            assert!(fail(folder.path(), &arguments).1.contains(&format!("{file}: this edits file is damaged")));
        }
    }

    #[test]
    fn block_textures_can_be_replaced() {
        let folder = folder_with(&[("a.ron", r#"terrain: (textures: "mine.png")"#)]);
        let arguments = format!("render a.ron -o a.png --eye 0,0,3 --look 0,1,0 {SMALL}");
        let tiles = [[0, 0, 255], [128, 128, 255], [0, 0, 0]];
        image::RgbImage::from_fn(12, 80, |x, _| image::Rgb(tiles[x as usize / 4]))
            .save(folder.path().join("mine.png"))
            .unwrap();
        succeed(folder.path(), &arguments);
        let ground = image::open(folder.path().join("a.png")).unwrap().into_rgb8()[(80, 45)];
        assert!(ground[2] > ground[1] + 50);
        image::RgbImage::new(64, 64).save(folder.path().join("mine.png")).unwrap();
        assert!(fail(folder.path(), &arguments).1.contains("mine.png: it is 64 x 64 pixels"));
    }

    #[test]
    fn the_picture_is_the_same_90_km_out() {
        let picture = |east: i32| {
            let block = format!("cityloom edits 1\n{east} 0 900 bricks\nend 1\n");
            let folder = folder_with(&[("a.ron", "terrain: (heights: Flat(height: 880))")]);
            std::fs::write(folder.path().join("a.ron.edits"), block).unwrap();
            succeed(
                folder.path(),
                &format!("render a.ron -o a.png --eye {east}.003,-1,899.1 --look {east}.5,0,901 {SMALL}"),
            );
            image::open(folder.path().join("a.png")).unwrap().into_rgb8()
        };
        let differing =
            picture(0).iter().zip(picture(22 * 4096).iter()).filter(|(near, far)| near.abs_diff(**far) > 2).count();
        assert!(differing < 10, "{differing}");
    }

    #[test]
    fn bench_reports_its_figures() {
        let report = json(&succeed(folder_with(&[]).path(), &format!("bench classic --frames 3 --json {SMALL}")));
        assert_eq!((&report["frames"], &report["view_distance_m"]), (&3.into(), &1000.0.into()));
        assert!(report["cpu_ms"].as_f64() > Some(0.0) && report["p99_ms"].as_f64() >= report["wall_ms"].as_f64());
        assert!((1000..200_000).contains(&report["triangles"].as_u64().unwrap()), "{report}");
        assert!(report["passes_ms"]["lighting"].is_f64() && report["passes_ms"]["ao"].is_null(), "{report}");
        assert!(report["passes_cpu_ms"]["lighting"].as_f64() > Some(0.0), "{report}");
        assert!(report["render_thread_ms"].as_f64() > Some(0.0) && report["route"] == "street", "{report}");
    }

    #[test]
    fn bench_flies_and_walks() {
        let folder = folder_with(&[("town.ron", r#"districts: [(name: "a", area: Rect(center: (0, 0), size: 200))]"#)]);
        for route in ["air", "walk"] {
            let command = format!("bench town.ron --route {route} --frames 4 --json {SMALL}");
            let report = json(&succeed(folder.path(), &command));
            assert!(report["route"] == route && report["p99_ms"].as_f64() >= report["median_ms"].as_f64(), "{report}");
            assert!(
                (5..=report["most_draw_calls"].as_u64().unwrap()).contains(&report["draw_calls"].as_u64().unwrap())
            );
            assert_eq!(report["passes_ms"]["world"].is_f64(), route == "walk", "{report}");
        }
    }

    #[test]
    fn without_a_driver_the_error_says_what_to_install() {
        let folder = folder_with(&[]);
        let output = cityloom(folder.path(), "render classic")
            .env("__EGL_VENDOR_LIBRARY_FILENAMES", "none.json")
            .output()
            .unwrap();
        assert!(output.status.code() == Some(1) && text(&output.stderr).contains("apt install libegl1"), "{output:?}");
    }

    #[test]
    fn plain_opengl_3_3_draws_the_same_picture() {
        let folder = folder_with(&[]);
        let render = |version: &str| {
            let mut command = cityloom(folder.path(), &format!("render classic -o a.png --with shadows,aa {SMALL}"));
            command
                .env("MESA_GL_VERSION_OVERRIDE", version)
                .env("MESA_GLSL_VERSION_OVERRIDE", version.replace('.', "") + "0");
            // Neither has texture storage, so both take the driver's mipmaps, which round otherwise than ours.
            let newer = if version == "3.3" { "-GL_ARB_ES2_compatibility -GL_ARB_clip_control" } else { "" };
            command
                .env("MESA_EXTENSION_OVERRIDE", format!("-GL_ARB_texture_storage -GL_ARB_direct_state_access {newer}"));
            assert!(command.output().unwrap().status.success());
            image::open(folder.path().join("a.png")).unwrap().into_rgb8().into_raw()
        };
        let differing = render("3.3").iter().zip(render("4.5")).filter(|(old, new)| old.abs_diff(*new) > 8).count();
        assert!(differing < 40, "{differing}");
    }
}
