//! The distances at which a pane turns from clear glass to a painted window.

/// From outside, a pane is clear within the first distance, and wholly painted beyond the second. Where the detail
/// distance is short, so are they, since the rooms behind clear panes cost a tenth of a frame.
pub fn pane_fade_m(detail_distance: f64) -> [f64; 2] {
    const FULL_FROM_M: f64 = 200.0;
    if detail_distance < FULL_FROM_M { [10.0, 15.0] } else { [14.0, 22.0] }
}

/// Height counts this many times in that distance, since little of a room shows from steeply above or below.
pub const PANE_HEIGHT_WEIGHT: f64 = 2.0;

/// A kind of glass that mirrors what a painted window does, and shows only from its front.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Pane {
    Clear,
    /// It looks like a solid of the same GLSL, but fades away as the eye nears.
    Fading,
}
