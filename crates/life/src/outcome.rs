//! Single questions in the narrowest frame, for a caller that has time for little more than a glance.
//!
//! Each is asked with the outside granted to the other side, so a yes is a proof. A no is not.

use tengen_board::{Board, Color, Move, Point};
use tengen_game::Fate;

use crate::{Fight, Reader, Stakes, Watch};

impl Reader {
    /// Whether `side` is proved to win the fight without a ko: the attacker by capturing the target,
    /// and the defender by two eyes or a seki. `None` if `watch` stopped the reading.
    pub async fn wins(
        &mut self,
        stakes: &Stakes,
        board: &Board,
        [side, to_move]: [Color; 2],
        watch: Watch<'_>,
    ) -> Option<bool> {
        let fight = self.fight_against(side, stakes, board);
        if side != stakes.defender {
            return Some(!self.reaches(&fight, board, to_move, Fate::Ko, watch).await?);
        }
        // Two eyes are far less work to show than that every attack fails.
        Some(
            self.reaches(&fight, board, to_move, Fate::Alive, watch).await?
                || self.reaches(&fight, board, to_move, Fate::Seki, watch).await?,
        )
    }

    /// Up to `most` points with which the side to move [`wins`](Self::wins), as far as `watch` lets
    /// it find them.
    pub async fn vital_points(
        &mut self,
        stakes: &Stakes,
        board: &Board,
        to_move: Color,
        most: usize,
        watch: Watch<'_>,
    ) -> Vec<Point> {
        let fight = self.fight_against(to_move, stakes, board);
        let mut points = Vec::new();
        // A defender's deciding move may only get a ko.
        let deciding = self.deciding_moves(&fight, board, to_move, most, watch).await;
        for point in deciding.unwrap_or_default() {
            let mut after = board.clone();
            let is_legal = after.play(to_move, Move::Play(point)).is_ok();
            let is_ko = async |reader: &mut Self, watch: Watch<'_>| {
                let next = to_move.opponent();
                reader.reaches(&fight, &after, next, Fate::Alive, watch).await == Some(false)
                    && reader.reaches(&fight, &after, next, Fate::Seki, watch).await != Some(true)
            };
            if is_legal && !(to_move == stakes.defender && is_ko(self, watch).await) {
                points.push(point);
            }
        }
        points
    }

    fn fight_against(&mut self, side: Color, stakes: &Stakes, board: &Board) -> Fight {
        let (extent, _) = self.first_extent(stakes, board);
        self.last_extent.insert(extent).favouring(side.opponent(), stakes)
    }
}
