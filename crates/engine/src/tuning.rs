//! The constants of both searches, for experiments.

use tengen_mcts::Param;

/// Its names and their meanings may change in any release.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tuning {
    pub(crate) puct: tengen_puct::Params,
    pub(crate) playout: tengen_playout::Params,
}

impl Tuning {
    /// Each name with its value.
    pub fn values(mut self) -> Vec<(&'static str, f32)> {
        let mut values = values(tengen_puct::Params::ALL, &mut self.puct);
        values.extend(self::values(tengen_playout::Params::ALL, &mut self.playout));
        values
    }

    /// # Errors
    /// What is wrong with the name or the value.
    pub fn set(&mut self, name: &str, value: f32) -> Result<(), String> {
        let name = name.replace('-', "_").to_ascii_lowercase();
        set(tengen_puct::Params::ALL, &mut self.puct, &name, value)
            .or_else(|| set(tengen_playout::Params::ALL, &mut self.playout, &name, value))
            .unwrap_or_else(|| {
                let names: Vec<_> = self.values().into_iter().map(|(name, _)| name).collect();
                Err(format!("the constants are {}", names.join(", ")))
            })
    }
}

fn values<P>(all: &[Param<P>], params: &mut P) -> Vec<(&'static str, f32)> {
    all.iter().map(|param| (param.name, *(param.place)(params))).collect()
}

/// `None` if the name is not among these.
fn set<P>(all: &[Param<P>], params: &mut P, name: &str, value: f32) -> Option<Result<(), String>> {
    Some(all.iter().find(|param| param.name == name)?.set(params, value))
}

#[cfg(test)]
mod tests {
    use tengen_board::{Color, Size};
    use tengen_game::Game;

    use super::*;
    use crate::{Analysis, Engine, Network, Settings, Task};

    fn search(name: &str, value: Option<f32>) -> Analysis {
        let network = name.starts_with("puct").then(Network::builtin);
        let playouts = if network.is_some() { 30 } else { 200 };
        let mut settings = Settings { threads: 1, seed: Some(1), network, ..Settings::default() };
        let mut game = Game::new(Size::new(9, 8).unwrap());
        let mut engine = Engine::new(game.clone(), settings.clone()).unwrap();
        value.into_iter().for_each(|value| settings.tuning.set(name, value).unwrap());
        engine.configure(settings).unwrap();
        let mut study = engine.study(&game, &Task::new(Color::Black));
        study.advance(playouts, std::time::Duration::MAX);
        game.play(Color::Black, study.analysis().candidates[0].mv).unwrap();
        study.move_to(&game, &Task::new(Color::White));
        study.advance(playouts, std::time::Duration::MAX);
        study.analysis()
    }

    #[test]
    fn every_constant_reaches_its_search_and_is_safe_at_both_ends_of_its_range() {
        let ranges = tengen_puct::Params::ALL.iter().map(|it| (it.name, it.range.clone()));
        let ranges =
            ranges.chain(tengen_playout::Params::ALL.iter().map(|it| (it.name, it.range.clone())));
        let usual = ["puct", "playout"].map(|name| search(name, None));
        for (name, range) in ranges {
            let ends = [*range.start(), *range.end()].map(|value| search(name, Some(value)));
            assert!(
                ends.iter().all(|end| end.failure.is_none() && end.win_rate.is_finite()),
                "{name}"
            );
            // These show only in a close choice, a long or timed search, or with a newer network.
            let is_subtle = [
                "standard_errors",
                "least_visit_share",
                "choice_prior",
                "transpositions",
                "bias_memory",
                "wide_doubt",
                "patience",
                "uncertainty",
            ]
            .iter()
            .any(|subtle| name.ends_with(subtle));
            assert!(is_subtle || ends.iter().any(|end| !usual.contains(end)), "{name}");
            assert!(Tuning::default().set(name, range.end() + 1.0).is_err());
        }
    }
}
