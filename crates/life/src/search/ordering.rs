//! Which moves to read first. It starts from a few rules of thumb, and learns from each win that the
//! search finds, as a history heuristic does. Nothing that is proved depends on it.

use super::node::Candidate;
use crate::bits::{Bits, at_least};
use crate::group::Siege;
use crate::local_board::LocalBoard;
use crate::state::{FightState, Step};

/// The first weights are those of each eight traits, for each side. The rest are found by a hash.
const WEIGHTS: usize = 1 << 15;
const OF_TRAITS: u64 = 2 * 2 * 256;
const FEATURES: usize = 6;
const TRAITS: usize = 16;
/// It is multiplied by the logarithm of the work, since a large win says more than a small one.
const LEARNING_RATE: f32 = 0.065;

/// What each of the `traits` is worth to the defender and to the attacker, before any learning.
const RULES_OF_THUMB: [[f32; 2]; TRAITS] = [
    [0.0, 0.5],   // It could become an eye.
    [1.0, 1.0],   // It lies beside one such point,
    [0.7, 0.7],   // or beside two,
    [0.5, 0.5],   // or beside three.
    [0.5, 0.5],   // It lies diagonally from one.
    [0.3, 0.5],   // It is a way out.
    [-0.3, 0.3],  // It is a liberty of the target.
    [-2.0, -2.0], // It lies outside the wall.
    [1.5, 1.5],   // It captures.
    [1.0, 1.0],   // It is the last liberty of a friend.
    [0.7, 0.7],   // It gives atari.
    [0.2, 0.2],   // It is one of a friend's two liberties.
    [0.7, 0.7],   // It lies next to the last move.
    [-1.5, -0.7], // It has no empty neighbour.
    [0.0, 0.5],   // An attacker's stone there is safe.
    [-0.5, -0.5], // It lies beside the frame.
];

/// The places of a move's weights.
pub(crate) type Features = [u16; FEATURES];

#[derive(Default)]
pub(crate) struct Ordering {
    weights: Vec<f32>,
}

/// What the moves of one position are told apart by.
pub(crate) struct Traits<'a, const N: usize> {
    local: &'a LocalBoard<N>,
    position: &'a FightState<N>,
    last: Step,
    /// Keeps the points of this window apart from those of others.
    window: u64,
    traits: [Bits<N>; TRAITS],
    /// The points inside the wall, and its gaps.
    pub near: Bits<N>,
}

impl<'a, const N: usize> Traits<'a, N> {
    #[inline]
    pub fn of(local: &'a LocalBoard<N>, position: &'a FightState<N>, last: Step) -> Self {
        let (siege, empty) = (Siege::of(local, position), position.empty(local));
        let eyes = siege.possible_eyes(local) - position.defenders;
        let near = siege.inside | siege.gaps(local);
        let [own_last, own_two, other_last, other_two] = short_liberties(local, position);
        let last_stone = last.map_or(Bits::NONE, |index| Bits::single(index.into()));
        let [one, two, three] = at_least(local.steps(eyes));
        let traits = [
            eyes,
            one,
            two,
            three,
            local.diagonals(eyes),
            siege.exits(local),
            local.around(position.target),
            empty - near,
            other_last,
            own_last,
            other_two,
            own_two,
            local.around(last_stone) | local.diagonals(last_stone),
            empty - local.around(empty),
            local.around(position.safe) | local.anchored,
            local.rim,
        ];
        Self { local, position, last, window: local.window.hash(), traits, near }
    }

    /// The features of the move at `index`, which has the traits in `flags`.
    #[inline]
    fn features(&self, index: usize, flags: u64) -> Features {
        let Self { local, position, last, .. } = *self;
        let (side, stride) = (u64::from(position.is_attackers_turn), local.window.stride);
        let square = |stones: Bits<N>| {
            let rows = stones.word_at(index as isize - stride as isize - 1);
            (rows & 7) | (rows >> stride & 7) << 3 | (rows >> (2 * stride) & 7) << 6
        };
        let shape = square(position.attackers) | square(position.defenders) << 9;
        let (point, last) = (index as u64, last.map_or(1023, u64::from));
        let place = |kind: u64, feature: u64| {
            let feature = (feature << 10 | point) << 3 | kind << 1 | side;
            let hash = (feature ^ self.window).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32;
            OF_TRAITS + ((hash * (WEIGHTS as u64 - OF_TRAITS)) >> 32)
        };
        [
            side << 9 | (flags & 0xFF),
            side << 9 | 256 | flags >> 8,
            place(0, 0),
            place(1, shape | (flags >> 8 & 0xF) << 18),
            place(2, last),
            place(3, flags),
        ]
        .map(|place| place as u16)
    }
}

/// The liberties of the mover's chains that have one, and two, and then the same of the opponent's.
#[inline]
fn short_liberties<const N: usize>(
    local: &LocalBoard<N>,
    position: &FightState<N>,
) -> [Bits<N>; 4] {
    let (empty, mut found) = (position.empty(local), [Bits::NONE; 4]);
    let roomy = at_least(local.steps(empty))[2];
    let sides = [
        (position.attackers - position.safe, local.anchored, position.is_attackers_turn),
        (position.defenders, local.sheltered, !position.is_attackers_turn),
    ];
    for (stones, ground, is_own) in sides {
        for chain in local.parts(stones - local.flood(ground | roomy, stones)) {
            let liberties = local.around(chain) & empty;
            if let count @ 1..=2 = liberties.count() as usize {
                found[2 * usize::from(!is_own) + count - 1] |= liberties;
            }
        }
    }
    found
}

impl Ordering {
    /// Adds the moves at `points` to `candidates`, and returns the best of their scores.
    #[inline]
    pub fn rate<const N: usize>(
        &mut self,
        traits: &Traits<N>,
        points: Bits<N>,
        candidates: &mut Vec<Candidate>,
    ) -> f32 {
        if self.weights.is_empty() {
            self.begin();
        }
        let mut flags = [[0_u16; 64]; N];
        for (number, &having) in traits.traits.iter().enumerate() {
            (having & points).for_each(|index| flags[index / 64][index % 64] |= 1 << number);
        }
        let (weights, mut best) = (&self.weights[..WEIGHTS], f32::MIN);
        points.for_each(|index| {
            let features = traits.features(index, flags[index / 64][index % 64].into());
            let score = features.iter().map(|&place| weights[usize::from(place) % WEIGHTS]).sum();
            best = if score > best { score } else { best };
            candidates.push(Candidate { point: index as u16, cost: 0, score, features });
        });
        best
    }

    #[cold]
    fn begin(&mut self) {
        self.weights = vec![0.0; WEIGHTS];
        for (place, weight) in self.weights.iter_mut().enumerate().take(OF_TRAITS as usize) {
            let (side, rules) = (place >> 9, &RULES_OF_THUMB[(place >> 8 & 1) * 8..][..8]);
            *weight = (0..8).filter(|bit| place >> bit & 1 == 1).map(|bit| rules[bit][side]).sum();
        }
    }

    /// One step of softmax regression towards the move at `point`, whose win took so much `work`.
    #[inline]
    pub fn learn_from_win<'a>(
        &mut self,
        moves: impl Iterator<Item = &'a Candidate> + Clone,
        point: u16,
        work: u32,
    ) {
        let best = moves.clone().map(|it| it.score).fold(f32::MIN, f32::max);
        // This is near enough to the exponential, and far cheaper.
        let odds = |score: f32| (1.0 + (score - best) / 8.0).max(0.0).powi(8);
        let total: f32 = moves.clone().map(|it| odds(it.score)).sum();
        let rate = LEARNING_RATE * (1 + work.max(1).ilog2()) as f32;
        for candidate in moves {
            let error = f32::from(candidate.point == point) - odds(candidate.score) / total;
            for place in candidate.features {
                self.weights[usize::from(place) % WEIGHTS] += rate * error;
            }
        }
    }
}
