//! Which engine options each subcommand's help shows. All the others stay accepted.

use clap::{Arg, Command};

/// An option's id, and its help where that differs from GTP's.
type Shown = (&'static str, Option<&'static str>);

const EVERY_SEARCH: [Shown; 4] =
    [("model", None), ("precision", None), ("threads", None), ("memory", None)];

const APP: [Shown; 4] = [
    ("move_time", Some("The longest time for a move, and for each position of a review")),
    ("playouts", Some("The most playouts (visits, with a network) for a position")),
    ("seed", None),
    ("rules", Some("The rules of a record that states none [default: chinese]")),
];
const PLAY: [Shown; 9] = [
    ("rank", Some("Play like a player of this rank [default: level 4]")),
    ("level", None),
    ("human", None),
    (
        "move_time",
        Some(
            "Think at most this long about a move [default: at full strength, 3; 60 under a clock; no limit with --playouts]",
        ),
    ),
    ("playouts", None),
    ("seed", None),
    ("rules", None),
    ("no_resign", None),
    ("resign_threshold", None),
];
const REVIEW: [Shown; 5] = [
    (
        "move_time",
        Some(
            "Search each position this long, and each likely mistake 30 times as long [default: 0.1; no limit with --playouts]",
        ),
    ),
    ("playouts", Some("Search each position for this many playouts (visits, with a network)")),
    ("seed", Some("With one thread and --playouts, makes a review reproducible")),
    ("rules", Some("The rules of a game that states none [default: chinese]")),
    ("infer_handicap", None),
];
const ANALYSIS: [Shown; 5] = [
    ("human_model", None),
    (
        "move_time",
        Some("The longest search of a position whose query states none [default: no limit]"),
    ),
    ("playouts", Some("The visits for a position whose query states none [default: 500]")),
    ("seed", Some("With one thread and one query at a time, makes answers reproducible")),
    ("rules", Some("The rules of a query that states none [default: chinese]")),
];
const SOLVE: [Shown; 3] = [
    ("move_time", Some("The longest time for one problem [default: 10]")),
    ("playouts", Some("The most visits for an estimate")),
    ("rules", Some("The rules of a problem that states none [default: chinese]")),
];
const BENCH: [Shown; 1] = [("move_time", Some("How long each speed is measured [default: 2]"))];

/// A subcommand's own copy of a global option takes that option's place.
pub fn fit_to_subcommands(command: Command) -> Command {
    let options: Vec<Arg> = command.get_arguments().cloned().collect();
    command.mut_subcommands(|subcommand| {
        let shown = match subcommand.get_name() {
            // One takes them all, and the other refuses them.
            "gtp" | "match" => return subcommand,
            "app" => [&EVERY_SEARCH[..], &APP].concat(),
            "play" => [&EVERY_SEARCH[..], &PLAY].concat(),
            "review" => [&EVERY_SEARCH[..], &REVIEW].concat(),
            "solve" => [&EVERY_SEARCH[..], &SOLVE].concat(),
            "analysis" => [&EVERY_SEARCH[..], &ANALYSIS].concat(),
            "bench" => [&EVERY_SEARCH[..], &BENCH].concat(),
            _ => Vec::new(),
        };
        let fit = |option: Arg| match shown.iter().find(|(id, _)| option.get_id() == id) {
            Some(&(_, Some(help))) => option.help(help),
            Some(_) => option,
            None => option.hide(true),
        };
        subcommand.args(options.iter().cloned().map(fit))
    })
}
