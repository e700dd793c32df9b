//! The three sessions as a WebAssembly module that speaks JSON, for a test to drive.
//!
//! `.ci/wasm` builds it, and runs `tests/interop/clients/wasm.test.js` against it. On any other
//! target this crate is empty.

#![cfg(target_family = "wasm")]

pub mod kernel;

use tengen_board::Size;
use tengen_engine::{Engine, Settings};
use tengen_game::Game;
use tengen_runtime::{Effort, Network, Runtime, SearchSetup};
use tengen_session::Session;
use tengen_session::drill::{Card, Drill};
use tengen_session::game::GameSession;
use tengen_session::review::ReviewSession;
use wasm_bindgen::prelude::*;

const SEED: u64 = 1;
const MEMORY_MB: usize = 64;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = console)]
    fn error(text: &str);
}

/// A panic would otherwise show only as the trap `unreachable`.
#[wasm_bindgen(start)]
pub fn print_panics() {
    std::panic::set_hook(Box::new(|panic| error(&panic.to_string())));
}

/// A [`Session`] whose commands and events are JSON text.
trait JsonSession {
    fn handle(&mut self, command: &str) -> serde_json::Result<String>;
    fn step(&mut self) -> serde_json::Result<String>;
    fn is_busy(&self) -> bool;
}

impl<S: Session> JsonSession for S {
    fn handle(&mut self, command: &str) -> serde_json::Result<String> {
        serde_json::to_string(&Session::handle(self, serde_json::from_str(command)?))
    }

    fn step(&mut self) -> serde_json::Result<String> {
        serde_json::to_string(&Session::step(self))
    }

    fn is_busy(&self) -> bool {
        Session::is_busy(self)
    }
}

/// Any of the sessions. Each searches `visits` with the built-in network, or else with playouts.
#[wasm_bindgen]
pub struct AnySession(Box<dyn JsonSession>);

#[wasm_bindgen]
impl AnySession {
    pub fn game(
        has_network: bool,
        visits: u32,
        terms: &str,
        options: &str,
    ) -> Result<Self, JsError> {
        let SearchSetup { runtime, network, seed, .. } = setup(has_network)?;
        let mut settings = Settings::default();
        settings.network = network;
        settings.seed = seed;
        settings.playouts = Some(visits.into());
        settings.resign = false;
        let engine = Engine::on(&runtime, Game::new(Size::STANDARD), settings)?;
        let (terms, options) = (serde_json::from_str(terms)?, serde_json::from_str(options)?);
        Ok(Self(Box::new(GameSession::new(engine, &terms, options)?)))
    }

    pub fn drill(has_network: bool, visits: u32, sgf: &str) -> Result<Self, JsError> {
        let (usual, cards) = (Game::new(Size::STANDARD), Card::all_in(sgf.as_bytes(), ""));
        Ok(Self(Box::new(Drill::new(setup(has_network)?, effort(visits), usual, cards))))
    }

    pub fn review(has_network: bool, visits: u32) -> Result<Self, JsError> {
        let usual = Game::new(Size::STANDARD);
        Ok(Self(Box::new(ReviewSession::new(setup(has_network)?, effort(visits), usual))))
    }

    pub fn handle(&mut self, command: &str) -> Result<String, JsError> {
        Ok(self.0.handle(command)?)
    }

    pub fn step(&mut self) -> Result<String, JsError> {
        Ok(self.0.step()?)
    }

    #[wasm_bindgen(js_name = isBusy)]
    pub fn is_busy(&self) -> bool {
        self.0.is_busy()
    }
}

fn setup(has_network: bool) -> Result<SearchSetup, JsError> {
    let runtime = Runtime::new(Runtime::usual_threads(), MEMORY_MB)?;
    let network = has_network.then(Network::builtin);
    Ok(SearchSetup { seed: Some(SEED), network, ..SearchSetup::new(runtime) })
}

fn effort(visits: u32) -> Effort {
    Effort { visits: Some(visits.into()), time: None }
}
