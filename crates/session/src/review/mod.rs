//! The review of a game: what each move lost, and which moves were mistakes.
//!
//! A [`ReviewSession`] is given a [`GameUnderReview`], and works through it as one job:
//!
//! 1. The first pass searches every position briefly (`first_pass`). Each result is an event, so a
//!    front end can draw the graph while it fills in.
//! 2. A finished game is counted, and its closing passes are set aside.
//! 3. The moves after which the lead fell most are the candidates for mistakes (`candidates`). Each
//!    is examined at length beside its best rivals, the worst first, and each mistake is an event as
//!    soon as it is sure (`critiques`).
//! 4. Going backwards through the game, the leads are corrected until every loss is the fall of the
//!    player's lead (`hindsight`). If a move that was not examined now seems to lose as much as a
//!    listed mistake, it is examined too, and this step is repeated.
//! 5. Each player's mistakes are listed, one for each fight (`mistakes`).
//!
//! The last event holds the whole [`Review`] as plain data.

pub mod annotations;
mod assistant;
mod candidates;
mod critiques;
mod data;
mod describe;
mod error;
mod first_pass;
mod game;
mod hindsight;
mod judgement;
mod messages;
mod method;
mod mistakes;
mod phase;
mod pool;
mod replay;
mod reviewer;
mod seki;
mod session;
#[cfg(test)]
mod tests;
mod worker;

pub use tengen_judge::CauseKind;

pub use self::assistant::Assistant;
pub use self::data::{
    BetterMove, Cause, Diagram, Findings, Formality, ListedMistake, MistakeDetails, MoveDiagrams,
    Outlook, Player, Review, ReviewedMove, SearchedMove,
};
pub use self::error::Error;
pub use self::game::{GameUnderReview, main_line};
pub use self::messages::{CheckedMistake, Command, Event};
pub use self::method::Method;
pub use self::phase::Phase;
pub use self::pool::AssistantPool;
pub(crate) use self::replay::Replay;
pub use self::session::{ReviewSession, effort_per_position};
