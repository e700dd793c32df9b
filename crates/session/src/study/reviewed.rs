//! A finished review on the nodes of its record.

use serde::{Deserialize, Serialize};
use tengen_board::Color;
use tengen_game::Game;
use tengen_game::sgf::NodeId;

use super::Line;
use super::outline::Outline;
use crate::review::{CheckedMistake, Findings, ListedMistake, ReviewedMove};
use crate::wire::{self, Side, Vertex};

/// What a review says of one move.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct JudgedMove {
    pub judgement: ReviewedMove,
    /// The node before the move, and its stones. All the lines begin there.
    pub before: usize,
    pub stones_before: Vec<Option<Side>>,
    /// The line of each better move, or else of the best one.
    pub better: Vec<Line>,
    /// For a mistake, the move and how it is punished.
    pub refutation: Option<Line>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ReviewSummary {
    /// Each player's worst mistakes, the largest first.
    pub black: Vec<MistakeEntry>,
    pub white: Vec<MistakeEntry>,
    /// The moves that may be as bad, but are too unclear to judge.
    pub unclear: Vec<MistakeEntry>,
    /// The players who seem too strong for the network.
    pub stronger: Vec<Side>,
    pub network: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct MistakeEntry {
    pub node: usize,
    #[serde(flatten)]
    pub mistake: CheckedMistake,
    /// The numbers of that player's smaller mistakes in the same fight.
    pub repeats: Vec<usize>,
}

pub(super) struct Reviewed {
    /// The node of each move.
    nodes: Vec<NodeId>,
    findings: Findings,
}

impl Reviewed {
    pub fn new(nodes: Vec<NodeId>, mut findings: Findings) -> Self {
        // Release 1 listed the mistakes, but did not mark their moves.
        for listed in findings.black.worst.iter().chain(&findings.white.worst) {
            if let Some(mv) = findings.moves.get_mut(listed.number.wrapping_sub(1)) {
                mv.mistake = true;
            }
        }
        Self { nodes, findings }
    }

    pub fn fits(&self, outline: &Outline) -> bool {
        self.nodes.last().is_some_and(|last| outline.place(last.index()).is_some())
    }

    /// The move of this number, and its node.
    pub fn get(&self, number: usize) -> Option<(&ReviewedMove, NodeId)> {
        let index = number.checked_sub(1)?;
        self.findings.moves.get(index).zip(self.nodes.get(index).copied())
    }

    /// Whether the position after so many moves of the game is the one at `node`.
    pub fn has(&self, moves: usize, node: NodeId) -> bool {
        moves == 0 || self.get(moves).is_some_and(|(_, own)| own == node)
    }

    /// The numbers of a player's listed mistakes.
    pub fn listed(&self, color: Color) -> impl Iterator<Item = usize> {
        let numbers = self.findings.player(color).worst.iter().map(|it| it.number);
        numbers.filter(|&number| self.get(number).is_some())
    }

    /// The judgement of the move at `node`, after which the game stands as `after` does.
    pub fn judged(&self, outline: &Outline, node: NodeId, after: &Game) -> Option<JudgedMove> {
        let (judgement, _) = self.get(outline.moves(node)).filter(|&(_, own)| own == node)?;
        let mut game = after.clone();
        let color = game.undo()?.color;
        let line = |moves: &Vec<Vertex>| Line::spelt(&game, color, moves);
        let (better, refutation) = match &judgement.details {
            _ if judgement.unjudged.is_some() => (Vec::new(), None),
            None => (vec![line(&judgement.best_line)], None),
            Some(details) => {
                let punished = judgement.played_line();
                let better = details.better.iter().map(|better| line(&better.line));
                (better.collect(), Some(Line::spelt(&game, color, punished)))
            }
        };
        Some(JudgedMove {
            judgement: judgement.clone(),
            before: outline.parent(node)?.index(),
            stones_before: wire::stones(&game),
            better,
            refutation,
        })
    }

    pub fn summary(&self) -> ReviewSummary {
        let entry = |number: usize, repeats: &[usize]| {
            let (mv, node) = self.get(number)?;
            let mistake = CheckedMistake {
                number,
                vertex: mv.vertex.clone(),
                best: mv.best.clone(),
                points_lost: mv.points_lost,
                reason: mv.reason().map(String::from),
            };
            Some(MistakeEntry { node: node.index(), mistake, repeats: repeats.to_vec() })
        };
        let listed = |it: &ListedMistake| entry(it.number, &it.repeats);
        let [black, white] = Color::BOTH
            .map(|color| self.findings.player(color).worst.iter().filter_map(listed).collect());
        let unclear = self.findings.moves.iter().filter(|mv| mv.unclear);
        let stronger = Color::BOTH.into_iter().filter(|&it| self.findings.player(it).stronger);
        ReviewSummary {
            black,
            white,
            unclear: unclear.filter_map(|mv| entry(mv.number, &[])).collect(),
            stronger: stronger.map(Side::from).collect(),
            network: self.findings.network.clone(),
        }
    }
}
