//! What each client needs that it cannot ask for over GTP.

use std::time::Duration;

use clap::ValueEnum;
use tengen_engine::Settings;
use tengen_game::{Game, Rules};

/// A server is further away than a window on the same machine, and a bridge lies between.
const SERVER_LAG: Duration = Duration::from_secs(1);

/// A ready-made profile. Options that are given beside it win.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Client {
    /// KGS through kgsGtp: allows for a second of lag
    Kgs,
    /// OGS through gtp2ogs: ends games safely under any rules, and recognises fixed handicaps
    Ogs,
    /// CGOS: Tromp-Taylor counting without suicide, so dead stones are captured
    Cgos,
    /// Lizzie and LizzieYzy: KataGo's name and handicap compensation
    #[value(alias = "lizzieyzy", alias = "ogatak")]
    Lizzie,
}

impl Client {
    pub fn adjust_settings(self, settings: &mut Settings) {
        match self {
            Self::Kgs | Self::Ogs => settings.lag = Some(SERVER_LAG),
            Self::Cgos => settings.capture_dead = true,
            Self::Lizzie => {}
        }
        settings.rules_unknown = self == Self::Ogs;
    }

    pub fn adjust_game(self, game: &mut Game) {
        match self {
            Self::Ogs | Self::Lizzie => {
                // These send handicap stones as a run of black moves, which KataGo compensates.
                // On OGS, Chinese rules then count within a point or so of most others.
                game.set_rules(Rules::CHINESE);
                game.trust_inferred_handicap(true);
            }
            Self::Cgos => {
                let mut rules = Rules::TROMP_TAYLOR;
                rules.suicide = false;
                game.set_rules(rules);
            }
            Self::Kgs => {}
        }
    }

    /// Lizzie uses KataGo's commands only if the name begins with KataGo's, and takes any other
    /// engine for a Leela Zero whose version it must check.
    pub fn engine_name(self) -> Option<&'static str> {
        (self == Self::Lizzie).then_some("KataGo-compatible Tengen")
    }
}
