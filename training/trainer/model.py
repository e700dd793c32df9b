"""A network of KataGo's, layer for layer as its file holds it. transformer.py has more blocks.

Boards lie in the corner of a square canvas. A mask keeps the rest of the canvas at zero, so the
outputs are those of the bare board.
"""

from collections.abc import Callable, Iterable
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

PLANES = 22
GLOBALS = 19
# The score, its deviation and the lead; the time until the winner is clear, which is not taught;
# and the squares of the errors that the network expects of its value and of its lead.
SCORES = 6
MOST_POLICIES = 4
# What those squares are worth for an output of 1, after a softplus.
ERROR_UNITS = (0.25, 30.0)
# What a score output of 1 is worth.
POINTS_PER_UNIT = 20.0

Activation = Callable[[Tensor], Tensor]


class Outputs(NamedTuple):
    """The last layers, before any softmax or scaling."""

    policy: Tensor  # each point of the canvas, then the pass
    optimistic_policy: Tensor  # the same again, before version 12
    ownership: Tensor
    outcome: Tensor  # win, loss, no result
    scores: Tensor


class Conv(nn.Module):
    """Weights are ordered by output, input, row and column."""

    def __init__(self, weight: Tensor) -> None:
        super().__init__()
        self.weight = nn.Parameter(weight.contiguous(memory_format=torch.channels_last))

    def forward(self, x: Tensor) -> Tensor:
        outputs, _, side, _ = self.weight.shape
        if outputs <= MOST_POLICIES and side == 1:
            # These make the logits, which deserve full precision; cuDNN is slow at them, too.
            return torch.cat([(x.float() * row).sum(1, keepdim=True) for row in self.weight], 1)
        return functional.conv2d(x, self.weight.to(x.dtype), padding=side // 2)


class Dense(nn.Module):
    """Weights are ordered by input and output."""

    def __init__(self, weight: Tensor, bias: Tensor | None = None) -> None:
        super().__init__()
        self.weight = nn.Parameter(weight)
        self.bias = None if bias is None else nn.Parameter(bias)

    def forward(self, x: Tensor) -> Tensor:
        product = x @ self.weight
        return product if self.bias is None else product + self.bias


class Norm(nn.Module):
    """A scale and a shift for each channel, and an activation. No statistics are kept."""

    def __init__(self, scale: Tensor, shift: Tensor, activation: Activation = torch.relu) -> None:
        super().__init__()
        self.activation = activation
        self.scale = nn.Parameter(scale)
        self.shift = nn.Parameter(shift)

    def forward(self, x: Tensor, mask: Tensor) -> Tensor:
        scaled = x * self.scale[:, None, None] + self.shift[:, None, None]
        return (self.activation(scaled) * mask).to(x.dtype)


class Hidden(nn.Module):
    """A dense layer and its activation."""

    def __init__(self, dense: Dense, activation: Activation = torch.relu) -> None:
        super().__init__()
        self.dense, self.activation = dense, activation

    def forward(self, x: Tensor) -> Tensor:
        return self.activation(self.dense(x))


def summarise(x: Tensor, mask: Tensor, *, with_maximum: bool) -> Tensor:
    """Each channel's mean, that mean times the board's size, and a third figure."""
    area = mask.sum((2, 3), dtype=torch.float32)
    mean = x.sum((2, 3), dtype=torch.float32) / area
    size = (area.sqrt() - 14) / 10
    if with_maximum:
        # SiLU and Mish go below the zero that lies off the board, but not as far as -1.
        third = (x + (mask - 1)).flatten(2).max(2).values.float()
    else:
        third = mean * (size * size - 0.1)
    return torch.cat([mean, mean * size, third], 1)


def add_bias(x: Tensor, bias: Tensor) -> Tensor:
    return (x + bias[:, :, None, None]).to(x.dtype)


class Pool(nn.Module):
    """A side branch that sums up the whole board as a bias for each channel."""

    def __init__(self, conv: Conv, norm: Norm, to_bias: Dense) -> None:
        super().__init__()
        self.conv, self.norm, self.to_bias = conv, norm, to_bias

    def forward(self, x: Tensor, mask: Tensor) -> Tensor:
        return summarise(self.norm(self.conv(x), mask), mask, with_maximum=True)


class Block(nn.Module):
    """Two convolutions around nothing, a pooling branch, or the blocks of a nested bottleneck."""

    def __init__(
        self,
        first: tuple[Norm, Conv],
        pool: Pool | None,
        inner: Iterable[nn.Module],
        last: tuple[Norm, Conv],
    ) -> None:
        super().__init__()
        self.first_norm, self.first = first
        self.pool = pool
        self.inner = nn.ModuleList(inner)
        self.last_norm, self.last = last

    def forward(self, x: Tensor, mask: Tensor) -> Tensor:
        active = self.first_norm(x, mask)
        branch = self.first(active)
        if self.pool is not None:
            branch = add_bias(branch, self.pool.to_bias(self.pool(active, mask)))
        for block in self.inner:
            branch = block(branch, mask)
        added: Tensor = self.last(self.last_norm(branch, mask))
        return x + added


class PolicyHead(nn.Module):
    def __init__(self, conv: Conv, pool: Pool, norm: Norm, moves: Conv, passing: nn.Module) -> None:
        super().__init__()
        self.conv, self.pool, self.norm, self.moves, self.passing = conv, pool, norm, moves, passing

    def forward(self, x: Tensor, mask: Tensor) -> tuple[Tensor, Tensor]:
        pooled = self.pool(x, mask)
        points = self.norm(add_bias(self.conv(x), self.pool.to_bias(pooled)), mask)
        logits = torch.cat([self.moves(points).flatten(2), self.passing(pooled)[..., None]], 2)
        return logits[:, 0], logits[:, min(1, logits.shape[1] - 1)]


class ValueHead(nn.Module):
    def __init__(
        self,
        conv: Conv,
        norm: Norm,
        dense: tuple[Dense, Dense, Dense],
        ownership: Conv,
        activation: Activation = torch.relu,
    ) -> None:
        super().__init__()
        self.conv, self.norm, self.ownership = conv, norm, ownership
        self.hidden, self.outcome, self.scores = dense
        self.activation = activation

    def forward(self, x: Tensor, mask: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        points = self.norm(self.conv(x), mask)
        hidden = self.activation(self.hidden(summarise(points, mask, with_maximum=False)))
        return self.ownership(points).flatten(1).float(), self.outcome(hidden), self.scores(hidden)


def with_errors(scores: Dense) -> Dense:
    """Keeps the first three outputs, and adds a time of nothing and errors yet to be learnt."""
    assert scores.bias is not None
    weight, bias = scores.weight.detach()[:, :3], scores.bias.detach()[:3]
    added = torch.tensor([-40.0, -2.0, -1.0])
    return Dense(functional.pad(weight, (0, SCORES - 3)), torch.cat([bias, added]))


class Network(nn.Module):
    def __init__(
        self,
        stem: tuple[Conv, Dense],
        blocks: Iterable[nn.Module],
        tip: Norm,
        heads: tuple[PolicyHead, ValueHead],
    ) -> None:
        super().__init__()
        self.stem, self.from_globals = stem
        self.blocks = nn.ModuleList(blocks)
        self.tip = tip
        self.policy, self.value = heads

    def forward(self, planes: Tensor, global_inputs: Tensor, dtype: torch.dtype) -> Outputs:
        """`planes` is a batch of canvases with one bit for each plane; `dtype` is the trunk's."""
        bits = torch.arange(PLANES, device=planes.device, dtype=planes.dtype)
        x = ((planes[..., None] >> bits) & 1).to(dtype).permute(0, 3, 1, 2)
        mask = (planes[:, None] & 1).to(dtype)
        x = add_bias(self.stem(x), self.from_globals(global_inputs))
        for block in self.blocks:
            x = block(x, mask)
        x = self.tip(x, mask)
        return Outputs(*self.policy(x, mask), *self.value(x, mask))
