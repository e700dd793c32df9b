//! How a game begins: on an empty board with its handicap and komi, or from a record.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use tengen_board::{Color, Size};
use tengen_engine::Engine;
use tengen_game::sgf::{self, Record, Tree};
use tengen_game::{HandicapError, InvalidKomi};

use super::history::RedoStack;
use super::record;
use super::strength::Strength;
use crate::wire::Side;

/// What Tengen's clock loses on a move besides its thinking. No network lies between the two.
const LAG: Duration = Duration::from_millis(50);

/// The terms of a new game. Its rules and its time control are the engine's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NewGame {
    pub width: usize,
    pub height: usize,
    /// Black's stones before White's first move. A handicap of 1 only takes away the komi.
    #[serde(default)]
    pub handicap: usize,
    /// Without one, the komi is that of the rules for an even or a handicap game.
    pub komi: Option<f32>,
    /// The day for the record, such as `2031-05-17`.
    pub date: Option<String>,
}

/// The person's choices, for a new game and a resumed one alike.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Options {
    /// The person's colour. By default it is Black, or the one that they had in the record, or in
    /// somebody else's record the side to move.
    pub human: Option<Side>,
    /// By default Tengen's strength is [`Strength::DEFAULT`], or the one that it had in the record.
    pub strength: Option<Strength>,
    /// The person's name in the record.
    pub name: Option<String>,
    /// Whether a move that loses much brings an offer to take it back.
    pub teach: bool,
}

/// Why a game cannot begin.
#[derive(Debug, thiserror::Error)]
pub enum SetupError {
    #[error("there is no {width}x{height} board")]
    Size { width: usize, height: usize },
    #[error(transparent)]
    Komi(#[from] InvalidKomi),
    #[error("no handicap of {stones} on {size}: {cause}")]
    Handicap { stones: usize, size: Size, cause: HandicapError },
    #[error("these rules need a board of 7x7 or more: {0}")]
    DiagonalOpening(HandicapError),
    #[error(transparent)]
    Record(#[from] sgf::Error),
    #[error("there is no move {number}: the game has {moves}")]
    NoSuchMove { number: usize, moves: usize },
    #[error(transparent)]
    Engine(#[from] tengen_engine::Error),
}

/// A game that is ready to be played, with an engine that is set for it.
pub(super) struct Setup {
    pub engine: Engine,
    pub record: Record,
    pub human: Color,
    pub strength: Strength,
    pub undone: RedoStack,
    pub is_practice: bool,
    pub continues_its_record: bool,
}

impl Setup {
    pub fn new(mut engine: Engine, terms: &NewGame, options: &Options) -> Result<Self, SetupError> {
        let NewGame { width, height, handicap, komi, ref date } = *terms;
        let Ok(size) = Size::new(width, height) else {
            return Err(SetupError::Size { width, height });
        };
        set_lag(&mut engine)?;
        engine.new_game(size);
        let game = engine.game_mut();
        // The players have agreed on the rules, so the engine need not allow for others.
        game.set_rules(game.rules());
        if let Some(komi) = komi {
            game.set_komi(komi)?;
        }
        match handicap {
            0 if game.rules().diagonal_opening => {
                game.place_diagonal_stones().map_err(SetupError::DiagonalOpening)?;
            }
            0 | 1 => game.declare_handicap(handicap),
            stones => {
                let placed = engine.place_free_handicap(stones);
                placed.map_err(|cause| SetupError::Handicap { stones, size, cause })?;
            }
        }
        let mut record = engine.record_without_result();
        if let Some(date) = date {
            record.info.push(("DT".into(), date.clone()));
        }
        Ok(Self {
            engine,
            record,
            human: options.human.map_or(Color::Black, Color::from),
            strength: options.strength.unwrap_or(Strength::DEFAULT),
            undone: RedoStack::default(),
            is_practice: false,
            continues_its_record: false,
        })
    }

    pub fn resume(
        mut engine: Engine,
        bytes: &[u8],
        from_move: Option<usize>,
        options: &Options,
    ) -> Result<Self, SetupError> {
        let mut loaded = Record::from_tree_with(&Tree::parse(bytes)?, engine.game(), None)?;
        let moves = loaded.game.turns().len();
        let kept = match from_move {
            None => moves,
            Some(number) if (1..=moves).contains(&number) => number - 1,
            Some(number) => return Err(SetupError::NoSuchMove { number, moves }),
        };
        let undone = RedoStack::rewind(&mut loaded.game, kept);
        // The record's clocks are those after its last move, and a finished game's may have run out.
        if loaded.result.take().is_some() || kept < moves {
            loaded.clocks = None;
        }

        let opponent = record::engine_in(&loaded);
        let former_side = opponent.map(|(color, _)| color.opponent());
        let human = options.human.map(Color::from).or(former_side).unwrap_or(loaded.game.to_move());
        let former_strength = opponent.map(|(_, strength)| strength);
        let strength = options.strength.or(former_strength).unwrap_or(Strength::DEFAULT);
        let continues_its_record = from_move.is_none() && record::is_adjourned(bytes);
        let is_practice = record::is_practice(&loaded)
            || !continues_its_record
            || opponent != Some((human.opponent(), strength));

        let warnings = std::mem::take(&mut loaded.warnings);
        set_lag(&mut engine)?;
        engine.resume(loaded);
        let mut record = engine.record_without_result();
        record.warnings = warnings;
        Ok(Self { engine, record, human, strength, undone, is_practice, continues_its_record })
    }
}

fn set_lag(engine: &mut Engine) -> Result<(), tengen_engine::Error> {
    let mut settings = engine.settings().clone();
    settings.lag.get_or_insert(LAG);
    engine.configure(settings)
}
