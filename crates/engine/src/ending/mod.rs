//! The end of the game: when to pass, what to play first, and when to resign.
//!
//! A search only wants to win, so it has no reason to stop, and none to spare points that it does
//! not need. Near the end, its choice is therefore held against the verdict on the position.

mod clean_up;
mod closing;
mod resignation;
#[cfg(test)]
mod tests;

use rayon::ThreadPool;
use tengen_board::{ByColor, Color, Move, Point};
use tengen_game::{Game, Rules};

use self::closing::Closing;
use crate::verdict::{Assessment, Deadline, Judge};
use crate::{Analysis, Decision, Settings, Verdict};

/// The search regards a point as somebody's from this ownership on.
const OWNED: f32 = 0.6;
/// The opening lasts until this share of the board has been played on.
const OPENING: f32 = 0.2;
/// The same for White in a handicap game, who starts out lost and must be given time.
const HANDICAP_OPENING: f32 = 0.45;

/// Any other rules count between these: area with and without handicap compensation, and territory.
const POSSIBLE_RULES: [Rules; 3] = [Rules::CHINESE, Rules::NEW_ZEALAND, Rules::JAPANESE];

/// All that is known once the search for a move has ended.
pub(crate) struct Situation<'a> {
    pub game: &'a Game,
    pub color: Color,
    /// From the view of `color`. Its first candidate is the search's choice.
    pub analysis: &'a Analysis,
    /// What a rank plays instead of that, as long as the game is not nearly over.
    pub noticed: Option<Point>,
    /// Whether a network made the analysis, and not playouts.
    pub by_network: bool,
    pub settings: &'a Settings,
    /// The opponent's dead stones must be captured before passing.
    pub clean_up: bool,
    pub deadline: Deadline,
    pub pool: &'a ThreadPool,
}

impl Situation<'_> {
    fn verdict(&self, judge: &mut Judge) -> Verdict {
        judge.verdict(self.game, self.pool, self.deadline)
    }

    fn choice(&self) -> Move {
        self.analysis.best().map_or(Move::Pass, |best| best.mv)
    }

    /// Whether the referee may count by other rules than the game's.
    fn rules_are_unknown(&self) -> bool {
        self.settings.rules_unknown || !self.game.rules_stated()
    }

    /// Our lead under other rules, with the same komi.
    fn lead_under(&self, rules: Rules, position: &Assessment) -> f32 {
        let mut game = self.game.clone();
        game.set_komi(game.komi()).expect("a game's komi is finite");
        game.set_rules(rules);
        position.count(&game).lead(self.color)
    }

    /// Our least and our greatest lead, under all the rules that the referee may count by.
    fn lead_range(&self, position: &Assessment) -> (f32, f32) {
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

    fn gives_handicap(&self) -> bool {
        self.color == Color::White && self.game.inferred_handicap() >= 2
    }

    fn is_opening(&self) -> bool {
        self.is_before(if self.gives_handicap() { HANDICAP_OPENING } else { OPENING })
    }

    /// Whether less than this share of the board has been played on.
    fn is_before(&self, share: f32) -> bool {
        let area = self.game.size().area();
        let stones = (area - self.game.board().empty_points().len()).max(self.game.turns().len());
        (stones as f32) < share * area as f32
    }

    /// Whether the verdict could overrule the search. It costs playouts, so it is not asked for
    /// while the board is open or the search is still playing between the two sides' areas.
    fn may_be_over(&self) -> bool {
        let Move::Play(choice) = self.choice() else { return true };
        let size = self.game.size();
        let owned = |(_, owner): &(_, f32)| owner.abs() > OWNED;
        let owned: Vec<_> = self.analysis.ownership_for(self.color).filter(owned).collect();
        let owner = |point| owned.iter().find(|owned| owned.0 == point).map(|owned| owned.1 > 0.0);
        let is_inside = size.neighbours(choice).all(|next| owner(next) == owner(choice));
        // Under a large handicap the whole board looks Black's before White has begun.
        let opening = if self.game.inferred_handicap() >= 2 { HANDICAP_OPENING } else { OPENING };
        let is_late = owned.len() * 4 >= size.area() * 3 && !self.is_before(opening);
        // A clean-up that was asked for by name comes after the end, whatever the search thinks.
        let is_after_the_end = self.clean_up && (is_late || !self.settings.capture_dead);
        self.game.passes() > 0 || (is_late && is_inside) || is_after_the_end
    }
}

/// What is remembered from one move of a game to the next.
#[derive(Clone, Debug, Default)]
pub(crate) struct Ending {
    /// How many of each colour's latest searches in a row saw no hope.
    hopeless_searches: ByColor<u32>,
}

impl Ending {
    /// The search's choice, unless the game is over or hopeless.
    pub fn decide(&mut self, situation: &Situation, judge: &mut Judge) -> Decision {
        if situation.gives_handicap() && situation.is_opening() && situation.game.passes() == 0 {
            let searched = situation.analysis.candidates.iter().map(|candidate| candidate.mv);
            let mut moves = situation.noticed.map(Move::Play).into_iter().chain(searched);
            if let Some(stone) = moves
                .find(|&mv| mv != Move::Pass)
                .filter(|_| resignation::looks_hopeless(situation))
            {
                return Decision::Move(stone);
            }
        }

        let streak = &mut self.hopeless_searches[situation.color];
        *streak = if resignation::looks_hopeless(situation) { streak.saturating_add(1) } else { 0 };
        let streak = *streak;

        let mv = if situation.may_be_over() {
            Closing::new(situation, &situation.verdict(judge)).choose()
        } else {
            situation.noticed.map_or(situation.choice(), Move::Play)
        };
        // A game that has been played to its end is counted.
        let is_counted = mv == Move::Pass && situation.game.passes() > 0;
        if !is_counted && resignation::is_due(situation, streak, judge) {
            return Decision::Resign;
        }
        Decision::Move(mv)
    }
}
