//! Fills missing samples from the rim of each hole inwards.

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
