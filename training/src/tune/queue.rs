//! Gathering the leaves of many games into the batches of a server.

use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, OnceLock};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use tengen_board::Size;
use tengen_net::{Input, Network, Output};
use tengen_puct::Remote;

use crate::canvas::Canvas;
use crate::server::Server;

/// How long a batch waits for one more leaf.
const PATIENCE: Duration = Duration::from_millis(2);

struct Leaf {
    input: Input,
    output: OnceLock<Output>,
}

pub struct Queue {
    leaves: Sender<Arc<Leaf>>,
    failure: Arc<OnceLock<anyhow::Error>>,
}

impl Queue {
    /// Connects as often as it takes for each of `games` to have a leaf on its way.
    pub fn new(address: &str, network: &Arc<Network>, size: Size, games: usize) -> Result<Self> {
        let canvas = Canvas::of(size).context("a server takes boards up to 19x19")?;
        let (leaves, waiting) = mpsc::channel();
        let (waiting, failure) = (Arc::new(Mutex::new(waiting)), Arc::new(OnceLock::new()));
        let mut room = 0;
        while room < games {
            let mut server = Server::connect(address, network.clone())?;
            room += server.batch();
            let (waiting, failure) = (waiting.clone(), failure.clone());
            thread::spawn(move || {
                while let Some(batch) = gather(&waiting, server.batch()) {
                    if let Err(error) = answer(&mut server, canvas, size, &batch) {
                        failure.get_or_init(|| error);
                        // Every leaf gets an empty output, so that the games can end and learn of
                        // the failure.
                        batch.iter().for_each(|leaf| _ = leaf.output.set(Output::default()));
                    }
                }
            });
        }
        Ok(Self { leaves, failure })
    }

    /// Fails unless every output so far has come from the server.
    pub fn check(&self) -> Result<()> {
        self.failure.get().map_or(Ok(()), |error| Err(anyhow!("{error:#}")))
    }
}

impl Remote for Queue {
    fn run(&self, inputs: &[Input], outputs: &mut [Output]) {
        for (input, output) in inputs.iter().zip(outputs) {
            let leaf = Arc::new(Leaf { input: input.clone(), output: OnceLock::new() });
            self.leaves.send(leaf.clone()).expect("the connections last as long as the queue");
            output.clone_from(leaf.output.wait());
        }
    }
}

fn gather(waiting: &Mutex<Receiver<Arc<Leaf>>>, most: usize) -> Option<Vec<Arc<Leaf>>> {
    let waiting = waiting.lock().ok()?;
    let more = std::iter::from_fn(|| waiting.recv_timeout(PATIENCE).ok());
    Some([waiting.recv().ok()?].into_iter().chain(more).take(most).collect())
}

fn answer(server: &mut Server, canvas: Canvas, size: Size, batch: &[Arc<Leaf>]) -> Result<()> {
    let positions: Vec<_> = batch.iter().map(|leaf| (size, &leaf.input)).collect();
    let mut leaves = batch.iter();
    server.evaluate(canvas, &positions, |output| {
        if let Some(leaf) = leaves.next() {
            leaf.output.get_or_init(|| output.clone());
        }
    })
}
