//! Running the teacher: on this core, or on the GPU of a `trainer.serve`.
//!
//! The server greets with the size of its batches. A request is a canvas's side and then, for each
//! position, the planes of every point and the global inputs. The reply has, for each, the policy
//! of every point and of a pass, the ownership, the outcome and the scores. All are 32-bit numbers
//! in the machine's own order, which the comparison with our own outputs would show to differ.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use tengen_board::Size;
use tengen_net::{GLOBALS, Header, Input, Network, Output, Scratch};
use tengen_puct::sides;

use super::curriculum::Canvas;

/// Enough lines to give every source a place.
const LOCAL_BATCH: usize = 32;
const SCORES: usize = 4;
/// The first batch waits for the server to compile its network.
const PATIENCE: Duration = Duration::from_secs(600);
/// Half precision stays well inside this mean difference of logits; another network does not.
const TOLERANCE: f32 = 0.1;

pub struct Teacher {
    network: Arc<Network>,
    scratch: Scratch,
    server: Option<Server>,
}

impl Teacher {
    pub fn new(network: Arc<Network>, address: Option<&str>) -> Result<Self> {
        let connect = |address| {
            Server::connect(address).with_context(|| format!("cannot use the server at {address}"))
        };
        Ok(Self { network, scratch: Scratch::default(), server: address.map(connect).transpose()? })
    }

    pub fn header(&self) -> &Header {
        self.network.header()
    }

    /// How many positions to give [`Self::evaluate`].
    pub fn batch(&self) -> usize {
        self.server.as_ref().map_or(LOCAL_BATCH, |server| server.batch)
    }

    pub fn evaluate(
        &mut self,
        canvas: Canvas,
        sizes: &[Size],
        inputs: &[Input],
    ) -> Result<Vec<Output>> {
        let Some(server) = &mut self.server else { return Ok(self.run_here(sizes, inputs)) };
        let is_first = !std::mem::replace(&mut server.is_checked, true);
        let outputs = server.evaluate(canvas, sizes, inputs).context("the server failed")?;
        if is_first {
            let ours = self.run_here(&sizes[..1], &inputs[..1]);
            let area = sizes[0].area();
            let pairs = ours[0].policy[..=area].iter().zip(&outputs[0].policy);
            let difference = pairs.map(|(a, b)| (a[0] - b[0]).abs()).sum::<f32>() / area as f32;
            ensure!(difference < TOLERANCE, "the server runs another network than the teacher");
        }
        Ok(outputs)
    }

    fn run_here(&mut self, sizes: &[Size], inputs: &[Input]) -> Vec<Output> {
        let mut outputs = vec![Output::default(); inputs.len()];
        let mut done = 0;
        for same in sizes.chunk_by(Size::eq) {
            for batch in same.chunks(self.network.batch_size(sides(same[0]))) {
                let range = done..done + batch.len();
                let (inputs, outputs) = (&inputs[range.clone()], &mut outputs[range]);
                self.network.run(sides(batch[0]), inputs, outputs, &mut self.scratch);
                done += batch.len();
            }
        }
        outputs
    }
}

struct Server {
    stream: TcpStream,
    batch: usize,
    is_checked: bool,
}

impl Server {
    fn connect(address: &str) -> Result<Self> {
        let mut stream = TcpStream::connect(address)?;
        stream.set_nodelay(true)?;
        stream.set_read_timeout(Some(PATIENCE))?;
        let mut greeting = [0; 4];
        stream.read_exact(&mut greeting)?;
        let batch = u32::from_ne_bytes(greeting) as usize;
        ensure!((1..=1 << 14).contains(&batch), "it does not greet like `trainer.serve`");
        Ok(Self { stream, batch, is_checked: false })
    }

    fn evaluate(
        &mut self,
        canvas: Canvas,
        sizes: &[Size],
        inputs: &[Input],
    ) -> Result<Vec<Output>> {
        let area = canvas.area();
        let mut request = vec![0; 1 + inputs.len() * (area + GLOBALS)];
        request[0] = canvas.side() as u32;
        for ((row, input), &size) in request[1..].chunks_mut(area + GLOBALS).zip(inputs).zip(sizes)
        {
            let lines = input.planes[..size.area()].chunks(size.width());
            for (out, line) in row.chunks_mut(canvas.side()).zip(lines) {
                out[..line.len()].copy_from_slice(line);
            }
            row[area..].copy_from_slice(&input.globals.map(f32::to_bits));
        }
        self.stream.write_all(bytemuck::cast_slice(&request))?;

        let width = 2 * area + 1 + 3 + SCORES;
        let mut reply = vec![0.0f32; inputs.len() * width];
        self.stream.read_exact(bytemuck::cast_slice_mut(&mut reply))?;
        let output = |(row, &size): (&[f32], &Size)| {
            let (policy, rest) = row.split_at(area + 1);
            let (ownership, values) = rest.split_at(area);
            let mut output = Output::default();
            for index in 0..size.area() {
                let place = canvas.place(size, index);
                (output.policy[index], output.ownership[index]) =
                    ([policy[place]; 2], ownership[place]);
            }
            output.policy[size.area()] = [policy[area]; 2];
            output.outcome.copy_from_slice(&values[..3]);
            output.score[..SCORES].copy_from_slice(&values[3..]);
            output
        };
        Ok(reply.chunks(width).zip(sizes).map(output).collect())
    }
}
