//! One game between two engines, from setting up the board to the last pass.

use std::time::Duration;

use tengen_board::{ByColor, Color, Move, Point, PointSet};
use tengen_game::{Clock, Count, Game, Outcome, Turn};

use crate::conditions::Conditions;
use crate::player::GtpPlayer;
use crate::process::{Fault, excerpt};
use crate::ruling::Ruling;
use crate::{Error, SideResult};

/// What cuts a game short.
pub(crate) enum Abort {
    Game(Ruling),
    Match(Error),
}

impl Abort {
    fn blaming(color: Color, fault: Fault) -> Self {
        match fault {
            Fault::Interrupted => Self::Match(Error::Interrupted),
            _ => Self::Game(Ruling::forfeit(color, fault)),
        }
    }
}

/// A game in progress.
pub(crate) struct LiveGame<'a> {
    pub conditions: &'a Conditions<'a>,
    pub game: Game,
    pub players: ByColor<GtpPlayer<'a>>,
    pub clocks: ByColor<Clock>,
    pub sides: ByColor<SideResult>,
}

impl LiveGame<'_> {
    /// Plays until two passes call for a count.
    pub fn play(&mut self, opening: &[Point]) -> Result<(), Abort> {
        let settings = &self.conditions.settings;
        for color in Color::BOTH {
            let begun = self.players[color].begin(&self.conditions.start, settings.clock);
            begun.map_err(|fault| Abort::blaming(color, fault))?;
        }
        for &point in opening {
            let turn = Turn { color: self.game.to_move(), mv: Move::Play(point) };
            self.game.play(turn.color, turn.mv).expect("an opening's stones stand apart");
            Color::BOTH.into_iter().try_for_each(|color| self.tell(color, turn))?;
        }

        while self.game.passes() < 2 {
            if let Some(cycle) = self.game.long_cycle() {
                return Err(Abort::Game(match cycle.into() {
                    Outcome::NoResult => Ruling::void("neither side left a cycle"),
                    draw => draw.into(),
                }));
            }
            if self.game.turns().len() >= settings.max_moves {
                let note = format!("unfinished after {} moves", settings.max_moves);
                return Err(Abort::Game(Ruling::void(note)));
            }
            let color = self.game.to_move();
            let answer = self.think(color)?;
            let mv = self.judge(color, &answer).map_err(Abort::Game)?;
            self.tell(color.opponent(), Turn { color, mv })?;
        }
        Ok(())
    }

    /// Gets an answer to `genmove` within the time allowed.
    fn think(&mut self, color: Color) -> Result<String, Abort> {
        let clock = &mut self.clocks[color];
        let grace = Duration::from_secs_f32(self.conditions.settings.grace);
        let allowed = clock.time_to_flag();
        let flag = |allowed: Duration| {
            let note = format!("{color} overstepped the {:.2} s it had", allowed.as_secs_f64());
            Abort::Game(Ruling::noted(Outcome::Time(color.opponent()), note))
        };
        let reply = match (self.players[color].genmove(color, clock, grace), allowed) {
            (Ok(reply), _) => reply,
            (Err(Fault::Silent { command, .. }), Some(allowed))
                if command.starts_with("genmove") =>
            {
                return Err(flag(allowed));
            }
            (Err(fault), _) => return Err(Abort::blaming(color, fault)),
        };
        self.sides[color].moves += 1;
        self.sides[color].seconds += reply.took.as_secs_f64();
        clock.charge(reply.took.saturating_sub(grace));
        match allowed {
            Some(allowed) if clock.flag_fell() => Err(flag(allowed)),
            _ => Ok(reply.text),
        }
    }

    /// Plays an engine's answer if it is a legal move.
    fn judge(&mut self, color: Color, answer: &str) -> Result<Move, Ruling> {
        if answer.eq_ignore_ascii_case("resign") {
            return Err(Outcome::Resignation(color.opponent()).into());
        }
        let illegal =
            |why: String| Ruling::forfeit(color, format!("played `{}`: {why}", excerpt(answer)));
        let mv = self.game.size().parse_vertex(answer).map_err(|why| illegal(why.to_string()))?;
        self.game.play(color, mv).map_err(|why| illegal(why.to_string()))?;
        Ok(mv)
    }

    fn tell(&mut self, listener: Color, turn: Turn) -> Result<(), Abort> {
        self.players[listener].play(self.game.size(), turn).map_err(|fault| match fault {
            // The move is legal, so this engine follows other rules, which says nothing of skill.
            Fault::Refused { .. } => Abort::Game(Ruling::void(format!("{listener} {fault}"))),
            _ => Abort::blaming(listener, fault),
        })
    }

    /// The result when there is no referee.
    pub fn count(&mut self) -> Result<Ruling, Abort> {
        // Where no stone is ever dead, there is nothing to agree on.
        if self.game.rules().all_stones_alive {
            let none = PointSet::default();
            return Ok(Count::new(&self.game, &none, &none).outcome().into());
        }
        for color in Color::BOTH {
            let count = self.players[color].final_score();
            self.sides[color].count = count.map_err(|fault| Abort::blaming(color, fault))?;
        }
        Ok(Ruling::from_counts(ByColor::from_fn(|color| self.sides[color].count.as_deref())))
    }
}
