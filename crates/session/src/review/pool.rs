//! Sharing a review with [assistants](super::Assistant) that have no memory in common with it, as a
//! browser's workers have none.
//!
//! The review never waits for one. When it has nothing else left, it searches what they still have,
//! and takes whichever result comes first. So an assistant that is slow, or gone, costs nothing.

use std::sync::Arc;

use parking_lot::Mutex;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tengen_runtime::{Effort, Network};

use super::GameUnderReview;
use super::worker::AnyWork;

/// The post between a review and its assistants, which the host carries. Clones are the same pool.
#[derive(Clone, Default)]
pub struct AssistantPool(Arc<Mutex<Post>>);

#[derive(Default)]
struct Post {
    assistants: usize,
    /// Counts the rounds, so that a late answer is not taken for one of the next.
    round: u64,
    orders: Vec<(usize, String)>,
    answers: Vec<(usize, String)>,
}

/// What holds for all the orders of a round.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Brief {
    pub sgf: String,
    /// The name of the network, unless playouts search.
    pub network: Option<String>,
    pub visits: Option<u64>,
    pub time: Option<std::time::Duration>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Order {
    pub round: u64,
    /// An assistant's first order of a round has one.
    pub brief: Option<Brief>,
    pub work: AnyWork,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Answer<Found> {
    pub round: u64,
    pub found: Found,
    pub ran_short: bool,
}

/// One list of items that is being shared out.
pub(super) struct Round<'a> {
    pool: &'a AssistantPool,
    number: u64,
    /// For each assistant, the brief if it has yet to get that, and the place of its item.
    assistants: Vec<(Option<Brief>, Option<usize>)>,
}

impl AssistantPool {
    /// From the next round on, there are so many assistants, numbered from 0.
    pub fn set_assistants(&self, count: usize) {
        self.0.lock().assistants = count;
    }

    /// The orders since this was last called, each with the assistant that it is for.
    pub fn take_orders(&self) -> Vec<(usize, String)> {
        std::mem::take(&mut self.0.lock().orders)
    }

    /// Hands over what an assistant has answered.
    pub fn deliver(&self, assistant: usize, answer: String) {
        self.0.lock().answers.push((assistant, answer));
    }

    /// There is no round without an assistant.
    pub(super) fn begin(
        &self,
        game: &GameUnderReview,
        network: Option<&Network>,
        Effort { visits, time }: Effort,
    ) -> Option<Round<'_>> {
        let mut post = self.0.lock();
        if post.assistants == 0 {
            return None;
        }
        post.round += 1;
        post.orders.clear();
        let network = network.map(|network| network.name().into());
        let brief = Brief { sgf: game.tree().to_string(), network, visits, time };
        let assistants = vec![(Some(brief), None); post.assistants];
        Some(Round { pool: self, number: post.round, assistants })
    }
}

impl Round<'_> {
    /// The answers that have come, each with the place of its item. An assistant whose answer cannot
    /// be read gets no more to do.
    pub fn collect<Found: DeserializeOwned>(&mut self) -> Vec<(usize, Answer<Found>)> {
        let answers = std::mem::take(&mut self.pool.0.lock().answers);
        let read = |(assistant, text): (usize, String)| {
            let answer: Answer<Found> = serde_json::from_str(&text).ok()?;
            let (_, place) = self.assistants.get_mut(assistant)?;
            Some((place.take_if(|_| answer.round == self.number)?, answer))
        };
        answers.into_iter().filter_map(read).collect()
    }

    /// Gives each idle assistant the next of the items, which come with their places.
    pub fn hand_out(&mut self, items: impl Iterator<Item = (usize, AnyWork)>) {
        let idle = self.assistants.iter_mut().enumerate().filter(|(_, (_, place))| place.is_none());
        for ((assistant, (brief, held)), (place, work)) in idle.zip(items) {
            *held = Some(place);
            let order = Order { round: self.number, brief: brief.take(), work };
            let order = serde_json::to_string(&order).expect("an order is plain data");
            self.pool.0.lock().orders.push((assistant, order));
        }
    }
}
