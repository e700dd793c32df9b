//! `tengen app`: the page, and the app's commands and events over a socket on loopback.
//!
//! This crate is internal: it is published so that the `tengen` binary builds, and promises no
//! stable interface.
//!
//! ```text
//!   browser <-- http --> [ gate ] <-- relay --> App --> Files, Installer
//!           a thread for all connections        the caller's thread
//! ```

mod gate;
mod http;
mod installer;
mod relay;

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::atomic::AtomicBool;
use std::sync::mpsc;

use tengen_session::app::App;

use self::gate::Gate;
pub use self::installer::Installer;

/// A browser keeps its tabs and bookmarks by the port, so this one is taken whenever it is free.
const USUAL_PORT: u16 = 19190;

pub struct Server {
    listener: TcpListener,
    gate: Gate,
}

impl Server {
    /// Listens on loopback. Port 0 stands for any that is free.
    ///
    /// # Errors
    /// If the stated port cannot be had.
    pub fn bind(port: Option<u16>) -> io::Result<Self> {
        let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
        let listener = port.map_or_else(|| bind(USUAL_PORT).or_else(|_| bind(0)), bind)?;
        Ok(Self { gate: Gate::new(listener.local_addr()?.port())?, listener })
    }

    /// The address of the page, with the token that lets it in.
    pub fn address(&self) -> String {
        self.gate.address()
    }

    /// Serves an app until `stop` is set. After a panic, `new_app` is called again.
    ///
    /// # Errors
    /// If the thread for the connections cannot be started.
    pub fn run(self, new_app: impl FnMut() -> App, stop: &AtomicBool) -> io::Result<()> {
        let (sender, inbox) = mpsc::channel();
        http::serve_in_the_background(self.listener, self.gate, sender)?;
        relay::run(new_app, &inbox, stop);
        Ok(())
    }
}
