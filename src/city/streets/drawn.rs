//! Streets drawn by hand: their cross-sections, and which streets of the joined network they have become.

use crate::city::plan::network::Network;
use crate::city::plan::profile::{Profile, Role, TemporalStreet};
use crate::city::plan::{Street, StreetClass};
use crate::city::sites::{SHARING_DISTANCE_M, Site};
use crate::config::{ExtraStreet, StreetKind};
use crate::geom::{Bounds, Point, SpatialIndex, line, ring};

/// Between what would be its kerbs. The sidewalks come on top.
const PEDESTRIAN_WIDTH_M: f64 = 3.0;
/// A street this near a drawn line is that street. An outline may have given way to its neighbour's.
const ON_THE_LINE_M: f64 = SHARING_DISTANCE_M + 0.5;
const LEAST_ALIGNMENT: f64 = 0.9;

pub fn centre_line(site: &Site, number: usize, street: &ExtraStreet) -> TemporalStreet {
    let spec = &site.spec;
    let is_wide = street.width.unwrap_or(spec.street_width) > (spec.street_width + spec.avenue_width) / 2.0;
    let steps = Profile { role: Role::Drawn, ..Profile::street(spec).as_steps() };
    let of = |class: StreetClass, usual: f64| Profile::new(spec, Role::Drawn, class, street.width.unwrap_or(usual));
    let profile = match street.kind {
        Some(StreetKind::Avenue) => of(StreetClass::Avenue, spec.avenue_width),
        None if is_wide => of(StreetClass::Avenue, spec.street_width),
        Some(StreetKind::Street) | None => of(StreetClass::Street, spec.street_width),
        Some(StreetKind::Pedestrian) => {
            let path = of(StreetClass::Path, PEDESTRIAN_WIDTH_M);
            Profile { end_radius: path.width / 2.0, ..path }
        }
        Some(StreetKind::Steps) => {
            let width = street.width.unwrap_or(steps.width);
            Profile { width, end_radius: width / 2.0, ..steps }
        }
    };
    let drawn_number = has_character(street).then_some(number as u32);
    Profile { drawn_number, ..profile }.along(street.points.iter().copied().map(Point::from).collect())
}

fn has_character(street: &ExtraStreet) -> bool {
    street.name.is_some() || street.kind.is_some() || street.one_way || street.shops
}

/// One of a district's `extra_streets`.
#[derive(Clone, Copy)]
pub struct Drawn<'a> {
    pub site: &'a Site,
    pub number: usize,
    pub spec: &'a ExtraStreet,
}

/// The drawn streets that have a name, a kind or a use. They are found by place, since one may be drawn along an
/// outline, whose own street takes its place.
pub struct DrawnStreets<'a> {
    segments: Vec<([Point; 2], Drawn<'a>)>,
    index: SpatialIndex,
}

impl<'a> DrawnStreets<'a> {
    pub fn of(sites: &'a [Site]) -> Self {
        let mut segments = Vec::new();
        for site in sites {
            for (number, spec) in site.spec.extra_streets.iter().enumerate().filter(|(_, it)| has_character(it)) {
                let ends = spec.points.windows(2).map(|pair| [pair[0].into(), pair[1].into()]);
                let near = ends.filter(|&[a, b]| a != b && site.bounds.grown(ON_THE_LINE_M).span_of(a, b).is_some());
                segments.extend(near.map(|ends| (ends, Drawn { site, number, spec })));
            }
        }
        Self { index: SpatialIndex::of_lines(60.0, segments.iter().map(|segment| &segment.0[..])), segments }
    }

    /// The one that most of a centre line follows, and whether it does so from its first point to its last.
    pub fn along(&self, points: &[Point]) -> Option<(Drawn<'a>, bool)> {
        if self.segments.is_empty() {
            return None;
        }
        let length = line::length(points);
        let [before, middle, after] = [0.3, 0.5, 0.7].map(|share| self.at(line::walk(points, share * length)));
        middle.filter(|_| before.is_some() && after.is_some())
    }

    fn at(&self, (point, direction): (Point, Point)) -> Option<(Drawn<'a>, bool)> {
        let mut near = self.index.near(Bounds::around(point, ON_THE_LINE_M)).into_iter().map(|i| self.segments[i]);
        let ([a, b], drawn) = near.find(|&([a, b], drawn)| {
            line::closest_on_segment(a, b, point).distance(point) < ON_THE_LINE_M
                && (b - a).normalize().dot(direction).abs() > LEAST_ALIGNMENT
                && ring::signed_distance(&drawn.site.outline, point) < ON_THE_LINE_M
        })?;
        Some((drawn, (b - a).dot(direction) > 0.0))
    }

    /// Gives their kind to the stretches of outline that they are drawn along. Those keep their width.
    pub fn classify_outlines(&self, network: &mut Network) {
        for edge in network.edges.iter_mut().filter(|edge| edge.profile.role == Role::Ring) {
            edge.profile.class = match self.along(&edge.points).and_then(|(drawn, _)| drawn.spec.kind) {
                Some(StreetKind::Street) => StreetClass::Street,
                Some(StreetKind::Avenue) => StreetClass::Avenue,
                Some(StreetKind::Pedestrian) => StreetClass::Path,
                Some(StreetKind::Steps) => StreetClass::Steps,
                None => edge.profile.class,
            };
        }
    }

    /// Gives a street its name and use, and turns a one-way street to run as its cars do.
    pub fn describe(&self, street: &mut Street) {
        let Some((Drawn { spec, .. }, is_forward)) = self.along(&street.flat_points()) else { return };
        street.name = spec.name.as_ref().map(|name| name.trim().into());
        street.shops = spec.shops;
        street.one_way = spec.one_way && street.class.carries_cars();
        if street.one_way && !is_forward {
            let length = line::length(&street.flat_points());
            street.points.reverse();
            (street.from, street.to, street.middle_offset) = (street.to, street.from, -street.middle_offset);
            street.mouths = [length - street.mouths[1], length - street.mouths[0]];
        }
    }
}
