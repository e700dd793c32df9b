"""Uses Tengen through KaTrain's engine, game and AI classes, without its window."""

import shlex
import sys
import time
from collections.abc import Callable

from katrain.core.ai import STRATEGY_REGISTRY, generate_ai_move
from katrain.core.base_katrain import KaTrainBase
from katrain.core.constants import (
    AI_HUMAN,
    AI_PRO,
    AI_SIMPLE_OWNERSHIP,
    AI_STRATEGIES,
    OUTPUT_ERROR,
    OUTPUT_INFO,
    OUTPUT_KATAGO_STDERR,
)
from katrain.core.engine import KataGoEngine
from katrain.core.game import Game, KaTrainSGF
from pysgf import Move

PATIENCE_SECONDS = 120
# What KaTrain asks for and Tengen lacks, at least without one of KataGo's networks.
LACKING = ["antiMirror", "only on KataGo", "no effect on playouts"]


class Host(KaTrainBase):
    """Stands in for the window, and keeps what it would show as errors."""

    def __init__(self) -> None:
        self.errors: list[str] = []
        self.warnings: list[str] = []
        super().__init__(force_package_config=True)

    def log(self, message: str, level: int = OUTPUT_INFO) -> None:
        # The window looks for this word in whatever the engine writes to stderr.
        is_failure = level == OUTPUT_KATAGO_STDERR and "error" in message.lower()
        if level == OUTPUT_ERROR or is_failure:
            self.errors.append(message)
        if "'warning':" in message:
            self.warnings.append(message)


def wait_until(holds: Callable[[], bool]) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not holds():
        assert time.monotonic() < deadline, "the engine did not answer"
        time.sleep(0.01)


def exercise(host: Host, engine: KataGoEngine) -> None:
    game = Game(host, engine, game_properties={"SZ": 9, "KM": -30, "RU": "japanese"})
    node = game.play(Move.from_gtp("E5", "B"))
    wait_until(lambda: node.analysis_complete)
    # White is to move and far behind, and KaTrain wants Black's view.
    assert node.winrate > 0.7 and node.score > 10, (node.winrate, node.score)
    assert (len(node.ownership), len(node.policy), node.policy[40]) == (81, 82, -1)
    assert node.candidate_moves[0]["pointsLost"] < 10

    # Pondering reports as it goes, and another query is answered beside it.
    node.analyze(engine, ponder=True, time_limit=False)
    wait_until(lambda: node.root_visits > 1000)
    reply = game.play(Move.from_gtp("C3", "W"))
    wait_until(lambda: reply.analysis_complete)
    engine.stop_pondering()
    wait_until(engine.is_idle)


def play_every_opponent(host: Host, engine: KataGoEngine) -> None:
    assert set(AI_STRATEGIES) <= set(STRATEGY_REGISTRY)
    engine.config["max_visits"] = 30
    # The human-like opponents expect this size, and the handicap opponent a handicap.
    game = Game(host, engine, KaTrainSGF.parse_sgf("(;SZ[19]KM[0.5]HA[4])"))
    assert len(game.stones) == 4
    for mode in STRATEGY_REGISTRY:
        # One opponent has no settings of its own, and reads those of its sibling.
        settings = host.config(f"ai/{mode}", host.config(f"ai/{AI_SIMPLE_OWNERSHIP}"))
        move, node = generate_ai_move(game, mode, settings)
        assert node is game.current_node, mode
        assert "falling back" not in node.ai_thoughts.lower(), node.ai_thoughts
        # The human-style network of this test has random weights.
        assert not move.is_pass or mode in [AI_HUMAN, AI_PRO], mode
        print(mode, move.gtp())


def start(host: Host, options: str) -> KataGoEngine:
    command = f"exec {shlex.quote(sys.argv[1])} analysis {options}"
    settings = {"backend": "custom", "altcommand": command, "allow_recovery": False}
    return KataGoEngine(host, {**host.config("engine"), **settings})


def fail_to_start() -> None:
    host = Host()
    engine = start(host, "-model missing.bin.gz")
    wait_until(lambda: any("missing.bin.gz" in error for error in host.errors))
    engine.shutdown()


def main() -> None:
    host = Host()
    engine = start(host, f"--seed 1 -human-model {shlex.quote(sys.argv[2])}")
    try:
        exercise(host, engine)
        play_every_opponent(host, engine)
    finally:
        errors = list(host.errors)
        engine.shutdown()
    assert not errors, errors
    for warning in host.warnings:
        assert any(lack in warning for lack in LACKING), warning
    fail_to_start()


if __name__ == "__main__":
    main()
