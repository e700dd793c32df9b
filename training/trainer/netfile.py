"""Writing a student in KataGo's binary format, as version 10. reader.py reads all versions."""

import gzip
import io
from pathlib import Path

import torch
from torch import Tensor, nn

from trainer.files import replace
from trainer.model import GLOBALS, PLANES, Block, Conv, Dense, Network, Norm, Pool
from trainer.reader import FULL_MARK, parse
from trainer.transformer import Attention, FeedForward

VERSION = 10
# KataGo insists on an epsilon above zero. This one is lost beside a variance of one.
EPSILON = 1e-20


def read(path: Path) -> Network:
    return parse(path).network


def read_student(path: Path) -> Network:
    """A network that `write` can write again."""
    file = parse(path)
    layers = [*file.network.blocks.modules()]
    if file.version > VERSION or any(isinstance(it, Attention | FeedForward) for it in layers):
        raise ValueError(
            f"{path} can teach, but only convolutional networks up to version {VERSION} learn"
        )
    return file.network


def write(network: Network, name: str, path: Path) -> None:
    """Weights are rounded to half precision, so that the file compresses to about half."""
    writer = _Writer()
    writer.network(network, name)
    save(path, writer.out.getvalue())


def save(path: Path, data: bytes) -> None:
    replace(path, gzip.compress(data, 6, mtime=0) if path.suffix == ".gz" else data)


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
        self.out.write(FULL_MARK + rounded.numpy().astype("<f4").tobytes() + b"\n")


def _blocks(modules: nn.ModuleList) -> list[Block]:
    return [module for module in modules if isinstance(module, Block)]
