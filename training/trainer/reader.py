"""Reading a binary network of KataGo's versions 8 to 17, or its 16-bit twin in Tengen's format.

crates/net/src/model/parse.rs reads the same files, and describes Tengen's format.
"""

import gzip
import io
import math
import zlib
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from trainer.model import (
    GLOBALS,
    PLANES,
    Activation,
    Block,
    Conv,
    Dense,
    Hidden,
    Network,
    Norm,
    PolicyHead,
    Pool,
    ValueHead,
    with_errors,
)
from trainer.transformer import Attention, FeedForward, RmsTip, TokenNorm

VERSIONS = range(8, 18)
OWN_FORMAT_MARK, OWN_FORMAT_VERSION = "@TENGEN@", "1"
FULL_MARK, HALF_MARK = b"@BIN@", b"@F16@"
TYPES: dict[bytes, np.dtype[np.floating]] = {FULL_MARK: np.dtype("<f4"), HALF_MARK: np.dtype("<f2")}
ACTIVATIONS: dict[str, Activation] = {
    "ACTIVATION_IDENTITY": torch.clone,
    "ACTIVATION_RELU": torch.relu,
    "ACTIVATION_MISH": functional.mish,
    "ACTIVATION_SILU": functional.silu,
}


class Weights(NamedTuple):
    """Those of a convolution or a matrix, and where they lie in the file with their mark."""

    start: int
    end: int
    values: NDArray[np.float32]


class File(NamedTuple):
    network: Network
    version: int
    data: bytes  # uncompressed
    start: int  # of what follows the line of Tengen's format
    weights: list[Weights]


def parse(path: Path) -> File:
    data = path.read_bytes()
    try:
        return _Reader(gzip.decompress(data) if data[:2] == b"\x1f\x8b" else data).file()
    except (ValueError, RuntimeError, EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise ValueError(f"{path} is no binary network of version 8 to 17: {error}") from error


class _Reader:
    def __init__(self, data: bytes) -> None:
        self.data, self.source = data, io.BytesIO(data)
        self.version = 0
        self.weights: list[Weights] = []

    def file(self) -> File:
        if self.word() != OWN_FORMAT_MARK:
            self.source.seek(0)
        elif (version := self.word()) != OWN_FORMAT_VERSION:
            raise ValueError(f"it is in version {version} of Tengen's format")
        start = self.source.tell()
        self.header()
        count = self.layer(6)[0]
        has_rms_tip = self.version >= 15 and self.numbers(1) == [1]
        self.reserved(5 if self.version >= 15 else 0)
        stem = self.conv(), self.dense()
        blocks = [self.block() for _ in range(count)]
        tip = self.rms_tip() if has_rms_tip else self.norm()
        network = Network(stem, blocks, tip, (self.policy_head(), self.value_head()))
        return File(network, self.version, self.data, start, self.weights)

    def header(self) -> None:
        self.version, *inputs = self.layer(3)
        if self.version not in VERSIONS or inputs != [PLANES, GLOBALS]:
            raise ValueError("its header is another")
        # The labeller applies the outputs' scales, and the choice of pass-alive areas.
        for _ in range(7 if self.version >= 13 else 0):
            self.word()
        if self.version >= 15:
            is_human_style, _, _ = self.numbers(3)
            if is_human_style:
                raise ValueError("it is a human-style network, which the trainer does not run")
            self.reserved(5)

    def policy_head(self) -> PolicyHead:
        self.layer(1 if self.version >= 17 else 0)
        self.reserved(3 if self.version >= 17 else 0)
        layers = self.conv(), self.pool(), self.norm(), self.conv()
        if self.version < 15:
            return PolicyHead(*layers, self.dense())
        hidden = Hidden(self.dense(has_bias=True), self.activation())
        return PolicyHead(*layers, nn.Sequential(hidden, self.dense()))

    def value_head(self) -> ValueHead:
        self.layer(0)
        self.reserved(3 if self.version >= 17 else 0)
        conv, norm, hidden = self.conv(), self.norm(), self.dense(has_bias=True)
        activation = self.activation()
        outcome, scores = self.dense(has_bias=True), self.dense(has_bias=True)
        dense = hidden, outcome, scores if self.version >= 9 else with_errors(scores)
        return ValueHead(conv, norm, dense, self.conv(), activation)

    def block(self) -> nn.Module:
        kind = self.word()
        if kind == "transformer_attention_block":
            return self.attention()
        if kind == "transformer_ffn_block":
            if self.layer(3)[2] != 1:
                raise ValueError("it has a feed-forward block without SwiGLU")
            return FeedForward(self.token_norm(), self.matrix(), self.matrix(), self.matrix())
        if kind not in ("ordinary_block", "gpool_block", "nested_bottleneck_block"):
            raise ValueError(f"it has a {kind!r}")
        count = sum(self.layer(1 if kind == "nested_bottleneck_block" else 0))
        first = self.norm(), self.conv()
        pool = self.pool() if kind == "gpool_block" else None
        inner = [self.block() for _ in range(count)]
        return Block(first, pool, inner, (self.norm(), self.conv()))

    def attention(self) -> Attention:
        heads, groups, key_width, _, rotates, is_learnt = self.layer(6)
        norm, matrices = self.token_norm(), [self.matrix() for _ in range(4)]
        pairs = key_width // 2 if rotates else 0
        rotations = torch.zeros(groups, pairs, 2)
        if rotates and is_learnt:
            rotations = self.array(*self.layer(3))
        elif rotates:
            # Half of the pairs turn with the row and the rest with the column, ever more slowly.
            self.layer(0)
            angles = float(self.word()) ** (-2 * torch.arange(pairs) / pairs)
            rotations[:, : pairs // 2, 1] = angles[: pairs // 2]
            rotations[:, pairs // 2 :, 0] = angles[: pairs - pairs // 2]
        return Attention(norm, matrices, heads, rotations)

    def token_norm(self) -> TokenNorm:
        (channels,) = self.layer(1)
        return TokenNorm(float(self.word()), self.array(channels))

    def rms_tip(self) -> RmsTip:
        (channels,) = self.layer(1)
        epsilon, is_over_board = float(self.word()), self.numbers(1) == [1]
        self.reserved(1)
        norm = Norm(self.array(channels), self.array(channels), self.activation())
        return RmsTip(epsilon, norm, is_over_board=is_over_board)

    def pool(self) -> Pool:
        return Pool(self.conv(), self.norm(), self.dense())

    def conv(self) -> Conv:
        return Conv(self.product_weights(*self.layer(6)[:4]).permute(3, 2, 0, 1))

    def matrix(self) -> Tensor:
        return self.product_weights(*self.layer(2))

    def dense(self, *, has_bias: bool = False) -> Dense:
        return Dense(self.matrix(), self.array(*self.layer(1)) if has_bias else None)

    def norm(self) -> Norm:
        (channels,) = self.layer(1)
        epsilon, has_scale, has_shift = (float(self.word()) for _ in range(3))
        mean, variance = self.array(channels), self.array(channels)
        scale = (self.array(channels) if has_scale else 1) * (variance + epsilon).rsqrt()
        shift = (self.array(channels) if has_shift else 0) - scale * mean
        return Norm(scale, shift, self.activation())

    def activation(self) -> Activation:
        self.layer(0)
        name = self.word() if self.version >= 11 else "ACTIVATION_RELU"
        if name not in ACTIVATIONS:
            raise ValueError(f"it has the activation {name!r}")
        return ACTIVATIONS[name]

    def reserved(self, count: int) -> None:
        if any(self.numbers(count)):
            raise ValueError("it has an unsupported option")

    def layer(self, numbers: int) -> list[int]:
        """Skips a name, and reads the numbers after it."""
        self.word()
        return self.numbers(numbers)

    def numbers(self, count: int) -> list[int]:
        return [int(self.word()) for _ in range(count)]

    def word(self) -> str:
        self.skip_space()
        letters = b""
        while (letter := self.source.read(1)).strip():
            letters += letter
        return letters.decode()

    def skip_space(self) -> int:
        while (letter := self.source.read(1)).isspace():
            pass
        if not letter:
            raise ValueError("it ends early")
        return self.source.seek(-1, io.SEEK_CUR)

    def product_weights(self, *shape: int) -> Tensor:
        start, values = self.skip_space(), self.array(*shape)
        self.weights.append(Weights(start, self.source.tell(), values.numpy()))
        return values

    def array(self, *shape: int) -> Tensor:
        self.skip_space()
        kind = TYPES.get(self.source.read(len(FULL_MARK)))
        if kind is None:
            raise ValueError("its weights are not binary")
        floats = np.frombuffer(self.source.read(kind.itemsize * math.prod(shape)), kind)
        return torch.from_numpy(floats.reshape(shape).astype(np.float32))
