"""Labels in a device's memory. training/src/label/shard.rs describes their files."""

import struct
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from trainer.model import GLOBALS

CANVASES = (19, 9)
HEADER = struct.Struct("<8sII")
MAGIC, VERSION = b"TGLABELS", 1
BYTES_PER_POINT = 5
VALUES = 7
POLICY_STEPS_PER_NAT = 16
ILLEGAL = 255
# A label is drawn by how far the network last was from it, between these multiples of the usual.
LEAST_URGENCY, MOST_URGENCY = 0.5, 3.0
# Labels are drawn from so many times as many candidates.
CANDIDATES = 8


class Batch(NamedTuple):
    points: Tensor  # bytes, by position, row and column
    floats: Tensor  # the global inputs, then the values


class Targets(NamedTuple):
    planes: Tensor
    global_inputs: Tensor
    policy: Tensor
    legal: Tensor
    ownership: Tensor
    outcome: Tensor
    scores: Tensor  # the score, its deviation and the lead, in points


def unpack(batch: Batch) -> Targets:
    low, middle, high, steps, owner = batch.points.int().unbind(3)
    global_inputs, outcome, scores, passing = batch.floats.split([GLOBALS, 3, 3, 1], 1)
    legal = (steps != ILLEGAL).flatten(1)
    odds = torch.cat([(steps.flatten(1) / -POLICY_STEPS_PER_NAT).exp() * legal, passing], 1)
    return Targets(
        planes=low | middle << 8 | high << 16,
        global_inputs=global_inputs,
        policy=odds / odds.sum(1, keepdim=True),
        legal=torch.cat([legal, torch.ones_like(legal[:, :1])], 1),
        ownership=((owner ^ 128) - 128).flatten(1) / 127,
        outcome=outcome,
        scores=scores,
    )


class Labels:
    """All the labels of one canvas."""

    def __init__(self, paths: Sequence[Path], side: int, device: torch.device) -> None:
        self.side = side
        self.point_bytes = side * side * BYTES_PER_POINT
        self.records = torch.empty(0, _width(side), dtype=torch.uint8, device=device)
        self.urgencies = torch.empty(0, device=device)
        self.add(paths)
        if len(self) == 0:
            raise ValueError(f"there are no labels for the {side}x{side} canvas")
        grid = torch.arange(side * side, device=device).view(side, side)
        turns = [grid.rot90(quarter) for quarter in range(4)]
        self.symmetries = torch.stack(turns + [turn.T for turn in turns]).flatten(1)

    def __len__(self) -> int:
        return len(self.records)

    def add(self, paths: Sequence[Path]) -> None:
        if not paths:
            return
        old, width = self.records.shape
        counts = [_count(path, self.side) for path in paths]
        records = self.records.new_empty(old + sum(counts), width)
        records[:old] = self.records
        self.records = records
        self.urgencies = torch.cat([self.urgencies, self.urgencies.new_ones(sum(counts))])
        torch.cuda.empty_cache()

        def load(path: Path, count: int, end: int) -> None:
            if count > 0:
                data = np.memmap(path, np.uint8, "c", HEADER.size, (count, width))
                records[old + end - count : old + end] = torch.from_numpy(data)

        with ThreadPoolExecutor(8) as pool:
            list(pool.map(load, paths, counts, accumulate(counts)))

    def choose(self, count: int) -> Tensor:
        """Random rows, and more of those on which the network differs most from its teacher."""
        rows = torch.randint(len(self), (CANDIDATES * count,), device=self.records.device)
        urgencies = self.urgencies[rows]
        return rows[(urgencies / torch.empty_like(urgencies).exponential_()).topk(count).indices]

    def remember(self, rows: Tensor, losses: Tensor) -> None:
        urgencies = LEAST_URGENCY + (1 - LEAST_URGENCY) * losses / losses.mean()
        self.urgencies[rows] = urgencies.clamp(LEAST_URGENCY, MOST_URGENCY)

    def draw(self, rows: Tensor) -> Batch:
        """Each position is under a random symmetry."""
        count, device = len(rows), rows.device
        points, floats = self._split(self.records[rows])
        order = self.symmetries[torch.randint(8, (count,), device=device)]
        turned = points.flatten(1, 2).gather(1, order[..., None].expand(-1, -1, BYTES_PER_POINT))
        return Batch(turned.view_as(points), floats)

    def in_order(self, count: int) -> list[Batch]:
        return [self._split(records) for records in self.records.split(count)]

    def _split(self, records: Tensor) -> Batch:
        points = records[:, : self.point_bytes].unflatten(1, (self.side, self.side, -1))
        floats = records[:, self.point_bytes :].flatten().clone().view(torch.float32)
        return Batch(points, floats.view(len(records), -1))


def find(folders: Sequence[Path], side: int) -> list[Path]:
    for folder in folders:
        if not folder.is_dir():
            raise ValueError(f"{folder} is no folder of labels")
    return [path for folder in folders for path in sorted(folder.glob(f"*.{side}.labels"))]


def total(folder: Path) -> int:
    """The labels on all canvases."""
    return sum(_count(path, side) for side in CANVASES for path in find([folder], side))


def _width(side: int) -> int:
    return side * side * BYTES_PER_POINT + 4 * (GLOBALS + VALUES)


def _count(path: Path, side: int) -> int:
    with path.open("rb") as file:
        if file.read(HEADER.size) != HEADER.pack(MAGIC, VERSION, side):
            raise ValueError(f"{path} holds no labels of version {VERSION}")
    count, rest = divmod(path.stat().st_size - HEADER.size, _width(side))
    if rest:
        raise ValueError(f"{path} is cut short")
    return count
