//! Progress on standard error. It shows only on a terminal, and goes when it is dropped.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use std::time::Duration;

pub fn bar(doing: &'static str, steps: usize) -> ProgressBar {
    styled(ProgressBar::new(steps as u64), "{msg} {wide_bar} {pos}/{len}, {eta} left", doing)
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
