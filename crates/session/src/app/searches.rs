//! The one runtime and the one choice of a network, from which all of the app's searches are made.

use tengen_board::Size;
use tengen_engine::{Engine, Settings};
use tengen_game::Game;
use tengen_runtime::{Demand, Effort, InstalledNetwork, Network, NetworkChoice, SearchSetup};

use crate::drill::{Card, Drill};
use crate::review::{AssistantPool, ReviewSession};
use crate::study::{Document, StudySession};

pub(super) struct Searches {
    setup: SearchSetup,
    settings: Settings,
    /// Supplies the rules and the komi that a record leaves out.
    pub defaults: Game,
    choice: NetworkChoice,
    pub pool: AssistantPool,
}

impl Searches {
    /// They take the runtime, the settings and the rules of `engine`.
    pub fn like(engine: &Engine) -> Self {
        // Each game has a rank of its own.
        let mut settings = Settings::clone(engine.settings());
        settings.rank = None;
        let choice = NetworkChoice::new(settings.network.clone(), &settings.installed);
        Self {
            setup: engine.search_setup().clone(),
            settings,
            defaults: engine.game().clone(),
            choice,
            pool: AssistantPool::default(),
        }
    }

    pub fn set_installed(&mut self, installed: Vec<InstalledNetwork>) {
        if !installed.iter().map(InstalledNetwork::name).eq(self.installed_names()) {
            self.choice = NetworkChoice::new(self.settings.network.clone(), &installed);
            self.settings.installed = installed;
        }
    }

    /// Takes the strongest installed network once it has loaded in the background. Returns what has
    /// gone wrong with that.
    pub fn choose_network(&mut self) -> Vec<String> {
        let demand = self.settings.demand(Size::STANDARD, self.effort());
        self.setup.network = self.choice.choose(&Demand { is_on_the_clock: true, ..demand });
        let notices = self.choice.take_notices().into_iter();
        notices.filter(|notice| notice.starts_with("Warning")).collect()
    }

    pub fn network_name(&self) -> Option<String> {
        self.setup.network.as_ref().map(|network| network.name().into())
    }

    /// The chosen network, or on a board that is too large for it the stated one.
    pub fn network_for(&self, size: Size) -> Option<Network> {
        self.setup.network_for(size).or(self.settings.network.as_ref()).cloned()
    }

    /// An engine for one game.
    pub fn engine(&self) -> Result<Engine, String> {
        let engine = Engine::on(&self.setup.runtime, self.defaults.clone(), self.settings.clone());
        engine.map_err(|error| error.to_string())
    }

    pub fn study(&self, id: u64, document: &Document, address: &str) -> StudySession {
        let setups = (self.setup_for(document.size()), self.settings.network.clone());
        StudySession::new(id, setups, self.effort(), document, address)
    }

    pub fn review(&self, size: Size) -> ReviewSession {
        ReviewSession::new(self.setup_for(size), self.effort(), self.defaults.clone())
            .with_first_pass_by(self.settings.network.clone())
            .with_pool(self.pool.clone())
    }

    pub fn drill(&self, cards: Vec<Result<Card, String>>) -> Drill {
        Drill::new(self.setup.clone(), self.effort(), self.defaults.clone(), cards)
    }

    fn setup_for(&self, size: Size) -> SearchSetup {
        SearchSetup { network: self.network_for(size), ..self.setup.clone() }
    }

    /// The limits that the person has stated for every search.
    fn effort(&self) -> Effort {
        Effort { visits: self.settings.playouts, time: self.settings.move_time }
    }

    fn installed_names(&self) -> impl Iterator<Item = &str> {
        self.settings.installed.iter().map(InstalledNetwork::name)
    }
}
