//! Tuning the network search by games between two sets of its constants.

pub mod duel;
mod queue;
mod self_play;
pub mod spsa;

use std::str::FromStr;

use tengen_mcts::Param;
use tengen_puct::Params;

/// `NAME=VALUE` on the command line.
#[derive(Clone, Copy)]
struct Setting {
    param: &'static Param<Params>,
    value: f32,
}

impl FromStr for Setting {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (name, value) = text.split_once('=').ok_or("expected NAME=VALUE")?;
        let names = || Params::ALL.iter().map(|param| param.name).collect::<Vec<_>>().join(", ");
        let param = Params::ALL.iter().find(|param| param.name == name);
        let value = value.parse().ok().filter(|value: &f32| value.is_finite());
        Ok(Self {
            param: param.ok_or_else(|| format!("the constants are {}", names()))?,
            value: value.ok_or("the value is not a number")?,
        })
    }
}

fn changed(mut params: Params, settings: &[Setting]) -> anyhow::Result<Params> {
    for Setting { param, value } in settings {
        param.set(&mut params, *value).map_err(anyhow::Error::msg)?;
    }
    Ok(params)
}
