//! An attempt to find a better move than one of the person's own mistakes.

use tengen_board::Move;
use tengen_game::Game;
use tengen_game::sgf::{Record, Tree};
use tengen_runtime::Job;

use super::exchange::Solver;
use super::{Attempt, Ending, Event, Grade, Position, TitledLine};
use crate::guess::{self, Answer, Guess, Judging};
use crate::marks::{Mark, Symbol};
use crate::review::ReviewedMove;
use crate::study::Line;
use crate::wire::{Vertex, as_file};

pub(super) struct MistakeAttempt {
    solver: Solver,
    /// The game before the mistake.
    game: Game,
    mistake: ReviewedMove,
    is_asked: bool,
    judging: Option<(Move, Judging)>,
}

impl MistakeAttempt {
    pub fn new(solver: &Solver, sgf: &str, mistake: &ReviewedMove) -> Result<Self, String> {
        let record = Tree::parse(&as_file(sgf)).and_then(|tree| Record::from_tree(&tree));
        let mut game = record.map_err(|error| error.to_string())?.game;
        game.set_to_move(mistake.color.into());
        let (solver, mistake) = (solver.clone(), mistake.clone());
        Ok(Self { solver, game, mistake, is_asked: false, judging: None })
    }

    fn position_after(&self, mv: Move) -> Position {
        let mut game = self.game.clone();
        Position::of(if game.play(game.to_move(), mv).is_ok() { &game } else { &self.game })
    }

    /// `own` is the line after the person's move, if that is to be shown.
    fn ending(&self, grade: Grade, mut position: Position, verdict: &str, own: Line) -> Ending {
        let ReviewedMove { vertex, points_lost, best_line, details, .. } = &self.mistake;
        let reason = self.mistake.reason().unwrap_or_default();
        let text =
            format!("{verdict} In the game, {vertex} lost {points_lost:.1} points. {reason}");
        let stones = details.iter().flat_map(|it| &it.cause).flat_map(|it| it.stones.clone());
        let stones = stones.filter(|it| it != vertex && it.on(self.game.size()).is_some());
        position.marks = stones.map(|vertex| Mark { vertex, symbol: Symbol::Triangle }).collect();
        let (game, color) = (&self.game, self.game.to_move());

        let lines = TitledLine::all([
            ("Best line", Line::spelt(game, color, best_line)),
            ("Your move", own),
            ("The game's move", Line::spelt(game, color, self.mistake.played_line())),
        ]);
        Ending { grade, position, text: text.trim_end().into(), lines }
    }

    fn judged(&self, mv: Move, guess::Attempt { guess, line }: guess::Attempt) -> Ending {
        let (vertex, best) = (Vertex::new(self.game.size(), mv), &self.mistake.best);
        let (grade, verdict, own) = match guess {
            Guess::Best => (Grade::Works, "Solved.".into(), Line::default()),
            Guess::Good => {
                (Grade::Works, format!("Solved: {vertex} is about as good as {best}."), line)
            }
            Guess::TooCloseToCall | Guess::BeingJudged => {
                let verdict = format!(
                    "Too close to call: {vertex} is far better than the game's move, \
                     and Tengen is not sure that its own {best} is better still."
                );
                (Grade::Likely, verdict, line)
            }
            Guess::Played { .. } => {
                let verdict = format!("Failed: that is the same mistake, and {best} is better.");
                (Grade::Fails, verdict, Line::default())
            }
            Guess::Worse { loss, reason } => {
                // The reason of the game's move follows, and is not to be said twice.
                let own = reason.filter(|it| self.mistake.reason() != Some(it));
                let own = own.map(|it| format!(" {it}")).unwrap_or_default();
                let verdict =
                    format!("Failed: {vertex} is {loss:.1} points worse than {best}.{own}");
                (Grade::Fails, verdict, line)
            }
        };
        self.ending(grade, self.position_after(mv), &verdict, own)
    }
}

impl Attempt for MistakeAttempt {
    fn is_busy(&self) -> bool {
        !self.is_asked || self.judging.is_some()
    }

    fn step(&mut self) -> Vec<Event> {
        if !std::mem::replace(&mut self.is_asked, true) {
            return Vec::from_iter(self.question());
        }
        let Some((mv, job)) = &mut self.judging else { return Vec::new() };
        let (mv, Some(result)) = (*mv, job.step()) else { return Vec::new() };
        self.judging = None;
        match result {
            Ok(attempt) => vec![Event::Ended(self.judged(mv, attempt))],
            Err(reason) => [Event::Refused { reason }].into_iter().chain(self.question()).collect(),
        }
    }

    fn question(&self) -> Option<Event> {
        let (player, number) = (self.game.to_move(), self.mistake.number);
        let task = format!("{player} to play move {number}. Find a better move than the game's.");
        Some(Event::Question { position: Position::of(&self.game), player: player.into(), task })
    }

    fn play(&mut self, vertex: &Vertex) -> Result<Event, String> {
        let (game, mistake) = (&self.game, &self.mistake);
        let mv = vertex.legal_in(game, game.to_move())?;
        let job = match guess::Attempt::known(game, mistake, mv) {
            Some(known) => Job::new(|_| async { Ok(known) }),
            None => {
                let search = (&self.solver.setup, self.solver.stated);
                guess::Attempt::judge(search, game, mistake, mv, Answer::Shown)
            }
        };
        self.judging = Some((mv, job));
        Ok(Event::Played { position: self.position_after(mv) })
    }

    fn undo(&mut self, _: usize) -> Result<(), String> {
        self.judging.take().map(drop).ok_or("You have no move to take back.".into())
    }

    /// Any good move counts, so the best one is not given away.
    fn hint(&self) -> Event {
        let best = self.mistake.best.on(self.game.size()).and_then(Move::point);
        let place = best.map(|point| tengen_judge::zone(self.game.size(), point));
        let text = place
            .map_or("Hint: no stone is needed.".into(), |it| format!("Hint: look at the {it}."));
        Event::Hint { vertex: None, text }
    }

    fn give_up(&mut self) -> Ending {
        self.judging = None;
        let verdict = format!("The move was {}.", self.mistake.best);
        self.ending(Grade::Fails, Position::of(&self.game), &verdict, Line::default())
    }
}
