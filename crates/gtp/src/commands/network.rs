//! What the network says before any search, in KataGo's format.

use tengen_board::{Color, Size};
use tengen_engine::Evaluation;

use crate::arguments::Arguments;
use crate::failure::{Failure, Reply};
use crate::session::Session;

pub(super) fn raw(session: &mut Session, arguments: Arguments) -> Reply {
    const SYMMETRY: &str = "a symmetry from 0 to 7, or \"all\"";
    let word = arguments.last(|arguments| arguments.word(SYMMETRY))?;
    let symmetries = match word.parse() {
        Ok(symmetry @ 0..8) => symmetry..symmetry + 1,
        _ if word.eq_ignore_ascii_case("all") => 0..8,
        _ => return Err(Failure::expected(SYMMETRY, word)),
    };
    let (game, network) = (session.engine.game(), session.engine.settings().network.as_ref());
    let network =
        network.ok_or(Failure::refused("no network is in use; start without --model none"))?;
    let report = |symmetry| {
        let evaluation = network.evaluate(game, game.to_move(), symmetry);
        let evaluation =
            evaluation.ok_or(Failure::refused("KataGo's networks know boards up to 19x19"))?;
        Ok(format!("symmetry {symmetry}\n{}", describe(&evaluation, game.size())))
    };
    symmetries.map(report).collect()
}

fn describe(evaluation: &Evaluation, size: Size) -> String {
    let (sign, win, loss) = match evaluation.to_move {
        Color::White => (1.0, evaluation.win, evaluation.loss),
        Color::Black => (-1.0, evaluation.loss, evaluation.win),
    };
    let values = [
        ("whiteWin", win, 6),
        ("whiteLoss", loss, 6),
        ("noResult", evaluation.no_result, 6),
        ("whiteLead", sign * evaluation.score_lead, 3),
        ("whiteScoreSelfplay", sign * evaluation.final_score, 3),
        ("whiteScoreSelfplaySq", evaluation.final_score_square, 3),
        ("varTimeLeft", evaluation.variance_time.unwrap_or(-1.0), 3),
        ("shorttermWinlossError", evaluation.value_error.unwrap_or(-1.0), 3),
        ("shorttermScoreError", evaluation.score_error.unwrap_or(-1.0), 3),
    ];
    let values = values.map(|(name, value, places)| format!("{name} {value:.places$}\n")).concat();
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
