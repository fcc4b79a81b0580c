//! How wide the sun's four shadow cascades are, and how many texels each has.

use super::Quality;
use super::outlook::Outlook;

/// The finest cascade's, for an eye in a room.
const INDOOR_HALF_WIDTH_M: f64 = 6.0;
/// A cascade's centre is this share of its half width ahead of the eye.
pub const LEAD: f64 = 0.7;

pub struct Cascades {
    /// In texels.
    pub side: u32,
    /// In metres, from the finest.
    pub half_widths: [f64; 4],
}

impl Cascades {
    pub fn of(frame: &Outlook) -> Self {
        // Texels keep pace with the picture's pixels.
        let (texels_a_row, [least, most], [a, b, c, d]) = match frame.settings.quality {
            Quality::High | Quality::Photo => (1.6, [1152, 2560], [18.0, 66.0, 270.0, 1500.0]),
            Quality::Low | Quality::Medium => (1.0, [768, 1536], [16.0, 54.0, 190.0, 700.0]),
        };
        let side = ((texels_a_row * f64::from(frame.view.size.y)) as u32).next_multiple_of(64).clamp(least, most);
        let half_widths = if frame.adaptation.indoors > 0.5 {
            // The bars of a window should show in a sunbeam.
            [INDOOR_HALF_WIDTH_M, a, b.midpoint(c), d]
        } else if is_all_beyond(frame, (1.0 + LEAD) * a) {
            // From the air the finest would be empty, and most of the view would be in the coarsest.
            [b, (b * d * b).cbrt(), (b * d * d).cbrt(), d]
        } else {
            [a, b, c, d]
        };
        Self { side, half_widths }
    }
}

fn is_all_beyond(frame: &Outlook, distance_m: f64) -> bool {
    !frame.list.draws.iter().any(|draw| draw.distance < distance_m && frame.frustum.may_see(draw.bounds))
}

/// The detail distance of what casts into a cascade. The wider ones have no use for leaves or lamp posts.
pub fn detail_m(half_width_m: f64, quality: Quality) -> f64 {
    match half_width_m {
        ..40.0 => quality.detail_distance(),
        ..170.0 => (0.5 * quality.detail_distance()).min(130.0),
        _ => 0.001 * quality.detail_distance(),
    }
}
