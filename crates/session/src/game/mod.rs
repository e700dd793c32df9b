//! A person's game against Tengen.
//!
//! A [`GameSession`] begins with a [`NewGame`] or with the bytes of a record. It takes [`Command`]s
//! and gives [`Event`]s. Whenever there are any, the last is the [`State`], which holds all that is
//! needed to draw the game.
//!
//! ```text
//!                    play                       two passes
//!   HumanToMove  ----------->  EngineToMove  ---------------->  Counting
//!        ^       <-----------       |                            |    |
//!        |        Tengen moves      | resignation, time      yes |    | no
//!        |                          v                            |    |
//!        |                         Over  <-----------------------+    |
//!        +------------------------------------------------------------+
//! ```
//!
//! Beside its [`Phase`], a game may have an open [`Question`], which holds it up until the person
//! answers, or some [`Work`] in hand: Tengen's move, the verdict on the dead stones, or a search of
//! the teacher's. That work is a job which [`step`](crate::Session::step) advances, and which
//! undoing, resigning and quitting cancel.
//!
//! The session keeps no file. A front end saves its [SGF](GameSession::sgf), and keeps the
//! [`GradedGame`]s from which the [`Advice`] on the next game follows.

mod clock;
mod counting;
mod grading;
mod history;
mod messages;
mod record;
mod session;
mod setup;
mod state;
mod strength;
mod teacher;
#[cfg(test)]
mod tests;
mod worker;

pub use self::clock::ClockReading;
pub use self::counting::Tally;
pub use self::grading::{Advice, GradedGame, Suggestion};
pub use self::messages::{Command, Event, Refusal};
pub use self::record::is_adjourned;
pub(crate) use self::record::{ENGINE_NAME, UNNAMED};
pub use self::session::GameSession;
pub use self::setup::{NewGame, Options, SetupError};
pub use self::state::{Phase, Player, Question, State, Work};
pub use self::strength::Strength;
pub use self::teacher::{Grade, Judgement};
