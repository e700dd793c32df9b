//! What the fuzz targets share.

use std::time::Duration;

use tengen_board::Size;
use tengen_engine::{Engine, Network, Settings};
use tengen_game::Game;
use tengen_session::stored::{SaveError, Store};

/// An engine on a small board that hardly thinks.
pub fn quick_engine(network: Option<Network>) -> Engine {
    let mut settings = Settings::default();
    (settings.threads, settings.memory_mb) = (1, 4);
    (settings.playouts, settings.analysis_playouts) = (Some(3), Some(3));
    // Reading life and death is limited by time alone.
    settings.move_time = Some(Duration::from_millis(20));
    (settings.seed, settings.network) = (Some(1), network);
    let size = Size::square(5).expect("a size in range");
    Engine::new(Game::new(size), settings).expect("settings in range")
}

/// A stored document that has no file.
pub struct InMemory(pub Option<Vec<u8>>);

impl Store for InMemory {
    fn read(&self) -> Result<Option<Vec<u8>>, String> {
        Ok(self.0.clone())
    }

    fn write(&mut self, _: Option<&[u8]>, contents: &[u8]) -> Result<(), SaveError> {
        self.0 = Some(contents.into());
        Ok(())
    }
}
