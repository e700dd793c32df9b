//! A question as plain data, which needs no other file to be asked again.

use serde::{Deserialize, Serialize};
use tengen_board::{Color, Size};
use tengen_game::Game;
use tengen_game::sgf::{Record, Tree};
use tengen_io::Digest;
use tengen_judge::{Exercise, ExerciseError, Overrides, exercises_in, problems_set_in};

use super::Position;
use crate::folded;
use crate::game::{ENGINE_NAME, UNNAMED};
use crate::review::{Findings, GameUnderReview, Replay, ReviewedMove};

/// A problem, or a mistake from a game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Card {
    /// A digest of the position, so that a problem is known again in any file.
    pub id: String,
    /// The file or the game that it is from.
    pub title: String,
    /// The problem, or the game up to the mistake.
    pub sgf: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub mistake: Option<ReviewedMove>,
    /// Who made the mistake, unless that is known to be the person.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub player: Option<String>,
}

impl Card {
    /// The problems in a file, each with a cause if it cannot be read. There is at least one item.
    pub fn all_in(file: &[u8], title: &str) -> Vec<Result<Self, String>> {
        Self::wanted_in(file, title, |_| true)
    }

    /// The same, but a game is not taken for a problem about its last position.
    pub fn set_in(file: &[u8], title: &str) -> Vec<Result<Self, String>> {
        Self::wanted_in(file, title, |exercise| exercise.is_set_as_one)
    }

    fn wanted_in(
        file: &[u8],
        title: &str,
        is_wanted: fn(&Exercise) -> bool,
    ) -> Vec<Result<Self, String>> {
        let (usual, overrides) = (Game::new(Size::STANDARD), Overrides::default());
        let card = |it: Result<Exercise, ExerciseError>| match it {
            Ok(exercise) if is_wanted(&exercise) => Ok(Self::of_problem(&exercise, title)),
            Ok(_) => Err(format!("{title}: it is a game, and sets no problem")),
            Err(error) => Err(format!("{title}: {error}")),
        };
        exercises_in(file, &usual, &overrides).map(card).collect()
    }

    /// The ids of the problems in a tree. A game has none.
    pub fn ids_in(tree: Tree) -> Vec<String> {
        problems_set_in(tree).map(|it| problem_id(it.problem.game())).collect()
    }

    fn of_problem(exercise: &Exercise, title: &str) -> Self {
        let (id, sgf) = (problem_id(exercise.problem.game()), exercise.tree.to_string());
        Self { id, title: title.into(), sgf, mistake: None, player: None }
    }

    /// The listed mistakes of the person, who may have a `name`. If neither player is known to be
    /// them, those of both are taken.
    pub fn of_mistakes(
        game: &GameUnderReview,
        findings: &Findings,
        name: Option<&str>,
    ) -> Vec<Self> {
        let name_of =
            |color| findings.player(color).name.clone().unwrap_or(Color::to_string(&color));
        let is_the_person = |&color: &Color| {
            let own = folded(&name_of(color));
            name.into_iter().chain([UNNAMED]).any(|it| folded(it) == own)
                || name_of(color.opponent()).starts_with(ENGINE_NAME)
        };
        let is_a_person = |&color: &Color| !name_of(color).starts_with(ENGINE_NAME);
        let people = Color::BOTH.into_iter().filter(is_a_person);
        let own = people.clone().find(is_the_person);
        let date = findings.date.as_ref().map(|date| format!(", {date}")).unwrap_or_default();
        let title = format!("{} against {}{date}", name_of(Color::Black), name_of(Color::White));

        let (mut cards, mut replay) = (Vec::new(), Replay::new(game));
        for color in people.filter(|&color| own.is_none_or(|own| own == color)) {
            for listed in &findings.player(color).worst {
                let mut before = replay.before(listed.number - 1).clone();
                before.set_to_move(color);
                cards.push(Self {
                    id: id_of("mistake", &before),
                    title: title.clone(),
                    sgf: Record::new(before).to_tree().to_string(),
                    mistake: Some(findings.moves[listed.number - 1].clone()),
                    player: own.is_none().then(|| name_of(color)),
                });
            }
        }
        cards
    }
}

pub(super) fn problem_id(game: &Game) -> String {
    id_of("problem", game)
}

fn id_of(kind: &str, game: &Game) -> String {
    let rows = Position::of(game).rows.join("\n");
    Digest::of(format!("{kind} {}\n{rows}", game.to_move())).to_string()
}
