//! However the window ends, it does so with no panic and no lost edit.

use super::desktop::Desktop;
use crate::support::town;
use cityloom::Block;
use cityloom::glam::IVec3;
use cityloom::world::Edits;

fn aiming_at_the_ground() -> Desktop {
    let mut desktop = Desktop::walking("", "--eye 0.5,0.5,3.5 --look 0.5,1.5,0");
    desktop.xdotool("mousemove 100 100 click 1");
    desktop.until("a click takes the mouse", |it| !it.title().contains("click"));
    desktop
}

fn with_an_unsaved_edit() -> Desktop {
    let mut desktop = aiming_at_the_ground();
    desktop.save("a.ron.edits", "damaged");
    desktop.xdotool("click 1");
    desktop.until_title_has("NOT BEING SAVED");
    desktop
}

#[track_caller]
fn assert_rescued(desktop: &Desktop) {
    let messages = desktop.messages();
    let (_, named) = messages.split_once("were not saved are in ").unwrap_or_else(|| panic!("{messages}"));
    let rescued = Edits::read(named.lines().next().unwrap().as_ref()).unwrap();
    assert_eq!(rescued.iter().collect::<Vec<_>>(), [(IVec3::new(0, 1, -1), Block::Air)]);
    assert!(!messages.contains("panicked"), "{messages}");
}

#[test]
fn a_signal_rescues_edits_whose_save_is_failing() {
    for signal in ["INT", "TERM", "HUP"] {
        let mut desktop = with_an_unsaved_edit();
        desktop.viewer.signal(signal);
        assert_eq!(desktop.until_ended(), Some(130));
        assert_rescued(&desktop);
        assert_eq!(std::fs::read_to_string(desktop.folder.path().join("a.ron.edits")).unwrap(), "damaged");
    }
}

#[test]
fn a_signal_rescues_edits_that_wait_for_another_processs_lock() {
    let mut desktop = aiming_at_the_ground();
    let lock = std::fs::File::create(desktop.folder.path().join("a.ron.edits.lock")).unwrap();
    lock.lock().unwrap();
    // Events come in order, so the key shows that the click has been handled.
    desktop.xdotool("click 1 key k");
    desktop.until_title_has("torch");
    desktop.viewer.signal("INT");
    assert_eq!(desktop.until_ended(), Some(130));
    assert_rescued(&desktop);
}

#[test]
fn losing_the_window_or_the_display_rescues_edits() {
    // These destroy the window, and cut its connection.
    for command in ["windowclose", "windowkill"] {
        let mut desktop = with_an_unsaved_edit();
        desktop.xdotool(&format!("search --name ^cityloom {command}"));
        assert_eq!(desktop.until_ended(), Some(1));
        assert_rescued(&desktop);
    }
    let mut desktop = with_an_unsaved_edit();
    desktop.server.signal("TERM");
    assert_eq!(desktop.until_ended(), Some(1));
    assert_rescued(&desktop);
}

#[test]
fn a_window_destroyed_from_outside_ends_the_viewer_quietly() {
    let mut desktop = Desktop::walking("", "");
    desktop.xdotool("search --name ^cityloom windowclose");
    assert_eq!((desktop.until_ended(), desktop.messages()), (Some(0), String::new()));
}

/// The signal has to meet a frame at the wrong moment, so it is tried several times.
#[test]
fn a_signal_with_the_map_open_ends_the_viewer_quietly() {
    for _ in 0..4 {
        let mut desktop = Desktop::walking(&town("flats: Whole"), crate::support::NO_TRAFFIC);
        desktop.xdotool("key m");
        desktop.until_title_has("| map");
        desktop.viewer.signal("INT");
        assert_eq!((desktop.until_ended(), desktop.messages()), (Some(130), String::new()));
    }
}
