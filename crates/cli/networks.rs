//! `tengen networks`: the catalogue, and installing and removing networks.

use std::time::Duration;

use anyhow::{Result, anyhow, bail};
use clap::Subcommand;
use indicatif::{ProgressBar, ProgressStyle};
use tengen_board::Size;
use tengen_engine::Network;
use tengen_storage::networks::{
    CATALOGUE, Connection, Entry, Error, Event, Order, Origin, Store, name_for,
};

use crate::options::EngineOptions;
use crate::process::{print, remark};

const WAITING: &str = "Waiting for another Tengen, which is busy with the same network";

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    action: Option<Action>,
}

#[derive(Subcommand)]
enum Action {
    /// Download a network of the catalogue, or take any other from a file
    Install {
        /// A name from the catalogue, a file, or with --from a name of your own
        #[arg(value_name = "NAME|FILE")]
        name: String,
        /// Take the file from here
        #[arg(long, value_name = "FILE|URL")]
        from: Option<String>,
    },
    /// Delete an installed network
    Remove { name: String },
}

pub fn run(args: &Args, options: &EngineOptions) -> Result<()> {
    let store = Store::usual()?;
    match &args.action {
        None => list(&store, options),
        Some(Action::Install { name, from }) => install(&store, name, from.as_deref()),
        Some(Action::Remove { name }) => {
            store.remove(name, || remark(WAITING))?;
            print(format_args!("Removed {name}\n"))
        }
    }
}

fn list(store: &Store, options: &EngineOptions) -> Result<()> {
    let (builtin, threads) =
        (Network::builtin_with(options.precision()), options.settings().threads);
    let rate = builtin.evaluations_per_second(Size::STANDARD, Duration::from_millis(200));
    let speed =
        rate.unwrap_or_default() * builtin.multiply_adds(Size::STANDARD) as f64 * threads as f64;
    let visits = |work: Option<u64>| work.map_or("?".into(), |work| roughly(speed / work as f64));
    let size = |bytes: u64| format!("{:.0} MB", bytes as f64 / 1e6);

    let row = |cells: [&str; 6]| cells.map(String::from);
    let mut rows = vec![
        row(["Name", "Size", "Installed", "Visits/s", "Licence", "Suits"]),
        row([
            "builtin",
            "",
            "yes",
            &visits(Some(builtin.multiply_adds(Size::STANDARD))),
            "Tengen's",
            "every board and clock",
        ]),
    ];
    for Entry { name, bytes, work, licence, suits, .. } in CATALOGUE {
        let installed = if store.find(name).is_some() { "yes" } else { "no" };
        rows.push(row([name, &size(bytes), installed, &visits(Some(work)), licence.name, suits]));
    }
    for own in store.installed().iter().filter(|own| Entry::named(&own.name).is_none()) {
        rows.push(row([&own.name, &size(own.bytes), "yes", &visits(own.work), "", ""]));
    }
    let width = rows.iter().map(|row| row[0].len()).fold(0, usize::max);
    for [name, size, installed, visits, licence, suits] in rows {
        let line =
            format!("{name:width$} {size:>7}  {installed:9} {visits:>9}  {licence:8}  {suits}");
        print(format_args!("{}\n", line.trim_end()))?;
    }
    let (folder, plural) = (store.folder().display(), if threads == 1 { "" } else { "s" });
    print(format_args!(
        "\nVisits are estimates for 19x19, on {threads} thread{plural} of this machine.\n\
         `tengen networks install NAME` puts a network into {folder}\n"
    ))
}

/// The number, rounded to two digits.
fn roughly(number: f64) -> String {
    let unit = 10f64.powf(number.max(1.0).log10().floor() - 1.0);
    format!("{:.*}", usize::from(number < 10.0), (number / unit).round() * unit)
}

fn install(store: &Store, name: &str, from: Option<&str>) -> Result<()> {
    let (name, origin) = match (from, Entry::named(name)) {
        (Some(from), _) => (name.into(), origin(from)),
        (None, Some(entry)) => (name.into(), Origin::Url(entry.url.into())),
        (None, None) => match origin(name) {
            Origin::File(path) if path.is_file() => {
                let file_name = path.file_name().unwrap_or_default().to_string_lossy();
                (name_for(Entry::of_file(&path), &file_name), Origin::File(path))
            }
            Origin::Url(_) => bail!("a download needs a name: install NAME --from {name}"),
            Origin::File(_) => {
                let names = CATALOGUE.map(|entry| entry.name).join(", ");
                bail!("{name} is neither a file nor one of {names}")
            }
        },
    };
    let (name, entry): (String, _) = (name.to_ascii_lowercase(), Entry::named(&name));
    let order = Order { name: &name, origin, entry, connection: Connection::default() };
    let style = ProgressStyle::with_template(
        "{bar:30} {decimal_bytes} of {decimal_total_bytes}, {eta} left",
    )?;
    let bar = ProgressBar::no_length().with_style(style);
    let outcome = store.install(&order, &mut |event| match event {
        Event::Waiting => remark(WAITING),
        Event::Retrying(cause) => bar.suspend(|| remark(format_args!("Trying again: {cause}"))),
        Event::Progress { done, total } => {
            bar.set_length(total.unwrap_or(done));
            bar.set_position(done);
        }
    });
    bar.finish_and_clear();
    let place = store.place(&name)?;
    let is_new = outcome.map_err(|error| match (&error, entry) {
        (Error::Download { .. }, Some(Entry { url, .. })) => anyhow!(
            "{error}\nThe file can be had from {url}\n\
             Run `tengen networks install {name} --from FILE` with it, or save it as {}",
            place.display()
        ),
        _ => error.into(),
    })?;
    let state = if is_new { "is now" } else { "was already" };
    print(format_args!("{name} {state} installed, as {}\n", place.display()))?;
    if let Some(entry) = entry {
        print(format_args!("Its licence is at {}\n", entry.licence.url))?;
    }
    Ok(())
}

fn origin(text: &str) -> Origin {
    let scheme = text.split_once("://").map(|(scheme, _)| scheme.to_ascii_lowercase());
    match scheme.as_deref() {
        Some("http" | "https") => Origin::Url(text.into()),
        _ => Origin::File(tengen_storage::expand_home(text)),
    }
}
