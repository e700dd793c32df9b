//! The network as its definition reads, in double precision: what the kernels are tested against.

use super::tensors::{Input, Output};
use crate::model::{
    Activation, Attention, Block, Conv, Dense, GlobalPool, Model, Norm, NormConv, PLANES,
};

/// The channels of each point.
type Planes = Vec<Vec<f64>>;

pub fn run(model: &Model, width: usize, height: usize, input: &Input) -> Output {
    let area = width * height;
    let bits = |features: &u32| (0..PLANES).map(|plane| f64::from(features >> plane & 1)).collect();
    let planes = input.planes[..area].iter().map(bits).collect();
    let globals = dense(&model.globals, &input.globals.map(f64::from));
    let mut trunk = biased(conv(&model.stem, width, &planes), &globals);
    if model.header.is_human_style {
        let metadata = input.metadata.map(f64::from).to_vec();
        trunk = biased(trunk, &model.metadata.iter().fold(metadata, |x, layer| dense(layer, &x)));
    }
    let trunk = norm(&model.tip, &blocks(&model.blocks, width, trunk));

    let (policy, value) = (&model.policy, &model.value);
    let pooled = pool(&policy.pool, width, &trunk);
    let moves = biased(conv(&policy.conv, width, &trunk), &dense(&policy.pool.to_bias, &pooled));
    let mut logits = norm_conv(&policy.moves, width, &moves);
    logits.push(policy.pass.iter().fold(pooled, |values, layer| dense(layer, &values)));

    let features = norm(&value.ownership.norm, &conv(&value.conv, width, &trunk));
    let hidden = dense(&value.hidden, &summaries(&features, true));

    let mut output = Output::default();
    for (out, logits) in output.policy.iter_mut().zip(logits) {
        *out = [logits[0] as f32, *logits.get(1).unwrap_or(&logits[0]) as f32];
    }
    let copy = |to: &mut [f32], from: Vec<f64>| {
        to.iter_mut().zip(from).for_each(|(to, from)| *to = from as f32);
    };
    copy(&mut output.outcome, dense(&value.outcome, &hidden));
    copy(&mut output.score, dense(&value.score, &hidden));
    copy(&mut output.ownership, conv(&value.ownership.conv, width, &features).concat());
    output
}

fn blocks(stack: &[Block], width: usize, mut trunk: Planes) -> Planes {
    for block in stack {
        let branch = match block {
            Block::Ordinary { first, second } => {
                norm_conv(second, width, &norm_conv(first, width, &trunk))
            }
            Block::Pooling { first, pool: side, second } => {
                let input = norm(&first.norm, &trunk);
                let bias = dense(&side.to_bias, &pool(side, width, &input));
                norm_conv(second, width, &biased(conv(&first.conv, width, &input), &bias))
            }
            Block::Nested { down, blocks: inner, up } => {
                norm_conv(up, width, &blocks(inner, width, norm_conv(down, width, &trunk)))
            }
            Block::Attention(block) => attention(block, width, &trunk),
            Block::FeedForward(block) => {
                let input = norm(&block.norm, &trunk);
                let mut hidden = conv(&block.up, width, &input);
                let gates = conv(&block.gate, width, &input).concat();
                for (value, gate) in hidden.iter_mut().flatten().zip(gates) {
                    *value = activate(Activation::Silu, *value) * gate;
                }
                conv(&block.down, width, &hidden)
            }
        };
        trunk = trunk.iter().zip(&branch).map(|(a, b)| sum(a, b)).collect();
    }
    trunk
}

fn attention(block: &Attention, width: usize, input: &Planes) -> Planes {
    let (input, key) = (norm(&block.norm, input), block.keys.outputs / block.groups);
    let [queries, keys, values] =
        [&block.queries, &block.keys, &block.values].map(|layer| conv(layer, width, &input));
    let mut mixed = vec![Vec::new(); input.len()];
    for head in 0..block.heads {
        let (group, value) = (head * block.groups / block.heads, values[0].len() / block.groups);
        let turned = |planes: &Planes, index: usize| -> Planes {
            let turn = |(point, channels): (usize, &Vec<f64>)| {
                let (x, y) = ((point % width) as f64, (point / width) as f64);
                let mut own = channels[index * key..][..key].to_vec();
                for (pair, by) in
                    own.chunks_mut(2).zip(block.rotations.iter().skip(group * key / 2))
                {
                    let (sin, cos) = (x * f64::from(by.x) + y * f64::from(by.y)).sin_cos();
                    (pair[0], pair[1]) =
                        (pair[0] * cos - pair[1] * sin, pair[0] * sin + pair[1] * cos);
                }
                own
            };
            planes.iter().enumerate().map(turn).collect()
        };
        let keys = turned(&keys, group);
        for (query, mixed) in turned(&queries, head).iter().zip(&mut mixed) {
            let score = |other: &Vec<f64>| query.iter().zip(other).map(|(a, b)| a * b).sum::<f64>();
            let odds: Vec<_> =
                keys.iter().map(|it| (score(it) / (key as f64).sqrt()).exp()).collect();
            mixed.extend((group * value..).take(value).map(|channel| {
                let parts = odds.iter().zip(&values).map(|(odds, point)| odds * point[channel]);
                parts.sum::<f64>() / odds.iter().sum::<f64>()
            }));
        }
    }
    conv(&block.output, width, &mixed)
}

fn pool(pool: &GlobalPool, width: usize, input: &Planes) -> Vec<f64> {
    summaries(&norm(&pool.norm, &conv(&pool.conv, width, input)), false)
}

fn summaries(input: &Planes, for_value: bool) -> Vec<f64> {
    let side = (input.len() as f64).sqrt() - 14.0;
    let mut result = [Vec::new(), Vec::new(), Vec::new()];
    for channel in 0..input[0].len() {
        let values = input.iter().map(|point| point[channel]);
        let mean = values.clone().sum::<f64>() / input.len() as f64;
        result[0].push(mean);
        result[1].push(mean * side / 10.0);
        let maximum = values.fold(-1.0, f64::max);
        result[2].push(if for_value { mean * (side * side / 100.0 - 0.1) } else { maximum });
    }
    result.concat()
}

fn norm_conv(layer: &NormConv, width: usize, input: &Planes) -> Planes {
    conv(&layer.conv, width, &norm(&layer.norm, input))
}

fn conv(conv: &Conv, width: usize, input: &Planes) -> Planes {
    let mut output = vec![vec![0.0; conv.outputs]; input.len()];
    for (point, out) in output.iter_mut().enumerate() {
        for (tap, weights) in conv.weights.chunks(conv.inputs * conv.outputs).enumerate() {
            let x = (point % width + tap % conv.side).wrapping_sub(conv.side / 2);
            let y = (point / width + tap / conv.side).wrapping_sub(conv.side / 2);
            if x < width && y < input.len() / width {
                add_product(out, &input[y * width + x], weights);
            }
        }
    }
    output
}

fn norm(norm: &Norm, input: &Planes) -> Planes {
    let square = |values: &[f64]| values.iter().map(|x| x * x).sum::<f64>() / values.len() as f64;
    let of_board = square(&input.concat());
    let each = |point: &Vec<f64>| {
        let divisor = norm.rms.map_or(1.0, |rms| {
            (f64::from(rms.epsilon) + if rms.is_over_board { of_board } else { square(point) })
                .sqrt()
        });
        let one = |(channel, x): (usize, &f64)| {
            let (scale, shift) = (f64::from(norm.scale[channel]), f64::from(norm.shift[channel]));
            activate(norm.activation, x / divisor * scale + shift)
        };
        point.iter().enumerate().map(one).collect()
    };
    input.iter().map(each).collect()
}

fn dense(layer: &Dense, input: &[f64]) -> Vec<f64> {
    let mut output: Vec<_> = layer.bias.iter().copied().map(f64::from).collect();
    add_product(&mut output, input, &layer.weights);
    output.into_iter().map(|x| activate(layer.activation, x)).collect()
}

fn add_product(output: &mut [f64], input: &[f64], weights: &[f32]) {
    for (value, weights) in input.iter().zip(weights.chunks(output.len())) {
        for (out, &weight) in output.iter_mut().zip(weights) {
            *out += value * f64::from(weight);
        }
    }
}

fn activate(activation: Activation, x: f64) -> f64 {
    match activation {
        Activation::Identity => x,
        Activation::Relu => x.max(0.0),
        Activation::Mish => x * x.exp().ln_1p().tanh(),
        Activation::Silu => x / (1.0 + (-x).exp()),
    }
}

fn biased(input: Planes, bias: &[f64]) -> Planes {
    input.iter().map(|point| sum(point, bias)).collect()
}

fn sum(a: &[f64], b: &[f64]) -> Vec<f64> {
    a.iter().zip(b).map(|(a, b)| a + b).collect()
}
