//! Leads and losses that agree with each other.
//!
//! Each position is searched by itself, so two leads in a row differ even after the best move. The
//! later one knows more. Going backwards, the lead before a move is therefore the lead after it
//! plus what the move lost.

/// How much of a correction from later moves may be laid on one move that was not examined.
const MOST_BLAME: f32 = 0.5;

/// A move, by what the searches say of it alone.
#[derive(Clone, Copy, Debug)]
pub(super) struct Change {
    /// The sign is 1 for Black and -1 for White.
    pub sign: f32,
    /// The place among the leads of the position before it. The one after it comes next.
    pub before: usize,
    /// The move's loss, if that is settled.
    pub loss: Option<f32>,
}

/// Corrects Black's `leads`, and returns what each move lost.
pub(super) fn reconcile(changes: &[Change], leads: &mut [f32]) -> Vec<f32> {
    let searched = leads.to_vec();
    let settle = |&Change { sign, before, loss }: &Change| {
        let fall = |after: f32| (sign * (searched[before] - after)).max(0.0);
        let loss =
            loss.unwrap_or(fall(leads[before + 1]).min(fall(searched[before + 1]) + MOST_BLAME));
        leads[before] = leads[before + 1] + sign * loss;
        loss
    };
    let mut losses: Vec<_> = changes.iter().rev().map(settle).collect();
    losses.reverse();
    losses
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_late_surprise_is_blamed_on_no_single_move() {
        let step = |(before, loss)| Change {
            sign: if before % 2 == 0 { 1.0 } else { -1.0 },
            before,
            loss,
        };
        let changes = [(0, None), (1, Some(4.0)), (2, None), (3, Some(0.0))].map(step);
        let mut leads = [0.0, 0.0, 5.0, 3.0, -7.0];
        assert_eq!(reconcile(&changes, &mut leads), [0.5, 4.0, 2.5, 0.0]);
        assert_eq!(leads, [-8.0, -8.5, -4.5, -7.0, -7.0]);
    }
}
