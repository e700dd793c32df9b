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

    /// Whether the reader looks for groups to kill or to save, which `puct_vital_prior` switches off.
    pub fn reads_groups(self) -> bool {
        self.puct.wants_vital_points()
    }

    /// Changes one of them.
    ///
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
    use std::time::Duration;

    use tengen_board::Size;
    use tengen_game::Game;
    use tengen_net::tiny::{self, Encoding};

    use super::*;
    use crate::{Analysis, Network, Runtime, SearchSetup, Task};

    /// The searches for the first two moves of a game.
    struct Trial {
        network: Option<Network>,
        start: Game,
        playouts: u64,
    }

    impl Trial {
        /// What each search found, and with how many visits to go it would have stopped early.
        fn run(&self, tuning: Tuning) -> Vec<(Analysis, usize)> {
            let network = self.network.clone();
            let runtime = Runtime::new(1, 1024).unwrap();
            let setup = SearchSetup { runtime, network, human: None, tuning, seed: Some(1) };
            let (mut game, mut study) = (self.start.clone(), setup.main_study());
            let mut found = Vec::new();
            for _ in 0..2 {
                let vital_points = game.size().points().take(1).collect();
                study.move_to(&game, &Task { vital_points, ..Task::new(game.to_move()) });
                study.advance(self.playouts, Duration::MAX);
                let analysis = study.analysis();
                assert!(analysis.failure.is_none() && analysis.win_rate.is_finite(), "{tuning:?}");
                game.play(game.to_move(), analysis.candidates[0].mv).unwrap();
                let stops = (0..1000).filter(|&left| study.is_nearly_settled(left)).count();
                found.push((analysis, stops));
            }
            found
        }
    }

    fn assert_all_matter<P>(all: &[Param<P>], trials: &[Trial]) {
        let usual: Vec<_> = trials.iter().map(|trial| trial.run(Tuning::default())).collect();
        for (trial, usual) in trials.iter().zip(&usual) {
            assert!(trial.run(Tuning::default()) == *usual, "chance alone makes a difference");
        }
        for Param { name, range, .. } in all {
            let ends = [*range.start(), *range.end()].map(|value| {
                let mut tuning = Tuning::default();
                tuning.set(name, value).unwrap();
                tuning
            });
            let matters = trials.iter().zip(&usual).any(|(trial, usual)| {
                ends.map(|tuning| trial.run(tuning)).iter().any(|found| found != usual)
            });
            assert!(matters, "{name} changes nothing");
            assert!(Tuning::default().set(name, range.end() + 1.0).is_err());
        }
    }

    #[test]
    fn every_constant_reaches_the_network_search_and_is_safe_at_both_ends_of_its_range() {
        let short = Trial {
            network: Some(Network::builtin()),
            start: Game::new(Size::new(9, 8).unwrap()),
            playouts: 30,
        };
        // This network says how sure it is, and on so small a board the search meets transpositions
        // and close choices.
        let newer = Network::from_bytes(&tiny::network(14, Encoding::Binary)).unwrap();
        let deep = Trial {
            network: Some(newer),
            start: Game::new(Size::new(4, 3).unwrap()),
            playouts: 400,
        };
        let diagram = "X X X X X X X . .
                       O O O O O O O . .
                       X X X X X X X . .";
        let start = Game::from_board(&diagram.parse().unwrap()).unwrap();
        let in_atari = Trial { network: deep.network.clone(), start, playouts: 10 };
        assert_all_matter(tengen_puct::Params::ALL, &[short, deep, in_atari]);
    }

    #[test]
    fn every_constant_reaches_the_playout_search_and_is_safe_at_both_ends_of_its_range() {
        let trial =
            Trial { network: None, start: Game::new(Size::new(9, 8).unwrap()), playouts: 200 };
        assert_all_matter(tengen_playout::Params::ALL, &[trial]);
    }
}
