//! The distances at which a pane turns from clear glass to a painted window.

/// From outside, a pane is clear within the first distance, and wholly painted beyond the second.
pub const CLEAR_PANE_M: [f64; 2] = [14.0, 22.0];
/// Height counts this many times in that distance, since little of a room shows from steeply above or below.
pub const PANE_HEIGHT_WEIGHT: f64 = 2.0;

/// A kind of glass that mirrors what a painted window does, and shows only from its front.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Pane {
    Clear,
    /// It looks like a solid of the same GLSL, but fades away as the eye nears.
    Fading,
}
