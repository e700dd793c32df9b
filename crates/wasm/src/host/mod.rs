//! What the workers' scripts call. `workers/tengen.d.ts` beside them declares it.

mod networks;

use std::io::BufReader;
use std::path::Path;

use tengen_board::Size;
use tengen_engine::Engine;
use tengen_game::Game;
use tengen_library::Files;
use tengen_session::app::{App, Command, MOST_MESSAGE_BYTES, Networks};
use tengen_session::review;
use tengen_storage::{GameFolder, folders};
use wasm_bindgen::prelude::*;

use self::networks::KeptNetworks;
use crate::archive;
use crate::options::Options;

/// The data folder. The browser's database holds what is below it, under the paths from there on.
const DATA: &str = "/data";
/// With a larger file than this among the networks, a review has only one assistant.
const LARGE_NETWORK_MEGABYTES: f64 = 20.0;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = console)]
    fn error(text: &str);
}

#[wasm_bindgen(start)]
pub fn start() {
    // A panic would otherwise show only as the trap `unreachable`.
    std::panic::set_hook(Box::new(|panic| error(&panic.to_string())));
}

/// The app, with commands and events as JSON.
#[wasm_bindgen]
pub struct Host {
    app: App,
    networks: KeptNetworks,
    workers: usize,
}

#[wasm_bindgen]
impl Host {
    #[wasm_bindgen(constructor)]
    pub fn new(query: &str, cores: usize) -> Result<Self, JsError> {
        let (data, networks) = (Path::new(DATA), KeptNetworks::default());
        let (engine, workers) = engine(query, cores, &networks)?;
        let folder = GameFolder::new(&data.join(folders::GAMES), None)?;
        let files = Files::new(data, folder).known_as("this browser");
        let app = App::new(&engine, Box::new(files), Box::new(networks.clone()), None);
        Ok(Self { app, networks, workers })
    }

    pub fn connect(&mut self, tab: u32) {
        // A tab may come again, after it has listened to another leader for a while.
        self.app.disconnect(tab.into());
        self.app.connect(tab.into());
    }

    pub fn disconnect(&mut self, tab: u32) {
        self.app.disconnect(tab.into());
    }

    pub fn handle(&mut self, tab: u32, command: &str) {
        let command = if command.len() > MOST_MESSAGE_BYTES {
            Err(serde_json::Error::io(std::io::Error::other("it is too long")))
        } else {
            serde_json::from_str(command)
        };
        if matches!(command, Ok(Command::Review)) {
            self.app.pool().set_assistants(self.assistants());
        }
        self.app.handle_parsed(tab.into(), command);
        // A reload ends the worker, where a server would go on.
        self.app.keep_drafts();
    }

    pub fn step(&mut self) {
        self.app.step();
    }

    /// The milliseconds for which the next step can wait.
    pub fn pause(&self) -> u32 {
        if self.app.is_busy() { 0 } else { App::TICK.as_millis() as u32 }
    }

    /// A list of pairs, each a tab and an event.
    #[wasm_bindgen(js_name = takeEvents)]
    pub fn take_events(&mut self) -> Result<String, JsError> {
        Ok(serde_json::to_string(&self.app.take_events())?)
    }

    /// A list of pairs, each an assistant and an order. It is `null` while no review needs any.
    #[wasm_bindgen(js_name = takeOrders)]
    pub fn take_orders(&self) -> Result<String, JsError> {
        let orders = self.app.pool().take_orders();
        Ok(serde_json::to_string(&self.app.is_reviewing().then_some(orders))?)
    }

    pub fn deliver(&self, assistant: usize, answer: String) {
        self.app.pool().deliver(assistant, answer);
    }

    /// Keeps the network in the file at `path`, and returns its name.
    #[wasm_bindgen(js_name = addNetwork)]
    pub fn add_network(&self, path: &str, file_name: &str) -> Result<String, JsError> {
        Ok(self.networks.adopt(Path::new(path), file_name)?)
    }

    #[wasm_bindgen(js_name = removeNetwork)]
    pub fn remove_network(&mut self, name: &str) -> Result<(), JsError> {
        self.networks.remove(name).map_err(|cause| JsError::new(&cause))
    }

    #[wasm_bindgen(js_name = exportAll)]
    pub fn export_all(&self) -> Result<Vec<u8>, JsError> {
        archive::export(Path::new(DATA)).map_err(|cause| JsError::new(&cause.to_string()))
    }

    /// Returns sentences that say what the archive at `path` has brought.
    #[wasm_bindgen(js_name = importAll)]
    pub fn import_all(&mut self, path: &str) -> Result<String, JsError> {
        let file = BufReader::with_capacity(1 << 16, tengen_storage::open(Path::new(path))?);
        let outcome = archive::import(Path::new(DATA), file);
        self.app.reread();
        outcome.map_err(|cause| JsError::new(&cause))
    }

    fn assistants(&self) -> usize {
        let installed = self.networks.store().installed();
        let is_large = installed.iter().any(|it| it.bytes as f64 / 1e6 > LARGE_NETWORK_MEGABYTES);
        self.workers.min(if is_large { 2 } else { usize::MAX }) - 1
    }
}

/// One further worker of a review.
#[wasm_bindgen]
pub struct Assistant(review::Assistant);

#[wasm_bindgen]
impl Assistant {
    #[wasm_bindgen(constructor)]
    pub fn new(query: &str) -> Result<Self, JsError> {
        let (engine, _) = engine(query, 1, &KeptNetworks::default())?;
        let mut installed = engine.settings().installed.clone();
        // The review has most likely taken the strongest.
        installed.sort_by(|a, b| b.elo().total_cmp(&a.elo()));
        let (setup, defaults) = (engine.search_setup().clone(), engine.game().clone());
        Ok(Self(review::Assistant::new(setup, defaults, installed)))
    }

    pub fn obey(&mut self, order: &str) -> Result<String, JsError> {
        self.0.obey(order).map_err(|cause| JsError::new(&cause))
    }
}

/// The engine that the address asks for, and the number of workers.
fn engine(query: &str, cores: usize, networks: &KeptNetworks) -> Result<(Engine, usize), JsError> {
    let Options { mut settings, workers } = Options::new(query, cores)
        .map_err(|cause| JsError::new(&format!("its address has a wrong option: {cause}")))?;
    settings.installed = networks.stronger();
    Ok((Engine::new(Game::new(Size::STANDARD), settings)?, workers))
}
