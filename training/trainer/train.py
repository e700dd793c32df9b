"""One round of training. Run again with the same arguments, it goes on where it was killed."""

import argparse
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path

import torch
from torch import Tensor

from trainer import checkpoint, device, labels, netfile
from trainer.checkpoint import Progress
from trainer.labels import CANVASES, Batch, Labels
from trainer.loss import ERROR_WEIGHT, Losses, losses
from trainer.model import Network
from trainer.optimiser import Optimiser
from trainer.shape import deepen, new_network

# The share of a batch that lies on each canvas.
SHARES = (0.75, 0.25)
WARM_UP_STEPS = 200
# The last share of a round, in which the rate falls in a straight line.
DECAY = 0.7
# The first steps compile the network, and are left off the clock.
UNTIMED_STEPS = 4

# What to minimise, and the loss of each position on each canvas.
Loss = Callable[[list[Batch]], tuple[Tensor, list[Tensor]]]


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m trainer.train", description=__doc__)
    add = parser.add_argument
    add("labels", nargs="+", type=Path, help="folders of labels, which may still be filling")
    add("--held-out", type=Path, required=True, help="a folder of labels from other games")
    add("--out", type=Path, required=True, help="the folder for the checkpoint and the network")
    length = parser.add_mutually_exclusive_group(required=True)
    length.add_argument("--minutes", type=float, help="the length of the round")
    length.add_argument("--deadline", type=float, help="when to stop, in seconds since 1970")
    add("--later", type=float, default=0, help="the minutes of the round after that deadline")
    start = parser.add_mutually_exclusive_group(required=True)
    start.add_argument("--shape", help="begin from random weights, such as 10x64 or 5x128/64")
    start.add_argument("--begin", type=Path, help="begin from the network of an earlier round")
    add("--blocks", type=int, help="deepen that network to so many")
    add("--name", default="tengen", help="what the network calls itself (default: %(default)s)")
    add("--batch", type=int, default=1024, help="for each process (default: %(default)s)")
    add("--rate", type=float, default=0.008, help="Muon's highest (default: %(default)s)")
    add("--report", type=float, default=60, help="seconds between checkpoints (default: 60)")
    add("--seed", type=int, default=1)
    arguments = parser.parse_args()
    has_length = arguments.minutes is None or arguments.minutes > 0
    if arguments.batch < 4 or not (has_length and arguments.later >= 0 and arguments.rate > 0):
        parser.error("the minutes and the rate must be above 0, and the batch at least 4")
    if len(arguments.name.split()) != 1:
        parser.error("the name must be one word")
    return arguments


class Round:
    def __init__(self, arguments: argparse.Namespace) -> None:
        self.arguments = arguments
        self.device = device.choose()
        self.dtype = device.training_precision(self.device)
        self.team = device.Team(self.device)
        torch.manual_seed(arguments.seed)
        begin, shape = arguments.begin, arguments.shape
        first = netfile.read_student(begin) if begin else new_network(shape)
        deepen(first, arguments.blocks)
        self.network: Network = first.to(self.device)
        self.optimiser = Optimiser(self.network)
        self.checkpoint: Path = arguments.out / "checkpoint.pt"
        self.progress = Progress()
        if self.checkpoint.exists():
            self.progress = checkpoint.restore(self.checkpoint, self.network, self.optimiser)
            self.say(f"resuming at step {self.progress.steps}")
        self.held_out = self.load([arguments.held_out], slice(None))
        self.labels = self.load(arguments.labels, slice(self.team.rank, None, self.team.size))
        self.seen = {path for side in CANVASES for path in labels.find(arguments.labels, side)}
        arguments.out.mkdir(parents=True, exist_ok=True)
        # Each process, and each resumption, draws other batches.
        torch.manual_seed(hash((arguments.seed, self.team.rank, self.progress.steps)))

    def load(self, folders: Sequence[Path], share: slice) -> list[Labels]:
        return [Labels(labels.find(folders, side)[share], side, self.device) for side in CANVASES]

    def load_more(self) -> None:
        """Takes this process's share of the shards that have been finished meanwhile."""
        for canvas in self.labels:
            new = sorted(set(labels.find(self.arguments.labels, canvas.side)) - self.seen)
            self.seen.update(new)
            canvas.add(new[self.team.rank :: self.team.size])

    def loss(self, batches: list[Batch]) -> tuple[Tensor, list[Tensor]]:
        each = [losses(self.network, batch, self.dtype) for batch in batches]
        means = [(canvas.total + ERROR_WEIGHT * canvas.foresight).mean() for canvas in each]
        total = SHARES[0] * means[0] + SHARES[1] * means[1]
        return total, [canvas.total.detach() for canvas in each]

    def run(self) -> None:
        arguments, progress = self.arguments, self.progress
        weights = sum(parameter.numel() for parameter in self.network.parameters())
        self.say(
            f"{weights:,} weights in {self.dtype} on {self.team.size} x {self.device.type}, "
            f"with {sum(map(len, self.labels)):,} labels here"
        )
        loss: Loss = self.loss
        if self.device.type == "cuda":
            loss = torch.compile(loss, mode="reduce-overhead", dynamic=False)
        (end, length), reported = self.schedule(), progress.seconds
        first_step, clock = progress.steps, time.monotonic()
        while progress.seconds < end:
            warmth = min(1, (progress.steps + 1) / WARM_UP_STEPS)
            self.step(
                loss, arguments.rate * warmth * min(1, (1 - progress.seconds / length) / DECAY)
            )
            clock, before = time.monotonic(), clock
            if progress.steps > first_step + UNTIMED_STEPS:
                progress.seconds += self.team.agree(clock - before)
            else:
                end, length = self.schedule()
            if progress.seconds > reported + arguments.report or progress.seconds >= end:
                reported = progress.seconds
                self.report(min(progress.seconds / length, 1))
                if progress.seconds < end:
                    self.load_more()
        if self.team.rank == 0:
            netfile.write(self.network, arguments.name, arguments.out / "network.bin.gz")
        self.team.leave()

    def schedule(self) -> tuple[float, float]:
        """The seconds of training at which this run stops, and at which the round ends."""
        arguments = self.arguments
        if arguments.minutes is not None:
            return 60 * arguments.minutes, 60 * arguments.minutes
        # A run that begins after its deadline still compiles, and takes one step on the clock.
        end = self.progress.seconds + max(self.team.agree(arguments.deadline - time.time()), 1e-6)
        return end, end + 60 * arguments.later

    def step(self, loss: Loss, rate: float) -> None:
        counts = [round(share * self.arguments.batch) for share in SHARES]
        drawn = [(it, it.choose(count)) for it, count in zip(self.labels, counts, strict=True)]
        total, each = loss([canvas.draw(rows) for canvas, rows in drawn])
        for (canvas, rows), distances in zip(drawn, each, strict=True):
            canvas.remember(rows, distances)
        torch.autograd.backward(total)
        gradients = [parameter.grad for parameter in self.network.parameters()]
        self.team.average([gradient for gradient in gradients if gradient is not None])
        self.optimiser.step(rate)
        self.progress.steps += 1
        self.progress.samples += sum(counts) * self.team.size

    def report(self, done: float) -> None:
        if self.team.rank != 0:
            return
        progress = self.progress
        lines = [
            f"{done:4.0%}  step {progress.steps}, "
            f"{progress.samples:,} samples, {progress.samples / progress.seconds:,.0f} a second, "
            f"from {sum(map(len, self.labels)):,} labels here"
        ]
        for canvas in self.held_out:
            mean = measure(self.network, canvas, self.dtype)
            if not mean.total.isfinite():
                raise ValueError("training has diverged; go on from the checkpoint at a lower rate")
            lines.append(
                f"      held out, to {canvas.side:2}x{canvas.side:<2}  loss {mean.total:.4f}  "
                f"policy {mean.policy:.4f}  outcome {mean.outcome:.4f}  "
                f"ownership {mean.ownership:.4f}  foresight {mean.foresight:.3f}  "
                f"lead off by {mean.lead_error:.2f}  "
                f"same first move {mean.same_first_move:.1%}"
            )
        checkpoint.save(self.checkpoint, self.network, self.optimiser, progress)
        self.say("\n".join(lines))

    def say(self, text: str) -> None:
        if self.team.rank == 0:
            print(text, flush=True)


def measure(network: Network, canvas: Labels, dtype: torch.dtype) -> Losses:
    with torch.no_grad():
        batches = canvas.in_order(512)
        sums = [torch.stack(losses(network, batch, dtype)).sum(1) for batch in batches]
        return Losses(*(torch.stack(sums).sum(0) / len(canvas)).cpu())


if __name__ == "__main__":
    try:
        Round(parse_arguments()).run()
    except (OSError, ValueError) as error:
        sys.exit(f"error: {error}")
