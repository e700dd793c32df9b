"""Finds the ladder of ranks again for a new built-in network, from the release before it.

For each rung, the new build plays pairs of even games against the old build at that rank. It goes
a rank down after winning both and a rank up after losing both, and so settles where the two are
equal. What it plays with there is the rung's new setting. Run again, it goes on where it stopped.
"""

import argparse
import json
import re
import shlex
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from pathlib import Path
from statistics import mean
from typing import NamedTuple

LADDER_SOURCE = Path(__file__).resolve().parents[2] / "crates/engine/src/rank/mod.rs"


class Rung(NamedTuple):
    dan: int  # 1 kyu is 0
    visits: float
    sight: float


def read_ladder() -> list[Rung]:
    pattern = r"\(Rank::(kyu|dan)\((\d+)\), ([\d.]+), ([\d.]+)\),"
    return [
        Rung(int(number) if unit == "dan" else 1 - int(number), float(visits), float(sight))
        for unit, number, visits, sight in re.findall(pattern, LADDER_SOURCE.read_text())
    ]


def name(dan: int) -> str:
    return f"{dan}d" if dan > 0 else f"{1 - dan}k"


def setting(ladder: list[Rung], dan: float) -> tuple[float, float]:
    """The visits and the sight of a rank between two rungs, as the engine interpolates them."""
    low, high = next(pair for pair in pairwise(ladder) if dan <= pair[1].dan)
    share = (dan - low.dan) / (high.dan - low.dan)
    return (
        low.visits * (high.visits / low.visits) ** share,
        low.sight * (high.sight / low.sight) ** share,
    )


def staircase(first: int, ranks: range, pairs: int, lead: Callable[[int, int], int]) -> float:
    """The rank at which `lead`, the wins less the losses in a numbered pair of games, is nil."""
    visited = [first]
    for pair in range(pairs):
        result = lead(visited[-1], pair)
        step = (result < 0) - (result > 0)
        visited.append(min(max(visited[-1] + step, ranks[0]), ranks[-1]))
    # The first third is spent on getting there.
    return mean(visited[len(visited) // 3 :])


def find_rung(arguments: argparse.Namespace, ladder: list[Rung], dan: int) -> str:
    def lead(new_rank: int, pair: int) -> int:
        folder = arguments.out / name(dan) / str(pair)
        command = [arguments.new, "match", "--json", "--games", "2", "--out", folder]
        command += ["--size", str(arguments.size), "--seed", str(pair)]
        for program, rank in [(arguments.new, new_rank), (arguments.old, dan)]:
            command += ["--engine", shlex.join([program, "--rank", name(rank)])]
        match = subprocess.run(command, capture_output=True, text=True)
        if match.returncode != 0:
            raise ValueError(f"the match in {folder} failed: {match.stderr}")
        tally = json.loads(match.stdout)["pairings"][0]["tally"]
        return int(tally["wins"] - tally["losses"])

    ranks = range(ladder[0].dan, ladder[-1].dan + 1)
    equal = staircase(dan, ranks, arguments.pairs, lead)
    visits, sight = setting(ladder, equal)
    rank = f"dan({dan})" if dan > 0 else f"kyu({1 - dan})"
    note = f"the new build's {name(round(equal))}"
    if not ranks[0] + 0.5 < equal < ranks[-1] - 0.5:
        note += ", where its ladder ends: the right setting may lie beyond"
    return f"    (Rank::{rank}, {visits:.1f}, {sight:.4f}), // {note}"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m trainer.ranks", description=__doc__)
    add = parser.add_argument
    add("--new", required=True, help="tengen, built from this checkout with the new network")
    add("--old", required=True, help="a tengen whose ranks are right")
    add("--out", type=Path, required=True, help="the folder for the games")
    add("--pairs", type=int, default=30, help="for each rung (default: %(default)s)")
    add("--size", type=int, default=19, help="the board's side (default: %(default)s)")
    add("--jobs", type=int, default=1, help="rungs at a time (default: %(default)s)")
    ladder = read_ladder()
    rungs = {name(rung.dan): rung.dan for rung in ladder}
    add("--ranks", nargs="+", choices=rungs, default=list(rungs), help="(default: every rung)")
    arguments = parser.parse_args()
    with ThreadPoolExecutor(arguments.jobs) as pool:
        for line in pool.map(lambda it: find_rung(arguments, ladder, rungs[it]), arguments.ranks):
            print(line, flush=True)


if __name__ == "__main__":
    try:
        main()
    except (OSError, ValueError) as error:
        sys.exit(f"error: {error}")
