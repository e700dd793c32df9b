//! What the network says before any search, in KataGo's format.

use tengen_board::{Color, Size};
use tengen_engine::{Engine, Evaluation, Network};

use crate::arguments::Arguments;
use crate::failure::{Failure, Reply};
use crate::session::Session;

pub(super) fn raw(session: &mut Session, arguments: Arguments) -> Reply {
    session.engine.choose_network(session.engine.game().to_move());
    let network = session.engine.network();
    let network =
        network.ok_or(Failure::refused("no network is in use; start without --model none"))?;
    report(&session.engine, network, arguments, false)
}

pub(super) fn raw_human(session: &mut Session, arguments: Arguments) -> Reply {
    const MISSING: &str = "there is no human-style network; install one, or use --human-model";
    let settings = session.engine.settings();
    let network = settings.human.as_ref().ok_or(Failure::refused(MISSING))?;
    settings.options.profile().ok_or(Failure::refused("humanSLProfile is not set"))?;
    report(&session.engine, network.get().map_err(Failure::refused)?, arguments, true)
}

fn report(engine: &Engine, network: &Network, mut arguments: Arguments, is_human: bool) -> Reply {
    const SYMMETRY: &str = "a symmetry from 0 to 7, or \"all\"";
    let (game, options) = (engine.game(), engine.settings().options);
    let color = if { arguments }.color().is_ok() { arguments.color()? } else { game.to_move() };
    let word = arguments.last(|arguments| arguments.word(SYMMETRY))?;
    let symmetries = match word.parse() {
        Ok(symmetry @ 0..8) => symmetry..symmetry + 1,
        _ if word.eq_ignore_ascii_case("all") => 0..8,
        _ => return Err(Failure::expected(SYMMETRY, word)),
    };
    let one = |symmetry| {
        let evaluation =
            network.evaluate(game, color, symmetry, options).map_err(Failure::refused)?;
        Ok(format!("symmetry {symmetry}\n{}", describe(&evaluation, game.size(), is_human)))
    };
    symmetries.map(one).collect()
}

fn describe(evaluation: &Evaluation, size: Size, is_human: bool) -> String {
    let (sign, win, loss) = match evaluation.to_move {
        Color::White => (1.0, evaluation.win, evaluation.loss),
        Color::Black => (-1.0, evaluation.loss, evaluation.win),
    };
    let (score, square) = (sign * evaluation.final_score, evaluation.final_score_square);
    let scores: &[_] = if is_human {
        &[("whiteScore", score), ("whiteScoreSq", square)]
    } else {
        &[
            ("whiteLead", sign * evaluation.score_lead),
            ("whiteScoreSelfplay", score),
            ("whiteScoreSelfplaySq", square),
            ("varTimeLeft", evaluation.variance_time.unwrap_or(-1.0)),
        ]
    };
    let outcomes = [("whiteWin", win), ("whiteLoss", loss), ("noResult", evaluation.no_result)];
    let errors = [
        ("shorttermWinlossError", evaluation.value_error.unwrap_or(-1.0)),
        ("shorttermScoreError", evaluation.score_error.unwrap_or(-1.0)),
    ];
    let lines = |values: &[(&str, f32)], places: usize| -> String {
        values.iter().map(|(name, value)| format!("{name} {value:.places$}\n")).collect()
    };
    let values = [lines(&outcomes, 6), lines(scores, 3), lines(&errors, 3)].concat();
    let priors: Vec<_> = (evaluation.policy.iter())
        .map(|(_, prior)| prior.map_or("    NAN".into(), |prior| format!("{prior:8.6}")))
        .collect();
    let (points, pass) = priors.split_at(size.area());
    let owners: Vec<_> =
        evaluation.ownership.iter().map(|(_, owner)| format!("{:9.7}", sign * owner)).collect();
    let rows = |cells: &[String]| -> String {
        cells.chunks(size.width()).map(|row| row.join(" ") + "\n").collect()
    };
    let (points, pass, owners) = (rows(points), pass.concat(), rows(&owners));
    format!("{values}policy\n{points}policyPass {pass}\nwhiteOwnership\n{owners}")
}
