//! The client of `trainer.serve`, which runs a network on a GPU.
//!
//! The server greets with the size of its batches. A request is a canvas's side and then, for each
//! position, the planes of every point and the global inputs. The reply has, for each, the policy
//! of every point and of a pass, the optimistic policy likewise, the ownership, the outcome and the
//! scores. All are 32-bit numbers in the machine's own order. A server with another order fails the
//! comparison of its first reply with Tengen's own inference.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use tengen_board::Size;
use tengen_net::{GLOBALS, Input, Network, Output, Scratch};
use tengen_puct::sides;

use crate::canvas::Canvas;

const SCORES: usize = 6;
/// The first batch waits for the server to compile its network.
const PATIENCE: Duration = Duration::from_secs(600);
/// Half precision stays well inside this mean difference of logits; another network does not.
const TOLERANCE: f32 = 0.1;

pub struct Server {
    stream: TcpStream,
    batch: usize,
    /// The network that it should be running, until its first reply has been compared.
    unchecked: Option<Arc<Network>>,
}

impl Server {
    pub fn connect(address: &str, network: Arc<Network>) -> Result<Self> {
        let greet = || {
            let mut stream = TcpStream::connect(address)?;
            stream.set_nodelay(true)?;
            stream.set_read_timeout(Some(PATIENCE))?;
            let mut greeting = [0; 4];
            stream.read_exact(&mut greeting)?;
            let batch = u32::from_ne_bytes(greeting) as usize;
            ensure!((1..=1 << 14).contains(&batch), "it does not greet like `trainer.serve`");
            Ok(Self { stream, batch, unchecked: Some(network) })
        };
        greet().with_context(|| format!("cannot use the server at {address}"))
    }

    /// The most positions to give [`Self::evaluate`]. Fewer take as long.
    pub fn batch(&self) -> usize {
        self.batch
    }

    /// Hands `receive` the output for each position in turn. There must be one.
    pub fn evaluate(
        &mut self,
        canvas: Canvas,
        positions: &[(Size, &Input)],
        mut receive: impl FnMut(&Output),
    ) -> Result<()> {
        let area = canvas.area();
        let width = 2 * (area + 1) + area + 3 + SCORES;
        let mut reply = vec![0.0f32; self.batch * width];
        let request = self.request(canvas, positions);
        self.stream
            .write_all(bytemuck::cast_slice(&request))
            .and_then(|()| self.stream.read_exact(bytemuck::cast_slice_mut(&mut reply)))
            .context("the server failed")?;

        let mut output = Output::default();
        for (row, &(size, input)) in reply.chunks(width).zip(positions) {
            let (policy, rest) = row.split_at(area + 1);
            let (optimistic, rest) = rest.split_at(area + 1);
            let (ownership, values) = rest.split_at(area);
            for index in 0..size.area() {
                let place = canvas.place(size, index);
                output.policy[index] = [policy[place], optimistic[place]];
                output.ownership[index] = ownership[place];
            }
            output.policy[size.area()] = [policy[area], optimistic[area]];
            output.outcome.copy_from_slice(&values[..3]);
            output.score.copy_from_slice(&values[3..]);
            if let Some(network) = self.unchecked.take() {
                check(&network, size, input, &output)?;
            }
            receive(&output);
        }
        Ok(())
    }

    fn request(&self, canvas: Canvas, positions: &[(Size, &Input)]) -> Vec<u32> {
        let area = canvas.area();
        let mut request = vec![0; 1 + self.batch * (area + GLOBALS)];
        request[0] = canvas.side() as u32;
        let rows = request[1..].chunks_mut(area + GLOBALS);
        for (row, (size, input)) in rows.zip(positions.iter().cycle()) {
            let lines = input.planes[..size.area()].chunks(size.width());
            for (out, line) in row.chunks_mut(canvas.side()).zip(lines) {
                out[..line.len()].copy_from_slice(line);
            }
            row[area..].copy_from_slice(&input.globals.map(f32::to_bits));
        }
        request
    }
}

fn check(network: &Network, size: Size, input: &Input, served: &Output) -> Result<()> {
    let mut ours = [Output::default()];
    network.run(sides(size), std::slice::from_ref(input), &mut ours, &mut Scratch::default());
    let logits = ours[0].policy[..=size.area()].as_flattened();
    let pairs = logits.iter().zip(served.policy.as_flattened());
    let difference = pairs.map(|(a, b)| (a - b).abs()).sum::<f32>() / logits.len() as f32;
    ensure!(difference < TOLERANCE, "the server runs another network than {}", network.name());
    Ok(())
}
