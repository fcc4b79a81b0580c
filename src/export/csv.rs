//! Traffic as CSV: a row for each vehicle and person at each moment.

use crate::geom::{Point, angle_of};
use crate::traffic::Traffic;
use glam::DVec3;
use std::io::{Result, Write};

pub const TRAFFIC_HEADER: &str = "time,id,kind,east,north,height,heading,speed,length,width";

/// The present moment's rows. Parked cars have none.
pub fn write_traffic_rows(traffic: &Traffic, out: &mut dyn Write) -> Result<()> {
    let (time, (vehicles, people)) = (traffic.seconds(), rayon::join(|| traffic.vehicles(), || traffic.people()));
    let mut row = |id: u64, kind: &str, at: DVec3, heading: Point, speed: f64, size: Point| {
        let (DVec3 { x: east, y: north, z: height }, Point { x: length, y: width }) = (at, size);
        let heading = angle_of(heading).to_degrees().rem_euclid(360.0);
        writeln!(
            out,
            "{time},{id},{kind},{east:.3},{north:.3},{height:.3},{heading:.2},{speed:.3},{length:.2},{width:.2}"
        )
    };
    for it in vehicles.iter().filter(|it| !it.is_parked) {
        row(it.id, it.kind.name(), it.position, it.heading, it.speed, it.size.truncate())?;
    }
    people.iter().try_for_each(|it| row(it.id, "person", it.position, it.heading, it.speed, it.outline()))
}
