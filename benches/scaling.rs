//! Times the planning of awkward configs at two sizes, ten times apart: `cargo bench --bench scaling [NAME…]`.

mod memory;

use cityloom::{CityPlan, Config};
use std::f64::consts::TAU;
use std::time::Instant;

fn listed(count: usize, item: impl Fn(f64) -> String) -> String {
    (0..count).map(|i| item(i as f64)).collect::<Vec<_>>().join(",")
}

fn districts(count: usize, gap: f64) -> String {
    let side = (count as f64).sqrt().ceil();
    let district = |i: f64| {
        let (east, north) = (i % side * (100.0 + gap), (i / side).floor() * (100.0 + gap));
        format!(r#"(name: "d{i}", area: Rect(center: ({east}, {north}), size: 100))"#)
    };
    format!("districts: [{}]", listed(count, district))
}

fn outlines(points: usize) -> String {
    let disc = |east: f64| {
        let corner = |i: f64| (TAU * i / points as f64).sin_cos();
        let corners = listed(points, |i| format!("({}, {})", east + 500.0 * corner(i).1, 500.0 * corner(i).0));
        format!(r#"(name: "at {east}", area: Polygon(points: [{corners}]))"#)
    };
    format!("districts: [{}, {}]", disc(0.0), disc(1500.0))
}

fn town(size: f64, fields: &str) -> String {
    format!(r#"districts: [(name: "a", area: Rect(center: (0, 0), size: {size}), {fields})]"#)
}

fn crossings(count: usize) -> String {
    let lines = (count as f64).sqrt();
    let pair = |i: f64| {
        let (at, end) = (40.0 * i - 20.0 * lines + 7.0, 20.0 * lines);
        format!("(points: [({at}, -{end}), ({at}, {end})]), (points: [(-{end}, {at}), ({end}, {at})])")
    };
    town(40.0 * lines, &format!("streets: Grid(spacing: 9000), extra_streets: [{}]", listed(lines as usize, pair)))
}

/// Some way north of the town, and 90 m for each point.
fn zigzag(points: usize) -> String {
    listed(points, |i| format!("({}, {})", 18.0 * i - 90_000.0, 2000.0 + i % 2.0 * 90.0))
}

fn river(points: usize) -> String {
    format!("terrain: (rivers: (density: 0, paths: [(points: [{}])])), {}", zigzag(points), town(400.0, ""))
}

fn road(length: usize) -> String {
    let district = |at: f64| format!(r#"(name: "at {at}", area: Rect(center: ({at}, {at}), size: 400))"#);
    let [west, east] = [-9.9, 9.9].map(|share| district(share * length as f64));
    format!(
        "terrain: (heights: Perlin(range: (5, 200), wavelength: 3000), lakes: (), rivers: ()), districts: [{west}, {east}]"
    )
}

/// A hectare of hills for each of `count`.
fn zoning(version: u32, count: usize) -> String {
    let area = format!("Rect(center: (0, 0), size: {})", 100.0 * (count as f64).sqrt());
    format!("version: {version}, terrain: (heights: Perlin(range: (2, 90), wavelength: 1200)), zoning: (area: {area})")
}

/// A name, and the fields of its config at a size.
type Case = (&'static str, fn(usize) -> String);

fn main() -> cityloom::Result<()> {
    let cases: [Case; 10] = [
        ("touching", |count| districts(count, 0.0)),
        ("apart", |count| districts(count, 60.0)),
        ("outlines", outlines),
        ("styles", |count| format!("styles: {{{}}}", listed(count, |i| format!(r#""s{i}": Style"#)))),
        ("crossings", crossings),
        ("outside", |count| town(400.0, &format!("extra_streets: [(points: [{}])]", zigzag(count)))),
        ("river", river),
        ("road", road),
        ("zoning", |count| zoning(1, count)),
        ("zoning-2", |count| zoning(2, count)),
    ];
    let named: Vec<String> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    for (name, fields) in cases.into_iter().filter(|(name, _)| named.is_empty() || named.iter().any(|it| it == name)) {
        let seconds = |count: usize| -> cityloom::Result<f64> {
            let (text, start) = (format!("City({})", fields(count)), Instant::now());
            CityPlan::new(&Config::parse(name, &text)?)?;
            Ok(start.elapsed().as_secs_f64())
        };
        let (small, large) = (seconds(1000)?, seconds(10_000)?);
        println!(
            "{name:<10} {small:.3} s  {large:.3} s  {:.1} times  peak memory so far {}",
            large / small,
            memory::peak()
        );
    }
    Ok(())
}
