//! The far end of an [`AssistantPool`](super::AssistantPool).

use tengen_game::Game;
use tengen_game::sgf::Tree;
use tengen_runtime::{Control, Effort, InstalledNetwork, Network, SearchSetup, complete};

use super::GameUnderReview;
use super::first_pass::Position;
use super::pool::{Answer, Brief, Order};
use super::replay::Replay;
use super::worker::{AnyWork, Examination, Work, Worker};
use crate::wire::as_file;

/// Searches a part of a review that runs elsewhere.
pub struct Assistant {
    setup: SearchSetup,
    defaults: Game,
    /// These are tried if a review asks for another network than that of `setup`.
    installed: Vec<InstalledNetwork>,
    round: Option<(GameUnderReview, Worker)>,
}

impl Assistant {
    /// All three must be as the review has them.
    pub fn new(setup: SearchSetup, defaults: Game, installed: Vec<InstalledNetwork>) -> Self {
        Self { setup, defaults, installed, round: None }
    }

    /// Carries out an order, and returns the answer.
    ///
    /// # Errors
    /// Why it cannot. The review then does that work itself.
    pub fn obey(&mut self, order: &str) -> Result<String, String> {
        let Order { round, brief, work } = serde_json::from_str(order).map_err(text)?;
        if let Some(brief) = brief {
            // The last round's worker stays until then, and with it a network that is wanted again.
            let begun = self.begin(brief);
            self.round = None;
            self.round = Some(begun?);
        }
        let (game, worker) = self.round.as_mut().ok_or("there has been no brief")?;
        let (AnyWork::Position(Position { index, .. })
        | AnyWork::Examination(Examination { index, .. })) = work;
        match work {
            _ if index >= game.turns().len() => Err("the game has no such move".into()),
            AnyWork::Position(work) => answer(round, work, worker, game),
            AnyWork::Examination(work) => answer(round, work, worker, game),
        }
    }

    fn begin(&self, brief: Brief) -> Result<(GameUnderReview, Worker), String> {
        let tree = Tree::parse(&as_file(&brief.sgf)).map_err(text)?;
        let game = GameUnderReview::new(tree, &self.defaults).map_err(text)?;
        let network = brief.network.map(|name| self.network_named(&name)).transpose()?;
        let setup = SearchSetup { network, ..self.setup.clone() };
        let effort = Effort { visits: brief.visits, time: brief.time };
        let worker = Worker::new(&setup, &game, effort, 1, Control::default());
        Ok((game, worker))
    }

    fn network_named(&self, name: &str) -> Result<Network, String> {
        let is_wanted = |network: &Network| network.name() == name;
        let installed = || self.installed.iter().flat_map(InstalledNetwork::load).find(is_wanted);
        let found = self.setup.network.clone().filter(is_wanted).or_else(installed);
        found.ok_or_else(|| format!("the network {name} is not at hand"))
    }
}

fn answer(
    round: u64,
    work: impl Work,
    worker: &mut Worker,
    game: &GameUnderReview,
) -> Result<String, String> {
    let found = complete(work.search(worker, &mut Replay::new(game)))?;
    serde_json::to_string(&Answer { round, found, ran_short: worker.critic.ran_short })
        .map_err(text)
}

fn text(error: impl ToString) -> String {
    error.to_string()
}
