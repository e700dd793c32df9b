//! The sentences that say how far a review can be trusted.

use tengen_board::Color;
use tengen_session::review::Review;

/// Where the estimates come from.
pub(crate) fn credit(review: &Review) -> String {
    match &review.method.network {
        Some(network) => format!("Reviewed by Tengen with the network {network}."),
        None => "Reviewed by Tengen without a network, so the estimates are rough. The built-in \
                 network gives much better ones."
            .into(),
    }
}

/// Why a list is short, if a player is too strong for the network.
pub(crate) fn caveat(review: &Review) -> Option<String> {
    let network = review.better_network.as_ref()?;
    let stronger: Vec<_> =
        Color::BOTH.into_iter().filter(|&color| review.findings.player(color).stronger).collect();
    let (who, whose) = match stronger[..] {
        [color] => (format!("{color} seems"), format!("{color}'s")),
        _ => ("Both players seem".into(), "their".into()),
    };
    Some(format!(
        "{who} stronger than this review, so only {whose} largest losses can be told from its own \
         errors. With {network} (tengen networks) it would see more."
    ))
}
