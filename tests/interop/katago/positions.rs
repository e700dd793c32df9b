//! Positions to show to both programs, taken from games that a network plays against itself.

use rand::rngs::SmallRng;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use tengen_board::{Move, Size};
use tengen_engine::Network;
use tengen_game::Game;

pub const POSITIONS_PER_GAME: usize = 9;

/// Ko, scoring, tax, suicide and whether dead stones are agreed on. Names would not do, since
/// KataGo's `chinese` is not ours.
const RULES: [(&str, &str, &str, bool, bool); 8] = [
    ("POSITIONAL", "AREA", "NONE", false, true),
    ("SIMPLE", "TERRITORY", "SEKI", false, false),
    ("POSITIONAL", "AREA", "NONE", true, false),
    ("SITUATIONAL", "AREA", "NONE", true, true),
    ("SIMPLE", "AREA", "ALL", false, true),
    ("SITUATIONAL", "TERRITORY", "NONE", false, false),
    ("SIMPLE", "AREA", "SEKI", false, false),
    ("SIMPLE", "TERRITORY", "ALL", true, false),
];

pub struct Case {
    pub game: Game,
    rules: String,
}

impl Case {
    /// What sets it up on a board of the right size.
    pub fn commands(&self) -> Vec<String> {
        let (size, komi) = (self.game.size(), self.game.komi());
        let start = ["clear_board".into(), format!("kata-set-rules {}", self.rules)];
        let moves = self.game.turns().iter();
        let moves = moves.map(|turn| format!("play {} {}", turn.color, size.vertex(turn.mv)));
        start.into_iter().chain([format!("komi {komi}")]).chain(moves).collect()
    }

    pub fn has_ko(&self) -> bool {
        self.game.board().ko().is_some()
    }

    pub fn follows_a_pass(&self) -> bool {
        self.game.passes() > 0
    }

    pub fn has_ladder(&self) -> bool {
        let board = self.game.board();
        board.chains().any(|chain| {
            let mut ataris = chain.two_liberties().into_iter().flatten();
            ataris.any(|atari| board.starts_ladder(atari, chain.head()))
        })
    }
}

/// Nine positions under each of the eight rule sets on each board, in the order of the boards.
pub fn played_by(network: &Network, boards: &[(usize, usize)]) -> Vec<Case> {
    let mut random = SmallRng::seed_from_u64(1);
    let mut positions = Vec::new();
    for &(width, height) in boards {
        for (ko, scoring, tax, suicide, friendly) in RULES {
            let rules = serde_json::json!({
                "ko": ko, "scoring": scoring, "tax": tax, "suicide": suicide,
                "friendlyPassOk": friendly, "hasButton": false, "whiteHandicapBonus": "0",
            });
            let mut game = Game::new(Size::new(width, height).unwrap());
            game.set_rules(rules.to_string().parse().unwrap());
            game.set_komi(f32::from(random.random_range(-4i8..20)) / 2.0).unwrap();
            let all = play_out(network, game, &mut random);
            let all: Vec<_> = all.map(|game| Case { game, rules: rules.to_string() }).collect();
            positions.extend(pick(all, &mut random));
        }
    }
    positions
}

/// Every position of a game that follows the policy, with a stray pass now and then.
fn play_out(network: &Network, game: Game, random: &mut SmallRng) -> impl Iterator<Item = Game> {
    let length = game.size().area() * 9 / 10 + 20;
    let next = |game: &Game| {
        let policy = network.evaluate(game, game.to_move(), 0, Default::default()).unwrap().policy;
        let weight = |&(mv, prior): &(Move, Option<f32>)| match mv {
            Move::Pass => 0.03,
            Move::Play(_) => prior.unwrap_or(0.0),
        };
        let mut game = game.clone();
        game.play(game.to_move(), policy.choose_weighted(random, weight).unwrap().0).unwrap();
        Some(game)
    };
    std::iter::successors(Some(game), next).take(length)
}

/// A sample that favours kos and passes, which are rare and easy to get wrong.
fn pick(mut all: Vec<Case>, random: &mut SmallRng) -> Vec<Case> {
    all.sort_by_cached_key(|position| {
        let is_rare = position.has_ko() || position.follows_a_pass();
        random.random_range(0..if is_rare { 100 } else { 1000 })
    });
    all.truncate(POSITIONS_PER_GAME);
    all
}
