"""Finds the loss from which a review's mistakes are real, by asking a stronger network.

The judge searches the position after each examined move, and after the move that the review
prefers. The mistake is real if the second is a point better. The labels are thus model-labelled.
"""

import argparse
import json
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from statistics import mean
from typing import Any, NamedTuple

# The least gain, in points, that makes a mistake real.
REAL_GAIN = 1.0
MARGINS = [half / 2 for half in range(2, 31)]


class Suspect(NamedTuple):
    loss: float  # by the review
    gain: float  # of the better move, by the judge


def read_review(path: Path) -> dict[str, Any]:
    with suppress(ValueError):
        review = json.loads(path.read_bytes())
        if isinstance(review, dict) and review.get("version") == 1 and "moves" in review:
            return review
    raise ValueError(f"{path} is not the JSON of a review")


def examined(review: dict[str, Any]) -> list[dict[str, Any]]:
    """A review does not list set-up stones, so a game that has any gives nothing."""
    moves = review["moves"]
    if review["handicap"] > 0 or any("before" in move for move in moves):
        return []
    return [move for move in moves if move["examined"] and move["points_lost"] >= MARGINS[0]]


def judge(arguments: argparse.Namespace, reviews: list[dict[str, Any]]) -> list[Suspect]:
    cases = [(review, move) for review in reviews for move in examined(review)]
    queries = []
    for number, (review, move) in enumerate(cases):
        before = [[it["color"], it["move"]] for it in review["moves"][: move["number"] - 1]]
        for choice in ("move", "best"):
            query = {
                "id": f"{number} {choice}",
                "moves": [*before, [move["color"], move[choice]]],
                "boardXSize": review["width"],
                "boardYSize": review["height"],
                "rules": review["rules"],
                "komi": review["komi"],
                "maxVisits": arguments.visits,
            }
            queries.append(json.dumps(query) + "\n")
    command = [arguments.tengen, "analysis", "--model", arguments.judge]
    black_leads = {}
    for line in subprocess.check_output(command, input="".join(queries), text=True).splitlines():
        answer = json.loads(line)
        if "error" in answer:
            raise ValueError(f"the judge answers {line}")
        if "rootInfo" in answer:
            black_leads[answer["id"]] = answer["rootInfo"]["scoreLead"]
    suspects = []
    for number, (_, move) in enumerate(cases):
        gain = black_leads[f"{number} best"] - black_leads[f"{number} move"]
        suspects.append(Suspect(move["points_lost"], gain if move["color"] == "B" else -gain))
    return suspects


def table(suspects: list[Suspect], wanted: float) -> list[str]:
    """Ends with the least margin at which the share `wanted` of the listed moves is real."""
    lines, enough = ["margin  listed  real  backwards"], []
    for margin in MARGINS:
        gains = [suspect.gain for suspect in suspects if suspect.loss >= margin]
        if not gains:
            break
        real = sum(gain >= REAL_GAIN for gain in gains)
        backwards = sum(gain <= -REAL_GAIN for gain in gains)
        lines.append(f"{margin:6.1f} {len(gains):7} {real:5} {backwards:10}")
        if real >= wanted * len(gains):
            enough.append(margin)
    found = f"The margin is {enough[0]}" if enough else "There is no margin"
    return [*lines, f"{found} at which {wanted:.0%} of the listed moves are real."]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m trainer.margins", description=__doc__)
    add = parser.add_argument
    add("reviews", nargs="+", type=Path, help="the NAME.json files of games of one strength")
    add("--judge", required=True, help="the stronger network, by its name or file")
    add("--tengen", default="tengen", help="what runs the judge (default: %(default)s)")
    add("--visits", type=int, default=16, help="the judge's (default: %(default)s)")
    add("--real", type=float, default=0.85, help="the share to reach (default: %(default)s)")
    arguments = parser.parse_args()
    reviews = [read_review(path) for path in arguments.reviews]
    print(*table(judge(arguments, reviews), arguments.real), sep="\n")
    shares = [review[side]["agreement"] for review in reviews for side in ("black", "white")]
    if known := [share for share in shares if share is not None]:
        print(f"The players' mean agreement is {mean(known):.2f}.")


if __name__ == "__main__":
    try:
        main()
    except (OSError, ValueError, subprocess.CalledProcessError) as error:
        sys.exit(f"error: {error}")
