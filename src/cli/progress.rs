//! Progress on standard error. A bar shows only on a terminal, and goes when it is dropped.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use std::sync::Mutex;
use std::time::Duration;

pub fn bar(doing: &'static str, steps: usize) -> ProgressBar {
    styled(ProgressBar::new(steps as u64), "{msg} {wide_bar} {pos}/{len}, {eta} left", doing)
}

/// Moves a bar on. With no terminal to show it, a job that is taking long leaves a line in the log at each tenth.
pub fn step(bar: &ProgressBar) {
    const QUIET_TIME: Duration = Duration::from_secs(5);
    static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
    let _turn = ONE_AT_A_TIME.lock();
    bar.inc(1);
    let (done, steps) = (bar.position(), bar.length().unwrap_or(1));
    if bar.is_hidden() && bar.elapsed() > QUIET_TIME && 10 * done / steps > 10 * (done - 1) / steps {
        super::tell(&format!("{}: {done}/{steps}", bar.message()));
    }
}

/// It follows the renderer through this many pictures.
#[cfg(feature = "viewer")]
pub fn pictures(photographer: &mut crate::photo::Photographer, count: usize) -> ProgressBar {
    const STEPS: u64 = 1000;
    let bar = ProgressBar::new(STEPS * count as u64);
    let (weak, mut begun) = (bar.downgrade(), 0);
    photographer.renderer.follow_progress(move |share| {
        if let Some(bar) = weak.upgrade() {
            bar.set_position(begun + (share * STEPS as f32) as u64);
        }
        begun += if share == 1.0 { STEPS } else { 0 };
    });
    let bar = styled(bar, "{msg} {wide_bar} {percent}%, {eta} left", "rendering");
    bar.tick();
    bar
}

/// For work of unknown length.
pub fn spinner(doing: &'static str) -> ProgressBar {
    let spinner = styled(ProgressBar::new_spinner(), "{spinner} {msg} {elapsed}", doing);
    spinner.enable_steady_tick(Duration::from_millis(120));
    spinner
}

fn styled(bar: ProgressBar, template: &str, doing: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
    bar.with_style(style).with_message(doing).with_finish(ProgressFinish::AndClear)
}
