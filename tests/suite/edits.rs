//! Removing and placing blocks, and the file that keeps them.

use crate::support::{config, town};
use cityloom::Block;
use cityloom::geom::Point;
use cityloom::glam::{DVec3, IVec3};
use cityloom::scene::Camera;
use cityloom::world::{Edits, Intent, Reach, Walker, World};
use std::sync::Arc;

pub const VERSION_1: &str = include_str!("../fixtures/version-1.edits");
const REACH: Reach = Reach { view_distance: 200.0, detail_distance: 110.0 };

fn edits(blocks: &[([i32; 3], Block)]) -> Edits {
    let mut edits = Edits::default();
    edits.extend(blocks.iter().map(|&(voxel, block)| (voxel.into(), block)));
    edits
}

fn file_holding(bytes: impl AsRef<[u8]>) -> (tempfile::TempDir, std::path::PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.ron.edits");
    std::fs::write(&path, bytes).unwrap();
    (folder, path)
}

#[test]
fn a_version_1_file_opens_whole_and_is_written_back_alike() {
    let wanted = edits(&[
        ([-33, 7, -1], Block::Air),
        ([0, 0, 0], Block::Bricks),
        ([0, 0, 1], Block::Gold),
        ([90000, -90000, 250], Block::Planks),
    ]);
    for text in [VERSION_1.into(), format!("\u{feff}{}\r\n", VERSION_1.replace('\n', "\r\n"))] {
        let (_folder, path) = file_holding(text);
        assert_eq!(Edits::read(&path).unwrap(), wanted);
        Edits::default().merge_into(&path).unwrap();
        assert_eq!(std::fs::read_to_string(&path).unwrap(), VERSION_1);
    }
}

#[test]
fn every_block_keeps_its_name_through_a_file() {
    let (folder, mut all) = (tempfile::tempdir().unwrap(), Edits::default());
    all.extend(Block::ALL.iter().zip(0..).map(|(&block, east)| (IVec3::X * east, block)));
    all.merge_into(&folder.path().join("new/a.edits")).unwrap();
    assert_eq!(Edits::read(&folder.path().join("new/a.edits")).unwrap(), all);
    assert!(Block::ALL.iter().all(|block| format!("{block:?}").to_lowercase() == block.name()));
}

#[test]
fn a_damaged_or_newer_file_is_reported_and_never_overwritten() {
    // Cut just before its checksum, a file is still whole.
    let cuts = (0..VERSION_1.len() - 1)
        .filter(|&end| !VERSION_1[..end].trim_end().ends_with("end 4"))
        .map(|end| (VERSION_1[..end].to_string(), "damaged"));
    let changes = [("250", "251", "checksum"), ("gold", "mould", "line 4"), ("edits 1", "edits 2", "newer cityloom")];
    for (text, wanted) in cuts.chain(changes.map(|(from, to, wanted)| (VERSION_1.replace(from, to), wanted))) {
        let (_folder, path) = file_holding(&text);
        let message = edits(&[([5, 5, 5], Block::Sand)]).merge_into(&path).unwrap_err().to_string();
        assert!(message.contains("a.ron.edits") && message.contains(wanted), "{message}");
        assert_eq!(std::fs::read_to_string(&path).unwrap(), text);
    }
}

#[test]
fn writers_at_the_same_time_lose_none_of_each_others_edits() {
    let (_folder, path) = file_holding(VERSION_1);
    std::thread::scope(|scope| {
        for north in 100..104 {
            let path = &path;
            scope.spawn(move || {
                (0..15).for_each(|east| edits(&[([east, north, 0], Block::Log)]).merge_into(path).unwrap())
            });
        }
    });
    assert_eq!(Edits::read(&path).unwrap().iter().count(), 4 + 60);
}

#[test]
fn an_edit_meshes_only_the_chunks_that_it_touches() {
    let mut world = World::new(&config("terrain: (heights: Flat(height: 10), biomes: (only: Desert))")).unwrap();
    world.load(DVec3::Z * 12.0, REACH);
    let mut new_meshes = |voxel: [i32; 3]| {
        let before: Vec<_> = world.scene.drawables().map(|drawable| drawable.mesh.clone()).collect();
        world.edit(&edits(&[(voxel, Block::Air)]));
        world.scene.drawables().filter(|drawable| !before.iter().any(|old| Arc::ptr_eq(old, &drawable.mesh))).count()
    };
    assert_eq!([new_meshes([5, 5, 9]), new_meshes([31, 5, 9]), new_meshes([0, 0, 9])], [1, 2, 4]);
}

#[test]
fn an_edit_made_while_its_chunk_is_loading_is_not_lost() {
    let triangles = |world: &World| world.scene.drawables().map(|drawable| drawable.triangles()).sum::<usize>();
    let [mut streamed, mut loaded] = [(); 2].map(|()| World::new(&config("")).unwrap());
    let tower = edits(&[([3, 3, 70], Block::Gold), ([3, 3, -70], Block::Air)]);
    streamed.stream(DVec3::ZERO, REACH);
    std::thread::sleep(std::time::Duration::from_millis(50));
    streamed.edit(&tower);
    while streamed.stream(DVec3::ZERO, REACH) > 0 {
        std::thread::sleep(std::time::Duration::from_millis(2));
    }
    loaded.edit(&tower);
    loaded.load(DVec3::ZERO, REACH);
    assert_eq!(triangles(&streamed), triangles(&loaded));
}

#[test]
fn one_aims_at_blocks_but_cannot_dig_through_the_city() {
    let mut world = World::new(&config(&town(""))).unwrap();
    let mut aim = |east: f64, height: f64| {
        let camera = Camera::looking_at(DVec3::new(east, 0.5, height), DVec3::new(east + 2.0, 0.5, 0.0));
        world.aim(&camera).map(|aim| (aim.block, aim.space))
    };
    assert_eq!(aim(312.5, 1.7), Some((Some(IVec3::new(314, 0, -1)), IVec3::new(314, 0, 0))));
    assert_eq!(aim(0.5, 1.7), Some((None, IVec3::new(2, 0, 0))));
    assert_eq!(aim(312.5, 20.0), None);
}

#[test]
fn a_walker_falls_into_a_dug_pit_and_cannot_climb_its_walls() {
    let mut world = World::new(&config("")).unwrap();
    let mut walker = Walker::standing(DVec3::new(0.5, 0.5, 0.0), Point::X);
    world.walk(&mut walker, Intent::default(), 0.5);
    world.edit(&edits(&[-1, -2, -3].map(|height| ([0, 0, height], Block::Air))));
    world.walk(&mut walker, Intent::default(), 1.0);
    world.walk(&mut walker, Intent { movement: Point::Y, ..Intent::default() }, 1.0);
    assert!(
        walker.feet.z == -3.0 && walker.feet.x < 0.71 && world.block(IVec3::NEG_Z) == Block::Air,
        "{}",
        walker.feet
    );
}

#[test]
fn a_block_too_far_out_to_read_back_is_not_saved() {
    let (folder, mut edits) = (tempfile::tempdir().unwrap(), Edits::default());
    let path = folder.path().join("a.edits");
    edits.set(IVec3::new(2_000_001, 0, 0), Block::Stone);
    assert!(edits.merge_into(&path).unwrap_err().to_string().contains("2000001") && !path.exists());
}
