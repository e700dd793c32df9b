//! What each of the person's commands does.

use super::{GameSession, OpenQuestion};

use tengen_board::Move;
use tengen_game::{Outcome, Turn};

use crate::game::messages::{Command, Event, Refusal};
use crate::game::state::Phase;
use crate::game::strength::Strength;
use crate::game::teacher::Topic;
use crate::game::worker::Request;
use crate::wire::Vertex;

impl GameSession {
    pub(super) fn obey(&mut self, command: Command) -> Result<(), Refusal> {
        match command {
            Command::State => {}
            Command::Record => {
                self.events.push(Event::Record { sgf: self.sgf(), graded: self.graded() });
            }
            Command::Quit => {
                self.worker.cancel();
                self.has_quit = true;
            }
            _ if self.has_quit => return Err(Refusal::GameOver),
            Command::Play { vertex } => self.play(vertex)?,
            Command::Undo { moves } => self.undo(moves)?,
            Command::Redo { moves } => self.redo(moves)?,
            Command::Hint => {
                self.evaluate(Topic::Hint)?;
                self.is_practice = true;
            }
            Command::Score => self.evaluate(Topic::Score)?,
            Command::Judge { vertex } => {
                let mv = self.legal_move(&vertex)?;
                self.worker.start(Request::Judge(mv));
                self.is_practice = true;
            }
            Command::Answer { yes } => self.answer(yes)?,
            Command::Mark { vertex, dead } => self.mark(&vertex, dead)?,
            Command::SetStrength { strength } => self.set_strength(strength)?,
            Command::Resign => self.resign()?,
        }
        Ok(())
    }

    fn require_the_turn(&self) -> Result<(), Refusal> {
        match self.phase() {
            _ if self.question.is_some() => Err(Refusal::QuestionOpen),
            Phase::HumanToMove => Ok(()),
            Phase::EngineToMove | Phase::Counting => Err(Refusal::NotYourTurn),
            Phase::Over { .. } => Err(Refusal::GameOver),
        }
    }

    fn read_move(&self, vertex: &Vertex) -> Result<Move, Refusal> {
        vertex.on(self.game().size()).ok_or_else(|| Refusal::NoSuchPoint { vertex: vertex.clone() })
    }

    /// The move at `vertex`, if the person may play it now.
    fn legal_move(&self, vertex: &Vertex) -> Result<Move, Refusal> {
        self.require_the_turn()?;
        let mv = self.read_move(vertex)?;
        match self.game().check(self.human, mv) {
            Ok(()) => Ok(mv),
            Err(cause) => {
                Err(Refusal::Illegal { vertex: vertex.clone(), cause: cause.to_string() })
            }
        }
    }

    fn play(&mut self, vertex: Vertex) -> Result<(), Refusal> {
        let mv = self.legal_move(&vertex)?;
        if self.teaches {
            self.worker.start(Request::Check { before: Box::new(self.game().clone()), mv });
        } else {
            self.worker.cancel();
        }
        self.put_on_the_board(Turn { color: self.human, mv });
        if let Some(clocks) = &mut self.record.clocks {
            clocks[self.human].charge(self.stopwatch.elapsed());
        }
        self.undone.clear();
        self.has_been_played = true;
        Ok(())
    }

    fn undo(&mut self, count: usize) -> Result<(), Refusal> {
        let moves = self.undone.undo(&mut self.record.game, self.human, count);
        if moves == 0 {
            return Err(Refusal::NothingToUndo);
        }
        self.abandon_the_turn();
        (self.record.result, self.is_practice) = (None, true);
        if self.disputed_at > Some(self.game().turns().len()) {
            self.disputed_at = None;
        }
        self.events.push(Event::Undone { moves });
        Ok(())
    }

    fn redo(&mut self, count: usize) -> Result<(), Refusal> {
        self.require_the_turn()?;
        let moves = self.undone.redo(&mut self.record.game, self.human, count);
        if moves == 0 {
            return Err(Refusal::NothingToRedo);
        }
        self.abandon_the_turn();
        self.events.push(Event::Redone { moves });
        Ok(())
    }

    fn evaluate(&mut self, topic: Topic) -> Result<(), Refusal> {
        self.require_the_turn()?;
        match &self.evaluation {
            Some((positions, best)) if positions == self.game().positions() => {
                self.events.push(topic.answer(&self.record.game, best));
            }
            _ => self.worker.start(Request::Evaluate(topic)),
        }
        Ok(())
    }

    fn answer(&mut self, yes: bool) -> Result<(), Refusal> {
        match self.question.as_ref().ok_or(Refusal::NoQuestion)? {
            OpenQuestion::TakeBack(_) if yes => self.undo(1)?,
            OpenQuestion::PlayOn if yes => {
                let engine = self.worker.engine();
                let mut settings = engine.settings().clone();
                settings.resign = false;
                engine.configure(settings)?;
                self.record.result = None;
                self.events.push(Event::PlayingOn);
            }
            OpenQuestion::TakeBack(_) | OpenQuestion::PlayOn => {}
            OpenQuestion::Count(counting) if yes => {
                let tally = counting.tally(self.game());
                let result = tally.result;
                self.events.push(Event::Agreed(tally));
                self.end(result);
            }
            OpenQuestion::Count(_) => {
                // The person moves first, since it is they who have something to show.
                self.disputed_at = Some(self.game().turns().len());
                self.record.game.set_to_move(self.human);
                self.events.push(Event::Disputed);
            }
        }
        self.question = None;
        Ok(())
    }

    fn mark(&mut self, vertex: &Vertex, dead: Option<bool>) -> Result<(), Refusal> {
        let mv = self.read_move(vertex)?;
        match &mut self.question {
            Some(OpenQuestion::Count(counting)) => {
                let chain = mv.point().and_then(|point| self.record.game.board().chain(point));
                counting.mark(chain.ok_or(Refusal::NoStoneToMark)?.stones().collect(), dead);
                Ok(())
            }
            Some(_) => Err(Refusal::QuestionOpen),
            None => Err(Refusal::NotCounting),
        }
    }

    fn set_strength(&mut self, strength: Strength) -> Result<(), Refusal> {
        self.rank = strength.apply(self.worker.engine())?;
        self.strength = strength;
        self.is_practice |= self.game().turns().len() > 1;
        for text in self.choose_network() {
            self.events.push(Event::Notice { text });
        }
        Ok(())
    }

    fn resign(&mut self) -> Result<(), Refusal> {
        match self.record.result {
            Some(_) if self.question.is_some() => return Err(Refusal::QuestionOpen),
            Some(_) => return Err(Refusal::GameOver),
            None => self.end(Outcome::Resignation(self.human.opponent())),
        }
        Ok(())
    }
}
