use cityloom::mesh::Mesh;
use cityloom::roads::Roads;
use cityloom::world::World;
use cityloom::{CityPlan, Config};
use std::path::Path;
use std::process::{Command, Output};
use std::sync::Arc;

/// For pictures of something else, which need not wait for the traffic to start.
#[cfg(feature = "viewer")]
pub const NO_TRAFFIC: &str = "--without traffic,people";

pub fn config(fields: &str) -> Config {
    Config::parse("test.ron", &format!("City({fields})")).unwrap_or_else(|error| panic!("{error}"))
}

/// Plans a city and checks its rules.
pub fn plan(fields: &str) -> CityPlan {
    let plan = CityPlan::new(&config(fields)).unwrap_or_else(|error| panic!("{error}"));
    assert_eq!(plan.broken_rules(), Vec::<String>::new());
    plan
}

/// The same, and those of its roads.
pub fn roads(fields: &str) -> Roads {
    let roads = Roads::new(plan(fields));
    assert_eq!(roads.broken_rules(), Vec::<String>::new());
    roads
}

/// A district of 600 by 400 m on a 100 m grid, with more fields.
pub fn town(fields: &str) -> String {
    format!(
        r#"districts: [(name: "town", area: Rect(center: (0, 0), size: (600, 400)), streets: Grid(spacing: 100), {fields})]"#
    )
}

/// The program, with no display.
pub fn cityloom(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_cityloom"));
    command.args(arguments.split_whitespace()).current_dir(folder);
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
    command.env("XDG_DATA_HOME", folder.join("data"));
    command
}

pub fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into()
}

pub fn succeed(folder: &Path, arguments: &str) -> String {
    let Output { status, stdout, stderr } = cityloom(folder, arguments).output().unwrap();
    assert!(status.success(), "`{arguments}` failed: {}", text(&stderr));
    text(&stdout)
}

/// The exit status and the message.
pub fn fail(folder: &Path, arguments: &str) -> (i32, String) {
    let output = cityloom(folder, arguments).output().unwrap();
    (output.status.code().unwrap(), text(&output.stderr))
}

pub fn meshes(world: &World) -> Vec<Arc<Mesh>> {
    world.scene.drawables().filter(|it| it.instances.is_none()).map(|it| it.mesh.clone()).collect()
}

/// What is in the scene, in an order of its own.
pub fn shapes(world: &World) -> Vec<String> {
    let mut shapes: Vec<String> =
        world.scene.drawables().map(|it| format!("{} {:?}", it.triangles(), it.mesh.bounds())).collect();
    shapes.sort();
    shapes
}

pub fn is_within(bounds: cityloom::geom::Bounds, margin: f64, point: cityloom::geom::Point) -> bool {
    point.clamp(bounds.min - margin, bounds.max + margin) == point
}
