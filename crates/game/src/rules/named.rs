//! The rule sets that have names.

use tengen_board::Color;

use super::{Compensation, KoRule, LongCycle, Rules, Scoring, Tax};

impl Rules {
    /// Chinese rules as servers apply them: area scoring and positional superko.
    pub const CHINESE: Self = Self {
        scoring: Scoring::Area,
        ko: KoRule::Positional,
        bans_sending_two: false,
        suicide: false,
        tax: Tax::None,
        compensation: Compensation::EveryStone,
        default_komi: 7.5,
        long_cycle: LongCycle::Draw,
        ties_go_to: None,
        all_stones_alive: false,
        diagonal_opening: false,
    };

    /// Chinese rules as tournaments apply them: a triple ko or an eternal life is a draw.
    pub const CHINESE_TOURNAMENT: Self =
        Self { ko: KoRule::Simple, bans_sending_two: true, ..Self::CHINESE };

    /// Japanese and Korean rules: territory and prisoners, and no points in seki.
    pub const JAPANESE: Self = Self {
        scoring: Scoring::Territory,
        ko: KoRule::Simple,
        tax: Tax::Seki,
        compensation: Compensation::None,
        default_komi: 6.5,
        long_cycle: LongCycle::NoResult,
        ..Self::CHINESE
    };

    /// American, British and French rules.
    pub const AGA: Self =
        Self { ko: KoRule::Situational, compensation: Compensation::AllButOne, ..Self::CHINESE };

    /// New Zealand rules.
    pub const NEW_ZEALAND: Self = Self {
        ko: KoRule::Situational,
        suicide: true,
        compensation: Compensation::None,
        default_komi: 7.0,
        ..Self::CHINESE
    };

    /// Tromp-Taylor rules: the board is counted exactly as it stands.
    pub const TROMP_TAYLOR: Self = Self {
        suicide: true,
        compensation: Compensation::None,
        all_stones_alive: true,
        ..Self::CHINESE
    };

    /// Ing rules, with situational superko standing in for their fighting and disturbing kos.
    pub const ING: Self = Self {
        ko: KoRule::Situational,
        suicide: true,
        default_komi: 8.0,
        ties_go_to: Some(Color::Black),
        ..Self::CHINESE
    };

    /// Stone scoring: area, less the two eyes that each group could never fill.
    pub const STONE_SCORING: Self = Self {
        ko: KoRule::Simple,
        tax: Tax::All,
        compensation: Compensation::None,
        ..Self::CHINESE
    };

    /// The old Chinese game: stone scoring without komi, from four stones on the star points.
    pub const ANCIENT_CHINESE: Self =
        Self { default_komi: 0.0, diagonal_opening: true, ..Self::STONE_SCORING };

    /// The usual name of every named rule set.
    pub fn names() -> impl Iterator<Item = &'static str> {
        NAMED.iter().map(|named| named.name)
    }

    /// The usual name of these rules, if they have one.
    pub fn name(&self) -> Option<&'static str> {
        NAMED.iter().find(|named| named.rules == *self).map(|named| named.name)
    }

    /// These rules, or the nearest, as KataGo and KaTrain know them in SGF's `RU` property.
    pub(crate) fn sgf_name(&self) -> String {
        let named = NAMED.iter().find(|named| named.rules == *self);
        named.map_or_else(|| self.to_json(), |named| named.sgf.to_owned())
    }
}

pub(super) struct Named {
    pub rules: Rules,
    name: &'static str,
    sgf: &'static str,
    aliases: &'static [&'static str],
}

pub(super) const NAMED: [Named; 9] = [
    Named {
        rules: Rules::CHINESE,
        name: "chinese",
        sgf: "Chinese",
        aliases: &["chinese-kgs", "chinese-ogs", "china", "cn", "chn", "中国", "中国规则", "中國"],
    },
    Named {
        rules: Rules::CHINESE_TOURNAMENT,
        name: "chinese-tournament",
        sgf: "Chinese",
        aliases: &[],
    },
    Named {
        rules: Rules::JAPANESE,
        name: "japanese",
        sgf: "Japanese",
        aliases: &[
            "korean", "japan", "korea", "jp", "jpn", "kr", "ko", "kor", "日本", "日韩", "한국",
        ],
    },
    Named { rules: Rules::AGA, name: "aga", sgf: "AGA", aliases: &["bga", "french", "american"] },
    Named { rules: Rules::NEW_ZEALAND, name: "new-zealand", sgf: "NZ", aliases: &["nz"] },
    Named {
        rules: Rules::TROMP_TAYLOR,
        name: "tromp-taylor",
        sgf: "Tromp-Taylor",
        aliases: &["tt"],
    },
    Named {
        rules: Rules::ING,
        name: "ing",
        sgf: "GOE",
        aliases: &["goe", "ings", "ing-goe", "应氏"],
    },
    Named {
        rules: Rules::STONE_SCORING,
        name: "stone-scoring",
        sgf: "stone_scoring",
        aliases: &["ancient-area"],
    },
    Named {
        rules: Rules::ANCIENT_CHINESE,
        name: "ancient-chinese",
        sgf: "stone_scoring",
        aliases: &[],
    },
];

/// Looks a name up, whatever its case and punctuation, with or without the word "rules".
pub(super) fn find(name: &str) -> Option<Rules> {
    let name = letters(name);
    let name = name.strip_suffix("rules").or(name.strip_suffix("rule")).unwrap_or(&name);
    let is_called = |named: &&Named| {
        named.aliases.iter().chain([&named.name]).any(|known| letters(known) == name)
    };
    let ancient_territory = Rules { tax: Tax::All, ..Rules::JAPANESE };
    let named = NAMED.iter().find(is_called).map(|named| named.rules);
    named.or((name == "ancientterritory").then_some(ancient_territory))
}

pub(super) fn list() -> String {
    Rules::names().collect::<Vec<_>>().join(", ")
}

fn letters(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_rule_set_is_found_by_the_names_it_writes() {
        for Named { rules, .. } in NAMED {
            assert_eq!(rules.to_string().parse(), Ok(rules));
        }
    }

    #[test]
    fn spelling_does_not_matter() {
        for name in ["new_zealand", "New Zealand", "NEW-ZEALAND", "nz", "\"NewZealand rules\""] {
            assert_eq!(name.parse(), Ok(Rules::NEW_ZEALAND), "{name}");
        }
    }

    #[test]
    fn an_unknown_name_is_answered_with_the_known_ones() {
        let message = "martian".parse::<Rules>().unwrap_err().to_string();
        assert!(message.contains("martian") && message.contains("tromp-taylor"), "{message}");
    }
}
