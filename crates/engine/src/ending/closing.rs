//! The last moves of a game: those that still achieve something, and then a pass.

use tengen_board::{Board, Chain, Move, Point, PointSet};
use tengen_game::{Rules, Scoring};
use tengen_judge::{Assessment, Deadline, Verdict};
use tengen_runtime::Candidate;

use super::params::PASSING;
use super::situation::Situation;

/// One decision near the end of the game.
pub(super) struct Closing<'a> {
    pub situation: &'a Situation<'a>,
    verdict: &'a Verdict,
    pub position: &'a Assessment,
    deadline: &'a Deadline,
    /// Our lead once the dead stones are off.
    lead: f32,
}

impl<'a> Closing<'a> {
    pub fn new(situation: &'a Situation<'a>, verdict: &'a Verdict, deadline: &'a Deadline) -> Self {
        let position = Assessment::behind(verdict);
        let lead = position.count(situation.game).lead(situation.color);
        Self { situation, verdict, position, deadline, lead }
    }

    /// A harmless stone that still achieves something, if the game is not over.
    pub fn next_move(&self) -> Option<Point> {
        if self.accepts_the_end() {
            return None;
        }
        self.useful_move().filter(|&point| self.is_harmless(point))
    }

    /// The search's `choice`, unless it throws a seki away. In that case it is the search's next
    /// best stone, or `None` if the game turns out to be over.
    pub fn spare_sekis(&self, choice: Point) -> Option<Point> {
        let spoils = |point| self.position.life.shared.contains(point) && !self.is_harmless(point);
        if !spoils(choice) {
            return Some(choice);
        }
        if self.position.is_finished() {
            return None;
        }
        let candidates = self.situation.analysis.candidates.iter();
        let mut stones = candidates.filter_map(|candidate| candidate.mv.point());
        stones.find(|&point| self.situation.is_playable(point) && !spoils(point))
    }

    /// Whether the opponent has passed too early under rules that count every stone as alive, so that
    /// passing wins a game that playing on would lose.
    pub fn wins_only_by_passing(&self) -> bool {
        let Situation { game, color, clean_up, .. } = *self.situation;
        let wins = self.verdict.outcome().winner() == Some(color);
        game.rules().all_stones_alive && !clean_up && game.passes() == 1 && wins && self.lead < 0.0
    }

    /// Whether to answer a pass with a pass although there may be dame left.
    fn accepts_the_end(&self) -> bool {
        let Situation { game, color, analysis, .. } = *self.situation;
        if game.passes() == 0 || !self.position.is_finished() {
            return false;
        }
        let connections = &self.position.connections;
        // Referees differ on connections that were never played, so a close game is played out.
        let disputable = (connections.black.len() + connections.white.len()) as f32;
        let dame_count =
            game.rules().scoring == Scoring::Area || self.situation.rules_are_unknown();
        let has_dame = self.position.safe_dame(color).is_some();
        if dame_count && (has_dame || !connections[color].is_empty()) {
            return false;
        }
        let (least, greatest) = self.situation.lead_range(self.position);
        least > disputable || (-greatest > disputable && analysis.win_rate < PASSING.tolerance)
    }

    /// The search's choice if it achieves something, or else the best stone that does.
    fn useful_move(&self) -> Option<Point> {
        let Situation { game, color, .. } = *self.situation;
        let unsettled = self.unsettled_points();
        let is_useful = |&point: &Point| self.is_useful(point, &unsettled);
        let choice = self.situation.choice().point();
        // During a ko the choice stands in any case, because a ko threat looks like a useless move.
        let choice = choice.filter(|&point| self.is_harmless(point));
        let stands = |point| is_useful(&point) || game.board().ko().is_some() || self.is_urgent();
        if choice.is_some_and(stands) {
            return choice;
        }
        let searched = self.sound_moves().filter(is_useful).find(|&point| self.is_harmless(point));
        let connection = self.position.connections[color].iter().copied();
        let open =
            self.position.borders.open.iter().filter(|&point| !self.is_enclosed_by_us(point));
        // A search too short to have tried them cannot have refuted them either.
        let open = open.filter(|_| !self.trusts_the_search());
        let mut untried = connection.chain(open).chain(self.untried_captures());
        searched
            .or(choice.filter(|&point| self.search_insists_on(point, &unsettled)))
            .or_else(|| {
                self.position.safe_dame(color).filter(|&point| self.situation.is_playable(point))
            })
            .or_else(|| untried.find(|&point| self.situation.is_playable(point)))
    }

    /// The captures of stones whose fate is in doubt, as far as the search has not looked at them.
    fn untried_captures(&self) -> impl Iterator<Item = Point> {
        let Situation { game, color, analysis, .. } = *self.situation;
        let doubtful = self.position.life.doubtful.iter().filter_map(|it| game.board().chain(it));
        let captures =
            doubtful.filter(move |it| it.color() != color).filter_map(Chain::last_liberty);
        captures.filter(|&point| {
            analysis.candidates.iter().all(|it| it.visits == 0 || it.mv != Move::Play(point))
        })
    }

    /// The search's choice, and the playable stones that are about as good, best first.
    pub fn sound_moves(&self) -> impl Iterator<Item = Point> {
        let (situation, choice) = (self.situation, self.situation.choice());
        let sound = situation.sound_stones();
        sound.filter(move |&point| choice == Move::Play(point) || situation.is_playable(point))
    }

    /// Whether a stone gives up no group that is proved to live.
    pub fn is_harmless(&self, point: Point) -> bool {
        !self.position.gives_up(self.situation.color, point, self.deadline)
    }

    /// Whether a network's search has found that a dame or a pass, in place of its choice, loses
    /// stones, or a game that is won. The verdict overlooks a shortage of liberties that no atari begins.
    fn is_urgent(&self) -> bool {
        let Situation { analysis, by_network, .. } = *self.situation;
        let is_idle = |candidate: &&Candidate| {
            let is_dame = |point| self.position.borders.owners[point].is_none();
            candidate.visits > 0 && candidate.mv.point().is_none_or(is_dame)
        };
        let idle = || analysis.candidates.iter().filter(is_idle);
        let gains = |value: fn(&Candidate) -> f32, least: f32| {
            let rival = idle().map(value).reduce(f32::max);
            rival.zip(analysis.best()).is_some_and(|(rival, best)| value(best) - rival > least)
        };
        by_network
            && (gains(|it| it.score_lead, PASSING.urgent)
                || (self.lead > 0.0 && gains(|it| it.win_rate, PASSING.alarm)))
    }

    /// Whether the search has read something that playouts alone do not show.
    fn search_insists_on(&self, point: Point, unsettled: &PointSet) -> bool {
        let analysis = self.situation.analysis;
        let Some(best) = analysis.best().filter(|_| self.trusts_the_search()) else {
            return false;
        };
        if self.is_enclosed_by_us(point) && self.cannot_spare_a_point() {
            return false;
        }
        // A network that sees no point change hands can only be hoping for a pass that comes too early.
        if self.situation.by_network && self.lead <= 0.0 && unsettled.is_empty() {
            return false;
        }
        let passing_fails = analysis.candidates.iter().any(|other: &Candidate| {
            other.mv == Move::Pass
                && other.visits >= PASSING.trusted_move
                && other.win_rate < best.win_rate - PASSING.alarm
        });
        // A draw is worth a half, so only more than that promises a win.
        let hope = if self.lead < 0.0 { PASSING.alarm } else { 0.5 + PASSING.tolerance };
        passing_fails || (self.lead <= 0.0 && best.win_rate > hope)
    }

    /// Whether a stone fills a dame, makes a forced connection, or is next to an unsettled point.
    fn is_useful(&self, point: Point, unsettled: &PointSet) -> bool {
        let Assessment { board, life, borders, connections, .. } = self.position;
        let is_dame = borders.owners[point].is_none() && !life.shared.contains(point);
        is_dame
            || connections[self.situation.color].contains(&point)
            || surroundings(board, point).any(|near| unsettled.contains(near))
    }

    /// The points whose owner may yet change.
    fn unsettled_points(&self) -> PointSet {
        let Situation { game, color, analysis, .. } = *self.situation;
        let Assessment { ownership, life, borders, .. } = self.position;
        let secure = if game.passes() > 0 { PASSING.secure_after_a_pass } else { PASSING.secure };
        let is_insecure = |&(point, searched): &(Point, f32)| {
            borders.owners[point].is_some_and(|owner| {
                let searched = if owner == color { searched } else { -searched };
                ownership.of_color(owner, point) < secure
                    || (self.trusts_the_search() && searched < secure)
            })
        };
        let insecure = analysis.ownership_for(color).filter(is_insecure).map(|(point, _)| point);
        // Playouts misjudge bent fours and some sekis, where the verdict knows better.
        let is_known = |point| {
            life.bent_fours.iter().any(|shape| shape.covers(point))
                || surroundings(game.board(), point).any(|near| life.seki.contains(near))
        };
        let points = insecure.chain(life.doubtful.iter()).chain(borders.open.iter());
        points.filter(|&point| !is_known(point)).collect()
    }

    /// Whether the search is evidence against the verdict. A network's is, from its first visit.
    fn trusts_the_search(&self) -> bool {
        self.situation.by_network || self.situation.analysis.visits >= PASSING.trusted_search
    }

    fn is_enclosed_by_us(&self, point: Point) -> bool {
        self.position.borders.owners[point] == Some(self.situation.color)
    }

    /// Whether a stone in our own territory may cost a point that we do not have to spare.
    fn cannot_spare_a_point(&self) -> bool {
        if self.situation.rules_are_unknown() {
            self.lead <= 1.0 || self.wins_on_territory_by_at_most(1.0)
        } else {
            self.situation.game.rules().scoring == Scoring::Territory && self.lead <= 1.0
        }
    }

    /// Whether losing so many points of territory would lose a game that territory rules give us.
    pub fn wins_on_territory_by_at_most(&self, points: f32) -> bool {
        (0.0..=points).contains(&self.situation.lead_under(Rules::JAPANESE, self.position))
    }
}

/// A point, its neighbours, and the chains that they belong to.
fn surroundings(board: &Board, point: Point) -> impl Iterator<Item = Point> {
    let neighbours = board.size().neighbours(point);
    let chains = neighbours.clone().filter_map(|next| board.chain(next));
    neighbours.chain([point]).chain(chains.map(|chain| chain.head()))
}
