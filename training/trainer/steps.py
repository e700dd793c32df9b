"""The three steps from a kit to a candidate network.

1. The teacher labels. Meanwhile the students compile and take a few steps, so a fault shows early.
2. The students train, and the teacher goes on labelling beside them.
3. The students train to the end of the round, and are compared.

The students train side by side throughout. A short trial could not choose between them, since one
begins from a trained network and the other from random weights.
"""

import argparse
import json
import math
import re
import shutil
import sys
import time
from pathlib import Path

import torch

from trainer import device, labels, netfile
from trainer.convert import convert
from trainer.files import replace
from trainer.jobs import Job, Jobs
from trainer.kit import Kit
from trainer.labels import CANVASES, Labels
from trainer.loss import Losses
from trainer.train import SHARES, measure

STEPS = 3
STUDENTS = ("warm", "nested")
STATE_VERSION = 1
# Shards are short, since the one that a labeller is making is lost when a step ends.
SHARD_LABELS = 10_000
HELD_OUT_LABELS = 20_000
# A shard's number is its seed, and no labeller counts this far.
HELD_OUT_SHARD = 10**12
# The shares of a step that are kept for starting and saving, and in the last for comparing.
OVERHEAD, COMPARING = 0.02, 0.06
PROGRESS_SECONDS = 30


class Step:
    """The first step that the work folder has not finished, with what is left of its time."""

    def __init__(self, arguments: argparse.Namespace) -> None:
        self.arguments, self.kit = arguments, Kit(arguments.kit)
        self.students: tuple[str, ...] = (arguments.only,) if arguments.only else STUDENTS
        self.work: Path = arguments.work
        self.labels, self.held_out = self.work / "labels", self.work / "held-out"
        for folder in (self.labels, arguments.out):
            folder.mkdir(parents=True, exist_ok=True)
        self.labeller = self.kit.unpack_labeller(self.work).resolve()
        self.number, spent = self.load_state()
        self.seconds: float = 60 * arguments.minutes / STEPS
        self.began = time.time() - spent
        self.deadline = self.began + self.seconds * (1 - OVERHEAD)
        self.saved, self.reported = 0.0, time.time()
        self.shard_labels: int = min(
            SHARD_LABELS, math.ceil(arguments.labels / arguments.labellers)
        )
        self.jobs = Jobs(self.work / "logs", self.tick)

    def load_state(self) -> tuple[int, float]:
        path = self.work / "state.json"
        state = json.loads(path.read_text()) if path.exists() else None
        match state:
            case None:
                return 1, 0
            case {"version": version, "step": step, "seconds": spent} if version == STATE_VERSION:
                return step, spent
        raise ValueError(f"{path} is not of version {STATE_VERSION}")

    def save_state(self, number: int, spent: float) -> None:
        state = {"version": STATE_VERSION, "step": number, "seconds": spent}
        replace(self.work / "state.json", json.dumps(state).encode())

    def tick(self) -> None:
        now = time.time()
        if now > self.saved + 1:
            self.saved = now
            self.save_state(self.number, now - self.began)
        if now > self.reported + PROGRESS_SECONDS:
            self.reported = now
            self.say_progress()

    def say_progress(self) -> None:
        spent, count = time.time() - self.began, labels.total(self.labels)
        print(f"step {self.number} of {STEPS}: {spent:.0f} s, {count:,} labels", flush=True)

    def shards(self) -> list[int]:
        paths = labels.find([self.labels], CANVASES[0])
        return [int(path.name.split(".")[0]) for path in paths]

    def run(self) -> None:
        try:
            if self.number <= STEPS:
                self.say_progress()
                if torch.cuda.is_available() and shutil.which("nvidia-smi"):
                    query = "--query-gpu=timestamp,utilization.gpu,memory.used"
                    self.jobs.start("gpu", "nvidia-smi", query, "--format=csv", "--loop=10")
                (self.first, self.second, self.third)[self.number - 1]()
                self.say_progress()
                self.save_state(self.number + 1, 0)
        finally:
            self.jobs.stop()
            self.hand_over()
        if self.number >= STEPS:
            print((self.work / "report.txt").read_text())

    def first(self) -> None:
        address = self.serve()
        labellers = self.start_labellers(address)
        games = self.kit.held_out
        verify = self.start_tengen("verify", "verify", games, "--server", address)
        count = min(HELD_OUT_LABELS, self.arguments.labels)
        held_out = self.start_labeller(
            "held-out", [games], address, self.held_out, (HELD_OUT_SHARD, 1, count)
        )
        self.jobs.wait_until(lambda: held_out.is_done() and bool(self.shards()))
        self.jobs.wait_for([verify, *self.start_students(deadline=0, later=2 * self.seconds)])
        print(verify.output(), end="", flush=True)
        self.jobs.wait_until(
            lambda: time.time() > self.deadline or all(job.is_done() for job in labellers)
        )

    def second(self) -> None:
        students = self.start_students(self.deadline, later=self.seconds * (1 - 2 * COMPARING))
        if self.missing_shards() > 0:
            self.start_labellers(self.serve())
        self.finish(students)

    def third(self) -> None:
        self.finish(self.start_students(self.deadline - self.seconds * COMPARING, later=0))
        self.compare()

    def serve(self) -> str:
        """Starts the teacher, and gives its address."""
        options = "--port", 0, "--batch", self.arguments.teacher_batch
        server = self.jobs.start(
            "teacher", sys.executable, "-m", "trainer.serve", self.kit.teacher, *options
        )
        greeting = re.compile(r"listening on (\S+)\n")
        self.jobs.wait_until(lambda: bool(greeting.search(server.output())))
        return str(greeting.findall(server.output())[0])

    def missing_shards(self) -> int:
        missing: int = self.arguments.labels - labels.total(self.labels)
        return math.ceil(missing / self.shard_labels)

    def start_labellers(self, address: str) -> list[Job]:
        count, games = self.arguments.labellers, self.kit.games()
        first = max(self.shards(), default=self.arguments.first_shard - 1) + 1
        missing = self.missing_shards()
        jobs = []
        for index in range(min(count, missing)):
            shards = len(range(index, missing, count))
            # Each reads only a part of the games, which gets it started sooner.
            own = games[index % len(games) :: count]
            plan = first, shards, self.shard_labels
            jobs.append(self.start_labeller(f"labeller-{index}", own, address, self.labels, plan))
            first += shards
        return jobs

    def start_labeller(
        self, name: str, games: list[Path], address: str, out: Path, plan: tuple[int, int, int]
    ) -> Job:
        """`plan` is the first shard's number, how many to make, and the labels in each."""
        shards = "--shard", plan[0], "--shards", plan[1], "--positions", plan[2]
        options = "--server", address, "--student", self.arguments.begin, "--out", out
        return self.start_tengen(name, "label", *games, *options, *shards)

    def start_tengen(self, name: str, *words: object) -> Job:
        # The processes that feed the GPU must not wait for a core.
        return self.jobs.start(name, "nice", self.labeller, *words, "--teacher", self.kit.teacher)

    def start_students(self, deadline: float, later: float) -> list[Job]:
        arguments = self.arguments
        train = sys.executable, "-m", "trainer.train", self.labels, "--held-out", self.held_out
        common = *train, "--deadline", deadline, "--later", later / 60, "--batch", arguments.batch
        depth = () if arguments.blocks is None else ("--blocks", arguments.blocks)
        starts = {
            "warm": ("--begin", arguments.begin, *depth, "--rate", arguments.warm_rate),
            "nested": ("--shape", arguments.shape, "--rate", arguments.nested_rate),
        }
        return [
            self.jobs.start(
                name,
                *common,
                *starts[name],
                "--out",
                self.work / name,
                "--name",
                f"{arguments.name}-{name}",
            )
            for name in self.students
        ]

    def finish(self, students: list[Job]) -> None:
        self.jobs.wait_for(students)
        for name, job in zip(self.students, students, strict=True):
            print(name, *job.output().splitlines()[-1 - len(CANVASES) :], sep="\n", flush=True)

    def network(self, student: str) -> Path:
        return self.work / student / "network.bin.gz"

    def compare(self) -> None:
        """The held-out loss chooses the candidate. Tengen then runs it from its 16-bit file."""
        files = {"start": self.arguments.begin}
        files |= {name: self.network(name) for name in self.students}
        where = device.choose()
        canvases = [Labels(labels.find([self.held_out], side), side, where) for side in CANVASES]
        lines, loss = ["held out    loss  policy  outcome  lead off by  same first move"], {}
        for name, path in files.items():
            network = netfile.read(path).to(where)
            each = [measure(network, canvas, torch.float32) for canvas in canvases]
            mean = Losses(*torch.tensor(SHARES) @ torch.tensor(each))
            loss[name] = mean.total.item()
            lines.append(
                f"{name:8} {mean.total:7.4f} {mean.policy:7.4f} {mean.outcome:8.4f} "
                f"{mean.lead_error:12.2f} {mean.same_first_move:16.1%}"
            )
        best = min(self.students, key=lambda name: loss[name])
        candidate = self.work / "candidate.bin"
        convert(files[best], candidate, 16)
        lines.append(f"\nThe candidate is {best}, in {candidate.stat().st_size / 1e6:.1f} MB.")
        if loss[best] >= loss["start"]:
            lines.append(
                "It is no closer to the teacher than the network that the round began from."
            )
        report = self.work / "report.txt"
        report.write_text("\n".join(lines) + "\n")
        options = "--student", candidate, "--positions", 200
        check = self.start_tengen("compare", "compare", self.kit.held_out, *options)
        self.jobs.wait_for([check])
        report.write_text("\n".join([*lines, "As Tengen runs it:", check.output()]))

    def hand_over(self) -> None:
        """Copies the results so far, so that a machine that is lost costs only its labels."""
        out: Path = self.arguments.out
        results = {f"{name}.bin.gz": self.network(name) for name in STUDENTS}
        results |= {name: self.work / name for name in ("candidate.bin", "report.txt")}
        for name, path in results.items():
            if path.exists():
                replace(out / name, path.read_bytes())
        logs = sorted(self.jobs.logs.iterdir())
        parts = [f"==> {log.stem}\n".encode() + log.read_bytes() for log in logs]
        replace(out / "log.txt", b"\n".join(parts))
