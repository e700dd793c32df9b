//! The one table behind dispatch, `list_commands` and `known_command`.

mod about;
mod board;
mod clock;
mod files;
mod gogui;
mod handicap;
mod network;
mod parameters;
mod rules;
mod score;
mod search;

use crate::analysis::Dialect::{KataGo, LeelaZero};
use crate::arguments::Arguments;
use crate::failure::Reply;
use crate::session::Session;

/// A command reads all its arguments before it changes anything.
type Command = fn(&mut Session, Arguments) -> Reply;

// Clients act on the mere presence of `analyze`, `genmove_analyze`, `kgs-chat` and
// `gogui-rules_*` in ways that would harm us, so those must never be added.
const COMMANDS: &[(&str, Command)] = &[
    ("protocol_version", about::protocol_version),
    ("name", about::name),
    ("version", about::version),
    ("known_command", about::known_command),
    ("list_commands", about::list_commands),
    ("cputime", about::cputime),
    ("quit", about::quit),
    // The board
    ("boardsize", board::boardsize),
    ("rectangular_boardsize", board::boardsize),
    ("clear_board", board::clear_board),
    ("play", board::play),
    ("undo", board::undo),
    ("gg-undo", board::undo_several),
    ("showboard", board::showboard),
    ("list_stones", board::list_stones),
    ("captures", board::captures),
    ("is_legal", board::is_legal),
    ("all_legal", board::all_legal),
    ("loadsgf", files::loadsgf),
    ("printsgf", files::printsgf),
    // Rules and handicap
    ("komi", rules::komi),
    ("get_komi", rules::get_komi),
    ("kgs-rules", rules::kgs_rules),
    ("kata-set-rules", rules::set_rules),
    ("kata-set-rule", rules::set_rule),
    ("kata-get-rules", rules::get_rules),
    ("fixed_handicap", handicap::fixed_handicap),
    ("place_free_handicap", handicap::place_free_handicap),
    ("set_free_handicap", handicap::set_free_handicap),
    ("tengen-diagonal_stones", handicap::diagonal_stones),
    // Clocks
    ("time_settings", clock::time_settings),
    ("time_left", clock::time_left),
    ("kgs-time_settings", clock::named_time_settings),
    ("kata-time_settings", clock::named_time_settings),
    ("kata-list_time_settings", clock::list_time_settings),
    // Moves and analysis
    ("genmove", search::genmove),
    ("reg_genmove", search::reg_genmove),
    ("kgs-genmove_cleanup", search::genmove_cleanup),
    ("lz-analyze", |session, arguments| search::analyze(session, arguments, LeelaZero)),
    ("kata-analyze", |session, arguments| search::analyze(session, arguments, KataGo)),
    ("lz-genmove_analyze", |session, words| search::genmove_analyze(session, words, LeelaZero)),
    ("kata-genmove_analyze", |session, words| search::genmove_analyze(session, words, KataGo)),
    ("tengen-prior", search::prior),
    ("kata-raw-nn", network::raw),
    ("stop", search::stop),
    ("kgs-game_over", search::stop),
    ("clear_cache", search::clear_cache),
    // Counting
    ("final_score", score::final_score),
    ("final_status_list", score::final_status_list),
    ("tengen-chinese_count", score::chinese_count),
    // Parameters
    ("tengen-param", parameters::param),
    ("kata-get-param", parameters::get),
    ("kata-set-param", parameters::set),
    ("kata-list-params", parameters::list_katago_names),
    // GoGui
    ("gogui-analyze_commands", gogui::analyze_commands),
    ("gogui-interrupt", gogui::interrupt),
    ("gogui-setup", gogui::setup),
    ("gogui-setup_player", gogui::setup_player),
    ("gogui-play_sequence", board::play_sequence),
    ("tengen-ownership", gogui::ownership),
    ("tengen-best_moves", gogui::best_moves),
    ("tengen-variation", gogui::variation),
    ("tengen-prior_gfx", gogui::prior),
];

pub(crate) fn find(name: &str) -> Option<Command> {
    COMMANDS.iter().find(|(known, _)| *known == name).map(|&(_, command)| command)
}

fn done() -> Reply {
    Ok(String::new())
}
