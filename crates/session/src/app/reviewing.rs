//! The review that is running, which writes what it finds into its record as it goes.

use std::sync::Arc;

use tengen_game::sgf::NodeId;

use super::open_record::OpenRecord;
use super::searches::Searches;
use super::{Library, ReviewProgress};
use crate::Session;
use crate::drill::Card;
use crate::review::{Event, Findings, GameUnderReview, ReviewSession};

/// While it runs, so many of the moves are shown that seem to have lost at least so many points.
const SUSPECTS_SHOWN: usize = 8;
const LEAST_LOSS_SHOWN: f32 = 3.0;
const MISTAKES_SHOWN: usize = 10;

pub(super) struct RunningReview {
    session: ReviewSession,
    game: Arc<GameUnderReview>,
    /// The node of each move, in the tree that the document had at this count of replacements.
    nodes: Vec<NodeId>,
    generation: u64,
    pub progress: ReviewProgress,
    findings: Option<Findings>,
}

impl RunningReview {
    pub fn start(
        record: &mut OpenRecord,
        searches: &Searches,
        library: &mut dyn Library,
    ) -> Result<Self, String> {
        let (game, nodes) = record.document.main_line().map_err(|error| error.to_string())?;
        // A review is named after its record.
        if record.place.has_no_file() {
            record.save(library)?;
        }
        let mut session = searches.review(game.size());
        session.start(game.clone()).map_err(|error| error.to_string())?;
        record.document.prepare_for_review();
        let progress = ReviewProgress { percent: 0, suspects: Vec::new(), mistakes: Vec::new() };
        let generation = record.document.generation();
        Ok(Self { session, game, nodes, generation, progress, findings: None })
    }

    /// The mistakes of the person, who may have a `name`, if it has finished and found some.
    pub fn drills(&self, name: Option<&str>) -> Option<Vec<Card>> {
        Some(Card::of_mistakes(&self.game, self.findings.as_ref()?, name))
            .filter(|it| !it.is_empty())
    }

    /// Works for a few milliseconds, and returns whether there is more to do.
    pub fn step(&mut self, record: &mut OpenRecord, library: &mut dyn Library) -> bool {
        let document = &mut record.document;
        if document.generation() != self.generation {
            record.notices.push("The review has stopped, since the record has changed.".into());
            return false;
        }
        for event in self.session.step() {
            match event {
                Event::Position { number, is_before, outlook, .. } => {
                    document.note_outlook(&self.nodes, number - usize::from(is_before), outlook);
                    self.progress.suspects = document.suspects(&self.nodes, LEAST_LOSS_SHOWN);
                    self.progress.suspects.truncate(SUSPECTS_SHOWN);
                }
                Event::Mistake(mistake) => {
                    let mistakes = &mut self.progress.mistakes;
                    mistakes.push(mistake);
                    mistakes.sort_by(|a, b| b.points_lost.total_cmp(&a.points_lost));
                    mistakes.truncate(MISTAKES_SHOWN);
                }
                Event::Progress { share } => self.progress.percent = (100.0 * share) as u8,
                Event::Finished { review } => {
                    if let Err(cause) = library.save_review(&record.place, &self.game, &review) {
                        record.notices.push(format!("The review is not saved: {cause}."));
                    }
                    record.notices.extend(review.shortage().map(|it| format!("Warning: {it}.")));
                    self.findings = Some(review.findings.clone());
                    document.set_review(std::mem::take(&mut self.nodes), review.findings);
                    record.reviewed = Some(self.game.clone());
                }
                Event::Failed { reason } => {
                    record.notices.push(format!("The review has failed: {reason}."));
                }
                Event::Started { .. } | Event::Cancelled | Event::Refused { .. } => {}
            }
        }
        self.session.is_busy()
    }
}
