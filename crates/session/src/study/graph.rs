//! How the game stands along a line, and the quick evaluations that fill the gaps in that.

use serde::{Deserialize, Serialize};
use tengen_game::sgf::NodeId;
use tengen_judge::Critic;
use tengen_runtime::{Effort, Job, SearchSetup};

use super::Document;
use super::cursor::Cursor;
use crate::review::Outlook;

/// A few visits of a network show the course of a game as well as some hundred playouts do.
const VISITS: u64 = 8;
const PLAYOUTS: u64 = 400;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Graph {
    /// How the game stands after each number of moves, as far as that is known.
    pub outlooks: Vec<Option<Outlook>>,
    /// The numbers of the listed mistakes on this line.
    pub mistakes: Vec<usize>,
}

impl Graph {
    pub(super) fn along(document: &Document, line: &[NodeId]) -> Self {
        let moves = |&node: &NodeId| document.outline.moves(node);
        let mut outlooks = vec![None; line.last().map_or(0, moves) + 1];
        for node in line {
            if let Some(Some(outlook)) = document.outlooks.get(node) {
                outlooks[moves(node)] = Some(outlook.clone());
            }
        }
        let mistakes = document.reviewed().into_iter().flat_map(|reviewed| {
            let listed = tengen_board::Color::BOTH.into_iter().flat_map(|it| reviewed.listed(it));
            listed.filter(|&number| reviewed.get(number).is_some_and(|it| line.contains(&it.1)))
        });
        Self { outlooks, mistakes: mistakes.collect() }
    }
}

/// Evaluates the positions of a line that nothing is known of, beginning near the cursor.
#[derive(Default)]
pub(super) struct GraphFiller {
    job: Option<(NodeId, Job<'static, Option<Outlook>>)>,
    is_done: bool,
}

impl GraphFiller {
    pub fn is_running(&self) -> bool {
        !self.is_done
    }

    pub fn step(&mut self, setup: &SearchSetup, document: &mut Document, cursor: &Cursor) {
        if let Some((node, job)) = &mut self.job {
            if let Some(outlook) = job.step() {
                // A deeper search may have got there meanwhile.
                if !document.outlooks.contains_key(node) {
                    document.set_outlook(*node, outlook);
                }
                self.job = None;
            }
            return;
        }
        let here = document.outline.moves(cursor.node());
        let unknown = cursor.line().iter().filter(|node| !document.outlooks.contains_key(node));
        let Some(&node) = unknown.min_by_key(|&&it| document.outline.moves(it).abs_diff(here))
        else {
            self.is_done = true;
            return;
        };
        let (game, setup) = (document.game_at(node), setup.clone());
        let visits = if setup.network_for(document.size).is_some() { VISITS } else { PLAYOUTS };
        let job = Job::new(|control| async move {
            let (game, effort) = (game.ok()?, Effort { visits: Some(visits), time: None });
            let mut critic = Critic::new(&setup, effort, usize::MAX, control);
            let evaluation = critic.quick_evaluation(&game, game.to_move()).await.ok()?;
            Some(Outlook::from(&evaluation.best.standing))
        });
        self.job = Some((node, job));
    }
}
