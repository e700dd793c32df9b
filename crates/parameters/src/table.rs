//! Every name, where it may be used, and what it stands for.

use tengen_engine::Settings;

use self::Scope::{Analysis, Both, Gtp, GtpConfig, Own};
use crate::value::{Count, Value};
use crate::{Parameters, Source};

/// Where a name may be used. All but the first are KataGo's names.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scope {
    /// Tengen's own, in GTP's commands.
    Own,
    /// In GTP's commands and its configuration.
    Gtp,
    GtpConfig,
    Analysis,
    /// In both protocols.
    Both,
}

impl Scope {
    pub fn admits(self, source: Source) -> bool {
        match self {
            Own => source == Source::GtpCommand,
            Gtp => source != Source::Analysis,
            GtpConfig => source == Source::GtpConfig,
            Analysis => source == Source::Analysis,
            Both => true,
        }
    }
}

type Place = for<'a> fn(&'a mut Settings, &'a mut Parameters) -> Value<'a>;

pub(crate) struct Row {
    pub scope: Scope,
    pub name: &'static str,
    pub place: Place,
}

const fn row(scope: Scope, name: &'static str, place: Place) -> Row {
    Row { scope, name, place }
}

#[rustfmt::skip]
pub(crate) const TABLE: &[Row] = &[
    row(Own, "level", |s, _| Value::Level(s)),
    row(Own, "rank", |s, _| Value::Rank(s)),
    row(Own, "human", |s, _| Value::Flag(&mut s.imitates)),
    row(Own, "threads", |s, _| Value::Integer(&mut s.threads)),
    row(Own, "move_time", |s, _| Value::TimeLimit(&mut s.move_time)),
    row(Own, "playouts", |s, p| Value::Playouts(Count::Own, s, p)),
    row(Own, "analysis_playouts", |s, _| Value::CountLimit(&mut s.analysis_playouts)),
    row(Own, "memory", |s, _| Value::Integer(&mut s.memory_mb)),
    row(Own, "lag", |s, _| Value::TimeOrAuto(&mut s.lag)),
    row(Own, "ponder", |s, _| Value::Flag(&mut s.ponder)),
    row(Own, "ponder_time", |s, _| Value::Time(&mut s.ponder_time)),
    row(Own, "resign", |s, _| Value::Flag(&mut s.resign)),
    row(Own, "resign_threshold", |s, _| Value::Number(&mut s.resign_threshold)),
    row(Own, "capture_dead", |s, _| Value::Flag(&mut s.capture_dead)),
    row(Own, "rules_unknown", |s, _| Value::Flag(&mut s.rules_unknown)),
    row(Own, "advantage", |s, _| Value::NumberOr("auto", &mut s.options.playout_doubling_advantage)),
    row(Own, "wide_root_noise", |s, _| Value::Number(&mut s.options.wide_root_noise)),
    row(Own, "human_profile", |s, _| Value::Profile(&mut s.options)),
    row(Own, "human_share", |s, _| Value::Number(&mut s.options.human_share)),
    row(Own, "live_graphics", |_, p| Value::Flag(&mut p.live_graphics)),

    row(Both, "maxTime", |s, _| Value::TimeLimit(&mut s.move_time)),
    row(Both, "maxVisits", |s, p| Value::Playouts(Count::MaxVisits, s, p)),
    row(Both, "maxPlayouts", |s, p| Value::Playouts(Count::MaxPlayouts, s, p)),
    // KataGo's clients expect a number where we say `auto`.
    row(Both, "playoutDoublingAdvantage", |s, _| Value::NumberOr("0", &mut s.options.playout_doubling_advantage)),
    row(Both, "playoutDoublingAdvantagePla", |s, _| Value::Player(&mut s.options.advantaged_player)),
    row(Both, "humanSLProfile", |s, _| Value::Profile(&mut s.options)),
    row(Both, "reportAnalysisWinratesAs", |_, p| Value::View(&mut p.view)),
    row(Both, "analysisPVLen", |_, p| Value::CountLimit(&mut p.variation_length)),
    row(Both, "ignorePreRootHistory", |_, _| Value::Fixed(false)),

    row(Analysis, "wideRootNoise", |s, _| Value::Number(&mut s.options.wide_root_noise)),
    row(Analysis, "antiMirror", |s, _| Value::FlagOr(false, &mut s.options.anti_mirror)),
    row(Analysis, "warnUnusedFields", |_, p| Value::OptionalFlag(&mut p.warns_of_fields)),

    row(Gtp, "numSearchThreads", |s, _| Value::Integer(&mut s.threads)),
    row(Gtp, "ponderingEnabled", |s, _| Value::Flag(&mut s.ponder)),
    row(Gtp, "maxTimePondering", |s, _| Value::Time(&mut s.ponder_time)),
    row(Gtp, "allowResignation", |s, _| Value::Flag(&mut s.resign)),
    row(Gtp, "resignThreshold", |s, _| Value::LosingUtility(&mut s.resign_threshold)),
    row(Gtp, "antiMirror", |s, _| Value::FlagOr(true, &mut s.options.anti_mirror)),
    row(Gtp, "lagBuffer", |s, _| Value::TimeOrAuto(&mut s.lag)),
    row(Gtp, "analysisWideRootNoise", |s, _| Value::Number(&mut s.options.wide_root_noise)),
    row(Gtp, "humanSLChosenMoveProp", |s, _| Value::Number(&mut s.options.human_share)),

    row(GtpConfig, "rules", |_, p| Value::Rules(&mut p.rules)),
    row(GtpConfig, "scoringRule", |_, p| Value::SingleRule("scoring", p)),
    row(GtpConfig, "koRule", |_, p| Value::SingleRule("ko", p)),
    row(GtpConfig, "taxRule", |_, p| Value::SingleRule("tax", p)),
    row(GtpConfig, "multiStoneSuicideLegal", |_, p| Value::SingleRule("suicide", p)),
    row(GtpConfig, "hasButton", |_, p| Value::SingleRule("hasButton", p)),
    row(GtpConfig, "whiteHandicapBonus", |_, p| Value::SingleRule("whiteHandicapBonus", p)),
    row(GtpConfig, "friendlyPassOk", |_, p| Value::SingleRule("friendlyPassOk", p)),
];
