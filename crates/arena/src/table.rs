//! A table: a set of running engines, at which one game after another is played.

use tengen_board::{ByColor, Color};
use tengen_game::{Clock, Game, Outcome, sgf};

use crate::bout::{Bout, End};
use crate::conditions::Conditions;
use crate::player::Player;
use crate::process::Fault;
use crate::ruling::{Ruling, read_count};
use crate::schedule::Fixture;
use crate::{Error, Record, Side, TimeLimit};

pub(crate) struct Table<'a> {
    conditions: &'a Conditions<'a>,
    /// The players of the last game that are fit for another, with their engines' numbers.
    seated: Vec<(usize, Player<'a>)>,
    referee: Option<Player<'a>>,
}

impl<'a> Table<'a> {
    pub fn new(conditions: &'a Conditions<'a>) -> Self {
        Self { conditions, seated: Vec::new(), referee: None }
    }

    /// Plays one game. Whatever the engines do in it, there is a record and an SGF text.
    pub fn play(&mut self, fixture: &Fixture) -> Result<(Record, String), Error> {
        let (conditions, engines) = (self.conditions, fixture.engines);
        self.seated.retain(|(engine, _)| [engines.black, engines.white].contains(engine));
        let control = conditions.settings.clock.map(TimeLimit::control).unwrap_or_default();
        let mut bout = Bout {
            clocks: ByColor::from_fn(|_| Clock::new(control)),
            conditions,
            game: conditions.start.clone(),
            players: ByColor { black: self.seat(engines.black)?, white: self.seat(engines.white)? },
            sides: ByColor::from_fn(|color| Side { engine: engines[color], ..Side::default() }),
        };
        let end = bout.play(&fixture.opening).and_then(|()| match &conditions.settings.referee {
            Some(command) => self.ask_referee(command, &bout.game),
            None => bout.count(),
        });
        let ruling = match end {
            Ok(ruling) | Err(End::Game(ruling)) => ruling,
            Err(End::Match(error)) => return Err(error),
        };

        let Bout { game, players: ByColor { black, white }, sides, clocks, .. } = bout;
        for (color, player) in [(Color::Black, black), (Color::White, white)] {
            // After a forfeit the engine's state is anybody's guess, even if it still answers.
            let forfeited = ruling.outcome == Outcome::Forfeit(color.opponent());
            if player.is_usable() && !forfeited {
                self.seated.push((engines[color], player));
            }
        }
        let record = Record {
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

    fn seat(&mut self, engine: usize) -> Result<Player<'a>, Error> {
        match self.seated.iter().position(|(seated, _)| *seated == engine) {
            Some(place) => Ok(self.seated.swap_remove(place).1),
            None => self.conditions.start_player(&self.conditions.settings.engines[engine]),
        }
    }

    fn ask_referee(&mut self, command: &str, game: &Game) -> Result<Ruling, End> {
        let referee = match self.referee.take().filter(Player::is_usable) {
            Some(referee) => referee,
            None => self.conditions.start_player(command).map_err(End::Match)?,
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
            Err(Fault::Interrupted) => Err(End::Match(Error::Interrupted)),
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
