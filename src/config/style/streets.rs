//! How a style paves, paints, furnishes and names its streets.

use super::{BuiltIn, Change, Pattern};
use crate::config::values::Paint;

named_enum! {
    /// How much is painted, from least to most. `Full` adds yellow lines and cycle lanes.
    #[derive(PartialOrd, Ord)]
    RoadPaint "paint" { None = "none", White = "white", Full = "full" }
}

named_enum! {
    /// What controls junctions with an avenue, from least to most. With `Major`, only wide avenues have signals.
    #[derive(PartialOrd, Ord)]
    Signals "signals" { None = "none", Signs = "signs", Major = "major", All = "all" }
}

named_enum! {
    Gutters "gutters" { None = "none", Kerbs = "kerbs", Middle = "middle" }
}

named_enum! {
    LampKind "lamp" { None = "none", Lantern = "lantern", Crook = "crook", Globe = "globe", Mast = "mast" }
}

named_enum! {
    Species "tree" {
        Lime = "lime", Plane = "plane", Birch = "birch", Conifer = "conifer", Cypress = "cypress", Palm = "palm",
        StonePine = "stone pine", Olive = "olive", Oak = "oak", Poplar = "poplar", Cherry = "cherry", Pine = "pine",
    }
}

named_enum! {
    Furniture "furniture" {
        None = "none", Bench = "bench", Bin = "bin", Hydrant = "hydrant", Bollard = "bollard", Planter = "planter",
    }
}

derivable! {
    /// A pattern in one colour.
    Surfacing, patched by SurfacingPatch {
        pattern: Pattern,
        color: Paint,
    }
    records {}
}

derivable! {
    /// A name is one of `words` and one of `endings`, in place of the `{}` in one of the forms for its kind of street.
    StreetNames, patched by NamesPatch {
        words: Vec<String>,
        endings: Vec<String>,
        avenue: Vec<String>,
        street: Vec<String>,
        lane: Vec<String>,
        road: Vec<String>,
        pedestrian: Vec<String>,
        steps: Vec<String>,
    }
    records {}
}

derivable! {
    /// A lane is a street, other than an avenue, that is under 7.5 m wide.
    StreetStyle, patched by StreetPatch with like {
        gutters: Gutters,
        paint: RoadPaint,
        signals: Signals,
        /// The share of bays that are taken. At 0 there are none.
        parking: f64,
        lamp: LampKind,
        lane_lamp: LampKind,
        lamp_spacing: f64,
        trees: Vec<Species>,
        /// The share of streets that are lined with trees. Above 0, every avenue is.
        planted: f64,
        tree_spacing: f64,
        furniture: Vec<Furniture>,
    }
    records {
        avenue: Surfacing, patched by SurfacingPatch;
        street: Surfacing, patched by SurfacingPatch;
        lane: Surfacing, patched by SurfacingPatch;
        /// For roads between districts.
        #[serde(default = "country_road")]
        road: Surfacing, patched by SurfacingPatch;
        pedestrian: Surfacing, patched by SurfacingPatch;
        sidewalk: Surfacing, patched by SurfacingPatch;
        kerb: Surfacing, patched by SurfacingPatch;
        names: StreetNames, patched by NamesPatch;
    }
}

impl StreetStyle {
    fn of(built_in: BuiltIn) -> &'static Self {
        &built_in.style().streets
    }
}

fn country_road() -> Surfacing {
    Surfacing { pattern: Pattern::Asphalt, color: Paint(0x5C5B5A) }
}
