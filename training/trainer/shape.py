"""A new network with random weights, or new blocks for a trained one.

There is no batch norm, whose statistics would differ between board sizes. Each norm's scale
starts at what undoes the growth of the trunk, so that every layer sees a variance near one.
"""

import re
from copy import deepcopy

import torch
from torch import Tensor, nn

from trainer.model import (
    GLOBALS,
    PLANES,
    Block,
    Conv,
    Dense,
    Network,
    Norm,
    PolicyHead,
    Pool,
    ValueHead,
    with_errors,
)

# One panel of the widest kernel; fewer channels would cost as much.
HEAD = 32
HIDDEN = 96


def new_network(shape: str) -> Network:
    """`10x64` is ten blocks of 64 channels; `5x128/64` is five nested bottlenecks of 64."""
    match = re.fullmatch(r"([1-9]\d*)x([1-9]\d*)(?:/([1-9]\d*))?", shape)
    if match is None:
        raise ValueError(f"the shape {shape!r} is not like 10x64 or 5x128/64")
    count, width = int(match[1]), int(match[2])
    if match[3] is None:
        blocks = [_plain(width, depth, pools=depth % 4 == 2) for depth in range(count)]
    else:
        blocks = [_nested(width, int(match[3]), depth) for depth in range(count)]
    policy = PolicyHead(
        _conv(1, width, HEAD),
        _pool(1, width, HEAD),
        _norm(HEAD),
        _conv(1, HEAD, 1, gain=0.3),
        Dense(_random(3 * HEAD, 1, gain=0.1)),
    )
    scores = with_errors(_affine(HIDDEN, 3, 0.1))
    dense = (_affine(3 * HEAD, HIDDEN, 1), _affine(HIDDEN, 3, 0.1), scores)
    value = ValueHead(_conv(1, width, HEAD), _norm(HEAD), dense, _conv(1, HEAD, 1, gain=0.1))
    stem = _conv(3, PLANES, width), Dense(_random(GLOBALS, width, gain=0.5))
    return Network(stem, blocks, _norm(width, count), (policy, value))


def deepen(network: Network, count: int | None) -> None:
    """Brings the trunk to `count` blocks, if that is given, and changes no output.

    Each new block is a copy of the one after it whose last filter is zero, so it begins with useful
    features. It sums up the whole board unless a neighbour does.
    """
    if count is None:
        return
    old = [block for block in network.blocks if isinstance(block, Block)]
    if not len(old) <= count <= 2 * len(old):
        raise ValueError(f"the network can be given from {len(old)} to {2 * len(old)} blocks")
    blocks = old[: 2 * len(old) - count]
    for block in old[len(blocks) :]:
        new = deepcopy(block)
        nn.init.zeros_(new.last.weight)
        middle, width, side, _ = new.first.weight.shape
        needs_pool = not block.inner and all(it.pool is None for it in [*blocks[-1:], block])
        new.pool = _pool(side, width, middle) if needs_pool else None
        blocks += [new, block]
    network.blocks = nn.ModuleList(blocks)


def _plain(width: int, depth: int, *, pools: bool) -> Block:
    first = _norm(width, depth), _conv(3, width, width)
    pool = _pool(3, width, width) if pools else None
    return Block(first, pool, [], (_norm(width), _conv(3, width, width)))


def _nested(width: int, middle: int, depth: int) -> Block:
    inner = [_plain(middle, 0, pools=depth % 2 == 1), _plain(middle, 1, pools=False)]
    first = _norm(width, depth), _conv(1, width, middle)
    return Block(first, None, inner, (_norm(middle, 2), _conv(1, middle, width)))


def _pool(side: int, inputs: int, biases: int) -> Pool:
    return Pool(_conv(side, inputs, HEAD), _norm(HEAD), Dense(_random(3 * HEAD, biases, gain=0.2)))


def _norm(channels: int, blocks_before: int = 0) -> Norm:
    return Norm(torch.full((channels,), (blocks_before + 1) ** -0.5), torch.zeros(channels))


def _conv(side: int, inputs: int, outputs: int, gain: float = 1) -> Conv:
    weight = _random(inputs * side * side, outputs, gain)
    return Conv(weight.T.reshape(outputs, inputs, side, side))


def _affine(inputs: int, outputs: int, gain: float) -> Dense:
    return Dense(_random(inputs, outputs, gain), torch.zeros(outputs))


def _random(inputs: int, outputs: int, gain: float) -> Tensor:
    spread: float = gain * (2 / inputs) ** 0.5
    return spread * torch.randn(inputs, outputs)
