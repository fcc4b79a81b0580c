//! The node names that Godot's importer takes as orders (`_teststr` and `_pre_fix_node` in its
//! `resource_importer_scene.cpp`).

/// It also knows `loop` and `cycle`, but only in the names of animations.
const ORDERS: [&str; 11] =
    ["noimp", "col", "colonly", "convcol", "convcolonly", "rigid", "navmesh", "occ", "occonly", "vehicle", "wheel"];

/// For a name with only the letters that ids have.
pub(super) fn is_order(name: &str) -> bool {
    // Godot looks past a number at the end.
    let name = name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '_');
    name.rsplit_once(['-', '_']).is_some_and(|(_, last)| ORDERS.contains(&last))
}
