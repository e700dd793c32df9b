"""Takes a GPU machine with no internet from the checkout to a candidate network.

`pack` gathers what that machine needs. There, each `step` does the next third of the work.
docs/training.md has the whole recipe.
"""

import argparse
import os
import signal
import subprocess
import sys
from pathlib import Path

from trainer import netfile
from trainer.kit import CHECKOUT, Kit
from trainer.shape import deepen, new_network
from trainer.steps import HELD_OUT_SHARD, STUDENTS, Step


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m trainer.gpu", description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    defaults = argparse.ArgumentDefaultsHelpFormatter
    pack = commands.add_parser("pack", help="make the kit", formatter_class=defaults)
    step = commands.add_parser("step", help="do the next of three steps", formatter_class=defaults)
    for command in (pack, step):
        command.add_argument(
            "--kit", type=Path, default=CHECKOUT / "training/kit", help="its folder"
        )

    add = pack.add_argument
    add("games", nargs="+", type=Path, help="SGF collections, gzipped or not")
    add("--held-out", type=Path, required=True, help="a collection of other games")
    add("--teacher", type=Path, required=True, help="a network of KataGo's")
    labeller = CHECKOUT / "target/release/tengen-train"
    add("--labeller", type=Path, default=labeller, help="built for the GPU machine")

    add = step.add_argument
    add("--out", type=Path, required=True, help="the folder for the networks, report and log")
    add("--work", type=Path, default=CHECKOUT / "target/gpu", help="for labels and checkpoints")
    add("--minutes", type=float, default=24, help="for all three steps")
    add("--only", choices=STUDENTS, help="give one student all the time")
    add("--begin", type=Path, default=CHECKOUT / "crates/puct/builtin.bin", help="the warm start")
    add("--first-shard", type=int, default=0, help="the first seed; a later round needs new ones")
    add("--blocks", type=int, help="deepen the warm student to so many")
    add("--shape", default="7x160/64", help="that of the nested student")
    add("--name", default="tengen", help="what the students' names begin with")
    add("--warm-rate", type=float, default=0.004, help="the warm student's highest")
    add("--nested-rate", type=float, default=0.008, help="the nested student's highest")
    add("--batch", type=int, default=1024, help="each student's")
    add("--teacher-batch", type=int, default=256, help="the teacher's")
    add("--labels", type=int, default=10_000_000, help="at most; a million take 7 GB of the GPU")
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    add("--labellers", type=int, default=max(cores - 3, 1), help="each takes up to one core")
    arguments = parser.parse_args()
    if arguments.command == "step":
        counts = arguments.labels, arguments.labellers, arguments.teacher_batch
        if not (arguments.minutes > 0 and min(counts) > 0):
            parser.error("the minutes, the labels, the labellers and the batch must be above 0")
        if not 0 <= arguments.first_shard < HELD_OUT_SHARD // 2:
            parser.error(f"the first shard must be from 0 to {HELD_OUT_SHARD // 2 - 1}")
    return arguments


def main() -> None:
    arguments = parse_arguments()
    if arguments.command == "pack":
        sources = arguments.labeller, arguments.teacher, arguments.games, arguments.held_out
        total = Kit(arguments.kit).pack(*sources)
        print(f"{arguments.kit} and the checkout have {total / 1e6:.1f} MB")
        return
    # A mistake in these would otherwise show only when the first labels have been made.
    deepen(netfile.read_student(arguments.begin), arguments.blocks)
    new_network(arguments.shape)
    # An exit stops the step's jobs, which the signal alone would leave running.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit("stopped; the same command goes on"))
    Step(arguments).run()


if __name__ == "__main__":
    try:
        main()
    except (OSError, ValueError, subprocess.CalledProcessError) as error:
        sys.exit(f"error: {error}")
