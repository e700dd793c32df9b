//! Whether one chain can be captured by ladders, nets and the like.

use tengen_board::{Board, Color, Point, PointSet};
use tengen_life::{Fight, Reader, Reading, until};
use tengen_runtime::Runtime;

use super::Solution;
use crate::Conclusion;

/// A chain with more liberties than this is in no tactical danger.
const MOST_LIBERTIES: usize = 4;
const CHAIN_NODES: u64 = 200_000;

/// Whether the chain at `stone`, if there is one, can be captured. It counts as alive once it has
/// gained liberties, so this is never a proof.
pub async fn chase(
    runtime: &Runtime,
    board: &Board,
    stone: Point,
    to_move: Color,
) -> Option<Solution> {
    chase_for(CHAIN_NODES, runtime, board, stone, to_move).await
}

pub(super) async fn chase_for(
    nodes: u64,
    runtime: &Runtime,
    board: &Board,
    stone: Point,
    to_move: Color,
) -> Option<Solution> {
    let fight = chase_fight(board, stone)?;
    let (bytes, _claim) = runtime.claim_spare_memory();
    let mut reader = Reader::new(bytes);
    let reading = reader.solve(&fight, board, to_move, &mut until(nodes)).await;
    let unknown = Solution { nodes: reader.nodes(), ..Solution::UNKNOWN };
    let Some(Reading { fate, moves, line, ko_favours, .. }) = reading else {
        return Some(unknown);
    };
    Some(Solution { conclusion: Conclusion::Estimate(fate), moves, line, ko_favours, ..unknown })
}

/// The fight for the chain at `stone`, which it wins by gaining liberties.
pub(crate) fn chase_fight(board: &Board, stone: Point) -> Option<Fight> {
    let most = (board.chain(stone)?.liberty_count() + 1).clamp(3, MOST_LIBERTIES);
    Fight::chain(board, stone, most as u32, &PointSet::new())
}
