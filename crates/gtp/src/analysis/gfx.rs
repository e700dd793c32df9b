//! Analysis in the forms that GoGui draws.

use tengen_board::{Color, Move, Size};
use tengen_engine::Analysis;

use crate::text::{summary, vertices};

/// More labels than this hide the board.
const LABELS: usize = 8;

/// A `dboard`: rows from the top, positive for Black.
pub(crate) fn ownership(analysis: &Analysis) -> String {
    let owners: Vec<String> =
        analysis.ownership_for(Color::Black).map(|(_, owner)| format!("{owner:.2}")).collect();
    owners.chunks(analysis.size.width()).map(|row| row.join(" ") + "\n").collect()
}

/// A `var`: the expected continuation.
pub(crate) fn variation(analysis: &Analysis) -> String {
    let moves = analysis.best().into_iter().flat_map(|best| best.variation.iter().copied());
    vertices(analysis.size, moves)
}

/// A `gfx`: the best moves labelled with their win rates in percent.
pub(crate) fn best_moves(analysis: &Analysis) -> String {
    let searched = analysis.candidates.iter().filter(|candidate| candidate.visits > 0);
    let rates = searched.map(|candidate| (candidate.mv, candidate.win_rate));
    format!("{}\nTEXT {}", percentages(analysis.size, rates), summary(analysis))
}

/// A `gfx`: the first few moves labelled with their shares in percent, the very first marked.
pub(crate) fn percentages(size: Size, shares: impl Iterator<Item = (Move, f32)>) -> String {
    let shown: Vec<_> = shares.filter(|&(mv, _)| mv != Move::Pass).take(LABELS).collect();
    let labels: String = (shown.iter())
        .map(|&(mv, share)| format!(" {} {:.0}", size.vertex(mv), 100.0 * share))
        .collect();
    let first = vertices(size, shown.first().map(|&(mv, _)| mv));
    format!("LABEL{labels}\nCOLOR #60c060 {first}")
}

/// A block for stderr, which GoGui draws while a command runs.
pub(crate) fn live(analysis: &Analysis) -> String {
    let influence: String = (analysis.ownership_for(Color::Black))
        .map(|(point, owner)| format!(" {} {owner:.1}", analysis.size.vertex(Move::Play(point))))
        .collect();
    format!("gogui-gfx:\nCLEAR\nINFLUENCE{influence}\n{}\n", best_moves(analysis))
}
