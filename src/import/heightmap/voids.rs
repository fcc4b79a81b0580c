//! Finds missing samples, and fills them from the rim of each hole inwards.

/// What programs write for a missing sample. −10,000 is black in Mapbox's encoding.
const MARKERS: [f32; 9] = [-99_999.0, -32_768.0, -32_767.0, -10_000.0, -9999.0, -999.0, 32_767.0, 65_535.0, 99_999.0];
/// A marker is a true height, such as a sea floor's, if ground within this much of it leads up to it.
const STEEPEST_STEP: f32 = 500.0;

/// Turns into NaN the markers that no tag has named.
pub(super) fn mark_untagged(values: &mut [f32], columns: usize) {
    let (mut is_present, mut is_ground) = ([false; MARKERS.len()], [false; MARKERS.len()]);
    for (i, value) in values.iter().enumerate().filter(|(_, value)| value.abs() >= 999.0) {
        let Some(marker) = MARKERS.iter().position(|marker| marker == value) else { continue };
        let column = i % columns;
        let sides = [(i.wrapping_sub(1), column > 0), (i + 1, column + 1 < columns)];
        let around = sides.into_iter().filter(|it| it.1).map(|it| it.0).chain([i.wrapping_sub(columns), i + columns]);
        is_present[marker] = true;
        is_ground[marker] |= around
            .filter_map(|j| values.get(j))
            .any(|other| (other - value).abs() < STEEPEST_STEP && !MARKERS.contains(other));
    }
    for marker in (0..MARKERS.len()).filter(|&marker| is_present[marker] && !is_ground[marker]) {
        values.iter_mut().filter(|value| **value == MARKERS[marker]).for_each(|value| *value = f32::NAN);
    }
}

/// Gives each NaN the mean of its known neighbours. Returns how many there were, or none if all were.
pub(super) fn fill(values: &mut [f32], columns: usize) -> Option<usize> {
    let rows = values.len() / columns;
    let around = |i: usize| {
        let (x, y) = (i % columns, i / columns);
        (y.saturating_sub(1)..(y + 2).min(rows))
            .flat_map(move |y| (x.saturating_sub(1)..(x + 2).min(columns)).map(move |x| y * columns + x))
    };
    let count = values.iter().filter(|value| value.is_nan()).count();
    if count == values.len() {
        return None;
    }
    let mut rim: Vec<usize> =
        (0..values.len()).filter(|&i| values[i].is_nan() && around(i).any(|j| !values[j].is_nan())).collect();
    while !rim.is_empty() {
        crate::cancel::checkpoint();
        let mean = |&i: &usize| {
            let (sum, known) = around(i)
                .filter(|&j| !values[j].is_nan())
                .fold((0.0, 0.0), |(sum, known), j| (sum + values[j], known + 1.0));
            sum / known
        };
        let means: Vec<f32> = rim.iter().map(mean).collect();
        rim.iter().zip(means).for_each(|(&i, mean)| values[i] = mean);
        rim = rim.iter().flat_map(|&i| around(i)).filter(|&j| values[j].is_nan()).collect();
        rim.sort_unstable();
        rim.dedup();
    }
    Some(count)
}
