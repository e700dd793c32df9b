//! The engine's options, which the site takes from its address: `?playouts=100&seed=1`.

use std::str::FromStr;
use std::time::Duration;

use tengen_engine::Settings;

/// WebAssembly never gives memory back, and a phone ends a tab that takes much.
const USUAL_MEMORY_MB: usize = 96;
/// WebAssembly has 4 GB in all.
const MOST_MEMORY_MB: usize = 2048;
/// Each has its own copy of the network, so a review gains less from more than it costs.
const USUAL_WORKERS: usize = 6;
const MOST_WORKERS: usize = 64;

pub struct Options {
    /// Those of each worker.
    pub settings: Settings,
    /// How many workers share a review.
    pub workers: usize,
}

impl Options {
    /// The names are those of the command line. Others are passed over, since many sites add their
    /// own to a link.
    ///
    /// # Errors
    /// A cause that names the option.
    pub fn new(query: &str, cores: usize) -> Result<Self, String> {
        let (mut settings, mut workers) = (Settings::default(), cores.clamp(1, USUAL_WORKERS));
        (settings.threads, settings.memory_mb) = (1, USUAL_MEMORY_MB);
        for option in query.trim_start_matches('?').split('&') {
            let (name, value) = option.split_once('=').unwrap_or((option, ""));
            match name {
                "playouts" => settings.playouts = Some(number(name, value)?),
                "seed" => settings.seed = Some(number(name, value)?),
                "memory" => settings.memory_mb = up_to(MOST_MEMORY_MB, name, value)?,
                "threads" => workers = up_to(MOST_WORKERS, name, value)?,
                "no-resign" => settings.resign = false,
                "move-time" => {
                    let time = Duration::try_from_secs_f64(number(name, value)?).ok();
                    let time = time.filter(|it| it.as_secs() < 86_400);
                    settings.move_time = Some(time.ok_or("move-time must be within a day")?);
                }
                _ => {}
            }
        }
        settings.check().map_err(|error| error.to_string())?;
        Ok(Self { settings, workers })
    }
}

fn number<T: FromStr>(name: &str, value: &str) -> Result<T, String> {
    value.parse().map_err(|_| format!("{name} cannot be {value:?}"))
}

fn up_to(most: usize, name: &str, value: &str) -> Result<usize, String> {
    let found = Some(number(name, value)?).filter(|it| (1..=most).contains(it));
    found.ok_or_else(|| format!("{name} must be from 1 to {most}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn options_are_read_and_a_wrong_one_is_named() {
        let Options { settings, workers } =
            Options::new("?playouts=30&fbclid=x&no-resign&move-time=0.5", 32).unwrap();
        assert_eq!((settings.playouts, settings.resign), (Some(30), false));
        assert_eq!(settings.move_time, Some(Duration::from_millis(500)));
        assert_eq!((settings.threads, workers), (1, USUAL_WORKERS));
        for wrong in
            "playouts=0 seed=-1 memory=9999 threads=0 move-time=NaN move-time=1e18".split(' ')
        {
            let cause = Options::new(wrong, 2).err().unwrap();
            assert!(cause.contains(wrong.split_once('=').unwrap().0), "{cause}");
        }
    }
}
