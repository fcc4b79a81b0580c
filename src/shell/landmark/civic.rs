//! The windows and doors of town halls, schools, stations and market halls, in the Gothic and the Classical manner.

use super::{Elevations, Face, Filling, Window, bay, either_side};
use crate::city::landmark::{Cap, Manner, PLINTH_M, Part, Role};
use crate::geom::Point;
use crate::shell::Head;

fn panes(width: f64, heights: [f64; 2], head: Head) -> Window {
    Window { width, heights, head, filling: Filling::Panes }
}

pub fn barred(width: f64, heights: [f64; 2], head: Head) -> Window {
    Window { width, heights, head, filling: Filling::Hall }
}

/// An arched ground floor under tall windows.
pub fn town_hall(walls: &mut Elevations) {
    let (design, storey) = (walls.design, walls.design.storey);
    for part in design.parts.iter().filter(|part| part.role != Role::Tower) {
        walls.windows(part, bay::TOWN_HALL_M, panes(1.5, [1.2, storey - 0.9], design.head()));
        for floor in (1..part.floors).map(f64::from) {
            let heights = [floor * storey + 0.8, (floor + 1.0) * storey - if floor == 1.0 { 1.2 } else { 1.6 }];
            walls.windows(part, bay::TOWN_HALL_M, panes(1.3, heights, Head::Flat));
        }
        if part.cap == Cap::GableFront {
            walls.rose(Face::of(part)[0], design.eaves(part) + 0.3 * part.cap_height, 0.6);
        }
    }
    if let (Manner::Gothic, Some(tower)) = (design.manner, design.parts_of(Role::Tower).next()) {
        walls.belfry(tower);
        for floor in (1..tower.floors - 2).map(f64::from) {
            let heights = [floor * storey + 0.5, (floor + 1.0) * storey - 0.8];
            walls.window(Face::of(tower)[0], 0.0, barred(1.5, heights, Head::Pointed));
        }
    }
    walls.doors(design.entrance(), Point::new(2.0, 3.5), Head::Round, 2);
}

pub fn school(walls: &mut Elevations) {
    let (design, storey) = (walls.design, walls.design.storey);
    for part in design.parts.iter().filter(|part| matches!(part.role, Role::Hall | Role::Wing)) {
        for floor in (0..part.floors).map(f64::from) {
            let window = panes(2.1, [floor * storey + 1.2, (floor + 1.0) * storey - 0.85], Head::Flat);
            for (i, face) in Face::of(part).into_iter().enumerate() {
                if part.role == Role::Wing && i % 2 == 0 {
                    // Three lights together fill a gable end.
                    for middle in [-0.24, 0.0, 0.24] {
                        walls.window(face, middle * face.length, Window { width: 0.24 * face.length - 0.42, ..window });
                    }
                } else {
                    walls.row(face, bay::SCHOOL_M, window);
                }
            }
        }
    }
    walls.doors(design.entrance(), Point::new(1.8, 3.2), Head::Round, 2);
    if design.parts[0].floors > 1 {
        walls.window(design.entrance(), 0.0, barred(1.9, [storey + 0.9, 2.0 * storey - 0.85], Head::Round));
    }
}

pub fn station(walls: &mut Elevations) {
    for part in &walls.design.parts {
        match part.role {
            Role::Hall => booking_hall(walls, part),
            Role::Shed => shed(walls, part),
            Role::Tower => offices(walls, part, part.floors - 1, 1.0),
            _ => offices(walls, part, part.floors, 1.7),
        }
    }
}

fn offices(walls: &mut Elevations, part: &Part, floors: u32, width: f64) {
    let storey = walls.design.storey;
    for floor in (0..floors).map(f64::from) {
        let heights = [floor * storey + 1.2, (floor + 1.0) * storey - 1.1];
        walls.windows(part, bay::STATION_M, panes(width, heights, Head::Round));
    }
}

/// Three doors, each under a great window.
fn booking_hall(walls: &mut Elevations, part: &Part) {
    const OVER_THE_CANOPY_M: f64 = 5.5;
    let (front, eaves) = (Face::of(part)[0], walls.design.eaves(part));
    let bay = front.third();
    for middle in [-bay, 0.0, bay] {
        walls.doors(front.moved(middle, 0.0), Point::new(2.2, 3.6), Head::Round, 1);
        walls.glaze(front, middle, barred(bay - 1.3, [OVER_THE_CANOPY_M, eaves - 1.0], Head::Round));
    }
}

/// Trains come in by a pair of gates at each end.
pub fn shed(walls: &mut Elevations, part: &Part) {
    let (faces, eaves, head) = (Face::of(part), walls.design.eaves(part), walls.design.plain_head());
    let gate = Window { width: 3.6, heights: [-PLINTH_M, eaves - 0.8], head, filling: Filling::Louvres };
    for end in [faces[1], faces[3]] {
        either_side(0.0, 0.23 * end.length).into_iter().for_each(|middle| walls.glaze(end, middle, gate));
    }
    walls.row(faces[2], bay::SHED_M, barred(2.2, [1.4, eaves - 1.0], head));
}

/// Above its aisles is a row of windows, and a lunette in each gable.
pub fn market_hall(walls: &mut Elevations) {
    let (design, outer, nave) = (walls.design, &walls.design.parts[0], &walls.design.parts[1]);
    walls.windows(outer, bay::MARKET_M, barred(2.3, [1.1, design.eaves(outer) - 1.1], Head::Round));
    walls.doors(design.entrance(), Point::new(2.5, 3.6), Head::Round, 1);
    let (foot, eaves, faces) = (design.eaves(outer) + outer.cap_height, design.eaves(nave), Face::of(nave));
    for face in [faces[0], faces[2]] {
        for middle in face.bays(bay::CLERESTORY_M).0 {
            walls.glaze(face, middle, barred(1.3, [foot + 0.5, eaves - 0.7], Head::Round));
        }
    }
    for face in [faces[1], faces[3]] {
        let width = 0.5 * face.length;
        walls.glaze(face, 0.0, barred(width, [foot + 0.7, (foot + 1.2 + width / 2.0).max(eaves)], Head::Round));
    }
}
