//! Benson's algorithm: the stones that live even if their owner passes for ever.

use arrayvec::ArrayVec;

use crate::{Board, Cell, Color, Point, PointList, PointMap, PointSet, Size};

/// A connected area without stones of the player in question.
struct Region {
    /// Where its points are in the list of all regions' points.
    points: core::ops::Range<u16>,
    /// The chains for which it is an eye: no stone played inside it can fill their last liberty.
    vital_to: PointList<4>,
    /// Whether it has at most one point that no surrounding stone touches, too few for two eyes.
    is_small: bool,
}

impl Board {
    /// Who owns each point whatever the opponent does: the stones that cannot be captured, and the
    /// areas they enclose in which no opposing stone can live.
    pub fn unconditional_life(&self) -> PointMap<Option<Color>> {
        let mut owners = PointMap::new(None);
        for color in Color::BOTH {
            self.mark_unconditional_life(color, &mut owners);
        }
        owners
    }

    fn mark_unconditional_life(&self, color: Color, owners: &mut PointMap<Option<Color>>) {
        let mut points = PointList::new();
        let mut regions = self.regions(color, &mut points);
        let points_of =
            |region: &Region| &points[region.points.start.into()..region.points.end.into()];
        let own_chains = self.chains().filter(|chain| chain.color() == color);
        let mut alive: PointSet = own_chains.clone().map(|chain| chain.head()).collect();

        // A chain needs two vital regions, and a region needs all the chains around it.
        loop {
            let mut eyes = PointMap::new(0u16);
            regions
                .iter()
                .flat_map(|region| region.vital_to.iter())
                .for_each(|&head| eyes[head] += 1);
            let survivors: PointSet = alive.iter().filter(|&head| eyes[head] >= 2).collect();
            if survivors.is_empty() {
                return;
            } else if survivors == alive {
                break;
            }
            alive = survivors;
            regions.retain(|region| {
                let mut walls =
                    points_of(region).iter().flat_map(|&p| self.adjacent_chains(p, color));
                walls.all(|chain| alive.contains(chain.head()))
            });
        }

        let stones =
            own_chains.filter(|chain| alive.contains(chain.head())).flat_map(|c| c.stones());
        let eyes = regions.iter().filter(|region| region.is_small || !region.vital_to.is_empty());
        stones
            .chain(eyes.flat_map(points_of).copied())
            .for_each(|point| owners[point] = Some(color));
    }

    /// The regions that the stones of `color` cut the board into. Their points go to `points`.
    fn regions(&self, color: Color, points: &mut PointList) -> ArrayVec<Region, MAX_REGIONS> {
        let is_open = |point: Point| ![color.into(), Cell::Edge].contains(&self.cell(point));
        let mut regions = ArrayVec::new();
        let mut seen = PointSet::new();
        for start in self.size().points() {
            let first = points.len();
            self.size().flood(start, is_open, &mut seen, points);
            let inside = &points[first..];
            if inside.is_empty() {
                continue;
            }
            let interior = inside.iter().filter(|&&p| !self.neighbourhood(p).touches(color.into()));
            regions.push(Region {
                points: first as u16..points.len() as u16,
                vital_to: self.chains_around_all(color, inside),
                is_small: interior.count() <= 1,
            });
        }
        regions
    }

    /// The heads of the chains that touch every point of a region that is or could become empty.
    fn chains_around_all(&self, color: Color, region: &[Point]) -> PointList<4> {
        let mut open =
            region.iter().filter(|&&p| self.is_suicide_allowed() || self.stone(p).is_none());
        let mut heads = PointList::new();
        for chain in open.next().into_iter().flat_map(|&first| self.adjacent_chains(first, color)) {
            if open.clone().all(|&point| chain.touches(point)) {
                heads.push_new(chain.head());
            }
        }
        heads
    }
}

/// No board has more regions than one whose stones form a chequered pattern.
const MAX_REGIONS: usize = Size::MAX_AREA.div_ceil(2);
