//! A game from a file, and the digests by which its reviews are known again.

use std::sync::Arc;

use tengen_game::{Turn, sgf};
use tengen_io::Digest;
use tengen_session::review::GameUnderReview;

use super::Origin;

/// A game to review, and where it comes from.
pub struct SourceGame {
    pub origin: Origin,
    pub game: Arc<GameUnderReview>,
}

impl SourceGame {
    /// What changes with anything in the record, or with the rules and the komi assumed for it.
    pub(super) fn content(&self) -> Digest {
        let game = &self.game.record().game;
        Digest::of(format!("{}\n{}\n{}", self.game.tree(), game.rules(), game.white_bonus()))
    }
}

/// What tells a game from others, whatever its file, comments and variations.
pub(super) fn fingerprint(game: &GameUnderReview) -> Digest {
    let size = game.size();
    let stones = game.tree().main_line().flat_map(|node| game.tree()[node].properties());
    let stones = stones.filter(|(name, _)| ["AB", "AW", "AE"].contains(name));
    let stones: String = stones.map(|(name, points)| format!("{name}{points}")).collect();
    let spell = |turn: &Turn| format!(";{}{}", sgf::letter(turn.color), sgf::spell(size, turn.mv));
    let moves: String = game.turns().iter().map(spell).collect();
    let particulars = ["PB", "PW", "DT"].map(|name| game.info(name).unwrap_or_default());
    let (width, height) = (size.width(), size.height());
    Digest::of(format!("{width}x{height}\n{stones}\n{moves}\n{}", particulars.join("\n")))
}
