//! The one table behind dispatch, `list_commands` and `known_command`.

mod about;
mod board;
mod chat;
mod clock;
mod files;
mod gogui;
mod handicap;
mod network;
mod parameters;
mod reading;
mod rules;
mod score;
mod search;

pub(crate) use self::chat::Remembered;
pub(crate) use self::files::Printed;
use self::reading::Side::{Attacker, Defender};
use self::search::Effect::{Cancellable, Named, Played};
use crate::analysis::Dialect::{KataGo, LeelaZero};
use crate::arguments::Arguments;
use crate::failure::Reply;
use crate::session::Session;

/// A command reads all its arguments before it changes anything.
type Command = fn(&mut Session, Arguments) -> Reply;

/// Listing it is reported to crash kgsGtp from 3.5.20 on, so that takes an option.
const CHAT: &str = "kgs-chat";

// Clients act on the mere presence of `analyze`, `genmove_analyze` and `gogui-rules_*` in ways that
// would harm us, so those must never be added.
const COMMANDS: &[(&str, Command)] = &[
    ("protocol_version", about::protocol_version),
    ("name", about::name),
    ("version", about::version),
    ("known_command", about::known_command),
    ("list_commands", about::list_commands),
    ("cputime", about::cputime),
    ("quit", about::quit),
    (CHAT, chat::chat),
    // The board
    ("boardsize", board::boardsize),
    ("rectangular_boardsize", board::boardsize),
    ("clear_board", board::clear_board),
    ("set_position", board::set_position),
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
    ("genmove", |session, words| search::genmove(session, words, Played)),
    ("kata-search", |session, words| search::genmove(session, words, Named)),
    ("kata-search_cancellable", |session, words| search::genmove(session, words, Cancellable)),
    ("reg_genmove", search::reg_genmove),
    ("kgs-genmove_cleanup", search::genmove_cleanup),
    ("lz-analyze", |session, arguments| search::analyze(session, arguments, LeelaZero)),
    ("kata-analyze", |session, arguments| search::analyze(session, arguments, KataGo)),
    ("lz-genmove_analyze", |s, words| search::genmove_analyze(s, words, LeelaZero, Played)),
    ("kata-genmove_analyze", |s, words| search::genmove_analyze(s, words, KataGo, Played)),
    ("kata-search_analyze", |s, words| search::genmove_analyze(s, words, KataGo, Named)),
    ("kata-search_analyze_cancellable", |s, words| {
        search::genmove_analyze(s, words, KataGo, Cancellable)
    }),
    ("tengen-prior", search::prior),
    ("kata-raw-nn", network::raw),
    ("kata-raw-human-nn", network::raw_human),
    ("stop", search::stop),
    ("kgs-game_over", search::stop),
    ("clear_cache", search::clear_cache),
    // Counting
    ("final_score", score::final_score),
    ("final_status_list", score::final_status_list),
    ("tengen-chinese_count", score::chinese_count),
    // Reading
    ("owl_attack", |session, words| reading::owl(session, words, Attacker)),
    ("owl_defend", |session, words| reading::owl(session, words, Defender)),
    ("attack", |session, words| reading::tactics(session, words, Attacker)),
    ("defend", |session, words| reading::tactics(session, words, Defender)),
    ("dragon_status", reading::dragon_status),
    ("report_uncertainty", reading::report_uncertainty),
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

fn listed(session: &Session) -> impl Iterator<Item = &'static str> {
    let names = COMMANDS.iter().map(|&(name, _)| name);
    names.filter(|&name| name != CHAT || session.options.lists_chat)
}

fn done() -> Reply {
    Ok(String::new())
}
