//! The study board: a record with its variations, and the engine's opinion of any position in it.
//!
//! A [`Document`] is the record with all that has been found out about it, and is shared by everyone
//! who has it open. Each of them has a [`StudySession`], with a place in the tree and searches of
//! its own:
//!
//! - the live `analysis` of the position;
//! - the quick evaluations that fill in the `graph`;
//! - the answer to whether a group lives (`life`);
//! - the judging of a guess in the `quiz`.
//!
//! A session compares the document with what it last reported, so one person's edit reaches the
//! others without any message between them.

mod analysis;
mod cursor;
mod document;
mod editing;
mod graph;
mod life;
mod line;
mod messages;
mod outline;
mod position;
mod quiz;
mod reviewed;
mod session;

pub use self::analysis::{Analysis, Candidate};
pub use self::document::Document;
pub use self::graph::Graph;
pub use self::life::{GroupAnswer, GroupQuestion};
pub use self::line::{Line, Step};
pub use self::messages::{Command, Edit, Event};
pub use self::outline::TreeNode;
pub use self::position::{GameInfo, Position};
pub use self::quiz::{Quiz, QuizQuestion, Solved};
pub use self::reviewed::{JudgedMove, MistakeEntry, ReviewSummary};
pub use self::session::StudySession;
