//! A table: a set of running engines, at which one game after another is played.

use tengen_board::{ByColor, Color};
use tengen_game::{Clock, Game, Outcome, sgf};

use crate::conditions::Conditions;
use crate::live_game::{Abort, LiveGame};
use crate::player::GtpPlayer;
use crate::process::Fault;
use crate::ruling::{Ruling, read_count};
use crate::schedule::Fixture;
use crate::{Error, GameResult, SideResult, TimeLimit};

pub(crate) struct Table<'a> {
    conditions: &'a Conditions<'a>,
    /// The players of the last game that are fit for another, with their engines' numbers.
    seated: Vec<(usize, GtpPlayer<'a>)>,
    referee: Option<GtpPlayer<'a>>,
}

impl<'a> Table<'a> {
    pub fn new(conditions: &'a Conditions<'a>) -> Self {
        Self { conditions, seated: Vec::new(), referee: None }
    }

    /// Plays one game. Whatever the engines do in it, there is a record and an SGF text.
    pub fn play(&mut self, fixture: &Fixture) -> Result<(GameResult, String), Error> {
        let (conditions, engines) = (self.conditions, fixture.engines);
        self.seated.retain(|(engine, _)| [engines.black, engines.white].contains(engine));
        let control = conditions.settings.clock.map(TimeLimit::control).unwrap_or_default();
        let mut live_game = LiveGame {
            clocks: ByColor::from_fn(|_| Clock::new(control)),
            conditions,
            game: conditions.start.clone(),
            players: ByColor { black: self.seat(engines.black)?, white: self.seat(engines.white)? },
            sides: ByColor::from_fn(|color| SideResult {
                engine: engines[color],
                ..SideResult::default()
            }),
        };
        let end =
            live_game.play(&fixture.opening).and_then(|()| match &conditions.settings.referee {
                Some(command) => self.ask_referee(command, &live_game.game),
                None => live_game.count(),
            });
        let ruling = match end {
            Ok(ruling) | Err(Abort::Game(ruling)) => ruling,
            Err(Abort::Match(error)) => return Err(error),
        };

        let LiveGame { game, players: ByColor { black, white }, sides, clocks, .. } = live_game;
        for (color, player) in [(Color::Black, black), (Color::White, white)] {
            // After a forfeit the engine's state is anybody's guess, even if it still answers.
            let forfeited = ruling.outcome == Outcome::Forfeit(color.opponent());
            if player.is_usable() && !forfeited {
                self.seated.push((engines[color], player));
            }
        }
        let record = GameResult {
            number: fixture.number,
            black: sides.black,
            white: sides.white,
            winner: ruling.outcome.winner().map(|color| engines[color]),
            ending: ruling.ending(),
            result: ruling.outcome.to_string(),
            note: ruling.note.clone(),
        };
        Ok((record, to_sgf(game, clocks, fixture, &ruling, conditions)))
    }

    fn seat(&mut self, engine: usize) -> Result<GtpPlayer<'a>, Error> {
        match self.seated.iter().position(|(seated, _)| *seated == engine) {
            Some(place) => Ok(self.seated.swap_remove(place).1),
            None => self.conditions.start_player(&self.conditions.settings.engines[engine]),
        }
    }

    fn ask_referee(&mut self, command: &str, game: &Game) -> Result<Ruling, Abort> {
        let referee = match self.referee.take().filter(GtpPlayer::is_usable) {
            Some(referee) => referee,
            None => self.conditions.start_player(command).map_err(Abort::Match)?,
        };
        let referee = self.referee.insert(referee);
        let count = referee
            .begin(&self.conditions.start, None)
            .and_then(|_| game.turns().iter().try_for_each(|&turn| referee.play(game.size(), turn)))
            .and_then(|()| referee.final_score());
        match count {
            Ok(count) => Ok(count
                .and_then(|count| read_count(&count))
                .map_or_else(|| Ruling::void("the referee gave no count"), Ruling::from)),
            Err(Fault::Interrupted) => Err(Abort::Match(Error::Interrupted)),
            Err(fault) => Ok(Ruling::void(format!("the referee {fault}"))),
        }
    }
}

fn to_sgf(
    game: Game,
    clocks: ByColor<Clock>,
    fixture: &Fixture,
    ruling: &Ruling,
    conditions: &Conditions,
) -> String {
    let mut record = sgf::Record::new(game);
    record.result = Some(ruling.outcome);
    record.clocks = conditions.settings.clock.map(|_| clocks);
    let mut comment = format!("The first {} moves were drawn by lot.", fixture.opening.len());
    comment.extend(ruling.note.iter().map(|note| format!("\n{note}")));
    let [black, white] = Color::BOTH.map(|color| conditions.names[fixture.engines[color]].clone());
    let info = [("PB", black), ("PW", white), ("RO", fixture.number.to_string()), ("GC", comment)];
    record.info = info.map(|(name, value)| (name.to_owned(), value)).into();
    record.to_tree().to_string()
}
