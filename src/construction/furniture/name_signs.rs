//! The post at a corner of each junction, with an enamel plate along each of its streets.

use super::{Furnisher, Placement};
use crate::construction::lettering::{Inscription, Lettering};
use crate::construction::pattern::glossy;
use crate::construction::{Areas, Constructor, Prop};
use crate::geom::Point;
use crate::mesh::{Colour, Finish, MeshBuilder};
use crate::roads::Arm;

const ENAMEL: Finish = glossy(0x1E3C6E, 170, 0);
const LETTERS: Finish = glossy(0xF2F0E8, 120, 30);
/// The middle of the lowest plate, which sits on the post, and the height of each.
const LOWEST_M: f64 = 2.62;
const PLATE_M: f64 = 0.24;
const LETTER_M: f64 = 0.115;
const LONGEST_TEXT_M: f64 = 1.2;
const MARGIN_M: f64 = 0.07;
/// A plate hangs this far off centre, away from the kerb, so that it does not reach over the roadway.
const SET_BACK_M: f64 = 0.15;
const MOST_PLATES: usize = 3;

pub struct NamePost<'a> {
    pub placement: Placement,
    /// Each name, and the way of its street.
    plates: Vec<(&'a str, Point)>,
    to_street: Point,
}

/// Those in a cell. A junction has one if its streets have two names or more.
pub fn name_posts<'a>(city: &'a Constructor, areas: &Areas) -> Vec<NamePost<'a>> {
    city.roads.intersections_near(areas.cell).into_iter().filter_map(|node| name_post(city, areas, node)).collect()
}

fn name_post<'a>(city: &'a Constructor, areas: &Areas, node: usize) -> Option<NamePost<'a>> {
    let (plan, roads, mut arms) = (&*city.plan, &city.roads, city.roads.arms(node).to_vec());
    arms.retain(|arm| {
        let street = &plan.streets[arm.street];
        street.is_at_grade && !street.is_expressway() && !roads.street_name(arm.street).is_empty()
    });
    arms.sort_by(|a, b| plan.streets[b.street].width.total_cmp(&plan.streets[a.street].width));
    let mut plates: Vec<(&str, Point)> = Vec::new();
    for arm in &arms {
        let can_spell = |name: &str| !name.is_empty() && city.stock.font.can_spell(name);
        let Some(name) = plan.streets[arm.street].first_name_that(roads.street_name(arm.street), can_spell) else {
            continue;
        };
        if plates.len() < MOST_PLATES && plates.iter().all(|plate| plate.0 != name) {
            plates.push((name, arm.outward(plan)));
        }
    }
    let has_one_name = arms.iter().all(|arm| roads.street_name(arm.street) == roads.street_name(arms[0].street));
    if has_one_name || plates.is_empty() {
        return None;
    }
    // Every cell must choose the same corner, so the choice asks nothing of this one's areas.
    let corner = |(arm, side): (Arm, f64)| {
        let layout = roads.layout(arm.street);
        let street = Furnisher::new(city, &layout, areas);
        let (point, to_street) = street.kerbside(layout.past_mouth(arm.end, 0.0), side);
        let is_free = street.is_out_of_the_way(point, 0.85) && roads.blocks.holding(plan, point).is_some();
        is_free.then(|| (point, to_street, street.is_on_sidewalk(point)))
    };
    let (point, to_street, is_here) = arms.iter().flat_map(|&arm| [(arm, -1.0), (arm, 1.0)]).find_map(corner)?;
    is_here.then(|| NamePost {
        placement: city.stand(Prop::NamePost, point, Point::X, 1.0, Colour::WHITE),
        plates,
        to_street,
    })
}

impl NamePost<'_> {
    /// Each reads from both sides.
    pub fn hang_plates(&self, mesh: &mut MeshBuilder, lettering: &mut Lettering) {
        for (i, &(text, way)) in self.plates.iter().enumerate() {
            let set_back = -way * way.dot(self.to_street) * SET_BACK_M;
            let middle = self.placement.at + set_back.extend(LOWEST_M + PLATE_M * i as f64);
            for facing in [way.perp(), -way.perp()] {
                let inscription = Inscription {
                    text,
                    middle: middle + facing.extend(0.0) * 0.014,
                    facing,
                    height: LETTER_M,
                    longest: LONGEST_TEXT_M,
                    finish: LETTERS,
                    object: mesh.object,
                };
                let half = lettering.write(&inscription) / 2.0 + MARGIN_M;
                for (inset, proud, finish) in [(0.0, 0.0, LETTERS), (0.014, 0.007, ENAMEL)] {
                    let [a, b] = [-1.0, 1.0]
                        .map(|end| middle.truncate() + facing * proud + facing.perp() * end * (half - inset));
                    mesh.wall(a, b, [-1.0, 1.0].map(|edge| middle.z + edge * (PLATE_M / 2.0 - inset)), finish);
                }
            }
        }
    }
}
