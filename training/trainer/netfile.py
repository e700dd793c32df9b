"""Networks in KataGo's binary format: versions 8 and 10 are read, and 10 is written."""

import gzip
import io
import math
import zlib
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from trainer.files import replace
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

VERSION = 10
# It differs only in having no errors.
OLD_VERSION = 8
BINARY = b"@BIN@"
# KataGo insists on an epsilon above zero. This one is lost beside a variance of one.
EPSILON = 1e-20


def read(path: Path) -> Network:
    data = path.read_bytes()
    try:
        return _Reader(gzip.decompress(data) if data[:2] == b"\x1f\x8b" else data).network()
    except (ValueError, EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise ValueError(f"{path} is no binary network of version 8 or 10: {error}") from error


def write(network: Network, name: str, path: Path) -> None:
    """Weights are rounded to half precision, so that the file compresses to about half."""
    writer = _Writer()
    writer.network(network, name)
    data = writer.out.getvalue()
    replace(path, gzip.compress(data, mtime=0) if path.suffix == ".gz" else data)


class _Reader:
    def __init__(self, data: bytes) -> None:
        self.source = io.BytesIO(data)

    def network(self) -> Network:
        version, *inputs = self.layer(3)
        if version not in (OLD_VERSION, VERSION) or inputs != [PLANES, GLOBALS]:
            raise ValueError("its header is another")
        count = self.layer(6)[0]
        stem = self.conv(), self.dense()
        blocks = [self.block() for _ in range(count)]
        tip = self.norm()
        self.layer(0)
        policy = PolicyHead(self.conv(), self.pool(), self.norm(), self.conv(), self.dense())
        self.layer(0)
        conv, norm, hidden = self.conv(), self.norm(), self.dense(has_bias=True)
        self.layer(0)
        outcome, scores = self.dense(has_bias=True), self.dense(has_bias=True)
        dense = hidden, outcome, scores if version == VERSION else with_errors(scores)
        return Network(stem, blocks, tip, (policy, ValueHead(conv, norm, dense, self.conv())))

    def block(self) -> Block:
        kind = self.word()
        if kind not in ("ordinary_block", "gpool_block", "nested_bottleneck_block"):
            raise ValueError(f"it has a {kind!r}")
        count = sum(self.layer(1 if kind == "nested_bottleneck_block" else 0))
        first = self.norm(), self.conv()
        pool = self.pool() if kind == "gpool_block" else None
        inner = [self.block() for _ in range(count)]
        return Block(first, pool, inner, (self.norm(), self.conv()))

    def pool(self) -> Pool:
        return Pool(self.conv(), self.norm(), self.dense())

    def conv(self) -> Conv:
        return Conv(self.array(*self.layer(6)[:4]).permute(3, 2, 0, 1))

    def dense(self, *, has_bias: bool = False) -> Dense:
        weight = self.array(*self.layer(2))
        return Dense(weight, self.array(*self.layer(1)) if has_bias else None)

    def norm(self) -> Norm:
        (channels,) = self.layer(1)
        epsilon, has_scale, has_shift = (float(self.word()) for _ in range(3))
        mean, variance = self.array(channels), self.array(channels)
        scale = (self.array(channels) if has_scale else 1) * (variance + epsilon).rsqrt()
        shift = (self.array(channels) if has_shift else 0) - scale * mean
        self.layer(0)
        return Norm(scale, shift)

    def layer(self, numbers: int) -> list[int]:
        """Skips a name, and reads the numbers after it."""
        self.word()
        return [int(self.word()) for _ in range(numbers)]

    def word(self) -> str:
        letters = self.first_letter()
        while (letter := self.source.read(1)).strip():
            letters += letter
        return letters.decode()

    def first_letter(self) -> bytes:
        while (letter := self.source.read(1)).isspace():
            pass
        if not letter:
            raise ValueError("it ends early")
        return letter

    def array(self, *shape: int) -> Tensor:
        if self.first_letter() + self.source.read(len(BINARY) - 1) != BINARY:
            raise ValueError("its weights are not binary")
        floats = np.frombuffer(self.source.read(4 * math.prod(shape)), "<f4")
        return torch.from_numpy(floats.reshape(shape).copy())


class _Writer:
    def __init__(self) -> None:
        self.out = io.BytesIO()

    def network(self, network: Network, name: str) -> None:
        width, pooled = len(network.tip.scale), len(network.policy.pool.norm.scale)
        middle = len(_blocks(network.blocks)[0].last_norm.scale)
        self.line(name, VERSION, PLANES, GLOBALS)
        self.line("trunk", len(network.blocks), width, middle, middle, pooled, pooled)
        self.layers(network.stem, network.from_globals, *network.blocks, network.tip)
        policy, value = network.policy, network.value
        self.line("policy")
        self.layers(policy.conv, policy.pool, policy.norm, policy.moves, policy.passing)
        self.line("value")
        self.layers(value.conv, value.norm, value.hidden)
        self.line("relu")
        self.layers(value.outcome, value.scores, value.ownership)

    def layers(self, *layers: nn.Module | None) -> None:
        for layer in layers:
            match layer:
                case Block():
                    self.block(layer)
                case Pool():
                    self.layers(layer.conv, layer.norm, layer.to_bias)
                case Conv():
                    weight = layer.weight.permute(2, 3, 1, 0)
                    self.line("conv", *weight.shape, 1, 1)
                    self.array(weight)
                case Dense():
                    self.line("matrix", *layer.weight.shape)
                    self.array(layer.weight)
                    if layer.bias is not None:
                        self.line("bias", len(layer.bias))
                        self.array(layer.bias)
                case Norm():
                    self.line("norm", len(layer.scale), EPSILON, 1, 1)
                    mean, variance = torch.zeros_like(layer.scale), torch.ones_like(layer.scale)
                    for values in (mean, variance, layer.scale, layer.shift):
                        self.array(values)
                    self.line("relu")

    def block(self, block: Block) -> None:
        if block.inner:
            self.line("nested_bottleneck_block", "block", len(block.inner))
        else:
            self.line("ordinary_block" if block.pool is None else "gpool_block", "block")
        self.layers(block.first_norm, block.first, block.pool, *block.inner)
        self.layers(block.last_norm, block.last)

    def line(self, *words: object) -> None:
        self.out.write("".join(f"{word}\n" for word in words).encode())

    def array(self, values: Tensor) -> None:
        rounded = values.detach().cpu().half().float()
        if not rounded.isfinite().all():
            raise ValueError("a weight is not finite")
        self.out.write(BINARY + rounded.numpy().astype("<f4").tobytes() + b"\n")


def _blocks(modules: nn.ModuleList) -> list[Block]:
    return [module for module in modules if isinstance(module, Block)]
