//! The game and its finished search, and what can be told from them without a verdict.

use tengen_board::{Color, Move, Point};
use tengen_game::{Game, Rules};
use tengen_judge::{Assessment, Deadline, Judge, Verdict};
use tengen_runtime::{Analysis, SearchSetup};

use super::params::{PASSING, PHASES};
use super::time_left::TimeLeft;
use crate::settings::Settings;

/// Any other rules count between these: area with and without handicap compensation, and territory.
const POSSIBLE_RULES: [Rules; 3] = [Rules::CHINESE, Rules::NEW_ZEALAND, Rules::JAPANESE];

/// All that is known once the search for a move has ended.
pub(crate) struct Situation<'a> {
    pub game: &'a Game,
    pub color: Color,
    /// The search, from the view of `color`. Its first candidate is the search's choice.
    pub analysis: &'a Analysis,
    /// What a rank plays instead of the search's choice, as long as the game is not nearly over.
    pub noticed: Option<Point>,
    /// Whether a network made the analysis, and not playouts.
    pub by_network: bool,
    pub settings: &'a Settings,
    /// Whether the opponent's dead stones must be captured before passing.
    pub clean_up: bool,
    /// The deadlines, which are `None` if no clock is running.
    pub time_left: Option<&'a TimeLeft>,
    /// The threads and the network for a verdict.
    pub setup: &'a SearchSetup,
}

impl Situation<'_> {
    pub async fn verdict(&self, judge: &mut Judge, deadline: &Deadline) -> Option<Verdict> {
        judge.verdict_by(self.setup, self.game, deadline).await
    }

    /// The searched stones that are about as good as the search's choice, best first.
    pub fn sound_stones(&self) -> impl Iterator<Item = Point> {
        let (candidates, choice) = (&self.analysis.candidates, self.choice());
        let floor = candidates.first().map_or(0.0, |best| best.win_rate - PASSING.tolerance);
        let sound = candidates.iter().filter(move |other| {
            other.mv == choice || (other.visits > 0 && other.win_rate >= floor)
        });
        sound.filter_map(|candidate| candidate.mv.point())
    }

    /// Whether a stone is legal for whatever referee, and no self-atari.
    pub fn is_playable(&self, point: Point) -> bool {
        let (board, color) = (self.game.board(), self.color);
        self.game.is_legal_everywhere(color, point.into())
            && (board.liberties_after::<2>(color, point).len() > 1
                || board.captures(color, point) > 0)
    }

    /// The colour that the search expects to get a point, if it is fairly sure.
    pub fn searched_owner(&self, point: Point) -> Option<Color> {
        let ownership = *self.analysis.ownership.get(self.game.size().index(point))?;
        let mover = self.analysis.to_move;
        (ownership.abs() > PHASES.owned).then_some(if ownership > 0.0 {
            mover
        } else {
            mover.opponent()
        })
    }

    /// Whether the search has given three quarters of the board to one side or the other.
    pub fn is_late(&self) -> bool {
        let owned =
            self.analysis.ownership.iter().filter(|owner| owner.abs() > PHASES.owned).count();
        // Under a large handicap the whole board looks Black's before White has begun.
        let opening = if self.game.inferred_handicap() >= 2 {
            PHASES.handicap_opening
        } else {
            PHASES.opening
        };
        owned * 4 >= self.game.size().area() * 3 && !self.is_before(opening)
    }

    pub fn choice(&self) -> Move {
        self.analysis.best().map_or(Move::Pass, |best| best.mv)
    }

    /// Whether the referee may count by other rules than the game's.
    pub fn rules_are_unknown(&self) -> bool {
        self.settings.rules_unknown || !self.game.rules_stated()
    }

    /// Our lead under other rules, with the same komi.
    pub fn lead_under(&self, rules: Rules, position: &Assessment) -> f32 {
        let mut game = self.game.clone();
        game.set_komi(game.komi()).expect("a game's komi is finite");
        game.set_rules(rules);
        position.count(&game).lead(self.color)
    }

    /// Our least and our greatest lead, under all the rules that the referee may count by.
    pub fn lead_range(&self, position: &Assessment) -> (f32, f32) {
        let lead = position.count(self.game).lead(self.color);
        let (mut least, mut greatest) = (lead, lead);
        if self.rules_are_unknown() {
            for rules in POSSIBLE_RULES {
                let lead = self.lead_under(rules, position);
                (least, greatest) = (least.min(lead), greatest.max(lead));
            }
        }
        (least, greatest)
    }

    pub fn gives_handicap(&self) -> bool {
        self.color == Color::White && self.game.inferred_handicap() >= 2
    }

    pub fn is_opening(&self) -> bool {
        self.is_before(if self.gives_handicap() { PHASES.handicap_opening } else { PHASES.opening })
    }

    /// Whether less than this share of the board has been played on.
    fn is_before(&self, share: f32) -> bool {
        let area = self.game.size().area();
        let stones = (area - self.game.board().empty_points().len()).max(self.game.turns().len());
        (stones as f32) < share * area as f32
    }

    /// Whether the verdict could overrule the search. It costs playouts, so it is not asked for
    /// while the board is open or the search is still playing between the two sides' areas.
    pub fn may_be_over(&self) -> bool {
        let Move::Play(choice) = self.choice() else { return true };
        let (owner, is_late) = (self.searched_owner(choice), self.is_late());
        let is_inside =
            self.game.size().neighbours(choice).all(|next| self.searched_owner(next) == owner);
        // A clean-up that was asked for by name comes after the end, whatever the search thinks.
        let is_after_the_end = self.clean_up && (is_late || !self.settings.capture_dead);
        self.game.passes() > 0 || (is_late && is_inside) || is_after_the_end
    }
}
