//! What happens without a command: the clock runs, Tengen moves, and the game is counted.

use super::{GameSession, OpenQuestion};

use tengen_engine::Decision;
use tengen_game::{Outcome, Scoring, Turn};

use crate::Session;
use crate::game::counting::Counting;
use crate::game::history::moves_of;
use crate::game::messages::Event;
use crate::game::state::Phase;
use crate::game::worker::{Request, Response};
use crate::wire::Vertex;

impl GameSession {
    /// Runs the person's clock while it is their move, and ends the game if their time is up.
    pub(super) fn watch_the_clock(&mut self) {
        if self.has_quit || self.phase() != Phase::HumanToMove {
            self.stopwatch.reset();
            return;
        }
        self.stopwatch.run();
        let allowed = self.record.clocks.and_then(|clocks| clocks[self.human].time_to_flag());
        if allowed.is_some_and(|allowed| self.stopwatch.elapsed() > allowed) {
            self.end(Outcome::Time(self.human.opponent()));
        }
    }

    pub(super) fn start_due_work(&mut self) {
        if self.has_quit || self.question.is_some() || self.is_busy() {
            return;
        }
        match self.phase() {
            Phase::EngineToMove => {
                // Capturing settles a dispute, but would cost points under territory rules.
                let is_area = self.game().rules().scoring == Scoring::Area;
                let clean_up = self.disputed_at.is_some() && is_area;
                self.worker.start(Request::Move { clean_up });
            }
            Phase::Counting => self.worker.start(Request::Verdict),
            Phase::HumanToMove | Phase::Over { .. } => {}
        }
    }

    /// Starts whatever the last change has made due, and returns the events with the new state.
    pub(super) fn report(&mut self) -> Vec<Event> {
        self.watch_the_clock();
        self.start_due_work();
        self.events.push(Event::State(Box::new(self.state())));
        std::mem::take(&mut self.events)
    }

    pub(super) fn act_on(&mut self, response: Response) {
        match response {
            Response::Move(decision) => self.carry_out(decision),
            Response::Verdict(verdict) => {
                let counting = Counting::new(self.game(), *verdict);
                self.question = Some(OpenQuestion::Count(Box::new(counting)));
            }
            Response::Evaluate(topic, Ok(best)) => {
                self.events.push(topic.answer(self.game(), &best));
                self.evaluation = Some((self.game().positions().to_vec(), best));
            }
            Response::Judge(Ok(judgement)) => self.events.push(Event::Judgement(judgement)),
            Response::Evaluate(_, Err(cause)) | Response::Judge(Err(cause)) => {
                self.events.push(Event::SearchFailed { cause });
            }
            Response::Check(Ok(judgement)) if judgement.deserves_a_warning() => {
                self.question = Some(OpenQuestion::TakeBack(judgement));
            }
            Response::Check(_) => {}
        }
    }

    fn carry_out(&mut self, decision: Decision) {
        let color = self.human.opponent();
        let clock = self.worker.engine().clock(color);
        if let Some(clocks) = &mut self.record.clocks {
            clocks[color] = clock;
        }
        match decision {
            Decision::Move(mv) => {
                self.put_on_the_board(Turn { color, mv });
                self.undone.follow(Turn { color, mv });
                if clock.flag_fell() {
                    self.end(Outcome::Time(self.human));
                }
            }
            Decision::Resign => {
                self.events.push(Event::EngineResigned);
                self.end(Outcome::Resignation(self.human));
                self.question = Some(OpenQuestion::PlayOn);
            }
        }
    }

    pub(super) fn put_on_the_board(&mut self, Turn { color, mv }: Turn) {
        self.record.game.play(color, mv).expect("the move was checked in this position");
        let vertex = Vertex::new(self.game().size(), mv);
        self.events.push(Event::Played { side: color.into(), vertex });
    }

    /// Drops the work, the question and the running time, which belong to a position that is gone.
    pub(super) fn abandon_the_turn(&mut self) {
        self.worker.cancel();
        self.question = None;
        self.stopwatch.reset();
    }

    pub(super) fn end(&mut self, result: Outcome) {
        self.abandon_the_turn();
        self.has_been_played |= moves_of(self.game(), self.human) > 0;
        self.record.result = Some(result);
        self.events.push(Event::Ended { result });
    }
}
