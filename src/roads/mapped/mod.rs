//! What is different on a map's streets, whose lanes, signs and banned turns are given.

pub(super) mod bands;
pub(super) mod bends;
pub(super) mod control;
pub(super) mod crossings;
pub(super) mod features;
pub(super) mod turn_lanes;
pub(super) mod ways_on;

use super::{Arm, Control, Flow, Roads};
use crate::city::Highway;
use crate::city::{Street, StreetClass};

/// Two vans just pass each other.
const NARROWEST_TWO_WAY_M: f64 = 4.55;
/// In metres a second: 70 km/h.
const EXPRESSWAY_SPEED: f64 = 19.4;

impl Street {
    /// The map's class, or the one that it would have.
    pub(crate) fn highway(&self) -> Highway {
        match (&self.mapped, self.class) {
            (Some(mapped), _) => mapped.highway,
            (_, StreetClass::Avenue | StreetClass::Road) => Highway::Secondary,
            (_, StreetClass::Street) => Highway::Residential,
            (_, StreetClass::Path) => Highway::Pedestrian,
            (_, StreetClass::Steps) => Highway::Steps,
        }
    }

    /// A motorway, or a road like one: nobody walks, cycles or stops on it.
    pub(crate) fn is_expressway(&self) -> bool {
        self.mapped.as_ref().is_some_and(|it| match it.highway {
            Highway::Motorway => true,
            Highway::Trunk => self.one_way && it.sidewalks == [0.0; 2] && it.speed_limit >= EXPRESSWAY_SPEED,
            _ => false,
        })
    }

    pub(crate) fn is_slip_road(&self) -> bool {
        self.mapped.as_ref().and_then(|it| it.tags.get("highway")).is_some_and(|class| class.ends_with("_link"))
    }

    pub(crate) fn is_circling(&self) -> bool {
        self.mapped.as_ref().is_some_and(|it| it.is_circling)
    }

    /// Whether a map's border cuts it at one end.
    pub(crate) fn is_cut(&self, end: usize) -> bool {
        self.mapped.as_ref().is_some_and(|it| it.is_cut[end])
    }

    /// A driveway, a service road or a track, which is no street to the town around it.
    pub(crate) fn is_access_road(&self) -> bool {
        self.class.carries_cars() && self.highway() <= Highway::Service
    }

    /// Whether the town's traffic uses it. That keeps out of driveways, private roads and narrow alleys.
    pub(crate) fn has_traffic(&self) -> bool {
        let Some(mapped) = &self.mapped else { return self.class.carries_cars() };
        let is_private = mapped.tags.is("access", &["private", "no"]);
        match mapped.highway {
            highway if highway < Highway::Service => false,
            Highway::Service => !is_private && flow_of(self) != Flow::SingleTrack,
            _ => self.class.carries_cars(),
        }
    }
}

/// However narrow it is, it goes the ways that the map says.
pub(super) fn flow_of(street: &Street) -> Flow {
    match street {
        _ if !street.class.carries_cars() => Flow::Closed,
        _ if street.one_way => Flow::Forward,
        _ if street.width < NARROWEST_TWO_WAY_M => Flow::SingleTrack,
        _ => Flow::TwoWay,
    }
}

impl Roads {
    /// Whether the lines between a street's lanes go right up to its mouth, since nobody stops there.
    pub(crate) fn lines_run_on(&self, arm: Arm) -> bool {
        let junction = self.junction(arm.node(&self.plan));
        junction.signals.is_none() && junction.control(arm).is_none_or(|control| control == Control::Priority)
    }

    pub(crate) fn is_mapped(&self, node: usize) -> bool {
        self.streets_at(node).any(|street| street.mapped.is_some())
    }
}
