//! The end of the game: when to pass, what to play first, and when to resign.
//!
//! A search only wants to win, so it has no reason to stop, and none to spare points that it does
//! not need. Near the end, its choice is therefore held against the verdict on the position.

mod clean_up;
mod closing;
mod hurry;
#[cfg(test)]
mod life_tests;
mod resignation;
mod seki;
#[cfg(test)]
mod tests;

use rayon::ThreadPool;
use tengen_board::{ByColor, Color, Move, Point};
use tengen_game::{Game, Rules};

use self::closing::Closing;
pub(crate) use self::hurry::TimeLeft;
use crate::judge::Judge;
use crate::verdict::{Assessment, Deadline};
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
    /// It is `None` if no clock is running.
    pub time_left: Option<&'a TimeLeft>,
    pub pool: &'a ThreadPool,
}

impl Situation<'_> {
    fn verdict(&self, judge: &mut Judge, deadline: &Deadline) -> Option<Verdict> {
        judge.verdict_by(self.game, self.pool, deadline, self.time_left.map(|time| time.duration))
    }

    /// The searched stones that are about as good as the search's choice, best first.
    fn sound_stones(&self) -> impl Iterator<Item = Point> {
        let (candidates, choice) = (&self.analysis.candidates, self.choice());
        let floor = candidates.first().map_or(0.0, |best| best.win_rate - closing::TOLERANCE);
        let sound = candidates.iter().filter(move |other| {
            other.mv == choice || (other.visits > 0 && other.win_rate >= floor)
        });
        sound.filter_map(|candidate| candidate.mv.point())
    }

    /// Whether a stone is legal for whatever referee, and no self-atari.
    fn is_playable(&self, point: Point) -> bool {
        let (board, color) = (self.game.board(), self.color);
        self.game.is_legal_everywhere(color, point.into())
            && (board.liberties_after::<2>(color, point).len() > 1
                || board.captures(color, point) > 0)
    }

    /// The colour that the search expects to get a point, if it is fairly sure.
    fn searched_owner(&self, point: Point) -> Option<Color> {
        let ownership = *self.analysis.ownership.get(self.game.size().index(point))?;
        let mover = self.analysis.to_move;
        (ownership.abs() > OWNED).then_some(if ownership > 0.0 { mover } else { mover.opponent() })
    }

    /// Whether the search has given three quarters of the board to one side or the other.
    fn is_late(&self) -> bool {
        let owned = self.analysis.ownership.iter().filter(|owner| owner.abs() > OWNED).count();
        // Under a large handicap the whole board looks Black's before White has begun.
        let opening = if self.game.inferred_handicap() >= 2 { HANDICAP_OPENING } else { OPENING };
        owned * 4 >= self.game.size().area() * 3 && !self.is_before(opening)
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
        let (owner, is_late) = (self.searched_owner(choice), self.is_late());
        let is_inside =
            self.game.size().neighbours(choice).all(|next| self.searched_owner(next) == owner);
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

        let harmless = situation.time_left.and_then(|_| hurry::harmless_move(situation));
        let deadline = match situation.time_left {
            Some(time) if harmless.is_some() => &time.usual,
            Some(time) => &time.last,
            None => &Deadline::never(),
        };
        let Some(mv) = judged_move(situation, judge, deadline) else {
            return Decision::Move(
                harmless.map_or_else(|| hurry::last_resort(situation), Move::Play),
            );
        };
        // A game that has been played to its end is counted.
        let is_counted = mv == Move::Pass && situation.game.passes() > 0;
        if !is_counted && resignation::is_due(situation, streak, judge) {
            return Decision::Resign;
        }
        Decision::Move(mv)
    }
}

/// The move to play. It is `None` if that takes a judgement, and the judgement missed its deadline.
fn judged_move(situation: &Situation, judge: &mut Judge, deadline: &Deadline) -> Option<Move> {
    let may_be_over = situation.may_be_over();
    let wanted = situation.noticed.map_or(situation.choice(), Move::Play);
    // A rank's oversights are part of its strength, so only the search's own choice is checked.
    let doubtful = wanted.point().filter(|&point| {
        wanted == situation.choice()
            && seki::may_spoil_a_seki(situation.game.board(), situation.color, point)
    });
    if !may_be_over && doubtful.is_none() {
        return Some(wanted);
    }
    let verdict = situation.verdict(judge, deadline)?;
    let closing = Closing::new(situation, &verdict, deadline);
    let mv = match doubtful {
        Some(point) if !may_be_over => closing.spare_sekis(point),
        _ => closing.choose(),
    };
    if deadline.was_missed() { None } else { Some(mv) }
}
