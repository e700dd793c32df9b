//! `tengen app`: the server on the files that the arguments name.

use std::path::PathBuf;
use std::thread;

use anyhow::{Context, Result};
use tengen_library::Files;
use tengen_server::{Installer, Server};
use tengen_session::app::{App, Place};
use tengen_storage::GameFolder;
use tengen_storage::networks::Store;

use crate::options::{EngineOptions, path};
use crate::process::{catch_interrupts, print, remark};

#[derive(clap::Args)]
pub struct Args {
    /// A record to open, or the folder of your games [default: games, in Tengen's data folder]
    #[arg(value_name = "FILE|DIR", value_parser = path())]
    path: Option<PathBuf>,
    /// The port on 127.0.0.1, or 0 for any [default: 19190, if that is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Only print the address, and open no browser
    #[arg(long)]
    no_open: bool,
}

pub fn run(args: &Args, options: &EngineOptions) -> Result<()> {
    let data = tengen_storage::data_folder().context("there is no data folder; set TENGEN_DATA")?;
    let (root, file) = match &args.path {
        Some(folder) if folder.is_dir() => (folder.clone(), None),
        file => (data.join(tengen_storage::folders::GAMES), file.as_deref()),
    };
    if let Some(file) = file {
        tengen_storage::open(file).with_context(|| format!("cannot open {}", file.display()))?;
    }
    let folder = GameFolder::new(&root, file)
        .with_context(|| format!("cannot keep games in {}", root.display()))?;
    let engine = options.engine()?;
    let precision = options.stated_model().is_none().then(|| options.precision());
    let installer = Installer::new(Store::in_data_folder(&data), precision);
    let server = Server::bind(args.port)
        .with_context(|| format!("cannot listen on port {}", args.port.unwrap_or(0)))?;

    let (stop, address) = (catch_interrupts()?, server.address());
    print(format_args!("{address}\n"))?;
    remark("Tengen is at this address until you press Ctrl-C.");
    if !args.no_open {
        // Some systems answer only when the browser has ended.
        thread::Builder::new().spawn(move || {
            if webbrowser::open(&address).is_err() {
                remark("No browser could be started. Open the address in yours.");
            }
        })?;
    }
    let new_app = || {
        let (files, start) = (Files::new(&data, folder.clone()), folder.other_name());
        App::new(&engine, Box::new(files), Box::new(installer.clone()), start.map(Place::first_in))
    };
    Ok(server.run(new_app, stop)?)
}
