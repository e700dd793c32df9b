//! What all the tables of a match have in common.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use tengen_game::Game;

use crate::player::GtpPlayer;
use crate::{Error, Settings};

pub(crate) struct Conditions<'a> {
    pub settings: Settings,
    pub names: Vec<String>,
    pub start: Game,
    pub timeout: Duration,
    pub stop: &'a AtomicBool,
}

impl<'a> Conditions<'a> {
    pub fn start_player(&self, command: &str) -> Result<GtpPlayer<'a>, Error> {
        GtpPlayer::start(command, self.timeout, self.stop)
    }
}
