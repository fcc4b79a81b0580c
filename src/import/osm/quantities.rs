//! Numbers, lengths, speeds and colours, as mappers write them. What cannot be understood is no value.

const FOOT_M: f64 = 0.3048;
const INCH_M: f64 = 0.0254;
const MILE_KM: f64 = 1.609_344;
const KNOT_KM_H: f64 = 1.852;

/// The number that a text starts with, and what follows it. Of a range such as `3-4`, it is the first.
fn leading_number(text: &str) -> Option<(f64, &str)> {
    let text = text.trim().trim_start_matches(['~', '≈', '<', '>', ' ']);
    let digits_in = |text: &str| text.find(|c: char| !c.is_ascii_digit() && c != '.' && c != ',').unwrap_or(text.len());
    let sign = usize::from(text.starts_with(['-', '+']));
    let (digits, rest) = text.split_at(sign + digits_in(&text[sign..]));
    let number: f64 = digits.replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite())?;
    let rest = match rest.trim_start().strip_prefix(['-', '–']).map(str::trim_start) {
        Some(upper) if digits_in(upper) > 0 => &upper[digits_in(upper)..],
        _ => rest,
    };
    Some((number, rest.trim()))
}

pub(super) fn number(text: &str) -> Option<f64> {
    let (number, rest) = leading_number(text)?;
    matches!(rest, "" | "°" | "+").then_some(number)
}

/// `12`, `12,5 m`, `40 ft` or `12'6"`.
pub(super) fn metres(text: &str) -> Option<f64> {
    let text = text.to_lowercase().replace(['’', '′', '´'], "'").replace(['”', '″'], "\"").replace("''", "\"");
    let (number, rest) = leading_number(&text)?;
    let is_inches = |unit: &str| matches!(unit, "\"" | "in" | "inch" | "inches");
    if let Some(after) = ["'", "feet", "foot", "ft"].iter().find_map(|feet| rest.strip_prefix(feet)) {
        let inches = match after.trim_start_matches(['.', '-', ' ']) {
            "" => 0.0,
            more => leading_number(more).filter(|(_, unit)| unit.is_empty() || is_inches(unit))?.0,
        };
        return Some(number * FOOT_M + inches * INCH_M);
    }
    let unit = match rest.trim_end_matches('.') {
        "" | "m" | "м" | "米" | "meter" | "meters" | "metre" | "metres" | "metros" => 1.0,
        "cm" => 0.01,
        "mm" => 0.001,
        "km" => 1000.0,
        "yd" => 3.0 * FOOT_M,
        "mi" => 1000.0 * MILE_KM,
        unit if is_inches(unit) => INCH_M,
        _ => return None,
    };
    Some(number * unit)
}

/// `50`, `30 mph`, `walk`, or a country's kind of road such as `DE:urban`.
pub(super) fn metres_a_second(text: &str) -> Option<f64> {
    let text = text.to_lowercase();
    let km_h = match leading_number(&text) {
        Some((speed, "" | "km/h" | "kmh" | "kph" | "kmph")) => speed,
        Some((speed, "mph")) => speed * MILE_KM,
        Some((speed, "knots")) => speed * KNOT_KM_H,
        Some(_) => return None,
        None => implied_km_h(&text)?,
    };
    (km_h > 0.0).then_some(km_h / 3.6)
}

/// The usual limit for a kind of road. Countries differ a little, and those that differ most are listed.
fn implied_km_h(text: &str) -> Option<f64> {
    let (country, kind) = text.split_once(':').filter(|it| it.0 != "zone").unwrap_or(("", text));
    let is_in_miles = matches!(country.split('-').next(), Some("gb" | "uk" | "us"));
    let unit = if is_in_miles { MILE_KM } else { 1.0 };
    if let Some(zone) = number(kind.trim_start_matches("zone").trim_start_matches(':')) {
        return Some(zone * unit);
    }
    Some(match (country, kind) {
        (_, "walk" | "living_street") => 7.0,
        (_, "bicycle_road" | "cyclestreet") => 30.0,
        ("gb-wls", "nsl_restricted" | "urban") => 20.0 * MILE_KM,
        (_, "nsl_restricted" | "urban") if is_in_miles => 30.0 * MILE_KM,
        (_, "nsl_single" | "national") => 60.0 * MILE_KM,
        (_, "nsl_dual" | "motorway") if is_in_miles => 70.0 * MILE_KM,
        ("ru" | "by" | "kz", "urban") => 60.0,
        (_, "urban") => 50.0,
        ("de" | "at", "rural") | (_, "trunk") => 100.0,
        ("fr" | "ch" | "nl" | "dk" | "fi" | "no", "rural") => 80.0,
        (_, "rural") => 90.0,
        (_, "motorway" | "none") => 130.0,
        _ => return None,
    })
}

/// A colour of CSS, such as `#abc` or `Light Grey`, or its digits with no `#`. As 0xRRGGBB.
pub(super) fn colour(text: &str) -> Option<u32> {
    // The `color` crate knows only the American spelling.
    let word = text.to_lowercase().replace([' ', '_', '-'], "").replace("grey", "gray");
    // CSS has no light brown, so a shade that it lacks is taken as its plain colour.
    let plain = ["light", "dark", "pale"].iter().find_map(|shade| word.strip_prefix(shade)).unwrap_or(&word);
    let spellings = [&word, &format!("#{word}"), plain];
    let parsed = spellings.into_iter().filter(|it| it.is_ascii()).find_map(|it| color::parse_color(it).ok())?;
    let color::Rgba8 { r, g, b, a } = parsed.to_alpha_color::<color::Srgb>().to_rgba8();
    (a > 0).then_some(u32::from_be_bytes([0, r, g, b]))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(read: fn(&str) -> Option<f64>, scale: f64, cases: &[(&str, f64)], refused: &[&str]) {
        for (text, wanted) in cases {
            assert!(read(text).is_some_and(|got| (got * scale - wanted).abs() < 0.01), "{text}: {:?}", read(text));
        }
        refused.iter().for_each(|text| assert_eq!(read(text), None, "{text}"));
    }

    #[test]
    fn lengths_are_read_in_any_unit() {
        let metric = [("12", 12.0), ("12 m", 12.0), ("12,5M", 12.5), ("~7.5", 7.5), ("3-4 m", 3.0), ("250 cm", 2.5)];
        check(metres, 1.0, &metric, &["", "tall", "NaN", "inf", "1e9", "3 floors", "1.2.3", "-", "é"]);
        let imperial = [("40'", 12.19), ("40 ft", 12.19), ("12'6\"", 3.81), ("12’ 6”", 3.81), ("12 ft 6 in", 3.81)];
        check(metres, 1.0, &imperial, &["12' wide"]);
    }

    #[test]
    fn speeds_are_stated_or_implied() {
        let cases = [("50", 50.0), ("30 MPH", 48.28), ("DE:urban", 50.0), ("DE:zone:30", 30.0), ("GB:zone20", 32.19)];
        check(metres_a_second, 3.6, &cases, &["signals", "0", "-5", "50 furlongs"]);
        check(metres_a_second, 3.6, &[("walk", 7.0), ("GB:nsl_single", 96.56)], &[]);
    }

    #[test]
    fn colours_are_named_or_in_digits() {
        let read = ["#abc", "A2573C", "Light_Grey", "white", "light brown", "transparent", "#é", "brick"].map(colour);
        let wanted = [0xAABBCC, 0xA2573C, 0xD3D3D3, 0xFFFFFF, 0xA52A2A].map(Some);
        assert_eq!((&read[..5], &read[5..]), (&wanted[..], &[None; 3][..]));
    }
}
