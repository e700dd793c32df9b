//! Running the search to the end, in slices and on every thread.
//!
//! Each thread searches the same position with a table and an order of moves of its own. Between
//! slices they tell each other what they have settled. So nothing is locked, and a result does not
//! depend on how the threads are scheduled.

use std::ops::ControlFlow;

use futures_lite::future::yield_now;
use tengen_board::PointMap;
use tengen_mcts::Pool;

use super::node::NOTHING;
use super::{Memory, Numbers, Search};
use crate::local_board::LocalBoard;
use crate::state::FightState;

const NODES_BETWEEN_WATCHES: u64 = 128;
/// In the smallest fights these take a millisecond or two. Larger ones pause sooner.
const NODES_BETWEEN_PAUSES: u64 = 1024;
/// The other threads are woken for a position that takes more nodes than these.
const NODES_ALONE: u64 = 4096;

/// Is told the reader's [nodes](crate::Reader::nodes) every few hundred of them, and may stop it.
pub type Watch<'a> = &'a mut (dyn FnMut(u64) -> ControlFlow<()> + Send);

/// A watch that stops a reader at so many nodes.
pub fn until(limit: u64) -> impl FnMut(u64) -> ControlFlow<()> {
    move |nodes| if nodes < limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
}

/// The watcher has had enough, or a line was too long.
pub(crate) struct Stopped;

pub(crate) struct Prover<'a, const N: usize> {
    pub local: &'a LocalBoard<N>,
    /// One for each thread. The first gives the answers, and the others only help it.
    searches: Vec<Search<'a, N>>,
    pool: &'a Pool,
    watch: Watch<'a>,
}

impl<'a, const N: usize> Prover<'a, N> {
    pub fn new(
        local: &'a LocalBoard<N>,
        memories: &'a mut [Memory],
        pool: &'a Pool,
        watch: Watch<'a>,
    ) -> Self {
        let searches = memories.iter_mut().map(|memory| Search::new(local, memory)).collect();
        Self { local, searches, pool, watch }
    }

    /// What is known of a position, or else guessed.
    pub fn look_up(&self, position: &FightState<N>) -> Numbers<N> {
        self.searches[0].look_up(position)
    }

    /// How likely the guide, if there is one, finds each move.
    pub fn priors(&mut self, position: &FightState<N>) -> Option<PointMap<f32>> {
        self.searches[0].priors(position, Vec::new())
    }

    /// Settles a position for good.
    pub async fn prove(&mut self, root: FightState<N>) -> Result<Numbers<N>, Stopped> {
        'again: loop {
            let numbers = self.settle(root).await?;
            let epoch = self.searches[0].memory.epoch;
            while numbers.rests_on != NOTHING
                && let Some(open) = self.searches[0].assumed.values().find_map(|it| *it)
            {
                self.settle(open).await?;
                let search = &mut self.searches[0];
                if search.memory.epoch != epoch {
                    continue 'again;
                }
                search.assumed.insert(open.key(search.salt), None);
            }
            return Ok(numbers);
        }
    }

    /// Searches a position until it is proved or disproved.
    async fn settle(&mut self, root: FightState<N>) -> Result<Numbers<N>, Stopped> {
        let between_pauses = (NODES_BETWEEN_PAUSES / N as u64).next_power_of_two();
        let (began, mut is_shared) = (self.searches[0].memory.nodes, false);
        self.searches[0].begin(root);
        loop {
            let (has_helpers, search) = (self.searches.len() > 1, &mut self.searches[0]);
            if has_helpers && search.memory.nodes - began >= NODES_ALONE {
                if !std::mem::replace(&mut is_shared, true) {
                    self.searches[1..].iter_mut().for_each(|helper| helper.begin(root));
                }
                if let Some(numbers) = self.advance_together(between_pauses)? {
                    return Ok(numbers);
                }
            } else {
                let until = (search.memory.nodes + 1).next_multiple_of(NODES_BETWEEN_WATCHES);
                if let Some(numbers) = search.advance(until)? {
                    return Ok(numbers);
                }
            }
            if (self.watch)(self.searches.iter().map(|it| it.memory.nodes).sum()).is_break() {
                self.searches.iter_mut().for_each(Search::retreat);
                return Err(Stopped);
            }
            if is_shared || self.searches[0].memory.nodes.is_multiple_of(between_pauses) {
                yield_now().await;
            }
        }
    }

    fn advance_together(&mut self, nodes: u64) -> Result<Option<Numbers<N>>, Stopped> {
        let heard = |search: &mut Search<N>| search.news.replace(Vec::new()).unwrap_or_default();
        let news: Vec<_> = self.searches.iter_mut().map(heard).collect();
        let mut slices: Vec<_> = self
            .searches
            .iter_mut()
            .enumerate()
            .map(|(it, search)| (it, search, Ok(None)))
            .collect();
        self.pool.for_each(&mut slices, |(thread, search, result)| {
            let others = news.iter().enumerate().filter(|(other, _)| other != thread);
            others.for_each(|(_, news)| search.hear(news));
            *result = search.advance(search.memory.nodes + nodes);
        });
        slices.swap_remove(0).2
    }
}
