//! The colours of vehicles, each with how common it is. A channel has four bits, as an instance has room for.
//! A paint whose blue is even is metallic.

use crate::mesh::Colour;
use crate::noise::Seed;
use crate::traffic::VehicleModel;

/// About three cars in four are white, black, grey or silver.
const CARS: [(u32, f64); 19] = [
    (0xDDDDDD, 18.0),
    (0x111111, 9.0),
    (0x222222, 9.0),
    (0x444444, 10.0),
    (0x555566, 3.0),
    (0x666666, 7.0),
    (0x777777, 2.0),
    (0x888888, 5.0),
    (0xAAAAAA, 12.0),
    (0x112244, 6.0),
    (0x224488, 3.0),
    (0x667788, 2.5),
    (0x991111, 4.5),
    (0x661122, 3.0),
    (0x334444, 2.0),
    (0x999988, 2.0),
    (0x665544, 1.5),
    (0xAA5522, 0.7),
    (0xCCAA33, 0.6),
];
const TRADE: [(u32, f64); 7] = [
    (0xDDDDDD, 58.0),
    (0xAAAAAA, 12.0),
    (0x444444, 6.0),
    (0x224488, 9.0),
    (0x991111, 7.0),
    (0xCCAA33, 4.0),
    (0x225533, 4.0),
];
const TAXI: Colour = Colour(0xEEBB11);
/// Each route has one of these.
const LIVERIES: [u32; 4] = [0xAA2233, 0x226699, 0x227755, 0xCC7711];

pub fn paint(model: VehicleModel, looks: u64, route: Option<u16>) -> Colour {
    let choices: &[(u32, f64)] = match model {
        VehicleModel::Taxi => return TAXI,
        VehicleModel::Bus => return Colour(LIVERIES[usize::from(route.unwrap_or(0)) % LIVERIES.len()]),
        VehicleModel::Van | VehicleModel::Truck => &TRADE,
        _ => &CARS,
    };
    Colour(weighted(choices, Seed(looks).named("paint").unit()))
}

/// The choice that a number from 0 to 1 falls on.
pub fn weighted<T: Copy>(choices: &[(T, f64)], draw: f64) -> T {
    let mut left = draw * choices.iter().map(|choice| choice.1).sum::<f64>();
    for &(choice, weight) in choices {
        left -= weight;
        if left < 0.0 {
            return choice;
        }
    }
    choices[0].0
}
