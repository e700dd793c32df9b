//! How a review is made, and which of two reviews is the deeper.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};
use tengen_board::Size;
use tengen_runtime::{Effort, Network};

/// One thread's nominal speed on 19x19, by which seconds are compared with visits.
const MULTIPLY_ADDS_PER_SECOND: f64 = 30e9;
const PLAYOUTS_PER_SECOND: f64 = 2000.0;
/// A machine may be so many times faster or slower than that.
const SPEED_SPREAD: f64 = 4.0;

/// All that makes one review of a game differ from another.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Method {
    pub network: Option<String>,
    /// The cost of one evaluation on 19x19. Releases 1 and 2 did not store it.
    pub multiply_adds: Option<u64>,
    /// The limits for a position. Release 1 stored neither.
    pub playouts: Option<u64>,
    pub seconds: Option<f64>,
}

impl Method {
    pub(super) fn new(network: Option<&Network>, effort: Effort) -> Self {
        Self {
            network: network.map(|network| network.name().into()),
            multiply_adds: network.map(|network| network.multiply_adds(Size::STANDARD)),
            playouts: effort.visits,
            seconds: effort.time.map(|time| time.as_secs_f64()),
        }
    }

    /// `Greater` if this one is the deeper on a board of `area` points. `None` if neither can stand
    /// in for the other, as when the larger network has the fewer visits.
    pub fn compare_depth(&self, other: &Self, area: usize) -> Option<Ordering> {
        let efforts = self.compare_effort(other, area);
        if self.network == other.network {
            return efforts;
        }
        let networks = match (&self.network, &other.network) {
            (None, _) => Ordering::Less,
            (_, None) => Ordering::Greater,
            _ => self.multiply_adds?.cmp(&other.multiply_adds?),
        };
        if networks.is_eq() || efforts == Some(networks.reverse()) {
            return None;
        }
        Some(networks)
    }

    fn compare_effort(&self, other: &Self, area: usize) -> Option<Ordering> {
        if self.playouts.is_none() && self.seconds.is_none()
            || other.playouts.is_none() && other.seconds.is_none()
        {
            return None;
        }
        let playouts = |method: &Self| method.playouts.unwrap_or(u64::MAX);
        let seconds = |method: &Self| method.seconds.unwrap_or(f64::INFINITY);
        let by_playouts = playouts(self).cmp(&playouts(other));
        let by_seconds = seconds(self).total_cmp(&seconds(other));
        if by_playouts.is_eq() || by_playouts != by_seconds.reverse() {
            return Some(by_playouts.then(by_seconds));
        }
        let [fewest, most] = self.visits(other, area)?;
        let [others_fewest, others_most] = other.visits(self, area)?;
        if fewest > others_most {
            Some(Ordering::Greater)
        } else if most < others_fewest {
            Some(Ordering::Less)
        } else {
            None
        }
    }

    /// The visits for a position on a slow machine and on a fast one. If `other` has the same
    /// network, it may know that network's size.
    fn visits(&self, other: &Self, area: usize) -> Option<[f64; 2]> {
        let most = self.playouts.map_or(f64::INFINITY, |playouts| playouts as f64);
        let Some(seconds) = self.seconds else { return Some([most; 2]) };
        let per_second = if self.network.is_some() {
            let borrowed = other.multiply_adds.filter(|_| other.network == self.network);
            MULTIPLY_ADDS_PER_SECOND / self.multiply_adds.or(borrowed)? as f64
        } else {
            PLAYOUTS_PER_SECOND
        };
        let nominal = seconds * per_second * Size::STANDARD.area() as f64 / area as f64;
        Some([nominal / SPEED_SPREAD, nominal * SPEED_SPREAD].map(|visits| visits.min(most)))
    }
}

#[cfg(test)]
mod tests {
    use std::cmp::Ordering::{Equal, Greater, Less};

    use super::*;

    #[test]
    fn a_review_is_deeper_only_if_it_is_behind_in_nothing() {
        let builtin = Network::builtin().multiply_adds(Size::STANDARD);
        let method = |(network, playouts, seconds): (&str, Option<u64>, Option<f64>)| Method {
            network: network.split(' ').next().filter(|&name| name != "none").map(Into::into),
            multiply_adds: match network {
                "small" | "twin" => Some(builtin),
                "large" => Some(10 * builtin),
                _ => None,
            },
            playouts,
            seconds,
        };
        let (quick, usual) = (("small", Some(2), None), ("small", None, Some(0.1)));
        for (first, second, order) in [
            (quick, quick, Some(Equal)),
            (("small", Some(3), None), quick, Some(Greater)),
            (("small", None, Some(0.2)), usual, Some(Greater)),
            (usual, quick, Some(Greater)),
            (("small by release 2", None, Some(0.1)), quick, Some(Greater)),
            (("small", Some(1000), None), usual, Some(Greater)),
            (("small", Some(35), None), usual, None),
            (("small", Some(2), Some(9.0)), ("small", Some(9), Some(1.0)), Some(Less)),
            (quick, ("none", Some(2), None), Some(Greater)),
            (quick, ("none", None, Some(5.0)), None),
            (("large", None, Some(0.1)), usual, Some(Greater)),
            (("large", Some(1), None), quick, None),
            (("twin", Some(2), None), quick, None),
            (("large by release 2", None, Some(0.1)), usual, None),
            (quick, ("none by release 1", None, None), Some(Greater)),
            (quick, ("small by release 1", None, None), None),
        ] {
            let (a, b) = (method(first), method(second));
            assert_eq!(a.compare_depth(&b, 361), order, "{first:?} {second:?}");
            assert_eq!(b.compare_depth(&a, 361), order.map(Ordering::reverse));
        }
    }
}
